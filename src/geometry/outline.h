/* The shape of a tile or a static body: polygons as a game gave them, and the convex pieces that they are cut into. */
#ifndef TICKLOOM_GEOMETRY_OUTLINE_H
#define TICKLOOM_GEOMETRY_OUTLINE_H

#include <tickloom/shapes.h>

#include "geometry/solid.h"

/* It never changes, once it is made. */
typedef struct tl_outline {
    tl_xy low, high; /* The box around it. */
    tl_piece *pieces;
    tl_edge *edges;
    tl_xy *points;
    uint32_t *counts; /* Of each polygon's points. */
    uint32_t piece_count, edge_count, point_count, polygon_count;
    uint32_t piece_capacity, edge_capacity;
} tl_outline;

/* Makes an outline of the polygons, measured from `origin`. Writes `out` only if it returns TL_SHAPE_OK. */
tl_shape_fault tl_outline_create(const tl_polygons *polygons, tl_xy origin, tl_outline **out);
/* Accepts NULL. */
void tl_outline_free(tl_outline *outline);
/* Whether it is just the box from the origin to `size`. */
bool tl_outline_fills(const tl_outline *outline, tl_xy size);
/* How far a shape is inside the piece that it is deepest in, with the outline at `origin`. Zero or less if in none. */
double tl_outline_depth(tl_shape shape, const tl_outline *outline, tl_xy origin);

/* How far it reaches outside the box from the origin to `size`, on either side. */
static inline tl_xy tl_outline_overhang(const tl_outline *outline, tl_xy size) {
    return tl_xy_max((tl_xy){0, 0}, tl_xy_max(-outline->low, outline->high - size));
}

static inline tl_solid tl_piece_at(const tl_piece *piece, tl_xy origin) {
    return (tl_solid){{origin + piece->offset, piece->size, 0}, piece};
}

static inline tl_status tl_status_of_fault(tl_shape_fault fault) {
    return fault == TL_SHAPE_OK ? TL_OK : fault == TL_SHAPE_NO_MEMORY ? TL_ERR_MEMORY : TL_ERR_ARGUMENT;
}

#endif
