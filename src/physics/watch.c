#include "physics/watch.h"

#include <stdlib.h>

#include "core/array.h"

#include "physics/world.h"

enum { STOPS = TL_EVENT_COLLIDE | TL_EVENT_TILE_STOP };

bool tl_watches_add(tl_watches *watches, tl_watch *watch) {
    uint32_t known = watches->capacity;
    if (!TL_RESERVE(watches->by_slot, watches->capacity, watch->body.slot + 1)) return false;
    while (known < watches->capacity) watches->by_slot[known++] = NULL;

    watch->owner = watches;
    watch->next = watches->by_slot[watch->body.slot];
    watches->by_slot[watch->body.slot] = watch;
    watches->count++;
    return true;
}

void tl_watch_remove(tl_watch *watch) {
    if (!watch->owner) return;
    tl_watch **link = &watch->owner->by_slot[watch->body.slot];
    while (*link != watch) link = &(*link)->next;
    *link = watch->next;
    watch->owner->count--;
    watch->next = NULL;
    watch->owner = NULL;
}

uint32_t tl_watches_event_types(const tl_watches *watches) { return watches->count ? STOPS : 0; }

static void show(const tl_watches *watches, const tl_event *event) {
    if (event->body.slot >= watches->capacity) return;
    /* A meeting that separated nothing has no side, and is for those who watch them all. */
    uint32_t sides = event->side ? event->side : TL_ALL_SIDES;
    for (tl_watch *watch = watches->by_slot[event->body.slot]; watch; watch = watch->next) {
        if (watch->has_collided || watch->body.generation != event->body.generation) continue;
        if ((watch->sides & sides) != sides) continue;
        watch->has_collided = true;
        watch->collision = *event;
        watch->collision.type = TL_EVENT_COLLIDE;
    }
}

static void show_to_both(const tl_watches *watches, const tl_event *event) {
    show(watches, event);
    if (event->obstacle != TL_OBSTACLE_BODY) return;

    tl_event mirrored = *event;
    mirrored.body = event->other;
    mirrored.other = event->body;
    mirrored.side = (uint8_t)tl_opposite_sides(event->side);
    mirrored.held = (uint8_t)tl_opposite_sides(event->held);
    show(watches, &mirrored);
}

uint32_t tl_watches_notify(const tl_watches *watches, tl_event *events, uint32_t count, uint32_t wanted_types) {
    if (watches->count == 0) return count;

    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].type & STOPS) show_to_both(watches, &events[i]);
        if (events[i].type & wanted_types) events[kept++] = events[i];
    }
    return kept;
}

void tl_watches_free(tl_watches *watches) {
    for (uint32_t slot = 0; slot < watches->capacity; slot++) {
        while (watches->by_slot[slot]) tl_watch_remove(watches->by_slot[slot]);
    }
    free((void *)watches->by_slot);
}
