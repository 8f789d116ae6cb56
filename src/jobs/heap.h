/* Cells in the exact order of their keys, for where the frontier's buckets are too coarse or too few. */
#ifndef TL_JOBS_HEAP_H
#define TL_JOBS_HEAP_H

#include <stdbool.h>
#include <stdint.h>

typedef struct tl_heap_entry {
    int64_t key;
    uint32_t arrival, item;
} tl_heap_entry;

/* A binary heap, whose first entry has the least key. */
typedef struct tl_heap {
    tl_heap_entry *entries;
    uint32_t count, capacity, arrivals;
} tl_heap;

/* The newest wins a tie, so routes that tie run straight for the goal. */
static inline bool tl_heap_precedes(tl_heap_entry a, tl_heap_entry b) {
    return a.key - (a.arrival > b.arrival) < b.key;
}

/* There must be room for another entry. */
static inline void tl_heap_push(tl_heap *heap, int64_t key, uint32_t item) {
    tl_heap_entry entry = {key, heap->arrivals++, item}, *entries = heap->entries;
    uint32_t hole = heap->count++;
    for (; hole > 0 && tl_heap_precedes(entry, entries[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        entries[hole] = entries[(hole - 1) / 2];
    }
    entries[hole] = entry;
}

/* The heap must not be empty. */
static inline uint32_t tl_heap_pop(tl_heap *heap) {
    tl_heap_entry *entries = heap->entries;
    uint32_t item = entries[0].item, count = --heap->count, hole = 0;
    tl_heap_entry last = entries[count];
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += tl_heap_precedes(entries[child + 1], entries[child]);
        if (!tl_heap_precedes(entries[child], last)) break;
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = last;
    return item;
}

#endif
