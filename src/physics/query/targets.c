#include "physics/query/targets.h"

#include "physics/query/query_index.h"
#include "physics/scenery/map_index.h"
#include "physics/scenery/tiles.h"

/* Gives a body's box, and returns its flags. A free slot has none. */
static uint32_t view_body(const tl_world *world, uint32_t slot, tl_shape *out) {
    tl_body *body = &world->bodies[slot];
    tl_body_view view = {body->position, body->size, body->flags, body->category, body->mask};
    if (world->filter && body->generation != 0) {
        tl_host_view_body(world->filter->owner, slot, &view);
        /* The filter reads these two from the body. */
        body->category = view.category;
        body->mask = view.mask;
    }
    *out = (tl_shape){view.position, view.size,
                      view.flags & TL_BODY_CIRCLE ? tl_min(view.size[TL_X], view.size[TL_Y]) / 2 : 0};
    return view.flags;
}

tl_query tl_query_by_mask(const tl_world *world, uint32_t mask) {
    if (world && world->filter) tl_host_file_bodies(world->filter->owner, TL_NO_SLOT);
    return (tl_query){.world = world, .mask = mask, .viewer = TL_NO_SLOT};
}

bool tl_query_by_viewer(const tl_world *world, tl_body_id id, tl_query *out_query, tl_shape *out_shape) {
    const tl_body *body = tl_body_borrow(world, id);
    if (body == NULL) return false;
    if (world->filter) tl_host_file_bodies(world->filter->owner, id.slot);
    view_body(world, id.slot, out_shape);
    *out_query = (tl_query){.world = world, .mask = body->category, .viewer = id.slot};
    return true;
}

static bool is_named(const tl_query *query, uint32_t slot) {
    const tl_filter *filter = query->world->filter;
    for (uint32_t i = query->first_collider; i < query->end_collider; i++) {
        const tl_collider *collider = &filter->colliders[i];
        if (!(collider->flags & TL_COLLIDER_TILES) && tl_filter_rank(filter, collider->second, slot) != TL_NO_INDEX)
            return true;
    }
    return false;
}

static bool is_solid_to_viewer(const tl_query *query, uint32_t slot, uint32_t flags) {
    const tl_world *world = query->world;
    const tl_body *viewer = &world->bodies[query->viewer];
    if (slot == query->viewer) return false;
    if (!world->filter) return tl_bodies_match(&world->bodies[slot], viewer);
    return !(flags & viewer->flags & TL_BODY_STATIC) && tl_filter_pair(world->filter, query->viewer, slot);
}

static bool read_body(const tl_query *query, uint32_t slot, uint32_t kinds, tl_target *out) {
    bool has_colliders = query->end_collider != 0;
    if (has_colliders && !is_named(query, slot)) return false;
    const tl_body *body = &query->world->bodies[slot];
    tl_shape box;
    uint32_t flags = view_body(query->world, slot, &box);
    if (!(flags & TL_BODY_ENABLED) || (flags & TL_BODY_SENSOR && !(kinds & TL_TARGET_SENSORS))) return false;
    if (query->viewer != TL_NO_SLOT ? !is_solid_to_viewer(query, slot, flags)
                                    : !has_colliders && !(body->category & query->mask))
        return false;
    *out = (tl_target){box, flags & TL_BODY_STATIC ? body->outline : NULL, flags & TL_ALL_SIDES,
                       .body = {slot, body->generation}};
    return true;
}

tl_source_search tl_search_sources(const tl_query *query, tl_xy low, tl_xy high) {
    const tl_world *world = query->world;
    tl_source_search search = {.query = query, .next = query->first_collider};
    if (!world->filter) search.maps = tl_find_maps(world, tl_finite_box_around(low, high));
    else if (query->viewer != TL_NO_SLOT)
        search.colliders = tl_walk_colliders(world->filter, query->viewer, TL_COLLIDER_SOLID | TL_COLLIDER_TILES);
    return search;
}

static bool next_map(tl_source_search *search, tl_tile_source *out) {
    const tl_world *world = search->query->world;
    while (search->next < (search->maps ? search->maps->count : world->map_count)) {
        uint32_t slot = search->maps ? search->maps->ids[search->next] : search->next;
        const tl_tilemap *map = &world->maps[slot];
        search->next++;
        if (map->tiles == NULL) continue;
        *out = (tl_tile_source){.map = map,
                                .id = {slot, map->generation},
                                map->origin,
                                map->tile_size,
                                {map->columns, map->rows},
                                tl_xy_all(map->overhang == 0)};
        return true;
    }
    return false;
}

/* Returns TL_NO_INDEX after the last. */
static uint32_t next_layer_collider(tl_source_search *search) {
    const tl_query *query = search->query;
    const tl_filter *filter = query->world->filter;
    if (query->viewer == TL_NO_SLOT) {
        while (search->next < query->end_collider) {
            if (filter->colliders[search->next++].flags & TL_COLLIDER_TILES) return search->next - 1;
        }
        return TL_NO_INDEX;
    }
    const tl_body *viewer = &query->world->bodies[query->viewer];
    for (const tl_collider *collider; (collider = tl_next_collider(filter, &search->colliders));) {
        if (tl_categories_match(viewer->category, viewer->mask, collider->category, collider->mask))
            return search->colliders.index;
    }
    return TL_NO_INDEX;
}

