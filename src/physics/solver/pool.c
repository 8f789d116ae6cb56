/* Isotonic regression by pooling adjacent violators, on a graph: a pool takes in whichever neighbour presses hardest.
 */
#include "physics/solver/pool.h"

#include <assert.h>
#include <stddef.h>

#include "geometry/vector.h"

/* Pooling stops after this many looks at each link, on average. The caller's last sweep still keeps every link. */
enum { LOOKS_PER_LINK = 64, MOST_LINKS = 1 << 24 };

static inline tl_pool *pool_of(tl_chain *chain, tl_bead *bead) {
    if (bead->pool == NULL) {
        assert(chain->pool_count < chain->bead_count);
        bead->pool = &chain->pools[chain->pool_count++];
        *bead->pool = (tl_pool){
            0, bead->want, tl_weight(*bead->mass, bead->stubborn), bead->low, bead->high, bead, bead, NULL, 1};
    }
    return bead->pool;
}

static inline tl_bead *root_of(tl_bead *bead) { return bead->pool ? bead->pool->root : bead; }

static inline double value_of(const tl_bead *bead) {
    return bead->pool ? bead->pool->root->value + bead->pool->offset : bead->value;
}

static inline double breach_of(const tl_link *link) { return value_of(link->low) + link->span - value_of(link->high); }

/* Joins the pools at the two ends of a link, with the link just kept. Returns the new root. */
static tl_bead *join(tl_chain *chain, const tl_link *link) {
    const tl_pool *low = pool_of(chain, link->low);
    const tl_pool *high = pool_of(chain, link->high);
    tl_pool *kept = low->root->pool;
    tl_pool *taken = high->root->pool;
    assert(kept != taken);
    double shift = low->offset + link->span - high->offset;
    if (kept->size < taken->size) {
        taken = kept;
        kept = high->root->pool;
        shift = -shift;
    }
    tl_bead *root = kept->bead;

    /* Starting from the heavier mean leaves a far heavier pool exactly where it was. */
    double weight = kept->weight + taken->weight;
    double mean = taken->mean - shift;
    kept->mean = kept->weight >= taken->weight ? kept->mean + (mean - kept->mean) * (taken->weight / weight)
                                               : mean + (kept->mean - mean) * (kept->weight / weight);
    kept->weight = weight;
    kept->low = tl_max(kept->low, taken->low - shift);
    kept->high = tl_min(kept->high, taken->high - shift);
    kept->size += taken->size;
    root->value = tl_clamp(kept->mean, kept->low, kept->high);

    tl_pool *last = taken;
    for (tl_pool *member = taken; member != NULL; member = member->next_member) {
        member->root = root;
        member->offset += shift;
        last = member;
    }
    last->next_member = kept->next_member;
    kept->next_member = taken;

    /* A root lists all the links that come into its pool. */
    tl_link **end = &taken->bead->first_link;
    while (*end != NULL) end = &(*end)->next;
    *end = root->first_link;
    root->first_link = taken->bead->first_link;
    return root;
}

/* Returns the most broken link into a pool, or NULL. Drops the links that have come to lie inside it. */
static const tl_link *worst_link(tl_bead *root, double tolerance, int32_t *looks_left) {
    const tl_link *worst = NULL;
    for (tl_link **place = &root->first_link; *place != NULL; --*looks_left) {
        tl_link *link = *place;
        if (root_of(link->low) == root) {
            *place = link->next;
            continue;
        }
        double breach = breach_of(link);
        if (breach > tolerance) {
            tolerance = breach;
            worst = link;
        }
        place = &link->next;
    }
    return worst;
}

static tl_link *next_broken(tl_link *link, const tl_link *end, double tolerance) {
    while (link < end && !(breach_of(link) > tolerance)) link++;
    return link;
}

static void sweep(tl_chain *chain, tl_link *link, double tolerance, bool skip_dragged) {
    const tl_link *end = chain->sorted + chain->sorted_count;
    int32_t looks_left =
        LOOKS_PER_LINK * (int32_t)(1024 + (chain->sorted_count < MOST_LINKS ? chain->sorted_count : MOST_LINKS));
    for (; looks_left > 0 && (link = next_broken(link, end, tolerance)) < end; link++) {
        if (skip_dragged && link->high->dragged) continue;
        tl_bead *root = root_of(link->high);
        const tl_link *worst = NULL;
        while (looks_left > 0 && (worst = worst_link(root, tolerance, &looks_left))) root = join(chain, worst);
    }
}

static void list_links_in(tl_chain *chain) {
    for (tl_link *link = chain->sorted, *end = link + chain->sorted_count; link < end; link++) {
        link->next = link->high->first_link;
        link->high->first_link = link;
    }
}

bool tl_pool_beads(tl_chain *chain, double tolerance, bool dragged_last) {
    const tl_link *end = chain->sorted + chain->sorted_count;
    tl_link *first = next_broken(chain->sorted, end, tolerance);
    if (first == end) return false;
    list_links_in(chain);
    if (dragged_last) {
        sweep(chain, first, tolerance, true);
        for (uint32_t i = 0; i < chain->bead_count; i++) chain->beads[i].dragged = false;
    }
    sweep(chain, first, tolerance, false);
    for (const tl_pool *pool = chain->pools, *last = pool + chain->pool_count; pool < last; pool++) {
        if (pool->root != pool->bead) pool->bead->value = pool->root->value + pool->offset;
    }
    return true;
}

bool tl_find_dragged_beads(tl_chain *chain, double tolerance) {
    tl_pool *end = chain->pools + chain->pool_count;
    /* The pools have served, so `high` can hold how far each bead could spring back toward what it wants. */
    for (tl_pool *pool = chain->pools; pool < end; pool++)
        pool->high = tl_max(pool->bead->value, tl_min(pool->bead->want, pool->bead->high));
    for (const tl_link *link = chain->sorted + chain->sorted_count, *first = chain->sorted; link > first;) {
        tl_pool *low = (--link)->low->pool;
        if (low)
            low->high = tl_min(low->high, (link->high->pool ? link->high->pool->high : link->high->value) - link->span);
    }
    bool any = false;
    for (const tl_pool *pool = chain->pools; pool < end; pool++) {
        pool->bead->dragged = pool->high - pool->bead->value > 4 * tolerance;
        any |= pool->bead->dragged;
    }
    return any;
}
