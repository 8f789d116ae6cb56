/* Stacks, pushes and belts on slopes. */
#include <math.h>

#include "physics/body_index.h"
#include "terrain.h"

static const double GRADIENTS[] = {1.0 / 3, 0.5, 1, 2};
static const double SPEEDS[] = {6, 120, 900, 3000};

enum { STACK = 3, CRATE = 16 };

typedef struct yard {
    tl_world *world;
    terrain ground;
    tl_body_id crates[STACK];
    double way, speed, middle; /* The last is an x on the way up. */
} yard;

static yard open_yard(int n, double belt_share) {
    yard y = {new_world(GRAVITY), hill_of(GRADIENTS[n / 4 % 4], 8), .way = n & 2 ? -1 : 1, .speed = SPEEDS[n / 16]};
    add_terrain(y.world, &y.ground, (terrain_kind){n & 1, 0, belt_share * y.way * y.speed});
    y.middle = y.way > 0 ? (y.ground.points[1].x + y.ground.points[2].x) / 2 - CRATE
                         : (y.ground.points[3].x + y.ground.points[4].x) / 2;
    return y;
}

static void stack_at(yard *y, double x) {
    tl_body_def def = box_def(x, 0, CRATE, CRATE);
    for (int i = 0; i < STACK; i++) {
        def.y = resting_y(&y->ground, &def, x) - i * CRATE;
        y->crates[i] = add_body(y->world, def);
        change_walking(y->world, y->crates[i], (tl_walking){.max_slope = 64, .sticks_to_slopes = true});
    }
}

static void check_stack(const yard *y, double x) {
    tl_body_def def = box_def(x, 0, CRATE, CRATE);
    for (int i = 0; i < STACK; i++) {
        CHECK_NEAR(x_of(y->world, y->crates[i]), x, EXACT);
        CHECK_NEAR(y_of(y->world, y->crates[i]), resting_y(&y->ground, &def, x) - i * CRATE, EXACT);
        CHECK(is_blocked(y->world, y->crates[i], TL_SIDE_DOWN));
    }
}

/* So tall and heavy that it pushes the whole stack at its own speed. */
static tl_body_id add_pusher(const yard *y, double stack_x) {
    tl_body_def def = box_def(y->way > 0 ? stack_x - 10 : stack_x + CRATE, 0, 10, 130);
    def.mass = 1e12;
    return add_walker(y->world, &y->ground, def, 64);
}

TEST(a_pushed_stack_climbs_a_slope_until_its_top_meets_the_ceiling) {
    for (int n = 0; n < 64; n++) {
        yard y = open_yard(n, 0);
        double stride = y.speed * STEP;
        double start = y.middle - y.way * fmin(60, 10.3 * stride);
        stack_at(&y, start);
        tl_body_id pusher = add_pusher(&y, start);
        tl_body_def ceiling = box_def(0, 0, 2000, 10);
        ceiling.y = resting_y(&y.ground, &(tl_body_def){.width = CRATE, .height = STACK * CRATE}, y.middle) - 10;
        ceiling.type = TL_STATIC;
        ceiling.category = 2;
        add_body(y.world, ceiling);
        body_of(y.world, pusher)->mask = 1;

        tl_xy top = {0, 0};
        for (int i = 1; i <= 20; i++) {
            tl_body_move_by(y.world, pusher, y.way * stride, 0);
            run(y.world, 1);
            double x = start + y.way * fmin(i * stride, fabs(y.middle - start));
            check_stack(&y, x);
            CHECK_NEAR(x_of(y.world, pusher), y.way > 0 ? x - 10 : x + CRATE, EXACT);
            CHECK_EQUAL(count_events(y.world, TL_EVENT_CRUSH), 0);
            if (i > 14) CHECK(tl_xy_same(top, peek(y.world, y.crates[STACK - 1])->position));
            top = peek(y.world, y.crates[STACK - 1])->position;
        }
        CHECK(is_blocked(y.world, pusher, y.way > 0 ? TL_SIDE_RIGHT : TL_SIDE_LEFT));
        tl_world_destroy(y.world);
    }
}

