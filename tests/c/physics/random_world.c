#include "random_world.h"

#include <string.h>

static bool chance(random_world *scene, double share) { return test_random(&scene->random) < share; }

static double between(random_world *scene, double low, double high) { return test_between(&scene->random, low, high); }

/* From 1 to `high`, with small values as common as large ones. */
static double spread(random_world *scene, double high) {
    double share = test_random(&scene->random);
    return 1 + (high - 1) * share * share * share * share;
}

static double snap(const random_world *scene, double value, double unit) {
    return scene->on_grid ? unit * (double)(int64_t)(value / unit) : value;
}

static double room_side(const random_world *scene) { return MAP_SIDE * scene->world->maps[0].tile_size[TL_X]; }

static tl_xy random_place(random_world *scene) {
    double x = snap(scene, between(scene, -10, room_side(scene)), 8);
    double y = snap(scene, between(scene, -10, room_side(scene)), 8);
    return (tl_xy){x, y} + scene->world->maps[0].origin;
}

static tl_xy random_velocity(random_world *scene) {
    double speed = spread(scene, scene->top_speed);
    double x = chance(scene, 0.2) ? 0 : snap(scene, between(scene, -speed, speed), 60);
    double y = chance(scene, 0.2) ? x : snap(scene, between(scene, -speed, speed), 60);
    return (tl_xy){x, y};
}

static double random_size(random_world *scene) {
    double size = spread(scene, scene->largest);
    return scene->on_grid ? snap(scene, size, 8) + 8 : size + (chance(scene, 0.7) ? 12 : 0);
}

static char random_tile(random_world *scene) {
    static const char tiles[] = "####<>^v=-x";
    return tiles[(int)between(scene, 0, sizeof tiles - 1)];
}

static void spawn(random_world *scene) {
    tl_world *world = scene->world;
    if (world->first_free == TL_NO_SLOT && world->slot_count == MOST_BODIES) return;
    tl_xy place = random_place(scene);
    tl_body_def def = box_def(place[TL_X], place[TL_Y], random_size(scene), 0);
    def.circle = chance(scene, scene->circle_share);
    def.height = def.circle || chance(scene, 0.5) ? def.width : random_size(scene);
    def.type = chance(scene, 0.15) ? TL_STATIC : !scene->calm && chance(scene, 0.12) ? TL_KINEMATIC : TL_DYNAMIC;
    def.mass = spread(scene, 10000);
    def.velocity = tl_vec2_of(random_velocity(scene));
    def.bounce.x = def.bounce.y = chance(scene, 0.5) ? 0 : between(scene, 0, 1);
    def.category = chance(scene, 0.8) ? 1 : 2;
    def.mask = chance(scene, 0.9) ? TL_ALL_CATEGORIES : 1;
    def.softness = chance(scene, scene->soft_share) ? between(scene, 0, 0.1) : 0;
    def.sensor = chance(scene, 0.04);
    if (chance(scene, 0.1)) def.surface_velocity = tl_vec2_of(random_velocity(scene));
    if (chance(scene, 0.05)) def.solid_sides = (uint32_t)between(scene, 0, 16);

    tl_body_id id = add_body(world, def);
    tl_body *body = body_of(world, id);
    if (chance(scene, 0.08)) body->flags |= TL_BODY_UNPUSHABLE;
    if ((scene->calm || chance(scene, 0.7)) && is_inside_something(scene, body)) tl_body_destroy(world, id);
}

static void add_random_map(random_world *scene) {
    char rows[MAP_SIDE * (MAP_SIDE + 1) + 1] = {0};
    double density = chance(scene, 0.3) ? 0 : between(scene, 0, 0.7);
    for (size_t i = 0; i < sizeof rows - 1; i++) {
        rows[i] = (char)(i % (MAP_SIDE + 1) == MAP_SIDE ? '\n' : chance(scene, density) ? random_tile(scene) : '.');
    }
    scene->map = add_map(scene->world, snap(scene, between(scene, 16, 32) + scene->largest / 6, 8), rows);
    if (chance(scene, 0.3)) scene->world->maps[0].origin += snap(scene, between(scene, -1e6, 1e6), 8);

    tl_tile_kind spikes = tl_tile_kind_default();
    spikes.blocks = 2;
    spikes.touches = 1;
    CHECK_EQUAL(tl_tilemap_set_kind(scene->world, scene->map, 'x', &spikes), TL_OK);
}

