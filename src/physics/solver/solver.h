/* The scratch that one solve works in, and the phases that share it. docs/physics-solver.md tells how they fit. */
#ifndef TICKLOOM_PHYSICS_SOLVER_H
#define TICKLOOM_PHYSICS_SOLVER_H

#include "core/compiler.h"
#include "geometry/shape.h"
#include "physics/index/grid.h"
#include "physics/solver/chain.h"
#include "physics/step.h"

/* A body beyond this, or one that is not finite, meets nothing. */
#define TL_FARTHEST 1e18

/* tl_node.flags, above the body's own. */
enum {
    TL_NODE_TILE = 1 << 20, /* Stands for a tile, or with the next flag for a side of the bounds. */
    TL_NODE_BOUNDS = 1 << 21,
    TL_NODE_TOUCHES = 1 << 22,        /* A tile that gives TL_EVENT_TILE. */
    TL_NODE_GROWN = 1 << 23,          /* Its reach has outgrown what was looked up. */
    TL_NODE_CARRIED = 1 << 24,        /* Its carry range is in use. */
    TL_NODE_CARRIER = 1 << 25,        /* May carry what is on it. */
    TL_NODE_HOPS = 1 << 26,           /* Was written to a place that so far looks free. */
    TL_NODE_TRACED = 1 << 27,         /* Follows its true path, not one axis and then the other. */
    TL_NODE_PARKED = 1 << 28,         /* Must not be traced any further. */
    TL_NODE_SHIFTED = 1 << 29,        /* Was lifted out of a solid or into the bounds. */
    TL_NODE_RIDES = 1 << 30,          /* Stands on a carrier, or on something that does. */
    TL_NODE_GLANCED = TL_BODY_PLACED, /* Has slid off something round. A node has no use for the body's flag. */
    TL_NODE_LAYER = 1 << 15,          /* A tile from the filter, which may move. */
    TL_NODE_PROP = 1 << 16,           /* With TL_NODE_TILE: stands for all that a sleeper rests on. */
    TL_NODE_IMMOVABLE = TL_BODY_KINEMATIC | TL_BODY_STATIC | TL_NODE_TILE,
};

/* tl_solver.states. With none of these, a body is awake and has met nothing. */
enum {
    TL_STATE_MET = 1,      /* Has a node, and is written back from it. */
    TL_STATE_ASLEEP = 2,   /* Was asleep, and nothing has moved it. With a node, it stands on a prop. */
    TL_STATE_UNLISTED = 4, /* Was asleep, and has not been paired with scenery or with others that are unlisted. */
    TL_STATE_ABSENT = 8,   /* Takes no part. */
    TL_STATE_RESTING = 16, /* Falls asleep if what stopped it is asleep. */
    TL_STATE_DROWSY = 32,  /* Began the step still, and nothing has carried or pushed it. */
    TL_STATE_SEEN = 64,    /* By a search that is under way. */
};

/* A body, or a tile or bound as one body meets it. Bodies come first, and only those that are met are filled in. */
typedef struct tl_node {
    tl_xy start, goal, size;
    union {
        tl_xy velocity; /* Of a body. */
        tl_xy belt;     /* Of a tile. */
    };
    uint32_t flags;
    tl_bead *bead; /* In the axis being solved, or NULL. */
    uint32_t slot; /* Of the body or the map. */
    uint32_t generation;
    uint32_t first_pair; /* Once pairs are linked. */
    union {
        struct {
            uint32_t category, mask;
        };
        struct {
            int32_t column, row;
        };
    };
    uint16_t solver_flags, next_solver_flags;
    uint8_t blocked;
    uint8_t listed_bounds; /* The sides of the bounds that it has been paired with. */
    uint8_t follows;       /* A bit for each axis on which it keeps up with a carrier, and so does not bounce. */
    double mass;
} tl_node;

static inline double tl_node_weight(const tl_node *node) {
    return tl_weight(node->mass, node->flags & TL_BODY_UNPUSHABLE);
}

