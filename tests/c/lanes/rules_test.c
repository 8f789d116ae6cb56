#include <math.h>
#include <tickloom/shapes.h>

#include "lanes/floor.h"

#define CHECK_AT(f, index, want_x, want_y) \
    (CHECK_NEAR(centre(f, index).x, want_x, EXACT), CHECK_NEAR(centre(f, index).y, want_y, EXACT))

TEST(speed_is_the_same_round_corners_and_at_any_step_rate) {
    static const int RATES[] = {1, 7, 30, 60, 144, 1000};
    for (int i = 0; i < 6; i++) {
        factory f = draw_factory(">Fv..\n..>>v\n....v\n....v\n....v\n");
        put(&f, 0, 0, 18);
        for (int step = 0; step < 2 * RATES[i]; step++) CHECK_EQUAL(tl_world_step(f.world, 1.0 / RATES[i]), TL_OK);
        /* 180 px, and 16 more for the fast tile. */
        CHECK_AT(&f, 0, 144, 48 + 196 - 160);
        tl_world_destroy(f.world);
    }
}

TEST(a_body_goes_to_the_centre_line_first) {
    factory f = draw_factory(">>>>\n");
    drop(&f, 10, 22, 8, false);
    play(&f, 3);
    CHECK_AT(&f, 0, 10, 17.5);
    play(&f, 2);
    CHECK_AT(&f, 0, 11.5, 16);
    tl_world_destroy(f.world);
}

TEST(a_body_of_any_size_stops_flush_with_the_end_of_its_belt) {
    static const double SIZES[] = {0, 5, 24, 32, 50, 100};
    for (int i = 0; i < 6; i++) {
        factory f = draw_factory(">>>>>>..\n");
        put(&f, 1, 0, SIZES[i]);
        play(&f, 200);
        CHECK_NEAR(item(&f, 0).x + SIZES[i], 192, EXACT);
        tl_world_destroy(f.world);
    }
}

TEST(belts_that_face_each_other_both_end) {
    factory f = draw_factory(">><<\n");
    put(&f, 0, 0, 10);
    play(&f, 100);
    CHECK_AT(&f, 0, 59, 16);
    tl_world_destroy(f.world);
}

TEST(a_tile_that_holds_draws_a_body_to_its_centre_and_a_queue_does_not_push_it) {
    factory f = draw_factory(">>>o>>\n");
    for (int column = 2; column >= 0; column--) put(&f, column, 0, 20);
    play(&f, 200);
    for (int i = 0; i < 3; i++) CHECK_AT(&f, i, 112 - 20 * i, 16);
    lay(&f, 3, 0, TL_SIDE_RIGHT);
    play(&f, 1);
    for (int i = 0; i < 3; i++) CHECK_AT(&f, i, 113.5 - 20 * i, 16);
    tl_world_destroy(f.world);
}

TEST(an_item_stays_where_it_is_when_its_belt_stops_or_is_removed) {
    for (int stops = 0; stops < 2; stops++) {
        factory f = draw_factory(">>>>\n");
        put(&f, 0, 0, 20);
        play(&f, 14);
        lay(&f, 1, 0, stops ? HOLD : FLOOR);
        play(&f, 60);
        CHECK_AT(&f, 0, 37, 16);
        lay(&f, 1, 0, TL_SIDE_RIGHT);
        play(&f, 1);
        CHECK_AT(&f, 0, 38.5, 16);
        tl_world_destroy(f.world);
    }
}

TEST(lane_motion_stops_at_a_body_of_any_type_and_reports_it) {
    for (tl_body_type type = TL_DYNAMIC; type <= TL_STATIC; type++) {
        factory f = draw_factory(">>>>>>\n");
        put(&f, 0, 0, 20);
        tl_body_def def = tl_body_def_default();
        def.type = type;
        def.x = 100;
        def.y = 20;
        def.height = 40;
        CHECK_EQUAL(tl_body_create(f.world, &def, &f.items[1]), TL_OK);
        play(&f, 100);
        CHECK_AT(&f, 0, 90, 16);
        CHECK_EQUAL(item(&f, 1).x, 100);
        CHECK_EQUAL(tl_body_blocked(f.world, f.items[0]), TL_SIDE_RIGHT);
        uint32_t count = 0;
        const tl_event *event = tl_world_events(f.world, &count);
        CHECK(count == 1 && event->type == TL_EVENT_COLLIDE && event->other.slot == f.items[1].slot);
        tl_world_destroy(f.world);
    }
}

