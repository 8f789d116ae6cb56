#include <string.h>

#include "random_world.h"

#define PROMISE(condition, what, a, b) \
    CHECKF(condition, "seed %u, step %d: %s (%u, %u)", scene->seed, scene->step, what, a, b)

enum { IMMOVABLE = TL_BODY_KINEMATIC | TL_BODY_STATIC };

typedef struct shape {
    tl_xy center, half;
    double radius;
} shape;

static shape shape_at(const tl_body *body, tl_xy position, bool as_box) {
    return (shape){position + body->size / 2, body->size / 2,
                   body->flags & TL_BODY_CIRCLE && !as_box ? body->size[TL_X] / 2 : 0};
}

static shape tile_shape(const tl_tilemap *map, int column, int row) {
    return (shape){map->origin + (tl_xy){column + 0.5, row + 0.5} * map->tile_size, map->tile_size / 2, 0};
}

static double depth(shape a, shape b) {
    double radius = a.radius + b.radius;
    tl_xy outside = tl_xy_abs(a.center - b.center) - (a.half + b.half - radius);
    if (tl_xy_all(outside > 0)) return radius - tl_xy_length(outside);
    return radius - tl_max(outside[TL_X], outside[TL_Y]);
}

/* A shape's step, with the range of the places that its centre started in, made for and ended in. */
typedef struct journey {
    shape from, to;
    tl_xy low, high;
} journey;

static journey straight_journey(const random_world *scene, uint32_t slot) {
    const tl_body *before = &scene->before[slot];
    const tl_body *body = &scene->world->bodies[slot];
    shape from = shape_at(body, before->anchor, false);
    shape to = shape_at(body, body->position, false);
    tl_xy aim = from.center + (before->position - before->anchor) + before->move + before->velocity * STEP;
    return (journey){from, to, tl_xy_min(tl_xy_min(from.center, to.center), aim),
                     tl_xy_max(tl_xy_max(from.center, to.center), aim)};
}

static bool may_touch(journey a, journey b) {
    tl_xy half = a.to.half + b.to.half + EXACT;
    return !tl_xy_any((a.high + half < b.low) | (b.high + half < a.low));
}

/* Gravity and the belts of the map, and then any belt or platform that it may have met, can take a body off course. */
static journey journey_of(const random_world *scene, uint32_t slot) {
    journey made = straight_journey(scene, slot);
    if (scene->before[slot].flags & TL_BODY_STATIC) return made;
    tl_xy slack = tl_xy_abs(scene->world->settings.gravity) * STEP * STEP + BELT_SPEED * STEP;
    made.low -= slack;
    made.high += slack;
    tl_xy carried = {0, 0};
    for (uint32_t i = 0; i < scene->world->slot_count; i++) {
        const tl_body *other = &scene->before[i];
        if (i == slot || !(other->flags & (IMMOVABLE | TL_BODY_SENSOR))) continue;
        journey of_other = straight_journey(scene, i);
        if (!may_touch(made, of_other)) continue;
        carried = tl_xy_max(carried, tl_xy_abs(other->surface_velocity) * STEP + (of_other.high - of_other.low));
    }
    made.low -= carried;
    made.high += carried;
    return made;
}

/* The side through which box `a` must have entered box `b`, given that the two stayed level with each other. */
static uint32_t crossing(journey a, journey b) {
    tl_xy from = b.from.center - a.from.center;
    tl_xy to = b.to.center - a.to.center;
    tl_xy half = a.to.half + b.to.half;
    tl_xy apart = tl_xy_max(a.high - b.low, b.high - a.low);
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        if (apart[!axis] >= half[!axis] - EXACT) continue;
        if (from[axis] >= half[axis] - 1e-9 && to[axis] < half[axis] - EXACT) return tl_high_side(axis);
        if (-from[axis] >= half[axis] - 1e-9 && -to[axis] < half[axis] - EXACT) return tl_low_side(axis);
    }
    return 0;
}

static bool meet(const tl_body *a, const tl_body *b) {
    return a != b && a->generation && b->generation && a->category & b->mask && b->category & a->mask &&
           !((a->flags | b->flags) & TL_BODY_SENSOR) && !(a->flags & IMMOVABLE && b->flags & IMMOVABLE);
}

