/**
 * Coroutines as ordinary C functions, which may wait at any call depth.
 *
 * Every call here is for use inside a coroutine. Misuse (a bad argument, a wait in a deferred call) ends that
 * coroutine with an error that names the cause.
 */
#ifndef TICKLOOM_COROUTINE_H
#define TICKLOOM_COROUTINE_H

#include <tickloom/native.h>

/** Defines what JavaScript starts as `native('name', ...)`. The body returns a double, its result. */
#define TL_COROUTINE(name) TL_INTERNAL_NATIVE(name)

/** The values of `CoroutineExecutionAt`. */
typedef enum tl_phase {
    TL_PHASE_UPDATE = 0,
    TL_PHASE_POST_UPDATE = 1,
    TL_PHASE_PRE_UPDATE = 2,
    TL_PHASE_FIXED_UPDATE = 3,
} tl_phase;

/** Suspends until the next Update. In a task, ends one step. */
void tl_yield(void);
/** Suspends for scaled Update time; finite and not negative. */
void tl_wait_seconds(double seconds);
/** Suspends likewise, and gives how many whole periods have passed. Keeps the rest for the caller's next interval. */
int tl_wait_interval(double seconds);
/** Suspends for so many Updates, and at least one. */
void tl_wait_frames(int frames);
/** Suspends until the next tick of a phase. */
void tl_wait_phase(tl_phase phase);
/** Gives the oldest unread value of `coroutine.signal(value)`. With none, suspends until the Update after one. */
double tl_wait_signal(void);

/** Suspends, and asks `fn(arg)` once each Update until it holds. `fn` takes a pointer and gives a bool or an int. */
#define tl_wait_until(fn, arg) \
    do { \
        void *tl_until_arg = (void *)(arg); \
        for (tl_yield(); !(fn)(tl_until_arg); tl_yield()) tl_internal_set_polling(true); \
        tl_internal_set_polling(false); \
    } while (0)

/** Scaled seconds that the running tick covers; 0 outside a tick. */
double tl_delta(void);
/** Sends the handle a "message" event. A child's messages go to the handle of the coroutine it descends from. */
void tl_emit(int tag, double value);

/** Names a coroutine in one manager. All zero is null; an ended coroutine's id stays harmless. */
typedef struct tl_coroutine_id {
    uint32_t slot, generation;
} tl_coroutine_id;

typedef struct tl_coroutine_def {
    tl_fn *fn;
    void *arg;         /**< May point at the parent's locals, as long as they are in scope. */
    const char *name;  /**< For `inspect()`. Not copied. */
    size_t stack_size; /**< Bytes, up to 16 MiB; rounded up to a power of two, and to at least 256. */
} tl_coroutine_def;

/** Returns a definition with an 8 KiB stack and no function. Start every definition here. */
tl_coroutine_def tl_coroutine_def_default(void);
/** Runs `fn(arg)` as a child, up to its first wait. It pauses and ends with the caller, and shares its arguments. */
tl_coroutine_id tl_start(tl_fn *fn, void *arg);
/** `tl_start` with a name or a stack size. */
tl_coroutine_id tl_start_with(const tl_coroutine_def *def);
/** Suspends until a child of the caller has ended. If it fails meanwhile, the caller fails with the same error. */
void tl_join(tl_coroutine_id child);
/**
 * Suspends until the first of these children of the caller has ended, stops the rest, and gives its index. One that has
 * ended already wins at once. If the first to end fails, the caller fails with the same error.
 */
int tl_race(const tl_coroutine_id *children, int count);
/** Stops a coroutine, children first, and runs its deferred calls. One that is running ends at its next wait. */
void tl_stop(tl_coroutine_id id);
/** Whether a coroutine has yet to end. */
bool tl_is_alive(tl_coroutine_id id);

/* Serves tl_wait_until, and may change in any release. */
void tl_internal_set_polling(bool is_polling);

#endif
