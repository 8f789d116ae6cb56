#include "physics/scenery/map_index.h"

#include <stdlib.h>

const tl_map_index *tl_map_index_of(const tl_world *world) {
    tl_map_index *index = world->map_index;
    if (index->is_current) return index;
    if (!TL_RESERVE(index->found.ids, index->found.capacity, world->map_count)) return NULL;

    tl_spatial_hash_clear(&index->places);
    index->least_belt = index->greatest_belt = (tl_xy){0, 0};
    for (uint32_t slot = 0; slot < world->map_count; slot++) {
        const tl_tilemap *map = &world->maps[slot];
        if (map->tiles == NULL) continue;
        tl_box place = tl_finite_box_around(map->origin - map->overhang,
                                            map->origin + tl_tilemap_counts(map) * map->tile_size + map->overhang);
        if (!tl_spatial_hash_put(&index->places, slot, place)) return NULL;
        for (uint32_t i = 0; i < map->kind_count; i++) {
            index->least_belt = tl_xy_min(index->least_belt, tl_xy_of(map->kinds[i].belt));
            index->greatest_belt = tl_xy_max(index->greatest_belt, tl_xy_of(map->kinds[i].belt));
        }
    }
    index->is_current = true;
    return index;
}

const tl_id_list *tl_find_maps(const tl_world *world, tl_box box) {
    tl_map_index *index = world->map_index;
    index->found.count = 0;
    if (!tl_map_index_of(world) || !tl_spatial_hash_query(&index->places, box, &index->found)) return NULL;
    tl_id_list_sort(&index->found);
    return &index->found;
}

void tl_map_index_free(tl_map_index *index) {
    tl_spatial_hash_free(&index->places);
    free(index->found.ids);
}
