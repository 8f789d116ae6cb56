/* Seeded worlds in which other bodies walk, rest and are thrown among the items on lanes. */
#include <math.h>

#include "lanes/floor.h"

static const char PLANT[] = "############\n"
                            "#>>>>x>>>v.#\n"
                            "#^...v...v.#\n"
                            "#^<<<<<<<<.#\n"
                            "#..........#\n"
                            "#>>>>>>>o..#\n"
                            "############\n";

static double depth_between(tl_body_def a, tl_body_def b) {
    return fmin(fmin(a.x + a.width - b.x, b.x + b.width - a.x), fmin(a.y + a.height - b.y, b.y + b.height - a.y));
}

static void populate(factory *f, uint64_t *random) {
    for (int row = 1; row < f->rows - 1; row++) {
        for (int column = 1; column < f->columns - 1; column++) {
            if (test_random(random) < 0.3) continue;
            int index = put(f, column, row, floor(test_between(random, 8, 28)));
            tl_body_def def = item(f, index);
            def.drag = (tl_vec2){400, 400};
            def.bounce.x = def.bounce.y = test_random(random) < 0.3 ? 0.5 : 0;
            if (kind_at(f, column, row) == FLOOR && test_random(random) < 0.2) def.type = TL_STATIC;
            CHECK_EQUAL(tl_body_set(f->world, f->items[index], &def), TL_OK);
        }
    }
}

static void disturb(const factory *f, tl_world *world, uint64_t random) {
    if (test_random(&random) > 0.1) return;
    int index = (int)(test_random(&random) * f->item_count);
    if (item(f, index).type == TL_STATIC) return;
    double x = test_between(&random, -1, 1);
    double y = test_between(&random, -1, 1);
    if (test_random(&random) < 0.5) CHECK_EQUAL(tl_body_set_velocity(world, f->items[index], 300 * x, 300 * y), TL_OK);
    else CHECK_EQUAL(tl_body_move_by(world, f->items[index], 60 * x, 60 * y), TL_OK);
}

/* The copy has just been restored in every step, so nothing in it sleeps. */
static void play_with_visitors(uint32_t seed) {
    static uint8_t bytes[1 << 15];
    uint64_t random = seed;
    factory f = draw_factory(PLANT);
    populate(&f, &random);
    tl_world *copy = NULL;
    CHECK_EQUAL(tl_world_create(&(tl_world_def){0}, &copy), TL_OK);
    for (int step = 0; step < 300; step++) {
        size_t size = tl_world_snapshot(f.world, bytes, sizeof bytes);
        CHECK(size <= sizeof bytes && tl_world_restore(copy, bytes, size) == TL_OK);
        test_random(&random);
        disturb(&f, f.world, random * 31);
        disturb(&f, copy, random * 31);
        play(&f, 1);
        CHECK_EQUAL(tl_world_step(copy, STEP), TL_OK);
        CHECKF(tl_world_hash(copy) == tl_world_hash(f.world), "seed %u, step %d: sleep changed a result", seed, step);

        tl_body_def bodies[MOST_ITEMS];
        for (int i = 0; i < f.item_count; i++) {
            tl_body_def a = bodies[i] = item(&f, i);
            bool is_inside = a.x > TILE - EXACT && a.y > TILE - EXACT &&
                             a.x + a.width < (f.columns - 1) * TILE + EXACT &&
                             a.y + a.height < (f.rows - 1) * TILE + EXACT;
            CHECKF(is_inside, "seed %u, step %d: body %d is in a wall", seed, step, i);
            for (int k = 0; k < i; k++)
                CHECKF(depth_between(a, bodies[k]) < EXACT, "seed %u, step %d: %d and %d overlap", seed, step, i, k);
        }
    }
    tl_world_destroy(copy);
    tl_world_destroy(f.world);
}

TEST(bodies_that_push_into_lanes_overlap_nothing_and_sleep_changes_nothing) {
    long first = test_setting("FIRST_SEED", 1);
    for (long seed = first, end = first + test_setting("SEEDS", 8); seed < end; seed++)
        play_with_visitors((uint32_t)seed);
}

TEST(a_push_too_small_for_a_float_still_goes_down_a_queue) { play_with_visitors(50631); }

TEST(a_steady_step_on_lanes_allocates_nothing) {
    factory f = draw_factory(PLANT);
    for (int column = 1; column < 10; column++) put(&f, column, 3, 20);
    play(&f, 1200);
    long before = test_allocation_count();
    play(&f, 600);
    CHECK_EQUAL(test_allocation_count(), before);
    tl_world_destroy(f.world);
}
