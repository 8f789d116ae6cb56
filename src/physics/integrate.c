/* Writes and free flight. The order of every operation is Phaser's, so that a game's tuned jumps stay the same. */
#include <string.h>

#include "core/compiler.h"
#include "physics/solver.h"

#define DRAG_FUZZ 0.01
#define DAMPING_FUZZ 0.001
#define LN_2 0.6931471805599453

/* base ** exponent, to about 1e-15. Each platform's pow rounds in its own way. */
TL_COLD static double power(double base, double exponent) {
    if (!(base > 1e-300 && base < 1e300)) return exponent == 0;
    uint64_t bits = 0;
    memcpy(&bits, &base, sizeof bits);
    int64_t twos = (int64_t)((bits + 0x00095f619980c433) >> 52) - 1023; /* Leaves the rest within sqrt(2) of 1. */
    bits -= (uint64_t)twos << 52;
    memcpy(&base, &bits, sizeof bits);
    double ratio = (base - 1) / (base + 1);
    double series = 0;
    for (int term = 23; term > 0; term -= 2) series = series * ratio * ratio + 2.0 / term;

    double logarithm = tl_min(700, tl_max(-700, exponent * (series * ratio + (double)twos * LN_2)));
    twos = (int64_t)(logarithm / LN_2);
    double rest = logarithm - (double)twos * LN_2;
    double result = 1;
    for (int term = 18; term > 0; term--) result = 1 + result * rest / term;
    bits = (uint64_t)(twos + 1023) << 52;
    memcpy(&base, &bits, sizeof bits);
    return result * base;
}

/* Bodies mostly share one drag, so the last power is kept. */
typedef struct damping {
    double drag, share;
} damping;

TL_NOINLINE static tl_xy accelerate_or_drag(const tl_body *body, tl_xy velocity, double dt, damping *last) {
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        double drag = TL_ON(body->drag, axis);
        double speed = velocity[axis];
        if (TL_ON(body->acceleration, axis) != 0 || drag == 0) {
            velocity[axis] = speed + TL_ON(body->acceleration, axis) * dt;
        } else if (body->flags & TL_BODY_DAMPING) {
            if (drag != last->drag) *last = (damping){drag, power(drag, dt)};
            velocity[axis] = speed * last->share;
            if (tl_xy_length(velocity) < DAMPING_FUZZ) velocity[axis] = 0;
        } else {
            drag *= dt;
            velocity[axis] = speed - drag > -DRAG_FUZZ ? speed - drag : speed + drag < DRAG_FUZZ ? speed + drag : 0;
        }
    }
    return velocity;
}

static TL_INLINE bool has_drag(const tl_body *body) {
    return tl_xy_any(body->drag != 0) && !(body->flags & TL_BODY_NO_DRAG);
}

/* `last` is NULL for a body that has no drag. */
static TL_INLINE tl_xy next_velocity(const tl_world *world, const tl_body *body, double dt, damping *last) {
    tl_xy velocity = body->velocity;
    if (!(body->flags & TL_BODY_NO_GRAVITY))
        velocity += (world->settings.gravity * body->gravity_scale + body->gravity) * dt;
    if (last != NULL && has_drag(body)) {
        velocity = accelerate_or_drag(body, velocity, dt, last);
    } else {
        velocity += body->acceleration * dt;
    }
    /* Subtracting, unlike negating, makes no -0 of a cap of 0. */
    velocity = tl_xy_max(tl_xy_min(velocity, body->max_velocity), 0 - body->max_velocity);
    if (TL_UNLIKELY(body->max_speed >= 0)) {
        double speed = tl_xy_length(velocity);
        if (speed > body->max_speed) velocity = velocity * (1 / speed) * body->max_speed;
    }
    return velocity;
}

