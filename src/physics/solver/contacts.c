#include "physics/solver/contacts.h"

#include "physics/solver/overlaps.h"
#include "physics/solver/rows.h"

/* What bears on a bead from one end, directly or through the beads that it touches. */
enum {
    PUSH = 1,    /* Something that wanted to go further. */
    DRIVE = 2,   /* A push by something that was heading this way, and not merely in the way. */
    WALL = 4,    /* Something immovable. */
    INERTIA = 8, /* Something that was pushed along. */
};

/* Indices into tl_bead.forces, in step with tl_stop.upper. */
enum { FROM_BELOW, FROM_ABOVE };

/* tl_bead.contacts: what struck a bead, which decides how it rebounds, and the sides that it is blocked on. */
enum { HIT_BODY = 1, HIT_UNPUSHABLE = 2, HIT_IMMOVABLE = 4, HIT_BOUNDS = 8, BLOCKED_LOW = 16, BLOCKED_HIGH = 32 };

#define TOUCHING (4 * TL_ROUNDING)

/* Whether an immovable node moves against one side of a body, or is still crushing it there. */
static bool presses_on(const tl_node *a, const tl_node *b, uint32_t side) {
    double motion = (b->goal - b->start)[tl_axis_of(side)];
    return b->flags & TL_NODE_IMMOVABLE &&
           (a->solver_flags & side || (tl_is_high_side(side) ? motion < 0 : motion > 0));
}

static void crush(tl_graph *graph, tl_pair *pair, uint32_t side) {
    tl_node *a = &graph->nodes[pair->a];
    tl_node *b = &graph->nodes[pair->b];
    if (pair->flags & TL_PAIR_GIVEN && !presses_on(a, b, side)) return;
    bool separating = pair->flags & TL_PAIR_SEPARATING;
    if (separating && tl_solid_sides(a, b) != TL_ALL_SIDES && !(a->solver_flags & side)) return;
    if (separating && !(b->flags & TL_NODE_IMMOVABLE) && side & tl_axis_sides(TL_X)) {
        /* There is no room to part along x, but there may be along y. */
        pair->flags = (pair->flags & ~TL_ALL_SIDES) | (tl_facing_sides(graph, pair) & tl_axis_sides(TL_Y));
        return;
    }
    pair->flags |= TL_PAIR_CRUSHED;
    a->next_solver_flags |= side;
    if (!(b->flags & TL_BODY_KINEMATIC)) b->next_solver_flags |= tl_opposite_sides(side);
}

static inline void record(tl_pair *pair, uint32_t side, bool held_ahead, bool held_behind, double depth) {
    uint32_t held = (held_ahead ? side : 0) | (held_behind ? tl_opposite_sides(side) : 0);
    /* A round pair can press on both axes. It keeps the side that it has. */
    if (pair->flags & TL_PAIR_PRESSED && !(pair->flags & TL_PAIR_SEPARATING)) return;
    pair->flags = (pair->flags & ~TL_ALL_SIDES) | side | TL_PAIR_PRESSED | held << TL_PAIR_HELD_SHIFT;
    pair->depth = (float)tl_max(depth, 0);
}

/* Finds what each bead brings of itself, and readies it for the velocities. */
static void find_forces(tl_chain *chain) {
    for (tl_bead *bead = chain->beads, *end = bead + chain->bead_count; bead < end; bead++) {
        uint32_t both = (bead->stubborn ? WALL : 0) | (bead->pool ? INERTIA : 0);
        tl_xy beyond = bead->want - (tl_xy){bead->value, bead->start};
        /* The first bit of each is a push, and the second makes it a drive. */
        uint32_t up = tl_xy_bits(beyond > (tl_xy){TL_ROUNDING, 0});
        uint32_t down = tl_xy_bits(beyond < (tl_xy){-TL_ROUNDING, 0});
        bead->forces[FROM_BELOW] = (uint8_t)(both | (up & (up << 1 | PUSH)));
        bead->forces[FROM_ABOVE] = (uint8_t)(both | (down & (down << 1 | PUSH)));
        bead->contacts = 0;
        bead->low = -__builtin_inf();
        bead->high = __builtin_inf();
    }
}

/* Keeps only the links whose ends touch, and carries forces along them. */
static void spread_forces(tl_line *line) {
    tl_chain *chain = &line->chain;
    for (uint32_t i = 0; i < line->stop_count; i++) {
        const tl_stop *stop = &line->stops[i];
        double breach = tl_stop_breach(stop, stop->bead->value);
        if (breach >= -TOUCHING) stop->bead->forces[stop->upper] |= breach > TL_SUNK ? WALL | PUSH : WALL;
    }

    tl_link *first = chain->sorted;
    tl_link *kept = first;
    for (const tl_link *link = first, *end = first + chain->sorted_count; link < end; link++) {
        uint32_t touches = -(uint32_t)(tl_link_breach(link) >= -TOUCHING);
        link->high->forces[FROM_BELOW] |= link->low->forces[FROM_BELOW] & touches;
        *kept = *link;
        kept -= (int32_t)touches;
    }
    chain->sorted_count = (uint32_t)(kept - first);
    while (kept > first) {
        kept--;
        kept->low->forces[FROM_ABOVE] |= kept->high->forces[FROM_ABOVE];
    }
}

