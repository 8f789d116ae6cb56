#include "physics/solver/carry.h"

#include "physics/filter/colliders.h"
#include "physics/solver/node_shape.h"
#include "physics/solver/overlaps.h"
#include "physics/solver/piece_pairs.h"

static void carry(tl_graph *graph, tl_broad_phase *broad, uint32_t index, tl_xy distance) {
    if (graph->nodes[index].flags & TL_NODE_IMMOVABLE || graph->nodes[index].next_solver_flags & TL_SOLVER_STUCK)
        return;
    tl_graph_add_carry(graph, index, distance);
    tl_cover(graph, broad, index, graph->nodes[index].start, graph->nodes[index].goal);
}

/* Where a body means to go by itself. */
static tl_xy own_motion(const tl_graph *graph, uint32_t index) {
    const tl_node *node = &graph->nodes[index];
    tl_xy motion = node->goal - node->start;
    const tl_carry *range = &graph->carries[index];
    return node->flags & TL_NODE_CARRIED ? motion - (range->low + range->high) : motion;
}

/* The side of `a` that squarely faces `b`, or zero, and the gap between them. */
static uint32_t facing_side(const tl_graph *graph, const tl_pair *pair, double *gap) {
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    *gap = 0;
    if (pair->flags & TL_PAIR_OVERLAPPED) return pair->flags & TL_ALL_SIDES;
    if (pair->flags & TL_PAIR_GIVEN) {
        uint32_t side = pair->flags & TL_ALL_SIDES;
        double through = tl_depth_through(tl_node_box(a, a->start), tl_node_box(b, b->start), side);
        if (through < -TL_SUNK) *gap = -through;
        return tl_swept_cross_depth(a, b, tl_axis_of(side)) > TL_GRAZE ? side : 0;
    }
    if (b->piece) return tl_side_facing_piece(graph, a, b, gap);
    tl_xy depths = tl_node_box_depths(a, a->start, b, b->start);
    double depth = tl_node_depth(a, a->start, b, b->start);
    int axis = depths[TL_Y] <= depths[TL_X];
    if (tl_max(depths[TL_X], depths[TL_Y]) <= TL_GRAZE) return 0;
    if (depth < -TL_SUNK) *gap = -depth;
    return tl_facing_sides(graph, pair) & tl_axis_sides(axis) & tl_solid_sides(a, b);
}

/* A callback may have started a jump since the step began, so settling looks at the velocity again. */
static bool clings_to(const tl_graph *graph, const tl_node *node, uint32_t side) {
    return node->solver_flags >> TL_SOLVER_CLING_SHIFT & side &&
           (graph->input.dt != 0 || tl_clinging_sides(graph->input.world, tl_node_body(graph, node)) & side);
}

/* A rider on a floor that drops away takes the floor's velocity, and no resting rider bounces. */
static void keep_up(tl_node *rider, const tl_node *floor, uint32_t side) {
    int axis = side >= TL_SIDE_UP;
    double own = TL_ON(rider->velocity, axis);
    double other = floor->flags & (TL_NODE_TILE | TL_BODY_STATIC) ? 0 : TL_ON(floor->velocity, axis);
    TL_ON(rider->velocity, axis) = side == tl_high_side(axis) ? tl_max(own, other) : tl_min(own, other);
    tl_node_set_support(rider, axis, other);
    if (!(rider->solver_flags & TL_SOLVER_FRESH) || TL_ON(rider->velocity, axis) != own) rider->follows |= 1u << axis;
}

/* In Phaser only an immovable body carries sideways. A belt is ours, and a game may ask for the rest. */
static bool carries_stacks(const tl_graph *graph, const tl_node *carrier) {
    const tl_world *world = graph->input.world;
    if (!world->settings.phaser_rebound) return true;
    tl_xy belt = carrier->flags & TL_NODE_TILE ? carrier->belt : tl_node_body(graph, carrier)->surface_velocity;
    return world->filter && world->filter->span == TL_SPAN_STEP && (belt[TL_X] != 0 || world->filter->carries_stacks);
}

/* For a rider that its framework has carried already, but not the stack on it. Its goal stays as it is. */
static void note_carry(tl_graph *graph, uint32_t index, tl_xy distance) {
    tl_node *node = &graph->nodes[index];
    tl_carry *range = &graph->carries[index];
    if (node->flags & TL_NODE_IMMOVABLE) return;
    if (!(node->flags & TL_NODE_CARRIED)) *range = (tl_carry){0};
    node->flags |= TL_NODE_CARRIED;
    range->low = tl_xy_min(range->low, distance);
    range->high = tl_xy_max(range->high, distance);
}

