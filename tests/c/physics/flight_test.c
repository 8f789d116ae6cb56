/* Free flight, and fast bodies against walls. */
#include <math.h>

#include "scene.h"

TEST(drag_waits_for_acceleration_and_caps_come_last) {
    tl_world *world = new_world(300);
    tl_body *body = body_of(world, add_box(world, 0, 0, 8));
    body->acceleration[TL_X] = 600;
    body->drag = (tl_xy){1000, 120};
    body->max_velocity[TL_X] = 40;
    run(world, 10);
    CHECK_NEAR(body->velocity[TL_X], 40, 1e-12);
    CHECK_NEAR(body->velocity[TL_Y], 30, 1e-12);
    tl_world_destroy(world);
}

/* When a moving box first overlaps a still one, as a share of its motion; 2 if it never does. */
static double time_of_impact(const tl_body *box, tl_xy motion, const tl_body *wall) {
    tl_xy one = (wall->position - box->size - box->position) / motion;
    tl_xy other = (wall->position + wall->size - box->position) / motion;
    tl_xy enter = tl_xy_min(one, other);
    tl_xy leave = tl_xy_max(one, other);
    double time = fmax(enter[TL_X], enter[TL_Y]);
    return time >= 0 && time <= 1 && time < fmin(leave[TL_X], leave[TL_Y]) ? time : 2;
}

TEST(a_fast_diagonal_hits_what_is_on_its_line_and_nothing_else) {
    int hits = 0;
    for (uint64_t seed = 1; seed <= 400; seed++) {
        uint64_t random = seed;
        tl_world *world = new_world(0);
        tl_body_id id = add_box(world, 0, 0, 1 + 5 * test_random(&random));
        tl_xy motion = {20 + 900 * test_random(&random), 20 + 900 * test_random(&random)};
        motion *= (tl_xy){seed & 1 ? 1 : -1, seed & 2 ? 1 : -1};
        double first = 2;
        tl_xy stop = motion;
        for (int i = 0; i < 30; i++) {
            tl_xy at = {test_random(&random), test_random(&random)};
            at = (at * 0.5 + 0.5) * motion * (0.9 + test_random(&random));
            const tl_body *wall = body_of(world, add_wall(world, at[TL_X], at[TL_Y], 1 + i % 2 * 8, 9 - i % 2 * 8));
            first = fmin(first, time_of_impact(body_of(world, id), motion, wall));
        }
        if (first <= 1) stop *= first;
        launch(world, id, motion[TL_X] * 60, motion[TL_Y] * 60);
        run(world, 1);

        /* It stops where it hit on one axis, and slides on along the other. */
        tl_xy miss = tl_xy_abs(body_of(world, id)->position - stop);
        CHECKF(first <= 1 ? tl_xy_any(miss < EXACT) : tl_xy_all(miss < EXACT), "seed %d", (int)seed);
        CHECKF((tl_body_blocked(world, id) != 0) == (first <= 1), "seed %d", (int)seed);
        hits += first <= 1;
        tl_world_destroy(world);
    }
    CHECK(hits > 40 && hits < 360);
}

TEST(two_bullets_meet_where_their_paths_cross_only_if_they_get_there_together) {
    for (int late = 0; late < 2; late++) {
        tl_world *world = new_world(0);
        launch(world, add_box(world, 0, 200, 4), 24000, 0);
        launch(world, add_box(world, 200, late ? -30 : -2, 4), 0, 24000);
        run(world, 1);
        CHECK_EQUAL(count_events(world, TL_EVENT_COLLIDE), !late);
        tl_world_destroy(world);
    }
}

TEST(a_diagonal_does_not_slip_between_tiles_that_meet_at_a_corner) {
    for (int speed = 60; speed < 100000; speed *= 3) {
        tl_world *world = new_world(0);
        add_map(world, 32, ".#\n#.\n");
        tl_body_id point = add_box(world, 16, 16, 0);
        launch(world, point, speed, speed);
        run(world, 30);
        CHECK_NEAR(x_of(world, point), 32, EXACT);
        CHECK_NEAR(y_of(world, point), 32, EXACT);
        tl_world_destroy(world);
    }
}

TEST(seams_catch_nothing_at_any_size_speed_or_place) {
    for (uint64_t seed = 1; seed <= 120; seed++) {
        uint64_t random = seed;
        tl_world *world = new_world(seed % 3 ? 900 : 200000);
        double origin = seed % 5 ? 0 : 1e6 * test_random(&random);
        double piece = seed % 4 ? 10 + 30 * test_random(&random) : 32;
        if (seed % 2) {
            add_map(world, piece, "########################################\n");
            world->maps[0].origin += origin;
        } else {
            for (int i = 0; i < 40; i++) add_wall(world, origin + piece * i, origin, piece, piece);
        }
        double size = seed % 4 ? 1 + 40 * test_random(&random) : 16;
        tl_body_def def = box_def(origin + piece, origin - size, size, size);
        def.circle = seed % 7 < 3;
        def.velocity.x = seed % 4 ? 60 * piece * test_random(&random) : 240;
        tl_body_id id = add_body(world, def);
        for (int step = 1; step <= 30; step++) {
            run(world, 1);
            CHECKF(tl_xy_all(body_of(world, id)->velocity == (tl_xy){def.velocity.x, 0}), "seed %d", (int)seed);
            CHECK_NEAR(x_of(world, id), def.x + def.velocity.x * step * STEP, EXACT);
            CHECK_NEAR(y_of(world, id), def.y, EXACT);
        }
        tl_world_destroy(world);
    }
}

