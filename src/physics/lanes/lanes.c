#include "physics/lanes/lanes.h"

#include <stdlib.h>

#include "physics/lanes/contact.h"
#include "physics/lanes/deadlock.h"
#include "physics/lanes/junctions.h"
#include "physics/lanes/knots.h"
#include "physics/lanes/track.h"
#include "physics/lanes/travel.h"

/* Those that still wait after so many rounds of admissions go on in the next step. */
enum { MOST_ROUNDS = 16 };
enum { IMMOVABLE = TL_BODY_KINEMATIC | TL_BODY_STATIC };

tl_lanes_stage *tl_lanes_of(tl_world *world) {
    if (world->lanes == NULL) world->lanes = calloc(1, sizeof *world->lanes);
    return world->lanes;
}

void tl_lanes_free(tl_lanes_stage *lanes) {
    if (lanes == NULL) return;
    tl_lane_run *run = &lanes->run;
    tl_lane_state_free(&lanes->state);
    tl_grid_free(&run->grid);
    void *arrays[] = {run->riders,       run->times_left,       run->others.ids,     run->areas,
                      run->roles,        run->first_neighbours, run->neighbours.ids, run->tiles.tiles,
                      run->found.ids,    run->stack.ids,        run->waiters,        run->nodes,
                      run->released.ids, lanes->solved.ids,     lanes->unsorted};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    free(lanes);
}

static bool reserve_riders(tl_lane_run *run, uint32_t count) {
    return TL_RESERVE(run->times_left, run->time_capacity, count) &&
           TL_RESERVE(run->stack.ids, run->stack.capacity, count) &&
           TL_RESERVE(run->released.ids, run->released.capacity, count) &&
           TL_RESERVE(run->nodes, run->node_capacity, count) &&
           tl_reserve_places(run->input.state, count, run->input.world->slot_count);
}

/* Fills in all that does not depend on its tile. Returns whether it has a place from an earlier run. */
static TL_INLINE bool begin_rider(const tl_lane_run *run, tl_rider *rider, const tl_body *body, uint32_t slot) {
    const tl_lane_input *input = &run->input;
    tl_body_id id = {slot, body->generation};
    const tl_lane_place *place = tl_find_place(input->state, id);
    rider->time = !input->resumes ? input->dt : place ? run->times_left[place - input->state->places] : 0;
    rider->position = body->anchor;
    rider->size = tl_body_size(body);
    rider->radius = tl_body_radius(body);
    rider->category = body->category;
    rider->mask = body->mask;
    rider->leader = rider->first_follower = TL_NO_RIDER;
    rider->halt = rider->tries = 0;
    rider->is_stacked = rider->is_admitted = rider->is_centring = rider->slides = false;
    rider->is_plain_box = (body->flags & (TL_ALL_SIDES | TL_BODY_SENSOR | TL_BODY_CIRCLE)) == TL_ALL_SIDES;
    bool has_place = place && (input->resumes || !(body->solver_flags & TL_SOLVER_FRESH));
    if (has_place) rider->place = *place;
    else rider->place.body = id;
    return has_place;
}

/*
 * Surveys the input from `first` on while each body is on the belt of a plain world that it was on, which is what
 * tl_locate_rider would find. Returns where it stopped.
 */
TL_NOINLINE static uint32_t survey_usual(tl_lane_run *run, uint32_t first) {
    const tl_world *world = run->input.world;
    tl_rider *rider = run->riders + run->rider_count;
    double top_speed = run->top_speed;
    uint32_t i = first;
    for (tl_rider *end = run->riders + run->rider_capacity; i < run->input.count && rider < end; i++, rider++) {
        uint32_t slot = run->input.slots[i];
        const tl_body *body = &world->bodies[slot];
        if ((body->flags & (TL_BODY_ENABLED | IMMOVABLE)) != TL_BODY_ENABLED || !begin_rider(run, rider, body, slot))
            break;
        const tl_tilemap *map = &world->maps[rider->place.cell.map];
        const tl_lane *lane = tl_read_map_lane(run, body->category, rider->place.cell);
        tl_measure_tile(rider, map->origin, map->tile_size);
        if (lane->kind != TL_LANE_BELT || !tl_is_on_its_tile(rider) || !tl_body_takes_part(body)) break;
        tl_take_lane(rider, lane);
        top_speed = tl_max(top_speed, lane->speed);
    }
    run->rider_count += i - first;
    run->top_speed = top_speed;
    return i;
}

/* Returns false if its tile is not known, or memory runs out. */
static bool survey_body(tl_lane_run *run, uint32_t slot) {
    const tl_body *body = &run->input.world->bodies[slot];
    if (!tl_body_takes_part(body)) return true;
    if (!TL_RESERVE(run->riders, run->rider_capacity, run->rider_count + 1)) {
        run->failed = true;
        return false;
    }
    tl_rider *rider = &run->riders[run->rider_count];
    tl_lane_kind kind =
        body->flags & IMMOVABLE ? TL_LANE_NONE : tl_locate_rider(run, rider, begin_rider(run, rider, body, slot));
    if (kind < TL_LANE_HOLD) {
        run->others.ids[run->others.count++] = slot;
    } else {
        run->top_speed = tl_max(run->top_speed, rider->speed);
        run->rider_count++;
    }
    return kind != TL_LANE_UNKNOWN;
}

