/*
 * Judges a step by the bodies before and after it. Where the manual lets a promise give way, this works out for itself
 * whether that is the case. The engine's events excuse nothing: they are only checked to tell of each such case.
 */
#include <math.h>
#include <stdio.h>

#include "random_world.h"

static void describe(const random_world *scene, uint32_t slot) {
    const tl_body *states[] = {&scene->before[slot % MOST_BODIES], &scene->world->bodies[slot % MOST_BODIES]};
    for (int i = 0; i < 2 && slot < scene->world->slot_count; i++) {
        const tl_body *body = states[i];
        printf("%u %s: %.9g,%.9g to %.9g,%.9g, size %g,%g, velocity %g,%g, softness %g, flags %x, %x\n", slot,
               i ? "after" : "before", body->anchor[TL_X], body->anchor[TL_Y], body->position[TL_X],
               body->position[TL_Y], body->size[TL_X], body->size[TL_Y], body->velocity[TL_X], body->velocity[TL_Y],
               body->softness, body->flags, body->solver_flags);
    }
}

static bool is_kept(const random_world *scene, bool condition, uint32_t a, uint32_t b) {
    if (condition) return true;
    describe(scene, a);
    describe(scene, b);
    return false;
}

#define PROMISE(condition, what, a, b) \
    CHECKF(is_kept(scene, condition, a, b), "seed %u, step %d: %s (%u, %u)", scene->seed, scene->step, what, a, b)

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

static bool are_soft(const tl_body *a, const tl_body *b) {
    return !((a->flags | b->flags) & (IMMOVABLE | TL_BODY_UNPUSHABLE)) && a->softness + b->softness > 0;
}

static uint32_t tile_sides(const tl_tilemap *map, const tl_body *body, int column, int row) {
    const tl_tile_kind *kind = tl_tilemap_kind_at(map, column, row);
    if (kind == NULL || !(kind->blocks & body->category) || body->flags & (TL_BODY_SENSOR | TL_BODY_STATIC)) return 0;
    return body->flags & tl_opposite_sides(kind->solid_sides);
}

static bool is_out_of_bounds(const tl_world *world, const tl_body *body, double tolerance) {
    const tl_world_settings *settings = &world->settings;
    tl_xy last = tl_xy_max(settings->bounds_min, settings->bounds_max - body->size);
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        double at = body->position[axis];
        if (settings->bounds_sides & tl_low_side(axis) && at < settings->bounds_min[axis] - tolerance) return true;
        if (settings->bounds_sides & tl_high_side(axis) && at > last[axis] + tolerance) return true;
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
    return is_out_of_bounds(world, body, EXACT);
}

void remember_state(random_world *scene) {
    const tl_world *world = scene->world;
    for (uint32_t i = 0; i < world->slot_count; i++) {
        const tl_body *body = &world->bodies[i];
        scene->before[i] = *body;
        bool jumped = tl_xy_any(tl_xy_abs(body->position - body->anchor) > body->size + 1e-8);
        scene->appeared[i] = jumped || body->flags & TL_BODY_NEW;
        scene->placed[i] = jumped || body->flags & TL_BODY_PLACED;
        if (jumped) scene->before[i].solver_flags &= ~TL_SOLVER_RESIZED;
        if (jumped || (scene->placed[i] && !(body->flags & TL_BODY_NEW))) scene->before[i].anchor = body->position;
    }
}

/* What this checker finds out about a step. */
typedef struct findings {
    const random_world *scene;
    journey journeys[MOST_BODIES];
    bool was_inside[MOST_BODIES]; /* Began where it could not stay, so it may have been moved out with no sweep. */
    bool has_lifted_mover;
    bool is_walled_in[MOST_BODIES]; /* Is still inside a solid, and has no free place near it. */
} findings;

/* The solids that a body must leave, where they began the step. To tiles, a circle is a box. */
typedef struct solids {
    shape shapes[MOST_BODIES + MAP_SIDE * MAP_SIDE];
    int body_count, count;
} solids;

