/* Each promise about walking, on every gradient, each way, with every body, on tiles and on a polygon. */
#include <math.h>

#include "terrain.h"

#define LEVEL_TILES 5
#define STEEPEST 64
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const double GRADIENTS[] = {1.0 / 3, 0.5, 1, 2};
static const double SPEEDS[] = {1, 47, 240, 1100, 3000};

typedef struct course {
    tl_world *world;
    terrain ground;
    terrain_kind kind;
    tl_body_def def;
    double gradient, way, speed;
    double length, foot, crest; /* Distances from where a walker enters. */
} course;

#define EXPECT(c, condition) \
    CHECKF(condition, "%s: gradient %g, way %g, speed %g, width %g, circle %d, polygon %d", #condition, (c)->gradient, \
           (c)->way, (c)->speed, (c)->def.width, (c)->def.circle, (c)->kind.is_polygon)

static void on_every_course(double gravity, uint32_t solid_sides, size_t speed_count, void (*play)(course *)) {
    static const struct {
        double width, height;
        bool circle;
    } bodies[] = {{10, 30, false}, {58, 20, false}, {14, 14, true}, {52, 52, true}};
    for (size_t n = 0; n < COUNT_OF(GRADIENTS) * COUNT_OF(bodies) * 4 * speed_count; n++) {
        course c = {.kind = {n & 1, solid_sides, 0},
                    .way = n & 2 ? -1 : 1,
                    .gradient = GRADIENTS[n / 4 % 4],
                    .speed = SPEEDS[n / 64]};
        c.def = box_def(0, 0, bodies[n / 16 % 4].width, bodies[n / 16 % 4].height);
        c.def.circle = bodies[n / 16 % 4].circle;
        c.ground = hill_of(c.gradient, LEVEL_TILES);
        c.foot = c.ground.points[1].x;
        c.crest = c.ground.points[2].x;
        c.length = c.ground.points[5].x;
        c.world = new_world(gravity);
        add_terrain(c.world, &c.ground, c.kind);
        play(&c);
        tl_world_destroy(c.world);
    }
}

/* The x at which a body's front is so far along the course. */
static double x_at(const course *c, double front) { return c->way > 0 ? front - c->def.width : c->length - front; }

static double front_of(const course *c, tl_body_id id) {
    return c->way > 0 ? x_of(c->world, id) + c->def.width : c->length - x_of(c->world, id);
}

static tl_body_id enter_at(course *c, double front, double max_slope) {
    c->def.x = x_at(c, front);
    return add_walker(c->world, &c->ground, c->def, max_slope);
}

static double height_over_ground(const course *c, tl_body_id id) {
    return resting_y(&c->ground, &c->def, x_of(c->world, id)) - y_of(c->world, id);
}

static bool is_on_ground(const course *c, tl_body_id id) {
    return is_blocked(c->world, id, TL_SIDE_DOWN) && fabs(height_over_ground(c, id)) < EXACT;
}

static double degrees_of(const course *c) { return atan(c->gradient) * 180 / M_PI; }

/* Where a body's front is when it touches the middle of the way up. */
static double mid_slope(const course *c) {
    return (c->foot + c->crest) / 2 + 1 + (c->def.circle ? c->def.width / 2 * (1 - sin(atan(c->gradient))) : 0);
}

static void stand(course *c) {
    c->def.x = x_at(c, mid_slope(c));
    c->def.y = resting_y(&c->ground, &c->def, c->def.x) - 40;
    c->def.velocity.y = c->speed;
    tl_body_id id = add_body(c->world, c->def);
    change_walking(c->world, id, (tl_walking){.max_slope = degrees_of(c), .sticks_to_slopes = true});
    run(c->world, 25);
    double y = y_of(c->world, id);
    for (int i = 0; i < 5; i++) {
        tl_world_wake(c->world);
        run(c->world, 1);
        EXPECT(c, is_on_ground(c, id) && x_of(c->world, id) == c->def.x && y_of(c->world, id) == y);
    }
    tl_vec2 normal = tl_body_floor_normal(c->world, id);
    EXPECT(c,
           fabs(normal.x + c->way * sin(atan(c->gradient))) < 1e-9 && fabs(normal.y + cos(atan(c->gradient))) < 1e-9);
    EXPECT(c, tl_body_blocked(c->world, id) == TL_SIDE_DOWN);
}

