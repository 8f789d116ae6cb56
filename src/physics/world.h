/*
 * A world's state, which is all that decides a step. JavaScript reads and writes tl_body and tl_world_settings in
 * place, so the engine must come to no harm from any value in them.
 */
#ifndef TICKLOOM_PHYSICS_WORLD_H
#define TICKLOOM_PHYSICS_WORLD_H

#include <stddef.h>
#include <tickloom/physics.h>

#include "geometry/outline.h"
#include "geometry/tile_range.h"
#include "physics/gait.h"
#include "physics/watch.h"

#define TL_NO_SLOT UINT32_MAX

/* A resting body's rebound equals what gravity adds, but for rounding. */
#define TL_REST_MARGIN (1 + 1e-9)
/* A body beyond this, or one that is not finite, meets nothing. */
#define TL_FARTHEST 1e18

/* A type of event that is recorded only on request: a tile stopped `body`, whether or not it touches it. */
enum { TL_EVENT_TILE_STOP = 16 };

/* tl_body.flags: what the body's owner chooses. The low four bits are its solid sides. Snapshots hold these values. */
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
    TL_BODY_CARRIES_WRITES = 1 << 14, /* Its written motion carries riders, and moving tiles carry it. */
    TL_BODY_PLACED = 1 << 15,         /* Set on spawning, enabling or resizing. Taking writes clears it. */
    TL_BODY_NEW = 1 << 16,            /* Placed at its anchor, so that a short write from there is still a move. */
    TL_BODY_FLAGS_END = 1 << 17,
};

/* tl_body.solver_flags: what one solve tells the next. The low four bits are the sides that it is crushed on. */
enum {
    TL_SOLVER_STUCK = 1 << 4,       /* Inside a solid, with no way out so far. */
    TL_SOLVER_TANGLED = 1 << 5,     /* Deep inside another dynamic body, and free to part from it. */
    TL_SOLVER_FRESH = 1 << 6,       /* Placed or teleported in this step, so it leaves whatever it is inside. */
    TL_SOLVER_STAYS_FRESH = 1 << 7, /* Was placed between steps, so the next one is its first. */
    TL_SOLVER_CLING_SHIFT = 8,      /* Up from here: the sides that gravity pulls it toward, unless it is jumping. */
    TL_SOLVER_LIFTED = 1 << 12,     /* Only in next_solver_flags: was moved out of a solid or into the bounds. */
    TL_SOLVER_CARRIED = 1 << 13, /* Set by a framework that sweeps it again in one step, so it is not carried twice. */
    TL_SOLVER_RESIZED = 1 << 14, /* Has changed its shape, and is yet to find room for that around its core. */
    /* Those that a commit replaces. */
    TL_SOLVER_TRAPPED = TL_ALL_SIDES | TL_SOLVER_STUCK | TL_SOLVER_TANGLED | TL_SOLVER_RESIZED,
};

/*
 * A softness that only a framework gives. Two circles that have it are hard to each other, but yield a little to the
 * load of more. It reads as a short time.
 */
#define TL_YIELDS (-0.005)

/* Ordered by how often a step reads each field. */
typedef struct tl_body {
    tl_xy position; /* Top-left corner. Anyone may write it. */
    tl_xy anchor;   /* Where the solver last left it, and where the next sweep starts. */
    tl_xy size;

    uint32_t flags;
    uint32_t category, mask;
    uint32_t generation; /* Zero for a free slot. Counts up through the world, so it gives creation order. */
    uint32_t blocked;    /* Sides stopped since the last integration. */
    uint32_t solver_flags;
    uint32_t next_solver_flags; /* What the last solve would have them become. */
    uint32_t next_free;         /* Of a free slot: the next one. */

    tl_xy velocity;
    double softness;        /* In seconds, or TL_YIELDS. */
    tl_xy written;          /* The part of the sweep that was written to `position`. */
    tl_xy support_velocity; /* The velocity of whatever stopped it, before any rebound. */
    double mass;
    double gravity_scale; /* Scales the world's. */
    tl_xy previous;       /* Where the step's motion began, for drawing between steps. */
    tl_xy move;           /* Pending moveBy. */
    tl_xy acceleration, drag, max_velocity;
    tl_xy gravity; /* Added to the world's. */
    tl_xy bounce;
    tl_xy slide;    /* Scales the velocity that a collision with a body leaves. */
    tl_xy friction; /* Share of its motion along each axis that riders get. */
    tl_xy surface_velocity;
    tl_xy bounds_bounce, bounds_min, bounds_max;
    tl_gait gait;
    tl_outline *outline; /* Its own, from its position, or NULL. Only a static body has one. */
    uint32_t serial;     /* The world's last_serial as it was made. */
    double tag;
    tl_xy core_position, core_size; /* With TL_SOLVER_RESIZED: the last box that it had room for. */
} tl_body;

/* A body's values of the fields that only a framework changes, and that snapshots therefore leave out. */
#define TL_PLAIN_BODY_FIELDS .slide = {1, 1}, .friction = {1, 0}

