/* The order of every operation on a velocity is Phaser's, so that a game's tuned jumps stay the same. */
#include "physics/integrate.h"

#include "core/compiler.h"

#define DRAG_FUZZ 0.01

/* A write longer than the body is a teleport, which moves the anchor and makes the body fresh. Adds `move`. */
static void take_write(tl_body *body) {
    /* `x += width` can round to a little more than the width. */
    bool jumped = !tl_xy_all(tl_xy_abs(body->position - body->anchor) <= body->size + TL_ROUNDING);
    if (jumped || body->flags & TL_BODY_PLACED) {
        if (jumped || !(body->flags & TL_BODY_NEW)) body->anchor = body->previous = body->position;
        uint32_t kept =
            TL_SOLVER_TANGLED | (body->solver_flags & TL_SOLVER_RESIZED ? TL_SOLVER_RESIZED | TL_ALL_SIDES : 0);
        body->solver_flags = TL_SOLVER_FRESH | TL_SOLVER_STAYS_FRESH | (jumped ? 0 : body->solver_flags & kept);
        body->flags &= ~(TL_BODY_PLACED | TL_BODY_NEW);
        if (jumped) body->gait.is_dropping = false;
    }
    body->written = body->position - body->anchor;
    body->position += body->move;
    body->move = (tl_xy){0, 0};
}

/* This compares bits, because a step that would turn -0 into 0 is not a repeat of the last. */
static inline uint32_t stillness_of(const tl_body *body) {
    if (!tl_xy_same(body->position, body->previous)) return TL_MOVING;
    if (body->generation == 0) return TL_FIXED;
    tl_xy zero = {0, 0};
    uint32_t cling = TL_ALL_SIDES << TL_SOLVER_CLING_SHIFT;
    if ((body->flags & (TL_BODY_ENABLED | TL_BODY_PLACED)) != TL_BODY_ENABLED ||
        (body->solver_flags & ~cling) | body->next_solver_flags || !tl_xy_same(body->position, body->anchor) ||
        !tl_xy_same(body->written, zero) || !tl_xy_same(body->move, zero) || !tl_body_takes_part(body))
        return TL_MOVING;
    if (body->flags & TL_BODY_STATIC) return body->solver_flags | body->blocked ? TL_MOVING : TL_FIXED;
    if (!tl_xy_same(body->velocity, zero)) return TL_MOVING;
    if (body->blocked == 0) return TL_STILL;
    return tl_xy_same(body->support_velocity, zero) ? TL_STILL | TL_SUPPORTED : TL_MOVING;
}

uint32_t tl_body_stillness(const tl_body *body) { return stillness_of(body); }

/* Acceleration, or on an axis that has none, drag. */
static inline tl_xy accelerate_or_drag(const tl_body *body, tl_xy velocity, double dt) {
    tl_xy accelerated = velocity + body->acceleration * dt;
    if (!tl_xy_any(body->drag != 0)) return accelerated;
    tl_xy less = velocity - body->drag * dt;
    tl_xy more = velocity + body->drag * dt;
    tl_xy dragged = tl_xy_pick(less > -DRAG_FUZZ, less, tl_xy_pick(more < DRAG_FUZZ, more, (tl_xy){0, 0}));
    return tl_xy_pick((body->acceleration != 0) | (body->drag == 0), accelerated, dragged);
}

static inline void advance(const tl_world *world, tl_body *body, double dt) {
    uint32_t fresh = body->solver_flags & TL_SOLVER_STAYS_FRESH ? TL_SOLVER_FRESH : 0;
    bool is_supported = (body->blocked | fresh) != 0;
    body->solver_flags = (body->solver_flags & TL_SOLVER_TRAPPED) | fresh;
    body->previous = body->anchor;
    body->blocked = 0;
    if (body->flags & TL_BODY_STATIC) return;

    tl_xy velocity = body->velocity;
    if (!(body->flags & TL_BODY_NO_GRAVITY))
        velocity += (world->settings.gravity * body->gravity_scale + body->gravity) * dt;
    velocity = accelerate_or_drag(body, velocity, dt);
    /* Subtracting, unlike negating, makes no -0 of a cap of 0. */
    body->velocity = tl_xy_max(tl_xy_min(velocity, body->max_velocity), 0 - body->max_velocity);
    body->position += body->velocity * dt;
    if (is_supported) {
        body->solver_flags |= tl_clinging_sides(world, body) << TL_SOLVER_CLING_SHIFT;
        body->support_velocity = (tl_xy){0, 0};
    }
}

static inline uint32_t begin(tl_body *body) {
    uint32_t stillness = stillness_of(body);
    body->next_solver_flags = 0;
    body->written = (tl_xy){0, 0};
    if (TL_UNLIKELY(tl_body_was_written(body))) take_write(body);
    return stillness;
}

uint32_t tl_integrate(tl_world *world, const uint32_t *slots, uint32_t count, double dt, uint8_t *stillness) {
    tl_body *bodies = world->bodies;
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        tl_body *body = &bodies[slots[i]];
        found |= stillness[slots[i]] = (uint8_t)begin(body);
        if (body->flags & TL_BODY_ENABLED) advance(world, body, dt);
    }
    return found;
}

uint32_t tl_prepare_to_settle(tl_world *world, const uint32_t *slots, uint32_t count, uint8_t *stillness) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) found |= stillness[slots[i]] = (uint8_t)begin(&world->bodies[slots[i]]);
    return found;
}