/* A body is carried from the step in which it lands. */
static void ride(tl_graph *graph, tl_broad_phase *broad, const tl_pair *pair) {
    double gap = 0;
    uint32_t side = facing_side(graph, pair, &gap);
    if (side == 0) return;
    int axis = side >= TL_SIDE_UP;
    double toward = side == tl_high_side(axis) ? 1 : -1;
    tl_node *rider = &graph->nodes[pair->a];
    const tl_node *carrier = &graph->nodes[pair->b];
    tl_xy moved = carrier->goal - carrier->start;
    bool presses = (own_motion(graph, pair->a) - moved)[axis] * toward > gap + TL_ROUNDING;
    bool clings = gap == 0 && clings_to(graph, rider, side);
    bool was_carried =
        rider->solver_flags & TL_SOLVER_CARRIED && gap == 0 && axis == TL_Y && carries_stacks(graph, carrier);
    if (!presses && !clings && !was_carried) return;

    /* A body does not stand on a ceiling that it bumps. Phaser's platforms carry it all the same. */
    const tl_world_settings *settings = &graph->input.world->settings;
    double weight = tl_body_pull(graph->input.world, tl_node_body(graph, rider))[axis] * toward;
    if (weight < 0 && (!settings->phaser_rebound || carrier->flags & TL_NODE_TILE)) return;

    tl_xy distance = carrier->belt * graph->input.dt;
    if (carrier->flags & TL_NODE_TILE) {
        /* A layer has no flags, so its rider's decides. */
        if (!(rider->flags & TL_BODY_CARRIES_WRITES)) moved = (tl_xy){0, 0};
        distance[TL_X] += moved[TL_X];
    } else {
        const tl_body *body = tl_node_body(graph, carrier);
        if (!(carrier->flags & TL_BODY_CARRIES_WRITES)) moved -= body->written;
        /* Friction lets a body slide on a wall, but sideways gravity makes that its floor. */
        bool is_floor = !settings->phaser_rebound && settings->gravity[TL_Y] == 0 && settings->gravity[axis] != 0;
        distance = body->surface_velocity * graph->input.dt + (is_floor ? moved : moved * body->friction);
    }
    TL_ON(distance, axis) = 0;
    if (clings) {
        /* If the floor drops away the rider keeps up, and presses on it as hard as it would at rest. */
        const tl_body *body = tl_node_body(graph, rider);
        tl_xy lag = moved - body->velocity * graph->input.dt;
        tl_xy pressed = lag + tl_body_pull(graph->input.world, body) * graph->input.dt * graph->input.dt;
        if (TL_ON(lag, axis) * toward >= 0) TL_ON(distance, axis) = TL_ON(pressed, axis);
        keep_up(rider, carrier, side);
    }
    if (was_carried) note_carry(graph, pair->a, distance * (tl_xy){1, 0});
    else carry(graph, broad, pair->a, distance);
    if (rider->flags & TL_NODE_CARRIED) {
        rider->flags |= TL_NODE_RIDES;
        graph->carries[pair->a].bears_stack |= carries_stacks(graph, carrier);
    }
    graph->node_flags |= TL_NODE_RIDES;
}

static void ride_sensor(tl_graph *graph, tl_broad_phase *broad, uint32_t index, const tl_node *sensor) {
    uint32_t belt = TL_BODY_SENSOR | TL_NODE_CARRIER;
    if ((sensor->flags & belt) != belt || sensor->flags & TL_NODE_TILE || index >= graph->input.count) return;
    carry(graph, broad, index, tl_node_body(graph, sensor)->surface_velocity * graph->input.dt);
}

/* How far a body has been moved along an axis from where it meant to go by itself, within what carries it. */
static double carried_distance(const tl_graph *graph, uint32_t index, int axis) {
    const tl_node *node = &graph->nodes[index];
    const tl_carry *range = &graph->carries[index];
    if (!(node->flags & TL_NODE_CARRIED)) return 0;
    const tl_body *body = tl_node_body(graph, node);
    tl_xy moved = node->goal - body->position;
    if (node->solver_flags & TL_SOLVER_CARRIED)
        moved = node->goal - (body->anchor + body->written + body->velocity * graph->input.dt);
    return tl_xy_max(tl_xy_min(moved, range->high), range->low)[axis];
}

