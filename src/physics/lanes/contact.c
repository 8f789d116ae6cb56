#include "physics/lanes/contact.h"

#include <string.h>

#include "core/compiler.h"
#include "physics/filter/colliders.h"
#include "physics/scenery/bounds.h"
#include "physics/scenery/tile_ruler.h"

/* Beyond these it is cheaper to look for tiles when a rider moves. */
enum { MOST_MAPS = 4, MOST_TILES = 16 };

static bool does_nothing(const tl_tile_kind *kind, uint32_t category) {
    return !((kind->blocks | kind->touches) & category) && kind->belt.x == 0 && kind->belt.y == 0;
}

static inline bool is_clear_of(const tl_tilemap *map, const tl_tile_ruler *ruler, tl_box area, uint32_t category) {
    uint32_t number = tl_sole_tile_number(map, ruler, area);
    if (number != TL_MIXED_TILES) return number >= map->kind_count || does_nothing(&map->kinds[number], category);
    tl_box place = (area + ruler->offset) * ruler->scale;
    tl_lanes cells = tl_box_floor(tl_box_min(tl_box_max(place, (tl_box){0}), ruler->last - 1));
    if ((int64_t)(cells[2] - cells[0] + 1) * (cells[3] - cells[1] + 1) > MOST_TILES) return false;
    for (int32_t row = cells[1]; row <= cells[3]; row++) {
        for (int32_t column = cells[0]; column <= cells[2]; column++) {
            const tl_tile_kind *kind = tl_tilemap_kind_at(map, column, row);
            if (kind != NULL && !does_nothing(kind, category)) return false;
        }
    }
    return true;
}

static void rule_out_tiles(tl_lane_run *run, const tl_tilemap *map) {
    uint32_t kind = 0;
    while (kind < map->kind_count && does_nothing(&map->kinds[kind], TL_ALL_CATEGORIES)) kind++;
    if (kind == map->kind_count || map->columns == 0 || map->rows == 0) return;
    tl_tile_ruler ruler = tl_tile_ruler_for(map, (tl_xy){0, 0}, (tl_xy){0, 0});
    bool is_measured =
        tl_xy_all(map->overhang == 0) && (float)map->columns == ruler.last[0] && (float)map->rows == ruler.last[1];
    for (uint32_t i = 0; i < run->rider_count; i++) {
        tl_rider *rider = &run->riders[i];
        rider->is_clear &= is_measured && is_clear_of(map, &ruler, run->areas[i], rider->category);
    }
}

/* Sorts the grid's pairs into a list for each rider. */
static bool list_neighbours(tl_lane_run *run) {
    const tl_grid_pair *pairs = run->grid.pairs;
    uint32_t pair_count = run->grid.pair_count;
    uint32_t count = run->rider_count + run->others.count;
    uint32_t *firsts = run->first_neighbours;
    if (!TL_RESERVE(run->neighbours.ids, run->neighbours.capacity, 2 * pair_count + 1)) return false;
    memset(firsts, 0, (count + 1) * sizeof *firsts);
    for (uint32_t i = 0; i < pair_count; i++) firsts[pairs[i].a]++, firsts[pairs[i].b]++;
    for (uint32_t id = 0; id < count; id++) firsts[id + 1] += firsts[id];
    for (uint32_t i = 0; i < pair_count; i++) {
        run->neighbours.ids[--firsts[pairs[i].a]] = pairs[i].b;
        run->neighbours.ids[--firsts[pairs[i].b]] = pairs[i].a;
    }
    return true;
}

TL_NOINLINE bool tl_find_neighbours(tl_lane_run *run) {
    const tl_world *world = run->input.world;
    uint32_t count = run->rider_count + run->others.count;
    if (count >= run->area_capacity) {
        uint32_t capacity = count + count / 2 + 8;
        if (!TL_RESIZE(run->areas, capacity) || !TL_RESIZE(run->roles, capacity) ||
            !TL_RESIZE(run->first_neighbours, capacity))
            return false;
        run->area_capacity = capacity;
    }
    bool may_be_clear = !world->filter && world->map_count <= MOST_MAPS;
    tl_box interior = may_be_clear ? tl_bounds_interior(&world->settings) : TL_NO_BOX;
    for (uint32_t i = 0; i < run->rider_count; i++) {
        run->areas[i] = tl_rider_area(run, &run->riders[i]);
        run->riders[i].range = tl_rider_range(run, &run->riders[i]);
        run->riders[i].is_clear = tl_box_holds(interior, run->areas[i]);
    }
    for (uint32_t map = 0; map < world->map_count && may_be_clear; map++) rule_out_tiles(run, &world->maps[map]);
    for (uint32_t i = 0; i < run->others.count; i++) {
        const tl_body *body = &world->bodies[run->others.ids[i]];
        run->areas[run->rider_count + i] = tl_finite_box_around(body->anchor, body->anchor + tl_body_size(body));
    }
    memset(run->roles, TL_GRID_ACTIVE, run->rider_count);
    memset(run->roles + run->rider_count, TL_GRID_PASSIVE, run->others.count);
    run->grid.extra_pairs = run->rider_count * 64;
    return tl_grid_build(&run->grid, run->areas, run->roles, count) && tl_grid_find_pairs(&run->grid) &&
           list_neighbours(run);
}

