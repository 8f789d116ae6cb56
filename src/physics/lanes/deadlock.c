#include "physics/lanes/deadlock.h"

#include "physics/lanes/contact.h"
#include "physics/lanes/knots.h"
#include "physics/lanes/track.h"
#include "physics/lanes/travel.h"

enum { UNSEEN, ON_PATH, DONE };

/* The next rider that one waits for, or TL_NO_RIDER after the last. */
static uint32_t next_blocker(const tl_lane_run *run, uint32_t index) {
    const tl_rider *rider = &run->riders[index];
    tl_wait_node *node = &run->nodes[index];
    if (rider->halt == TL_HALT_CONTACT) return node->next_edge++ == 0 ? rider->hit.rider : TL_NO_RIDER;
    while (tl_is_waiting(rider) && node->next_edge < 4) {
        uint32_t blocker = node->blockers[node->next_edge++];
        if (blocker != TL_NO_RIDER) return blocker;
    }
    return TL_NO_RIDER;
}

/* Whether it was going somewhere that lanes take nobody: back to the centre line, after an edit or a push. */
static bool is_astray(const tl_rider *rider) {
    if (rider->halt != TL_HALT_CONTACT || !rider->is_centring) return false;
    int across = !tl_axis_of(rider->hit.direction);
    return rider->hit.direction != rider->place.entry ||
           tl_abs(TL_ON(rider->position, across) - TL_ON(rider->centred, across)) > TL_LANE_SLACK;
}

static double distance_to_centre(const tl_rider *rider) {
    return rider->is_centring ? -tl_past_centre(rider, rider->hit.direction) : __builtin_inf();
}

static tl_xy offset_between(const tl_rider *from, const tl_rider *to) {
    return (to->position + to->size * 0.5) - (from->position + from->size * 0.5);
}

/* How far a rider has to go to where the two would cross, or for two that are head on, to where it turns. */
static double distance_to_conflict(const tl_rider *rider, const tl_rider *other) {
    uint32_t direction = rider->hit.direction;
    if (other->hit.direction == tl_opposite_sides(direction)) return distance_to_centre(rider);
    tl_xy offset = offset_between(rider, other);
    return TL_ON(offset, tl_axis_of(direction)) * tl_sign_of(direction);
}

/* Of two that block each other, the one that goes first, or TL_NO_RIDER if they are head on and neither turns. */
static uint32_t right_of_way(const tl_lane_run *run, uint32_t a, uint32_t b) {
    const tl_rider *first = &run->riders[a];
    const tl_rider *second = &run->riders[b];
    if (is_astray(first) != is_astray(second)) return is_astray(first) ? a : b;
    double distances[2] = {distance_to_conflict(first, second), distance_to_conflict(second, first)};
    if (tl_min(distances[0], distances[1]) == __builtin_inf()) return TL_NO_RIDER;
    return distances[0] < distances[1] || (distances[0] == distances[1] && a < b) ? a : b;
}

static bool may_slide(const tl_rider *rider) { return rider->is_centring && rider->kind != TL_LANE_HOLD; }

/* Of those that may slide. */
static uint32_t nearest_stray(const tl_lane_run *run, const uint32_t *ring, uint32_t length) {
    uint32_t best = TL_NO_RIDER;
    for (uint32_t i = 0; i < length; i++) {
        const tl_rider *rider = &run->riders[ring[i]];
        if (is_astray(rider) && may_slide(rider) &&
            (best == TL_NO_RIDER || distance_to_centre(rider) < distance_to_centre(&run->riders[best])))
            best = ring[i];
    }
    return best;
}

static bool is_off_line(const tl_rider *rider) { return rider->slides || is_astray(rider); }

static uint32_t blocker_of(const tl_rider *rider) {
    return rider->halt == TL_HALT_CONTACT ? rider->hit.rider : TL_NO_RIDER;
}

