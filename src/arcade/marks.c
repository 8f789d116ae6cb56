#include "arcade/marks.h"

#include <string.h>

#include "core/hash.h"

/* The arrays follow it. Each had room for as much once, and none ever shrinks. */
typedef struct head {
    uint32_t slot_count, first_free, last_generation, layer_count, moving_count, unsettled_count;
    uint32_t step, frame, frame_first_step, last_round, last_solve;
    double step_time, frame_time;
} head;

typedef struct layer_place {
    tl_xy origin, starts[TL_SPAN_COUNT];
} layer_place;

size_t tl_arcade_mark_size(const tl_arcade *arcade) {
    return sizeof(head) + arcade->world->slot_count * (sizeof(tl_body) + sizeof(tl_arcade_body) + sizeof(tl_box)) +
           (arcade->moving.count + arcade->unsettled.count) * sizeof(uint32_t) +
           arcade->filter.layer_count * sizeof(layer_place);
}

static void put(uint8_t **out, const void *items, size_t count, size_t size) {
    if (count) memcpy(*out, items, count * size);
    *out += count * size;
}

static void take(const uint8_t **next, void *items, size_t count, size_t size) {
    if (count) memcpy(items, *next, count * size);
    *next += count * size;
}

void tl_arcade_save(const tl_arcade *arcade, uint8_t *out) {
    const tl_world *world = arcade->world;
    head saved = {
        .slot_count = world->slot_count,
        .first_free = world->first_free,
        .last_generation = world->last_generation,
        .layer_count = arcade->filter.layer_count,
        .moving_count = arcade->moving.count,
        .unsettled_count = arcade->unsettled.count,
        .step = arcade->step,
        .frame = arcade->frame,
        .frame_first_step = arcade->frame_first_step,
        .last_round = arcade->last_round,
        .last_solve = arcade->last_solve,
        .step_time = arcade->step_time,
        .frame_time = arcade->frame_time,
    };
    put(&out, &saved, 1, sizeof saved);
    put(&out, world->bodies, saved.slot_count, sizeof *world->bodies);
    put(&out, arcade->bodies, saved.slot_count, sizeof *arcade->bodies);
    put(&out, arcade->reaches, saved.slot_count, sizeof *arcade->reaches);
    put(&out, arcade->moving.ids, saved.moving_count, sizeof(uint32_t));
    put(&out, arcade->unsettled.ids, saved.unsettled_count, sizeof(uint32_t));
    for (const tl_tile_layer *layer = arcade->filter.layers; saved.layer_count--; layer++) {
        layer_place place = {layer->origin, {layer->starts[TL_SPAN_STEP], layer->starts[TL_SPAN_FRAME]}};
        put(&out, &place, 1, sizeof place);
    }
}

/* Whatever is worked out from the bodies is worked out again. */
static void forget_caches(tl_arcade *arcade) {
    tl_world *world = arcade->world;
    tl_world_forget_caches(world);
    world->event_count = 0;
    arcade->epoch++;
    arcade->reach_version++;
    arcade->static_tree_version++;
    for (uint32_t i = 0; i < arcade->index_count; i++) arcade->indexes[i].read_frame = 0;
    tl_spatial_hash_clear(&arcade->statics);
    tl_spatial_hash_clear(&arcade->filter.places);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        tl_box reach = arcade->reaches[slot];
        bool is_filed = arcade->bodies[slot].state & TL_STATE_STATIC && tl_boxes_touch(reach, reach);
        if (is_filed && !tl_spatial_hash_put(&arcade->statics, slot, reach)) arcade->failed = true;
    }
}

void tl_arcade_load(tl_arcade *arcade, const uint8_t *bytes) {
    tl_world *world = arcade->world;
    head saved;
    take(&bytes, &saved, 1, sizeof saved);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) tl_outline_free(world->bodies[slot].outline);
    take(&bytes, world->bodies, saved.slot_count, sizeof *world->bodies);
    for (uint32_t slot = 0; slot < saved.slot_count; slot++) world->bodies[slot].outline = NULL;
    take(&bytes, arcade->bodies, saved.slot_count, sizeof *arcade->bodies);
    take(&bytes, arcade->reaches, saved.slot_count, sizeof *arcade->reaches);
    take(&bytes, arcade->moving.ids, arcade->moving.count = saved.moving_count, sizeof(uint32_t));
    take(&bytes, arcade->unsettled.ids, arcade->unsettled.count = saved.unsettled_count, sizeof(uint32_t));
    for (tl_tile_layer *layer = arcade->filter.layers; saved.layer_count--; layer++) {
        layer_place place;
        take(&bytes, &place, 1, sizeof place);
        layer->origin = place.origin;
        memcpy(layer->starts, place.starts, sizeof place.starts);
    }
    world->slot_count = saved.slot_count;
    world->first_free = saved.first_free;
    world->last_generation = world->highest_generation = world->last_serial = saved.last_generation;
    arcade->step = saved.step;
    arcade->frame = saved.frame;
    arcade->frame_first_step = saved.frame_first_step;
    arcade->last_round = saved.last_round;
    arcade->last_solve = saved.last_solve;
    arcade->step_time = saved.step_time;
    arcade->frame_time = saved.frame_time;
    forget_caches(arcade);
}

