#include "physics/solver/crowding.h"

#include <stdlib.h>
#include <string.h>

#include "physics/solver/node_shape.h"

enum {
    /* A hard cluster of more planes than this is given a skin. */
    MOST_EXACT = 128,
    /* Such a heap may quiver for ever, and so may a soft one of more planes than this. */
    MOST_STEADY_SOFT = 32,
    /* A soft cluster of few planes is solved as a hard one is. A soft heap gets more iterations the larger it is. */
    FEW_SOFT_PLANES = 8,
    LEAST_STIFFENED = 768,
    MANY_SOFT_PLANES = 1024,
    HEAPED_PLANES_PER_ITERATION = 400,
    MOST_HEAPED_ITERATIONS = 6,
    /* A hard cluster gets as many as make up this much work, within these limits. */
    HARD_WORK = 1 << 14,
    LEAST_HARD_ITERATIONS = 12,
    MOST_HARD_ITERATIONS = 100,
    /* But an iteration hands weight down by only a few layers, and a heap that gets too few never stops boiling. */
    LAYERS_PER_ITERATION = 3,
    /* A push may bring bodies to others, and the solve is then done again. Only few planes get more than two rounds.
     */
    MOST_ROUNDS = 16,
    FEW_PLANES = 256,
};

/* In pixels: enough for the axes to see that a body presses on what has stopped it. */
#define LEAST_PRESS 1e-4

static bool reserve(tl_graph *graph, tl_crowding *crowd) {
    if (graph->input.count >= crowd->body_capacity) {
        uint32_t count = graph->input.count + graph->input.count / 4 + 8;
        graph->failed |= !TL_RESIZE(crowd->states, count) || !TL_RESIZE(crowd->changes, count) ||
                         !TL_RESIZE(crowd->places, count) || !TL_RESIZE(crowd->strikers, count) ||
                         !TL_RESIZE(crowd->parents, count) || !TL_RESIZE(crowd->cluster_of, count) ||
                         !TL_RESIZE(crowd->impact_of, count) || !TL_RESIZE(crowd->members, count) ||
                         !TL_RESIZE(crowd->queue, count) || !TL_RESIZE(crowd->clusters.items, count) ||
                         !TL_RESIZE(crowd->impacts.items, count);
        if (!graph->failed) crowd->body_capacity = count;
    }
    if (graph->pair_count > crowd->plane_capacity) {
        uint32_t count = graph->pair_capacity;
        graph->failed |= !TL_RESIZE(crowd->planes, count) || !TL_RESIZE(crowd->clusters.planes, count);
        if (!graph->failed) crowd->plane_capacity = count;
    }
    return !graph->failed;
}

void tl_crowding_free(tl_crowding *crowd) {
    void *arrays[] = {crowd->states,         crowd->changes,       crowd->places,  crowd->strikers,
                      crowd->parents,        crowd->cluster_of,    crowd->members, crowd->impact_of,
                      crowd->clusters.items, crowd->impacts.items, crowd->queue,   crowd->clusters.planes,
                      crowd->planes};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
}

static bool is_mostly_hard(const tl_clusters *clusters, const tl_cluster *cluster) {
    if (!(cluster->flags & TL_PLANE_SOFT)) return true;
    uint32_t count = 0;
    for (uint32_t i = 0; i < cluster->count && cluster->flags & TL_PLANE_DENSE; i++)
        count += (clusters->planes[cluster->first + i].flags & TL_PLANE_DENSE) != 0;
    return count > cluster->count / 4;
}

static bool has_skin(const tl_cluster *cluster) {
    return cluster->count > MOST_EXACT && cluster->flags & TL_PLANE_DENSE;
}

/* Rows and columns are left as they are, since the axes solve those exactly. */
static void add_skin(const tl_graph *graph, tl_plane *planes, uint32_t count) {
    for (tl_plane *plane = planes; plane < planes + count; plane++) {
        if (plane->flags & TL_PLANE_DENSE && tl_xy_all(tl_xy_abs(plane->normal) > TL_ROUNDING))
            plane->overlap += tl_skin_of(graph, plane, count);
    }
}

