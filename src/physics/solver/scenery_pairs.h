/*
 * Pairs bodies with scenery: tiles, the bounds and static bodies at rest. Each piece that a body may meet gets a node
 * of its own, so the later stages know only pairs, and what is solid to one body says nothing about another.
 */
#ifndef TICKLOOM_PHYSICS_SCENERY_PAIRS_H
#define TICKLOOM_PHYSICS_SCENERY_PAIRS_H

#include "physics/scenery/tiles.h"
#include "physics/solver/graph.h"

/* All zero is empty. */
typedef struct tl_scenery_scratch {
    tl_near_tiles tiles;
    tl_id_list statics;
    tl_id_list polygons;    /* The slots of the input's bodies that have outlines. */
    uint32_t *tile_numbers; /* For each body: what tl_sole_tile_number gave. */
} tl_scenery_scratch;

/*
 * Pairs the bodies in `movers` with tiles and the bounds, for the first time. It also brings them into the bounds and
 * adds the belts that they lie on, and changes their swept bounds to match. Those that may meet the bounds must be
 * involved already.
 */
void tl_pair_tiles_and_bounds(tl_graph *graph, tl_scenery_scratch *scratch, const uint32_t *movers, uint32_t count,
                              tl_box *swept);
/* Pairs a body with the sides of the bounds that a box touches, unless it has been. */
void tl_pair_bounds(tl_graph *graph, uint32_t body, tl_box box);
/* These two pair a body with the tiles, or the statics, that are in `box` but not in `known`, which may be NULL. */
void tl_pair_tiles(tl_graph *graph, tl_scenery_scratch *scratch, uint32_t body, tl_box box, const tl_box *known);
void tl_pair_statics(tl_graph *graph, tl_scenery_scratch *scratch, uint32_t body, tl_box box, const tl_box *known);
/* The range of positions that the bounds leave a body. */
void tl_node_room(const tl_graph *graph, const tl_node *node, tl_xy *low, tl_xy *high);
void tl_scenery_scratch_free(tl_scenery_scratch *scratch);

#endif
