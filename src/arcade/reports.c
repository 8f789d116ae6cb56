/* Reports, from their ordering to the moment at which JavaScript calls back. */
#include <string.h>

#include "arcade/internal.h"

/* Keeps a claim on a side apart from a claim on a meeting with the body in some slot. */
#define SIDE_CLAIM TL_MAX_BODIES

TL_NOINLINE void tl_add_report(tl_arcade *arcade, tl_report report, tl_report_kind kind) {
    /* Sorting needs as much room again. */
    bool has_room = TL_RESERVE(arcade->reports, arcade->report_capacity, 2 * (arcade->report_count + 1));
    if (!tl_arcade_check(arcade, has_room)) return;
    /* Its flags will need clearing. */
    tl_wake(arcade, report.slot[0]);
    if (report.obstacle == TL_OBSTACLE_BODY) tl_wake(arcade, report.slot[1]);
    arcade->reports[arcade->report_count] = report;
    arcade->reports[arcade->report_count++].kind = (uint8_t)kind;
}

static bool is_before(const tl_report *a, const tl_report *b) {
    if (a->link != b->link) return a->link < b->link;
    return a->rank[0] != b->rank[0] ? a->rank[0] < b->rank[0] : a->rank[1] < b->rank[1];
}

static void merge_sort(tl_report *reports, uint32_t count, tl_report *spare) {
    if (count < 2) return;
    uint32_t half = count / 2;
    merge_sort(reports, half, spare);
    merge_sort(reports + half, count - half, spare);
    if (!is_before(&reports[half], &reports[half - 1])) return;

    memcpy(spare, reports, half * sizeof *reports);
    for (uint32_t left = 0, right = half, out = 0; left < half; out++) {
        bool from_right = right < count && is_before(&reports[right], &spare[left]);
        reports[out] = *(from_right ? &reports[right++] : &spare[left++]);
    }
}

void tl_sort_reports(tl_arcade *arcade, uint32_t first) {
    if (first == arcade->report_count) return;
    merge_sort(arcade->reports + first, arcade->report_count - first, arcade->reports + arcade->report_count);
}

static uint32_t count_bodies(const tl_report *report) { return report->obstacle == TL_OBSTACLE_BODY ? 2 : 1; }

TL_NOINLINE static uint32_t side_of(const tl_report *report, uint32_t party) {
    return party ? tl_opposite_sides(report->side) : report->side;
}

TL_COLD bool tl_arcade_holds(tl_arcade *arcade, uint32_t index, uint32_t first) {
    const tl_report *report = &arcade->reports[index];
    bool is_listed = report->kind <= TL_REPORT_OVERLAP;
    for (uint32_t party = 0; party < count_bodies(report); party++) {
        uint32_t slot = report->slot[party];
        bool is_enabled = tl_body_at(arcade, slot)->flags & TL_BODY_ENABLED;
        if (!(report->kind == TL_REPORT_BOUNDS ? is_enabled : tl_takes_part(arcade, slot))) return false;
        if (!is_listed && (arcade->standings[slot].contacts & TL_GONE)) return false;
    }
    if (report->kind == TL_REPORT_QUESTION) return !tl_is_shadowed(arcade, index, first);
    return report->kind != TL_REPORT_OVERLAP || tl_report_overlaps(arcade, report);
}

/* Phaser's account of an overlap on one axis: the side is the one that the first body was moving toward. */
typedef struct account {
    double depth;    /* Negative on the left or top. */
    uint32_t side;   /* Zero if the two move alike. */
    bool is_refused; /* The side is not solid. */
} account;

static account give_account(const tl_arcade *arcade, const tl_report *report, int axis, double approach) {
    const tl_body *body = tl_body_at(arcade, report->slot[0]);
    uint32_t solid = arcade->standings[report->slot[0]].options;
    tl_extent other = tl_other_extent(arcade, report);
    if (report->obstacle == TL_OBSTACLE_BODY) {
        solid &= tl_opposite_sides(arcade->standings[report->slot[1]].options & TL_ALL_SIDES);
    }
    if (approach == 0) return (account){0};
    uint32_t side = approach > 0 ? tl_high_side(axis) : tl_low_side(axis);
    double depth = body->position[axis] + (approach > 0 ? body->size[axis] - other.low[axis] : -other.high[axis]);
    return (account){depth, side, !(solid & side)};
}

static bool meet_tile(tl_arcade *arcade, const tl_report *report) {
    tl_standing *standing = &arcade->standings[report->slot[0]];
    bool has_met = false;
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        account found = give_account(arcade, report, axis, arcade->motions[report->slot[0]].delta[axis]);
        if (!(standing->options & (TL_OPTION_CUSTOM_X << axis)) || !found.side || found.is_refused) continue;
        if (tl_abs(found.depth) > arcade->world->settings.tile_bias) continue;
        standing->overlap[axis] = found.depth;
        has_met = true;
    }
    return has_met;
}

static void measure_round_overlap(tl_arcade *arcade, const tl_report *report) {
    const tl_body *a = tl_body_at(arcade, report->slot[0]), *b = tl_body_at(arcade, report->slot[1]);
    if (!(a->flags & b->flags & TL_BODY_CIRCLE)) return;
    double distance = tl_xy_length(a->position - b->position + (a->size - b->size) / 2);
    double depth = (a->size[TL_X] + b->size[TL_X]) / 2 - distance;
    arcade->motions[report->slot[0]].overlap_r = arcade->motions[report->slot[1]].overlap_r = depth;
}

