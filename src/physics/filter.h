/*
 * Who is solid to whom, in a world whose framework decides that by colliders. Such a world asks its filter in place
 * of categories, masks and tile kinds. The framework fills the filter before a solve; the solver and queries only read.
 */
#ifndef TICKLOOM_PHYSICS_FILTER_H
#define TICKLOOM_PHYSICS_FILTER_H

#include "geometry/outline.h"

typedef struct tl_filter tl_filter;

/* A tile as one body meets it. It need not lie on a grid, and it moves if its layer does. */
typedef struct tl_solid_tile {
    tl_xy start, goal, size; /* Its top-left corner before and after this solve. */
    tl_xy belt;              /* Pixels a second, for what it stops. */
    uint32_t sides;          /* Its own solid sides. */
    uint32_t given_side;     /* As tl_filter_pair gives it, for the body: TL_ALL_SIDES or a single side. */
    uint32_t map;
    int32_t column, row;
    const tl_outline *outline; /* From its corner. NULL for a whole tile. */
    bool is_round;             /* It is whole, but so near a shape that a circle is round to it. */
} tl_solid_tile;

/*
 * The sides of `a` on which it may meet `b`, by slot: none, all (geometry decides), or exactly one. With one, the two
 * are kept apart on that side and no other while they overlap across its axis, even if they start beside or inside
 * each other.
 */
uint32_t tl_filter_pair(const tl_filter *filter, uint32_t a, uint32_t b);

/* Bodies that get the same number, unless that is zero, are never solid to each other. */
uint64_t tl_filter_horde(const tl_filter *filter, uint32_t body);

/*
 * The tiles that are solid to a body and touch the box from `low` to `high`, at their start or goal. The array is
 * borrowed until the next call. Returns NULL when memory runs out.
 */
const tl_solid_tile *tl_filter_tiles(tl_filter *filter, uint32_t body, tl_xy low, tl_xy high, uint32_t *out_count);

#endif
