#include <math.h>
#include <stdlib.h>
#include <tickloom/sight.h>

#include "support.h"

enum { SIDE = 60 };

static uint8_t costs[SIDE * SIDE];
static tl_cost_grid grid;
static tl_view_def def;
static tl_view view;

static double look(__attribute__((unused)) void *unused) { return tl_field_of_view(&grid, &def, &view); }

static bool is_clear(tl_grid_point from, tl_grid_point to) {
    tl_line line;
    CHECK_EQUAL(tl_line_of_sight(&grid, from, to, &line), TL_OK);
    tl_grid_point end = line.cells[line.length - 1];
    CHECK(line.is_clear ? end.x == to.x && end.y == to.y : !costs[end.y * grid.width + end.x]);
    free(line.cells);
    return line.is_clear;
}

TEST(an_open_cell_in_the_radius_is_seen_exactly_if_the_lines_both_ways_are_clear) {
    for (uint64_t start = 1; start <= (uint64_t)test_setting("SEEDS", 150); start++) {
        uint64_t seed = start;
        grid = (tl_cost_grid){costs, 1 + random_below(&seed, SIDE), SIDE, TL_MOVES_FOUR};
        grid.height -= random_below(&seed, SIDE);
        double walls = pow(test_random(&seed), 3) * 0.5;
        for (int i = 0; i < SIDE * SIDE; i++) costs[i] = test_random(&seed) >= walls;
        def = tl_view_def_default();
        def.from.x = random_below(&seed, grid.width);
        def.from.y = random_below(&seed, grid.height);
        if (start % 2) def.radius = random_below(&seed, 30);
        CHECK_EQUAL(run_job(look, (int)(start % 3)), TL_OK);

        for (int i = 0; i < grid.width * grid.height; i++) {
            tl_grid_point cell = {i % grid.width, i / grid.width};
            if (!costs[i]) continue;
            int dx = cell.x - def.from.x, dy = cell.y - def.from.y;
            bool is_lit = is_clear(def.from, cell), is_near = dx * dx + dy * dy <= def.radius * (def.radius + 1);
            CHECKF(is_clear(cell, def.from) == is_lit && tl_view_has(&view, cell) == (is_lit && is_near), "seed %d",
                   (int)start);
        }
        CHECK(!tl_view_has(&view, (tl_grid_point){-1, def.from.y}));
        free(view.cells);
    }
}

TEST(sight_spans_the_longest_grid) {
    static uint8_t strip[3 * TL_MAX_GRID_SIDE];
    for (size_t i = 0; i < sizeof strip; i++) strip[i] = 1;
    grid = (tl_cost_grid){strip, TL_MAX_GRID_SIDE, 3, TL_MOVES_FOUR};
    strip[TL_MAX_GRID_SIDE - 9] = 0;
    def = tl_view_def_default();
    tl_grid_point far = {TL_MAX_GRID_SIDE - 1, 2};
    CHECK_EQUAL(run_job(look, 1), TL_OK);
    CHECK(tl_view_has(&view, far) && !tl_view_has(&view, (tl_grid_point){far.x, 0}) && is_clear(far, def.from));
    free(view.cells);
}

TEST(a_bad_view_or_line_is_refused) {
    grid = (tl_cost_grid){costs, SIDE, SIDE, TL_MOVES_FOUR};
    const tl_view_def bad[] = {
        {.from = {SIDE, 0}}, {.radius = -1}, {.radius = NAN}, {.facing = INFINITY}, {.angle = 361}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        def = bad[i];
        CHECK_EQUAL(run_job(look, 0), TL_ERR_ARGUMENT);
    }
    tl_line line;
    CHECK_EQUAL(tl_line_of_sight(&grid, (tl_grid_point){0, 0}, (tl_grid_point){0, -1}, &line), TL_ERR_ARGUMENT);
    test_fail_allocations_after(0);
    CHECK_EQUAL(tl_line_of_sight(&grid, (tl_grid_point){0, 0}, (tl_grid_point){0, 1}, &line), TL_ERR_MEMORY);
}
