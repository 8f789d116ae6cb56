/* Pairs a body with the convex pieces of an outline, each of which gets a node, and says how it meets one. */
#ifndef TICKLOOM_PHYSICS_PIECE_PAIRS_H
#define TICKLOOM_PHYSICS_PIECE_PAIRS_H

#include "physics/solver/drops.h"

/* `tile` is the node that the whole tile would have. With no outline, it is one piece that a circle is round to. */
void tl_pair_tile_pieces(tl_graph *graph, uint32_t body, const tl_node *tile, const tl_outline *outline);
/* Pairs a body with those pieces of a static body that are in `box` but not in `known`, which may be NULL. */
void tl_pair_static_pieces(tl_graph *graph, uint32_t body, uint32_t slot, tl_box box, const tl_box *known);
/* Turns the node of a whole outline into that of one piece. */
void tl_node_become_piece(tl_node *node, const tl_piece *piece, uint32_t sibling);

/* Whether a new pair with these flags is TL_PAIR_PASSED. */
static inline bool tl_passes(const tl_graph *graph, const tl_node *a, const tl_node *b, uint32_t flags) {
    const tl_world *world = graph->input.world;
    if (world->has_polygons && b->flags & TL_BODY_STATIC && !b->piece && tl_node_body(graph, b)->outline) return true;
    return world->has_aids && flags & TL_PAIR_ONE_WAY && flags & (TL_PAIR_SOLID | TL_PAIR_MOVER) &&
           (tl_drops_through(graph, a, b) || (!(b->flags & TL_NODE_IMMOVABLE) && tl_drops_through(graph, b, a)));
}

/* The side of a body that faces a piece, or zero, and the gap between them. A floor is under it, however steep. */
uint32_t tl_side_facing_piece(const tl_graph *graph, const tl_node *a, const tl_node *b, double *gap);

#endif
