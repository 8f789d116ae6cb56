#include "physics/solver/scenery_pairs.h"

#include <stdlib.h>

#include "physics/scenery/bounds.h"
#include "physics/scenery/map_index.h"
#include "physics/scenery/tile_ruler.h"
#include "physics/solver/piece_pairs.h"

void tl_node_room(const tl_graph *graph, const tl_node *node, tl_xy *low, tl_xy *high) {
    tl_bounds bounds = tl_bounds_of(&graph->input.world->settings, tl_node_body(graph, node));
    *low = bounds.low;
    *high = bounds.high - node->size;
}

void tl_pair_bounds(tl_graph *graph, uint32_t body, tl_box box) {
    tl_node *node = &graph->nodes[body];
    tl_bounds bounds = tl_bounds_of(&graph->input.world->settings, tl_node_body(graph, node));
    uint32_t touched = (box[0] <= bounds.low[TL_X] ? TL_SIDE_LEFT : 0) |
                       (box[2] >= bounds.high[TL_X] ? TL_SIDE_RIGHT : 0) |
                       (box[1] <= bounds.low[TL_Y] ? TL_SIDE_UP : 0) | (box[3] >= bounds.high[TL_Y] ? TL_SIDE_DOWN : 0);
    touched &= ~node->paired_bounds;
    node->paired_bounds |= touched;
    for (; touched; touched &= touched - 1) {
        uint32_t side = touched & -touched;
        int axis = tl_axis_of(side);
        tl_xy position = {-2 * TL_FARTHEST, -2 * TL_FARTHEST};
        tl_xy size = position * -2;
        position[axis] = (tl_is_high_side(side) ? bounds.high : bounds.low)[axis];
        size[axis] = 0;
        tl_node line = {position, position, size, .flags = TL_NODE_BOUNDS | tl_opposite_sides(side)};
        tl_graph_add_tile(graph, body, &line, TL_ALL_SIDES);
    }
}

/* A body that starts outside the bounds is brought in, at any distance. */
static void keep_in_bounds(const tl_graph *graph, tl_node *node, tl_box *swept) {
    tl_xy low;
    tl_xy high;
    tl_node_room(graph, node, &low, &high);
    tl_xy inside = tl_xy_max(tl_xy_min(node->start, high), low);
    if (!tl_xy_any(tl_xy_abs(inside - node->start) > TL_GRAZE) || !tl_xy_all(tl_xy_abs(inside) < TL_FARTHEST)) return;
    node->start = inside;
    /* It still presses on the bounds, but has no need to sweep all the way back to where it was. */
    node->goal = tl_xy_max(tl_xy_min(node->goal, high + 1), low - 1);
    node->flags = (node->flags & ~TL_NODE_HOPS) | TL_NODE_LIFTED;
    node->solver_flags |= TL_SOLVER_FRESH;
    *swept = tl_swept_box(node);
}

static inline bool may_meet_bounds(const tl_node *node, tl_box interior, tl_box swept) {
    return node->flags & TL_BODY_BOUNDED && (node->flags & TL_BODY_OWN_BOUNDS || !tl_box_holds(interior, swept));
}

static void find_tiles(tl_graph *graph, tl_near_tiles *near, uint32_t body, tl_box box, const tl_box *known) {
    const tl_node *node = &graph->nodes[body];
    if (!tl_find_tiles(graph->input.world, node->slot, (tl_shape){node->start, node->size, 0}, box, known, near))
        graph->failed = true;
}

static void pair_found_tiles(tl_graph *graph, const tl_near_tiles *near, uint32_t body) {
    const tl_world *world = graph->input.world;
    for (uint32_t i = 0; i < near->count; i++) {
        const tl_solid_tile *tile = &near->tiles[i].solid;
        uint32_t flags = tile->sides & TL_ALL_SIDES;
        if (flags == 0) flags = TL_BODY_SENSOR;
        else if (tl_xy_any((tile->belt != 0) | (tile->goal != tile->start))) flags |= TL_NODE_CARRIER;
        if (near->tiles[i].touches) flags |= TL_NODE_TOUCHES;
        if (world->filter) flags |= TL_NODE_LAYER;
        tl_node node = {
            .start = tile->start,
            .goal = tile->goal,
            .size = tile->size,
            .belt = tile->belt,
            .flags = flags,
            .slot = tile->map,
            .generation = tl_filtered_map_id(world, tile->map).generation,
            .column = tile->column,
            .row = tile->row,
            .solver_flags = near->tiles[i].is_fresh ? TL_SOLVER_FRESH : 0,
        };
        if (tile->outline || tile->is_round) tl_pair_tile_pieces(graph, body, &node, tile->outline);
        else tl_graph_add_tile(graph, body, &node, tile->given_side);
    }
}

