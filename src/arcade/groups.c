/*
 * Finds the members of a group that are near a box. Static bodies share one lasting index. The others are scanned,
 * until a group has been searched often enough in one step to pay for a grid.
 */
#include "arcade/stages.h"

enum { FEW_STATICS = 4, LARGEST_SMALL_GROUP = 12, SCANS_BEFORE_GRID = 8 };

/* In pixels: a grid whose members have strayed further is no longer used. */
#define MOST_DRIFT 32

/* In pixels: how far beyond a body its surroundings reach. */
#define ROOM 12

bool tl_arcade_reserve_group(tl_arcade *arcade, uint32_t group) {
    if (!tl_filter_reserve_group(&arcade->filter, group) ||
        !TL_RESERVE(arcade->indexes, arcade->index_capacity, group + 1)) {
        return false;
    }
    while (arcade->index_count <= group) arcade->indexes[arcade->index_count++] = (tl_group_index){0};
    return true;
}

bool tl_arcade_join(tl_arcade *arcade, uint32_t group, uint32_t slot) {
    if (!tl_filter_join(&arcade->filter, group, slot)) return false;
    arcade->indexes[group].static_count += (arcade->bodies[slot].state & TL_STATE_STATIC) != 0;
    arcade->indexes[group].read_epoch = 0;
    return true;
}

void tl_arcade_leave(tl_arcade *arcade, uint32_t group, uint32_t slot) {
    tl_filter_leave(&arcade->filter, group, slot);
    arcade->indexes[group].static_count -= (arcade->bodies[slot].state & TL_STATE_STATIC) != 0;
}

void tl_arcade_tidy_group(tl_arcade *arcade, uint32_t group) {
    const tl_group *tidied = &arcade->filter.groups[group];
    if (tidied->slots.count <= 2 * tidied->member_count) return;
    tl_filter_close_ranks(&arcade->filter, group);
    arcade->indexes[group].version = arcade->indexes[group].read_count = 0;
}

void tl_update_reach(tl_arcade *arcade, uint32_t slot, bool afresh) {
    const tl_arcade_body *body = &arcade->bodies[slot];
    tl_box before = arcade->reaches[slot];
    tl_box now = tl_box_around(body->position, body->position + body->size);
    if (!afresh && tl_box_holds(before, now)) return;
    tl_box after = arcade->reaches[slot] = afresh ? tl_reach_of(body) : tl_box_union(before, now);
    if (body->state & TL_STATE_STATIC) {
        tl_spatial_hash_put(&arcade->statics, slot, after);
        return;
    }
    const tl_filter *filter = &arcade->filter;
    for (uint32_t i = filter->first_members[slot]; i != TL_NO_INDEX; i = filter->members[i].next) {
        tl_group_index *index = &arcade->indexes[filter->members[i].group];
        uint32_t rank = filter->members[i].rank;
        if (index->version != arcade->reach_version || rank >= index->indexed_count) continue;
        tl_box growth = (after - index->boxes[rank]) * TL_OUTWARD;
        for (int edge = 0; edge < 4; edge++) {
            if (!(growth[edge] <= MOST_DRIFT)) index->version = 0;
            else if (growth[edge] > index->drift) index->drift = growth[edge];
        }
    }
}

static void read_members(tl_arcade *arcade, uint32_t group, uint32_t first, uint32_t skipped_state) {
    const tl_id_list *slots = &arcade->filter.groups[group].slots;
    for (uint32_t rank = first; rank < slots->count; rank++) {
        uint32_t slot = slots->ids[rank];
        if (slot != TL_NO_INDEX && !(arcade->bodies[slot].state & skipped_state)) tl_with_place(arcade, slot);
    }
}

void tl_read_groups(tl_arcade *arcade, uint32_t collider) {
    const tl_collider *read = &arcade->filter.colliders[collider];
    if (read->flags & TL_COLLIDER_TILES) return;
    tl_group_index *index = &arcade->indexes[read->second];
    const tl_group *group = &arcade->filter.groups[read->second];
    if (!(read->flags & TL_COLLIDER_SEARCHED)) {
        if (index->read_epoch != arcade->epoch) read_members(arcade, read->second, 0, 0);
        index->read_epoch = arcade->epoch;
    } else if (arcade->round.kind == TL_ROUND_BY_HAND && index->static_count < group->member_count) {
        /* As Phaser's tree is built once a step, these are read once a frame, and newcomers as they join. */
        read_members(arcade, read->second, index->read_frame == arcade->frame ? index->read_count : 0, TL_STATE_STATIC);
        index->read_frame = arcade->frame;
        index->read_count = group->slots.count;
    }
}

void tl_count_gathered(tl_arcade *arcade, uint32_t slot) {
    const tl_filter *filter = &arcade->filter;
    for (uint32_t i = filter->first_members[slot]; i != TL_NO_INDEX; i = filter->members[i].next) {
        tl_group_index *index = &arcade->indexes[filter->members[i].group];
        index->gathered_count = index->gathering == arcade->gathering ? index->gathered_count + 1 : 1;
        index->gathering = arcade->gathering;
    }
}

