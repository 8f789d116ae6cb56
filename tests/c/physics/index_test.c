/* Both indexes, against trying every box. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "physics/index/grid.h"
#include "physics/index/spatial_hash.h"
#include "support/test.h"

enum { COUNT = 300 };

static tl_box boxes[COUNT];
static uint8_t roles[COUNT];
static uint8_t found[COUNT][COUNT];

static void scatter(uint64_t seed) {
    uint64_t random = seed;
    double width = 50 + 2000 * test_random(&random);
    double height = 50 + 2000 * test_random(&random) * test_random(&random);
    double odd_share = seed % 3 ? 0.1 : 0;
    for (int i = 0; i < COUNT; i++) {
        tl_xy at = {width * test_random(&random), 0};
        tl_xy size = {8 + 8 * test_random(&random), 8};
        at[TL_Y] = height * test_random(&random);
        if (test_random(&random) < odd_share) size[i % 2] *= 1000 * test_random(&random) * test_random(&random);
        if (test_random(&random) < odd_share) size *= 0.01;
        if (test_random(&random) < odd_share) at += seed % 2 ? -1e12 : 3e6;
        boxes[i] = tl_box_around(at, at + size);
        roles[i] = test_random(&random) < 0.8 ? TL_GRID_ACTIVE : 1 + i % 2;
    }
}

static bool touch(int a, int b) {
    return roles[b] != TL_GRID_ABSENT && boxes[a][0] <= boxes[b][2] && boxes[b][0] <= boxes[a][2] &&
           boxes[a][1] <= boxes[b][3] && boxes[b][1] <= boxes[a][3];
}

static void tally(const tl_grid *grid) {
    memset(found, 0, sizeof found);
    for (uint32_t i = 0; i < grid->pair_count; i++) found[grid->pairs[i].a][grid->pairs[i].b]++;
}

TEST(the_grid_finds_each_touching_pair_once_whatever_the_sizes_and_distances) {
    tl_grid grid = {0};
    for (int seed = 1; seed <= test_setting("GRIDS", 18); seed++) {
        scatter((uint64_t)seed);
        CHECK(tl_grid_build(&grid, boxes, roles, COUNT) && tl_grid_find_pairs(&grid));
        tally(&grid);
        for (int a = 0; a < COUNT; a++) {
            for (int b = 0; b < a; b++) {
                bool wanted = touch(a, b) && touch(b, a) && (roles[a] == TL_GRID_ACTIVE || roles[b] == TL_GRID_ACTIVE);
                CHECKF(found[a][b] + found[b][a] == wanted, "seed %d: boxes %d and %d", seed, a, b);
            }
        }

        grid.pair_count = 0;
        for (uint32_t a = 0; a < COUNT; a++) CHECK(tl_grid_pair_with(&grid, boxes[a], a));
        tally(&grid);
        for (int a = 0; a < COUNT; a++) {
            for (int b = 0; b < COUNT; b++) CHECKF(found[a][b] == touch(a, b), "seed %d: query %d, box %d", seed, a, b);
        }
    }
    tl_grid_free(&grid);
}

/* Whether a list holds exactly the boxes that touch box `a`. */
static bool holds_those_touching(tl_id_list *list, int a) {
    tl_id_list_sort(list);
    uint32_t next = 0;
    for (int b = 0; b < COUNT; b++) {
        if (touch(a, b) && (next == list->count || list->ids[next++] != (uint32_t)b)) return false;
    }
    return next == list->count;
}

TEST(both_indexes_find_each_touching_box_once_as_boxes_come_move_and_go) {
    tl_grid grid = {0};
    tl_spatial_hash hash = {0};
    tl_id_list list = {0};
    for (int seed = 1; seed <= test_setting("GRIDS", 18); seed++) {
        scatter((uint64_t)seed);
        if (seed % 5 == 0) tl_spatial_hash_clear(&hash);
        for (uint32_t id = 0; id < COUNT; id++) {
            if (roles[id] == TL_GRID_ABSENT) tl_spatial_hash_remove(&hash, id);
            else CHECK(tl_spatial_hash_put(&hash, id, boxes[id]));
        }
        CHECK(tl_grid_build(&grid, boxes, roles, COUNT));
        for (int a = 0; a < COUNT; a++) {
            list.count = 0;
            CHECKF(tl_grid_query(&grid, boxes[a], &list) && holds_those_touching(&list, a), "seed %d, box %d", seed, a);
            list.count = 0;
            CHECKF(tl_spatial_hash_query(&hash, boxes[a], &list) && holds_those_touching(&list, a), "seed %d, box %d",
                   seed, a);
        }
    }
    free(list.ids);
    tl_spatial_hash_free(&hash);
    tl_grid_free(&grid);
}

TEST(the_lasting_index_takes_any_box_and_moves_one_without_allocating) {
    tl_spatial_hash hash = {0};
    tl_id_list list = {0};
    const tl_box odd[] = {
        {-INFINITY, -INFINITY, INFINITY, INFINITY}, {NAN, 0, NAN, 9}, {-1e30f, 0, 1e30f, 1}, {3e38f, 0, 3e38f, 1}};
    for (uint32_t id = 0; id < 4; id++) CHECK(tl_spatial_hash_put(&hash, id, odd[id]));
    CHECK(tl_spatial_hash_query(&hash, (tl_box){0, 0, 1, 1}, &list));
    tl_id_list_sort(&list);
    CHECK(list.count == 2 && list.ids[0] == 0 && list.ids[1] == 2);

    long allocations = test_allocation_count();
    for (int i = 0; i < 1000; i++) CHECK(tl_spatial_hash_put(&hash, 1, (tl_box){0, 0, 1, 1} * (float)i + (float)i));
    CHECK_EQUAL(test_allocation_count(), allocations);
    CHECK_EQUAL(hash.count, 4);
    free(list.ids);
    tl_spatial_hash_free(&hash);
}
