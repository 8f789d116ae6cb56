/* Looks up the tiles near a body: belts under it carry it, and solid or touching ones become scenery. */
#include "core/compiler.h"
#include "geometry/tile_range.h"
#include "physics/filter.h"
#include "physics/solver/solver.h"

enum { MOST_TILES_AT_ONCE = 1 << 16 };

enum { TL_TILE_TOUCHES = 1 << 4, TL_TILE_FRESH = 1 << 5 };

typedef struct tl_tile_rule {
    tl_xy belt;
    uint32_t flags;
} tl_tile_rule;

static inline tl_xy tile_counts(const tl_tilemap *map) { return (tl_xy){(int32_t)map->columns, (int32_t)map->rows}; }

static inline tl_tile_range tiles_under(const tl_tilemap *map, tl_box box) {
    return tl_tiles_under(map->origin, map->tile_size, tile_counts(map), tl_box_low(box), tl_box_high(box));
}

static inline bool holds(const int32_t first[2], const int32_t last[2], int32_t column, int32_t row) {
    return column >= first[TL_X] && column <= last[TL_X] && row >= first[TL_Y] && row <= last[TL_Y];
}

static inline tl_tile_rule rule_for(const tl_tilemap *map, uint32_t category, int32_t column, int32_t row) {
    tl_tile_rule rule = {0};
    const tl_tile_kind *kind = tl_tilemap_kind_at(map, column, row);
    if (kind == NULL) return rule;
    if (kind->carries & category) rule.belt = (tl_xy){kind->belt.x, kind->belt.y};
    if (kind->touches & category) rule.flags = TL_TILE_TOUCHES;
    if (kind->blocks & category) {
        rule.flags |= kind->solid_sides & TL_ALL_SIDES;
        if (holds(map->edited_first, map->edited_last, column, row)) rule.flags |= TL_TILE_FRESH;
    }
    return rule;
}

TL_COLD static void meet_tile(tl_solver *solver, uint32_t index, uint32_t map_slot, int32_t column, int32_t row,
                              tl_tile_rule rule, bool ride_belts) {
    const tl_tilemap *map = &solver->world->maps[map_slot];
    const tl_node *body = &solver->nodes[index];
    tl_xy position = map->origin + (tl_xy){column, row} * map->tile_size;
    bool is_belt = tl_xy_any(rule.belt != 0);
    uint32_t flags = rule.flags & TL_ALL_SIDES;
    if (flags == 0) {
        tl_xy depths = tl_xy_min(body->start + body->size - position, position + map->tile_size - body->start);
        if (is_belt && ride_belts && tl_xy_all(depths > TL_GRAZE))
            tl_solver_add_carry(solver, index, rule.belt * solver->dt);
        if (!(rule.flags & TL_TILE_TOUCHES)) return;
        flags = TL_BODY_SENSOR;
    } else if (is_belt) {
        flags |= TL_NODE_CARRIER;
    }
    if (rule.flags & TL_TILE_TOUCHES) flags |= TL_NODE_TOUCHES;

    tl_node tile = {position,
                    position,
                    map->tile_size,
                    .belt = rule.belt,
                    .flags = flags,
                    .slot = map_slot,
                    .generation = map->generation,
                    .column = column,
                    .row = row};
    if (rule.flags & TL_TILE_FRESH) tile.solver_flags = TL_SOLVER_FRESH;
    tl_solver_add_scenery(solver, index, tile, TL_ALL_SIDES);
}

static bool list_filtered_tiles(tl_solver *solver, uint32_t index, tl_box box, const tl_box *known) {
    uint32_t count = 0;
    const tl_solid_tile *tiles =
        tl_filter_tiles(solver->world->filter, solver->nodes[index].slot, tl_box_low(box), tl_box_high(box), &count);
    if (tiles == NULL) solver->failed = true;
    for (uint32_t i = 0; tiles != NULL && i < count; i++) {
        const tl_solid_tile *tile = &tiles[i];
        tl_node node = {tile->start,
                        tile->goal,
                        tile->size,
                        .belt = tile->belt,
                        .flags = (tile->sides & TL_ALL_SIDES) | TL_NODE_LAYER,
                        .slot = tile->map,
                        .generation = tl_filtered_map_id(solver->world, tile->map).generation,
                        .column = tile->column,
                        .row = tile->row};
        tl_box swept =
            tl_box_between(tl_xy_min(tile->start, tile->goal), tl_xy_max(tile->start, tile->goal) + tile->size);
        if (!tl_boxes_touch(swept, box) || (known && tl_boxes_touch(swept, *known))) continue;
        if (tl_xy_any((tile->belt != 0) | (tile->goal != tile->start))) node.flags |= TL_NODE_CARRIER;
        tl_solver_add_scenery(solver, index, node, tile->given_side);
    }
    return true;
}

