/* Answers who is solid to whom. */
#include "core/compiler.h"
#include "physics/filter/colliders.h"

static bool admits(const tl_collider *collider, const tl_body *body) {
    return tl_categories_match(body->category, body->mask, collider->category, collider->mask);
}

/* Such a body looks far for a free place. What a callback may yet veto must not send it further, or through a wall. */
static bool is_leaving(const tl_body *body) { return body->solver_flags & (TL_SOLVER_FRESH | TL_SOLVER_STUCK); }

static TL_INLINE tl_pair_match match_pair(const tl_filter *filter, uint32_t a, uint32_t b) {
    tl_pair_match match = {.collider = TL_NO_INDEX};
    const tl_body *bodies = filter->world->bodies;
    if (a >= filter->slot_count || b >= filter->slot_count) return match;
    if (!tl_categories_match(bodies[a].category, bodies[a].mask, bodies[b].category, bodies[b].mask)) return match;

    uint32_t given = 0;
    tl_collider_walk walk = tl_walk_colliders(filter, a, TL_COLLIDER_SOLID);
    for (const tl_collider *collider; (collider = tl_next_collider(filter, &walk));) {
        if (collider->flags & TL_COLLIDER_TILES) continue;
        uint32_t rank = tl_filter_rank(filter, walk.opposite, b);
        if (rank == TL_NO_INDEX) continue;
        bool is_in_order =
            collider->first == collider->second ? tl_filter_rank(filter, walk.opposite, a) < rank : walk.is_first;
        if (!admits(collider, &bodies[is_in_order ? a : b])) continue;
        uint32_t verdict = tl_verdicts_get(&filter->verdicts, tl_key_for(collider, a, b));
        if (verdict & TL_VERDICT_VETOED) continue;
        bool is_sure = verdict & TL_VERDICT_ACCEPTED || !(collider->flags & TL_COLLIDER_ASKS);
        if (!is_sure && (is_leaving(&bodies[a]) || is_leaving(&bodies[b]))) continue;
        if (verdict & TL_ALL_SIDES) given = verdict & TL_ALL_SIDES;
        if (walk.index < match.collider) match = (tl_pair_match){walk.index, is_in_order, verdict, TL_ALL_SIDES};
    }
    if (given) match.sides = a < b ? given : tl_opposite_sides(given);
    return match;
}

tl_pair_match tl_filter_match_pair(const tl_filter *filter, uint32_t a, uint32_t b) { return match_pair(filter, a, b); }

uint32_t tl_filter_pair(const tl_filter *filter, uint32_t a, uint32_t b) {
    /* A floor may be in thousands of colliders, and what stands on it in few. */
    bool swaps = filter->world->bodies[a].flags & TL_BODY_STATIC;
    uint32_t sides = match_pair(filter, swaps ? b : a, swaps ? a : b).sides;
    return swaps ? tl_opposite_sides(sides) : sides;
}

/* The number lists the groups that are solid to the body, if they are few and it is in none of them. */
uint64_t tl_filter_horde(const tl_filter *filter, uint32_t body) {
    if (body >= filter->slot_count) return 0;
    uint64_t groups = 1;
    tl_collider_walk walk = tl_walk_colliders(filter, body, TL_COLLIDER_SOLID);
    for (const tl_collider *collider; (collider = tl_next_collider(filter, &walk));) {
        if (collider->flags & TL_COLLIDER_TILES) continue;
        if (groups >> 48 || walk.opposite >> 15 || tl_filter_rank(filter, walk.opposite, body) != TL_NO_INDEX) return 0;
        groups = groups << 15 | walk.opposite;
    }
    return groups;
}

uint32_t tl_filter_match_tile(const tl_filter *filter, uint32_t body, uint32_t layer, int32_t column, int32_t row,
                              uint32_t *out_bits) {
    uint32_t first = TL_NO_INDEX;
    uint32_t cell = tl_cell_number(&filter->layers[layer], column, row);
    tl_collider_walk walk = tl_walk_colliders(filter, body, TL_COLLIDER_SOLID | TL_COLLIDER_TILES);
    for (const tl_collider *collider; (collider = tl_next_collider(filter, &walk));) {
        if (collider->second != layer || walk.index > first || !admits(collider, &filter->world->bodies[body]))
            continue;
        if (tl_verdicts_get(&filter->verdicts, tl_key_for(collider, body, cell)) & TL_VERDICT_VETOED) continue;
        tl_tile_details details;
        uint32_t bits = tl_filter_read_tile(filter, walk.index, column, row, &details);
        if (!(bits & TL_ALL_SIDES)) continue;
        first = walk.index;
        *out_bits = bits;
    }
    return first;
}

tl_xy tl_filter_belt(const tl_filter *filter, uint32_t body, uint32_t layer, int32_t column, int32_t row) {
    tl_xy least = {0, 0}, most = {0, 0};
    if (!(filter->collider_flags & TL_COLLIDER_BELTS)) return least;
    tl_collider_walk walk = tl_walk_colliders(filter, body, TL_COLLIDER_BELTS);
    for (const tl_collider *collider; (collider = tl_next_collider(filter, &walk));) {
        tl_tile_details details;
        if (collider->second != layer || !tl_host_read_tile(filter->owner, walk.index, column, row, &details)) continue;
        least = tl_xy_min(least, details.belt);
        most = tl_xy_max(most, details.belt);
    }
    return least + most;
}