static void list_solids(const findings *found, uint32_t slot, shape around, double distance, solids *out) {
    const tl_world *world = found->scene->world;
    const tl_body *body = &world->bodies[slot];
    out->count = 0;
    for (uint32_t i = 0; i < world->slot_count; i++) {
        const tl_body *other = &world->bodies[i];
        if (other->flags & IMMOVABLE && meet(body, other) &&
            (body->flags & other->flags & TL_ALL_SIDES) == TL_ALL_SIDES)
            out->shapes[out->count++] = found->journeys[i].from;
    }
    out->body_count = out->count;
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        shape tile = tile_shape(world->maps, i % MAP_SIDE, i / MAP_SIDE);
        if (tl_xy_all(tl_xy_abs(tile.center - around.center) < tile.half + around.half + distance) &&
            tile_sides(world->maps, body, i % MAP_SIDE, i / MAP_SIDE) == TL_ALL_SIDES)
            out->shapes[out->count++] = tile;
    }
}

static bool is_in_any(const solids *near, shape body, double tolerance) {
    for (int i = 0; i < near->count; i++) {
        if (i == near->body_count) body.radius = 0;
        if (depth(body, near->shapes[i]) > tolerance) return true;
    }
    return false;
}

static bool is_shape_out_of_bounds(const tl_world *world, shape at, double tolerance) {
    return is_out_of_bounds(world, &(tl_body){.position = at.center - at.half, .size = 2 * at.half}, tolerance);
}

/* The places on one axis at which a body stays, or is flush with a solid. */
static int list_places(const solids *near, shape body, int axis, double distance, double *places) {
    int count = 0;
    places[count++] = body.center[axis];
    for (int i = 0; i < 2 * near->count; i++) {
        const shape *solid = &near->shapes[i / 2];
        double place = solid->center[axis] + (i % 2 ? 1 : -1) * (solid->half[axis] + body.half[axis]);
        int known = 0;
        while (known < count && places[known] != place) known++;
        if (known == count && tl_abs(place - body.center[axis]) < distance) places[count++] = place;
    }
    return count;
}

/* A body that has been resized goes only where it holds the box that it had. */
static bool holds_core(const tl_body *before, shape at) {
    tl_xy corner = at.center - at.half;
    tl_xy other_end = before->core_position + before->core_size - before->size;
    return !(before->solver_flags & TL_SOLVER_RESIZED) ||
           tl_xy_all((corner >= tl_xy_min(before->core_position, other_end)) &
                     (corner <= tl_xy_max(before->core_position, other_end)));
}

/* Tries every place that is flush with solids, as far as the manual says that a body looks. */
static bool is_walled_in(const findings *found, uint32_t slot) {
    static solids near;
    static double places[2][2 * (MOST_BODIES + MAP_SIDE * MAP_SIDE) + 1];
    shape body = found->journeys[slot].to;
    double distance = 64 + 4 * tl_max(body.half[TL_X], body.half[TL_Y]) - EXACT;
    list_solids(found, slot, body, distance, &near);
    /* Where a mover was lifted to is not known. */
    if (found->has_lifted_mover && !(found->scene->before[slot].flags & IMMOVABLE)) return true;
    if (!is_in_any(&near, body, 1e-7)) return false;

    int columns = list_places(&near, body, TL_X, distance, places[TL_X]);
    int rows = list_places(&near, body, TL_Y, distance, places[TL_Y]);
    for (int i = 0; i < columns * rows; i++) {
        shape moved = {{places[TL_X][i % columns], places[TL_Y][i / columns]}, body.half, body.radius};
        if (tl_xy_length(moved.center - body.center) < distance && holds_core(&found->scene->before[slot], moved) &&
            !is_shape_out_of_bounds(found->scene->world, moved, 1e-9) && !is_in_any(&near, moved, 1e-9))
            return false;
    }
    return true;
}

