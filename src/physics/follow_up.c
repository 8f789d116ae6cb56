#include "physics/follow_up.h"

#include <string.h>

#include "core/array.h"

#include "physics/world.h"

/* Two bodies are the same pair in either order, except in a crush. */
static bool is_same_meeting(const tl_event *a, const tl_event *b) {
    if (a->type != b->type || a->obstacle != b->obstacle) return false;
    if (a->body.generation != b->body.generation) {
        return a->obstacle == TL_OBSTACLE_BODY && a->type != TL_EVENT_CRUSH &&
               a->body.generation == b->other.generation && a->other.generation == b->body.generation;
    }
    if (a->obstacle == TL_OBSTACLE_BOUNDS) return a->side == b->side;
    if (a->other.generation != b->other.generation) return false;
    return a->obstacle == TL_OBSTACLE_BODY || (a->column == b->column && a->row == b->row);
}

static uint32_t hash_of(const tl_event *event) {
    uint32_t other = event->obstacle == TL_OBSTACLE_BODY ? event->other.slot : 0;
    uint32_t tile = event->obstacle == TL_OBSTACLE_TILE ? (uint32_t)event->row * 8191u + (uint32_t)event->column : 0;
    uint32_t hash = ((event->body.slot + 1) * (other + 1) + event->body.slot + other + tile * 65599u) * 0x9e3779b1u;
    return hash ^ hash >> 15;
}

/* The table holds indices of the world's events, plus one. Returns the entry for a meeting, or the empty one for it. */
static uint32_t *entry_for(const tl_world *world, uint32_t table_size, const tl_event *event) {
    for (uint32_t at = hash_of(event);; at++) {
        uint32_t *entry = &world->follow_up->table[at % table_size];
        if (*entry == 0 || is_same_meeting(&world->events[*entry - 1], event)) return entry;
    }
}

static tl_status add_new_events(tl_world *world, uint32_t count) {
    tl_follow_up *scratch = world->follow_up;
    uint32_t known = world->event_count;
    uint32_t table_size = 2 * known + 1;
    if (!TL_RESERVE(world->events, world->event_capacity, known + count)) return TL_ERR_MEMORY;
    if (!TL_RESERVE(scratch->table, scratch->table_capacity, table_size)) return TL_ERR_MEMORY;

    memset(scratch->table, 0, table_size * sizeof *scratch->table);
    for (uint32_t i = 0; i < known; i++) *entry_for(world, table_size, &world->events[i]) = i + 1;
    for (uint32_t i = 0; i < count; i++) {
        const tl_event *event = &scratch->events[i];
        if (*entry_for(world, table_size, event) == 0) world->events[world->event_count++] = *event;
    }
    return TL_OK;
}

static void swap_event_arrays(tl_world *world) {
    tl_follow_up spare = *world->follow_up;
    world->follow_up->events = world->events;
    world->follow_up->event_capacity = world->event_capacity;
    world->events = spare.events;
    world->event_capacity = spare.event_capacity;
}

tl_status tl_world_follow_up(tl_world *world) {
    uint32_t known = world->event_count;
    swap_event_arrays(world);
    world->event_count = 0;
    tl_status status = tl_world_settle(world);
    uint32_t count = world->event_count;
    swap_event_arrays(world);
    world->event_count = known;
    return status == TL_OK && count > 0 ? add_new_events(world, count) : status;
}
