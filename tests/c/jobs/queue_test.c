#include "jobs/queue.h"

#include <math.h>

#include "support.h"

TEST(tasks_run_by_priority_then_in_the_order_added_whatever_is_removed) {
    enum { SLOTS = 64 };
    for (uint64_t start = 1; start <= (uint64_t)test_setting("SEEDS", 40); start++) {
        uint64_t seed = start;
        tl_tasks *tasks = tl_tasks_create(false, true);
        tl_task *live[SLOTS] = {0};
        int priorities[SLOTS] = {0}, ages[SLOTS] = {0};
        for (int round = 0; round < 500; round++) {
            int slot = random_below(&seed, SLOTS);
            if (live[slot]) tl_tasks_remove(tasks, live[slot]);
            priorities[slot] = random_below(&seed, 5) - 2;
            ages[slot] = round;
            live[slot] = live[slot] ? NULL : tl_tasks_add(tasks, priorities[slot]);

            int first = -1;
            for (int i = 0; i < SLOTS; i++) {
                if (!live[i]) continue;
                bool ties = first >= 0 && priorities[i] == priorities[first];
                if (first < 0 || priorities[i] > priorities[first] || (ties && ages[i] < ages[first])) first = i;
            }
            CHECKF(tl_tasks_begin(tasks, 4, 0) == (first < 0 ? NULL : live[first]), "seed %d", (int)start);
        }
        tl_tasks_destroy(tasks);
    }
}

TEST(a_fair_queue_gives_equal_time_to_tasks_with_unequal_steps) {
    const double step_times[] = {0.01, 0.7, 9};
    double spent[3] = {0}, now = 0;
    tl_tasks *tasks = tl_tasks_create(true, false);
    tl_task *equals[3];
    for (int i = 0; i < 3; i++) equals[i] = tl_tasks_add(tasks, 0);
    tl_task *lower = tl_tasks_add(tasks, -1);

    for (int tick = 0; tick < 300; tick++) {
        now += 12;
        for (tl_task *task = tl_tasks_begin(tasks, 4, now); task; task = tl_tasks_next(tasks, now)) {
            CHECK(task != lower);
            int i = task == equals[0] ? 0 : task == equals[1] ? 1 : 2;
            spent[i] += step_times[i];
            now += step_times[i];
        }
    }
    CHECK(spent[0] > 300);
    CHECK_NEAR(spent[1], spent[0], 10);
    CHECK_NEAR(spent[2], spent[0], 10);
    tl_tasks_destroy(tasks);
}

/* Runs one tick of steps that take `step_time`, on a clock rounded down to `resolution`. Gives the time it took. */
static double tick_length(double step_time, double resolution, int *readings) {
    tl_tasks *tasks = tl_tasks_create(false, true);
    tl_tasks_add(tasks, 0);
    double now = 0;
    *readings = 0;
    for (tl_task *task = tl_tasks_begin(tasks, 4, 0); task; ++*readings) {
        CHECK(tasks->steps.stride <= TL_MAX_STEP_STRIDE);
        now += tasks->steps.stride * step_time;
        task = tl_tasks_next(tasks, floor(now / resolution) * resolution);
    }
    tl_tasks_destroy(tasks);
    return now;
}

TEST(tiny_steps_share_a_reading_and_slow_ones_do_not) {
    int readings = 0;
    CHECK_NEAR(tick_length(0.0001, 1e-9, &readings), 4, 0.002);
    CHECK(readings < 40000 / 15);
    CHECK_NEAR(tick_length(0.3, 1e-9, &readings), 4.2, 1e-9);
    CHECK_EQUAL(readings, 14);
}

TEST(a_coarse_clock_costs_at_most_twice_its_resolution) {
    const double resolutions[] = {0.005, 0.1, 1};
    for (int i = 0; i < 3; i++) {
        for (int size = 1; size < 90; size++) {
            int readings = 0;
            double step_time = 0.0003 * size * size;
            double overshoot = tick_length(step_time, resolutions[i], &readings) - 4;
            CHECK(overshoot > -1e-6);
            CHECKF(overshoot <= step_time + 2 * (resolutions[i] + TL_READING_INTERVAL), "step %g", step_time);
        }
    }
}

TEST(a_new_task_starts_with_a_reading_after_each_step) {
    tl_tasks *tasks = tl_tasks_create(false, true);
    tl_tasks_add(tasks, 0);
    tl_task *first = tl_tasks_begin(tasks, 4, 0);
    for (int i = 0; i < 10; i++) tl_tasks_next(tasks, 0);
    CHECK_EQUAL(tasks->steps.stride, TL_MAX_STEP_STRIDE);
    tl_tasks_remove(tasks, first);
    tl_tasks_add(tasks, 0);
    CHECK(tl_tasks_next(tasks, 0));
    CHECK_EQUAL(tasks->steps.stride, 1);
    tl_tasks_destroy(tasks);
}

TEST(a_clock_that_gives_nonsense_ends_the_tick) {
    tl_tasks *tasks = tl_tasks_create(true, true);
    tl_tasks_add(tasks, 0);
    tl_tasks_add(tasks, 0);
    for (int i = 0; i < 5; i++) {
        CHECK(tl_tasks_begin(tasks, 1e308, i % 2 ? NAN : 0));
        CHECK(!tl_tasks_next(tasks, INFINITY));
    }
    tl_tasks_destroy(tasks);
}

TEST(a_queue_that_runs_out_of_memory_keeps_its_tasks) {
    tl_tasks *tasks = tl_tasks_create(false, true);
    tl_task *first = tl_tasks_add(tasks, 0);
    test_fail_allocations_after(0);
    CHECK(!tl_tasks_create(false, true));
    CHECK(!tl_tasks_add(tasks, 1));
    test_fail_allocations_after(-1);
    CHECK(tl_tasks_begin(tasks, 4, 0) == first);
    tl_tasks_destroy(tasks);
}
