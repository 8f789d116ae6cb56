/* Soft bodies, crowds and heaps of circles, and more bodies than can all be paired. */
#include <math.h>
#include <stdlib.h>

#include "physics/body_index.h"
#include "scene.h"

static tl_xy center_of(const tl_body *body) { return body->position + body->size / 2; }

static double depth_between(const tl_body *a, const tl_body *b) {
    double radius =
        (a->flags & TL_BODY_CIRCLE ? a->size[TL_X] / 2 : 0) + (b->flags & TL_BODY_CIRCLE ? b->size[TL_X] / 2 : 0);
    tl_xy outside = tl_xy_abs(center_of(a) - center_of(b)) - ((a->size + b->size) / 2 - radius);
    return radius - (tl_xy_all(outside > 0) ? tl_xy_length(outside) : tl_max(outside[TL_X], outside[TL_Y]));
}

static int by_left_edge(const void *a, const void *b) {
    double difference = (*(const tl_body *const *)a)->position[TL_X] - (*(const tl_body *const *)b)->position[TL_X];
    return (difference > 0) - (difference < 0);
}

/* Among the pairs that are solid to each other, and with `of_hard`, hard. */
static double deepest_overlap(const tl_world *world, bool of_hard) {
    enum { MOST = 4096 };
    static const tl_body *sorted[MOST];
    uint32_t count = world->slot_count;
    CHECK(count <= MOST);
    for (uint32_t i = 0; i < count; i++) sorted[i] = &world->bodies[i];
    qsort((void *)sorted, count, sizeof(const tl_body *), by_left_edge);
    double deepest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const tl_body *a = sorted[i];
        for (uint32_t j = i + 1; j < count && sorted[j]->position[TL_X] < a->position[TL_X] + a->size[TL_X]; j++) {
            const tl_body *b = sorted[j];
            uint32_t immovable = TL_BODY_STATIC | TL_BODY_KINEMATIC;
            bool is_soft = a->softness + b->softness != 0 && !((a->flags | b->flags) & immovable);
            if (tl_bodies_match(a, b) && !(a->flags & immovable && b->flags & immovable) && !(of_hard && is_soft))
                deepest = tl_max(deepest, depth_between(a, b));
        }
    }
    return deepest;
}

static void steer_all(tl_world *world, tl_xy target, double speed) {
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        tl_body *body = &world->bodies[slot];
        tl_xy way = target - center_of(body);
        if (body->flags & (TL_BODY_STATIC | TL_BODY_KINEMATIC) || tl_xy_length(way) == 0) continue;
        body->velocity = way * (speed / tl_xy_length(way));
        tl_world_touch(world, slot);
    }
}

TEST(soft_bodies_lose_their_overlap_at_the_stated_rate_by_inverse_mass) {
    for (int shape = 0; shape < 4; shape++) {
        tl_world *world = new_world(0);
        tl_body_id light = shape & 1 ? add_ball(world, 10, 10, 10) : add_box(world, 0, 0, 20);
        tl_body_id heavy = shape & 2 ? add_ball(world, 22, 10, 10) : add_box(world, 12, 0, 20);
        body_of(world, light)->softness = 0.02;
        body_of(world, heavy)->softness = 0.1;
        body_of(world, heavy)->mass = 3;
        run(world, 6);
        double parted = 8 * (1 - exp(-1));
        CHECK_NEAR(x_of(world, light), -0.75 * parted, EXACT);
        CHECK_NEAR(x_of(world, heavy), 12 + 0.25 * parted, EXACT);
        CHECK_EQUAL(count_events(world, TL_EVENT_COLLIDE), 1);
        CHECK_EQUAL(tl_body_blocked(world, light) | tl_body_blocked(world, heavy), 0);
        CHECK_EQUAL(tl_xy_length(peek(world, light)->velocity), 0);
        run(world, 200);
        CHECK_EQUAL(count_events(world, TL_EVENT_COLLIDE), 0);
        CHECK_EQUAL(world->body_index->sleepers.count, 2);
        tl_world_destroy(world);
    }
}

TEST(a_soft_contact_rebounds_as_a_hard_one_does_at_any_speed) {
    for (int speed = 200; speed <= 200000; speed *= 10) {
        tl_world *world = new_world(0);
        tl_body_id heavy = add_box(world, 0, 0, 20);
        tl_body_id light = add_box(world, 21, 0, 20);
        body_of(world, heavy)->mass = 3;
        body_of(world, heavy)->softness = 0.05;
        body_of(world, heavy)->bounce[TL_X] = 0.5;
        body_of(world, light)->bounce[TL_X] = 1;
        launch(world, heavy, speed, 0);
        run(world, 3);
        CHECK_NEAR(peek(world, heavy)->velocity[TL_X], speed * 0.625, EXACT);
        CHECK_NEAR(peek(world, light)->velocity[TL_X], speed * 1.5, EXACT);
        tl_world_destroy(world);
    }
}

