/*
 * The cells that a search has yet to expand. A step adds little to a route's estimated total, so they wait in a ring
 * of buckets by that total, and not in a heap. Each bucket is a stack, so routes that tie run straight for the goal.
 */
#ifndef TL_JOBS_FRONTIER_H
#define TL_JOBS_FRONTIER_H

#include <stdbool.h>
#include <stdint.h>

#include "core/compiler.h"

enum {
    TL_BUCKETS = 2048, /* More quarters than the dearest step adds, which is (255 + 1) * 1.42. */
    TL_NO_ENTRY = 0,
};

typedef struct tl_frontier_entry {
    uint32_t next; /* In its bucket, or among the vacant entries. */
    uint32_t item;
} tl_frontier_entry;

typedef struct tl_frontier {
    uint32_t *tops;
    tl_frontier_entry *entries;
    uint32_t entry_count, entry_capacity, vacant_entry;
    uint32_t waiting;
} tl_frontier;

/* There must be room for another entry. */
static TL_INLINE void tl_frontier_push(tl_frontier *frontier, uint32_t bucket, uint32_t item) {
    uint32_t slot = frontier->vacant_entry;
    if (slot == TL_NO_ENTRY) slot = ++frontier->entry_count;
    else frontier->vacant_entry = frontier->entries[slot].next;
    uint32_t *top = &frontier->tops[bucket % TL_BUCKETS];
    frontier->entries[slot] = (tl_frontier_entry){*top, item};
    *top = slot;
    frontier->waiting++;
}

/* False if the bucket is empty. */
static TL_INLINE bool tl_frontier_pop(tl_frontier *frontier, uint32_t bucket, uint32_t *item) {
    uint32_t *top = &frontier->tops[bucket % TL_BUCKETS];
    uint32_t slot = *top;
    if (slot == TL_NO_ENTRY) return false;
    tl_frontier_entry *entry = &frontier->entries[slot];
    *item = entry->item;
    *top = entry->next;
    entry->next = frontier->vacant_entry;
    frontier->vacant_entry = slot;
    frontier->waiting--;
    return true;
}

#endif