bool tl_lanes_survey(tl_lane_run *run, const tl_lane_input *input) {
    run->input = *input;
    run->rider_count = run->others.count = 0;
    run->top_speed = 0;
    run->has_conflicts = false;
    run->failed = !TL_RESERVE(run->others.ids, run->others.capacity, input->count) ||
                  !TL_RESERVE(run->riders, run->rider_capacity, 1);
    bool is_known = true;
    for (uint32_t i = 0; i < input->count && !run->failed; i++) {
        if (!input->world->filter) i = survey_usual(run, i);
        if (i < input->count) is_known &= survey_body(run, input->slots[i]);
    }
    run->failed |= !reserve_riders(run, run->rider_count);
    if (run->failed || !is_known) run->rider_count = 0;
    return is_known && !run->failed;
}

TL_NOINLINE bool tl_lanes_run(tl_lane_run *run) {
    if (run->rider_count != 0 && !tl_find_neighbours(run)) {
        run->failed = true;
        run->rider_count = 0;
        return true;
    }
    if (!run->input.resumes && run->input.dt > 0) tl_retreat_all(run);
    tl_travel_all(run);
    for (uint32_t i = 0; i < run->rider_count && run->has_conflicts; i++) run->nodes[i].forced_directions = 0;
    for (int round = 0; round < MOST_ROUNDS && run->has_conflicts; round++) {
        if (!tl_admit_waiters(run) && (run->failed || !tl_break_deadlocks(run))) break;
    }

    tl_lane_state *state = run->input.state;
    bool is_finished = true;
    state->place_count = run->rider_count;
    for (uint32_t i = 0; i < run->rider_count; i++) {
        const tl_rider *rider = &run->riders[i];
        state->places[i] = rider->place;
        if (rider->halt <= TL_HALT_CONTACT && run->input.dt > 0) tl_end_wait(&state->places[i]);
        state->place_indices[rider->place.body.slot] = i;
        run->times_left[i] = rider->time;
        is_finished &= rider->halt < TL_HALT_QUESTION;
    }
    return is_finished;
}

void tl_lanes_end_step(tl_lane_run *run) {
    for (uint32_t i = 0; i < run->rider_count && run->has_conflicts; i++) {
        tl_lane_place *place = &run->input.state->places[i];
        place->waited += tl_is_waiting(&run->riders[i]) && tl_steps_waited(place) < TL_MOST_WAITED;
    }
}

/* Whether the solver will report the contact, or the other rider has. */
static bool is_told_otherwise(const tl_lane_run *run, uint32_t index) {
    const tl_lane_hit *hit = &run->riders[index].hit;
    const tl_body *body = tl_rider_body(run, &run->riders[index]);
    tl_xy closing = body->position - body->anchor;
    if (hit->obstacle == TL_OBSTACLE_BODY) {
        const tl_body *other = &run->input.world->bodies[hit->slot];
        closing -= other->position - other->anchor;
    }
    if (TL_ON(closing, tl_axis_of(hit->direction)) * tl_sign_of(hit->direction) > TL_ROUNDING) return true;
    return hit->rider < index && run->riders[hit->rider].halt == TL_HALT_CONTACT &&
           run->riders[hit->rider].hit.rider == index;
}

bool tl_lanes_report(const tl_lane_run *run, uint32_t wanted, tl_world *world) {
    for (uint32_t i = 0; i < run->rider_count && wanted; i++) {
        const tl_rider *rider = &run->riders[i];
        if (rider->halt != TL_HALT_CONTACT || is_told_otherwise(run, i)) continue;
        const tl_lane_hit *hit = &rider->hit;
        tl_event event = {rider->place.body, .obstacle = hit->obstacle, .side = hit->direction, .held = hit->direction,
                          .depth = (float)(rider->speed * rider->time)};
        uint32_t types = TL_EVENT_COLLIDE;
        if (hit->obstacle == TL_OBSTACLE_BODY) {
            event.other = tl_body_id_at(world, hit->slot);
        } else if (hit->obstacle == TL_OBSTACLE_TILE) {
            event.map = tl_filtered_map_id(world, hit->slot);
            event.column = hit->column;
            event.row = hit->row;
            types = TL_EVENT_TILE_STOP | (hit->touches ? TL_EVENT_TILE : 0);
        }
        for (types &= wanted; types; types &= types - 1) {
            if (!TL_RESERVE(world->events, world->event_capacity, world->event_count + 1)) return false;
            event.type = (uint8_t)(types & -types);
            world->events[world->event_count++] = event;
        }
    }
    return true;
}
