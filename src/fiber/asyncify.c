/*
 * Fibers in wasm. Asyncify saves and restores wasm locals; locals whose address is taken live on a C stack, which
 * a fiber borrows while it runs and keeps, at the same address, only while something lives on it.
 *
 * Compiled without LTO and linked at -O1, so that nothing here is inlined before Asyncify has classified it.
 */
#ifdef __wasm__
#ifndef __OPTIMIZE__
#error "compile with optimisation: the functions that switch stacks must have no frame of their own"
#endif

#include "fiber/asyncify.h"

#include <stdlib.h>

#include "core/export.h"
#include "fiber/suspend.h"

/* Leaf functions in libc use this much below the stack pointer without moving it. */
enum { RED_ZONE = 128, STACK_CLASSES = 25, CLEARED_BYTES = 1024 };

/* Made by Binaryen's stack check, and turned into a direct call by merging the module with itself. */
__attribute__((import_module("env"), import_name("__set_stack_limits"))) void set_stack_limits(char *high, char *low);
TL_HOST(attempt) tl_error host_attempt(tl_fn *fn, void *arg);
TL_HOST(explain) void host_explain(tl_error error, const char *message);
TL_HOST(stack_overflow) _Noreturn void host_stack_overflow(void);
TL_HOST(fail) _Noreturn void host_fail(const char *message);

extern char main_stack_low[] __asm__("__stack_low");
extern char main_stack_high[] __asm__("__stack_high");

tl_word_span tl_fiber_span;
bool tl_fiber_switching;
/* Where the main stack stood when a fiber's was entered; NULL while on the main stack. */
static char *parked_main_stack;
/* One stack of each size waits here, so that fibers that hold none share it. */
static char *spare_stacks[STACK_CLASSES];

__asm__(".globaltype __stack_pointer, i32");

static TL_INLINE char *stack_pointer(void) {
    char *pointer = NULL;
    __asm__ volatile("global.get __stack_pointer\nlocal.set %0" : "=r"(pointer));
    return pointer;
}

static TL_INLINE void set_stack_pointer(char *pointer) {
    __asm__ volatile("local.get %0\nglobal.set __stack_pointer" : : "r"(pointer) : "memory");
}

static TL_INLINE size_t stack_bytes(const tl_fiber *fiber) { return RED_ZONE + ((size_t)1 << fiber->stack_log2); }

static TL_INLINE char *top_of(const tl_fiber *fiber) { return fiber->stack + stack_bytes(fiber); }

static TL_INLINE void use_fiber_stack(const tl_fiber *fiber, char *stack, size_t bytes, char *pointer) {
    parked_main_stack = stack_pointer();
    set_stack_limits(fiber->store ? NULL : stack + bytes, stack + RED_ZONE);
    set_stack_pointer(pointer);
}

static TL_INLINE void use_main_stack(char *pointer) {
    parked_main_stack = NULL;
    set_stack_limits(main_stack_high, main_stack_low + RED_ZONE);
    set_stack_pointer(pointer);
}

/* Before every other constructor: until the limits are set, any frame counts as an overflow. */
__attribute__((constructor(1))) static void check_main_stack(void) { use_main_stack(stack_pointer()); }

void tl_fail(const char *message) { host_fail(message); }

static TL_NOINLINE char *allocate_stack(size_t bytes) {
    char *stack = tl_store_take_aligned(NULL, bytes);
    if (!stack) tl_fail("out of memory");
    return stack;
}

/* For a fiber's first frames. The gaps in them would show what was there before to the hash of a later timeline. */
static TL_NOINLINE void clear_top(char *stack, size_t bytes) {
    size_t cleared = bytes < CLEARED_BYTES ? bytes : CLEARED_BYTES;
    __builtin_memset(stack + bytes - cleared, 0, cleared);
}

static TL_NOINLINE char *take_stored_stack(const tl_fiber *fiber) {
    char *stack = tl_store_take(fiber->store, stack_bytes(fiber));
    if (!stack) tl_fail("out of memory");
    return stack;
}

