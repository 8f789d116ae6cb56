#include "physics/scenery/tiles.h"

#include "physics/scenery/map_index.h"

enum { MOST_TILES_AT_ONCE = 1 << 16 };

static tl_tile_range tiles_under(const tl_tilemap *map, tl_box box) {
    return tl_tiles_under(map->origin, map->tile_size, tl_tilemap_counts(map), tl_box_low(box) - map->overhang,
                          tl_box_high(box) + map->overhang);
}

bool tl_tile_is_near_shape(const tl_tilemap *map, int32_t column, int32_t row, tl_xy circle_size) {
    if (map->shape_count == 0) return false;
    int32_t reach = tl_round_reach(circle_size, map->tile_size);
    for (int32_t y = row - reach; y <= row + reach; y++) {
        for (int32_t x = column - reach; x <= column + reach; x++) {
            if ((uint32_t)x < map->columns && (uint32_t)y < map->rows && tl_tilemap_shape_at(map, x, y)) return true;
        }
    }
    return false;
}

static bool lies_on(const tl_body *body, tl_shape start, tl_shape tile, const tl_outline *outline) {
    if (outline == NULL) return tl_xy_all(tl_box_depths(start, tile) > TL_GRAZE);
    start.radius = tl_body_radius(body);
    return tl_outline_depth(start, outline, tile.position) > TL_GRAZE;
}

static bool find_in_map(const tl_world *world, uint32_t map_slot, const tl_body *body, tl_shape start, tl_box box,
                        const tl_box *known, tl_near_tiles *near) {
    const tl_tilemap *map = &world->maps[map_slot];
    uint32_t category = body->category;
    tl_tile_range range = tiles_under(map, box);
    tl_tile_range skipped = known ? tiles_under(map, *known) : TL_NO_TILES;
    for (int32_t row = range.first[TL_Y]; row <= range.last[TL_Y]; row++) {
        for (int32_t column = range.first[TL_X]; column <= range.last[TL_X]; column++) {
            const tl_tile_kind *kind = tl_tilemap_kind_at(map, column, row);
            if (kind == NULL || tl_tile_range_holds(skipped, column, row)) continue;

            tl_xy position = map->origin + (tl_xy){column, row} * map->tile_size;
            tl_xy belt = kind->carries & category ? tl_xy_of(kind->belt) : (tl_xy){0, 0};
            uint32_t sides = kind->blocks & category ? kind->solid_sides & TL_ALL_SIDES : 0;
            bool touches = kind->touches & category;
            const tl_outline *outline = tl_tilemap_shape_at(map, column, row);
            if (sides == 0 && lies_on(body, start, (tl_shape){position, map->tile_size, 0}, outline)) {
                near->least_belt = tl_xy_min(near->least_belt, belt);
                near->greatest_belt = tl_xy_max(near->greatest_belt, belt);
            }
            if (sides == 0 && !touches) continue;

            near->is_cut_short = near->count == MOST_TILES_AT_ONCE;
            if (near->is_cut_short) return true;
            if (!TL_RESERVE(near->tiles, near->capacity, near->count + 1)) return false;
            bool is_round = body->flags & TL_BODY_CIRCLE && tl_tile_is_near_shape(map, column, row, start.size);
            near->tiles[near->count++] = (tl_near_tile){
                .solid = {position, position, map->tile_size, belt, sides, TL_ALL_SIDES, map_slot, column, row, outline,
                          is_round},
                .touches = touches,
                .is_fresh = sides != 0 && tl_tile_range_holds(map->edited, column, row),
            };
        }
    }
    return true;
}

static bool find_in_filter(tl_filter *filter, uint32_t slot, tl_box box, const tl_box *known, tl_near_tiles *near) {
    uint32_t count = 0;
    const tl_solid_tile *tiles = tl_filter_tiles(filter, slot, tl_box_low(box), tl_box_high(box), &count);
    if (tiles == NULL || !TL_RESERVE(near->tiles, near->capacity, count)) return false;
    for (const tl_solid_tile *tile = tiles; tile < tiles + count; tile++) {
        tl_xy low = tl_xy_min((tl_xy){0, 0}, tile->outline ? tile->outline->low : tile->size);
        tl_xy high = tl_xy_max(tile->size, tile->outline ? tile->outline->high : tile->size);
        tl_box swept =
            tl_box_between(tl_xy_min(tile->start, tile->goal) + low, tl_xy_max(tile->start, tile->goal) + high);
        if (tl_boxes_touch(swept, box) && !(known && tl_boxes_touch(swept, *known)))
            near->tiles[near->count++] = (tl_near_tile){.solid = *tile};
    }
    return true;
}

bool tl_find_tiles(const tl_world *world, uint32_t slot, tl_shape start, tl_box box, const tl_box *known,
                   tl_near_tiles *near) {
    *near = (tl_near_tiles){.tiles = near->tiles, .capacity = near->capacity};
    if (world->filter) return find_in_filter(world->filter, slot, box, known, near);
    if (world->map_count == 0) return true;

    const tl_id_list *maps = tl_find_maps(world, box);
    for (uint32_t i = 0; maps != NULL && i < maps->count && !near->is_cut_short; i++) {
        if (!find_in_map(world, maps->ids[i], &world->bodies[slot], start, box, known, near)) return false;
    }
    return maps != NULL;
}
