/*
 * Tiles and bounds. Each one that a body can reach gets a node of its own for the length of a solve, so the rest of
 * the solver knows only pairs, and what is solid to one body says nothing about another.
 */
#include "core/array.h"
#include "core/compiler.h"
#include "physics/referee.h"
#include "physics/shape.h"

enum { MOST_TILES_AT_ONCE = 1 << 16 };

/* Returns the new node, or NULL when memory runs out. Moves the other nodes. */
static tl_node *add_scenery(tl_solver *solver, uint32_t body, tl_xy position, tl_xy size, uint32_t flags) {
    if (!TL_RESERVE(solver->nodes, solver->node_capacity, solver->node_count + 1)) {
        solver->failed = true;
        return NULL;
    }
    tl_node *node = &solver->nodes[solver->node_count];
    *node =
        (tl_node){.start = position, .goal = position, .size = size, .flags = flags | TL_NODE_TILE, .bead = TL_NONE};
    solver->node_flags |= flags;
    tl_solver_add_pair(solver, body, solver->node_count++);
    return node;
}

/* The closed sides, as lines. A body too large for them keeps to the left and the top. */
static void bounds_lines(const tl_solver *solver, const tl_node *node, tl_xy *low, tl_xy *high) {
    *low = (tl_xy){-__builtin_inf(), -__builtin_inf()};
    *high = -*low;
    if (!(node->flags & TL_BODY_BOUNDED)) return;
    const tl_world_settings *settings = &solver->world->settings;
    const tl_body *body = tl_node_body(solver, node);
    bool own = node->flags & TL_BODY_OWN_BOUNDS;
    *low = tl_xy_max(*low, tl_xy_min(own ? body->bounds_min : settings->bounds_min, solver->side_limits[0]));
    *high = tl_xy_min(*high, tl_xy_max(own ? body->bounds_max : settings->bounds_max, solver->side_limits[1]));
    *high = tl_xy_max(*high, *low + node->size);
}

TL_NOINLINE void tl_solver_bounds(const tl_solver *solver, const tl_node *node, tl_xy *low, tl_xy *high) {
    bounds_lines(solver, node, low, high);
    *high -= node->size;
}

TL_NOINLINE void tl_solver_list_bounds(tl_solver *solver, uint32_t index) {
    tl_xy lines[2];
    bounds_lines(solver, &solver->nodes[index], &lines[0], &lines[1]);
    tl_box reach = solver->reach[index];
    uint32_t touched = (reach[0] <= lines[0][TL_X] ? TL_SIDE_LEFT : 0) |
                       (reach[2] >= lines[1][TL_X] ? TL_SIDE_RIGHT : 0) |
                       (reach[1] <= lines[0][TL_Y] ? TL_SIDE_UP : 0) | (reach[3] >= lines[1][TL_Y] ? TL_SIDE_DOWN : 0);
    touched &= ~solver->nodes[index].listed_bounds;
    solver->nodes[index].listed_bounds |= touched;
    for (; touched; touched &= touched - 1) {
        int side = __builtin_ctz(touched);
        int axis = side / 2;
        tl_xy position = {-2 * TL_FARTHEST, -2 * TL_FARTHEST};
        tl_xy size = position * -2;
        position[axis] = lines[side % 2][axis];
        size[axis] = 0;
        add_scenery(solver, index, position, size, TL_NODE_BOUNDS | tl_opposite_sides(1u << side));
    }
}

typedef struct tile_range {
    int32_t first[2], last[2];
} tile_range;

static inline tile_range tiles_under(const tl_tilemap *map, tl_box box) {
    tl_xy count = {map->columns, map->rows};
    /* Adding one keeps the values above zero, where truncating rounds down. The order turns NaN into no tiles. */
    tl_xy first = tl_xy_max((tl_xy){0, 0}, tl_xy_min(count, ((tl_xy){box[0], box[1]} - map->origin) / map->tile_size));
    tl_xy end =
        tl_xy_min(count, tl_xy_max((tl_xy){0, 0}, ((tl_xy){box[2], box[3]} - map->origin) / map->tile_size + 1));
    return (tile_range){{(int32_t)first[TL_X], (int32_t)first[TL_Y]}, {(int32_t)end[TL_X] - 1, (int32_t)end[TL_Y] - 1}};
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

static void meet_tile(tl_solver *solver, uint32_t index, uint32_t map_slot, int32_t column, int32_t row,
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

    tl_node *tile = add_scenery(solver, index, position, map->tile_size, flags);
    if (tile == NULL) return;
    tile->slot = map_slot;
    tile->column = column;
    tile->row = row;
    tile->belt = rule.belt;
    if (rule.flags & TL_TILE_FRESH) tile->memory = TL_MEMORY_FRESH;
}

TL_NOINLINE bool tl_solver_list_tiles(tl_solver *solver, uint32_t index, tl_box box, const tl_box *known,
                                      bool ride_belts) {
    const tl_world *world = solver->world;
    uint32_t slot = solver->nodes[index].slot;
    uint32_t category = solver->nodes[index].category;
    uint32_t node_limit = solver->node_count + MOST_TILES_AT_ONCE;
    if (solver->nodes[index].flags & TL_BODY_STATIC) return true;

    for (uint32_t m = 0; m < world->map_count; m++) {
        const tl_tilemap *map = &world->maps[m];
        if (map->generation == 0 || (world->referee ? !tl_referee_map(world->referee, slot, m) : !map->tiles)) continue;
        tile_range range = tiles_under(map, box);
        tile_range skipped = known ? tiles_under(map, *known) : (tile_range){{0, 0}, {-1, -1}};
        for (int32_t row = range.first[TL_Y]; row <= range.last[TL_Y]; row++) {
            for (int32_t column = range.first[TL_X]; column <= range.last[TL_X]; column++) {
                if (holds(skipped.first, skipped.last, column, row)) continue;
                tl_tile_rule rule = world->referee ? tl_referee_tile(world->referee, slot, m, column, row)
                                                   : rule_for(map, category, column, row);
                if (rule.flags == 0 && !tl_xy_any(rule.belt != 0)) continue;
                if (solver->node_count >= node_limit) return false;
                meet_tile(solver, index, m, column, row, rule, ride_belts);
            }
        }
    }
    return true;
}
