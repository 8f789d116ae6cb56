#include "core/array.h"

#include <stdlib.h>
#include <string.h>

#include "core/compiler.h"

enum { SMALLEST_CAPACITY = 8 };

TL_NOINLINE bool tl_array_resize(void *address_of_items, size_t count, size_t item_size) {
    if (count > INT32_MAX / item_size) return false;

    /* Copied, not cast: the pointer's own type is unknown here. */
    void *items = NULL;
    memcpy(&items, address_of_items, sizeof items);
    items = realloc(items, count ? count * item_size : 1);
    if (!items) return false;
    memcpy(address_of_items, &items, sizeof items);
    return true;
}

TL_NOINLINE bool tl_array_grow(void *address_of_items, uint32_t *capacity, size_t needed, size_t item_size) {
    size_t grown = *capacity ? (size_t)*capacity * 2 : SMALLEST_CAPACITY;
    if (grown < needed) grown = needed;
    if (!tl_array_resize(address_of_items, grown, item_size)) return false;
    *capacity = (uint32_t)grown;
    return true;
}
