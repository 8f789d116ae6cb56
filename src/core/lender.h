/*
 * Lends out items, such as addresses or slots, and never parts with one. What it lends next follows from `used` and
 * `returned` alone, so putting those two back makes it lend the same items in the same order again.
 */
#ifndef TL_CORE_LENDER_H
#define TL_CORE_LENDER_H

#include <stdbool.h>
#include <stdint.h>

/* All zero is empty. An item is never 0. */
typedef struct tl_lender {
    uintptr_t *items;    /* In the order of adding. */
    uintptr_t *returned; /* Those of the first `used` that are not on loan. */
    uint32_t count, capacity;
    uint32_t used, returned_count;
} tl_lender;

/* 0 if all are on loan. */
static inline uintptr_t tl_lender_take(tl_lender *lender) {
    if (lender->returned_count) return lender->returned[--lender->returned_count];
    return lender->used < lender->count ? lender->items[lender->used++] : 0;
}

static inline void tl_lender_give(tl_lender *lender, uintptr_t item) {
    lender->returned[lender->returned_count++] = item;
    if (lender->returned_count == lender->used) lender->returned_count = lender->used = 0;
}

/* Makes room for one more item. False if there is no memory. */
bool tl_lender_reserve(tl_lender *lender);

/* Once all are on loan, and there is room: adds an item that is on loan too. */
static inline void tl_lender_add_taken(tl_lender *lender, uintptr_t item) {
    lender->items[lender->count++] = item;
    lender->used = lender->count;
}

/* Leaves it empty. */
void tl_lender_free(tl_lender *lender);

#endif
