#include "physics/solver/eject.h"

#include "physics/solver/node_shape.h"
#include "physics/solver/overlaps.h"

/* A placed body looks this many pixels, plus twice its size, for a free place. */
#define NEARBY 64.0
/* Once a solve has made this many tests, bodies stay where they are until the next. */
#define MOST_TESTS (1 << 24)

typedef struct way_out {
    const tl_node *nodes;
    const tl_node *node;
    const tl_pair *solids;
    uint32_t solid_count;
    bool is_round;   /* To any of the solids. */
    tl_xy low, high; /* The bounds. */
    double distance; /* To the best place so far, or how far to look. */
    tl_xy place;
    int64_t *tests_left;
} way_out;

static bool ejects(const tl_graph *graph, const tl_pair *pair) {
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    return pair->flags & (TL_PAIR_SOLID | TL_PAIR_MOVER) && !(pair->flags & TL_PAIR_GIVEN) &&
           b->flags & TL_NODE_IMMOVABLE && tl_solid_sides(a, b) == TL_ALL_SIDES;
}

/* Where the body, from `at`, is just clear of a solid after moving one way along an axis. */
static double exit_along(const tl_node *node, tl_xy at, const tl_node *solid, int axis, int way) {
    tl_face face;
    if (solid->piece && tl_solid_face(tl_node_shape(node, at, solid), tl_node_solid(solid, solid->start, node),
                                      way > 0 ? tl_low_side(axis) : tl_high_side(axis), &face))
        return face.at;
    double cross_depth = tl_node_box_depths(node, at, solid, solid->start)[!axis];
    double inset = cross_depth > 0 ? tl_corner_inset(tl_pair_radius(node, solid), cross_depth) : 0;
    return way > 0 ? TL_ON(solid->start, axis) + TL_ON(solid->size, axis) - inset
                   : TL_ON(solid->start, axis) - TL_ON(node->size, axis) + inset;
}

static bool is_out_of_room(const way_out *out, tl_xy at) {
    return tl_xy_any((at < out->low - TL_ROUNDING) | (at > out->high + TL_ROUNDING));
}

/* Tries the nearest free place straight up or down from one x. */
static void try_column(way_out *out, double x, int way) {
    tl_xy at = {x, out->node->start[TL_Y]};
    for (bool moved = true; moved;) {
        moved = false;
        *out->tests_left -= out->solid_count;
        /* Tiles are listed from the top, so going through them the way the body goes clears them in one pass. */
        for (uint32_t i = 0; i < out->solid_count; i++) {
            const tl_node *solid = &out->nodes[out->solids[way > 0 ? i : out->solid_count - 1 - i].b];
            if (tl_node_depth(out->node, at, solid, solid->start) <= TL_GRAZE) continue;
            double y = exit_along(out->node, at, solid, TL_Y, way);
            if (!((y - at[TL_Y]) * way > 0)) return;
            at[TL_Y] = y;
            moved = true;
        }
        if (!(tl_xy_length(at - out->node->start) < out->distance)) return;
    }
    if (is_out_of_room(out, at)) return;
    out->distance = tl_xy_length(at - out->node->start);
    out->place = at;
}

static bool is_past_room(const way_out *out, double x, int way) {
    return way > 0 ? x > out->high[TL_X] + TL_ROUNDING : x < out->low[TL_X] - TL_ROUNDING;
}

/* Returns whichever of `next` and `other` comes first beyond `x`. */
static double sooner(double x, int way, double next, double other) {
    return (other - x) * way > TL_ROUNDING && (next - other) * way > 0 ? other : next;
}

/*
 * Returns the next x past `x` at which the body is just clear of some solid. Past a round one, the room may also be
 * greatest just before the next solid or the bounds.
 */
static double next_column(const way_out *out, double x, int way) {
    const tl_node *node = out->node;
    double next = way * __builtin_inf();
    if (out->is_round) next = sooner(x, way, next, (way > 0 ? out->high : out->low)[TL_X]);
    for (uint32_t i = 0; i < out->solid_count; i++) {
        const tl_node *solid = &out->nodes[out->solids[i].b];
        double radius = tl_pair_radius(node, solid);
        tl_xy from_corner = radius - tl_node_box_depths(node, node->start, solid, solid->start);
        double length = tl_xy_length(from_corner);
        /* Straight out, clear of its whole box, and directly away from a rounded corner. */
        double exits[] = {
            exit_along(node, node->start, solid, TL_X, way),
            way > 0 ? solid->start[TL_X] + solid->size[TL_X] : solid->start[TL_X] - node->size[TL_X],
            tl_xy_all(from_corner > 0) ? node->start[TL_X] + way * from_corner[TL_X] * (radius / length - 1) : x,
        };
        for (int k = 0; k < 3; k++) next = sooner(x, way, next, exits[k]);
        double entry = way > 0 ? solid->start[TL_X] - node->size[TL_X] : solid->start[TL_X] + solid->size[TL_X];
        if (out->is_round) next = sooner(x, way, next, entry);
    }
    return next;
}

