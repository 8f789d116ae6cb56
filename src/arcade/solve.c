/*
 * Hands the solver the bodies that were taken, with whatever they could push or be stopped by. Each goes from where its
 * path began toward where Phaser's rule has left it.
 */
#include "arcade/crowds.h"
#include "arcade/lanes.h"
#include "arcade/stages.h"
#include "physics/step.h"

/* In pixels: how far around a body's path its neighbours are gathered, at first. */
#define FIRST_MARGIN 2.0f

/* After this many solves in which a given side had no room, none is given. */
enum { MOST_REVOCATIONS = 3 };

enum { NO_ROOM = TL_SOLVER_STUCK | TL_SOLVER_RESIZED };

static void gather(tl_arcade *arcade, uint32_t slot) {
    if (arcade->bodies[slot].gathered_solve == arcade->last_solve) return;
    tl_arcade_body *body = tl_with_details(arcade, slot);
    body->gathered_solve = arcade->last_solve;
    if (!(body->state & TL_STATE_ENABLED)) return;
    tl_xy from = tl_path_of(arcade, body)->from;
    tl_box path = tl_box_around(tl_xy_min(from, body->position), tl_xy_max(from, body->position) + body->size);
    /* A body that is lifted out of a solid looks far for a free place, and must see what is there. */
    float margin = FIRST_MARGIN;
    if (body->state & TL_STATE_LEAVING || body->trapped & TL_SOLVER_STUCK)
        margin += (float)tl_max(body->size[TL_X], body->size[TL_Y]);
    arcade->areas[slot] = path + TL_OUTWARD * margin;
    if (!tl_is_immovable(body)) tl_count_gathered(arcade, slot);
    tl_list_slot(arcade, &arcade->solved, slot);
}

/* Lets a body past the corner of something immovable, as Phaser's rule has. */
static void forgive(tl_arcade *arcade, uint32_t slot, const tl_obstacle_view *obstacle) {
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_shape start = tl_box_at(body, tl_path_of(arcade, body)->from), end = tl_box_at(body, body->position);
    tl_xy before = tl_box_depths(start, (tl_shape){obstacle->from, obstacle->shape.size, 0});
    tl_xy after = tl_box_depths(end, obstacle->shape);
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        bool gets_clear = TL_ON(before, axis) > TL_SUNK && TL_ON(after, axis) <= TL_SUNK;
        if (!gets_clear || !(TL_ON(after, !axis) > TL_SUNK)) continue;
        tl_crossing crossing = tl_cross(arcade, body, obstacle);
        if (crossing.starts_inside ? body->lift_side == 0 : crossing.side != 0 && !crossing.is_forgiven) return;
        tl_xy offset = tl_center_offset(end, obstacle->shape);
        uint32_t side = TL_ON(offset, axis) > 0 ? tl_high_side(axis) : tl_low_side(axis);
        if (side & obstacle->sides) tl_give_side(arcade, &obstacle->contact, slot, side);
    }
}

static void gather_neighbours(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = &arcade->bodies[slot];
    bool is_taken = body->taken_round == arcade->round.number;
    if (body->options & TL_OPTION_FIXED && !is_taken) return;
    bool forgives = !tl_is_strict(arcade, body) && (body->lift_side != 0 || tl_xy_all(tl_motion_of(arcade, body) != 0));
    uint32_t kinds =
        (forgives ? TL_FIND_TILES : 0) | (is_taken || !tl_is_immovable(body) ? TL_FIND_BODIES | TL_FIND_UNGATHERED : 0);
    uint32_t first =
        tl_list_obstacles(arcade, slot, tl_box_low(arcade->areas[slot]), tl_box_high(arcade->areas[slot]), kinds);
    for (uint32_t i = first; i < arcade->obstacle_count; i++) {
        const tl_obstacle_view *obstacle = &arcade->obstacles[i];
        if (obstacle->sides == 0) continue;
        if (forgives && !obstacle->is_movable && obstacle->shape.radius == 0 && !obstacle->outline)
            forgive(arcade, slot, obstacle);
        if (obstacle->other != TL_NO_INDEX) gather(arcade, obstacle->other);
    }
    arcade->obstacle_count = first;
}

