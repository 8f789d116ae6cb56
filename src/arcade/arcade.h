/*
 * Phaser's Arcade physics on the engine. docs/internals/arcade.md tells how the stages fit.
 *
 * JavaScript drives them. None runs the game's logic: a stage that needs a callback leaves contacts in an array and
 * returns. Those arrays are stacks, so a callback may collide by hand, in a round of its own.
 */
#ifndef TICKLOOM_ARCADE_ARCADE_H
#define TICKLOOM_ARCADE_ARCADE_H

#include "arcade/body.h"
#include "physics/index/grid.h"
#include "physics/index/spatial_hash.h"

/* tl_collider.flags, above the filter's. One with none of SOLID, BELTS and TOUCHES is an overlap. */
enum {
    TL_COLLIDER_CALLS = 1 << TL_COLLIDER_OWN_SHIFT,      /* It has a collide callback. */
    TL_COLLIDER_SEARCHED = 2 << TL_COLLIDER_OWN_SHIFT,   /* Phaser would find `second` in one of its trees. */
    TL_COLLIDER_PAIRS_ONCE = 4 << TL_COLLIDER_OWN_SHIFT, /* Each member meets only those after it. */
    TL_COLLIDER_TOUCHES = 8 << TL_COLLIDER_OWN_SHIFT,    /* The `on` of tile rules. */
    TL_COLLIDER_FOLLOWS = 16 << TL_COLLIDER_OWN_SHIFT, /* Takes turns with the one before, as parts of one array do. */
};

typedef enum tl_contact_kind {
    TL_CONTACT_BODY,
    TL_CONTACT_TILE,
    TL_CONTACT_BOUNDS,
} tl_contact_kind;

typedef enum tl_report_kind {
    TL_REPORT_MEETING, /* For the collider's callback, and the world's events. */
    TL_REPORT_INSIDE,  /* The same, for a solid that it was lifted out of, unless another contact has told of it. */
    TL_REPORT_BOUNDS,
    TL_REPORT_CRUSH,
    TL_REPORT_STOPPED_WRITE, /* These two are for `explain`. */
    TL_REPORT_LIFTED,
    TL_REPORT_QUESTION, /* Only from a pass: for the process callback, and a tile's own. */
} tl_report_kind;

/* A body and what it may meet: a candidate in a pass, a question for a process callback, or a report. */
typedef struct tl_contact {
    uint32_t collider;
    uint32_t body;  /* In a pair of bodies, the one from the collider's first group. */
    uint32_t other; /* A slot or a cell. */
    uint32_t kind;  /* A tl_contact_kind. */
    uint32_t tile_bits;
    uint32_t report; /* A tl_report_kind. */
    uint32_t ticket; /* Of a tile that a pass has listed: JavaScript's number for it, from 1. */
    uint32_t side;   /* Of a report from the solver: the side on which something immovable stopped `stopped`. */
    uint32_t stopped;
    uint32_t was_disabled; /* Of a report: its own process callback disabled one of the two. */
    uint64_t order;        /* Contacts are sorted by these two. */
    double rank;
    tl_xy tile_corner, tile_size; /* Not in a report from the solver. */
} tl_contact;

typedef struct tl_contact_list {
    tl_contact *items;
    uint32_t count, capacity;
} tl_contact_list;

/* Something that is solid to a body. */
typedef struct tl_obstacle_view {
    tl_shape shape; /* Where it is now. */
    tl_xy from;
    tl_contact contact;
    uint32_t sides; /* Those of the body on which the two are solid to each other. */
    uint32_t verdict;
    uint32_t other;  /* A slot, or TL_NO_INDEX for a tile. */
    bool is_unasked; /* A callback has yet to say whether it is solid. */
    bool is_movable;
    bool is_round;             /* A tile that a circle is round to. */
    const tl_outline *outline; /* From the corner of `shape`, or NULL. */
} tl_obstacle_view;

typedef struct tl_found_tile {
    tl_tile_details details;
    int32_t column, row;
    uint32_t bits;
    uint32_t ticket; /* Names the tile for the rest of the round, even if a callback removes it from its layer. */
} tl_found_tile;

typedef enum tl_round_kind {
    TL_ROUND_STEP,
    TL_ROUND_BY_HAND, /* A call of collide() or overlap(). */
    TL_ROUND_LATE,    /* Settles what was written since the last step, before drawing. */
} tl_round_kind;

/* One going-through of some colliders, with the solves that it needs. */
typedef struct tl_round {
    uint32_t number;
    uint32_t kind;         /* A tl_round_kind. */
    uint32_t is_deferring; /* The solver has taken a body, so callbacks wait until it has run. */
    uint32_t has_resolved; /* Its colliders have all had their turns. */
    uint32_t hits;         /* Reports from colliders from `first_collider` on. */
    uint32_t first_collider;
    uint32_t first_suspect, next_suspect, first_taken, first_report;
    double dt; /* For belts and riders. */
} tl_round;