TEST(a_piston_that_squeezes_soft_bodies_crushes_none) {
    tl_world *world = new_room(0, 200, 20);
    launch(world, add_mover(world, 0, 0, 20, 20), 60, 0);
    for (int i = 0; i < 8; i++) body_of(world, add_box(world, 30 + 21 * i, 0, 20))->softness = 0.05;
    for (int step = 0; step < 155; step++) {
        run(world, 1);
        CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 0);
        CHECK(deepest_overlap(world, true) <= EXACT);
    }
    tl_world_destroy(world);
}

/* The width of a crowd along the diagonals, over that along the axes: 1 for a disc, and 1.41 for a square. */
static double squareness(const tl_world *world) {
    double widths[2] = {0, 0};
    for (int eighth = 0; eighth < 8; eighth++) {
        tl_xy way = {cos(eighth * M_PI / 4), sin(eighth * M_PI / 4)};
        double reach = 0;
        for (uint32_t i = 0; i < world->slot_count; i++)
            reach = tl_max(reach, tl_xy_dot(center_of(&world->bodies[i]), way));
        widths[eighth % 2] += reach;
    }
    return widths[1] / widths[0];
}

TEST(circles_from_one_spot_spread_into_a_disc) {
    const double softnesses[] = {0, TL_YIELDS, 0.01};
    for (int i = 0; i < 3; i++) {
        tl_world *world = new_world(0);
        for (int k = 0; k < 120; k++) body_of(world, add_ball(world, 0, 0, 8))->softness = softnesses[i];
        for (int step = 0; step < 120; step++) {
            steer_all(world, (tl_xy){0, 0}, 30);
            run(world, 1);
        }
        CHECK(deepest_overlap(world, false) <= (i == 0 ? EXACT : 5));
        CHECK_NEAR(squareness(world), 1, 0.08);
        tl_world_destroy(world);
    }
}

TEST(balls_with_gaps_between_them_hand_a_hit_down_the_row) {
    for (int speed = 100; speed <= 10000; speed *= 3) {
        for (int shape = 0; shape < 3; shape++) {
            tl_world *world = new_world(0);
            tl_xy way = shape == 1 ? (tl_xy){0.6, 0.8} : (tl_xy){1, 0};
            tl_body_id row[5];
            for (int i = 0; i < 5; i++) {
                tl_xy at = way * (i == 0 ? -40.0 : 22.0 * i);
                row[i] = shape == 2 ? add_box(world, at[TL_X], at[TL_Y], 20) : add_ball(world, at[TL_X], at[TL_Y], 10);
                body_of(world, row[i])->bounce = (tl_xy){1, 1};
            }
            body_of(world, row[0])->velocity = way * (double)speed;
            run(world, 60);
            for (int i = 0; i < 5; i++) {
                double error = tl_xy_length(peek(world, row[i])->velocity - way * (i == 4 ? speed : 0.0));
                CHECKF(error < 1e-3, "shape %d at %d px/s: ball %d is off by %g", shape, speed, i, error);
            }
            tl_world_destroy(world);
        }
    }
}

static void play_in_both_orders(uint32_t seed) {
    enum { COUNT = 5 };
    uint64_t random = seed;
    double speed = seed % 2 ? 300 : 3000;
    tl_body_def defs[COUNT];
    for (int i = 0; i < COUNT; i++) {
        double angle = (i + 0.3 * test_random(&random)) * 2 * M_PI / COUNT;
        tl_xy way = {cos(angle), sin(angle)};
        tl_xy at = way * (30 + 6 * test_random(&random));
        defs[i] = box_def(at[TL_X], at[TL_Y], 20, 20);
        defs[i].circle = true;
        defs[i].bounce = (tl_vec2){1, 1};
        defs[i].velocity = tl_vec2_of(way * -speed * (1 + test_random(&random)));
    }
    tl_world *worlds[] = {new_world(0), new_world(0)};
    for (int i = 0; i < COUNT; i++) {
        add_body(worlds[0], defs[i]);
        add_body(worlds[1], defs[COUNT - 1 - i]);
    }
    for (int i = 0; i < 2; i++) run(worlds[i], 12);
    for (int i = 0; i < COUNT; i++) {
        double apart = tl_xy_length(worlds[0]->bodies[i].position - worlds[1]->bodies[COUNT - 1 - i].position);
        CHECKF(apart < 1e-3, "seed %u: ball %d ends %g px apart", seed, i, apart);
    }
    for (int i = 0; i < 2; i++) tl_world_destroy(worlds[i]);
}

TEST(the_order_in_which_balls_were_made_changes_no_impact) { for_each_seed(100, play_in_both_orders); }