static uint32_t tile_sides(const tl_tilemap *map, const tl_body *body, int column, int row) {
    const tl_tile_kind *kind = tl_tilemap_kind_at(map, column, row);
    if (kind == NULL || !(kind->blocks & body->category) || body->flags & (TL_BODY_SENSOR | TL_BODY_STATIC)) return 0;
    return body->flags & tl_opposite_sides(kind->solid_sides);
}

static bool is_out_of_bounds(const tl_world *world, const tl_body *body) {
    const tl_world_settings *settings = &world->settings;
    tl_xy last = tl_xy_max(settings->bounds_min, settings->bounds_max - body->size);
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        double at = body->position[axis];
        if (settings->bounds_sides & tl_low_side(axis) && at < settings->bounds_min[axis] - EXACT) return true;
        if (settings->bounds_sides & tl_high_side(axis) && at > last[axis] + EXACT) return true;
    }
    return false;
}

bool is_inside_something(const random_world *scene, const tl_body *body) {
    const tl_world *world = scene->world;
    for (uint32_t i = 0; i < world->slot_count; i++) {
        const tl_body *other = &world->bodies[i];
        if (!meet(body, other)) continue;
        if (depth(shape_at(body, body->position, false), shape_at(other, other->position, false)) > 0) return true;
    }
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        if (tile_sides(world->maps, body, i % MAP_SIDE, i / MAP_SIDE) &&
            depth(shape_at(body, body->position, true), tile_shape(world->maps, i % MAP_SIDE, i / MAP_SIDE)) > 0) {
            return true;
        }
    }
    return is_out_of_bounds(world, body);
}

void remember_state(random_world *scene) {
    const tl_world *world = scene->world;
    for (uint32_t i = 0; i < world->slot_count; i++) {
        const tl_body *body = &world->bodies[i];
        scene->before[i] = *body;
        bool jumped = tl_xy_any(tl_xy_abs(body->position - body->anchor) > body->size + 1e-8);
        scene->placed[i] = jumped || body->flags & TL_BODY_PLACED;
        if (jumped || (scene->placed[i] && !(body->flags & TL_BODY_NEW))) scene->before[i].anchor = body->position;
    }
}

/* What the step said about each body and pair. */
typedef struct excuses {
    bool pair[MOST_BODIES][MOST_BODIES]; /* Crushed, or met without being separated. */
    bool stuck[MOST_BODIES];
    bool lifted[MOST_BODIES]; /* Began inside something, so it may have been moved out with no sweep. */
    journey journeys[MOST_BODIES];
} excuses;

/* Two dynamic bodies may be left inside each other only if they began so. */
static void check_tangle(const random_world *scene, uint32_t i, uint32_t j) {
    const tl_body *a = &scene->before[i];
    const tl_body *b = &scene->before[j];
    if ((a->flags | b->flags) & IMMOVABLE) return;
    PROMISE(depth(shape_at(a, a->anchor, false), shape_at(b, b->anchor, false)) > 0, "newly tangled", i, j);
}

static void gather_excuses(const random_world *scene, excuses *excused) {
    const tl_world *world = scene->world;
    memset(excused, 0, sizeof *excused);
    for (uint32_t i = 0; i < world->event_count; i++) {
        const tl_event *event = &world->events[i];
        uint32_t slot = event->body.slot;
        bool is_body = event->obstacle == TL_OBSTACLE_BODY;
        if (event->type != TL_EVENT_CRUSH && !(event->type == TL_EVENT_COLLIDE && event->side == 0)) continue;
        PROMISE(!scene->calm, "a crush or a tangle in a calm world", slot, event->other.slot);
        if (is_body && event->type == TL_EVENT_COLLIDE) check_tangle(scene, slot, event->other.slot);
        if (is_body) excused->pair[slot][event->other.slot] = excused->pair[event->other.slot][slot] = true;
        if (event->type == TL_EVENT_CRUSH && world->bodies[slot].solver_flags & TL_SOLVER_STUCK)
            excused->stuck[slot] = true;
    }
    for (uint32_t i = 0; i < world->slot_count; i++) {
        excused->lifted[i] =
            world->bodies[i].flags & TL_BODY_STATIC ? false : world->bodies[i].next_solver_flags & TL_SOLVER_LIFTED;
        excused->journeys[i] = journey_of(scene, i);
        PROMISE(!excused->lifted[i] || !scene->calm, "lifted in a calm world", i, i);
    }
}

