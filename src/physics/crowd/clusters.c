#include <string.h>

#include "physics/crowd/crowd.h"

static inline uint32_t root_of(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) member = parents[member] = parents[parents[member]];
    return member;
}

static void join_members(const tl_plane *planes, uint32_t count, uint32_t *parents, uint32_t *cluster_of) {
    for (const tl_plane *plane = planes; plane < planes + count; plane++) {
        parents[plane->a] = plane->a;
        parents[plane->b] = plane->b;
        cluster_of[plane->a] = cluster_of[plane->b] = TL_NO_CLUSTER;
    }
    for (const tl_plane *plane = planes; plane < planes + count; plane++) {
        if (plane->flags & TL_PLANE_GROUNDED || parents[plane->a] == parents[plane->b]) continue;
        uint32_t a = root_of(parents, plane->a);
        uint32_t b = root_of(parents, plane->b);
        parents[a > b ? a : b] = a > b ? b : a;
    }
}

/* A counting sort, which keeps the order within each cluster. */
void tl_find_clusters(const tl_plane *planes, uint32_t count, uint32_t *parents, uint32_t *cluster_of,
                      tl_clusters *out) {
    join_members(planes, count, parents, cluster_of);
    /* Planes mostly come in long runs of one cluster, which are counted and copied whole. */
    out->count = 0;
    for (uint32_t first = 0, end; first < count; first = end) {
        uint32_t root = root_of(parents, planes[first].a);
        if (cluster_of[root] == TL_NO_CLUSTER) {
            cluster_of[root] = out->count;
            out->items[out->count++] = (tl_cluster){0};
        }
        uint32_t index = cluster_of[root];
        uint32_t flags = 0;
        for (end = first; end < count && root_of(parents, planes[end].a) == root; end++) {
            cluster_of[planes[end].a] = cluster_of[planes[end].b] = index;
            flags |= planes[end].flags;
        }
        out->items[index].count += end - first;
        out->items[index].flags |= flags;
    }
    uint32_t total = 0;
    for (uint32_t i = 0; i < out->count; i++) out->items[i].first = total += out->items[i].count;
    for (uint32_t end = count, first; end > 0; end = first) {
        uint32_t index = cluster_of[planes[end - 1].a];
        for (first = end - 1; first > 0 && cluster_of[planes[first - 1].a] == index;) first--;
        out->items[index].first -= end - first;
        memcpy(out->planes + out->items[index].first, planes + first, (end - first) * sizeof *planes);
    }
}
