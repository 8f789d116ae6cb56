/* Growable arrays, as a pointer and a uint32_t capacity. On failure both are as they were. */
#ifndef TL_CORE_ARRAY_H
#define TL_CORE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Makes room for `needed` items, doubling as it grows. False if there is no memory. */
#define TL_RESERVE(items, capacity, needed) \
    ((needed) <= (capacity) || tl_array_grow(&(items), &(capacity), (needed), sizeof(__typeof__(*(items)))))

/* Reallocates to exactly `count` items. False if there is no memory. */
#define TL_RESIZE(items, count) tl_array_resize(&(items), (count), sizeof(__typeof__(*(items))))

bool tl_array_grow(void *address_of_items, uint32_t *capacity, size_t needed, size_t item_size);
bool tl_array_resize(void *address_of_items, size_t count, size_t item_size);

#endif
