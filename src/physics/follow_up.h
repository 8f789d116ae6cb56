/* Settles what a step's callbacks wrote, without reporting again what the step has already reported. */
#ifndef TICKLOOM_PHYSICS_FOLLOW_UP_H
#define TICKLOOM_PHYSICS_FOLLOW_UP_H

#include <stdlib.h>
#include <tickloom/physics.h>

/* Scratch. All zero is empty. */
typedef struct tl_follow_up {
    tl_event *events;
    uint32_t *table;
    uint32_t event_capacity, table_capacity;
} tl_follow_up;

/* Like tl_world_settle, but keeps the world's events and adds to them only the meetings that are new. */
tl_status tl_world_follow_up(tl_world *world);

static inline void tl_follow_up_free(tl_follow_up *scratch) {
    free(scratch->events);
    free(scratch->table);
}

#endif
