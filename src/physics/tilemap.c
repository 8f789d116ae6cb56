#include <stdlib.h>
#include <string.h>

#include "core/array.h"
#include "physics/body_index.h"
#include "physics/lanes/plain.h"
#include "physics/scenery/map_index.h"

tl_tile_kind tl_tile_kind_default(void) {
    return (tl_tile_kind){.carries = TL_ALL_CATEGORIES, .solid_sides = TL_ALL_SIDES};
}

/* Whatever is inside a tile that has just become solid must leave it, so the step is told where to look. */
static void note_edit(tl_tilemap *map, uint32_t column, uint32_t row) {
    int32_t tile[2] = {(int32_t)column, (int32_t)row};
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        if (tile[axis] < map->edited.first[axis]) map->edited.first[axis] = tile[axis];
        if (tile[axis] > map->edited.last[axis]) map->edited.last[axis] = tile[axis];
    }
}

static void note_all_edited(tl_tilemap *map) {
    note_edit(map, 0, 0);
    note_edit(map, map->columns, map->rows);
}

static void note_change(tl_world *world) {
    world->map_index->is_current = false;
    tl_world_wake(world);
}

tl_status tl_tilemap_create(tl_world *world, const tl_tilemap_def *def, tl_tilemap_id *out_id) {
    if (world == NULL || def == NULL || out_id == NULL) return TL_ERR_ARGUMENT;
    tl_xy origin = {def->x, def->y};
    tl_xy tile_size = {def->tile_width, def->tile_height};
    if (!tl_xy_is_finite(origin + tile_size) || !tl_xy_all(tile_size > 0)) return TL_ERR_ARGUMENT;
    uint64_t count = (uint64_t)def->columns * def->rows;
    if (count > TL_MAX_TILES || def->columns > TL_MAX_TILES || def->rows > TL_MAX_TILES) return TL_ERR_FULL;

    uint32_t slot = world->map_index->full_slots;
    while (slot < world->map_count && world->maps[slot].generation != 0) slot++;
    if (!TL_RESERVE(world->maps, world->map_capacity, slot + 1)) return TL_ERR_MEMORY;
    uint16_t *tiles = NULL;
    if (world->filter == NULL) {
        tiles = calloc((size_t)count + 1, sizeof *tiles);
        if (tiles == NULL) return TL_ERR_MEMORY;
        if (def->tiles != NULL) memcpy(tiles, def->tiles, (size_t)count * sizeof *tiles);
    }

    note_change(world);
    world->map_index->full_slots = slot + 1;
    if (slot == world->map_count) world->map_count++;
    tl_tilemap *map = &world->maps[slot];
    *map = (tl_tilemap){.origin = origin,
                        .tile_size = tile_size,
                        .columns = def->columns,
                        .rows = def->rows,
                        .generation = tl_world_next_generation(world),
                        .edited = TL_NO_TILES,
                        .tiles = tiles};
    *out_id = (tl_tilemap_id){slot, map->generation};
    return TL_OK;
}

tl_status tl_tilemap_destroy(tl_world *world, tl_tilemap_id id) {
    tl_tilemap *map = tl_tilemap_find(world, id);
    if (map == NULL) return TL_ERR_STALE_ID;
    note_change(world);
    if (id.slot < world->map_index->full_slots) world->map_index->full_slots = id.slot;
    if (tl_has_lanes(world, id.slot)) tl_forget_lane_map(&world->lanes->state, id.slot);
    tl_tilemap_free(map);
    *map = (tl_tilemap){0};
    return TL_OK;
}

tl_status tl_tilemap_set_kind(tl_world *world, tl_tilemap_id id, uint32_t number, const tl_tile_kind *kind) {
    tl_tilemap *map = tl_tilemap_find(world, id);
    if (map == NULL) return TL_ERR_STALE_ID;
    if (number >= TL_MAX_TILE_KINDS || kind == NULL || kind->solid_sides > TL_ALL_SIDES ||
        !tl_xy_is_finite(tl_xy_of(kind->belt))) {
        return TL_ERR_ARGUMENT;
    }
    if (number >= map->kind_count && !TL_RESIZE(map->kinds, number + 1)) return TL_ERR_MEMORY;
    while (map->kind_count <= number) map->kinds[map->kind_count++] = tl_tile_kind_default();
    tl_tile_kind beltless = *kind;
    if (tl_has_lanes(world, id.slot)) {
        tl_lane_def lane = {{kind->belt}, .exit_count = tl_xy_any(tl_xy_of(kind->belt) != 0)};
        tl_status status = tl_set_lane(world, id.slot, number, &lane);
        if (status != TL_OK) return status;
        beltless.belt = (tl_vec2){0, 0};
        kind = &beltless;
    }

    tl_tile_kind *old = &map->kinds[number];
    if (kind->blocks & ~old->blocks || kind->solid_sides & ~old->solid_sides) note_all_edited(map);
    if (memcmp(old, kind, sizeof *kind) != 0) note_change(world); /* NOLINT: it has no padding. */
    *old = *kind;
    return TL_OK;
}

