#include <math.h>

#include "physics/query/query.h"

static bool is_valid(const tl_area *area) {
    tl_xy size = area->high - area->low;
    return tl_xy_all((size >= 0) & (size < INFINITY)) && area->radius >= 0 && area->radius < INFINITY;
}

static tl_shape shape_of(const tl_area *area) {
    return (tl_shape){area->low - area->radius, area->high - area->low + 2 * area->radius, area->radius};
}

static bool overlaps(const tl_area *area, tl_xy low, tl_xy high, double radius) {
    if (area->radius + radius == 0) {
        /* The equality gives a point on a seam to exactly one of the two boxes. */
        return tl_xy_all((area->low < high) & ((low < area->high) | (low == area->low)));
    }
    return tl_depth(shape_of(area), (tl_shape){low, high - low, radius}) > 0;
}

static bool overlaps_outline(const tl_area *area, const tl_outline *outline, tl_xy origin) {
    tl_shape shape = shape_of(area);
    /* A point on a left or top edge counts, as it does in a box. */
    if (tl_xy_all(shape.size == 0)) shape.position += TL_ROUNDING;
    return tl_outline_depth(shape, outline, origin) > 0;
}

bool tl_area_meets_shape(const tl_world *world, uint32_t slot, tl_xy position, const tl_area *area) {
    const tl_outline *outline = world->bodies[slot].outline;
    return outline == NULL || overlaps_outline(area, outline, position);
}

static bool is_in_area(const tl_target *body, const tl_area *area) {
    if (body->outline) return overlaps_outline(area, body->outline, body->box.position);
    return overlaps(area, body->box.position, body->box.position + body->box.size, body->box.radius);
}

uint32_t tl_query_bodies(const tl_world *world, const tl_area *area, uint32_t mask, tl_body_id *out_ids,
                         uint32_t capacity) {
    if (!world || !is_valid(area)) return 0;
    tl_query query = tl_query_by_mask(world, mask);
    tl_target_search search;
    tl_begin_search(&search, &query, area->low - area->radius, area->high + area->radius,
                    TL_TARGET_BODIES | TL_TARGET_SENSORS);
    if (search.bodies) tl_id_list_sort(search.bodies);
    uint32_t count = 0;
    for (tl_target body; tl_next_target(&search, &body);) {
        if (!is_in_area(&body, area)) continue;
        if (out_ids && count < capacity) out_ids[count] = body.body;
        count++;
    }
    return count;
}

static bool is_wanted(const tl_tilemap *map, int32_t column, int32_t row, uint32_t blocking) {
    const tl_tile_kind *kind = tl_tilemap_kind_at(map, column, row);
    return blocking == 0 || (kind && (kind->blocks & blocking));
}

uint32_t tl_query_tiles(const tl_tilemap *map, const tl_area *area, uint32_t blocking, tl_cell *out_cells,
                        uint32_t capacity) {
    if (!map || !map->tiles || !is_valid(area)) return 0;

    /* A tile to spare on each side leaves the edges to the exact test, whichever way these divisions round. */
    tl_xy margin = map->tile_size + map->overhang + area->radius;
    tl_tile_range range =
        tl_tiles_under(map->origin, map->tile_size, tl_tilemap_counts(map), area->low - margin, area->high + margin);

    uint32_t count = 0;
    for (int32_t row = range.first[TL_Y]; row <= range.last[TL_Y]; row++) {
        for (int32_t column = range.first[TL_X]; column <= range.last[TL_X]; column++) {
            tl_xy cell = {column, row};
            tl_xy low = map->origin + cell * map->tile_size;
            tl_xy high = map->origin + (cell + 1) * map->tile_size;
            const tl_outline *outline = blocking != 0 ? tl_tilemap_shape_at(map, column, row) : NULL;
            if (!is_wanted(map, column, row, blocking) ||
                !(outline ? overlaps_outline(area, outline, low) : overlaps(area, low, high, 0)))
                continue;
            if (out_cells && count < capacity) out_cells[count] = (tl_cell){(uint32_t)column, (uint32_t)row};
            count++;
        }
    }
    return count;
}

static tl_area rect_area(tl_rect rect) {
    return (tl_area){{rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}, 0};
}

static tl_area circle_area(tl_vec2 center, double radius) {
    return (tl_area){{center.x, center.y}, {center.x, center.y}, radius};
}

uint32_t tl_world_query_rect(const tl_world *world, tl_rect rect, uint32_t mask, tl_body_id *out_ids,
                             uint32_t capacity) {
    tl_area area = rect_area(rect);
    return tl_query_bodies(world, &area, mask, out_ids, capacity);
}

uint32_t tl_world_query_circle(const tl_world *world, tl_vec2 center, double radius, uint32_t mask, tl_body_id *out_ids,
                               uint32_t capacity) {
    tl_area area = circle_area(center, radius);
    return tl_query_bodies(world, &area, mask, out_ids, capacity);
}

uint32_t tl_tilemap_query_rect(const tl_world *world, tl_tilemap_id id, tl_rect rect, uint32_t blocking,
                               tl_cell *out_cells, uint32_t capacity) {
    tl_area area = rect_area(rect);
    return tl_query_tiles(tl_tilemap_find(world, id), &area, blocking, out_cells, capacity);
}

uint32_t tl_tilemap_query_circle(const tl_world *world, tl_tilemap_id id, tl_vec2 center, double radius,
                                 uint32_t blocking, tl_cell *out_cells, uint32_t capacity) {
    tl_area area = circle_area(center, radius);
    return tl_query_tiles(tl_tilemap_find(world, id), &area, blocking, out_cells, capacity);
}
