#include "core/lender.h"

#include <stdlib.h>

#include "core/array.h"

bool tl_lender_reserve(tl_lender *lender) {
    if (lender->count < lender->capacity) return true;
    uint32_t capacity = lender->capacity + lender->capacity / 4 + 16;
    if (!TL_RESIZE(lender->items, capacity) || !TL_RESIZE(lender->returned, capacity)) return false;
    lender->capacity = capacity;
    return true;
}

void tl_lender_free(tl_lender *lender) {
    free(lender->items);
    free(lender->returned);
    *lender = (tl_lender){0};
}
