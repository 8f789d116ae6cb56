/* The promises, after every step of random worlds. SEEDS and FIRST_SEED choose a longer run. */
#include "random_world.h"

enum { STEPS = 60 };

static void play(uint32_t seed) {
    static random_world scene;
    random_world_open(&scene, seed);
    for (scene.step = 0; scene.step < STEPS; scene.step++) {
        remember_state(&scene);
        bool settles = scene.step % 7 == 6 && (tl_tilemap_was_edited(scene.world->maps) || scene.calm);
        CHECK_EQUAL(settles ? tl_world_settle(scene.world) : tl_world_step(scene.world, STEP), TL_OK);
        check_promises(&scene);
        random_world_meddle(&scene);
    }
    tl_world_destroy(scene.world);
}

TEST(random_worlds_keep_the_promises) {
    uint32_t first = (uint32_t)test_setting("FIRST_SEED", 1);
    uint32_t count = (uint32_t)test_setting("SEEDS", 100);
    for (uint32_t seed = first; seed < first + count; seed++) play(seed);
}
