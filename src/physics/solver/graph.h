/*
 * The contact graph, which the stages of a solve hand on to each other. A node is one thing's motion, from a start
 * that is free to a goal that may not be. A pair is two nodes that may meet. Stages change goals and mark pairs, and
 * only read the world. docs/internals/solver.md shows what each reads and writes.
 */
#ifndef TICKLOOM_PHYSICS_GRAPH_H
#define TICKLOOM_PHYSICS_GRAPH_H

#include "physics/index/spatial_hash.h"
#include "physics/solver/turns.h"
#include "physics/world.h"

#define TL_NONE UINT32_MAX

/* What to solve. */
typedef struct tl_solve_input {
    const tl_world *world;
    const uint32_t *slots; /* Of the bodies, or NULL for the first `count`. A body's place here is its node's index. */
    uint32_t count;
    const tl_spatial_hash *statics; /* Slots of further static bodies, which are at rest. May be NULL. */
    double dt;
    uint32_t wanted_events;
} tl_solve_input;

/* tl_node.flags, above the body's own. */
enum {
    TL_NODE_TILE = TL_BODY_FLAGS_END, /* Stands for a tile, or with the next flag for a side of the bounds. */
    TL_NODE_BOUNDS = TL_NODE_TILE << 1,
    TL_NODE_LAYER = TL_NODE_TILE << 2,    /* A tile from the filter, which may move. */
    TL_NODE_TOUCHES = TL_NODE_TILE << 3,  /* A tile that gives TL_EVENT_TILE. */
    TL_NODE_CARRIER = TL_NODE_TILE << 4,  /* May carry what is on it. */
    TL_NODE_CARRIED = TL_NODE_TILE << 5,  /* Its tl_carry is in use. */
    TL_NODE_RIDES = TL_NODE_TILE << 6,    /* Stands on a carrier. */
    TL_NODE_QUEUED = TL_NODE_TILE << 7,   /* By the search for what is stacked on the riders. */
    TL_NODE_HOPS = TL_NODE_TILE << 8,     /* Was written to a place that so far looks free. */
    TL_NODE_EMBEDDED = TL_NODE_TILE << 9, /* Began inside an immovable solid, and has looked for a way out. */
    TL_NODE_LIFTED = TL_NODE_TILE << 10,  /* Was moved out of a solid or into the bounds, with no sweep. */
    TL_NODE_TRACED = TL_NODE_TILE << 11,  /* Follows its true path, not one axis and then the other. */
    TL_NODE_PARKED = TL_NODE_TILE << 12,  /* Must not be traced any further. */
    TL_NODE_GLANCED = TL_NODE_TILE << 13, /* Has slid off something round. */
    TL_NODE_IMMOVABLE = TL_BODY_KINEMATIC | TL_BODY_STATIC | TL_NODE_TILE,
};

/* A body of the input, or scenery as one such body meets it: a tile, a side of the bounds or a static body at rest. */
typedef struct tl_node {
    tl_xy start, goal, size;
    union {
        tl_xy velocity; /* Of a body. */
        tl_xy belt;     /* Of a tile. */
    };
    uint32_t flags;
    struct tl_bead *bead; /* In the axis being solved, or NULL. */
    uint32_t slot;        /* Of the body or the map. */
    uint32_t generation;
    uint32_t first_pair; /* Set by tl_graph_build_adjacency. */
    union {
        struct {
            uint32_t category, mask; /* Of a body. */
        };
        struct {
            int32_t column, row; /* Of a tile. */
        };
    };
    uint16_t solver_flags, next_solver_flags;
    uint8_t blocked;
    uint8_t paired_bounds; /* The sides of the bounds that it has been paired with. */
    uint8_t follows : 2;   /* A bit for each axis on which it keeps up with a carrier, and so does not bounce. */
    bool is_soft : 1;      /* Its softness is not zero. */
    uint8_t supported;     /* A bit for each axis on which `support_velocity` has been set. */
    const tl_piece *piece; /* Of scenery that is part of an outline, or NULL. Its box is the node's. */
    double mass;
    union {
        tl_xy support_velocity; /* Of a body. */
        uint32_t sibling;       /* Of a piece: the same body's pair with an earlier piece of its outline, or TL_NONE. */
    };
} tl_node;

/* Of all that carry a body, the strongest in each of the four directions counts once. */
typedef struct tl_carry {
    tl_xy low, high;
    tl_xy uncarried;  /* Its goal less those, so that carries which cancel do so to the bit. */
    bool bears_stack; /* With TL_NODE_RIDES: what stands on it goes along sideways too. */
} tl_carry;