/* Marks the stops that stopped motion, and bounds each bead's velocity by theirs. Returns whether any moves. */
static bool press_stops(tl_graph *graph, tl_line *line, int axis) {
    bool any_moves = false;
    for (uint32_t i = 0; i < line->stop_count; i++) {
        const tl_stop *stop = &line->stops[i];
        tl_bead *bead = stop->bead;
        double breach = tl_stop_breach(stop, bead->value);
        if (breach < -TOUCHING || !(breach > TL_SUNK || bead->forces[!stop->upper] & PUSH)) continue;

        tl_pair *pair = &graph->pairs[stop->pair];
        const tl_node *wall = &graph->nodes[pair->b];
        uint32_t side = tl_low_side(axis) << stop->upper;
        record(pair, side, true, bead->forces[!stop->upper] & WALL, tl_stop_breach(stop, bead->want));
        if (breach > TL_SUNK) crush(graph, pair, side);
        graph->nodes[pair->a].blocked |= side;
        bead->contacts |= wall->flags & TL_NODE_BOUNDS ? HIT_BOUNDS : wall->flags & TL_NODE_TILE ? 0 : HIT_IMMOVABLE;
        double velocity = tl_node_velocity(wall)[axis];
        if (stop->upper) {
            bead->high = tl_min(bead->high, velocity);
        } else {
            bead->low = tl_max(bead->low, velocity);
        }
        any_moves |= velocity != 0;
    }
    return any_moves;
}

/* A body is blocked when it is stopped, not when it is loaded or rammed. */
static inline uint32_t is_blocked(uint32_t behind, uint32_t ahead) {
    return ((behind & DRIVE) != 0) | (((behind & PUSH) != 0) & ((ahead & WALL) != 0));
}

static inline bool is_pressed(const tl_link *link) {
    uint32_t below = link->low->forces[FROM_BELOW];
    uint32_t above = link->high->forces[FROM_ABOVE];
    return ((below != 0) & (above != 0) & (below | above) & PUSH) | (tl_link_breach(link) > TL_SUNK);
}

/* Keeps only the links that stopped motion, and blocks their ends. Returns whether any is broken. */
static bool press_links(tl_chain *chain) {
    tl_link *kept = chain->sorted;
    bool any_broken = false;
    for (const tl_link *link = kept, *end = link + chain->sorted_count; link < end; link++) {
        if (!is_pressed(link)) continue;
        tl_bead *low = link->low;
        tl_bead *high = link->high;
        uint32_t below = low->forces[FROM_BELOW];
        uint32_t above = high->forces[FROM_ABOVE];
        any_broken |= tl_link_breach(link) > TL_SUNK;
        low->contacts |= HIT_BODY << high->stubborn | is_blocked(below, above) * BLOCKED_HIGH;
        high->contacts |= HIT_BODY << low->stubborn | is_blocked(above, below) * BLOCKED_LOW;
        *kept++ = *link;
    }
    chain->sorted_count = (uint32_t)(kept - chain->sorted);
    return any_broken;
}

static void record_links(tl_graph *graph, tl_line *line, int axis) {
    for (const tl_link *link = line->chain.sorted, *end = link + line->chain.sorted_count; link < end; link++) {
        bool broken = tl_link_breach(link) > TL_SUNK;
        if (!broken && !(graph->input.wanted_events & TL_EVENT_COLLIDE)) continue;
        tl_pair *pair = &graph->pairs[link->pair];
        bool a_is_low = pair->a == link->low->node;
        uint32_t side = tl_low_side(axis) << a_is_low;
        uint32_t below = link->low->forces[FROM_BELOW];
        uint32_t above = link->high->forces[FROM_ABOVE];
        record(pair, side, (a_is_low ? above : below) & WALL, (a_is_low ? below : above) & WALL,
               link->low->want + link->span - link->high->want);
        if (broken) crush(graph, pair, side);
    }
}

