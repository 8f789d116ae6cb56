/* The queries, for any tl_query. */
#ifndef TICKLOOM_PHYSICS_QUERY_H
#define TICKLOOM_PHYSICS_QUERY_H

#include "physics/query/query_index.h"
#include "physics/query/targets.h"

/* A long ray or move is looked up in stretches, since the box around it holds far more than lies near it. */
enum { TL_STRETCH = 128, TL_MOST_STRETCHES = 4096 };

/* Whatever is within `radius` of a box. A circle is a point with a radius. */
typedef struct tl_area {
    tl_xy low, high;
    double radius;
} tl_area;

uint32_t tl_query_bodies(const tl_world *world, const tl_area *area, uint32_t mask, tl_body_id *out_ids,
                         uint32_t capacity);
/* For a body at `position` whose box is in an area: whether its shape, if it has one, is too. */
bool tl_area_meets_shape(const tl_world *world, uint32_t slot, tl_xy position, const tl_area *area);
/* `map` may be NULL. */
uint32_t tl_query_tiles(const tl_tilemap *map, const tl_area *area, uint32_t blocking, tl_cell *out_cells,
                        uint32_t capacity);

/* `out_hit` may be NULL. */
bool tl_query_ray(const tl_query *query, tl_xy from, tl_xy to, tl_ray_hit *out_hit);

/* These two leave their results in the world's query index until the next, and return false when memory runs out. */
bool tl_query_nearest(const tl_query *query, tl_xy point, uint32_t count, uint32_t kinds);
/* `cone` may be NULL. */
bool tl_query_visible_area(const tl_query *query, tl_xy eye, double radius, const tl_cone *cone);

#endif
