/* The stops that pieces, and a walker's grounds, put on an axis. */
#include "physics/solver/node_shape.h"
#include "physics/solver/slopes.h"

/* Along a face that leans less toward the axis, an overlap of a rounding error is long. It must not push. */
#define LEAST_PUSHING_LEAN 0.1

bool tl_slopes_decide(const tl_graph *graph, const tl_pair *pair) {
    if (pair->flags & TL_PAIR_SHAPED) return true;
    const tl_walker_state *state = tl_walker_of(graph->slopes, graph, pair->a);
    return state && tl_is_ground(graph, state, pair);
}

static bool set_limit(tl_stop *stop, double limit, uint32_t side) {
    stop->limit = limit;
    stop->upper = tl_is_high_side(side);
    return true;
}

/* Where a body at `at` would meet the pair's other node at `other_at`, by going along the axis. */
static bool find_face_stop(const tl_graph *graph, int axis, tl_xy at, tl_xy other_at, tl_stop *stop) {
    const tl_pair *pair = &graph->pairs[stop->pair];
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    tl_shape shape = tl_node_shape(a, at, b);
    tl_solid solid = tl_node_solid(b, other_at, a);
    double motion = TL_ON(b->goal, axis) - TL_ON(b->start, axis);
    /* A body that is being crushed keeps its side. Circles that were just parted along x can still meet along y. */
    uint32_t kept = pair->flags & TL_PAIR_SEPARATING ? pair->flags & tl_axis_sides(axis) : 0;
    for (uint32_t side = tl_high_side(axis); side >= tl_low_side(axis); side >>= 1) {
        tl_face face;
        if (kept != 0 && side != kept) continue;
        if (!tl_solid_face(shape, solid, side, &face)) return false;
        if (kept != 0) return set_limit(stop, face.at + motion, side);
        double lean = tl_abs(TL_ON(face.normal, axis));
        double gap = (face.at - TL_ON(at, axis)) * (tl_is_high_side(side) ? 1 : -1);
        if (gap < 0 && (gap * lean < -TL_SUNK || tl_solid_depth(shape, solid, NULL) > TL_SUNK)) continue;
        if (!(tl_sides_toward(face.normal) & tl_solid_sides(a, b))) return false;
        TL_ON(shape.position, axis) = face.at;
        if (tl_is_hidden(graph->slopes, graph, pair, shape.position + (b->start - other_at), face.normal)) return false;
        return set_limit(stop, (gap < 0 && lean < LEAST_PUSHING_LEAN ? TL_ON(at, axis) : face.at) + motion, side);
    }
    return false;
}

static bool find_walk_stop(const tl_walker_state *state, int axis, tl_stop *stop) {
    const tl_walk_stop *own = &state->walk.stops[axis];
    return own->id == stop->pair &&
           set_limit(stop, TL_ON(state->walk.end, axis) + TL_ON(state->frame, axis), own->side);
}

bool tl_find_slope_stop(const tl_graph *graph, int axis, tl_stop *stop) {
    const tl_pair *pair = &graph->pairs[stop->pair];
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    const tl_walker_state *state = tl_walker_of(graph->slopes, graph, pair->a);
    if (state == NULL || !tl_is_ground(graph, state, pair)) {
        if (axis == TL_X) return find_face_stop(graph, axis, a->start, b->start, stop);
        return find_face_stop(graph, axis, (tl_xy){a->goal[TL_X], a->start[TL_Y]},
                              (tl_xy){b->goal[TL_X], b->start[TL_Y]}, stop);
    }

    if (axis == TL_X) {
        for (int upper = 0; upper < 2; upper++) {
            if (state->walls[upper].pair == stop->pair)
                return set_limit(stop, state->walls[upper].limit, tl_low_side(TL_X) << upper);
        }
        return state->mode == TL_WALKER_FREE && find_walk_stop(state, axis, stop);
    }
    bool is_found = find_face_stop(graph, axis, state->walk.end, b->start, stop);
    /* What it struck on the way holds it, wherever it has slid to since. */
    bool is_touching = is_found && tl_abs(stop->limit - state->frame[TL_Y] - state->walk.end[TL_Y]) <= 4 * TL_SUNK;
    return is_touching || (!state->is_steered && find_walk_stop(state, axis, stop)) || is_found;
}
