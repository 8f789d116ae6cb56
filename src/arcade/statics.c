/*
 * Finds bodies by place. Static ones are filed in a grid that lasts. One that is added or edited is loose: every
 * search looks at it and every step visits it, until that has cost as much as filing them all afresh.
 */
#include "arcade/internal.h"

enum {
    FEW_LOOSE = 8,         /* So many are never worth filing. */
    VISITS_PER_FILING = 4, /* For each slot. */
    LOOKS_PER_VISIT = 8,
};

/* The grid leaves out what lies far beyond this. */
#define FARTHEST 1e18

TL_NOINLINE void tl_referee_edit(tl_arcade *arcade, uint32_t slot) {
    if (slot >= arcade->slot_capacity) return;
    tl_wake(arcade, slot);
    if (!(arcade->standings[slot].options & TL_BODY_STATIC) || arcade->unsolved[slot].is_loose) return;
    arcade->unsolved[slot].is_loose = true;
    arcade->loose[arcade->loose_count++] = slot;
}

/* Whether a body has no motion in this frame and none to come. A belt may move what it has yet to meet. */
static bool is_settled(const tl_arcade *arcade, uint32_t slot) {
    const tl_body *body = tl_body_at(arcade, slot);
    return (body->flags & (TL_BODY_STATIC | TL_BODY_PLACED)) == TL_BODY_STATIC &&
           !(arcade->standings[slot].options & TL_OPTION_SURFACE) &&
           tl_xy_all((body->position == body->anchor) & (body->position == arcade->motions[slot].origin) &
                     (body->move == 0) & (body->size >= 0) & (tl_xy_abs(body->position) + body->size < FARTHEST));
}

TL_COLD void tl_file_statics(tl_arcade *arcade) {
    uint32_t count = arcade->world->slot_count;
    if (arcade->loose_count <= FEW_LOOSE) return;
    arcade->loose_visits += arcade->loose_count;
    if (arcade->loose_visits < VISITS_PER_FILING * count || !tl_reserve_boxes(arcade, count)) return;

    uint32_t filed_count = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        const tl_body *body = tl_body_at(arcade, slot);
        bool is_static = arcade->standings[slot].options & TL_BODY_STATIC;
        arcade->boxes[slot] = tl_box_around(body->position, body->position + body->size);
        arcade->roles[slot] = is_static && is_settled(arcade, slot) ? TL_GRID_ACTIVE : TL_GRID_ABSENT;
        filed_count += is_static;
    }
    if (!tl_arcade_check(arcade, tl_grid_build(&arcade->statics, arcade->boxes, arcade->roles, count))) return;

    uint32_t loose_count = arcade->loose_count;
    arcade->static_count = filed_count;
    arcade->loose_count = arcade->loose_visits = 0;
    for (uint32_t i = 0; i < loose_count; i++) {
        uint32_t slot = arcade->loose[i];
        arcade->unsolved[slot].is_loose = false;
        bool is_enabled = tl_body_at(arcade, slot)->flags & TL_BODY_ENABLED;
        if (is_enabled && arcade->roles[slot] == TL_GRID_ABSENT) tl_referee_edit(arcade, slot);
    }
}

/* Leaves in the grid's pairs the slots that were filed in an area, and returns how many. */
TL_NOINLINE static uint32_t find_filed(tl_arcade *arcade, tl_xy low, tl_xy high) {
    arcade->statics.pair_count = 0;
    tl_arcade_check(arcade, tl_grid_query(&arcade->statics, tl_box_around(low, high), 0));
    return arcade->statics.pair_count;
}

void tl_wake_statics_in(tl_arcade *arcade, tl_area area) {
    for (uint32_t i = find_filed(arcade, area.low, area.high); i-- > 0;) tl_wake(arcade, arcade->statics.pairs[i].b);
}

TL_NOINLINE static void add_found(tl_arcade *arcade, uint32_t rank) {
    tl_grid *grid = &arcade->grid;
    if (!tl_arcade_check(arcade, TL_RESERVE(grid->pairs, grid->pair_capacity, grid->pair_count + 1))) return;
    grid->pairs[grid->pair_count++].b = rank;
}

uint32_t tl_find_members(tl_arcade *arcade, uint32_t index, tl_area area, bool since_frame_began) {
    const tl_set *set = &arcade->sets[index];
    arcade->grid.pair_count = 0;
    if (!tl_is_filed(arcade, set)) {
        const tl_membership *members = &arcade->memberships[set->start];
        const tl_body *bodies = arcade->world->bodies;
        for (uint32_t rank = 0, count = set->count; rank < count; rank++) {
            const tl_body *body = &bodies[members[rank].slot];
            tl_xy start = since_frame_began ? arcade->motions[members[rank].slot].origin : body->anchor;
            if (tl_areas_overlap(area, tl_area_swept(body, start))) add_found(arcade, rank);
        }
        return set->count;
    }

    uint32_t filed_count = find_filed(arcade, area.low, area.high);
    uint32_t count = filed_count + arcade->loose_count;
    if (arcade->loose_count > FEW_LOOSE) arcade->loose_visits += arcade->loose_count / LOOKS_PER_VISIT;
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
