/*
 * The index for boxes that move, which is rebuilt whenever they have. Boxes are sorted into layers by size, and each
 * layer is a uniform grid that wraps around a table, so neither mixed sizes nor distant boxes cost time or memory.
 */
#ifndef TICKLOOM_PHYSICS_GRID_H
#define TICKLOOM_PHYSICS_GRID_H

#include "geometry/box.h"
#include "physics/index/id_list.h"

typedef enum tl_grid_role {
    TL_GRID_ACTIVE,
    TL_GRID_PASSIVE, /* Is not paired with other passive boxes. */
    TL_GRID_ABSENT,
} tl_grid_role;

/* Indices into the boxes that the grid was built from. */
typedef struct tl_grid_pair {
    uint32_t a, b;
} tl_grid_pair;

enum { TL_GRID_LAYERS = 32 };

typedef struct tl_grid_layer {
    tl_box limits; /* The least left and top of its boxes, and the greatest. */
    tl_box extent; /* The greatest width and height, twice. */
    tl_box scale;  /* Cells a pixel on each axis, twice. */
    uint32_t count, first_entry;
    uint32_t first_bucket, bucket_mask, row_stride;
} tl_grid_layer;

/* All zero is an empty grid. Only the first group of fields is for its user. */
typedef struct tl_grid {
    tl_grid_pair *pairs;
    uint32_t pair_count, pair_capacity;
    uint32_t extra_pairs; /* How many more pairs than usual to allow before taking the boxes for a crowd. */
    float typical_extent; /* Of the boxes it was built from. */
    bool crowded;         /* The last search for pairs left some out. */

    tl_grid_layer layers[TL_GRID_LAYERS];
    uint32_t used_layers; /* A bit for each. */
    uint32_t count;
    uint32_t scanned;  /* Entries looked at in this search. */
    uint32_t capacity; /* Of the arrays below, which are one allocation. */
    tl_box *entries;   /* The boxes, sorted by bucket, with their right and bottom edges negated. */
    struct tl_grid_label {
        uint32_t id, key;
    } * labels;     /* Of the entries. */
    uint32_t *keys; /* Each box's layer, and then its bucket. */
    uint32_t *buckets;
} tl_grid;

/* Each of these returns false when memory runs out. */

/* Sorts boxes into the grid. `roles` holds a tl_grid_role for each. Boxes beyond 1e30 px, or not finite, are left out.
 */
bool tl_grid_build(tl_grid *grid, const tl_box *boxes, const uint8_t *roles, uint32_t count);
/*
 * Replaces `pairs` with each touching pair, once, in an order that depends only on the boxes. If they are more than
 * `budget`, it gives up and sets `crowded`.
 */
bool tl_grid_try_pairs(tl_grid *grid, uint32_t budget);
/* The same for a crowd, in which each box is given only its first few neighbours. */
bool tl_grid_find_some_pairs(tl_grid *grid);
/* The first of those, and the second if that gives up. */
bool tl_grid_find_pairs(tl_grid *grid);
/* Adds to `pairs` the pair (id, other) for every box that touches `box`, or in a crowded grid for some of them. */
bool tl_grid_pair_with(tl_grid *grid, tl_box box, uint32_t id);
/* Adds to `found` every box that touches `box`, once, in an order that depends only on the boxes. */
bool tl_grid_query(const tl_grid *grid, tl_box box, tl_id_list *found);
/* The most pairs that are worth listing in full. */
uint32_t tl_grid_budget(const tl_grid *grid);
/* Frees the grid's arrays and leaves it empty. */
void tl_grid_free(tl_grid *grid);

#endif
