#include "physics/crowd/crowd.h"

static inline uint32_t root_of(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) member = parents[member] = parents[parents[member]];
    return member;
}

static void join_members(const tl_touch *touches, uint32_t count, uint32_t *parents, uint32_t *cluster_of) {
    for (const tl_touch *touch = touches; touch < touches + count; touch++) {
        parents[touch->a] = touch->a;
        parents[touch->b] = touch->b;
        cluster_of[touch->a] = cluster_of[touch->b] = TL_NO_CLUSTER;
    }
    for (const tl_touch *touch = touches; touch < touches + count; touch++) {
        if (touch->flags & TL_TOUCH_GROUNDED) continue;
        uint32_t a = root_of(parents, touch->a);
        uint32_t b = root_of(parents, touch->b);
        parents[a > b ? a : b] = a > b ? b : a;
    }
}

/* A counting sort, which keeps the order within each cluster. */
void tl_find_clusters(const tl_touch *touches, uint32_t count, uint32_t *parents, uint32_t *cluster_of,
                      tl_clusters *out) {
    join_members(touches, count, parents, cluster_of);
    out->count = 0;
    for (const tl_touch *touch = touches; touch < touches + count; touch++) {
        uint32_t root = root_of(parents, touch->a);
        if (cluster_of[root] == TL_NO_CLUSTER) {
            cluster_of[root] = out->count;
            out->items[out->count++] = (tl_cluster){0};
        }
        uint32_t index = cluster_of[touch->a] = cluster_of[root];
        if (!(touch->flags & TL_TOUCH_GROUNDED)) cluster_of[touch->b] = index;
        out->items[index].count++;
        out->items[index].flags |= touch->flags;
    }
    uint32_t end = 0;
    for (uint32_t i = 0; i < out->count; i++) out->items[i].first = end += out->items[i].count;
    for (uint32_t i = count; i-- > 0;) out->touches[--out->items[cluster_of[touches[i].a]].first] = touches[i];
}
