/* The calls of script.h, tl_race and tl_alloc, against a host that is written in C. */
#include <string.h>

#include "coroutines/notices.h"
#include "coroutines/routine.h"
#include "coroutines/schedule.h"
#include "fiber/belongings.h"
#include "fiber/host.h"
#include "support/test.h"

enum { MOST_REFS = 1 << 14, MOST_SLOTS = 512 };

static tl_coroutines *manager;
static uint64_t seed;
static tl_coroutine_id crowd[16];
static int births, clean_ups, awaits, abandons;

static struct {
    const tl_invocation *owner;
    char *text;
} refs[MOST_REFS];
static int ref_count, live_refs;
/* By slot: a child of the host's own that the coroutine waits for. */
static uint32_t errands[MOST_SLOTS];
static struct {
    uint32_t kinds;
    double values[8];
} last_call;

static uint32_t below(uint32_t count) { return (uint32_t)(test_random(&seed) * count); }

static double result_for(const tl_invocation *owner) {
    if (!owner) return 42;
    CHECK(++ref_count < MOST_REFS);
    refs[ref_count].owner = owner;
    refs[ref_count].text = NULL;
    live_refs++;
    return ref_count;
}

double tl_host_call(const tl_invocation *owner, TL_INTERNAL_PARAMETERS) {
    if (strcmp(name, "throw") == 0) tl_fail("thrown");
    last_call.kinds = kinds;
    memcpy(last_call.values, (double[]){a, b, c, d, e, f, g, h}, sizeof last_call.values);
    return result_for(owner);
}

void tl_host_await(uint32_t slot, uint32_t handle, bool has_waited_between, TL_INTERNAL_PARAMETERS) {
    (void)has_waited_between;
    CHECK(slot < MOST_SLOTS && manager->entries[handle].routine->has_handle);
    tl_host_call(NULL, name, kinds, a, b, c, d, e, f, g, h);
    awaits++;
    if (a == 0) {
        tl_routine_resume(manager, slot);
        return;
    }
    errands[slot] = tl_coroutines_add(manager, slot, true);
    CHECK(tl_coroutines_wait(manager, slot, TL_CLOCK_FRAMES, a));
}

static void end_errand(uint32_t slot) {
    if (errands[slot]) tl_coroutines_remove(manager, errands[slot]);
    errands[slot] = 0;
}

double tl_host_take_result(uint32_t slot, const tl_invocation *owner, const char *name) {
    CHECK(!errands[slot]);
    if (strcmp(name, "reject") == 0) tl_fail("rejected");
    return result_for(owner);
}

/* Its clean-up meddles, as a generator's may. */
bool tl_host_abandon(uint32_t slot) {
    abandons += errands[slot] != 0;
    end_errand(slot);
    tl_stop(crowd[below(16)]);
    return true;
}

const char *tl_host_ref_string(double id) {
    char **text = &refs[(int)id].text;
    if (!*text) *text = memcpy(tl_belongings_alloc((tl_invocation *)refs[(int)id].owner, 5), "text", 5);
    return *text;
}

void *tl_host_release(double id) {
    CHECK(refs[(int)id].owner != NULL);
    refs[(int)id].owner = NULL;
    live_refs--;
    return refs[(int)id].text;
}

void tl_host_release_all(const tl_invocation *owner) {
    for (int id = 1; id <= ref_count; id++) {
        if (refs[id].owner == owner) tl_host_release(id);
    }
}

static double result;

static void take_notices(void) {
    for (const tl_notice *taken = NULL; (taken = tl_notice_take(manager));) {
        tl_notice notice = *taken;
        if (notice.kind == TL_NOTICE_RETURNED) result = notice.value;
        if (notice.kind >= TL_NOTICE_RETURNED) tl_coroutines_remove(manager, notice.slot);
        if (notice.kind != TL_NOTICE_DUE) continue;
        end_errand(notice.slot);
        tl_routine_resume(manager, notice.slot);
    }
}

static void set_up(uint64_t first_seed) {
    manager = tl_coroutines_create(false);
    seed = first_seed;
    births = clean_ups = ref_count = 0;
    memset(crowd, 0, sizeof crowd);
}

