/* Belts, moving platforms, and what they press against. */
#include "scene.h"

TEST(a_belt_presses_a_queue_against_a_wall_for_an_hour_without_moving_it_by_a_bit) {
    tl_world *world = new_world(0);
    add_map(world, 32, ">>>>>>>>>>#\n");
    tl_body_id boxes[5];
    for (int i = 0; i < 5; i++) boxes[i] = add_box(world, 250.3 - 47.1 * i, 4, 23.7);
    run(world, 300);
    double rest[5];
    for (int i = 0; i < 5; i++) {
        rest[i] = x_of(world, boxes[i]);
        CHECK_NEAR(rest[i], 320 - 23.7 * (i + 1), 1e-12);
    }
    for (int minute = 0; minute < 60; minute++) CHECK_EQUAL(tl_world_step(world, 60), TL_OK);
    run(world, 600);
    for (int i = 0; i < 5; i++) {
        CHECK_EQUAL(x_of(world, boxes[i]), rest[i]);
        CHECK_EQUAL(body_of(world, boxes[i])->velocity[TL_X], 0);
        CHECK(tl_body_blocked(world, boxes[i]) & TL_SIDE_RIGHT);
    }
    CHECK_EQUAL(count_events(world, TL_EVENT_COLLIDE), 4);
    tl_world_destroy(world);
}

TEST(belts_under_one_body_count_once_and_opposite_ones_cancel) {
    tl_world *world = new_world(0);
    add_map(world, 32, ">>>>\n>>>>\n....\n>><<\n");
    tl_body_id on_four = add_box(world, 20, 20, 24);
    tl_body_id between = add_box(world, 50, 100, 24);
    run(world, 10);
    CHECK_NEAR(x_of(world, on_four), 40, EXACT);
    CHECK_EQUAL(x_of(world, between), 50);
    tl_world_destroy(world);
}

TEST(a_belt_takes_a_box_round_a_walled_corner) {
    tl_world *world = new_world(0);
    add_map(world, 32, "####\n>>v#\n##v#\n##v#\n####\n");
    tl_body_id box = add_box(world, 2, 36, 24);
    run(world, 120);
    CHECK(x_of(world, box) >= 64);
    CHECK_EQUAL(y_of(world, box), 128 - 24);
    tl_world_destroy(world);
}

TEST(a_floor_belt_carries_from_the_first_step_and_not_in_a_jump) {
    tl_world *world = new_world(600);
    add_map(world, 32, "......\n======\n");
    tl_body_id box = add_box(world, 1, 8, 24);
    run(world, 30);
    CHECK_NEAR(x_of(world, box), 61, EXACT);
    launch(world, box, 0, -200);
    run(world, 5);
    CHECK_NEAR(x_of(world, box), 61, EXACT);
    tl_world_destroy(world);
}

TEST(surface_velocity_makes_a_belt_of_a_wall_and_of_a_sensor) {
    tl_world *world = new_world(600);
    body_of(world, add_wall(world, 0, 100, 200, 10))->surface_velocity = (tl_xy){60, 0};
    tl_body_id standing = add_box(world, 10, 90, 10);
    tl_body *sensor = body_of(world, add_wall(world, 0, 200, 200, 50));
    sensor->surface_velocity = (tl_xy){-60, 30};
    sensor->flags |= TL_BODY_SENSOR;
    tl_body_id lying = add_box(world, 100, 210, 10);
    body_of(world, lying)->gravity_scale = 0;
    run(world, 20);
    CHECK_NEAR(x_of(world, standing), 30, EXACT);
    CHECK_NEAR(x_of(world, lying), 80, EXACT);
    CHECK_NEAR(y_of(world, lying), 220, EXACT);
    CHECK_EQUAL(count_events(world, TL_EVENT_OVERLAP), 1);
    tl_world_destroy(world);
}

TEST(a_rider_keeps_its_place_on_a_platform_that_turns_every_way) {
    static const tl_vec2 legs[] = {{90, 0}, {0, 400}, {-70, -300}, {0, 0}, {2000, 3000}, {-2000, -3000}, {10, 150}};
    tl_world *world = new_world(600);
    tl_body_id platform = add_mover(world, 0, 100, 100, 10);
    tl_body_id rider = add_box(world, 30, 80, 20);
    body_of(world, rider)->bounce = (tl_xy){0.3, 0.3};
    for (size_t leg = 0; leg < sizeof legs / sizeof *legs; leg++) {
        launch(world, platform, legs[leg].x, legs[leg].y);
        for (int i = 0; i < 20; i++) {
            run(world, 1);
            CHECK_NEAR(x_of(world, rider) - x_of(world, platform), 30, EXACT);
            CHECK_NEAR(y_of(world, platform) - y_of(world, rider), 20, EXACT);
            CHECK_EQUAL(tl_body_blocked(world, rider), TL_SIDE_DOWN);
        }
    }
    tl_world_destroy(world);
}

