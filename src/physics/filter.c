#include "physics/filter.h"

uint32_t tl_filter_pair(const tl_filter *filter, uint32_t a, uint32_t b) {
    (void)filter, (void)a, (void)b;
    return 0;
}

const tl_solid_tile *tl_filter_tiles(tl_filter *filter, uint32_t body, tl_xy low, tl_xy high, uint32_t *out_count) {
    static const tl_solid_tile none;
    (void)filter, (void)body, (void)low, (void)high;
    *out_count = 0;
    return &none;
}
