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

#include "bindings/export.h"
#include "core/compiler.h"
#include "fiber/backend.h"
#include "wasm/memory.h"

#define IMPORT(module, name) __attribute__((import_module(#module), import_name(#name)))

/* Leaf functions in libc use this much below the stack pointer without moving it. */
enum { RED_ZONE = 128, STACK_ALIGNMENT = 16, STACK_CLASSES = 25 };

typedef struct word_span {
    uint32_t *position, *end;
} word_span;

IMPORT(asyncify, start_unwind) void start_unwind(word_span *span);
IMPORT(asyncify, stop_unwind) void stop_unwind(void);
IMPORT(asyncify, start_rewind) void start_rewind(word_span *span);
IMPORT(asyncify, stop_rewind) void stop_rewind(void);
/* Made by Binaryen's stack check, and turned into a direct call by merging the module with itself. */
IMPORT(self, __set_stack_limits) void set_stack_limits(char *high, char *low);
TL_HOST(attempt) tl_error host_attempt(tl_fn *fn, void *arg);
TL_HOST(explain) void host_explain(tl_error error, const char *message);
TL_HOST(fail) _Noreturn void host_fail(const char *message);

extern char main_stack_low[] __asm__("__stack_low");
extern char main_stack_high[] __asm__("__stack_high");

static word_span span;
static bool switching;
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

static TL_INLINE void use_fiber_stack(const tl_fiber *fiber, char *pointer) {
    parked_main_stack = stack_pointer();
    set_stack_limits(fiber->stack + stack_bytes(fiber), fiber->stack + RED_ZONE);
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

static TL_INLINE void borrow_stack(tl_fiber *fiber) {
    char **spare = &spare_stacks[fiber->stack_log2];
    fiber->stack = *spare ? *spare : aligned_alloc(STACK_ALIGNMENT, stack_bytes(fiber));
    if (!fiber->stack) tl_fail("out of memory");
    *spare = NULL;
    fiber->stack_pointer = fiber->stack + stack_bytes(fiber);
}

static TL_INLINE void return_stack(tl_fiber *fiber) {
    char **spare = &spare_stacks[fiber->stack_log2];
    if (TL_UNLIKELY(*spare)) free(fiber->stack);
    else *spare = fiber->stack;
    fiber->stack = NULL;
}

void tl_backend_close(tl_fiber *fiber, bool is_last) {
    return_stack(fiber);
    free(fiber->saved);
    if (!is_last) return;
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
    if (state > 1) use_fiber_stack(tl_fiber_current, (char *)(state & ~(uintptr_t)1));
}

TL_NOINLINE tl_error tl_guard(tl_fn *fn, void *arg) {
    tl_fiber *caller = tl_fiber_current;
    uintptr_t state = tl_fiber_step_out();
    char *main_stack = stack_pointer();

    tl_error error = host_attempt(fn, arg);
    if (error) {
        bool was_switching = switching;
        switching = false;
        span.position = span.end = NULL;
        stop_unwind(); /* Resets Asyncify from either direction. */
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
    span.position = span.end = NULL;
    stop_unwind(); /* No effect, but marks this function as one that no unwind passes. */
}

TL_NOINLINE void tl_fiber_suspend(void) {
    if (switching) {
        switching = false;
        stop_rewind();
        return;
    }
    if (TL_UNLIKELY(tl_fiber_sealed)) host_fail(TL_CANNOT_SUSPEND);
    span.end = (uint32_t *)tl_memory_end();
    span.position = span.end - TL_UNWIND_BYTES / sizeof(uint32_t);
    switching = true;
    start_unwind(&span);
}

/* Growing the buffer may extend the heap over the unwind area, so the words move aside first. */
static TL_COLD TL_NOINLINE const uint32_t *grow_saved(tl_fiber *fiber, const uint32_t *words, uint32_t count) {
    static uint32_t aside[TL_UNWIND_BYTES / sizeof(uint32_t)];
    __builtin_memcpy(aside, words, count * sizeof *words);
    uint32_t *grown = realloc(fiber->saved, count * sizeof *words);
    if (!grown) tl_fail("out of memory");
    fiber->saved = grown;
    fiber->saved_capacity = (uint16_t)count;
    return aside;
}

static TL_INLINE void keep_unwound_state(tl_fiber *fiber) {
    const uint32_t *words = span.end - TL_UNWIND_BYTES / sizeof(uint32_t);
    uint32_t count = (uint32_t)(span.position - words);
    if (TL_UNLIKELY(count > fiber->saved_capacity)) words = grow_saved(fiber, words, count);

    /* A frame with a later VLA or alloca holds the stack pointer without having moved it. */
    uintptr_t base = (uintptr_t)fiber->stack;
    size_t size = stack_bytes(fiber);
    bool needs_stack = fiber->stack_pointer != fiber->stack + size;
    uint32_t *saved = fiber->saved;
#pragma clang loop vectorize(disable) unroll(disable)
    for (uint32_t i = 0; i < count; i++) {
        saved[i] = words[i];
        needs_stack |= words[i] - base <= size;
    }
    fiber->saved_words = (uint16_t)count;
    if (!needs_stack) return_stack(fiber);
}

TL_NOINLINE bool tl_fiber_resume(tl_fiber *fiber, double *result) {
    if (!fiber->stack) borrow_stack(fiber);
    fiber->resumer = tl_fiber_current;
    tl_fiber_current = fiber;
    /* A rewind skips the prologues that would have moved the stack pointer. */
    use_fiber_stack(fiber, fiber->stack_pointer);
    tl_fiber_sealed = false;
    if (fiber->saved_words) {
        span.position = span.end = fiber->saved + fiber->saved_words;
        switching = true;
        start_rewind(&span);
    }

    *result = fiber->body(fiber->arg);

    if (!switching) span.position = span.end = NULL;
    stop_unwind();
    bool returned = !switching;
    switching = false;
    tl_fiber_sealed = true;
    fiber->stack_pointer = stack_pointer();
    use_main_stack(parked_main_stack);
    tl_fiber_current = fiber->resumer;
    if (!returned) keep_unwound_state(fiber);
    return returned;
}

#endif