static bool bears_weight(const tl_graph *graph, const tl_cluster *cluster) {
    return cluster->flags & TL_PLANE_GROUNDED && tl_xy_any(graph->input.world->settings.gravity != 0);
}

/* About how many bodies deep a heap is. */
static double layers_of(const tl_graph *graph, const tl_plane *planes, uint32_t count) {
    tl_xy gravity = graph->input.world->settings.gravity;
    int axis = tl_abs(gravity[TL_Y]) >= tl_abs(gravity[TL_X]);
    double low = __builtin_inf(), high = -__builtin_inf(), sizes = 0;
    for (const tl_plane *plane = planes; plane < planes + count; plane++) {
        const tl_node *node = &graph->nodes[plane->a];
        low = tl_min(low, TL_ON(node->start, axis));
        high = tl_max(high, TL_ON(node->start, axis));
        sizes += TL_ON(node->size, axis);
    }
    return (high - low) * count / sizes;
}

static uint32_t hard_iterations_for(const tl_graph *graph, const tl_clusters *clusters, const tl_cluster *cluster) {
    double wanted = HARD_WORK / (double)cluster->count;
    if (wanted < MOST_HARD_ITERATIONS && bears_weight(graph, cluster)) {
        double needed = layers_of(graph, clusters->planes + cluster->first, cluster->count) / LAYERS_PER_ITERATION;
        if (needed > wanted) wanted = needed;
    }
    return (uint32_t)tl_clamp(wanted, LEAST_HARD_ITERATIONS, MOST_HARD_ITERATIONS);
}

static uint32_t iterations_for(const tl_graph *graph, const tl_clusters *clusters, const tl_cluster *cluster) {
    if (cluster->count <= FEW_SOFT_PLANES || is_mostly_hard(clusters, cluster))
        return hard_iterations_for(graph, clusters, cluster);
    /* Soft planes leave the rest to the next step. To solve them well would only let them arch over a door. */
    if (bears_weight(graph, cluster))
        return (uint32_t)tl_min(1 + (double)cluster->count / HEAPED_PLANES_PER_ITERATION, MOST_HEAPED_ITERATIONS);
    return cluster->count < MANY_SOFT_PLANES ? 1 : 2;
}

static inline void list_member(tl_crowding *crowd, uint32_t member, uint32_t state) {
    crowd->members[crowd->member_count] = member;
    crowd->member_count += !(crowd->states[member] & TL_CROWDED_LISTED);
    crowd->states[member] |= state | TL_CROWDED_LISTED;
    crowd->changes[member] = (tl_xy){0, 0};
}

static void list_members(tl_crowding *crowd, const tl_cluster *cluster) {
    const tl_plane *plane = crowd->clusters.planes + cluster->first;
    uint32_t steered = TL_CROWDED_STEERED | (cluster->flags & TL_PLANE_CURVED ? TL_CROWDED_LEAPS : 0);
    for (const tl_plane *end = plane + cluster->count; plane < end; plane++) {
        bool is_grounded = plane->flags & TL_PLANE_GROUNDED;
        uint32_t state = !(plane->flags & TL_PLANE_FLAT) ? steered : is_grounded ? 0 : TL_CROWDED_CHAINED;
        list_member(crowd, plane->a, state);
        if (!is_grounded) list_member(crowd, plane->b, state);
    }
}

/* Circles have no need to yield in a row, a stack or a small heap, and so are exact there. */
static void harden_unless_crowded(tl_graph *graph, tl_plane *planes, tl_cluster *cluster) {
    bool is_small_heap = bears_weight(graph, cluster) && cluster->count <= MOST_STEADY_SOFT;
    if (!(cluster->flags & TL_PLANE_YIELDS) || (cluster->flags & TL_PLANE_OBLIQUE && !is_small_heap)) return;
    cluster->flags = 0;
    for (tl_plane *plane = planes; plane < planes + cluster->count; plane++) {
        if (plane->flags & TL_PLANE_YIELDS) {
            plane->stiffness = 1;
            plane->flags |= TL_PLANE_DENSE;
        }
        if (plane->flags & TL_PLANE_YIELDS && plane->gap >= -TL_SUNK) {
            graph->pairs[plane->pair].flags ^= TL_PAIR_SOFT | TL_PAIR_SOLID;
            plane->flags ^= TL_PLANE_SOFT | TL_PLANE_YIELDS | TL_PLANE_CURVED;
        }
        cluster->flags |= plane->flags;
    }
}

