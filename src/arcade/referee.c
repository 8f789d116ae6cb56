#include "physics/referee.h"

bool tl_referee_pair(tl_referee *referee, uint32_t a, uint32_t b) {
    (void)referee, (void)a, (void)b;
    return true;
}

bool tl_referee_map(tl_referee *referee, uint32_t body, uint32_t map) {
    (void)referee, (void)body, (void)map;
    return false;
}

tl_tile_rule tl_referee_tile(tl_referee *referee, uint32_t body, uint32_t map, int32_t column, int32_t row) {
    (void)referee, (void)body, (void)map, (void)column, (void)row;
    return (tl_tile_rule){0};
}
