/* What the queries by rectangle, circle and point have in common. */
#ifndef TICKLOOM_PHYSICS_QUERY_H
#define TICKLOOM_PHYSICS_QUERY_H

#include <tickloom/queries.h>

#include "physics/world.h"

/* Whatever is within `radius` of a box. A circle is a point with a radius. */
typedef struct tl_area {
    tl_xy low, high;
    double radius;
} tl_area;

uint32_t tl_query_bodies(const tl_world *world, const tl_area *area, uint32_t mask, tl_body_id *out_ids,
                         uint32_t capacity);
/* `map` may be NULL. */
uint32_t tl_query_tiles(const tl_tilemap *map, const tl_area *area, uint32_t blocking, tl_cell *out_cells,
                        uint32_t capacity);

/* A free slot has no flags, so queries skip it as they skip a disabled body. */
static inline bool tl_query_sees(const tl_body *body) { return body->flags & TL_BODY_ENABLED; }

#endif
