#include "physics/world.h"

#include <stdlib.h>

#include "physics/body_index.h"
#include "physics/follow_up.h"
#include "physics/lanes/lanes.h"
#include "physics/query/query_index.h"
#include "physics/scenery/map_index.h"
#include "physics/step_scratch.h"

/* Phaser's defaults. */
#define OVERLAP_BIAS 4
#define TILE_BIAS 16

/* A world is one allocation with its caches and scratch. */
typedef struct whole_world {
    tl_world world;
    tl_body_index body_index;
    tl_map_index map_index;
    tl_query_index query_index;
    tl_step_scratch step_scratch;
    tl_follow_up follow_up;
} whole_world;

static bool is_valid(const tl_world_def *def) {
    if (def == NULL || def->bounds_sides > TL_ALL_SIDES) return false;
    tl_xy corner = {def->bounds.x, def->bounds.y};
    tl_xy size = {def->bounds.width, def->bounds.height};
    return tl_xy_is_finite(tl_xy_of(def->gravity)) && tl_xy_is_finite(corner + size) && !tl_xy_any(size < 0);
}

tl_status tl_world_create(const tl_world_def *def, tl_world **out_world) {
    if (out_world == NULL || !is_valid(def)) return TL_ERR_ARGUMENT;
    whole_world *whole = calloc(1, sizeof *whole);
    if (whole == NULL) return TL_ERR_MEMORY;
    whole->world = (tl_world){
        .settings = {.overlap_bias = OVERLAP_BIAS, .tile_bias = TILE_BIAS},
        .first_free = TL_NO_SLOT,
        .recorded_events = TL_EVENT_COLLIDE | TL_EVENT_OVERLAP | TL_EVENT_CRUSH | TL_EVENT_TILE,
        .body_index = &whole->body_index,
        .map_index = &whole->map_index,
        .query_index = &whole->query_index,
        .step_scratch = &whole->step_scratch,
        .follow_up = &whole->follow_up,
    };
    *out_world = &whole->world;
    return tl_world_set(*out_world, def);
}

bool tl_world_reserve_slots(tl_world *world, uint32_t count) {
    tl_step_scratch *scratch = world->step_scratch;
    return tl_body_index_reserve(world->body_index, count) &&
           TL_RESERVE(scratch->stillness, scratch->stillness_capacity, count);
}

void tl_world_forget_caches(tl_world *world) {
    tl_body_index_reset(world->body_index, world->slot_count);
    tl_query_index_forget(world->query_index);
    world->map_index->is_current = false;
    world->map_index->full_slots = 0;
}

void tl_world_destroy(tl_world *world) {
    if (world == NULL) return;
    for (uint32_t i = 0; i < world->map_count; i++) tl_tilemap_free(&world->maps[i]);
    for (uint32_t i = 0; i < world->slot_count; i++) tl_outline_free(world->bodies[i].outline);
    tl_watches_free(&world->watches);
    tl_follow_up_free(world->follow_up);
    tl_lanes_free(world->lanes);
    free(world->maps);
    free(world->bodies);
    free(world->events);
    tl_body_index_free(world->body_index);
    tl_map_index_free(world->map_index);
    tl_query_index_free(world->query_index);
    tl_step_scratch_free(world->step_scratch);
    free(world);
}

tl_world_def tl_world_get(const tl_world *world) {
    if (world == NULL) return (tl_world_def){0};
    const tl_world_settings *settings = &world->settings;
    tl_xy size = settings->bounds_max - settings->bounds_min;
    return (tl_world_def){
        .gravity = tl_vec2_of(settings->gravity),
        .bounds = {settings->bounds_min[TL_X], settings->bounds_min[TL_Y], size[TL_X], size[TL_Y]},
        .bounds_sides = settings->bounds_sides,
    };
}

tl_status tl_world_set(tl_world *world, const tl_world_def *def) {
    if (world == NULL || !is_valid(def)) return TL_ERR_ARGUMENT;
    tl_xy corner = {def->bounds.x, def->bounds.y};
    tl_xy size = {def->bounds.width, def->bounds.height};
    tl_world_wake(world);
    world->settings.gravity = tl_xy_of(def->gravity);
    world->settings.bounds_min = corner;
    world->settings.bounds_max = corner + size;
    world->settings.bounds_sides = def->bounds_sides;
    return TL_OK;
}

void tl_world_record_events(tl_world *world, uint32_t types) {
    if (world != NULL) world->recorded_events = types;
}

const tl_event *tl_world_events(const tl_world *world, uint32_t *out_count) {
    if (out_count != NULL) *out_count = world ? world->event_count : 0;
    return world ? world->events : NULL;
}
