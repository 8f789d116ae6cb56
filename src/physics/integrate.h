/* The first stage of a step: turns each body's writes and velocity into a sweep from `anchor` to `position`. */
#ifndef TICKLOOM_PHYSICS_INTEGRATE_H
#define TICKLOOM_PHYSICS_INTEGRATE_H

#include "physics/world.h"

/* How a step finds a body. It depends on nothing but the body's own state. */
enum {
    TL_MOVING = 0,
    TL_STILL = 1,     /* Movable, but it did not move in the last step, has no velocity and has not been written. */
    TL_SUPPORTED = 2, /* With TL_STILL: something stopped it in the last step. */
    TL_FIXED = 4,     /* A free slot, or a static body that steps leave as it is. */
};

/*
 * These two note in `stillness`, by slot, how they found each body, and return the union of those bits. The first
 * takes writes, updates velocities as Phaser does, and adds velocity * dt to each position. The second only takes
 * writes.
 */
uint32_t tl_integrate(tl_world *world, const uint32_t *slots, uint32_t count, double dt, uint8_t *stillness);
uint32_t tl_prepare_to_settle(tl_world *world, const uint32_t *slots, uint32_t count, uint8_t *stillness);

static inline bool tl_body_was_written(const tl_body *body) {
    return body->flags & TL_BODY_ENABLED &&
           (tl_xy_any((body->position != body->anchor) | (body->move != 0)) || body->flags & TL_BODY_PLACED);
}

/* How a step would find a body now. */
uint32_t tl_body_stillness(const tl_body *body);

#endif
