#include "physics/world.h"

#include <stdlib.h>

#include "core/compiler.h"
#include "physics/solver/solver.h"

/* Phaser's defaults. */
#define OVERLAP_BIAS 4
#define TILE_BIAS 16

TL_COLD tl_status tl_world_create(const tl_world_def *def, tl_world **out_world) {
    if (out_world == NULL) return TL_ERR_ARGUMENT;
    tl_world blank = {
        .settings = {.overlap_bias = OVERLAP_BIAS, .tile_bias = TILE_BIAS},
        .first_free = TL_NO_SLOT,
        .recorded_events = TL_EVENT_COLLIDE | TL_EVENT_OVERLAP | TL_EVENT_CRUSH | TL_EVENT_TILE,
    };
    tl_status status = tl_world_set(&blank, def);
    if (status != TL_OK) return status;

    tl_world *world = malloc(sizeof *world);
    blank.solver = calloc(1, sizeof *blank.solver);
    if (world == NULL || blank.solver == NULL) {
        free(world);
        free(blank.solver);
        return TL_ERR_MEMORY;
    }
    *world = blank;
    *out_world = world;
    return TL_OK;
}

TL_COLD void tl_world_destroy(tl_world *world) {
    if (world == NULL) return;
    for (uint32_t i = 0; i < world->map_count; i++) {
        free(world->maps[i].tiles);
        free(world->maps[i].kinds);
    }
    tl_watches_free(&world->watches);
    tl_follow_up_free(&world->follow_up);
    free(world->maps);
    free(world->bodies);
    free(world->events);
    tl_solver_free(world->solver);
    free(world);
}

TL_COLD tl_world_def tl_world_get(const tl_world *world) {
    if (world == NULL) return (tl_world_def){0};
    const tl_world_settings *settings = &world->settings;
    tl_xy size = settings->bounds_max - settings->bounds_min;
    return (tl_world_def){
        .gravity = tl_vec2_of(settings->gravity),
        .bounds = {settings->bounds_min[TL_X], settings->bounds_min[TL_Y], size[TL_X], size[TL_Y]},
        .bounds_sides = settings->bounds_sides,
    };
}

TL_COLD tl_status tl_world_set(tl_world *world, const tl_world_def *def) {
    if (world == NULL || def == NULL || def->bounds_sides > TL_ALL_SIDES) return TL_ERR_ARGUMENT;
    tl_xy corner = {def->bounds.x, def->bounds.y};
    tl_xy size = {def->bounds.width, def->bounds.height};
    if (!tl_xy_is_finite(tl_xy_of(def->gravity)) || !tl_xy_is_finite(corner + size) || tl_xy_any(size < 0)) {
        return TL_ERR_ARGUMENT;
    }
    tl_world_wake(world);
    world->settings.gravity = tl_xy_of(def->gravity);
    world->settings.bounds_min = corner;
    world->settings.bounds_max = corner + size;
    world->settings.bounds_sides = def->bounds_sides;
    return TL_OK;
}

TL_COLD static tl_status forget_edits(tl_world *world) {
    for (uint32_t i = 0; i < world->map_count; i++) tl_tilemap_forget_edits(&world->maps[i]);
    return TL_OK;
}

TL_COLD tl_status tl_world_step(tl_world *world, double dt) {
    if (world == NULL || !(dt >= 0 && dt < __builtin_inf())) return TL_ERR_ARGUMENT;
    return tl_step_whole(world, dt) ? forget_edits(world) : TL_ERR_MEMORY;
}

TL_COLD tl_status tl_world_settle(tl_world *world) {
    if (world == NULL) return TL_ERR_ARGUMENT;
    world->event_count = 0;
    bool edited = false;
    for (uint32_t i = 0; i < world->map_count; i++) edited |= tl_tilemap_was_edited(&world->maps[i]);
    if (!tl_step_take_writes(world, NULL, 0) && !edited) return TL_OK;
    if (!tl_step_solve(world, NULL, 0, 0)) return TL_ERR_MEMORY;
    tl_step_commit(world, NULL, 0);
    return forget_edits(world);
}

TL_COLD void tl_world_record_events(tl_world *world, uint32_t types) {
    if (world != NULL) world->recorded_events = types;
}

TL_COLD const tl_event *tl_world_events(const tl_world *world, uint32_t *out_count) {
    if (out_count != NULL) *out_count = world ? world->event_count : 0;
    return world ? world->events : NULL;
}