/*
 * Binaryen's check calls this before the stack pointer leaves its limits. A fiber with a store is given limits that
 * nothing is within, so that each new frame can be cleared: what earlier ones left in its gaps would differ in a
 * replay.
 */
__attribute__((export_name("__check_stack"))) void tl_fiber_check_stack(char *pointer) {
    typedef uint64_t chunk __attribute__((vector_size(16)));
    tl_fiber *fiber = tl_fiber_current;
    if (!parked_main_stack || !fiber->store) host_stack_overflow();
    char *top = top_of(fiber);
    if (pointer > top || pointer < fiber->stack + RED_ZONE) host_stack_overflow();
    if ((uint32_t)(top - pointer) > fiber->reach) fiber->reach = top - pointer;
    char *end = stack_pointer();
    if (end > top) return; /* It is coming from the main stack. */
    for (; pointer < end; pointer += sizeof(chunk)) *(chunk *)pointer = (chunk){0};
}

const char *tl_backend_deepest(const tl_fiber *fiber) {
    const char *reached = top_of(fiber) - fiber->reach;
    return fiber->stack_pointer < reached ? fiber->stack_pointer : reached;
}

void tl_backend_list(const tl_fiber *fiber, tl_spans *spans) {
    tl_spans_add(spans, TL_SPAN_OF_LOCALS, fiber->saved, 0, fiber->saved_words * sizeof *fiber->saved);
    if (!fiber->stack) return;
    char *pointer = fiber->stack_pointer;
    tl_spans_add(spans, TL_SPAN_OF_STACK, fiber->stack, pointer - fiber->stack, top_of(fiber) - pointer);
}

static TL_INLINE void give_back(const tl_fiber *fiber, char **spare, char *stack) {
    if (TL_UNLIKELY(fiber->store || *spare)) tl_store_give(fiber->store, stack, stack_bytes(fiber));
    else *spare = stack;
}

void tl_backend_close(tl_fiber *fiber) {
    give_back(fiber, &spare_stacks[fiber->stack_log2], fiber->stack);
    tl_store_give(fiber->store, fiber->saved, fiber->saved_capacity * sizeof *fiber->saved);
}

void tl_backend_rest(void) {
    for (int i = 0; i < STACK_CLASSES; i++) {
        free(spare_stacks[i]);
        spare_stacks[i] = NULL;
    }
}

/* The stack pointer is a multiple of 16, which leaves its lowest bit for the seal. */
uintptr_t tl_fiber_step_out(void) {
    uintptr_t state = tl_fiber_sealed;
    tl_fiber_sealed = true;
    if (!parked_main_stack) return state;
    state |= (uintptr_t)stack_pointer();
    use_main_stack(parked_main_stack);
    return state;
}

void tl_fiber_reenter(uintptr_t state) {
    tl_fiber_sealed = state & 1;
    const tl_fiber *fiber = tl_fiber_current;
    if (state > 1) use_fiber_stack(fiber, fiber->stack, stack_bytes(fiber), (char *)(state & ~(uintptr_t)1));
}

TL_NOINLINE tl_error tl_guard(tl_fn *fn, void *arg) {
    tl_fiber *caller = tl_fiber_current;
    uintptr_t state = tl_fiber_step_out();
    char *main_stack = stack_pointer();

    tl_error error = host_attempt(fn, arg);
    if (error) {
        bool was_switching = tl_fiber_switching;
        tl_fiber_switching = false;
        tl_fiber_span.position = tl_fiber_span.end = NULL;
        tl_stop_unwind(); /* Resets Asyncify from either direction. */
        use_main_stack(main_stack);
        tl_fiber_current = caller;
        if (was_switching) host_explain(error, "too many nested calls to suspend");
    }
    tl_fiber_reenter(state);
    return error;
}