/* A rider's move, and the nearest stop that has been found for it. */
typedef struct probe {
    tl_shape shape;
    uint32_t direction;
    int axis;
    double sign, target;
    bool is_hit;
    tl_lane_hit *hit;
} probe;

typedef enum lie { CLEAR, AHEAD, INSIDE } lie;

/* How a shape lies to the moving one. For one that is ahead, `out_position` is where the two would touch. */
static inline lie find_stop(const probe *p, tl_shape other, double *out_position) {
    tl_xy depths = tl_box_depths(p->shape, other);
    double cross_depth = p->axis == TL_X ? depths[TL_Y] : depths[TL_X];
    if (cross_depth <= TL_GRAZE) return CLEAR;
    tl_xy offsets = tl_center_offset(p->shape, other);
    if ((p->axis == TL_X ? offsets[TL_X] : offsets[TL_Y]) * p->sign < 0) return CLEAR;
    tl_xy flush = p->sign > 0 ? other.position - p->shape.size : other.position + other.size;
    *out_position = p->axis == TL_X ? flush[TL_X] : flush[TL_Y];
    double depth = p->axis == TL_X ? depths[TL_X] : depths[TL_Y];
    double radius = p->shape.radius + other.radius;
    if (radius > 0) {
        *out_position += p->sign * tl_corner_inset(radius, cross_depth);
        depth = tl_depth(p->shape, other);
    }
    return depth > TL_LODGED ? INSIDE : AHEAD;
}

static lie find_stop_at_outline(const probe *p, const tl_outline *outline, tl_xy origin, double *out_position) {
    double start = TL_ON(p->shape.position, p->axis);
    double distance = p->target - start;
    tl_xy motion = p->axis == TL_X ? (tl_xy){distance, 0} : (tl_xy){0, distance};
    double time = __builtin_inf();
    for (uint32_t i = 0; i < outline->piece_count; i++) {
        tl_hit hit;
        if (tl_solid_sweep(p->shape, motion, tl_piece_at(&outline->pieces[i], origin), &hit))
            time = tl_min(time, hit.time);
    }
    *out_position = start + distance * time;
    return time <= 1 ? AHEAD : CLEAR;
}

/* Of two stops in one place, the same wins in whichever order they are found. */
static inline bool is_nearer(const probe *p, double position, tl_obstacle obstacle, uint32_t slot) {
    double lead = (p->hit->position - position) * p->sign;
    if (lead != 0 || !p->is_hit) return lead >= 0;
    return obstacle != p->hit->obstacle ? obstacle > p->hit->obstacle : slot < p->hit->slot;
}

static inline void note_stop(probe *p, tl_lane_hit hit) {
    hit.direction = (uint8_t)p->direction;
    *p->hit = hit;
    p->is_hit = true;
}

/* Riders that lie inside each other part by the one in front going first. */
static bool must_let_go(const probe *p, tl_shape other, bool is_earlier) {
    tl_xy offsets = tl_xy_abs(tl_center_offset(p->shape, other));
    return tl_xy_any(offsets != 0) ? TL_ON(offsets, p->axis) > TL_ON(offsets, !p->axis) : is_earlier;
}

static bool are_solid(const tl_world *world, uint32_t slot, uint32_t other, uint32_t direction) {
    const tl_body *a = &world->bodies[slot];
    const tl_body *b = &world->bodies[other];
    if (!(b->flags & tl_opposite_sides(direction)) || (a->flags | b->flags) & TL_BODY_SENSOR) return false;
    return world->filter ? tl_filter_pair(world->filter, slot, other) != 0 : tl_bodies_match(a, b);
}

