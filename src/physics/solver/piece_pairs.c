#include "physics/solver/piece_pairs.h"

#include "physics/scenery/footing.h"
#include "physics/solver/node_shape.h"

void tl_node_become_piece(tl_node *node, const tl_piece *piece, uint32_t sibling) {
    node->start += piece->offset;
    node->goal += piece->offset;
    if (piece->edge_count != 0) node->size = piece->size;
    node->piece = piece;
    node->sibling = sibling;
}

void tl_pair_tile_pieces(tl_graph *graph, uint32_t body, const tl_node *tile, const tl_outline *outline) {
    static const tl_piece whole = {0};
    for (uint32_t i = 0; i < (outline ? outline->piece_count : 1) && !graph->failed; i++) {
        tl_node node = *tile;
        tl_node_become_piece(&node, outline ? &outline->pieces[i] : &whole, i == 0 ? TL_NONE : graph->pair_count - 1);
        tl_graph_add_tile(graph, body, &node, TL_ALL_SIDES);
    }
}

static uint32_t latest_pair_with(const tl_graph *graph, uint32_t body, uint32_t slot) {
    for (uint32_t i = graph->pair_count; i-- > 0;) {
        const tl_node *other = &graph->nodes[graph->pairs[i].b];
        if (graph->pairs[i].a == body && other->piece && other->flags & TL_BODY_STATIC && other->slot == slot) return i;
    }
    return TL_NONE;
}

void tl_pair_static_pieces(tl_graph *graph, uint32_t body, uint32_t slot, tl_box box, const tl_box *known) {
    const tl_body *owner = &graph->input.world->bodies[slot];
    const tl_outline *outline = owner->outline;
    tl_xy low = tl_xy_min(owner->anchor, owner->position) - TL_JOINT;
    tl_xy high = tl_xy_max(owner->anchor, owner->position) + TL_JOINT;
    uint32_t sibling = TL_NONE;
    for (const tl_piece *piece = outline->pieces, *end = piece + outline->piece_count; piece < end; piece++) {
        tl_box place = tl_finite_box_around(low + piece->offset, high + piece->offset + piece->size);
        if (!tl_boxes_touch(place, box) || (known && tl_boxes_touch(place, *known)) || graph->failed) continue;
        if (known && sibling == TL_NONE) sibling = latest_pair_with(graph, body, slot);
        tl_graph_add_static_piece(graph, body, slot, piece, sibling);
        sibling = graph->pair_count - 1;
    }
}

bool tl_node_sweep_piece(const tl_node *a, tl_xy at_a, tl_xy motion, const tl_node *b, tl_xy at_b, tl_hit *hit) {
    if (!tl_solid_sweep(tl_node_shape(a, at_a, b), motion, tl_node_solid(b, at_b, a), hit)) return false;
    uint32_t solid = tl_sides_toward(hit->normal) & tl_solid_sides(a, b);
    if (solid != 0 && !(solid & hit->side)) hit->side = solid;
    return true;
}

uint32_t tl_side_facing_piece(const tl_graph *graph, const tl_node *a, const tl_node *b, double *gap) {
    const tl_body *body = tl_node_body(graph, a);
    tl_xy gravity = tl_body_gravity(graph->input.world, body);
    tl_shape shape = tl_node_shape(a, a->start, b);
    tl_solid solid = tl_node_solid(b, b->start, a);
    tl_xy normal;
    tl_solid_depth(shape, solid, &normal);
    uint32_t side = tl_is_floor(&body->gait, gravity, normal) ? tl_falling_side(gravity) : tl_nearest_side(normal);
    tl_face face;
    if (!tl_solid_face(shape, solid, side, &face)) return 0;
    double distance = tl_abs(face.at - TL_ON(shape.position, tl_axis_of(side)));
    *gap = distance > TL_SUNK ? distance : 0;
    return side & tl_solid_sides(a, b);
}
