/* Takes the words of a snapshot, and never reads or allocates beyond what it holds. */
#ifndef TICKLOOM_PHYSICS_SNAPSHOT_READER_H
#define TICKLOOM_PHYSICS_SNAPSHOT_READER_H

#include <stdlib.h>
#include <string.h>

#include "physics/snapshot/format.h"

typedef struct reader {
    const uint8_t *next;
    size_t left;      /* A whole number of words. */
    tl_status status; /* The first failure. After it, nothing more is read or allocated. */
    uint32_t version;
    uint32_t left_out; /* TL_WITHOUT_ bits. */
} reader;

static inline bool expect(reader *r, bool condition) {
    if (!condition && r->status == TL_OK) r->status = TL_ERR_CORRUPT;
    return r->status == TL_OK;
}

/* Also passes the padding to the next word. */
static inline void take(reader *r, void *out, size_t size) {
    if (!expect(r, size <= r->left) || size == 0) return;
    memcpy(out, r->next, size);
    size = (size + TL_WORD - 1) / TL_WORD * TL_WORD;
    r->next += size;
    r->left -= size;
}

/* Allocates zeroed items, but only as many as the bytes that are left could describe. */
static inline void *allocate(reader *r, uint32_t count, size_t item_size, size_t least_saved_size) {
    if (!expect(r, count <= r->left / least_saved_size) || count == 0) return NULL;
    void *items = calloc(count, item_size);
    if (!items) r->status = TL_ERR_MEMORY;
    return items;
}

static inline void *take_array(reader *r, uint32_t count, size_t item_size) {
    void *items = allocate(r, count, item_size, item_size);
    if (items) take(r, items, count * item_size);
    return items;
}

#endif
