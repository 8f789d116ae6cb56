/* Seeded worlds of random shapes, with geometry of their own to judge the engine by. */
#ifndef TL_TEST_PHYSICS_SHAPED_WORLD_H
#define TL_TEST_PHYSICS_SHAPED_WORLD_H

#include "terrain.h"

enum { ROOM_TILES = 14, MOST_FIGURES = 256, MOST_FIGURE_POINTS = 12, MOST_MOVERS = 16 };

/* A polygon in the world. With two points it is a line. */
typedef struct figure {
    tl_vec2 points[MOST_FIGURE_POINTS];
    uint32_t count;
    bool is_one_way;
} figure;

/* A room that a thin, crooked fence divides from side to side. */
typedef struct shaped_world {
    tl_world *world;
    tl_tilemap_id map;
    uint64_t random;
    uint32_t seed;
    figure figures[MOST_FIGURES];
    uint32_t figure_count;
    figure fence; /* Its top side, from left to right. */
    tl_body_id movers[MOST_MOVERS];
    uint32_t mover_count;
} shaped_world;

void shaped_world_open(shaped_world *scene, uint32_t seed);
double shaped_between(shaped_world *scene, double low, double high);
/* Whether a box, or the circle in it, is more than `depth` inside a figure. */
bool is_in_figure(const figure *shape, tl_rect box, bool circle, double depth);
bool holds_point(const figure *shape, tl_vec2 point);
/* The share of the way from `from` to `to` at which it first crosses a figure's edge, or infinity. */
double first_crossing(const figure *shape, tl_vec2 from, tl_vec2 to);

#endif
