/*
 * The lasting index, for boxes that seldom move. Putting, moving or removing one costs the same however many there
 * are. Boxes are sorted into levels by size, and each is filed once, under the cell that holds its top-left corner.
 */
#ifndef TICKLOOM_PHYSICS_SPATIAL_HASH_H
#define TICKLOOM_PHYSICS_SPATIAL_HASH_H

#include "geometry/box.h"
#include "physics/index/id_list.h"

#define TL_NO_ID UINT32_MAX

enum { TL_HASH_LEVELS = 32 };

/* A place in a doubly linked list. Like the heads of the lists, these are ids plus one, so that zero is none. */
typedef struct tl_hash_links {
    uint32_t previous, next;
} tl_hash_links;

typedef struct tl_hash_entry {
    tl_box box;
    int32_t column, row;
    tl_hash_links links[2]; /* In its bucket, and in its level. */
    uint8_t level;
    bool is_present;
} tl_hash_entry;

typedef struct tl_hash_level {
    /* These two cover every box that the level has held since it was last empty. */
    tl_box bounds;
    tl_xy largest_size;
    double cells_per_pixel;
    uint32_t first, count;
} tl_hash_level;

/* All zero is empty. Only the first two are for its user. */
typedef struct tl_spatial_hash {
    uint32_t count;
    uint32_t version; /* Goes up with every change. */

    tl_hash_entry *entries; /* By id, so ids should be small. */
    uint32_t *buckets;
    uint32_t entry_capacity, bucket_count;
    uint32_t used_levels; /* A bit for each. */
    tl_hash_level levels[TL_HASH_LEVELS];
} tl_spatial_hash;

static inline bool tl_spatial_hash_has(const tl_spatial_hash *hash, uint32_t id) {
    return id < hash->entry_capacity && hash->entries[id].is_present;
}

/* The box of an id that is present. */
static inline tl_box tl_spatial_hash_box(const tl_spatial_hash *hash, uint32_t id) { return hash->entries[id].box; }

/* These two walk the ids in no set order, and end with TL_NO_ID. */
uint32_t tl_spatial_hash_first(const tl_spatial_hash *hash);
uint32_t tl_spatial_hash_next(const tl_spatial_hash *hash, uint32_t id);

/* Makes room for every id below `count`, so that putting them cannot fail. Returns false when memory runs out. */
bool tl_spatial_hash_reserve(tl_spatial_hash *hash, uint32_t count);
/* Adds an id or moves it. The box may be of any size, or not finite. Returns false when memory runs out. */
bool tl_spatial_hash_put(tl_spatial_hash *hash, uint32_t id, tl_box box);
/* Accepts an id that is not present. */
void tl_spatial_hash_remove(tl_spatial_hash *hash, uint32_t id);
/* Removes every id, and keeps the memory. */
void tl_spatial_hash_clear(tl_spatial_hash *hash);
/* Adds to `found` each id whose box touches `box`, once, in no set order. Returns false when memory runs out. */
bool tl_spatial_hash_query(const tl_spatial_hash *hash, tl_box box, tl_id_list *found);
/* Frees the arrays and leaves it empty. */
void tl_spatial_hash_free(tl_spatial_hash *hash);

#endif
