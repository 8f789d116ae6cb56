/* Bad arguments, absurd values, crowds and running out of memory. */
#include <math.h>
#include <string.h>

#include "physics/step_scratch.h"
#include "random_world.h"

TEST(bad_arguments_are_refused_and_change_nothing) {
    tl_world *world = new_world(0);
    tl_body_id id = add_box(world, 1, 2, 3);
    tl_tilemap_id map = add_map(world, 32, "..\n");
    tl_body before = *body_of(world, id);

    tl_body_def bad[8];
    for (int i = 0; i < 8; i++) bad[i] = tl_body_def_default();
    bad[0].x = NAN;
    bad[1].width = -1;
    bad[2].mass = 0;
    bad[3].velocity.y = INFINITY;
    bad[4].max_velocity.x = NAN;
    bad[5].solid_sides = 16;
    bad[6].bounce.x = -1;
    bad[7].circle = true;
    bad[7].height = 3;
    for (int i = 0; i < 8; i++) {
        CHECK_EQUAL(tl_body_create(world, &bad[i], &id), TL_ERR_ARGUMENT);
        CHECK_EQUAL(tl_body_set(world, id, &bad[i]), TL_ERR_ARGUMENT);
    }
    CHECK_EQUAL(tl_body_set_position(world, id, NAN, 0), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_body_set_velocity(world, id, 0, INFINITY), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_body_move_by(world, id, NAN, 0), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_body_get(world, id, NULL), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_world_step(world, -1), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_world_step(world, NAN), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_world_step(NULL, STEP), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_world_set(world, &(tl_world_def){.bounds.width = -1}), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_world_create(NULL, &world), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_tilemap_set_tile(world, map, 2, 0, 1), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_tilemap_set_tile(world, map, 0, 0, TL_MAX_TILE_KINDS), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_tilemap_set_kind(world, map, 1, &(tl_tile_kind){.belt.x = NAN}), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_tilemap_create(world, &(tl_tilemap_def){0}, &map), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_tilemap_create(world, &(tl_tilemap_def){0, 0, 1, 1, 1 << 16, 1 << 16, NULL}, &map), TL_ERR_FULL);
    CHECK(memcmp((const char *)&before, (const char *)body_of(world, id), sizeof before) == 0);
    CHECK_EQUAL(world->slot_count, 1);
    tl_world_destroy(world);
}

TEST(a_stale_id_never_reaches_what_takes_its_slot) {
    tl_world *world = new_world(0);
    tl_body_id body = add_box(world, 0, 0, 8);
    tl_tilemap_id map = add_map(world, 32, "#\n");
    CHECK_EQUAL(tl_body_destroy(world, body), TL_OK);
    CHECK_EQUAL(tl_tilemap_destroy(world, map), TL_OK);
    CHECK_EQUAL(add_box(world, 0, 0, 8).slot, body.slot);
    CHECK_EQUAL(add_map(world, 32, "#\n").slot, map.slot);

    tl_body_def def = tl_body_def_default();
    uint32_t number = 0;
    CHECK_EQUAL(tl_body_destroy(world, body), TL_ERR_STALE_ID);
    CHECK_EQUAL(tl_body_get(world, body, &def), TL_ERR_STALE_ID);
    CHECK_EQUAL(tl_body_set(world, body, &def), TL_ERR_STALE_ID);
    CHECK_EQUAL(tl_body_move_by(world, body, 1, 1), TL_ERR_STALE_ID);
    CHECK_EQUAL(tl_body_set_velocity(world, (tl_body_id){0}, 1, 1), TL_ERR_STALE_ID);
    CHECK_EQUAL(tl_tilemap_get_tile(world, map, 0, 0, &number), TL_ERR_STALE_ID);
    CHECK_EQUAL(tl_tilemap_destroy(world, map), TL_ERR_STALE_ID);
    tl_world_destroy(world);
}

