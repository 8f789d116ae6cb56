/* The framework's side of the filter. These are weak, so that a test can stand in for the framework. */
#include "core/export.h"
#include "physics/filter/colliders.h"

#ifdef __wasm__
TL_HOST(read_tile)
uint32_t read_tile(uint32_t owner, uint32_t collider, int32_t column, int32_t row, void *out);
TL_HOST(file_bodies) void file_bodies(uint32_t owner, uint32_t viewer);
TL_HOST(view_body) void view_body(uint32_t owner, uint32_t slot, tl_body_view *out);
TL_HOST(lend_body) void lend_body(uint32_t owner, int32_t slot);
TL_HOST(take_body_back) void take_body_back(uint32_t owner, uint32_t slot);
#else
/* A native program has no framework, and so nothing of one to read. */
static uint32_t read_tile(uint32_t owner, ...) { return (void)owner, 0; }
static void file_bodies(uint32_t owner, ...) { (void)owner; }
static void view_body(uint32_t owner, ...) { (void)owner; }
static void lend_body(uint32_t owner, ...) { (void)owner; }
static void take_body_back(uint32_t owner, ...) { (void)owner; }
#endif

__attribute__((weak)) uint32_t tl_host_read_tile(uint32_t owner, uint32_t collider, int32_t column, int32_t row,
                                                 tl_tile_details *out) {
    return read_tile(owner, collider, column, row, out);
}

__attribute__((weak)) uint32_t tl_host_read_lane(uint32_t owner, uint32_t collider, int32_t column, int32_t row,
                                                 tl_lane_def *out) {
    return read_tile(owner, collider, column, row, out);
}
__attribute__((weak)) void tl_host_file_bodies(uint32_t owner, uint32_t viewer) { file_bodies(owner, viewer); }

__attribute__((weak)) void tl_host_view_body(uint32_t owner, uint32_t slot, tl_body_view *out) {
    view_body(owner, slot, out);
}

__attribute__((weak)) void tl_host_lend_body(uint32_t owner, int32_t slot) { lend_body(owner, slot); }

__attribute__((weak)) void tl_host_take_body_back(uint32_t owner, uint32_t slot) { take_body_back(owner, slot); }