static inline tl_box tl_swept_box(const tl_node *node) {
    return tl_box_around(tl_xy_min(node->start, node->goal), tl_xy_max(node->start, node->goal) + node->size);
}

/* What few bodies need, and none until a flag says so. */
typedef struct tl_node_extra {
    tl_box listed; /* With TL_NODE_GROWN: the reach that was looked up. */
    union {
        struct {
            tl_xy carry_low, carry_high; /* With TL_NODE_CARRIED: the strongest carry in each direction. */
            tl_xy uncarried;             /* Its goal less those, so that carries which cancel do so to the bit. */
        };
        tl_xy mover_start; /* Of a kinematic body, which is never carried. */
    };
    uint32_t prop; /* With TL_STATE_UNLISTED: its pair with its prop, or TL_NONE. */
} tl_node_extra;

/* Of all that carry a body, the strongest in each of the four directions counts once. */
static TL_INLINE void tl_add_carry(tl_node *node, tl_node_extra *extra, tl_xy distance) {
    if (node->solver_flags & TL_SOLVER_CARRIED) return;
    if (node->flags & TL_NODE_IMMOVABLE || !tl_xy_all(tl_xy_abs(distance) < TL_FARTHEST)) return;
    if (!(node->flags & TL_NODE_CARRIED)) extra->uncarried = extra->carry_low = extra->carry_high = (tl_xy){0, 0};
    node->flags |= TL_NODE_CARRIED;
    tl_xy carried = extra->carry_low + extra->carry_high;
    extra->uncarried = tl_xy_pick(extra->uncarried + carried == node->goal, extra->uncarried, node->goal - carried);
    extra->carry_low = tl_xy_min(extra->carry_low, distance);
    extra->carry_high = tl_xy_max(extra->carry_high, distance);
    node->goal = extra->uncarried + (extra->carry_low + extra->carry_high);
}

/* tl_pair.flags. The low four bits are the side of `a` on which the two meet, once that is known. */
enum {
    TL_PAIR_SOLID = 1 << 4,
    TL_PAIR_MOVER = 1 << 5,      /* Solid, but `a` is kinematic, and so is solved before the dynamic bodies. */
    TL_PAIR_ROUND = 1 << 6,      /* Has a circle that counts as one. */
    TL_PAIR_OVERLAPPED = 1 << 7, /* Began inside each other. Constrains nothing unless it is being mended. */
    TL_PAIR_MENDING = 1 << 8,    /* Is pushed apart on its side. */
    TL_PAIR_STRUCK = 1 << 9,     /* Its true path hit its side, so it is kept apart there wherever it slides to. */
    TL_PAIR_TANGLED = 1 << 10,
    TL_PAIR_PRESSED = 1 << 11, /* Stopped motion. */
    TL_PAIR_CRUSHED = 1 << 12,
    TL_PAIR_ONE_WAY = 1 << 13,      /* Not solid all round. */
    TL_PAIR_SIDE_BY_SIDE = 1 << 14, /* Found to be level along x, so it has nothing to say about y. */
    TL_PAIR_CORNER = 1 << 15,       /* `a` slides past the end of `b`. */
    TL_PAIR_GIVEN = 1 << 27,        /* The filter gave its side, so it is kept apart there and nowhere else. */
    TL_PAIR_SPECIAL = TL_PAIR_GIVEN | TL_PAIR_ROUND | TL_PAIR_OVERLAPPED | TL_PAIR_STRUCK | TL_PAIR_ONE_WAY,
    TL_PAIR_HELD_SHIFT = 16,   /* Up from here: tl_event.held. */
    TL_PAIR_STACKED = 1 << 24, /* One stood on the other, a rider, before tracing moved either. */
    /* These two were seen when it was listed, and hold until either body's start or goal is changed. */
    TL_PAIR_CALM = 1 << 25,      /* Needs no tracing. */
    TL_PAIR_STAGGERED = 1 << 26, /* Not level along x, so it has nothing to say about x. */
    TL_PAIR_AS_LISTED = TL_PAIR_CALM | TL_PAIR_STAGGERED,
};

