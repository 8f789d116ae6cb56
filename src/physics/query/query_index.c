#include "physics/query/query_index.h"

#include <stdlib.h>

#include "physics/body_index.h"
#include "physics/filter/colliders.h"

/* Building the grid costs about as much as this many passes over the bodies. */
enum { SCANS_BEFORE_BUILDING = 3 };

static bool scan_awake(const tl_world *world, tl_xy low, tl_xy high, tl_id_list *found) {
    const tl_id_list *awake = tl_list_awake(world->body_index);
    for (uint32_t i = 0; i < awake->count; i++) {
        const tl_body *body = &world->bodies[awake->ids[i]];
        if (tl_xy_all((body->position <= high) & (low <= body->position + body->size)) &&
            !tl_id_list_add(found, awake->ids[i]))
            return false;
    }
    return true;
}

static bool build_grid(const tl_world *world, tl_query_index *index) {
    const tl_id_list *awake = tl_list_awake(world->body_index);
    if (awake->capacity > index->capacity) {
        if (!TL_RESIZE(index->boxes, awake->capacity) || !TL_RESIZE(index->roles, awake->capacity) ||
            !TL_RESIZE(index->slots, awake->capacity))
            return false;
        index->capacity = awake->capacity;
    }
    for (uint32_t i = 0; i < awake->count; i++) {
        const tl_body *body = &world->bodies[awake->ids[i]];
        index->slots[i] = awake->ids[i];
        index->boxes[i] = tl_body_box(body);
        index->roles[i] = body->flags & TL_BODY_ENABLED ? TL_GRID_ACTIVE : TL_GRID_ABSENT;
    }
    tl_forget_changes(world->body_index);
    tl_spatial_hash_clear(&index->changed);
    return index->has_grid = tl_grid_build(&index->grid, index->boxes, index->roles, awake->count);
}

static bool search_awake(const tl_world *world, tl_query_index *index, tl_box box) {
    if (!index->has_grid && !build_grid(world, index)) return false;
    const tl_id_list *changed = &world->body_index->changed;
    for (uint32_t i = 0; i < changed->count; i++) {
        if (!tl_spatial_hash_put(&index->changed, changed->ids[i], tl_body_box(&world->bodies[changed->ids[i]])))
            return false;
    }
    tl_forget_changes(world->body_index);

    tl_id_list *found = &index->found;
    if (!tl_grid_query(&index->grid, box, found)) return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        uint32_t slot = found->ids[kept] = index->slots[found->ids[i]];
        kept += !tl_spatial_hash_has(&index->changed, slot);
    }
    found->count = kept;
    return tl_spatial_hash_query(&index->changed, box, found);
}

tl_id_list *tl_find_bodies(const tl_world *world, tl_xy low, tl_xy high) {
    tl_query_index *index = world->query_index;
    tl_id_list *found = &index->found;
    tl_box box = tl_finite_box_around(low, high);
    found->count = 0;
    if (world->filter) return tl_spatial_hash_query(&world->filter->places, box, found) ? found : NULL;
    bool scans = !index->has_grid && index->scan_count++ < SCANS_BEFORE_BUILDING;
    bool is_whole = (scans ? scan_awake(world, low, high, found) : search_awake(world, index, box)) &&
                    tl_spatial_hash_query(&world->body_index->statics, box, found) &&
                    tl_spatial_hash_query(&world->body_index->sleepers, box, found);
    return is_whole ? found : NULL;
}

void tl_query_index_free(tl_query_index *index) {
    tl_grid_free(&index->grid);
    free(index->boxes);
    free(index->roles);
    free(index->slots);
    tl_spatial_hash_free(&index->changed);
    free(index->found.ids);
    free(index->neighbours);
    tl_horizon_free(&index->horizon);
}