/* `bead` holds a body's velocity before the impact, and the one that it shares with what stopped it. */
static inline double velocity_after(const tl_graph *graph, const tl_bead *bead, tl_node *node, int axis) {
    const tl_world *world = graph->input.world;
    const tl_body *body = tl_node_body(graph, node);
    double shared = bead->value;
    tl_node_set_support(node, axis, shared);
    bool at_bounds = bead->contacts & HIT_BOUNDS && node->flags & TL_BODY_BOUNDS_BOUNCE;
    double bounce = TL_ON(*(at_bounds ? &body->bounds_bounce : &body->bounce), axis);
    double velocity = shared;
    if (bounce != 0 && !(node->follows >> axis & 1)) {
        double change = shared - bead->want;
        double rebound = change * bounce;
        /* Between free bodies even the weakest rebound counts, or momentum would be lost. */
        bool on_wall = bead->forces[change < 0 ? FROM_ABOVE : FROM_BELOW] & WALL;
        tl_xy pulls = tl_body_pull(world, body);
        /* A slope turns the pull on one axis onto both. */
        double pull =
            node->flags & TL_NODE_GLANCED ? tl_xy_length(pulls) : tl_abs(axis == TL_X ? pulls[TL_X] : pulls[TL_Y]);
        if (on_wall && tl_abs(rebound) <= pull * graph->input.dt * TL_REST_MARGIN) {
            rebound = 0;
        } else if (world->settings.phaser_rebound && bead->contacts & (HIT_UNPUSHABLE | HIT_IMMOVABLE)) {
            bool deadlock = bead->stubborn && !(bead->contacts & HIT_IMMOVABLE);
            rebound = bead->want * change < 0 && !deadlock ? -bead->want * bounce : 0;
        }
        velocity += rebound;
    }
    return bead->contacts & (HIT_BODY | HIT_UNPUSHABLE | HIT_IMMOVABLE) ? velocity * TL_ON(body->slide, axis)
                                                                        : velocity;
}

/*
 * Gives the nodes their positions, and the beads the velocities that they want. Returns the ends that any of those
 * leads away from, with a bit for each.
 */
static uint32_t turn_to_velocities(tl_graph *graph, tl_line *line, int axis) {
    tl_chain *chain = &line->chain;
    tl_node *nodes = graph->nodes;
    tl_xy_mask ways = {0, 0};
    for (tl_bead *bead = chain->beads, *end = bead + chain->bead_count; bead < end; bead++) {
        tl_node *node = &nodes[bead->node];
        double velocity = TL_ON(node->velocity, axis);
        TL_ON(node->goal, axis) = bead->value;
        node->blocked |= bead->contacts / BLOCKED_LOW << 2 * axis;
        node->bead = NULL;
        bead->want = velocity;
        bead->start = 0;
        bead->mass = &node->mass; /* New pairs may have moved the nodes. */
        ways |= (tl_xy){velocity, -velocity} > 0;
    }
    return tl_xy_bits(ways);
}

/* With `all_head_up`, what is pushed up against a wall is known to stop. A heap on a floor then needs no links. */
static void link_velocities(tl_chain *chain, bool all_head_up) {
    tl_link *kept = chain->sorted;
    for (const tl_link *link = kept, *end = link + chain->sorted_count; link < end; link++) {
        if (all_head_up && link->low->forces[FROM_BELOW] & PUSH && link->high->forces[FROM_ABOVE] & WALL) {
            link->low->high = 0;
        } else {
            *kept++ = (tl_link){.low = link->low, .high = link->high};
        }
    }
    chain->sorted_count = (uint32_t)(kept - chain->sorted);
}

static void give_velocities(tl_graph *graph, tl_line *line, int axis) {
    for (tl_bead *bead = line->chain.beads, *end = bead + line->chain.bead_count; bead < end; bead++) {
        tl_node *node = &graph->nodes[bead->node];
        /* Phaser also turns back a body that it found outside the bounds already heading in. */
        bool brought_in =
            bead->contacts & HIT_BOUNDS && node->flags & TL_NODE_LIFTED && graph->input.world->settings.phaser_rebound;
        if (brought_in) bead->value = 0;
        if (bead->value != bead->want) TL_ON(node->velocity, axis) = velocity_after(graph, bead, node, axis);
    }
}

void tl_press(tl_graph *graph, tl_line *line, int axis) {
    tl_chain *chain = &line->chain;
    find_forces(chain);
    spread_forces(line);
    bool walls_move = press_stops(graph, line, axis);
    if (press_links(chain) || graph->input.wanted_events & TL_EVENT_COLLIDE) record_links(graph, line, axis);
    uint32_t ways = turn_to_velocities(graph, line, axis);
    if (ways == 0 && !walls_move) return;
    if (ways != 0) tl_hand_hits_on(graph, chain, axis, WALL);
    link_velocities(chain, ways == 1 << FROM_BELOW && !walls_move && !chain->has_stubborn);
    tl_chain_solve(chain, 0);
    give_velocities(graph, line, axis);
}