void random_world_open(random_world *scene, uint32_t seed) {
    memset(scene, 0, sizeof *scene);
    scene->seed = seed;
    scene->random = seed;
    scene->calm = chance(scene, 0.5);
    scene->on_grid = chance(scene, 0.3);
    scene->circle_share = chance(scene, 0.6) ? 0 : between(scene, 0, 1);
    scene->soft_share = chance(scene, 0.75) ? 0 : between(scene, 0, 1);
    scene->top_speed = chance(scene, 0.6) ? 1000 : 100000;
    scene->largest = chance(scene, 0.8) ? 60 : 500;
    scene->world = new_world(0);
    add_random_map(scene);

    tl_xy origin = scene->world->maps[0].origin;
    tl_world_def def = {.bounds = {origin[TL_X], origin[TL_Y], room_side(scene), room_side(scene)}};
    def.bounds_sides = chance(scene, 0.9) ? TL_ALL_SIDES : TL_SIDE_DOWN | TL_SIDE_LEFT;
    def.gravity.y = chance(scene, 0.5) ? 900 : 0;
    def.gravity.x = chance(scene, 0.15) ? -400 : 0;
    CHECK_EQUAL(tl_world_set(scene->world, &def), TL_OK);
    for (int tries = (int)between(scene, 2, 120); tries > 0; tries--) spawn(scene);
}

static void meddle_with(random_world *scene, uint32_t slot) {
    tl_body *body = &scene->world->bodies[slot];
    if (body->generation == 0 || (scene->calm && body->flags & TL_BODY_STATIC)) return;
    tl_world_touch(scene->world, slot);
    double action = between(scene, 0, scene->calm ? 0.85 : 1);
    if (action < 0.4) {
        body->velocity = random_velocity(scene);
    } else if (action < 0.6) {
        body->move += random_velocity(scene) * STEP;
    } else if (action < 0.8) {
        if (tl_xy_any(body->position != body->anchor)) return;
        body->position[TL_X] += snap(scene, between(scene, -0.99, 0.99) * body->size[TL_X], 4);
        body->position[TL_Y] += snap(scene, between(scene, -0.99, 0.99) * body->size[TL_Y], 4);
    } else if (action < 0.85) {
        tl_body_destroy(scene->world, (tl_body_id){slot, body->generation});
    } else if (action < 0.91) {
        body->position = random_place(scene);
    } else if (action < 0.93) {
        if (chance(scene, 0.5)) body->flags ^= TL_BODY_SENSOR;
        else body->mask = body->mask ? 0 : TL_ALL_CATEGORIES;
    } else {
        tl_body_keep_core(body);
        tl_xy size =
            chance(scene, 0.5) ? (tl_xy){0, 0} + random_size(scene) : body->size + snap(scene, between(scene, 0, 9), 8);
        if (chance(scene, 0.5)) body->position -= (size - body->size) / 2;
        body->size = size;
        body->flags |= TL_BODY_PLACED;
    }
}

void random_world_meddle(random_world *scene) {
    if (chance(scene, 0.1)) spawn(scene);
    for (uint32_t slot = 0; slot < scene->world->slot_count; slot++) {
        if (chance(scene, 0.05)) meddle_with(scene, slot);
    }
    if (chance(scene, 0.1)) {
        uint32_t column = (uint32_t)between(scene, 0, MAP_SIDE);
        uint32_t row = (uint32_t)between(scene, 0, MAP_SIDE);
        uint8_t tile = scene->calm ? '>' : (uint8_t)random_tile(scene);
        CHECK_EQUAL(tl_tilemap_set_tile(scene->world, scene->map, column, row, tile), TL_OK);
    }
}
