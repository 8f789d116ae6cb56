/* The state of a turn queue. web/bindings/turns.ts reads it in place. */
#ifndef TL_TURNS_QUEUE_H
#define TL_TURNS_QUEUE_H

#include <tickloom/turns.h>

/* A binary heap in three parallel arrays, so that advancing time is one pass over packed doubles. */
struct tl_turn_queue {
    double time;
    double last_order; /* Orders are whole numbers, kept as doubles for JavaScript to read. */
    double *delays;
    double *orders;
    uint32_t *items;
    uint32_t *places; /* NULL, or by item: where its turn is in the heap. */
    uint32_t count;
    uint32_t capacity;
    uint32_t is_exact;
};

/* Makes room for `count` turns in all. Room is never given back. */
tl_status tl_turn_queue_reserve(tl_turn_queue *queue, uint32_t count);
/* Fills `places`, and keeps it so. Only for a queue whose items all differ, and are at most 1 above its capacity. */
tl_status tl_turn_queue_track_places(tl_turn_queue *queue);
/* Adds `item` unless it is TL_NO_TURN, and then if `pops` takes the first turn. A whole turn makes no further call. */
tl_status tl_turn_queue_step(tl_turn_queue *queue, uint32_t item, double delay, bool pops, uint32_t *out_next);
/* Removes the turn at a place in the heap. */
void tl_turn_queue_remove_at(tl_turn_queue *queue, uint32_t index);

#endif
