/*
 * A world's state. The settings, the bodies and the maps are all that decides a step, and all that a snapshot holds.
 * JavaScript reads and writes tl_body and tl_world_settings in place, so both are flat and have no padding, and
 * the engine must come to no harm from any value in them.
 */
#ifndef TICKLOOM_PHYSICS_WORLD_H
#define TICKLOOM_PHYSICS_WORLD_H

#include <tickloom/physics.h>

#include "geometry/vector.h"
#include "physics/follow_up.h"
#include "physics/watch.h"

#define TL_NO_SLOT UINT32_MAX

/* tl_body.flags: what the body's owner chooses. The low four bits are its solid sides. */
enum {
    TL_BODY_ENABLED = 1 << 4,
    TL_BODY_KINEMATIC = 1 << 5,
    TL_BODY_STATIC = 1 << 6, /* Wins over TL_BODY_KINEMATIC. With neither, the body is dynamic. */
    TL_BODY_CIRCLE = 1 << 7,
    TL_BODY_SENSOR = 1 << 8,
    TL_BODY_UNPUSHABLE = 1 << 9,      /* Only kinematic bodies push it. */
    TL_BODY_BOUNDED = 1 << 10,        /* Stays inside the bounds. */
    TL_BODY_OWN_BOUNDS = 1 << 11,     /* Uses bounds_min and bounds_max in place of the world's. */
    TL_BODY_BOUNDS_BOUNCE = 1 << 12,  /* Uses bounds_bounce at the bounds. */
    TL_BODY_NO_GRAVITY = 1 << 13,     /* Feels neither the world's gravity nor its own. */
    TL_BODY_CARRIES_WRITES = 1 << 18, /* Its written motion carries riders, and moving tiles carry it. */
    TL_BODY_PLACED = 1 << 19,         /* Set on spawning, enabling or resizing. Taking writes clears it. */
    TL_BODY_NEW = 1 << 20,            /* Placed at its anchor, so that a short write from there is still a move. */
};

/* tl_body.solver_flags and next_solver_flags: what the solver remembers. The low four bits are the sides it is crushed
 * on. */
enum {
    TL_SOLVER_STUCK = 1 << 4,       /* Inside a solid, with no way out so far. */
    TL_SOLVER_TANGLED = 1 << 5,     /* Deep inside another dynamic body, and free to part from it. */
    TL_SOLVER_FRESH = 1 << 6,       /* Placed or teleported in this step, so it leaves whatever it is inside. */
    TL_SOLVER_STAYS_FRESH = 1 << 7, /* Was placed between steps, so the next one is its first. */
    TL_SOLVER_CLING_SHIFT = 8,      /* Up from here: the sides that gravity pulls it toward, unless it is jumping. */
    TL_SOLVER_LIFTED =
        1 << 12, /* Only in `next_solver_flags`: was moved out of a solid or into the bounds, with no sweep. */
    TL_SOLVER_CARRIED = 1 << 13, /* Set by a framework that sweeps it again in one step, so it is not carried twice. */
    TL_SOLVER_DROWSY = 1 << 14,  /* Began this step still, as it had the last. */
    TL_SOLVER_ASLEEP = 1 << 15,  /* Steps would leave it as it is, so they pass it by. See physics/sleep.c. */
    TL_SOLVER_SLEEP = TL_SOLVER_DROWSY | TL_SOLVER_ASLEEP,
    TL_SOLVER_TRAPPED = TL_ALL_SIDES | TL_SOLVER_STUCK | TL_SOLVER_TANGLED, /* All that one solve tells the next. */
};

/* The comments give each field's index in doubles, or for the integers in 32-bit words. */
typedef struct tl_body {
    tl_xy position; /* 0: top-left corner. Anyone may write it. */
    tl_xy anchor;   /* 2: where the solver last left it, and where the next sweep starts. */
    tl_xy size;     /* 4 */
    tl_xy velocity; /* 6 */

    uint32_t flags;        /* word 16 */
    uint32_t category;     /* word 17 */
    uint32_t mask;         /* word 18 */
    uint32_t generation;   /* word 19: zero for a free slot. Counts up through the world, so it gives creation order. */
    uint32_t blocked;      /* word 20: sides stopped since the last integration. */
    uint32_t solver_flags; /* word 21 */
    uint32_t next_solver_flags; /* word 22: what the last solve would have it remember. */
    union {                     /* word 23 */
        uint32_t next_free;     /* Of a free slot: the next one. */
        uint32_t support;       /* Of a sleeper: the slot of the sleeper that it rests on, or its own for none. */
    };

    tl_xy previous;         /* 12: where the step's motion began, for drawing between steps. */
    tl_xy written;          /* 14: the part of the sweep that was written to `position`. */
    tl_xy move;             /* 16: pending moveBy. */
    tl_xy support_velocity; /* 18: the velocity of whatever stopped it, before any rebound. */
    tl_xy acceleration;     /* 20 */
    tl_xy drag;             /* 22 */
    tl_xy max_velocity;     /* 24 */
    tl_xy gravity;          /* 26: added to the world's. */
    double gravity_scale;   /* 28: scales the world's. */
    double max_speed;       /* 29: unused. */
    tl_xy bounce;           /* 30 */
    double mass;            /* 32 */
    double reserved;        /* 33: zero. */
    tl_xy slide;            /* 34: scales the velocity that a collision with a body leaves. */
    tl_xy friction;         /* 36: share of its motion along each axis that riders get. */
    tl_xy surface_velocity; /* 38 */
    tl_xy bounds_bounce;    /* 40 */
    tl_xy bounds_min;       /* 42 */
    tl_xy bounds_max;       /* 44 */
} tl_body;