bool tl_filter_is_near_shape(const tl_filter *filter, uint32_t collider, int32_t column, int32_t row,
                             tl_xy circle_size) {
    const tl_tile_layer *layer = &filter->layers[filter->colliders[collider].second];
    if (!layer->has_shapes) return false;
    int32_t reach = tl_round_reach(circle_size, layer->largest_tile);
    for (int32_t y = row - reach; y <= row + reach; y++) {
        for (int32_t x = column - reach; x <= column + reach; x++) {
            tl_tile_details details;
            if ((uint32_t)x < layer->columns && (uint32_t)y < layer->rows &&
                tl_filter_read_tile(filter, collider, x, y, &details) & TL_TILE_SHAPED)
                return true;
        }
    }
    return false;
}

typedef struct tile_search {
    tl_filter *filter;
    uint32_t body;
    tl_xy low, high;
    uint32_t count;
} tile_search;

/* Lists one collider's tiles, by all their sides or by their faces alone. Returns false when memory runs out. */
static bool list_tiles(tile_search *search, uint32_t index, bool by_faces, bool *out_is_inside) {
    tl_filter *filter = search->filter;
    const tl_collider *collider = &filter->colliders[index];
    const tl_tile_layer *layer = &filter->layers[collider->second];
    const tl_body *body = &filter->world->bodies[search->body];
    tl_xy motion = tl_layer_motion(layer, filter->span);
    tl_xy low = tl_xy_min(search->low, search->low + motion), high = tl_xy_max(search->high, search->high + motion);
    tl_tile_range range = tl_layer_range(layer, low, high);
    for (int32_t row = range.first[TL_Y]; row <= range.last[TL_Y]; row++) {
        for (int32_t column = range.first[TL_X]; column <= range.last[TL_X]; column++) {
            tl_tile_details details;
            uint32_t bits = tl_filter_read_tile(filter, index, column, row, &details);
            if (!(bits & TL_ALL_SIDES)) continue;
            tl_xy corner = tl_layer_corner(layer, column, row);
            const tl_outline *outline = tl_outline_of_tile(bits, &details);
            tl_xy overhang = outline ? layer->overhang : (tl_xy){0, 0};
            if (!tl_xy_all((corner - overhang <= high) & (corner + details.size + overhang >= low))) continue;
            tl_verdict_key key = tl_key_for(collider, search->body, tl_cell_number(layer, column, row));
            uint32_t verdict = tl_verdicts_get(&filter->verdicts, key);
            if (verdict & TL_VERDICT_VETOED) continue;

            bool is_sure =
                verdict & TL_VERDICT_ACCEPTED || !(collider->flags & TL_COLLIDER_ASKS || bits & TL_TILE_ASKS);
            if (!is_sure && is_leaving(body)) continue;
            bool is_round = body->flags & TL_BODY_CIRCLE &&
                            (outline || tl_filter_is_near_shape(filter, index, column, row, body->size));
            tl_shape start = {body->anchor, body->size, is_round ? tl_body_radius(body) : 0};
            double depth = outline ? 0 : tl_depth(start, (tl_shape){corner - motion, details.size, 0});
            *out_is_inside |= is_sure && (bits & TL_ALL_SIDES) == TL_ALL_SIDES && depth > TL_LODGED;
            if (by_faces && !outline) bits &= bits >> TL_TILE_FACES_SHIFT;
            if (!(bits & TL_ALL_SIDES)) continue;
            if (!TL_RESERVE(filter->tiles, filter->tile_capacity, search->count + 1)) return false;
            filter->tiles[search->count++] = (tl_solid_tile){
                .start = corner - motion,
                .goal = corner,
                .size = details.size,
                .belt = tl_filter_belt(filter, search->body, collider->second, column, row),
                .sides = bits & TL_ALL_SIDES,
                .given_side = verdict & TL_ALL_SIDES ? verdict & TL_ALL_SIDES : TL_ALL_SIDES,
                .map = collider->second,
                .column = column,
                .row = row,
                .outline = outline,
                .is_round = is_round,
            };
        }
    }
    return true;
}

const tl_solid_tile *tl_filter_tiles(tl_filter *filter, uint32_t body, tl_xy low, tl_xy high, uint32_t *out_count) {
    tile_search search = {filter, body, low, high, 0};
    *out_count = 0;
    if (!TL_RESERVE(filter->tiles, filter->tile_capacity, 1)) return NULL;
    if (body >= filter->slot_count) return filter->tiles;

    tl_collider_walk walk = tl_walk_colliders(filter, body, TL_COLLIDER_SOLID | TL_COLLIDER_TILES);
    for (const tl_collider *collider; (collider = tl_next_collider(filter, &walk));) {
        if (!admits(collider, &filter->world->bodies[body])) continue;
        uint32_t first = search.count;
        bool is_inside = false;
        if (!list_tiles(&search, walk.index, false, &is_inside)) return NULL;
        if (!is_inside || is_leaving(&filter->world->bodies[body])) continue;
        /* A body that may stay inside a wall is not stopped by the seams within it. */
        search.count = first;
        if (!list_tiles(&search, walk.index, true, &is_inside)) return NULL;
    }
    *out_count = search.count;
    return filter->tiles;
}
