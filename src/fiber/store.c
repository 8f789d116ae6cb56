#include "fiber/store.h"

#include <stdlib.h>

#include "core/compiler.h"

enum { LARGEST_EVEN = 256, EVEN_SIZES = LARGEST_EVEN / TL_STORE_ALIGNMENT + 1, LARGEST_EVEN_LOG2 = 8 };

/* Rounds `bytes` up to one of the sizes, and gives its index. */
static uint32_t round_up(size_t *bytes) {
    if (*bytes <= LARGEST_EVEN) {
        uint32_t steps = *bytes ? ((uint32_t)*bytes + TL_STORE_ALIGNMENT - 1) / TL_STORE_ALIGNMENT : 1;
        *bytes = (size_t)steps * TL_STORE_ALIGNMENT;
        return steps;
    }
    uint32_t last = (uint32_t)*bytes - 1;
    uint32_t log2 = 31 - (uint32_t)__builtin_clz(last);
    uint32_t quarters = last >> (log2 - 2);
    *bytes = (size_t)(quarters + 1) << (log2 - 2);
    return EVEN_SIZES + 4 * (log2 - LARGEST_EVEN_LOG2) + quarters - 4;
}

static int by_address(const void *a, const void *b) {
    return (*(const uintptr_t *)a > *(const uintptr_t *)b) - (*(const uintptr_t *)a < *(const uintptr_t *)b);
}

tl_store *tl_store_create(uintptr_t *adopted, uint32_t count) {
    tl_store *store = calloc(1, sizeof *store);
    if (!store) return NULL;
    if (count) qsort(adopted, count, sizeof *adopted, by_address);
    store->adopted = adopted;
    store->adopted_count = count;
    return store;
}

void tl_store_destroy(tl_store *store) {
    for (tl_lender *size = store->sizes; size < store->sizes + TL_STORE_SIZES; size++) {
        for (uint32_t i = 0; i < size->count; i++) free((void *)size->items[i]);
        tl_lender_free(size);
    }
    for (uint32_t i = 0; i < store->adopted_count; i++) free((void *)store->adopted[i]);
    free(store->adopted);
    free(store);
}

TL_NOINLINE void *tl_store_take(tl_store *store, size_t bytes) {
    if (!store) return malloc(bytes);
    if (bytes > INT32_MAX) return NULL;
    tl_lender *size = &store->sizes[round_up(&bytes)];
    void *block = (void *)tl_lender_take(size);
    if (block || !tl_lender_reserve(size)) return block;
    block = aligned_alloc(TL_STORE_ALIGNMENT, bytes);
    if (block) tl_lender_add_taken(size, (uintptr_t)block);
    return block;
}

void *tl_store_take_aligned(tl_store *store, size_t bytes) {
    if (store) return tl_store_take(store, bytes);
    /* aligned_alloc wants a multiple of the alignment. */
    return aligned_alloc(TL_STORE_ALIGNMENT, (bytes + TL_STORE_ALIGNMENT - 1) & ~(size_t)(TL_STORE_ALIGNMENT - 1));
}

/* Not by bsearch: Asyncify would slow every caller of a function that calls through a pointer. */
static bool is_adopted(const tl_store *store, uintptr_t address) {
    for (uint32_t low = 0, high = store->adopted_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (store->adopted[middle] == address) return true;
        if (store->adopted[middle] < address) low = middle + 1;
        else high = middle;
    }
    return false;
}

TL_NOINLINE void tl_store_give(tl_store *store, void *block, size_t bytes) {
    if (!store) free(block);
    else if (block && !is_adopted(store, (uintptr_t)block))
        tl_lender_give(&store->sizes[round_up(&bytes)], (uintptr_t)block);
}
