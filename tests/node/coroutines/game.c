/* The C coroutines of natives.test.mjs and faults.test.mjs. */
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tickloom/tickloom.h>

#define NOINLINE __attribute__((noinline))

TL_IMPORT(note) void note(int value);
/* Runs whatever the test has set. */
TL_IMPORT(hook) double hook(double value);

static volatile int zero, sink;
static void *volatile escaped;

static void note_local(void *local) { note(*(int *)local); }

TL_COROUTINE(count_down) {
    for (int n = (int)tl_arg(0); n > 0; n--) {
        tl_emit(1, n);
        tl_wait_seconds(1.0);
    }
    return 42;
}

static int reaches_three(int *asked) { return ++*asked == 3; }

TL_COROUTINE(every_wait) {
    int asked = 0;
    tl_wait_frames(2);
    tl_emit(1, tl_delta());
    tl_wait_phase(TL_PHASE_POST_UPDATE);
    tl_emit(2, tl_delta());
    tl_wait_until(reaches_three, &asked);
    return asked;
}

TL_COROUTINE(echo_signals) {
    for (;;) tl_emit(0, tl_wait_signal());
}

TL_COROUTINE(idle) {
    for (;;) tl_yield();
}

/* Sums a Uint8Array and doubles a Float32Array, a tick from now. */
TL_COROUTINE(use_arrays) {
    size_t length = 0;
    double sum = tl_arg_count();
    tl_yield();
    const uint8_t *bytes = tl_arg_u8(0, &length);
    for (size_t i = 0; i < length; i++) sum += bytes[i];
    float *floats = tl_arg_f32(1, &length);
    for (size_t i = 0; i < length; i++) floats[i] *= 2;
    return sum;
}

TL_COROUTINE(print) {
    printf("héllo %d", (int)tl_arg(0));
    tl_yield();
    printf(", %.1f\n", 2.5);
    (void)fprintf(stderr, "oh\n");
    return 0;
}

TL_COROUTINE(calls_hook) {
    int mark = 7;
    TL_DEFER(note_local, &mark);
    tl_yield();
    note((int)hook(1));
    tl_yield();
    note(2);
    return 3;
}

static void count_for_ever(void *count) {
    TL_DEFER(note_local, count);
    for (;; tl_yield()) ++*(int *)count;
}

static void traps_later(void *unused) {
    (void)unused;
    tl_yield();
    abort();
}

TL_COROUTINE(parent) {
    int mark = -1;
    int count = 0;
    TL_DEFER(note_local, &mark);
    tl_coroutine_def def = tl_coroutine_def_default();
    def.fn = count_for_ever;
    def.arg = &count;
    def.name = "counter";
    tl_join(tl_start_with(&def));
    return 0;
}

TL_COROUTINE(has_trapping_child) {
    tl_coroutine_id child = tl_start(traps_later, NULL);
    if (tl_arg(0)) tl_join(child);
    tl_wait_frames(2);
    return 5;
}

/* ---- Locals of every kind must survive a wait, among others that scribble on the stacks they borrow. */

static NOINLINE void fill(char *bytes, int size, int seed) {
    escaped = bytes;
    for (int i = 0; i < size; i++) bytes[i] = (char)(seed + i);
    escaped = NULL;
}

static NOINLINE bool holds(const char *bytes, int size, int seed) {
    for (int i = 0; i < size; i++) {
        if (bytes[i] != (char)(seed + i)) return false;
    }
    return true;
}

static bool survives(char *bytes, int size, int seed) {
    fill(bytes, size, seed);
    tl_wait_frames(2);
    return holds(bytes, size, seed);
}

static NOINLINE void scribble(int seed) {
    char junk[4096];
    fill(junk, sizeof junk, seed);
}

TL_COROUTINE(scribbler) {
    for (;; tl_yield()) scribble((int)tl_arg(0));
}

TL_COROUTINE(keeps_array) {
    _Alignas(64) char bytes[64];
    return survives(bytes, sizeof bytes, (int)tl_arg(0)) && (uintptr_t)bytes % 64 == 0;
}

TL_COROUTINE(keeps_late_vla) {
    int seed = (int)tl_arg(0);
    tl_yield();
    char bytes[100 + seed];
    return survives(bytes, 100 + seed, seed);
}

