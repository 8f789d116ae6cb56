/* A set of small ids, as bits, that can be walked in order. */
#ifndef TICKLOOM_PHYSICS_ID_SET_H
#define TICKLOOM_PHYSICS_ID_SET_H

#include <string.h>

#include "physics/index/id_list.h"

/* All zero is empty. Its owner frees `words`. */
typedef struct tl_id_set {
    uint32_t *words;
    uint32_t word_count;
} tl_id_set;

/* Makes room for every id below `count`. Returns false when memory runs out. */
static inline bool tl_id_set_reserve(tl_id_set *set, uint32_t count) {
    uint32_t known = set->word_count;
    if (!TL_RESERVE(set->words, set->word_count, count / 32 + 1)) return false;
    memset(set->words + known, 0, (set->word_count - known) * sizeof *set->words);
    return true;
}

/* These three take an id that it has room for. */
static inline bool tl_id_set_has(const tl_id_set *set, uint32_t id) { return set->words[id / 32] >> id % 32 & 1; }

static inline void tl_id_set_add(tl_id_set *set, uint32_t id) { set->words[id / 32] |= 1u << id % 32; }

static inline void tl_id_set_remove(tl_id_set *set, uint32_t id) { set->words[id / 32] &= ~(1u << id % 32); }

static inline void tl_id_set_clear(tl_id_set *set) {
    if (set->words != NULL) memset(set->words, 0, set->word_count * sizeof *set->words);
}

/* Replaces the ids of a list, which must have room for them, with those of the set in rising order. */
static inline void tl_id_set_list(const tl_id_set *set, tl_id_list *list) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < set->word_count; word++) {
        for (uint32_t bits = set->words[word]; bits != 0; bits &= bits - 1)
            list->ids[count++] = 32 * word + (uint32_t)__builtin_ctz(bits);
    }
    list->count = count;
}

#endif