/* Two nodes that may meet in this solve. `a` is always a body, and the more movable of the two. */
typedef struct tl_pair {
    uint32_t a, b;
    uint32_t flags;
    float depth;
} tl_pair;

/* An immovable node's limit on one bead. */
typedef struct tl_stop {
    double limit;
    tl_bead *bead;
    uint32_t pair;
    uint32_t upper; /* 1 if it limits the bead from above. */
} tl_stop;

/* How far a value is beyond a stop. */
static TL_INLINE double tl_stop_breach(const tl_stop *stop, double value) {
    return stop->upper ? value - stop->limit : stop->limit - value;
}

typedef struct tl_solver {
    tl_world *world;
    double dt;
    uint32_t wanted_events;
    const uint32_t *slots; /* Of the bodies, or NULL if they are the whole world's. */
    bool whole_step;       /* Integrates and commits each body as it surveys it, to go over the bodies only once. */
    bool is_past_x;        /* Positions along x are final. */
    bool has_woken;        /* A body has woken since the chain was solved, so its new contacts are yet to be pressed. */
    bool failed;           /* Memory ran out. The phases go on harmlessly, and no body is left moved. */
    uint32_t node_flags;   /* The union of all the nodes' flags, and of the pairs', to skip phases by. */
    uint32_t pair_flags;
    uint32_t shared_bits; /* In the category and the mask of every node. If there are any, all meet all. */
    tl_xy side_limits[2]; /* Low and high. Infinitely far out for an open side of the bounds, and in for a closed. */
    tl_box inside;        /* A reach within this meets no side of the world's bounds. */

    tl_node *nodes;
    tl_pair *pairs;
    uint32_t (*next_pairs)[2]; /* Each pair's successor among those of `a` and of `b`. */
    tl_stop *stops;
    uint32_t *picks; /* Indices of pairs or bodies, within one phase. */
    uint32_t body_count, node_count, pair_count, stop_count;
    uint32_t node_capacity, pair_capacity;
    uint32_t work_capacity; /* Of next_pairs, stops, picks and the links. Picking or linking pairs makes it enough. */

    /* One for each body. */
    tl_box *reach; /* All that it may sweep. Every pair whose reaches touch is listed. */
    uint8_t *roles;
    uint8_t *states;
    union {
        uint32_t *supports;     /* Of the sleepers. */
        uint32_t *sole_numbers; /* Of the others, while their tiles are met. */
    };
    tl_node_extra *extras;
    uint32_t *met, *grown; /* Lists of bodies. */
    uint32_t met_count, grown_count, body_capacity;
    uint32_t sleeper_count, absent_count; /* When the solve began. */

    tl_grid grid;
    tl_box slack; /* How far any reach has grown since the grid was built. */
    tl_chain chain;
} tl_solver;

static inline tl_body *tl_node_body(const tl_solver *solver, const tl_node *node) {
    return &solver->world->bodies[node->slot];
}

static inline tl_body *tl_solver_body(const tl_solver *solver, uint32_t index) {
    return &solver->world->bodies[solver->slots ? solver->slots[index] : index];
}

static inline tl_xy tl_node_velocity(const tl_node *node) {
    return node->flags & (TL_NODE_TILE | TL_BODY_STATIC) ? (tl_xy){0, 0} : node->velocity;
}

/* Where a body's sweep began. */
static inline tl_xy tl_body_origin(const tl_solver *solver, const tl_body *body) {
    return solver->whole_step ? body->previous : body->anchor;
}

static inline void tl_body_commit(tl_body *body) {
    body->anchor = body->position;
    body->solver_flags = (body->solver_flags & ~TL_SOLVER_TRAPPED) | (body->next_solver_flags & ~TL_SOLVER_LIFTED);
}

