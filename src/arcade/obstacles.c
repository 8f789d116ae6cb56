/* Lists what is solid to a body, over all of its colliders, and tells how its path meets each. */
#include "arcade/stages.h"

/* How far from a face, in pixels, a solid that covers it is looked for. */
#define BESIDE_FACE 1e-4

typedef struct search {
    tl_arcade *arcade;
    uint32_t slot, kinds;
    tl_xy low, high;
    tl_collider_walk walk;
} search;

/* Whether the box around an obstacle's path overlaps the searched one. */
static bool is_in_box(const search *in, tl_xy from, tl_xy to, tl_xy size) {
    return tl_xy_all((tl_xy_min(from, to) < in->high - TL_GRAZE) & (tl_xy_max(from, to) + size > in->low + TL_GRAZE));
}

static void add(const search *in, tl_obstacle_view *obstacle, bool asks) {
    tl_arcade *arcade = in->arcade;
    if (!TL_RESERVE(arcade->obstacles, arcade->obstacle_capacity, arcade->obstacle_count + 1)) {
        arcade->failed = true;
        return;
    }
    obstacle->verdict = tl_verdict_on(arcade, &obstacle->contact);
    obstacle->is_unasked = asks && !(obstacle->verdict & (TL_VERDICT_ACCEPTED | TL_VERDICT_VETOED));
    if (obstacle->verdict & TL_VERDICT_VETOED) obstacle->sides = 0;
    arcade->obstacles[arcade->obstacle_count++] = *obstacle;
}

static bool admits(const tl_collider *collider, const tl_arcade_body *body) {
    return tl_categories_match(body->category, body->mask, collider->category, collider->mask);
}

static void list_tiles(const search *in, const tl_collider *collider) {
    tl_arcade *arcade = in->arcade;
    const tl_tile_layer *layer = &arcade->filter.layers[collider->second];
    tl_xy motion = tl_layer_motion(layer, arcade->filter.span);
    tl_xy overhang = layer->overhang;
    tl_tile_range range =
        tl_layer_range(layer, tl_xy_min(in->low, in->low + motion), tl_xy_max(in->high, in->high + motion));
    for (int32_t row = range.first[TL_Y]; row <= range.last[TL_Y]; row++) {
        for (int32_t column = range.first[TL_X]; column <= range.last[TL_X]; column++) {
            tl_xy corner = tl_layer_corner(layer, column, row);
            if (!is_in_box(in, corner - motion - overhang, corner - overhang, layer->largest_tile + 2 * overhang))
                continue;
            tl_tile_details details;
            uint32_t bits = tl_filter_read_tile(&arcade->filter, in->walk.index, column, row, &details);
            if (!(bits & TL_ALL_SIDES) ||
                !(bits & TL_TILE_SHAPED || is_in_box(in, corner - motion, corner, details.size)))
                continue;

            const tl_arcade_body *body = tl_with_details(arcade, in->slot);
            bool is_stopped = admits(collider, body) && !(body->options & TL_OPTION_FIXED);
            tl_obstacle_view tile = {
                .shape = {corner, details.size, 0},
                .from = corner - motion,
                .contact = {in->walk.index, in->slot, tl_cell_number(layer, column, row), TL_CONTACT_TILE, bits,
                            .tile_corner = corner, .tile_size = details.size},
                .sides = is_stopped ? tl_separated_sides(body) & tl_opposite_sides(bits) : 0,
                .other = TL_NO_INDEX,
                .is_round = body->options & TL_OPTION_CIRCLE &&
                            tl_filter_is_near_shape(&arcade->filter, in->walk.index, column, row, body->size),
                .outline = tl_outline_of_tile(bits, &details),
            };
            add(in, &tile, collider->flags & TL_COLLIDER_ASKS || bits & TL_TILE_ASKS);
        }
    }
}

tl_obstacle_view tl_view_of_body(tl_arcade *arcade, const tl_arcade_body *body, uint32_t other) {
    tl_arcade_body *seen = &arcade->bodies[other];
    return (tl_obstacle_view){
        .shape = {seen->position, seen->size, tl_radius_of(seen)},
        .from = tl_path_of(arcade, seen)->from,
        .sides = tl_separated_sides(body) & tl_opposite_sides(tl_separated_sides(seen)),
        .other = other,
        .is_movable = !tl_is_immovable(seen),
        .outline = tl_outline_of_body(arcade, other),
    };
}

