/* The tiles near one body, as they are to that body, whether they come from the world's maps or from its filter. */
#ifndef TICKLOOM_PHYSICS_TILES_H
#define TICKLOOM_PHYSICS_TILES_H

#include "geometry/box.h"
#include "physics/filter.h"
#include "physics/world.h"

enum { TL_MOST_ROUND_REACH = 8 };

/*
 * As a box, a circle on a slope would reach into the whole tiles under it. So it is round to those within so many tiles
 * of a shaped one.
 */
static inline int32_t tl_round_reach(tl_xy circle_size, tl_xy tile_size) {
    return 1 +
           (int32_t)tl_min(TL_MOST_ROUND_REACH - 1, circle_size[TL_X] / 2 / tl_min(tile_size[TL_X], tile_size[TL_Y]));
}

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
