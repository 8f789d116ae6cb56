/* Lists the tiles that Phaser would test a body against, in its order. */
#include "arcade/pass.h"

/* Phaser tests the tiles from one tile above and to the left of a body, to its own right and bottom. */
static TL_NOINLINE void choose_phasers_range(tl_arcade *arcade, const tl_tile_layer *layer) {
    const tl_arcade_body *body = &arcade->bodies[arcade->pass.body];
    tl_xy low = body->position - (layer->column_step + layer->row_step);
    if (layer->is_orthogonal) arcade->tile_range = tl_layer_range(layer, low, body->position + body->size);
    else tl_host_tile_range(arcade->pass.collider, arcade->pass.body, &arcade->tile_range);
}

/* Reads `tile_range` into `tiles`, with room for a candidate for each, and returns how many it holds. */
static TL_INLINE uint32_t read_tiles(tl_arcade *arcade) {
    const tl_tile_range *range = &arcade->tile_range;
    if (tl_tile_range_is_empty(*range)) return 0;
    uint32_t cells =
        (uint32_t)(range->last[TL_X] - range->first[TL_X] + 1) * (uint32_t)(range->last[TL_Y] - range->first[TL_Y] + 1);
    if (!TL_RESERVE(arcade->tiles, arcade->tile_capacity, cells)) {
        arcade->failed = true;
        return 0;
    }
    uint32_t count = tl_host_read_tiles(arcade->pass.collider, range, arcade->tiles);
    return tl_reserve_candidates(arcade, count) ? count : 0;
}

static TL_INLINE void add_tile(tl_arcade *arcade, const tl_tile_layer *layer, const tl_found_tile *found,
                               tl_xy corner) {
    tl_contact *tile = &arcade->candidates.items[arcade->candidates.count++];
    tl_begin_contact(&arcade->pass, tile, TL_CONTACT_TILE, tl_cell_number(layer, found->column, found->row));
    tile->tile_bits = found->bits;
    tile->ticket = found->ticket;
    tile->rank += tile->other;
    tile->tile_corner = corner;
    tile->tile_size = found->details.size;
}

static uint32_t faces_of(const tl_found_tile *found) { return found->bits >> TL_TILE_FACES_SHIFT & TL_ALL_SIDES; }

/* Phaser leaves out the tiles that a body has not reached or only touches, and the solid ones that have no face. */
static bool is_tested(const tl_tile_layer *layer, const tl_arcade_body *body, const tl_found_tile *found, tl_xy corner,
                      bool is_solid) {
    return (!layer->is_orthogonal || tl_xy_all(corner - layer->overhang < body->position + body->size)) &&
           (!is_solid || faces_of(found) != 0);
}

/* Lists all of Phaser's range, for a body that may leave its path: at a corner, or by an overlap's callback. */
static TL_NOINLINE void list_around(tl_arcade *arcade, const tl_tile_layer *layer, bool is_solid) {
    choose_phasers_range(arcade, layer);
    uint32_t count = read_tiles(arcade);
    for (const tl_found_tile *found = arcade->tiles; found < arcade->tiles + count; found++) {
        tl_xy corner = tl_layer_corner(layer, found->column, found->row);
        if (is_tested(layer, &arcade->bodies[arcade->pass.body], found, corner, is_solid))
            add_tile(arcade, layer, found, corner);
    }
}

void tl_list_tiles_in_range(tl_arcade *arcade, const tl_tile_layer *layer) {
    uint32_t count = read_tiles(arcade);
    for (const tl_found_tile *found = arcade->tiles; found < arcade->tiles + count; found++)
        add_tile(arcade, layer, found, tl_layer_corner(layer, found->column, found->row));
}

/* For the `on` of tile rules. */
static TL_NOINLINE void list_along_step(tl_arcade *arcade, const tl_tile_layer *layer) {
    const tl_arcade_body *body = &arcade->bodies[arcade->pass.body];
    arcade->tile_range = tl_layer_range(layer, tl_xy_min(body->step_start, body->position),
                                        tl_xy_max(body->step_start, body->position) + body->size);
    tl_list_tiles_in_range(arcade, layer);
}

