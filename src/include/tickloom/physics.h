/**
 * Arcade physics: boxes and circles that do not rotate, in pixels and seconds, with y growing downward.
 *
 * A call that fails changes nothing, unless it says otherwise. Besides the statuses it lists, a call that takes an
 * id fails with TL_ERR_STALE_ID, and one that takes a number or a pointer with TL_ERR_ARGUMENT.
 */
#ifndef TICKLOOM_PHYSICS_H
#define TICKLOOM_PHYSICS_H

#include <stdbool.h>
#include <stdint.h>
#include <tickloom/status.h>

#define TL_ALL_CATEGORIES 0xffffffffu
#define TL_MAX_BODIES (1u << 21)
/** The most tiles in one map. */
#define TL_MAX_TILES (1u << 26)
/** Tile kinds are numbered from zero up to, but not including, this. */
#define TL_MAX_TILE_KINDS (1u << 16)

typedef struct tl_world tl_world;

/** Names a body in one world. All zero is null; a destroyed body's id stays harmless. */
typedef struct tl_body_id {
    uint32_t slot, generation;
} tl_body_id;

/** Names a tile map in one world, in the same way. */
typedef struct tl_tilemap_id {
    uint32_t slot, generation;
} tl_tilemap_id;

typedef struct tl_vec2 {
    double x, y;
} tl_vec2;

/** A top-left corner and a size, in pixels. */
typedef struct tl_rect {
    double x, y, width, height;
} tl_rect;

/** Bits that name sides of a body, a tile or the world. */
enum { TL_SIDE_LEFT = 1, TL_SIDE_RIGHT = 2, TL_SIDE_UP = 4, TL_SIDE_DOWN = 8, TL_ALL_SIDES = 15 };

/* Worlds */

/** Zero is a world with no gravity and no bounds. */
typedef struct tl_world_def {
    tl_vec2 gravity;       /**< Pixels a second squared. */
    tl_rect bounds;        /**< Keeps bodies in. */
    uint32_t bounds_sides; /**< Which sides of `bounds` are closed. */
} tl_world_def;

/** Makes an empty world that the caller owns. Fails with TL_ERR_MEMORY. */
tl_status tl_world_create(const tl_world_def *def, tl_world **out_world);
/** Frees a world with its bodies and maps. Accepts NULL. */
void tl_world_destroy(tl_world *world);
/** Returns the world's gravity and bounds. */
tl_world_def tl_world_get(const tl_world *world);
/** Replaces the world's gravity and bounds. */
tl_status tl_world_set(tl_world *world, const tl_world_def *def);

/**
 * Runs exactly one step of `dt` seconds and replaces the events. On TL_ERR_MEMORY, velocities have taken the
 * step's acceleration but every body stays where the step found it.
 */
tl_status tl_world_step(tl_world *world, double dt);
/** Resolves positions written since the last step, with no time passing, and replaces the events. */
tl_status tl_world_settle(tl_world *world);

/* Bodies */

typedef enum tl_body_type {
    TL_DYNAMIC,   /**< Moves, and is stopped and pushed by whatever is solid to it. */
    TL_KINEMATIC, /**< Moves and pushes. Only tiles and the world's bounds stop it. */
    TL_STATIC,    /**< Moves only when its position is written. */
} tl_body_type;

typedef struct tl_body_def {
    tl_body_type type;
    double x, y;              /**< Top-left corner; of the box around it, for a circle. */
    double width, height;     /**< Zero or more; equal for a circle. */
    double mass;              /**< Above zero; only ratios between bodies matter. */
    double gravity_scale;     /**< Share of the world's gravity that a dynamic body feels. */
    tl_vec2 velocity;         /**< Pixels a second. */
    tl_vec2 acceleration;     /**< Pixels a second squared. */
    tl_vec2 drag;             /**< Speed lost each second on an axis that has no acceleration. */
    tl_vec2 max_velocity;     /**< Caps each axis; may be infinite. */
    tl_vec2 bounce;           /**< Share of the speed of an impact that comes back. */
    tl_vec2 surface_velocity; /**< Makes a belt of a static or kinematic body, or of a sensor. */
    uint32_t category, mask;  /**< Two bodies meet when each one's mask has a bit of the other's category. */
    uint32_t solid_sides;     /**< TL_SIDE_UP alone makes a one-way platform. */
    bool circle;              /**< Round to other bodies; a box to tiles and bounds. */
    bool sensor;              /**< Reports overlaps. It stops nothing, and only the world's bounds stop it. */
    double softness;          /**< Seconds in which an overlap with a dynamic body shrinks by e. At 0 it is hard. */
} tl_body_def;