TEST(a_one_way_tile_holds_a_jump_that_clears_it_and_drops_one_that_peaks_deep_inside) {
    static const struct { double speed, end; } jumps[] = {{420, 32 - 24}, {290, 128 - 24}};
    for (int i = 0; i < 2; i++) {
        tl_world *world = new_world(600);
        add_map(world, 32, ".\n-\n.\n.\n#\n");
        tl_body_id box = add_box(world, 4, 104, 24);
        launch(world, box, 0, -jumps[i].speed);
        run(world, 120);
        CHECK_EQUAL(y_of(world, box), jumps[i].end);
        tl_world_destroy(world);
    }
}

TEST(a_sensor_reports_a_bullet_that_goes_right_through_it) {
    tl_world *world = new_world(0);
    body_of(world, add_wall(world, 500, 0, 2, 50))->flags |= TL_BODY_SENSOR;
    tl_body_id bullet = add_box(world, 0, 10, 2);
    launch(world, bullet, 60000, 0);
    run(world, 1);
    CHECK_EQUAL(x_of(world, bullet), 1000);
    CHECK_EQUAL(count_events(world, TL_EVENT_OVERLAP), 1);
    tl_world_destroy(world);
}

TEST(a_body_that_slides_along_a_wall_turns_the_corner_in_the_step_that_it_clears_it) {
    tl_world *world = new_world(0);
    add_map(world, 32, "..\n.#\n.#\n");
    tl_body_id box = add_box(world, 8, 17, 24);
    for (int step = 1; step <= 3; step++) {
        launch(world, box, 120, -240);
        run(world, 1);
        CHECK_EQUAL(x_of(world, box), step < 3 ? 8 : 10);
        CHECK_EQUAL(tl_body_blocked(world, box), step < 3 ? TL_SIDE_RIGHT : 0);
    }
    tl_world_destroy(world);
}

TEST(a_body_hits_no_corner_that_its_straight_path_clears) {
    long cleared_closely = 0;
    for (uint64_t seed = 1; seed <= (uint64_t)test_setting("CORNERS", 3000); seed++) {
        uint64_t random = seed;
        tl_world *world = new_world(0);
        tl_body_def obstacle = box_def(32, 32, 32, 32);
        obstacle.type = (tl_body_type)(seed % 3);
        double speed = seed % 7 ? 400 : 4000;
        if (obstacle.type != TL_STATIC)
            obstacle.velocity = (tl_vec2){test_between(&random, -200, 200), 100.0 * (int)(seed % 5) - 200};
        bool is_tile = seed % 6 == 2;
        /* The obstacle is made first or last, since the order of slots must not matter. */
        if (is_tile) add_map(world, 32, "..\n.#\n");
        else if (seed % 4 < 2) add_body(world, obstacle);

        /* It starts beside one of the corners, and only just level with the obstacle. */
        tl_xy way = {test_random(&random) < 0.5 ? -1 : 1, 0};
        way[TL_Y] = test_random(&random) < 0.5 ? -1 : 1;
        tl_xy offset = {24 + test_between(&random, 0.01, 4), 0};
        offset[TL_Y] = 24 - test_between(&random, 0.01, 4);
        tl_xy start = 40 + way * offset;
        tl_xy velocity = {-test_between(&random, 0, speed), 0};
        velocity[TL_Y] = test_between(&random, 0, speed);
        velocity *= way;
        tl_body_id id = add_box(world, start[TL_X], start[TL_Y], 16);
        launch(world, id, velocity[TL_X], velocity[TL_Y]);
        if (!is_tile && seed % 4 >= 2) add_body(world, obstacle);

        tl_xy motion = (velocity - tl_xy_of(obstacle.velocity)) * STEP;
        if (time_of_impact(peek(world, id), motion, &(tl_body){.position = {32, 32}, .size = {32, 32}}) > 1) {
            cleared_closely += -motion[TL_X] * way[TL_X] > offset[TL_X] - 24;
            run(world, 1);
            CHECKF(world->event_count == 0 && tl_body_blocked(world, id) == 0, "seed %d: from %g, %g by %g, %g",
                   (int)seed, start[TL_X], start[TL_Y], motion[TL_X], motion[TL_Y]);
            CHECKF(tl_xy_all(peek(world, id)->position == start + velocity * STEP), "seed %d", (int)seed);
        }
        tl_world_destroy(world);
    }
    CHECK(cleared_closely > 300);
}
