/* What fibers do alike on every platform: their life cycle and deferred calls. */
#include "fiber/fiber.h"

#include <string.h>

#include "fiber/backend.h"

enum { SMALLEST_STACK_LOG2 = 8 };

typedef struct deferred_call {
    tl_fn *fn;
    void *arg;
} deferred_call;

/* On the heap, so that a fiber with deferred calls need not hold a stack. */
typedef struct tl_deferred_calls {
    uint32_t count, capacity;
    deferred_call calls[];
} tl_deferred_calls;

tl_fiber *tl_fiber_current;
bool tl_fiber_sealed = true;
/* Those without a store. */
static uint32_t open_fibers;

static size_t bytes_for(uint32_t calls) { return sizeof(tl_deferred_calls) + calls * sizeof(deferred_call); }

void tl_fiber_init(tl_fiber *fiber, double (*body)(void *), void *arg, size_t stack_size, tl_store *store) {
    *fiber = (tl_fiber){.body = body, .arg = arg, .store = store, .stack_log2 = SMALLEST_STACK_LOG2};
    while ((size_t)1 << fiber->stack_log2 < stack_size) fiber->stack_log2++;
    open_fibers += !store;
}

void tl_fiber_move_to(tl_fiber *fiber, tl_store *store) {
    fiber->store = store;
    if (--open_fibers == 0) tl_backend_rest();
}

void tl_fiber_list(const tl_fiber *fiber, tl_spans *spans) {
    tl_backend_list(fiber, spans);
    if (fiber->deferred)
        tl_spans_add(spans, TL_SPAN_OF_DEFERRED, fiber->deferred, 0, bytes_for(fiber->deferred->count));
}

static void free_deferred_calls(const tl_fiber *fiber) {
    if (fiber->deferred) tl_store_give(fiber->store, fiber->deferred, bytes_for(fiber->deferred->capacity));
}

void tl_fiber_close(tl_fiber *fiber) {
    free_deferred_calls(fiber);
    tl_backend_close(fiber);
    if (!fiber->store && --open_fibers == 0) tl_backend_rest();
}

bool tl_fiber_can_suspend(void) { return !tl_fiber_sealed; }

int tl_fiber_depth(void) {
    int depth = 0;
    for (const tl_fiber *fiber = tl_fiber_current; fiber; fiber = fiber->resumer) depth++;
    return depth;
}

tl_error tl_fiber_run_as(tl_fiber *fiber, tl_fn *fn, void *arg) {
    fiber->resumer = tl_fiber_current;
    tl_fiber_current = fiber;
    tl_error error = tl_guard(fn, arg);
    tl_fiber_current = fiber->resumer;
    return error;
}

bool tl_fiber_run_deferred(tl_fiber *fiber, tl_error *error) {
    if (!fiber->deferred || fiber->deferred->count == 0) return false;

    deferred_call call = fiber->deferred->calls[--fiber->deferred->count];
    *error = tl_fiber_run_as(fiber, call.fn, call.arg);
    return true;
}

static bool grow_deferred_calls(tl_fiber *fiber) {
    uint32_t count = fiber->deferred ? fiber->deferred->count : 0;
    uint32_t capacity = count * 2 + 2;
    tl_deferred_calls *grown = tl_store_take(fiber->store, bytes_for(capacity));
    if (!grown) return false;
    if (count) memcpy(grown, fiber->deferred, bytes_for(count));
    free_deferred_calls(fiber);
    grown->count = count;
    grown->capacity = capacity;
    fiber->deferred = grown;
    return true;
}

char tl_internal_defer(tl_fn *fn, void *arg) {
    tl_fiber *fiber = tl_fiber_current;
    if (!fiber) tl_fail("TL_DEFER is allowed only in a coroutine or job");

    bool is_full = !fiber->deferred || fiber->deferred->count == fiber->deferred->capacity;
    if (is_full && !grow_deferred_calls(fiber)) {
        tl_backend_call_sealed(fn, arg);
        tl_fail("out of memory");
    }
    fiber->deferred->calls[fiber->deferred->count++] = (deferred_call){fn, arg};
    return 0;
}

void tl_internal_undefer(void) {
    tl_deferred_calls *deferred = tl_fiber_current->deferred;
    deferred_call call = deferred->calls[--deferred->count];
    tl_backend_call_sealed(call.fn, call.arg);
}