/* What gravity and acceleration add to a body's velocity each second. */
static inline tl_xy tl_body_pull(const tl_world *world, const tl_body *body) {
    if (body->flags & TL_BODY_NO_GRAVITY) return body->acceleration;
    return world->settings.gravity * body->gravity_scale + body->gravity + body->acceleration;
}

/* The sides that a body is pulled toward, unless it is leaving them faster than its support was moving. */
static inline uint32_t tl_clinging_sides(const tl_world *world, const tl_body *body) {
    tl_xy pull = tl_body_pull(world, body);
    tl_xy zero = {0, 0};
    tl_xy_mask low = (pull < 0) & (body->velocity <= tl_xy_max(zero, body->support_velocity));
    tl_xy_mask high = (pull > 0) & (body->velocity >= tl_xy_min(zero, body->support_velocity));
    tl_xy_mask sides =
        (low & (tl_xy_mask){TL_SIDE_LEFT, TL_SIDE_UP}) | (high & (tl_xy_mask){TL_SIDE_RIGHT, TL_SIDE_DOWN});
    return (uint32_t)(sides[TL_X] | sides[TL_Y]);
}

/* The sides of `a` on which it and `b` are solid to each other. */
static inline uint32_t tl_solid_sides(const tl_node *a, const tl_node *b) {
    return (b->flags & TL_NODE_BOUNDS ? TL_ALL_SIDES : a->flags) & tl_opposite_sides(b->flags);
}

/* The sides of `a` on which an immovable body that it overlaps was crushing it. */
static inline uint32_t tl_pinned_sides(const tl_node *a, const tl_node *b) {
    if ((b->flags & (TL_NODE_TILE | TL_NODE_LAYER)) == TL_NODE_TILE || b->solver_flags & TL_SOLVER_FRESH ||
        a->solver_flags & TL_SOLVER_STUCK)
        return 0;
    /* A static body crushes only when it is written, so it must remember doing so too. */
    uint32_t crushing = b->flags & TL_BODY_STATIC ? tl_opposite_sides(b->solver_flags) : TL_ALL_SIDES;
    return a->solver_flags & crushing & tl_solid_sides(a, b);
}

static inline bool tl_solver_has_flag(const tl_solver *solver, uint32_t body, uint32_t flag) {
    return solver->states[body] & TL_STATE_MET && solver->nodes[body].flags & flag;
}

/* nodes.c */
/* Finds the reach, role and state of some bodies, and lists as met those that will need nodes whatever is near. */
void tl_solver_survey(tl_solver *solver, uint32_t first, uint32_t end);
/* Fills in the nodes of the met bodies from `first` on. This and the next can move the other nodes. */
void tl_solver_read_met(tl_solver *solver, uint32_t first);
/* Gives a body its node, unless it has it. */
void tl_solver_meet(tl_solver *solver, uint32_t body);
void tl_solver_write_met(const tl_solver *solver);

/* sleep.c */
/* Gives a sleeper that has just been met the aim that it would have had awake, and a prop to press on. */
void tl_solver_prop_up(tl_solver *solver, uint32_t body);
/* Returns the first sleeper from `first` on whose support is not asleep, or the number of bodies. */
uint32_t tl_solver_find_unsupported(const tl_solver *solver, uint32_t first);
/* Wakes a body, as of the next tl_solver_look_again. */
void tl_solver_wake(tl_solver *solver, uint32_t body);
/* Lists the pairs that a woken body had been spared, and wakes the sleepers that it could move or let fall. */
void tl_solver_list_woken(tl_solver *solver, uint32_t body);
void tl_solver_fall_asleep(tl_solver *solver);
/* Adds the events of those that slept through the solve, once it has been written back. */
void tl_solver_report_sleepers(tl_solver *solver);

