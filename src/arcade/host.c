/* Reads Phaser's objects through JavaScript. A native test supplies these itself, and so does one in wasm. */
#include "arcade/arcade.h"
#include "core/export.h"

#ifdef __wasm__
TL_HOST(read_body) void read_body(uint32_t owner, uint32_t slot, bool with_details);
TL_HOST(is_scripted) bool is_scripted(uint32_t owner, uint32_t slot);
TL_HOST(tree_rank) double tree_rank(uint32_t owner, uint32_t slot);
TL_HOST(tile_range) void tile_range(uint32_t owner, uint32_t collider, uint32_t slot, tl_tile_range *out);

__attribute__((weak)) void tl_host_read_body(uint32_t owner, uint32_t slot, bool with_details) {
    read_body(owner, slot, with_details);
}

__attribute__((weak)) bool tl_host_is_scripted(uint32_t owner, uint32_t slot) { return is_scripted(owner, slot); }

__attribute__((weak)) double tl_host_tree_rank(uint32_t owner, uint32_t slot) { return tree_rank(owner, slot); }

__attribute__((weak)) void tl_host_tile_range(uint32_t owner, uint32_t collider, uint32_t slot, tl_tile_range *out) {
    tile_range(owner, collider, slot, out);
}
#endif
