/* Writes and free flight. The order of every operation is Phaser's, so that a game's tuned jumps stay the same. */

#include "core/compiler.h"
#include "physics/solver/solver.h"

#define DRAG_FUZZ 0.01

TL_NOINLINE static tl_xy accelerate_or_drag(const tl_body *body, tl_xy velocity, double dt) {
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        double drag = TL_ON(body->drag, axis);
        double speed = velocity[axis];
        if (TL_ON(body->acceleration, axis) != 0 || drag == 0) {
            velocity[axis] = speed + TL_ON(body->acceleration, axis) * dt;
        } else {
            drag *= dt;
            velocity[axis] = speed - drag > -DRAG_FUZZ ? speed - drag : speed + drag < DRAG_FUZZ ? speed + drag : 0;
        }
    }
    return velocity;
}

static TL_INLINE bool has_drag(const tl_body *body) { return tl_xy_any(body->drag != 0); }

static TL_INLINE tl_xy next_velocity(const tl_world *world, const tl_body *body, double dt, bool drags) {
    tl_xy velocity = body->velocity;
    if (!(body->flags & TL_BODY_NO_GRAVITY))
        velocity += (world->settings.gravity * body->gravity_scale + body->gravity) * dt;
    if (drags) {
        velocity = accelerate_or_drag(body, velocity, dt);
    } else {
        velocity += body->acceleration * dt;
    }
    /* Subtracting, unlike negating, makes no -0 of a cap of 0. */
    velocity = tl_xy_max(tl_xy_min(velocity, body->max_velocity), 0 - body->max_velocity);
    return velocity;
}

TL_COLD static void take_write(tl_body *body) {
    tl_body_wake(body);
    /* `x += width` can round to a little more than the width. */
    bool jumped = !tl_xy_all(tl_xy_abs(body->position - body->anchor) <= body->size + TL_ROUNDING);
    if (jumped || body->flags & TL_BODY_PLACED) {
        if (jumped || !(body->flags & TL_BODY_NEW)) body->anchor = body->previous = body->position;
        body->solver_flags =
            TL_SOLVER_FRESH | TL_SOLVER_STAYS_FRESH | (jumped ? 0 : body->solver_flags & TL_SOLVER_TANGLED);
        body->flags &= ~(TL_BODY_PLACED | TL_BODY_NEW);
    }
    body->written = body->position - body->anchor;
    body->position += body->move;
    body->move = (tl_xy){0, 0};
}

static TL_INLINE bool was_written(const tl_body *body) {
    return body->flags & TL_BODY_ENABLED &&
           (tl_xy_any((body->position != body->anchor) | (body->move != 0)) || body->flags & TL_BODY_PLACED);
}

bool tl_step_take_writes(tl_world *world, const uint32_t *slots, uint32_t count) {
    if (slots == NULL) count = world->slot_count;
    uint32_t unwritten = 0;
    while (unwritten < count && !was_written(&world->bodies[slots ? slots[unwritten] : unwritten])) unwritten++;
    if (unwritten == count) return false;

    for (uint32_t i = 0; i < count; i++) {
        tl_body *body = &world->bodies[slots ? slots[i] : i];
        body->written = (tl_xy){0, 0};
        if (was_written(body)) take_write(body);
    }
    return true;
}

TL_COLD tl_xy tl_next_velocity(const tl_world *world, const tl_body *body, double dt) {
    return next_velocity(world, body, dt, has_drag(body));
}