/* A large crowd has weight enough to flow, and would be squashed if it yielded as much as a small one. */
static void stiffen(tl_plane *planes, uint32_t count) {
    double share = tl_min(1, (double)(count - LEAST_STIFFENED) / LEAST_STIFFENED);
    for (tl_plane *plane = planes; plane < planes + count; plane++) {
        if (plane->flags & TL_PLANE_YIELDS) plane->stiffness += (TL_STIFF_YIELDING - plane->stiffness) * share;
    }
}

/* Finds the members and their places, and moves nothing in the graph. */
static void find_places(tl_graph *graph, tl_crowding *crowd) {
    tl_list_planes(graph, crowd);
    tl_find_clusters(crowd->planes, crowd->plane_count, crowd->parents, crowd->cluster_of, &crowd->clusters);
    crowd->member_count = 0;
    crowd->changes[graph->input.count] = (tl_xy){0, 0};
    for (uint32_t i = 0; i < crowd->clusters.count; i++) {
        tl_cluster *cluster = &crowd->clusters.items[i];
        if (!(cluster->flags & TL_PLANE_LEADS)) continue;
        tl_plane *planes = crowd->clusters.planes + cluster->first;
        harden_unless_crowded(graph, planes, cluster);
        if (cluster->flags & TL_PLANE_YIELDS && cluster->count > LEAST_STIFFENED) stiffen(planes, cluster->count);
        uint32_t first = crowd->member_count;
        list_members(crowd, cluster);
        if (has_skin(cluster)) add_skin(graph, planes, cluster->count);
        tl_relax(planes, cluster->count, crowd->changes, iterations_for(graph, &crowd->clusters, cluster));

        /* A body that is squeezed out of a narrow wedge would go any distance. */
        double most = 0;
        const tl_plane *plane = crowd->clusters.planes + cluster->first;
        for (const tl_plane *end = plane + cluster->count; plane < end; plane++) most = tl_max(most, plane->overlap);
        for (uint32_t k = first; k < crowd->member_count; k++) {
            uint32_t member = crowd->members[k];
            const tl_node *node = &graph->nodes[member];
            tl_xy change = crowd->changes[member];
            double limit = 2 * most + tl_xy_length(node->size) + tl_xy_length(node->goal - node->start);
            double length = tl_xy_length(change);
            if (!(length <= limit)) change = length < TL_FARTHEST ? change * (limit / length) : (tl_xy){0, 0};
            crowd->places[member] = node->goal + change;
        }
    }
}

static inline tl_xy place_of(const tl_graph *graph, const tl_crowding *crowd, uint32_t index) {
    bool is_member = index < graph->input.count && crowd->states[index] & TL_CROWDED_LISTED;
    return is_member ? crowd->places[index] : graph->nodes[index].goal;
}

/* Pairs the members with what they would be pushed to. Returns whether that calls for another solve. */
static bool look_ahead(tl_graph *graph, tl_broad_phase *broad, const tl_crowding *crowd) {
    uint32_t first = graph->pair_count;
    for (uint32_t i = 0; i < crowd->member_count; i++) {
        uint32_t member = crowd->members[i];
        tl_cover(graph, broad, member, crowd->places[member], crowd->places[member]);
    }
    tl_pair_grown(graph, broad);
    uint32_t kinds = TL_PAIR_SOLID | (crowd->plane_count <= FEW_PLANES ? TL_PAIR_SOFT : 0);
    for (const tl_pair *pair = graph->pairs + first; pair < graph->pairs + graph->pair_count; pair++) {
        const tl_node *a = &graph->nodes[pair->a];
        const tl_node *b = &graph->nodes[pair->b];
        /* The axes are all that a flat wall needs. */
        if (!(pair->flags & kinds) || (!(pair->flags & (TL_PAIR_ROUND | TL_PAIR_SOFT)) && !(kinds & TL_PAIR_SOFT)))
            continue;
        if (tl_node_depth(a, place_of(graph, crowd, pair->a), b, place_of(graph, crowd, pair->b)) > TL_GRAZE)
            return true;
    }
    return false;
}