void tl_pair_statics(tl_graph *graph, tl_scenery_scratch *scratch, uint32_t body, tl_box box, const tl_box *known) {
    const tl_spatial_hash *statics = graph->input.statics;
    if (statics == NULL || statics->count == 0) return;
    tl_id_list *found = &scratch->statics;
    found->count = 0;
    if (!tl_spatial_hash_query(statics, box, found)) graph->failed = true;
    if (found->count == 0) return;

    tl_id_list_sort(found);
    for (uint32_t i = 0; i < found->count; i++) {
        uint32_t slot = found->ids[i];
        const tl_body *other = &graph->input.world->bodies[slot];
        bool is_polygon = graph->input.world->has_polygons && other->outline;
        if (!is_polygon && known && tl_boxes_touch(*known, tl_spatial_hash_box(statics, slot))) continue;
        if (!tl_bodies_match(tl_input_body(&graph->input, body), other)) continue;
        tl_graph_involve(graph, body);
        if (is_polygon) tl_pair_static_pieces(graph, body, slot, box, known);
        else tl_graph_add_static(graph, body, slot);
    }
}

/* The polygons among the bodies being solved are paired piece by piece, as those at rest are. */
static void pair_polygons(tl_graph *graph, const tl_id_list *polygons, uint32_t body, tl_box box, const tl_box *known) {
    const tl_world *world = graph->input.world;
    uint32_t own = tl_input_slot(&graph->input, body);
    for (uint32_t i = 0; i < polygons->count; i++) {
        const tl_body *other = &world->bodies[polygons->ids[i]];
        tl_xy low = tl_xy_min(other->anchor, other->position);
        tl_xy high = tl_xy_max(other->anchor, other->position) + other->size;
        if (!tl_boxes_touch(box, tl_finite_box_around(low - TL_JOINT, high + TL_JOINT))) continue;
        if (!(world->filter ? tl_filter_pair(world->filter, own, polygons->ids[i])
                            : tl_bodies_match(&world->bodies[own], other)))
            continue;
        tl_graph_involve(graph, body);
        tl_pair_static_pieces(graph, body, polygons->ids[i], box, known);
    }
}

static void list_polygons(tl_graph *graph, tl_id_list *polygons) {
    polygons->count = 0;
    for (uint32_t i = 0; graph->input.world->has_polygons && i < graph->input.count; i++) {
        const tl_body *body = tl_input_body(&graph->input, i);
        if (body->flags & TL_BODY_STATIC && body->outline && tl_body_takes_part(body) &&
            !tl_id_list_add(polygons, tl_input_slot(&graph->input, i)))
            graph->failed = true;
    }
}

void tl_pair_tiles(tl_graph *graph, tl_scenery_scratch *scratch, uint32_t body, tl_box box, const tl_box *known) {
    pair_polygons(graph, &scratch->polygons, body, box, known);
    find_tiles(graph, &scratch->tiles, body, box, known);
    pair_found_tiles(graph, &scratch->tiles, body);
}

static void pair_tiles_first(tl_graph *graph, tl_near_tiles *near, uint32_t body, tl_box *swept) {
    tl_node *node = &graph->nodes[body];
    find_tiles(graph, near, body, *swept, NULL);
    /* A body that sweeps more solid tiles than it can be shown at once goes less far. */
    while (near->is_cut_short && tl_xy_any(tl_xy_abs(node->goal - node->start) > node->size + 1)) {
        node->goal = node->start + (node->goal - node->start) * 0.25;
        *swept = tl_swept_box(node);
        find_tiles(graph, near, body, *swept, NULL);
    }
    pair_found_tiles(graph, near, body);
    if (!tl_xy_any((near->least_belt != 0) | (near->greatest_belt != 0))) return;

    tl_graph_add_carry(graph, body, near->least_belt * graph->input.dt);
    tl_graph_add_carry(graph, body, near->greatest_belt * graph->input.dt);
    tl_box known = *swept;
    *swept = tl_box_union(known, tl_swept_box(&graph->nodes[body]));
    find_tiles(graph, near, body, *swept, &known);
    pair_found_tiles(graph, near, body);
}

