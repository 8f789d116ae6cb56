/* What shapes and queries need in a Phaser scene alone. */
#include "arcade/stages.h"
#include "core/export.h"
#include "physics/query/query.h"

TL_EXPORT(arcade_area_meets_shape)
bool arcade_area_meets_shape(const tl_arcade *arcade, uint32_t slot, double left, double top, double right,
                             double bottom, double radius) {
    tl_area area = {{left + radius, top + radius}, {right - radius, bottom - radius}, radius};
    return tl_area_meets_shape(arcade->world, slot, arcade->bodies[slot].position, &area);
}

TL_EXPORT(arcade_file_body)
bool arcade_file_body(tl_arcade *arcade, uint32_t slot, double left, double top, double right, double bottom) {
    return tl_spatial_hash_put(&arcade->filter.places, slot,
                               tl_finite_box_around((tl_xy){left, top}, (tl_xy){right, bottom}));
}

TL_EXPORT(arcade_is_on_slope) bool arcade_is_on_slope(const tl_arcade *arcade, uint32_t slot) {
    return arcade->bodies[slot].slope_step == arcade->step;
}

TL_EXPORT(arcade_add_outline)
const tl_outline *arcade_add_outline(tl_arcade *arcade, uint32_t layer, const tl_polygons *polygons) {
    return tl_filter_add_outline(&arcade->filter, layer, polygons);
}

TL_EXPORT(arcade_reset_shapes)
void arcade_reset_shapes(tl_arcade *arcade, uint32_t layer, bool has_shapes, double overhang_x, double overhang_y) {
    tl_filter_clear_outlines(&arcade->filter, layer);
    tl_filter_forget_tiles(&arcade->filter);
    arcade->filter.layers[layer].has_shapes = has_shapes;
    arcade->filter.layers[layer].overhang = (tl_xy){overhang_x, overhang_y};
    arcade->world->has_tile_shapes |= has_shapes;
}
