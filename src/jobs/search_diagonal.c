/*
 * A search with diagonal steps too. The totals in one bucket only nearly tie, so a cell may be reached more cheaply
 * after it has been expanded. It is then expanded again, which keeps the result optimal.
 *
 * With a goal, it is a jump point search: a straight step runs on over cheap ground for as long as no turn would be
 * useful, and the cells that it passes are neither marked nor queued.
 */
#include <stdlib.h>

#include "jobs/search.h"

enum {
    ROOT_TWO = 759250125, /* In fixed point, to one part in 10^11. */
    BUCKET_BITS = TL_DISTANCE_BITS - 2,
    LONGEST_JUMP = 16, /* In the open, longer ones would mostly look where no route goes. */
};

static TL_INLINE int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }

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

/*
 * How many cells to go from `cost` in a straight line, up to `most`, or 0 at a dead end. A turn becomes useful where
 * the ground at one side opens or is dear, and one cell sooner if corners may be cut.
 */
static TL_INLINE int32_t jump(const uint8_t *cost, int32_t ahead, int32_t side, int32_t most, bool may_cut) {
    const uint8_t *abreast = may_cut ? cost + ahead : cost;
    uint32_t left = abreast[-side], right = abreast[side];
    cost += ahead;
    if (*cost != 1 || (left | right) > 1) return 1;
    int32_t length = 1;
    for (; length < most; length++) {
        abreast += ahead;
        if (abreast[-side] > left || abreast[side] > right) break;
        left = abreast[-side];
        right = abreast[side];
        cost += ahead;
        if (*cost != 1) return *cost ? length : 0;
    }
    return length;
}

static TL_INLINE void step(tl_search *search, int32_t x, int32_t y, tl_distance here, uint32_t direction,
                           int32_t length) {
    int32_t dx = TL_STEP_X[direction], dy = TL_STEP_Y[direction], width = search->grid.width;
    x += dx * length;
    y += dy * length;
    if ((uint32_t)x >= (uint32_t)width || (uint32_t)y >= (uint32_t)search->grid.height) return;
    int32_t index = y * width + x;
    const uint8_t *cost = search->grid.costs + index;
    if (!*cost) return;

    tl_distance there = here + (tl_distance)(*cost * length) * (direction & 1 ? ROOT_TWO : TL_DISTANCE_ONE);
    if ((search->marks[index] & TL_MARK_REACHED) && there >= search->distances[index]) return;
    /* Beside a straight step, these are the two cells of the step itself. */
    if (search->grid.moves == TL_MOVES_EIGHT && !(cost[-dx] && cost[-dy * width])) return;
    tl_distance total = there + estimate(search, x, y);
    if (total >= search->bound) return;
    if ((uint32_t)index == search->goal_index) search->bound = there;
    search->distances[index] = there;
    search->marks[index] = (uint8_t)(TL_MARK_REACHED | direction);
    tl_frontier_push(&search->frontier, (uint32_t)(total >> BUCKET_BITS), (uint32_t)index);
}

TL_NOINLINE bool tl_search_diagonal(tl_search *search) {
    int32_t width = search->grid.width, height = search->grid.height;
    bool may_cut = search->grid.moves == TL_MOVES_EIGHT_CUTTING;
    /* To each neighbour. They go round more than twice, so that a turn needs no remainder. */
    int32_t offsets[20];
    for (int i = 0; i < 20; i++) offsets[i] = TL_STEP_Y[i % 8] * width + TL_STEP_X[i % 8];

    for (int work = 0; work < TL_WORK_PER_SLICE / 2; work++) {
        uint32_t index = 0;
        if (!tl_frontier_pop(&search->frontier, (uint32_t)search->bucket, &index)) {
            if (search->frontier.waiting == 0 || ++search->bucket << BUCKET_BITS >= search->bound) return false;
            continue;
        }
        if (search->marks[index] & TL_MARK_EXPANDED) continue;
        search->marks[index] |= TL_MARK_EXPANDED;
        search->expanded++;

        int32_t y = (int32_t)index / width, x = (int32_t)index - y * width;
        const uint8_t *cost = search->grid.costs + index;
        tl_distance here = search->distances[index];
        uint32_t mark = search->marks[index], turns = 0xFF;
        int32_t room = least(least(x, width - 1 - x), least(y, height - 1 - y));
        if (room > 0 && !(mark & TL_MARK_SOURCE))
            turns = useful_turns(cost, offsets, mark & TL_MARK_DIRECTION, may_cut);
        /* No jump passes the grid's edge or the goal. */
        int32_t to_goal = abs(x - search->goal.x) + abs(y - search->goal.y);
        room = search->has_goal ? least(least(room, to_goal), LONGEST_JUMP) : 0;
        for (; turns; turns &= turns - 1) {
            uint32_t direction = (mark + 6 + (uint32_t)__builtin_ctz(turns)) & TL_MARK_DIRECTION;
            bool is_jump = room > 0 && !(direction & 1);
            int32_t length = is_jump ? jump(cost, offsets[direction], offsets[direction + 2], room, may_cut) : 1;
            if (length > 0) step(search, x, y, here, direction, length);
        }
    }
    return true;
}
