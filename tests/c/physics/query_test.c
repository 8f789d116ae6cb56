/* What only C can ask. tests/node/physics/queries.test.mjs covers the geometry. */
#include <math.h>
#include <tickloom/queries.h>

#include "scene.h"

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
