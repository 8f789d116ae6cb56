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

static TL_INLINE tl_distance estimate(const tl_search *search, int32_t x, int32_t y) {
    if (!search->has_goal) return 0;
    tl_distance dx = (uint32_t)abs(x - search->goal.x);
    tl_distance dy = (uint32_t)abs(y - search->goal.y);
    return (dx + dy) * TL_DISTANCE_ONE - (dx < dy ? dx : dy) * (2 * TL_DISTANCE_ONE - ROOT_TWO);
}

TL_COLD uint64_t tl_search_first_diagonal_bucket(const tl_search *search, tl_grid_point from) {
    return estimate(search, from.x, from.y) >> BUCKET_BITS;
}

/*
 * The steps worth taking from a cell that was entered heading `direction`: a bit for each, clockwise from its left.
 * The three cells behind it are nearer to the cell before. Beside cheap ground, so are the cells at its sides. Of two
 * routes that tie, the one that ends in a straight step is kept, so two cells never leave a third to each other.
 */
static TL_INLINE uint32_t useful_turns(const uint8_t *cost, const int32_t *offsets, uint32_t direction, bool may_cut) {
    const int32_t *ahead = offsets + 8 + direction;
    if (direction & 1) return 0x0E | (cost[ahead[-3]] != 1) | (cost[ahead[3]] != 1) << 4;
    bool is_left_served = (cost[ahead[-2]] == 1) & (may_cut | (cost[ahead[-3]] != 0));
    bool is_right_served = (cost[ahead[2]] == 1) & (may_cut | (cost[ahead[3]] != 0));
    return 0x04 | (is_left_served ? 0 : 0x03) | (is_right_served ? 0 : 0x18);
}

static TL_INLINE void step(tl_search *search, uint32_t from, int32_t x, int32_t y, tl_distance here,
                           uint32_t direction) {
    int32_t dx = TL_STEP_X[direction], dy = TL_STEP_Y[direction];
    x += dx;
    y += dy;
    if ((uint32_t)x >= (uint32_t)search->grid.width || (uint32_t)y >= (uint32_t)search->grid.height) return;
    uint32_t index = (uint32_t)(y * search->grid.width + x);
    uint32_t known = search->marks[index];
    if (known == TL_MARK_BLOCKED) return;

    tl_distance there = here + (tl_distance)search->grid.costs[index] * (direction & 1 ? ROOT_TWO : TL_DISTANCE_ONE);
    if ((known & TL_MARK_REACHED) && there >= search->distances[index]) return;
    /* Beside a straight step, these are the two cells of the step itself. */
    if (search->grid.moves == TL_MOVES_EIGHT && !(search->marks[from + dx] && search->marks[index - dx])) return;
    tl_distance total = there + estimate(search, x, y);
    if (total >= search->bound) return;
    if (index == search->goal_index) search->bound = there;
    search->distances[index] = there;
    search->marks[index] = (uint8_t)(TL_MARK_REACHED | direction);
    tl_frontier_push(&search->frontier, (uint32_t)(total >> BUCKET_BITS), index);
}

TL_NOINLINE bool tl_search_diagonal(tl_search *search) {
    int32_t width = search->grid.width, height = search->grid.height;
    /* To each neighbour. They go round more than twice, so that a turn needs no remainder. */
    int32_t offsets[20];
    for (int i = 0; i < 20; i++) offsets[i] = TL_STEP_Y[i % 8] * width + TL_STEP_X[i % 8];

    for (int work = 0; work < TL_WORK_PER_SLICE; work++) {
        uint32_t index = 0;
        if (!tl_frontier_pop(&search->frontier, (uint32_t)search->bucket, &index)) {
            if (search->frontier.waiting == 0 || ++search->bucket << BUCKET_BITS >= search->bound) return false;
            continue;
        }
        if (search->marks[index] & TL_MARK_EXPANDED) continue;
        search->marks[index] |= TL_MARK_EXPANDED;
        search->expanded++;

        int32_t y = (int32_t)index / width, x = (int32_t)index - y * width;
        tl_distance here = search->distances[index];
        uint32_t mark = search->marks[index], turns = 0xFF;
        if (!(mark & TL_MARK_SOURCE) && x > 0 && y > 0 && x < width - 1 && y < height - 1) {
            turns = useful_turns(search->grid.costs + index, offsets, mark & TL_MARK_DIRECTION,
                                 search->grid.moves == TL_MOVES_EIGHT_CUTTING);
        }
        for (; turns; turns &= turns - 1) {
            step(search, index, x, y, here, (mark + 6 + (uint32_t)__builtin_ctz(turns)) & TL_MARK_DIRECTION);
        }
    }
    return true;
}
