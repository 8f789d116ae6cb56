#include "physics/solver/chain.h"

#include <assert.h>
#include <stdlib.h>

#include "core/array.h"
#include "geometry/vector.h"
#include "physics/solver/pool.h"

#define CACHE_LINE 64

bool tl_chain_resize(tl_chain *chain, uint32_t count) {
    if (!TL_RESIZE(chain->pools, count) || !TL_RESIZE(chain->queue, count + 1) ||
        !TL_RESIZE(chain->bead_storage, count + 2))
        return false;
    char *storage = (char *)chain->bead_storage;
    chain->beads = (tl_bead *)(storage + (-(uintptr_t)storage & (CACHE_LINE - 1)));
    return true;
}

void tl_chain_free(tl_chain *chain) {
    free(chain->bead_storage);
    free(chain->links);
    free(chain->sorted);
    free(chain->pools);
    free((void *)chain->queue);
}

/* Kahn's algorithm, from the high end. Links follow the order of centres, so they form no cycle. */
void tl_chain_sort(tl_chain *chain) {
    for (tl_link *link = chain->links, *end = link + chain->link_count; link < end; link++) {
        link->next = link->high->first_link;
        link->high->first_link = link;
        link->low->waiting++;
    }
    /* The queue holds the first link into each bead that is ready. Nothing here branches, as none could be predicted.
     */
    tl_link **head = chain->queue;
    tl_link **tail = head;
    for (tl_bead *bead = chain->beads, *end = bead + chain->bead_count; bead < end; bead++) {
        *tail = bead->first_link;
        tail += (bead->waiting == 0) & (bead->first_link != NULL);
    }
    tl_link *placed = chain->sorted + chain->link_count;
    for (tl_link *link = *head; head < tail;) {
        *--placed = *link;
        tl_bead *low = link->low;
        *tail = low->first_link;
        tail += (--low->waiting == 0) & (low->first_link != NULL);
        head += link->next == NULL;
        tl_link *queued = *head;
        link = link->next ? link->next : queued;
    }
    assert(placed >= chain->sorted && tail <= chain->queue + chain->bead_count);
    /* Far from the origin rounding can close a cycle. Its links are left out. */
    chain->sorted_count = (uint32_t)(chain->sorted + chain->link_count - placed);
    for (uint32_t i = 0; placed != chain->sorted && i < chain->sorted_count; i++) chain->sorted[i] = placed[i];
}

/*
 * Carries upper bounds back and lower bounds forward. Where the two conflict, the one that would move a bead from
 * its start gives way, so a wall always beats a mover.
 */
static void narrow_ranges(tl_chain *chain) {
    const tl_link *first = chain->sorted;
    const tl_link *end = first + chain->sorted_count;
    for (const tl_link *link = end; link > first;) {
        link--;
        link->low->high = tl_min(link->low->high, link->high->high - link->span);
    }
    if (!chain->has_lows) return;
    for (const tl_link *link = first; link < end; link++) {
        const tl_bead *low = link->low;
        link->high->low = tl_max(link->high->low, tl_min(low->low, tl_max(low->high, low->start)) + link->span);
    }
}

static inline void settle_range(tl_bead *bead) {
    bead->low = tl_min(bead->low, tl_max(bead->high, bead->start));
    bead->high = tl_max(bead->high, bead->low);
}

/* A stubborn bead's own range yields to those already found, so it is applied in a second round. */
static void hold_stubborn_beads(tl_chain *chain) {
    for (uint32_t i = 0; i < chain->bead_count; i++) {
        tl_bead *bead = &chain->beads[i];
        settle_range(bead);
        bead->start = tl_clamp(bead->start, bead->low, bead->high);
        if (!bead->stubborn) continue;
        double want = tl_clamp(bead->want, bead->low, bead->high);
        bead->low = tl_min(bead->start, want);
        bead->high = tl_max(bead->start, want);
    }
    narrow_ranges(chain);
}

/*
 * A value that is out of range by no more than the tolerance stays, so that rounding moves nothing at rest. A bead with
 * no room gets that only at its start: its range may have given way to there, and would follow it step after step.
 */
static inline double fit(const tl_bead *bead, double value, double tolerance) {
    tl_xy both = {value, value};
    tl_xy low = {bead->low, bead->low}, high = {bead->high, bead->high};
    tl_xy fitted = tl_xy_max(tl_xy_min(both, high), low);
    tl_xy_mask creeps = (low == high) & (both != bead->start);
    return tl_xy_pick((tl_xy_abs(fitted - both) > tolerance) | creeps, fitted, both)[0];
}

static void place_alone(tl_chain *chain, double tolerance) {
    chain->pool_count = 0;
    for (tl_bead *bead = chain->beads, *end = bead + chain->bead_count; bead < end; bead++) {
        settle_range(bead);
        bead->value = fit(bead, bead->want, tolerance);
        bead->first_link = NULL;
        bead->pool = NULL;
    }
}

/* Pooling is greedy, and can leave a bead out of range or a link broken. This sweep cannot. */
static void enforce(tl_chain *chain, double tolerance) {
    for (const tl_pool *pool = chain->pools, *end = pool + chain->pool_count; pool < end; pool++)
        pool->bead->value = fit(pool->bead, pool->bead->value, tolerance);
    for (const tl_link *link = chain->sorted, *end = link + chain->sorted_count; link < end; link++) {
        double needed = link->low->value + link->span;
        if (needed - link->high->value > tolerance) link->high->value = tl_min(needed, link->high->high);
    }
}

void tl_chain_solve(tl_chain *chain, double tolerance) {
    narrow_ranges(chain);
    if (chain->has_stubborn) hold_stubborn_beads(chain);
    place_alone(chain, tolerance);
    if (!tl_pool_beads(chain, tolerance, false)) return;
    if (tl_find_dragged_beads(chain, tolerance)) {
        place_alone(chain, tolerance);
        tl_pool_beads(chain, tolerance, true);
    }
    enforce(chain, tolerance);
}