static inline void press(tl_pair *pair, uint32_t side, double depth) {
    pair->flags = (pair->flags & ~TL_ALL_SIDES) | side | TL_PAIR_PRESSED;
    pair->depth = (float)tl_max(depth, 0);
}

/* A body is blocked when it is stopped, not when it is loaded or rammed. */
static void press_hard(tl_graph *graph, const tl_plane *plane) {
    tl_pair *pair = &graph->pairs[plane->pair];
    tl_node *a = &graph->nodes[pair->a];
    tl_node *b = &graph->nodes[pair->b];
    uint32_t side = tl_side_toward(plane->normal);
    press(pair, pair->flags & TL_PAIR_SEPARATING ? pair->flags & TL_ALL_SIDES : side, plane->overlap);
    if (plane->flags & TL_PLANE_GROUNDED) {
        pair->flags |= side << TL_PAIR_HELD_SHIFT;
        a->blocked |= side;
        return;
    }
    if (tl_xy_dot(a->goal - a->start, plane->normal) > 0) a->blocked |= side;
    if (tl_xy_dot(b->goal - b->start, plane->normal) < 0) b->blocked |= tl_opposite_sides(side);
}

/*
 * Marks the pairs that pushed, and copies their planes to the front of `planes`. Returns how many they are. Leaves in
 * `changes` what flat planes have done to each member.
 */
static uint32_t take_pushes(tl_graph *graph, tl_crowding *crowd) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd->member_count; i++) crowd->changes[crowd->members[i]] = (tl_xy){0, 0};
    for (const tl_cluster *cluster = crowd->clusters.items; cluster < crowd->clusters.items + crowd->clusters.count;
         cluster++) {
        if (!(cluster->flags & TL_PLANE_LEADS)) continue;
        tl_plane *plane = crowd->clusters.planes + cluster->first;
        for (const tl_plane *end = plane + cluster->count; plane < end; plane++) {
            tl_pair *pair = &graph->pairs[plane->pair];
            bool is_traced = plane->flags & TL_PLANE_GROUNDED && !(pair->flags & TL_PAIR_OVERLAPPED);
            if (!(plane->flags & TL_PLANE_FLAT) && !is_traced) pair->flags |= TL_PAIR_CALM;
            if (!(plane->push > TL_ROUNDING) || plane->flags & TL_PLANE_TANGLED) continue;
            crowd->planes[count++] = *plane;
            if (plane->flags & TL_PLANE_FLAT) {
                if (graph->nodes[pair->b].flags & TL_NODE_BOUNDS) crowd->states[plane->a] |= TL_CROWDED_BOUNDED;
                tl_plane_add_push(plane, crowd->changes, plane->push);
                continue;
            }
            crowd->states[plane->a] |= TL_CROWDED_PRESSED;
            crowd->states[plane->b] |= TL_CROWDED_PRESSED;
            if (plane->flags & TL_PLANE_SOFT) press(pair, tl_side_toward(plane->normal), plane->overlap);
            else press_hard(graph, plane);
        }
    }
    return count;
}

/* Each goal goes on pressing on its flat contacts, so that the axes find them, stop it exactly and report them. */
static void set_goals(tl_graph *graph, tl_broad_phase *broad, tl_crowding *crowd) {
    for (uint32_t i = 0; i < crowd->member_count; i++) {
        uint32_t member = crowd->members[i];
        tl_node *node = &graph->nodes[member];
        tl_xy stopped = crowd->changes[member];
        crowd->changes[member] = (tl_xy){0, 0};
        if (!(crowd->states[member] & TL_CROWDED_STEERED)) continue;
        /* The ground needs no more than a hint of the load, but the members of a chain share theirs. */
        tl_xy most = crowd->states[member] & TL_CROWDED_CHAINED ? node->size * 4 : (tl_xy){0, 0};
        most += tl_xy_abs(node->goal - node->start) + LEAST_PRESS;
        node->goal = crowd->places[member] - tl_xy_max(tl_xy_min(stopped, most), -most);
        tl_cover(graph, broad, member, node->goal, node->goal);
    }
    tl_pair_grown(graph, broad);
}