/* Two that fall together cover the same ground, but not at the same time. */
static bool may_cross(const tl_arcade *arcade, tl_arcade_body *body, tl_arcade_body *other) {
    tl_xy start = tl_path_of(arcade, body)->from - tl_path_of(arcade, other)->from;
    tl_xy end = body->position - other->position;
    return tl_xy_all((tl_xy_min(start, end) < other->size + TL_LODGED) &
                     (tl_xy_max(start, end) + body->size > -TL_LODGED));
}

static void list_body(const search *in, const tl_collider *collider, uint32_t slot) {
    tl_arcade *arcade = in->arcade;
    tl_arcade_body *other = tl_with_place(arcade, slot);
    if (!(other->state & TL_STATE_ENABLED) ||
        !is_in_box(in, tl_path_of(arcade, other)->from, other->position, other->size))
        return;
    if (in->kinds & TL_FIND_CROSSING && !may_cross(arcade, &arcade->bodies[in->slot], other)) return;
    const tl_arcade_body *body = tl_with_details(arcade, in->slot);
    tl_with_details(arcade, slot);
    bool is_first = in->walk.is_first;
    if (collider->first == collider->second) {
        const tl_filter *filter = &arcade->filter;
        is_first = tl_filter_rank(filter, collider->first, in->slot) < tl_filter_rank(filter, collider->first, slot);
    }
    bool is_out_of_tree =
        collider->flags & TL_COLLIDER_SEARCHED && !((is_first ? other : body)->state & TL_STATE_IN_WORLD);
    if (is_out_of_tree || (tl_is_immovable(body) && tl_is_immovable(other)) ||
        !admits(collider, is_first ? body : other) ||
        !tl_categories_match(body->category, body->mask, other->category, other->mask)) {
        return;
    }
    tl_obstacle_view view = tl_view_of_body(arcade, body, slot);
    view.contact = (tl_contact){.collider = in->walk.index, is_first ? in->slot : slot, is_first ? slot : in->slot};
    add(in, &view, collider->flags & TL_COLLIDER_ASKS);
}

static void list_bodies(const search *in, const tl_collider *collider) {
    tl_arcade *arcade = in->arcade;
    bool skips_gathered = in->kinds & TL_FIND_UNGATHERED;
    const tl_group_index *index = &arcade->indexes[in->walk.opposite];
    if (skips_gathered && index->gathering == arcade->gathering &&
        index->gathered_count == arcade->filter.groups[in->walk.opposite].member_count)
        return;
    uint32_t first_found = arcade->found.count;
    tl_find_members(arcade, in->walk.opposite, in->slot, tl_box_around(in->low, in->high));
    for (uint32_t i = first_found; i < arcade->found.count; i++) {
        uint32_t slot = arcade->found.ids[i];
        const tl_arcade_body *other = &arcade->bodies[slot];
        bool is_skipped = skips_gathered && other->gathered_solve == arcade->last_solve && !tl_is_immovable(other);
        if (slot != in->slot && !is_skipped) list_body(in, collider, slot);
    }
    arcade->found.count = first_found;
}

uint32_t tl_list_obstacles(tl_arcade *arcade, uint32_t slot, tl_xy low, tl_xy high, uint32_t kinds) {
    uint32_t first = arcade->obstacle_count;
    search in = {arcade, slot, kinds, low, high, tl_walk_colliders(&arcade->filter, slot, TL_COLLIDER_SOLID)};
    for (const tl_collider *collider; (collider = tl_next_collider(&arcade->filter, &in.walk));) {
        if (collider->flags & TL_COLLIDER_TILES) {
            if (kinds & TL_FIND_TILES) list_tiles(&in, collider);
        } else if (kinds & TL_FIND_BODIES) {
            list_bodies(&in, collider);
        }
    }
    return first;
}

uint32_t tl_list_obstacles_on_path(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_xy from = tl_path_of(arcade, body)->from;
    return tl_list_obstacles(arcade, slot, tl_xy_min(from, body->position),
                             tl_xy_max(from, body->position) + body->size, TL_FIND_ALL | TL_FIND_CROSSING);
}

