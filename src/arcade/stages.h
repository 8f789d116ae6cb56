/* What the stages of the Arcade layer share. */
#ifndef TICKLOOM_ARCADE_STAGES_H
#define TICKLOOM_ARCADE_STAGES_H

#include "arcade/arcade.h"
#include "core/compiler.h"

static inline void tl_list_slot(tl_arcade *arcade, tl_id_list *list, uint32_t slot) {
    if (!tl_id_list_add(list, slot)) arcade->failed = true;
}

static inline void tl_list_contact(tl_arcade *arcade, tl_contact_list *list, const tl_contact *contact) {
    if (TL_RESERVE(list->items, list->capacity, list->count + 1)) list->items[list->count++] = *contact;
    else arcade->failed = true;
}

/* A call by hand answers for all of the frame's motion. Any other round answers for the step's. */
static inline tl_body_path *tl_path_of(const tl_arcade *arcade, tl_arcade_body *body) {
    return &body->paths[body->frame == arcade->frame ? arcade->filter.span : TL_SPAN_STEP];
}

static inline tl_xy tl_motion_of(const tl_arcade *arcade, tl_arcade_body *body) {
    return body->position - tl_path_of(arcade, body)->from;
}

/* Whether a step is one of this frame's, or yet to come. */
static inline bool tl_is_recent(const tl_arcade *arcade, uint32_t step) { return step >= arcade->frame_first_step; }

static inline tl_xy tl_gravity_on(const tl_arcade *arcade, const tl_arcade_body *body) {
    return body->options & TL_OPTION_NO_GRAVITY ? (tl_xy){0, 0} : arcade->settings.gravity + body->gravity;
}

/* 1 for the right or bottom side, and -1 for the others. */
static inline double tl_direction_of(uint32_t side) { return tl_is_high_side(side) ? 1 : -1; }

/* How much of a vector points toward a side. */
static inline double tl_toward(tl_xy vector, uint32_t side) {
    return tl_along(vector, tl_axis_of(side)) * tl_direction_of(side);
}

/* pass.c */
uint32_t tl_verdict_on(const tl_arcade *arcade, const tl_contact *contact);
void tl_change_verdict(tl_arcade *arcade, const tl_contact *contact, uint32_t removed, uint32_t added);

static inline const tl_tile_layer *tl_layer_of(const tl_arcade *arcade, const tl_contact *contact) {
    return &arcade->filter.layers[arcade->filter.colliders[contact->collider].second];
}

static inline tl_shape tl_tile_shape(const tl_contact *contact) {
    return (tl_shape){contact->tile_corner, contact->tile_size, 0};
}

/* These two go around a stage that may read a tile several times. The game's code cannot run between them. */
static inline void tl_begin_keeping_tiles(tl_arcade *arcade) { arcade->filter.tile_version = arcade->epoch; }

static inline void tl_end_keeping_tiles(tl_arcade *arcade) { arcade->filter.tile_version = 0; }

/* arcade.c */
/* Ends the paths of the step so far, or by hand those of the bodies that the round has moved. */
void tl_commit(tl_arcade *arcade);

/* bodies.c */
/* Reads those of some TL_PART_ parts that are stale. */
void tl_read_stale(tl_arcade *arcade, uint32_t slot, uint32_t parts);

/* Each of these gives a body that has Phaser's present values, in one more part than the one before. */
static inline tl_arcade_body *tl_with_place(tl_arcade *arcade, uint32_t slot) {
    if (arcade->bodies[slot].place_epoch != arcade->epoch) tl_read_stale(arcade, slot, TL_PART_PLACE);
    return &arcade->bodies[slot];
}

static inline tl_arcade_body *tl_with_basics(tl_arcade *arcade, uint32_t slot) {
    if (arcade->bodies[slot].basics_epoch != arcade->epoch) tl_read_stale(arcade, slot, TL_PART_PLACE | TL_PART_BASICS);
    return &arcade->bodies[slot];
}

