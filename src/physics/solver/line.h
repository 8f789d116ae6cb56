/* One axis of a solve: the chain of its bodies, and the limits that immovable nodes put on them. */
#ifndef TICKLOOM_PHYSICS_LINE_H
#define TICKLOOM_PHYSICS_LINE_H

#include "physics/solver/chain.h"

/* An immovable node's limit on one bead. */
typedef struct tl_stop {
    double limit;
    tl_bead *bead;
    uint32_t pair;
    uint32_t upper; /* 1 if it limits the bead from above. */
} tl_stop;

/* All zero is empty. Nothing in it carries from one axis to the next. */
typedef struct tl_line {
    tl_chain chain;
    tl_stop *stops;
    uint32_t stop_count;
    uint32_t pair_capacity; /* Of the stops and the chain's links. */
} tl_line;

/* How far a value is beyond a stop. */
static inline double tl_stop_breach(const tl_stop *stop, double value) {
    return stop->upper ? value - stop->limit : stop->limit - value;
}

#endif
