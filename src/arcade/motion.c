/* What Phaser does to a body in a step besides moving it: turning, flags, and the record of its motion. */
#include "arcade/internal.h"

/* Phaser's tolerance when drag takes a spin to zero. */
#define SPIN_FUZZ 0.1
/* So many bodies are still in the cache after the engine has integrated them. */
#define BATCH 32

TL_NOINLINE static double turn(tl_motion *motion, uint32_t options, double dt) {
    double spin = motion->spin;
    double drag = motion->spin_drag * dt;
    if (motion->spin_gain != 0) {
        spin += motion->spin_gain * dt;
    } else if (drag != 0 && !(options & TL_BODY_NO_DRAG)) {
        if (spin - drag > -SPIN_FUZZ) spin -= drag;
        else if (spin + drag < SPIN_FUZZ) spin += drag;
        else spin = 0;
    }
    motion->spin = tl_clamp(spin, -motion->max_spin, motion->max_spin);
    return motion->spin * dt;
}

/*
 * Under direct control, the frame's written motion gives the velocity. Phaser then applies gravity, drag and limits
 * to it, so the body is integrated like any other, and put back afterwards.
 */
TL_COLD static void follow_writes(tl_arcade *arcade, uint32_t how) {
    for (uint32_t i = 0; i < arcade->awake_count; i++) {
        uint32_t slot = arcade->awake[i];
        tl_body *body = tl_body_at(arcade, slot);
        tl_motion *motion = &arcade->motions[slot];
        if ((body->flags & (TL_BODY_ENABLED | TL_BODY_DIRECT | TL_BODY_INERT)) != (TL_BODY_ENABLED | TL_BODY_DIRECT))
            continue;
        uint32_t step_count = 1 + how / TL_MORE_STEPS;
        if (how & TL_STARTS_FRAME) motion->delta = (body->position - motion->last_stepped) / (double)step_count;
        if (arcade->dt != 0) body->velocity = motion->delta / arcade->dt;

        arcade->unsolved[slot].position = body->position + body->move;
        body->flags &= ~(uint32_t)TL_BODY_DIRECT;
    }
}

/* A body with a surface velocity that is solid to nothing is a belt seen from above. */
TL_COLD TL_NOINLINE static void choose_surface(const tl_arcade *arcade, uint32_t slot) {
    tl_body *body = tl_body_at(arcade, slot);
    body->flags &= ~(uint32_t)TL_BODY_SENSOR;
    if (tl_solid_links_of(arcade, slot).first == TL_NONE) body->flags |= TL_BODY_SENSOR;
}

/* Most pairs in a big scene are of one group that collides with itself. This lets the referee see so at a glance. */
static uint32_t find_crowd(const tl_arcade *arcade, const tl_standing *standing, const tl_body *body) {
    bool is_plain =
        (body->category & body->mask & 1) && !(standing->options & (TL_OPTION_MEETS_NOTHING | TL_BODY_STATIC));
    for (uint32_t i = standing->first_membership; is_plain && i != TL_NONE; i = arcade->memberships[i].next) {
        if (arcade->sets[arcade->memberships[i].set].is_crowd) return arcade->memberships[i].set;
    }
    return TL_NONE;
}

static void reset_flags(tl_standing *standing, tl_motion *motion) {
    uint32_t contacts = standing->contacts;
    standing->contacts = (contacts & TL_ALL_SIDES) << TL_WAS_TOUCHING_AT | (contacts >> TL_LATE_AT & 0xff);
    standing->overlap = (tl_xy){0, 0};
    motion->overlap_r = 0;
}

TL_NOINLINE uint32_t tl_sides_left(tl_xy value, tl_xy low, tl_xy high) {
    tl_xy_mask sides = ((value < low) & (tl_xy_mask){TL_SIDE_RIGHT, TL_SIDE_DOWN}) |
                       ((value > high) & (tl_xy_mask){TL_SIDE_LEFT, TL_SIDE_UP});
    return (uint32_t)(sides[TL_X] | sides[TL_Y]);
}

/* Only a frame of several steps needs this: after one, the body itself still remembers. */
static void note_clinging(const tl_body *body, tl_standing *standing, tl_xy last_heading, uint32_t how) {
    if (how & TL_STARTS_FRAME) {
        standing->contacts &= ~((uint32_t)TL_ALL_SIDES << TL_CLUNG_AT);
        standing->contacts |= (body->memory >> TL_MEMORY_CLING_SHIFT & TL_ALL_SIDES) << TL_CLUNG_AT;
    } else {
        standing->contacts &= ~(tl_sides_left(body->velocity, last_heading, last_heading) << TL_CLUNG_AT);
    }
}

