/* What one tile is to the bodies that lanes carry. A direction is the TL_SIDE_ bit of the side that leads. */
#ifndef TICKLOOM_PHYSICS_LANE_H
#define TICKLOOM_PHYSICS_LANE_H

#include <tickloom/lanes.h>

#include "geometry/vector.h"

typedef enum tl_lane_kind {
    TL_LANE_NONE,
    TL_LANE_UNKNOWN, /* The framework must ask the game first. */
    TL_LANE_HOLD,
    TL_LANE_BELT,
    TL_LANE_SPLITTER,
} tl_lane_kind;

/* All zero is no lane. */
typedef struct tl_lane {
    double speed; /* Of its fastest exit. */
    uint8_t kind;
    uint8_t directions; /* Of all its exits. */
    uint8_t sorts;
    uint8_t exit_count;
    uint8_t exit_directions[TL_MAX_EXITS]; /* Zero for an exit that is stopped. */
    double exit_speeds[TL_MAX_EXITS];
} tl_lane;

/* 1 for right and down, and -1 for the others. */
static inline double tl_sign_of(uint32_t direction) { return tl_is_high_side(direction) ? 1 : -1; }

static inline uint32_t tl_direction_along(int axis, double offset) {
    return offset > 0 ? tl_high_side(axis) : tl_low_side(axis);
}

/* Returns false, and writes nothing, for too many exits, or one that is diagonal or not finite. */
bool tl_lane_make(const tl_lane_def *def, tl_lane *out);
tl_lane_def tl_lane_describe(const tl_lane *lane);

#endif
