/* Bodies that grow. cells_test.c has them at random. */
#include "scene.h"

/* About its centre. */
static void grow(tl_world *world, tl_body_id id, double by) {
    tl_body_def def;
    CHECK_EQUAL(tl_body_get(world, id, &def), TL_OK);
    def.x -= by / 2;
    def.y -= by / 2;
    def.width += by;
    def.height += by;
    CHECK_EQUAL(tl_body_set(world, id, &def), TL_OK);
}

TEST(a_body_that_outgrows_a_corridor_stays_and_is_crushed_until_it_shrinks) {
    tl_world *world = new_world(600);
    add_wall(world, -500, -1, 1000, 1);
    add_wall(world, -500, 32, 1000, 1);
    tl_body_id hero = add_box(world, 0, 2, 30);
    run(world, 2);
    for (int size = 31; size < 80; size++) {
        grow(world, hero, 1);
        run(world, 1);
        CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), size > 32);
        CHECK_NEAR(y_of(world, hero) + size / 2.0, 16, 0.5);
    }
    grow(world, hero, -49);
    run(world, 10);
    CHECK_NEAR(y_of(world, hero), 2, EXACT);
    CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 0);
    tl_world_destroy(world);
}

TEST(a_body_that_grows_at_once_stays_on_its_thin_floor) {
    tl_world *world = new_world(600);
    add_wall(world, -500, 10, 1000, 1);
    tl_body_id hero = add_box(world, 0, 0, 10);
    run(world, 2);
    tl_body_def def;
    CHECK_EQUAL(tl_body_get(world, hero, &def), TL_OK);
    def.height = 100;
    CHECK_EQUAL(tl_body_set(world, hero, &def), TL_OK);
    run(world, 1);
    CHECK_NEAR(y_of(world, hero), -90, EXACT);
    tl_world_destroy(world);
}

TEST(a_body_that_grows_over_its_neighbours_pushes_them_away) {
    for (int kind = 0; kind < 6; kind++) {
        tl_world *world = new_world(0);
        bool is_round = kind % 2;
        tl_body_id giant = is_round ? add_ball(world, 0, 0, 10) : add_box(world, -10, -10, 20);
        body_of(world, giant)->flags |= kind / 2 * TL_BODY_KINEMATIC;
        tl_body_id left = add_ball(world, -16, -12, 5);
        tl_body_id right = add_ball(world, 16, 12, 5);
        run(world, 2);
        grow(world, giant, 80);
        run(world, 2);
        for (int way = -1; way <= 1; way += 2) {
            tl_body_id ball = way < 0 ? left : right;
            CHECK_NEAR(x_of(world, ball) + 5, way * (is_round ? 44 : 55), EXACT);
            CHECK_NEAR(y_of(world, ball) + 5, way * (is_round ? 33 : 12), EXACT);
        }
        tl_world_destroy(world);
    }
}

TEST(an_immovable_body_that_grows_pushes_nothing_through_a_wall) {
    for (int settles = 0; settles < 2; settles++) {
        tl_world *world = new_world(0);
        tl_body_id block = add_wall(world, -200, -100, 200, 200);
        add_wall(world, 20, -500, 1, 1000);
        tl_body_id crate = add_box(world, 5, 0, 10);
        run(world, 2);
        for (int step = 0; step < 8; step++) {
            grow(world, block, 4);
            if (settles) CHECK_EQUAL(tl_world_settle(world), TL_OK);
            run(world, 1);
        }
        run(world, 3);
        CHECK_EQUAL(x_of(world, crate), 10);
        CHECK_EQUAL(count_events(world, TL_EVENT_CRUSH), 1);
        tl_world_destroy(world);
    }
}
