/* Looks in ever wider squares, until the circle within one holds enough. */
#include "physics/query/query.h"

/* In pixels. Beyond the second, one last search takes in everything. */
#define FIRST_REACH 48.0
#define LONGEST_REACH 1e6

static bool is_nearer(const tl_neighbour *a, const tl_neighbour *b) {
    if (a->distance != b->distance) return a->distance < b->distance;
    return a->body.generation != 0 && (b->body.generation == 0 || a->body.slot < b->body.slot);
}

/* Keeps the list in order, and no longer than `most`. Returns false when memory runs out. */
static bool offer(tl_query_index *index, tl_neighbour neighbour, uint32_t most) {
    uint32_t count = index->neighbour_count;
    if (count == most && !is_nearer(&neighbour, &index->neighbours[count - 1])) return true;
    if (count < most) count++;
    if (!TL_RESERVE(index->neighbours, index->neighbour_capacity, count)) return false;
    index->neighbour_count = count;
    tl_neighbour *place = index->neighbours + count - 1;
    for (; place > index->neighbours && is_nearer(&neighbour, place - 1); place--) *place = place[-1];
    *place = neighbour;
    return true;
}

bool tl_query_nearest(const tl_query *query, tl_xy point, uint32_t count, uint32_t kinds) {
    tl_query_index *index = query->world->query_index;
    index->neighbour_count = 0;
    if (!tl_xy_is_finite(point)) return true;
    for (double reach = FIRST_REACH; index->neighbour_count < count;) {
        index->neighbour_count = 0;
        tl_target_search search;
        tl_begin_search(&search, query, point - reach, point + reach, kinds);
        for (tl_target target; tl_next_target(&search, &target);) {
            double distance = tl_xy_length(target.box.position + target.box.size * 0.5 - point);
            if (distance <= reach &&
                !offer(index, (tl_neighbour){distance, target.body, target.map, target.cell}, count))
                return false;
        }
        if (reach > 2 * LONGEST_REACH) break;
        reach = reach < LONGEST_REACH ? reach * 2 : 1e150;
    }
    return true;
}

uint32_t tl_world_nearest(const tl_world *world, tl_vec2 point, uint32_t mask, tl_body_id *out_ids, uint32_t capacity) {
    tl_query query = tl_query_by_mask(world, mask);
    if (!world || !out_ids ||
        !tl_query_nearest(&query, tl_xy_of(point), capacity, TL_TARGET_BODIES | TL_TARGET_SENSORS))
        return 0;
    const tl_query_index *index = world->query_index;
    for (uint32_t i = 0; i < index->neighbour_count; i++) out_ids[i] = index->neighbours[i].body;
    return index->neighbour_count;
}