static void start(double (*body)(void *)) {
    uint32_t slot = tl_coroutines_add(manager, 0, false);
    CHECK(slot && tl_routine_attach(manager, slot, &(tl_internal_native){"test", body}, NULL, 0, TL_STACK_DEFAULT));
    tl_routine_resume(manager, slot);
    take_notices();
}

static void play_out(void) {
    for (int i = 0; i < 5000 && manager->live; i++) {
        tl_coroutines_begin_tick(manager, TL_PHASE_UPDATE, 0.25, 1);
        for (bool has_more = true; has_more; take_notices()) has_more = tl_routine_run_due(manager);
        tl_coroutines_end_tick(manager);
    }
    CHECK(manager->live == 0 && live_refs == 0);
    tl_coroutines_destroy(manager);
}

static double pass_arguments(void *unused) {
    (void)unused;
    char text[] = "text";
    int evaluations = 0;
    tl_ref ref = tl_call_ref("make");
    CHECK_EQUAL(last_call.kinds, 0);
    tl_call("take", ++evaluations, (bool)2, text, (const char *)text, ref, 0.5F, 'a', -3LL);
    CHECK(evaluations == 1 && last_call.kinds == 011143321);
    CHECK((uintptr_t)last_call.values[2] == (uintptr_t)text && last_call.values[4] == 1 && last_call.values[7] == -3);
    return tl_await("wait", 2);
}

TEST(each_argument_is_evaluated_once_and_travels_with_its_kind) {
    set_up(1);
    start(pass_arguments);
    play_out();
    CHECK_EQUAL(result, 42);
}

static void sleep_frames(void *frames) { tl_await("wait", *(int *)frames); }

static double race_three(void *unused) {
    (void)unused;
    tl_coroutine_id arms[3];
    for (int i = 0; i < 3; i++) arms[i] = tl_start(sleep_frames, &(int){i == 1 ? 2 : 9});
    int winner = tl_race(arms, 3);
    CHECK(!tl_is_alive(arms[0]) && !tl_is_alive(arms[2]) && manager->live == 1);
    return winner;
}

TEST(a_race_gives_the_first_to_end_and_has_stopped_the_rest) {
    set_up(1);
    start(race_three);
    play_out();
    CHECK_EQUAL(result, 1);
}

static double count_periods(void *unused) {
    (void)unused;
    int periods = 0;
    for (int tick = 0; tick < 8; tick++) periods += tl_wait_interval(0.1);
    return periods;
}

TEST(intervals_keep_their_rest) {
    set_up(1);
    start(count_periods);
    play_out();
    CHECK_EQUAL(result, 20);
}

static void clean_up(void *block) {
    CHECK(((char *)block)[6] == 1);
    clean_ups++;
    CHECK(strcmp(tl_ref_string(tl_call_ref("make")), "text") == 0);
}

static void member(void *unused) {
    births++;
    char *block = tl_alloc(7);
    CHECK(block[6]++ == 0);
    TL_DEFER(clean_up, block);
    tl_coroutine_id children[2] = {0};
    for (uint32_t steps = below(12); steps > 0; steps--) {
        uint32_t choice = below(24);
        if (choice < 7 && births < 120) crowd[below(16)] = children[below(2)] = tl_start(member, unused);
        else if (choice < 9) tl_stop(crowd[below(16)]);
        else if (choice < 13) tl_race(children, 1 + (int)below(2));
        else if (choice < 14) tl_await(below(2) ? "throw" : "reject", 1);
        else if (choice < 16) tl_yield();
        else {
            tl_ref ref = tl_await_ref("wait", below(4));
            if (below(2)) CHECK(strlen(tl_ref_string(ref)) == 4);
            if (below(2)) tl_release(ref);
        }
    }
}

static double lead_crowd(void *unused) {
    member(unused);
    return 0;
}

TEST(however_a_crowd_awaits_and_races_all_that_it_gathered_is_given_back) {
    awaits = abandons = 0;
    for (long round = 1; round <= test_setting("SEEDS", 200); round++) {
        set_up((uint64_t)round);
        for (int i = 0; i < 8; i++) start(lead_crowd);
        play_out();
        CHECKF(clean_ups == births, "seed %ld", round);
    }
    CHECK(awaits > 1000 && abandons > 100);
}