TL_NOINLINE bool tl_solver_list_tiles(tl_solver *solver, uint32_t index, tl_box box, const tl_box *known,
                                      bool ride_belts) {
    const tl_world *world = solver->world;

    uint32_t category = solver->nodes[index].category;
    uint32_t node_limit = solver->node_count + MOST_TILES_AT_ONCE;
    if (solver->nodes[index].flags & TL_BODY_STATIC) return true;
    if (world->filter) return list_filtered_tiles(solver, index, box, known);

    for (uint32_t m = 0; m < world->map_count; m++) {
        const tl_tilemap *map = &world->maps[m];
        if (map->generation == 0 || !map->tiles) continue;
        tl_tile_range range = tiles_under(map, box);
        tl_tile_range skipped = known ? tiles_under(map, *known) : TL_NO_TILES;
        for (int32_t row = range.first[TL_Y]; row <= range.last[TL_Y]; row++) {
            for (int32_t column = range.first[TL_X]; column <= range.last[TL_X]; column++) {
                if (holds(skipped.first, skipped.last, column, row)) continue;
                tl_tile_rule rule = rule_for(map, category, column, row);
                if (rule.flags == 0 && !tl_xy_any(rule.belt != 0)) continue;
                if (solver->node_count >= node_limit) return false;
                meet_tile(solver, index, m, column, row, rule, ride_belts);
            }
        }
    }
    return true;
}

/* Turns a reach into the columns and rows that its body could touch, whichever of a map's belts carried it. */
typedef struct tile_ruler {
    tl_box offset, scale, last;
} tile_ruler;

TL_COLD static tile_ruler ruler_for(tl_world *world, double dt) {
    const tl_tilemap *map = world->maps;
    if (!world->knows_belts) {
        world->knows_belts = true;
        world->belts[0] = world->belts[1] = (tl_xy){0, 0};
        for (uint32_t i = 0; i < map->kind_count; i++) {
            world->belts[0] = tl_xy_min(world->belts[0], tl_xy_of(map->kinds[i].belt));
            world->belts[1] = tl_xy_max(world->belts[1], tl_xy_of(map->kinds[i].belt));
        }
    }
    tl_xy low = world->belts[0] * dt;
    tl_xy high = world->belts[1] * dt;
    /* More than single precision can lose anywhere on the map. */
    tl_xy margin = (tl_xy_abs(map->origin) + tile_counts(map) * map->tile_size + high - low + 64) * 0x1p-20;
    tl_xy scale = 1 / map->tile_size;
    tl_xy last = tl_xy_min(tile_counts(map), (tl_xy){0x1p22, 0x1p22});
    return (tile_ruler){tl_box_between(low - margin - map->origin, high + margin - map->origin),
                        tl_box_between(scale, scale), tl_box_between(last, last)};
}

/*
 * Returns the number of the tiles that a reach can come to, if they are at most two each way and all the same. Most
 * are, and this needs no loop. Otherwise it returns TL_NONE.
 */
static TL_INLINE uint32_t sole_number(const tl_tilemap *map, const tile_ruler *ruler, tl_box reach) {
    tl_box place = (reach + ruler->offset) * ruler->scale;
    if (tl_lane_bits((place >= 0) & (place < ruler->last)) != 15) return TL_NONE;
    tl_lanes cells = tl_box_floor(place);
    const uint16_t *top = map->tiles + (size_t)cells[1] * map->columns;
    const uint16_t *bottom = map->tiles + (size_t)cells[3] * map->columns;
    uint32_t number = top[cells[0]];
    uint32_t spans = (uint32_t)((cells[2] - cells[0]) | (cells[3] - cells[1]));
    if (spans >> 1 | (number ^ top[cells[2]]) | (number ^ bottom[cells[0]]) | (number ^ bottom[cells[2]]))
        return TL_NONE;
    return number;
}

