/* Catches a body's next collision, however many steps run before its watcher looks again. */
#ifndef TICKLOOM_PHYSICS_WATCH_H
#define TICKLOOM_PHYSICS_WATCH_H

#include <tickloom/physics.h>

/* Belongs to the world, because a watcher may be dropped without a chance to remove it. */
typedef struct tl_watch {
    tl_body_id body;
    uint32_t sides;
    bool has_collided;
    tl_event collision; /* As `body` saw it. */
    struct tl_watch *next;
} tl_watch;

/* All zero is none. */
typedef struct tl_watches {
    tl_watch **by_slot; /* A list for each slot. */
    tl_watch *spare;
    uint32_t capacity, count;
} tl_watches;

/* Returns NULL when memory runs out. */
tl_watch *tl_watches_add(tl_watches *watches, tl_body_id body, uint32_t sides);
void tl_watches_remove(tl_watches *watches, tl_watch *watch);
/* The types of event that a solve must record for the watches, besides those that the world's owner wants. */
uint32_t tl_watches_event_types(const tl_watches *watches);
/* Shows a solve's events to the watches. Keeps those of `wanted_types`, and returns how many they are. */
uint32_t tl_watches_notify(const tl_watches *watches, tl_event *events, uint32_t count, uint32_t wanted_types);
void tl_watches_free(tl_watches *watches);

#endif
