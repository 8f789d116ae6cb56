/* The tiles near one body, as they are to that body, whether they come from the world's maps or from its filter. */
#ifndef TICKLOOM_PHYSICS_TILES_H
#define TICKLOOM_PHYSICS_TILES_H

#include "geometry/box.h"
#include "physics/filter.h"
#include "physics/world.h"

/* Whether a circle of this size is round to a whole tile. */
bool tl_tile_is_near_shape(const tl_tilemap *map, int32_t column, int32_t row, tl_xy circle_size);

typedef struct tl_near_tile {
    tl_solid_tile solid; /* Has no sides if it only touches. */
    bool touches;        /* Gives TL_EVENT_TILE. */
    bool is_fresh;       /* Has just become solid, so a body inside it leaves however deep it is. */
} tl_near_tile;

/* All zero is empty. Its owner frees `tiles`. */
typedef struct tl_near_tiles {
    tl_near_tile *tiles;
    uint32_t count, capacity;
    tl_xy least_belt, greatest_belt; /* Of the tiles that the body starts on, and that are not solid to it. */
    bool is_cut_short;               /* There were too many to list at once. */
} tl_near_tiles;

/*
 * Replaces `near` with the tiles that stop or touch the body in a slot, and lie in `box` but not in `known`, which may
 * be NULL. Returns false when memory runs out.
 */
bool tl_find_tiles(const tl_world *world, uint32_t slot, tl_shape start, tl_box box, const tl_box *known,
                   tl_near_tiles *near);

#endif