TL_COLD static void take_write(tl_body *body) {
    tl_body_wake(body);
    /* `x += width` can round to a little more than the width. */
    bool jumped = !tl_xy_all(tl_xy_abs(body->position - body->anchor) <= body->size + TL_ROUNDING);
    if (jumped || body->flags & TL_BODY_PLACED) {
        if (jumped || !(body->flags & TL_BODY_NEW)) body->anchor = body->previous = body->position;
        body->memory = TL_MEMORY_FRESH | TL_MEMORY_STAYS_FRESH | (jumped ? 0 : body->memory & TL_MEMORY_TANGLED);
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

TL_NOINLINE static tl_xy dragged_velocity(const tl_world *world, const tl_body *body, double dt, damping *last) {
    return next_velocity(world, body, dt, last);
}

TL_COLD tl_xy tl_next_velocity(const tl_world *world, const tl_body *body, double dt) {
    return dragged_velocity(world, body, dt, &(damping){0, 0});
}

/* Begins the step of a body whose writes have been taken. `sleep` is what it is to remember of that. */
static TL_INLINE void advance(const tl_world *world, tl_body *body, double dt, damping *last, uint32_t sleep) {
    uint32_t fresh = body->memory & TL_MEMORY_STAYS_FRESH ? TL_MEMORY_FRESH : 0;
    bool supported = (body->blocked | fresh) != 0;
    body->memory = (body->memory & TL_MEMORY_TRAPPED) | fresh | sleep;
    body->previous = body->anchor;
    body->blocked = 0;
    if (body->flags & (TL_BODY_STATIC | TL_BODY_INERT | TL_BODY_DIRECT)) return;

    body->velocity = last ? dragged_velocity(world, body, dt, last) : next_velocity(world, body, dt, NULL);
    body->position += body->velocity * dt;
    if (supported) {
        body->memory |= tl_clinging_sides(world, body) << TL_MEMORY_CLING_SHIFT;
        body->support_velocity = (tl_xy){0, 0};
    }
}

/* For a body that has not been written. Settling between steps may have moved it, stopped it or trapped it. */
static TL_INLINE bool is_still(const tl_body *body) {
    return tl_xy_all((body->velocity == 0) & (body->previous == body->position)) &&
           !((body->memory & (TL_MEMORY_TRAPPED | TL_MEMORY_STAYS_FRESH)) | (body->blocked & (body->blocked - 1)));
}

/* A static body needs only one quiet step, in which those that slept on it wake. Another must have been stopped. */
static TL_INLINE uint32_t sleep_of_still(const tl_body *body) {
    if (!(body->flags & TL_BODY_STATIC)) return body->blocked ? TL_MEMORY_DROWSY : 0;
    bool is_wall = !(body->flags & TL_BODY_SENSOR) && tl_xy_all(body->surface_velocity == 0);
    return is_wall && body->memory & TL_MEMORY_DROWSY ? TL_MEMORY_ASLEEP : TL_MEMORY_DROWSY;
}

static inline bool lets_bodies_sleep(const tl_world *world, double dt) { return world->referee == NULL && dt > 0; }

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
            if (body->memory & TL_MEMORY_ASLEEP) continue;
            sleep = sleep_of_still(body);
        }
        if (has_drag(body)) return i;
        body->written = (tl_xy){0, 0};
        advance(world, body, dt, NULL, sleep);
    }
    return end;
}

TL_NOINLINE static void integrate_any(const tl_world *world, tl_body *body, double dt, damping *last) {
    uint32_t sleep = 0;
    body->written = (tl_xy){0, 0};
    if (was_written(body)) {
        take_write(body);
    } else if (is_still(body) && lets_bodies_sleep(world, dt)) {
        sleep = sleep_of_still(body);
    }
    advance(world, body, dt, last, sleep);
}

TL_COLD void tl_integrate_body(const tl_world *world, tl_body *body, double dt) {
    integrate_any(world, body, dt, &(damping){0, 0});
}

TL_NOINLINE void tl_integrate_slots(tl_world *world, const uint32_t *slots, uint32_t first, uint32_t end, double dt) {
    damping last = {0, 0};
    for (uint32_t i = first; (i = integrate_usual(world, slots, i, end, dt)) < end; i++)
        integrate_any(world, &world->bodies[slots ? slots[i] : i], dt, &last);
}

void tl_step_integrate(tl_world *world, const uint32_t *slots, uint32_t count, double dt) {
    tl_integrate_slots(world, slots, 0, slots ? count : world->slot_count, dt);
}

void tl_step_commit(tl_world *world, const uint32_t *slots, uint32_t count) {
    if (slots == NULL) count = world->slot_count;
    for (uint32_t i = 0; i < count; i++) {
        tl_body *body = &world->bodies[slots ? slots[i] : i];
        if (body->flags & TL_BODY_ENABLED) tl_body_commit(body);
    }
    world->event_count = tl_watches_notify(&world->watches, world->events, world->event_count, world->recorded_events);
}
