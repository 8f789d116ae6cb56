/* A step, and settling: decides which bodies take part, solves them, and writes the results to the world. */
#include "physics/step.h"

#include <assert.h>

#include "physics/integrate.h"
#include "physics/lanes/idle.h"
#include "physics/lanes/plain.h"
#include "physics/query/query_index.h"
#include "physics/step_scratch.h"
#include "physics/validate.h"

/* After so many solves that ran into sleepers, the next takes in every body. */
enum { MOST_RETRIES = 2 };

/* One step, or one settling. */
typedef struct pass {
    tl_world *world;
    tl_step_scratch *scratch;
    double dt;
    bool is_settling;
    bool leaves_islands_out;
    bool leaves_riders_out;
    tl_box edited;  /* When settling: holds the tiles that have changed. */
    uint32_t found; /* The union of the stillness of the bodies that it has begun. */
} pass;

static uint32_t wanted_events(const tl_world *world) {
    return world->recorded_events | tl_watches_event_types(&world->watches);
}

static bool take_events(tl_world *world, const tl_event_list *list) {
    if (!TL_RESERVE(world->events, world->event_capacity, list->count)) return false;
    if (list->count != 0) memcpy(world->events, list->events, list->count * sizeof *list->events);
    world->event_count = list->count;
    return true;
}

static void notify_watches(tl_world *world) {
    world->event_count = tl_watches_notify(&world->watches, world->events, world->event_count, world->recorded_events);
}

/* When memory has run out, every body stays where its sweep began. */
static void give_up(tl_world *world, const uint32_t *slots, uint32_t count) {
    world->event_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        tl_body *body = &world->bodies[slots ? slots[i] : i];
        if (body->flags & TL_BODY_ENABLED) body->position = body->anchor;
        if (body->solver_flags & TL_SOLVER_FRESH) body->solver_flags |= TL_SOLVER_STAYS_FRESH;
    }
}

bool tl_step_solve(tl_world *world, const uint32_t *slots, uint32_t count, double dt) {
    tl_solver *solver = &world->step_scratch->solver;
    tl_solve_input input = {world, slots, slots ? count : world->slot_count, NULL, dt, wanted_events(world)};
    for (uint32_t i = 0; i < input.count; i++) {
        uint32_t slot = tl_input_slot(&input, i);
        world->bodies[slot].next_solver_flags = 0;
        if (world->filter == NULL) tl_world_touch(world, slot);
    }
    if (!tl_solver_survey(solver, &input) || !tl_solver_pair(solver) || !tl_solver_run(solver) ||
        !take_events(world, &solver->events)) {
        give_up(world, slots, input.count);
        return false;
    }
    tl_solver_write(solver, world->bodies, false);
    return true;
}

static void begin_bodies(pass *p, const tl_id_list *list) {
    uint8_t *stillness = p->scratch->stillness;
    if (!p->is_settling) {
        p->found |= tl_integrate(p->world, list->ids, list->count, p->dt, stillness);
        return;
    }
    p->found |= tl_prepare_to_settle(p->world, list->ids, list->count, stillness);
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t slot = list->ids[i];
        if (stillness[slot] & TL_STILL && tl_boxes_touch(p->edited, tl_body_box(&p->world->bodies[slot])))
            stillness[slot] = TL_MOVING;
    }
}

/* Brings the bodies that have just woken level with the rest. Returns whether there were any. */
static bool begin_woken(pass *p) {
    tl_body_index *index = p->world->body_index;
    if (index->changed.count == 0) return false;
    begin_bodies(p, &index->changed);
    tl_forget_changes(index);
    return true;
}

static bool file_fixed_bodies(pass *p) {
    tl_body_index *index = p->world->body_index;
    const tl_id_list *awake = tl_list_awake(index);
    for (uint32_t i = 0; i < awake->count; i++) {
        uint32_t slot = awake->ids[i];
        const tl_body *body = &p->world->bodies[slot];
        if (p->scratch->stillness[slot] != TL_FIXED) continue;
        if (body->generation == 0) tl_drop_free_slot(index, slot);
        else if (!tl_file_static(index, slot, tl_body_box(body))) return false;
    }
    begin_woken(p);
    return true;
}

static bool survey_awake(const pass *p) {
    tl_body_index *index = p->world->body_index;
    const tl_id_list *awake =
        p->leaves_riders_out ? tl_list_solved(p->world, p->scratch->stillness) : tl_list_awake(index);
    if (awake == NULL) return false;
    tl_solve_input input = {p->world, awake->ids, awake->count, &index->statics, p->dt, wanted_events(p->world)};
    return tl_solver_survey(&p->scratch->solver, &input);
}

static bool rouse_riders(const pass *p, bool has_run, bool *out_any) {
    return !p->leaves_riders_out ||
           tl_rouse_riders(p->world, &p->scratch->solver, has_run, p->scratch->stillness, out_any);
}

/* Leaves the solver surveyed and paired, for a set of bodies that does not depend on which had been asleep. */
static bool choose_bodies(pass *p) {
    tl_step_scratch *scratch = p->scratch;
    bool has_roused = false;
    do {
        if (!survey_awake(p) || !tl_wake_near_bodies(p->world, &scratch->sleep, &scratch->solver) ||
            !rouse_riders(p, false, &has_roused))
            return false;
    } while (begin_woken(p) || has_roused);
    if (!tl_solver_pair(&scratch->solver)) return false;
    if (!p->leaves_islands_out || !(p->found & TL_STILL)) return true;

    uint32_t sleeper_count = p->world->body_index->sleepers.count;
    if (!(p->is_settling
              ? tl_set_islands_aside(p->world, &scratch->sleep, &scratch->solver, scratch->stillness, &scratch->untried)
              : tl_put_islands_to_sleep(p->world, &scratch->sleep, &scratch->solver, scratch->stillness)))
        return false;
    /* The order of the pairs depends on every body in the grid, so it is built again without those. */
    return p->world->body_index->sleepers.count == sleeper_count ||
           (survey_awake(p) && tl_solver_pair(&scratch->solver));
}

