/* The solver and rays in a filtered world. The filter here is a table, which is linked in place of the real one. */
#include <tickloom/queries.h>

#include "physics/filter.h"
#include "scene.h"

enum { MOST_SLOTS = 4 };

struct tl_filter {
    uint32_t sides[MOST_SLOTS][MOST_SLOTS];
    tl_solid_tile tiles[2];
    uint32_t tile_count;
};

uint32_t tl_filter_pair(const tl_filter *filter, uint32_t a, uint32_t b) {
    return filter->sides[a][b] | tl_opposite_sides(filter->sides[b][a]);
}

const tl_solid_tile *tl_filter_tiles(tl_filter *filter, uint32_t body, tl_xy low, tl_xy high, uint32_t *out_count) {
    (void)body, (void)low, (void)high;
    *out_count = filter->tile_count;
    return filter->tiles;
}

static tl_world *filtered_world(tl_filter *filter) {
    tl_world *world = new_world(0);
    world->filter = filter;
    return world;
}

static tl_solid_tile tile_at(double x, double y, uint32_t given_side) {
    return (tl_solid_tile){{x, y}, {x, y}, {32, 32}, .sides = TL_ALL_SIDES, .given_side = given_side, .column = 7};
}

/* Sets a body going, as a framework's own integration would. */
static void aim(tl_world *world, tl_body_id id, double dx, double dy) {
    tl_body *body = body_of(world, id);
    body->position = body->anchor + (tl_xy){dx, dy};
    body->velocity = (tl_xy){dx, dy} / STEP;
}

static void solve(tl_world *world) {
    CHECK(tl_step_solve(world, NULL, 0, STEP));
    tl_step_commit(world, NULL, 0);
}

TEST(a_filter_decides_who_meets) {
    for (uint32_t sides = 0; sides <= TL_ALL_SIDES; sides += TL_ALL_SIDES) {
        tl_filter filter = {.sides[0][1] = sides};
        tl_world *world = filtered_world(&filter);
        tl_body_id box = add_box(world, 0, 0, 10);
        add_wall(world, 15, 0, 10, 10);
        CHECK_EQUAL(tl_body_cast_ray(world, box, (tl_vec2){100, 5}, NULL), sides != 0);
        aim(world, box, 8, 0);
        solve(world);
        CHECK_EQUAL(x_of(world, box), sides ? 5 : 8);
        tl_world_destroy(world);
    }
}

TEST(a_given_side_lifts_a_body_onto_what_it_starts_beside) {
    for (int obstacle = 0; obstacle < 3; obstacle++) {
        tl_filter filter = {
            .sides[1][0] = TL_SIDE_UP, .tiles = {tile_at(11, 7, TL_SIDE_DOWN)}, .tile_count = obstacle == 0};
        tl_world *world = filtered_world(&filter);
        tl_body_id box = add_box(world, 0, 0, 10);
        if (obstacle == 1) add_wall(world, 11, 7, 32, 32);
        if (obstacle == 2) body_of(world, add_box(world, 11, 7, 32))->flags |= TL_BODY_UNPUSHABLE;
        aim(world, box, 4, 0.5);
        solve(world);
        CHECK(x_of(world, box) == 4 && y_of(world, box) == -3);
        CHECK_EQUAL(tl_body_blocked(world, box), TL_SIDE_DOWN);
        CHECK(body_of(world, box)->velocity[TL_X] == 4 / STEP && body_of(world, box)->velocity[TL_Y] == 0);
        tl_world_destroy(world);
    }
}

TEST(a_given_side_stops_a_body_that_comes_level_only_as_it_moves) {
    tl_filter filter = {.sides[0][1] = TL_SIDE_RIGHT};
    tl_world *world = filtered_world(&filter);
    tl_body_id box = add_box(world, 0, 0, 10);
    add_wall(world, 12, 11, 10, 10);
    aim(world, box, 4, 4);
    solve(world);
    CHECK(x_of(world, box) == 2 && y_of(world, box) == 4);
    tl_world_destroy(world);
}

TEST(a_given_side_with_no_room_is_a_crush_only_if_a_mover_presses) {
    for (int presses = 0; presses < 2; presses++) {
        tl_filter filter = {.sides[0][1] = TL_SIDE_DOWN, .tiles = {tile_at(0, -33, TL_ALL_SIDES)}, .tile_count = 1};
        tl_world *world = filtered_world(&filter);
        tl_body_id box = add_box(world, 0, 0, 10);
        aim(world, add_mover(world, 0, 7, 10, 10), 0, -presses);
        solve(world);
        CHECK_EQUAL(y_of(world, box), -1);
        CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), presses);
        tl_world_destroy(world);
    }
}

TEST(given_sides_that_form_a_cycle_leave_the_other_pairs_solid) {
    tl_filter filter = {
        .sides = {[0][1] = TL_SIDE_RIGHT, [1][2] = TL_SIDE_RIGHT, [2][0] = TL_SIDE_RIGHT, [3][0] = TL_ALL_SIDES}};
    tl_world *world = filtered_world(&filter);
    tl_body_id first = add_box(world, 0, 0, 10);
    for (int i = 1; i < 3; i++) add_box(world, 4 * i, 0, 10);
    tl_body_id ram = add_box(world, -11, 0, 10);
    aim(world, ram, 5, 0);
    solve(world);
    CHECK_NEAR(x_of(world, first) - x_of(world, ram), 10, EXACT);
    tl_world_destroy(world);
}

TEST(a_moving_tile_pushes_carries_and_crushes) {
    tl_filter filter = {.tiles = {tile_at(0, 0, TL_ALL_SIDES), tile_at(45, 0, TL_ALL_SIDES)}, .tile_count = 2};
    tl_world *world = filtered_world(&filter);
    tl_body_id pushed = add_box(world, 32, 0, 10);
    tl_body_id rider = add_box(world, 0, -10, 10);
    for (int step = 1; step <= 4; step++) {
        filter.tiles[0].start = filter.tiles[0].goal;
        filter.tiles[0].goal[TL_X] += 2;
        aim(world, rider, 0, 0.25);
        solve(world);
        CHECK(x_of(world, pushed) == (step == 1 ? 34 : 35) && y_of(world, pushed) == 0);
        CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), step > 1);
        CHECK(x_of(world, rider) == 2 * step && y_of(world, rider) == -10);
    }
    tl_world_destroy(world);
}

TEST(a_ray_from_a_body_hits_the_nearest_filtered_tile) {
    tl_filter filter = {.tiles = {tile_at(900, 0, TL_ALL_SIDES), tile_at(500, 0, TL_ALL_SIDES)}, .tile_count = 2};
    tl_world *world = filtered_world(&filter);
    tl_ray_hit hit;
    CHECK(tl_body_cast_ray(world, add_box(world, 0, 0, 10), (tl_vec2){2000, 5}, &hit));
    CHECK(hit.point.x == 500 && hit.normal.x == -1 && hit.cell.column == 7 && hit.map.generation != 0);
    tl_world_destroy(world);
}