static void probe_bodies(const tl_lane_run *run, uint32_t index, probe *p) {
    const tl_world *world = run->input.world;
    for (uint32_t i = run->first_neighbours[index], end = run->first_neighbours[index + 1]; i < end; i++) {
        uint32_t id = run->neighbours.ids[i];
        bool is_rider = id < run->rider_count;
        uint32_t slot = is_rider ? run->riders[id].place.body.slot : run->others.ids[id - run->rider_count];
        const tl_body *body = &world->bodies[slot];
        tl_shape other = is_rider ? (tl_shape){run->riders[id].position, run->riders[id].size, 0}
                                  : (tl_shape){body->anchor, tl_body_size(body), 0};
        other.radius = is_rider ? run->riders[id].radius : tl_body_radius(body);
        double position = 0;
        lie found = !is_rider && body->outline ? find_stop_at_outline(p, body->outline, other.position, &position)
                                               : find_stop(p, other, &position);
        if (found == CLEAR || !is_nearer(p, position, TL_OBSTACLE_BODY, slot)) continue;
        if (found == INSIDE && !(is_rider && must_let_go(p, other, id < index))) continue;
        if (are_solid(world, run->riders[index].place.body.slot, slot, p->direction))
            note_stop(p, (tl_lane_hit){position, is_rider ? id : TL_NO_RIDER, slot, .obstacle = TL_OBSTACLE_BODY});
    }
}

static void probe_tiles(tl_lane_run *run, uint32_t slot, tl_box swept, probe *p) {
    double radius = p->shape.radius;
    if (!tl_find_tiles(run->input.world, slot, p->shape, swept, NULL, &run->tiles)) {
        run->failed = true;
        p->hit->position = TL_ON(p->shape.position, p->axis);
        return;
    }
    for (const tl_near_tile *near = run->tiles.tiles, *end = near + run->tiles.count; near < end; near++) {
        const tl_solid_tile *tile = &near->solid;
        double position = 0;
        if (!(tile->sides & tl_opposite_sides(p->direction))) continue;
        p->shape.radius = tile->outline || tile->is_round ? radius : 0;
        lie found = tile->outline ? find_stop_at_outline(p, tile->outline, tile->start, &position)
                                  : find_stop(p, (tl_shape){tile->start, tile->size, 0}, &position);
        if (found != AHEAD || !is_nearer(p, position, TL_OBSTACLE_TILE, tile->map)) continue;
        note_stop(p, (tl_lane_hit){position, TL_NO_RIDER, tile->map, tile->column, tile->row, TL_OBSTACLE_TILE,
                                   .touches = near->touches});
    }
}

static void probe_bounds(const tl_world *world, const tl_body *body, probe *p) {
    tl_bounds bounds = tl_bounds_of(&world->settings, body);
    tl_xy stops = p->sign > 0 ? bounds.high - p->shape.size : bounds.low;
    if (is_nearer(p, TL_ON(stops, p->axis), TL_OBSTACLE_BOUNDS, 0))
        note_stop(p, (tl_lane_hit){TL_ON(stops, p->axis), TL_NO_RIDER, .obstacle = TL_OBSTACLE_BOUNDS});
}

bool tl_first_contact(tl_lane_run *run, uint32_t index, uint32_t direction, double target, tl_lane_hit *hit) {
    const tl_world *world = run->input.world;
    const tl_rider *rider = &run->riders[index];
    const tl_body *body = tl_rider_body(run, rider);
    probe p = {{rider->position, rider->size, rider->radius},
               direction,
               tl_axis_of(direction),
               tl_sign_of(direction),
               target,
               .hit = hit};
    hit->position = target;
    if (body->flags & direction) probe_bodies(run, index, &p);

    if (!rider->is_clear && (body->flags & (direction | TL_BODY_SENSOR)) == direction) {
        tl_xy end = p.axis == TL_X ? (tl_xy){target, rider->position[TL_Y]} : (tl_xy){rider->position[TL_X], target};
        tl_box swept = tl_box_around(tl_xy_min(rider->position, end), tl_xy_max(rider->position, end) + rider->size);
        probe_tiles(run, rider->place.body.slot, swept, &p);
    }
    if (!rider->is_clear) probe_bounds(world, body, &p);
    return p.is_hit && (target - hit->position) * p.sign > TL_ROUNDING;
}