TL_NOINLINE void tl_backend_call_sealed(tl_fn *fn, void *arg) {
    bool was_sealed = tl_fiber_sealed;
    tl_fiber_sealed = true;
    fn(arg);
    tl_fiber_sealed = was_sealed;
    tl_fiber_span.position = tl_fiber_span.end = NULL;
    tl_stop_unwind(); /* No effect, but marks this function as one that no unwind passes. */
}

TL_NOINLINE void tl_fiber_suspend(void) {
    if (!tl_fiber_has_woken()) tl_fiber_fall_asleep();
}

/* Growing the buffer may extend the heap over the unwind area, so the words move aside first. */
static TL_NOINLINE const uint32_t *grow_saved(tl_fiber *fiber, const uint32_t *words, uint32_t count) {
    static uint32_t aside[TL_UNWIND_WORDS];
    __builtin_memcpy(aside, words, count * sizeof *words);
    uint32_t *grown = tl_store_take(fiber->store, count * sizeof *words);
    if (!grown) tl_fail("out of memory");
    tl_store_give(fiber->store, fiber->saved, fiber->saved_capacity * sizeof *words);
    fiber->saved = grown;
    fiber->saved_capacity = (uint16_t)count;
    return aside;
}

/* Copies what Asyncify has unwound to the heap. Returns whether any word of it points into the stack. */
static TL_INLINE bool keep_unwound_words(tl_fiber *fiber, const char *stack, size_t bytes) {
    const uint32_t *word = tl_fiber_span.end - TL_UNWIND_WORDS;
    uint32_t count = (uint32_t)(tl_fiber_span.position - word);
    if (TL_UNLIKELY(count > fiber->saved_capacity)) word = grow_saved(fiber, word, count);
    fiber->saved_words = (uint16_t)count;

    bool points_into_stack = false;
    uint32_t *saved = fiber->saved;
    do {
        count--;
        saved[count] = word[count];
        points_into_stack |= word[count] - (uintptr_t)stack <= bytes;
    } while (count > 0);
    return points_into_stack;
}

TL_NOINLINE bool tl_fiber_resume(tl_fiber *fiber, double *result) {
    char **spare = &spare_stacks[fiber->stack_log2];
    size_t bytes = stack_bytes(fiber);
    char *stack = fiber->stack;
    /* A rewind skips the prologues that would have moved the stack pointer. */
    char *pointer = fiber->stack_pointer;
    if (!stack) {
        if (TL_UNLIKELY(fiber->store)) stack = take_stored_stack(fiber);
        else if ((stack = *spare)) *spare = NULL;
        else stack = allocate_stack(bytes);
        if (TL_UNLIKELY(!fiber->saved_words)) clear_top(stack, bytes);
        fiber->stack = stack;
        pointer = stack + bytes;
    }
    tl_fiber *resumer = fiber->resumer = tl_fiber_current;
    tl_fiber_current = fiber;
    use_fiber_stack(fiber, stack, bytes, pointer);
    tl_fiber_sealed = false;
    if (fiber->saved_words) {
        tl_fiber_span.position = tl_fiber_span.end = fiber->saved + fiber->saved_words;
        tl_fiber_switching = true;
        tl_start_rewind(&tl_fiber_span);
    }

    double value = fiber->body(fiber->arg);

    pointer = stack_pointer();
    use_main_stack(parked_main_stack);
    tl_fiber_sealed = true;
    tl_fiber_current = resumer;
    if (TL_UNLIKELY(!tl_fiber_switching)) {
        *result = value;
        return true;
    }
    tl_stop_unwind();
    tl_fiber_switching = false;

    /* A frame with a later VLA or alloca holds the stack pointer without having moved it. */
    if (keep_unwound_words(fiber, stack, bytes) || pointer != stack + bytes) {
        fiber->stack_pointer = pointer;
    } else {
        fiber->stack = NULL;
        give_back(fiber, spare, stack);
    }
    return false;
}

#endif
