/* A short cut for a world with one map. Most bodies lie on a few tiles of one kind, and need no list of them. */
#ifndef TICKLOOM_PHYSICS_TILE_RULER_H
#define TICKLOOM_PHYSICS_TILE_RULER_H

#include "geometry/box.h"
#include "physics/world.h"

#define TL_MIXED_TILES UINT32_MAX

/* Turns swept bounds into the columns and rows that their body could touch, whichever of the belts carried it. */
typedef struct tl_tile_ruler {
    tl_box offset, scale, last;
} tl_tile_ruler;

/* `low` and `high` are the least and the most that a belt can carry in this step. */
static inline tl_tile_ruler tl_tile_ruler_for(const tl_tilemap *map, tl_xy low, tl_xy high) {
    /* More than single precision can lose anywhere on the map. */
    tl_xy margin = (tl_xy_abs(map->origin) + tl_tilemap_counts(map) * map->tile_size + high - low + 64) * 0x1p-20;
    tl_xy scale = 1 / map->tile_size;
    tl_xy last = tl_xy_min(tl_tilemap_counts(map), (tl_xy){0x1p22, 0x1p22});
    return (tl_tile_ruler){tl_box_between(low - margin - map->origin, high + margin - map->origin),
                           tl_box_between(scale, scale), tl_box_between(last, last)};
}

/* The number of the tiles that a body can come to, if they are at most two each way and all the same. */
static inline uint32_t tl_sole_tile_number(const tl_tilemap *map, const tl_tile_ruler *ruler, tl_box swept) {
    tl_box place = (swept + ruler->offset) * ruler->scale;
    if (tl_lane_bits((place >= 0) & (place < ruler->last)) != 15) return TL_MIXED_TILES;
    tl_lanes cells = tl_box_floor(place);
    const uint16_t *top = map->tiles + (size_t)cells[1] * map->columns;
    const uint16_t *bottom = map->tiles + (size_t)cells[3] * map->columns;
    uint32_t number = top[cells[0]];
    uint32_t spans = (uint32_t)((cells[2] - cells[0]) | (cells[3] - cells[1]));
    if (spans >> 1 | (number ^ top[cells[2]]) | (number ^ bottom[cells[0]]) | (number ^ bottom[cells[2]]))
        return TL_MIXED_TILES;
    return number;
}

#endif