static void try_place(way_out *out, tl_xy at) {
    double distance = tl_xy_length(at - out->node->start);
    if (!(distance < out->distance) || is_out_of_room(out, at)) return;
    for (uint32_t i = 0; i < out->solid_count; i++, --*out->tests_left) {
        const tl_node *solid = &out->nodes[out->solids[i].b];
        if (tl_node_depth(out->node, at, solid, solid->start) > TL_GRAZE) return;
    }
    out->distance = distance;
    out->place = at;
}

/* The columns miss the wedge between a round solid and the top or bottom of another. */
static void try_wedges(way_out *out) {
    const tl_node *node = out->node;
    for (uint32_t i = 0; *out->tests_left > 0 && i < out->solid_count; i++) {
        if (!(out->solids[i].flags & TL_PAIR_ROUND)) continue;
        const tl_node *round = &out->nodes[out->solids[i].b];
        *out->tests_left -= out->solid_count;
        for (uint32_t face = 0; face < 2 * out->solid_count; face++) {
            const tl_node *flat = &out->nodes[out->solids[face / 2].b];
            tl_xy level = {node->start[TL_X], flat->start[TL_Y] + (face % 2 ? flat->size[TL_Y] : -node->size[TL_Y])};
            for (int way = -1; way <= 1; way += 2)
                try_place(out, (tl_xy){exit_along(node, level, round, TL_X, way), level[TL_Y]});
        }
    }
}

/* Lists the solids within a distance of a body after the graph's pairs, from where the caller must drop them. */
static void list_solids(tl_graph *graph, tl_broad_phase *broad, uint32_t index, double distance) {
    uint32_t first = graph->pair_count;
    const tl_node *node = &graph->nodes[index];
    tl_box area = tl_box_around(node->start - distance, node->start + node->size + distance);
    tl_pair_immovables(graph, broad, index, area);

    uint32_t kept = first;
    for (uint32_t i = first; i < graph->pair_count; i++) {
        if (ejects(graph, &graph->pairs[i])) graph->pairs[kept++] = graph->pairs[i];
    }
    graph->pair_count = kept;
}

/*
 * A body that has been resized goes only where it holds its core, and so passes through nothing. But if that is inside
 * a solid too, and not by being crushed, it forgets it.
 */
static void keep_to_core(const tl_graph *graph, tl_node *node, way_out *out) {
    tl_node core = tl_node_core(graph, node);
    for (uint32_t i = 0; i < out->solid_count; i++) {
        const tl_node *solid = &out->nodes[out->solids[i].b];
        bool has_appeared = (solid->solver_flags & (TL_SOLVER_FRESH | TL_SOLVER_RESIZED)) == TL_SOLVER_FRESH;
        bool is_crushing = solid->flags & TL_BODY_KINEMATIC || solid->solver_flags & (TL_ALL_SIDES | TL_SOLVER_RESIZED);
        if ((has_appeared || !is_crushing) &&
            !(tl_node_depth(&core, core.start, solid, solid->start) <= TL_CORE_SLACK)) {
            node->solver_flags &= ~TL_SOLVER_RESIZED;
            return;
        }
    }
    tl_xy other_end = core.start + core.size - node->size;
    out->low = tl_xy_max(out->low, tl_xy_min(node->start, tl_xy_min(core.start, other_end) - TL_CORE_SLACK));
    out->high = tl_xy_min(out->high, tl_xy_max(node->start, tl_xy_max(core.start, other_end) + TL_CORE_SLACK));
}

