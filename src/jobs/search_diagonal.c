/*
 * A search with diagonal steps too. The totals in one bucket only nearly tie, so a cell may be reached more cheaply
 * after it has been expanded. It is then expanded again, which keeps the result optimal.
 */
#include <stdlib.h>

#include "jobs/search.h"

enum {
    ROOT_TWO = 759250125, /* In fixed point, to one part in 10^11. */
    BUCKET_BITS = TL_DISTANCE_BITS - 2,
};

static inline tl_distance estimate(const tl_search *search, int32_t x, int32_t y) {
    if (!search->has_goal) return 0;
    tl_distance dx = (uint32_t)abs(x - search->goal.x);
    tl_distance dy = (uint32_t)abs(y - search->goal.y);
    return (dx + dy) * TL_DISTANCE_ONE - (dx < dy ? dx : dy) * (2 * TL_DISTANCE_ONE - ROOT_TWO);
}

TL_COLD uint64_t tl_search_first_diagonal_bucket(const tl_search *search, tl_grid_point from) {
    return estimate(search, from.x, from.y) >> BUCKET_BITS;
}

/* Gives whether the step leads to an open cell. */
static inline __attribute__((always_inline)) bool step(tl_search *search, int32_t x, int32_t y, tl_distance here,
                                                       int direction) {
    x += TL_STEP_X[direction];
    y += TL_STEP_Y[direction];
    if ((uint32_t)x >= (uint32_t)search->grid.width || (uint32_t)y >= (uint32_t)search->grid.height) return false;
    uint32_t index = (uint32_t)(y * search->grid.width + x);
    tl_distance cost = search->grid.costs[index];
    if (cost == 0) return false;

    tl_distance there = here + cost * (direction < 4 ? TL_DISTANCE_ONE : ROOT_TWO);
    if (search->marks[index] && there >= search->distances[index]) return true;
    tl_distance total = there + estimate(search, x, y);
    if (total >= search->bound) return true;
    if (index == search->goal_index) search->bound = there;
    search->distances[index] = there;
    search->marks[index] = (uint8_t)(TL_MARK_REACHED | direction);
    tl_frontier_push(&search->frontier, (uint32_t)(total >> BUCKET_BITS), (uint32_t)(x + y * TL_ITEM_Y));
    return true;
}

TL_NOINLINE bool tl_search_diagonal(tl_search *search) {
    for (int work = 0; work < TL_WORK_PER_SLICE; work++) {
        uint32_t item = 0;
        if (!tl_frontier_pop(&search->frontier, (uint32_t)search->bucket, &item)) {
            if (search->frontier.waiting == 0 || ++search->bucket << BUCKET_BITS >= search->bound) return false;
            continue;
        }
        int32_t x = (int32_t)(item % TL_ITEM_Y), y = (int32_t)(item / TL_ITEM_Y);
        uint32_t index = (uint32_t)(y * search->grid.width + x);
        if (search->marks[index] & TL_MARK_EXPANDED) continue;
        search->marks[index] |= TL_MARK_EXPANDED;
        search->expanded++;

        tl_distance here = search->distances[index];
        uint32_t open = search->grid.moves == TL_MOVES_EIGHT_CUTTING ? 15 : 0;
        for (int i = 0; i < 8; i++) {
            bool is_allowed = i < 4 || (open >> (i & 3) & open >> ((i + 1) & 3) & 1);
            if (is_allowed && step(search, x, y, here, i)) open |= 1U << i;
        }
    }
    return true;
}
