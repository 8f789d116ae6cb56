/* Turns a solved graph's pairs into events. */
#ifndef TICKLOOM_PHYSICS_EVENTS_H
#define TICKLOOM_PHYSICS_EVENTS_H

#include "physics/solver/graph.h"

/* All zero is empty. Its owner frees the arrays. */
typedef struct tl_event_list {
    tl_event *events;
    uint32_t count, capacity;
    tl_turn *turns; /* Scratch. */
    uint32_t turn_capacity;
} tl_event_list;

/* Adds the wanted events: in the order of the pairs, and then those of fast bodies in order of time. Returns false when
 * memory runs out. */
bool tl_report(const tl_graph *graph, tl_event_list *list);

#endif