/* Begins the step of a body whose writes have been taken. `sleep` is what it is to remember of that. */
static TL_INLINE void advance(const tl_world *world, tl_body *body, double dt, bool drags, uint32_t sleep) {
    uint32_t fresh = body->solver_flags & TL_SOLVER_STAYS_FRESH ? TL_SOLVER_FRESH : 0;
    bool supported = (body->blocked | fresh) != 0;
    body->solver_flags = (body->solver_flags & TL_SOLVER_TRAPPED) | fresh | sleep;
    body->previous = body->anchor;
    body->blocked = 0;
    if (body->flags & TL_BODY_STATIC) return;

    body->velocity = next_velocity(world, body, dt, drags);
    body->position += body->velocity * dt;
    if (supported) {
        body->solver_flags |= tl_clinging_sides(world, body) << TL_SOLVER_CLING_SHIFT;
        body->support_velocity = (tl_xy){0, 0};
    }
}

/* For a body that has not been written. Settling between steps may have moved it, stopped it or trapped it. */
static TL_INLINE bool is_still(const tl_body *body) {
    return tl_xy_all((body->velocity == 0) & (body->previous == body->position)) &&
           !((body->solver_flags & (TL_SOLVER_TRAPPED | TL_SOLVER_STAYS_FRESH)) |
             (body->blocked & (body->blocked - 1)));
}

/* A static body needs only one quiet step, in which those that slept on it wake. Another must have been stopped. */
static TL_INLINE uint32_t sleep_of_still(const tl_body *body) {
    if (!(body->flags & TL_BODY_STATIC)) return body->blocked ? TL_SOLVER_DROWSY : 0;
    bool is_wall = !(body->flags & TL_BODY_SENSOR) && tl_xy_all(body->surface_velocity == 0);
    return is_wall && body->solver_flags & TL_SOLVER_DROWSY ? TL_SOLVER_ASLEEP : TL_SOLVER_DROWSY;
}

static inline bool lets_bodies_sleep(const tl_world *world, double dt) { return world->filter == NULL && dt > 0; }

/* Integrates bodies until one needs a call, and returns its index. A call in this loop would spill every register. */
TL_NOINLINE static uint32_t integrate_usual(tl_world *world, const uint32_t *slots, uint32_t first, uint32_t end,
                                            double dt) {
    tl_body *bodies = world->bodies;
    bool may_sleep = lets_bodies_sleep(world, dt);
    for (uint32_t i = first; i < end; i++) {
        tl_body *body = &bodies[slots ? slots[i] : i];
        if (!(body->flags & TL_BODY_ENABLED)) continue;
        if (was_written(body)) return i;
        uint32_t sleep = 0;
        if (is_still(body) && may_sleep) {
            if (body->solver_flags & TL_SOLVER_ASLEEP) continue;
            sleep = sleep_of_still(body);
        }
        if (has_drag(body)) return i;
        body->written = (tl_xy){0, 0};
        advance(world, body, dt, false, sleep);
    }
    return end;
}

TL_NOINLINE static void integrate_any(const tl_world *world, tl_body *body, double dt) {
    uint32_t sleep = 0;
    body->written = (tl_xy){0, 0};
    if (was_written(body)) {
        take_write(body);
    } else if (is_still(body) && lets_bodies_sleep(world, dt)) {
        sleep = sleep_of_still(body);
    }
    advance(world, body, dt, has_drag(body), sleep);
}

TL_COLD void tl_integrate_body(const tl_world *world, tl_body *body, double dt) { integrate_any(world, body, dt); }

TL_NOINLINE void tl_integrate_slots(tl_world *world, const uint32_t *slots, uint32_t first, uint32_t end, double dt) {

    for (uint32_t i = first; (i = integrate_usual(world, slots, i, end, dt)) < end; i++)
        integrate_any(world, &world->bodies[slots ? slots[i] : i], dt);
}

void tl_step_commit(tl_world *world, const uint32_t *slots, uint32_t count) {
    if (slots == NULL) count = world->slot_count;
    for (uint32_t i = 0; i < count; i++) {
        tl_body *body = &world->bodies[slots ? slots[i] : i];
        if (body->flags & TL_BODY_ENABLED) tl_body_commit(body);
    }
    world->event_count = tl_watches_notify(&world->watches, world->events, world->event_count, world->recorded_events);
}
