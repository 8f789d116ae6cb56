/* Written positions, and bodies that begin inside something. */
#include "scene.h"

static void write_position(tl_world *world, tl_body_id id, double x, double y) {
    CHECK_EQUAL(tl_body_set_position(world, id, x, y), TL_OK);
    CHECK_EQUAL(tl_world_settle(world), TL_OK);
}

static void check_at(tl_world *world, tl_body_id id, double x, double y) {
    CHECK_NEAR(x_of(world, id), x, EXACT);
    CHECK_NEAR(y_of(world, id), y, EXACT);
}

TEST(a_short_write_is_a_move_and_a_long_one_a_teleport) {
    tl_world *world = new_world(0);
    add_wall(world, 60, -100, 30, 200);
    tl_body_id box = add_box(world, 0, 0, 20);
    tl_body_id crate = add_box(world, 30, 0, 20);
    run(world, 1);
    write_position(world, box, 15, 0);
    check_at(world, crate, 32.5, 0);
    for (int i = 0; i < 3; i++) write_position(world, box, x_of(world, box) + 20, 0);
    check_at(world, box, 20, 0);
    CHECK_EQUAL(count_events(world, TL_EVENT_COLLIDE), 2);
    write_position(world, box, 80, 0);
    check_at(world, box, 90, 0);
    tl_world_destroy(world);
}

TEST(a_write_to_a_free_place_goes_round_a_corner) {
    tl_world *world = new_world(0);
    add_wall(world, 20, 15, 50, 50);
    tl_body_id box = add_box(world, 0, 0, 20);
    run(world, 1);
    write_position(world, box, 10, -6);
    check_at(world, box, 10, -6);
    tl_world_destroy(world);
}

TEST(move_by_stops_at_a_wall_however_long_it_is) {
    tl_world *world = new_world(0);
    add_wall(world, 500, 0, 1, 50);
    tl_body_id box = add_box(world, 0, 0, 20);
    CHECK_EQUAL(tl_body_move_by(world, box, 1e9, 0), TL_OK);
    run(world, 1);
    check_at(world, box, 480, 0);
    tl_world_destroy(world);
}

TEST(a_spawn_leaves_a_solid_by_the_nearest_way_that_is_really_free) {
    tl_world *world = new_room(0, 160, 160);
    add_map(world, 32, "#####\n#####\n###.#\n#####\n#####\n");
    tl_body_id box = add_box(world, 70, 30, 24);
    run(world, 1);
    check_at(world, box, 96, 64);
    CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 0);
    tl_world_destroy(world);
}

TEST(a_body_with_no_way_out_stays_and_is_crushed_until_there_is_one) {
    tl_world *world = new_room(600, 96, 96);
    tl_tilemap_id map = add_map(world, 32, "###\n###\n###\n");
    tl_body_id box = add_box(world, 20, 20, 24);
    for (int i = 0; i < 5; i++) {
        run(world, 1);
        check_at(world, box, 20, 20);
        CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 1);
    }
    CHECK_EQUAL(tl_tilemap_set_tile(world, map, 2, 0, '.'), TL_OK);
    run(world, 1);
    check_at(world, box, 64, 8);
    tl_world_destroy(world);
}

TEST(a_tile_or_a_wall_put_on_a_body_moves_it_out) {
    tl_world *world = new_world(0);
    tl_tilemap_id map = add_map(world, 64, ".\n");
    tl_body_id box = add_box(world, 10, 20, 24);
    run(world, 2);
    CHECK_EQUAL(tl_tilemap_set_tile(world, map, 0, 0, '#'), TL_OK);
    run(world, 1);
    check_at(world, box, -24, 20);
    add_wall(world, -100, 15, 100, 100);
    run(world, 1);
    check_at(world, box, -24, -9);
    tl_world_destroy(world);
}

TEST(a_map_added_over_a_body_moves_it_out) {
    tl_world *world = new_world(0);
    tl_body_id box = add_box(world, 10, 20, 24);
    run(world, 2);
    add_map(world, 64, "#\n");
    run(world, 1);
    check_at(world, box, -24, 20);
    tl_world_destroy(world);
}