static void settle_heap(uint32_t seed) {
    uint64_t random = seed;
    int columns = 3 + (int)(seed * 5 % 14);
    uint32_t count = (uint32_t)(columns * columns);
    double softness = seed % 4 == 2 ? TL_YIELDS : seed % 4 == 3 ? 0.05 * test_random(&random) : 0;
    double bounce = seed % 3 == 0 ? 0.5 * test_random(&random) : 0;
    tl_world *world = new_room(600, 28 * columns + 10, 30 * columns + 10);
    for (int row = 0; row < columns; row++) {
        for (int column = 0; column < columns; column++) {
            tl_body *ball = body_of(world, add_ball(world, 13 + 28 * column + 3 * test_random(&random), 13 + 30 * row,
                                                    8 + 4 * test_random(&random)));
            ball->softness = softness;
            ball->bounce = (tl_xy){bounce, bounce};
        }
    }
    for (int step = 0; world->body_index->sleepers.count < count; step++) {
        CHECKF(step < 1200, "seed %u: %u of %u sleep", seed, world->body_index->sleepers.count, count);
        run(world, 1);
    }
    CHECK(deepest_overlap(world, true) <= EXACT);

    /* Nothing holds it up but the floor. */
    world->settings.bounds_sides &= ~TL_SIDE_DOWN;
    tl_world_wake(world);
    run(world, 150);
    for (uint32_t i = 0; i < count; i++)
        CHECKF(world->bodies[i].position[TL_Y] > 30 * columns + 10, "seed %u: %u hangs", seed, i);
    tl_world_destroy(world);
}

TEST(a_heap_of_circles_falls_asleep_and_wakes_when_its_floor_goes) { for_each_seed(4, settle_heap); }

TEST(a_deep_heap_of_circles_falls_asleep) {
    enum { COLUMNS = 10, ROWS = 120 };
    uint64_t random = 1;
    tl_world *world = new_room(600, 28 * COLUMNS, 25 * ROWS);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            double x = 12 + 28 * column + 3 * test_random(&random);
            add_ball(world, x, 12 + 25 * row, 8 + 4 * test_random(&random));
        }
    }
    for (int step = 0; world->body_index->sleepers.count < COLUMNS * ROWS; step++) {
        CHECKF(step < 600, "%u sleep", world->body_index->sleepers.count);
        run(world, 1);
    }
    tl_world_destroy(world);
}

/* A walled room with posts, in which thousands of bodies of every kind make for one spot after another. */
static void play_throng(uint32_t seed) {
    uint64_t random = seed;
    int side = 35 + (int)(20 * test_random(&random));
    double width = 20.0 * side;
    double circle_share = seed % 2 ? 1 : test_random(&random);
    double soft_share = seed % 3 == 1 ? 0 : test_random(&random);
    tl_world *world = new_room(seed % 4 == 0 ? 900 : 0, width, width);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            double size = 12 + 7 * test_random(&random);
            tl_body_def def = box_def(20 * column + test_random(&random), 20 * row + test_random(&random), size, size);
            def.circle = test_random(&random) < circle_share;
            def.type = test_random(&random) < 0.01 ? TL_STATIC : TL_DYNAMIC;
            def.softness = test_random(&random) < soft_share ? 0.05 * test_random(&random) : 0;
            def.mass = 1 + 9 * test_random(&random);
            def.bounce.x = def.bounce.y = test_random(&random) < 0.2 ? test_random(&random) : 0;
            add_body(world, def);
        }
    }
    tl_xy target = {0, 0};
    for (int step = 0; step < 24; step++) {
        if (step % 12 == 0) target = (tl_xy){test_random(&random), test_random(&random)} * width;
        steer_all(world, target, step == 20 ? 3000 : 300);
        run(world, 1);
        double depth = deepest_overlap(world, true);
        CHECKF(depth <= EXACT, "seed %u, step %d: an overlap of %g", seed, step, depth);
        CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 0);
        for (const tl_body *body = world->bodies; body < world->bodies + world->slot_count; body++)
            CHECK(tl_xy_all((body->position >= -EXACT) & (body->position + body->size <= width + EXACT)));
    }
    tl_world_destroy(world);
}

TEST(random_crowds_of_thousands_keep_the_promises) { for_each_seed(2, play_throng); }

TEST(hordes_that_ignore_each_other_stay_out_of_a_player) {
    for (int hordes = 1; hordes <= 2; hordes++) {
        uint64_t random = 1;
        tl_world *world = new_world(0);
        for (int i = 0; i < 900 * hordes; i++) {
            tl_body *enemy = body_of(world, add_box(world, 10 * test_random(&random), 10 * test_random(&random), 24));
            enemy->category = 2u << i % hordes;
            enemy->mask = 1;
        }
        tl_body_id player = add_mover(world, 40, 0, 32, 32);
        for (int step = 0; step < 4; step++) {
            steer_all(world, (tl_xy){56, 16}, 600);
            run(world, 1);
        }
        for (uint32_t i = 0; i < player.slot; i++)
            CHECK_NEAR(depth_between(&world->bodies[i], peek(world, player)), 0, EXACT);
        tl_world_destroy(world);
    }
}

TEST(one_long_step_leaves_no_bodies_inside_each_other) {
    uint64_t random = 1;
    tl_world *world = new_room(600, 1000, 600);
    for (int row = 0; row < 24; row++) {
        for (int column = 0; column < 50; column++)
            launch(world, add_box(world, 20 * column, 19 * row, 16), 400 * test_random(&random) - 200, 0);
    }
    CHECK_EQUAL(tl_world_step(world, 30), TL_OK);
    CHECK(deepest_overlap(world, true) <= EXACT);
    tl_world_destroy(world);
}
