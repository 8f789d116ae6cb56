/* What the writer and the reader of snapshots agree on. docs/snapshots.md describes it, and must change with it. */
#ifndef TICKLOOM_PHYSICS_SNAPSHOT_FORMAT_H
#define TICKLOOM_PHYSICS_SNAPSHOT_FORMAT_H

#include <tickloom/snapshot.h>

#include "physics/world.h"

#define TL_SNAPSHOT_MAGIC 0x53574c54u /* "TLWS" */
#define TL_SNAPSHOT_VERSION 1u

/* A snapshot is a whole number of 64-bit words. */
enum {
    TL_WORD = sizeof(uint64_t),
    TL_BODY_WORDS = sizeof(tl_body) / TL_WORD,
    TL_MAP_HEAD_SIZE = offsetof(tl_tilemap, tiles),
};

typedef struct tl_snapshot_head {
    uint32_t magic, version;
    tl_world_settings settings;
    double unspent_time;
    uint32_t slot_count, first_free;
    uint32_t map_count, last_generation;
} tl_snapshot_head;

/* These structures are copied as they lie in memory. A change to any of them needs a new version. */
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "snapshots are little-endian");
_Static_assert(sizeof(tl_snapshot_head) == 104 && TL_BODY_WORDS == 46, "the snapshot format has changed");
_Static_assert(TL_MAP_HEAD_SIZE == 64 && sizeof(tl_tile_kind) == 32, "the snapshot format has changed");

/* Adds a word to a checksum that starts at 0. Each part can be undone, so a change to one word always shows. */
static inline uint64_t tl_checksum_add(uint64_t sum, uint64_t word) {
    sum = (sum + word + 1) * 0x9e3779b97f4a7c15u;
    sum = (sum ^ sum >> 32) * 0xd6e8feb86659fd93u;
    return sum ^ sum >> 32;
}

#endif