TEST(a_body_that_lands_on_a_slope_of_just_its_limit_stands_still) {
    on_every_course(GRAVITY, 0, COUNT_OF(SPEEDS), stand);
}

static void stride_by_writes(course *c) {
    double stride = c->speed < 10 ? 0.7 : c->def.width;
    tl_body_id id = enter_at(c, c->def.width + 1, STEEPEST);
    while (front_of(c, id) + stride < c->length) {
        double x = x_of(c->world, id) + c->way * stride;
        tl_body_set_position(c->world, id, x, y_of(c->world, id));
        run(c->world, 1);
        EXPECT(c, is_on_ground(c, id) && fabs(x_of(c->world, id) - x) < 1e-9);
    }
}

TEST(a_walker_whose_position_is_written_keeps_the_ground) { on_every_course(GRAVITY, 0, 2, stride_by_writes); }

/* A slow walker is put down before each corner of the hill. */
static void cross(course *c) {
    double stride = c->speed * STEP;
    for (uint32_t corner = 1; corner < (c->speed < 100 ? 5 : 2); corner++) {
        double front = c->ground.points[corner].x + (corner > 2 ? c->def.width : 0);
        tl_body_id id = enter_at(c, c->speed < 100 ? front - 20.5 * stride : c->def.width + 1, STEEPEST);
        run_at(c->world, id, c->way * c->speed);
        for (int i = 1; c->speed < 100 ? i < 50 : front_of(c, id) + stride < c->length; i++) {
            run(c->world, 1);
            EXPECT(c, is_on_ground(c, id) && tl_body_blocked(c->world, id) == TL_SIDE_DOWN);
            EXPECT(c, fabs(x_of(c->world, id) - c->def.x - i * c->way * stride) < 1e-9);
            EXPECT(c, peek(c->world, id)->velocity[TL_X] == c->way * c->speed);
        }
        tl_body_destroy(c->world, id);
    }
}

TEST(a_walker_keeps_its_speed_and_its_feet_on_the_ground) { on_every_course(GRAVITY, 0, COUNT_OF(SPEEDS), cross); }

TEST(a_one_way_hill_holds_a_walker_at_every_x) { on_every_course(GRAVITY, TL_SIDE_UP, COUNT_OF(SPEEDS), cross); }

static void stop_short(course *c) {
    for (int way = -1; way <= 1; way += 2) {
        tl_body_id id = enter_at(c, mid_slope(c), STEEPEST);
        run_at(c->world, id, way * c->speed);
        run(c->world, 1);
        run_at(c->world, id, 0);
        double y = y_of(c->world, id);
        for (int i = 0; i < 3; i++) {
            run(c->world, 1);
            EXPECT(c, is_on_ground(c, id) && fabs(y_of(c->world, id) - y) < 1e-9);
        }
        tl_body_destroy(c->world, id);
    }
}

TEST(a_walker_does_not_hop_when_it_stops) { on_every_course(GRAVITY, 0, COUNT_OF(SPEEDS), stop_short); }

static void jump(course *c) {
    for (int way = -1; way <= 1; way += 2) {
        tl_body_id id = enter_at(c, mid_slope(c), STEEPEST);
        double y = y_of(c->world, id);
        launch(c->world, id, way * c->speed, -300);
        run(c->world, 1);
        const tl_body *body = peek(c->world, id);
        EXPECT(c, !is_blocked(c->world, id, TL_ALL_SIDES) && height_over_ground(c, id) > 0);
        EXPECT(c, body->velocity[TL_X] == way * c->speed && body->velocity[TL_Y] == -285);
        if (way != c->way || c->speed * c->gradient < 285) EXPECT(c, fabs(y - y_of(c->world, id) - 285 * STEP) < 1e-9);
        tl_body_destroy(c->world, id);
    }
}

TEST(a_jump_leaves_a_slope_at_once) { on_every_course(GRAVITY, 0, COUNT_OF(SPEEDS), jump); }

static void take_off(course *c) {
    if (c->speed < 200) return;
    tl_body_id id = enter_at(c, mid_slope(c), STEEPEST);
    change_walking(c->world, id, (tl_walking){.max_slope = STEEPEST});
    run_at(c->world, id, c->way * c->speed);
    double highest = 0;
    while (front_of(c, id) < c->crest + 100) {
        run(c->world, 1);
        EXPECT(c, height_over_ground(c, id) > -EXACT);
        EXPECT(c, peek(c->world, id)->velocity[TL_X] == c->way * c->speed);
        highest = fmax(highest, height_over_ground(c, id));
    }
    EXPECT(c, highest > 1);
}

