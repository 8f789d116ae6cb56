/* A breadth-first search. Whether a step is possible cannot be predicted, so it is taken without a branch. */
#include <stdlib.h>
#include <string.h>

#include "core/array.h"
#include "jobs/flood.h"

enum { CELLS_PER_SLICE = 1024, BYTES_PER_SLICE = 1 << 15, ROOM = 8 * CELLS_PER_SLICE + 1 };

/* A cell's index in the map, above its index in `unreached`. One addition steps both. */
typedef uint64_t cell;

typedef struct flood {
    tl_map map;
    int32_t stride;
    uint8_t *unreached; /* The grid with a border, so that no step needs to ask whether it stays inside. */
    cell *queue;
    uint32_t first, layer_end, end, capacity;
    double distance; /* Of the cells from `first` to `layer_end`. Those after them are one step farther. */
    double done;
} flood;

static void close_flood(void *work) {
    free(((flood *)work)->unreached);
    free(((flood *)work)->queue);
}

static TL_INLINE cell offset_of(const flood *work, int32_t dx, int32_t dy) {
    return ((cell)(dy * work->map.grid.width + dx) << 32) + (cell)(dy * work->stride + dx);
}

static cell cell_at(const flood *work, tl_grid_point point) {
    return offset_of(work, point.x, point.y) + (cell)work->stride + 1;
}

/* Returns the next row to copy. One column serves as the border on both sides. */
TL_SLICE int32_t copy_rows(flood *work, int32_t y) {
    const tl_cost_grid grid = work->map.grid;
    for (int32_t bytes = 0; y < grid.height && bytes < BYTES_PER_SLICE; y++, bytes += grid.width) {
        uint8_t *row = work->unreached + (y + 1) * work->stride;
        const uint8_t *costs = grid.costs + y * grid.width;
        row[0] = 0;
        /* A shared grid may have changed since it was found to be even. */
        for (int32_t x = 0; x < grid.width; x++) row[x + 1] = costs[x] != 0;
    }
    return y;
}

/* Drops the cells that are done once they are half of the queue, so that it stays about as long as a layer. */
TL_SLICE bool make_room(flood *work) {
    if (work->end + ROOM <= work->capacity) return true;
    if (work->first > work->end / 2) {
        memmove(work->queue, work->queue + work->first, (work->end - work->first) * sizeof(cell));
        work->layer_end -= work->first;
        work->end -= work->first;
        work->first = 0;
    }
    return TL_RESERVE(work->queue, work->capacity, work->end + 2 * ROOM);
}

/* Queues a cell's two neighbours along one line, unless they have been reached. Returns the new end of the queue. */
static TL_INLINE cell *step_both_ways(uint8_t *unreached, cell *end, cell here, cell offset) {
    cell ahead = here + offset, behind = here - offset;
    uint32_t takes_ahead = unreached[(uint32_t)ahead], takes_behind = unreached[(uint32_t)behind];
    unreached[(uint32_t)ahead] = unreached[(uint32_t)behind] = 0;
    *end = ahead;
    end += takes_ahead;
    *end = behind;
    return end + takes_behind;
}

/* False once the map is full. A short loop for each line runs faster than one loop for all the steps. */
TL_SLICE bool spread(flood *work) {
    uint8_t *unreached = work->unreached;
    double *distances = work->map.distances, distance = work->distance;
    cell across = offset_of(work, 1, 0), down = offset_of(work, 0, 1);
    cell *next = work->queue + work->first, *layer_end = work->queue + work->layer_end, *end = work->queue + work->end;
    for (cell *slice_end = next + CELLS_PER_SLICE, *stop; next < slice_end; next = stop) {
        if (next == layer_end) {
            if (next == end || ++distance > work->map.max_distance + tl_rounding_of(0)) return false;
            layer_end = end;
        }
        stop = layer_end < slice_end ? layer_end : slice_end;
        for (const cell *at = next; at < stop; at++) {
            distances[*at >> 32] = distance;
            end = step_both_ways(unreached, end, *at, across);
        }
        for (const cell *at = next; at < stop; at++) end = step_both_ways(unreached, end, *at, down);
        if (work->map.grid.moves == TL_MOVES_FOUR) continue;
        for (const cell *at = next; at < stop; at++) end = step_both_ways(unreached, end, *at, down + across);
        for (const cell *at = next; at < stop; at++) end = step_both_ways(unreached, end, *at, down - across);
    }
    work->first = (uint32_t)(next - work->queue);
    work->layer_end = (uint32_t)(layer_end - work->queue);
    work->end = (uint32_t)(end - work->queue);
    work->distance = distance;
    return true;
}

TL_SLICE bool add_source(flood *work, tl_grid_point point) {
    cell source = cell_at(work, point);
    if (!work->unreached[(uint32_t)source] && !work->map.blocked_ends) return true;
    if (!make_room(work)) return false;
    work->unreached[(uint32_t)source] = 0;
    work->queue[work->end++] = source;
    work->layer_end = work->end;
    return true;
}

bool tl_flood_even(const tl_map *map, const tl_grid_point *sources, size_t source_count) {
    flood work = {.map = *map, .stride = map->grid.width + 1};
    size_t stride = (size_t)work.stride, last_row = ((size_t)map->grid.height + 1) * stride;
    work.unreached = malloc(last_row + stride + 1);
    if (!work.unreached) return false;
    TL_DEFER(close_flood, &work);
    memset(work.unreached, 0, stride);
    memset(work.unreached + last_row, 0, stride + 1);
    for (int32_t y = 0; (y = copy_rows(&work, y)) < map->grid.height;) tl_checkpoint();

    for (size_t i = 0; i < source_count; i++) {
        if (!add_source(&work, sources[i])) return false;
        if (i % CELLS_PER_SLICE == CELLS_PER_SLICE - 1) tl_checkpoint();
    }
    while (make_room(&work)) {
        if (!spread(&work)) return true;
        tl_progress(work.done += CELLS_PER_SLICE, tl_cost_grid_count(&map->grid) + (double)source_count);
        tl_checkpoint();
    }
    return false;
}