static void set_velocities(tl_graph *graph, tl_crowding *crowd, uint32_t count) {
    crowd->strikers[graph->input.count] = (tl_striker){0};
    for (uint32_t i = 0; i < crowd->member_count; i++) {
        uint32_t member = crowd->members[i];
        const tl_node *node = &graph->nodes[member];
        const tl_body *body = tl_node_body(graph, node);
        bool at_bounds = crowd->states[member] & TL_CROWDED_BOUNDED && node->flags & TL_BODY_BOUNDS_BOUNCE;
        tl_striker *striker = &crowd->strikers[member];
        *striker = (tl_striker){node->velocity, at_bounds ? body->bounds_bounce : body->bounce, 0};
        if (tl_xy_any(striker->bounce != 0))
            striker->least_rebound =
                tl_xy_length(tl_body_pull(graph->input.world, body)) * graph->input.dt * TL_REST_MARGIN;
    }
    crowd->impacts.planes = crowd->clusters.planes;
    tl_find_clusters(crowd->planes, count, crowd->parents, crowd->impact_of, &crowd->impacts);
    for (uint32_t i = 0; i < crowd->impacts.count; i++) {
        const tl_cluster *cluster = &crowd->impacts.items[i];
        if (!(cluster->flags & (TL_PLANE_CURVED | TL_PLANE_SOFT))) continue;
        /* Where no weight builds up, the pushes are a good enough guess for many planes to need less work here. */
        uint32_t iterations = iterations_for(graph, &crowd->impacts, cluster);
        tl_take_impacts(crowd->impacts.planes + cluster->first, cluster->count, crowd->strikers, crowd->changes,
                        cluster->count > MOST_EXACT && !bears_weight(graph, cluster) ? (iterations + 1) / 2
                                                                                     : iterations);
    }
    for (uint32_t i = 0; i < crowd->member_count; i++) {
        uint32_t member = crowd->members[i];
        tl_node *node = &graph->nodes[member];
        tl_xy velocity = crowd->strikers[member].velocity;
        if (!tl_xy_any(velocity != node->velocity) || !tl_xy_is_finite(velocity)) continue;
        node->velocity =
            crowd->states[member] & TL_CROWDED_PRESSED ? velocity * tl_node_body(graph, node)->slide : velocity;
    }
}

void tl_steer_crowds(tl_graph *graph, tl_broad_phase *broad, tl_crowding *crowd) {
    crowd->member_count = 0;
    for (int round = 1;; round++) {
        if (!reserve(graph, crowd)) return;
        find_places(graph, crowd);
        if (!look_ahead(graph, broad, crowd) || round >= (crowd->plane_count <= FEW_PLANES ? MOST_ROUNDS : 2)) break;
    }
    if (crowd->member_count == 0 || graph->failed) return;
    for (uint32_t i = 0; i < graph->pair_count; i++) graph->pairs[i].flags &= ~TL_PAIR_HINTS;
    for (uint32_t i = 0; i < crowd->clusters.count; i++) {
        const tl_cluster *cluster = &crowd->clusters.items[i];
        uint32_t most_steady = cluster->flags & TL_PLANE_SOFT ? MOST_STEADY_SOFT : MOST_EXACT;
        if (cluster->flags & TL_PLANE_LEADS && cluster->count > most_steady) tl_find_propped(graph, crowd, cluster);
    }
    uint32_t push_count = take_pushes(graph, crowd);
    set_goals(graph, broad, crowd);
    set_velocities(graph, crowd, push_count);
    tl_leap(graph, crowd);
}

void tl_press_soft_pairs(tl_graph *graph) {
    for (uint32_t i = 0, count = tl_graph_pick_pairs(graph, 0, TL_PAIR_SOFT, TL_PAIR_PRESSED); i < count; i++) {
        tl_pair *pair = &graph->pairs[graph->picks[i]];
        const tl_node *a = &graph->nodes[pair->a];
        const tl_node *b = &graph->nodes[pair->b];
        double depth = tl_node_depth(a, a->goal, b, b->goal);
        if (depth > TL_SUNK) press(pair, tl_side_toward(tl_parting_normal(a, a->goal, b, b->goal)), depth);
    }
}