static bool is_head_on(const tl_lane_run *run, const tl_rider *rider) {
    if (blocker_of(rider) == TL_NO_RIDER) return false;
    const tl_rider *other = &run->riders[rider->hit.rider];
    return other->halt == TL_HALT_CONTACT && other->hit.direction == tl_opposite_sides(rider->hit.direction);
}

/* Whether a ring is more than a loop that is full, or two riders on belts that face each other. */
static bool is_knot(const tl_lane_run *run, const uint32_t *ring, uint32_t length) {
    for (uint32_t i = 0; i < length; i++) {
        const tl_rider *rider = &run->riders[ring[i]];
        if (is_off_line(rider) || (length > 2 && is_head_on(run, rider))) return true;
    }
    return false;
}

static bool has_a_tile_each(const tl_lane_run *run, const uint32_t *ring, uint32_t length) {
    double tiles = 0;
    for (uint32_t i = 0; i < length; i++) {
        const tl_rider *rider = &run->riders[ring[i]];
        tl_xy offset = tl_xy_abs(offset_between(rider, &run->riders[ring[(i + 1) % length]])) / rider->tile_size;
        tiles += offset[TL_X] + offset[TL_Y];
    }
    return tiles + 0.5 > length;
}

/* A loop that is full has no room to keep its junctions clear, so their waiters follow on as in a queue. */
static bool force_waiters(tl_lane_run *run, const uint32_t *ring, uint32_t length) {
    /* A fuller loop could jam for good. It stops at a splitter, where another exit can set it going again. */
    bool passes_splitters = has_a_tile_each(run, ring, length);
    bool any = false;
    for (uint32_t i = 0; i < length; i++) {
        uint32_t halt = run->riders[ring[i]].halt;
        if (halt != TL_HALT_MERGE && !(halt == TL_HALT_SPLITTER && passes_splitters)) continue;
        tl_wait_node *node = &run->nodes[ring[i]];
        uint32_t direction = 1u << (node->next_edge - 1);
        any |= !(node->forced_directions & direction);
        node->forced_directions |= direction;
    }
    return any;
}

/* Returns whether a waiter may now go on. A rider that is to be let through is only listed, as it must not move yet. */
static bool loosen(tl_lane_run *run, const uint32_t *ring, uint32_t length) {
    bool is_pair = length == 2 && !tl_is_waiting(&run->riders[ring[0]]) && !tl_is_waiting(&run->riders[ring[1]]);
    uint32_t first = is_pair ? right_of_way(run, ring[0], ring[1]) : nearest_stray(run, ring, length);
    if (first != TL_NO_RIDER) {
        if (run->released.count < run->rider_count) run->released.ids[run->released.count++] = first;
        return false;
    }
    if (force_waiters(run, ring, length)) return true;
    if (is_knot(run, ring, length)) tl_plan_retreat(run, ring, length);
    return false;
}

static void enter(tl_lane_run *run, uint32_t index) {
    run->nodes[index].mark = ON_PATH;
    run->nodes[index].next_edge = 0;
    run->stack.ids[run->stack.count++] = index;
}

/* A depth-first search along who waits for whom. */
static bool search_from(tl_lane_run *run, uint32_t first) {
    tl_id_list *path = &run->stack;
    bool any = false;
    for (enter(run, first); path->count > 0;) {
        uint32_t blocker = next_blocker(run, path->ids[path->count - 1]);
        if (blocker == TL_NO_RIDER) {
            run->nodes[path->ids[--path->count]].mark = DONE;
        } else if (run->nodes[blocker].mark == UNSEEN) {
            enter(run, blocker);
        } else if (run->nodes[blocker].mark == ON_PATH) {
            uint32_t start = path->count - 1;
            while (path->ids[start] != blocker) start--;
            any |= loosen(run, path->ids + start, path->count - start);
        }
    }
    return any;
}

static double backing_goal(tl_lane_run *run, const tl_rider *rider, uint32_t back) {
    return tl_backing_goal(run, rider, back, tl_to_edge(rider, tl_axis_of(back)));
}

