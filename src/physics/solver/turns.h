/* Puts things in order of time. */
#ifndef TICKLOOM_PHYSICS_TURNS_H
#define TICKLOOM_PHYSICS_TURNS_H

#include <stdint.h>

/* Turns are in the order of these fields. */
typedef struct tl_turn {
    double time;
    double place; /* So that the order in which bodies were made decides as little as it can. */
    uint32_t index;
} tl_turn;

void tl_sort_turns(tl_turn *turns, uint32_t count);

#endif