/* Searches close by first, because most bodies are only just inside. */
static bool find_way_out(tl_graph *graph, tl_broad_phase *broad, uint32_t index, double limit, int64_t *tests_left,
                         tl_xy *place) {
    uint32_t pair_count = graph->pair_count;
    uint32_t node_count = graph->node_count;
    for (double distance = tl_min(limit, 8); *tests_left > 0; distance = tl_min(limit, distance * 4)) {
        list_solids(graph, broad, index, distance);
        way_out out = {.nodes = graph->nodes,
                       .node = &graph->nodes[index],
                       .solids = graph->pairs + pair_count,
                       .solid_count = graph->pair_count - pair_count,
                       .distance = distance + TL_GRAZE,
                       .tests_left = tests_left};
        for (uint32_t i = 0; i < out.solid_count; i++) out.is_round |= (out.solids[i].flags & TL_PAIR_ROUND) != 0;
        tl_node_room(graph, out.node, &out.low, &out.high);
        if (out.node->solver_flags & TL_SOLVER_RESIZED) keep_to_core(graph, &graph->nodes[index], &out);
        double origin = out.node->start[TL_X];
        for (int way = -1; way <= 1; way += 2) {
            for (double x = origin; tl_abs(x - origin) < out.distance && *tests_left > 0 && !is_past_room(&out, x, way);
                 x = next_column(&out, x, way)) {
                try_column(&out, x, -1);
                try_column(&out, x, 1);
            }
        }
        if (!(out.distance < distance + TL_GRAZE)) try_wedges(&out);
        graph->pair_count = pair_count;
        graph->node_count = node_count;
        *place = out.place;
        if (out.distance < distance + TL_GRAZE) return true;
        tl_xy start = graph->nodes[index].start;
        if (!(distance < tl_min(limit, tl_xy_length(tl_xy_max(start - out.low, out.high - start))))) break;
    }
    return false;
}

static void eject(tl_graph *graph, tl_broad_phase *broad, uint32_t pair_index, bool placed, int64_t *tests_left) {
    tl_pair pair = graph->pairs[pair_index];
    const tl_world_settings *settings = &graph->input.world->settings;
    tl_node *node = &graph->nodes[pair.a];
    const tl_node *solid = &graph->nodes[pair.b];
    double limit = solid->flags & TL_NODE_TILE ? settings->tile_bias : settings->overlap_bias;
    if (placed) limit = NEARBY + 2 * tl_max(node->size[TL_X], node->size[TL_Y]);
    double depth = tl_node_depth(node, node->start, solid, solid->start);
    if (depth <= TL_SUNK) return;
    node->flags |= TL_NODE_EMBEDDED;
    tl_xy motion = (node->goal - node->start) - (solid->goal - solid->start);

    tl_xy place = {0, 0};
    bool found = depth <= limit && find_way_out(graph, broad, pair.a, limit, tests_left, &place);
    node = &graph->nodes[pair.a];
    if (found && (placed || tl_xy_dot(place - node->start, motion) <= 0)) {
        node->goal = place + (node->goal - node->start);
        node->start = place;
        node->flags |= TL_NODE_LIFTED;
        graph->node_flags |= TL_NODE_LIFTED;
        node->solver_flags = (node->solver_flags & ~(TL_ALL_SIDES | TL_SOLVER_TANGLED)) | TL_SOLVER_FRESH;
        tl_cover(graph, broad, pair.a, node->start, node->goal);
    } else if (placed) {
        /* It waits where it is, as a wall to others, and tries again in the next step. */
        node->goal = node->start;
        node->velocity = (tl_xy){0, 0};
        node->next_solver_flags |= TL_SOLVER_STUCK | (node->solver_flags & TL_SOLVER_RESIZED);
        node->flags |= TL_NODE_PARKED | TL_BODY_UNPUSHABLE;
        graph->node_flags |= TL_BODY_UNPUSHABLE;
        graph->pairs[pair_index].flags |= TL_PAIR_CRUSHED;
    }
}

void tl_eject(tl_graph *graph, tl_broad_phase *broad) {
    int64_t tests_left = MOST_TESTS;
    /* Kinematic bodies go first, because dynamic ones must then get clear of them. */
    for (uint32_t kind = TL_PAIR_MOVER; kind >= TL_PAIR_SOLID; kind >>= 1) {
        for (uint32_t i = 0; i < graph->pair_count && !graph->failed; i++) {
            const tl_pair *pair = &graph->pairs[i];
            const tl_node *a = &graph->nodes[pair->a];
            const tl_node *b = &graph->nodes[pair->b];
            if (!(pair->flags & kind) || !(pair->flags & TL_PAIR_OVERLAPPED || b->flags & TL_NODE_LIFTED)) continue;
            if (!ejects(graph, pair) || a->next_solver_flags & TL_SOLVER_STUCK || tl_pinned_sides(a, b)) continue;
            if (b->solver_flags & TL_SOLVER_RESIZED && tl_side_by_growth(graph, a, b)) continue;
            /* Only a framework leaves a body inside what has turned solid to it. */
            bool is_placed = !graph->input.world->filter || (a->solver_flags | b->solver_flags) & TL_SOLVER_FRESH ||
                             a->solver_flags & TL_SOLVER_STUCK;
            eject(graph, broad, i, is_placed, &tests_left);
        }
        tl_pair_grown(graph, broad);
    }
}