static inline tl_arcade_body *tl_with_details(tl_arcade *arcade, uint32_t slot) {
    if (arcade->bodies[slot].details_epoch != arcade->epoch)
        tl_read_stale(arcade, slot, TL_PART_PLACE | TL_PART_BASICS | TL_PART_DETAILS);
    return &arcade->bodies[slot];
}

/* For its place alone. What touched something in the last frame probably does in this, and one read is cheaper than
 * two. */
static inline tl_arcade_body *tl_with_likely_parts(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = &arcade->bodies[slot];
    if (body->place_epoch == arcade->epoch) return body;
    tl_read_stale(arcade, slot, TL_PART_PLACE | (body->basics_frame + 1 >= arcade->frame ? TL_PART_BASICS : 0));
    return body;
}

/* For a body whose basics were read before they were changed. */
static inline void tl_mark_changed(tl_arcade *arcade, uint32_t slot, uint32_t changes) {
    tl_arcade_body *body = &arcade->bodies[slot];
    if (body->changes == 0) tl_list_slot(arcade, &arcade->changed, slot);
    body->changes |= changes | TL_CHANGE_LISTED;
    body->basics_frame = arcade->frame;
}

static inline void tl_set_overlap(tl_arcade *arcade, uint32_t slot, int axis, double overlap) {
    TL_ON(arcade->bodies[slot].overlap, axis) = overlap;
    tl_mark_changed(arcade, slot, TL_CHANGE_OVERLAP_X << axis);
}

void tl_mark_unsettled(tl_arcade *arcade, uint32_t slot);
/* Comes before any change to a body's position or paths. */
void tl_mark_moving(tl_arcade *arcade, uint32_t slot);
/* Moves a body whose basics have been read. */
void tl_move_body(tl_arcade *arcade, uint32_t slot, tl_xy position);
/* Makes what was written to a body along some axes a placing, which sweeps nothing. */
void tl_excuse_writes(tl_arcade *arcade, uint32_t slot, uint32_t axes);

/* The axes, as bits, on which the game has scripted a body's path, so that walls do not stop its writes. */
static inline uint32_t tl_scripted_axes(const tl_arcade *arcade, uint32_t slot) {
    return arcade->bodies[slot].options & TL_OPTION_WRITES_MOVE ? 0 : tl_host_scripted_axes(slot);
}

/* Has the audit look at a body, if it is doubted. Going back within a box that is clear can do no harm. */
static inline void tl_list_for_audit(tl_arcade *arcade, uint32_t slot) {
    if (arcade->bodies[slot].suspect_round == arcade->round.number) return;
    arcade->bodies[slot].suspect_round = arcade->round.number;
    tl_list_slot(arcade, &arcade->suspects, slot);
}

/* Has the audit look at a body. */
static inline void tl_suspect(tl_arcade *arcade, uint32_t slot) {
    arcade->bodies[slot].state |= TL_STATE_DOUBTED;
    tl_list_for_audit(arcade, slot);
}

/* Whether the box around a body's path from some place overlaps another. */
static inline bool tl_path_overlaps(const tl_arcade_body *body, tl_xy from, tl_xy low, tl_xy high) {
    return tl_xy_all((tl_xy_min(from, body->position) < high - TL_GRAZE) &
                     (tl_xy_max(from, body->position) + body->size > low + TL_GRAZE));
}

static inline bool tl_is_in_the_way(const tl_arcade *arcade, tl_arcade_body *body, tl_xy low, tl_xy high) {
    return tl_path_overlaps(body, tl_path_of(arcade, body)->from, low, high);
}

/* Gives a body to the solver. Phaser's rule still takes it past the scenery. */
static inline void tl_take(tl_arcade *arcade, uint32_t slot) {
    if (arcade->bodies[slot].taken_round == arcade->round.number) return;
    arcade->bodies[slot].taken_round = arcade->round.number;
    arcade->round.is_deferring = true;
    tl_list_slot(arcade, &arcade->taken, slot);
}

