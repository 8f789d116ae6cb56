#include "physics/lanes/idle.h"

#include "physics/body_index.h"

/* Where fewer of the bodies than one in this many ride, watching the rest costs more than solving the riders. */
enum { RAREST_RIDERS = 8 };

static uint8_t *stillness_of(const tl_lane_run *run, uint32_t rider, uint8_t *stillness) {
    return &stillness[run->riders[rider].place.body.slot];
}

/* Whether a sleeper would rouse a rider depends on its swept bounds, which it has only when awake. */
static bool wake_near_sleepers(tl_body_index *index, tl_lane_run *run) {
    tl_id_list *touched = &run->others;
    touched->count = 0;
    for (uint32_t slot = tl_spatial_hash_first(&index->sleepers); slot != TL_NO_ID;
         slot = tl_spatial_hash_next(&index->sleepers, slot)) {
        run->found.count = 0;
        if (!tl_grid_query(&run->grid, tl_spatial_hash_box(&index->sleepers, slot), &run->found)) return false;
        for (uint32_t i = 0; i < run->found.count; i++) {
            if (run->found.ids[i] < run->rider_count && !tl_id_list_add(touched, slot)) return false;
        }
    }
    tl_wake_islands(index, touched);
    return true;
}

bool tl_find_idle_riders(tl_world *world, uint8_t *stillness) {
    tl_lane_run *run = &world->lanes->run;
    uint32_t count = run->rider_count;
    world->lanes->has_idle_riders = count > 0 && count >= world->slot_count / RAREST_RIDERS;
    if (!world->lanes->has_idle_riders) return true;
    for (const tl_grid_pair *pair = run->grid.pairs, *end = pair + run->grid.pair_count; pair < end; pair++) {
        if (pair->a >= count || pair->b >= count) {
            uint8_t *rider = stillness_of(run, pair->a < pair->b ? pair->a : pair->b, stillness);
            if (*rider == TL_IDLE) *rider = TL_PASSIVE;
            continue;
        }
        const tl_rider *a = &run->riders[pair->a];
        const tl_rider *b = &run->riders[pair->b];
        tl_shape shapes[] = {{a->position, a->size, a->radius}, {b->position, b->size, b->radius}};
        if (tl_xy_all(tl_box_depths(shapes[0], shapes[1]) > TL_SUNK) && tl_depth(shapes[0], shapes[1]) > TL_SUNK)
            stillness[a->place.body.slot] = stillness[b->place.body.slot] = TL_MOVING;
    }
    return wake_near_sleepers(world->body_index, run);
}

const tl_id_list *tl_list_solved(const tl_world *world, const uint8_t *stillness) {
    const tl_id_list *awake = tl_list_awake(world->body_index);
    tl_id_list *solved = &world->lanes->solved;
    if (!TL_RESERVE(solved->ids, solved->capacity, awake->count + 1)) return NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < awake->count; i++) {
        solved->ids[count] = awake->ids[i];
        count += stillness[awake->ids[i]] != TL_IDLE;
    }
    solved->count = count;
    return solved;
}

static void rouse(tl_lane_run *run, uint32_t id, uint8_t *stillness) {
    if (id >= run->rider_count || *stillness_of(run, id, stillness) != TL_IDLE) return;
    *stillness_of(run, id, stillness) = TL_PASSIVE;
    run->stack.ids[run->stack.count++] = id;
}

/* Swept bounds are rounded outward, so a very small push does not grow them. */
static bool was_pushed(const tl_graph *graph, uint32_t body) {
    const tl_node *node = &graph->nodes[body];
    return graph->is_involved[body] &&
           tl_xy_any(tl_xy_abs(node->goal - tl_node_body(graph, node)->position) > TL_ROUNDING);
}

bool tl_rouse_riders(const tl_world *world, const tl_solver *solver, bool has_run, uint8_t *stillness, bool *out_any) {
    tl_lane_run *run = &world->lanes->run;
    const tl_solve_input *input = &solver->graph.input;
    run->found.count = 0;
    for (uint32_t i = 0; i < input->count; i++) {
        uint32_t state = solver->broad.states[i];
        bool is_passive = stillness[input->slots[i]] == TL_PASSIVE;
        bool disturbs = has_run ? state & TL_SWEPT_GREW || (is_passive && was_pushed(&solver->graph, i)) : !is_passive;
        if (disturbs && !(state & TL_SWEPT_ABSENT) && !tl_grid_query(&run->grid, solver->broad.swept[i], &run->found))
            return false;
    }
    for (uint32_t i = 0; i < run->found.count; i++) rouse(run, run->found.ids[i], stillness);
    *out_any = run->stack.count > 0;
    /* A push may run down a queue, which is cheaper to take at once than a rider at a time. */
    while (has_run && run->stack.count > 0) {
        uint32_t rider = run->stack.ids[--run->stack.count];
        for (uint32_t i = run->first_neighbours[rider]; i < run->first_neighbours[rider + 1]; i++)
            rouse(run, run->neighbours.ids[i], stillness);
    }
    run->stack.count = 0;
    return true;
}