void tl_tilemap_free(const tl_tilemap *map) {
    free(map->tiles);
    free(map->kinds);
    for (uint32_t i = 0; i < map->shape_count; i++) tl_outline_free(map->shapes[i]);
    free((void *)map->shapes);
}

tl_status tl_tilemap_put_shape(tl_tilemap *map, uint32_t number, const tl_polygons *polygons) {
    tl_outline *outline = NULL;
    tl_status status = polygons ? tl_status_of_fault(tl_outline_create(polygons, (tl_xy){0, 0}, &outline)) : TL_OK;
    if (outline && tl_xy_any(tl_outline_overhang(outline, map->tile_size) > TL_MAX_OVERHANG * map->tile_size))
        status = TL_ERR_ARGUMENT;
    if (outline && (status != TL_OK || tl_outline_fills(outline, map->tile_size))) {
        tl_outline_free(outline);
        outline = NULL;
    }
    if (outline && number >= map->shape_count && !TL_RESIZE(map->shapes, number + 1)) {
        tl_outline_free(outline);
        status = TL_ERR_MEMORY;
    }
    if (status != TL_OK || (outline == NULL && number >= map->shape_count)) return status;

    while (map->shape_count <= number) map->shapes[map->shape_count++] = NULL;
    tl_outline *old = map->shapes[number];
    map->shapes[number] = outline;
    if (outline) map->overhang = tl_xy_max(map->overhang, tl_outline_overhang(outline, map->tile_size));
    if (old == NULL) return TL_OK;

    /* A map that is restored must be just like this one, and it knows only of the shapes that are left. */
    tl_outline_free(old);
    while (map->shape_count > 0 && map->shapes[map->shape_count - 1] == NULL) map->shape_count--;
    map->overhang = (tl_xy){0, 0};
    for (uint32_t i = 0; i < map->shape_count; i++) {
        if (map->shapes[i])
            map->overhang = tl_xy_max(map->overhang, tl_outline_overhang(map->shapes[i], map->tile_size));
    }
    return TL_OK;
}

tl_status tl_tilemap_set_shape(tl_world *world, tl_tilemap_id id, uint32_t number, const tl_polygons *polygons) {
    tl_tilemap *map = tl_tilemap_find(world, id);
    if (map == NULL) return TL_ERR_STALE_ID;
    if (number >= TL_MAX_TILE_KINDS || map->tiles == NULL) return TL_ERR_ARGUMENT;
    if (polygons == NULL && (number >= map->shape_count || map->shapes[number] == NULL)) return TL_OK;
    tl_status status = tl_tilemap_put_shape(map, number, polygons);
    if (status != TL_OK) return status;
    world->has_tile_shapes |= map->shape_count != 0;
    note_all_edited(map);
    note_change(world);
    return TL_OK;
}

/* Returns NULL for a tile outside the map. */
static uint16_t *find_tile(const tl_tilemap *map, uint32_t column, uint32_t row) {
    return map->tiles && column < map->columns && row < map->rows ? &map->tiles[row * map->columns + column] : NULL;
}

tl_status tl_tilemap_set_tile(tl_world *world, tl_tilemap_id id, uint32_t column, uint32_t row, uint32_t number) {
    tl_tilemap *map = tl_tilemap_find(world, id);
    if (map == NULL) return TL_ERR_STALE_ID;
    uint16_t *tile = find_tile(map, column, row);
    if (tile == NULL || number >= TL_MAX_TILE_KINDS) return TL_ERR_ARGUMENT;
    if (world->lanes) tl_set_turn(&world->lanes->state, (tl_lane_cell){id.slot, (int32_t)column, (int32_t)row}, 0);
    if (*tile == number) return TL_OK;
    note_edit(map, column, row);
    /* A step may read the tiles next to those that a body is on. */
    tl_xy corner = map->origin + (tl_xy){column, row} * map->tile_size;
    tl_xy margin = 2 * map->tile_size + map->overhang;
    if (map->shape_count != 0) margin += TL_MOST_ROUND_REACH * map->tile_size;
    tl_wake_touching(world->body_index, tl_finite_box_around(corner - margin, corner + map->tile_size + margin));
    *tile = (uint16_t)number;
    map->band_edits[(uint32_t)(tile - map->tiles) / tl_tilemap_band_length(map)] = ++world->tile_edits;
    return TL_OK;
}

tl_status tl_tilemap_get_tile(const tl_world *world, tl_tilemap_id id, uint32_t column, uint32_t row,
                              uint32_t *out_number) {
    const tl_tilemap *map = tl_tilemap_find(world, id);
    if (map == NULL) return TL_ERR_STALE_ID;
    const uint16_t *tile = find_tile(map, column, row);
    if (tile == NULL || out_number == NULL) return TL_ERR_ARGUMENT;
    *out_number = *tile;
    return TL_OK;
}
