#include "shaped_world.h"

#include <math.h>

#define ROOM (ROOM_TILES * TILE)

enum { KINDS = 10 };

double shaped_between(shaped_world *scene, double low, double high) { return test_between(&scene->random, low, high); }

static bool chance(shaped_world *scene, double share) { return test_random(&scene->random) < share; }

/* Half of all numbers are round, since it is those that make faces meet exactly. */
static double pick(shaped_world *scene, double low, double high) {
    double value = shaped_between(scene, low, high);
    return scene->seed % 2 ? value : round(value / 2) * 2;
}

static double cross(tl_xy a, tl_xy b) { return a[TL_X] * b[TL_Y] - a[TL_Y] * b[TL_X]; }

double first_crossing(const figure *shape, tl_vec2 from, tl_vec2 to) {
    double first = INFINITY;
    tl_xy way = tl_xy_of(to) - tl_xy_of(from);
    for (uint32_t i = 0; i < shape->count; i++) {
        tl_xy start = tl_xy_of(shape->points[i]) - tl_xy_of(from);
        tl_xy edge = tl_xy_of(shape->points[(i + 1) % shape->count]) - tl_xy_of(shape->points[i]);
        double share = cross(start, edge) / cross(way, edge);
        double along = cross(start, way) / cross(way, edge);
        if (share >= 0 && share <= 1 && along >= 0 && along <= 1) first = fmin(first, share);
    }
    return first;
}

bool holds_point(const figure *shape, tl_vec2 point) {
    bool is_inside = false;
    for (uint32_t i = 0; i < shape->count && shape->count > 2; i++) {
        tl_vec2 a = shape->points[i];
        tl_vec2 b = shape->points[(i + 1) % shape->count];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            is_inside = !is_inside;
    }
    return is_inside;
}

bool is_in_figure(const figure *shape, tl_rect box, bool circle, double depth) {
    tl_vec2 center = {box.x + box.width / 2, box.y + box.height / 2};
    if (holds_point(shape, center)) return true;
    double left = box.x + depth;
    double right = box.x + box.width - depth;
    double top = box.y + depth;
    double bottom = box.y + box.height - depth;
    figure outline = {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4, false};
    for (uint32_t i = 0; i < shape->count; i++) {
        tl_vec2 a = shape->points[i];
        tl_vec2 b = shape->points[(i + 1) % shape->count];
        tl_xy edge = tl_xy_of(b) - tl_xy_of(a);
        tl_xy offset = tl_xy_of(center) - tl_xy_of(a);
        double share = fmax(0, fmin(1, tl_xy_dot(offset, edge) / tl_xy_dot(edge, edge)));
        if (circle ? tl_xy_length(offset - edge * share) < box.width / 2 - depth
                   : holds_point(&outline, a) || first_crossing(&outline, a, b) <= 1)
            return true;
    }
    return false;
}

/* Points at rising angles round a centre make a polygon that is often concave, and never crosses itself. */
static figure random_figure(shaped_world *scene, double size) {
    static const figure usual[] = {
        {{{0, 1}, {1, 0}, {1, 1}}, 3, false},         {{{0, 0}, {1, 1}, {0, 1}}, 3, false},
        {{{0, 1}, {1, 0.5}, {1, 1}}, 3, false},       {{{0, 0}, {1, 0}, {1, 1}}, 3, false},
        {{{0.5, 1}, {1, 0}, {1, 1}}, 3, false},       {{{0, 0.5}, {1, 0.5}, {1, 1}, {0, 1}}, 4, false},
        {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, 4, false}, {{{0, 0.75}, {1, 0.25}}, 2, false}};
    figure shape = usual[(int)shaped_between(scene, 0, 8)];
    if (chance(scene, 0.4)) {
        shape.count = (uint32_t)shaped_between(scene, 4, MOST_FIGURE_POINTS);
        double way = chance(scene, 0.5) ? 2 * M_PI : -2 * M_PI;
        for (uint32_t i = 0; i < shape.count; i++) {
            double angle = way * (i + shaped_between(scene, 0, 0.9)) / shape.count;
            double radius = shaped_between(scene, 0.1, 0.7);
            shape.points[i] = (tl_vec2){0.5 + radius * cos(angle), 0.5 + radius * sin(angle)};
        }
    }
    for (uint32_t i = 0; i < shape.count; i++) shape.points[i] = tl_vec2_of(tl_xy_of(shape.points[i]) * size);
    shape.is_one_way = chance(scene, 0.15);
    return shape;
}

static figure *note_figure(shaped_world *scene, figure shape, tl_xy origin) {
    for (uint32_t i = 0; i < shape.count; i++) shape.points[i] = tl_vec2_of(tl_xy_of(shape.points[i]) + origin);
    CHECK(scene->figure_count < MOST_FIGURES);
    scene->figures[scene->figure_count] = shape;
    return &scene->figures[scene->figure_count++];
}

