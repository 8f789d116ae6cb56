/* The game of tests/support/pinned-turns.mjs, with the same hashes. */
#include <string.h>
#include <tickloom/turns.h>

#include "support/test.h"

enum { ACTORS = 50, TURNS = 20000 };

static uint32_t random_below(uint32_t *seed, uint32_t limit) {
    *seed = *seed * 1664525u + 1013904223u;
    return (*seed >> 8) % limit;
}

static uint32_t mix(uint32_t hash, uint32_t word) { return (hash ^ word) * 0x01000193u; }

static uint32_t play(bool exact) {
    tl_turn_queue *queue = tl_turn_queue_create(exact);
    uint32_t seed = 1;
    double delays[ACTORS];
    for (uint32_t id = 0; id < ACTORS; id++) {
        delays[id] = 1 / ((1 + random_below(&seed, 30)) / 3.0);
        CHECK_EQUAL(tl_turn_queue_add(queue, id, delays[id]), TL_OK);
    }

    uint32_t hash = 0x811c9dc5u;
    uint32_t actor = tl_turn_queue_next(queue);
    for (int turn = 0; turn < TURNS; turn++) {
        double time = tl_turn_queue_time(queue);
        uint64_t bits = 0;
        memcpy(&bits, &time, sizeof bits);
        hash = mix(mix(mix(hash, actor), (uint32_t)(bits >> 32)), (uint32_t)bits);
        uint32_t victim = random_below(&seed, ACTORS);
        if (turn % 7 == 0 && victim != actor) {
            CHECK(tl_turn_queue_remove(queue, victim));
            CHECK_EQUAL(tl_turn_queue_add(queue, victim, delays[victim]), TL_OK);
        }
        CHECK_EQUAL(tl_turn_queue_cycle(queue, actor, delays[actor], &actor), TL_OK);
    }
    tl_turn_queue_destroy(queue);
    return hash;
}

TEST(a_seeded_game_has_its_pinned_turns_and_times) {
    CHECK_EQUAL(play(false), 1895602682u);
    CHECK_EQUAL(play(true), 227486631u);
}