static void examine(const random_world *scene, findings *found) {
    static solids near;
    const tl_world *world = scene->world;
    *found = (findings){.scene = scene};
    for (uint32_t i = 0; i < world->slot_count; i++) found->journeys[i] = journey_of(scene, i);
    for (uint32_t i = 0; i < world->slot_count && !scene->calm; i++) {
        const tl_body *body = &world->bodies[i];
        if (body->generation == 0 || body->flags & TL_BODY_STATIC) continue;
        shape start = found->journeys[i].from;
        list_solids(found, i, start, 0, &near);
        found->was_inside[i] = is_in_any(&near, start, 1e-7) || is_shape_out_of_bounds(world, start, 5e-8);
        found->has_lifted_mover |= found->was_inside[i] && body->flags & TL_BODY_KINEMATIC &&
                                   tl_xy_any(found->journeys[i].to.center != start.center);
    }
    for (uint32_t i = 0; i < world->slot_count; i++) {
        found->was_inside[i] |= found->has_lifted_mover && !(world->bodies[i].flags & IMMOVABLE);
        found->is_walled_in[i] = found->was_inside[i] && is_walled_in(found, i);
    }
}

/* The gap from one side of `a` to `b` when the step ends, or infinity if the two were never level. */
static double gap_to(journey a, journey b, uint32_t side, bool is_mover) {
    int axis = tl_axis_of(side);
    double ahead = (b.to.center[axis] - a.to.center[axis]) * (tl_is_high_side(side) ? 1 : -1);
    tl_xy half = a.to.half + b.to.half;
    bool is_level = a.high[!axis] + half[!axis] > b.low[!axis] && b.high[!axis] + half[!axis] > a.low[!axis];
    /* A mover that crushes a body may go right through it. */
    bool was_ahead = (b.from.center[axis] - a.from.center[axis]) * (tl_is_high_side(side) ? 1 : -1) > -half[axis];
    return is_level && (ahead > -half[axis] || (is_mover && was_ahead)) ? ahead - half[axis] : INFINITY;
}

/* A search for how far bodies could be pushed one way, with all that are ahead of them. */
typedef struct push {
    const findings *found;
    uint32_t side, pusher;
    bool is_known[MOST_BODIES];
    double rooms[MOST_BODIES];
} push;

static double room_of(push *search, uint32_t slot) {
    const findings *found = search->found;
    const tl_world *world = found->scene->world;
    const tl_body *body = &world->bodies[slot];
    uint32_t side = search->side;
    uint32_t firm = IMMOVABLE | (world->bodies[search->pusher].flags & IMMOVABLE ? 0 : TL_BODY_UNPUSHABLE);
    if (body->flags & firm || found->is_walled_in[slot]) return 0;
    if (search->is_known[slot]) return search->rooms[slot];
    search->is_known[slot] = true;
    search->rooms[slot] = INFINITY; /* Bodies that are inside each other are each ahead of the other. */

    const tl_world_settings *settings = &world->settings;
    tl_xy to_bounds = tl_is_high_side(side) ? settings->bounds_max - body->size - body->position
                                            : body->position - settings->bounds_min;
    double room = settings->bounds_sides & side ? to_bounds[tl_axis_of(side)] : INFINITY;
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        shape tile = tile_shape(world->maps, i % MAP_SIDE, i / MAP_SIDE);
        if (tile_sides(world->maps, body, i % MAP_SIDE, i / MAP_SIDE) & side)
            room = tl_min(room,
                          gap_to(found->journeys[slot], (journey){tile, tile, tile.center, tile.center}, side, false));
    }
    for (uint32_t i = 0; i < world->slot_count; i++) {
        if (i == search->pusher || !meet(body, &world->bodies[i])) continue;
        /* Soft bodies stop each other only at first touch. */
        if (are_soft(body, &world->bodies[i]) &&
            (body->flags & world->bodies[i].flags & TL_ALL_SIDES) == TL_ALL_SIDES &&
            depth(found->journeys[slot].from, found->journeys[i].from) > EXACT && !found->was_inside[slot] &&
            !found->was_inside[i])
            continue;
        double gap =
            gap_to(found->journeys[slot], found->journeys[i], side, world->bodies[i].flags & TL_BODY_KINEMATIC);
        if (gap < INFINITY) room = tl_min(room, gap + room_of(search, i));
    }
    return search->rooms[slot] = room;
}

