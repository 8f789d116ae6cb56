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

static inline tl_xy next_velocity(const tl_world *world, const tl_body *body, double dt, damping *last) {
    tl_xy velocity = body->velocity;
    if (!(body->flags & TL_BODY_NO_GRAVITY))
        velocity += (world->settings.gravity * body->gravity_scale + body->gravity) * dt;
    if (tl_xy_any(body->drag != 0) && !(body->flags & TL_BODY_NO_DRAG)) {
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

/* `freshness` is what the body remembers if it was placed or teleported. */
TL_COLD static void take_write(tl_body *body, uint32_t freshness) {
    /* `x += width` can round to a little more than the width. */
    bool jumped = !tl_xy_all(tl_xy_abs(body->position - body->anchor) <= body->size + TL_ROUNDING);
    if (jumped || body->flags & TL_BODY_PLACED) {
        if (jumped || !(body->flags & TL_BODY_NEW)) body->anchor = body->previous = body->position;
        body->memory = freshness | (jumped ? 0 : body->memory & TL_MEMORY_TANGLED);
        body->flags &= ~(TL_BODY_PLACED | TL_BODY_NEW);
    }
    body->written = body->position - body->anchor;
    body->position += body->move;
    body->move = (tl_xy){0, 0};
}

static inline bool was_written(const tl_body *body) {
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
        if (was_written(body)) take_write(body, TL_MEMORY_FRESH | TL_MEMORY_STAYS_FRESH);
    }
    return true;
}

TL_NOINLINE void tl_integrate_slots(tl_world *world, const uint32_t *slots, uint32_t first, uint32_t end, double dt) {
    damping last = {0, 0};
    tl_body *bodies = world->bodies;
    for (uint32_t i = first; i < end; i++) {
        tl_body *body = &bodies[slots ? slots[i] : i];
        if (!(body->flags & TL_BODY_ENABLED)) continue;
        body->memory = (body->memory & (TL_ALL_SIDES | TL_MEMORY_STUCK | TL_MEMORY_TANGLED)) |
                       (body->memory & TL_MEMORY_STAYS_FRESH ? TL_MEMORY_FRESH : 0);
        body->written = (tl_xy){0, 0};
        if (TL_UNLIKELY(was_written(body))) take_write(body, TL_MEMORY_FRESH);
        body->previous = body->anchor;
        bool supported = body->blocked != 0 || body->memory & TL_MEMORY_FRESH;
        body->blocked = 0;
        if (body->flags & (TL_BODY_STATIC | TL_BODY_INERT | TL_BODY_DIRECT)) continue;

        body->velocity = next_velocity(world, body, dt, &last);
        body->position += body->velocity * dt;
        if (supported) {
            body->memory |= tl_clinging_sides(world, body) << TL_MEMORY_CLING_SHIFT;
            body->support_velocity = (tl_xy){0, 0};
        }
    }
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
