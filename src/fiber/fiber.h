/* A function that can be suspended at any call depth: Asyncify in wasm, ucontext natively. */
#ifndef TL_FIBER_FIBER_H
#define TL_FIBER_FIBER_H

#include <tickloom/native.h>

#include "fiber/spans.h"
#include "fiber/store.h"

enum { TL_STACK_DEFAULT = 8192, TL_STACK_MAX = 1 << 24 };

/* Names an error that the host keeps; 0 is none. Natively, tl_error_message gives its text. */
typedef int tl_error;

typedef struct tl_fiber {
    double (*body)(void *arg);
    void *arg;
    struct tl_fiber *resumer;
    struct tl_deferred_calls *deferred;
    tl_store *store; /* Where its memory comes from, if it can be rewound. */
    char *stack;     /* NULL while none is held. */
#ifdef __wasm__
    char *stack_pointer;
    uint32_t *saved; /* The wasm locals of the suspended frames. */
    uint16_t saved_words, saved_capacity;
    uint32_t reach; /* With a store: how many bytes of stack it has ever used. */
#else
    struct tl_context *context;
#endif
    uint8_t stack_log2;
} tl_fiber;

/* The innermost fiber that is running or being closed, or NULL. */
extern tl_fiber *tl_fiber_current;

/* Allocates nothing. Every initialised fiber is closed, once. `stack_size` is at most TL_STACK_MAX. */
void tl_fiber_init(tl_fiber *fiber, double (*body)(void *), void *arg, size_t stack_size, tl_store *store);
/* For a suspended fiber whose blocks a store has adopted. */
void tl_fiber_move_to(tl_fiber *fiber, tl_store *store);
/* Adds the spans of a fiber that is not running. */
void tl_fiber_list(const tl_fiber *fiber, tl_spans *spans);

/*
 * Runs a fiber until it suspends (false) or returns (true, with `result`). Call it under tl_guard, and not from a
 * fiber's own code. If the guard reports an error, the fiber is broken: close it.
 */
bool tl_fiber_resume(tl_fiber *fiber, double *result);

/* Suspends the current fiber. Fails where there is none, and in deferred calls and calls from the host. */
void tl_fiber_suspend(void);
bool tl_fiber_can_suspend(void);

/* How many fibers are running, each inside the one before. */
int tl_fiber_depth(void);

/* Runs `fn(arg)` under a guard, with a fiber that is not running as the current one. */
tl_error tl_fiber_run_as(tl_fiber *fiber, tl_fn *fn, void *arg);
/* Runs the newest deferred call of a fiber that is not running, under a guard. False when there is none left. */
bool tl_fiber_run_deferred(tl_fiber *fiber, tl_error *error);

/* Frees what a fiber that is not running holds. Deferred calls that have not been run are dropped. */
void tl_fiber_close(tl_fiber *fiber);

/* Runs `fn(arg)` on the main stack, and survives a trap, a stack overflow, tl_fail or a throwing import in it. */
tl_error tl_guard(tl_fn *fn, void *arg);

#ifndef __wasm__
const char *tl_error_message(tl_error error);
#endif

#endif