/* Whether there is some way in which two bodies press on each other with too little room to part. */
static bool is_trapped(const findings *found, uint32_t a, uint32_t b) {
    for (uint32_t side = TL_SIDE_LEFT; side <= TL_SIDE_DOWN; side <<= 1) {
        int axis = tl_axis_of(side);
        shape of_a = found->journeys[a].to;
        shape of_b = found->journeys[b].to;
        double needed =
            of_a.half[axis] + of_b.half[axis] + (of_b.center - of_a.center)[axis] * (tl_is_high_side(side) ? 1 : -1);
        double room = room_of(&(push){found, side, .pusher = b}, a) +
                      room_of(&(push){found, tl_opposite_sides(side), .pusher = a}, b);
        /* Clearing the other by its far side is no fair test, unless the body has been pressed right through it. */
        if (room < needed && (needed <= of_a.half[axis] + of_b.half[axis] + EXACT || room <= EXACT)) return true;
    }
    return false;
}

static bool is_half_inside(shape a, shape b) {
    tl_xy half = tl_xy_min(a.half, b.half);
    if (a.radius + b.radius > 0) return depth(a, b) > tl_min(half[TL_X], half[TL_Y]) - EXACT;
    return tl_xy_all(a.half + b.half - tl_xy_abs(a.center - b.center) > half - EXACT);
}

/* The manual's cases in which a dynamic body may end inside or beyond another, given that they are not exempt. */
static bool may_give_way(const findings *found, uint32_t dynamic, uint32_t other) {
    const random_world *scene = found->scene;
    const journey *of_other = &found->journeys[other];
    bool began_inside = depth(found->journeys[dynamic].from, of_other->from) > 1e-7;
    if (scene->calm) return false;
    if (scene->before[other].flags & IMMOVABLE) {
        bool has_moved = tl_xy_any(of_other->to.center != of_other->from.center);
        return found->is_walled_in[dynamic] || ((has_moved || began_inside) && is_trapped(found, dynamic, other));
    }
    bool was_there = !scene->appeared[dynamic] && !scene->appeared[other];
    if (began_inside && (was_there || is_half_inside(found->journeys[dynamic].from, of_other->from))) return true;
    return (began_inside || found->was_inside[dynamic] || found->was_inside[other]) &&
           is_trapped(found, dynamic, other);
}

/* `other` is TL_NO_SLOT for anything at all. */
static bool is_reported(const tl_world *world, uint32_t slot, uint32_t other) {
    for (uint32_t i = 0; i < world->event_count; i++) {
        const tl_event *event = &world->events[i];
        if (event->type != TL_EVENT_CRUSH && !(event->type == TL_EVENT_COLLIDE && event->side == 0)) continue;
        uint32_t second = event->obstacle == TL_OBSTACLE_BODY ? event->other.slot : TL_NO_SLOT;
        if (event->body.slot == slot && (other == TL_NO_SLOT || second == other)) return true;
        if (other != TL_NO_SLOT && event->body.slot == other && second == slot) return true;
    }
    return false;
}

static bool is_told(const tl_world *world, uint32_t a, uint32_t b) {
    for (const tl_event *event = world->events; event < world->events + world->event_count; event++) {
        bool is_pair =
            (event->body.slot == a && event->other.slot == b) || (event->body.slot == b && event->other.slot == a);
        if (is_pair && event->obstacle == TL_OBSTACLE_BODY) return true;
    }
    return false;
}

/*
 * A write to a free place goes there, whatever lies between. A blow from a circle or a soft body can send a body
 * anywhere, and cells_test.c judges such worlds in another way.
 */
static bool has_known_path(const findings *found, uint32_t slot) {
    const tl_body *before = &found->scene->before[slot];
    return found->scene->circle_share + found->scene->soft_share == 0 && !found->was_inside[slot] &&
           tl_xy_all(before->position == before->anchor);
}

