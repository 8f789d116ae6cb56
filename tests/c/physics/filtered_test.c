/* The solver and rays in a filtered world. Each body is a group of its own, and each tile a layer. */
#include <tickloom/queries.h>

#include "physics/filter/colliders.h"
#include "scene.h"

enum { MOST_SLOTS = 4, TILE = 32 };

static tl_filter filter;

uint32_t tl_host_read_tile(uint32_t owner, uint32_t collider, int32_t column, int32_t row, tl_tile_details *out) {
    (void)owner, (void)collider, (void)column, (void)row;
    *out = (tl_tile_details){.size = {TILE, TILE}};
    return TL_TILE_EXISTS | TL_ALL_SIDES | TL_ALL_SIDES << TL_TILE_FACES_SHIFT;
}

void tl_host_file_bodies(uint32_t owner, uint32_t viewer) {
    (void)owner, (void)viewer;
    CHECK(tl_spatial_hash_reserve(&filter.places, MOST_SLOTS));
    for (uint32_t slot = 0; slot < filter.world->slot_count; slot++) {
        const tl_body *body = &filter.world->bodies[slot];
        CHECK(tl_spatial_hash_put(&filter.places, slot, tl_box_around(body->position, body->position + body->size)));
    }
}

/* Here the world's own bodies are the truth. */
void tl_host_lend_body(uint32_t owner, int32_t slot) { (void)owner, (void)slot; }

void tl_host_take_body_back(uint32_t owner, uint32_t slot) { (void)owner, (void)slot; }

void tl_host_view_body(uint32_t owner, uint32_t slot, tl_body_view *out) {
    (void)owner;
    const tl_body *body = &filter.world->bodies[slot];
    *out = (tl_body_view){body->position, body->size, body->flags, body->category, body->mask};
}

static tl_world *filtered_world(void) {
    tl_world *world = new_world(0);
    tl_filter_init(&filter, world, 0);
    world->filter = &filter;
    for (uint32_t slot = 0; slot < MOST_SLOTS; slot++) {
        CHECK(tl_filter_reserve_slot(&filter, slot) && tl_filter_reserve_group(&filter, slot));
        CHECK(tl_filter_join(&filter, slot, slot));
    }
    return world;
}

static void destroy(tl_world *world) {
    tl_world_destroy(world);
    tl_filter_free(&filter);
}

/* `sides` is all of them, or the one side of the body in `slot` on which it meets the other. */
static void add_collider(uint32_t slot, uint32_t other, uint32_t flags, uint32_t sides) {
    flags |= TL_COLLIDER_ACTIVE | TL_COLLIDER_SOLID;
    CHECK(tl_filter_add_collider(&filter, (tl_collider){slot, other, flags, .category = 1, .mask = UINT32_MAX}));
    if (sides == TL_ALL_SIDES) return;
    tl_verdict_key key =
        tl_key_for(&filter.colliders[filter.collider_count - 1], slot, flags & TL_COLLIDER_TILES ? 0 : other);
    CHECK(tl_verdicts_change(&filter.verdicts, key, 0, key.body == slot ? sides : tl_opposite_sides(sides)));
}

static void collide(uint32_t slot, uint32_t other, uint32_t sides) { add_collider(slot, other, 0, sides); }

/* Adds a layer of one tile, which is solid to the first `body_count` bodies. */
static void add_tile(double x, double y, uint32_t body_count, uint32_t sides) {
    uint32_t layer = filter.layer_count;
    CHECK(tl_filter_reserve_layer(&filter, layer));
    filter.layers[layer] = (tl_tile_layer){.origin = {x, y},
                                           .column_step = {TILE, 0},
                                           .row_step = {0, TILE},
                                           .largest_tile = {TILE, TILE},
                                           .columns = 1,
                                           .rows = 1,
                                           .is_orthogonal = true,
                                           .starts = {{x, y}}};
    for (uint32_t slot = 0; slot < body_count; slot++) add_collider(slot, layer, TL_COLLIDER_TILES, sides);
}

/* Sets a body going, as a framework's own integration would. */
static void aim(tl_world *world, tl_body_id id, double dx, double dy) {
    tl_body *body = body_of(world, id);
    body->position = body->anchor + (tl_xy){dx, dy};
    body->velocity = (tl_xy){dx, dy} / STEP;
}

static void solve(tl_world *world) {
    CHECK(tl_step_solve(world, NULL, 0, STEP));
    for (uint32_t slot = 0; slot < world->slot_count; slot++) tl_body_commit(&world->bodies[slot]);
}

