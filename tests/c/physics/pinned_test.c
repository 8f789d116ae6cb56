/* Plays tests/support/pinned-physics.mjs natively, and looks for the hash in it. In wasm, that script is the test. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tickloom/snapshot.h>

#include "physics/snapshot/mark.h"
#include "scene.h"

#ifndef __wasm__

enum { STEPS = 3600, DYNAMIC_BODIES = 80, FILE_ROOM = 1 << 16 };

static size_t read_file(const char *path, char *out) {
    FILE *file = fopen(path, "rb");
    CHECKF(file, "cannot open %s", path);
    size_t size = fread(out, 1, FILE_ROOM - 1, file);
    fclose(file);
    out[size] = '\0';
    return size;
}

static uint32_t random_below(uint32_t *seed, uint32_t limit) {
    *seed = *seed * 1664525u + 1013904223u;
    return (*seed >> 8) % limit;
}

static tl_body_id id_in(const tl_world *world, uint32_t slot) {
    return (tl_body_id){slot, world->bodies[slot].generation};
}

/* Takes a step with a body too many, and goes back to a mark, as a timeline does. */
static void guess_wrongly(tl_world *world) {
    static char mark[FILE_ROOM];
    size_t size = tl_world_save_mark(world, mark, sizeof mark);
    size_t bytes = world->slot_count * sizeof(tl_body);
    tl_body *bodies = memcpy(malloc(bytes), world->bodies, bytes);
    add_box(world, 300, 100, 40);
    run(world, 1);
    CHECK_EQUAL(tl_world_load_mark(world, mark, size, bodies), TL_OK);
}

static void play(tl_world *world) {
    tl_tilemap_id map = {0, world->maps[0].generation};
    tl_body_id platform = id_in(world, 0);
    tl_body_id lift = id_in(world, 1);
    uint32_t seed = 1;
    for (int step = 0; step < STEPS; step++) {
        /* A body that replaces another takes its slot. */
        tl_body_id body = id_in(world, 2 + random_below(&seed, DYNAMIC_BODIES));
        double x = random_below(&seed, 601) - 300.0;
        double y = random_below(&seed, 601) - 300.0;
        if (step % 3 == 0) launch(world, body, x * (step % 60 ? 1 : 100), y - 200);
        if (step % 7 == 0) tl_body_move_by(world, body, x / 8, y / 8);
        if (step % 11 == 0) tl_body_set_position(world, body, x_of(world, body) + x / 16, y_of(world, body));
        if (step % 53 == 0) {
            tl_body_destroy(world, body);
            add_box(world, 350 + x, 150 + y / 2, 16);
        }
        if (step % 97 == 0) tl_tilemap_set_tile(world, map, 10, 6, (uint32_t)step % 2);
        if (step % 90 == 0) {
            double speed = step % 180 ? -60 : 60;
            launch(world, platform, speed, 0);
            launch(world, lift, 0, speed);
        }
        if (step % 25 == 0) guess_wrongly(world);
        run(world, 1);
    }
}

TEST(pinned_run_gives_the_same_hash_natively_though_it_rewinds) {
    static char contents[FILE_ROOM];
    tl_world *world = new_world(0);
    CHECK_EQUAL(tl_world_restore(world, contents, read_file(FIXTURES "/world-v1.bin", contents)), TL_OK);
    play(world);

    char hash[17];
    snprintf(hash, sizeof hash, "%016llx", (unsigned long long)tl_world_hash(world));
    read_file(FIXTURES "/../support/pinned-physics.mjs", contents);
    CHECKF(strstr(contents, hash), "the hash is %s, which is not the pinned one", hash);
    tl_world_destroy(world);
}

#endif
