/*
 * Tunnelling, judged with no knowledge of the path that a body took: thin walls seal each cell, so a body that ends a
 * step in another has gone through one. In a cell too narrow for passing, the same holds for the order of its bodies.
 */
#include <tickloom/queries.h>

#include "scene.h"

enum { SIDE = 3, MOST_INMATES = 64, STEPS = 40, NO_AXIS = 2 };

typedef struct inmate {
    tl_body_id id;
    tl_xy cell; /* Its top-left corner. */
} inmate;

typedef struct prison {
    tl_world *world;
    uint64_t random;
    tl_xy pitch;      /* From one cell to the next. */
    double thickness; /* Of the walls, which lie along the left and top of each cell. */
    int file_axis;    /* Along which bodies cannot pass each other, or NO_AXIS. */
    double circle_share, soft_share, top_speed;
    bool grows;
    inmate inmates[MOST_INMATES];
    int count;
} prison;

static double between(prison *scene, double low, double high) { return test_between(&scene->random, low, high); }

static bool chance(prison *scene, double share) { return between(scene, 0, 1) < share; }

static tl_vec2 random_velocity(prison *scene) {
    double speed = scene->top_speed * between(scene, 0, 1);
    double x = chance(scene, 0.2) ? 0 : between(scene, -speed, speed);
    return (tl_vec2){x, chance(scene, 0.2) ? 0 : between(scene, -speed, speed)};
}

static tl_xy along(int axis, double length, double across) {
    return axis == TL_X ? (tl_xy){length, across} : (tl_xy){across, length};
}

static void add_tile_wall(prison *scene, tl_xy corner, tl_xy size, tl_xy counts) {
    tl_tilemap_def def = {corner[TL_X],           corner[TL_Y],           size[TL_X], size[TL_Y],
                          (uint32_t)counts[TL_X], (uint32_t)counts[TL_Y], NULL};
    tl_tile_kind kind = tl_tile_kind_default();
    kind.blocks = TL_ALL_CATEGORIES;
    if (chance(scene, 0.3)) kind.belt = random_velocity(scene);
    tl_tilemap_id map = {0};
    CHECK_EQUAL(tl_tilemap_create(scene->world, &def, &map), TL_OK);
    CHECK_EQUAL(tl_tilemap_set_kind(scene->world, map, 0, &kind), TL_OK);
}

/* A wall right across the prison, in pieces: tiles, boxes, or posts that touch. */
static void add_wall_line(prison *scene, int axis, double offset) {
    bool is_round = scene->file_axis == NO_AXIS && scene->thickness > 4 && chance(scene, scene->circle_share);
    double piece = is_round ? scene->thickness : between(scene, 10, 200);
    int pieces = (int)((SIDE * scene->pitch[axis] + scene->thickness) / piece) + 1;
    tl_xy size = along(axis, piece, scene->thickness);
    if (!is_round && scene->thickness > 0 && chance(scene, 0.5)) {
        add_tile_wall(scene, along(axis, 0, offset), size, along(axis, pieces, 1));
        return;
    }
    for (int i = 0; i < pieces; i++) {
        tl_xy corner = along(axis, i * piece, offset);
        tl_body_def def = box_def(corner[TL_X], corner[TL_Y], size[TL_X], size[TL_Y]);
        def.type = TL_STATIC;
        def.circle = is_round;
        if (chance(scene, 0.1)) def.surface_velocity = random_velocity(scene);
        add_body(scene->world, def);
    }
}

/* Adds a body at a random place inside a random cell, unless the place is taken. */
static void spawn(prison *scene, tl_body_type type) {
    tl_xy room = scene->pitch - scene->thickness;
    double narrowest = tl_min(room[TL_X], room[TL_Y]);
    bool is_round = chance(scene, scene->circle_share);
    double breadth = narrowest * (scene->file_axis == NO_AXIS ? between(scene, 0.02, 0.4) : between(scene, 0.51, 1));
    tl_xy size = along(scene->file_axis % 2, is_round ? breadth : between(scene, 1, narrowest), breadth);

    tl_xy cell = {0, 0};
    tl_xy place = {0, 0};
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        cell[axis] = (int)between(scene, 0, SIDE) * scene->pitch[axis];
        place[axis] = cell[axis] + scene->thickness + between(scene, 0, room[axis] - size[axis]);
    }
    tl_rect rect = {place[TL_X], place[TL_Y], size[TL_X], size[TL_Y]};
    if (tl_world_query_rect(scene->world, rect, TL_ALL_CATEGORIES, NULL, 0) > 0) return;

    tl_body_def def = box_def(rect.x, rect.y, rect.width, rect.height);
    def.type = type;
    def.circle = is_round;
    def.mass = chance(scene, 0.5) ? 1 : between(scene, 1, 10000);
    def.bounce.x = def.bounce.y = chance(scene, 0.5) ? 1 : between(scene, 0, 1);
    def.softness = chance(scene, scene->soft_share) ? between(scene, 0, 0.1) : 0;
    if (type != TL_STATIC) def.velocity = random_velocity(scene);
    tl_body_id id = add_body(scene->world, def);
    if (type == TL_DYNAMIC) scene->inmates[scene->count++] = (inmate){id, cell};
}