static void add_tiles(shaped_world *scene) {
    tl_tilemap_def def = {0, 0, TILE, TILE, ROOM_TILES, ROOM_TILES, NULL};
    CHECK_EQUAL(tl_tilemap_create(scene->world, &def, &scene->map), TL_OK);
    figure shapes[KINDS];
    for (uint32_t number = 1; number < KINDS; number++) {
        figure *shape = &shapes[number];
        *shape = random_figure(scene, TILE);
        tl_tile_kind kind = tl_tile_kind_default();
        kind.blocks = TL_ALL_CATEGORIES;
        if (shape->is_one_way) kind.solid_sides = TL_SIDE_UP;
        if (chance(scene, 0.2)) kind.belt.x = pick(scene, -200, 200);
        CHECK_EQUAL(tl_tilemap_set_kind(scene->world, scene->map, number, &kind), TL_OK);
        CHECK_EQUAL(
            tl_tilemap_set_shape(scene->world, scene->map, number, &(tl_polygons){shape->points, &shape->count, 1}),
            TL_OK);
    }
    double density = shaped_between(scene, 0.03, 0.3);
    for (uint32_t cell = 0; cell < ROOM_TILES * ROOM_TILES; cell++) {
        uint32_t column = cell % ROOM_TILES;
        uint32_t row = cell / ROOM_TILES;
        if (!chance(scene, row == ROOM_TILES - 1 ? 0.8 : density)) continue;
        uint32_t number = (uint32_t)shaped_between(scene, 1, KINDS);
        CHECK_EQUAL(tl_tilemap_set_tile(scene->world, scene->map, column, row, number), TL_OK);
        note_figure(scene, shapes[number], (tl_xy){column, row} * TILE);
    }
}

static void add_polygons(shaped_world *scene) {
    for (int i = 0; i < 3; i++) {
        tl_xy origin = {pick(scene, 0, ROOM), pick(scene, 0, ROOM)};
        figure *shape = note_figure(scene, random_figure(scene, pick(scene, 20, 120)), origin);
        tl_body_id id = add_polygon(scene->world, shape->points, shape->count);
        if (shape->is_one_way) body_of(scene->world, id)->flags &= ~TL_ALL_SIDES | TL_SIDE_UP;
    }
    figure *fence = &scene->fence;
    fence->count = 6;
    for (uint32_t i = 0; i < fence->count; i++)
        fence->points[i] = (tl_vec2){i * (ROOM + 20) / 5.0 - 10, pick(scene, ROOM * 0.35, ROOM * 0.65)};
    for (uint32_t i = 0; i + 1 < fence->count; i++) {
        figure *rail = note_figure(scene, (figure){{fence->points[i], fence->points[i + 1]}, 2, false}, (tl_xy){0, 0});
        add_polygon(scene->world, rail->points, 2);
    }
}

static bool is_free(const shaped_world *scene, tl_rect box) {
    for (uint32_t i = 0; i < scene->figure_count; i++) {
        if (is_in_figure(&scene->figures[i], box, false, 0)) return false;
    }
    for (uint32_t i = 0; i < scene->mover_count; i++) {
        const tl_body *other = peek(scene->world, scene->movers[i]);
        tl_shape own = {{box.x, box.y}, {box.width, box.height}, 0};
        if (tl_xy_all(tl_box_depths(own, (tl_shape){other->position, other->size, 0}) > 0)) return false;
    }
    return true;
}

static void add_movers(shaped_world *scene) {
    double circles = scene->seed % 3 == 0 ? 0.5 : 0;
    for (int tries = 0; tries < 60 && scene->mover_count < MOST_MOVERS; tries++) {
        tl_body_def def =
            box_def(pick(scene, 0, ROOM - 40), pick(scene, 0, ROOM - 40), pick(scene, 2, 36), pick(scene, 2, 36));
        def.circle = chance(scene, circles);
        if (def.circle) def.height = def.width;
        if (!is_free(scene, (tl_rect){def.x, def.y, def.width, def.height})) continue;
        def.mass = pow(10, shaped_between(scene, -1, 2));
        if (chance(scene, 0.2)) def.bounce.x = def.bounce.y = shaped_between(scene, 0, 1);
        tl_body_id id = scene->movers[scene->mover_count++] = add_body(scene->world, def);
        if (chance(scene, 0.5))
            change_walking(scene->world, id,
                           (tl_walking){pick(scene, 0, 90), pick(scene, 0, 12), pick(scene, 0, 6), chance(scene, 0.7)});
    }
}

void shaped_world_open(shaped_world *scene, uint32_t seed) {
    static const tl_vec2 pulls[] = {{0, GRAVITY},  {0, GRAVITY}, {0, 0},    {0, GRAVITY},
                                    {0, -GRAVITY}, {GRAVITY, 0}, {300, 700}};
    *scene = (shaped_world){.random = seed, .seed = seed};
    tl_world_def def = {pulls[seed % 7], {0, 0, ROOM, ROOM}, TL_ALL_SIDES};
    CHECK_EQUAL(tl_world_create(&def, &scene->world), TL_OK);
    add_tiles(scene);
    add_polygons(scene);
    add_movers(scene);
}
