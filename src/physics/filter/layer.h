/* Where a framework's tiles lie. The tiles themselves stay with the framework, which does not announce edits. */
#ifndef TICKLOOM_PHYSICS_LAYER_H
#define TICKLOOM_PHYSICS_LAYER_H

#include "geometry/outline.h"
#include "geometry/tile_range.h"

/* Motion is measured from one of two moments. */
typedef enum tl_span { TL_SPAN_STEP, TL_SPAN_FRAME, TL_SPAN_COUNT } tl_span;

typedef struct tl_tile_layer {
    tl_xy origin;                /* The top-left corner of the first tile. */
    tl_xy column_step, row_step; /* From one tile's corner to the next one's. */
    tl_xy odd_column_shift, odd_row_shift;
    tl_xy largest_tile;
    uint32_t columns, rows;
    uint32_t is_orthogonal; /* Its steps lie along the axes, and nothing is shifted. */
    uint32_t has_shapes;
    tl_xy overhang; /* No shape reaches further outside its tile. */
    tl_xy starts[TL_SPAN_COUNT];
    tl_outline **outlines; /* Its own: each shape as it has been found flipped, turned and scaled. */
    uint32_t outline_count, outline_capacity;
} tl_tile_layer;

/* What the framework says of a tile. The low four bits are the sides on which it collides. */
enum {
    TL_TILE_FACES_SHIFT = 4, /* Up from here: the sides that no colliding neighbour covers. */
    TL_TILE_EXISTS = 1 << 8,
    TL_TILE_ASKS = 1 << 9, /* It has a callback of its own, which may cancel a contact. */
    TL_TILE_SHAPED = 1 << 15,
};

static inline tl_xy tl_layer_corner(const tl_tile_layer *layer, int32_t column, int32_t row) {
    if (layer->is_orthogonal) return layer->origin + (tl_xy){column, row} * (layer->column_step + layer->row_step);
    return layer->origin + layer->column_step * (double)column + layer->row_step * (double)row +
           layer->odd_column_shift * (double)(column & 1) + layer->odd_row_shift * (double)(row & 1);
}

static inline uint32_t tl_cell_number(const tl_tile_layer *layer, int32_t column, int32_t row) {
    return (uint32_t)row * layer->columns + (uint32_t)column;
}

/* How far the layer has slid. One that jumps further than a tile has not slid, but appeared in a new place. */
static inline tl_xy tl_layer_motion(const tl_tile_layer *layer, tl_span span) {
    tl_xy motion = layer->origin - layer->starts[span];
    return tl_xy_all(tl_xy_abs(motion) <= layer->largest_tile) ? motion : (tl_xy){0, 0};
}

/* A range that holds every tile that touches the box from `low` to `high`, and some that do not. */
tl_tile_range tl_layer_range(const tl_tile_layer *layer, tl_xy low, tl_xy high);

/* In tiles: more than dividing by a tile's size can lose. */
#define TL_CELL_SLACK 1e-6

/* The same, for an orthogonal layer. */
static inline tl_tile_range tl_grid_range(const tl_tile_layer *layer, tl_xy low, tl_xy high) {
    tl_xy step = layer->column_step + layer->row_step;
    tl_xy from = (low - layer->overhang - layer->largest_tile - layer->origin) / step + (1 - TL_CELL_SLACK);
    tl_xy to = (high + layer->overhang - layer->origin) / step + TL_CELL_SLACK;
    return tl_tiles_under((tl_xy){0, 0}, (tl_xy){1, 1}, (tl_xy){(int32_t)layer->columns, (int32_t)layer->rows}, from,
                          to);
}

#endif
