/* Bodies meeting bodies: stacks, push chains, rebounds and the flags that follow. */
#include "scene.h"

static double speed_of(tl_world *world, tl_body_id id) { return body_of(world, id)->velocity[TL_X]; }

TEST(a_stack_of_a_thousand_rests_exactly) {
    enum { COUNT = 1000 };
    static tl_body_id boxes[COUNT];
    tl_world *world = new_room(600, 100, 8000);
    for (int i = 0; i < COUNT; i++) {
        boxes[i] = add_box(world, 10 + i % 3, 8000 - 7.31 * (i + 1), 7.3);
        body_of(world, boxes[i])->mass = 1 + i * 37 % 10000;
    }
    run(world, 20);
    double top = y_of(world, boxes[COUNT - 1]);
    run(world, 5);
    CHECK_EQUAL(y_of(world, boxes[COUNT - 1]), top);
    for (int i = 0; i < COUNT; i++) {
        CHECK_NEAR(y_of(world, boxes[i]), 8000 - 7.3 * (i + 1), EXACT);
        CHECK_EQUAL(body_of(world, boxes[i])->velocity[TL_Y], 0);
        CHECK_EQUAL(tl_body_blocked(world, boxes[i]), TL_SIDE_DOWN);
    }
    tl_world_destroy(world);
}

TEST(one_push_closes_a_long_loose_line_in_one_step) {
    enum { COUNT = 2000 };
    tl_world *world = new_world(0);
    launch(world, add_mover(world, -10, 0, 10, 8), 6000, 0);
    tl_body_id last = {0};
    for (int i = 0; i < COUNT; i++) last = add_box(world, 8.01 * i, 0, 8);
    run(world, 1);
    CHECK_NEAR(x_of(world, last), 100 + 8 * (COUNT - 1), EXACT);
    CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 0);
    tl_world_destroy(world);
}

TEST(two_bodies_rebound_from_their_common_speed_each_by_its_own_bounce) {
    tl_world *world = new_world(0);
    tl_body_id heavy = add_box(world, 0, 0, 20);
    tl_body_id light = add_box(world, 21, 0, 20);
    body_of(world, heavy)->mass = 3;
    body_of(world, heavy)->bounce[TL_X] = 0.5;
    body_of(world, light)->bounce[TL_X] = 1;
    launch(world, heavy, 200, 0);
    run(world, 1);
    CHECK_NEAR(speed_of(world, heavy), 150 - 25, 1e-9);
    CHECK_NEAR(speed_of(world, light), 150 + 150, 1e-9);
    CHECK_EQUAL(tl_body_blocked(world, heavy), TL_SIDE_RIGHT);
    CHECK_EQUAL(tl_body_blocked(world, light), 0);
    tl_world_destroy(world);
}

TEST(a_body_against_a_wall_stops_what_rams_it) {
    tl_world *world = new_room(0, 100, 100);
    tl_body_id standing = add_box(world, 80, 0, 20);
    tl_body_id ram = add_box(world, 55, 0, 20);
    body_of(world, ram)->mass = 10000;
    body_of(world, ram)->bounce[TL_X] = 0.5;
    launch(world, ram, 600, 0);
    run(world, 1);
    CHECK_EQUAL(x_of(world, ram), 60);
    CHECK_EQUAL(speed_of(world, ram), -300);
    CHECK_EQUAL(speed_of(world, standing), 0);
    tl_world_destroy(world);
}

TEST(bodies_that_only_lie_flush_report_nothing) {
    tl_world *world = new_room(0, 60, 100);
    tl_body_id boxes[3];
    for (int i = 0; i < 3; i++) boxes[i] = add_box(world, 20 * i, 0, 20);
    launch(world, boxes[1], 0, 60);
    run(world, 3);
    CHECK_EQUAL(count_events(world, TL_EVENT_COLLIDE), 0);
    for (int i = 0; i < 3; i++) CHECK_EQUAL(tl_body_blocked(world, boxes[i]), 0);
    tl_world_destroy(world);
}

TEST(a_bouncy_body_comes_to_rest_with_no_velocity) {
    for (int tenths = 1; tenths <= 9; tenths++) {
        tl_world *world = new_room(600, 100, 100);
        tl_body_id box = add_box(world, 0, 0, 20);
        body_of(world, box)->bounce[TL_Y] = tenths / 10.0;
        run(world, 1200);
        CHECK_EQUAL(y_of(world, box), 80);
        CHECK_EQUAL(body_of(world, box)->velocity[TL_Y], 0);
        tl_world_destroy(world);
    }
}

TEST(an_unpushable_body_holds_against_all_but_a_mover) {
    tl_world *world = new_world(0);
    tl_body_id guard = add_box(world, 100.1, 0, 20);
    tl_body_id crate = add_box(world, 70, 0, 20);
    tl_body_id rival = add_box(world, 40, 0, 20);
    body_of(world, guard)->flags |= TL_BODY_UNPUSHABLE;
    body_of(world, rival)->flags |= TL_BODY_UNPUSHABLE;
    launch(world, rival, 120, 0);
    run(world, 30);
    CHECK_EQUAL(x_of(world, guard), 100.1);
    CHECK_NEAR(x_of(world, crate), 80.1, EXACT);
    CHECK_EQUAL(speed_of(world, rival), 0);

    tl_body_id mover = add_mover(world, 30, 0, 20, 20);
    launch(world, mover, 120, 0);
    run(world, 30);
    CHECK_NEAR(x_of(world, guard), x_of(world, mover) + 60, EXACT);
    tl_world_destroy(world);
}