/* Sets the flags of two bodies that overlap and stay so. Returns false if only open sides have met. */
static bool meet_body(tl_arcade *arcade, const tl_report *report) {
    tl_standing *a = &arcade->standings[report->slot[0]], *b = &arcade->standings[report->slot[1]];
    tl_xy delta_a = arcade->motions[report->slot[0]].delta, delta_b = arcade->motions[report->slot[1]].delta;
    bool is_round = (a->options | b->options) & TL_BODY_CIRCLE;
    bool is_collision = report->kind == TL_REPORT_MEETING;
    bool has_met = is_round, was_refused = false;
    measure_round_overlap(arcade, report);

    for (int axis = TL_X; axis <= TL_Y; axis++) {
        double travel = tl_abs(delta_a[axis]) + tl_abs(delta_b[axis]);
        account found = give_account(arcade, report, axis, delta_a[axis] - delta_b[axis]);
        if (travel == 0) {
            a->contacts |= TL_EMBEDDED;
            b->contacts |= TL_EMBEDDED;
        }
        double deepest = travel + (is_round ? 0 : arcade->world->settings.overlap_bias);
        bool is_too_deep = (is_collision || is_round) && tl_abs(found.depth) > deepest;
        was_refused |= found.is_refused;
        if (found.is_refused || is_too_deep) found = (account){0};

        uint32_t opposite = tl_opposite_sides(found.side);
        a->contacts |= found.side;
        b->contacts |= opposite;
        if (is_collision && (b->options & TL_BODY_STATIC)) a->contacts |= found.side << TL_BLOCKED_AT;
        if (is_collision && (a->options & TL_BODY_STATIC)) b->contacts |= opposite << TL_BLOCKED_AT;
        a->overlap[axis] = b->overlap[axis] = found.depth;
        has_met |= found.side != 0;
    }
    return has_met || !was_refused || (a->contacts & b->contacts & TL_EMBEDDED);
}

/* A collider calls back once for each side of each body that it stops. */
static bool claim_sides(tl_arcade *arcade, const tl_report *report, uint32_t collider) {
    bool is_new = false;
    for (uint32_t party = 0; party < count_bodies(report); party++) {
        uint32_t slot = report->slot[party], side = side_of(report, party);
        if (report->obstacle == TL_OBSTACLE_BODY && (tl_body_at(arcade, slot)->flags & TL_BODY_IMMOVABLE)) continue;
        arcade->standings[slot].contacts |= side << TL_KEPT_AT;
        is_new |= tl_claim(arcade, collider, slot, SIDE_CLAIM + side);
    }
    return is_new;
}

TL_COLD bool tl_arcade_confirm(tl_arcade *arcade, uint32_t index) {
    const tl_report *report = &arcade->reports[index];
    bool is_tile = report->obstacle == TL_OBSTACLE_TILE;
    if (report->kind == TL_REPORT_OVERLAP) return is_tile || meet_body(arcade, report);
    if (report->kind == TL_REPORT_BOUNDS) return claim_sides(arcade, report, 0);
    if (report->kind == TL_REPORT_CRUSH) return tl_claim(arcade, 0, report->slot[0], 0);

    uint32_t collider = arcade->links[report->link].collider;
    if (report->kind == TL_REPORT_STOP) {
        if (!is_tile && report->side)
            tl_set_overlap(&arcade->standings[report->slot[0]], &arcade->standings[report->slot[1]], report->side,
                           report->depth);
        return claim_sides(arcade, report, collider);
    }
    if (!tl_claim(arcade, collider, report->slot[0], tl_other_party(arcade, report))) return false;
    return report->kind == TL_REPORT_TOUCH || (is_tile ? meet_tile(arcade, report) : meet_body(arcade, report));
}

/* Without this, the second of two bullets would hang in the air where the first one's target stood. */
static bool release(tl_arcade *arcade, uint32_t slot, uint32_t side) {
    tl_body *body = tl_body_at(arcade, slot);
    tl_standing *standing = &arcade->standings[slot];
    const tl_unsolved *before = &arcade->unsolved[slot];
    if (side == 0 || standing->contacts & (TL_GONE | side << TL_KEPT_AT)) return false;

    standing->contacts &= ~(side << TL_TOUCHING_AT | side << TL_BLOCKED_AT);
    standing->contacts |= side << TL_KEPT_AT;
    int axis = side & tl_axis_sides(TL_X) ? TL_X : TL_Y;
    if (body->velocity[axis] != before->solved_velocity[axis] || (body->flags & TL_BODY_STATIC)) return false;
    body->velocity[axis] = before->velocity[axis];
    body->move[axis] += before->position[axis] - body->anchor[axis];
    return true;
}

TL_COLD bool tl_arcade_pop_reports(tl_arcade *arcade, uint32_t first) {
    bool has_released = false;
    while (arcade->report_count > first) {
        const tl_report *report = &arcade->reports[--arcade->report_count];
        if (report->kind != TL_REPORT_DROPPED) continue;
        for (uint32_t party = 0; party < count_bodies(report); party++) {
            has_released |= release(arcade, report->slot[party], side_of(report, party));
        }
    }
    return has_released;
}
