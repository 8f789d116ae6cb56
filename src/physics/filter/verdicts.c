#include "physics/filter/verdicts.h"

#include <stdlib.h>
#include <string.h>

#include "core/compiler.h"

enum { LEAST_CAPACITY = 64 };

static struct tl_verdict *entry_for(const tl_verdicts *verdicts, tl_verdict_key key) {
    uint32_t hash = key.collider * 0x85ebca6bu + key.body * 0x9e3779b1u + key.other * 0xc2b2ae35u;
    for (uint32_t at = hash ^ hash >> 15;; at++) {
        struct tl_verdict *entry = &verdicts->entries[at & (verdicts->capacity - 1)];
        if (entry->bits == 0) return entry;
        if (entry->key.body == key.body && entry->key.other == key.other && entry->key.collider == key.collider)
            return entry;
    }
}

static TL_NOINLINE bool grow(tl_verdicts *verdicts) {
    tl_verdicts grown = {.count = verdicts->count, .all_bits = verdicts->all_bits};
    grown.capacity = verdicts->capacity ? 2 * verdicts->capacity : LEAST_CAPACITY;
    grown.entries = calloc(grown.capacity, sizeof *grown.entries);
    if (grown.entries == NULL) return false;
    for (uint32_t i = 0; i < verdicts->capacity; i++) {
        if (verdicts->entries[i].bits) *entry_for(&grown, verdicts->entries[i].key) = verdicts->entries[i];
    }
    free(verdicts->entries);
    *verdicts = grown;
    return true;
}

uint32_t tl_verdicts_get(const tl_verdicts *verdicts, tl_verdict_key key) {
    return verdicts->count ? entry_for(verdicts, key)->bits : 0;
}

bool tl_verdicts_change(tl_verdicts *verdicts, tl_verdict_key key, uint32_t removed, uint32_t added) {
    if (2 * verdicts->count >= verdicts->capacity && !grow(verdicts)) return false;
    struct tl_verdict *entry = entry_for(verdicts, key);
    verdicts->all_bits |= added;
    verdicts->count += entry->bits == 0;
    *entry = (struct tl_verdict){key, (entry->bits & ~removed) | added};
    return true;
}

void tl_verdicts_clear(tl_verdicts *verdicts) {
    if (verdicts->count == 0) return;
    memset(verdicts->entries, 0, verdicts->capacity * sizeof *verdicts->entries);
    verdicts->count = verdicts->all_bits = 0;
}
