/* Belts and currents, which move a body without changing its velocity. */
#include "arcade/stages.h"

/* How far from a body's side, in pixels, the belts that it is against are looked for. */
#define BESIDE 1e-4

/* Of all the belts that carry a body in a step, the strongest in each direction counts once. */
static void carry(tl_arcade *arcade, uint32_t slot, tl_xy velocity, double dt) {
    tl_xy distance = velocity * dt;
    if (!tl_xy_any(distance != 0) || !tl_xy_is_finite(distance)) return;
    tl_arcade_body *body = tl_with_details(arcade, slot);
    if (tl_is_immovable(body)) return;
    if (!(body->state & TL_STATE_CARRIED)) body->carry_low = body->carry_high = (tl_xy){0, 0};
    body->state |= TL_STATE_CARRIED;
    tl_xy before = body->carry_low + body->carry_high;
    body->carry_low = tl_xy_min(body->carry_low, distance);
    body->carry_high = tl_xy_max(body->carry_high, distance);
    tl_suspect(arcade, slot);
    tl_move_body(arcade, slot, body->position + (body->carry_low + body->carry_high - before));
}

static bool is_solid_tile(tl_arcade *arcade, uint32_t slot, uint32_t layer, int32_t column, int32_t row) {
    tl_collider_walk walk = tl_walk_colliders(&arcade->filter, slot, TL_COLLIDER_SOLID | TL_COLLIDER_TILES);
    for (const tl_collider *collider; (collider = tl_next_collider(&arcade->filter, &walk));) {
        tl_tile_details details;
        if (collider->second == layer &&
            tl_host_read_tile(arcade->filter.owner, walk.index, column, row, &details) & TL_ALL_SIDES) {
            return true;
        }
    }
    return false;
}

TL_NOINLINE void tl_ride_belts_under(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = &arcade->bodies[slot];
    if ((body->state & (TL_STATE_ENABLED | TL_STATE_STATIC)) != TL_STATE_ENABLED) return;
    tl_shape start = tl_box_at(body, tl_path_of(arcade, body)->from);
    tl_xy least = {0, 0}, most = {0, 0};
    tl_collider_walk walk = tl_walk_colliders(&arcade->filter, slot, TL_COLLIDER_BELTS);
    for (const tl_collider *collider; (collider = tl_next_collider(&arcade->filter, &walk));) {
        const tl_tile_layer *layer = &arcade->filter.layers[collider->second];
        tl_tile_range range = tl_layer_range(layer, start.position, start.position + start.size);
        for (int32_t row = range.first[TL_Y]; row <= range.last[TL_Y]; row++) {
            for (int32_t column = range.first[TL_X]; column <= range.last[TL_X]; column++) {
                tl_tile_details tile;
                uint32_t bits = tl_host_read_tile(arcade->filter.owner, walk.index, column, row, &tile);
                if (bits == 0) continue;
                if (tl_xy_all((least <= tile.belt) & (tile.belt <= most))) continue;
                tl_shape cell = {tl_layer_corner(layer, column, row), tile.size, 0};
                double depth = bits & TL_TILE_SHAPED ? tl_depth_in_outline(tl_with_details(arcade, slot),
                                                                           start.position, tile.outline, cell.position)
                                                     : tl_depth(start, cell);
                if (!(depth > TL_GRAZE)) continue;
                if (is_solid_tile(arcade, slot, collider->second, column, row)) continue;
                least = tl_xy_min(least, tile.belt);
                most = tl_xy_max(most, tile.belt);
            }
        }
    }
    /* Belts that cancel must do so to the bit, so they are not applied one after the other. */
    if (!tl_xy_any(least + most != 0)) return;
    carry(arcade, slot, least + most, arcade->step_time);
}

static tl_xy belt_of(tl_arcade *arcade, uint32_t slot, const tl_obstacle_view *obstacle) {
    if (obstacle->other != TL_NO_INDEX) return arcade->bodies[obstacle->other].surface_velocity;
    uint32_t layer = arcade->filter.colliders[obstacle->contact.collider].second;
    uint32_t columns = arcade->filter.layers[layer].columns, cell = obstacle->contact.other;
    return tl_filter_belt(&arcade->filter, slot, layer, (int32_t)(cell % columns), (int32_t)(cell / columns));
}

TL_NOINLINE void tl_ride_belts_beside(tl_arcade *arcade, uint32_t slot, uint32_t side) {
    tl_arcade_body *body = &arcade->bodies[slot];
    /* A body does not stand on a ceiling that it bumps. */
    if (tl_toward(tl_gravity_on(arcade, body), side) < 0) return;
    int axis = tl_axis_of(side);
    tl_xy low = body->position, high = body->position + body->size;
    double face = TL_ON(*(tl_is_high_side(side) ? &high : &low), axis);
    TL_ON(low, axis) = face - BESIDE;
    TL_ON(high, axis) = face + BESIDE;

    uint32_t first = tl_list_obstacles(arcade, slot, low, high, TL_FIND_ALL);
    for (uint32_t i = first; i < arcade->obstacle_count; i++) {
        if (arcade->obstacles[i].is_movable || arcade->obstacles[i].outline || !(arcade->obstacles[i].sides & side))
            continue;
        tl_xy belt = belt_of(arcade, slot, &arcade->obstacles[i]);
        TL_ON(belt, axis) = 0;
        if (tl_xy_any(belt != 0)) body->state |= TL_STATE_RIDDEN;
        carry(arcade, slot, belt, arcade->round.dt);
    }
    arcade->obstacle_count = first;
}

void tl_ride_current(tl_arcade *arcade, uint32_t slot, uint32_t current) {
    if (!tl_xy_any(tl_with_details(arcade, current)->surface_velocity != 0) || arcade->round.kind != TL_ROUND_STEP)
        return;
    tl_collider_walk walk = tl_walk_colliders(&arcade->filter, current, TL_COLLIDER_SOLID);
    if (tl_next_collider(&arcade->filter, &walk) == NULL)
        carry(arcade, slot, arcade->bodies[current].surface_velocity, arcade->step_time);
}

uint32_t tl_new_stack_side(const tl_arcade *arcade, const tl_arcade_body *body) {
    if (!tl_has_belts(arcade) && !arcade->filter.carries_stacks) return 0;
    double pull = tl_gravity_on(arcade, body)[TL_Y];
    if (!(pull * body->velocity[TL_Y] > 0)) return 0;
    return (pull > 0 ? TL_SIDE_DOWN : TL_SIDE_UP) & ~body->stopped_sides;
}
