/*
 * A search with straight steps. Totals are whole numbers, so cells are expanded in layers of one total each.
 *
 * A step towards the goal adds its cost less 1 to the total, and a step away adds 2 more than that. So a cell steps
 * towards the goal in its own layer, and away only two layers later. With no goal it takes all its steps one layer
 * later. Either way, a step that costs 1 lands in the current layer, which is a plain stack. Whether such a step is
 * possible cannot be predicted, so it is taken without a branch. Only dearer steps go through the frontier.
 */
#include <stdlib.h>

#include "jobs/search.h"

enum { EAST = 0, SOUTH = 2, WEST = 4, NORTH = 6 };

void tl_search_aim_straight(tl_search *search, tl_grid_point from, tl_grid_point goal) {
    search->has_goal = true;
    search->goal_index = tl_cost_grid_index(&search->grid, goal);
    search->east_from = search->west_from = (uint32_t)goal.x;
    search->south_from = search->goal_index - (uint32_t)goal.x;
    search->north_from = search->south_from + (uint32_t)search->grid.width - 1;
    search->bucket = (uint64_t)abs(from.x - goal.x) + abs(from.y - goal.y);
    if (search->marks[search->goal_index] == TL_MARK_BLOCKED) search->marks[search->goal_index] = TL_MARK_CHEAP;
}

/* Out of line, which keeps the loops of cheap steps small. */
static TL_NOINLINE void take_dear_step(tl_search *search, uint32_t index, uint32_t mark) {
    uint64_t bucket = search->bucket + search->grid.costs[index] - 1;
    /* With a goal, a later step may reach the cell sooner, so the mark waits with it. */
    if (search->has_goal) index += mark * TL_ITEM_MARK;
    else search->marks[index] = (uint8_t)mark;
    tl_frontier_push(&search->frontier, (uint32_t)bucket, index);
}

/* Returns the new top of the layer. */
static TL_INLINE tl_layer_cell *step(tl_search *search, uint8_t *marks, tl_layer_cell *top, tl_layer_cell cell,
                                     uint32_t direction) {
    uint32_t known = marks[cell.index];
    if (TL_UNLIKELY(known == TL_MARK_DEAR)) {
        take_dear_step(search, cell.index, TL_MARK_REACHED | direction);
        return top;
    }
    uint32_t is_taken = known == TL_MARK_CHEAP;
    marks[cell.index] = (uint8_t)(known + is_taken * ((TL_MARK_REACHED | direction) - TL_MARK_CHEAP));
    *top = cell;
    return top + is_taken;
}

/* Takes the steps that up to `work` cells of an earlier layer left for this one. Returns the work that is left. */
static int step_away(tl_search *search, tl_layer *earlier, int work) {
    uint8_t *marks = search->marks;
    uint32_t width = (uint32_t)search->grid.width;
    tl_layer_cell *top = search->current.cells + search->current.count;
    uint32_t count = earlier->count < (uint32_t)work ? earlier->count : (uint32_t)work;
    earlier->count -= count;
    for (const tl_layer_cell *next = earlier->cells + earlier->count, *end = next + count; next < end; next++) {
        uint32_t index = next->index, x = next->x;
        if (x >= search->east_from && x + 1 < width)
            top = step(search, marks, top, (tl_layer_cell){index + 1, x + 1}, EAST);
        if (index >= search->south_from && index + width < search->cell_count) {
            top = step(search, marks, top, (tl_layer_cell){index + width, x}, SOUTH);
        }
        if (x <= search->west_from && x > 0) top = step(search, marks, top, (tl_layer_cell){index - 1, x - 1}, WEST);
        if (index <= search->north_from && index >= width) {
            top = step(search, marks, top, (tl_layer_cell){index - width, x}, NORTH);
        }
    }
    search->current.count = (uint32_t)(top - search->current.cells);
    return work - (int)count;
}

/* Moves the cells that dearer steps reach into this layer, unless a cheaper step has been there meanwhile. */
static inline int admit(tl_search *search, int work) {
    for (uint32_t item; work > 0 && tl_frontier_pop(&search->frontier, (uint32_t)search->bucket, &item); work--) {
        uint32_t index = item % TL_ITEM_MARK, mark = item / TL_ITEM_MARK;
        if (mark && (search->marks[index] & TL_MARK_REACHED)) continue;
        if (mark) search->marks[index] = (uint8_t)mark;
        search->current.cells[search->current.count++] = (tl_layer_cell){index, index % (uint32_t)search->grid.width};
    }
    return work;
}

/* Moves cells from this layer to `expanded`, taking their steps towards the goal. Ends the search at the goal. */
static int step_towards(tl_search *search, tl_layer *expanded, int work) {
    uint8_t *marks = search->marks;
    uint32_t width = (uint32_t)search->grid.width;
    tl_layer_cell *top = search->current.cells + search->current.count;
    tl_layer_cell *first = expanded->cells + expanded->count, *next = first;
    for (const tl_layer_cell *end = first + work; next < end && top > search->current.cells;) {
        *next = *--top;
        uint32_t index = next->index, x = next->x;
        next++;
        if (x < search->east_from) top = step(search, marks, top, (tl_layer_cell){index + 1, x + 1}, EAST);
        else if (x > search->west_from) top = step(search, marks, top, (tl_layer_cell){index - 1, x - 1}, WEST);
        if (index < search->south_from) top = step(search, marks, top, (tl_layer_cell){index + width, x}, SOUTH);
        else if (index > search->north_from) top = step(search, marks, top, (tl_layer_cell){index - width, x}, NORTH);
        else if (index == search->goal_index) {
            search->bound = search->bucket << TL_DISTANCE_BITS;
            break;
        }
    }
    search->current.count = (uint32_t)(top - search->current.cells);
    expanded->count += (uint32_t)(next - first);
    search->expanded += (uint32_t)(next - first);
    return work - (int)(next - first);
}

TL_NOINLINE bool tl_search_straight(tl_search *search) {
    for (int work = TL_WORK_PER_SLICE; work > 0; work--) {
        if (search->bucket << TL_DISTANCE_BITS >= search->bound) return false;
        /* It hands over the cells of the earlier layer, and then collects this one's. */
        tl_layer *expanded = &search->earlier[search->bucket & search->has_goal];
        if (!search->is_layer_filled) work = admit(search, step_away(search, expanded, work));
        if (work == 0) break;
        search->is_layer_filled = true;
        work = step_towards(search, expanded, work);
        if (search->current.count > 0) continue;

        if (search->frontier.waiting + search->earlier[0].count + search->earlier[1].count == 0) return false;
        search->bucket++;
        search->is_layer_filled = false;
    }
    return true;
}