TEST(a_belt_carries_a_stack_over_a_hill) {
    for (int n = 16; n < 64; n++) {
        yard y = open_yard(n, 1);
        double length = y.ground.points[5].x;
        double start = y.way > 0 ? 150 : length - 150;
        stack_at(&y, start);
        run(y.world, 1);
        for (double x = start + y.way * y.speed * STEP; x > 100 && x < length - 100; x += y.way * y.speed * STEP) {
            check_stack(&y, x);
            run(y.world, 1);
        }
        tl_world_destroy(y.world);
    }
}

TEST(a_walker_pushes_a_row_of_crates_over_a_hill_at_any_speed) {
    for (int n = 16; n < 64; n++) {
        yard y = open_yard(n, 0);
        double length = y.ground.points[5].x;
        tl_body_def def = box_def(y.way > 0 ? 150 : length - 150, 0, CRATE, 40);
        for (int i = 0; i < STACK; i++, def.x += y.way * CRATE) {
            def.mass = i == 0 ? 1e12 : 1;
            y.crates[i] = add_walker(y.world, &y.ground, def, 64);
        }
        double x = x_of(y.world, y.crates[0]);
        while (x > 120 && x < length - 120) {
            run_at(y.world, y.crates[0], y.way * y.speed);
            run(y.world, 1);
            x += y.way * y.speed * STEP;
            for (int i = 0; i < STACK; i++) {
                CHECK_NEAR(x_of(y.world, y.crates[i]), x + i * y.way * CRATE, EXACT);
                CHECK_NEAR(y_of(y.world, y.crates[i]), resting_y(&y.ground, &def, x + i * y.way * CRATE), EXACT);
            }
        }
        tl_world_destroy(y.world);
    }
}

TEST(a_fast_walker_does_not_pass_a_crate_that_is_further_up_or_down_the_slope) {
    for (int n = 32; n < 64; n++) {
        for (int climbs = -1; climbs <= 1; climbs += 2) {
            yard y = open_yard(n, 0);
            double way = y.way * climbs;
            tl_body_id crate = add_walker(y.world, &y.ground, box_def(y.middle, 0, 4, 10), 64);
            tl_body_id walker = add_walker(y.world, &y.ground, box_def(y.middle - way * 16, 0, 4, 10), 64);
            run_at(y.world, walker, way * y.speed);
            run(y.world, 1);
            CHECK_NEAR(x_of(y.world, crate) - x_of(y.world, walker), way * 4, EXACT);
            tl_world_destroy(y.world);
        }
    }
}

TEST(a_ramp_that_is_moved_carries_what_stands_on_it) {
    for (int n = 0; n < 4; n++) {
        tl_xy motion = {n & 1 ? -2 : 2, n & 2 ? -1 : 1};
        tl_world *world = new_world(GRAVITY);
        tl_body_id ramp = add_polygon(world, (tl_vec2[]){{0, 100}, {200, 0}, {200, 100}}, 3);
        tl_body_id id = add_box(world, 90, 30, 10);
        run(world, 20);
        for (int i = 1; i < 30; i++) {
            tl_body_set_position(world, ramp, i * motion[TL_X], i * motion[TL_Y]);
            run(world, 1);
            CHECK_NEAR(tl_xy_length(peek(world, id)->position - (tl_xy){90, 40} - (double)i * motion), 0, EXACT);
        }
        tl_world_destroy(world);
    }
}

TEST(a_stack_on_a_slope_sleeps) {
    yard y = open_yard(8, 0);
    stack_at(&y, y.middle);
    run(y.world, 6);
    CHECK_EQUAL(y.world->body_index->sleepers.count, STACK);
    CHECK_NEAR(tl_body_floor_normal(y.world, y.crates[0]).x, -sqrt(0.5), 1e-9);
    tl_world_destroy(y.world);
}

TEST(a_steady_walk_over_a_hill_allocates_nothing) {
    yard y = open_yard(24, 0);
    tl_body_id id = add_walker(y.world, &y.ground, box_def(150, 0, 20, 20), 64);
    long allocations = 0;
    for (int lap = 0; lap < 4; lap++) {
        if (lap == 2) allocations = test_allocation_count();
        run_at(y.world, id, lap % 2 ? -600 : 600);
        run(y.world, 50);
    }
    CHECK_EQUAL(test_allocation_count(), allocations);
    tl_world_destroy(y.world);
}
