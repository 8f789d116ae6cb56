#include "jobs/search.h"

#include <stdlib.h>
#include <string.h>

#include "core/array.h"

enum { CELLS_PER_SURVEY = 1 << 15, ROOM = 8 * TL_WORK_PER_SLICE + 1 };

typedef uint8_t byte_vector __attribute__((vector_size(16)));

/* One block holds the buckets, any distances, and the marks. */
bool tl_search_open(tl_search *search, const tl_cost_grid *grid, bool is_general) {
    search->grid = *grid;
    search->cell_count = tl_cost_grid_count(grid);
    search->bound = UINT64_MAX;
    search->goal_index = search->west_from = search->north_from = UINT32_MAX;

    size_t distance_count = is_general ? search->cell_count : 0;
    uint32_t *tops = malloc(TL_BUCKETS * sizeof *tops + distance_count * sizeof(tl_distance) + search->cell_count);
    if (!tops) return false;
    search->frontier.tops = memset(tops, 0, TL_BUCKETS * sizeof *tops);
    tl_distance *distances = (tl_distance *)(tops + TL_BUCKETS);
    search->distances = is_general ? distances : NULL;
    search->marks = (uint8_t *)(distances + distance_count);
    return true;
}

TL_SLICE void survey_cells(uint8_t *restrict marks, const uint8_t *restrict costs, uint32_t count) {
    if (count > CELLS_PER_SURVEY) count = CELLS_PER_SURVEY;
    uint32_t i = 0;
    for (byte_vector bytes; i + sizeof bytes <= count; i += sizeof bytes) {
        memcpy(&bytes, costs + i, sizeof bytes);
        /* A comparison gives -1 where it holds. */
        bytes = (byte_vector)(-(bytes != 0) - (bytes > 1));
        memcpy(marks + i, &bytes, sizeof bytes);
    }
    for (; i < count; i++) marks[i] = (uint8_t)((costs[i] != 0) + (costs[i] > 1));
}

void tl_search_survey(tl_search *search) {
    for (uint32_t at = 0; at < search->cell_count; at += CELLS_PER_SURVEY) {
        survey_cells(search->marks + at, search->grid.costs + at, search->cell_count - at);
        tl_checkpoint();
    }
}

void tl_search_close(void *search) {
    const tl_search *closing = search;
    free(closing->frontier.tops);
    free(closing->frontier.entries);
    free(closing->heap.entries);
    free(closing->current.cells);
    for (int i = 0; i < 2; i++) free(closing->earlier[i].cells);
    free(closing->owned);
}

/* Rounded up, so that a small search's second slice does not move all that its first reserved. */
static uint32_t with_room(uint32_t count) { return (count + ROOM) | 1023; }

static bool make_room_in(tl_layer *layer) { return TL_RESERVE(layer->cells, layer->capacity, with_room(layer->count)); }

TL_SLICE bool make_room_for_slice(tl_search *search) {
    tl_heap *heap = &search->heap;
    if (search->is_ordered) return TL_RESERVE(heap->entries, heap->capacity, with_room(heap->count));
    tl_frontier *frontier = &search->frontier;
    if (!TL_RESERVE(frontier->entries, frontier->entry_capacity, with_room(frontier->entry_count))) return false;
    return search->distances ||
           (make_room_in(&search->current) && make_room_in(&search->earlier[0]) && make_room_in(&search->earlier[1]));
}

bool tl_search_start(tl_search *search, tl_grid_point cell) {
    uint32_t index = tl_cost_grid_index(&search->grid, cell);
    if (!make_room_for_slice(search)) return false;
    if (index == search->goal_index || (search->marks[index] & TL_MARK_GOAL)) {
        search->goal_index = index;
        search->bound = 0;
    }
    search->marks[index] = TL_MARK_REACHED | TL_MARK_SOURCE;
    if (search->distances) search->distances[index] = 0;
    if (search->is_ordered) tl_heap_push(&search->heap, 0, index);
    else tl_frontier_push(&search->frontier, (uint32_t)search->bucket, index);
    return true;
}

bool tl_search_run(tl_search *search, double done, double total) {
    while (make_room_for_slice(search)) {
        if (!(search->distances ? tl_search_general(search) : tl_search_straight(search))) return true;
        tl_progress(done + (search->expanded < search->cell_count ? search->expanded : search->cell_count), total);
        tl_checkpoint();
    }
    return false;
}
