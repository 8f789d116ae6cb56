/*
 * The nearest face in each direction from an eye. Directions are measured round a square, from 0 to 8, with two to each
 * of its sides. Within one side, the reciprocal of a straight face's distance is linear in the direction. So the
 * horizon is the upper envelope of line segments, and needs no trigonometry.
 */
#ifndef TICKLOOM_PHYSICS_HORIZON_H
#define TICKLOOM_PHYSICS_HORIZON_H

#include "geometry/vector.h"

/* A range of directions in which one face is the nearest. It ends where the next begins, or at 1. */
typedef struct tl_sector {
    double start;       /* From -1, across its side of the square. */
    double base, slope; /* The face's nearness is base + slope * direction. */
} tl_sector;

typedef struct tl_sector_list {
    tl_sector *items;
    uint32_t count, capacity;
} tl_sector_list;

/* All zero is empty. */
typedef struct tl_horizon {
    tl_sector_list sides[4]; /* Right, down, left and up. */
    tl_sector_list merged;
    tl_xy *points;
    uint32_t point_count, point_capacity;
    bool failed; /* Memory ran out. */
} tl_horizon;

/* Makes it a polygon of 64 corners on a circle. Positions are measured from the eye. */
void tl_horizon_reset(tl_horizon *horizon, double radius);
/* Adds a face that has the eye on its right as it goes from `from` to `to`, or on it. */
void tl_horizon_add(tl_horizon *horizon, tl_xy from, tl_xy to);
/* Fills `points` with its corners, clockwise. With a cone, they are the eye and those from `first` round to `last`. */
void tl_horizon_trace(tl_horizon *horizon, bool is_cone, tl_xy first, tl_xy last);
void tl_horizon_free(tl_horizon *horizon);

#endif
