/*
 * A search with any steps, to any set of goals. The totals in one bucket only nearly tie, so a cell may be reached more
 * cheaply after it has been expanded. It is then expanded again, which keeps the result optimal. At the usual diagonal
 * that is rare. At others, whole regions may nearly tie, so cells wait in a heap, in their exact order.
 *
 * With diagonal steps it is a jump point search: a straight step runs on over cheap ground for as long as no turn would
 * be useful, and the cells that it passes are neither marked nor queued.
 */
#include "jobs/search.h"

enum {
    ALL_TURNS = 0xFF,
    STRAIGHT_TURNS = 0x55,
    BUCKET_BITS = TL_DISTANCE_BITS - 2,
    LONGEST_JUMP = 16, /* In the open, longer ones would mostly look where no route goes. */
};

static TL_INLINE int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }

static TL_INLINE int32_t greatest(int32_t a, int32_t b) { return a > b ? a : b; }

/* How far a coordinate is outside a range. */
static TL_INLINE int32_t gap(int32_t at, int32_t first, int32_t last) {
    return greatest(greatest(first - at, at - last), 0);
}

static TL_INLINE tl_distance estimate(const tl_search *search, int32_t x, int32_t y) {
    int32_t dx = gap(x, search->goals.first.x, search->goals.last.x);
    int32_t dy = gap(y, search->goals.first.y, search->goals.last.y);
    tl_distance straight = (tl_distance)greatest(dx + dy - search->goal_slack, 0) * TL_DISTANCE_ONE;
    return straight - (tl_distance)least(dx, dy) * (2 * TL_DISTANCE_ONE - search->diagonal - search->tie_break);
}

void tl_search_aim_general(tl_search *search, const tl_path_def *def) {
    bool is_straight = search->grid.moves == TL_MOVES_FOUR;
    search->diagonal = (tl_distance)((is_straight ? 2 : def->diagonal_cost) * TL_DISTANCE_ONE + 0.5);
    /* No route has enough diagonals for these to add up to a step. */
    search->tie_break = search->diagonal == TL_DISTANCE_ONE;
    search->is_ordered = !is_straight && def->diagonal_cost != TL_ROOT_TWO;

    /* The cells within so many moves of a goal make a diamond with straight steps, and otherwise a square. */
    if (is_straight) search->goal_slack = def->within;
    int32_t margin = is_straight ? 0 : def->within;
    tl_cell_box *box = &search->goals;
    *box = (tl_cell_box){def->goals[0], def->goals[0]};
    for (const tl_grid_point *goal = def->goals; goal < def->goals + def->goal_count; goal++) {
        box->first = (tl_grid_point){least(box->first.x, goal->x - margin), least(box->first.y, goal->y - margin)};
        box->last = (tl_grid_point){greatest(box->last.x, goal->x + margin), greatest(box->last.y, goal->y + margin)};
    }
    search->bucket = estimate(search, def->from.x, def->from.y) >> BUCKET_BITS;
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
    uint32_t mark = search->marks[index];
    if (!*cost && !(mark & TL_MARK_GOAL)) return;

    tl_distance price = (tl_distance)greatest(*cost * length, 1);
    tl_distance there = here + (direction & 1 ? price * search->diagonal + search->tie_break : price * TL_DISTANCE_ONE);
    if ((mark & TL_MARK_REACHED) && there >= search->distances[index]) return;
    if (search->grid.moves == TL_MOVES_EIGHT && (direction & 1) && !(cost[-dx] && cost[-dy * width])) return;
    tl_distance total = there + estimate(search, x, y);
    if (total >= search->bound) return;

    search->distances[index] = there;
    search->marks[index] = (uint8_t)((mark & TL_MARK_GOAL) | TL_MARK_REACHED | direction);
    if (mark & TL_MARK_GOAL) {
        search->bound = there;
        search->goal_index = (uint32_t)index;
    } else if (search->is_ordered) {
        tl_heap_push(&search->heap, (int64_t)total, (uint32_t)index);
    } else {
        tl_frontier_push(&search->frontier, (uint32_t)(total >> BUCKET_BITS), (uint32_t)index);
    }
}

/* `offsets` lead to each neighbour. They go round more than twice, so that a turn needs no remainder. */
static TL_INLINE void expand(tl_search *search, uint32_t index, const int32_t *offsets) {
    int32_t width = search->grid.width, height = search->grid.height;
    int32_t y = (int32_t)index / width, x = (int32_t)index - y * width;
    bool is_straight = search->grid.moves == TL_MOVES_FOUR, may_cut = search->grid.moves == TL_MOVES_EIGHT_CUTTING;
    const uint8_t *cost = search->grid.costs + index;
    tl_distance here = search->distances[index];
    uint32_t mark = search->marks[index];

    /* No jump passes the grid's edge. Nor does one pass a goal's neighbour, since it would take a blocked goal for a
     * wall. */
    const tl_cell_box *goals = &search->goals;
    int32_t to_edge = least(least(x, width - 1 - x), least(y, height - 1 - y));
    int32_t to_goals = gap(x, goals->first.x - 1, goals->last.x + 1) + gap(y, goals->first.y - 1, goals->last.y + 1);
    int32_t room = is_straight ? 0 : least(least(to_edge, to_goals), LONGEST_JUMP);

    uint32_t turns = is_straight ? STRAIGHT_TURNS : ALL_TURNS;
    if (room > 0 && !(mark & TL_MARK_SOURCE)) turns = useful_turns(cost, offsets, mark & TL_MARK_DIRECTION, may_cut);
    for (; turns; turns &= turns - 1) {
        uint32_t direction = (mark + 6 + (uint32_t)__builtin_ctz(turns)) & TL_MARK_DIRECTION;
        bool is_jump = room > 0 && !(direction & 1);
        int32_t length = is_jump ? jump(cost, offsets[direction], offsets[direction + 2], room, may_cut) : 1;
        if (length > 0) step(search, x, y, here, direction, length);
    }
}

TL_NOINLINE bool tl_search_general(tl_search *search) {
    int32_t offsets[20];
    for (int i = 0; i < 20; i++) offsets[i] = TL_STEP_Y[i % 8] * search->grid.width + TL_STEP_X[i % 8];

    for (int work = 0; work < TL_WORK_PER_SLICE / 2; work++) {
        uint32_t index = 0;
        if (search->is_ordered) {
            if (search->heap.count == 0 || (tl_distance)search->heap.entries[0].key >= search->bound) return false;
            index = tl_heap_pop(&search->heap);
        } else if (!tl_frontier_pop(&search->frontier, (uint32_t)search->bucket, &index)) {
            if (search->frontier.waiting == 0 || ++search->bucket << BUCKET_BITS >= search->bound) return false;
            continue;
        }
        if (search->marks[index] & TL_MARK_EXPANDED) continue;
        search->marks[index] |= TL_MARK_EXPANDED;
        search->expanded++;
        expand(search, index, offsets);
    }
    return true;
}
