/* Finds bodies by place. */
#include "arcade/internal.h"

/* A step's visit to a loose body costs as much as so many searches' looks at it. */
enum { LOOKS_PER_VISIT = 8 };

TL_NOINLINE void tl_add_box(tl_arcade *arcade, uint32_t index, tl_xy low, tl_xy high, bool is_present) {
    bool has_room = TL_RESERVE(arcade->boxes, arcade->box_capacity, index + 1) &&
                    TL_RESERVE(arcade->roles, arcade->role_capacity, index + 1);
    if (!tl_arcade_check(arcade, has_room)) return;
    arcade->boxes[index] = tl_box_around(low, high);
    arcade->roles[index] = is_present ? TL_GRID_ACTIVE : TL_GRID_ABSENT;
}

TL_NOINLINE bool tl_build_grid(tl_arcade *arcade, tl_grid *grid, uint32_t count) {
    return !arcade->failed && tl_arcade_check(arcade, tl_grid_build(grid, arcade->boxes, arcade->roles, count));
}

TL_NOINLINE uint32_t tl_search_grid(tl_arcade *arcade, tl_grid *grid, tl_xy low, tl_xy high) {
    grid->pair_count = 0;
    tl_arcade_check(arcade, tl_grid_query(grid, tl_box_around(low, high), 0));
    return grid->pair_count;
}

TL_NOINLINE static void add_found(tl_arcade *arcade, uint32_t rank) {
    tl_grid *grid = &arcade->grid;
    if (!tl_arcade_check(arcade, TL_RESERVE(grid->pairs, grid->pair_capacity, grid->pair_count + 1))) return;
    grid->pairs[grid->pair_count++].b = rank;
}

uint32_t tl_find_members(tl_arcade *arcade, uint32_t index, tl_extent area, bool since_frame_began) {
    const tl_set *set = &arcade->sets[index];
    arcade->grid.pair_count = 0;
    if (!tl_is_filed(arcade, set)) {
        const tl_membership *members = &arcade->memberships[set->start];
        const tl_body *bodies = arcade->world->bodies;
        for (uint32_t rank = 0, count = set->count; rank < count; rank++) {
            const tl_body *body = &bodies[members[rank].slot];
            tl_xy start = since_frame_began ? arcade->motions[members[rank].slot].origin : body->anchor;
            if (tl_extents_overlap(area, tl_swept_extent(body, start))) add_found(arcade, rank);
        }
        return set->count;
    }

    uint32_t filed_count = tl_search_grid(arcade, &arcade->statics, area.low, area.high);
    uint32_t count = filed_count + arcade->loose_count;
    arcade->loose_visits += arcade->loose_count / LOOKS_PER_VISIT;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = i < filed_count ? arcade->statics.pairs[i].b : arcade->loose[i - filed_count];
        if (i < filed_count && arcade->unsolved[slot].is_loose) continue;
        /* An array may hold a body twice. */
        for (uint32_t at = arcade->standings[slot].first_membership; at != TL_NONE; at = arcade->memberships[at].next) {
            if (at - set->start < set->count) add_found(arcade, at - set->start);
        }
    }
    return count;
}
