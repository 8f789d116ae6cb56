/* One walk over the world writes or hashes it. */
#include "physics/snapshot/lanes.h"
#include "physics/snapshot/mark.h"
#include "physics/snapshot/writer.h"

typedef union body_words {
    tl_saved_body body;
    uint64_t words[TL_BODY_WORDS];
    double numbers[TL_BODY_WORDS];
} body_words;

/* Most of a body is the same as in the slot before, so each is a mask of the words that differ, and those words. */
static void put_bodies(writer *w, const tl_world *world) {
    body_words before = {.words = {0}};
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        body_words now = {.body = {TL_SAVED_FIELDS_OF(world->bodies[slot])}};
        if (w->is_hashing) now.body.generation = now.body.generation != 0;

        uint64_t changed = 0;
        for (size_t i = 0; i < TL_BODY_WORDS; i++) {
            if (__builtin_isnan(now.numbers[i]) && w->is_hashing && i >= TL_BODY_INTEGER_WORDS)
                now.words[i] = UINT64_MAX;
            changed |= (uint64_t)(now.words[i] != before.words[i]) << i;
            before.words[i] = now.words[i];
        }
        put_word(w, changed);
        for (; changed; changed &= changed - 1) put_word(w, now.words[__builtin_ctzll(changed)]);
    }
}

static void put_map(writer *w, const tl_tilemap *map) {
    tl_saved_map head = {map->origin,
                         map->tile_size,
                         map->columns,
                         map->rows,
                         w->is_hashing ? map->generation != 0 : map->generation,
                         map->kind_count,
                         {map->edited.first[TL_X], map->edited.first[TL_Y]},
                         {map->edited.last[TL_X], map->edited.last[TL_Y]}};
    put_bytes(w, &head, sizeof head);
    put_bytes(w, map->kinds, map->kind_count * sizeof(tl_tile_kind));
    if (map->tiles && !(w->left_out & TL_WITHOUT_TILES))
        put_bytes(w, map->tiles, (size_t)map->columns * map->rows * sizeof(uint16_t));
}

static void put_shape(writer *w, tl_saved_extra extra, const tl_outline *outline) {
    if (outline == NULL) return;
    extra.polygon_count = outline->polygon_count;
    put_bytes(w, &extra, sizeof extra);
    put_bytes(w, outline->counts, outline->polygon_count * sizeof *outline->counts);
    put_bytes(w, outline->points, outline->point_count * sizeof *outline->points);
}

/* Only a gait that is not the plain one is saved, without the fields that are out of use. */
static void put_gait(writer *w, uint32_t slot, const tl_body *body) {
    const tl_gait plain = TL_PLAIN_GAIT;
    tl_gait gait = body->gait;
    if (!(body->blocked & TL_BLOCKED_ON_SLOPE)) gait.floor_normal = plain.floor_normal;
    if (!gait.is_dropping) {
        gait.drop_normal = plain.drop_normal;
        gait.drop_offset = plain.drop_offset;
    }
    if (memcmp(&gait, &plain, sizeof gait) == 0) return; /* NOLINT: it has no padding. */
    put_bytes(w, &(tl_saved_extra){.kind = TL_SAVED_GAIT, .slot = slot}, sizeof(tl_saved_extra));
    put_bytes(w, &gait, sizeof gait);
}

static void put_tag(writer *w, uint32_t slot, const tl_body *body) {
    if (body->tag == 0) return;
    put_bytes(w, &(tl_saved_extra){.kind = TL_SAVED_TAG, .slot = slot}, sizeof(tl_saved_extra));
    put_bytes(w, &body->tag, sizeof body->tag);
}

static void put_serial(writer *w, tl_saved_extra extra, uint32_t generation) {
    if (extra.number != generation && !w->is_hashing) put_bytes(w, &extra, sizeof extra);
}

static uint32_t count_maps(const writer *w, const tl_world *world) {
    return w->left_out & TL_WITHOUT_MAPS ? 0 : world->map_count;
}

