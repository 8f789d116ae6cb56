#include "fiber/belongings.h"

#include <stdlib.h>
#include <string.h>

#include "core/compiler.h"
#include "fiber/host.h"

/* aligned_alloc wants a multiple of the alignment. */
static void *allocate_zeros(size_t bytes) {
    size_t rounded = (bytes + _Alignof(tl_block) - 1) & ~(_Alignof(tl_block) - 1);
    void *memory = aligned_alloc(_Alignof(tl_block), rounded);
    return memory ? memset(memory, 0, rounded) : NULL;
}

tl_belongings *tl_belongings_of(tl_invocation *owner) {
    if (owner->belongings) return owner->belongings;
    tl_belongings *belongings = allocate_zeros(sizeof *belongings);
    if (belongings) belongings->blocks.next = belongings->blocks.previous = &belongings->blocks;
    return owner->belongings = belongings;
}

void *tl_belongings_alloc(tl_invocation *owner, size_t bytes) {
    if (bytes > INT32_MAX || !tl_belongings_of(owner)) return NULL;
    tl_block *block = allocate_zeros(sizeof *block + bytes);
    if (!block) return NULL;
    tl_block *ring = &owner->belongings->blocks;
    *block = (tl_block){.next = ring->next, .previous = ring};
    ring->next = block->next->previous = block;
    return block + 1;
}

void tl_belongings_free(void *memory) {
    if (!memory) return;
    tl_block *block = (tl_block *)memory - 1;
    block->previous->next = block->next;
    block->next->previous = block->previous;
    free(block);
}

tl_invocation *tl_belongings_expect_ref(tl_invocation *owner) {
    if (!tl_belongings_of(owner)) tl_fail("out of memory");
    owner->belongings->has_refs = true;
    return owner;
}

void tl_belongings_release(tl_invocation *owner) {
    tl_belongings *belongings = owner->belongings;
    if (!belongings) return;
    if (belongings->has_refs) tl_host_release_all(owner);
    for (tl_block *block = belongings->blocks.next, *next = NULL; block != &belongings->blocks; block = next) {
        next = block->next;
        free(block);
    }
    free(belongings);
    owner->belongings = NULL;
}

TL_NOINLINE void *tl_alloc(size_t bytes) {
    tl_invocation *owner = tl_invocation_current();
    if (!owner) tl_fail("tl_alloc is allowed only in a coroutine or job");
    void *memory = tl_belongings_alloc(owner, bytes);
    if (!memory) tl_fail("tl_alloc: out of memory");
    return memory;
}
