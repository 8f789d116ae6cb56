/* What is worked out from a world's maps and kept until they change: where each lies, and how fast its belts run. */
#ifndef TICKLOOM_PHYSICS_MAP_INDEX_H
#define TICKLOOM_PHYSICS_MAP_INDEX_H

#include "physics/index/spatial_hash.h"
#include "physics/world.h"

/* All zero is out of date. Whoever changes a map or its kinds clears `is_current`. */
typedef struct tl_map_index {
    bool is_current;
    tl_spatial_hash places;
    tl_xy least_belt, greatest_belt;
    tl_id_list found;
    uint32_t full_slots; /* No slot below this is free. It holds even when the rest is out of date. */
} tl_map_index;

/* Returns the world's index, brought up to date, or NULL when memory runs out. */
const tl_map_index *tl_map_index_of(const tl_world *world);
/* The slots of the maps that store tiles and touch a box, in order, until the next call. NULL when memory runs out. */
const tl_id_list *tl_find_maps(const tl_world *world, tl_box box);
void tl_map_index_free(tl_map_index *index);

#endif
