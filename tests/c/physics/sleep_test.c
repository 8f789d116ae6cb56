/* Sleep must change nothing that a game sees. Each step is checked against a copy of the world in which none sleeps. */
#include <tickloom/snapshot.h>

#include "random_world.h"

enum { STEPS = 150, MOST_EVENTS = 4096 };

static bool is_asleep(const tl_body *body) { return body->solver_flags & TL_SOLVER_ASLEEP; }

static int count_sleepers(const tl_world *world) {
    int count = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        count += is_asleep(&world->bodies[slot]) && !(world->bodies[slot].flags & TL_BODY_STATIC);
    return count;
}

static void copy_world(const tl_world *from, tl_world *to) {
    static uint8_t bytes[1 << 16];
    size_t size = tl_world_snapshot(from, bytes, sizeof bytes);
    CHECK(size <= sizeof bytes);
    CHECK_EQUAL(tl_world_restore(to, bytes, size), TL_OK);
}

static bool is_same_event(const tl_event *a, const tl_event *b) {
    if (a->type != b->type || a->obstacle != b->obstacle || a->column != b->column || a->row != b->row) return false;
    if (a->body.slot == b->body.slot && a->other.slot == b->other.slot) return a->side == b->side;
    return a->obstacle == TL_OBSTACLE_BODY && a->body.slot == b->other.slot && a->other.slot == b->body.slot &&
           a->side == tl_opposite_sides(b->side);
}

static int count_like(const tl_world *world, const tl_event *event) {
    int count = 0;
    for (uint32_t i = 0; i < world->event_count; i++) count += is_same_event(&world->events[i], event);
    return count;
}

static bool same_events(const tl_world *a, const tl_world *b) {
    for (uint32_t i = 0; i < a->event_count; i++) {
        if (count_like(a, &a->events[i]) != count_like(b, &a->events[i])) return false;
    }
    return a->event_count == b->event_count;
}

static bool same_body(const tl_body *a, const tl_body *b) {
    return tl_xy_all((tl_xy_abs(a->position - b->position) < EXACT) & (tl_xy_abs(a->velocity - b->velocity) < EXACT)) &&
           a->blocked == b->blocked;
}

/* Packs a world with still boxes, which its gravity or a floor of belts then presses into heaps. */
static void open_sleepy_world(random_world *scene, uint32_t seed) {
    random_world_open(scene, seed);
    tl_world *world = scene->world;
    tl_world_def def = tl_world_get(world);
    def.gravity.x = def.gravity.y == 0 ? def.gravity.x : 0;
    CHECK_EQUAL(tl_world_set(world, &def), TL_OK);
    for (uint32_t i = 0; def.gravity.x + def.gravity.y == 0 && i < MAP_SIDE * MAP_SIDE; i++) {
        if (world->maps[0].tiles[i] == '.') world->maps[0].tiles[i] = (uint8_t) "<>^v"[seed % 4];
    }
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        world->bodies[slot].velocity = (tl_xy){0, 0};
        world->bodies[slot].drag = (tl_xy){seed % 3 ? 600 : 0, 0};
        world->bodies[slot].bounce *= 0.3;
    }
}

/* Changes what only a call can tell the engine about. */
static void edit_something(random_world *scene) {
    tl_world *world = scene->world;
    uint32_t slot = (uint32_t)test_between(&scene->random, 0, world->slot_count);
    double choice = test_random(&scene->random);
    if (choice < 0.1) {
        tl_world_def def = tl_world_get(world);
        def.gravity = (tl_vec2){def.gravity.y, def.gravity.x};
        CHECK_EQUAL(tl_world_set(world, &def), TL_OK);
    } else if (choice < 0.2) {
        tl_tile_kind kind = world->maps[0].kinds['>'];
        kind.belt.x = -kind.belt.x;
        CHECK_EQUAL(tl_tilemap_set_kind(world, scene->map, '>', &kind), TL_OK);
    } else if (slot < world->slot_count && world->bodies[slot].generation != 0) {
        tl_body_id id = {slot, world->bodies[slot].generation};
        tl_body_def def;
        CHECK_EQUAL(tl_body_get(world, id, &def), TL_OK);
        if (choice < 0.4) def.gravity_scale = -def.gravity_scale;
        else if (choice < 0.6) def.mask = 0;
        else if (choice < 0.8) def.surface_velocity.x = 60 - def.surface_velocity.x;
        else def.acceleration.x = 2000 - def.acceleration.x;
        CHECK_EQUAL(tl_body_set(world, id, &def), TL_OK);
    }
}

static long worlds_compared, worlds_unlike, sleepers_woken;

static bool is_like(const tl_world *world, const tl_world *awake) {
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (!same_body(&world->bodies[slot], &awake->bodies[slot])) return false;
    }
    return same_events(world, awake);
}

/* Ties between edges, circles, great speeds and unpushable bodies make results hang on the order of pairs. */
static bool make_orderly(random_world *scene) {
    if (scene->on_grid || scene->circle_share != 0) return false;
    scene->top_speed = 200;
    for (uint32_t slot = 0; slot < scene->world->slot_count; slot++)
        scene->world->bodies[slot].flags &= ~TL_BODY_UNPUSHABLE;
    return true;
}

