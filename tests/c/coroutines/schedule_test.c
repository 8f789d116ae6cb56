#include "coroutines/schedule.h"
#include "support/test.h"

enum { MODELLED = 200 };

/* A countdown for each coroutine, in the order of starting. Times are eighths, so they are exact. */
typedef struct countdown {
    uint32_t slot, clock;
    double left;
    bool is_waiting, is_paused;
} countdown;

static uint32_t below(uint64_t *seed, uint32_t count) { return (uint32_t)(test_random(seed) * count); }

static void check_tick(tl_coroutines *manager, countdown *model, int count, tl_phase phase, double delta) {
    tl_coroutines_begin_tick(manager, phase, delta, 0.5);
    uint32_t due = 0;
    for (countdown *one = model; one < model + count; one++) {
        uint32_t own_phase = one->clock < TL_PHASE_COUNT ? one->clock : TL_PHASE_UPDATE;
        if (!one->slot || !one->is_waiting || one->is_paused || own_phase != phase) continue;
        one->left -= one->clock == TL_CLOCK_FRAMES ? 1 : one->clock == TL_CLOCK_REALTIME ? delta : delta / 2;
        if (one->left > 0) continue;
        CHECK(due < manager->walked->sorted);
        CHECK_EQUAL(tl_key_slot(manager->walked->keys[due++]), one->slot);
    }
    CHECK_EQUAL(manager->walked->sorted, due);
    tl_coroutines_end_tick(manager);
}

static void change(tl_coroutines *manager, countdown *one, uint64_t *seed) {
    uint32_t choice = below(seed, 12);
    uint32_t clock = below(seed, TL_CLOCK_COUNT);
    double duration = clock == TL_CLOCK_FRAMES ? below(seed, 9) : below(seed, 40) / 8.0;
    if (choice == 0) {
        tl_coroutines_remove(manager, one->slot);
        one->slot = 0;
    } else if (choice == 1) {
        tl_coroutines_unschedule(manager, one->slot);
        one->is_waiting = false;
    } else if (choice < 5) {
        test_fail_allocations_after(-1);
        CHECK(tl_coroutines_set_paused(manager, one->slot, one->is_paused = choice == 2));
    } else if (tl_coroutines_wait(manager, one->slot, clock, duration)) {
        *one = (countdown){one->slot, clock, duration, true, one->is_paused};
    }
}

TEST(each_tick_lists_what_is_due_in_start_order_even_when_memory_runs_out) {
    for (uint64_t round = 1; round <= 100; round++) {
        uint64_t seed = round;
        countdown model[MODELLED] = {0};
        tl_coroutines *manager = tl_coroutines_create(false);
        for (int step = 0, count = 0; step < 3000; step++) {
            test_fail_allocations_after(below(&seed, 4) ? -1 : (long)below(&seed, 2));
            if (count < MODELLED && below(&seed, 3) == 0) model[count++].slot = tl_coroutines_add(manager, 0, true);
            countdown *one = &model[below(&seed, count)];
            if (one->slot) change(manager, one, &seed);
            if (below(&seed, 8)) continue;
            test_fail_allocations_after(0);
            check_tick(manager, model, count, below(&seed, TL_PHASE_COUNT), below(&seed, 8) / 8.0);
        }
        test_fail_allocations_after(-1);
        tl_coroutines_destroy(manager);
    }
}

TEST(a_manager_that_cannot_be_made_leaks_nothing) {
    tl_coroutines *manager = NULL;
    long allowed = 0;
    for (; !manager; allowed++) {
        test_fail_allocations_after(allowed);
        manager = tl_coroutines_create(false);
    }
    CHECK(allowed > 10);
    tl_coroutines_destroy(manager);
}