static void gather_from(tl_arcade *arcade, uint32_t first) {
    for (uint32_t i = first; i < arcade->solved.count; i++) gather_neighbours(arcade, arcade->solved.ids[i]);
}

static uint32_t flags_for_solver(const tl_arcade *arcade, const tl_arcade_body *body) {
    uint32_t options = body->options;
    uint32_t type = options & TL_OPTION_FIXED ? TL_BODY_STATIC : options & TL_OPTION_IMMOVABLE ? TL_BODY_KINEMATIC : 0;
    bool is_bounded = options & TL_OPTION_BOUNDED;
    return TL_BODY_ENABLED | tl_separated_sides(body) | type | (options & TL_OPTION_CIRCLE ? TL_BODY_CIRCLE : 0) |
           (options & TL_OPTION_UNPUSHABLE ? TL_BODY_UNPUSHABLE : 0) |
           (options & TL_OPTION_NO_GRAVITY ? TL_BODY_NO_GRAVITY : 0) |
           (is_bounded ? TL_BODY_BOUNDED | TL_BODY_OWN_BOUNDS | TL_BODY_BOUNDS_BOUNCE : 0) |
           (arcade->settings.carries_writes ? TL_BODY_CARRIES_WRITES : 0);
}

static uint32_t memory_for_solver(const tl_arcade *arcade, const tl_arcade_body *body) {
    bool is_late = arcade->round.kind == TL_ROUND_LATE;
    /* Where Phaser's rule has put it on its support, that has carried it too. */
    uint32_t clings = tl_clinging_side(arcade, body) & (is_late ? TL_ALL_SIDES : ~body->stopped_sides);
    if (body->placed_step == arcade->step) clings |= tl_new_stack_side(arcade, body);
    return (tl_is_recent(arcade, body->trapped_step + 1) ? body->trapped : 0) | clings << TL_SOLVER_CLING_SHIFT |
           (body->state & TL_STATE_LEAVING ? TL_SOLVER_FRESH : 0) |
           (tl_is_growing(arcade, body) ? TL_SOLVER_RESIZED | TL_SOLVER_FRESH : 0) |
           (body->state & TL_STATE_RIDDEN && !is_late ? TL_SOLVER_CARRIED : 0);
}

static bool is_cramped(const tl_arcade *arcade, const tl_arcade_body *body) {
    return body->cramped_solve == arcade->last_solve;
}

static void load_core(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_body *solved = &arcade->world->bodies[slot];
    solved->position += body->core_position - solved->anchor;
    solved->anchor = body->core_position;
    solved->size = body->core_size;
    solved->solver_flags &= ~(NO_ROOM | TL_SOLVER_FRESH);
}

/* A body with no room to grow is crushed, but must not be frozen: it goes on as the box that it had. Returns whether
 * any is new. */
static bool find_cramped(tl_arcade *arcade) {
    bool any = false;
    for (uint32_t i = 0; i < arcade->world->event_count; i++) {
        const tl_event *event = &arcade->world->events[i];
        uint32_t flags = arcade->world->bodies[event->body.slot].next_solver_flags;
        if (event->type != TL_EVENT_CRUSH || (flags & NO_ROOM) != NO_ROOM) continue;
        tl_report_crush(arcade, event);
        arcade->bodies[event->body.slot].cramped_solve = arcade->last_solve;
        any = true;
    }
    return any;
}

void tl_load_body(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_body *solved = &arcade->world->bodies[slot];
    const tl_body_path *path = tl_path_of(arcade, body);
    solved->position = body->position;
    solved->anchor = path->from;
    solved->written = path->written;
    solved->size = body->size;
    solved->velocity = body->velocity;
    solved->support_velocity = (tl_xy){0, 0};
    solved->flags = flags_for_solver(arcade, body);
    solved->category = body->category;
    solved->mask = body->mask;
    solved->blocked = 0;
    solved->solver_flags = memory_for_solver(arcade, body);
    solved->acceleration = body->acceleration;
    solved->gravity = body->gravity;
    solved->gravity_scale = 1;
    solved->bounce = body->bounce;
    solved->mass = body->mass;
    /* A queue on a belt is exact. */
    solved->softness = body->softness < 0 && body->state & TL_STATE_CARRIED ? 0 : body->softness;
    solved->core_position = body->core_position;
    solved->core_size = body->core_size;
    solved->slide = body->slide;
    solved->friction = body->friction;
    solved->surface_velocity = body->surface_velocity;
    if (!(body->options & TL_OPTION_BOUNDED)) return;
    solved->bounds_bounce = body->bounds_bounce;
    solved->bounds_min = body->bounds_min;
    solved->bounds_max = body->bounds_max;
}

