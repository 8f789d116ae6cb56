/* Games have stored these layouts, so nothing in this file's structures or bit numbers may ever change. */
#include "physics/snapshot/version_1.h"

#include <string.h>

typedef struct v1_head {
    uint32_t magic, version;
    tl_xy gravity, bounds_min, bounds_max;
    double overlap_bias, tile_bias;
    uint32_t bounds_sides, phaser_rebound;
    double unspent_time;
    uint32_t slot_count, first_free, map_count, last_generation;
} v1_head;

/* The fields named `unused` were for bodies in a Phaser scene, which has no snapshots. */
typedef struct v1_body {
    tl_xy position, anchor, size, velocity;
    uint32_t flags, category, mask, generation, blocked, solver_flags, next_solver_flags;
    uint32_t next_free; /* In a live body, a note for the sleep of that version. */
    tl_xy previous, written, move, support_velocity, acceleration, drag, max_velocity, unused_gravity;
    double gravity_scale, unused_max_speed;
    tl_xy bounce;
    double mass, reserved;
    tl_xy unused_slide, unused_friction, surface_velocity, unused_bounds[3];
} v1_body;

_Static_assert(sizeof(v1_head) == TL_V1_HEAD_WORDS * TL_WORD && sizeof(v1_body) == TL_V1_BODY_WORDS * TL_WORD,
               "version 1 has changed");

/* What each bit meant, from the lowest. */
static const uint32_t FLAGS[] = {
    TL_SIDE_LEFT,
    TL_SIDE_RIGHT,
    TL_SIDE_UP,
    TL_SIDE_DOWN,
    TL_BODY_ENABLED,
    TL_BODY_KINEMATIC,
    TL_BODY_STATIC,
    TL_BODY_CIRCLE,
    TL_BODY_SENSOR,
    TL_BODY_UNPUSHABLE,
    TL_BODY_BOUNDED,
    [13] = TL_BODY_NO_GRAVITY,
    [18] = TL_BODY_CARRIES_WRITES,
    [19] = TL_BODY_PLACED,
    [20] = TL_BODY_NEW,
};
static const uint32_t SOLVER_FLAGS[] = {
    TL_SIDE_LEFT,
    TL_SIDE_RIGHT,
    TL_SIDE_UP,
    TL_SIDE_DOWN,
    TL_SOLVER_STUCK,
    TL_SOLVER_TANGLED,
    TL_SOLVER_FRESH,
    TL_SOLVER_STAYS_FRESH,
    TL_SIDE_LEFT << TL_SOLVER_CLING_SHIFT,
    TL_SIDE_RIGHT << TL_SOLVER_CLING_SHIFT,
    TL_SIDE_UP << TL_SOLVER_CLING_SHIFT,
    TL_SIDE_DOWN << TL_SOLVER_CLING_SHIFT,
    TL_SOLVER_LIFTED,
};

static uint32_t translate(uint32_t bits, const uint32_t *meanings, size_t count) {
    uint32_t flags = 0;
    for (size_t bit = 0; bit < count; bit++) flags |= bits >> bit & 1 ? meanings[bit] : 0;
    return flags;
}

#define TRANSLATE(bits, meanings) translate(bits, meanings, sizeof(meanings) / sizeof *(meanings))

tl_saved_head tl_decode_v1_head(const uint64_t words[TL_V1_HEAD_WORDS]) {
    v1_head old;
    memcpy(&old, words, sizeof old);
    return (tl_saved_head){
        .magic = old.magic,
        .version = old.version,
        .gravity = old.gravity,
        .bounds_min = old.bounds_min,
        .bounds_max = old.bounds_max,
        .overlap_bias = old.overlap_bias,
        .tile_bias = old.tile_bias,
        .bounds_sides = old.bounds_sides,
        .phaser_rebound = old.phaser_rebound,
        .unspent_time = old.unspent_time,
        .slot_count = old.slot_count,
        .first_free = old.first_free,
        .map_count = old.map_count,
        .last_generation = old.last_generation,
    };
}

tl_saved_body tl_decode_v1_body(const uint64_t words[TL_V1_BODY_WORDS]) {
    v1_body old;
    memcpy(&old, words, sizeof old);
    old.flags = TRANSLATE(old.flags, FLAGS);
    old.solver_flags = TRANSLATE(old.solver_flags, SOLVER_FLAGS);
    old.next_solver_flags = TRANSLATE(old.next_solver_flags, SOLVER_FLAGS);
    if (old.generation != 0) old.next_free = 0;
    return (tl_saved_body){TL_VERSION_1_FIELDS_OF(old)};
}
