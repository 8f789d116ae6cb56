/* Runs of beads that press on each other, and so move as one. */
#ifndef TICKLOOM_PHYSICS_POOL_H
#define TICKLOOM_PHYSICS_POOL_H

#include "physics/chain.h"

/* One for each bead. A pool's totals are kept in its root, and are in terms of the root's value. */
typedef struct tl_pool {
    double offset; /* Of this bead from its root. */
    double mean, weight, low, high;
    uint32_t root, next_member, size;
    uint32_t first_link; /* Of the links that come into the pool. */
} tl_pool;

/* Pools beads wherever a sorted link, from `first_broken` on, is broken, and moves them. */
void tl_pool_beads(tl_chain *chain, uint32_t first_broken, double tolerance, bool dragged_last);

/* Marks the beads that joined a pool by being pushed, and were pulled along when it was forced back. */
bool tl_find_dragged_beads(tl_chain *chain, double tolerance);

#endif
