/**
 * A queue of turns for roguelikes, with the order and the times of rot.js's EventQueue, bit for bit.
 *
 * An item is any number the game chooses, and may be queued more than once. A delay counts from the present, in
 * the game's own unit. Equal delays go in the order they were added. A negative delay goes first and takes no
 * time; one of INFINITY waits until it is removed. No call here suspends. Only calls that return a status, and
 * tl_turn_queue_destroy, take a NULL queue.
 */
#ifndef TICKLOOM_TURNS_H
#define TICKLOOM_TURNS_H

#include <stdbool.h>
#include <stdint.h>
#include <tickloom/status.h>

/** The most turns that one queue holds. */
#define TL_MAX_TURNS 4194304u
/** Stands for no item. It cannot be queued. */
#define TL_NO_TURN UINT32_MAX

typedef struct tl_turn_queue tl_turn_queue;

/** Returns an empty queue at time 0, or NULL without memory. With `exact`, removal reorders as rot.js's does. */
tl_turn_queue *tl_turn_queue_create(bool exact);
/** Frees a queue. */
void tl_turn_queue_destroy(tl_turn_queue *queue);

/** Queues a turn. Fails with TL_ERR_ARGUMENT (NaN, TL_NO_TURN), TL_ERR_FULL or TL_ERR_MEMORY. */
tl_status tl_turn_queue_add(tl_turn_queue *queue, uint32_t item, double delay);
/** Takes the first turn and advances time to it. Gives TL_NO_TURN if no turn will ever come. */
uint32_t tl_turn_queue_next(tl_turn_queue *queue);
/**
 * A scheduler's step: queues again the item that has just acted, then takes the first turn. The delay is 0 for
 * round robin, 1 / speed for a speed scheduler, or the action's duration. Fails as tl_turn_queue_add does.
 */
tl_status tl_turn_queue_cycle(tl_turn_queue *queue, uint32_t item, double delay, uint32_t *out_next);
/** Removes one turn of an item, and returns whether it had any. */
bool tl_turn_queue_remove(tl_turn_queue *queue, uint32_t item);
/** Removes every turn. Time stays as it is. */
void tl_turn_queue_clear(tl_turn_queue *queue);

/** The time that has passed. */
double tl_turn_queue_time(const tl_turn_queue *queue);
/** The time left until a turn of the item, or NaN if it has none. */
double tl_turn_queue_delay_of(const tl_turn_queue *queue, uint32_t item);
/** How many turns are queued. */
uint32_t tl_turn_queue_count(const tl_turn_queue *queue);

/** A queued turn, as saved. */
typedef struct tl_turn {
    double delay;   /**< The time left. */
    uint64_t order; /**< Breaks ties, lowest first. Below 2 to the 53rd. */
    uint32_t item;
} tl_turn;

/** Writes tl_turn_queue_count() turns. Their sequence is not that of play, and is part of the state: keep it. */
void tl_turn_queue_save(const tl_turn_queue *queue, tl_turn *out_turns);
/** Replaces the time and the turns with saved ones. Fails with TL_ERR_CORRUPT, or as tl_turn_queue_add does. */
tl_status tl_turn_queue_load(tl_turn_queue *queue, double time, const tl_turn *turns, uint32_t count);

#endif
