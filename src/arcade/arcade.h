/*
 * What Phaser's Arcade adds to a physics world: colliders that say who is solid to whom, vetoes, Phaser's flags,
 * and reports in Phaser's order. JavaScript describes the colliders as links between sets of bodies, runs the stages
 * below, and walks the reports that they leave. web/runtime/arcade-layout.ts mirrors the numbers in this file.
 */
#ifndef TL_ARCADE_ARCADE_H
#define TL_ARCADE_ARCADE_H

#include "physics/grid.h"
#include "physics/referee.h"
#include "physics/step.h"

#define TL_NONE UINT32_MAX

/* tl_standing.options: the game's switches. Bits below these are the TL_BODY_ flags of the same meaning. */
enum {
    TL_OPTION_SYNC_BOUNDS = 1 << 20,
    TL_OPTION_SURFACE = 1 << 21, /* May have a surface velocity. */
    TL_OPTION_LISTED = 1 << 22,  /* Has been added to the world. */
    TL_OPTION_MEETS_NOTHING = 1 << 23,
    TL_OPTION_CUSTOM_X = 1 << 24,
    TL_OPTION_CUSTOM_Y = 1 << 25,
    TL_OPTION_ON_COLLIDE = 1 << 26,
    TL_OPTION_ON_OVERLAP = 1 << 27,
    TL_OPTION_ON_BOUNDS = 1 << 28,
    TL_OPTION_NO_ROTATION = 1 << 29,
    TL_OPTION_CUSTOM = TL_OPTION_CUSTOM_X | TL_OPTION_CUSTOM_Y,
};

/* tl_standing.contacts: where each set of four sides starts, and two single bits. */
enum {
    TL_TOUCHING_AT = 0,
    TL_BLOCKED_AT = 4,
    TL_WAS_TOUCHING_AT = 8,
    TL_KEPT_AT = 12, /* Stopped by something that no callback has removed. */
    TL_LATE_AT = 16, /* `touching` and `blocked` from after the game's update, which it has yet to see. */
    TL_EMBEDDED = 1 << 24,
    TL_GONE = 1 << 25, /* Disabled or reset since it was solved, so its reports are void. */
    TL_CLUNG_AT = 26,  /* It clung there as the frame began, and has not jumped since. */
};

/* The part of a body that contacts look up, kept small so that all of it stays in cache. */
typedef struct tl_standing {
    uint32_t options, contacts;
    uint32_t first_membership;
    uint32_t crowd; /* For this step: a set that is solid to itself with no conditions, or TL_NONE. */
    tl_xy overlap;
} tl_standing;

/* The part that JavaScript goes through twice a frame, to keep the game object in step. */
typedef struct tl_picture {
    double placement[14];
    double turn; /* Degrees that the game object has yet to turn. */
    double last_turn;
} tl_picture;

/* The rest of a Phaser body. The comments give each field's index in doubles. */
typedef struct tl_motion {
    double spin;        /* 0: degrees a second. */
    double spin_gain;   /* 1 */
    double speed;       /* 2 */
    double overlap_r;   /* 3 */
    tl_xy frame_start;  /* 4 */
    tl_xy step_start;   /* 6 */
    tl_xy delta;        /* 8: the step's own motion, before any contact. */
    tl_xy heading;      /* 10: the step's velocity, before any contact. */
    tl_xy origin;       /* 12: where a collision by hand sweeps from. */
    tl_xy last_stepped; /* 14: where the last step left it, before any contact. */
    /* 16: a bit for each map that it is solid to in this step, is inside a tile of, and was clear of in the last. */
    uint16_t solid_maps, entered_maps, clear_maps;
    bool starts_fresh;   /* Was put at `origin`, and so leaves whatever it is inside there. */
    bool is_buried;      /* Inside a solid tile of the map last asked about, and free to leave. */
    double spin_drag;    /* 17 */
    double max_spin;     /* 18 */
    double half_size[2]; /* 19: for JavaScript. */
    tl_xy travel;        /* 21: for JavaScript. */
} tl_motion;

/* A body as it was before a solve. */
typedef struct tl_unsolved {
    tl_xy position, velocity, anchor;
    tl_xy unmoved, move;   /* Outside a step: its position without `move`, and that. */
    tl_xy solved_velocity; /* Only for a body with a report. */
    tl_xy earlier_travel;  /* Only for a kinematic body: how far its velocity took it in the frame's earlier steps. */
    uint32_t visit;        /* The last island that it was in. */
    bool is_loose;         /* Is in tl_arcade.loose. */
    bool is_stirred;       /* Has been woken since the step began, so it stays awake for the next. */
} tl_unsolved;

enum {
    TL_LINK_SOLID = 1,
    TL_LINK_OVERLAP = 2,
    TL_LINK_TILES = 4,    /* `second` is a map. With neither bit above, the link only has belts. */
    TL_LINK_ASKS = 8,     /* Has a process callback. */
    TL_LINK_REPORTS = 16, /* Someone listens. */
    TL_LINK_ONCE = 32,    /* Within one set, lists a pair in one order only. */
    TL_LINK_RULED = 64,   /* Sees tiles in its own way, and not as the layer has them. */
};