/** Returns a dynamic 16 by 16 pixel box at the origin, of mass 1. Start every definition here. */
tl_body_def tl_body_def_default(void);
/** Adds a body that the world owns. Fails with TL_ERR_FULL or TL_ERR_MEMORY. */
tl_status tl_body_create(tl_world *world, const tl_body_def *def, tl_body_id *out_id);
/** Removes a body at once. */
tl_status tl_body_destroy(tl_world *world, tl_body_id id);
/** Describes a body as it is now. */
tl_status tl_body_get(const tl_world *world, tl_body_id id, tl_body_def *out_def);
/** Changes a body. A new position counts as written, as in tl_body_set_position. */
tl_status tl_body_set(tl_world *world, tl_body_id id, const tl_body_def *def);
/**
 * Writes a position. The body goes there if the place is free. If not, a write no longer than the body is a move,
 * which stops at walls, and a longer one is a teleport, which leaves a solid by the nearest way out.
 */
tl_status tl_body_set_position(tl_world *world, tl_body_id id, double x, double y);
/** Sets the velocity, in pixels a second. */
tl_status tl_body_set_velocity(tl_world *world, tl_body_id id, double x, double y);
/** Adds to the next step's motion, in pixels. The move stops at walls, however long it is. */
tl_status tl_body_move_by(tl_world *world, tl_body_id id, double dx, double dy);
/** Returns the sides on which something stopped the body in the last step; none for a stale id. */
uint32_t tl_body_blocked(const tl_world *world, tl_body_id id);

/* Tile maps */

/** What tiles of one number do. The first three fields are masks of body categories. */
typedef struct tl_tile_kind {
    uint32_t blocks;      /**< Whom it stops. */
    uint32_t touches;     /**< Who gets a tile event on overlapping it or being stopped by it. */
    uint32_t carries;     /**< Whom its belt moves. */
    uint32_t solid_sides; /**< The sides on which it blocks. */
    tl_vec2 belt;         /**< Pixels a second, for what it stops, or else for what overlaps it. */
} tl_tile_kind;

typedef struct tl_tilemap_def {
    double x, y;                    /**< Top-left corner. */
    double tile_width, tile_height; /**< Above zero. */
    uint32_t columns, rows;
    const uint16_t *tiles; /**< Kind numbers, row by row; copied. NULL fills the map with kind 0. */
} tl_tilemap_def;

/** Returns a kind that does nothing: what every number means until it is set. Start every kind here. */
tl_tile_kind tl_tile_kind_default(void);
/** Adds a map that the world owns. Fails with TL_ERR_FULL or TL_ERR_MEMORY. */
tl_status tl_tilemap_create(tl_world *world, const tl_tilemap_def *def, tl_tilemap_id *out_id);
/** Removes a map at once. */
tl_status tl_tilemap_destroy(tl_world *world, tl_tilemap_id id);
/** Says what the tiles of one number do. Fails with TL_ERR_MEMORY. */
tl_status tl_tilemap_set_kind(tl_world *world, tl_tilemap_id id, uint32_t number, const tl_tile_kind *kind);
/** Changes one tile. A body that is now inside a solid leaves it in the next step. */
tl_status tl_tilemap_set_tile(tl_world *world, tl_tilemap_id id, uint32_t column, uint32_t row, uint32_t number);
/** Reads one tile's kind number. */
tl_status tl_tilemap_get_tile(const tl_world *world, tl_tilemap_id id, uint32_t column, uint32_t row,
                              uint32_t *out_number);

/* Events */

/** Each type is a bit, so that a set of them is a mask. */
typedef enum tl_event_type {
    TL_EVENT_COLLIDE = 1, /**< `body` stopped or was stopped by the other; with no side, they met unseparated. */
    TL_EVENT_OVERLAP = 2, /**< Two bodies overlap, or passed through each other, and one is a sensor. */
    TL_EVENT_CRUSH = 4,   /**< `body` is trapped, and overlaps the other. */
    TL_EVENT_TILE = 8,    /**< `body` overlaps, or was stopped by, a tile that touches it. */
} tl_event_type;

/** What a body met. */
typedef enum tl_obstacle { TL_OBSTACLE_BODY, TL_OBSTACLE_TILE, TL_OBSTACLE_BOUNDS } tl_obstacle;

typedef struct tl_event {
    tl_body_id body;
    union {
        tl_body_id other;  /**< For TL_OBSTACLE_BODY. */
        tl_tilemap_id map; /**< For TL_OBSTACLE_TILE, with `column` and `row`. */
    };
    int32_t column, row;
    uint8_t type;     /**< A tl_event_type. */
    uint8_t obstacle; /**< A tl_obstacle. */
    uint8_t side;     /**< The side of `body` that made contact, or zero. */
    uint8_t held;     /**< The sides, of `side` and its opposite, on which the contact leads to something immovable. */
    float depth;      /**< How far the two would have overlapped along that side's axis, in pixels. */
} tl_event;

/** Chooses the types of event that steps record, as a mask. A new world records them all. */
void tl_world_record_events(tl_world *world, uint32_t types);
/**
 * Returns the events of the last step or settling, valid until the next. Bodies that stop each other, and a body
 * that the bounds stop, give TL_EVENT_COLLIDE.
 */
const tl_event *tl_world_events(const tl_world *world, uint32_t *out_count);

#endif
