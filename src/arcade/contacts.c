/* Turns the solver's events into Phaser's flags and into reports. */
#include "arcade/internal.h"

static uint32_t cell_of(const tl_arcade *arcade, const tl_event *event) {
    return (uint32_t)event->row * arcade->world->maps[event->map.slot].columns + (uint32_t)event->column;
}

TL_NOINLINE tl_report tl_find_event_link(tl_arcade *arcade, const tl_event *event) {
    uint32_t slot = event->body.slot;
    tl_report found = {.link = TL_AFTER_LINKS};
    if (event->obstacle == TL_OBSTACLE_BODY) found = tl_find_pair_link(arcade, slot, event->other.slot, TL_LINK_SOLID);
    if (event->obstacle == TL_OBSTACLE_TILE) {
        found = tl_find_tile_link(arcade, slot, event->map.slot, cell_of(arcade, event));
    }
    found.side = (uint16_t)(found.slot[0] == slot ? event->side : tl_opposite_sides(event->side));
    found.depth = event->depth;
    return found;
}

TL_NOINLINE static tl_report report_of(const tl_arcade *arcade, const tl_event *event, int32_t link) {
    uint32_t slot = event->body.slot;
    uint32_t cell = event->obstacle == TL_OBSTACLE_TILE ? cell_of(arcade, event) : 0;
    return (tl_report){link, {slot, cell}, {slot, event->other.slot}, .obstacle = event->obstacle, .side = event->side};
}

TL_COLD TL_NOINLINE static void report_touch(tl_arcade *arcade, const tl_event *event) {
    tl_report tile = report_of(arcade, event, 0);
    for (tl_link_walk walk = tl_walk_links(arcade, tile.slot[0]); tl_next_link(arcade, &walk);) {
        if (!tl_tile_on_link(arcade, &walk, &tile)) continue;
        if (tl_read_cell(arcade, walk.link, tile.rank[1])->bits & TL_CELL_WATCHED) {
            tl_add_report(arcade, tile, TL_REPORT_TOUCH);
        }
    }
}

/* Returns whether anyone listens. */
TL_NOINLINE static bool report_collision(tl_arcade *arcade, const tl_event *event, uint32_t options) {
    tl_report found = tl_find_event_link(arcade, event);
    if (found.link == TL_AFTER_LINKS || arcade->lone_pair) return false;
    if (arcade->has_guessed && tl_is_in_question(arcade, &found)) return false;
    if (event->side == 0) {
        tl_add_report(arcade, found, TL_REPORT_MEETING);
        return true;
    }
    if (!(arcade->links[found.link].flags & TL_LINK_REPORTS) && !(options & TL_OPTION_ON_COLLIDE)) return false;

    for (int party = 0; party <= (event->obstacle == TL_OBSTACLE_BODY); party++) {
        uint32_t slot = found.slot[party];
        arcade->unsolved[slot].solved_velocity = tl_body_at(arcade, slot)->velocity;
    }
    tl_add_report(arcade, found, TL_REPORT_STOP);
    return true;
}

/* Whether a body is blocked by meeting another: by anything that it cannot push, there or further along. */
static bool is_blocked_by(uint32_t options, uint32_t other_options, bool other_is_held) {
    const uint32_t immovable = TL_BODY_IMMOVABLE | TL_BODY_INERT;
    return !(options & immovable) && (other_is_held || (other_options & (immovable | TL_BODY_UNPUSHABLE)));
}

/* `spread` copies flags to where the next step keeps them too. */
static void take_contact(tl_arcade *arcade, const tl_event *event, uint32_t spread) {
    tl_standing *standing = &arcade->standings[event->body.slot];
    uint32_t side = event->side, opposite = tl_opposite_sides(side);
    bool may_report = side == 0 || (arcade->link_flags & TL_LINK_REPORTS);

    if (event->obstacle == TL_OBSTACLE_BOUNDS) {
        standing->contacts |= (side << TL_BLOCKED_AT) * spread | side << TL_KEPT_AT;
        if (!(standing->options & TL_OPTION_ON_BOUNDS)) return;
        tl_add_report(arcade, report_of(arcade, event, TL_BEFORE_LINKS), TL_REPORT_BOUNDS);
    } else if (event->obstacle == TL_OBSTACLE_TILE) {
        may_report |= (standing->options & TL_OPTION_ON_COLLIDE) != 0;
        bool is_kept = !may_report || !report_collision(arcade, event, standing->options);
        standing->contacts |= (side << TL_BLOCKED_AT) * spread | (side << TL_KEPT_AT) * is_kept;
    } else {
        tl_standing *other = &arcade->standings[event->other.slot];
        uint32_t options = standing->options | other->options;
        may_report |= (options & TL_OPTION_ON_COLLIDE) != 0;
        bool is_kept = !may_report || !report_collision(arcade, event, options);
        if (side == 0) return;

        bool blocks = is_blocked_by(standing->options, other->options, event->held & side);
        bool is_blocked = is_blocked_by(other->options, standing->options, event->held & opposite);
        standing->contacts |= (side | (side << TL_BLOCKED_AT) * blocks) * spread | (side << TL_KEPT_AT) * is_kept;
        other->contacts |=
            (opposite | (opposite << TL_BLOCKED_AT) * is_blocked) * spread | (opposite << TL_KEPT_AT) * is_kept;

        tl_set_overlap(standing, other, side, event->depth);
    }
}

/* The solver lifts a body out of a solid in silence, but a shot fired from inside its target has still hit it. */
TL_COLD static void report_lifted(tl_arcade *arcade) {
    for (uint32_t i = 0; i < arcade->island_count; i++) {
        const tl_body *body = tl_body_at(arcade, arcade->island[i]);
        bool was_inside = (body->outcome & (TL_MEMORY_LIFTED | TL_MEMORY_STUCK)) && (body->memory & TL_MEMORY_FRESH);
        if (was_inside && !body->blocked) tl_list_solids_around(arcade, arcade->island[i], TL_LIST_INSIDE, 0);
    }
}

void tl_take_events(tl_arcade *arcade, tl_scope scope) {
    uint32_t first = arcade->report_count;
    uint32_t spread = scope == TL_SCOPE_LATE_WRITES ? 1 | 1 << TL_LATE_AT : 1;
    for (uint32_t i = 0; i < arcade->world->event_count; i++) {
        const tl_event *event = &arcade->world->events[i];
        if (event->type == TL_EVENT_TILE) report_touch(arcade, event);
        else if (event->type != TL_EVENT_CRUSH) take_contact(arcade, event, spread);
        else tl_add_report(arcade, report_of(arcade, event, TL_AFTER_LINKS), TL_REPORT_CRUSH);
    }
    if ((arcade->link_flags & TL_LINK_REPORTS) && !arcade->lone_pair) report_lifted(arcade);
    tl_sort_reports(arcade, first);
}
