#include <math.h>
#include <stdlib.h>

#include "support.h"

enum { SIDE = 40, CELLS = SIDE * SIDE };

static uint8_t costs[CELLS];
static tl_cost_grid grid;
static tl_grid_point sources[3], goal;
static size_t source_count;
static double max_distance;
static uint64_t cave_seed;
static tl_path path;
static double distances[CELLS], expected[CELLS];

static double find_path(__attribute__((unused)) void *unused) { return tl_find_path(&grid, sources[0], goal, &path); }

static double map_distances(__attribute__((unused)) void *unused) {
    return tl_distance_map(&grid, sources, source_count, max_distance, distances);
}

static int cost_at(int x, int y) {
    return x >= 0 && x < grid.width && y >= 0 && y < grid.height ? costs[y * grid.width + x] : 0;
}

static double step_cost(int x, int y, int dx, int dy) {
    if (!cost_at(x + dx, y + dy) || abs(dx) > 1 || abs(dy) > 1 || (!dx && !dy)) return INFINITY;
    if (!dx || !dy) return cost_at(x + dx, y + dy);
    bool is_clear = cost_at(x + dx, y) && cost_at(x, y + dy);
    if (grid.moves == TL_MOVES_FOUR || (grid.moves == TL_MOVES_EIGHT && !is_clear)) return INFINITY;
    return cost_at(x + dx, y + dy) * sqrt(2);
}

/* The cost of walking from the sources to each cell, or with `is_inward` the other way. */
static void plain_dijkstra(bool is_inward) {
    int count = grid.width * grid.height;
    bool is_final[CELLS] = {0};
    for (int i = 0; i < count; i++) expected[i] = INFINITY;
    for (size_t i = 0; i < source_count; i++) {
        if (!is_inward || cost_at(sources[i].x, sources[i].y)) expected[sources[i].y * grid.width + sources[i].x] = 0;
    }
    for (;;) {
        int best = -1;
        for (int i = 0; i < count; i++) {
            if (!is_final[i] && expected[i] < (best < 0 ? INFINITY : expected[best])) best = i;
        }
        if (best < 0) return;
        is_final[best] = true;
        for (int i = 0; i < 9; i++) {
            int dx = i % 3 - 1, dy = i / 3 - 1;
            int x = best % grid.width, y = best / grid.width;
            if (!cost_at(x + dx, y + dy)) continue;
            double total = expected[best] + (is_inward ? step_cost(x + dx, y + dy, -dx, -dy) : step_cost(x, y, dx, dy));
            int next = best + dy * grid.width + dx;
            if (total < INFINITY && total < expected[next]) expected[next] = total;
        }
    }
}

static tl_grid_point random_point(uint64_t *seed) {
    int x = random_below(seed, grid.width);
    return (tl_grid_point){x, random_below(seed, grid.height)};
}

static void make_random_grid(uint64_t *seed) {
    const int dearest[] = {1, 2, 9, 255};
    grid = (tl_cost_grid){costs, 1 + random_below(seed, SIDE), SIDE, TL_MOVES_FOUR};
    grid.height -= random_below(seed, SIDE);
    grid.moves = (tl_moves)random_below(seed, 3);
    int most = dearest[random_below(seed, 4)];
    /* Half of the grids are mostly cheap and open ground, where a search jumps far. */
    double roughness = random_below(seed, 2) ? 1 : test_random(seed) * 0.3;
    double walls = test_random(seed) * 0.45;
    for (int i = 0; i < CELLS; i++) {
        costs[i] = test_random(seed) < walls ? 0 : (uint8_t)(1 + random_below(seed, most));
        if (test_random(seed) > roughness) costs[i] = 1;
    }
    for (int i = 0; i < 3; i++) sources[i] = random_point(seed);
    goal = random_point(seed);
}

