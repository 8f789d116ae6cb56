/* Hills for tests, as shaped tiles or as one static polygon, with heights worked out apart from the engine. */
#ifndef TL_TEST_PHYSICS_TERRAIN_H
#define TL_TEST_PHYSICS_TERRAIN_H

#include <tickloom/shapes.h>

#include "scene.h"

#define TILE 24
#define GRAVITY 900

/* The ground's surface, from left to right. Its corners lie on the lines between columns. */
typedef struct terrain {
    tl_vec2 points[12];
    uint32_t count;
    double depth; /* The y of its underside. */
} terrain;

/* How to make it solid. */
typedef struct terrain_kind {
    bool is_polygon;
    uint32_t solid_sides; /* Zero for all. With any other, only the tiles that the surface crosses are solid. */
    double belt;
} terrain_kind;

/* Level, then up at a gradient, level, down again, and level. Each level stretch is so many tiles long. */
terrain hill_of(double gradient, int level_tiles);
terrain mirror_of(terrain ground);
void add_terrain(tl_world *world, const terrain *ground, terrain_kind kind);
/* Where the top of a box or a circle is, when it rests on the ground at an x. */
double resting_y(const terrain *ground, const tl_body_def *def, double x);

tl_body_id add_polygon(tl_world *world, const tl_vec2 *points, uint32_t count);
/* Puts a body on the ground at its x, and lets it settle. */
tl_body_id add_walker(tl_world *world, const terrain *ground, tl_body_def def, double max_slope);
void change_walking(tl_world *world, tl_body_id id, tl_walking walking);
/* Sets the velocity along x alone. */
void run_at(tl_world *world, tl_body_id id, double speed);
bool is_blocked(const tl_world *world, tl_body_id id, uint32_t side);

#endif
