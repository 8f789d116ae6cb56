/* Where a suspended coroutine's state lies: one span for each block of memory that it holds. */
#ifndef TL_FIBER_SPANS_H
#define TL_FIBER_SPANS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/array.h"

typedef enum tl_span_kind {
    TL_SPAN_OF_RECORDS, /* The library's own. */
    TL_SPAN_OF_LOCALS,
    TL_SPAN_OF_STACK,
    TL_SPAN_OF_DEFERRED,
    TL_SPAN_OF_MEMORY, /* It begins with a tl_block. */
    TL_SPAN_OF_ARGUMENT,
    TL_SPAN_KINDS,
} tl_span_kind;

typedef struct tl_span {
    void *block;
    uint32_t offset, size; /* The part of the block that is in use. */
    uint32_t kind;
} tl_span;

typedef struct tl_spans {
    tl_span *items;
    uint32_t count, capacity;
    bool has_failed; /* Memory ran out, so some are missing. */
} tl_spans;

/* Does nothing for a NULL block. */
static inline void tl_spans_add(tl_spans *spans, tl_span_kind kind, void *block, size_t offset, size_t size) {
    if (!block) return;
    if (!TL_RESERVE(spans->items, spans->capacity, spans->count + 1)) spans->has_failed = true;
    else spans->items[spans->count++] = (tl_span){block, (uint32_t)offset, (uint32_t)size, kind};
}

#endif
