/* Keeps up with Phaser's bodies, and sorts what the game did to their places into writes and placings. */
#include "arcade/crowds.h"

#define NOWHERE ((tl_box){__builtin_inff(), __builtin_inff(), -__builtin_inff(), -__builtin_inff()})

bool tl_arcade_adopt_body(tl_arcade *arcade, uint32_t slot, bool is_static) {
    if (!TL_RESERVE(arcade->bodies, arcade->body_capacity, slot + 1) ||
        !TL_RESERVE(arcade->reaches, arcade->reach_capacity, slot + 1) ||
        !TL_RESERVE(arcade->surroundings, arcade->surroundings_capacity, slot + 1) ||
        !TL_RESERVE(arcade->areas, arcade->area_capacity, slot + 1) || !tl_filter_reserve_slot(&arcade->filter, slot) ||
        (is_static && !tl_spatial_hash_reserve(&arcade->statics, slot + 1))) {
        return false;
    }
    arcade->bodies[slot] = (tl_arcade_body){.state = is_static ? TL_STATE_STATIC : 0};
    arcade->reaches[slot] = NOWHERE;
    arcade->surroundings[slot] = (tl_surroundings){.area = NOWHERE};
    return true;
}

int32_t tl_arcade_add_body(tl_arcade *arcade, bool is_static) {
    tl_body_def def = tl_body_def_default();
    tl_body_id id;
    tl_status status = tl_world_add_slot(arcade->world, &def, &id);
    if (status != TL_OK) return -(int32_t)status;
    if (tl_arcade_adopt_body(arcade, id.slot, is_static)) return (int32_t)id.slot;
    tl_world_free_slot(arcade->world, id.slot);
    return -TL_ERR_MEMORY;
}

void tl_arcade_list_body(tl_arcade *arcade, uint32_t slot, bool is_in_world) {
    tl_arcade_body *body = &arcade->bodies[slot];
    body->state = is_in_world ? body->state | TL_STATE_IN_WORLD : body->state & ~TL_STATE_IN_WORLD;
}

void tl_arcade_drop_body(tl_arcade *arcade, uint32_t slot) {
    tl_spatial_hash_remove(&arcade->statics, slot);
    tl_spatial_hash_remove(&arcade->filter.places, slot);
    arcade->bodies[slot].state = 0;
    tl_world_free_slot(arcade->world, slot);
}

void tl_mark_unsettled(tl_arcade *arcade, uint32_t slot) {
    if (arcade->bodies[slot].state & TL_STATE_UNSETTLED) return;
    arcade->bodies[slot].state |= TL_STATE_UNSETTLED;
    tl_list_slot(arcade, &arcade->unsettled, slot);
}

static inline void mark_moving(tl_arcade *arcade, tl_arcade_body *body, uint32_t slot) {
    if (body->frame != arcade->frame) {
        body->frame = arcade->frame;
        body->paths[TL_SPAN_FRAME] = body->paths[TL_SPAN_STEP];
    }
    if (body->state & TL_STATE_MOVING) return;
    body->state |= TL_STATE_MOVING;
    tl_list_slot(arcade, &arcade->moving, slot);
}

void tl_mark_moving(tl_arcade *arcade, uint32_t slot) { mark_moving(arcade, &arcade->bodies[slot], slot); }

void tl_move_body(tl_arcade *arcade, uint32_t slot, tl_xy position) {
    tl_arcade_body *body = &arcade->bodies[slot];
    mark_moving(arcade, body, slot);
    tl_xy from = tl_path_of(arcade, body)->from;
    bool goes_back = tl_xy_all((position >= tl_xy_min(from, body->position) - TL_GRAZE) &
                               (position <= tl_xy_max(from, body->position) + TL_GRAZE));
    /* Registered colliders have seen only the boxes around each step's path. */
    bool spans_steps = arcade->filter.span == TL_SPAN_FRAME && arcade->step > arcade->frame_first_step;
    if (!goes_back || spans_steps) body->state |= TL_STATE_DOUBTED;
    body->position = position;
    if (body->state & TL_STATE_DOUBTED) tl_update_reach(arcade, slot, false);
    tl_mark_changed(arcade, slot, TL_CHANGE_MOTION);
    tl_list_for_audit(arcade, slot);
}

static void place(tl_arcade_body *body, tl_xy at, uint32_t step) {
    body->paths[TL_SPAN_STEP] = body->paths[TL_SPAN_FRAME] = (tl_body_path){.from = at};
    body->step_start = at;
    body->travel = (tl_xy){0, 0};
    body->inside_step = step;
}

/* A placing that the coming step judges, if it has put the body inside something. */
static void place_anew(tl_arcade_body *body, tl_xy at, uint32_t step, bool is_teleport) {
    place(body, at, step);
    body->placed_step = step;
    body->lodged_step = is_teleport ? 0 : step;
    body->state = (body->state & ~(TL_STATE_TELEPORTED | TL_STATE_MIRRORED)) | (is_teleport ? TL_STATE_TELEPORTED : 0);
    body->support_step = body->trapped_step = 0;
}

