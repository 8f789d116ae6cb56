#include "fiber/belongings.h"

#include <string.h>

#include "core/compiler.h"
#include "fiber/backend.h"
#include "fiber/host.h"

static void *allocate_zeros(const tl_invocation *owner, size_t bytes) {
    void *memory = tl_store_take_aligned(owner->fiber.store, bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

static void free_block(tl_block *block) { tl_store_give(block->owner->fiber.store, block, block->size); }

tl_belongings *tl_belongings_of(tl_invocation *owner) {
    if (owner->belongings) return owner->belongings;
    tl_belongings *belongings = allocate_zeros(owner, sizeof *belongings);
    if (belongings) belongings->blocks.next = belongings->blocks.previous = &belongings->blocks;
    return owner->belongings = belongings;
}

void *tl_belongings_alloc(tl_invocation *owner, size_t bytes) {
    if (bytes > INT32_MAX || !tl_belongings_of(owner)) return NULL;
    tl_block *block = allocate_zeros(owner, sizeof *block + bytes);
    if (!block) return NULL;
    tl_block *ring = &owner->belongings->blocks;
    *block = (tl_block){.next = ring->next, .previous = ring, .owner = owner, .size = sizeof *block + bytes};
    ring->next = block->next->previous = block;
    return block + 1;
}

void tl_belongings_free(void *memory) {
    if (!memory) return;
    tl_block *block = (tl_block *)memory - 1;
    block->previous->next = block->next;
    block->next->previous = block->previous;
    free_block(block);
}

tl_invocation *tl_belongings_expect_ref(tl_invocation *owner) {
    if (!tl_belongings_of(owner)) tl_fail("out of memory");
    owner->belongings->has_refs = true;
    return owner;
}

void tl_belongings_tie(const tl_invocation *owner, bool is_tied) {
    tl_tether *tether = owner->belongings ? owner->belongings->tether : NULL;
    if (tether) tl_backend_call_sealed(is_tied ? tether->tie : tether->untie, tether);
}

void tl_belongings_list(const tl_invocation *owner, tl_spans *spans) {
    tl_belongings *belongings = owner->belongings;
    if (!belongings) return;
    tl_spans_add(spans, TL_SPAN_OF_RECORDS, belongings, 0, sizeof *belongings);
    for (tl_block *block = belongings->blocks.next; block != &belongings->blocks; block = block->next) {
        tl_spans_add(spans, TL_SPAN_OF_MEMORY, block, 0, block->size);
    }
}

void tl_belongings_release(tl_invocation *owner) {
    tl_belongings *belongings = owner->belongings;
    if (!belongings) return;
    tl_belongings_tie(owner, false);
    if (belongings->has_refs) tl_host_release_all(owner);
    for (tl_block *block = belongings->blocks.next, *next = NULL; block != &belongings->blocks; block = next) {
        next = block->next;
        free_block(block);
    }
    tl_store_give(owner->fiber.store, belongings, sizeof *belongings);
    owner->belongings = NULL;
}

TL_NOINLINE void *tl_alloc(size_t bytes) {
    tl_invocation *owner = tl_invocation_current();
    if (!owner) tl_fail("tl_alloc is allowed only in a coroutine or job");
    void *memory = tl_belongings_alloc(owner, bytes);
    if (!memory) tl_fail("tl_alloc: out of memory");
    return memory;
}