/* tl_pair.flags. The low four bits are the side of `a` on which the two meet, once that is known. */
enum {
    TL_PAIR_SOLID = 1 << 4,
    TL_PAIR_MOVER = 1 << 5,         /* Solid, but `a` is kinematic, and so is solved before the dynamic bodies. */
    TL_PAIR_ROUND = 1 << 6,         /* Has a circle that counts as one. */
    TL_PAIR_ONE_WAY = 1 << 7,       /* Not solid all round. */
    TL_PAIR_GIVEN = 1 << 8,         /* The filter gave its side, so it is kept apart there and nowhere else. */
    TL_PAIR_OVERLAPPED = 1 << 9,    /* Began inside each other. Constrains nothing unless it is separating. */
    TL_PAIR_SEPARATING = 1 << 10,   /* Began overlapped, and is pushed apart on its side. */
    TL_PAIR_TANGLED = 1 << 11,      /* Began overlapped, and is left so. */
    TL_PAIR_STACKED = 1 << 12,      /* One stood on the other, a rider, before tracing moved either. */
    TL_PAIR_CORNER = 1 << 13,       /* One may get past the other's corner. */
    TL_PAIR_STRUCK = 1 << 14,       /* Its true path hit its side, so it is kept apart there wherever it slides to. */
    TL_PAIR_SIDE_BY_SIDE = 1 << 15, /* Found to be level along x, so it has nothing to say about y. */
    TL_PAIR_PRESSED = 1 << 16,      /* Stopped motion. */
    TL_PAIR_CRUSHED = 1 << 17,
    /* These two are hints from when it was paired, and hold until either body's start or goal is changed. */
    TL_PAIR_CALM = 1 << 18,      /* Needs no tracing. */
    TL_PAIR_STAGGERED = 1 << 19, /* Not level along x, so it has nothing to say about x. */
    TL_PAIR_HINTS = TL_PAIR_CALM | TL_PAIR_STAGGERED,
    TL_PAIR_HELD_SHIFT = 20,  /* Up from here: tl_event.held. */
    TL_PAIR_SHAPED = 1 << 29, /* `b` is a piece. */
    TL_PAIR_PASSED = 1 << 30, /* Does nothing. One drops through the other, or pieces stand in for `b`. */
    TL_PAIR_SOFT = 1 << 24,   /* In place of TL_PAIR_SOLID: may overlap, and only the crowd stage parts it. */
    TL_PAIR_CROWD = 1 << 25,  /* Two dynamic bodies that are soft or round. */
    TL_PAIR_SPECIAL = TL_PAIR_ROUND | TL_PAIR_ONE_WAY | TL_PAIR_GIVEN | TL_PAIR_OVERLAPPED | TL_PAIR_STRUCK,
};

/* `a` is always a body of the input, and the more movable of the two. */
typedef struct tl_pair {
    uint32_t a, b;
    uint32_t flags;
    float depth;
} tl_pair;

/* All zero is empty. Nothing in it carries from one solve to the next. */
typedef struct tl_graph {
    tl_solve_input input;
    bool failed; /* Memory ran out. The stages go on harmlessly, and nothing is written back. */

    /* Bodies come first, then scenery. Most bodies are near nothing, and only those that are involved are filled in. */
    tl_node *nodes;
    uint32_t node_count, node_capacity;
    uint8_t *is_involved; /* These four have room for each body. */
    uint32_t *involved;
    tl_carry *carries;
    tl_turn *turns;
    uint32_t involved_count;

    tl_pair *pairs;
    uint32_t pair_count, pair_capacity;
    uint32_t (*next_pairs)[2]; /* Each pair's successor among those of `a` and of `b`. */
    uint32_t *picks;           /* Indices of pairs or bodies, within one stage. */
    uint32_t pick_capacity;    /* Of those two. */

    const struct tl_slopes *slopes; /* While axes are solved with walkers or pieces, or else NULL. */

    uint32_t node_flags, pair_flags; /* The unions of all their flags, to skip stages by. */
    bool has_soft;                   /* Some node is. */
    uint32_t shared_bits;            /* In the category and the mask of every body. If there are any, all meet all. */
} tl_graph;

static inline uint32_t tl_input_slot(const tl_solve_input *input, uint32_t index) {
    return input->slots ? input->slots[index] : index;
}

static inline const tl_body *tl_input_body(const tl_solve_input *input, uint32_t index) {
    return &input->world->bodies[tl_input_slot(input, index)];
}

/* The body as the solve found it. */
static inline const tl_body *tl_node_body(const tl_graph *graph, const tl_node *node) {
    return &graph->input.world->bodies[node->slot];
}

static inline tl_xy tl_node_velocity(const tl_node *node) {
    return node->flags & (TL_NODE_TILE | TL_BODY_STATIC) ? (tl_xy){0, 0} : node->velocity;
}

static inline tl_box tl_swept_box(const tl_node *node) {
    return tl_box_around(tl_xy_min(node->start, node->goal), tl_xy_max(node->start, node->goal) + node->size);
}

static inline void tl_node_set_support(tl_node *node, int axis, double velocity) {
    TL_ON(node->support_velocity, axis) = velocity;
    node->supported |= 1u << axis;
}

/* What a body's `support_velocity` is to become. */
static inline tl_xy tl_node_support_velocity(const tl_node *node, const tl_body *body) {
    return tl_xy_pick((node->supported & (tl_xy_mask){1, 2}) != 0, node->support_velocity, body->support_velocity);
}

