#include <math.h>
#include <stddef.h>
#include <tickloom/turns.h>

#include "support/test.h"

static tl_turn_queue *queue_of(uint32_t count, bool exact) {
    tl_turn_queue *queue = tl_turn_queue_create(exact);
    for (uint32_t item = 1; item <= count; item++) CHECK_EQUAL(tl_turn_queue_add(queue, item, 0), TL_OK);
    return queue;
}

TEST(turns_come_by_delay_and_then_by_arrival) {
    tl_turn_queue *queue = tl_turn_queue_create(false);
    const double delays[] = {5, 2, 5, -1, INFINITY};
    for (uint32_t item = 0; item < 5; item++) CHECK_EQUAL(tl_turn_queue_add(queue, item, delays[item]), TL_OK);

    CHECK_EQUAL(tl_turn_queue_next(queue), 3);
    CHECK_EQUAL(tl_turn_queue_time(queue), 0);
    CHECK_EQUAL(tl_turn_queue_next(queue), 1);
    CHECK_EQUAL(tl_turn_queue_delay_of(queue, 2), 3);
    CHECK(isnan(tl_turn_queue_delay_of(queue, 1)));
    CHECK_EQUAL(tl_turn_queue_next(queue), 0);
    CHECK_EQUAL(tl_turn_queue_next(queue), 2);
    CHECK_EQUAL(tl_turn_queue_next(queue), TL_NO_TURN);
    CHECK_EQUAL(tl_turn_queue_count(queue), 1);

    tl_turn_queue_clear(queue);
    CHECK_EQUAL(tl_turn_queue_count(queue), 0);
    CHECK_EQUAL(tl_turn_queue_time(queue), 5);
    tl_turn_queue_destroy(queue);
}

enum { MODEL_SIZE = 100 };

/* Items in order of arrival, with the absolute time that each is due. */
typedef struct model {
    uint32_t items[MODEL_SIZE];
    double due[MODEL_SIZE];
    uint32_t count;
} model;

static uint32_t take_from(model *plain, uint32_t index) {
    uint32_t item = plain->items[index];
    plain->count--;
    for (uint32_t i = index; i < plain->count; i++) {
        plain->items[i] = plain->items[i + 1];
        plain->due[i] = plain->due[i + 1];
    }
    return item;
}

static uint32_t first_in(const model *plain) {
    uint32_t first = 0;
    for (uint32_t i = 1; i < plain->count; i++) {
        if (plain->due[i] < plain->due[first]) first = i;
    }
    return first;
}

TEST(with_removals_and_whole_delays_it_equals_a_plain_list) {
    for (long seed = 1; seed <= test_setting("SEEDS", 50); seed++) {
        uint64_t random = (uint64_t)seed;
        tl_turn_queue *queue = tl_turn_queue_create(false);
        model plain = {0};
        double now = 0;
        for (uint32_t step = 0; step < 2000; step++) {
            double choice = test_random(&random);
            if (plain.count == 0 || (choice < 0.55 && plain.count < MODEL_SIZE)) {
                double delay = floor(test_random(&random) * 6);
                CHECK_EQUAL(tl_turn_queue_add(queue, step, delay), TL_OK);
                plain.items[plain.count] = step;
                plain.due[plain.count++] = now + delay;
            } else if (choice < 0.75) {
                uint32_t item = take_from(&plain, (uint32_t)(test_random(&random) * plain.count));
                CHECK(tl_turn_queue_remove(queue, item));
                CHECK(!tl_turn_queue_remove(queue, item));
            } else {
                uint32_t first = first_in(&plain);
                now = plain.due[first];
                CHECKF(tl_turn_queue_next(queue) == take_from(&plain, first), "seed %ld, step %u", seed, step);
                CHECK_EQUAL(tl_turn_queue_time(queue), now);
            }
        }
        tl_turn_queue_destroy(queue);
    }
}

TEST(exact_removal_never_buries_a_turn_under_endless_waits) {
    tl_turn_queue *queue = tl_turn_queue_create(true);
    const double delays[] = {1, INFINITY, 2, INFINITY, INFINITY, 3, 4};
    for (uint32_t item = 0; item < 7; item++) CHECK_EQUAL(tl_turn_queue_add(queue, item, delays[item]), TL_OK);
    CHECK(tl_turn_queue_remove(queue, 3));

    const uint32_t expected[] = {0, 2, 5, 6, TL_NO_TURN};
    for (int i = 0; i < 5; i++) CHECK_EQUAL(tl_turn_queue_next(queue), expected[i]);
    tl_turn_queue_destroy(queue);
}

TEST(negative_delays_sort_as_numbers_and_the_two_zeros_tie) {
    tl_turn_queue *queue = tl_turn_queue_create(false);
    const double delays[] = {0.0, -1, -0.0, 0.0, -INFINITY, -2, -1, 5e-324};
    for (uint32_t item = 0; item < 8; item++) CHECK_EQUAL(tl_turn_queue_add(queue, item, delays[item]), TL_OK);

    const uint32_t expected[] = {4, 5, 1, 6, 0, 2, 3, 7};
    for (int i = 0; i < 8; i++) CHECK_EQUAL(tl_turn_queue_next(queue), expected[i]);
    tl_turn_queue_destroy(queue);
}