static void check_path(double cheapest) {
    if (!cost_at(goal.x, goal.y)) cheapest = INFINITY;
    CHECK_EQUAL(path.length > 0, cheapest < INFINITY);
    if (path.length == 0) return;
    CHECK_NEAR(path.cost, cheapest, 1e-6);
    CHECK(path.cells[0].x == sources[0].x && path.cells[0].y == sources[0].y);
    CHECK(path.cells[path.length - 1].x == goal.x && path.cells[path.length - 1].y == goal.y);
    double walked = 0;
    for (const tl_grid_point *at = path.cells; at + 1 < path.cells + path.length; at++) {
        walked += step_cost(at->x, at->y, at[1].x - at->x, at[1].y - at->y);
    }
    CHECK_NEAR(walked, cheapest, 1e-6);
}

TEST(paths_cost_what_a_plain_dijkstra_says) {
    int found = 0, missing = 0;
    for (uint64_t start = 1; start <= (uint64_t)test_setting("SEEDS", 300); start++) {
        uint64_t seed = start;
        make_random_grid(&seed);
        source_count = 1;
        plain_dijkstra(false);
        for (int i = 0; i < 5; i++) {
            goal = i == 0 ? sources[0] : random_point(&seed);
            CHECK_EQUAL(run_job(find_path, i), TL_OK);
            check_path(expected[goal.y * grid.width + goal.x]);
            ++*(path.length ? &found : &missing);
            free(path.cells);
        }
    }
    CHECK(found > missing && missing > found / 10);
}

TEST(distance_maps_match_a_plain_dijkstra) {
    for (uint64_t start = 1; start <= (uint64_t)test_setting("SEEDS", 200); start++) {
        uint64_t seed = start;
        make_random_grid(&seed);
        source_count = (size_t)random_below(&seed, 4);
        plain_dijkstra(true);
        /* A limit that some cell meets exactly. */
        max_distance = start % 2 ? INFINITY : expected[goal.y * grid.width + goal.x];
        CHECK_EQUAL(run_job(map_distances, (int)(start % 3)), TL_OK);
        for (int i = 0; i < grid.width * grid.height; i++) {
            bool is_near = expected[i] < INFINITY && expected[i] <= max_distance + 1e-9;
            CHECKF(is_near ? fabs(distances[i] - expected[i]) < 1e-6 : distances[i] == INFINITY, "seed %d", (int)start);
        }
    }
}

static tl_path_def path_def;

static double search_path(__attribute__((unused)) void *unused) { return tl_path_search(&grid, &path_def, &path); }

static double walk_on_map(__attribute__((unused)) void *unused) {
    tl_map map = tl_map_default(&grid, distances);
    map.diagonal_cost = path_def.diagonal_cost;
    map.blocked_ends = path_def.blocked_ends;
    CHECK_EQUAL(tl_map_fill(&map, sources, (double[]){-7, -7, -7}, source_count), TL_OK);
    CHECK_EQUAL(tl_map_flee(&map, 1.2, expected), TL_OK);

    double cost = 0;
    tl_grid_point at = path_def.from, steps[8];
    for (; tl_map_toward(&map, at, steps) > 0; at = steps[0]) {
        bool is_diagonal = steps[0].x != at.x && steps[0].y != at.y;
        cost += fmax(cost_at(steps[0].x, steps[0].y), 1) * (is_diagonal ? map.diagonal_cost : 1);
    }
    return distances[at.y * grid.width + at.x] == -7 ? cost : -1;
}

TEST(a_path_to_several_goals_costs_what_a_walk_on_their_map_does) {
    int found = 0;
    for (uint64_t start = 1; start <= (uint64_t)test_setting("SEEDS", 600); start++) {
        uint64_t seed = start;
        make_random_grid(&seed);
        source_count = 1 + (size_t)random_below(&seed, 3);
        path_def = (tl_path_def){goal, sources, source_count, 0, 1 + random_below(&seed, 5) / 4.0, start % 2};
        CHECK_EQUAL(run_job(search_path, 1), TL_OK);
        CHECKF(fabs(run_job(walk_on_map, 1) - (path.length ? path.cost : -1)) < 1e-6, "seed %d", (int)start);
        found += path.length > 0;
        free(path.cells);

        double whole_way = path.length ? path.cost : INFINITY;
        path_def.within = 1 + random_below(&seed, 60);
        CHECK_EQUAL(run_job(search_path, 1), TL_OK);
        CHECK((path.length ? path.cost : INFINITY) <= whole_way);
        free(path.cells);
    }
    CHECK(found > 0);
}

