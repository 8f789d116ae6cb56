#include <tickloom/snapshot.h>

#include "core/export.h"
#include "physics/snapshot/mark.h"

TL_EXPORT(world_snapshot_without_maps)
size_t world_snapshot_without_maps(const tl_world *world, void *out_bytes, size_t capacity) {
    return tl_world_snapshot_without_maps(world, out_bytes, capacity);
}

TL_EXPORT(world_save_mark) size_t world_save_mark(const tl_world *world, void *out_bytes, size_t capacity) {
    return tl_world_save_mark(world, out_bytes, capacity);
}

TL_EXPORT(world_load_mark) tl_status world_load_mark(tl_world *world, const void *bytes, size_t size, tl_body *bodies) {
    return tl_world_load_mark(world, bytes, size, bodies);
}

TL_EXPORT(world_hash_mark) uint64_t world_hash_mark(const tl_world *world) { return tl_world_hash_mark(world); }
TL_EXPORT(hash_bytes) uint64_t hash_bytes(const void *bytes, size_t size) { return tl_hash_bytes(bytes, size); }
TL_EXPORT(tilemap_band_length) uint32_t tilemap_band_length(const tl_tilemap *map) {
    return tl_tilemap_band_length(map);
}