TEST(lane_motion_stops_at_the_bounds_and_at_the_tiles_of_another_map) {
    factory f = draw_factory(">>>>>>\n......\n>>>>>>\n");
    put(&f, 0, 0, 20);
    put(&f, 0, 2, 20);
    CHECK_EQUAL(tl_world_set(f.world, &(tl_world_def){{0, 0}, {0, 0, 150, 96}, TL_ALL_SIDES}), TL_OK);
    tl_tilemap_id gate;
    tl_tilemap_def def = {.x = 100, .tile_width = 8, .tile_height = 8, .columns = 1, .rows = 1};
    CHECK_EQUAL(tl_tilemap_create(f.world, &def, &gate), TL_OK);
    tl_tile_kind solid = tl_tile_kind_default();
    solid.blocks = TL_ALL_CATEGORIES;
    CHECK_EQUAL(tl_tilemap_set_kind(f.world, gate, 0, &solid), TL_OK);
    play(&f, 200);
    CHECK_AT(&f, 0, 90, 16);
    CHECK_AT(&f, 1, 140, 80);
    tl_world_destroy(f.world);
}

TEST(a_carried_body_gains_no_velocity_from_an_impact_and_can_walk_off) {
    factory f = draw_factory(".....\n.....\n>>>>>\n.....\n.....\n");
    put(&f, 4, 2, 20);
    put(&f, 4, 1, 20);
    CHECK_EQUAL(tl_body_set_velocity(f.world, f.items[1], 0, 300), TL_OK);
    play(&f, 3);
    CHECK(centre(&f, 0).y > 80 && item(&f, 0).velocity.y == 0 && item(&f, 1).velocity.y < 300);

    int worker = put(&f, 0, 2, 20);
    CHECK_EQUAL(tl_body_set_velocity(f.world, f.items[worker], 0, -150), TL_OK);
    play(&f, 30);
    CHECK(centre(&f, worker).y < 48 && item(&f, worker).velocity.y == -150);
    tl_world_destroy(f.world);
}

TEST(items_that_are_dropped_abreast_or_on_one_spot_fall_into_line) {
    factory f = draw_factory(">>>>>>\n......\n>>>>>>\n");
    drop(&f, 16, 8, 12, false);
    drop(&f, 16, 23, 12, false);
    put(&f, 0, 2, 20);
    put(&f, 0, 2, 20);
    play(&f, 200);
    CHECK_AT(&f, 1, 186, 16);
    CHECK_AT(&f, 0, 174, 16);
    CHECK_AT(&f, 2, 182, 80);
    CHECK_AT(&f, 3, 162, 80);
    tl_world_destroy(f.world);
}

TEST(an_item_off_both_lines_of_a_splitter_goes_along_the_one_that_is_free) {
    factory f = draw_factory("x\no\n");
    drop(&f, 26, 6, 12, false);
    put(&f, 0, 1, 72);
    play(&f, 10);
    CHECK_AT(&f, 0, 16, 6);
    tl_world_destroy(f.world);
}

TEST(an_item_that_slides_at_the_corner_of_four_tiles_does_not_circle_it_for_ever) {
    factory f = draw_factory(">v\n^<\n");
    drop(&f, 32, 30, 24, false);
    drop(&f, 56, 50, 24, false);
    play(&f, 200);
    for (int i = 0; i < 2; i++) {
        tl_vec2 at = centre(&f, i);
        CHECK_NEAR(fmax(fabs(at.x - TILE), fabs(at.y - TILE)), TILE / 2.0, EXACT);
    }
    tl_world_destroy(f.world);
}