static void put_extras(writer *w, const tl_world *world) {
    for (uint32_t slot = 0; slot < count_maps(w, world); slot++) {
        for (uint32_t number = 0; number < world->maps[slot].shape_count; number++)
            put_shape(w, (tl_saved_extra){TL_SAVED_TILE_SHAPE, slot, number, 0}, world->maps[slot].shapes[number]);
    }
    bool has_bodies = !(w->left_out & TL_WITHOUT_BODIES);
    for (uint32_t slot = 0; slot < world->slot_count && (has_bodies || world->has_polygons); slot++) {
        const tl_body *body = &world->bodies[slot];
        if (body->generation == 0) continue;
        put_shape(w, (tl_saved_extra){.kind = TL_SAVED_BODY_SHAPE, .slot = slot}, body->outline);
        if (!has_bodies) continue;
        put_gait(w, slot, body);
        put_tag(w, slot, body);
        put_serial(w, (tl_saved_extra){TL_SAVED_SERIAL, slot, body->serial, 0}, body->generation);
    }
    put_serial(w, (tl_saved_extra){TL_SAVED_LAST_SERIAL, 0, world->last_serial, 0}, world->last_generation);
}

static void put_world(writer *w, const tl_world *world) {
    const tl_world_settings *settings = &world->settings;
    tl_saved_head head = {
        .magic = TL_SNAPSHOT_MAGIC,
        .version = TL_SNAPSHOT_VERSION,
        .gravity = settings->gravity,
        .bounds_min = settings->bounds_min,
        .bounds_max = settings->bounds_max,
        .overlap_bias = settings->overlap_bias,
        .tile_bias = settings->tile_bias,
        .bounds_sides = settings->bounds_sides,
        .phaser_rebound = settings->phaser_rebound,
        .unspent_time = w->is_hashing ? 0 : world->unspent_time,
        .slot_count = world->slot_count,
        .first_free = world->first_free,
        .map_count = w->left_out & TL_WITHOUT_MAPS ? TL_MAPS_LEFT_OUT : world->map_count,
        .last_generation = w->is_hashing ? 0 : world->last_generation,
        .last_dt = world->last_dt,
    };
    put_bytes(w, &head, sizeof head);
    if (!(w->left_out & TL_WITHOUT_BODIES)) put_bodies(w, world);
    for (uint32_t slot = 0; slot < count_maps(w, world); slot++) put_map(w, &world->maps[slot]);
    tl_put_lanes(w, world);
    put_extras(w, world);
    put_word(w, w->checksum);
}

static size_t write_out(const tl_world *world, void *out_bytes, size_t capacity, uint32_t left_out) {
    if (!world || world->filter) return 0;

    writer w = {.out = out_bytes, .capacity = out_bytes ? capacity : 0, .left_out = left_out};
    put_world(&w, world);
    return w.size;
}

size_t tl_world_snapshot(const tl_world *world, void *out_bytes, size_t capacity) {
    return write_out(world, out_bytes, capacity, 0);
}

size_t tl_world_snapshot_without_maps(const tl_world *world, void *out_bytes, size_t capacity) {
    return write_out(world, out_bytes, capacity, TL_WITHOUT_MAPS);
}

size_t tl_world_save_mark(const tl_world *world, void *out_bytes, size_t capacity) {
    return write_out(world, out_bytes, capacity, TL_WITHOUT_TILES | TL_WITHOUT_BODIES);
}

uint64_t tl_world_hash_mark(const tl_world *world) {
    writer hash = {.is_hashing = true, .left_out = TL_WITHOUT_TILES};
    put_world(&hash, world);
    put_word(&hash, world->last_serial);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) put_word(&hash, world->bodies[slot].serial);
    return hash.checksum;
}

uint64_t tl_hash_bytes(const void *bytes, size_t size) {
    writer hash = {0};
    put_bytes(&hash, bytes, size);
    return hash.checksum;
}

uint64_t tl_world_hash(const tl_world *world) {
    writer hash = {.is_hashing = true};
    if (world) put_world(&hash, world);
    return hash.checksum;
}