TEST(bodies_less_than_half_inside_each_other_part_without_gaining_speed) {
    tl_world *world = new_world(0);
    tl_body_id left = add_box(world, 0, 0, 20);
    tl_body_id right = add_box(world, 12, 1, 20);
    run(world, 2);
    check_at(world, left, -4, 0);
    check_at(world, right, 16, 1);
    tl_world_destroy(world);
}

TEST(bodies_with_no_room_side_by_side_part_upward) {
    tl_world *world = new_room(0, 32, 100);
    tl_body_id lower = add_box(world, 0, 80, 20);
    tl_body_id upper = add_box(world, 12, 79, 20);
    run(world, 1);
    check_at(world, lower, 0, 80);
    check_at(world, upper, 12, 60);
    CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 0);
    tl_world_destroy(world);
}

TEST(a_burst_from_one_point_flies_free_until_it_has_parted) {
    tl_world *world = new_world(0);
    tl_body_id still = add_box(world, 0, 0, 20);
    tl_body_id shot = add_box(world, 0, 0, 20);
    launch(world, shot, 60, 0);
    for (int i = 1; i <= 25; i++) {
        run(world, 1);
        check_at(world, shot, i, 0);
        CHECK_EQUAL(count_events(world, TL_EVENT_COLLIDE), i <= 20);
    }
    launch(world, shot, -600, 0);
    run(world, 1);
    CHECK_NEAR(x_of(world, shot) - x_of(world, still), 20, EXACT);
    tl_world_destroy(world);
}

TEST(a_wall_that_turns_solid_moves_a_body_out_from_any_depth) {
    for (int depth = 3; depth <= 9; depth += 6) {
        tl_world *world = new_world(0);
        add_wall(world, 20 - depth, -50, 30, 100);
        tl_body_id ghost = add_box(world, 0, 0, 20);
        body_of(world, ghost)->mask = 0;
        run(world, 2);
        body_of(world, ghost)->mask = 1;
        run(world, 2);
        check_at(world, ghost, -depth, 0);
        tl_world_destroy(world);
    }
}

TEST(a_solve_of_some_bodies_ignores_the_others_and_can_be_repeated) {
    tl_world *world = new_world(0);
    tl_body_id box = add_box(world, 0, 0, 20);
    add_wall(world, 30, 0, 5, 20);
    tl_body_id far_wall = add_wall(world, 60, 0, 5, 20);
    launch(world, box, 6000, 0);
    body_of(world, box)->position[TL_X] = 100;
    tl_body unsolved = *body_of(world, box);

    CHECK(tl_step_solve(world, NULL, 0, STEP));
    check_at(world, box, 10, 0);
    body_of(world, box)->position = unsolved.position;
    body_of(world, box)->velocity = unsolved.velocity;
    uint32_t slots[] = {far_wall.slot, box.slot};
    CHECK(tl_step_solve(world, slots, 2, STEP));
    check_at(world, box, 40, 0);
    CHECK_EQUAL(world->event_count, 1);
    CHECK_EQUAL(world->events[0].other.slot, far_wall.slot);
    CHECK_EQUAL(world->events[0].side, TL_SIDE_RIGHT);
    CHECK_EQUAL(world->events[0].depth, 60);
    tl_world_destroy(world);
}

TEST(a_wall_that_a_crushed_body_was_let_into_takes_no_part_in_the_crush) {
    tl_world *world = new_room(0, 100, 100);
    add_wall(world, 60, 0, 35, 15);
    tl_body_id ghost = add_box(world, 80, 0, 20);
    body_of(world, ghost)->mask = 0;
    run(world, 2);
    body_of(world, ghost)->mask = 1;
    tl_body_id mover = add_mover(world, 59, 0, 20, 20);
    launch(world, mover, 60, 0);
    run(world, 5);
    CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 1);
    launch(world, mover, -600, 0);
    run(world, 5);
    CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 0);
    tl_world_destroy(world);
}