/* A write to a free place goes there, whatever lies between. */
static bool was_swept(const random_world *scene, const excuses *excused, uint32_t slot) {
    return !excused->lifted[slot] && tl_xy_all(scene->before[slot].position == scene->before[slot].anchor);
}

/* A glancing blow from a circle can send a body anywhere. cells_test.c judges such worlds in another way. */
static bool has_known_path(const random_world *scene, const excuses *excused, uint32_t slot) {
    return scene->circle_share == 0 && was_swept(scene, excused, slot);
}

static void check_pair(const random_world *scene, const excuses *excused, uint32_t i, uint32_t j) {
    const tl_body *a = &scene->world->bodies[i];
    const tl_body *b = &scene->world->bodies[j];
    if (!meet(a, b) || excused->pair[i][j]) return;
    if ((excused->stuck[i] && b->flags & IMMOVABLE) || (excused->stuck[j] && a->flags & IMMOVABLE)) return;
    journey of_a = excused->journeys[i];
    journey of_b = excused->journeys[j];
    if (!may_touch(of_a, of_b)) return;
    uint32_t sides = a->flags & tl_opposite_sides(b->flags);
    if (has_known_path(scene, excused, i) && has_known_path(scene, excused, j)) {
        PROMISE(!(crossing(of_a, of_b) & sides), "went through a body", i, j);
    }
    bool exempt = !scene->calm && !scene->placed[i] && !scene->placed[j] && depth(of_a.from, of_b.from) > 1e-7;
    PROMISE(sides != TL_ALL_SIDES || exempt || depth(of_a.to, of_b.to) <= EXACT, "inside a body", i, j);
}

static void check_tiles(const random_world *scene, const excuses *excused, uint32_t slot) {
    const tl_tilemap *map = scene->world->maps;
    const tl_body *body = &scene->world->bodies[slot];
    journey made = excused->journeys[slot];
    made.to.radius = 0; /* To tiles, a circle is a box. */
    for (uint32_t i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        shape tile = tile_shape(map, (int)i % MAP_SIDE, (int)i / MAP_SIDE);
        tl_xy half = tile.half + made.to.half;
        if (tl_xy_any((tile.center + half < made.low) | (tile.center - half > made.high))) continue;
        uint32_t sides = tile_sides(map, body, (int)i % MAP_SIDE, (int)i / MAP_SIDE);
        if (sides == 0) continue;
        PROMISE(!has_known_path(scene, excused, slot) ||
                    !(crossing(made, (journey){tile, tile, tile.center, tile.center}) & sides),
                "went through a tile", slot, i);
        PROMISE(sides != TL_ALL_SIDES || excused->stuck[slot] || depth(made.to, tile) <= EXACT, "inside a tile", slot,
                i);
    }
}

void check_promises(const random_world *scene) {
    const tl_world *world = scene->world;
    excuses excused;
    gather_excuses(scene, &excused);
    for (uint32_t i = 0; i < world->slot_count; i++) {
        const tl_body *body = &world->bodies[i];
        if (body->generation == 0) continue;
        PROMISE(tl_xy_is_finite(body->position + body->velocity), "not finite", i, i);
        PROMISE(body->flags & TL_BODY_STATIC || !is_out_of_bounds(world, body), "out of bounds", i, i);
        PROMISE(!excused.stuck[i] || excused.lifted[i] || !was_swept(scene, &excused, i) ||
                    tl_xy_all(body->position == scene->before[i].anchor),
                "moved while stuck", i, i);
        check_tiles(scene, &excused, i);
        for (uint32_t j = i + 1; j < world->slot_count; j++) check_pair(scene, &excused, i, j);
    }
}
