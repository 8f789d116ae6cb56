/* Runs the solver, on the whole world or on part of it. */
#include "arcade/internal.h"

TL_NOINLINE static void run_solver(tl_arcade *arcade, const uint32_t *slots, tl_scope scope) {
    double dt = scope == TL_SCOPE_STEP ? arcade->dt : scope == TL_SCOPE_BY_HAND ? arcade->frame_time : 0;
    arcade->has_guessed = false;
    arcade->is_stepping = scope == TL_SCOPE_STEP;
    arcade->trusts_crowds = arcade->is_stepping && !arcade->has_called_back && !(arcade->link_flags & TL_LINK_ASKS);
    tl_arcade_check(arcade, tl_step_solve(arcade->world, slots, arcade->island_count, dt));
    arcade->is_stepping = arcade->trusts_crowds = false;
}

/* Solves every body that is awake, and again with more for as long as any strays toward one that is asleep. */
TL_COLD static void solve_all(tl_arcade *arcade, tl_scope scope) {
    tl_gather_all(arcade, scope);
    if (tl_wake_surroundings(arcade, false)) tl_gather_all(arcade, scope);
    for (;;) {
        run_solver(arcade, arcade->island, scope);
        if (arcade->failed || !tl_wake_surroundings(arcade, true)) return;
        tl_restore_island(arcade);
        tl_gather_all(arcade, scope);
    }
}

/* Returns false if the whole world needs solving. */
TL_COLD static bool solve_island(tl_arcade *arcade, tl_scope scope) {
    tl_xy reach;
    if (!tl_gather_island(arcade, scope, &reach)) return false;
    if (arcade->island_count == 0) return true;
    run_solver(arcade, arcade->island, scope);
    if (!tl_island_has_strayed(arcade, reach)) return true;
    tl_restore_island(arcade);
    return false;
}

/* With nothing asleep, and no callback to veto or undo anything, there is no need to save the bodies. */
static bool may_go_back(tl_arcade *arcade) {
    return arcade->has_called_back || (arcade->options & TL_OPTION_ON_COLLIDE) ||
           (arcade->link_flags & (TL_LINK_ASKS | TL_LINK_TILES | TL_LINK_REPORTS)) ||
           tl_arcade_list_awake(arcade) < arcade->world->slot_count;
}

TL_COLD bool tl_arcade_solve(tl_arcade *arcade, tl_scope scope) {
    if (!tl_arcade_check(arcade, tl_arcade_cover_slots(arcade, arcade->world->slot_count))) return true;

    const uint32_t *slots = scope != TL_SCOPE_STEP || may_go_back(arcade) ? arcade->island : NULL;
    if (slots == NULL) run_solver(arcade, NULL, scope);
    else if (scope == TL_SCOPE_STEP || !solve_island(arcade, scope)) solve_all(arcade, scope);
    else if (arcade->island_count == 0) return true;

    if (arcade->has_guessed && !arcade->failed && tl_raise_questions(arcade)) {
        tl_restore_island(arcade);
        if (scope != TL_SCOPE_STEP) tl_undo_gathering(arcade);
        return false;
    }
    if (scope == TL_SCOPE_STEP) arcade->is_unresolved = false;
    tl_step_commit(arcade->world, slots, arcade->island_count);
    tl_take_events(arcade, scope);
    return true;
}

TL_COLD bool tl_arcade_solve_pair(tl_arcade *arcade, uint32_t index) {
    const tl_report pair = arcade->reports[index];
    uint32_t count = pair.obstacle == TL_OBSTACLE_BODY ? 2 : 1;
    uint32_t flags[2];
    tl_xy anchors[2];
    for (uint32_t party = 0; party < count; party++) {
        tl_body *body = tl_body_at(arcade, pair.slot[party]);
        flags[party] = body->flags;
        anchors[party] = body->anchor;
        body->flags = (body->flags | TL_BODY_ENABLED) & ~(uint32_t)TL_BODY_BOUNDED;
        body->anchor = arcade->motions[pair.slot[party]].origin;
    }
    arcade->lone_pair = &pair;
    bool has_met =
        tl_arcade_check(arcade, tl_step_solve(arcade->world, pair.slot, count, 0)) && arcade->world->event_count > 0;
    uint32_t report_count = arcade->report_count;
    tl_take_events(arcade, TL_SCOPE_STEP);
    arcade->report_count = report_count;
    arcade->lone_pair = NULL;

    for (uint32_t party = 0; party < count; party++) {
        tl_body_at(arcade, pair.slot[party])->flags = flags[party];
        tl_body_at(arcade, pair.slot[party])->anchor = anchors[party];
        arcade->motions[pair.slot[party]].last_stepped = tl_body_at(arcade, pair.slot[party])->position;
    }
    return has_met;
}
