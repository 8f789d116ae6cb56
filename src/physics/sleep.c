#include "physics/sleep.h"

#include <assert.h>
#include <stdlib.h>

#include "physics/integrate.h"

enum {
    /* In the forest a body is its index plus one. This root takes in all that move, and all that they touch. */
    DISTURBED = 0,
    /* In a crowded grid, still bodies look at so many neighbours in all. The rest count as disturbed. */
    MOST_NEIGHBOURS = 1 << 24,
};

static bool find_sleepers(const tl_world *world, tl_box box, tl_id_list *found) {
    found->count = 0;
    return tl_spatial_hash_query(&world->body_index->sleepers, box, found);
}

/* These two add the same sleepers to `touched`. The first suits few bodies, and the second few sleepers. */
static bool search_from_bodies(const tl_world *world, tl_sleep_scratch *scratch, const tl_solver *solve) {
    const tl_solve_input *input = &solve->graph.input;
    for (uint32_t i = 0; i < input->count; i++) {
        if (solve->broad.roles[i] == TL_GRID_ABSENT) continue;
        if (!find_sleepers(world, solve->broad.swept[i], &scratch->found)) return false;
        for (uint32_t k = 0; k < scratch->found.count; k++) {
            uint32_t slot = scratch->found.ids[k];
            if (tl_bodies_match(tl_input_body(input, i), &world->bodies[slot]) &&
                !tl_id_list_add(&scratch->touched, slot))
                return false;
        }
    }
    return true;
}

static bool search_from_sleepers(const tl_world *world, tl_sleep_scratch *scratch, tl_solver *solve) {
    const tl_spatial_hash *sleepers = &world->body_index->sleepers;
    for (uint32_t slot = tl_spatial_hash_first(sleepers); slot != TL_NO_ID;
         slot = tl_spatial_hash_next(sleepers, slot)) {
        scratch->found.count = 0;
        if (!tl_grid_query(&solve->broad.grid, tl_spatial_hash_box(sleepers, slot), &scratch->found)) return false;
        for (uint32_t k = 0; k < scratch->found.count; k++) {
            const tl_body *body = tl_input_body(&solve->graph.input, scratch->found.ids[k]);
            if (tl_bodies_match(body, &world->bodies[slot]) && !tl_id_list_add(&scratch->touched, slot)) return false;
        }
    }
    return true;
}

bool tl_wake_near_bodies(tl_world *world, tl_sleep_scratch *scratch, tl_solver *solve) {
    tl_body_index *index = world->body_index;
    scratch->touched.count = 0;
    if (!(index->sleepers.count < solve->graph.input.count ? search_from_sleepers(world, scratch, solve)
                                                           : search_from_bodies(world, scratch, solve)))
        return false;
    tl_wake_islands(index, &scratch->touched);
    return true;
}

bool tl_find_struck_sleepers(const tl_world *world, tl_sleep_scratch *scratch, const tl_solver *solve,
                             tl_id_list *struck) {
    const tl_solve_input *input = &solve->graph.input;
    for (uint32_t i = 0; i < input->count && world->body_index->sleepers.count != 0; i++) {
        if (!(solve->broad.states[i] & TL_SWEPT_GREW)) continue;
        if (!find_sleepers(world, solve->broad.swept[i], &scratch->found)) return false;
        for (uint32_t k = 0; k < scratch->found.count; k++) {
            /* The box that a sleeper is filed under depends on when it fell asleep, so it must decide nothing. */
            const tl_body *sleeper = &world->bodies[scratch->found.ids[k]];
            bool is_struck = tl_boxes_touch(solve->broad.swept[i], tl_body_box(sleeper)) &&
                             tl_bodies_match(tl_input_body(input, i), sleeper);
            if (is_struck && !tl_id_list_add(struck, scratch->found.ids[k])) return false;
        }
    }
    return true;
}

static uint32_t root_of(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) member = parents[member] = parents[parents[member]];
    return member;
}

