/*
 * Depths, sweeps and faces between a moving box or circle and a solid, which is a box, a circle or a convex piece of an
 * outline. Normals point from the moving shape toward the solid.
 */
#ifndef TICKLOOM_GEOMETRY_SOLID_H
#define TICKLOOM_GEOMETRY_SOLID_H

#include "geometry/shape.h"

/* It ends where the next begins. */
typedef struct tl_edge {
    tl_xy from;   /* Measured from the top-left corner of the box around its piece. */
    tl_xy normal; /* Out of the piece, and of length 1. */
} tl_edge;

/* A convex polygon. With two edges it is a line, and with none it fills its box. */
typedef struct tl_piece {
    tl_xy offset, size; /* Of the box around it, within its outline. */
    const tl_edge *edges;
    uint32_t edge_count;
} tl_piece;

typedef struct tl_solid {
    tl_shape box;
    const tl_piece *piece; /* NULL for a solid that is just `box`. */
} tl_solid;

/* Where a shape that comes from afar along an axis first touches a solid. */
typedef struct tl_face {
    double at; /* The shape's position along the axis. */
    tl_xy normal;
    double from, to; /* The shape's positions across the axis between which the face is the same and straight. */
    bool is_curved;  /* Then it has no such stretch. */
} tl_face;

static inline bool tl_solid_has_edges(tl_solid solid) { return solid.piece && solid.piece->edge_count != 0; }

/* As tl_depth. It also gives the way in which the two are nearest, or least deep, unless `out_normal` is NULL. */
double tl_solid_depth(tl_shape a, tl_solid b, tl_xy *out_normal);
/* As tl_sweep. */
bool tl_solid_sweep(tl_shape a, tl_xy motion, tl_solid b, tl_hit *hit);
/* Finds the face that one side of `a` meets, wherever `a` is along that side's axis. False if it would pass by. */
bool tl_solid_face(tl_shape a, tl_solid b, uint32_t side, tl_face *face);
/* The most that a point of a solid lies along a unit vector. */
double tl_solid_extent(tl_solid solid, tl_xy direction);

#endif