TL_COROUTINE(keeps_late_alloca) {
    int seed = (int)tl_arg(0);
    tl_yield();
    return survives(alloca(100 + seed), 100 + seed, seed);
}

static int slow_order(const void *a, const void *b) {
    tl_yield();
    return *(const int *)a - *(const int *)b;
}

TL_COROUTINE(keeps_order_in_qsort) {
    int values[7];
    for (int i = 0; i < 7; i++) values[i] = (i * 3 + (int)tl_arg(0)) % 7;
    qsort(values, 7, sizeof *values, slow_order);
    return memcmp(values, (int[]){0, 1, 2, 3, 4, 5, 6}, sizeof values) == 0;
}

static NOINLINE int sum_down(int depth) {
    if (depth == 0) {
        tl_yield();
        return 0;
    }
    int below = sum_down(depth - 1);
    sink = below;
    return below + depth;
}

TL_COROUTINE(keeps_recursion) {
    int depth = 100 + (int)tl_arg(0);
    return 2 * sum_down(depth) == depth * (depth + 1);
}

TL_COROUTINE(keeps_all_through_growth) {
    char bytes[64];
    void *block = escaped = malloc(1 << 21);
    TL_DEFER(free, block);
    return survives(bytes, sizeof bytes, (int)tl_arg(0));
}

/* ---- Faults. Each waits once, and then goes wrong with a deferred call pending. */

#define FAULT(name, statement) \
    TL_COROUTINE(name) { \
        int mark = 7; \
        TL_DEFER(note_local, &mark); \
        tl_yield(); \
        statement; \
        return 0; \
    }

static NOINLINE void eat_stack(int seed) {
    char bytes[100];
    fill(bytes, sizeof bytes, seed);
    if (!zero) eat_stack(seed + 1);
    sink = holds(bytes, sizeof bytes, seed);
}

static NOINLINE int leaf_with_vla(int size) {
    volatile char bytes[size];
    for (int i = 0; i < size; i++) bytes[i] = 1;
    return bytes[0] == 1;
}

static NOINLINE void recurse(void) {
    if (!zero) recurse();
    sink = 1;
}

static void waits(void *unused) {
    (void)unused;
    tl_wait_seconds(1);
}

static void starts_itself(void *unused) { tl_join(tl_start(starts_itself, unused)); }

FAULT(overflows, eat_stack(0))
FAULT(overflows_in_a_leaf, sink = leaf_with_vla(20000 + zero))
FAULT(suspends_too_deep, sink = sum_down(6000))
FAULT(recurses_for_ever, recurse())
FAULT(aborts, abort())
FAULT(exits, exit(3))
FAULT(divides_by_zero, sink = sink / zero)
FAULT(writes_far_away, *(volatile int *)(uintptr_t)(0xfffffff0U + zero) = 1)
FAULT(gives_up, tl_fail("no way out"))
FAULT(lacks_an_argument, sink = (int)tl_arg(12))
FAULT(waits_backwards, tl_wait_seconds(-1))
FAULT(waits_in_clean_up, { TL_DEFER(waits, NULL); })

TL_COROUTINE(starts_for_ever) {
    starts_itself(NULL);
    return 0;
}

TL_COROUTINE(witness) {
    char bytes[64];
    int seed = (int)tl_arg(0);
    fill(bytes, sizeof bytes, seed);
    for (;;) {
        tl_yield();
        note(holds(bytes, sizeof bytes, seed) ? seed : -1);
    }
}

static void release_hoard(void *hoard) {
    for (void *block = *(void **)hoard, *next = NULL; block; block = next) {
        next = *(void **)block;
        free(block);
    }
}

/* From the next tick on, holds all the memory that there is. */
TL_COROUTINE(hoard_memory) {
    void *hoard = NULL;
    TL_DEFER(release_hoard, &hoard);
    for (;;) {
        tl_yield();
        for (size_t size = 1 << 28; size >= sizeof(void *); size /= 2) {
            for (void **block = NULL; (block = malloc(size)); hoard = block) *block = hoard;
        }
    }
}

TL_COROUTINE(count_periods) {
    for (;;) tl_emit(0, tl_wait_interval(tl_arg(0)));
}
