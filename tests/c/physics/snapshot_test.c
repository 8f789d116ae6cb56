#include <stdlib.h>
#include <string.h>
#include <tickloom/queries.h>

#include "physics/snapshot/format.h"
#include "scene.h"

enum { ROOM = 1 << 14 };

typedef struct snapshot {
    uint64_t words[ROOM / TL_WORD];
    size_t size;
} snapshot;

static void save(const tl_world *world, snapshot *out) {
    out->size = tl_world_snapshot(world, out->words, ROOM);
    CHECK(out->size > 0 && out->size <= ROOM);
}

/* Makes the checksum right again, so that the reader's other checks are reached. */
static void reseal(snapshot *saved) {
    size_t last = saved->size / TL_WORD - 1;
    saved->words[last] = 0;
    for (size_t i = 0; i < last; i++) saved->words[last] = tl_hash_add(saved->words[last], saved->words[i]);
}

/* From a copy of exactly its size, so that ASan sees any read past the end. */
static tl_status restore(tl_world *world, const snapshot *saved) {
    void *copy = malloc(saved->size + !saved->size);
    memcpy(copy, saved->words, saved->size);
    tl_status status = tl_world_restore(world, copy, saved->size);
    free(copy);
    return status;
}

/* Has a little of everything, free slots of both sorts included. */
static tl_world *varied_world(void) {
    tl_world *world = new_room(600, 200, 160);
    tl_tilemap_id gone = add_map(world, 8, "#\n");
    add_map(world, 32, ".>v.#\n.-...\n#==##\n");
    tl_tilemap_destroy(world, gone);
    tl_body_id bodies[8];
    for (int i = 0; i < 8; i++) bodies[i] = i % 3 ? add_box(world, 15 * i, 2 * i, 10) : add_ball(world, 15 * i, 9, 5);
    launch(world, add_mover(world, 0, 40, 30, 6), 50, 0);
    add_wall(world, 90, 40, 10, 24);
    run(world, 20);
    tl_body_destroy(world, bodies[2]);
    tl_body_destroy(world, bodies[5]);
    return world;
}

TEST(snapshot_too_large_for_the_buffer_stops_at_its_end) {
    tl_world *world = varied_world();
    static snapshot saved;
    size_t size = tl_world_snapshot(world, NULL, 0);
    CHECK_EQUAL(tl_world_snapshot(world, saved.words, size - 1), size);
    CHECK(saved.words[0] != 0 && saved.words[size / TL_WORD - 1] == 0);
    CHECK_EQUAL(tl_world_restore(world, NULL, size), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_world_restore(NULL, saved.words, size), TL_ERR_ARGUMENT);
    tl_world_destroy(world);
}

TEST(snapshot_rollback_never_gives_an_id_out_twice) {
    tl_world *world = varied_world();
    static snapshot saved;
    tl_body_id kept = add_box(world, 150, 0, 10);
    save(world, &saved);
    tl_body_id abandoned = add_box(world, 170, 0, 10);
    uint64_t hash = tl_world_hash(world);
    tl_body_destroy(world, kept);

    CHECK_EQUAL(restore(world, &saved), TL_OK);
    tl_body_id again = add_box(world, 170, 0, 10);
    CHECK(again.slot == abandoned.slot && tl_world_hash(world) == hash);
    CHECK_EQUAL(tl_body_move_by(world, abandoned, 1, 0), TL_ERR_STALE_ID);
    CHECK_EQUAL(tl_body_move_by(world, kept, 1, 0), TL_OK);
    tl_world_destroy(world);
}

TEST(snapshot_restore_that_runs_out_of_memory_changes_nothing) {
    tl_world *world = varied_world();
    static snapshot saved;
    save(world, &saved);
    run(world, 1);
    uint64_t hash = tl_world_hash(world);
    long allowed = 0;
    for (;; allowed++) {
        test_fail_allocations_after(allowed);
        tl_status status = tl_world_restore(world, saved.words, saved.size);
        if (status == TL_OK) break;
        CHECK(status == TL_ERR_MEMORY && tl_world_hash(world) == hash);
    }
    CHECK(allowed >= 4 && tl_world_hash(world) != hash);
    tl_world_destroy(world);
}

TEST(snapshot_with_a_broken_free_list_is_refused) {
    tl_world *world = varied_world();
    tl_world *target = new_world(0);
    static snapshot saved;
    /* The list is 5, then 2. These loop, skip a free slot, name a live one, and leave the array. */
    const uint32_t successors_of_5[] = {5, TL_NO_SLOT, 0, 1000};
    for (size_t i = 0; i < sizeof successors_of_5 / sizeof *successors_of_5; i++) {
        world->bodies[5].next_free = successors_of_5[i];
        save(world, &saved);
        CHECK_EQUAL(restore(target, &saved), TL_ERR_CORRUPT);
    }
    tl_world_destroy(target);
    tl_world_destroy(world);
}

static size_t below(uint64_t *random, size_t limit) { return (size_t)(test_random(random) * (double)limit); }

