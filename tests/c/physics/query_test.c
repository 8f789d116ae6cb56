/* What only C can ask. tests/node/physics/queries.test.mjs covers the geometry. */
#include <math.h>
#include <tickloom/queries.h>

#include "random_world.h"

TEST(query_counts_all_that_it_finds_and_writes_what_fits) {
    tl_world *world = new_world(0);
    tl_tilemap_id map = add_map(world, 10, "#.#\n###\n");
    tl_body_id first = add_box(world, 0, 0, 10);
    add_ball(world, 20, 5, 5);
    tl_rect everything = {-50, -50, 100, 100};

    tl_body_id ids[1];
    CHECK_EQUAL(tl_world_query_rect(world, everything, 1, ids, 1), 2);
    CHECK_EQUAL(ids[0].generation, first.generation);
    CHECK_EQUAL(tl_world_query_circle(world, (tl_vec2){20, 5}, 0, 1, NULL, 0), 1);

    tl_cell cells[2];
    CHECK_EQUAL(tl_tilemap_query_rect(world, map, everything, 1, cells, 2), 5);
    CHECK(cells[1].column == 2 && cells[1].row == 0);
    CHECK_EQUAL(tl_tilemap_query_circle(world, map, (tl_vec2){15, 5}, 6, 0, cells, 2), 4);
    tl_world_destroy(world);
}

TEST(query_with_bad_arguments_finds_nothing) {
    tl_world *world = new_world(0);
    tl_tilemap_id map = add_map(world, 10, "##\n##\n");
    tl_body_id body = add_box(world, 0, 0, 20);
    const double bad[] = {NAN, INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        CHECK_EQUAL(tl_world_query_rect(world, (tl_rect){bad[i], 0, 9, 9}, 1, NULL, 0), 0);
        CHECK_EQUAL(tl_tilemap_query_rect(world, map, (tl_rect){0, 0, 9, bad[i]}, 0, NULL, 0), 0);
        CHECK_EQUAL(tl_world_query_circle(world, (tl_vec2){5, 5}, bad[i], 1, NULL, 0), 0);
        CHECK(!tl_world_cast_ray(world, (tl_vec2){-5, 5}, (tl_vec2){bad[i], 5}, 1, NULL));
    }
    CHECK_EQUAL(tl_world_query_rect(world, (tl_rect){9, 9, -1, 1}, 1, NULL, 0), 0);
    CHECK_EQUAL(tl_world_query_rect(NULL, (tl_rect){0, 0, 9, 9}, 1, NULL, 0), 0);

    tl_body_destroy(world, body);
    CHECK(!tl_body_cast_ray(world, body, (tl_vec2){50, 5}, NULL));
    tl_tilemap_destroy(world, map);
    CHECK_EQUAL(tl_tilemap_query_rect(world, map, (tl_rect){0, 0, 9, 9}, 0, NULL, 0), 0);
    CHECK(!tl_world_cast_ray(world, (tl_vec2){-5, 5}, (tl_vec2){50, 5}, 1, NULL));
    tl_world_destroy(world);
}

TEST(query_ray_from_a_body_hits_what_is_solid_to_it) {
    tl_world *world = new_world(0);
    add_map(world, 10, "........#\n");
    tl_body_id viewer = add_box(world, 0, 0, 10);
    tl_body_id other = add_box(world, 40, 0, 10);
    tl_ray_hit hit;
    CHECK(tl_body_cast_ray(world, viewer, (tl_vec2){105, 5}, &hit));
    CHECK(hit.body.generation == other.generation && hit.map.generation == 0 && hit.point.x == 40);

    body_of(world, other)->mask = 2;
    CHECK(tl_body_cast_ray(world, viewer, (tl_vec2){105, 5}, &hit));
    CHECK(hit.body.generation == 0 && hit.cell.column == 8 && hit.fraction == 0.75);
    tl_world_destroy(world);
}

static bool overlaps_rect(const tl_body *body, tl_xy low, tl_xy high) {
    if (body->generation == 0) return false;
    if (!(body->flags & TL_BODY_CIRCLE))
        return tl_xy_all((body->position < high) & (low < body->position + body->size));
    tl_xy center = body->position + body->size / 2;
    return tl_xy_length(center - tl_xy_max(low, tl_xy_min(high, center))) < body->size[TL_X] / 2;
}

static void check_rect_query(random_world *scene) {
    const tl_world *world = scene->world;
    tl_xy low = world->maps[0].origin;
    tl_xy size;
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        low[axis] += test_between(&scene->random, -50, 400);
        size[axis] = test_between(&scene->random, 1, 150);
    }
    tl_body_id ids[MOST_BODIES];
    uint32_t count = tl_world_query_rect(world, (tl_rect){low[TL_X], low[TL_Y], size[TL_X], size[TL_Y]},
                                         TL_ALL_CATEGORIES, ids, MOST_BODIES);
    uint32_t next = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (!overlaps_rect(&world->bodies[slot], low, low + size)) continue;
        CHECKF(next < count && ids[next++].slot == slot, "seed %u, step %d: missed %u", scene->seed, scene->step, slot);
    }
    CHECKF(next == count, "seed %u, step %d: found too many", scene->seed, scene->step);
}

/* The queries between two steps are many enough to build the grid, and the game goes on changing things among them. */
static void play_with_queries(uint32_t seed) {
    static random_world scene;
    random_world_open(&scene, seed);
    for (scene.step = 0; scene.step < 30; scene.step++) {
        run(scene.world, 1);
        for (int i = 0; i < 10; i++) {
            if (scene.step % 5 == 0) random_world_meddle(&scene);
            /* With no memory for an index, a query must still find everything. */
            test_fail_allocations_after(seed % 4 == 0 ? 0 : -1);
            check_rect_query(&scene);
            test_fail_allocations_after(-1);
        }
    }
    tl_world_destroy(scene.world);
}

TEST(queries_find_what_trying_every_body_finds) { for_each_seed(40, play_with_queries); }
