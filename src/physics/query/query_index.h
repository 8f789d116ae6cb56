/*
 * Finds the bodies near a place. Statics and sleepers are already filed in the body index. The awake bodies move in
 * every step, so they are sorted into a grid only once a few queries have shown that it will be used. A framework
 * files all of its bodies in its filter.
 */
#ifndef TICKLOOM_PHYSICS_QUERY_INDEX_H
#define TICKLOOM_PHYSICS_QUERY_INDEX_H

#include <tickloom/queries.h>

#include "physics/index/grid.h"
#include "physics/index/spatial_hash.h"
#include "physics/query/horizon.h"
#include "physics/world.h"

typedef struct tl_neighbour {
    double distance;
    tl_body_id body;
    tl_tilemap_id map;
    tl_cell cell;
} tl_neighbour;

/* All zero is empty. */
typedef struct tl_query_index {
    uint32_t scan_count; /* Since the awake bodies last moved. */
    bool has_grid;
    tl_grid grid;
    tl_box *boxes; /* These three are what the grid was built from. */
    uint8_t *roles;
    uint32_t *slots;
    uint32_t capacity;
    tl_spatial_hash changed; /* The bodies that have been touched or woken since. Their places in the grid are stale. */
    tl_id_list found;

    /* What the last queries of two kinds found. */
    tl_neighbour *neighbours;
    uint32_t neighbour_count, neighbour_capacity;
    tl_horizon horizon;
} tl_query_index;

/* For when the awake bodies move. */
static inline void tl_query_index_forget(tl_query_index *index) {
    index->scan_count = 0;
    index->has_grid = false;
}

/*
 * The slots of all the bodies that touch a box, and perhaps of others, each once and in no set order. The list is
 * borrowed until the next call. It is NULL when memory runs out: every slot must then be
 * tried.
 */
tl_id_list *tl_find_bodies(const tl_world *world, tl_xy low, tl_xy high);
void tl_query_index_free(tl_query_index *index);

#endif
