/*
 * Static bodies are filed in a grid that lasts. One that is added or edited is loose: every
 * search looks at it and every step visits it, until that has cost as much as filing them all afresh.
 */
#include "arcade/internal.h"

enum {
    FEW_LOOSE = 8,         /* So many are never worth filing. */
    VISITS_PER_FILING = 4, /* For each slot. */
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
    arcade->loose_visits = arcade->loose_count > FEW_LOOSE ? arcade->loose_visits + arcade->loose_count : 0;
    if (arcade->loose_visits <= VISITS_PER_FILING * count) return;

    uint32_t static_count = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        const tl_body *body = tl_body_at(arcade, slot);
        bool is_static = arcade->standings[slot].options & TL_BODY_STATIC;
        tl_add_box(arcade, slot, body->position, body->position + body->size, is_static && is_settled(arcade, slot));
        static_count += is_static;
    }
    if (!tl_build_grid(arcade, &arcade->statics, count)) return;

    uint32_t loose_count = arcade->loose_count;
    arcade->static_count = static_count;
    arcade->loose_count = arcade->loose_visits = 0;
    for (uint32_t i = 0; i < loose_count; i++) {
        uint32_t slot = arcade->loose[i];
        arcade->unsolved[slot].is_loose = false;
        bool is_enabled = tl_body_at(arcade, slot)->flags & TL_BODY_ENABLED;
        if (is_enabled && arcade->roles[slot] == TL_GRID_ABSENT) tl_referee_edit(arcade, slot);
    }
}
