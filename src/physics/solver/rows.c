#include "physics/solver/rows.h"

#include "physics/crowd/crowd.h"
#include "physics/solver/pool.h"

enum { MOST_BEADS = 32, MOST_LINKS = 64, ITERATIONS = 100 };

typedef struct row {
    tl_bead *beads[MOST_BEADS];
    tl_striker strikers[MOST_BEADS];
    tl_xy changes[MOST_BEADS];
    tl_plane planes[MOST_LINKS];
    uint32_t bead_count, link_count;
} row;

static const tl_body *body_of(const tl_graph *graph, const tl_bead *bead) {
    return tl_node_body(graph, &graph->nodes[bead->node]);
}

/* One that a wall holds is finished already. */
static bool is_row(const tl_graph *graph, const tl_pool *pool, int axis, uint32_t wall) {
    if (pool->root != pool->bead || pool->size < 3 || pool->size > MOST_BEADS) return false;
    bool is_bouncy = false;
    for (const tl_pool *member = pool; member != NULL; member = member->next_member) {
        const tl_bead *bead = member->bead;
        if ((bead->forces[0] | bead->forces[1]) & wall) return false;
        is_bouncy |= body_of(graph, bead)->bounce[axis] != 0;
    }
    return is_bouncy;
}

static uint32_t index_in(const row *bodies, const tl_bead *bead) {
    uint32_t index = 0;
    while (bodies->beads[index] != bead) index++;
    return index;
}

/* The row lies along x here, whichever its axis. */
static void strike_row(tl_graph *graph, const tl_pool *pool, int axis) {
    row bodies;
    bodies.bead_count = bodies.link_count = 0;
    for (const tl_pool *member = pool; member != NULL; member = member->next_member, bodies.bead_count++) {
        bodies.beads[bodies.bead_count] = member->bead;
        bodies.strikers[bodies.bead_count] =
            (tl_striker){{member->bead->want}, {body_of(graph, member->bead)->bounce[axis]}, 0};
        bodies.changes[bodies.bead_count] = (tl_xy){0, 0};
    }
    for (const tl_link *link = pool->bead->first_link; link != NULL; link = link->next) {
        if (bodies.link_count == MOST_LINKS) return;
        const tl_node *low = &graph->nodes[link->low->node];
        const tl_node *high = &graph->nodes[link->high->node];
        double weight = tl_weight(low->mass, false);
        double share = tl_weight(high->mass, false) / (weight + tl_weight(high->mass, false));
        bodies.planes[bodies.link_count++] = (tl_plane){
            .normal = {1, 0},
            .share = share,
            .a = index_in(&bodies, link->low),
            .b = index_in(&bodies, link->high),
            .weight = weight * share,
            .gap = TL_ON(high->start, axis) - TL_ON(low->start, axis) - link->span,
        };
    }
    /* The chain is exact where at most one gap closes. */
    uint32_t gaps = 0;
    for (uint32_t i = 0; i < bodies.link_count; i++) gaps += bodies.planes[i].gap > TL_SUNK;
    if (gaps < 2) return;

    tl_take_impacts(bodies.planes, bodies.link_count, bodies.strikers, bodies.changes, ITERATIONS);
    for (uint32_t i = 0; i < bodies.bead_count; i++) {
        tl_bead *bead = bodies.beads[i];
        double velocity = bodies.strikers[i].velocity[TL_X];
        if (velocity == bead->want) continue;
        bead->want = TL_ON(graph->nodes[bead->node].velocity, axis) = velocity * body_of(graph, bead)->slide[axis];
    }
}

void tl_hand_hits_on(tl_graph *graph, tl_chain *chain, int axis, uint32_t wall) {
    /* The pools have served, so a root's `dragged` can say that it is a row's, and its list can hold the row's links.
     */
    bool any = false;
    for (const tl_pool *pool = chain->pools, *end = pool + chain->pool_count; pool < end; pool++) {
        any |= pool->bead->dragged = is_row(graph, pool, axis, wall);
        pool->bead->first_link = NULL;
    }
    if (!any) return;
    for (tl_link *link = chain->sorted, *end = link + chain->sorted_count; link < end; link++) {
        tl_bead *root = link->low->pool ? link->low->pool->root : NULL;
        if (!root || !root->dragged || !link->high->pool || link->high->pool->root != root) continue;
        link->next = root->first_link;
        root->first_link = link;
    }
    for (const tl_pool *pool = chain->pools, *end = pool + chain->pool_count; pool < end; pool++) {
        if (pool->bead->dragged) strike_row(graph, pool, axis);
        pool->bead->dragged = false;
    }
}