static void open_prison(prison *scene, uint32_t seed) {
    *scene = (prison){.random = seed};
    scene->world = new_world(chance(scene, 0.5) ? 900 : 0);
    scene->file_axis = chance(scene, 0.6) ? NO_AXIS : chance(scene, 0.5);
    scene->thickness = chance(scene, 0.2) ? 0 : between(scene, 0.01, 10);
    double length = between(scene, 100, 300);
    double breadth = scene->file_axis == NO_AXIS ? between(scene, 60, 200) : between(scene, 15, 40);
    scene->pitch = along(scene->file_axis % 2, length, breadth);
    scene->circle_share = chance(scene, 0.3) ? 0 : between(scene, 0, 1);
    scene->soft_share = scene->file_axis != NO_AXIS || chance(scene, 0.6) ? 0 : between(scene, 0, 1);
    scene->top_speed = chance(scene, 0.5) ? 3000 : 100000;

    for (int axis = TL_X; axis <= TL_Y; axis++) {
        for (int i = 0; i <= SIDE; i++) add_wall_line(scene, axis, i * scene->pitch[!axis]);
    }
    /* A mover passes through the walls that are bodies, and may crush what it meets against them. */
    bool has_movers = scene->file_axis == NO_AXIS && chance(scene, 0.3);
    scene->grows = scene->file_axis == NO_AXIS && !has_movers && chance(scene, 0.5);
    for (int i = 0; i < MOST_INMATES; i++) {
        spawn(scene, chance(scene, 0.85) ? TL_DYNAMIC : has_movers ? TL_KINEMATIC : TL_STATIC);
    }
}

static tl_xy center_of(const prison *scene, int index) {
    tl_body_def def;
    CHECK_EQUAL(tl_body_get(scene->world, scene->inmates[index].id, &def), TL_OK);
    return (tl_xy){def.x + def.width / 2, def.y + def.height / 2};
}

/* About its centre, which so stays in the cell even if it has no room. */
static void resize(prison *scene, tl_body_id id) {
    tl_body_def def;
    CHECK_EQUAL(tl_body_get(scene->world, id, &def), TL_OK);
    double scale =
        tl_min(between(scene, 0.7, 2), tl_min(scene->pitch[TL_X] / def.width, scene->pitch[TL_Y] / def.height));
    def.x -= def.width * (scale - 1) / 2;
    def.y -= def.height * (scale - 1) / 2;
    def.width *= scale;
    def.height *= scale;
    CHECK_EQUAL(tl_body_set(scene->world, id, &def), TL_OK);
}

static void meddle(prison *scene) {
    for (int i = 0; i < scene->count; i++) {
        if (!chance(scene, 0.15)) continue;
        tl_vec2 velocity = random_velocity(scene);
        tl_body_id id = scene->inmates[i].id;
        if (scene->grows && chance(scene, 0.5)) resize(scene, id);
        else if (chance(scene, 0.5)) launch(scene->world, id, velocity.x, velocity.y);
        else CHECK_EQUAL(tl_body_move_by(scene->world, id, velocity.x * STEP, velocity.y * STEP), TL_OK);
    }
}

static void play(uint32_t seed) {
    prison scene;
    open_prison(&scene, seed);
    CHECK(scene.count > 1);
    tl_xy first[MOST_INMATES];
    for (int i = 0; i < scene.count; i++) first[i] = center_of(&scene, i);

    for (int step = 0; step < STEPS; step++) {
        run(scene.world, 1);
        for (int i = 0; i < scene.count; i++) {
            tl_xy center = center_of(&scene, i);
            tl_xy inside = center - scene.inmates[i].cell - scene.thickness / 2;
            CHECKF(tl_xy_all((inside > 0) & (inside < scene.pitch)), "seed %u, step %d: %d left its cell", seed, step,
                   i);
            for (int j = 0, axis = scene.file_axis; j < i && axis != NO_AXIS; j++) {
                if (tl_xy_any(scene.inmates[i].cell != scene.inmates[j].cell)) continue;
                CHECKF((center[axis] < center_of(&scene, j)[axis]) == (first[i][axis] < first[j][axis]),
                       "seed %u, step %d: %d and %d swapped places", seed, step, i, j);
            }
        }
        meddle(&scene);
    }
    tl_world_destroy(scene.world);
}

TEST(random_bodies_stay_in_their_sealed_cells_and_in_order) { for_each_seed(100, play); }
