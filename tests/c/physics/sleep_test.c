/* Sleep must change nothing, to the bit. Each world is played beside a twin that forgets its caches before every call.
 */
#include <string.h>
#include <tickloom/queries.h>
#include <tickloom/snapshot.h>

#include "physics/body_index.h"
#include "random_world.h"

enum { STEPS = 150 };

static int count_sleepers(const tl_world *world) { return (int)world->body_index->sleepers.count; }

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

/* Changes what moves nothing by itself. */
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
        else if (choice < 0.5) def.mask = ~def.mask;
        else if (choice < 0.55) def.sensor = !def.sensor;
        else if (choice < 0.6) def.type = (def.type + 1) % 3;
        else if (choice < 0.8) def.surface_velocity.x = 60 - def.surface_velocity.x;
        else def.acceleration.x = 2000 - def.acceleration.x;
        CHECK_EQUAL(tl_body_set(world, id, &def), TL_OK);
    }
}

static long sleeping_steps, wakings;

static void check_same(const random_world *scene, const tl_world *twin) {
    const tl_world *world = scene->world;
    CHECKF(world->slot_count == twin->slot_count &&
               (world->slot_count == 0 || memcmp((const char *)world->bodies, (const char *)twin->bodies,
                                                 world->slot_count * sizeof(tl_body)) == 0),
           "seed %u, step %d: the bodies differ", scene->seed, scene->step);
    uint32_t heard = 0;
    for (uint32_t i = 0; i < twin->event_count; i++) {
        if (!(twin->events[i].type & world->recorded_events)) continue;
        CHECKF(heard < world->event_count &&
                   memcmp((const char *)&world->events[heard++], (const char *)&twin->events[i], sizeof(tl_event)) == 0,
               "seed %u, step %d: event %u differs", scene->seed, scene->step, i);
    }
    CHECKF(heard == world->event_count, "seed %u, step %d: too many events", scene->seed, scene->step);
}

static void check_queries(random_world *scene, tl_world *twin, uint64_t *random) {
    tl_xy origin = scene->world->maps[0].origin;
    for (int i = 0; i < 6; i++) {
        tl_vec2 at = {origin[TL_X] + test_between(random, 0, 400), 0};
        at.y = origin[TL_Y] + test_between(random, 0, 400);
        tl_body_id found[2][MOST_BODIES] = {0};
        tl_ray_hit hits[2] = {0};
        tl_world *worlds[] = {scene->world, twin};
        for (int k = 0; k < 2; k++) {
            tl_world_query_circle(worlds[k], at, 20 * i, TL_ALL_CATEGORIES, found[k], MOST_BODIES);
            tl_world_cast_ray(worlds[k], at, (tl_vec2){at.x + 300 - 120 * i, at.y + 100 * (i % 3 - 1)}, 1, &hits[k]);
        }
        CHECKF(memcmp(found[0], found[1], sizeof *found) == 0 &&
                   memcmp((char *)&hits[0], (char *)&hits[1], sizeof *hits) == 0,
               "seed %u, step %d: a query differs", scene->seed, scene->step);
    }
}

static void play(uint32_t seed) {
    static random_world scenes[2];
    for (int k = 0; k < 2; k++) open_sleepy_world(&scenes[k], seed);
    random_world *scene = &scenes[0];
    tl_world *twin = scenes[1].world;
    uint64_t random = ~(uint64_t)seed;
    double dt = STEP;
    for (scene->step = 0; scene->step < STEPS; scene->step++) {
        if (seed % 5 == 0 && test_random(&random) < 0.05) dt = (int)test_between(&random, 0, 4) * STEP / 3;
        /* Who listens must not matter either. */
        if (test_random(&random) < 0.1) tl_world_record_events(scene->world, (uint32_t)test_between(&random, 0, 16));
        int sleepers = count_sleepers(scene->world);
        tl_world_forget_caches(twin);
        CHECK_EQUAL(tl_world_step(scene->world, dt), TL_OK);
        CHECK_EQUAL(tl_world_step(twin, dt), TL_OK);
        check_same(scene, twin);
        sleeping_steps += sleepers > 0;

        double choice = test_random(&random);
        for (int k = 0; k < 2; k++) {
            if (choice < 0.08) random_world_meddle(&scenes[k]);
            else if (choice < 0.14) edit_something(&scenes[k]);
        }
        tl_world_forget_caches(twin);
        if (test_random(&random) < 0.1) check_queries(scene, twin, &random);
        if (choice < 0.14 && test_random(&random) < 0.4) {
            CHECK_EQUAL(tl_world_settle(scene->world), TL_OK);
            CHECK_EQUAL(tl_world_settle(twin), TL_OK);
            check_same(scene, twin);
        }
        wakings += count_sleepers(scene->world) < sleepers;
    }
    CHECK(tl_world_hash(scene->world) == tl_world_hash(twin));
    tl_world_destroy(scene->world);
    tl_world_destroy(twin);
}

TEST(sleep_changes_no_bit_of_a_random_world) {
    long worlds = test_setting("SEEDS", 60);
    for_each_seed(worlds, play);
    CHECKF(worlds < 20 || (sleeping_steps > worlds * STEPS / 2 && wakings > worlds * 5),
           "only %ld steps had sleepers, and %ld woke any", sleeping_steps, wakings);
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

TEST(a_queue_sleeps_again_once_a_box_has_joined_it) {
    tl_body_id boxes[10];
    tl_world *world = sleeping_queue(boxes, 10);
    tl_body_id last = add_box(world, 160, 4, 8);
    run(world, 10);
    CHECK_EQUAL(count_sleepers(world), 11);
    CHECK_EQUAL(x_of(world, last), 168);
    tl_world_destroy(world);
}

TEST(a_push_runs_down_a_loose_line_of_sleepers_in_one_step) {
    enum { COUNT = 30 };
    tl_world *world = new_world(0);
    tl_body_id boxes[COUNT];
    for (int i = 0; i < COUNT; i++) boxes[i] = add_box(world, 10 + 9 * i, 0, 8);
    tl_body_id ram = add_mover(world, 0, 0, 8, 8);
    run(world, 5);
    CHECK_EQUAL(count_sleepers(world), COUNT + 1);
    tl_body_move_by(world, ram, 40, 0);
    run(world, 1);
    for (int i = 0; i < COUNT; i++) CHECK_NEAR(x_of(world, boxes[i]), 48 + 8 * i, EXACT);
    tl_world_destroy(world);
}

TEST(bodies_that_ignore_each_other_sleep_even_in_a_crowd_on_one_spot) {
    enum { COUNT = 1200 };
    tl_world *world = new_world(0);
    tl_body_def pooled = tl_body_def_default();
    pooled.mask = 2;
    for (int i = 0; i < COUNT; i++) add_body(world, pooled);
    run(world, 3);
    CHECK_EQUAL(count_sleepers(world), COUNT);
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
