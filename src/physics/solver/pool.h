/* Runs of beads that press on each other, and so move as one. */
#ifndef TICKLOOM_PHYSICS_POOL_H
#define TICKLOOM_PHYSICS_POOL_H

#include "physics/solver/chain.h"

/* One for each pooled bead. A pool's totals are kept in its root, and are in terms of the root's value. */
typedef struct tl_pool {
    double offset; /* Of this bead from its root. */
    double mean, weight, low, high;
    tl_bead *bead, *root;
    struct tl_pool *next_member;
    uint32_t size;
} tl_pool;

/* Pools beads wherever a sorted link is broken, and moves them. Returns whether any was. */
bool tl_pool_beads(tl_chain *chain, double tolerance, bool dragged_last);

/* Marks the beads that joined a pool by being pushed, and were pulled along when it was forced back. */
bool tl_find_dragged_beads(tl_chain *chain, double tolerance);

#endif