/* pairs.c */
/* `sides` is what the filter gives for `a`. */
void tl_solver_add_pair(tl_solver *solver, uint32_t a, uint32_t b, uint32_t sides);
/* Replaces the grid's pairs with (body, other) for every other body whose listed reach may touch a box. */
void tl_solver_search(tl_solver *solver, uint32_t body, tl_box box);
/* A body's reach when it was last looked up. */
static inline tl_box tl_listed_reach(const tl_solver *solver, uint32_t body) {
    return tl_solver_has_flag(solver, body, TL_NODE_GROWN) ? solver->extras[body].listed : solver->reach[body];
}
/* Lists those of the grid's pairs that meet. */
void tl_solver_take_grid_pairs(tl_solver *solver);
/* Lists the pairs of bodies, for the first time. */
void tl_solver_list_pairs(tl_solver *solver);
/* Makes a body's reach take in the body placed anywhere between two positions. This wakes it. */
void tl_solver_cover(tl_solver *solver, uint32_t node, tl_xy from, tl_xy to);
/* Lists the pairs that grown reaches have brought together. */
void tl_solver_look_again(tl_solver *solver);
/* Fills `picks` with the pairs from `first` on that have all of some flags and none of others. Returns how many. */
uint32_t tl_solver_pick_pairs(tl_solver *solver, uint32_t first, uint32_t all, uint32_t none);
/* Threads the pairs of a kind, from `first` on, onto their bodies' lists. Leaves out those that began overlapped. */
bool tl_solver_link_pairs(tl_solver *solver, uint32_t kind, uint32_t first);

/* scenery.c */
/* Pairs every body with its tiles and bounds, for the first time. */
void tl_solver_list_scenery(tl_solver *solver);
/* Pairs a body with a copy of a node. Moves the other nodes. */
void tl_solver_add_scenery(tl_solver *solver, uint32_t body, tl_node scenery, uint32_t sides);
/* Finds the range of positions that the bounds leave a body. */
void tl_solver_bounds(const tl_solver *solver, const tl_node *node, tl_xy *low, tl_xy *high);
/* Pairs a body with the sides of the bounds that its reach touches. */
void tl_solver_list_bounds(tl_solver *solver, uint32_t node);
/* tiles.c */
/* Lists every body's tiles and takes on the belts among them, before the grid has to know its reach. */
void tl_solver_meet_tiles(tl_solver *solver);
/* Pairs a body with the tiles in `box` but not in `known`, which may be NULL. Returns false if there were too many. */
bool tl_solver_list_tiles(tl_solver *solver, uint32_t node, tl_box box, const tl_box *known, bool ride_belts);

/* overlaps.c, eject.c */
void tl_solver_hop(tl_solver *solver);
void tl_solver_eject(tl_solver *solver);
void tl_solver_judge_overlaps(tl_solver *solver);
uint32_t tl_facing_sides(const tl_solver *solver, const tl_pair *pair);

/* carry.c */
void tl_solver_add_carry(tl_solver *solver, uint32_t node, tl_xy distance);
void tl_solver_carry(tl_solver *solver);
/* Passes on to whatever stands on a rider what the rider was carried along one axis. Returns whether anything does. */
bool tl_solver_carry_stacks(tl_solver *solver, int axis);

/* These take TL_PAIR_MOVER or TL_PAIR_SOLID, and work on the pairs that have it. */
void tl_solver_trace(tl_solver *solver, uint32_t kind);
void tl_solver_solve_axis(tl_solver *solver, uint32_t kind, int axis);

/* contacts.c */
/* Finds which of the solved chain's links and stops stopped motion, fixes the velocities along them, and frees the
 * nodes of their beads. */
void tl_solver_press(tl_solver *solver, int axis);

/* events.c */
void tl_solver_report(tl_solver *solver);

/* integrate.c */
void tl_integrate_slots(tl_world *world, const uint32_t *slots, uint32_t first, uint32_t end, double dt);
/* Integrates a body even if it is asleep. */
void tl_integrate_body(const tl_world *world, tl_body *body, double dt);
/* What integrating would make a body's velocity. */
tl_xy tl_next_velocity(const tl_world *world, const tl_body *body, double dt);

/* solve.c */
/* Does what integrating, solving and committing every body do. */
bool tl_step_whole(tl_world *world, double dt);
void tl_solver_free(tl_solver *solver);

#endif