TEST(a_walker_that_does_not_stick_is_launched_from_a_crest) { on_every_course(GRAVITY, 0, COUNT_OF(SPEEDS), take_off); }

static void meet_steep_face(course *c) {
    double limit = degrees_of(c) - 0.01;
    double touching = c->foot + (c->def.circle ? c->def.width / 2 * (1 - tan(atan(c->gradient) / 2)) : 0);
    tl_body_id id = enter_at(c, touching - fmin(30, 2.5 * c->speed * STEP), limit);
    double y = y_of(c->world, id);
    for (int i = 0; i < 12; i++) {
        run_at(c->world, id, c->way * c->speed);
        run(c->world, 1);
        EXPECT(c, fabs(y_of(c->world, id) - y) < 1e-9 && is_blocked(c->world, id, TL_SIDE_DOWN));
    }
    EXPECT(c, fabs(front_of(c, id) - touching) < EXACT &&
                  is_blocked(c->world, id, c->way > 0 ? TL_SIDE_RIGHT : TL_SIDE_LEFT));
    tl_body_destroy(c->world, id);

    /* It slides down even while it runs at the face. */
    id = enter_at(c, mid_slope(c), limit);
    for (int i = 0; i < 70; i++) {
        double before = y_of(c->world, id);
        run_at(c->world, id, c->way * c->speed);
        run(c->world, 1);
        EXPECT(c, y_of(c->world, id) > before || fabs(before - y) < EXACT);
        EXPECT(c, is_blocked(c->world, id, TL_SIDE_DOWN) == (fabs(y_of(c->world, id) - y) < EXACT));
    }
    EXPECT(c, fabs(front_of(c, id) - touching) < EXACT);
}

TEST(a_steep_face_is_a_wall_to_slide_down) { on_every_course(GRAVITY, 0, COUNT_OF(SPEEDS), meet_steep_face); }

static void press_into_wedge(course *c, tl_body_id wall, double front) {
    tl_body_id id = enter_at(c, front - fmin(20, 2.5 * c->speed * STEP), STEEPEST);
    tl_xy place = {0, 0};
    for (int i = 0; i < 10; i++) {
        run_at(c->world, id, c->way * c->speed);
        run(c->world, 1);
        EXPECT(c, is_on_ground(c, id));
        if (i > 5) EXPECT(c, tl_xy_same(place, peek(c->world, id)->position));
        place = peek(c->world, id)->position;
    }
    EXPECT(c, fabs(front_of(c, id) - front) < EXACT &&
                  is_blocked(c->world, id, c->way > 0 ? TL_SIDE_RIGHT : TL_SIDE_LEFT));
    tl_body_destroy(c->world, id);
    tl_body_destroy(c->world, wall);
}

static void meet_wall_and_ceiling(course *c) {
    double front = mid_slope(c);
    double x = x_at(c, front);
    press_into_wedge(c, add_wall(c->world, c->way > 0 ? x + c->def.width : x - 5, -100, 5, 400), front);
    press_into_wedge(c, add_wall(c->world, 0, resting_y(&c->ground, &c->def, x) - 5, c->length, 5), front);
}

TEST(a_walker_stops_dead_against_a_wall_or_a_ceiling) {
    on_every_course(GRAVITY, 0, COUNT_OF(SPEEDS), meet_wall_and_ceiling);
}

static void glance_off(course *c) {
    for (int halves = 0; halves <= 2; halves++) {
        double bounce = halves / 2.0;
        c->def.x = x_at(c, mid_slope(c));
        c->def.y = resting_y(&c->ground, &c->def, c->def.x);
        c->def.x -= c->way * c->speed * STEP * 0.9;
        c->def.velocity.x = c->way * c->speed;
        c->def.bounce = (tl_vec2){bounce, bounce};
        tl_body_id id = add_body(c->world, c->def);
        run(c->world, 1);
        tl_xy normal = {-c->way * sin(atan(c->gradient)), -cos(atan(c->gradient))};
        tl_xy before = {c->way * c->speed, 0};
        tl_xy after = before - (1 + bounce) * tl_xy_dot(before, normal) * normal;
        const tl_body *body = peek(c->world, id);
        EXPECT(c, tl_xy_length(body->velocity - after) < EXACT);
        EXPECT(c, tl_xy_length(body->position - (tl_xy){c->def.x, c->def.y} - (before * 0.9 + after * 0.1) * STEP) <
                      EXACT);
        EXPECT(c, tl_body_floor_normal(c->world, id).y == 0 && body->blocked != 0);
        tl_body_destroy(c->world, id);
    }
}

