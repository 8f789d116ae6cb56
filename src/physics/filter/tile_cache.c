/* Several stages look at the tiles around each body, and reading one from the framework is dear. */
#include <stdlib.h>

#include "physics/filter/colliders.h"

enum { CACHED_TILES = 1024, ROW_STRIDE = 67, COLLIDER_STRIDE = 331 };

struct tl_cached_tile {
    uint32_t version, collider_serial;
    int32_t column, row;
    uint32_t bits;
    tl_tile_details details;
};

uint32_t tl_filter_read_tile(const tl_filter *filter, uint32_t collider, int32_t column, int32_t row,
                             tl_tile_details *out) {
    if (filter->tile_version == 0) return tl_host_read_tile(filter->owner, collider, column, row, out);
    uint32_t serial = filter->colliders[collider].serial;
    uint32_t place = (uint32_t)column + (uint32_t)row * ROW_STRIDE + collider * COLLIDER_STRIDE;
    struct tl_cached_tile *tile = &filter->tile_cache[place % CACHED_TILES];
    if (tile->version != filter->tile_version || tile->collider_serial != serial || tile->column != column ||
        tile->row != row) {
        tile->version = filter->tile_version;
        tile->collider_serial = serial;
        tile->column = column;
        tile->row = row;
        tile->bits = tl_host_read_tile(filter->owner, collider, column, row, &tile->details);
    }
    if (tile->bits != 0) *out = tile->details;
    return tile->bits;
}

void tl_filter_forget_tiles(tl_filter *filter) {
    for (uint32_t i = 0; i < CACHED_TILES; i++) filter->tile_cache[i].version = 0;
}

bool tl_filter_reserve_tile_cache(tl_filter *filter) {
    if (filter->tile_cache == NULL) filter->tile_cache = calloc(CACHED_TILES, sizeof *filter->tile_cache);
    return filter->tile_cache != NULL;
}