tl_shape tl_shape_against(const tl_arcade_body *body, tl_xy position, const tl_obstacle_view *obstacle) {
    return (tl_shape){position, body->size,
                      obstacle->other == TL_NO_INDEX && !obstacle->is_round ? 0 : tl_radius_of(body)};
}

TL_NOINLINE bool tl_is_covered(tl_arcade *arcade, uint32_t slot, tl_xy position, tl_xy size, uint32_t side) {
    tl_shape solid = {position, size, 0};
    const tl_arcade_body *body = &arcade->bodies[slot];
    int axis = tl_axis_of(side);
    tl_xy low = tl_xy_max(body->position, solid.position);
    tl_xy high = tl_xy_min(body->position + body->size, solid.position + solid.size);
    double face = TL_ON(solid.position, axis) + (tl_is_high_side(side) ? 0 : TL_ON(solid.size, axis));
    TL_ON(low, axis) = TL_ON(high, axis) = face - tl_direction_of(side) * BESIDE_FACE;

    uint32_t first = tl_list_obstacles(arcade, slot, low - TL_SUNK, high + TL_SUNK, TL_FIND_ALL);
    bool is_covered = false;
    for (uint32_t i = first; i < arcade->obstacle_count; i++) {
        const tl_obstacle_view *cover = &arcade->obstacles[i];
        const tl_shape *shape = &cover->shape;
        is_covered |= !cover->is_movable && !cover->outline && cover->sides == TL_ALL_SIDES && shape->radius == 0 &&
                      tl_xy_all((shape->position <= low + TL_SUNK) & (shape->position + shape->size >= high - TL_SUNK));
    }
    arcade->obstacle_count = first;
    return is_covered;
}

/* For a box that enters by `side` and comes out again. `entering` is where it first touches. */
static void measure_clip(tl_crossing *crossing, tl_shape entering, tl_xy motion, tl_shape solid, double bias) {
    int axis = tl_axis_of(crossing->side);
    double across = TL_ON(motion, !axis);
    if (across == 0) return;
    double to_clear = tl_depth_through(entering, solid, across > 0 ? tl_low_side(!axis) : tl_high_side(!axis));
    double advance = to_clear * tl_abs(TL_ON(motion, axis) / across);
    crossing->is_clip = advance < TL_ON(entering.size, axis) + TL_ON(solid.size, axis);
    double depth = advance * to_clear / (advance + to_clear);
    /* A small, fast body can cross a wall at a seam by clipping a corner on each side. */
    bool may_pass = tl_xy_any(tl_xy_abs(motion) > entering.size) && tl_xy_any(depth >= entering.size * 0.49);
    crossing->is_forgiven = crossing->is_clip && depth <= bias && !may_pass;
}

tl_crossing tl_cross(const tl_arcade *arcade, tl_arcade_body *body, const tl_obstacle_view *obstacle) {
    if (obstacle->outline) return tl_cross_outline(arcade, body, obstacle);
    tl_shape start = tl_shape_against(body, tl_path_of(arcade, body)->from, obstacle);
    tl_shape solid = {obstacle->from, obstacle->shape.size, obstacle->shape.radius};
    double start_depth = tl_depth(start, solid);
    double end_depth = tl_depth(tl_shape_against(body, body->position, obstacle), obstacle->shape);
    tl_crossing crossing = {.starts_inside = start_depth > TL_LODGED,
                            .ends_inside = end_depth > TL_SUNK + (start_depth > TL_SUNK ? TL_LODGED : 0)};
    if (crossing.starts_inside) return crossing;
    if (start_depth > TL_SUNK)
        solid = (tl_shape){solid.position + TL_LODGED, solid.size - 2 * TL_LODGED, tl_max(0, solid.radius - TL_LODGED)};

    tl_xy motion = (body->position - start.position) - (obstacle->shape.position - obstacle->from);
    tl_hit hit;
    if (!tl_sweep(start, motion, solid, &hit)) return crossing;
    crossing.side = hit.side & obstacle->sides;
    if (crossing.side == 0 || crossing.ends_inside || hit.oblique) return crossing;
    start.position += motion * hit.time;
    bool is_tile = obstacle->other == TL_NO_INDEX;
    measure_clip(&crossing, start, motion, solid, is_tile ? arcade->settings.tile_bias : arcade->settings.overlap_bias);
    return crossing;
}