TEST(destroying_the_body_in_a_merge_frees_it) {
    factory f = draw_factory(">>v<<\n");
    put(&f, 4, 0, 12);
    put(&f, 0, 0, 12);
    play(&f, 100);
    CHECK_AT(&f, 0, 80, 26);
    CHECK_AT(&f, 1, 58, 16);
    CHECK_EQUAL(tl_body_destroy(f.world, f.items[0]), TL_OK);
    play(&f, 1);
    CHECK_AT(&f, 1, 59.5, 16);
    tl_world_destroy(f.world);
}

TEST(a_splitter_keeps_its_turn_until_its_tile_is_replaced) {
    factory f = draw_factory(">x>>\n.v..\n.v..\n");
    uint32_t turn = 9;
    put(&f, 0, 0, 20);
    play(&f, 100);
    CHECK_AT(&f, 0, 118, 16);
    CHECK(tl_tilemap_get_turn(f.world, f.map, 1, 0, &turn) == TL_OK && turn == 1);
    lay(&f, 1, 0, TL_SIDE_RIGHT | TL_SIDE_DOWN);
    CHECK(tl_tilemap_get_turn(f.world, f.map, 1, 0, &turn) == TL_OK && turn == 0);
    CHECK_EQUAL(tl_tilemap_set_turn(f.world, f.map, 1, 0, 1), TL_OK);
    put(&f, 0, 0, 20);
    play(&f, 100);
    CHECK_AT(&f, 1, 48, 86);
    tl_world_destroy(f.world);
}

TEST(a_sorted_body_waits_for_the_exit_that_it_was_given) {
    factory f = draw_factory(">x>>\n....\n");
    tl_lane_def sorter = {{{SPEED, 0}, {0, SPEED}}, 2, .sorts = true};
    CHECK_EQUAL(tl_tilemap_set_lane(f.world, f.map, TL_SIDE_RIGHT | TL_SIDE_DOWN, &sorter), TL_OK);
    put(&f, 0, 0, 20);
    play(&f, 60);
    uint32_t count = 0;
    const tl_unsorted_body *unsorted = tl_world_unsorted(f.world, &count);
    CHECK(count == 1 && unsorted->column == 1);
    CHECK_EQUAL(tl_body_choose_exit(f.world, unsorted->body, 1), TL_OK);
    play(&f, 60);
    CHECK_AT(&f, 0, 48, 16);
    lay(&f, 1, 1, TL_SIDE_DOWN);
    play(&f, 60);
    CHECK_AT(&f, 0, 48, 54);
    tl_world_destroy(f.world);
}

TEST(a_diagonal_belt_is_refused) {
    factory f = draw_factory(">\n");
    tl_tile_kind kind = tl_tile_kind_default();
    kind.belt = (tl_vec2){1, 1};
    CHECK_EQUAL(tl_tilemap_set_kind(f.world, f.map, 1, &kind), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_tilemap_set_lane(f.world, f.map, 1, &(tl_lane_def){{{1, 1}}, 1, false}), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_tilemap_set_lane(f.world, f.map, 1, &(tl_lane_def){.exit_count = 17}), TL_ERR_ARGUMENT);
    tl_world_destroy(f.world);
}

/* Puts an item on each tile but the feeders, which point into the loop from its edge, and returns the least travel. */
static double least_travel(const char *rows, double size, bool is_round, int steps) {
    factory f = draw_factory(rows);
    for (int row = 1; row < f.rows - 1; row++) {
        for (int column = 1; column < f.columns - 1; column++) {
            if (kind_at(&f, column, row) != FLOOR) drop(&f, (column + 0.5) * TILE, (row + 0.5) * TILE, size, is_round);
        }
    }
    play(&f, 300);
    double travel[MOST_ITEMS] = {0};
    tl_vec2 before[MOST_ITEMS] = {0};
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < f.item_count; i++) before[i] = centre(&f, i);
        play(&f, 1);
        for (int i = 0; i < f.item_count; i++)
            travel[i] += fabs(centre(&f, i).x - before[i].x) + fabs(centre(&f, i).y - before[i].y);
    }
    double least = INFINITY;
    for (int i = 0; i < f.item_count; i++) least = fmin(least, travel[i]);
    tl_world_destroy(f.world);
    return least;
}

