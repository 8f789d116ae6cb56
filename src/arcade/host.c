/* Reads Phaser's objects through JavaScript. A native test supplies these itself, and so does one in wasm. */
#include "arcade/arcade.h"
#include "core/export.h"

#ifdef __wasm__
TL_HOST(read_body) void read_body(uint32_t slot, uint32_t parts, tl_arcade_body *out);
TL_HOST(read_tiles)
uint32_t read_tiles(uint32_t collider, const tl_tile_range *range, tl_found_tile *out);
TL_HOST(reread_tile) uint32_t reread_tile(uint32_t collider, uint32_t ticket);
TL_HOST(scripted_axes) uint32_t scripted_axes(uint32_t slot);
TL_HOST(tree_rank) double tree_rank(uint32_t slot);
TL_HOST(tile_range) void tile_range(uint32_t collider, uint32_t slot, tl_tile_range *out);

__attribute__((weak)) void tl_host_read_body(uint32_t slot, uint32_t parts, tl_arcade_body *out) {
    read_body(slot, parts, out);
}

__attribute__((weak)) uint32_t tl_host_read_tiles(uint32_t collider, const tl_tile_range *range, tl_found_tile *out) {
    return read_tiles(collider, range, out);
}

__attribute__((weak)) uint32_t tl_host_reread_tile(uint32_t collider, uint32_t ticket) {
    return reread_tile(collider, ticket);
}

__attribute__((weak)) uint32_t tl_host_scripted_axes(uint32_t slot) { return scripted_axes(slot); }

__attribute__((weak)) double tl_host_tree_rank(uint32_t slot) { return tree_rank(slot); }

__attribute__((weak)) void tl_host_tile_range(uint32_t collider, uint32_t slot, tl_tile_range *out) {
    tile_range(collider, slot, out);
}
#endif
