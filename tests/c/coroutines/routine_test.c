#include <stdlib.h>
#include <string.h>

#include "coroutines/notices.h"
#include "coroutines/routine.h"
#include "coroutines/schedule.h"
#include "support/test.h"

static char trail[64];
static int endings[TL_NOTICE_FAILED + 1];

static void leave(void *mark) { strncat(trail, mark, sizeof trail - strlen(trail) - 1); }

/* What the host does after each call. */
static void take_notices(tl_coroutines *manager) {
    for (const tl_notice *notice = NULL; (notice = tl_notice_take(manager));) {
        endings[notice->kind]++;
        if (notice->kind >= TL_NOTICE_RETURNED) tl_coroutines_remove(manager, notice->slot);
    }
}

static tl_coroutines *set_up(void) {
    trail[0] = '\0';
    memset(endings, 0, sizeof endings);
    return tl_coroutines_create(false);
}

static uint32_t start(tl_coroutines *manager, double (*body)(void *)) {
    uint32_t slot = tl_coroutines_add(manager, 0, false);
    CHECK(slot && tl_routine_attach(manager, slot, &(tl_internal_native){"test", body}, NULL, 0, TL_STACK_DEFAULT));
    tl_routine_resume(manager, slot);
    take_notices(manager);
    return slot;
}

static void tick(tl_coroutines *manager) {
    tl_coroutines_begin_tick(manager, TL_PHASE_UPDATE, 0.25, 1);
    for (bool has_more = true; has_more; take_notices(manager)) has_more = tl_routine_run_due(manager);
    tl_coroutines_end_tick(manager);
}

static void nap(void *mark) {
    TL_DEFER(leave, mark);
    tl_wait_seconds(0.5);
}

static double join_then_return(void *unused) {
    (void)unused;
    TL_DEFER(leave, "p");
    tl_coroutine_id first = tl_start(nap, "1");
    tl_start(nap, "2");
    tl_join(first);
    CHECK(!tl_is_alive(first));
    tl_join(first);
    tl_stop(first);
    return 0;
}

TEST(a_parent_resumes_straight_after_its_child_and_takes_the_others_with_it) {
    tl_coroutines *manager = set_up();
    start(manager, join_then_return);
    tick(manager);
    CHECK_EQUAL(manager->live, 3);
    tick(manager);
    CHECKF(strcmp(trail, "1p2") == 0, "%s", trail);
    CHECK(manager->live == 0 && endings[TL_NOTICE_RETURNED] == 1);
    tl_coroutines_destroy(manager);
}

TEST(stopping_runs_deferred_calls_children_first) {
    tl_coroutines *manager = set_up();
    tl_routine_stop(manager, start(manager, join_then_return));
    take_notices(manager);
    CHECKF(strcmp(trail, "12p") == 0, "%s", trail);
    CHECK(manager->live == 0 && endings[TL_NOTICE_STOPPED] == 1);
    tl_coroutines_destroy(manager);
}

/* A crowd that starts, stops, joins and fails at random. Each member holds a block that only its clean-up frees. */
static uint64_t seed;
static tl_coroutine_id crowd[16];
static int births, clean_ups;

static uint32_t below(uint32_t count) { return (uint32_t)(test_random(&seed) * count); }

static void clean_up(void *block) {
    free(block);
    clean_ups++;
    if (below(6) == 0) tl_stop(crowd[below(16)]);
    if (below(20) == 0) tl_fail("in clean-up");
}

static void member(void *unused) {
    births++;
    TL_DEFER(clean_up, malloc(8));
    tl_coroutine_id child = {0};
    for (uint32_t steps = below(12); steps > 0; steps--) {
        uint32_t choice = below(20);
        if (choice < 5 && births < 120) crowd[below(16)] = child = tl_start(member, unused);
        else if (choice < 7) tl_stop(crowd[below(16)]);
        else if (choice < 11) tl_join(child);
        else if (choice < 12 && below(3) == 0) tl_fail("at random");
        else if (choice < 15) tl_wait_seconds(below(4) / 4.0);
        else tl_yield();
    }
}

static double lead_crowd(void *unused) {
    member(unused);
    return 0;
}

TEST(however_a_crowd_meddles_each_member_is_cleaned_up_once) {
    long total = 0;
    for (long round = 1; round <= test_setting("SEEDS", 100); round++) {
        tl_coroutines *manager = set_up();
        seed = (uint64_t)round;
        births = clean_ups = 0;
        memset(crowd, 0, sizeof crowd);
        for (int i = 0; i < 8; i++) start(manager, lead_crowd);
        for (int i = 0; i < 5000 && manager->live; i++) tick(manager);
        CHECKF(manager->live == 0 && clean_ups == births, "seed %ld", round);
        CHECK_EQUAL(endings[TL_NOTICE_RETURNED] + endings[TL_NOTICE_STOPPED] + endings[TL_NOTICE_FAILED], 8);
        total += births;
        tl_coroutines_destroy(manager);
    }
    CHECK(total > 1000);
}

static double alternate_waits(void *unused) {
    for (;;) {
        TL_DEFER(free, unused);
        tl_yield();
        tl_wait_seconds(0.5);
        tl_emit(0, 0);
    }
    return 0;
}

TEST(steady_ticks_allocate_nothing) {
    tl_coroutines *manager = set_up();
    for (int i = 0; i < 50; i++) start(manager, alternate_waits);
    for (int i = 0; i < 10; i++) tick(manager);
    long before = test_allocation_count();
    for (int i = 0; i < 30; i++) tick(manager);
    CHECK_EQUAL(test_allocation_count(), before);
    CHECK_EQUAL(endings[TL_NOTICE_MESSAGE], 50 * 13);
    tl_routine_drop_all(manager);
    tl_coroutines_destroy(manager);
}
