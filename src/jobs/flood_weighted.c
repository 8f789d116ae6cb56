/*
 * Dijkstra's algorithm, outwards from the sources, with a bucket for each whole distance. No step costs less than 1,
 * so the cells of one bucket cannot improve each other, and their order does not matter. Sources may start too far
 * apart for the ring of buckets, so they wait in a heap.
 */
#include <math.h>
#include <stdlib.h>

#include "core/array.h"
#include "jobs/flood.h"
#include "jobs/frontier.h"
#include "jobs/heap.h"

enum { CELLS_PER_SLICE = 256, CELLS_PER_SCAN = 1024 };

typedef struct flood {
    tl_map map;
    tl_heap sources;
    tl_frontier frontier;
    int64_t bucket;
    double limit;
    uint32_t expanded;
} flood;

static void close_flood(void *closing) {
    const flood *work = closing;
    free(work->sources.entries);
    free(work->frontier.tops);
    free(work->frontier.entries);
}

static TL_INLINE int64_t bucket_of(double distance) { return (int64_t)floor(distance); }

/* In a map for fleeing, every cell is a source but nearly all do better through a neighbour. Those need not wait. */
static bool is_outdone(const tl_map *map, uint32_t index) {
    const tl_cost_grid *grid = &map->grid;
    tl_grid_point cell = {(int32_t)index % grid->width, (int32_t)index / grid->width};
    for (int direction = 0; direction < 8 && grid->costs[index]; direction += 2) {
        tl_grid_point next = {cell.x + TL_STEP_X[direction], cell.y + TL_STEP_Y[direction]};
        if (!tl_cost_grid_contains(grid, next)) continue;
        uint32_t neighbour = tl_cost_grid_index(grid, next);
        if (map->distances[neighbour] + tl_cost_to_enter(grid, neighbour) < map->distances[index]) return true;
    }
    return false;
}

TL_SLICE bool gather_sources(flood *work, uint32_t first) {
    const tl_map *map = &work->map;
    tl_heap *sources = &work->sources;
    if (!TL_RESERVE(sources->entries, sources->capacity, sources->count + CELLS_PER_SCAN)) return false;
    for (uint32_t i = first; i < first + CELLS_PER_SCAN && i < tl_cost_grid_count(&map->grid); i++) {
        if (map->distances[i] == INFINITY || is_outdone(map, i)) continue;
        tl_heap_push(sources, bucket_of(map->distances[i]), i);
    }
    return true;
}

static TL_INLINE void expand(flood *work, uint32_t index) {
    const tl_cost_grid grid = work->map.grid;
    double *distances = work->map.distances, cost = tl_cost_to_enter(&grid, index);
    const double offers[2] = {distances[index] + cost, distances[index] + cost * work->map.diagonal_cost};
    int32_t y = (int32_t)index / grid.width, x = (int32_t)index - y * grid.width;
#pragma GCC unroll 8
    for (int direction = 0; direction < 8; direction++) {
        int32_t dx = TL_STEP_X[direction], dy = TL_STEP_Y[direction];
        if ((direction & 1) && grid.moves == TL_MOVES_FOUR) continue;
        if (!tl_cost_grid_contains(&grid, (tl_grid_point){x + dx, y + dy})) continue;
        uint32_t next = index + (uint32_t)(dy * grid.width + dx);
        double offer = offers[direction & 1];
        if (!((offer < distances[next]) & (grid.costs[next] != 0))) continue;
        if (offer > work->limit || !tl_moves_allow(&grid, index, dx, dy)) continue;
        distances[next] = offer;
        tl_frontier_push(&work->frontier, (uint32_t)bucket_of(offer), next);
    }
}

TL_SLICE bool make_room(flood *work) {
    tl_frontier *frontier = &work->frontier;
    return TL_RESERVE(frontier->entries, frontier->entry_capacity, frontier->entry_count + 8 * CELLS_PER_SLICE + 1);
}

/* False once the map is full. */
TL_SLICE bool spread(flood *work) {
    tl_heap *sources = &work->sources;
    for (int i = 0; i < CELLS_PER_SLICE; i++) {
        uint32_t index = 0;
        if (work->frontier.waiting == 0) {
            if (sources->count == 0) return false;
            work->bucket = sources->entries[0].key;
        }
        if (sources->count > 0 && sources->entries[0].key == work->bucket) {
            index = tl_heap_pop(sources);
        } else if (!tl_frontier_pop(&work->frontier, (uint32_t)work->bucket, &index)) {
            work->bucket++;
            continue;
        }
        /* It has been found in an earlier bucket since it was put in this one. */
        if (work->map.distances[index] < (double)work->bucket) continue;
        expand(work, index);
        work->expanded++;
    }
    return true;
}

bool tl_flood_weighted(const tl_map *map) {
    flood work = {.map = *map, .limit = map->max_distance + tl_rounding_of(map->max_distance)};
    work.frontier.tops = calloc(TL_BUCKETS, sizeof *work.frontier.tops);
    if (!work.frontier.tops) return false;
    TL_DEFER(close_flood, &work);

    uint32_t count = tl_cost_grid_count(&map->grid);
    for (uint32_t first = 0; first < count; first += CELLS_PER_SCAN) {
        if (!gather_sources(&work, first)) return false;
        tl_checkpoint();
    }
    while (make_room(&work)) {
        if (!spread(&work)) return true;
        tl_progress(work.expanded < count ? work.expanded : count, count);
        tl_checkpoint();
    }
    return false;
}
