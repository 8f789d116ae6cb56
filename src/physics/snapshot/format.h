/*
 * The current version of the snapshot format, which docs/snapshots.md describes. These records are copied as they lie
 * in memory, and owe nothing to the engine's own structures. A change to one needs a new version, and a decoder for
 * the old one beside version_1.c.
 */
#ifndef TICKLOOM_PHYSICS_SNAPSHOT_FORMAT_H
#define TICKLOOM_PHYSICS_SNAPSHOT_FORMAT_H

#include <tickloom/snapshot.h>

#include "core/hash.h"
#include "physics/world.h"

#define TL_SNAPSHOT_MAGIC 0x53574c54u /* "TLWS" */
#define TL_SNAPSHOT_VERSION 2u
/* In place of a count of maps, where the receiver keeps its own. */
#define TL_MAPS_LEFT_OUT UINT32_MAX

/* What a writer leaves out. Only a mark leaves out the last two, and its bytes do not say so. */
enum { TL_WITHOUT_MAPS = 1, TL_WITHOUT_TILES = 2, TL_WITHOUT_BODIES = 4 };

typedef struct tl_saved_head {
    uint32_t magic, version;
    tl_xy gravity, bounds_min, bounds_max;
    double overlap_bias, tile_bias;
    uint32_t bounds_sides, phaser_rebound;
    double unspent_time;
    uint32_t slot_count, first_free;
    uint32_t map_count, last_generation;
    double last_dt;
} tl_saved_head;

typedef struct tl_saved_body {
    uint32_t flags, category, mask, generation, blocked, solver_flags, next_solver_flags, next_free;
    tl_xy position, anchor, previous, size, velocity, support_velocity, written, move;
    tl_xy acceleration, drag, max_velocity, bounce, surface_velocity;
    double mass, gravity_scale, softness;
    tl_xy core_position, core_size;
} tl_saved_body;

/* The fields that a saved body and a tl_body share, for the initializer of either from the other. */
#define TL_SAVED_FIELDS_OF(from) \
    TL_VERSION_1_FIELDS_OF(from), .softness = (from).softness, .core_position = (from).core_position, \
                                  .core_size = (from).core_size
#define TL_VERSION_1_FIELDS_OF(from) \
    .flags = (from).flags, .category = (from).category, .mask = (from).mask, .generation = (from).generation, \
    .blocked = (from).blocked, .solver_flags = (from).solver_flags, .next_solver_flags = (from).next_solver_flags, \
    .next_free = (from).next_free, .position = (from).position, .anchor = (from).anchor, .previous = (from).previous, \
    .size = (from).size, .velocity = (from).velocity, .support_velocity = (from).support_velocity, \
    .written = (from).written, .move = (from).move, .acceleration = (from).acceleration, .drag = (from).drag, \
    .max_velocity = (from).max_velocity, .bounce = (from).bounce, .surface_velocity = (from).surface_velocity, \
    .mass = (from).mass, .gravity_scale = (from).gravity_scale

typedef struct tl_saved_map {
    tl_xy origin, tile_size;
    uint32_t columns, rows, generation, kind_count;
    int32_t edited_first[2], edited_last[2];
} tl_saved_map;

enum {
    TL_SAVED_TILE_SHAPE = 1,
    TL_SAVED_BODY_SHAPE,
    TL_SAVED_GAIT,
    TL_SAVED_TAG,
    TL_SAVED_SERIAL,
    TL_SAVED_LAST_SERIAL
};

/* These follow the maps, up to the checksum. A shape's is followed by its counts and points, a gait's by a tl_gait, and
 * a tag's by a double.
 */
typedef struct tl_saved_extra {
    uint32_t kind;
    uint32_t slot;   /* Of the map or the body. */
    uint32_t number; /* Of the tile kind, or a serial. One is saved only where it is not the generation. */
    uint32_t polygon_count;
} tl_saved_extra;

/* A snapshot is a whole number of 64-bit words. */
enum {
    TL_WORD = sizeof(uint64_t),
    TL_BODY_WORDS = sizeof(tl_saved_body) / TL_WORD,
    TL_BODY_INTEGER_WORDS = offsetof(tl_saved_body, position) / TL_WORD,
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "snapshots are little-endian");
_Static_assert(sizeof(tl_saved_head) == 112 && TL_BODY_WORDS == 37, "the snapshot format has changed");
_Static_assert(sizeof(tl_saved_map) == 64 && sizeof(tl_tile_kind) == 32, "the snapshot format has changed");
_Static_assert(sizeof(tl_gait) == 72, "the snapshot format has changed");

#endif