/* The lesser root wins, so an island's root is its first member. */
static void join(uint32_t *parents, uint32_t a, uint32_t b) {
    if (parents[a] == parents[b]) return;
    a = root_of(parents, a);
    b = root_of(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

/* A crowded grid has left out some pairs, and which it left out depends on who is asleep. */
static bool join_by_searching(tl_sleep_scratch *scratch, tl_solver *solve, const uint8_t *stillness) {
    const tl_solve_input *input = &solve->graph.input;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < input->count; i++) {
        if (!(stillness[input->slots[i]] & TL_STILL) || solve->broad.roles[i] == TL_GRID_ABSENT) continue;
        scratch->found.count = 0;
        if (seen > MOST_NEIGHBOURS) join(scratch->parents, i + 1, DISTURBED);
        else if (!tl_grid_query(&solve->broad.grid, solve->broad.swept[i], &scratch->found)) return false;
        seen += scratch->found.count;
        for (uint32_t k = 0; k < scratch->found.count; k++) {
            uint32_t other = scratch->found.ids[k];
            if (tl_bodies_match(tl_input_body(input, i), tl_input_body(input, other)))
                join(scratch->parents, i + 1, other + 1);
        }
    }
    return true;
}

static bool reserve(tl_sleep_scratch *scratch, uint32_t capacity) {
    if (capacity <= scratch->capacity) return true;
    if (!TL_RESIZE(scratch->parents, capacity) || !TL_RESIZE(scratch->next_members, capacity) ||
        !TL_RESIZE(scratch->slots, capacity) || !TL_RESIZE(scratch->boxes, capacity))
        return false;
    scratch->capacity = capacity;
    return true;
}

/* Afterwards each island's root is its own parent, and its members follow it in order through `next_members`. */
static bool find_islands(tl_sleep_scratch *scratch, tl_solver *solve, const uint8_t *stillness) {
    const tl_graph *graph = &solve->graph;
    uint32_t count = graph->input.count;
    if (!reserve(scratch, solve->body_capacity)) return false;
    uint32_t *parents = scratch->parents;
    uint32_t *next_members = scratch->next_members;
    parents[DISTURBED] = DISTURBED;
    for (uint32_t i = 0; i < count; i++)
        parents[i + 1] = stillness[graph->input.slots[i]] & TL_STILL ? i + 1 : DISTURBED;
    for (const tl_pair *pair = graph->pairs, *end = pair + graph->pair_count; pair < end; pair++) {
        if (pair->b < count) join(parents, pair->a + 1, pair->b + 1);
    }
    if (solve->broad.grid.crowded && !join_by_searching(scratch, solve, stillness)) return false;

    memset(next_members, 0, (count + 1) * sizeof *next_members);
    for (uint32_t member = count; member > 0; member--) {
        if (parents[member] == DISTURBED) continue;
        uint32_t root = root_of(parents, member);
        if (root == member || root == DISTURBED) continue;
        next_members[member] = next_members[root];
        next_members[root] = member;
    }
    return true;
}

/* Fills `slots` with the members of the island that has a root, and returns how many they are. */
static uint32_t gather_island(tl_sleep_scratch *scratch, const tl_solve_input *input, uint32_t root) {
    uint32_t count = 0;
    for (uint32_t member = root; member != 0; member = scratch->next_members[member])
        scratch->slots[count++] = input->slots[member - 1];
    return count;
}

/* Whether writing a solve back would give the next step just what this one was given. */
static bool changes_nothing(const tl_solver *solver, const uint8_t *stillness) {
    const tl_graph *graph = &solver->graph;
    for (uint32_t i = 0; i < graph->input.count; i++) {
        const tl_body *body = tl_input_body(&graph->input, i);
        const tl_node *node = graph->is_involved[i] ? &graph->nodes[i] : NULL;
        /* Writing the solve back may end a drop. */
        if (body->gait.is_dropping) return false;
        bool was_supported = stillness[graph->input.slots[i]] & TL_SUPPORTED;
        if (!tl_xy_same(node ? node->goal : body->position, body->anchor) ||
            !tl_xy_same(node ? node->velocity : body->velocity, (tl_xy){0, 0}) ||
            (node && node->blocked) != was_supported)
            return false;
        if (node == NULL) continue;
        /* A search for a way out looks beyond the swept bounds, where a change would wake no one. */
        if (node->next_solver_flags != 0 || node->flags & (TL_NODE_EMBEDDED | TL_NODE_LIFTED) ||
            !tl_xy_same(tl_node_support_velocity(node, body), body->support_velocity))
            return false;
    }
    return solver->crushing_statics.count == 0;
}

static bool try_island(tl_world *world, tl_sleep_scratch *scratch, uint32_t count, double dt,
                       const uint8_t *stillness) {
    tl_solver *solver = &scratch->solver;
    /* Every event is kept, for listeners that are yet to come. */
    tl_solve_input input = {world, scratch->slots, count, &world->body_index->statics, dt, UINT32_MAX};
    if (!tl_solver_survey(solver, &input) || !tl_solver_pair(solver) || !tl_solver_run(solver)) return false;
    if (!changes_nothing(solver, stillness)) return true;
    if (!tl_file_island(world->body_index, scratch->slots, solver->broad.swept, count, solver->events.events,
                        solver->events.count))
        return false;
    tl_solver_write(solver, world->bodies, true);
    return true;
}

bool tl_put_islands_to_sleep(tl_world *world, tl_sleep_scratch *scratch, tl_solver *solve, const uint8_t *stillness) {
    const tl_solve_input *input = &solve->graph.input;
    if (!find_islands(scratch, solve, stillness)) return false;
    for (uint32_t root = 1; root <= input->count; root++) {
        if (scratch->parents[root] == root &&
            !try_island(world, scratch, gather_island(scratch, input, root), input->dt, stillness))
            return false;
    }
    return true;
}

bool tl_set_islands_aside(tl_world *world, tl_sleep_scratch *scratch, tl_solver *solve, const uint8_t *stillness,
                          tl_id_list *untried) {
    const tl_solve_input *input = &solve->graph.input;
    assert(input->dt == 0);
    if (!find_islands(scratch, solve, stillness)) return false;
    for (uint32_t root = 1; root <= input->count; root++) {
        if (scratch->parents[root] != root) continue;
        uint32_t count = gather_island(scratch, input, root);
        for (uint32_t i = 0; i < count; i++) scratch->boxes[i] = tl_body_box(&world->bodies[scratch->slots[i]]);
        if (!tl_id_list_add(untried, scratch->slots[0]) ||
            !tl_file_island(world->body_index, scratch->slots, scratch->boxes, count, NULL, 0))
            return false;
    }
    return true;
}

void tl_sleep_scratch_free(tl_sleep_scratch *scratch) {
    tl_solver_free(&scratch->solver);
    free(scratch->parents);
    free(scratch->next_members);
    free(scratch->slots);
    free(scratch->boxes);
    free(scratch->found.ids);
    free(scratch->touched.ids);
}
