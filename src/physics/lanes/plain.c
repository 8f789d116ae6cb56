#include "physics/lanes/plain.h"

#include "physics/body_index.h"
#include "physics/lanes/idle.h"
#include "physics/lanes/track.h"

tl_status tl_set_lane(tl_world *world, uint32_t map, uint32_t number, const tl_lane_def *def) {
    tl_lane lane = {0};
    if (!tl_lane_make(def, &lane)) return TL_ERR_ARGUMENT;
    if (!tl_reserve_lane_map(&world->lanes->state, map, number + 1)) return TL_ERR_MEMORY;
    tl_lane *old = &world->lanes->state.maps[map].lanes[number];
    /* Riders are awake already. */
    if (old->kind == TL_LANE_NONE && lane.kind != TL_LANE_NONE) tl_world_wake(world);
    *old = lane;
    return TL_OK;
}

/* Adds to the run's other bodies those of an index that may be near a rider. Their order decides nothing. */
static bool add_resting(tl_lane_run *run, const tl_spatial_hash *resting) {
    tl_id_list *others = &run->others;
    if (resting->count <= run->rider_count) {
        for (uint32_t slot = tl_spatial_hash_first(resting); slot != TL_NO_ID;
             slot = tl_spatial_hash_next(resting, slot)) {
            if (!tl_id_list_add(others, slot)) return false;
        }
        return true;
    }
    tl_id_list *found = &run->found;
    found->count = 0;
    for (uint32_t i = 0; i < run->rider_count; i++) {
        if (!tl_spatial_hash_query(resting, tl_rider_area(run, &run->riders[i]), found)) return false;
    }
    tl_id_list_sort(found);
    for (uint32_t i = 0; i < found->count; i++) {
        if ((i == 0 || found->ids[i] != found->ids[i - 1]) && !tl_id_list_add(others, found->ids[i])) return false;
    }
    return true;
}

static bool note_unsorted(tl_world *world, const tl_lane_place *place) {
    tl_lanes_stage *lanes = world->lanes;
    if (place->choice != TL_CHOICE_UNASKED || place->exit) return true;
    if (!tl_read_lane(&lanes->run, place->body.slot, place->cell)->sorts) return true;
    if (!TL_RESERVE(lanes->unsorted, lanes->unsorted_capacity, lanes->unsorted_count + 1)) return false;
    tl_tilemap_id map = {place->cell.map, world->maps[place->cell.map].generation};
    lanes->unsorted[lanes->unsorted_count++] =
        (tl_unsorted_body){place->body, map, (uint32_t)place->cell.column, (uint32_t)place->cell.row};
    return true;
}

/* Writes a run to the bodies. Returns whether the step needs another. A sorter's exit is chosen between steps. */
static bool accept_run(tl_world *world, uint8_t *stillness) {
    tl_lanes_stage *lanes = world->lanes;
    tl_lane_run *run = &lanes->run;
    bool goes_on = false;
    lanes->unsorted_count = 0;
    for (const tl_rider *rider = run->riders, *end = rider + run->rider_count; rider < end; rider++) {
        tl_body *body = &world->bodies[rider->place.body.slot];
        stillness[rider->place.body.slot] = !tl_is_passive(body) ? TL_MOVING : rider->is_clear ? TL_IDLE : TL_PASSIVE;
        body->position = rider->position + (body->position - body->anchor);
        body->anchor = rider->position;
        body->blocked = rider->halt == TL_HALT_CONTACT ? rider->hit.direction : 0;
        goes_on |= rider->halt == TL_HALT_RANGE;
        if (rider->kind == TL_LANE_SPLITTER && !note_unsorted(world, &rider->place)) run->failed = true;
    }
    return goes_on;
}

TL_NOINLINE bool tl_carry_on_lanes(tl_world *world, double dt, uint8_t *stillness) {
    tl_body_index *index = world->body_index;
    tl_lane_run *run = &world->lanes->run;
    const tl_id_list *awake = tl_list_awake(index);
    bool goes_on = true;
    for (int runs = 0; runs < TL_MOST_LANE_RUNS && goes_on; runs++) {
        tl_lane_input input = {world, &world->lanes->state, awake->ids, awake->count, dt, runs > 0};
        if (!tl_lanes_survey(run, &input) || !add_resting(run, &index->statics) || !add_resting(run, &index->sleepers))
            return false;
        tl_lanes_run(run);
        goes_on = accept_run(world, stillness);
        if (run->failed) return false;
    }
    tl_lanes_end_step(run);
    return tl_find_idle_riders(world, stillness);
}

void tl_keep_own_velocities(const tl_world *world, tl_graph *graph) {
    for (uint32_t i = 0; i < graph->involved_count; i++) {
        tl_node *node = &graph->nodes[graph->involved[i]];
        const tl_body *body = tl_node_body(graph, node);
        if (tl_xy_any(node->velocity != body->velocity) &&
            tl_find_place(&world->lanes->state, (tl_body_id){node->slot, body->generation}))
            node->velocity = tl_rider_velocity(body->velocity, body->bounce, node->velocity);
    }
}