/* How far a pass has got. Its colliders share their first group, and take turns for each member. */
typedef struct tl_pass {
    uint32_t first_collider, end_collider;
    uint32_t collider, rank, body; /* Of the turn that is being listed. */
    uint32_t first_candidate, next_candidate;
    uint32_t listed_epoch;
} tl_pass;

/* What a call by hand interrupts. */
typedef struct tl_outer_round {
    tl_round round;
    tl_pass pass;
} tl_outer_round;

/* The world's own fields, which JavaScript writes whenever it enters. */
typedef struct tl_arcade_settings {
    tl_xy gravity;
    double overlap_bias, tile_bias;
    uint32_t bounds_sides;
    uint32_t forces_x;
    uint32_t snaps_to_tiles; /* Phaser 4 puts a body on a tile's face, where 3 takes off the overlap. */
    uint32_t carries_writes;
    uint32_t explains, interpolates;
    uint32_t has_surface_belts; /* Some body may have a surface velocity. */
} tl_arcade_settings;

/* How the members of a large group are found. */
typedef struct tl_group_index {
    tl_grid grid;
    tl_box *boxes;              /* By rank: the reaches that the grid was built from, with some padding. */
    uint32_t *first_neighbours; /* By rank, and one more: where its part of the next begins. */
    uint32_t *neighbours;       /* The ranks whose boxes touch a member's. */
    uint32_t box_capacity, first_neighbour_capacity, neighbour_capacity;
    enum { TL_NEIGHBOURS_UNKNOWN, TL_NEIGHBOURS_KNOWN, TL_NEIGHBOURS_TOO_MANY } neighbour_state;
    uint32_t static_count;
    uint32_t version;       /* Of the bodies' reaches, for which the next three hold. */
    uint32_t indexed_count; /* The ranks that the grid holds. */
    uint32_t scanned;       /* Members that have been looked at one by one. */
    float drift;            /* No reach is further outside its box. It is negative while all are inside. */
    uint32_t read_epoch, read_frame, read_count; /* When all members were last read. */
    uint32_t gathering, gathered_count;          /* How many movable members that solve has. */
} tl_group_index;

enum { TL_MOST_NEARBY = 10 };

/* The static bodies around a moving one. They are kept until it leaves the area, or the scenery changes. */
typedef struct tl_surroundings {
    tl_box area;
    uint32_t version; /* Of the index of static bodies. */
    uint32_t count;   /* If it is above TL_MOST_NEARBY, none are kept. */
    uint32_t slots[TL_MOST_NEARBY];
} tl_surroundings;

typedef struct tl_arcade {
    tl_arcade_settings settings;
    uint32_t epoch;  /* Goes up whenever the game's code may have run, which makes what was read of a body stale. */
    uint32_t failed; /* Memory ran out. Stages go on harmlessly, and JavaScript throws. */
    uint32_t static_tree_version;
    tl_round round;
    tl_pass pass;
    tl_id_list changed;         /* Bodies that JavaScript must copy back. */
    tl_id_list unsettled;       /* Bodies that may have been written. */
    tl_contact_list candidates; /* Of passes, and questions. */
    tl_contact_list reports;

    tl_world *world; /* Gives out the slots, and holds the bodies that are being solved. */
    tl_filter filter;
    tl_arcade_body *bodies;
    tl_box *reaches; /* By slot: a box around all of a body's paths. */
    uint32_t body_capacity, reach_capacity;
    tl_id_list moving; /* Bodies that have a path in this step. */
    tl_id_list suspects, taken;

    uint32_t step, frame, frame_first_step, last_round, last_solve;
    double step_time, frame_time;
    tl_outer_round *outer_rounds;
    uint32_t outer_round_count, outer_round_capacity;

    tl_spatial_hash statics;
    tl_surroundings *surroundings; /* By slot. */
    uint32_t surroundings_capacity;
    tl_group_index *indexes;
    uint32_t index_count, index_capacity;
    uint32_t reach_version;
    uint32_t gathering; /* Counts the solves. Unlike `last_solve`, it is never rewound. */

    /* Scratch. */
    tl_id_list found, solved;
    tl_obstacle_view *obstacles;
    uint8_t *roles;
    tl_tile_range tile_range;
    tl_found_tile *tiles;
    uint32_t tile_capacity;
    tl_box *areas; /* By slot: where a body that is being solved has had its neighbours gathered. */
    tl_contact_list forgiven;
    uint32_t obstacle_count, obstacle_capacity, role_capacity, area_capacity;
} tl_arcade;

/* JavaScript supplies these, for the world whose stage it has called. They read plain data, and run none of the game's
 * logic. */
/* Fills in some TL_PART_ parts of a body. */
void tl_host_read_body(uint32_t slot, uint32_t parts, tl_arcade_body *out);
/* Lists the tiles of a range that are anything to a collider, row by row, and returns how many. */
uint32_t tl_host_read_tiles(uint32_t collider, const tl_tile_range *range, tl_found_tile *out);
/* The bits that a tile which was listed has now. */
uint32_t tl_host_reread_tile(uint32_t collider, uint32_t ticket);
/* Bit 0 if a tween or a path follower has written the body's x in this frame, and bit 1 for its y. */
uint32_t tl_host_scripted_axes(uint32_t slot);
/* A number below 1 that orders the body among those that a search of Phaser's tree finds. */
double tl_host_tree_rank(uint32_t slot);
/* The cells that Phaser tests a body against, on a layer that is not orthogonal. */
void tl_host_tile_range(uint32_t collider, uint32_t slot, tl_tile_range *out);