/* Looks around each body that was pushed out of its area. Returns whether there is anything new to solve with. */
static bool follow_pushes(tl_arcade *arcade, float margin) {
    uint32_t count = arcade->solved.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = arcade->solved.ids[i];
        const tl_body *solved = &arcade->world->bodies[slot];
        tl_box end = tl_box_around(solved->position, solved->position + solved->size);
        if (tl_box_holds(arcade->areas[slot], end) || !tl_xy_is_finite(solved->position)) continue;
        arcade->areas[slot] = tl_box_union(arcade->areas[slot], end + TL_OUTWARD * margin);
        gather_neighbours(arcade, slot);
    }
    gather_from(arcade, count);
    return arcade->solved.count > count;
}

static tl_shape solved_shape(const tl_arcade *arcade, uint32_t slot, bool is_round) {
    const tl_body *solved = &arcade->world->bodies[slot];
    return (tl_shape){solved->position, solved->size, is_round ? tl_radius_of(&arcade->bodies[slot]) : 0};
}

static bool is_gathered(const tl_arcade *arcade, uint32_t slot) {
    return arcade->bodies[slot].gathered_solve == arcade->last_solve && arcade->bodies[slot].state & TL_STATE_ENABLED;
}

/* Takes back each given side on which there was no room, or with `all`, every one if any had none. */
static bool revoke_sides(tl_arcade *arcade, bool all) {
    bool any = false;
    for (uint32_t i = 0; i < arcade->forgiven.count; i++) {
        const tl_contact *contact = &arcade->forgiven.items[i];
        bool is_tile = contact->kind == TL_CONTACT_TILE;
        if (!is_gathered(arcade, contact->body) || (!is_tile && !is_gathered(arcade, contact->other))) continue;
        tl_shape other = is_tile ? tl_tile_shape(contact) : solved_shape(arcade, contact->other, true);
        if (!(tl_depth(solved_shape(arcade, contact->body, !is_tile), other) > TL_SUNK)) continue;
        if (tl_verdict_on(arcade, contact) & TL_VERDICT_REVOKED) continue;
        tl_change_verdict(arcade, contact, TL_ALL_SIDES, TL_VERDICT_REVOKED);
        any = true;
    }
    for (uint32_t i = 0; i < arcade->forgiven.count && any && all; i++)
        tl_change_verdict(arcade, &arcade->forgiven.items[i], TL_ALL_SIDES, TL_VERDICT_REVOKED);
    return any;
}

/* Returns false when memory runs out. */
static bool run_solver(tl_arcade *arcade) {
    tl_world *world = arcade->world;
    world->settings.gravity = arcade->settings.gravity;
    world->settings.bounds_sides = arcade->settings.bounds_sides;
    arcade->last_solve++;
    arcade->gathering++;
    arcade->solved.count = 0;
    for (uint32_t i = arcade->round.first_taken; i < arcade->taken.count; i++) gather(arcade, arcade->taken.ids[i]);
    gather_from(arcade, 0);

    float margin = FIRST_MARGIN;
    for (uint32_t revocations = 0; !arcade->failed;) {
        for (uint32_t i = 0; i < arcade->solved.count; i++) {
            uint32_t slot = arcade->solved.ids[i];
            tl_load_body(arcade, slot);
            if (is_cramped(arcade, &arcade->bodies[slot])) load_core(arcade, slot);
        }
        world->event_count = 0;
        if (arcade->solved.count == 0) return true;
        if (!tl_step_solve(world, arcade->solved.ids, arcade->solved.count, arcade->round.dt)) break;
        if (find_cramped(arcade)) continue;
        /* A push that runs down a loose line of bodies is followed twice as far each time. */
        margin *= 2;
        if (!follow_pushes(arcade, margin) && !revoke_sides(arcade, ++revocations >= MOST_REVOCATIONS)) return true;
    }
    return false;
}