bool tl_next_source(tl_source_search *search, tl_tile_source *out) {
    const tl_world *world = search->query->world;
    if (!world->filter) return next_map(search, out);
    uint32_t collider = next_layer_collider(search);
    if (collider == TL_NO_INDEX) return false;
    uint32_t number = world->filter->colliders[collider].second;
    const tl_tile_layer *layer = &world->filter->layers[number];
    tl_xy step = layer->column_step + layer->row_step;
    bool is_grid =
        layer->is_orthogonal && tl_xy_all((layer->largest_tile == step) & (layer->overhang == 0) & (step > 0));
    *out = (tl_tile_source){
        NULL,   layer, collider, tl_filtered_map_id(world, number), layer->origin, step, {layer->columns, layer->rows},
        is_grid};
    return true;
}

bool tl_read_target_tile(const tl_query *query, const tl_tile_source *source, int32_t column, int32_t row,
                         tl_target *out) {
    const tl_tilemap *map = source->map;
    bool is_circle = query->mover.radius > 0;
    if (map) {
        const tl_tile_kind *kind = tl_tilemap_kind_at(map, column, row);
        if (kind == NULL || !(kind->blocks & query->mask)) return false;
        *out = (tl_target){.box = {map->origin + (tl_xy){column, row} * map->tile_size, map->tile_size, 0},
                           .outline = tl_tilemap_shape_at(map, column, row),
                           .sides = kind->solid_sides,
                           .is_square = !is_circle || !tl_tile_is_near_shape(map, column, row, query->mover.size)};
    } else {
        const tl_filter *filter = query->world->filter;
        tl_tile_details details;
        uint32_t bits = tl_host_read_tile(filter->owner, source->collider, column, row, &details);
        if (!(bits & TL_ALL_SIDES)) return false;
        *out = (tl_target){.box = {tl_layer_corner(source->layer, column, row), details.size, 0},
                           .outline = tl_outline_of_tile(bits, &details),
                           .sides = bits & TL_ALL_SIDES,
                           .is_square = !is_circle || !tl_filter_is_near_shape(filter, source->collider, column, row,
                                                                               query->mover.size)};
    }
    out->is_square &= out->outline == NULL;
    out->map = source->id;
    out->cell = (tl_cell){(uint32_t)column, (uint32_t)row};
    return true;
}

void tl_begin_search(tl_target_search *search, const tl_query *query, tl_xy low, tl_xy high, uint32_t kinds) {
    *search = (tl_target_search){
        low, high, .kinds = kinds, .sources = {.query = query}, .range = TL_NO_TILES, .row = INT32_MAX};
    if (kinds & TL_TARGET_TILES) search->sources = tl_search_sources(query, low, high);
    bool names_bodies = query->end_collider == 0;
    for (uint32_t i = query->first_collider; i < query->end_collider; i++)
        names_bodies |= !(query->world->filter->colliders[i].flags & TL_COLLIDER_TILES);
    if (!(kinds & TL_TARGET_BODIES) || !names_bodies) return;
    search->bodies = tl_find_bodies(query->world, low, high);
    search->end_body = search->bodies ? search->bodies->count : query->world->slot_count;
}

void tl_search_source(tl_target_search *search, const tl_tile_source *source) {
    const tl_tilemap *map = source->map;
    search->source = *source;
    search->range =
        map ? tl_tiles_under(map->origin, map->tile_size, tl_tilemap_counts(map),
                             search->low - map->overhang - TL_GRAZE, search->high + map->overhang + TL_GRAZE)
            : tl_layer_range(source->layer, search->low, search->high);
    search->column = search->range.first[TL_X];
    search->row = tl_tile_range_is_empty(search->range) ? INT32_MAX : search->range.first[TL_Y];
}

static bool next_tile(tl_target_search *search, tl_target *out) {
    for (; search->row <= search->range.last[TL_Y]; search->row++, search->column = search->range.first[TL_X]) {
        while (search->column <= search->range.last[TL_X]) {
            if (tl_read_target_tile(search->sources.query, &search->source, search->column++, search->row, out))
                return true;
        }
    }
    return false;
}

bool tl_next_target(tl_target_search *search, tl_target *out) {
    while (search->next_body < search->end_body) {
        uint32_t index = search->next_body++;
        if (read_body(search->sources.query, search->bodies ? search->bodies->ids[index] : index, search->kinds, out))
            return true;
    }
    while (!next_tile(search, out)) {
        tl_tile_source source;
        if (!(search->kinds & TL_TARGET_TILES) || !tl_next_source(&search->sources, &source)) return false;
        tl_search_source(search, &source);
    }
    return true;
}

bool tl_target_holds(const tl_target *target, tl_xy point) {
    if (target->outline == NULL) return tl_depth((tl_shape){point, {0, 0}, 0}, target->box) > 0;
    /* The cuts between pieces are vertical, so a point on one is inside if there is a piece on each side of it. */
    for (int way = -1; way <= 1; way += 2) {
        tl_shape beside = {point + (tl_xy){way * TL_ROUNDING, 0}, {0, 0}, 0};
        if (!(tl_outline_depth(beside, target->outline, target->box.position) > 0)) return false;
    }
    return true;
}