/* JavaScript writes bodies in place, so the sanitizers must find nothing wrong whatever is in them. */
TEST(no_value_in_a_body_harms_the_engine) {
    static const double values[] = {NAN, INFINITY, -INFINITY, 1e300, -1e300, 9e17, -3e15, 1e-320, 0, -1, -50, 1e9};
    static random_world scene;
    for (uint32_t seed = 1; seed <= (uint32_t)test_setting("ABSURD_SEEDS", 40); seed++) {
        random_world_open(&scene, seed);
        tl_world *world = scene.world;
        for (int i = 0; i < 120 && world->slot_count > 0; i++) {
            uint32_t slot = (uint32_t)(test_random(&scene.random) * world->slot_count);
            tl_body *body = &world->bodies[slot];
            tl_world_touch(world, slot);
            /* Any double, but not the words that hold its integers. */
            size_t integers = offsetof(tl_body, velocity) - offsetof(tl_body, flags);
            size_t field =
                (size_t)(test_random(&scene.random) * (double)(offsetof(tl_body, outline) - integers)) / sizeof(double);
            double value = values[(int)(test_random(&scene.random) * 12)];
            if (body->generation != 0)
                ((double *)
                     body)[field * sizeof(double) < offsetof(tl_body, flags) ? field
                                                                             : field + integers / sizeof(double)] =
                    value;
            if (body->generation != 0 && i % 4 == 0) body->flags ^= 1u << (int)(test_random(&scene.random) * 32);
            if (body->generation != 0 && i % 8 == 0) body->solver_flags ^= 1u << (int)(test_random(&scene.random) * 32);
            if (i % 50 == 49) ((double *)&world->settings)[field % 8] = value;
            if (i % 50 == 49) tl_world_wake(world);
            if (i % 6 == 0) run(world, 1);
        }
        tl_world_destroy(world);
    }
}

TEST(a_step_that_runs_out_of_memory_moves_nothing_and_the_next_one_works) {
    static random_world scene;
    int failures = 0;
    for (uint32_t seed = 1; seed <= 6; seed++) {
        for (long allowed = 0;; allowed++) {
            random_world_open(&scene, seed);
            remember_state(&scene);
            test_fail_allocations_after(allowed);
            tl_status status = tl_world_step(scene.world, STEP);
            test_fail_allocations_after(-1);
            if (status != TL_OK) {
                CHECK_EQUAL(status, TL_ERR_MEMORY);
                for (uint32_t i = 0; i < scene.world->slot_count; i++) {
                    CHECK(tl_xy_all(scene.world->bodies[i].position == scene.before[i].position));
                }
                run(scene.world, 1);
                failures++;
            }
            check_promises(&scene);
            tl_world_destroy(scene.world);
            if (status == TL_OK) break;
        }
    }
    CHECK(failures > 60);
}

TEST(a_steady_step_allocates_nothing) {
    tl_world *world = new_room(600, 400, 400);
    add_map(world, 32, "....\n===#\n");
    for (int i = 0; i < 100; i++) add_box(world, 12 * (i % 10), 9 * (i - i % 10) / 10.0 + (i < 20 ? 0 : 100), 8);
    run(world, 200);
    long allocations = test_allocation_count();
    run(world, 50);
    CHECK_EQUAL(test_allocation_count(), allocations);
    tl_world_destroy(world);
}

TEST(a_crowd_on_one_spot_lists_few_pairs_and_still_meets_its_wall) {
    enum { COUNT = 3000 };
    tl_world *world = new_world(0);
    add_wall(world, 20, -100, 1, 200);
    for (int i = 0; i < COUNT; i++) launch(world, add_box(world, 0, 0, 8), 1200, 0);
    run(world, 1);
    CHECK(world->step_scratch->solver.graph.pair_count < 400000);
    for (int i = 1; i <= COUNT; i++) CHECK_EQUAL(world->bodies[i].position[TL_X], 12);
    tl_world_destroy(world);
}

TEST(a_sweep_over_millions_of_solid_tiles_stops_at_the_first) {
    tl_world *world = new_world(0);
    tl_tilemap_id map = {0};
    CHECK_EQUAL(tl_tilemap_create(world, &(tl_tilemap_def){0, 0, 1, 1, 2048, 2048, NULL}, &map), TL_OK);
    CHECK_EQUAL(tl_tilemap_set_kind(world, map, 0, &(tl_tile_kind){.blocks = 1, .solid_sides = TL_ALL_SIDES}), TL_OK);
    tl_body_id bullet = add_box(world, -10, 5, 2);
    launch(world, bullet, 1e6, 1e6);
    run(world, 1);
    CHECK_EQUAL(x_of(world, bullet), -2);
    CHECK(world->step_scratch->solver.graph.node_capacity < 300000);
    tl_world_destroy(world);
}