/* Settling passes by what has not been written, and has nothing to say of it. */
static bool is_at_rest(const random_world *scene, uint32_t i, uint32_t j) {
    return scene->settles &&
           tl_xy_all((scene->before[i].anchor == scene->world->bodies[i].position) &
                     (scene->before[j].anchor == scene->world->bodies[j].position)) &&
           !scene->placed[i] && !scene->placed[j];
}

static void check_pair(const findings *found, uint32_t i, uint32_t j) {
    const random_world *scene = found->scene;
    const tl_body *a = &scene->world->bodies[i];
    const tl_body *b = &scene->world->bodies[j];
    journey of_a = found->journeys[i];
    journey of_b = found->journeys[j];
    if (!meet(a, b) || !may_touch(of_a, of_b)) return;

    uint32_t sides = a->flags & tl_opposite_sides(b->flags);
    if (are_soft(a, b) && sides == TL_ALL_SIDES) {
        PROMISE(scene->settles || depth(of_a.to, of_b.to) <= EXACT || is_told(scene->world, i, j),
                "soft and overlapping with no event", i, j);
        return;
    }
    bool went_through = has_known_path(found, i) && has_known_path(found, j) && crossing(of_a, of_b) & sides;
    bool is_inside = sides == TL_ALL_SIDES && !is_at_rest(scene, i, j) && depth(of_a.to, of_b.to) > EXACT;
    if (!went_through && !is_inside) return;

    uint32_t dynamic = a->flags & IMMOVABLE ? j : i;
    uint32_t other = i + j - dynamic;
    PROMISE(may_give_way(found, dynamic, other), went_through ? "went through a body" : "inside a body", i, j);
    PROMISE(is_reported(scene->world, dynamic,
                        found->is_walled_in[dynamic] && (a->flags | b->flags) & IMMOVABLE ? TL_NO_SLOT : other),
            "gave way with no event", i, j);
}

static void check_tiles(const findings *found, uint32_t slot) {
    const random_world *scene = found->scene;
    const tl_tilemap *map = scene->world->maps;
    const tl_body *body = &scene->world->bodies[slot];
    journey made = found->journeys[slot];
    made.to.radius = 0; /* To tiles, a circle is a box. */
    for (uint32_t i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        shape tile = tile_shape(map, (int)i % MAP_SIDE, (int)i / MAP_SIDE);
        tl_xy half = tile.half + made.to.half;
        if (tl_xy_any((tile.center + half < made.low) | (tile.center - half > made.high))) continue;
        uint32_t sides = tile_sides(map, body, (int)i % MAP_SIDE, (int)i / MAP_SIDE);
        if (sides == 0) continue;
        PROMISE(!has_known_path(found, slot) ||
                    !(crossing(made, (journey){tile, tile, tile.center, tile.center}) & sides),
                "went through a tile", slot, i);
        if (sides != TL_ALL_SIDES || depth(made.to, tile) <= EXACT) continue;
        PROMISE(found->is_walled_in[slot], "inside a tile", slot, i);
        PROMISE(is_reported(scene->world, slot, TL_NO_SLOT), "inside a tile with no event", slot, i);
    }
}

void check_promises(const random_world *scene) {
    static findings found;
    const tl_world *world = scene->world;
    examine(scene, &found);
    for (uint32_t i = 0; i < world->event_count; i++)
        CHECK((world->events[i].side | world->events[i].held) <= TL_ALL_SIDES);
    for (uint32_t i = 0; i < world->slot_count; i++) {
        const tl_body *body = &world->bodies[i];
        if (body->generation == 0) continue;
        PROMISE(tl_xy_is_finite(body->position + body->velocity), "not finite", i, i);
        PROMISE(tl_xy_length(body->velocity) < 1e9, "has blown up", i, i);
        PROMISE(body->flags & TL_BODY_STATIC || !is_out_of_bounds(world, body, EXACT), "out of bounds", i, i);
        PROMISE(!scene->calm || !is_reported(world, i, TL_NO_SLOT), "a crush or a tangle in a calm world", i, i);
        check_tiles(&found, i);
        for (uint32_t j = i + 1; j < world->slot_count; j++) check_pair(&found, i, j);
    }
}
