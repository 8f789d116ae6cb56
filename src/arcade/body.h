/*
 * What the Arcade layer knows of one of Phaser's bodies. Phaser's own object is the truth, and integrates itself. Its
 * place is copied here in every step, its basics when it touches something, and its details when those do not suffice.
 */
#ifndef TICKLOOM_ARCADE_BODY_H
#define TICKLOOM_ARCADE_BODY_H

#include "geometry/box.h"
#include "physics/filter/colliders.h"

/* tl_arcade_body.options: Phaser's switches. The low four bits are `checkCollision`. */
enum {
    TL_OPTION_NO_COLLISION = 1 << 4,
    TL_OPTION_IMMOVABLE = 1 << 5,
    TL_OPTION_FIXED = 1 << 6, /* Static, or with `moves` off. */
    TL_OPTION_NO_GRAVITY = 1 << 7,
    TL_OPTION_CIRCLE = 1 << 8,
    TL_OPTION_CUSTOM_X = 1 << 9, /* The game separates it along this axis. */
    TL_OPTION_CUSTOM_Y = 1 << 10,
    TL_OPTION_ON_COLLIDE = 1 << 11,
    TL_OPTION_ON_OVERLAP = 1 << 12,
    TL_OPTION_UNPUSHABLE = 1 << 13,
    TL_OPTION_BOUNDED = 1 << 14,
    TL_OPTION_ON_BOUNDS = 1 << 15,
    TL_OPTION_WRITES_MOVE = 1 << 16, /* With neither of these two, only a scripted write places it. */
    TL_OPTION_WRITES_PLACE = 1 << 17,
};

/* tl_arcade_body.contacts. The low four bits are `touching`. */
enum { TL_BLOCKED_SHIFT = 4, TL_CONTACT_EMBEDDED = 1 << 8 };

/* What is read of a body at one time. */
enum { TL_PART_PLACE = 1, TL_PART_BASICS = 2, TL_PART_DETAILS = 4 };

/* tl_arcade_body.changes: what JavaScript must copy back, beside the contacts that differ from `known_contacts`. */
enum {
    TL_CHANGE_LISTED = 1 << 0, /* In tl_arcade.changed. */
    TL_CHANGE_MOTION = 1 << 1,
    TL_CHANGE_OVERLAP_X = 1 << 2,
    TL_CHANGE_OVERLAP_Y = 1 << 3,
    TL_CHANGE_ROUND_OVERLAP = 1 << 4,
};

/* What is said of a body along with its place. */
enum {
    TL_HINT_ENABLED = 1 << 0,
    TL_HINT_DIRECT = 1 << 1,   /* Its writes are its velocity. */
    TL_HINT_SHIFTED = 1 << 2,  /* It has moved with its container, and not by a write. */
    TL_HINT_MIRRORED = 1 << 3, /* It has moved because its scale changed sign. */
    TL_HINT_BOUNDS = 1 << 4,   /* The bounds may have stopped it in this step. */
    TL_HINT_STEPPED = 1 << 5,  /* It has been integrated. A frame may be too short for that. */
    TL_HINT_BULLET = 1 << 6,   /* Overlaps are found along its whole path. */
};

/* tl_arcade_body.state */
enum {
    TL_STATE_ENABLED = 1 << 0,
    TL_STATE_STATIC = 1 << 1,
    TL_STATE_IN_WORLD = 1 << 2,
    TL_STATE_MOVING = 1 << 3,     /* In tl_arcade.moving. */
    TL_STATE_UNSETTLED = 1 << 4,  /* In tl_arcade.unsettled. */
    TL_STATE_TELEPORTED = 1 << 6, /* Its last placing was a teleport or a resize. */
    TL_STATE_MIRRORED = 1 << 7,   /* Or a change of its scale's sign. */
    TL_STATE_LEAVING = 1 << 8,    /* The next solve lifts it out of what it is inside. */
    TL_STATE_TRESPASSES = 1 << 5, /* It is to be lifted out of a solid, once this step's overlaps have seen it there. */
    TL_STATE_SOLVED = 1 << 9,     /* The solver has placed it, which is exact only to a rounding error. */
    TL_STATE_LOADED = 1 << 10,    /* Something movable rested on it when it was last solved. */
    TL_STATE_CARRIED = 1 << 11,   /* By belts in this step, as far as carry_low and carry_high say. */
    TL_STATE_RIDDEN = 1 << 12,    /* What it stands on has carried it in this step. */
    TL_STATE_LEAVES_MOVER = 1 << 13, /* With TL_STATE_LEAVING: it is inside a platform, and not the scenery. */
    TL_STATE_RESET = 1 << 21,        /* Its next shift is a teleport, however short. */
    TL_STATE_DOUBTED = 1 << 20,      /* Something solid lies in the box around its path, or may. */
};

/* tl_arcade_body.support is a platform's slot, a layer's number with the first of these, or the second. */
enum { TL_SUPPORT_LAYER = 1 << 30, TL_SUPPORT_MOVABLE = 1 << 29 };

