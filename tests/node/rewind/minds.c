/* The C of the tests of rewinding. */
#include <stdlib.h>
#include <string.h>
#include <tickloom/tickloom.h>

static int wave;
TL_GLOBAL(wave);
static int unregistered;

static uint32_t next_random(uint32_t *state) {
    *state = *state * 1664525u + 1013904223u;
    return *state >> 16;
}

typedef struct notes {
    char tag; /* Leaves padding, which nothing writes. */
    double sum;
    uint32_t random;
} notes;

static void say_goodbye(void *arg) { tl_call("hear", "goodbye", ((notes *)arg)->sum); }

static void pause_somehow(notes *shared) {
    switch (next_random(&shared->random) % 5) {
    case 0: tl_yield(); break;
    case 1: tl_wait_seconds(0.01 * (next_random(&shared->random) % 9)); break;
    case 2: tl_wait_frames((int)(next_random(&shared->random) % 4)); break;
    case 3: tl_wait_phase(TL_PHASE_POST_UPDATE); break;
    default: shared->sum += tl_wait_interval(0.013);
    }
}

static __attribute__((noinline)) void go_deep(notes *shared, int depth) {
    volatile char unwritten[37];
    unwritten[depth] = 1;
    if (depth > 0) go_deep(shared, depth - 1);
    else pause_somehow(shared);
    shared->sum += unwritten[depth];
}

static void helper(void *arg) {
    notes *shared = arg;
    TL_DEFER(say_goodbye, shared);
    int count = 1 + (int)(next_random(&shared->random) % 90);
    double *numbers = tl_alloc(count * sizeof *numbers);
    for (int rounds = (int)(next_random(&shared->random) % 5); rounds > 0; rounds--) {
        numbers[rounds % count] += shared->sum;
        go_deep(shared, (int)(next_random(&shared->random) % 12));
        shared->sum = (int)(shared->sum + numbers[(rounds + 1) % count]) % 1000;
    }
}

/* Takes a seed, an object, a string and an array. Does a little of all that a coroutine can. */
TL_COROUTINE(wanderer) {
    notes own = {.random = (uint32_t)tl_arg(0)};
    int32_t *array = tl_arg_i32(3, NULL);
    tl_ref name = tl_call_ref("nameOf", tl_arg_ref(1));
    tl_coroutine_id last = {0};
    TL_DEFER(say_goodbye, &own);
    for (int round = 0; round < 25; round++) {
        switch (next_random(&own.random) % 8) {
        case 0: last = tl_start(helper, &own); break;
        case 1: tl_join(tl_start(helper, &own)); break;
        case 2: own.sum += tl_race((tl_coroutine_id[]){tl_start(helper, &own), tl_start(helper, &own)}, 2); break;
        case 3: tl_stop(last); break;
        case 4: own.sum += tl_wait_signal(); break;
        case 5:
            tl_release(name);
            name = tl_call_ref("nameOf", tl_arg_ref(1));
            break;
        case 6: own.sum += array[round % 3]++ + wave++; break;
        default: tl_call("hear", tl_ref_string(name), tl_arg_string(2), last.slot, last.generation);
        }
        tl_emit(round, own.sum);
        pause_somehow(&own);
    }
    return own.sum;
}

static void note_end(void *unused) { (void)unused, tl_call("hear", "deferred"); }

/* Emits its count in each frame, so many times. */
TL_COROUTINE(counter) {
    TL_DEFER(note_end, NULL);
    int count = 0;
    while (count < tl_arg(0)) {
        tl_yield();
        tl_emit(0, ++count);
    }
    return count;
}

TL_COROUTINE(sleeper) {
    tl_wait_seconds(tl_arg(0));
    return 1;
}

static void ask(void *unused) { (void)unused, tl_emit(1, tl_await("wait")); }