static void accept(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = &arcade->bodies[slot];
    const tl_body *solved = &arcade->world->bodies[slot];
    bool leaves_mover = body->state & TL_STATE_LEAVES_MOVER;
    body->state &= ~(TL_STATE_LEAVING | TL_STATE_LEAVES_MOVER);
    if (!(body->state & TL_STATE_TRESPASSES)) body->resized_step = 0;
    if (arcade->round.dt > 0) body->state &= ~TL_STATE_LOADED;
    uint32_t trapped = (solved->next_solver_flags & TL_SOLVER_TRAPPED) | (is_cramped(arcade, body) ? NO_ROOM : 0);
    /* Boxes that lie inside each other are Phaser's rule's to part or leave. */
    if (!(body->options & TL_OPTION_CIRCLE)) trapped &= ~TL_SOLVER_TANGLED;
    if (trapped != 0 || !tl_is_recent(arcade, body->trapped_step + 1)) body->trapped = trapped;
    if (trapped != 0) body->trapped_step = arcade->step;
    if (body->options & TL_OPTION_FIXED) return;
    if (solved->blocked & TL_BLOCKED_ON_SLOPE) body->slope_step = arcade->step;
    else if (arcade->round.dt > 0) body->slope_step = 0;

    tl_xy position = solved->position;
    if (is_cramped(arcade, body)) {
        position = tl_path_of(arcade, body)->from + (solved->position - body->core_position);
        body->core_position = solved->position;
    }
    if (tl_xy_any(position != body->position)) {
        tl_move_body(arcade, slot, position);
        body->state |= TL_STATE_SOLVED;
    }
    if (solved->next_solver_flags & TL_SOLVER_LIFTED) {
        tl_mark_moving(arcade, slot);
        body->paths[TL_SPAN_STEP] = (tl_body_path){.from = body->position};
        /* Walls that are collided by hand later in the frame must still see the way that it was put out. */
        if (!leaves_mover) body->paths[TL_SPAN_FRAME] = body->paths[TL_SPAN_STEP];
        body->lodged_step = 0;
    }
    if (tl_xy_any(solved->velocity != body->velocity)) tl_mark_changed(arcade, slot, TL_CHANGE_MOTION);
    body->velocity = tl_velocity_after_impact(arcade, slot, solved->velocity);
}

/* With no memory to solve them, the bodies that were taken stay where they began. */
static void give_up(tl_arcade *arcade) {
    arcade->failed = true;
    for (uint32_t i = arcade->round.first_taken; i < arcade->taken.count; i++) {
        tl_arcade_body *body = tl_with_details(arcade, arcade->taken.ids[i]);
        tl_move_body(arcade, arcade->taken.ids[i], tl_path_of(arcade, body)->from);
    }
}

/* Returns false with questions. */
static TL_NOINLINE bool solve_taken(tl_arcade *arcade) {
    if (!run_solver(arcade)) {
        give_up(arcade);
        return true;
    }
    if (tl_ask_about_events(arcade)) return false;
    for (uint32_t i = 0; i < arcade->solved.count; i++) accept(arcade, arcade->solved.ids[i]);
    tl_take_events(arcade);
    return true;
}

bool tl_arcade_resolve(tl_arcade *arcade) {
    tl_round *round = &arcade->round;
    /* The audit reads bodies, and so may come upon writes that callbacks have made. */
    do {
        if (round->kind != TL_ROUND_BY_HAND) tl_arcade_plan_writes(arcade);
        if (!tl_arcade_audit(arcade)) return false;
    } while (round->kind != TL_ROUND_BY_HAND && arcade->unsettled.count != 0);
    tl_begin_keeping_tiles(arcade);
    bool is_solved = arcade->taken.count == round->first_taken || solve_taken(arcade);
    tl_end_keeping_tiles(arcade);
    if (!is_solved) return false;
    uint32_t report_count = arcade->reports.count - round->first_report;
    if (report_count > 1) tl_sort_contacts(arcade->reports.items + round->first_report, report_count);
    tl_commit(arcade);
    return true;
}
