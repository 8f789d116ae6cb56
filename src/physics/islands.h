/* The islands that are asleep: who is in each, and the events that each gives in every step. */
#ifndef TICKLOOM_PHYSICS_ISLANDS_H
#define TICKLOOM_PHYSICS_ISLANDS_H

#include "physics/index/id_set.h"
#include "physics/world.h"

/* An island goes by the slot of its first member. */
typedef struct tl_island_member {
    uint32_t island;
    uint32_t next;        /* Or TL_NO_SLOT. */
    uint32_t first_event; /* Only of the first member. */
} tl_island_member;

/* Events are linked by their indices plus one, so that zero is none. */
typedef struct tl_kept_event {
    tl_event event;
    uint32_t next;
} tl_kept_event;

/* All zero is none. */
typedef struct tl_islands {
    tl_island_member *members; /* By slot. */
    uint32_t member_capacity;
    tl_id_set eventful; /* The islands that have events. */
    tl_id_list order;
    tl_kept_event *events;
    uint32_t event_count, event_capacity;
    uint32_t first_free_event, free_event_count;
} tl_islands;

/* `slots` are in rising order. Returns false, with nothing added, when memory runs out. */
bool tl_islands_add(tl_islands *islands, const uint32_t *slots, uint32_t count, const tl_event *events,
                    uint32_t event_count);
/* Its members can still be walked afterwards, until the next island is added. */
void tl_islands_remove(tl_islands *islands, uint32_t island);
void tl_islands_clear(tl_islands *islands);
/* Adds the islands' events of some types to the world's, in the order of the islands. False when memory runs out. */
bool tl_islands_report(tl_islands *islands, uint32_t types, tl_world *world);
void tl_islands_free(tl_islands *islands);

#endif
