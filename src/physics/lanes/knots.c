#include "physics/lanes/knots.h"

#include <assert.h>

#include "physics/lanes/contact.h"
#include "physics/lanes/track.h"

void tl_plan_retreat(tl_lane_run *run, const uint32_t *ring, uint32_t length) {
    assert(length > 0);
    /* A rider forgets its count when it leaves its tile, so the whole ring keeps it. */
    uint32_t attempts = 0;
    for (uint32_t i = 0; i < length; i++) {
        const tl_lane_place *place = &run->riders[ring[i]].place;
        if (tl_retreat_of(place)) return;
        if (tl_attempts_of(place) > attempts) attempts = tl_attempts_of(place);
    }
    for (uint32_t i = 0; i < length; i++) tl_set_knot(&run->riders[ring[i]].place, attempts + 1, 0);

    /* Scrambled, because attempts that came in a short cycle could undo each other for ever. */
    uint32_t choice = attempts * attempts * 0x9e3779b1u >> 16;
    tl_rider *rider = &run->riders[ring[choice % length]];
    uint32_t back = tl_way_back(rider);
    int across = !tl_axis_of(back);
    uint32_t ways[] = {back, tl_low_side(across), tl_high_side(across), tl_opposite_sides(back)};
    tl_set_knot(&rider->place, attempts + 1, ways[choice / length % 4]);
}

double tl_backing_goal(tl_lane_run *run, const tl_rider *rider, uint32_t direction, double room) {
    double distance = tl_min(rider->speed * rider->time, rider->range);
    if (!(tl_lane_beside(run, rider, direction)->directions & tl_opposite_sides(direction)))
        distance = tl_clamp(room - tl_past_centre(rider, direction), 0, distance);
    return TL_ON(rider->position, tl_axis_of(direction)) + tl_sign_of(direction) * distance;
}

/* Moves a rider in a direction, after those that are in its way. Returns whether it moved. */
static bool retreat(tl_lane_run *run, uint32_t first, uint32_t direction) {
    tl_id_list *stack = &run->stack;
    stack->ids[stack->count++] = first;
    bool has_moved = false, is_stuck = false;
    while (stack->count > 0) {
        uint32_t index = stack->ids[stack->count - 1];
        tl_rider *rider = &run->riders[index];
        rider->is_stacked = true;
        tl_lane_hit hit;
        double room = TL_ON(rider->tile_size, tl_axis_of(direction)) / 2 - TL_LANE_SLACK;
        if (tl_first_contact(run, index, direction, tl_backing_goal(run, rider, direction, room), &hit) && !is_stuck &&
            hit.rider != TL_NO_RIDER && !run->riders[hit.rider].is_stacked) {
            stack->ids[stack->count++] = hit.rider;
            continue;
        }
        stack->count--;
        rider->is_stacked = false;
        double *position = &TL_ON(rider->position, tl_axis_of(direction));
        has_moved = (hit.position - *position) * tl_sign_of(direction) > TL_LANE_SLACK;
        is_stuck |= !has_moved;
        if (!has_moved) continue;
        *position = hit.position;
        rider->time = 0;
    }
    return has_moved;
}

void tl_retreat_all(tl_lane_run *run) {
    for (uint32_t i = 0; i < run->rider_count; i++) {
        tl_lane_place *place = &run->riders[i].place;
        uint32_t direction = tl_retreat_of(place);
        if (direction && !retreat(run, i, direction)) tl_set_knot(place, tl_attempts_of(place), 0);
    }
}