/* A map's tiles, in order, are cut into so many bands of one length, so that marks can share those that nobody edits.
 */
enum { TL_TILE_BANDS = 64 };

typedef struct tl_tilemap {
    tl_xy origin, tile_size;
    uint32_t columns, rows;
    uint32_t generation;  /* Zero for a free slot. */
    uint32_t kind_count;  /* Numbers from here up are of the default kind. */
    tl_tile_range edited; /* Holds the tiles that have changed since the last step. */
    uint16_t *tiles;      /* NULL in a filtered world. */
    tl_tile_kind *kinds;  /* Exactly kind_count of them. */
    tl_outline **shapes;  /* Its own, by number. NULL for a whole tile. */
    uint32_t shape_count;
    tl_xy overhang;                     /* No shape reaches further outside its tile. */
    uint32_t band_edits[TL_TILE_BANDS]; /* The world's tile_edits as of each one's last edit. A restore zeroes them. */
} tl_tilemap;

typedef struct tl_world_settings {
    tl_xy gravity;
    tl_xy bounds_min, bounds_max;
    /* The deepest overlap with a body, and with a tile, that is repaired when an exemption ends. */
    double overlap_bias, tile_bias;
    uint32_t bounds_sides; /* Also applies to bodies' own bounds. */
    /* If not zero, a rebound from an immovable body is `other - own * bounce`, and only immovable bodies carry
     * sideways, as in Phaser. */
    uint32_t phaser_rebound;
} tl_world_settings;

struct tl_world {
    /* State: what a snapshot holds. */
    tl_world_settings settings;
    double last_dt;      /* The length of the last step. */
    double unspent_time; /* What World.advance has yet to step. */
    uint32_t last_generation;
    uint32_t last_serial; /* Counts the same, but a restore sets it back, so that peers agree. */
    tl_body *bodies;      /* By slot, from 0. Moves when it grows. A free slot is all zero but for next_free. */
    uint32_t slot_count, body_capacity;
    uint32_t first_free; /* Or TL_NO_SLOT. */
    tl_tilemap *maps;
    uint32_t map_count, map_capacity;
    struct tl_lanes_stage *lanes; /* NULL until it has lanes. Their scratch is in it too. */

    /* Its dealings with its owner, which outlive a restore. */
    struct tl_filter *filter; /* Borrowed, or NULL. See physics/filter.h. */
    tl_event *events;
    uint32_t event_count, event_capacity;
    uint32_t recorded_events;
    uint32_t highest_generation; /* So that none is given out twice. */
    uint32_t tile_edits;         /* Counts them, for tl_tilemap.band_edits. */
    uint32_t restore_count;
    tl_watches watches;

    /* Caches, which are worked out from the state and change no result. Even a query may update them. */
    struct tl_body_index *body_index;
    struct tl_map_index *map_index;
    struct tl_query_index *query_index;
    bool has_tile_shapes, has_polygons, has_aids; /* Some tile or body may have an outline, or some gait aids. */

    /* Scratch, in which nothing carries from one call to the next. */
    struct tl_step_scratch *step_scratch;
    struct tl_follow_up *follow_up;
};

/*
 * Whoever changes a body of a plain world touches it, before or after, and whoever changes the settings wakes the
 * world. Otherwise steps and queries may pass the change by. A filtered world needs neither.
 */
void tl_world_touch(tl_world *world, uint32_t slot);
void tl_world_wake(tl_world *world);

/* Makes the room that caches and scratch need for so many slots. Returns false when memory runs out. */
bool tl_world_reserve_slots(tl_world *world, uint32_t count);
/* Make and free a body with no word to a filter's framework, which is how that makes and frees its own. */
tl_status tl_world_add_slot(tl_world *world, const tl_body_def *def, tl_body_id *out_id);
void tl_world_free_slot(tl_world *world, uint32_t slot);
/* tl_body_find for a public call: a filter's framework first brings the body up to date. */
tl_body *tl_body_borrow(const tl_world *world, tl_body_id id);
/* Replaces a body's outline and size. Gives the corner of the box around the polygons, from which the outline is
 * measured. */
tl_status tl_body_put_polygons(tl_world *world, uint32_t slot, const tl_polygons *polygons, tl_xy *out_corner);
/* tl_body_set_walking, for values that have been checked. */
void tl_body_put_walking(tl_world *world, uint32_t slot, const tl_walking *walking);
/* For a world whose whole state has been replaced. */
void tl_world_forget_caches(tl_world *world);

static inline tl_xy tl_xy_of(tl_vec2 v) { return (tl_xy){v.x, v.y}; }

static inline tl_vec2 tl_vec2_of(tl_xy v) { return (tl_vec2){v[TL_X], v[TL_Y]}; }

static inline bool tl_may_walk(const tl_world *world) {
    return world->has_tile_shapes || world->has_polygons || world->has_aids;
}

/* The id of the body in a slot. That of a free slot is null. */
static inline tl_body_id tl_body_id_at(const tl_world *world, uint32_t slot) {
    return (tl_body_id){slot, world->bodies[slot].generation};
}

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
    world->last_serial++;
    if (++world->highest_generation == 0) world->highest_generation = 1;
    return world->last_generation = world->highest_generation;
}

