#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "coroutines/digest.h"
#include "coroutines/notices.h"
#include "coroutines/schedule.h"
#include "support/test.h"

enum { FRAMES = 60, MARKS = 6 };

typedef struct notes {
    uint64_t random;
    double sum;
} notes;

static int below(uint64_t *random, int count) { return (int)(test_random(random) * count); }

static void say_goodbye(void *shared) { tl_emit(-1, ((notes *)shared)->sum); }

static void help(void *arg) {
    notes *shared = arg;
    TL_DEFER(say_goodbye, shared);
    int count = 1 + below(&shared->random, 200);
    int *numbers = tl_alloc((size_t)count * sizeof *numbers);
    for (int rounds = below(&shared->random, 5); rounds > 0; rounds--) {
        numbers[count - 1] += rounds;
        tl_wait_seconds(0.1 * below(&shared->random, 4));
        shared->sum += numbers[count - 1];
    }
}

static double wander(void *unused) {
    (void)unused;
    notes own = {.random = (uint64_t)tl_arg(0)};
    for (int round = 0; round < 8; round++) {
        tl_coroutine_id children[] = {tl_start(help, &own), tl_start(help, &own)};
        if (below(&own.random, 2)) own.sum += tl_race(children, 2);
        else tl_wait_frames(below(&own.random, 3));
        tl_emit(round, own.sum + children[0].slot + children[1].generation + (double)strlen(tl_arg_string(1)));
    }
    /* The children use `own`, so they end while it is there. */
    tl_wait_seconds(2);
    return own.sum;
}

static uint64_t take_notices(tl_coroutines *manager, uint64_t sum) {
    for (const tl_notice *notice = NULL; (notice = tl_notice_take(manager));) {
        CHECK(notice->kind == TL_NOTICE_MESSAGE || notice->kind == TL_NOTICE_RETURNED);
        sum = tl_hash_add_number(tl_hash_add(sum, (uint64_t)notice->number), notice->value);
        if (notice->kind == TL_NOTICE_RETURNED) tl_coroutines_remove(manager, notice->slot);
    }
    return sum;
}

/* Gives a hash of all that was heard. */
static uint64_t play_frame(tl_coroutines *manager, long seed, int frame) {
    static const tl_internal_native definition = {"wander", wander};
    if (frame % 5 == 0) {
        tl_argument arguments[] = {
            {.number = (double)(seed * FRAMES + frame)},
            {.kind = TL_ARGUMENT_STRING, .is_owned = true, .pointer = memcpy(malloc(3), "ab", 3), .length = 3},
        };
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the routine owns the string, and frees it. */
        uint32_t slot = tl_coroutines_add(manager, 0, false);
        CHECK(tl_routine_attach(manager, slot, &definition, arguments, 2, TL_STACK_DEFAULT));
        tl_routine_resume(manager, slot);
    }
    uint64_t sum = take_notices(manager, 0);
    tl_coroutines_begin_tick(manager, TL_PHASE_UPDATE, 0.25, 1);
    for (bool has_more = true; has_more; sum = take_notices(manager, sum)) has_more = tl_routine_run_due(manager);
    tl_coroutines_end_tick(manager);

    for (uint32_t i = 0; manager->store && i < manager->numbered.used; i++) {
        tl_digest digest;
        uint32_t root = tl_marks_root(manager, i);
        if (!root) continue;
        CHECK(tl_digest_family(manager, root, 0, &digest));
        sum = tl_hash_add(sum, digest.waits);
    }
    return tl_hash_add(sum, tl_digest_manager(manager));
}

static void destroy(tl_coroutines *manager) {
    tl_routine_drop_all(manager);
    tl_marks_untrack(manager);
    tl_coroutines_destroy(manager);
}

static tl_coroutines *begin(long seed, int frames) {
    tl_coroutines *manager = tl_coroutines_create(false);
    for (int frame = 0; frame < frames; frame++) play_frame(manager, seed, frame);
    return manager;
}

static uint8_t *save(tl_coroutines *manager) {
    CHECK(tl_marks_save(manager));
    return memcpy(malloc(manager->mark->size), manager->mark->bytes, manager->mark->size);
}

TEST(marked_and_rewound_in_any_order_coroutines_do_as_in_a_run_that_never_rewound) {
    for (long seed = 1; seed <= test_setting("SEEDS", 10); seed++) {
        uint64_t random = (uint64_t)seed;
        int frame = below(&random, 12);
        uint64_t expected[FRAMES];
        tl_coroutines *manager = begin(seed, frame);
        CHECK(tl_marks_track(manager));
        for (int i = frame; i < FRAMES; i++) expected[i] = play_frame(manager, seed, i);
        destroy(manager);

        manager = begin(seed, frame);
        CHECK(tl_marks_track(manager));
        uint8_t *marks[MARKS];
        int frames[MARKS];
        for (int i = 0; i < MARKS; i++) marks[i] = save(manager), frames[i] = frame;
        for (int turn = 0; turn < 200; turn++, frame++) {
            int chosen = below(&random, MARKS);
            if (frame == FRAMES || below(&random, 15) == 0) {
                CHECK(tl_coroutines_reserve_all(manager));
                tl_marks_load(manager, marks[chosen]);
                frame = frames[chosen];
            } else if (below(&random, 6) == 0) {
                free(marks[chosen]);
                marks[chosen] = save(manager);
                frames[chosen] = frame;
            }
            CHECKF(play_frame(manager, seed, frame) == expected[frame], "seed %ld, frame %d", seed, frame);
        }
        for (int i = 0; i < MARKS; i++) free(marks[i]);
        destroy(manager);
    }
}

TEST(without_memory_tracking_and_marking_fail_and_the_coroutines_go_on) {
    tl_coroutines *manager = begin(1, 12);
    CHECK(tl_marks_track(manager));
    uint64_t expected = play_frame(manager, 1, 12);
    destroy(manager);

    bool has_succeeded = false;
    for (long allowed = 0; !has_succeeded; allowed++) {
        manager = begin(1, 12);
        test_fail_allocations_after(allowed);
        has_succeeded = tl_marks_track(manager) && tl_marks_save(manager);
        test_fail_allocations_after(-1);
        CHECK(allowed > 0 || !has_succeeded);
        CHECK(tl_marks_track(manager) && play_frame(manager, 1, 12) == expected);
        destroy(manager);
    }
}
