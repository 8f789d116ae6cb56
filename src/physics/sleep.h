/*
 * An island is a group of still bodies whose swept bounds touch each other's and nobody else's. A step solves each
 * island by itself, and if that leaves it exactly as it was, the island takes no further part. That rule reads only
 * the world's state. The same island would give the same result in the next step, so it is not solved again until
 * something near it changes: it sleeps. Waking it costs time, and cannot change a bit.
 */
#ifndef TICKLOOM_PHYSICS_SLEEP_H
#define TICKLOOM_PHYSICS_SLEEP_H

#include "physics/body_index.h"
#include "physics/solver/solver.h"

/* Scratch. All zero is empty. */
typedef struct tl_sleep_scratch {
    tl_solver solver;  /* For one island at a time. */
    uint32_t *parents; /* A union-find forest over the bodies of the main solve. */
    uint32_t *next_members;
    uint32_t *slots; /* Of one island, with its boxes. */
    tl_box *boxes;
    uint32_t capacity;
    tl_id_list found, touched;
} tl_sleep_scratch;

/* Each of these takes the step's main solve, and `stillness` as tl_integrate gave it. False if memory runs out. */

/* After the survey: wakes the islands that a body's swept bounds may touch. */
bool tl_wake_near_bodies(tl_world *world, tl_sleep_scratch *scratch, tl_solver *solve);
/* After the pairing: puts to sleep each island that a solve of its own leaves as it was. */
bool tl_put_islands_to_sleep(tl_world *world, tl_sleep_scratch *scratch, tl_solver *solve, const uint8_t *stillness);
/*
 * The same for settling, in which no time passes and so every island is left out. The caller must wake those that are
 * added to `untried` afterwards.
 */
bool tl_set_islands_aside(tl_world *world, tl_sleep_scratch *scratch, tl_solver *solve, const uint8_t *stillness,
                          tl_id_list *untried);
/* After the run: adds to `struck` the sleepers that bodies were pushed toward. The solve is wrong if there are any. */
bool tl_find_struck_sleepers(const tl_world *world, tl_sleep_scratch *scratch, const tl_solver *solve,
                             tl_id_list *struck);

void tl_sleep_scratch_free(tl_sleep_scratch *scratch);

#endif
