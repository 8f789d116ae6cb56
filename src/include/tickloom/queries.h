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
 * than zero, only tiles that block one of those categories count, and by their shapes.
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
 * colliders name, and only the queries that take a body see tile layers.
 */
bool tl_body_cast_ray(const tl_world *world, tl_body_id id, tl_vec2 to, tl_ray_hit *out_hit);
/**
 * Finds the first solid that a body would meet on a move, without making it. `point` is where the two would touch. At
 * the world's bounds, both `body` and `map` are null. Returns false if the way is free. `out_hit` may be NULL.
 */
bool tl_body_probe(const tl_world *world, tl_body_id id, tl_vec2 move, tl_ray_hit *out_hit);
/** Returns whether a rectangle is within a body's bounds, and free of all that is solid to that body on every side. */
bool tl_body_fits(const tl_world *world, tl_body_id id, tl_rect rect);

/** Writes the `capacity` bodies in `mask` whose centres are nearest to a point, in order. Returns how many it found. */
uint32_t tl_world_nearest(const tl_world *world, tl_vec2 point, uint32_t mask, tl_body_id *out_ids, uint32_t capacity);

/** The directions from `first`, clockwise on the screen, to `last`. Their lengths do not matter. */
typedef struct tl_cone {
    tl_vec2 first, last;
} tl_cone;

/**
 * Finds the polygon that rays from `eye` reach within `radius`. Writes up to `capacity` of its corners, clockwise, and
 * returns how many it has. `cone` may be NULL; with one, the first corner is the eye. Returns 0 if memory runs out.
 */
uint32_t tl_world_visible_area(const tl_world *world, tl_vec2 eye, double radius, const tl_cone *cone, uint32_t mask,
                               tl_vec2 *out_points, uint32_t capacity);
/** The same from a body's centre, among what is solid to that body. */
uint32_t tl_body_visible_area(const tl_world *world, tl_body_id id, double radius, const tl_cone *cone,
                              tl_vec2 *out_points, uint32_t capacity);

#endif