/* Carries the other body of a pair if it stands on `base`. Returns whether that has yet to be passed on. */
static bool carry_upper(tl_graph *graph, tl_broad_phase *broad, tl_pair *pair, uint32_t base, int axis) {
    uint32_t index = pair->a == base ? pair->b : pair->a;
    tl_node *upper = &graph->nodes[index];
    if (upper->flags & (TL_NODE_IMMOVABLE | TL_NODE_QUEUED) || upper->next_solver_flags & TL_SOLVER_STUCK) return false;
    if (axis == TL_Y) {
        double gap = 0;
        uint32_t side = facing_side(graph, pair, &gap) & tl_axis_sides(TL_Y);
        if (pair->a == base) side = tl_opposite_sides(side);
        if (gap != 0 || !clings_to(graph, upper, side)) return false;
        keep_up(upper, &graph->nodes[base], side);
        pair->flags |= TL_PAIR_STACKED;
    }
    if (!(pair->flags & TL_PAIR_STACKED)) return false;

    tl_xy distance = {0, 0};
    TL_ON(distance, axis) = carried_distance(graph, base, axis);
    tl_xy pushed_to = upper->goal;
    tl_graph_add_carry(graph, index, distance);
    /* Being pushed along and being carried along do not add up. */
    tl_xy aim = tl_node_body(graph, upper)->position + distance;
    upper->goal = tl_xy_max(tl_xy_min(upper->goal, tl_xy_max(aim, pushed_to)), tl_xy_min(aim, pushed_to));
    tl_cover(graph, broad, index, upper->start, upper->goal);
    return true;
}

/* Takes back from an upper body what it was carried beyond its base. Returns whether there was any. */
static bool hold_upper(tl_graph *graph, tl_broad_phase *broad, uint32_t index, uint32_t base) {
    if (!(graph->nodes[base].flags & TL_NODE_CARRIED)) return false;
    const tl_carry *range = &graph->carries[base];
    double carried = carried_distance(graph, base, TL_X);
    double shortfall = (range->low + range->high)[TL_X] - carried;
    double excess = carried_distance(graph, index, TL_X) - carried;
    if (!(tl_abs(shortfall) > TL_ROUNDING && tl_abs(excess) > TL_ROUNDING && shortfall * excess > 0)) return false;
    TL_ON(graph->nodes[index].goal, TL_X) -= excess;
    tl_cover(graph, broad, index, graph->nodes[index].start, graph->nodes[index].goal);
    return true;
}

static void enqueue(tl_graph *graph, uint32_t index, uint32_t *queued) {
    graph->nodes[index].flags |= TL_NODE_QUEUED;
    graph->picks[(*queued)++] = index;
}

/* A search upward from the riders, which carries what it finds, or with `holds` only holds it back. */
static bool search_stacks(tl_graph *graph, tl_broad_phase *broad, int axis, bool holds) {
    if (!tl_graph_build_adjacency(graph, TL_PAIR_SOLID, 0)) return false;

    bool has_held = false;
    uint32_t queued = 0;
    for (uint32_t i = 0; i < graph->input.count; i++) {
        if (tl_graph_has_flag(graph, i, TL_NODE_RIDES) && (axis == TL_Y || graph->carries[i].bears_stack))
            enqueue(graph, i, &queued);
    }
    uint32_t rider_count = queued;
    for (uint32_t head = 0; head < queued; head++) {
        uint32_t base = graph->picks[head];
        for (uint32_t i = graph->nodes[base].first_pair; i != TL_NONE;
             i = graph->next_pairs[i][graph->pairs[i].b == base]) {
            tl_pair *pair = &graph->pairs[i];
            uint32_t upper = pair->a == base ? pair->b : pair->a;
            if (!holds) {
                if (carry_upper(graph, broad, pair, base, axis)) enqueue(graph, upper, &queued);
            } else if (pair->flags & TL_PAIR_STACKED && !(graph->nodes[upper].flags & TL_NODE_QUEUED)) {
                has_held |= head >= rider_count && hold_upper(graph, broad, upper, base);
                enqueue(graph, upper, &queued);
            }
        }
    }
    for (uint32_t i = 0; i < queued; i++) graph->nodes[graph->picks[i]].flags &= ~TL_NODE_QUEUED;
    tl_pair_grown(graph, broad);
    return holds ? has_held : queued > rider_count;
}

bool tl_carry_stacks(tl_graph *graph, tl_broad_phase *broad, int axis) {
    return search_stacks(graph, broad, axis, false);
}

bool tl_hold_stacks(tl_graph *graph, tl_broad_phase *broad) { return search_stacks(graph, broad, TL_X, true); }

void tl_carry_riders(tl_graph *graph, tl_broad_phase *broad) {
    for (uint32_t i = 0; i < graph->pair_count; i++) {
        const tl_pair *pair = &graph->pairs[i];
        const tl_node *a = &graph->nodes[pair->a];
        const tl_node *b = &graph->nodes[pair->b];
        if (!((a->flags | b->flags) & TL_NODE_CARRIER)) continue;
        if (pair->flags & TL_PAIR_SOLID) {
            ride(graph, broad, pair);
        } else if (pair->flags & TL_PAIR_OVERLAPPED) {
            ride_sensor(graph, broad, pair->a, b);
            ride_sensor(graph, broad, pair->b, a);
        }
    }
    if (graph->node_flags & TL_NODE_RIDES) tl_carry_stacks(graph, broad, TL_Y);
    tl_pair_grown(graph, broad);
}