/* The straight path that a body has taken since some moment, which ends at its position. */
typedef struct tl_body_path {
    tl_xy from;
    tl_xy written; /* The part of it that the game wrote. */
} tl_body_path;

/* A correction that took a body beyond where it came from. It is undone if that proves to be inside something. */
typedef struct tl_lift {
    double distance, velocity; /* The velocity is the one that it had before. */
    uint32_t contacts;         /* Those that the lift gave it. */
} tl_lift;

/* Fields that end in `_step` or `_round` hold the number of one, so that nothing has to be cleared. */
typedef struct tl_arcade_body {
    /* What every step needs comes first, so that a body in free flight touches few cache lines. */
    tl_xy position, size;
    tl_xy delta; /* Phaser's deltaX and deltaY. */
    uint32_t hints, state;
    uint32_t place_epoch; /* When its place was read. */
    uint32_t frame;       /* In which it last moved. */
    tl_body_path paths[TL_SPAN_COUNT];
    tl_xy step_start;       /* Where its last step began. */
    uint32_t layers[2];     /* A bit for each that it was collided with: in this frame, and in the last. */
    uint32_t stopped_sides; /* By something immovable, since the step began. */
    uint32_t lift_side;     /* Or zero if it has had no `lift` in this step. */
    uint32_t late_contacts; /* Made after the last step, and kept through the next. */
    uint32_t support_step, trapped_step;
    uint32_t planned_round, taken_round, strict_round;
    uint32_t basics_frame; /* In which it last touched something. */
    uint32_t changes;

    tl_xy travel; /* In its last step, leaving out writes. It is drawn along this. */
    uint32_t basics_epoch, details_epoch;
    uint32_t placed_step, stopped_round, suspect_round;
    uint32_t support, support_side; /* What it stood on in `support_step`. */
    uint32_t gathered_solve;
    uint32_t cramped_solve;          /* In which it had no room to grow, and so was solved as its core. */
    uint32_t told_sides, told_solve; /* On which that solve's stops have been called back. */
    uint32_t lodged_step;            /* Until which it may still be inside what it was placed in. */
    uint32_t inside_step;            /* In which it was last in a tile that did not stop it. */
    uint32_t trapped;                /* What the solver remembered of it in `trapped_step`. */
    uint32_t slope_step;             /* In which the solver last left it on a slope. */
    uint32_t ranked_tree;            /* The version of Phaser's tree in which it has `tree_rank`. */
    double tree_rank;
    tl_xy carry_low, carry_high; /* The strongest belts in each direction. */
    tl_xy move;                  /* Pending moveBy. */
    tl_xy support_velocity;
    tl_lift lift;
    uint32_t resized_step;          /* Until which it keeps to its core, if that is not for being stuck. */
    tl_xy core_position, core_size; /* The last box that it had room for. */

    tl_xy overlap; /* Phaser's overlapX, overlapY and overlapR, which are only written. */
    double round_overlap;

    /* Its basics: all that Phaser's rule needs against scenery. */
    uint32_t options, contacts, known_contacts, category, mask;
    tl_xy velocity, bounce, gravity, slide;
    tl_xy half_size; /* Only of a circle. */

    /* Its details. They add the options from TL_OPTION_UNPUSHABLE on. */
    tl_xy acceleration, friction, surface_velocity;
    double mass, softness;
    tl_xy bounds_min, bounds_max, bounds_bounce; /* Only with TL_OPTION_BOUNDED. */
} tl_arcade_body;

static inline bool tl_is_immovable(const tl_arcade_body *body) {
    return body->options & (TL_OPTION_IMMOVABLE | TL_OPTION_FIXED);
}

/* The sides on which the engine, and not the game, keeps it out of things. */
static inline uint32_t tl_separated_sides(const tl_arcade_body *body) {
    uint32_t custom = (body->options & TL_OPTION_CUSTOM_X ? tl_axis_sides(TL_X) : 0) |
                      (body->options & TL_OPTION_CUSTOM_Y ? tl_axis_sides(TL_Y) : 0);
    return body->options & TL_OPTION_NO_COLLISION ? 0 : body->options & TL_ALL_SIDES & ~custom;
}

/* Its box at some position. */
static inline tl_shape tl_box_at(const tl_arcade_body *body, tl_xy position) {
    return (tl_shape){position, body->size, 0};
}

/* A box around both of its paths. */
static inline tl_box tl_reach_of(const tl_arcade_body *body) {
    tl_xy step = body->paths[TL_SPAN_STEP].from, frame = body->paths[TL_SPAN_FRAME].from;
    return tl_box_around(tl_xy_min(body->position, tl_xy_min(step, frame)),
                         tl_xy_max(body->position, tl_xy_max(step, frame)) + body->size);
}

static inline double tl_radius_of(const tl_arcade_body *body) {
    return body->options & TL_OPTION_CIRCLE ? tl_min(body->size[TL_X], body->size[TL_Y]) / 2 : 0;
}

#endif
