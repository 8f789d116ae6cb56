/* The sieve of Eratosthenes, one segment between checkpoints. */
#include <stdlib.h>
#include <string.h>

#include "jobs/job.h"

enum { SEGMENT = 4096, MAX_LIMIT = 1000000000 };

typedef struct sieve {
    uint32_t *primes;
    size_t count, capacity;
    uint32_t start, end; /* The segment's numbers, `end` left out. */
    bool is_struck[SEGMENT];
} sieve;

static void strike_multiples(sieve *state, uint32_t prime) {
    uint32_t first = (state->start + prime - 1) / prime;
    uint32_t size = state->end - state->start;
    for (uint32_t i = (first > prime ? first : prime) * prime - state->start; i < size; i += prime) {
        state->is_struck[i] = true;
    }
}

static bool strikes_here(const sieve *state, uint32_t prime) { return (uint64_t)prime * prime < state->end; }

TL_SLICE void sift_segment(sieve *state) {
    memset(state->is_struck, 0, sizeof state->is_struck);
    for (size_t i = 0; i < state->count && strikes_here(state, state->primes[i]); i++) {
        strike_multiples(state, state->primes[i]);
    }
    for (uint32_t n = state->start; n < state->end && state->count < state->capacity; n++) {
        if (state->is_struck[n - state->start]) continue;
        state->primes[state->count++] = n;
        if (strikes_here(state, n)) strike_multiples(state, n);
    }
}

tl_status tl_sieve(uint32_t limit, uint32_t *out_primes, size_t capacity, size_t *out_count) {
    if (limit > MAX_LIMIT || !out_primes || !out_count) return TL_ERR_ARGUMENT;
    sieve *state = calloc(1, sizeof *state);
    if (!state) return TL_ERR_MEMORY;
    TL_DEFER(free, state);

    state->primes = out_primes;
    state->capacity = capacity;
    for (state->start = 2; state->start <= limit && state->count < capacity; state->start = state->end) {
        state->end = limit - state->start < SEGMENT ? limit + 1 : state->start + SEGMENT;
        sift_segment(state);
        tl_progress(state->end - 1, limit);
        tl_checkpoint();
    }
    *out_count = state->count;
    return TL_OK;
}