/* A collider, or the part of one that joins two sets, or a set and a map. Links are in the colliders' order. */
typedef struct tl_arcade_link {
    uint32_t flags;
    uint32_t first, second;
    uint32_t collider;       /* Stays the same when links are made afresh. */
    uint32_t category, mask; /* Of the group or layer that `second` is, for the first body to pass. */
    uint32_t next_end[2];
} tl_arcade_link;

typedef struct tl_set {
    uint32_t start, count;            /* Its memberships, in the game's order. */
    uint32_t first_end, end_count;    /* An end is a link's index times two, plus one for its second set. */
    uint32_t first_solid, last_solid; /* The range of its solid links; first > last for none. */
    uint32_t static_count;
    uint32_t partners; /* A bit for each set, modulo 32, that a link joins it to. */
    bool is_crowd;     /* Is solid to itself, for bodies of the default category. */
} tl_set;

typedef struct tl_membership {
    uint32_t slot, set, next;
} tl_membership;

typedef enum tl_report_kind {
    TL_REPORT_QUESTION, /* May these two collide? */
    TL_REPORT_OVERLAP,
    TL_REPORT_STOP,
    TL_REPORT_MEETING, /* A collision that separated nothing. */
    TL_REPORT_TOUCH,   /* A tile that a rule watches. */
    TL_REPORT_BOUNDS,
    TL_REPORT_CRUSH,
    TL_REPORT_DROPPED, /* A stop by something that is gone, or a solid tile among questions. */
} tl_report_kind;

/* Bounds are reported before every link, and crushes after. */
enum { TL_BEFORE_LINKS = -1, TL_AFTER_LINKS = INT32_MAX };

/* Two bodies, or a body and a tile, in the order of their link. */
typedef struct tl_report {
    int32_t link;
    uint32_t rank[2]; /* Places in the sets. For a tile, the second is row * columns + column. */
    uint32_t slot[2]; /* For a tile, the second is the map. */
    uint8_t kind, obstacle;
    uint16_t side; /* Of the first body. In a question about a tile, the tile's solid sides. */
    float depth;
} tl_report;

/* What tl_arcade_read_tile gives. The low four bits are solid sides. */
enum {
    TL_CELL_LISTED = 1 << 4, /* Phaser would offer it to the link's callbacks. */
    TL_CELL_ASKS = 1 << 5,   /* Has a callback of its own. */
    TL_CELL_WATCHED = 1 << 6,
    TL_CELL_BELT = 1 << 7, /* Its velocity has been written to tl_arcade.belt. */
    TL_CELL_FACES_AT = 8,  /* The sides that no solid neighbour covers. */
};

typedef struct tl_seen_tile {
    uint32_t view, index, epoch, bits;
    tl_xy belt;
} tl_seen_tile;

typedef struct tl_note {
    uint32_t collider, slot, other;
    uint32_t state; /* The epoch it was written in, times two, plus its value. */
} tl_note;

typedef struct tl_referee {
    tl_xy belt;               /* double 0 */
    double dt;                /* double 2: of the current step. */
    tl_world *world;          /* word 6 */
    tl_standing *standings;   /* word 7: by slot, like the next. */
    tl_motion *motions;       /* word 8 */
    tl_report *reports;       /* word 9: a stack, since callbacks may collide by hand. */
    uint32_t report_count;    /* word 10 */
    uint32_t failed;          /* word 11: memory ran out. JavaScript clears it. */
    uint32_t carry_writes;    /* word 12 */
    tl_arcade_link *links;    /* word 13 */
    uint32_t has_called_back; /* word 14: game code has run since the step began. */
    uint32_t collider_links;  /* word 15: how many links come from colliders. Those made by hand follow. */
    uint32_t preferred_link;  /* word 16: during a collision by hand, links from this one on count as the first. */
    uint32_t cell_epoch;      /* word 17: changes whenever the game may have edited a tile. */
    tl_picture *pictures;     /* word 18: by slot. */
    uint32_t *awake;          /* word 19: slots, in order. */

    tl_unsolved *unsolved;
    uint32_t *island;
    uint32_t *asleep; /* A bit for each slot, in its first words. */
    uint32_t *loose;  /* The static bodies that are not in `statics`, or not where it has them. */
    tl_set *sets;
    tl_membership *memberships;
    tl_box *boxes;
    uint8_t *roles;
    tl_seen_tile *cells;
    tl_note *notes;
    uint32_t slot_capacity, report_capacity, link_capacity, set_capacity, membership_capacity;
    uint32_t box_capacity, role_capacity, cell_capacity, note_capacity;
    uint32_t link_count, set_count, membership_count, note_count, island_count;
    uint32_t note_epoch, visit;
    uint32_t awake_count, loose_count, loose_visits;
    uint32_t listed_slots; /* The number of slots that `awake` was made from, or TL_NONE if it is out of date. */
    uint32_t static_count, mover_count; /* At the last filing, and in the last step. */
    uint32_t link_flags;                /* Of all links together. */
    uint32_t options;                   /* All that any body has had. */
    uint32_t only_tile_link;            /* Between the body and the map last asked about, unless there are more. */
    const tl_report *lone_pair;         /* While set, nothing else is solid. */
    bool has_guessed;                   /* A solve took something as solid that a callback may yet veto. */
    bool is_stepping;                   /* Belts carry once a step, however often a body is solved. */
    bool is_unresolved;                 /* Between a step's integration and its solve. */
    bool trusts_crowds;
    double frame_time; /* Seconds stepped in this frame. */
    tl_grid grid, statics;
} tl_arcade;

