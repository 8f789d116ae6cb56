/* The walkers of one solve, and the scenery that each walks on. */
#ifndef TICKLOOM_PHYSICS_WALKERS_H
#define TICKLOOM_PHYSICS_WALKERS_H

#include "physics/scenery/walk.h"
#include "physics/solver/broad_phase.h"

typedef enum tl_walker_mode {
    TL_WALKER_FREE,    /* Takes its own walk, unless x puts it elsewhere. */
    TL_WALKER_STEERED, /* Only follows its floor, within what it has been found to have room for. */
    TL_WALKER_PLAIN,   /* Meets pieces one axis at a time, as any body meets boxes. */
} tl_walker_mode;

/* A limit on x. */
typedef struct tl_walker_wall {
    uint32_t pair; /* Or TL_NONE. */
    double limit;
} tl_walker_wall;

typedef struct tl_walker_state {
    uint32_t body;
    tl_walker_mode mode;
    bool needs_walk; /* Its last one knew fewer pairs, or went elsewhere. */
    bool is_steered; /* In this attempt. */
    bool may_descend;
    double headroom;
    tl_walker_wall walls[2]; /* To its left and its right. */
    /* It walks on the scenery that moves just so, and its walk is measured as if that stood still. */
    tl_xy frame;
    tl_xy wish, velocity; /* Its node's goal and velocity before it walked. */
    tl_walk walk;
    double steered_to; /* The x of that walk, if it was steered. */
} tl_walker_state;

typedef struct tl_saved_node {
    tl_node node;
    tl_carry carry;
} tl_saved_node;

/* All zero is empty. Nothing in it carries from one solve to the next. */
typedef struct tl_slopes {
    tl_walker_state *walkers;
    uint32_t count, capacity;
    uint32_t first; /* Of this sweep. Those before it are the kinematic ones. */
    uint32_t kind;
    bool is_active;
    bool has_failed; /* This attempt must be made again. */
    uint32_t attempts;

    /* By body. */
    uint32_t *walker_indices;   /* Or TL_NONE. */
    uint32_t *first_pairs;      /* With immovable nodes. */
    tl_saved_node *saved_nodes; /* In the order of `involved`. */
    uint32_t body_capacity, saved_node_count;
    /* By pair. */
    uint32_t *next_pairs;
    tl_pair *saved_pairs;
    uint32_t pair_capacity, listed_pair_count, saved_pair_count;

    tl_ground *grounds; /* Of the walker that was last described. */
    uint32_t ground_capacity;
} tl_slopes;

/* Forgets the walkers of the last sweep. Returns false when memory runs out. */
bool tl_walkers_reset(tl_slopes *slopes, const tl_graph *graph);
/* Takes in the pairs that are new, and makes walkers of the bodies that they call for. Returns whether any walker got
 * one. */
bool tl_walkers_list_pairs(tl_slopes *slopes, tl_graph *graph);
/* Whether a pair is with scenery that a walker's walk takes care of. */
bool tl_is_ground(const tl_graph *graph, const tl_walker_state *state, const tl_pair *pair);
/* Describes a walker for a walk. It is valid until the next call. */
tl_walker tl_describe_walker(tl_slopes *slopes, tl_graph *graph, const tl_walker_state *state);
/* Whether tl_ramp_hides holds for a pair and any other of its body's, with that body touching the piece at `at`. */
bool tl_is_hidden(const tl_slopes *slopes, const tl_graph *graph, const tl_pair *pair, tl_xy at, tl_xy normal);
void tl_slopes_free(tl_slopes *slopes);

static inline tl_walker_state *tl_walkers_end(const tl_slopes *slopes) { return slopes->walkers + slopes->count; }

/* NULL for a node that does not walk. */
static inline tl_walker_state *tl_walker_of(const tl_slopes *slopes, const tl_graph *graph, uint32_t node) {
    if (node >= graph->input.count || slopes->walker_indices[node] == TL_NONE) return NULL;
    tl_walker_state *state = &slopes->walkers[slopes->walker_indices[node]];
    return state->mode == TL_WALKER_PLAIN ? NULL : state;
}

#endif
