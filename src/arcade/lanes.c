#include "arcade/lanes.h"

#include "arcade/stages.h"
#include "physics/lanes/lanes.h"
#include "physics/lanes/track.h"

enum { ACTIVE_LANES = TL_COLLIDER_ACTIVE | TL_COLLIDER_LANES };

/* Copies a body to the world, and adds it to a list, unless this run has it already. */
static void gather(tl_arcade *arcade, uint32_t slot, tl_id_list *list) {
    if (arcade->bodies[slot].gathered_solve == arcade->last_solve) return;
    tl_arcade_body *body = tl_with_details(arcade, slot);
    if (!(body->state & TL_STATE_ENABLED)) return;
    body->gathered_solve = arcade->last_solve;
    tl_load_body(arcade, slot);
    if (body->placed_step == arcade->step) arcade->world->bodies[slot].solver_flags |= TL_SOLVER_FRESH;
    tl_list_slot(arcade, list, slot);
}

/* In the order of their colliders, and then of their groups. */
static void gather_members(tl_arcade *arcade) {
    const tl_filter *filter = &arcade->filter;
    arcade->last_solve++;
    arcade->solved.count = 0;
    for (uint32_t i = 0; i < filter->collider_count; i++) {
        if ((filter->colliders[i].flags & ACTIVE_LANES) != ACTIVE_LANES) continue;
        const tl_id_list *slots = &filter->groups[filter->colliders[i].first].slots;
        for (uint32_t rank = 0; rank < slots->count; rank++) {
            uint32_t slot = slots->ids[rank];
            if (slot != TL_NO_INDEX && arcade->bodies[slot].state & TL_STATE_IN_WORLD)
                gather(arcade, slot, &arcade->solved);
        }
    }
}

static bool is_carried_group(const tl_filter *filter, uint32_t group) {
    for (uint32_t end = filter->groups[group].first_end; end != TL_NO_INDEX;
         end = filter->colliders[end / 2].next_ends[end % 2]) {
        if ((filter->colliders[end / 2].flags & ACTIVE_LANES) == ACTIVE_LANES) return true;
    }
    return false;
}

/* Whether a body is solid to any that gather_members may have left out. */
static bool meets_strangers(const tl_filter *filter, uint32_t slot) {
    tl_collider_walk walk = tl_walk_colliders(filter, slot, TL_COLLIDER_SOLID);
    for (const tl_collider *collider; (collider = tl_next_collider(filter, &walk));) {
        if (!(collider->flags & TL_COLLIDER_TILES) && !is_carried_group(filter, walk.opposite)) return true;
    }
    return false;
}

static void gather_others(tl_arcade *arcade, tl_lane_run *run) {
    for (const tl_rider *rider = run->riders, *end = rider + run->rider_count; rider < end; rider++) {
        uint32_t slot = rider->place.body.slot;
        if (!meets_strangers(&arcade->filter, slot)) continue;
        tl_box area = tl_rider_area(run, rider);
        uint32_t first = tl_list_obstacles(arcade, slot, tl_box_low(area), tl_box_high(area), TL_FIND_BODIES);
        for (uint32_t i = first; i < arcade->obstacle_count; i++)
            gather(arcade, arcade->obstacles[i].other, &run->others);
        arcade->obstacle_count = first;
    }
}

/* The step's path is moved with the body, but not the frame's: a call by hand has yet to see this motion. */
static void accept(tl_arcade *arcade, const tl_rider *rider) {
    uint32_t slot = rider->place.body.slot;
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_body_path *path = &body->paths[TL_SPAN_STEP];
    body->state |= TL_STATE_SOLVED;
    if (!tl_xy_any(rider->position != path->from)) return;
    tl_mark_moving(arcade, slot);
    if (arcade->settings.interpolates) body->travel += rider->position - path->from;
    body->position = rider->position + (body->position - path->from);
    path->from = rider->position;
    tl_update_reach(arcade, slot, false);
    tl_mark_changed(arcade, slot, TL_CHANGE_MOTION);
}