/* bodies.c */

/* Returns NULL without memory. */
tl_arcade *tl_arcade_create(void);
void tl_arcade_destroy(tl_arcade *arcade);
/* Returns the slot of a new, disabled body, or minus a status. */
int32_t tl_arcade_add_body(tl_arcade *arcade);
/* The links must be made afresh before the next stage. */
void tl_arcade_remove_body(tl_arcade *arcade, uint32_t slot);
void tl_arcade_configure(tl_arcade *arcade, uint32_t slot, uint32_t options);
/* Takes a body's position as a fresh start, with no path that leads to it. */
void tl_arcade_place(tl_arcade *arcade, uint32_t slot);

/* sleep.c. After any write to a static body, call tl_referee_edit. */

/* Brings `awake` up to date, and returns its length. */
uint32_t tl_arcade_list_awake(tl_arcade *arcade);

/* motion.c */

/* The bits from TL_MORE_STEPS up count the steps that will follow in this frame. */
enum { TL_STARTS_FRAME = 1, TL_RESETS_FLAGS = 2, TL_MORE_STEPS = 4 };
/* Begins a step of `arcade->dt`, and leaves every body at its unresolved position. */
void tl_arcade_integrate(tl_arcade *arcade, uint32_t how);
/* Begins a frame that has no step. */
void tl_arcade_idle(tl_arcade *arcade);

/* links.c. Without memory, these set `failed` and add nothing. */

/* Removes every link, and all but the first `kept_sets` sets. */
void tl_arcade_clear_links(tl_arcade *arcade, uint32_t kept_sets);
/* Returns where to write the slots of the next set, or NULL. */
tl_membership *tl_arcade_stage_set(tl_arcade *arcade, uint32_t count);
uint32_t tl_arcade_add_set(tl_arcade *arcade, uint32_t count);
/* Returns the map to describe, or NULL. Maps are numbered from zero without gaps. */
tl_tilemap *tl_arcade_use_map(tl_arcade *arcade, uint32_t map);
void tl_arcade_add_link(tl_arcade *arcade, tl_arcade_link link);
/* Takes back the last link, which must not be solid. */
void tl_arcade_drop_link(tl_arcade *arcade);

/* listing.c */

typedef enum tl_listing {
    TL_LIST_QUESTIONS,
    TL_LIST_EARLY,  /* Overlaps that see unresolved positions. */
    TL_LIST_LATE,   /* The other overlaps. */
    TL_LIST_ALL,    /* Both. */
    TL_LIST_CUSTOM, /* Meetings that the solver does not see: of two static bodies, or with custom separation. */
    TL_LIST_SWEPT,  /* Whatever may have collided in this frame. */
    TL_LIST_INSIDE, /* The solids that a body is inside. */
    TL_LIST_NEARBY, /* Questions about those around it. */
} tl_listing;

/* Adds reports of what overlaps on one link. */
void tl_arcade_list(tl_arcade *arcade, uint32_t link, tl_listing listing);

/* solving.c */

typedef enum tl_scope {
    TL_SCOPE_STEP,
    TL_SCOPE_WRITES,
    TL_SCOPE_LATE_WRITES, /* After the game's update. */
    TL_SCOPE_BY_HAND,     /* This frame's motion again, for the collider of `preferred_link`. */
} tl_scope;

/* Solves and adds reports, or else changes nothing, adds questions to answer first, and returns false. */
bool tl_arcade_solve(tl_arcade *arcade, tl_scope scope);

/*
 * Collides the two parties of a question at once, as Phaser does even if the callback has removed one of them.
 * Returns whether either stopped the other.
 */
bool tl_arcade_solve_pair(tl_arcade *arcade, uint32_t report);

/* reports.c */

/* Whether a report still holds, after the callbacks for those from `first` up to it. */
bool tl_arcade_holds(tl_arcade *arcade, uint32_t report, uint32_t first);
/* Sets the flags of a report that holds, and returns whether to call back. */
bool tl_arcade_confirm(tl_arcade *arcade, uint32_t report);
void tl_arcade_answer(tl_arcade *arcade, uint32_t report, bool is_solid);
/* Pops the reports from `first` on. Bodies that only dropped ones had stopped go on their way; returns if any do. */
bool tl_arcade_pop_reports(tl_arcade *arcade, uint32_t first);

/* notes.c */

/* Forgets answers, tiles, and who has been called back. */
void tl_arcade_forget(tl_arcade *arcade);

/* Reads a tile from the game's layer, as one link sees it. The bindings define it. */
uint32_t tl_arcade_read_tile(tl_arcade *arcade, uint32_t link, uint32_t column, uint32_t row);

#endif