_Static_assert(sizeof(tl_body) == 46 * sizeof(double), "JavaScript and snapshots rely on this layout");

typedef struct tl_tilemap {
    tl_xy origin, tile_size;
    uint32_t columns, rows;
    uint32_t generation; /* Zero for a free slot. */
    uint32_t kind_count; /* Numbers from here up are of the default kind. */
    /* First and last column and row of the tiles edited since the last step; first > last for none. */
    int32_t edited_first[2], edited_last[2];
    uint16_t *tiles;     /* NULL in a filtered world. */
    tl_tile_kind *kinds; /* Exactly kind_count of them. */
} tl_tilemap;

typedef struct tl_world_settings {
    tl_xy gravity;                /* 0 */
    tl_xy bounds_min, bounds_max; /* 2, 4 */
    /* 6, 7: the deepest overlap with a body, and with a tile, that is repaired when an exemption ends. */
    double overlap_bias, tile_bias;
    uint32_t bounds_sides; /* word 16: also applies to bodies' own bounds. */
    /* word 17: if not zero, Phaser's ways hold: a rebound from an immovable body is `other - own * bounce`, and only
     * immovable bodies carry sideways. */
    uint32_t phaser_rebound;
} tl_world_settings;

struct tl_world {
    tl_world_settings settings;
    uint32_t last_generation;

    tl_body *bodies; /* By slot, from 0. Moves when it grows. A free slot is all zero but for next_free. */
    uint32_t slot_count, body_capacity;
    uint32_t first_free; /* Or TL_NO_SLOT. */

    tl_tilemap *maps;
    uint32_t map_count, map_capacity;

    struct tl_filter *filter; /* Borrowed, or NULL. See physics/filter.h. */
    tl_event *events;
    uint32_t event_count, event_capacity;
    uint32_t recorded_events;
    struct tl_solver *solver; /* Scratch: nothing in it carries from one solve to the next. */

    double unspent_time;         /* What World.advance has yet to step. */
    uint32_t highest_generation; /* Outlives a restore, so that no id is given out twice. */
    uint32_t restore_count;
    tl_watches watches;
    tl_follow_up follow_up;
    bool is_awake; /* Every body has been woken since the last step. */
    bool knows_belts;
    tl_xy belts[2]; /* The least and the greatest velocities of the first map's belts. Waking the world forgets them. */
};

/*
 * A step notices a new position, velocity, move or size. Whoever changes anything else but its mass wakes it, and
 * whoever changes the settings or a map wakes the world.
 */
static inline void tl_body_wake(tl_body *body) { body->solver_flags &= ~(uint32_t)TL_SOLVER_SLEEP; }
void tl_world_wake(tl_world *world);

static inline tl_xy tl_xy_of(tl_vec2 v) { return (tl_xy){v.x, v.y}; }

static inline tl_vec2 tl_vec2_of(tl_xy v) { return (tl_vec2){v[TL_X], v[TL_Y]}; }

/* These two return NULL for a null or stale id. The pointer is borrowed until the next body or map is made. */
static inline tl_body *tl_body_find(const tl_world *world, tl_body_id id) {
    if (world == NULL || id.generation == 0 || id.slot >= world->slot_count) return NULL;
    return world->bodies[id.slot].generation == id.generation ? &world->bodies[id.slot] : NULL;
}

static inline tl_tilemap *tl_tilemap_find(const tl_world *world, tl_tilemap_id id) {
    if (world == NULL || id.generation == 0 || id.slot >= world->map_count) return NULL;
    return world->maps[id.slot].generation == id.generation ? &world->maps[id.slot] : NULL;
}

/* What events and hits call a filter's map. The filter need not number its maps as the world does. */
static inline tl_tilemap_id tl_filtered_map_id(const tl_world *world, uint32_t map) {
    return (tl_tilemap_id){map,
                           map < world->map_count && world->maps[map].generation ? world->maps[map].generation : 1};
}

/* Returns a generation that no recent body or map of this world has had. */
static inline uint32_t tl_world_next_generation(tl_world *world) {
    if (++world->highest_generation == 0) world->highest_generation = 1;
    return world->last_generation = world->highest_generation;
}

static inline bool tl_tilemap_was_edited(const tl_tilemap *map) {
    return map->generation != 0 && map->edited_first[TL_X] <= map->edited_last[TL_X];
}

static inline void tl_tilemap_forget_edits(tl_tilemap *map) {
    if (map->generation == 0) return;
    map->edited_first[TL_X] = map->edited_first[TL_Y] = INT32_MAX;
    map->edited_last[TL_X] = map->edited_last[TL_Y] = -1;
}

/* Returns the kind of a tile inside a map that stores its tiles, or NULL if it is of the default kind. */
static inline const tl_tile_kind *tl_tilemap_kind_at(const tl_tilemap *map, int32_t column, int32_t row) {
    uint32_t number = map->tiles[(uint32_t)row * map->columns + (uint32_t)column];
    return number < map->kind_count ? &map->kinds[number] : NULL;
}

#endif
