#include "physics/solver/validate.h"

#ifndef NDEBUG

#include <assert.h>
#include <string.h>

/* The search for missing pairs tries every two bodies, so it is left out for more than this. */
enum { FEW_BODIES = 64 };

static bool is_sane(const tl_node *node) {
    return tl_xy_all(tl_xy_abs(node->start) + tl_xy_abs(node->goal) + node->size < 1e12);
}

static void validate_nodes(const tl_graph *graph, const tl_broad_phase *broad) {
    uint32_t involved_count = 0;
    for (uint32_t body = 0; body < graph->input.count; body++) {
        assert(!(broad->states[body] & TL_SWEPT_UNPAIRED));
        if (!graph->is_involved[body]) continue;
        involved_count++;
        const tl_node *node = &graph->nodes[body];
        assert(!(broad->states[body] & TL_SWEPT_ABSENT));
        assert(node->slot == tl_input_slot(&graph->input, body));
        assert(node->bead == NULL && !(node->flags & (TL_NODE_TILE | TL_NODE_QUEUED)));
        if (!is_sane(node)) continue;
        /* Whatever a body could meet has been paired with it only while this holds. */
        assert(tl_xy_all(tl_xy_min(node->start, node->goal) >= tl_box_low(broad->swept[body]) - TL_SUNK));
        assert(tl_xy_all(tl_xy_max(node->start, node->goal) + node->size <= tl_box_high(broad->swept[body]) + TL_SUNK));
    }
    assert(involved_count == graph->involved_count);
    for (uint32_t i = 0; i < graph->involved_count; i++) assert(graph->is_involved[graph->involved[i]]);
    for (uint32_t i = graph->input.count; i < graph->node_count; i++)
        assert(graph->nodes[i].flags & (TL_NODE_TILE | TL_BODY_STATIC) && graph->nodes[i].bead == NULL);
}

static void validate_pair(const tl_graph *graph, const tl_pair *pair) {
    assert(pair->a < graph->input.count && graph->is_involved[pair->a]);
    assert(pair->b < graph->node_count && (pair->b >= graph->input.count || graph->is_involved[pair->b]));
    uint32_t a = graph->nodes[pair->a].flags;
    uint32_t b = graph->nodes[pair->b].flags;
    assert(!(a & TL_BODY_STATIC) && (!(a & TL_NODE_IMMOVABLE) || b & TL_NODE_IMMOVABLE));
    assert(__builtin_popcount(pair->flags & TL_ALL_SIDES) <= 1);
    if (pair->flags & (TL_PAIR_PRESSED | TL_PAIR_SEPARATING | TL_PAIR_STRUCK | TL_PAIR_GIVEN))
        assert(pair->flags & TL_ALL_SIDES && pair->flags & (TL_PAIR_SOLID | TL_PAIR_MOVER | TL_PAIR_SOFT));
    if (pair->flags & TL_PAIR_SOFT)
        assert(!(pair->flags & (TL_PAIR_SOLID | TL_PAIR_CRUSHED)) && !(b & TL_NODE_IMMOVABLE));
    if (pair->flags & (TL_PAIR_SEPARATING | TL_PAIR_TANGLED)) assert(pair->flags & TL_PAIR_OVERLAPPED);
}

/* Every two bodies that can meet, and whose swept bounds touch, are paired exactly once. */
static void validate_pairs_are_whole(const tl_graph *graph, const tl_broad_phase *broad) {
    uint8_t counts[FEW_BODIES][FEW_BODIES];
    memset(counts, 0, sizeof counts[0] * graph->input.count);
    for (const tl_pair *pair = graph->pairs; pair < graph->pairs + graph->pair_count; pair++) {
        if (pair->b < graph->input.count) counts[pair->a][pair->b]++;
    }
    for (uint32_t i = 0; i < graph->input.count; i++) {
        const tl_body *a = tl_input_body(&graph->input, i);
        if (broad->roles[i] == TL_GRID_ABSENT || tl_lane_bits(tl_box_abs(broad->swept[i]) < 1e12f) != 15) continue;
        for (uint32_t j = 0; j < i; j++) {
            int count = counts[i][j] + counts[j][i];
            assert(count <= 1);
            if (count == 1 || broad->roles[j] == TL_GRID_ABSENT || !tl_boxes_touch(broad->swept[i], broad->swept[j]))
                continue;
            const tl_body *b = tl_input_body(&graph->input, j);
            assert(!tl_bodies_match(a, b) || a->flags & b->flags & TL_BODY_STATIC ||
                   tl_lane_bits(tl_box_abs(broad->swept[j]) < 1e12f) != 15);
        }
    }
}

void tl_validate_graph(const tl_graph *graph, const tl_broad_phase *broad) {
    if (graph->failed) return;
    assert(broad->grown_count == 0);
    validate_nodes(graph, broad);
    for (uint32_t i = 0; i < graph->pair_count; i++) validate_pair(graph, &graph->pairs[i]);
    if (graph->input.count <= FEW_BODIES && !graph->input.world->filter) validate_pairs_are_whole(graph, broad);
}

#endif