/* Gives a body to the solver alone. */
static inline void tl_take_strictly(tl_arcade *arcade, uint32_t slot) {
    arcade->bodies[slot].strict_round = arcade->round.number;
    tl_take(arcade, slot);
    tl_suspect(arcade, slot);
}

static inline bool tl_is_strict(const tl_arcade *arcade, const tl_arcade_body *body) {
    return body->strict_round == arcade->round.number;
}

/* groups.c */
/* Makes a body's reach hold its position. With `afresh`, it holds its paths and nothing more. */
void tl_update_reach(tl_arcade *arcade, uint32_t slot, bool afresh);
/* Reads those of a collider's groups that Phaser would not take from a tree. */
void tl_read_groups(tl_arcade *arcade, uint32_t collider);
/* Notes in its groups that this solve has a movable body. */
void tl_count_gathered(tl_arcade *arcade, uint32_t slot);

/* members.c */
/* Adds to `found` the members whose reach touches a box near the `asker`, in no set order. That may be left out itself.
 */
void tl_find_members(tl_arcade *arcade, uint32_t group, uint32_t asker, tl_box box);
/* Sorts `found` from `first` on. Its order can break a tie, and a replay must not depend on earlier searches. */
void tl_sort_found(tl_arcade *arcade, uint32_t first);

/* obstacles.c */
enum {
    TL_FIND_TILES = 1,
    TL_FIND_BODIES = 2,
    TL_FIND_ALL = 3,
    TL_FIND_UNGATHERED = 4, /* Leaves out the movable bodies that this solve has gathered. */
    TL_FIND_CROSSING = 8,   /* Leaves out the bodies that stay clear of it all along its path. */
};
/*
 * Adds to `obstacles` what is solid to a body, or was vetoed, and whose own path overlaps a box. Returns the index of
 * the first, to which the caller cuts the array back.
 */
uint32_t tl_list_obstacles(tl_arcade *arcade, uint32_t slot, tl_xy low, tl_xy high, uint32_t kinds);
/* The same for all that the body's path may cross. */
uint32_t tl_list_obstacles_on_path(tl_arcade *arcade, uint32_t slot);
/* A body's shape at some position, as an obstacle meets it. */
tl_shape tl_shape_against(const tl_arcade_body *body, tl_xy position, const tl_obstacle_view *obstacle);
/* Whether another immovable solid covers the stretch of a box that a body would meet with its `side`. */
bool tl_is_covered(tl_arcade *arcade, uint32_t slot, tl_xy position, tl_xy size, uint32_t side);

/* How a body's path meets an obstacle's. */
typedef struct tl_crossing {
    uint32_t side;      /* Of the body, by which it enters. Zero if it does not enter by a solid side. */
    bool starts_inside; /* Then there is no side. */
    bool ends_inside;
    bool is_clip;     /* It leaves by a side next to the one that it entered by. */
    bool is_forgiven; /* And goes no deeper than Phaser's bias. */
} tl_crossing;

tl_crossing tl_cross(const tl_arcade *arcade, tl_arcade_body *body, const tl_obstacle_view *obstacle);

/* Describes the second body of a pair as the first meets it. */
tl_obstacle_view tl_view_of_body(tl_arcade *arcade, const tl_arcade_body *body, uint32_t other);

/* audit.c */
/* Whether a body's path has taken it out of its bounds. */
bool tl_leaves_bounds(tl_arcade *arcade, uint32_t slot);

/* plan.c */
void tl_plan_body(tl_arcade *arcade, uint32_t slot);
/* The side on which a body stays with what it stood on, or zero if it is jumping. */
uint32_t tl_clinging_side(const tl_arcade *arcade, const tl_arcade_body *body);

/* slopes.c */
static inline const tl_outline *tl_outline_of_body(const tl_arcade *arcade, uint32_t slot) {
    return arcade->world->has_polygons ? arcade->world->bodies[slot].outline : NULL;
}

