#include "terrain.h"

#include <math.h>

terrain hill_of(double gradient, int level_tiles) {
    double level = level_tiles * TILE;
    double run = round(4 / gradient) * TILE;
    double foot = 10 * TILE;
    double top = 6 * TILE;
    return (terrain){{{0, foot},
                      {level, foot},
                      {level + run, top},
                      {2 * level + run, top},
                      {2 * level + 2 * run, foot},
                      {3 * level + 2 * run, foot}},
                     6,
                     11 * TILE};
}

terrain mirror_of(terrain ground) {
    terrain mirror = ground;
    for (uint32_t i = 0; i < ground.count; i++) {
        tl_vec2 point = ground.points[ground.count - 1 - i];
        mirror.points[i] = (tl_vec2){ground.points[ground.count - 1].x - point.x, point.y};
    }
    return mirror;
}

static double surface_at(const terrain *ground, double x) {
    uint32_t i = 1;
    while (i + 1 < ground->count && ground->points[i].x < x) i++;
    tl_vec2 a = ground->points[i - 1];
    tl_vec2 b = ground->points[i];
    return a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
}

double resting_y(const terrain *ground, const tl_body_def *def, double x) {
    double radius = def->width / 2;
    double lowest = def->circle ? INFINITY : fmin(surface_at(ground, x), surface_at(ground, x + def->width));
    for (uint32_t i = 0; i < ground->count; i++) {
        tl_vec2 a = ground->points[i];
        double aside = fabs(a.x - x - radius);
        if (aside < radius)
            lowest = fmin(lowest, def->circle ? a.y - sqrt(radius * radius - aside * aside) + radius : a.y);
        if (!def->circle || i + 1 == ground->count) continue;
        tl_vec2 b = ground->points[i + 1];
        double angle = atan2(b.y - a.y, b.x - a.x);
        double touch = x + radius - radius * sin(angle);
        if (touch >= a.x && touch <= b.x)
            lowest = fmin(lowest, surface_at(ground, touch) - radius * cos(angle) + radius);
    }
    return lowest - def->height;
}

tl_body_id add_polygon(tl_world *world, const tl_vec2 *points, uint32_t count) {
    tl_body_id id = add_wall(world, 0, 0, 1, 1);
    CHECK_EQUAL(tl_body_set_polygons(world, id, &(tl_polygons){points, &count, 1}), TL_OK);
    return id;
}

static void add_as_polygon(tl_world *world, const terrain *ground, terrain_kind kind) {
    tl_vec2 points[14];
    for (uint32_t i = 0; i < ground->count; i++) points[i] = ground->points[i];
    points[ground->count] = (tl_vec2){points[ground->count - 1].x, ground->depth};
    points[ground->count + 1] = (tl_vec2){points[0].x, ground->depth};
    tl_body_id id = add_polygon(world, points, ground->count + 2);
    tl_body_def def;
    CHECK_EQUAL(tl_body_get(world, id, &def), TL_OK);
    def.solid_sides = kind.solid_sides;
    def.surface_velocity.x = kind.belt;
    CHECK_EQUAL(tl_body_set(world, id, &def), TL_OK);
}

/* The part of a tile that is under the line from `left` to `right`, which are heights within the tile. */
static uint32_t cut_tile(double left, double right, tl_vec2 *points) {
    static const tl_vec2 corners[] = {{0, 0}, {TILE, 0}, {TILE, TILE}, {0, TILE}, {0, 0}};
    uint32_t count = 0;
    for (int i = 0; i < 4; i++) {
        tl_vec2 a = corners[i];
        tl_vec2 b = corners[i + 1];
        double under_a = a.y - (a.x == 0 ? left : right);
        double under_b = b.y - (b.x == 0 ? left : right);
        double share = under_a / (under_a - under_b);
        if (under_a >= 0) points[count++] = a;
        if (under_a * under_b < 0) points[count++] = (tl_vec2){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
    }
    return count;
}

void add_terrain(tl_world *world, const terrain *ground, terrain_kind kind) {
    if (kind.solid_sides == 0) kind.solid_sides = TL_ALL_SIDES;
    if (kind.is_polygon) {
        add_as_polygon(world, ground, kind);
        return;
    }
    tl_tilemap_def def = {
        0,   0, TILE, TILE, (uint32_t)(ground->points[ground->count - 1].x / TILE), (uint32_t)(ground->depth / TILE),
        NULL};
    tl_tilemap_id map;
    CHECK_EQUAL(tl_tilemap_create(world, &def, &map), TL_OK);
    tl_tile_kind solid = tl_tile_kind_default();
    solid.blocks = TL_ALL_CATEGORIES;
    solid.solid_sides = kind.solid_sides;
    solid.belt.x = kind.belt;
    uint32_t number = 1;
    CHECK_EQUAL(tl_tilemap_set_kind(world, map, number, &solid), TL_OK);
    for (uint32_t row = 0; row < def.rows; row++) {
        for (uint32_t column = 0; column < def.columns; column++) {
            double left = surface_at(ground, column * TILE) - row * TILE;
            double right = surface_at(ground, (column + 1) * TILE) - row * TILE;
            bool is_whole = fmax(left, right) < EXACT;
            if (fmin(left, right) > TILE - EXACT ||
                (is_whole && kind.solid_sides != TL_ALL_SIDES && fmin(left, right) < -EXACT))
                continue;
            CHECK_EQUAL(tl_tilemap_set_tile(world, map, column, row, is_whole ? 1 : ++number), TL_OK);
            if (is_whole) continue;
            tl_vec2 points[8];
            uint32_t count = cut_tile(left, right, points);
            CHECK_EQUAL(tl_tilemap_set_kind(world, map, number, &solid), TL_OK);
            CHECK_EQUAL(tl_tilemap_set_shape(world, map, number, &(tl_polygons){points, &count, 1}), TL_OK);
        }
    }
}

void change_walking(tl_world *world, tl_body_id id, tl_walking walking) {
    CHECK_EQUAL(tl_body_set_walking(world, id, &walking), TL_OK);
}

tl_body_id add_walker(tl_world *world, const terrain *ground, tl_body_def def, double max_slope) {
    def.y = resting_y(ground, &def, def.x);
    tl_body_id id = add_body(world, def);
    change_walking(world, id, (tl_walking){.max_slope = max_slope, .sticks_to_slopes = true});
    run(world, 2);
    return id;
}

void run_at(tl_world *world, tl_body_id id, double speed) { launch(world, id, speed, peek(world, id)->velocity[TL_Y]); }

bool is_blocked(const tl_world *world, tl_body_id id, uint32_t side) { return tl_body_blocked(world, id) & side; }