/* arcade.c: worlds, and the beginnings and ends of frames, steps and rounds. */
/* Returns NULL when memory runs out. */
tl_arcade *tl_arcade_create(uint32_t owner);
/* Frees all but the tl_world, which is left empty, since a C coroutine may still hold it. */
tl_world *tl_arcade_destroy(tl_arcade *arcade);
void tl_arcade_begin_frame(tl_arcade *arcade);
void tl_arcade_begin_step(tl_arcade *arcade, double dt);
/* Colliders from `first_collider` on are the round's own. Returns false when memory runs out. */
bool tl_arcade_begin_round(tl_arcade *arcade, tl_round_kind kind, uint32_t first_collider);
/* Returns its hits. */
uint32_t tl_arcade_end_round(tl_arcade *arcade);
/* Keeps the first `count` colliders, and forgets all verdicts. */
void tl_arcade_keep_colliders(tl_arcade *arcade, uint32_t count);
/* For a new layer, which has not moved to where it is. */
void tl_arcade_place_layer(tl_arcade *arcade, uint32_t layer);

/* bodies.c: keeps up with Phaser's bodies. */
/* Returns a new body's slot, or a status with its sign turned. */
int32_t tl_arcade_add_body(tl_arcade *arcade, bool is_static);
/* Takes on a slot of the world. Returns false when memory runs out. */
bool tl_arcade_adopt_body(tl_arcade *arcade, uint32_t slot, bool is_static);
/* Says whether a body is in Phaser's world, and so in its trees. */
void tl_arcade_list_body(tl_arcade *arcade, uint32_t slot, bool is_in_world);
/* For a body that is in no group. */
void tl_arcade_drop_body(tl_arcade *arcade, uint32_t slot);
/* Takes a body's place as Phaser has integrated it from `previous`, which is where the game's writes left it. */
void tl_arcade_advance(tl_arcade *arcade, uint32_t slot, tl_xy position, tl_xy previous, tl_xy size, tl_xy delta,
                       uint32_t hints);
/* Reads a body's place again, whether or not it is stale. */
void tl_arcade_reread(tl_arcade *arcade, uint32_t slot);
/* For a body that the game is about to reset. */
void tl_arcade_note_reset(tl_arcade *arcade, uint32_t slot);
void tl_arcade_move_by(tl_arcade *arcade, uint32_t slot, tl_xy move);

/* groups.c */
bool tl_arcade_reserve_group(tl_arcade *arcade, uint32_t group);
/* Returns false when memory runs out. */
bool tl_arcade_join(tl_arcade *arcade, uint32_t group, uint32_t slot);
void tl_arcade_leave(tl_arcade *arcade, uint32_t group, uint32_t slot);
/* Closes the gaps in a group once they outnumber its members. A pass counts its turns by rank, so none may be under
 * way. */
void tl_arcade_tidy_group(tl_arcade *arcade, uint32_t group);

/* plan.c: before a pass, gives the solver the bodies that Phaser's rule would get wrong. */
void tl_arcade_plan_step(tl_arcade *arcade);
/* Does so for the bodies that may have been written since. Returns whether any has moved. */
bool tl_arcade_plan_writes(tl_arcade *arcade);

/* pass.c: goes through a collider's pairs in Phaser's order. */
/*
 * Begins a pass over `count` colliders, which share their first group. This and the next two go on until a contact
 * needs the game's code, and return it, or NULL at the end. Its `report` is TL_REPORT_QUESTION or TL_REPORT_MEETING.
 */
const tl_contact *tl_arcade_begin_pass(tl_arcade *arcade, uint32_t collider, uint32_t count);
/* After a question. `tile_bits` are its tile's, as the callbacks have left them. */
const tl_contact *tl_arcade_answer_pass(tl_arcade *arcade, bool is_accepted, uint32_t tile_bits);
/* After a meeting has been told. */
const tl_contact *tl_arcade_resume_pass(tl_arcade *arcade);
/* Records a process callback's answer about a question that another stage has left in `candidates`. */
void tl_arcade_answer(tl_arcade *arcade, uint32_t index, bool is_accepted);

/* audit.c */
/* Gives the solver the bodies that passes have left inside or beyond a solid. Returns false as the next does. */
bool tl_arcade_audit(tl_arcade *arcade);

/* solve.c */
/*
 * Audits what the passes did, solves the bodies that need it, and sorts the round's reports. Returns false with
 * questions in `candidates`, and is called again once those are answered.
 */
bool tl_arcade_resolve(tl_arcade *arcade);

/* reports.c */
/* Whether a report still stands, now that earlier callbacks have run. */
bool tl_arcade_confirm_report(tl_arcade *arcade, uint32_t index);

#endif
