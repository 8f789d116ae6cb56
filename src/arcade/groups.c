/* Keeps up with groups: who is in them, and how far each member reaches. */
#include "arcade/stages.h"

/* In pixels: a grid whose members have strayed further is no longer used. */
#define MOST_DRIFT 32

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
