/* Which pairs to put to process callbacks and tile callbacks, beyond those that plainly overlap. */
#include "arcade/internal.h"

/* How far back to look for what has already stopped a body. */
enum { MOST_EARLIER_REPORTS = 64 };

/* The way out of a solid depends on which of the things around it are solid too. */
static void question_surroundings(tl_arcade *arcade) {
    for (uint32_t i = 0; i < arcade->island_count; i++) {
        uint32_t slot = arcade->island[i];
        const tl_body *body = tl_body_at(arcade, slot);
        if (!(body->outcome & (TL_MEMORY_LIFTED | TL_MEMORY_STUCK))) continue;
        uint32_t count = arcade->report_count;
        tl_list_solids_around(arcade, slot, TL_LIST_NEARBY, 0);
        if (arcade->report_count > count) continue;

        double lift = tl_xy_length(body->position - arcade->unsolved[slot].position);
        double size = tl_xy_length(body->size);
        tl_list_solids_around(arcade, slot, TL_LIST_NEARBY,
                              body->outcome & TL_MEMORY_STUCK ? size : tl_min(lift, size));
    }
}

/* A side that something solid is known to stop needs no more questions, as at the seam between two tiles. */
TL_COLD bool tl_raise_questions(tl_arcade *arcade) {
    uint32_t first = arcade->report_count;
    question_surroundings(arcade);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < arcade->world->event_count; i++) {
            const tl_event *event = &arcade->world->events[i];
            if (event->type == TL_EVENT_TILE || event->obstacle == TL_OBSTACLE_BOUNDS) continue;
            bool is_firm = event->obstacle == TL_OBSTACLE_TILE ||
                           (tl_body_at(arcade, event->other.slot)->flags & TL_BODY_IMMOVABLE);
            uint32_t *contacts = &arcade->standings[event->body.slot].contacts;
            uint32_t stopped = is_firm ? (uint32_t)event->side << TL_KEPT_AT : 0;
            if (pass == 0 ? !is_firm : *contacts & stopped) continue;

            tl_report found = tl_find_event_link(arcade, event);
            bool is_in_question = tl_is_in_question(arcade, &found);
            if (pass == 0 && !is_in_question) *contacts |= stopped;
            if (pass == 0 || !is_in_question) continue;
            if (found.obstacle == TL_OBSTACLE_TILE) found.side = (uint16_t)tl_opposite_sides(found.side);
            tl_add_report(arcade, found, TL_REPORT_QUESTION);
        }
    }
    for (uint32_t i = 0; i < arcade->island_count; i++)
        arcade->standings[arcade->island[i]].contacts &= ~(uint32_t)TL_SINCE_SOLVING;
    tl_sort_reports(arcade, first);
    return arcade->report_count > first;
}

/* Turns a report so that its first party is a body that the second would stop. False if neither is firm. */
static bool face_obstacle(const tl_arcade *arcade, tl_report *report) {
    if (report->obstacle == TL_OBSTACLE_TILE) return true;
    uint32_t party = tl_body_at(arcade, report->slot[0])->flags & TL_BODY_IMMOVABLE ? 1 : 0;
    uint32_t mover = report->slot[party], obstacle = report->slot[!party];
    uint32_t mover_flags = tl_body_at(arcade, mover)->flags, obstacle_flags = tl_body_at(arcade, obstacle)->flags;
    report->slot[0] = mover;
    report->slot[1] = obstacle;
    report->side = obstacle_flags & TL_ALL_SIDES;
    return (obstacle_flags & TL_BODY_IMMOVABLE) && !(mover_flags & TL_BODY_IMMOVABLE) &&
           !((mover_flags | obstacle_flags) & TL_BODY_CIRCLE);
}

/* Whether a body that comes from `start` stops at a face of `solid` that all of `other` lies behind. */
static bool hides(const tl_body *body, tl_xy start, tl_extent solid, uint32_t solid_sides, tl_extent other) {
    double least = __builtin_inf();
    bool is_behind = false;
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        bool from_low = start[axis] + body->size[axis] <= solid.low[axis] + TL_ARCADE_EPSILON;
        if (!from_low && start[axis] < solid.high[axis] - TL_ARCADE_EPSILON) continue;
        uint32_t side = from_low ? tl_high_side(axis) : tl_low_side(axis);
        double depth = from_low ? body->position[axis] + body->size[axis] - solid.low[axis]
                                : solid.high[axis] - body->position[axis];
        if (!(body->flags & side) || !(solid_sides & tl_opposite_sides(side)) || depth >= least) continue;
        least = depth;
        is_behind =
            (from_low ? other.low[axis] - solid.low[axis] : solid.high[axis] - other.high[axis]) > -TL_ARCADE_EPSILON;
    }
    return is_behind;
}

TL_COLD bool tl_is_shadowed(const tl_arcade *arcade, uint32_t index, uint32_t first) {
    tl_report question = arcade->reports[index];
    if (!face_obstacle(arcade, &question)) return false;
    const tl_body *body = tl_body_at(arcade, question.slot[0]);
    tl_xy start =
        (uint32_t)question.link < arcade->collider_links ? body->anchor : arcade->motions[question.slot[0]].origin;

    for (uint32_t i = index; i > first && index - i < MOST_EARLIER_REPORTS; i--) {
        tl_report earlier = arcade->reports[i - 1];
        if (earlier.slot[0] != question.slot[0] && earlier.obstacle == TL_OBSTACLE_TILE) break;
        if (earlier.slot[0] != question.slot[0] && earlier.slot[1] != question.slot[0]) continue;
        if (earlier.kind != TL_REPORT_DROPPED && tl_answer_to(arcade, &earlier) != TL_ANSWER_YES) continue;
        if (!face_obstacle(arcade, &earlier) || earlier.slot[0] != question.slot[0]) continue;
        if (hides(body, start, tl_other_extent(arcade, &earlier), earlier.side, tl_other_extent(arcade, &question)))
            return true;
    }
    return false;
}
