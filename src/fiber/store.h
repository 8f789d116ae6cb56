/*
 * The memory of coroutines that can be rewound. Their stacks and locals hold addresses, so a block has to be there
 * still when a mark is copied back into it, and a replay has to get the blocks that the first run got.
 */
#ifndef TL_FIBER_STORE_H
#define TL_FIBER_STORE_H

#include <stddef.h>

#include "core/lender.h"

/* Sizes go up by 16 bytes as far as 256, and then by four steps to each doubling. */
enum { TL_STORE_ALIGNMENT = 16, TL_STORE_SIZES = 17 + 4 * 23 };

typedef struct tl_store {
    tl_lender sizes[TL_STORE_SIZES];
    /* Blocks that were allocated before there was a store, by address. They are kept, and never lent again. */
    uintptr_t *adopted;
    uint32_t adopted_count;
} tl_store;

/* Takes over the array, and the blocks that it lists. NULL, with neither taken over, if there is no memory. */
tl_store *tl_store_create(uintptr_t *adopted, uint32_t count);
/* Frees every block, on loan or not. */
void tl_store_destroy(tl_store *store);

/* Without a store, these are malloc, aligned_alloc and free. NULL if there is no memory. */
void *tl_store_take(tl_store *store, size_t bytes);
void *tl_store_take_aligned(tl_store *store, size_t bytes);
/* `bytes` is what was asked for. Does nothing for NULL. */
void tl_store_give(tl_store *store, void *block, size_t bytes);

#endif