/* Backs a rider up, after the straight queue behind it. Returns whether it moved. */
static bool back_up(tl_lane_run *run, uint32_t first) {
    tl_id_list *queue = &run->stack;
    uint32_t back = tl_way_back(&run->riders[first]);
    tl_lane_hit hit;
    for (uint32_t index = first; index != TL_NO_RIDER; index = hit.rider) {
        tl_rider *rider = &run->riders[index];
        if (rider->is_stacked || is_off_line(rider) || tl_way_back(rider) != back) break;
        rider->is_stacked = true;
        queue->ids[queue->count++] = index;
        if (!tl_first_contact(run, index, back, backing_goal(run, rider, back), &hit)) break;
    }
    bool has_moved = false;
    while (queue->count > 0) {
        uint32_t index = queue->ids[--queue->count];
        tl_rider *rider = &run->riders[index];
        double *position = &TL_ON(rider->position, tl_axis_of(back));
        rider->is_stacked = false;
        tl_first_contact(run, index, back, backing_goal(run, rider, back), &hit);
        has_moved = (hit.position - *position) * tl_sign_of(back) > TL_LANE_SLACK;
        if (!has_moved) continue;
        *position = hit.position;
        rider->time = 0;
        rider->halt = TL_HALT_NONE;
    }
    return has_moved;
}

/* Room that is made and not taken is lost in the next step. That counts as an attempt, and so is not made again. */
static bool has_room_made(tl_lane_run *run, uint32_t index, uint32_t blocker) {
    tl_rider *rider = &run->riders[index];
    if (tl_attempts_of(&rider->place) > 0 || tl_attempts_of(&run->riders[blocker].place) > 0 || !back_up(run, blocker))
        return false;
    tl_xy before = rider->position;
    tl_travel(run, index);
    if (tl_xy_all(tl_xy_abs(rider->position - before) <= TL_LANE_SLACK)) tl_set_knot(&rider->place, 1, 0);
    return true;
}

static bool starts_sliding(tl_lane_run *run, uint32_t index) {
    if (!may_slide(&run->riders[index])) return false;
    run->riders[index].slides = true;
    tl_travel(run, index);
    return true;
}

/*
 * The one that blocks it backs up. Failing that, one of them leaves out the centre line, and failing that the two are a
 * knot. Returns whether anything has changed for this run.
 */
static bool let_through(tl_lane_run *run, uint32_t index) {
    uint32_t blocker = blocker_of(&run->riders[index]);
    if (blocker == TL_NO_RIDER) return false;
    if (blocker_of(&run->riders[blocker]) != index) return starts_sliding(run, index);
    if (has_room_made(run, index, blocker) || starts_sliding(run, index) || starts_sliding(run, blocker)) return true;
    tl_plan_retreat(run, (uint32_t[]){blocker, index}, 2);
    return false;
}

/* A ring of nothing but contacts between riders that are on their way is a loop that is simply too full. */
static bool may_be_loosened(const tl_lane_run *run, uint32_t index) {
    const tl_rider *rider = &run->riders[index];
    uint32_t blocker = blocker_of(rider);
    if (blocker == TL_NO_RIDER) return tl_is_waiting(rider);
    return is_off_line(rider) || is_head_on(run, rider) || blocker_of(&run->riders[blocker]) == index;
}

bool tl_break_deadlocks(tl_lane_run *run) {
    run->released.count = 0;
    bool any = false;
    bool is_marked = false;
    for (uint32_t i = 0; i < run->rider_count; i++) {
        if (!may_be_loosened(run, i)) continue;
        for (uint32_t k = 0; k < run->rider_count && !is_marked; k++) run->nodes[k].mark = UNSEEN;
        is_marked = true;
        if (run->nodes[i].mark == UNSEEN) any |= search_from(run, i);
    }
    for (uint32_t i = 0; i < run->released.count; i++) any |= let_through(run, run->released.ids[i]);
    return any;
}