static inline bool does_nothing(const tl_tilemap *map, uint32_t number) {
    if (number == TL_MIXED_TILES) return false;
    if (number >= map->kind_count) return true;
    const tl_tile_kind *kind = &map->kinds[number];
    return !(kind->blocks | kind->touches) && !tl_xy_any(tl_xy_of(kind->belt) != 0);
}

/* Notes each mover's sole tile number, and involves those that tiles may do something to. */
static void measure_movers(tl_graph *graph, uint32_t *numbers, const uint32_t *movers, uint32_t count,
                           const tl_box *swept) {
    const tl_world *world = graph->input.world;
    const tl_tilemap *map =
        !world->filter && world->map_count == 1 && world->maps[0].tiles && world->maps[0].shape_count == 0 ? world->maps
                                                                                                           : NULL;
    const tl_map_index *index = map ? tl_map_index_of(world) : NULL;
    tl_tile_ruler ruler = {0};
    if (index)
        ruler = tl_tile_ruler_for(map, index->least_belt * graph->input.dt, index->greatest_belt * graph->input.dt);

    uint32_t first = graph->involved_count;
    uint32_t involved_count = first;
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = index ? tl_sole_tile_number(map, &ruler, swept[movers[i]]) : TL_MIXED_TILES;
        if (!does_nothing(map, numbers[i]))
            tl_graph_list_involved(graph->is_involved, graph->involved, &involved_count, movers[i]);
    }
    graph->involved_count = involved_count;
    tl_graph_read_nodes(graph, first);
}

/* Carries movers from `first` on while their tiles do no more than that. Returns where it stopped. */
static uint32_t ride_plain_tiles(tl_graph *graph, const uint32_t *numbers, const uint32_t *movers, uint32_t first,
                                 uint32_t count, tl_box *swept) {
    const tl_tilemap *map = graph->input.world->maps;
    for (uint32_t i = first; i < count; i++) {
        uint32_t body = movers[i];
        if (numbers[i] == TL_MIXED_TILES) return i;
        if (numbers[i] >= map->kind_count || !graph->is_involved[body]) continue;
        const tl_node *node = &graph->nodes[body];
        const tl_tile_kind *kind = &map->kinds[numbers[i]];
        if ((kind->blocks | kind->touches) & node->category) return i;
        tl_xy carry = tl_xy_of(kind->belt) * graph->input.dt;
        if (!(kind->carries & node->category) || !tl_xy_any(carry != 0)) continue;
        tl_graph_add_carry(graph, body, carry);
        swept[body] = tl_swept_box(node);
    }
    return count;
}

void tl_pair_tiles_and_bounds(tl_graph *graph, tl_scenery_scratch *scratch, const uint32_t *movers, uint32_t count,
                              tl_box *swept) {
    const tl_world *world = graph->input.world;
    tl_box interior = tl_bounds_interior(&world->settings);
    for (uint32_t i = 0; i < graph->involved_count; i++) {
        uint32_t body = graph->involved[i];
        if (may_meet_bounds(&graph->nodes[body], interior, swept[body]))
            keep_in_bounds(graph, &graph->nodes[body], &swept[body]);
    }
    if (world->map_count != 0 || world->filter) {
        measure_movers(graph, scratch->tile_numbers, movers, count, swept);
        for (uint32_t i = 0; (i = ride_plain_tiles(graph, scratch->tile_numbers, movers, i, count, swept)) < count; i++)
            pair_tiles_first(graph, &scratch->tiles, movers[i], &swept[movers[i]]);
    }
    list_polygons(graph, &scratch->polygons);
    for (uint32_t i = 0; i < count && scratch->polygons.count != 0; i++)
        pair_polygons(graph, &scratch->polygons, movers[i], swept[movers[i]], NULL);
    for (uint32_t i = 0; i < graph->involved_count && world->settings.bounds_sides != 0; i++) {
        uint32_t body = graph->involved[i];
        if (may_meet_bounds(&graph->nodes[body], interior, swept[body])) tl_pair_bounds(graph, body, swept[body]);
    }
}

void tl_scenery_scratch_free(tl_scenery_scratch *scratch) {
    free(scratch->tiles.tiles);
    free(scratch->statics.ids);
    free(scratch->polygons.ids);
    free(scratch->tile_numbers);
}