TEST(a_loop_with_an_item_of_half_a_tile_on_each_moves_as_one_at_full_speed) {
    static const char *const LOOPS[] = {
        "....\n.>v.\n.^<.\n....\n",
        "......\n..>v..\n.>^>v.\n.^<v<.\n..^<..\n......\n",
        ".v..\n.>v<\n>^<.\n..^.\n",
    };
    for (int i = 0; i < 3; i++) {
        for (int is_round = 0; is_round < 2; is_round++)
            CHECK_NEAR(least_travel(LOOPS[i], 16, is_round, 120), 180, 1e-3);
    }
}

TEST(a_loop_turns_while_it_is_longer_than_its_items_and_one_more_for_each_corner) {
    const char *fourteen = ".......\n.>>>>v.\n.^...v.\n.^...v.\n.^<<<<.\n.......\n";
    const char *with_merges = "..vvv..\n.>>>>v.\n>^...v<\n>^...v<\n.^<<<<.\n..^^^..\n";
    CHECK(least_travel(fourteen, 24, false, 300) > 4 * TILE);
    CHECK(least_travel(fourteen, 14.0 * TILE / 18, false, 300) > 4 * TILE);
    CHECK(least_travel(with_merges, 24, false, 300) > 4 * TILE);
}

TEST(a_loop_through_a_splitter_turns_with_an_item_on_each_tile) {
    CHECK(least_travel("......\n.>>>v.\n.^..x.\n.^<<<.\n......\n", 16, false, 300) > 4 * TILE);
    CHECK(least_travel(".......\n.>>x>v.\n.^...v.\n.^...x.\n.^<<<<.\n.......\n", 24, false, 300) > 2 * TILE);
}

TEST(a_loop_that_is_fed_until_it_stops_empties_when_its_exit_opens) {
    for (int size = 6; size <= 24; size++) {
        factory f = draw_factory(">>>>>v....\n..^..x....\n..^..v....\n..^<<<....\n");
        for (int step = 0; step < 3000; step++) {
            if (f.item_count == 0 || centre(&f, f.item_count - 1).x > 16 + size) put(&f, 0, 0, size);
            play(&f, 1);
        }
        for (int column = 6; column < 10; column++) lay(&f, column, 1, TL_SIDE_RIGHT);
        play(&f, 200);
        int out = 0;
        for (int i = 0; i < f.item_count; i++) out += centre(&f, i).x > 6 * TILE;
        CHECKF(out > 0, "items of %d px stayed in the loop", size);
        tl_world_destroy(f.world);
    }
}

TEST(a_step_that_runs_out_of_memory_fails_and_the_next_goes_on) {
    for (long allowed = 0;; allowed++) {
        factory f = draw_factory(">x>>\n.v..\n");
        put(&f, 1, 0, 20);
        put(&f, 0, 0, 20);
        test_fail_allocations_after(allowed);
        tl_status status = tl_world_step(f.world, STEP);
        test_fail_allocations_after(-1);
        play(&f, 200);
        CHECK_AT(&f, 0, 118, 16);
        CHECK_AT(&f, 1, 48, 54);
        tl_world_destroy(f.world);
        if (status == TL_OK) return;
        CHECK_EQUAL(status, TL_ERR_MEMORY);
    }
}

TEST(lane_motion_stops_at_the_face_of_a_polygon) {
    factory f = draw_factory(">>>>>>\n");
    put(&f, 0, 0, 20);
    tl_tilemap_id ramp;
    tl_tilemap_def def = {.x = 100, .tile_width = TILE, .tile_height = TILE, .columns = 1, .rows = 1};
    CHECK_EQUAL(tl_tilemap_create(f.world, &def, &ramp), TL_OK);
    tl_tile_kind solid = tl_tile_kind_default();
    solid.blocks = TL_ALL_CATEGORIES;
    CHECK_EQUAL(tl_tilemap_set_kind(f.world, ramp, 0, &solid), TL_OK);
    tl_polygons shape = {(tl_vec2[]){{0, TILE}, {TILE, 0}, {TILE, TILE}}, (uint32_t[]){3}, 1};
    CHECK_EQUAL(tl_tilemap_set_shape(f.world, ramp, 0, &shape), TL_OK);
    play(&f, 200);
    CHECK_AT(&f, 0, 96, 16);
    tl_world_destroy(f.world);
}