void tl_excuse_writes(tl_arcade *arcade, uint32_t slot, uint32_t axes) {
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_xy share = {axes & 1, axes >> 1 & 1};
    tl_xy excused = tl_path_of(arcade, body)->written * share;
    tl_mark_moving(arcade, slot);
    if (arcade->filter.span == TL_SPAN_STEP) body->paths[TL_SPAN_STEP].from += excused;
    body->paths[TL_SPAN_STEP].written *= 1 - share;
    body->paths[TL_SPAN_FRAME].from += excused;
    body->paths[TL_SPAN_FRAME].written -= excused;
    body->inside_step = arcade->step + 1;
    body->lodged_step = 0;
}

/* The game has shifted a body to `at`. `step` is the next that will see it. Returns whether it was placed there. */
static bool take_shift(tl_arcade_body *body, tl_xy at, tl_xy shift, bool is_resized, uint32_t step) {
    /* `x += width` can round to a little more than the width. */
    bool jumps = !tl_xy_all(tl_xy_abs(shift) <= body->size + TL_ROUNDING) ||
                 (body->state & TL_STATE_RESET && tl_xy_any(tl_xy_abs(shift) > TL_ROUNDING));
    body->state &= ~TL_STATE_RESET;
    bool follows_parent = body->hints & TL_HINT_SHIFTED && !(body->hints & TL_HINT_MIRRORED) && !is_resized &&
                          tl_xy_any(tl_xy_abs(shift) > TL_LODGED);
    if (!(body->state & TL_STATE_ENABLED) || (jumps && !is_resized)) body->resized_step = 0;
    if (!(body->state & TL_STATE_ENABLED)) {
        place_anew(body, at, step, false);
    } else if (body->placed_step >= step || follows_parent) {
        place(body, at, step);
    } else if (body->hints & TL_HINT_MIRRORED) {
        place(body, at, step);
        body->lodged_step = step;
        body->state |= TL_STATE_MIRRORED;
    } else if (is_resized || (jumps && !(body->hints & TL_HINT_SHIFTED))) {
        place_anew(body, at, step, true);
    } else {
        /* Going to the sprite and back rounds a position. */
        bool is_rounding = body->hints & TL_HINT_SHIFTED || tl_xy_all(tl_xy_abs(shift) <= TL_ROUNDING);
        for (int span = 0; span < TL_SPAN_COUNT && !(body->hints & TL_HINT_DIRECT); span++) {
            if (is_rounding) body->paths[span].from += shift;
            else body->paths[span].written += shift;
        }
        return false;
    }
    return true;
}

/* Comes before a resized body is placed. `before` is the box that it had, and `step` is the next that will see it. */
static void keep_core(const tl_arcade *arcade, tl_arcade_body *body, tl_shape before, tl_xy shift, uint32_t step) {
    bool was_growing = tl_is_growing(arcade, body) || (body->resized_step != 0 && body->state & TL_STATE_TRESPASSES);
    bool is_new = !(body->state & TL_STATE_ENABLED) || (body->placed_step >= step && !was_growing);
    bool jumps = !tl_xy_all(tl_xy_abs(shift) <= tl_xy_max(body->size, before.size));
    body->resized_step = is_new || jumps ? 0 : step;
    if (was_growing) return;
    body->core_position = before.position;
    body->core_size = before.size;
}

static void begin_body_step(tl_arcade *arcade, uint32_t slot, tl_xy previous) {
    tl_arcade_body *body = &arcade->bodies[slot];
    body->step_start = previous;
    if (arcade->settings.interpolates) body->travel = (tl_xy){0, 0};
    if (arcade->step == arcade->frame_first_step) {
        body->layers[1] = body->layers[0];
        body->layers[0] = 0;
    }
    if (body->hints & TL_HINT_BOUNDS) {
        const tl_body_path *path = &body->paths[TL_SPAN_STEP];
        tl_xy own = tl_xy_abs(body->delta) + tl_xy_abs(path->written) + TL_LODGED;
        bool was_brought_in = tl_xy_any(tl_xy_abs(body->position - path->from) > own);
        if (was_brought_in) place_anew(body, body->position, arcade->step, true);
        tl_rest_at_bounds(arcade, slot);
    }
    if (body->late_contacts == 0) return;
    tl_with_basics(arcade, slot)->contacts |= body->late_contacts;
    body->late_contacts = 0;
    tl_mark_changed(arcade, slot, 0);
}

/* For a body that sets out from `at`, and not as the box that it was. */
static TL_NOINLINE void take_new_start(tl_arcade *arcade, uint32_t slot, tl_xy at, tl_xy old_position, tl_xy old_size) {
    tl_arcade_body *body = &arcade->bodies[slot];
    bool is_resized = tl_xy_any(old_size != body->size), is_stepped = body->hints & TL_HINT_STEPPED;
    uint32_t step = is_stepped ? arcade->step : arcade->step + 1;
    if (is_resized) keep_core(arcade, body, (tl_shape){old_position, old_size, 0}, at - old_position, step);
    take_shift(body, at, at - old_position, is_resized, step);
    if (!is_stepped) tl_mark_unsettled(arcade, slot);
}

