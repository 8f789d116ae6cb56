/*
 * tl_fiber_suspend in two halves, for the waits that must be fastest:
 *
 *     TL_NOINLINE void wait(void) { if (tl_fiber_has_woken()) return; prepare(); tl_fiber_fall_asleep(); }
 *
 * Asyncify leaves such a function as it is, and calls it a second time to wake it. That spares a frame each way.
 */
#ifndef TL_FIBER_SUSPEND_H
#define TL_FIBER_SUSPEND_H

#include "core/compiler.h"
#include "fiber/backend.h"

#ifdef __wasm__
#include "wasm/memory.h"

#define TL_ASYNCIFY(name) __attribute__((import_module("asyncify"), import_name(#name)))

enum { TL_UNWIND_WORDS = TL_UNWIND_BYTES / sizeof(uint32_t) };

/* Where Asyncify saves and restores. */
typedef struct tl_word_span {
    uint32_t *position, *end;
} tl_word_span;

extern tl_word_span tl_fiber_span;
/* Set while a fiber unwinds or rewinds. */
extern bool tl_fiber_switching;

TL_ASYNCIFY(start_unwind) void tl_start_unwind(tl_word_span *span);
TL_ASYNCIFY(stop_unwind) void tl_stop_unwind(void);
TL_ASYNCIFY(start_rewind) void tl_start_rewind(tl_word_span *span);
TL_ASYNCIFY(stop_rewind) void tl_stop_rewind(void);

static TL_INLINE bool tl_fiber_has_woken(void) {
    if (!tl_fiber_switching) return false;
    tl_fiber_switching = false;
    tl_stop_rewind();
    return true;
}

static TL_INLINE void tl_fiber_fall_asleep(void) {
    if (TL_UNLIKELY(tl_fiber_sealed)) tl_fail(TL_CANNOT_SUSPEND);
    uint32_t *end = (uint32_t *)tl_memory_end();
    tl_fiber_span.position = end - TL_UNWIND_WORDS;
    tl_fiber_span.end = end;
    tl_fiber_switching = true;
    tl_start_unwind(&tl_fiber_span);
}
#else
static inline bool tl_fiber_has_woken(void) { return false; }
static inline void tl_fiber_fall_asleep(void) { tl_fiber_suspend(); }
#endif

#endif