TEST(with_no_gravity_a_body_slides_and_bounces_along_a_face) { on_every_course(0, 0, COUNT_OF(SPEEDS), glance_off); }

static void pass_from_below(course *c) {
    c->def.x = x_at(c, mid_slope(c));
    double rest = resting_y(&c->ground, &c->def, c->def.x);
    c->def.y = rest + 60;
    c->def.velocity.y = -400;
    tl_body_id id = add_body(c->world, c->def);
    change_walking(c->world, id, (tl_walking){.max_slope = STEEPEST, .sticks_to_slopes = true});
    for (int i = 1; i < 20; i++) {
        run(c->world, 1);
        EXPECT(c, fabs(peek(c->world, id)->velocity[TL_Y] - (-400 + i * GRAVITY * STEP)) < 1e-9);
    }
    run(c->world, 40);
    EXPECT(c, is_on_ground(c, id) && x_of(c->world, id) == c->def.x);

    /* It drops through the slope, and lands on the next platform, however near. */
    tl_body_def ledge = box_def(-1e4, rest + c->def.height + 3, 2e4, 2);
    ledge.type = TL_STATIC;
    ledge.solid_sides = TL_SIDE_UP;
    add_body(c->world, ledge);
    CHECK_EQUAL(tl_body_drop_through(c->world, id), TL_OK);
    run_at(c->world, id, c->way * fmin(c->speed, 47));
    run(c->world, 60);
    EXPECT(c, fabs(y_of(c->world, id) + c->def.height - ledge.y) < EXACT && is_blocked(c->world, id, TL_SIDE_DOWN));
    tl_body_destroy(c->world, id);

    /* From behind: out through the slope from under the hill. */
    c->def.y = rest;
    c->def.x = x_at(c, mid_slope(c) + fmin(10, 2.5 * c->speed * STEP));
    c->def.velocity = (tl_vec2){-c->way * c->speed, 0};
    c->def.gravity_scale = 0;
    id = add_body(c->world, c->def);
    run(c->world, 20);
    EXPECT(c, y_of(c->world, id) == rest && peek(c->world, id)->velocity[TL_X] == -c->way * c->speed);
}

TEST(a_one_way_slope_is_passed_from_below_and_behind_and_by_dropping) {
    on_every_course(GRAVITY, TL_SIDE_UP, COUNT_OF(SPEEDS), pass_from_below);
}

static void fall_short(course *c) {
    c->def.x = x_at(c, mid_slope(c));
    c->def.y = resting_y(&c->ground, &c->def, c->def.x) + 3;
    tl_body_id id = add_body(c->world, c->def);
    for (int i = 0; i < 13; i++) {
        run(c->world, 1);
        EXPECT(c, !is_blocked(c->world, id, TL_SIDE_DOWN));
    }
}

TEST(a_jump_that_does_not_clear_a_one_way_slope_finds_no_hidden_step) {
    on_every_course(GRAVITY, TL_SIDE_UP, 1, fall_short);
}

TEST(a_box_rests_on_a_peak) {
    for (size_t n = 0; n < COUNT_OF(GRADIENTS) * 2 * 9 * 2 * COUNT_OF(SPEEDS); n++) {
        double run_length = round(4 / GRADIENTS[n / 2 % 4]) * TILE;
        terrain peak = {{{0, 5 * TILE}, {run_length, TILE}, {2 * run_length, 5 * TILE}}, 3, 6 * TILE};
        tl_world *world = new_world(GRAVITY);
        add_terrain(world, &peak, (terrain_kind){.is_polygon = n & 1});
        double size = n / 72 % 2 ? 10 : 30;
        double x = run_length - 0.1 - (double)(n / 8 % 9) * (size - 0.2) / 8;
        tl_body_id id = add_box(world, x, -20, size);
        body_of(world, id)->velocity[TL_Y] = SPEEDS[n / 144];
        run(world, 30);
        CHECK(x_of(world, id) == x && is_blocked(world, id, TL_SIDE_DOWN));
        CHECK_NEAR(y_of(world, id), TILE - size, 1e-9);
        CHECK_EQUAL(tl_body_floor_normal(world, id).y, -1);
        tl_world_destroy(world);
    }
}

