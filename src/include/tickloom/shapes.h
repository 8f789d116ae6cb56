/**
 * Slopes: polygons as the shapes of tiles and static bodies, and how a body walks on them. Calls fail as those of
 * physics.h do. In a Phaser scene, shapes are set from JavaScript, and the two calls that set them fail.
 */
#ifndef TICKLOOM_SHAPES_H
#define TICKLOOM_SHAPES_H

#include <tickloom/physics.h>

/** The most points in all the polygons of one shape. */
#define TL_MAX_SHAPE_POINTS 4096
/** How many tiles a tile's shape may reach beyond its own. */
#define TL_MAX_OVERHANG 8

/** A polygon may be concave, and go round either way. One of two points is a line. */
typedef struct tl_polygons {
    const tl_vec2 *points;  /**< Of each polygon in turn, in pixels. */
    const uint32_t *counts; /**< How many each has. */
    uint32_t count;         /**< How many polygons there are. */
} tl_polygons;

typedef enum tl_shape_fault {
    TL_SHAPE_OK,
    TL_SHAPE_EMPTY, /**< There is no polygon, or one encloses nothing. */
    TL_SHAPE_CROSSES_ITSELF,
    TL_SHAPE_TOO_MANY_POINTS,
    TL_SHAPE_TOO_LARGE, /**< A point is not finite, or is over 10,000,000 pixels away. */
    TL_SHAPE_NO_MEMORY,
} tl_shape_fault;

/** Says why the two calls below would refuse some polygons. */
tl_shape_fault tl_polygons_check(const tl_polygons *polygons);
/**
 * Shapes the tiles of one number, measuring from a tile's top-left corner. Copies the polygons. NULL makes the tiles
 * whole again. Fails with TL_ERR_MEMORY.
 */
tl_status tl_tilemap_set_shape(tl_world *world, tl_tilemap_id id, uint32_t number, const tl_polygons *polygons);
/**
 * Shapes a static body, measuring from its position. The body's position and size become those of the box around the
 * polygons, and it keeps that size and stays static until NULL makes it a box again. Fails with TL_ERR_MEMORY.
 */
tl_status tl_body_set_polygons(tl_world *world, tl_body_id id, const tl_polygons *polygons);

typedef struct tl_walking {
    double max_slope;         /**< Degrees, from 0 to 90: the steepest face that is floor. */
    double step_height;       /**< Pixels: the highest step that it climbs from the ground. */
    double corner_correction; /**< Pixels: how far it is moved aside when it rises into a corner. */
    bool sticks_to_slopes;    /**< Stays on the ground downhill and over crests. */
} tl_walking;

/** Returns how a new body walks: on up to 50 degrees, which it sticks to, with no step and no correction. */
tl_walking tl_walking_default(void);
/** Says how a body walks now. */
tl_status tl_body_get_walking(const tl_world *world, tl_body_id id, tl_walking *out_walking);
/** Changes how a body walks. */
tl_status tl_body_set_walking(tl_world *world, tl_body_id id, const tl_walking *walking);
/** Returns the normal of the floor that a body stood on in the last step, or zero if it stood on none. */
tl_vec2 tl_body_floor_normal(const tl_world *world, tl_body_id id);
/** Lets a body fall through the one-way surface that it stands on, and no other. */
tl_status tl_body_drop_through(tl_world *world, tl_body_id id);

#endif
