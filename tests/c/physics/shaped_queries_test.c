/* Queries in worlds with random shapes, against a search of every figure and body. */
#include <math.h>
#include <tickloom/queries.h>

#include "shaped_world.h"

#define ROOM (ROOM_TILES * TILE)

enum { QUERIES = 40, MOST_CORNERS = 2048 };

static shaped_world scene;

/* Everything in it is solid all round, and its movers are boxes, which become figures too. */
static void open_scene(uint32_t seed) {
    shaped_world_open(&scene, seed);
    tl_world *world = scene.world;
    for (uint32_t i = 0; i < world->slot_count; i++) {
        tl_world_touch(world, i);
        world->bodies[i].flags = (world->bodies[i].flags | TL_ALL_SIDES) & ~(TL_BODY_CIRCLE | TL_BODY_BOUNDED);
    }
    for (uint32_t i = 0; i < world->maps->kind_count; i++) world->maps->kinds[i].solid_sides = TL_ALL_SIDES;
    run(world, (int)(seed % 3));
    for (uint32_t i = 1; i < scene.mover_count; i++) {
        tl_vec2 low = tl_vec2_of(peek(world, scene.movers[i])->position);
        tl_vec2 high = tl_vec2_of(tl_xy_of(low) + peek(world, scene.movers[i])->size);
        scene.figures[scene.figure_count++] = (figure){{low, {high.x, low.y}, high, {low.x, high.y}}, 4, false};
    }
    /* The first asks, and is not in the mask of those that ask by one. */
    body_of(world, scene.movers[0])->category = 2;
}

static tl_vec2 any_point(void) {
    return (tl_vec2){shaped_between(&scene, -40, ROOM + 40), shaped_between(&scene, -40, ROOM + 40)};
}

static double first_hit(tl_vec2 from, tl_vec2 to) {
    double first = INFINITY;
    for (const figure *shape = scene.figures; shape < scene.figures + scene.figure_count; shape++) {
        if (!holds_point(shape, from)) first = fmin(first, first_crossing(shape, from, to));
    }
    return first;
}

static bool is_in_any(tl_rect box, bool circle, double depth) {
    for (uint32_t i = 0; i < scene.figure_count; i++) {
        if (is_in_figure(&scene.figures[i], box, circle, depth)) return true;
    }
    return false;
}

static void check_ray(void) {
    tl_vec2 from = any_point();
    tl_vec2 to = any_point();
    tl_ray_hit hit = {.fraction = INFINITY};
    tl_world_cast_ray(scene.world, from, to, 1, &hit);
    double wanted = first_hit(from, to);
    CHECKF(hit.fraction == wanted || fabs(hit.fraction - wanted) < 1e-9, "seed %u: a ray stops at %g, not %g",
           scene.seed, hit.fraction, wanted);
}

static void check_areas(void) {
    tl_vec2 corner = any_point();
    tl_rect box = {corner.x, corner.y, shaped_between(&scene, 1, 40), shaped_between(&scene, 1, 40)};
    bool is_taken = is_in_any(box, false, 0);
    CHECK(tl_body_fits(scene.world, scene.movers[0], box) == !is_taken);
    uint32_t found = tl_world_query_rect(scene.world, box, 1, NULL, 0) +
                     tl_tilemap_query_rect(scene.world, scene.map, box, 1, NULL, 0);
    CHECK((found != 0) == is_taken);

    double radius = (box.height = box.width) / 2;
    tl_vec2 center = {box.x + radius, box.y + radius};
    found = tl_world_query_circle(scene.world, center, radius, 1, NULL, 0) +
            tl_tilemap_query_circle(scene.world, scene.map, center, radius, 1, NULL, 0);
    CHECK((found != 0) == is_in_any(box, true, 0));
}

static void check_probe(void) {
    const tl_body *body = peek(scene.world, scene.movers[0]);
    tl_xy move = (tl_xy_of(any_point()) - body->position) * shaped_between(&scene, 0.01, 1);
    tl_ray_hit hit = {.fraction = 1};
    bool is_hit = tl_body_probe(scene.world, scene.movers[0], tl_vec2_of(move), &hit);
    tl_xy place = body->position;
    for (int i = 1; i <= 20; i++) {
        place = body->position + move * (hit.fraction * i / 20);
        CHECK(!is_in_any((tl_rect){place[TL_X], place[TL_Y], body->size[TL_X], body->size[TL_Y]}, false, EXACT));
    }
    if (!is_hit) return;
    CHECK(is_in_any((tl_rect){hit.point.x - EXACT, hit.point.y - EXACT, 2 * EXACT, 2 * EXACT}, false, 0));
    CHECK(tl_xy_all(tl_xy_abs(tl_xy_of(hit.point) - place - body->size / 2) < body->size / 2 + EXACT));
    CHECK(tl_xy_dot(tl_xy_of(hit.normal), move) < 0);
}