static void scan(tl_arcade *arcade, const tl_id_list *slots, uint32_t first, tl_box box, uint32_t skipped_state) {
    for (uint32_t rank = first; rank < slots->count; rank++) {
        uint32_t slot = slots->ids[rank];
        if (slot == TL_NO_INDEX || !tl_boxes_touch(arcade->reaches[slot], box)) continue;
        if (!(arcade->bodies[slot].state & skipped_state)) tl_list_slot(arcade, &arcade->found, slot);
    }
}

static TL_NOINLINE void find_statics(tl_arcade *arcade, uint32_t group, tl_box box) {
    tl_id_list *found = &arcade->found;
    uint32_t kept = found->count;
    if (!tl_spatial_hash_query(&arcade->statics, box, found)) arcade->failed = true;
    for (uint32_t i = kept; i < found->count; i++) {
        if (tl_filter_rank(&arcade->filter, group, found->ids[i]) != TL_NO_INDEX) found->ids[kept++] = found->ids[i];
    }
    found->count = kept;
}

static TL_NOINLINE void build_grid(tl_arcade *arcade, const tl_id_list *slots, tl_group_index *index) {
    if (!TL_RESERVE(index->boxes, index->box_capacity, slots->count) ||
        !TL_RESERVE(arcade->roles, arcade->role_capacity, slots->count)) {
        return;
    }
    for (uint32_t rank = 0; rank < slots->count; rank++) {
        uint32_t slot = slots->ids[rank];
        bool is_absent = slot == TL_NO_INDEX || (index->static_count && arcade->bodies[slot].state & TL_STATE_STATIC);
        index->boxes[rank] = is_absent ? (tl_box){0} : arcade->reaches[slot];
        arcade->roles[rank] = is_absent ? TL_GRID_ABSENT : TL_GRID_ACTIVE;
    }
    /* With no memory for a grid, scanning goes on. */
    index->indexed_count = tl_grid_build(&index->grid, index->boxes, arcade->roles, slots->count) ? slots->count : 0;
    index->scanned = 0;
    index->drift = 0;
}

static TL_NOINLINE void search_grid(tl_arcade *arcade, const tl_id_list *slots, tl_group_index *index, tl_box box) {
    tl_id_list *found = &arcade->found;
    uint32_t kept = found->count;
    if (!tl_grid_query(&index->grid, box + TL_OUTWARD * index->drift, found)) arcade->failed = true;
    for (uint32_t i = kept; i < found->count; i++) {
        uint32_t slot = slots->ids[found->ids[i]];
        if (slot != TL_NO_INDEX && tl_boxes_touch(arcade->reaches[slot], box)) found->ids[kept++] = slot;
    }
    found->count = kept;
}

void tl_find_members(tl_arcade *arcade, uint32_t group, tl_box box) {
    const tl_group *searched = &arcade->filter.groups[group];
    const tl_id_list *slots = &searched->slots;
    if (slots->count <= LARGEST_SMALL_GROUP) {
        scan(arcade, slots, 0, box, 0);
        return;
    }
    tl_group_index *index = &arcade->indexes[group];
    if (index->static_count != 0) find_statics(arcade, group, box);
    if (index->static_count == searched->member_count) return;

    if (index->version != arcade->reach_version) {
        index->version = arcade->reach_version;
        index->indexed_count = index->scanned = 0;
    }
    if (index->scanned >= SCANS_BEFORE_GRID * slots->count) build_grid(arcade, slots, index);
    if (index->indexed_count != 0) search_grid(arcade, slots, index, box);
    index->scanned += slots->count - index->indexed_count;
    scan(arcade, slots, index->indexed_count, box, TL_STATE_STATIC);
}

static TL_NOINLINE void survey_surroundings(tl_arcade *arcade, tl_surroundings *around, tl_box box) {
    tl_id_list *found = &arcade->found;
    uint32_t first = found->count;
    around->area = box + TL_OUTWARD * ROOM;
    around->version = arcade->statics.version;
    bool has_memory = tl_spatial_hash_query(&arcade->statics, around->area, found);
    around->count = has_memory ? found->count - first : UINT32_MAX;
    for (uint32_t i = 0; i < around->count && around->count <= TL_MOST_NEARBY; i++)
        around->slots[i] = found->ids[first + i];
    found->count = first;
}

void tl_find_members_near(tl_arcade *arcade, uint32_t group, uint32_t slot, tl_box box) {
    uint32_t static_count = arcade->indexes[group].static_count;
    if (static_count <= FEW_STATICS || static_count != arcade->filter.groups[group].member_count) {
        tl_find_members(arcade, group, box);
        return;
    }
    tl_surroundings *around = &arcade->surroundings[slot];
    if (around->version != arcade->statics.version || !tl_box_holds(around->area, box))
        survey_surroundings(arcade, around, box);
    if (around->count > TL_MOST_NEARBY) {
        tl_find_members(arcade, group, box);
        return;
    }
    for (const uint32_t *near = around->slots; near < around->slots + around->count; near++) {
        if (tl_boxes_touch(arcade->reaches[*near], box) && tl_filter_rank(&arcade->filter, group, *near) != TL_NO_INDEX)
            tl_list_slot(arcade, &arcade->found, *near);
    }
}