void tl_arcade_advance(tl_arcade *arcade, uint32_t slot, tl_xy position, tl_xy previous, tl_xy size, tl_xy delta,
                       uint32_t hints) {
    tl_arcade_body *body = &arcade->bodies[slot];
    body->place_epoch = arcade->epoch;
    body->hints = hints;
    if (!(hints & TL_HINT_ENABLED)) {
        body->state &= ~TL_STATE_ENABLED;
        return;
    }
    if (body->frame != arcade->frame) body->state &= ~TL_STATE_DOUBTED;
    mark_moving(arcade, body, slot);
    tl_xy at = hints & TL_HINT_DIRECT ? position : previous, old_position = body->position, old_size = body->size;
    body->position = position;
    body->size = size;
    body->delta = delta;
    if (tl_xy_any((at - old_position != 0) | (size != old_size)) || !(body->state & TL_STATE_ENABLED))
        take_new_start(arcade, slot, at, old_position, old_size);
    body->state = (body->state & ~(TL_STATE_CARRIED | TL_STATE_RIDDEN | TL_STATE_RESET)) | TL_STATE_ENABLED;
    /* Moving on both axes has deepened or ended any overlap that was a rounding error. */
    if (body->state & TL_STATE_SOLVED && tl_xy_all(tl_xy_abs(delta) > TL_LODGED)) body->state &= ~TL_STATE_SOLVED;
    body->stopped_sides = body->lift_side = 0;
    if (hints & TL_HINT_STEPPED) begin_body_step(arcade, slot, previous);
    arcade->reaches[slot] = tl_reach_of(body);
}

/* For a body that has been read, and is no longer the box that it was. */
static TL_NOINLINE void take_new_place(tl_arcade *arcade, uint32_t slot, tl_xy old_position, tl_xy old_size) {
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_xy shift = body->position - old_position;
    bool is_resized = tl_xy_any(old_size != body->size);
    mark_moving(arcade, body, slot);
    if (is_resized) keep_core(arcade, body, (tl_shape){old_position, old_size, 0}, shift, arcade->step + 1);
    bool is_placed = take_shift(body, body->position, shift, is_resized, arcade->step + 1);
    body->state |= TL_STATE_ENABLED | TL_STATE_DOUBTED;
    tl_update_reach(arcade, slot, is_placed);
    if (!is_placed) tl_mark_unsettled(arcade, slot);
}

void tl_read_stale(tl_arcade *arcade, uint32_t slot, uint32_t parts) {
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_xy position = body->position, size = body->size;
    uint32_t epoch = arcade->epoch;
    if (body->place_epoch == epoch) parts &= ~TL_PART_PLACE;
    if (body->basics_epoch == epoch) parts &= ~TL_PART_BASICS;
    body->place_epoch = epoch;
    if (parts & TL_PART_BASICS) {
        body->basics_epoch = epoch;
        if (body->basics_frame != arcade->frame) body->overlap = (tl_xy){0, 0};
    }
    if (parts & TL_PART_DETAILS) body->details_epoch = epoch;
    tl_host_read_body(slot, parts, body);
    if (parts & TL_PART_BASICS) body->known_contacts = body->contacts;
    if (!(parts & TL_PART_PLACE)) return;
    if (!(body->hints & TL_HINT_ENABLED)) body->state &= ~TL_STATE_ENABLED;
    else if (!(body->state & TL_STATE_ENABLED) || tl_xy_any((body->position - position != 0) | (body->size != size)))
        take_new_place(arcade, slot, position, size);
}

void tl_arcade_reread(tl_arcade *arcade, uint32_t slot) {
    arcade->bodies[slot].place_epoch = arcade->bodies[slot].basics_epoch = arcade->bodies[slot].details_epoch = 0;
    /* A static body's shape is then known without reading it. */
    tl_read_stale(arcade, slot, TL_PART_PLACE | (arcade->bodies[slot].state & TL_STATE_STATIC ? TL_PART_BASICS : 0));
    arcade->bodies[slot].state &= ~TL_STATE_RESET;
    /* Phaser files a static body in its tree whether or not it is enabled. */
    if ((arcade->bodies[slot].state & (TL_STATE_STATIC | TL_STATE_ENABLED)) != TL_STATE_STATIC) return;
    tl_mark_moving(arcade, slot);
    place(&arcade->bodies[slot], arcade->bodies[slot].position, arcade->step);
    tl_update_reach(arcade, slot, true);
}

void tl_arcade_note_reset(tl_arcade *arcade, uint32_t slot) { arcade->bodies[slot].state |= TL_STATE_RESET; }

void tl_arcade_move_by(tl_arcade *arcade, uint32_t slot, tl_xy move) {
    arcade->bodies[slot].move += move;
    tl_mark_unsettled(arcade, slot);
}
