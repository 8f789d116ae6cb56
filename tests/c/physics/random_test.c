/* The promises, after every step of random worlds. */
#include "random_world.h"

enum { STEPS = 60 };

static void play(uint32_t seed) {
    static random_world scene;
    random_world_open(&scene, seed);
    for (scene.step = 0; scene.step < STEPS; scene.step++) {
        remember_state(&scene);
        scene.settles = scene.step % 7 == 6 && (tl_tilemap_was_edited(scene.world->maps) || scene.calm);
        CHECK_EQUAL(scene.settles ? tl_world_settle(scene.world) : tl_world_step(scene.world, STEP), TL_OK);
        check_promises(&scene);
        random_world_meddle(&scene);
    }
    tl_world_destroy(scene.world);
}

TEST(random_worlds_keep_the_promises) { for_each_seed(100, play); }
