#ifndef TL_CORE_HASH_H
#define TL_CORE_HASH_H

#include <stdint.h>

/* Adds a word to a hash that starts at 0. Each part can be undone, so a change to one word always shows. */
static inline uint64_t tl_hash_add(uint64_t sum, uint64_t word) {
    sum = (sum + word + 1) * 0x9e3779b97f4a7c15u;
    sum = (sum ^ sum >> 32) * 0xd6e8feb86659fd93u;
    return sum ^ sum >> 32;
}

static inline uint64_t tl_hash_add_number(uint64_t sum, double number) {
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &number, sizeof bits);
    return tl_hash_add(sum, bits);
}

#endif