static void play(uint32_t seed) {
    static random_world scene;
    open_sleepy_world(&scene, seed);
    tl_world *world = scene.world;
    tl_world *awake = new_world(0);
    tl_world *unheard = new_world(0);
    tl_world_record_events(unheard, 0);
    bool unlike = false;
    for (scene.step = 0; scene.step < STEPS; scene.step++) {
        double dt = seed % 5 ? STEP : test_between(&scene.random, 0.2, 1) * STEP;
        bool compares = make_orderly(&scene);
        worlds_compared += compares && scene.step == 0;
        copy_world(world, unheard);
        copy_world(world, awake);
        tl_world_wake(awake);
        remember_state(&scene);
        int sleepers = count_sleepers(world);
        CHECK_EQUAL(tl_world_step(world, dt), TL_OK);
        CHECK_EQUAL(tl_world_step(awake, dt), TL_OK);
        CHECK_EQUAL(tl_world_step(unheard, dt), TL_OK);
        if (dt == STEP) check_promises(&scene);
        CHECKF(tl_world_hash(unheard) == tl_world_hash(world), "seed %u: listening changed step %d", seed, scene.step);
        sleepers_woken += count_sleepers(world) < sleepers;
        unlike |= compares && !is_like(world, awake);

        double choice = test_random(&scene.random);
        if (choice < 0.06) random_world_meddle(&scene);
        else if (choice < 0.1) edit_something(&scene);
        if (choice < 0.01) CHECK_EQUAL(tl_world_settle(world), TL_OK);
    }
    worlds_unlike += unlike;
    tl_world_destroy(world);
    tl_world_destroy(awake);
    tl_world_destroy(unheard);
}

/* Even orderly worlds can part on an order that sleep changes, as about one in 300 does. One missed waking parts many.
 */
TEST(random_worlds_go_the_same_way_asleep_and_awake) {
    for_each_seed(60, play);
    CHECK(sleepers_woken > worlds_compared);
    CHECKF(worlds_unlike <= worlds_compared / 100, "%ld of %ld worlds differ", worlds_unlike, worlds_compared);
}

/* A queue of `count` boxes of 8 px on a belt, pressed against the wall at x = 256, first the one at the wall. */
static tl_world *sleeping_queue(tl_body_id *boxes, int count) {
    tl_world *world = new_world(0);
    add_map(world, 32, ">>>>>>>>#\n");
    for (int i = 0; i < count; i++) boxes[i] = add_box(world, 240 - 10 * i, 4, 8);
    run(world, 60);
    CHECK_EQUAL(count_sleepers(world), count);
    return world;
}

TEST(a_sleeping_queue_keeps_its_flags_and_events) {
    tl_body_id boxes[10];
    tl_world *world = sleeping_queue(boxes, 10);
    for (int i = 0; i < 10; i++) {
        CHECK_EQUAL(x_of(world, boxes[i]), 248 - 8 * i);
        CHECK_EQUAL(tl_body_blocked(world, boxes[i]), TL_SIDE_RIGHT);
    }
    CHECK_EQUAL(count_events(world, TL_EVENT_COLLIDE), 9);
    tl_world_destroy(world);
}

TEST(a_sleeping_queue_moves_up_in_the_step_that_its_head_is_gone) {
    tl_body_id boxes[10];
    tl_world *world = sleeping_queue(boxes, 10);
    tl_body_destroy(world, boxes[0]);
    run(world, 1);
    for (int i = 1; i < 10; i++) CHECK_EQUAL(x_of(world, boxes[i]), 250 - 8 * i);
    tl_world_destroy(world);
}

TEST(a_box_that_joins_a_sleeping_queue_wakes_no_one) {
    tl_body_id boxes[10];
    tl_world *world = sleeping_queue(boxes, 10);
    tl_body_id last = add_box(world, 160, 4, 8);
    for (int step = 0; step < 10; step++) {
        run(world, 1);
        CHECK(count_sleepers(world) >= 10);
    }
    CHECK_EQUAL(x_of(world, last), 168);
    tl_world_destroy(world);
}

TEST(a_sleeper_is_pushed_out_of_its_queue_in_the_step_that_it_is_struck) {
    tl_body_id boxes[10];
    tl_world *world = sleeping_queue(boxes, 10);
    tl_body_id ram = add_mover(world, 210, -4, 4, 8);
    launch(world, ram, 0, 600);
    run(world, 1);
    CHECK_EQUAL(y_of(world, boxes[5]), 14);
    CHECK_EQUAL(tl_body_blocked(world, boxes[5]), TL_SIDE_RIGHT | TL_SIDE_UP);
    CHECK_EQUAL(count_events(world, TL_EVENT_COLLIDE), 10);
    tl_world_destroy(world);
}

TEST(a_long_stack_falls_asleep_at_once_whichever_way_it_is_pulled) {
    for (int way = -1; way <= 1; way += 2) {
        tl_world *world = new_room(600 * way, 100, 1600);
        for (int i = 0; i < 100; i++) add_box(world, 0, way > 0 ? 1592 - 8 * i : 8 * i, 8);
        run(world, 5);
        CHECK_EQUAL(count_sleepers(world), 100);
        tl_world_destroy(world);
    }
}
