#include "physics/chain.h"

#include "core/array.h"
#include "core/compiler.h"
#include "physics/pool.h"
#include "physics/vector.h"

/* Kahn's algorithm, from the high end. Links follow the order of centres, so they form no cycle. */
TL_NOINLINE bool tl_chain_sort(tl_chain *chain) {
    if (!TL_RESERVE(chain->sorted, chain->sorted_capacity, chain->link_count + 1) ||
        !TL_RESERVE(chain->pools, chain->pool_capacity, chain->bead_capacity) ||
        !TL_RESERVE(chain->queue, chain->queue_capacity, chain->bead_count + 1)) {
        return false;
    }
    tl_bead *beads = chain->beads;
    tl_link *links = chain->links;
    uint32_t *queue = chain->queue;
    uint32_t bead_count = chain->bead_count;
    uint32_t link_count = chain->link_count;
    for (uint32_t i = 0; i < bead_count; i++) {
        beads[i].first_link = TL_NONE;
        beads[i].waiting = 0;
    }
    for (uint32_t i = 0; i < link_count; i++) {
        links[i].next = beads[links[i].high].first_link;
        beads[links[i].high].first_link = i;
        beads[links[i].low].waiting++;
    }
    uint32_t queued = 0;
    for (uint32_t i = 0; i < bead_count; i++) {
        queue[queued] = i;
        queued += (beads[i].waiting == 0) & (beads[i].first_link != TL_NONE);
    }

    tl_link *sorted = chain->sorted;
    uint32_t unfilled = link_count;
    for (uint32_t head = 0; head < queued; head++) {
        for (uint32_t i = beads[queue[head]].first_link; i != TL_NONE; i = links[i].next) {
            sorted[--unfilled] = links[i];
            queue[queued] = links[i].low;
            queued += --beads[links[i].low].waiting == 0;
        }
    }
    /* Far from the origin rounding can close a cycle. Its links are left out. */
    chain->sorted_count = link_count - unfilled;
    for (uint32_t i = 0; unfilled != 0 && i < chain->sorted_count; i++) sorted[i] = sorted[i + unfilled];
    return true;
}

/*
 * Carries upper bounds back and lower bounds forward. Where the two conflict, the one that would move a bead from
 * its start gives way, so a wall always beats a mover.
 */
TL_NOINLINE static void narrow_ranges(tl_chain *chain) {
    tl_bead *beads = chain->beads;
    const tl_link *links = chain->sorted;
    uint32_t link_count = chain->sorted_count;
    for (uint32_t i = link_count; i-- > 0;) {
        tl_bead *low = &beads[links[i].low];
        low->high = tl_min(low->high, beads[links[i].high].high - links[i].span);
    }
    for (uint32_t i = 0; i < link_count; i++) {
        const tl_bead *low = &beads[links[i].low];
        tl_bead *high = &beads[links[i].high];
        high->low = tl_max(high->low, tl_min(low->low, tl_max(low->high, low->start)) + links[i].span);
    }
}

static inline void settle_range(tl_bead *bead) {
    bead->low = tl_min(bead->low, tl_max(bead->high, bead->start));
    bead->high = tl_max(bead->high, bead->low);
}

/* A stubborn bead's own range yields to those already found, so it is applied in a second round. */
TL_COLD static void hold_stubborn_beads(tl_chain *chain) {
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

/* A value that is out of range by no more than the tolerance stays, so that rounding moves nothing at rest. */
static inline double fit(const tl_bead *bead, double value, double tolerance) {
    double fitted = tl_clamp(value, bead->low, bead->high);
    return tl_abs(fitted - value) > tolerance ? fitted : value;
}

TL_NOINLINE static void place_alone(tl_chain *chain, double tolerance) {
    tl_bead *beads = chain->beads;
    for (uint32_t i = 0, count = chain->bead_count; i < count; i++) {
        settle_range(&beads[i]);
        beads[i].value = fit(&beads[i], beads[i].want, tolerance);
        beads[i].pooled = false;
        beads[i].first_link = TL_NONE;
    }
}

void tl_chain_solve(tl_chain *chain, double tolerance) {
    tl_bead *beads = chain->beads;
    const tl_link *links = chain->sorted;
    uint32_t bead_count = chain->bead_count;
    uint32_t link_count = chain->sorted_count;
    narrow_ranges(chain);
    if (chain->has_stubborn) hold_stubborn_beads(chain);
    place_alone(chain, tolerance);

    uint32_t kept = 0;
    while (kept < link_count &&
           beads[links[kept].low].value + links[kept].span - beads[links[kept].high].value <= tolerance) {
        kept++;
    }
    if (kept == link_count) return;
    tl_pool_beads(chain, kept, tolerance, false);
    if (tl_find_dragged_beads(chain, tolerance)) {
        place_alone(chain, tolerance);
        tl_pool_beads(chain, kept, tolerance, true);
    }

    /* Pooling is greedy, and can leave a bead out of range or a link broken. This sweep cannot. */
    for (uint32_t i = 0; i < bead_count; i++) beads[i].value = fit(&beads[i], beads[i].value, tolerance);
    for (uint32_t i = 0; i < link_count; i++) {
        tl_bead *high = &beads[links[i].high];
        double needed = beads[links[i].low].value + links[i].span;
        if (needed - high->value > tolerance) high->value = tl_min(needed, high->high);
    }
}