/* Whether a body is near a shape, or one of its aids has work to do. Phaser's rule knows of neither. */
bool tl_needs_walk(tl_arcade *arcade, uint32_t slot);
/* Whether a write to a free place has to follow a slope. The body's details must have been read. */
bool tl_walks_by_write(tl_arcade *arcade, uint32_t slot);
/* tl_cross, for an obstacle that has an outline. */
tl_crossing tl_cross_outline(const tl_arcade *arcade, tl_arcade_body *body, const tl_obstacle_view *obstacle);
/* How far a body at some position is inside an obstacle's outline, with that at `origin`. */
double tl_depth_in_outline(const tl_arcade_body *body, tl_xy position, const tl_outline *outline, tl_xy origin);
/* The outline of a contact's tile or of one of its bodies, or NULL. */
const tl_outline *tl_outline_in(const tl_arcade *arcade, const tl_contact *contact);
/* tl_intersects, for a contact that has one. If it is solid, it gives the body to the solver and returns false. */
bool tl_meets_outline(tl_arcade *arcade, const tl_contact *contact, const tl_outline *outline);

/* belts.c */
/* Carries a body by the belts that it overlaps. */
void tl_ride_belts_under(tl_arcade *arcade, uint32_t slot);
static inline bool tl_has_belts(const tl_arcade *arcade) {
    return arcade->settings.has_surface_belts || arcade->filter.collider_flags & TL_COLLIDER_BELTS;
}

/* Carries a body by the belts among the solids against one of its sides. */
void tl_ride_belts_beside(tl_arcade *arcade, uint32_t slot, uint32_t side);
/* Carries a body by another that it overlaps, if that is a current. */
void tl_ride_current(tl_arcade *arcade, uint32_t slot, uint32_t current);

/* The side by which a body that has just been placed may be standing in a stack that is carried, or zero. */
uint32_t tl_new_stack_side(const tl_arcade *arcade, const tl_arcade_body *body);

/* solve.c */
/* Copies a body whose details have been read to its slot in the world. */
void tl_load_body(tl_arcade *arcade, uint32_t slot);

/* stops.c */
/* What something immovable does to a body. */
typedef struct tl_stop_effect {
    uint32_t side;
    uint32_t contacts;
    double position; /* Along the side's axis, like the rest. */
    double obstacle_velocity;
    double slide;
    bool is_lift;     /* It comes round a corner, or out of something that it was inside. */
    uint32_t support; /* As in tl_arcade_body. */
} tl_stop_effect;

/* Puts a body against an obstacle, and gives it its rebound. */
void tl_stop_body(tl_arcade *arcade, const tl_contact *contact, uint32_t slot, const tl_stop_effect *effect);
void tl_undo_lift(tl_arcade *arcade, uint32_t slot);
/* Notes what a body stands on, if gravity pulls it toward that side. */
void tl_note_support(const tl_arcade *arcade, tl_arcade_body *body, uint32_t side, uint32_t support);
/* Ends a rebound from the bounds that gravity would take back within a step. */
void tl_rest_at_bounds(tl_arcade *arcade, uint32_t slot);
/* Has the solver keep a pair apart on one side of the body in `slot`. */
void tl_give_side(tl_arcade *arcade, const tl_contact *contact, uint32_t slot, uint32_t side);

/* Takes back every side that was given. */
void tl_take_sides_back(tl_arcade *arcade);

/* reports.c */
void tl_sort_contacts(tl_contact *contacts, uint32_t count);
/* Gives a contact that no pass has listed the place that one would. */
void tl_place_contact(const tl_arcade *arcade, tl_contact *contact);
/* Puts a report in its place among the round's. */
void tl_queue_report(tl_arcade *arcade, tl_contact contact, tl_report_kind kind);
/* Whether anyone would hear of a contact. */
bool tl_is_heard(const tl_arcade *arcade, const tl_contact *contact);

/* events.c */
/* Leaves a question for each of the solver's contacts that a callback has yet to see. Returns whether any. */
bool tl_ask_about_events(tl_arcade *arcade);
void tl_report_crush(tl_arcade *arcade, const tl_event *event);
/* Turns the solver's contacts into Phaser's flags, and into reports. */
void tl_take_events(tl_arcade *arcade);

#endif
