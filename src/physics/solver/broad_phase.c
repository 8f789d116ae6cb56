#include "physics/solver/broad_phase.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "core/compiler.h"
#include "physics/scenery/bounds.h"
#include "physics/solver/node_shape.h"
#include "physics/solver/throng.h"

/* A body that did not begin in a crowd may have this many more pairs before the grid gives up on any. */
enum { PAIRS_PER_SETTLED_BODY = 64 };
/* With more pairs than this, the bodies are a throng. */
enum { USUAL_PAIRS_PER_BODY = 16 };

enum { UNSETTLED = TL_SOLVER_FRESH | TL_SOLVER_TANGLED };
enum { UNUSUAL_FLAGS = TL_NODE_IMMOVABLE | TL_BODY_UNPUSHABLE | TL_BODY_SENSOR | TL_BODY_CIRCLE };

bool tl_broad_phase_reserve(tl_broad_phase *broad, uint32_t bodies, uint32_t pairs) {
    return TL_RESIZE(broad->swept, bodies) && TL_RESIZE(broad->searched, bodies) && TL_RESIZE(broad->roles, bodies) &&
           TL_RESIZE(broad->states, bodies) && TL_RESIZE(broad->loose_counts, bodies) &&
           TL_RESIZE(broad->movers, bodies) && TL_RESIZE(broad->grown, bodies) &&
           TL_RESIZE(broad->scenery.tile_numbers, bodies) &&
           TL_RESERVE(broad->grid.pairs, broad->grid.pair_capacity, pairs);
}

void tl_broad_phase_free(tl_broad_phase *broad) {
    free(broad->swept);
    free(broad->searched);
    free(broad->roles);
    free(broad->states);
    free(broad->loose_counts);
    free(broad->movers);
    free(broad->grown);
    free(broad->found.ids);
    tl_grid_free(&broad->grid);
    tl_scenery_scratch_free(&broad->scenery);
}

static void build_grid(tl_graph *graph, tl_broad_phase *broad) {
    broad->slack = (tl_box){0};
    if (!tl_grid_build(&broad->grid, broad->swept, broad->roles, graph->input.count)) graph->failed = true;
}

/* The orders of the arguments let a NaN through from either end. */
static inline tl_box swept_to(const tl_body *body, tl_xy goal) {
    return tl_box_around(tl_xy_min(body->anchor, goal), tl_xy_max(goal, body->anchor) + tl_body_size(body));
}

/* Surveys bodies from `first` on while they are movable, settled and well within the bounds. Returns where it stopped.
 */
TL_NOINLINE static uint32_t survey_usual(const tl_solve_input *input, const tl_box *interior, tl_box *swept,
                                         uint32_t first) {
    const tl_body *bodies = input->world->bodies;
    const uint32_t *slots = input->slots;
    tl_box inside = *interior;
    for (uint32_t i = first, count = input->count; i < count; i++) {
        const tl_body *body = &bodies[slots ? slots[i] : i];
        tl_box box = swept[i] = swept_to(body, body->position);
        uint32_t unusual = ((body->flags & (TL_BODY_ENABLED | TL_BODY_STATIC | TL_BODY_OWN_BOUNDS | TL_BODY_CIRCLE)) ^
                            TL_BODY_ENABLED) |
                           (body->solver_flags & UNSETTLED);
        if (unusual || body->mask == 0 || body->softness != 0 || !tl_box_holds(inside, box)) return i;
    }
    return input->count;
}

/* A crowd sends a body any way, about as far as it meant to go. Pairing it for that at once saves solving twice. */
static float crowd_margin(const tl_body *body) {
    tl_xy size = tl_body_size(body);
    double least = tl_min(size[TL_X], size[TL_Y]);
    return (float)tl_clamp(tl_xy_length(body->position - body->anchor), least / 32, least / 8);
}

