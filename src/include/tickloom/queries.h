/**
 * Asks a world what is in a place, or along a line. Queries see bodies where they are now, written positions
 * included. Shapes that only touch do not overlap, and a box holds the points on its left and top edges.
 * A query with a number that is not finite, a negative size or a stale id finds nothing.
 */
#ifndef TICKLOOM_QUERIES_H
#define TICKLOOM_QUERIES_H

#include <tickloom/physics.h>

/** Writes up to `capacity` bodies that overlap a rectangle and have a category in `mask`. Returns how many do. */
uint32_t tl_world_query_rect(const tl_world *world, tl_rect rect, uint32_t mask, tl_body_id *out_ids,
                             uint32_t capacity);
/** The same for a circle. A radius of zero asks about a point. */
uint32_t tl_world_query_circle(const tl_world *world, tl_vec2 center, double radius, uint32_t mask, tl_body_id *out_ids,
                               uint32_t capacity);

/** A place in a tile map. */
typedef struct tl_cell {
    uint32_t column, row;
} tl_cell;

/**
 * Writes up to `capacity` tiles that overlap a rectangle, row by row, and returns how many do. With `blocking` other
 * than zero, only tiles that block one of those categories count.
 */
uint32_t tl_tilemap_query_rect(const tl_world *world, tl_tilemap_id id, tl_rect rect, uint32_t blocking,
                               tl_cell *out_cells, uint32_t capacity);
/** The same for a circle. A radius of zero asks about a point. */
uint32_t tl_tilemap_query_circle(const tl_world *world, tl_tilemap_id id, tl_vec2 center, double radius,
                                 uint32_t blocking, tl_cell *out_cells, uint32_t capacity);

typedef struct tl_ray_hit {
    tl_body_id body;   /**< Null when a tile was hit. */
    tl_tilemap_id map; /**< Null when a body was hit. */
    tl_cell cell;      /**< The tile. */
    tl_vec2 point;
    tl_vec2 normal;  /**< Of length 1, pointing out of what was hit. */
    double fraction; /**< From 0 at the ray's start to 1 at its end. */
} tl_ray_hit;

/**
 * Finds the first body with a category in `mask`, or tile that blocks one, along a segment. The ray passes sensors,
 * sides that are not solid, and whatever it starts inside. Returns false if it hits nothing. `out_hit` may be NULL.
 */
bool tl_world_cast_ray(const tl_world *world, tl_vec2 from, tl_vec2 to, uint32_t mask, tl_ray_hit *out_hit);
/**
 * Casts a ray from a body's centre that hits what is solid to that body. In a Phaser scene, that is what its
 * colliders name, and this is the only query that sees tile layers.
 */
bool tl_body_cast_ray(const tl_world *world, tl_body_id id, tl_vec2 to, tl_ray_hit *out_hit);

#endif
