#include "physics/filter/layer.h"

/* The column and row at a point, which is measured from the origin. */
static tl_xy cell_at(const tl_tile_layer *layer, tl_xy point, double determinant) {
    tl_xy across = layer->column_step, down = layer->row_step;
    return (tl_xy){point[TL_X] * down[TL_Y] - point[TL_Y] * down[TL_X],
                   point[TL_Y] * across[TL_X] - point[TL_X] * across[TL_Y]} /
           determinant;
}

tl_tile_range tl_layer_range(const tl_tile_layer *layer, tl_xy low, tl_xy high) {
    if (layer->is_orthogonal) return tl_grid_range(layer, low, high);
    const tl_xy zero = {0, 0}, one = {1, 1};
    tl_xy counts = {layer->columns, layer->rows};
    /* The box in which such a tile has its corner. */
    tl_xy from = low - layer->overhang - layer->largest_tile - layer->origin,
          to = high + layer->overhang - layer->origin;

    tl_xy shift = tl_xy_abs(layer->odd_column_shift) + tl_xy_abs(layer->odd_row_shift);
    from -= shift;
    to += shift;
    double determinant =
        layer->column_step[TL_X] * layer->row_step[TL_Y] - layer->column_step[TL_Y] * layer->row_step[TL_X];
    if (determinant == 0) return tl_tiles_under(zero, one, counts, zero, counts);
    tl_xy corners[] = {from, {to[TL_X], from[TL_Y]}, {from[TL_X], to[TL_Y]}, to};
    tl_xy first = cell_at(layer, from, determinant), last = first;
    for (int i = 1; i < 4; i++) {
        tl_xy cell = cell_at(layer, corners[i], determinant);
        first = tl_xy_min(first, cell);
        last = tl_xy_max(last, cell);
    }
    return tl_tiles_under(zero, one, counts, first, last + TL_CELL_SLACK);
}