TEST(immovable_bodies_pass_through_each_other_and_say_so) {
    tl_world *world = new_world(0);
    add_wall(world, 50, 0, 2, 20);
    tl_body_id mover = add_mover(world, 0, 0, 20, 20);
    launch(world, mover, 6000, 0);
    run(world, 1);
    CHECK_EQUAL(x_of(world, mover), 100);
    CHECK_EQUAL(count_events(world, TL_EVENT_COLLIDE), 1);
    tl_world_destroy(world);
}

static tl_xy sum_over_bodies(const tl_world *world, bool energy) {
    tl_xy sum = {0, 0};
    for (uint32_t i = 0; i < world->slot_count; i++) {
        const tl_body *body = &world->bodies[i];
        sum += body->mass * (energy ? body->velocity * body->velocity : body->velocity);
    }
    return sum;
}

TEST(a_dense_elastic_cloud_keeps_its_momentum_and_energy) {
    for (uint64_t seed = 1; seed <= (uint64_t)test_setting("CLOUDS", 20); seed++) {
        uint64_t random = seed;
        tl_world *world = new_world(0);
        for (int i = 0; i < 49; i++) {
            int row = i / 7;
            tl_body_def def = box_def(i % 7 * 22, row * 22, 10 + 11 * test_random(&random), 0);
            def.height = def.width;
            def.circle = seed % 2 && test_random(&random) < 0.7;
            def.mass = 1 + 50 * test_random(&random);
            def.bounce = (tl_vec2){1, 1};
            def.velocity.x = (70 - def.x) * (double)seed * test_random(&random);
            def.velocity.y = (70 - def.y) * (double)seed * test_random(&random);
            add_body(world, def);
        }
        tl_xy momentum = sum_over_bodies(world, false);
        tl_xy energy = sum_over_bodies(world, true);
        int collisions = 0;
        for (int step = 0; step < 40; step++) {
            run(world, 1);
            collisions += count_events(world, TL_EVENT_COLLIDE);
        }
        CHECK(collisions > 10);
        CHECK_NEAR(tl_xy_length(sum_over_bodies(world, false) - momentum), 0, 1e-6);
        CHECK_NEAR(tl_xy_dot(sum_over_bodies(world, true), (tl_xy){1, 1}) / tl_xy_dot(energy, (tl_xy){1, 1}), 1, 1e-9);
        tl_world_destroy(world);
    }
}

TEST(a_random_heap_comes_to_rest_bit_for_bit) {
    enum { COUNT = 40 };
    for (uint64_t seed = 1; seed <= (uint64_t)test_setting("HEAPS", 4); seed++) {
        uint64_t random = seed;
        tl_world *world = new_room(900, 200.7, 1700.3);
        for (int i = 0; i < COUNT; i++) {
            tl_body_def def = box_def(160 * test_random(&random), 41 * i, 5 + 35 * test_random(&random), 0);
            def.height = 5 + 35 * test_random(&random);
            def.mass = 1 + 9999 * test_random(&random);
            def.bounce.y = 0.4 * test_random(&random);
            def.velocity.x = 200 * test_random(&random) - 100;
            def.drag.x = 60;
            add_body(world, def);
        }
        run(world, 500);
        for (int i = 0; i < COUNT; i++) {
            const tl_body *body = &world->bodies[i];
            CHECKF(tl_xy_all((body->position == body->previous) & (body->velocity == 0)), "seed %d, body %d", (int)seed,
                   i);
        }
        tl_world_destroy(world);
    }
}

TEST(a_body_that_is_forced_back_does_not_drag_what_it_was_pushing) {
    for (int order = 0; order < 4; order++) {
        tl_world *world = new_world(0);
        double way = order % 2 ? 1 : -1;
        tl_body_id wide = add_body(world, box_def(0, 0, 20, 60));
        tl_body_id idle = add_box(world, 20 * way, order < 2 ? 0 : 40, 20);
        tl_body_id shield = add_box(world, 20 * way, order < 2 ? 40 : 0, 20);
        tl_body_id ram = add_box(world, 40 * way, order < 2 ? 40 : 0, 20);
        launch(world, wide, 60 * way, 0);
        launch(world, ram, -600 * way, 0);
        run(world, 1);
        CHECK_EQUAL(x_of(world, idle), 20 * way);
        CHECK_EQUAL(speed_of(world, idle), 0);
        CHECK_NEAR(x_of(world, wide), -3 * way, EXACT);
        CHECK_NEAR(speed_of(world, shield), -180 * way, 1e-9);
        tl_world_destroy(world);
    }
}