/* Awaits after two frames: itself, or with an argument in a child. */
TL_COROUTINE(asker) {
    tl_wait_frames(2);
    if (tl_arg_count()) tl_join(tl_start(ask, NULL));
    else ask(NULL);
    return 0;
}

TL_COROUTINE(calls_back) {
    for (;;) {
        tl_yield();
        tl_call("wait");
    }
}

/* Each of these keeps what the game tells it in one place. */
TL_COROUTINE(keeps_local) {
    for (double kept = 0;; kept += tl_call("wait")) {
        tl_yield();
        if (kept < 0) return kept;
    }
}

TL_COROUTINE(keeps_on_stack) {
    volatile double kept[3] = {0};
    for (;; tl_yield()) kept[1] += tl_call("wait");
}

TL_COROUTINE(keeps_allocated) {
    double *kept = tl_alloc(sizeof *kept);
    for (;; tl_yield()) *kept += tl_call("wait");
}

TL_COROUTINE(keeps_global) {
    for (;; tl_yield()) wave += (int)tl_call("wait");
}

TL_COROUTINE(keeps_waiting) {
    for (;;) tl_wait_seconds(tl_call("wait") / 1000);
}

TL_COROUTINE(forgets_a_global) {
    for (double kept = 0;; kept += ++unregistered) {
        tl_yield();
        if (kept < 0) return kept;
    }
}

TL_COROUTINE(mallocs) {
    static char *volatile text;
    tl_wait_frames(2);
    text = malloc(10);
    tl_yield();
    free(text);
    return 0;
}

TL_COROUTINE(frees_what_it_is_given) {
    static const uint8_t costs[4] = {1, 1, 1, 1};
    tl_cost_grid grid = {costs, 2, 2, TL_MOVES_FOUR};
    for (tl_line line; tl_line_of_sight(&grid, (tl_grid_point){0, 0}, (tl_grid_point){1, 1}, &line) == TL_OK;) {
        free(line.cells);
        char *volatile own = malloc(8);
        own = realloc(own, 16);
        own = realloc(own, 100000);
        free(own);
        tl_yield();
    }
    return 0;
}

TL_COROUTINE(overflows) {
    tl_yield();
    volatile char large[20000];
    memset((char *)large, 1, (size_t)tl_arg(0));
    return large[7];
}

TL_COROUTINE(fills) {
    for (float *numbers = tl_arg_f32(0, NULL);; tl_yield()) numbers[1]++;
}

/* Takes a body and a seed. Walks until it meets a wall, and hops or drops something now and then. */
TL_COROUTINE(patrol) {
    tl_world *world = tl_arg_world(0);
    tl_body_id body = tl_arg_body(0);
    uint32_t random = (uint32_t)tl_arg(1);
    for (double speed = 140;; speed = -speed) {
        if (tl_body_set_velocity(world, body, speed, -(double)(next_random(&random) % 200)) != TL_OK) return 0;
        tl_event met;
        if (!tl_wait_collision(world, body, TL_SIDE_LEFT | TL_SIDE_RIGHT, &met)) return 1;
        tl_emit(met.side, met.obstacle);
        tl_body_def def = tl_body_def_default();
        def.x = 100;
        def.y = 40;
        tl_body_id dropped;
        tl_body_create(world, &def, &dropped);
        tl_wait_seconds(0.01 * (next_random(&random) % 20));
        tl_body_destroy(world, dropped);
    }
}

/* A pooled sprite's behaviour: it curves for a while, and has the game put it away. */
TL_COROUTINE(shot) {
    tl_world *world = tl_arg_world(1);
    for (int frame = 0; frame < 30; frame++) {
        tl_body_set_velocity(world, tl_arg_body(1), 200 - 9 * frame, -100 + 11 * frame);
        tl_yield();
    }
    tl_call("putAway", tl_arg_ref(0));
    return 0;
}

TL_COROUTINE(counts_steps) {
    for (;;) tl_wait_phase(TL_PHASE_FIXED_UPDATE);
}