static void disturb_struck_sleepers(pass *p) {
    const tl_id_list *struck = &p->scratch->struck;
    tl_wake_islands(p->world->body_index, struck);
    begin_woken(p);
    for (uint32_t i = 0; i < struck->count; i++) p->scratch->stillness[struck->ids[i]] = TL_MOVING;
}

static bool solve_awake(pass *p) {
    tl_step_scratch *scratch = p->scratch;
    for (int retries = 0;; retries++) {
        bool has_roused = false;
        do {
            if (!choose_bodies(p) || !tl_solver_run(&scratch->solver) || !rouse_riders(p, true, &has_roused))
                return false;
        } while (has_roused);
        scratch->struck.count = 0;
        if (!tl_find_struck_sleepers(p->world, &scratch->sleep, &scratch->solver, &scratch->struck)) return false;
        if (scratch->struck.count == 0) return true;
        assert(p->leaves_islands_out);
        if (retries == MOST_RETRIES) {
            p->leaves_islands_out = false;
            tl_world_wake(p->world);
        }
        disturb_struck_sleepers(p);
    }
}

static bool run_lanes(pass *p) {
    if (!tl_carry_on_lanes(p->world, p->dt, p->scratch->stillness)) return false;
    p->leaves_riders_out = p->world->lanes->has_idle_riders;
    begin_woken(p);
    return true;
}

static void write_results(tl_world *world, tl_solver *solver) {
    if (world->lanes) tl_keep_own_velocities(world, &solver->graph);
    tl_solver_write(solver, world->bodies, true);
    for (uint32_t i = 0; i < solver->crushing_statics.count; i++)
        tl_world_touch(world, solver->graph.nodes[solver->crushing_statics.ids[i]].slot);
    for (uint32_t slot = 0; slot < world->map_count; slot++) {
        if (world->maps[slot].generation != 0) world->maps[slot].edited = TL_NO_TILES;
    }
}

static tl_status run_pass(pass *p) {
    tl_world *world = p->world;
    tl_body_index *index = world->body_index;
    tl_step_scratch *scratch = p->scratch;
    assert(scratch->stillness_capacity >= world->slot_count);
    tl_query_index_forget(world->query_index);
    tl_forget_changes(index);
    scratch->untried.count = 0;

    begin_bodies(p, tl_list_awake(index));
    /* A framework changes its bodies without touching them, so none of a filtered world's is passed by. */
    if (world->filter) p->found = 0;
    bool runs_lanes = world->lanes && !world->filter && !p->is_settling;
    bool is_solved = (!(p->found & TL_FIXED) || file_fixed_bodies(p)) && (!runs_lanes || run_lanes(p)) &&
                     solve_awake(p) && take_events(world, &scratch->solver.events) &&
                     (!runs_lanes || tl_lanes_report(&world->lanes->run, wanted_events(world), world)) &&
                     (p->is_settling || tl_islands_report(&index->islands, wanted_events(world), world));
    if (is_solved) {
        write_results(world, &scratch->solver);
        notify_watches(world);
    } else {
        const tl_id_list *awake = tl_list_awake(index);
        give_up(world, awake->ids, awake->count);
    }
    tl_wake_islands(index, &scratch->untried);
    tl_validate_world(world);
    return is_solved ? TL_OK : TL_ERR_MEMORY;
}

tl_status tl_world_step(tl_world *world, double dt) {
    if (world == NULL || !(dt >= 0 && dt < __builtin_inf())) return TL_ERR_ARGUMENT;
    /* Solving islands apart pays only if the results can be used again, and they hold for one length of step. */
    bool is_steady = dt == world->last_dt;
    if (!is_steady) tl_world_wake(world);
    world->last_dt = dt;
    return run_pass(&(pass){world, world->step_scratch, dt, .leaves_islands_out = is_steady});
}

static bool is_any_written(const tl_world *world) {
    const tl_id_list *awake = tl_list_awake(world->body_index);
    for (uint32_t i = 0; i < awake->count; i++) {
        if (tl_body_was_written(&world->bodies[awake->ids[i]])) return true;
    }
    return false;
}

tl_status tl_world_settle(tl_world *world) {
    if (world == NULL) return TL_ERR_ARGUMENT;
    world->event_count = 0;
    pass settling = {world, world->step_scratch, .is_settling = true, .leaves_islands_out = true, .edited = TL_NO_BOX};
    bool is_edited = false;
    for (const tl_tilemap *map = world->maps; map != NULL && map < world->maps + world->map_count; map++) {
        if (!tl_tilemap_was_edited(map)) continue;
        tl_xy first = {map->edited.first[TL_X], map->edited.first[TL_Y]};
        tl_xy last = {map->edited.last[TL_X], map->edited.last[TL_Y]};
        settling.edited = tl_box_union(settling.edited,
                                       tl_finite_box_around(map->origin + first * map->tile_size - map->overhang,
                                                            map->origin + (last + 1) * map->tile_size + map->overhang));
        is_edited = true;
    }
    if (is_edited) tl_wake_touching(world->body_index, settling.edited);
    return is_edited || is_any_written(world) ? run_pass(&settling) : TL_OK;
}
