/* Fibers in native builds, which exist so that the engine can run under sanitizers. Only tl_fail is survived. */
#ifndef __wasm__

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "fiber/backend.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#include <sanitizer/common_interface_defs.h>
#endif

/* Native and sanitized frames are far larger than wasm's, and a guard runs on its caller's stack. */
enum { STACK_SCALE = 16, SPARE_STACK = 128 * 1024, KEPT_MESSAGES = 16, MESSAGE_BYTES = 160 };
/* Covers the frames of the switch itself. */
enum { SWITCH_BYTES = 2048 };

typedef struct guard {
    void *jump[5];
    struct guard *outer;
    tl_fiber *fiber;
} guard;

typedef struct tl_context {
    ucontext_t own, resumer;
    const void *resumer_stack;
    size_t resumer_stack_size;
    guard *resumer_guard;
    char *deepest; /* Nothing below this is in use while it is suspended. */
    double result;
    enum { SUSPENDED, RETURNED, FAILED } outcome;
} tl_context;

/* The innermost guard on the stack now in use. */
static guard *innermost_guard;
static char messages[KEPT_MESSAGES][MESSAGE_BYTES];
static tl_error last_error;

static size_t stack_bytes(const tl_fiber *fiber) { return SPARE_STACK + ((size_t)STACK_SCALE << fiber->stack_log2); }

/* ASan must be told of each switch of stacks. It warns about swapcontext, hence get and set. */
static void switch_context(ucontext_t *from, const ucontext_t *to, const void *stack, size_t size) {
    volatile bool is_back = false;
    getcontext(from);
    if (is_back) return;
    is_back = true;
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(NULL, stack, size);
#else
    (void)stack;
    (void)size;
#endif
    setcontext(to);
}

static void arrive(tl_context *in_fiber) {
#ifdef __SANITIZE_ADDRESS__
    if (in_fiber) __sanitizer_finish_switch_fiber(NULL, &in_fiber->resumer_stack, &in_fiber->resumer_stack_size);
    else __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
#else
    (void)in_fiber;
#endif
}

static __attribute__((noinline)) void leave_fiber(tl_context *context) {
    context->deepest = (char *)__builtin_frame_address(0) - SWITCH_BYTES;
    switch_context(&context->own, &context->resumer, context->resumer_stack, context->resumer_stack_size);
    arrive(context);
}

static _Noreturn __attribute__((noinline)) void raise_error(void) {
    if (innermost_guard) __builtin_longjmp(innermost_guard->jump, 1);
    if (tl_fiber_current) {
        tl_fiber_current->context->outcome = FAILED;
        leave_fiber(tl_fiber_current->context);
    }
    (void)fprintf(stderr, "tickloom: %s\n", tl_error_message(last_error));
    abort();
}

const char *tl_error_message(tl_error error) { return messages[error % KEPT_MESSAGES]; }

void tl_fail(const char *message) {
    (void)snprintf(messages[++last_error % KEPT_MESSAGES], MESSAGE_BYTES, "%s", message);
    raise_error();
}

tl_error tl_guard(tl_fn *fn, void *arg) {
    guard own = {.outer = innermost_guard, .fiber = tl_fiber_current};
    bool was_sealed = tl_fiber_sealed;
    volatile tl_error error = 0;
    innermost_guard = &own;
    tl_fiber_sealed = true;
    if (__builtin_setjmp(own.jump)) error = last_error;
    else fn(arg);
    innermost_guard = own.outer;
    tl_fiber_current = own.fiber;
    tl_fiber_sealed = was_sealed;
    return error;
}

void tl_backend_call_sealed(tl_fn *fn, void *arg) {
    bool was_sealed = tl_fiber_sealed;
    tl_fiber_sealed = true;
    fn(arg);
    tl_fiber_sealed = was_sealed;
}

static void run_body(void) {
    tl_fiber *fiber = tl_fiber_current;
    arrive(fiber->context);
    fiber->context->result = fiber->body(fiber->arg);
    fiber->context->outcome = RETURNED;
    leave_fiber(fiber->context);
}

static void create_context(tl_fiber *fiber) {
    fiber->context = tl_store_take(fiber->store, sizeof *fiber->context);
    fiber->stack = tl_store_take(fiber->store, stack_bytes(fiber));
    if (!fiber->context || !fiber->stack) tl_fail("out of memory");
    memset(fiber->context, 0, sizeof *fiber->context);
    ucontext_t *own = &fiber->context->own;
    getcontext(own);
    own->uc_stack = (stack_t){.ss_sp = fiber->stack, .ss_size = stack_bytes(fiber)};
    makecontext(own, run_body, 0);
}

bool tl_fiber_resume(tl_fiber *fiber, double *result) {
    if (!fiber->context) create_context(fiber);
    tl_context *context = fiber->context;
    fiber->resumer = tl_fiber_current;
    tl_fiber_current = fiber;
    context->resumer_guard = innermost_guard;
    innermost_guard = NULL;
    tl_fiber_sealed = false;

    switch_context(&context->resumer, &context->own, fiber->stack, stack_bytes(fiber));
    arrive(NULL);

    tl_fiber_sealed = true;
    innermost_guard = context->resumer_guard;
    tl_fiber_current = fiber->resumer;
    if (context->outcome == FAILED) raise_error();
    *result = context->result;
    return context->outcome == RETURNED;
}

void tl_fiber_suspend(void) {
    if (tl_fiber_sealed) tl_fail(TL_CANNOT_SUSPEND);
    leave_fiber(tl_fiber_current->context);
}

/* ASan's record of the frames on a stack is no part of a mark, and would be wrong for those that come back. */
static void forget_frames(const tl_fiber *fiber) {
#ifdef __SANITIZE_ADDRESS__
    if (fiber->stack) ASAN_UNPOISON_MEMORY_REGION(fiber->stack, stack_bytes(fiber));
#else
    (void)fiber;
#endif
}

void tl_backend_close(tl_fiber *fiber) {
    forget_frames(fiber);
    tl_store_give(fiber->store, fiber->stack, stack_bytes(fiber));
    tl_store_give(fiber->store, fiber->context, sizeof *fiber->context);
}

void tl_backend_rest(void) {}

const char *tl_backend_deepest(const tl_fiber *fiber) { return fiber->context->deepest; }

void tl_backend_list(const tl_fiber *fiber, tl_spans *spans) {
    if (!fiber->context) return;
    forget_frames(fiber);
    size_t unused = (size_t)(fiber->context->deepest - fiber->stack);
    tl_spans_add(spans, TL_SPAN_OF_RECORDS, fiber->context, 0, sizeof *fiber->context);
    tl_spans_add(spans, TL_SPAN_OF_STACK, fiber->stack, unused, stack_bytes(fiber) - unused);
}

#endif
