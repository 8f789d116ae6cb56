/* Isotonic regression by pooling adjacent violators, on a graph: a pool takes in whichever neighbour presses hardest.
 */
#include "physics/pool.h"

#include <stddef.h>

#include "core/compiler.h"
#include "physics/vector.h"

/* Pooling stops after this many looks at each link, on average. The caller's last sweep still keeps every link. */
enum { LOOKS_PER_LINK = 64 };

static void open_pool(tl_chain *chain, uint32_t index) {
    tl_bead *bead = &chain->beads[index];
    if (bead->pooled) return;
    bead->pooled = true;
    chain->pools[index] =
        (tl_pool){0, bead->want, bead->weight, bead->low, bead->high, index, TL_NONE, 1, bead->first_link};
}

static inline uint32_t root_of(const tl_chain *chain, uint32_t index) {
    return chain->beads[index].pooled ? chain->pools[index].root : index;
}

static inline double value_of(const tl_chain *chain, uint32_t index) {
    if (!chain->beads[index].pooled) return chain->beads[index].value;
    return chain->beads[chain->pools[index].root].value + chain->pools[index].offset;
}

static inline double breach_of(const tl_chain *chain, const tl_link *link) {
    return value_of(chain, link->low) + link->span - value_of(chain, link->high);
}

/* Joins the pools at the two ends of a link, with the link just kept. Returns the new root. */
static uint32_t join(tl_chain *chain, const tl_link *link) {
    tl_pool *pools = chain->pools;
    open_pool(chain, link->low);
    open_pool(chain, link->high);
    uint32_t root = pools[link->low].root;
    uint32_t other = pools[link->high].root;
    double shift = pools[link->low].offset + link->span - pools[link->high].offset;
    if (pools[root].size < pools[other].size) {
        other = root;
        root = pools[link->high].root;
        shift = -shift;
    }
    tl_pool *kept = &pools[root];
    tl_pool *taken = &pools[other];

    /* Starting from the heavier mean leaves a far heavier pool exactly where it was. */
    double weight = kept->weight + taken->weight;
    double mean = taken->mean - shift;
    kept->mean = kept->weight >= taken->weight ? kept->mean + (mean - kept->mean) * (taken->weight / weight)
                                               : mean + (kept->mean - mean) * (kept->weight / weight);
    kept->weight = weight;
    kept->low = tl_max(kept->low, taken->low - shift);
    kept->high = tl_min(kept->high, taken->high - shift);
    kept->size += taken->size;
    chain->beads[root].value = tl_clamp(kept->mean, kept->low, kept->high);

    uint32_t *end = &other;
    for (; *end != TL_NONE; end = &pools[*end].next_member) {
        pools[*end].root = root;
        pools[*end].offset += shift;
    }
    *end = kept->next_member;
    kept->next_member = other;

    for (end = &taken->first_link; *end != TL_NONE;) end = &chain->sorted[*end].next;
    *end = kept->first_link;
    kept->first_link = taken->first_link;
    return root;
}

/* Returns the most broken link into a pool, or NULL. Drops the links that have come to lie inside it. */
static const tl_link *worst_link(tl_chain *chain, uint32_t root, double tolerance, int64_t *looks_left) {
    const tl_link *worst = NULL;
    uint32_t *index = chain->beads[root].pooled ? &chain->pools[root].first_link : &chain->beads[root].first_link;
    while (*index != TL_NONE) {
        tl_link *link = &chain->sorted[*index];
        --*looks_left;
        if (root_of(chain, link->low) == root) {
            *index = link->next;
            continue;
        }
        double breach = breach_of(chain, link);
        if (breach > tolerance) {
            tolerance = breach;
            worst = link;
        }
        index = &link->next;
    }
    return worst;
}

TL_NOINLINE static void sweep(tl_chain *chain, uint32_t first_broken, double tolerance, bool skip_dragged) {
    const tl_link *links = chain->sorted;
    int64_t looks_left = (int64_t)LOOKS_PER_LINK * (chain->sorted_count + 1024);
    for (uint32_t i = first_broken; i < chain->sorted_count && looks_left > 0; i++) {
        if (!(breach_of(chain, &links[i]) > tolerance) || (skip_dragged && chain->beads[links[i].high].dragged))
            continue;
        uint32_t root = root_of(chain, links[i].high);
        const tl_link *worst = NULL;
        while (looks_left > 0 && (worst = worst_link(chain, root, tolerance, &looks_left))) root = join(chain, worst);
    }
}

TL_NOINLINE void tl_pool_beads(tl_chain *chain, uint32_t first_broken, double tolerance, bool dragged_last) {
    tl_bead *beads = chain->beads;
    tl_link *links = chain->sorted;
    for (uint32_t i = 0; i < chain->sorted_count; i++) {
        links[i].next = beads[links[i].high].first_link;
        beads[links[i].high].first_link = i;
    }
    if (dragged_last) sweep(chain, first_broken, tolerance, true);
    sweep(chain, first_broken, tolerance, false);
    for (uint32_t i = 0; i < chain->bead_count; i++) {
        if (beads[i].pooled && chain->pools[i].root != i) beads[i].value = value_of(chain, i);
    }
}

TL_NOINLINE bool tl_find_dragged_beads(tl_chain *chain, double tolerance) {
    tl_bead *beads = chain->beads;
    tl_pool *pools = chain->pools;
    const tl_link *links = chain->sorted;
    /* The pools have served, so `high` can hold how far each bead could spring back toward what it wants. */
    for (uint32_t i = 0; i < chain->bead_count; i++)
        pools[i].high = tl_max(beads[i].value, tl_min(beads[i].want, beads[i].high));
    for (uint32_t i = chain->sorted_count; i-- > 0;) {
        pools[links[i].low].high = tl_min(pools[links[i].low].high, pools[links[i].high].high - links[i].span);
    }
    bool any = false;
    for (uint32_t i = 0; i < chain->bead_count; i++) {
        beads[i].dragged = pools[i].high - beads[i].value > 4 * tolerance;
        any |= beads[i].dragged;
    }
    return any;
}