static void damage(snapshot *saved, uint64_t *random) {
    static const double NUMBERS[] = {0, -1, 5e-324, 1e-9, 1e9, 1e18, -1e300, 1e308, __builtin_inf(), __builtin_nan("")};
    static const uint32_t COUNTS[] = {0, 1, 2, 7, 0xffff, 0x10001, TL_MAX_BODIES, INT32_MAX, 1u << 31, UINT32_MAX};
    uint8_t *bytes = (uint8_t *)saved->words;
    /* The tile kinds, which are mostly defaults, would otherwise take most of the blows. */
    size_t word = below(random, test_random(random) < 0.7 && saved->size > 2000 ? 250 : saved->size / TL_WORD);
    switch (below(random, 8)) {
    case 0: saved->size = TL_WORD * (word + 1); break;
    case 1:
    case 2: memcpy(bytes + TL_WORD * word + 4 * below(random, 2), &COUNTS[below(random, 10)], sizeof *COUNTS); break;
    case 3:
    case 4: saved->words[word] ^= (uint64_t)1 << below(random, 64); break;
    default: memcpy(&saved->words[word], &NUMBERS[below(random, 10)], sizeof *NUMBERS);
    }
}

/* A world that a reader accepted must bear any use. */
static void use(tl_world *world) {
    static snapshot saved;
    uint64_t hash = tl_world_hash(world);
    save(world, &saved);
    CHECK(restore(world, &saved) == TL_OK && tl_world_hash(world) == hash);

    for (int i = 0; i < 3; i++) add_box(world, 20 * i, 30, 10);
    for (int i = 0; i < 3; i++) CHECK_EQUAL(tl_world_step(world, STEP), TL_OK);
    tl_world_cast_ray(world, (tl_vec2){-10, 5}, (tl_vec2){190, 150}, TL_ALL_CATEGORIES, NULL);
    tl_world_query_circle(world, (tl_vec2){50, 50}, 40, TL_ALL_CATEGORIES, NULL, 0);
    for (uint32_t slot = 0; slot < world->map_count; slot++) {
        tl_tilemap_id map = {slot, world->maps[slot].generation};
        tl_tilemap_query_rect(world, map, (tl_rect){0, 0, 100, 100}, 1, NULL, 0);
        tl_tilemap_set_tile(world, map, 0, 0, '#');
    }
    CHECK_EQUAL(tl_world_settle(world), TL_OK);
}

TEST(snapshot_reader_survives_damage_behind_a_right_checksum) {
    tl_world *world = varied_world();
    static snapshot whole;
    static snapshot damaged;
    save(world, &whole);
    long accepted = 0;
    long count = test_setting("FUZZ", 2000);
    for (long seed = 0; seed < count; seed++) {
        uint64_t random = (uint64_t)seed;
        damaged = whole;
        for (size_t blows = 1 + below(&random, 4); blows > 0; blows--) damage(&damaged, &random);
        reseal(&damaged);

        uint64_t hash = tl_world_hash(world);
        tl_status status = restore(world, &damaged);
        if (status == TL_OK) {
            accepted++;
            use(world);
        } else {
            CHECKF(status == TL_ERR_CORRUPT || status == TL_ERR_VERSION, "seed %ld gave status %d", seed, status);
            CHECKF(tl_world_hash(world) == hash, "seed %ld changed the world", seed);
        }
    }
    CHECKF(accepted > count / 10 && accepted < count * 9 / 10, "%ld of %ld were accepted", accepted, count);
    tl_world_destroy(world);
}

TEST(snapshot_gives_peers_the_same_serials_and_tags_and_may_leave_the_maps_alone) {
    static uint8_t bytes[1 << 12];
    tl_world *worlds[] = {new_world(0), new_world(0)};
    tl_tilemap_id map;
    tl_tilemap_def def = {.tile_width = 8, .tile_height = 8, .columns = 2, .rows = 2};
    CHECK_EQUAL(tl_tilemap_create(worlds[1], &def, &map), TL_OK);
    tl_body_id tagged = add_box(worlds[0], 0, 0, 8);
    CHECK_EQUAL(tl_body_set_tag(worlds[0], tagged, __builtin_nan("")), TL_ERR_ARGUMENT);
    CHECK_EQUAL(tl_body_set_tag(worlds[0], tagged, 2.5), TL_OK);
    add_box(worlds[1], 0, 0, 8);

    size_t size = tl_world_snapshot_without_maps(worlds[0], bytes, sizeof bytes);
    CHECK_EQUAL(tl_world_restore(worlds[1], bytes, size), TL_OK);
    CHECK_EQUAL(tl_body_tag(worlds[1], tagged), 2.5);
    CHECK_EQUAL(tl_tilemap_set_tile(worlds[1], map, 1, 1, 3), TL_OK);
    for (int i = 0; i < 2; i++) {
        CHECK_EQUAL(tl_body_serial(worlds[i], add_box(worlds[i], 20, 0, 8)), 2);
        tl_world_destroy(worlds[i]);
    }
}