TEST(bad_arguments_change_nothing) {
    tl_turn_queue *queue = queue_of(1, false);
    uint32_t next = 7;
    CHECK_EQUAL(tl_turn_queue_add(queue, 2, NAN), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_turn_queue_add(queue, TL_NO_TURN, 1), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_turn_queue_add(NULL, 2, 1), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_turn_queue_cycle(queue, 2, NAN, &next), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_turn_queue_cycle(queue, 2, 1, NULL), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_turn_queue_load(queue, 0, NULL, 1), TL_ERR_ARGUMENT);
    CHECK_EQUAL(next, 7);
    CHECK_EQUAL(tl_turn_queue_count(queue), 1);
    tl_turn_queue_destroy(queue);
    tl_turn_queue_destroy(NULL);
}

TEST(running_out_of_memory_leaves_the_queue_usable) {
    test_fail_allocations_after(0);
    CHECK(tl_turn_queue_create(false) == NULL);
    for (long allowed = 0; allowed < 3; allowed++) {
        test_fail_allocations_after(-1);
        tl_turn_queue *queue = queue_of(16, false);
        test_fail_allocations_after(allowed);
        CHECK_EQUAL(tl_turn_queue_add(queue, 17, 0), TL_ERR_MEMORY);
        test_fail_allocations_after(-1);
        CHECK_EQUAL(tl_turn_queue_add(queue, 17, 0), TL_OK);
        for (uint32_t item = 1; item <= 17; item++) CHECK_EQUAL(tl_turn_queue_next(queue), item);
        tl_turn_queue_destroy(queue);
    }
}

TEST(a_full_queue_refuses_one_more) {
    tl_turn_queue *queue = queue_of(TL_MAX_TURNS, false);
    CHECK_EQUAL(tl_turn_queue_add(queue, 0, 0), TL_ERR_FULL);
    CHECK_EQUAL(tl_turn_queue_next(queue), 1);
    CHECK_EQUAL(tl_turn_queue_add(queue, 0, 0), TL_OK);

    uint32_t next = 0;
    CHECK_EQUAL(tl_turn_queue_cycle(queue, 1, 0, &next), TL_OK);
    CHECK_EQUAL(next, 2);
    tl_turn_queue_destroy(queue);
}

TEST(turns_go_on_in_a_queue_that_cannot_grow) {
    tl_turn_queue *queue = queue_of(16, false);
    test_fail_allocations_after(0);
    uint32_t actor = 17;
    for (uint32_t turn = 0; turn < 40; turn++) {
        CHECK_EQUAL(tl_turn_queue_cycle(queue, actor, 1, &actor), TL_OK);
        CHECK_EQUAL(actor, turn % 17 + 1);
    }
    tl_turn_queue_destroy(queue);
}

TEST(steady_turns_allocate_nothing) {
    tl_turn_queue *queue = queue_of(32, false);
    uint32_t actor = tl_turn_queue_next(queue);
    long allocations = test_allocation_count();
    for (int turn = 0; turn < 1000; turn++) CHECK_EQUAL(tl_turn_queue_cycle(queue, actor, 1.0 / actor, &actor), TL_OK);
    CHECK_EQUAL(test_allocation_count(), allocations);
    tl_turn_queue_destroy(queue);
}

TEST(a_loaded_queue_goes_on_as_the_saved_one_does) {
    tl_turn_queue *saved = queue_of(20, false);
    uint32_t actor = tl_turn_queue_next(saved);
    for (int turn = 0; turn < 100; turn++) CHECK_EQUAL(tl_turn_queue_cycle(saved, actor, 3.0 / actor, &actor), TL_OK);
    tl_turn turns[19];
    tl_turn_queue_save(saved, turns);
    tl_turn_queue *loaded = queue_of(3, false);
    CHECK_EQUAL(tl_turn_queue_load(loaded, tl_turn_queue_time(saved), turns, 19), TL_OK);

    for (int turn = 0; turn < 2000; turn++) {
        uint32_t twin = 0;
        CHECK_EQUAL(tl_turn_queue_cycle(loaded, actor, 3.0 / actor, &twin), TL_OK);
        CHECK_EQUAL(tl_turn_queue_cycle(saved, actor, 3.0 / actor, &actor), TL_OK);
        CHECK_EQUAL(twin, actor);
        CHECK_EQUAL(tl_turn_queue_time(loaded), tl_turn_queue_time(saved));
    }
    tl_turn_queue_destroy(saved);
    tl_turn_queue_destroy(loaded);
}

TEST(a_damaged_save_is_refused_whole) {
    tl_turn_queue *queue = queue_of(1, false);
    const tl_turn damaged[] = {{NAN, 2, 9}, {1, UINT64_MAX, 9}, {1, 2, TL_NO_TURN}};
    for (int i = 0; i < 3; i++) {
        const tl_turn turns[] = {{0, 1, 8}, damaged[i]};
        CHECK_EQUAL(tl_turn_queue_load(queue, 5, turns, 2), TL_ERR_CORRUPT);
    }
    CHECK_EQUAL(tl_turn_queue_load(queue, NAN, NULL, 0), TL_ERR_CORRUPT);
    CHECK_EQUAL(tl_turn_queue_load(queue, 5, damaged, TL_MAX_TURNS + 1), TL_ERR_FULL);
    CHECK_EQUAL(tl_turn_queue_time(queue), 0);
    CHECK_EQUAL(tl_turn_queue_next(queue), 1);
    tl_turn_queue_destroy(queue);
}