TEST(a_walker_is_never_pulled_down_a_ledge) {
    for (size_t n = 0; n < COUNT_OF(GRADIENTS) * 4 * COUNT_OF(SPEEDS); n++) {
        double gradient = GRADIENTS[n % 4];
        double way = n & 4 ? -1 : 1;
        double size = n & 8 ? 58 : 10;
        double speed = SPEEDS[n / 16];
        tl_world *world = new_world(GRAVITY);
        add_polygon(world, (tl_vec2[]){{0, 0}, {100 * way, 100 * gradient}, {0, 100 * gradient}}, 3);
        add_wall(world, way > 0 ? 100 : -600, 100 * gradient + 2, 500, 10);
        double heel = 100 - speed * STEP / 2;
        tl_body_id id = add_box(world, way > 0 ? heel : -heel - size, heel * gradient - size, size);
        change_walking(world, id, (tl_walking){STEEPEST, 8, 0, true});
        run(world, 2);
        run_at(world, id, way * speed);
        run(world, 1);
        CHECK(!is_blocked(world, id, TL_SIDE_DOWN));
        CHECK_NEAR(y_of(world, id) + size, 100 * gradient + GRAVITY * STEP * STEP, EXACT);
        tl_world_destroy(world);
    }
}

/* The hill is cut off at the end of its top, so that it differs from its mirror. */
static void run_and_jump_with_mirror(course *c) {
    terrain grounds[2] = {c->ground};
    grounds[0].count = 4;
    grounds[1] = mirror_of(grounds[0]);
    double length = grounds[0].points[3].x;
    double x = c->way > 0 ? c->foot - c->def.width - 0.3 : c->crest + 0.3;
    tl_world *worlds[2];
    tl_body_id ids[2];
    for (int i = 0; i < 2; i++) {
        add_terrain(worlds[i] = new_world(GRAVITY), &grounds[i], c->kind);
        c->def.x = i == 0 ? x : length - x - c->def.width;
        ids[i] = add_walker(worlds[i], &grounds[i], c->def, STEEPEST);
    }
    for (int step = 0; step < 70; step++) {
        for (int i = 0; i < 2; i++) {
            run_at(worlds[i], ids[i], (i == 0 ? c->way : -c->way) * c->speed);
            if (step == 25) body_of(worlds[i], ids[i])->velocity[TL_Y] = -190;
            run(worlds[i], 1);
        }
        EXPECT(c, fabs(x_of(worlds[0], ids[0]) + x_of(worlds[1], ids[1]) + c->def.width - length) < EXACT);
        EXPECT(c, fabs(y_of(worlds[0], ids[0]) - y_of(worlds[1], ids[1])) < EXACT);
    }
    for (int i = 0; i < 2; i++) tl_world_destroy(worlds[i]);
}

TEST(a_mirrored_level_gives_the_mirrored_path) {
    on_every_course(GRAVITY, 0, COUNT_OF(SPEEDS), run_and_jump_with_mirror);
}

TEST(a_joint_that_is_a_little_out_catches_nothing) {
    for (int n = 0; n < 8; n++) {
        double error = n & 1 ? 0.6 : -0.6;
        double way = n & 2 ? -1 : 1;
        tl_world *world = new_world(GRAVITY);
        tl_body_id ramp = add_polygon(world, (tl_vec2[]){{0, 100}, {100, 50 + error}, {100, 100}}, 3);
        tl_body_id top = add_wall(world, 100, 50, 100, 50);
        if (n & 4) body_of(world, ramp)->flags &= ~TL_ALL_SIDES | TL_SIDE_UP;
        if (n & 4) body_of(world, top)->flags &= ~TL_ALL_SIDES | TL_SIDE_UP;
        tl_body_id id = add_box(world, 100 - way * 50, 30, 10);
        run(world, 30);
        run_at(world, id, way * 100);
        for (int i = 0; i < 60; i++) {
            run(world, 1);
            CHECK_EQUAL(tl_body_blocked(world, id), TL_SIDE_DOWN);
        }
        CHECK_NEAR(x_of(world, id), 100 + way * 50, EXACT);
        tl_world_destroy(world);
    }
}