TEST(a_filter_decides_who_meets) {
    for (uint32_t sides = 0; sides <= TL_ALL_SIDES; sides += TL_ALL_SIDES) {
        tl_world *world = filtered_world();
        if (sides != 0) collide(0, 1, sides);
        tl_body_id box = add_box(world, 0, 0, 10);
        add_wall(world, 15, 0, 10, 10);
        CHECK_EQUAL(tl_body_cast_ray(world, box, (tl_vec2){100, 5}, NULL), sides != 0);
        aim(world, box, 8, 0);
        solve(world);
        CHECK_EQUAL(x_of(world, box), sides ? 5 : 8);
        destroy(world);
    }
}

TEST(a_given_side_lifts_a_body_onto_what_it_starts_beside) {
    for (int obstacle = 0; obstacle < 3; obstacle++) {
        tl_world *world = filtered_world();
        if (obstacle == 0) add_tile(11, 7, 1, TL_SIDE_DOWN);
        else collide(1, 0, TL_SIDE_UP);
        tl_body_id box = add_box(world, 0, 0, 10);
        if (obstacle == 1) add_wall(world, 11, 7, 32, 32);
        if (obstacle == 2) body_of(world, add_box(world, 11, 7, 32))->flags |= TL_BODY_UNPUSHABLE;
        aim(world, box, 4, 0.5);
        solve(world);
        CHECK(x_of(world, box) == 4 && y_of(world, box) == -3);
        CHECK_EQUAL(tl_body_blocked(world, box), TL_SIDE_DOWN);
        CHECK(body_of(world, box)->velocity[TL_X] == 4 / STEP && body_of(world, box)->velocity[TL_Y] == 0);
        destroy(world);
    }
}

TEST(a_given_side_stops_a_body_that_comes_level_only_as_it_moves) {
    tl_world *world = filtered_world();
    collide(0, 1, TL_SIDE_RIGHT);
    tl_body_id box = add_box(world, 0, 0, 10);
    add_wall(world, 12, 11, 10, 10);
    aim(world, box, 4, 4);
    solve(world);
    CHECK(x_of(world, box) == 2 && y_of(world, box) == 4);
    destroy(world);
}

TEST(a_given_side_with_no_room_is_a_crush_only_if_a_mover_presses) {
    for (int presses = 0; presses < 2; presses++) {
        tl_world *world = filtered_world();
        collide(0, 1, TL_SIDE_DOWN);
        add_tile(0, -33, 1, TL_ALL_SIDES);
        tl_body_id box = add_box(world, 0, 0, 10);
        aim(world, add_mover(world, 0, 7, 10, 10), 0, -presses);
        solve(world);
        CHECK_EQUAL(y_of(world, box), -1);
        CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), presses);
        destroy(world);
    }
}

TEST(given_sides_that_form_a_cycle_leave_the_other_pairs_solid) {
    tl_world *world = filtered_world();
    for (uint32_t slot = 0; slot < 3; slot++) collide(slot, (slot + 1) % 3, TL_SIDE_RIGHT);
    collide(3, 0, TL_ALL_SIDES);
    tl_body_id first = add_box(world, 0, 0, 10);
    for (int i = 1; i < 3; i++) add_box(world, 4 * i, 0, 10);
    tl_body_id ram = add_box(world, -11, 0, 10);
    aim(world, ram, 5, 0);
    solve(world);
    CHECK_NEAR(x_of(world, first) - x_of(world, ram), 10, EXACT);
    destroy(world);
}

TEST(a_moving_tile_pushes_carries_and_crushes) {
    tl_world *world = filtered_world();
    add_tile(0, 0, 2, TL_ALL_SIDES);
    add_tile(45, 0, 2, TL_ALL_SIDES);
    tl_body_id pushed = add_box(world, 32, 0, 10);
    tl_body_id rider = add_box(world, 0, -10, 10);
    for (int step = 1; step <= 4; step++) {
        filter.layers[0].starts[TL_SPAN_STEP] = filter.layers[0].origin;
        filter.layers[0].origin[TL_X] += 2;
        aim(world, rider, 0, 0.25);
        solve(world);
        CHECK(x_of(world, pushed) == (step == 1 ? 34 : 35) && y_of(world, pushed) == 0);
        CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), step > 1);
        CHECK(x_of(world, rider) == 2 * step && y_of(world, rider) == -10);
    }
    destroy(world);
}

TEST(a_ray_from_a_body_hits_the_nearest_filtered_tile) {
    tl_world *world = filtered_world();
    add_tile(900, 0, 1, TL_ALL_SIDES);
    add_tile(500, 0, 1, TL_ALL_SIDES);
    tl_ray_hit hit;
    CHECK(tl_body_cast_ray(world, add_box(world, 0, 0, 10), (tl_vec2){2000, 5}, &hit));
    CHECK(hit.point.x == 500 && hit.normal.x == -1 && hit.map.slot == 1 && hit.map.generation != 0);
    destroy(world);
}