/* An absurd goal is only shortened, unless it is NaN. */
static inline tl_xy tl_within_farthest(tl_xy point) {
    return tl_xy_max(tl_xy_min(point, (tl_xy){0, 0} + TL_FARTHEST), (tl_xy){0, 0} - TL_FARTHEST);
}

/* The sides of `a` on which it and `b` are solid to each other. */
static inline uint32_t tl_solid_sides(const tl_node *a, const tl_node *b) {
    return (b->flags & TL_NODE_BOUNDS ? TL_ALL_SIDES : a->flags) & tl_opposite_sides(b->flags);
}

/* The sides of `a` on which an immovable node that it overlaps was crushing it. */
static inline uint32_t tl_pinned_sides(const tl_node *a, const tl_node *b) {
    bool is_fixed_tile = (b->flags & (TL_NODE_TILE | TL_NODE_LAYER)) == TL_NODE_TILE;
    bool has_appeared = (b->solver_flags & (TL_SOLVER_FRESH | TL_SOLVER_RESIZED)) == TL_SOLVER_FRESH;
    if (is_fixed_tile || has_appeared || a->solver_flags & TL_SOLVER_STUCK) return 0;
    /* A static body crushes only when it is written, so it must remember doing so too. */
    uint32_t crushing = b->flags & TL_BODY_STATIC ? tl_opposite_sides(b->solver_flags) : TL_ALL_SIDES;
    return a->solver_flags & crushing & tl_solid_sides(a, b);
}

static inline bool tl_graph_has_flag(const tl_graph *graph, uint32_t body, uint32_t flag) {
    return graph->is_involved[body] && graph->nodes[body].flags & flag;
}

/* Lists a body as involved, unless it is. Its node is not filled in until tl_graph_read_nodes. This does not branch. */
static inline void tl_graph_list_involved(uint8_t *is_involved, uint32_t *involved, uint32_t *count, uint32_t body) {
    involved[*count] = body;
    *count += !is_involved[body];
    is_involved[body] = true;
}

static inline void tl_graph_add_carry(tl_graph *graph, uint32_t body, tl_xy distance) {
    tl_node *node = &graph->nodes[body];
    tl_carry *carry = &graph->carries[body];
    if (node->solver_flags & TL_SOLVER_CARRIED) return;
    if (node->flags & TL_NODE_IMMOVABLE || !tl_xy_all(tl_xy_abs(distance) < TL_FARTHEST)) return;
    if (!(node->flags & TL_NODE_CARRIED)) *carry = (tl_carry){0};
    node->flags |= TL_NODE_CARRIED;
    tl_xy carried = carry->low + carry->high;
    carry->uncarried = tl_xy_pick(carry->uncarried + carried == node->goal, carry->uncarried, node->goal - carried);
    carry->low = tl_xy_min(carry->low, distance);
    carry->high = tl_xy_max(carry->high, distance);
    node->goal = carry->uncarried + (carry->low + carry->high);
}

/* Makes room for so many bodies, and some pairs and scenery. Returns false when memory runs out. */
bool tl_graph_reserve(tl_graph *graph, uint32_t bodies, uint32_t pairs);
/* Empties it for an input that it has room for. */
void tl_graph_reset(tl_graph *graph, const tl_solve_input *input);
void tl_graph_free(tl_graph *graph);

/* Fills in the nodes of the involved bodies from `first` on. */
void tl_graph_read_nodes(tl_graph *graph, uint32_t first);
/* Gives a body its node, unless it has it. */
void tl_graph_involve(tl_graph *graph, uint32_t body);

/* Whether two dynamic bodies may overlap in this solve. */
bool tl_is_soft_pair(const tl_graph *graph, const tl_node *a, const tl_node *b);
/* `sides` are those of `a` on which it may meet `b`, as tl_filter_pair gives them. */
void tl_graph_add_pair(tl_graph *graph, uint32_t a, uint32_t b, uint32_t sides);
/* These two pair a body with a new node, and can move the other nodes. */
void tl_graph_add_tile(tl_graph *graph, uint32_t body, const tl_node *tile, uint32_t sides);
void tl_graph_add_static(tl_graph *graph, uint32_t body, uint32_t static_slot);
/* The same for a piece of a static body's outline. */
void tl_graph_add_static_piece(tl_graph *graph, uint32_t body, uint32_t static_slot, const tl_piece *piece,
                               uint32_t sibling);

/* Fills `picks` with the pairs from `first` on that have all of some flags and none of others. Returns how many. */
uint32_t tl_graph_pick_pairs(tl_graph *graph, uint32_t first, uint32_t all, uint32_t none);
/*
 * Threads the pairs of a kind, from `first` on, onto their nodes' lists. Leaves out those that began overlapped.
 * Returns false when memory has run out.
 */
bool tl_graph_build_adjacency(tl_graph *graph, uint32_t kind, uint32_t first);

#endif
