/*
 * A search with straight steps. Totals are whole numbers, so a cell's bucket is its total, and no distance is needed.
 *
 * Entering a cell costs the same from every side. So when there is no goal, or a step adds nothing to the total, no
 * other step can better it, and it marks its cell at once. Any other step carries its mark through the frontier, and
 * counts only if the cell is still unmarked by then.
 */
#include "jobs/search.h"

static inline __attribute__((always_inline)) void step(tl_search *search, uint32_t item, uint32_t index, int direction,
                                                       bool leads_away) {
    index += (uint32_t)(TL_STEP_Y[direction] * search->grid.width + TL_STEP_X[direction]);
    uint32_t cost = search->grid.costs[index];
    /* One branch for both questions, since neither is easy to predict. */
    if ((cost & (search->marks[index] - 1U) >> 8) == 0) return;

    item += (uint32_t)(TL_STEP_Y[direction] * TL_ITEM_Y + TL_STEP_X[direction]);
    uint32_t mark = TL_MARK_REACHED | (uint32_t)direction;
    if (search->has_goal) cost += leads_away ? 1 : -1;
    if (search->has_goal && cost > 0) item += mark * TL_ITEM_MARK;
    else search->marks[index] = (uint8_t)mark;
    tl_frontier_push(&search->frontier, (uint32_t)search->bucket + cost, item);
}

TL_NOINLINE bool tl_search_straight(tl_search *search) {
    for (int work = 0; work < TL_WORK_PER_SLICE; work++) {
        uint32_t item = 0;
        if (!tl_frontier_pop(&search->frontier, (uint32_t)search->bucket, &item)) {
            if (search->frontier.waiting == 0) return false;
            search->bucket++;
            continue;
        }
        int32_t x = (int32_t)(item % TL_ITEM_Y), y = (int32_t)(item % TL_ITEM_MARK / TL_ITEM_Y);
        uint32_t index = (uint32_t)(y * search->grid.width + x);
        if (item >= TL_ITEM_MARK) {
            if (search->marks[index]) continue;
            search->marks[index] = (uint8_t)(item / TL_ITEM_MARK);
            item %= TL_ITEM_MARK;
        }

        tl_distance total = search->bucket << TL_DISTANCE_BITS;
        if (search->distances) search->distances[index] = total;
        if (index == search->goal_index) search->bound = total;
        if (total >= search->bound) {
            /* With no goal, what is left of the frontier is marked, and still needs its distances. */
            if (search->has_goal) return false;
            continue;
        }
        search->expanded++;
        if (x + 1 < search->grid.width) step(search, item, index, 0, x >= search->goal.x);
        if (y + 1 < search->grid.height) step(search, item, index, 1, y >= search->goal.y);
        if (x > 0) step(search, item, index, 2, x <= search->goal.x);
        if (y > 0) step(search, item, index, 3, y <= search->goal.y);
    }
    return true;
}