static void ask_for_exit(tl_arcade *arcade, tl_lane_run *run, const tl_lane_place *place) {
    if (place->choice != TL_CHOICE_UNASKED || !tl_read_lane(run, place->body.slot, place->cell)->sorts) return;
    uint32_t cell = tl_cell_number(&arcade->filter.layers[place->cell.map], place->cell.column, place->cell.row);
    tl_list_contact(arcade, &arcade->candidates,
                    &(tl_contact){run->read_collider, place->body.slot, cell, .kind = TL_CONTACT_TILE});
}

static void list_events(tl_arcade *arcade, const tl_lane_run *run) {
    tl_world *world = arcade->world;
    world->event_count = 0;
    if (!tl_lanes_report(run, TL_EVENT_COLLIDE | TL_EVENT_TILE_STOP, world)) arcade->failed = true;
}

tl_lanes_progress tl_arcade_run_lanes(tl_arcade *arcade, bool resumes, bool is_last) {
    tl_world *world = arcade->world;
    tl_lanes_stage *lanes = tl_lanes_of(world);
    arcade->failed |= lanes == NULL;
    if (arcade->failed) return TL_LANES_DONE;
    tl_lane_run *run = &lanes->run;
    world->settings.bounds_sides = arcade->settings.bounds_sides;
    gather_members(arcade);
    tl_lane_input input = {world, &lanes->state, arcade->solved.ids, arcade->solved.count, arcade->step_time, resumes};
    if (!tl_lanes_survey(run, &input)) {
        arcade->failed |= run->failed;
        return run->failed || is_last ? TL_LANES_DONE : TL_LANES_UNREAD;
    }
    gather_others(arcade, run);
    bool is_finished = tl_lanes_run(run);
    arcade->failed |= run->failed;
    for (uint32_t i = 0; i < run->rider_count; i++) accept(arcade, &run->riders[i]);
    list_events(arcade, run);

    if (!is_last && !arcade->failed) {
        bool has_asked = tl_ask_about_events(arcade);
        for (const tl_rider *rider = run->riders, *end = rider + run->rider_count; rider < end; rider++) {
            if (rider->halt == TL_HALT_QUESTION && rider->heading == 0) ask_for_exit(arcade, run, &rider->place);
        }
        if (has_asked || !is_finished) return TL_LANES_UNFINISHED;
    }
    tl_lanes_end_step(run);
    tl_take_events(arcade);
    return TL_LANES_DONE;
}

TL_NOINLINE tl_xy tl_velocity_after_impact(const tl_arcade *arcade, uint32_t slot, tl_xy struck) {
    const tl_world *world = arcade->world;
    if (!world->lanes || !tl_find_place(&world->lanes->state, tl_body_id_at(world, slot))) return struck;
    return tl_rider_velocity(arcade->bodies[slot].velocity, arcade->bodies[slot].bounce, struck);
}

void tl_arcade_preview_belts(tl_arcade *arcade) {
    const tl_filter *filter = &arcade->filter;
    for (uint32_t i = 0; i < arcade->moving.count; i++) {
        uint32_t slot = arcade->moving.ids[i];
        tl_box reach = arcade->reaches[slot] + TL_OUTWARD;
        tl_collider_walk walk = tl_walk_colliders(filter, slot, TL_COLLIDER_BELTS);
        for (const tl_collider *collider; (collider = tl_next_collider(filter, &walk));) {
            tl_tile_range range =
                tl_layer_range(&filter->layers[collider->second], tl_box_low(reach), tl_box_high(reach));
            tl_tile_details details;
            for (int32_t row = range.first[TL_Y]; row <= range.last[TL_Y]; row++) {
                for (int32_t column = range.first[TL_X]; column <= range.last[TL_X]; column++)
                    tl_host_read_tile(filter->owner, walk.index, column, row, &details);
            }
        }
    }
}
