/* From a solved chain: which contacts stopped motion, which were crushed, and the velocities that follow. */
#include "core/compiler.h"
#include "physics/solver.h"

/* What bears on a bead from one end, directly or through the beads that it touches. */
enum {
    PUSH = 1,    /* Something that wanted to go further. */
    WALL = 2,    /* Something immovable. */
    INERTIA = 4, /* Something that was pushed along. */
    DRIVE = 8,   /* A push by something that was heading this way, and not merely in the way. */
};

/* Indices into tl_bead.forces, in step with tl_stop.upper. */
enum { FROM_BELOW, FROM_ABOVE };

/* tl_bead.contacts: what struck a bead, which decides how it rebounds, and the sides that it is blocked on. */
enum { HIT_BODY = 1, HIT_UNPUSHABLE = 2, HIT_IMMOVABLE = 4, HIT_BOUNDS = 8, BLOCKED_SHIFT = 4 };

#define TOUCHING (4 * TL_ROUNDING)
/* A resting body's rebound equals what gravity adds, but for rounding. */
#define REST_MARGIN (1 + 1e-9)

TL_COLD static void crush(tl_solver *solver, tl_pair *pair, uint32_t side) {
    tl_node *a = &solver->nodes[pair->a];
    tl_node *b = &solver->nodes[pair->b];
    bool mending = pair->flags & TL_PAIR_MENDING;
    if (mending && tl_solid_sides(a, b) != TL_ALL_SIDES && !(a->memory & side)) return;
    if (mending && !(b->flags & TL_NODE_IMMOVABLE) && side & tl_axis_sides(TL_X)) {
        /* There is no room to part along x, but there may be along y. */
        pair->flags = (pair->flags & ~TL_ALL_SIDES) | (tl_facing_sides(solver, pair) & tl_axis_sides(TL_Y));
        return;
    }
    pair->flags |= TL_PAIR_CRUSHED;
    a->outcome |= side;
    if (!(b->flags & TL_BODY_KINEMATIC)) b->outcome |= tl_opposite_sides(side);
}

static inline void record(tl_pair *pair, uint32_t side, bool held_ahead, bool held_behind, double depth) {
    uint32_t held = (held_ahead ? side : 0) | (held_behind ? tl_opposite_sides(side) : 0);
    /* A round pair can press on both axes. It keeps the side that it has. */
    if (pair->flags & TL_PAIR_PRESSED && !(pair->flags & TL_PAIR_MENDING)) return;
    pair->flags = (pair->flags & ~TL_ALL_SIDES) | side | TL_PAIR_PRESSED | held << TL_PAIR_HELD_SHIFT;
    pair->depth = (float)tl_max(depth, 0);
}

/* Keeps only the links whose ends touch, and carries forces along them. */
TL_NOINLINE static void spread_forces(tl_solver *solver) {
    tl_chain *chain = &solver->chain;
    tl_bead *beads = chain->beads;
    for (tl_bead *bead = beads, *end = beads + chain->bead_count; bead < end; bead++) {
        uint32_t both = (bead->stubborn ? WALL : 0) | (bead->pooled ? INERTIA : 0);
        tl_xy want = {bead->want, -bead->want};
        uint32_t pushes = tl_xy_bits(want - (tl_xy){bead->value, -bead->value} > TL_ROUNDING);
        uint32_t drives = pushes & tl_xy_bits(want > (tl_xy){bead->start, -bead->start});
        bead->forces[FROM_BELOW] = (uint8_t)(both | (pushes & 1) * PUSH | (drives & 1) * DRIVE);
        bead->forces[FROM_ABOVE] = (uint8_t)(both | (pushes >> 1) * PUSH | (drives >> 1) * DRIVE);
        bead->contacts = 0;
        bead->low = -__builtin_inf();
        bead->high = __builtin_inf();
    }
    for (uint32_t i = 0; i < solver->stop_count; i++) {
        const tl_stop *stop = &solver->stops[i];
        double breach = tl_stop_breach(stop, beads[stop->bead].value);
        if (breach >= -TOUCHING) beads[stop->bead].forces[stop->upper] |= breach > TL_SUNK ? WALL | PUSH : WALL;
    }

    tl_link *links = chain->sorted;
    uint32_t touching = 0;
    for (uint32_t i = 0, count = chain->sorted_count; i < count; i++) {
        tl_link link = links[i];
        bool touches = beads[link.low].value + link.span - beads[link.high].value >= -TOUCHING;
        beads[link.high].forces[FROM_BELOW] |= beads[link.low].forces[FROM_BELOW] & -touches;
        links[touching] = link;
        touching += touches;
    }
    chain->sorted_count = touching;
    for (uint32_t i = touching; i-- > 0;)
        beads[links[i].low].forces[FROM_ABOVE] |= beads[links[i].high].forces[FROM_ABOVE];
}