/* A platform that is collided by hand carries by the whole frame's travel, which a wall may have cut short. */
TL_NOINLINE static void note_travel(tl_arcade *arcade, uint32_t slot, uint32_t how) {
    const tl_motion *motion = &arcade->motions[slot];
    tl_xy *travel = &arcade->unsolved[slot].earlier_travel;
    tl_xy zero = {0, 0}, moved = tl_body_at(arcade, slot)->anchor - motion->step_start;
    moved = tl_xy_max(tl_xy_min(moved, tl_xy_max(motion->delta, zero)), tl_xy_min(motion->delta, zero));
    *travel = how & TL_STARTS_FRAME ? zero : *travel + moved;
}

/* Follows the engine's integration of one body. */
static void record_step(tl_arcade *arcade, uint32_t slot, uint32_t how) {
    tl_body *body = tl_body_at(arcade, slot);
    tl_standing *standing = &arcade->standings[slot];
    tl_motion *motion = &arcade->motions[slot];
    uint32_t options = standing->options;
    if (how & TL_RESETS_FLAGS) reset_flags(standing, motion);
    standing->contacts &= ~(uint32_t)TL_SINCE_SOLVING;
    standing->crowd = find_crowd(arcade, standing, body);
    if (arcade->world->map_count > 0) {
        motion->clear_maps = motion->solid_maps & ~motion->entered_maps;
        motion->solid_maps = motion->entered_maps = 0;
    }
    if (TL_UNLIKELY(options & TL_OPTION_SURFACE)) choose_surface(arcade, slot);
    if (TL_UNLIKELY((options & (TL_BODY_DIRECT | TL_BODY_INERT)) == TL_BODY_DIRECT)) {
        body->position = arcade->unsolved[slot].position;
        body->flags |= TL_BODY_DIRECT;
    }

    if (body->flags & TL_BODY_KINEMATIC) note_travel(arcade, slot, how);
    bool is_driven = options & (TL_BODY_STATIC | TL_BODY_INERT | TL_BODY_DIRECT);
    motion->last_stepped = body->position;
    motion->step_start = is_driven ? body->position : body->anchor + body->written;
    if ((how & TL_STARTS_FRAME) || (body->memory & TL_MEMORY_FRESH)) {
        motion->origin = body->anchor;
        motion->starts_fresh = body->memory & TL_MEMORY_FRESH;
    }
    if (how & TL_STARTS_FRAME) motion->frame_start = motion->step_start;
    if (options & (TL_BODY_STATIC | TL_BODY_INERT)) {
        motion->delta = (tl_xy){0, 0};
        return;
    }

    if (!is_driven) motion->delta = body->velocity * arcade->dt;
    if (how != (TL_STARTS_FRAME | TL_RESETS_FLAGS)) note_clinging(body, standing, motion->heading, how);
    motion->heading = body->velocity;
    motion->speed = tl_xy_length(body->velocity);
    bool may_turn = motion->spin != 0 || motion->spin_gain != 0;
    if (may_turn && !(options & TL_OPTION_NO_ROTATION))
        arcade->pictures[slot].turn += turn(motion, options, arcade->dt);
}

void tl_arcade_integrate(tl_arcade *arcade, uint32_t how) {
    tl_world *world = arcade->world;
    if (!tl_arcade_check(arcade, tl_arcade_cover_slots(arcade, world->slot_count))) return;
    tl_arcade_forget(arcade);
    arcade->is_unresolved = true;
    arcade->frame_time = arcade->dt + (how & TL_STARTS_FRAME ? 0 : arcade->frame_time);
    tl_file_statics(arcade);
    /* Looking around a moving body costs as much as visiting a static one. */
    bool lets_sleep = arcade->static_count > arcade->mover_count;
    if (!lets_sleep && arcade->awake_count < world->slot_count) tl_wake_all(arcade);
    uint32_t count = tl_arcade_list_awake(arcade);
    if (arcade->options & TL_BODY_DIRECT) follow_writes(arcade, how);

    uint32_t mover_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = arcade->awake[i];
        if (i % BATCH == 0)
            tl_step_integrate(world, &arcade->awake[i], count - i < BATCH ? count - i : BATCH, arcade->dt);
        const tl_body *body = &world->bodies[slot];
        if (body->flags & TL_BODY_ENABLED) record_step(arcade, slot, how);
        if (body->generation != 0 && !(arcade->standings[slot].options & TL_BODY_STATIC))
            mover_count += (body->flags & TL_BODY_ENABLED) != 0;
        else if (lets_sleep) tl_let_sleep(arcade, slot);
    }
    arcade->mover_count = mover_count;
}

TL_COLD void tl_arcade_idle(tl_arcade *arcade) {
    tl_world *world = arcade->world;
    arcade->frame_time = 0;
    for (uint32_t i = 0, count = tl_arcade_list_awake(arcade); i < count; i++) {
        uint32_t slot = arcade->awake[i];
        const tl_body *body = &world->bodies[slot];
        tl_motion *motion = &arcade->motions[slot];
        if (body->flags & TL_BODY_KINEMATIC) note_travel(arcade, slot, TL_STARTS_FRAME);
        motion->origin = body->anchor;
        motion->starts_fresh = false;
        motion->frame_start = motion->step_start = body->position;
    }
}