static double distance_to(tl_vec2 point, const tl_body *body) {
    return tl_xy_length(body->position + body->size * 0.5 - tl_xy_of(point));
}

static void check_nearest(void) {
    tl_vec2 point = any_point();
    tl_body_id found[64];
    uint32_t wanted = (uint32_t)shaped_between(&scene, 1, 30);
    uint32_t count = tl_world_nearest(scene.world, point, TL_ALL_CATEGORIES, found, wanted);
    CHECK_EQUAL(count, fmin(wanted, scene.world->slot_count));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t nearer = 0;
        for (uint32_t slot = 0; slot < scene.world->slot_count; slot++)
            nearer += distance_to(point, &scene.world->bodies[slot]) < distance_to(point, peek(scene.world, found[i]));
        CHECK_EQUAL(nearer, i);
    }
}

/* Along any direction, the polygon ends where a ray would. */
static void check_visible_area(void) {
    static tl_vec2 corners[MOST_CORNERS];
    tl_vec2 eye = any_point();
    double radius = shaped_between(&scene, 10, 300);
    double first = shaped_between(&scene, 0, 7);
    double spread = shaped_between(&scene, 0.1, 9);
    tl_cone cone = {{cos(first), sin(first)}, {cos(first + spread), sin(first + spread)}};
    bool is_cone = spread < 2 * M_PI;
    uint32_t count = tl_world_visible_area(scene.world, eye, radius, is_cone ? &cone : NULL, 1, corners, MOST_CORNERS);
    CHECK(count >= 3 && count <= MOST_CORNERS);
    for (int k = 0; k < 12; k++) {
        double turn = shaped_between(&scene, 0, 2 * M_PI);
        tl_vec2 end = {eye.x + radius * cos(first + turn), eye.y + radius * sin(first + turn)};
        double reached = INFINITY;
        for (uint32_t i = is_cone; i + is_cone < count; i++)
            reached =
                fmin(reached, first_crossing(&(figure){{corners[i], corners[(i + 1) % count]}, 2, false}, eye, end));
        double wanted = fmin(1, first_hit(eye, end));
        /* Its rim is a polygon, a little inside the circle. */
        bool is_right = wanted > 0.998 ? reached > 0.998 && reached < wanted + EXACT : fabs(reached - wanted) < EXACT;
        CHECKF(turn < spread ? is_right : isinf(reached), "seed %u: sight ends at %g, not %g", scene.seed, reached,
               wanted);
    }
}

static void play(uint32_t seed) {
    open_scene(seed);
    for (int i = 0; i < QUERIES; i++) {
        check_ray();
        check_areas();
        check_nearest();
        if (i % 4 == 0) check_probe();
        if (i % 4 == 0) check_visible_area();
    }
    tl_world_destroy(scene.world);
}

TEST(queries_among_shapes_equal_a_search_of_everything) { for_each_seed(30, play); }

TEST(a_ray_slips_through_no_joint_of_a_hill) {
    for (int n = 0; n < 8; n++) {
        terrain ground = hill_of((double[]){1.0 / 3, 0.5, 1, 2}[n / 2], 2);
        tl_world *world = new_world(0);
        add_terrain(world, &ground, (terrain_kind){n & 1, TL_SIDE_UP, 0});
        for (int x = TILE; x < ground.points[5].x; x += TILE / 2) {
            double y = resting_y(&ground, &(tl_body_def){0}, x);
            for (int lean = -20; lean <= 20; lean += 20) {
                tl_ray_hit hit;
                bool is_hit =
                    tl_world_cast_ray(world, (tl_vec2){x - lean, y - 100}, (tl_vec2){x + lean, y + 100}, 1, &hit);
                CHECKF(is_hit && fabs(hit.fraction - 0.5) < 1e-9, "hill %d, x %d, lean %d", n, x, lean);
            }
        }
        tl_world_destroy(world);
    }
}

TEST(sight_passes_a_circle_at_its_tangents) {
    tl_world *world = new_world(0);
    add_ball(world, 50, 0, 30);
    tl_vec2 corners[128];
    uint32_t count = tl_world_visible_area(world, (tl_vec2){0, 0}, 200, NULL, 1, corners, 128);
    uint32_t on_circle = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_on_circle = fabs(hypot(corners[i].x - 50, corners[i].y) - 30) < EXACT;
        on_circle += is_on_circle;
        CHECK(is_on_circle ? corners[i].x < 32 + EXACT : fabs(corners[i].y) > 0.75 * corners[i].x - EXACT);
    }
    CHECK_EQUAL(on_circle, 17);
    tl_world_destroy(world);
}
