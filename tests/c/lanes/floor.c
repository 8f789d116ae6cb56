#include "lanes/floor.h"

#include <string.h>

factory new_factory(int columns, int rows) {
    factory f = {.columns = columns, .rows = rows};
    CHECK_EQUAL(tl_world_create(&(tl_world_def){0}, &f.world), TL_OK);
    tl_tilemap_def def = {.tile_width = TILE, .tile_height = TILE, .columns = columns, .rows = rows};
    CHECK_EQUAL(tl_tilemap_create_lanes(f.world, &def, &f.map), TL_OK);

    static const tl_vec2 exits[] = {{-SPEED, 0}, {SPEED, 0}, {0, -SPEED}, {0, SPEED}};
    for (uint32_t sides = 1; sides <= TL_ALL_SIDES; sides++) {
        tl_lane_def lane = {0};
        for (int i = 0; i < 4; i++) {
            if (sides >> i & 1) lane.exits[lane.exit_count++] = exits[i];
        }
        CHECK_EQUAL(tl_tilemap_set_lane(f.world, f.map, sides, &lane), TL_OK);
    }
    CHECK_EQUAL(tl_tilemap_set_lane(f.world, f.map, HOLD, &(tl_lane_def){.exit_count = 1}), TL_OK);
    tl_tile_kind fast = tl_tile_kind_default();
    fast.belt.x = 2 * SPEED;
    CHECK_EQUAL(tl_tilemap_set_kind(f.world, f.map, FAST_RIGHT, &fast), TL_OK);
    tl_tile_kind wall = tl_tile_kind_default();
    wall.blocks = wall.touches = TL_ALL_CATEGORIES;
    CHECK_EQUAL(tl_tilemap_set_kind(f.world, f.map, WALL, &wall), TL_OK);
    return f;
}

factory draw_factory(const char *rows) {
    static const char LEGEND[] = ".<>^vx#oF";
    static const uint32_t KINDS[] = {FLOOR,      TL_SIDE_LEFT, TL_SIDE_RIGHT,
                                     TL_SIDE_UP, TL_SIDE_DOWN, TL_SIDE_RIGHT | TL_SIDE_DOWN,
                                     WALL,       HOLD,         FAST_RIGHT};
    int columns = (int)(strchr(rows, '\n') - rows);
    factory f = new_factory(columns, (int)strlen(rows) / (columns + 1));
    for (int i = 0; i < columns * f.rows; i++)
        lay(&f, i % columns, i / columns, KINDS[strchr(LEGEND, rows[i + i / columns]) - LEGEND]);
    return f;
}

void lay(const factory *f, int column, int row, uint32_t kind) {
    CHECK_EQUAL(tl_tilemap_set_tile(f->world, f->map, column, row, kind), TL_OK);
}

uint32_t kind_at(const factory *f, int column, int row) {
    uint32_t kind = FLOOR;
    tl_tilemap_get_tile(f->world, f->map, column, row, &kind);
    return kind;
}

int drop(factory *f, double x, double y, double size, bool is_round) {
    tl_body_def def = tl_body_def_default();
    def.x = x - size / 2;
    def.y = y - size / 2;
    def.width = def.height = size;
    def.circle = is_round;
    CHECK(f->item_count < MOST_ITEMS);
    CHECK_EQUAL(tl_body_create(f->world, &def, &f->items[f->item_count]), TL_OK);
    return f->item_count++;
}

int put(factory *f, int column, int row, double size) {
    return drop(f, (column + 0.5) * TILE, (row + 0.5) * TILE, size, false);
}

tl_body_def item(const factory *f, int index) {
    tl_body_def def;
    CHECK_EQUAL(tl_body_get(f->world, f->items[index], &def), TL_OK);
    return def;
}

tl_vec2 centre(const factory *f, int index) {
    tl_body_def def = item(f, index);
    return (tl_vec2){def.x + def.width / 2, def.y + def.height / 2};
}

void play(const factory *f, int steps) {
    for (int i = 0; i < steps; i++) CHECK_EQUAL(tl_world_step(f->world, STEP), TL_OK);
}