TEST(floor_faces_against_gravity_whichever_way_that_pulls) {
    static const tl_xy pulls[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    for (size_t n = 0; n < COUNT_OF(pulls); n++) {
        tl_xy down = pulls[n];
        tl_xy across = {down[TL_Y], down[TL_X]};
        tl_world *world = new_world(0);
        CHECK_EQUAL(tl_world_set(world, &(tl_world_def){.gravity = tl_vec2_of(down * GRAVITY)}), TL_OK);
        add_polygon(world,
                    (tl_vec2[]){tl_vec2_of(-200 * across + 100 * down), tl_vec2_of(200 * across - 100 * down),
                                tl_vec2_of(200 * across + 100 * down)},
                    3);
        tl_body_id id = add_box(world, -5 - 20 * down[TL_X], -5 - 20 * down[TL_Y], 10);
        run(world, 30);
        for (int i = 1; i <= 40; i++) {
            double distance = i <= 20 ? 2 * i : 80 - 2 * i;
            launch(world, id, across[TL_X] * (i <= 20 ? 120 : -120), across[TL_Y] * (i <= 20 ? 120 : -120));
            run(world, 1);
            CHECK_NEAR(tl_xy_length(peek(world, id)->position + 5 - across * distance + down * (distance / 2 + 7.5)), 0,
                       EXACT);
            CHECK_NEAR(tl_xy_dot(tl_xy_of(tl_body_floor_normal(world, id)), down), -2 / sqrt(5), 1e-9);
        }
        tl_world_destroy(world);
    }
}

TEST(a_step_is_climbed_at_full_speed_if_it_is_low_enough_and_the_body_fits) {
    for (size_t n = 0; n < COUNT_OF(SPEEDS) * 12; n++) {
        double way = n & 1 ? -1 : 1;
        double speed = SPEEDS[n / 12];
        int trouble = (int)(n / 4 % 3);
        tl_world *world = new_world(GRAVITY);
        double height = trouble == 1 ? 8.01 : 8;
        add_wall(world, -5000, 0, 10000, 10);
        add_wall(world, way > 0 ? 0 : -5000, -height, 5000, height);
        if (trouble == 2) add_wall(world, -5000, -37.9, 10000, 10);
        tl_body_def def = box_def(way > 0 ? -20 - 1.5 * speed * STEP : 1.5 * speed * STEP, -20, 20, 20);
        def.circle = n & 2;
        if (def.circle && trouble != 0) def.circle = false;
        tl_body_id id = add_body(world, def);
        change_walking(world, id, (tl_walking){50, 8, 0, true});
        run(world, 2);
        run_at(world, id, way * speed);
        int steps = def.circle ? (int)(700 / speed) + 4 : 4;
        for (int i = 0; i < steps; i++) {
            run(world, 1);
            CHECK(is_blocked(world, id, TL_SIDE_DOWN));
        }
        CHECK_NEAR(x_of(world, id), trouble ? (way > 0 ? -20 : 0) : def.x + way * steps * speed * STEP, EXACT);
        CHECK_NEAR(y_of(world, id), trouble ? -20 : -28, EXACT);
        tl_world_destroy(world);
    }
}

TEST(a_rising_body_is_moved_round_a_corner_but_not_against_its_motion_or_into_a_solid) {
    static const struct {
        double overlap, speed, gap;
        bool passes;
    } cases[] = {{6, 0, 50, true},   {6.01, 0, 50, false}, {3, 1, 50, true},
                 {3, -1, 50, false}, {3, 0, 19, false},    {3, 0, 20, true}};
    for (size_t n = 0; n < COUNT_OF(cases) * 4; n++) {
        double way = n & 1 ? -1 : 1;
        double rise = n & 2 ? 3000 : 300;
        tl_world *world = new_world(0);
        add_wall(world, way > 0 ? -100 : 0, -10, 100, 10);
        add_wall(world, way > 0 ? cases[n / 4].gap : -cases[n / 4].gap - 100, -10, 100, 100);
        tl_body_def def = box_def(way > 0 ? -cases[n / 4].overlap : cases[n / 4].overlap - 20, 7, 20, 30);
        def.velocity = (tl_vec2){way * cases[n / 4].speed, -rise};
        tl_body_id id = add_body(world, def);
        change_walking(world, id, (tl_walking){50, 0, 6, true});
        run(world, 6);
        CHECK_NEAR(y_of(world, id), cases[n / 4].passes ? 7 - rise * 0.1 : 0, EXACT);
        CHECK_EQUAL(peek(world, id)->velocity[TL_Y], cases[n / 4].passes ? -rise : 0);
        tl_world_destroy(world);
    }
}
