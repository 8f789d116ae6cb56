/* Writes, measures and sums the words of a snapshot. */
#ifndef TICKLOOM_PHYSICS_SNAPSHOT_WRITER_H
#define TICKLOOM_PHYSICS_SNAPSHOT_WRITER_H

#include <string.h>

#include "physics/snapshot/format.h"

typedef struct writer {
    uint8_t *out;
    size_t capacity, size; /* What does not fit is still measured and summed. */
    uint64_t checksum;
    /* Leaves out what may differ between two runs that went the same way: ids, unspent time, the bits of a NaN. */
    bool is_hashing;
    uint32_t left_out; /* TL_WITHOUT_ bits. */
} writer;

static inline void put_word(writer *w, uint64_t word) {
    if (w->size + TL_WORD <= w->capacity) memcpy(w->out + w->size, &word, TL_WORD);
    w->size += TL_WORD;
    w->checksum = tl_hash_add(w->checksum, word);
}

/* Pads with zeros to a whole word. */
static inline void put_bytes(writer *w, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += TL_WORD) {
        uint64_t word = 0;
        if (size - at >= TL_WORD) memcpy(&word, (const uint8_t *)bytes + at, TL_WORD);
        else memcpy(&word, (const uint8_t *)bytes + at, size - at);
        put_word(w, word);
    }
}

#endif
