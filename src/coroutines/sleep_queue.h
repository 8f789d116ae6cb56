/* A clock, and a binary heap of the coroutines that sleep on it. */
#ifndef TL_COROUTINES_SLEEP_QUEUE_H
#define TL_COROUTINES_SLEEP_QUEUE_H

#include "coroutines/entry.h"

/* Seconds. Thirty deltas of 1/60 must make half a second. */
#define TL_TIME_TOLERANCE 1e-9

typedef struct tl_sleep_queue {
    double now;
    double lost; /* What rounding has dropped from `now` so far. */
    uint32_t *slots;
    uint32_t count, capacity;
} tl_sleep_queue;

/* The entry's `time` is its deadline. The caller has made room for one more slot. */
void tl_sleep_queue_add(tl_sleep_queue *queue, tl_entry *entries, uint32_t slot);
void tl_sleep_queue_remove(tl_sleep_queue *queue, tl_entry *entries, const tl_entry *entry);
void tl_sleep_queue_advance(tl_sleep_queue *queue, double delta);
/* Sets a clock that has run for long back to 0, along with its deadlines. */
void tl_sleep_queue_keep_precise(tl_sleep_queue *queue, tl_entry *entries);
/* Removes and returns a slot whose deadline has come, or 0. */
uint32_t tl_sleep_queue_take_due(tl_sleep_queue *queue, tl_entry *entries);

#endif