static TL_INLINE bool does_nothing(const tl_tilemap *map, uint32_t number) {
    if (number >= map->kind_count) return true;
    const tl_tile_kind *kind = &map->kinds[number];
    return !(kind->blocks | kind->touches) && !tl_xy_any(tl_xy_of(kind->belt) != 0);
}

/* Lists as met the bodies that tiles may do something to, and notes their sole numbers. With no `map`, none has one. */
TL_NOINLINE static void find_bodies_on_tiles(tl_solver *solver, const tl_tilemap *map, const tile_ruler *ruler) {
    uint8_t *states = solver->states;
    uint32_t *met = solver->met;
    uint32_t met_count = solver->met_count;
    for (uint32_t i = 0, count = solver->body_count; i < count; i++) {
        uint32_t state = states[i];
        if (state & (TL_STATE_ASLEEP | TL_STATE_ABSENT)) continue;
        uint32_t number = map ? sole_number(map, ruler, solver->reach[i]) : TL_NONE;
        solver->sole_numbers[i] = number;
        if (number == TL_NONE ? solver->roles[i] == TL_GRID_PASSIVE : does_nothing(map, number)) continue;
        met[met_count] = i;
        met_count += ~state & TL_STATE_MET;
        states[i] = (uint8_t)(state | TL_STATE_MET);
    }
    solver->met_count = met_count;
}

/* Carries the met bodies from `first` on while their tiles do no more than that. Returns where it stopped. */
TL_NOINLINE static uint32_t ride_plain_tiles(tl_solver *solver, const tl_tilemap *map, uint32_t first) {
    for (uint32_t i = first, count = solver->met_count; i < count; i++) {
        uint32_t index = solver->met[i];
        uint32_t number = solver->sole_numbers[index];
        if (number == TL_NONE) return i;
        if (number >= map->kind_count) continue;
        tl_node *node = &solver->nodes[index];
        const tl_tile_kind *kind = &map->kinds[number];
        if ((kind->blocks | kind->touches) & node->category) return i;
        tl_xy carry = tl_xy_of(kind->belt) * solver->dt;
        if (!(kind->carries & node->category) || !tl_xy_any(carry != 0)) continue;
        tl_add_carry(node, &solver->extras[index], carry);
        solver->reach[index] = tl_swept_box(node);
    }
    return solver->met_count;
}

TL_NOINLINE static void meet_any_tiles(tl_solver *solver, uint32_t index) {
    uint32_t node_count = solver->node_count;
    uint32_t pair_count = solver->pair_count;
    while (!tl_solver_list_tiles(solver, index, solver->reach[index], NULL, true)) {
        /* It sweeps more solid tiles than it can be shown at once, so it goes less far. */
        tl_node *node = &solver->nodes[index];
        tl_xy motion = node->goal - node->start;
        if (!tl_xy_any(tl_xy_abs(motion) > node->size + 1)) break;
        node->goal = node->start + motion * 0.25;
        solver->reach[index] = tl_swept_box(node);
        solver->node_count = node_count;
        solver->pair_count = pair_count;
    }
    if (!(solver->nodes[index].flags & TL_NODE_CARRIED)) return;
    tl_box known = solver->reach[index];
    solver->reach[index] = tl_box_union(known, tl_swept_box(&solver->nodes[index]));
    tl_solver_list_tiles(solver, index, solver->reach[index], &known, false);
}

void tl_solver_meet_tiles(tl_solver *solver) {
    const tl_world *world = solver->world;
    const tl_tilemap *map =
        !world->filter && world->map_count == 1 && world->maps[0].tiles != NULL ? world->maps : NULL;
    tile_ruler ruler = map ? ruler_for(solver->world, solver->dt) : (tile_ruler){0};
    uint32_t first_met = solver->met_count;
    find_bodies_on_tiles(solver, map, &ruler);
    tl_solver_read_met(solver, first_met);
    for (uint32_t i = 0; (i = ride_plain_tiles(solver, world->maps, i)) < solver->met_count; i++)
        meet_any_tiles(solver, solver->met[i]);
}
