/* Catches a body's next collision, however many steps run before its watcher looks again. */
#ifndef TICKLOOM_PHYSICS_WATCH_H
#define TICKLOOM_PHYSICS_WATCH_H

#include <tickloom/physics.h>

/* Lies in its watcher's memory, so that it is rewound with the watcher. */
typedef struct tl_watch {
    tl_body_id body;
    uint32_t sides;
    bool has_collided;
    tl_event collision; /* As `body` saw it. */
    struct tl_watch *next;
    struct tl_watches *owner; /* NULL unless it has been added, and the world is still there. */
} tl_watch;

/* All zero is none. */
typedef struct tl_watches {
    tl_watch **by_slot; /* A list for each slot. */
    uint32_t capacity, count;
} tl_watches;

/* Returns false when memory runs out, which it cannot for a slot that has been watched before. */
bool tl_watches_add(tl_watches *watches, tl_watch *watch);
/* Does nothing for one that has no owner. */
void tl_watch_remove(tl_watch *watch);
/* The types of event that a solve must record for the watches, besides those that the world's owner wants. */
uint32_t tl_watches_event_types(const tl_watches *watches);
/* Shows a solve's events to the watches. Keeps those of `wanted_types`, and returns how many they are. */
uint32_t tl_watches_notify(const tl_watches *watches, tl_event *events, uint32_t count, uint32_t wanted_types);
void tl_watches_free(tl_watches *watches);

#endif