/* Returns whether the body is a mover. */
static bool survey_unusual(tl_graph *graph, tl_broad_phase *broad, uint32_t index, tl_box interior) {
    const tl_body *body = tl_input_body(&graph->input, index);
    if (!tl_body_takes_part(body)) {
        broad->states[index] = TL_SWEPT_ABSENT;
        broad->roles[index] = TL_GRID_ABSENT;
        return false;
    }
    bool is_static = body->flags & TL_BODY_STATIC;
    broad->swept[index] = swept_to(body, tl_within_farthest(body->position));
    /* When settling, a still body must reach no further than it would be filed under asleep. */
    bool may_be_crowded = graph->input.dt != 0 && (body->flags & TL_BODY_CIRCLE || body->softness != 0);
    if (may_be_crowded && !(body->flags & TL_NODE_IMMOVABLE)) broad->swept[index] += TL_OUTWARD * crowd_margin(body);
    if (is_static) broad->roles[index] = TL_GRID_PASSIVE;
    if (body->mask == 0 && !graph->input.world->filter) broad->roles[index] = TL_GRID_ABSENT;
    if (body->solver_flags & UNSETTLED) broad->grid.extra_pairs -= PAIRS_PER_SETTLED_BODY;
    bool is_well_inside = !(body->flags & TL_BODY_OWN_BOUNDS) && tl_box_holds(interior, broad->swept[index]);
    if (!is_static && body->flags & TL_BODY_BOUNDED && !is_well_inside)
        tl_graph_list_involved(graph->is_involved, graph->involved, &graph->involved_count, index);
    return !is_static;
}

void tl_survey(tl_graph *graph, tl_broad_phase *broad) {
    uint32_t count = graph->input.count;
    tl_box interior = tl_bounds_interior(&graph->input.world->settings);
    memset(broad->states, 0, count);
    memset(broad->roles, TL_GRID_ACTIVE, count);
    broad->grown_count = 0;
    broad->grid.extra_pairs = count * PAIRS_PER_SETTLED_BODY;
    uint32_t *mover = broad->movers;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t end = survey_usual(&graph->input, &interior, broad->swept, i); i < end; i++) *mover++ = i;
        if (i < count && survey_unusual(graph, broad, i, interior)) *mover++ = i;
    }
    broad->mover_count = (uint32_t)(mover - broad->movers);
    tl_graph_read_nodes(graph, 0);
    tl_pair_tiles_and_bounds(graph, &broad->scenery, broad->movers, broad->mover_count, broad->swept);
    build_grid(graph, broad);
}

/* The more immovable a node, the greater. */
static inline uint32_t firmness(const tl_node *node) {
    return node->flags & (TL_NODE_IMMOVABLE | TL_BODY_UNPUSHABLE) ? (node->flags & TL_NODE_IMMOVABLE) + 1 : 0;
}

static void involve_found(tl_graph *graph, const tl_grid *grid) {
    uint8_t *is_involved = graph->is_involved;
    uint32_t *involved = graph->involved;
    uint32_t first = graph->involved_count;
    uint32_t count = first;
    for (const tl_grid_pair *pair = grid->pairs, *end = pair + grid->pair_count; pair < end; pair++) {
        tl_graph_list_involved(is_involved, involved, &count, pair->a);
        tl_graph_list_involved(is_involved, involved, &count, pair->b);
    }
    graph->involved_count = count;

    /* Many nodes are read and written much faster in the order of memory. */
    if (count - first > graph->input.count / 4) {
        for (uint32_t i = 0; i < first; i++) is_involved[involved[i]] = false;
        for (uint32_t body = 0, next = first, end = graph->input.count; body < end; body++) {
            involved[next] = body;
            next += is_involved[body];
        }
        for (uint32_t i = 0; i < first; i++) is_involved[involved[i]] = true;
    }
    tl_graph_read_nodes(graph, first);
}

/* Adds the grid's pairs from `first` on while they are plain, slow boxes that are apart. Returns where it stopped. */
static uint32_t take_plain_pairs(tl_graph *graph, const tl_grid *grid, uint32_t first) {
    const tl_grid_pair *found = grid->pairs;
    const tl_node *nodes = graph->nodes;
    tl_pair *pair = graph->pairs + graph->pair_count;
    uint32_t i = first;
    for (uint32_t count = grid->pair_count; i < count; i++) {
        const tl_node *a = &nodes[found[i].a];
        const tl_node *b = &nodes[found[i].b];
        uint32_t unusual = ((a->flags | b->flags) & UNUSUAL_FLAGS) | (~(a->flags & b->flags) & TL_ALL_SIDES);
        tl_xy depths = tl_node_box_depths(a, a->start, b, b->start);
        if (unusual || tl_xy_all(depths > TL_SUNK) || tl_is_fast_diagonal(a, b) || tl_flies_past(a, b)) break;
        uint32_t staggered = (~tl_xy_bits(depths > TL_GRAZE) >> TL_Y & 1) * TL_PAIR_STAGGERED;
        uint32_t calm = !tl_may_leave_level(a, b, depths) * TL_PAIR_CALM;
        *pair++ = (tl_pair){found[i].a, found[i].b, TL_PAIR_SOLID | calm | staggered, 0};
    }
    graph->pair_count += i - first;
    return i;
}