/* The colliders' serial numbers follow it, then the verdicts and the forgiven contacts. */
typedef struct decisions_head {
    uint32_t collider_count, verdict_count, forgiven_count;
} decisions_head;

size_t tl_arcade_decisions_size(const tl_arcade *arcade) {
    return sizeof(decisions_head) + arcade->filter.collider_count * sizeof(uint32_t) +
           arcade->filter.verdicts.count * sizeof(struct tl_verdict) + arcade->forgiven.count * sizeof(tl_contact);
}

void tl_arcade_save_decisions(const tl_arcade *arcade, uint8_t *out) {
    const tl_filter *filter = &arcade->filter;
    decisions_head saved = {filter->collider_count, filter->verdicts.count, arcade->forgiven.count};
    put(&out, &saved, 1, sizeof saved);
    for (uint32_t i = 0; i < saved.collider_count; i++) put(&out, &filter->colliders[i].serial, 1, sizeof(uint32_t));
    for (const struct tl_verdict *entry = filter->verdicts.entries; saved.verdict_count > 0; entry++) {
        if (entry->bits == 0) continue;
        put(&out, entry, 1, sizeof *entry);
        saved.verdict_count--;
    }
    put(&out, arcade->forgiven.items, saved.forgiven_count, sizeof(tl_contact));
}

void tl_arcade_load_decisions(tl_arcade *arcade, const uint8_t *bytes) {
    tl_filter *filter = &arcade->filter;
    decisions_head saved;
    take(&bytes, &saved, 1, sizeof saved);
    if (saved.collider_count != filter->collider_count) return;
    for (uint32_t i = 0; i < saved.collider_count; i++) take(&bytes, &filter->colliders[i].serial, 1, sizeof(uint32_t));
    while (saved.verdict_count--) {
        struct tl_verdict entry;
        take(&bytes, &entry, 1, sizeof entry);
        if (!tl_verdicts_change(&filter->verdicts, entry.key, 0, entry.bits)) arcade->failed = true;
    }
    take(&bytes, arcade->forgiven.items, arcade->forgiven.count = saved.forgiven_count, sizeof(tl_contact));
}

int32_t tl_arcade_count_read(const tl_arcade *arcade, uint32_t group) {
    const tl_group_index *index = &arcade->indexes[group];
    if (index->read_frame != arcade->frame) return -1;
    int32_t count = 0;
    for (uint32_t rank = 0; rank < index->read_count; rank++)
        count += arcade->filter.groups[group].slots.ids[rank] != TL_NO_INDEX;
    return count;
}

void tl_arcade_note_read(tl_arcade *arcade, uint32_t group, uint32_t count) {
    uint32_t most = arcade->filter.groups[group].slots.count;
    arcade->indexes[group].read_frame = arcade->frame;
    arcade->indexes[group].read_count = count < most ? count : most;
}

static uint64_t add_pair(uint64_t sum, tl_xy pair) {
    return tl_hash_add_number(tl_hash_add_number(sum, pair[TL_X]), pair[TL_Y]);
}

/* How long ago a step was, as far as any stage can tell. */
static uint64_t age_of(const tl_arcade *arcade, uint32_t step) {
    enum { LONG_AGO = 3 };
    return step == 0 || step + LONG_AGO < arcade->step ? LONG_AGO : arcade->step - step;
}

uint64_t tl_arcade_hash_body(const tl_arcade *arcade, uint32_t slot) {
    const tl_arcade_body *body = &arcade->bodies[slot];
    const tl_body *solved = &arcade->world->bodies[slot];
    const tl_gait *gait = &solved->gait;
    const uint64_t words[] = {
        slot,
        solved->generation,
        body->state,
        body->late_contacts,
        body->layers[0],
        body->layers[1],
        body->support,
        body->trapped,
        gait->sticks_to_slopes,
        gait->is_dropping,
        age_of(arcade, body->placed_step),
        age_of(arcade, body->support_step),
        age_of(arcade, body->lodged_step),
        age_of(arcade, body->inside_step),
        age_of(arcade, body->trapped_step),
        age_of(arcade, body->slope_step),
        age_of(arcade, body->resized_step),
    };
    const tl_xy pairs[] = {body->position,
                           body->size,
                           body->move,
                           body->core_position,
                           body->core_size,
                           body->paths[TL_SPAN_STEP].from,
                           body->paths[TL_SPAN_STEP].written,
                           {gait->max_slope, gait->step_height},
                           {gait->corner_correction, gait->drop_offset}};
    uint64_t sum = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) sum = tl_hash_add(sum, words[i]);
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) sum = add_pair(sum, pairs[i]);
    return sum;
}

uint64_t tl_arcade_hash_slots(const tl_arcade *arcade) {
    const tl_world *world = arcade->world;
    uint64_t sum = tl_hash_add(0, (uint64_t)world->last_generation << 32 | world->slot_count);
    for (uint32_t slot = world->first_free; slot != TL_NO_SLOT; slot = world->bodies[slot].next_free)
        sum = tl_hash_add(sum, slot);
    return sum;
}
