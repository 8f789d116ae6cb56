#include "scene.h"

#include <string.h>

enum { MOST_TILES = 4096 };

static tl_world *make_world(tl_world_def def) {
    tl_world *world = NULL;
    CHECK_EQUAL(tl_world_create(&def, &world), TL_OK);
    return world;
}

tl_world *new_world(double gravity) { return make_world((tl_world_def){.gravity = {0, gravity}}); }

tl_world *new_room(double gravity, double width, double height) {
    return make_world((tl_world_def){{0, gravity}, {0, 0, width, height}, TL_ALL_SIDES});
}

tl_body_def box_def(double x, double y, double width, double height) {
    tl_body_def def = tl_body_def_default();
    def.x = x;
    def.y = y;
    def.width = width;
    def.height = height;
    return def;
}

tl_body_id add_body(tl_world *world, tl_body_def def) {
    tl_body_id id = {0};
    CHECK_EQUAL(tl_body_create(world, &def, &id), TL_OK);
    return id;
}

tl_body_id add_box(tl_world *world, double x, double y, double size) {
    return add_body(world, box_def(x, y, size, size));
}

tl_body_id add_ball(tl_world *world, double x, double y, double radius) {
    tl_body_def def = box_def(x - radius, y - radius, 2 * radius, 2 * radius);
    def.circle = true;
    return add_body(world, def);
}

tl_body_id add_wall(tl_world *world, double x, double y, double width, double height) {
    tl_body_def def = box_def(x, y, width, height);
    def.type = TL_STATIC;
    return add_body(world, def);
}

tl_body_id add_mover(tl_world *world, double x, double y, double width, double height) {
    tl_body_def def = box_def(x, y, width, height);
    def.type = TL_KINEMATIC;
    return add_body(world, def);
}

tl_tilemap_id add_map(tl_world *world, double tile_size, const char *rows) {
    static uint16_t tiles[MOST_TILES];
    tl_tilemap_def def = {.tile_width = tile_size, .tile_height = tile_size, .tiles = tiles};
    def.columns = (uint32_t)(strchr(rows, '\n') - rows);
    for (uint32_t count = 0; *rows; rows++) {
        CHECK(count < MOST_TILES);
        if (*rows == '\n') {
            def.rows++;
        } else {
            tiles[count++] = (uint8_t)*rows;
        }
    }
    tl_tilemap_id id = {0};
    CHECK_EQUAL(tl_tilemap_create(world, &def, &id), TL_OK);

    static const struct {
        char character;
        uint32_t sides;
        tl_vec2 belt;
    } legend[] = {{'#', TL_ALL_SIDES, {0, 0}}, {'-', TL_SIDE_UP, {0, 0}}, {'=', TL_ALL_SIDES, {BELT_SPEED, 0}},
                  {'<', 0, {-BELT_SPEED, 0}},  {'>', 0, {BELT_SPEED, 0}}, {'^', 0, {0, -BELT_SPEED}},
                  {'v', 0, {0, BELT_SPEED}}};
    for (size_t i = 0; i < sizeof legend / sizeof *legend; i++) {
        tl_tile_kind kind = tl_tile_kind_default();
        kind.blocks = legend[i].sides ? TL_ALL_CATEGORIES : 0;
        kind.solid_sides = legend[i].sides;
        kind.belt = legend[i].belt;
        CHECK_EQUAL(tl_tilemap_set_kind(world, id, (uint8_t)legend[i].character, &kind), TL_OK);
    }
    return id;
}

tl_body *body_of(tl_world *world, tl_body_id id) {
    tl_body *body = tl_body_find(world, id);
    CHECK(body != NULL);
    tl_world_touch(world, id.slot);
    return body;
}

const tl_body *peek(const tl_world *world, tl_body_id id) {
    const tl_body *body = tl_body_find(world, id);
    CHECK(body != NULL);
    return body;
}

double x_of(tl_world *world, tl_body_id id) { return peek(world, id)->position[TL_X]; }

double y_of(tl_world *world, tl_body_id id) { return peek(world, id)->position[TL_Y]; }

void launch(tl_world *world, tl_body_id id, double x, double y) {
    CHECK_EQUAL(tl_body_set_velocity(world, id, x, y), TL_OK);
}

void for_each_seed(long usual_count, void (*play)(uint32_t seed)) {
    long first = test_setting("FIRST_SEED", 1);
    long end = first + test_setting("SEEDS", usual_count);
    for (long seed = first; seed < end; seed++) play((uint32_t)seed);
}

void run(tl_world *world, int steps) {
    for (int i = 0; i < steps; i++) CHECK_EQUAL(tl_world_step(world, STEP), TL_OK);
}

int count_events(const tl_world *world, uint32_t type) {
    uint32_t count = 0;
    const tl_event *events = tl_world_events(world, &count);
    int matching = 0;
    for (uint32_t i = 0; i < count; i++) matching += events[i].type == type;
    return matching;
}