static void add_body_pair(tl_graph *graph, tl_grid_pair pair, uint32_t sides) {
    if (firmness(&graph->nodes[pair.a]) > firmness(&graph->nodes[pair.b]))
        tl_graph_add_pair(graph, pair.b, pair.a, tl_opposite_sides(sides));
    else tl_graph_add_pair(graph, pair.a, pair.b, sides);
}

/* Keeps the grid's pairs that may meet on any side. Those that the filter gives a single side are added at once. */
static void drop_strangers(tl_graph *graph, tl_grid *grid) {
    tl_grid_pair *found = grid->pairs;
    const tl_filter *filter = graph->input.world->filter;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = grid->pair_count; i < count; i++) {
        const tl_node *a = &graph->nodes[found[i].a];
        const tl_node *b = &graph->nodes[found[i].b];
        if (a->flags & b->flags & TL_BODY_STATIC) continue;
        uint32_t sides = filter                                           ? tl_filter_pair(filter, a->slot, b->slot)
                         : a->category & b->mask && b->category & a->mask ? TL_ALL_SIDES
                                                                          : 0;
        if (sides == TL_ALL_SIDES) found[kept++] = found[i];
        else if (sides != 0) add_body_pair(graph, found[i], sides);
    }
    grid->pair_count = kept;
}

/* Turns the grid's pairs into the graph's. */
static void take_found(tl_graph *graph, tl_grid *grid) {
    if (grid->pair_count == 0) return;
    involve_found(graph, grid);
    if (graph->input.world->filter || graph->node_flags & TL_BODY_STATIC || !graph->shared_bits)
        drop_strangers(graph, grid);
    uint32_t count = grid->pair_count;
    if (!TL_RESERVE(graph->pairs, graph->pair_capacity, graph->pair_count + count)) {
        graph->failed = true;
        return;
    }
    for (uint32_t i = 0; (i = graph->has_soft ? i : take_plain_pairs(graph, grid, i)) < count; i++)
        add_body_pair(graph, grid->pairs[i], TL_ALL_SIDES);
}

/* Replaces the grid's pairs with (body, other) for every other body whose searched bounds may touch a box. */
static void search_grid(tl_graph *graph, tl_broad_phase *broad, uint32_t body, tl_box box) {
    broad->grid.pair_count = 0;
    if (!tl_grid_pair_with(&broad->grid, box + tl_box_flip(broad->slack) * TL_OUTWARD, body)) graph->failed = true;
}

/* Marks the bodies that the statics find in the grid. Returns false when memory runs out. */
static bool mark_near_statics(const tl_spatial_hash *statics, tl_broad_phase *broad) {
    for (uint32_t slot = tl_spatial_hash_first(statics); slot != TL_NO_ID; slot = tl_spatial_hash_next(statics, slot)) {
        broad->found.count = 0;
        if (!tl_grid_query(&broad->grid, tl_spatial_hash_box(statics, slot), &broad->found)) return false;
        for (uint32_t i = 0; i < broad->found.count; i++) broad->states[broad->found.ids[i]] |= TL_SWEPT_NEAR_STATIC;
    }
    return true;
}

/* Where statics are few, they first rule out most bodies. The pairs and their order are the same either way. */
static void pair_all_statics(tl_graph *graph, tl_broad_phase *broad) {
    const tl_spatial_hash *statics = graph->input.statics;
    if (statics == NULL || statics->count == 0) return;
    bool is_marked = statics->count < broad->mover_count / 2 && mark_near_statics(statics, broad);
    for (uint32_t i = 0; i < broad->mover_count; i++) {
        uint32_t body = broad->movers[i];
        if (!is_marked || broad->states[body] & TL_SWEPT_NEAR_STATIC)
            tl_pair_statics(graph, &broad->scenery, body, broad->swept[body], NULL);
    }
}