/* The size with which it collides. */
static inline tl_xy tl_body_size(const tl_body *body) {
    return tl_xy_max((tl_xy){TL_MIN_SIZE, TL_MIN_SIZE}, body->size);
}

/* Zero for a box. */
static inline double tl_body_radius(const tl_body *body) {
    tl_xy size = tl_body_size(body);
    return body->flags & TL_BODY_CIRCLE ? tl_min(size[TL_X], size[TL_Y]) * 0.5 : 0;
}

static inline bool tl_body_takes_part(const tl_body *body) {
    return body->flags & TL_BODY_ENABLED &&
           tl_xy_all((tl_xy_abs(body->anchor) + tl_body_size(body) < TL_FARTHEST) & (tl_xy_abs(body->position) >= 0));
}

/* Whether two bodies of a plain world meet. */
static inline bool tl_bodies_match(const tl_body *a, const tl_body *b) {
    return a->category & b->mask && b->category & a->mask;
}

static inline tl_xy tl_body_gravity(const tl_world *world, const tl_body *body) {
    if (body->flags & TL_BODY_NO_GRAVITY) return (tl_xy){0, 0};
    return world->settings.gravity * body->gravity_scale + body->gravity;
}

/* What gravity and acceleration add to a body's velocity each second. */
static inline tl_xy tl_body_pull(const tl_world *world, const tl_body *body) {
    if (body->flags & TL_BODY_NO_GRAVITY) return body->acceleration;
    return world->settings.gravity * body->gravity_scale + body->gravity + body->acceleration;
}

/* The sides that a body is pulled toward, unless it is leaving them faster than its support was moving. */
static inline uint32_t tl_clinging_sides(const tl_world *world, const tl_body *body) {
    tl_xy pull = tl_body_pull(world, body);
    tl_xy zero = {0, 0};
    tl_xy_mask low = (pull < 0) & (body->velocity <= tl_xy_max(zero, body->support_velocity));
    tl_xy_mask high = (pull > 0) & (body->velocity >= tl_xy_min(zero, body->support_velocity));
    tl_xy_mask sides =
        (low & (tl_xy_mask){TL_SIDE_LEFT, TL_SIDE_UP}) | (high & (tl_xy_mask){TL_SIDE_RIGHT, TL_SIDE_DOWN});
    return (uint32_t)(sides[TL_X] | sides[TL_Y]);
}

/* Comes before a change to a body's shape, so that it grows from the place that it had. */
static inline void tl_body_keep_core(tl_body *body) {
    if (body->flags & TL_BODY_NEW || body->solver_flags & (TL_SOLVER_RESIZED | TL_SOLVER_STUCK)) return;
    body->core_position = body->anchor;
    body->core_size = body->size;
    body->solver_flags |= TL_SOLVER_RESIZED;
}

/* Accepts where a solve has left it. */
static inline void tl_body_commit(tl_body *body) {
    body->anchor = body->position;
    /* One that has grown must not be taken, by the next solve, for one that has appeared. */
    if (body->solver_flags & TL_SOLVER_RESIZED) body->solver_flags &= ~(TL_SOLVER_FRESH | TL_SOLVER_STAYS_FRESH);
    body->solver_flags = (body->solver_flags & ~TL_SOLVER_TRAPPED) | (body->next_solver_flags & TL_SOLVER_TRAPPED);
}

static inline tl_xy tl_tilemap_counts(const tl_tilemap *map) {
    return (tl_xy){(int32_t)map->columns, (int32_t)map->rows};
}

static inline uint32_t tl_tilemap_band_length(const tl_tilemap *map) {
    return map->columns * map->rows / TL_TILE_BANDS + 1;
}

static inline bool tl_tilemap_was_edited(const tl_tilemap *map) {
    return map->generation != 0 && !tl_tile_range_is_empty(map->edited);
}

/* Returns the kind of a tile inside a map that stores its tiles, or NULL if it is of the default kind. */
static inline const tl_tile_kind *tl_tilemap_kind_at(const tl_tilemap *map, int32_t column, int32_t row) {
    uint32_t number = map->tiles[(uint32_t)row * map->columns + (uint32_t)column];
    return number < map->kind_count ? &map->kinds[number] : NULL;
}

static inline const tl_outline *tl_tilemap_shape_at(const tl_tilemap *map, int32_t column, int32_t row) {
    if (map->shape_count == 0) return NULL;
    uint32_t number = map->tiles[(uint32_t)row * map->columns + (uint32_t)column];
    return number < map->shape_count ? map->shapes[number] : NULL;
}

/* Sets a shape as tl_tilemap_set_shape does, with no word to the world. */
tl_status tl_tilemap_put_shape(tl_tilemap *map, uint32_t number, const tl_polygons *polygons);
/* Frees its tiles, kinds and shapes. */
void tl_tilemap_free(const tl_tilemap *map);

#endif