static double generate_cave(__attribute__((unused)) void *unused) {
    tl_caves_def def = {SIDE, SIDE, (uint32_t)cave_seed, 2, 0.45};
    return tl_generate_caves(&def, costs);
}

TEST(paths_along_the_walls_of_a_cave_cost_what_a_plain_dijkstra_says) {
    for (uint64_t start = 1; start <= (uint64_t)test_setting("SEEDS", 12); start++) {
        uint64_t seed = cave_seed = start;
        CHECK_EQUAL(run_job(generate_cave, 0), TL_OK);
        grid = (tl_cost_grid){costs, SIDE, SIDE, start % 2 ? TL_MOVES_EIGHT : TL_MOVES_EIGHT_CUTTING};
        do sources[0] = random_point(&seed);
        while (!cost_at(sources[0].x, sources[0].y));
        source_count = 1;
        plain_dijkstra(false);
        for (int i = 0; i < 60; i++) {
            goal = random_point(&seed);
            CHECK_EQUAL(run_job(find_path, i % 3), TL_OK);
            check_path(expected[goal.y * SIDE + goal.x]);
            free(path.cells);
        }
    }
}

static void make_open_grid(void) {
    for (int i = 0; i < CELLS; i++) costs[i] = 200;
    grid = (tl_cost_grid){costs, SIDE, SIDE, TL_MOVES_EIGHT};
    sources[0] = (tl_grid_point){0, 0};
    goal = (tl_grid_point){SIDE - 1, SIDE - 1};
    source_count = 1;
    max_distance = INFINITY;
}

TEST(a_bad_grid_or_point_is_refused) {
    const tl_grid_point outside[] = {{-1, 0}, {0, -1}, {SIDE, 0}, {0, SIDE}};
    for (int i = 0; i < 4; i++) {
        make_open_grid();
        goal = outside[i];
        CHECK_EQUAL(run_job(find_path, 0), TL_ERR_ARGUMENT);
        sources[0] = outside[i];
        CHECK_EQUAL(run_job(map_distances, 0), TL_ERR_ARGUMENT);
    }
    const tl_cost_grid bad[] = {{NULL, 4, 4, 0}, {costs, 0, 4, 0}, {costs, 4, TL_MAX_GRID_SIDE + 1, 0}};
    for (int i = 0; i < 3; i++) {
        make_open_grid();
        grid = bad[i];
        source_count = 0;
        CHECK_EQUAL(run_job(find_path, 0), TL_ERR_ARGUMENT);
        CHECK_EQUAL(run_job(map_distances, 0), TL_ERR_ARGUMENT);
    }
    make_open_grid();
    max_distance = NAN;
    CHECK_EQUAL(run_job(map_distances, 0), TL_ERR_ARGUMENT);
}

TEST(costs_that_change_during_a_search_still_give_a_connected_path) {
    int found = 0;
    for (uint64_t start = 1; start <= 100; start++) {
        uint64_t seed = start;
        make_open_grid();
        bool has_walls = start % 2;
        for (int i = 0; has_walls && i < CELLS; i++) costs[i] = i % 7 != 1;
        tl_job *job = start_job(find_path);
        while (!step_job(job, 1)) {
            for (int i = 0; i < 50; i++) {
                int cost = has_walls ? random_below(&seed, 4) : 1 + random_below(&seed, 255);
                costs[random_below(&seed, CELLS)] = (uint8_t)cost;
            }
        }
        CHECK(path.length >= SIDE || (has_walls && path.length == 0));
        found += has_walls && path.length > 0;
        for (size_t i = 1; i < path.length; i++) {
            CHECK(abs(path.cells[i].x - path.cells[i - 1].x) <= 1 && abs(path.cells[i].y - path.cells[i - 1].y) <= 1);
        }
        free(path.cells);
        CHECK_EQUAL(tl_job_destroy(job), 0);
    }
    CHECK(found > 25);
}
