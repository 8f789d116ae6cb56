#include "physics/validate.h"

#ifndef NDEBUG

#include <assert.h>

#include "physics/body_index.h"
#include "physics/integrate.h"

static void validate_slots(const tl_world *world) {
    assert(world->slot_count <= world->body_capacity && world->map_count <= world->map_capacity);
    uint32_t free_count = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        free_count += world->bodies[slot].generation == 0;
        assert(world->bodies[slot].generation != 0 || world->bodies[slot].flags == 0);
    }
    for (uint32_t slot = world->first_free; slot != TL_NO_SLOT; slot = world->bodies[slot].next_free) {
        assert(free_count > 0 && slot < world->slot_count && world->bodies[slot].generation == 0);
        free_count--;
    }
    assert(free_count == 0);
}

/* A body that was changed without being touched fails here. */
static void validate_index(const tl_world *world) {
    const tl_body_index *index = world->body_index;
    uint32_t static_count = 0;
    uint32_t sleeper_count = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const tl_body *body = &world->bodies[slot];
        bool is_static = tl_spatial_hash_has(&index->statics, slot);
        bool is_asleep = tl_spatial_hash_has(&index->sleepers, slot);
        bool is_awake = tl_id_set_has(&index->awake, slot);
        assert(is_static + is_asleep + is_awake == 1 || (body->generation == 0 && !is_static && !is_asleep));
        if (is_static) {
            assert(body->generation != 0 && tl_body_stillness(body) == TL_FIXED);
            assert(tl_lane_bits(tl_spatial_hash_box(&index->statics, slot) == tl_body_box(body)) == 15);
        }
        if (is_asleep) {
            assert(tl_body_stillness(body) & TL_STILL);
            assert(tl_box_holds(tl_spatial_hash_box(&index->sleepers, slot), tl_body_box(body)));
        }
        static_count += is_static;
        sleeper_count += is_asleep;
    }
    assert(static_count == index->statics.count && sleeper_count == index->sleepers.count);
}

static void validate_islands(const tl_world *world) {
    const tl_body_index *index = world->body_index;
    const tl_islands *islands = &index->islands;
    uint32_t member_count = 0;
    uint32_t event_count = 0;
    for (uint32_t island = 0; island < world->slot_count; island++) {
        if (!tl_spatial_hash_has(&index->sleepers, island) || islands->members[island].island != island) continue;
        for (uint32_t slot = island; slot != TL_NO_SLOT; slot = islands->members[slot].next) {
            assert(tl_spatial_hash_has(&index->sleepers, slot));
            assert(islands->members[slot].island == island && islands->members[slot].next > slot);
            member_count++;
        }
        assert(tl_id_set_has(&islands->eventful, island) == (islands->members[island].first_event != 0));
        for (uint32_t next = islands->members[island].first_event; next != 0; next = islands->events[next - 1].next) {
            assert(islands->members[islands->events[next - 1].event.body.slot].island == island);
            event_count++;
        }
    }
    assert(member_count == index->sleepers.count);
    assert(event_count + islands->free_event_count == islands->event_count);
}

static void validate_event(const tl_world *world, const tl_event *event) {
    assert(__builtin_popcount(event->type) == 1 && event->type & world->recorded_events);
    assert(event->side <= TL_ALL_SIDES && __builtin_popcount(event->side) <= 1);
    assert(tl_body_find(world, event->body));
    if (event->obstacle == TL_OBSTACLE_BODY)
        assert(tl_body_find(world, event->other) && event->other.slot != event->body.slot);
    if (event->obstacle != TL_OBSTACLE_TILE || world->filter) return;
    const tl_tilemap *map = tl_tilemap_find(world, event->map);
    assert(map && (uint32_t)event->column < map->columns && (uint32_t)event->row < map->rows);
}

void tl_validate_world(const tl_world *world) {
    validate_slots(world);
    validate_index(world);
    validate_islands(world);
    for (uint32_t i = 0; i < world->event_count; i++) validate_event(world, &world->events[i]);
}

#endif