/* Marks the stops that stopped motion, and bounds each bead's velocity by theirs. Returns whether any moves. */
TL_NOINLINE static bool press_stops(tl_solver *solver, int axis) {
    bool any_moves = false;
    for (uint32_t i = 0; i < solver->stop_count; i++) {
        const tl_stop *stop = &solver->stops[i];
        tl_bead *bead = &solver->chain.beads[stop->bead];
        double breach = tl_stop_breach(stop, bead->value);
        if (breach < -TOUCHING || !(breach > TL_SUNK || bead->forces[!stop->upper] & PUSH)) continue;

        tl_pair *pair = &solver->pairs[stop->pair];
        const tl_node *wall = &solver->nodes[pair->b];
        uint32_t side = tl_low_side(axis) << stop->upper;
        record(pair, side, true, bead->forces[!stop->upper] & WALL, tl_stop_breach(stop, bead->want));
        if (breach > TL_SUNK) crush(solver, pair, side);
        solver->nodes[pair->a].blocked |= side;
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

/* Marks the links that stopped motion, and keeps only those, with no span, for the velocities. */
TL_NOINLINE static void press_links(tl_solver *solver, int axis) {
    tl_chain *chain = &solver->chain;
    bool recording = solver->wanted_events & TL_EVENT_COLLIDE;
    tl_bead *beads = chain->beads;
    tl_link *links = chain->sorted;
    uint32_t pressed = 0;
    for (uint32_t i = 0, count = chain->sorted_count; i < count; i++) {
        tl_link link = links[i];
        tl_bead *low = &beads[link.low];
        tl_bead *high = &beads[link.high];
        uint32_t below = low->forces[FROM_BELOW];
        uint32_t above = high->forces[FROM_ABOVE];
        bool broken = low->value + link.span - high->value > TL_SUNK;
        if (!broken && !(below && above && (below | above) & PUSH)) continue;

        if (recording || broken) {
            tl_pair *pair = &solver->pairs[link.pair];
            bool a_is_low = pair->a == low->node;
            uint32_t side = tl_low_side(axis) << a_is_low;
            record(pair, side, (a_is_low ? above : below) & WALL, (a_is_low ? below : above) & WALL,
                   low->want + link.span - high->want);
            if (broken) crush(solver, pair, side);
        }
        low->contacts |= HIT_BODY << high->stubborn | is_blocked(below, above) * tl_high_side(axis) << BLOCKED_SHIFT;
        high->contacts |= HIT_BODY << low->stubborn | is_blocked(above, below) * tl_low_side(axis) << BLOCKED_SHIFT;
        link.span = 0;
        links[pressed++] = link;
    }
    chain->sorted_count = pressed;
}

/* `bead` holds a body's velocity before the impact, and the one that it shares with what stopped it. */
static inline double velocity_after(const tl_solver *solver, const tl_bead *bead, const tl_node *node, int axis) {
    const tl_world *world = solver->world;
    tl_body *body = tl_node_body(solver, node);
    double shared = bead->value;
    TL_ON(body->support_velocity, axis) = shared;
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
        if (on_wall && tl_abs(rebound) <= pull * solver->dt * REST_MARGIN) {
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

TL_NOINLINE void tl_solver_press(tl_solver *solver, int axis) {
    tl_chain *chain = &solver->chain;
    spread_forces(solver);
    bool any_moves = press_stops(solver, axis);
    press_links(solver, axis);

    tl_node *nodes = solver->nodes;
    tl_bead *beads = chain->beads;
    const tl_bead *end = beads + chain->bead_count;
    for (tl_bead *bead = beads; bead < end; bead++) {
        tl_node *node = &nodes[bead->node];
        TL_ON(node->goal, axis) = bead->value;
        node->blocked |= bead->contacts >> BLOCKED_SHIFT;
        bead->want = TL_ON(node->velocity, axis);
        bead->start = 0;
        node->bead = TL_NONE;
        any_moves |= bead->want != 0;
    }
    if (!any_moves) return;
    tl_chain_solve(chain, 0);
    for (tl_bead *bead = beads; bead < end; bead++) {
        tl_node *node = &nodes[bead->node];
        /* Phaser also turns back a body that it found outside the bounds already heading in. */
        bool brought_in =
            bead->contacts & HIT_BOUNDS && node->flags & TL_NODE_SHIFTED && solver->world->settings.phaser_rebound;
        if (brought_in) bead->value = 0;
        if (bead->value != bead->want) TL_ON(node->velocity, axis) = velocity_after(solver, bead, node, axis);
    }
}