enum { SOME_OVERLAP = 1, SOME_AT_A_CORNER = 2, SOME_UNTESTED = 4, SOME_IN_THE_WAY = 8 };

/* How a body that came from `from` lies to a tile. */
static uint32_t survey(const tl_arcade_body *body, tl_xy from, const tl_found_tile *found, tl_xy corner) {
    if (found->bits & TL_TILE_SHAPED) return SOME_OVERLAP | SOME_UNTESTED;
    tl_shape tile = {corner, found->details.size, 0};
    if (!tl_boxes_intersect(tl_box_at(body, body->position), tile, 0))
        return tl_path_overlaps(body, from, corner, corner + tile.size) ? SOME_IN_THE_WAY : 0;
    uint32_t faces = faces_of(found);
    uint32_t was_level = tl_xy_bits(tl_box_depths(tl_box_at(body, from), tile) > TL_SUNK);
    bool is_faced = was_level == 1 << TL_X || was_level == 1 << TL_Y;
    bool has_one_way_out = !(faces & tl_axis_sides(was_level >> TL_Y));
    return SOME_OVERLAP | (is_faced && has_one_way_out ? 0 : SOME_AT_A_CORNER) | (faces ? 0 : SOME_UNTESTED);
}

/* Lists the tiles along a body's path, since separating can take it back onto some that it does not overlap yet. */
static TL_INLINE uint32_t list_along_path(tl_arcade *arcade, const tl_tile_layer *layer, tl_arcade_body *body,
                                          bool is_solid) {
    tl_xy from = is_solid ? tl_path_of(arcade, body)->from : body->position;
    if (layer->is_orthogonal) {
        arcade->tile_range =
            tl_grid_range(layer, tl_xy_min(from, body->position), tl_xy_max(from, body->position) + body->size);
    } else {
        choose_phasers_range(arcade, layer);
    }
    uint32_t lie = 0, count = read_tiles(arcade);
    from = tl_path_of(arcade, body)->from;
    for (const tl_found_tile *found = arcade->tiles; found < arcade->tiles + count; found++) {
        tl_xy corner = tl_layer_corner(layer, found->column, found->row);
        lie |= survey(body, from, found, corner);
        if (is_tested(layer, body, found, corner, is_solid)) add_tile(arcade, layer, found, corner);
    }
    return lie;
}

void tl_list_tile_candidates(tl_arcade *arcade) {
    const tl_collider *collider = &arcade->filter.colliders[arcade->pass.collider];
    const tl_tile_layer *layer = &arcade->filter.layers[collider->second];
    uint32_t slot = arcade->pass.body;
    tl_arcade_body *body = &arcade->bodies[slot];
    bool is_solid = collider->flags & TL_COLLIDER_SOLID;
    if (is_solid) body->layers[0] |= 1u << collider->second % 32;
    if (tl_is_for_the_solver(arcade, collider, body)) return;
    if (collider->flags & TL_COLLIDER_TOUCHES) {
        list_along_step(arcade, layer);
        return;
    }
    if (!is_solid && (body->hints & TL_HINT_BULLET || collider->flags & TL_COLLIDER_CALLS)) {
        if (tl_is_shut_out(collider, tl_with_basics(arcade, slot))) return;
        if (body->hints & TL_HINT_BULLET) tl_list_bullets_hits(arcade);
        else list_around(arcade, layer, false);
        return;
    }

    uint32_t lie = list_along_path(arcade, layer, body, is_solid);
    if (is_solid) {
        bool slides = tl_xy_any(layer->origin != layer->starts[arcade->filter.span]);
        if (lie & SOME_IN_THE_WAY) body->state |= TL_STATE_DOUBTED;
        if (lie & SOME_UNTESTED || slides || !layer->is_orthogonal) tl_suspect(arcade, slot);
    }
    bool is_met = lie & SOME_OVERLAP && !tl_is_shut_out(collider, tl_with_basics(arcade, slot));
    bool may_stray = is_solid && lie & SOME_AT_A_CORNER;
    if (!is_met || may_stray) arcade->candidates.count = arcade->pass.first_candidate;
    if (is_met && may_stray) list_around(arcade, layer, true);
}
