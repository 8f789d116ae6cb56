#include "physics/lanes/junctions.h"

#include "physics/lanes/contact.h"
#include "physics/lanes/track.h"
#include "physics/lanes/travel.h"
#include "physics/solver/turns.h"

/* Whether a rider is on a merge, has been let in, or has yet to get clear of it. */
static bool claims(tl_lane_run *run, const tl_rider *rider, tl_lane_cell merge) {
    const tl_lane_place *place = &rider->place;
    if (tl_cells_equal(place->cell, merge)) return true;
    uint32_t ahead = rider->heading;
    if (ahead && tl_leads_to(run, place->body.slot, place->cell, ahead, merge)) {
        return rider->is_admitted || place->exit ||
               tl_past_centre(rider, ahead) > tl_to_edge(rider, tl_axis_of(ahead)) + TL_LANE_SLACK;
    }
    uint32_t behind = tl_opposite_sides(place->entry);
    return behind && tl_leads_to(run, place->body.slot, merge, place->entry, place->cell) &&
           tl_past_centre(rider, behind) > tl_to_edge(rider, tl_axis_of(behind)) + TL_LANE_SLACK;
}

/* Whether a rider that claims a merge is still on its way in, from another side than one that enters in a direction. */
static bool is_oncoming(tl_lane_run *run, const tl_rider *rider, tl_lane_cell merge, uint32_t direction) {
    if (!tl_cells_equal(rider->place.cell, merge))
        return rider->heading != direction && rider->heading != 0 &&
               tl_leads_to(run, rider->place.body.slot, rider->place.cell, rider->heading, merge);
    for (uint32_t side = TL_SIDE_LEFT; side <= TL_SIDE_DOWN; side <<= 1) {
        if (side != rider->heading && side != tl_opposite_sides(direction) &&
            tl_past_centre(rider, side) > TL_LANE_SLACK)
            return true;
    }
    return false;
}

/* The first rider that keeps another out of the merge beside it, or TL_NO_RIDER. */
static uint32_t find_claimant(tl_lane_run *run, uint32_t index, uint32_t direction) {
    const tl_rider *rider = &run->riders[index];
    tl_lane_cell merge = rider->place.cell;
    tl_step_to_lane(run, rider->place.body.slot, &merge, direction);
    run->found.count = 0;
    if (!tl_grid_query(&run->grid, tl_cell_box(run, merge), &run->found)) {
        run->failed = true;
        return index;
    }
    uint32_t first = TL_NO_RIDER;
    for (uint32_t i = 0; i < run->found.count; i++) {
        uint32_t other = run->found.ids[i];
        if (other >= run->rider_count || other == index || other > first || !claims(run, &run->riders[other], merge))
            continue;
        if (!(run->nodes[index].forced_directions & direction) ||
            is_oncoming(run, &run->riders[other], merge, direction))
            first = other;
    }
    return first;
}

static bool note_blocker(tl_lane_run *run, uint32_t index, uint32_t direction, uint32_t blocker) {
    run->nodes[index].blockers[__builtin_ctz(direction)] = blocker;
    return blocker != TL_NO_RIDER;
}

static bool admit_to_merge(tl_lane_run *run, uint32_t index) {
    tl_rider *rider = &run->riders[index];
    return rider->is_admitted = !note_blocker(run, index, rider->heading, find_claimant(run, index, rider->heading));
}

/* An exit is free if the rider can get right off the splitter by it, so that it never stops in the way of the next. */
static bool is_exit_free(tl_lane_run *run, uint32_t index, uint32_t direction) {
    tl_rider *rider = &run->riders[index];
    if (direction == 0) return false;
    /* The way that it came is open to it only once an edit has turned that way round. */
    if (direction == tl_opposite_sides(rider->place.entry) &&
        tl_lane_beside(run, rider, direction)->directions & rider->place.entry)
        return false;
    tl_way way = tl_way_from(run, rider, direction);
    if (way == TL_WAY_UNKNOWN) rider->halt = TL_HALT_QUESTION;
    if (way < TL_WAY_OPEN) return false;
    if (way == TL_WAY_MERGE && note_blocker(run, index, direction, find_claimant(run, index, direction))) return false;

    int axis = tl_axis_of(direction);
    double clearance = TL_ON(rider->tile_size, axis) - tl_to_edge(rider, axis);
    tl_lane_hit hit;
    if (!tl_first_contact(run, index, direction, TL_ON(rider->centred, axis) + tl_sign_of(direction) * clearance, &hit))
        return true;
    bool has_room = (hit.position - TL_ON(rider->position, axis)) * tl_sign_of(direction) > TL_LANE_SLACK;
    return note_blocker(run, index, direction, hit.rider) && run->nodes[index].forced_directions & direction &&
           has_room;
}

static bool give_exit(tl_lane_run *run, uint32_t index) {
    tl_rider *rider = &run->riders[index];
    tl_lane_place *place = &rider->place;
    tl_lane lane = *tl_read_lane(run, place->body.slot, place->cell);
    if (place->choice >= TL_CHOICE_FIRST + lane.exit_count) place->choice = TL_CHOICE_UNASKED;
    if (lane.sorts && place->choice == TL_CHOICE_UNASKED) rider->halt = TL_HALT_QUESTION;

    bool takes_turns = place->choice < TL_CHOICE_FIRST;
    uint32_t first =
        takes_turns ? tl_get_turn(run->input.state, place->cell) : (uint32_t)place->choice - TL_CHOICE_FIRST;
    for (uint32_t i = 0; i < (takes_turns ? lane.exit_count : 1) && rider->halt == TL_HALT_SPLITTER; i++) {
        uint32_t exit = (first + i) % lane.exit_count;
        if (!is_exit_free(run, index, lane.exit_directions[exit])) continue;
        if (takes_turns && !tl_set_turn(run->input.state, place->cell, (exit + 1) % lane.exit_count)) {
            run->failed = true;
            return false;
        }
        rider->heading = place->exit = lane.exit_directions[exit];
        rider->speed = lane.exit_speeds[exit];
        return true;
    }
    return false;
}

bool tl_admit_waiters(tl_lane_run *run) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < run->rider_count; i++) {
        if (!tl_is_waiting(&run->riders[i])) continue;
        if (!TL_RESERVE(run->waiters, run->waiter_capacity, count + 1)) {
            run->failed = true;
            return false;
        }
        run->waiters[count++] = (tl_turn){.time = -(double)tl_steps_waited(&run->riders[i].place), .index = i};
    }
    tl_sort_turns(run->waiters, count);

    /* Nobody moves until all have been judged, or a tile could come free between a longer waiter and a shorter. */
    tl_id_list *admitted = &run->released;
    admitted->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = run->waiters[i].index;
        tl_rider *rider = &run->riders[index];
        for (int side = 0; side < 4; side++) run->nodes[index].blockers[side] = TL_NO_RIDER;
        if (!(rider->halt == TL_HALT_MERGE ? admit_to_merge(run, index) : give_exit(run, index))) continue;
        tl_end_wait(&rider->place);
        run->nodes[index].forced_directions = 0;
        admitted->ids[admitted->count++] = index;
    }
    for (uint32_t i = 0; i < admitted->count; i++) tl_travel(run, admitted->ids[i]);
    return admitted->count > 0;
}