void tl_pair_bodies(tl_graph *graph, tl_broad_phase *broad) {
    pair_all_statics(graph, broad);
    tl_grid *grid = &broad->grid;
    if (tl_grid_try_pairs(grid, USUAL_PAIRS_PER_BODY * (grid->count + 64)) &&
        (!grid->crowded || tl_pair_throng(graph, broad)))
        take_found(graph, grid);
    else graph->failed = true;
}

void tl_cover(const tl_graph *graph, tl_broad_phase *broad, uint32_t body, tl_xy from, tl_xy to) {
    assert(body < graph->input.count && graph->is_involved[body] && !(graph->nodes[body].flags & TL_BODY_STATIC));
    tl_box *swept = &broad->swept[body];
    tl_box needed = tl_box_around(tl_xy_min(from, to), tl_xy_max(from, to) + graph->nodes[body].size);
    if (tl_box_holds(*swept, needed)) return;
    if (!(broad->states[body] & TL_SWEPT_UNPAIRED)) {
        broad->states[body] |= TL_SWEPT_UNPAIRED | TL_SWEPT_GREW;
        broad->searched[body] = *swept;
        broad->grown[broad->grown_count++] = body;
    }
    *swept = tl_box_union(*swept, needed);
}

/* The grid holds swept bounds as they were. Searching wider makes up for that, until building it afresh is cheaper. */
static void keep_grid_usable(tl_graph *graph, tl_broad_phase *broad) {
    tl_box growth = {0};
    for (uint32_t i = 0; i < broad->grown_count; i++) {
        uint32_t body = broad->grown[i];
        growth = tl_box_max(growth, tl_box_abs(broad->swept[body] - broad->searched[body]));
    }
    broad->slack += growth * (1 + 0x1p-10f);
    tl_box cells = broad->slack / broad->grid.typical_extent;
    float wasted_cells = (2 + cells[0] + cells[2]) * (2 + cells[1] + cells[3]) - 4;
    if (wasted_cells * (float)broad->grown_count > 4 * (float)graph->input.count) build_grid(graph, broad);
}

static void pair_new_neighbours(tl_graph *graph, tl_broad_phase *broad, uint32_t body) {
    tl_grid *grid = &broad->grid;
    search_grid(graph, broad, body, broad->swept[body]);

    uint32_t new_count = 0;
    for (uint32_t i = 0; i < grid->pair_count; i++) {
        uint32_t other = grid->pairs[i].b;
        bool other_grew = broad->states[other] & TL_SWEPT_UNPAIRED;
        if (!tl_boxes_touch(broad->swept[body], broad->swept[other]) || (other_grew && other <= body)) continue;
        if (tl_boxes_touch(broad->searched[body], other_grew ? broad->searched[other] : broad->swept[other])) continue;
        grid->pairs[new_count++] = grid->pairs[i];
    }
    grid->pair_count = new_count;
    take_found(graph, grid);
}

void tl_pair_grown(tl_graph *graph, tl_broad_phase *broad) {
    if (broad->grown_count == 0) return;
    keep_grid_usable(graph, broad);
    for (uint32_t i = 0; i < broad->grown_count && !graph->failed; i++) {
        uint32_t body = broad->grown[i];
        tl_pair_bounds(graph, body, broad->swept[body]);
        tl_pair_tiles(graph, &broad->scenery, body, broad->swept[body], &broad->searched[body]);
        tl_pair_statics(graph, &broad->scenery, body, broad->swept[body], &broad->searched[body]);
        if (broad->roles[body] != TL_GRID_ABSENT) pair_new_neighbours(graph, broad, body);
    }
    for (uint32_t i = 0; i < broad->grown_count; i++) broad->states[broad->grown[i]] &= ~TL_SWEPT_UNPAIRED;
    broad->grown_count = 0;
}

void tl_pair_immovables(tl_graph *graph, tl_broad_phase *broad, uint32_t body, tl_box box) {
    tl_grid *grid = &broad->grid;
    search_grid(graph, broad, body, box);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < grid->pair_count && !(graph->nodes[body].flags & TL_NODE_IMMOVABLE); i++) {
        if (tl_input_body(&graph->input, grid->pairs[i].b)->flags & (TL_BODY_KINEMATIC | TL_BODY_STATIC))
            grid->pairs[kept++] = grid->pairs[i];
    }
    grid->pair_count = kept;
    take_found(graph, grid);
    tl_pair_tiles(graph, &broad->scenery, body, box, NULL);
    tl_pair_statics(graph, &broad->scenery, body, box, NULL);
}