TEST(a_written_platform_carries_its_rider_until_a_wall_stops_it) {
    tl_world *world = new_world(600);
    tl_body_id platform = add_mover(world, 0, 100, 200, 10);
    tl_body_id rider = add_box(world, 100, 80, 20);
    add_wall(world, 150, 0, 10, 95);
    run(world, 1);
    for (int i = 1; i <= 30; i++) {
        body_of(world, platform)->position[TL_X] += 2;
        run(world, 1);
        CHECK_NEAR(x_of(world, rider), tl_min(100 + 2 * i, 130), EXACT);
    }
    CHECK_EQUAL(x_of(world, platform), 60);
    tl_world_destroy(world);
}

TEST(a_platform_that_a_tile_stops_carries_its_rider_only_as_far_as_it_went) {
    tl_world *world = new_world(600);
    add_map(world, 32, "....\n...#\n");
    tl_body_id platform = add_mover(world, 0, 32, 50, 10);
    tl_body_id rider = add_box(world, 10, 12, 20);
    launch(world, platform, 500, 0);
    run(world, 20);
    CHECK_EQUAL(x_of(world, platform), 46);
    CHECK_NEAR(x_of(world, rider), 56, EXACT);
    tl_world_destroy(world);
}

TEST(what_a_mover_traps_stays_out_of_the_wall_and_is_crushed_until_it_lets_go) {
    tl_world *world = new_world(0);
    add_wall(world, 100, -50, 20, 200);
    tl_body_id mover = add_mover(world, 0, -10, 60, 44);
    tl_body_id box = add_box(world, 70, 0, 24);
    launch(world, mover, 60, 0);
    run(world, 16);
    CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 0);
    for (int i = 0; i < 50; i++) {
        run(world, 1);
        CHECK_EQUAL(x_of(world, box), 76);
        CHECK_EQUAL(y_of(world, box), 0);
        CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 1);
    }
    CHECK_NEAR(x_of(world, mover), 66, EXACT);
    launch(world, mover, -60, 0);
    run(world, 60);
    CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 0);
    CHECK_EQUAL(x_of(world, box), 76);
    tl_world_destroy(world);
}

TEST(a_rider_crushed_against_a_ceiling_comes_back_down_with_its_lift) {
    tl_world *world = new_world(600);
    add_wall(world, 0, 0, 40, 10);
    tl_body_id lift = add_mover(world, 0, 50, 100, 30);
    tl_body_id rider = add_box(world, 10, 30, 20);
    launch(world, lift, 0, -60);
    run(world, 35);
    CHECK_EQUAL(y_of(world, rider), 10);
    launch(world, lift, 0, 60);
    run(world, 60);
    CHECK_NEAR(y_of(world, rider), y_of(world, lift) - 20, EXACT);
    tl_world_destroy(world);
}

TEST(a_whole_stack_follows_a_lift_and_a_ferry) {
    static const tl_vec2 legs[] = {{0, 300}, {0, -200}, {90, 0}, {-150, 240}};
    tl_world *world = new_world(600);
    tl_body_id lift = add_mover(world, 0, 72, 100, 10);
    tl_body_id boxes[3];
    for (int i = 0; i < 3; i++) boxes[i] = add_box(world, 20 + 3 * i, 48 - 24 * i, 24);
    run(world, 2);
    for (int step = 0; step < 40; step++) {
        launch(world, lift, legs[step / 10].x, legs[step / 10].y);
        run(world, 1);
        for (int i = 0; i < 3; i++) {
            CHECK_NEAR(x_of(world, boxes[i]) - x_of(world, lift), 20 + 3 * i, EXACT);
            CHECK_NEAR(y_of(world, lift) - y_of(world, boxes[i]), 24 * (i + 1), EXACT);
            CHECK_EQUAL(tl_body_blocked(world, boxes[i]), TL_SIDE_DOWN);
        }
    }
    tl_world_destroy(world);
}

TEST(a_stack_on_a_belt_stops_when_its_base_meets_a_low_wall) {
    tl_world *world = new_world(600);
    add_map(world, 32, "......\n......\n======\n");
    add_wall(world, 101, 54, 10, 10);
    tl_body_id base = add_box(world, 10, 40, 24);
    tl_body_id top = add_box(world, 12, 16, 24);
    run(world, 90);
    CHECK_EQUAL(x_of(world, base), 77);
    CHECK_NEAR(x_of(world, top), 79, EXACT);
    tl_world_destroy(world);
}

TEST(a_platform_carries_in_the_step_that_a_body_lands) {
    tl_world *world = new_world(0);
    launch(world, add_mover(world, 0, 100, 200, 10), 60, 0);
    tl_body_id box = add_box(world, 50, 78, 20);
    launch(world, box, 0, 300);
    run(world, 1);
    CHECK_NEAR(x_of(world, box), 51, EXACT);
    tl_world_destroy(world);
}

TEST(belts_that_cancel_move_a_body_by_not_a_bit) {
    tl_world *world = new_world(0);
    add_map(world, 32, "><\n");
    tl_body_id box = add_box(world, 30.1, 4, 8);
    run(world, 3);
    CHECK_EQUAL(x_of(world, box), 30.1);
    tl_world_destroy(world);
}

TEST(a_belt_at_the_edge_of_its_map_carries_nothing_that_lies_just_outside) {
    tl_world *world = new_world(0);
    add_map(world, 32, "vv\n");
    tl_body_id box = add_box(world, 4, -8.5, 8);
    run(world, 1);
    CHECK_EQUAL(y_of(world, box), -8.5);
    tl_world_destroy(world);
}
