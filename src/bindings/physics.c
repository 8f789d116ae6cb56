#include <tickloom/lanes.h>
#include <tickloom/snapshot.h>

#include "core/export.h"
#include "physics/follow_up.h"
#include "physics/query/query.h"

/* How many ids or cells fit in the result. */
enum { TL_RESULT_CAPACITY = 512 };

/* What the last call gave back, besides its status. */
static union {
    tl_body_id body;
    tl_tilemap_id map;
    tl_body_id found[TL_RESULT_CAPACITY];
} result;

TL_EXPORT(physics_result) void *physics_result(void) { return &result; }

/* Returns NULL when memory runs out. */
TL_EXPORT(world_create) tl_world *world_create(void) {
    tl_world *world = NULL;
    tl_world_create(&(tl_world_def){0}, &world);
    return world;
}

TL_EXPORT(world_destroy) void world_destroy(tl_world *world) { tl_world_destroy(world); }

/* For a world that is destroyed while C code still borrows it. */
TL_EXPORT(world_empty) void world_empty(tl_world *world) {
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        tl_body_destroy(world, tl_body_id_at(world, slot));
    }
    for (uint32_t slot = 0; slot < world->map_count; slot++) {
        tl_tilemap_destroy(world, (tl_tilemap_id){slot, world->maps[slot].generation});
    }
    world->event_count = 0;
    world->filter = NULL;
}

TL_EXPORT(world_touch) void world_touch(tl_world *world, uint32_t slot) { tl_world_touch(world, slot); }
TL_EXPORT(body_keep_core) void body_keep_core(tl_body *body) { tl_body_keep_core(body); }
TL_EXPORT(world_wake) void world_wake(tl_world *world) { tl_world_wake(world); }
TL_EXPORT(world_step) tl_status world_step(tl_world *world, double dt) { return tl_world_step(world, dt); }
TL_EXPORT(world_follow_up) tl_status world_follow_up(tl_world *world) { return tl_world_follow_up(world); }
TL_EXPORT(world_hash) uint64_t world_hash(const tl_world *world) { return tl_world_hash(world); }

TL_EXPORT(world_snapshot) size_t world_snapshot(const tl_world *world, void *out_bytes, size_t capacity) {
    return tl_world_snapshot(world, out_bytes, capacity);
}

TL_EXPORT(world_restore) tl_status world_restore(tl_world *world, const void *bytes, size_t size) {
    return tl_world_restore(world, bytes, size);
}

TL_EXPORT(body_create)
tl_status body_create(tl_world *world, double x, double y) {
    tl_body_def def = tl_body_def_default();
    def.x = x;
    def.y = y;
    return tl_body_create(world, &def, &result.body);
}

TL_EXPORT(body_destroy) tl_status body_destroy(tl_world *world, uint32_t slot, uint32_t generation) {
    return tl_body_destroy(world, (tl_body_id){slot, generation});
}

TL_EXPORT(tilemap_create)
tl_status tilemap_create(tl_world *world, double x, double y, double tile_width, double tile_height, uint32_t columns,
                         uint32_t rows, bool lanes) {
    tl_tilemap_def def = {x, y, tile_width, tile_height, columns, rows, NULL};
    return lanes ? tl_tilemap_create_lanes(world, &def, &result.map) : tl_tilemap_create(world, &def, &result.map);
}

TL_EXPORT(tilemap_destroy) tl_status tilemap_destroy(tl_world *world, uint32_t slot, uint32_t generation) {
    return tl_tilemap_destroy(world, (tl_tilemap_id){slot, generation});
}

TL_EXPORT(tilemap_set_tile)
tl_status tilemap_set_tile(tl_world *world, uint32_t slot, uint32_t generation, uint32_t column, uint32_t row,
                           uint32_t number) {
    return tl_tilemap_set_tile(world, (tl_tilemap_id){slot, generation}, column, row, number);
}

TL_EXPORT(tilemap_set_kind)
tl_status tilemap_set_kind(tl_world *world, uint32_t slot, uint32_t generation, uint32_t number, uint32_t blocks,
                           uint32_t touches, uint32_t carries, uint32_t solid_sides, double belt_x, double belt_y) {
    tl_tile_kind kind = {blocks, touches, carries, solid_sides, {belt_x, belt_y}};
    return tl_tilemap_set_kind(world, (tl_tilemap_id){slot, generation}, number, &kind);
}

/* Finds the tiles of `map`, or with no map, bodies. */
TL_EXPORT(world_query)
uint32_t world_query(const tl_world *world, const tl_tilemap *map, double x, double y, double width, double height,
                     double radius, uint32_t mask, void *out, uint32_t capacity) {
    tl_area area = {{x, y}, {x + width, y + height}, radius};
    return map ? tl_query_tiles(map, &area, mask, out, capacity) : tl_query_bodies(world, &area, mask, out, capacity);
}
