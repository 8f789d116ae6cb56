#include <math.h>

#include "scene.h"

static tl_body_id add_post(tl_world *world, double x, double y, double radius) {
    tl_body_id id = add_ball(world, x, y, radius);
    body_of(world, id)->flags |= TL_BODY_STATIC;
    return id;
}

static void check_velocity(tl_world *world, tl_body_id id, double x, double y) {
    CHECK_NEAR(body_of(world, id)->velocity[TL_X], x, 1e-6);
    CHECK_NEAR(body_of(world, id)->velocity[TL_Y], y, 1e-6);
}

TEST(billiard_balls_part_at_a_right_angle_at_any_speed) {
    for (int speed = 100; speed <= 100000; speed *= 10) {
        tl_world *world = new_world(0);
        tl_body_id cue = add_ball(world, 0, 0, 10);
        tl_body_id struck = add_ball(world, 50, 12, 10);
        body_of(world, cue)->bounce = body_of(world, struck)->bounce = (tl_xy){1, 1};
        launch(world, cue, speed, 0);
        while (count_events(world, TL_EVENT_COLLIDE) == 0 && x_of(world, cue) < 100) run(world, 1);
        CHECK_EQUAL(tl_body_blocked(world, cue), TL_SIDE_RIGHT);
        CHECK_EQUAL(tl_body_blocked(world, struck), 0);
        run(world, 10);
        check_velocity(world, struck, speed * 0.64, speed * 0.48);
        check_velocity(world, cue, speed * 0.36, speed * -0.48);
        tl_world_destroy(world);
    }
}

TEST(a_ball_reflects_off_the_corner_of_a_box) {
    tl_world *world = new_world(0);
    add_wall(world, 100, 6, 50, 50);
    tl_body_id ball = add_ball(world, 1, 0, 10);
    body_of(world, ball)->bounce = (tl_xy){1, 1};
    launch(world, ball, 500, 0);
    run(world, 20);
    check_velocity(world, ball, 500 * -0.28, 500 * -0.96);
    tl_world_destroy(world);
}

TEST(a_ball_rolls_off_a_post_on_either_side) {
    for (int side = -1; side <= 1; side += 2) {
        tl_world *world = new_world(600);
        add_post(world, 0, 100, 30);
        tl_body_id ball = add_ball(world, 3 * side, 50, 10);
        run(world, 120);
        CHECK((x_of(world, ball) + 10) * side > 40 && y_of(world, ball) > 100);
        tl_world_destroy(world);
    }
}

TEST(a_ball_rests_bit_for_bit_between_two_posts) {
    for (int gap = 31; gap < 50; gap += 3) {
        tl_world *world = new_world(600);
        add_post(world, -gap, 100, 30);
        add_post(world, gap, 100, 30);
        tl_body_id id = add_ball(world, 7, 0, 20);
        body_of(world, id)->bounce = (tl_xy){0.3, 0.3};
        run(world, 300);
        const tl_body *ball = body_of(world, id);
        CHECK_NEAR(ball->position[TL_X] + 20, 0, EXACT);
        CHECK_NEAR(ball->position[TL_Y] + 20, 100 - sqrt(2500 - gap * gap), EXACT);
        CHECKF(tl_xy_all((ball->position == ball->previous) & (ball->velocity == 0)), "gap %d: moved %g at %g px/s",
               gap, tl_xy_length(ball->position - ball->previous), tl_xy_length(ball->velocity));
        tl_world_destroy(world);
    }
}

TEST(a_ball_is_a_box_to_tiles) {
    tl_world *world = new_world(600);
    add_map(world, 32, "..\n#.\n");
    tl_body_id ball = add_ball(world, 44, 0, 16);
    run(world, 60);
    CHECK_EQUAL(x_of(world, ball), 28);
    CHECK_EQUAL(y_of(world, ball), 0);
    tl_world_destroy(world);
}

TEST(a_ball_spawned_in_a_post_leaves_straight_away_from_its_centre) {
    tl_world *world = new_world(0);
    add_post(world, 0, 0, 40);
    tl_body_id ball = add_ball(world, -18, 24, 10);
    run(world, 1);
    CHECK_NEAR(x_of(world, ball) + 10, -30, EXACT);
    CHECK_NEAR(y_of(world, ball) + 10, 40, EXACT);
    tl_world_destroy(world);
}

TEST(a_ball_spawned_in_the_floor_under_a_boulder_leaves_by_the_wedge_between_them) {
    tl_world *world = new_world(0);
    add_wall(world, -1000, 0, 2000, 1000);
    add_post(world, 0, -100, 104);
    tl_body_id ball = add_ball(world, 2, 6, 5);
    run(world, 1);
    CHECK_NEAR(x_of(world, ball) + 5, __builtin_sqrt(109 * 109 - 95 * 95), EXACT);
    CHECK_NEAR(y_of(world, ball) + 5, -5, EXACT);
    tl_world_destroy(world);
}

TEST(a_heap_of_balls_spreads_out_and_settles) {
    for (uint64_t seed = 1; seed <= (uint64_t)test_setting("HEAPS", 2); seed++) {
        uint64_t random = seed;
        tl_world *world = new_room(900, 130, 800);
        for (int i = 0; i < 30; i++)
            add_ball(world, 13 + 104 * test_random(&random), 13 + 26 * i, 8 + 4 * test_random(&random));
        run(world, 900);
        for (uint32_t i = 0; i < world->slot_count; i++) {
            const tl_body *ball = &world->bodies[i];
            CHECKF(tl_xy_length(ball->position - ball->previous) < 0.05 && ball->position[TL_Y] > 640,
                   "seed %d: ball %u moved %g at %g px/s", (int)seed, i, tl_xy_length(ball->position - ball->previous),
                   tl_xy_length(ball->velocity));
        }
        tl_world_destroy(world);
    }
}

TEST(a_moving_ball_does_not_knock_a_stuck_one_about_inside_its_wall) {
    tl_world *world = new_world(0);
    add_wall(world, -500, -500, 1000, 1000);
    tl_body_id stuck = add_ball(world, 0, 0, 10);
    tl_body_id mover = add_ball(world, -30, 8, 10);
    body_of(world, mover)->flags |= TL_BODY_KINEMATIC;
    launch(world, mover, 240, 0);
    run(world, 15);
    CHECK_EQUAL(x_of(world, stuck), -10);
    CHECK_EQUAL(y_of(world, stuck), -10);
    tl_world_destroy(world);
}

TEST(balls_spawned_overlapping_do_not_sink_along_y_once_parted_along_x) {
    tl_world *world = new_world(0);
    tl_body_id upper = add_ball(world, 0, 0, 10);
    tl_body_id lower = add_ball(world, 15, 10, 10);
    launch(world, upper, 0, 300);
    run(world, 1);
    double distance = hypot(x_of(world, lower) - x_of(world, upper), y_of(world, lower) - y_of(world, upper));
    CHECK(distance > 20 - EXACT && distance < 21);
    tl_world_destroy(world);
}
