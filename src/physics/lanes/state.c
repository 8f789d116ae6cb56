#include "physics/lanes/state.h"

#include <stdlib.h>
#include <string.h>

#include "core/array.h"

bool tl_reserve_places(tl_lane_state *state, uint32_t place_count, uint32_t slot_count) {
    uint32_t known = state->index_capacity;
    if (!TL_RESERVE(state->places, state->place_capacity, place_count) ||
        !TL_RESERVE(state->place_indices, state->index_capacity, slot_count))
        return false;
    for (uint32_t slot = known; slot < state->index_capacity; slot++) state->place_indices[slot] = 0;
    return true;
}

bool tl_reserve_lane_map(tl_lane_state *state, uint32_t map, uint32_t kind_count) {
    if (!TL_RESERVE(state->maps, state->map_capacity, map + 1)) return false;
    while (state->map_count <= map) state->maps[state->map_count++] = (tl_lane_map){0};
    tl_lane_map *lanes = &state->maps[map];
    if (kind_count > lanes->count && !TL_RESIZE(lanes->lanes, kind_count)) return false;
    while (lanes->count < kind_count) lanes->lanes[lanes->count++] = (tl_lane){0};
    lanes->has_lanes = true;
    return true;
}

static bool comes_before(tl_lane_cell a, tl_lane_cell b) {
    return a.map != b.map ? a.map < b.map : a.row != b.row ? a.row < b.row : a.column < b.column;
}

/* Finds where a cell's turn is, or would go. */
static bool find_turn(const tl_lane_state *state, tl_lane_cell cell, uint32_t *out_index) {
    uint32_t low = 0;
    for (uint32_t high = state->turn_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (comes_before(state->turns[middle].cell, cell)) low = middle + 1;
        else high = middle;
    }
    *out_index = low;
    return low < state->turn_count && tl_cells_equal(state->turns[low].cell, cell);
}

uint32_t tl_get_turn(const tl_lane_state *state, tl_lane_cell cell) {
    uint32_t index = 0;
    return find_turn(state, cell, &index) ? state->turns[index].exit : 0;
}

bool tl_set_turn(tl_lane_state *state, tl_lane_cell cell, uint32_t exit) {
    uint32_t index = 0;
    if (!find_turn(state, cell, &index)) {
        if (exit == 0) return true;
        if (!TL_RESERVE(state->turns, state->turn_capacity, state->turn_count + 1)) return false;
        memmove(state->turns + index + 1, state->turns + index, (state->turn_count++ - index) * sizeof *state->turns);
    }
    state->turns[index] = (tl_splitter_turn){cell, exit};
    return true;
}

void tl_forget_lane_map(tl_lane_state *state, uint32_t map) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->turn_count; i++) {
        if (state->turns[i].cell.map != map) state->turns[kept++] = state->turns[i];
    }
    state->turn_count = kept;
    for (uint32_t i = 0; i < state->place_count; i++) {
        if (state->places[i].cell.map == map) state->places[i].body.generation = 0;
    }
    if (map >= state->map_count) return;
    free(state->maps[map].lanes);
    state->maps[map] = (tl_lane_map){0};
}

void tl_lane_state_free(tl_lane_state *state) {
    for (uint32_t map = 0; map < state->map_count; map++) free(state->maps[map].lanes);
    free(state->maps);
    free(state->places);
    free(state->turns);
    free(state->place_indices);
    *state = (tl_lane_state){0};
}
