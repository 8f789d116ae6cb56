/* Drives the Arcade layer as the adapter does, with random colliders and callbacks, for the sanitizers to watch. */
#include "arcade/arcade.h"
#include "support/test.h"

enum { BODIES = 60, ROOM = 12, TILE = 32, FRAMES = 20 };
#define BOX_OPTIONS (TL_ALL_SIDES | TL_BODY_ENABLED | TL_OPTION_LISTED)

static bool is_wall(uint32_t column, uint32_t row) { return column % (ROOM - 1) == 0 || row % (ROOM - 1) == 0; }

/* A walled room. Some tiles inside it are solid too, unless their callback says otherwise. */
uint32_t tl_arcade_read_tile(tl_arcade *arcade, uint32_t link, uint32_t column, uint32_t row) {
    (void)arcade, (void)link;
    const uint32_t solid = TL_ALL_SIDES | TL_ALL_SIDES << TL_CELL_FACES_AT | TL_CELL_LISTED;
    if (is_wall(column, row)) return solid;
    return (column * 7 + row) % 9 == 0 ? solid | TL_CELL_ASKS | TL_CELL_WATCHED : 0;
}

static uint32_t below(uint64_t *seed, uint32_t count) { return (uint32_t)(test_random(seed) * count); }

static void add_boxes(tl_arcade *arcade, uint64_t *seed) {
    for (uint32_t i = 0; i < BODIES; i++) {
        int32_t slot = tl_arcade_add_body(arcade);
        if (slot < 0) return;
        uint32_t row = 1 + i / (ROOM - 2), column = 1 + i % (ROOM - 2);
        tl_body *body = &arcade->world->bodies[slot];
        body->position = (tl_xy){column, row} * TILE + 4;
        body->velocity = (tl_xy){test_random(seed) - 0.5, test_random(seed) - 0.5} * 3000;
        uint32_t extras[] = {0, 0, TL_BODY_CIRCLE, TL_BODY_UNPUSHABLE, TL_OPTION_ON_COLLIDE, TL_BODY_DIRECT};
        tl_arcade_configure(arcade, (uint32_t)slot, BOX_OPTIONS | extras[below(seed, 6)]);
    }
}

static uint32_t add_set(tl_arcade *arcade, uint32_t first, uint32_t end) {
    tl_membership *members = tl_arcade_stage_set(arcade, end - first);
    if (members == NULL) return TL_NONE;
    for (uint32_t slot = first; slot < end; slot++) members[slot - first].slot = slot;
    return tl_arcade_add_set(arcade, end - first);
}

static void add_link(tl_arcade *arcade, uint32_t flags, uint32_t first, uint32_t second) {
    if (arcade->failed) return;
    tl_arcade_add_link(arcade, (tl_arcade_link){flags, first, second, arcade->link_count + 1, 1, 1, {0, 0}});
}

static void make_links(tl_arcade *arcade) {
    tl_arcade_clear_links(arcade, 0);
    uint32_t count = arcade->world->slot_count;
    tl_tilemap *map = count > 1 ? tl_arcade_use_map(arcade, 0) : NULL;
    if (map == NULL) return;
    map->tile_size = (tl_xy){TILE, TILE};
    map->columns = map->rows = ROOM;
    uint32_t all = add_set(arcade, 0, count), half = add_set(arcade, 0, count / 2);
    add_link(arcade, TL_LINK_OVERLAP, half, all);
    add_link(arcade, TL_LINK_SOLID | TL_LINK_TILES | TL_LINK_REPORTS, all, 0);
    add_link(arcade, TL_LINK_SOLID | TL_LINK_ASKS | TL_LINK_REPORTS, half, half);
    arcade->collider_links = arcade->link_count;
}

/* Returns how many callbacks there would have been. Tile callbacks always cancel, and the others toss a coin. */
static uint32_t deliver(tl_arcade *arcade, uint64_t *seed) {
    uint32_t calls = 0;
    for (uint32_t i = 0; i < arcade->report_count; i++) {
        tl_report *report = &arcade->reports[i];
        if (report->kind == TL_REPORT_DROPPED || !tl_arcade_holds(arcade, i, 0)) continue;
        if (report->kind != TL_REPORT_QUESTION) {
            calls += tl_arcade_confirm(arcade, i);
        } else {
            tl_arcade_answer(arcade, i, report->obstacle == TL_OBSTACLE_BODY && below(seed, 2));
        }
    }
    tl_arcade_pop_reports(arcade, 0);
    return calls;
}

static uint32_t solve(tl_arcade *arcade, tl_scope scope, uint64_t *seed) {
    while (!tl_arcade_solve(arcade, scope) && !arcade->failed) deliver(arcade, seed);
    return deliver(arcade, seed);
}

static uint32_t play_frame(tl_arcade *arcade, uint64_t *seed) {
    arcade->dt = 1.0 / 60;
    arcade->preferred_link = 0;
    make_links(arcade);
    if (arcade->failed || arcade->link_count == 0) return 0;
    tl_arcade_integrate(arcade, TL_STARTS_FRAME | TL_RESETS_FLAGS);
    uint32_t calls = 0;
    for (uint32_t link = 0; link < arcade->link_count; link++) {
        tl_arcade_list(arcade, link, link == 0 ? TL_LIST_EARLY : TL_LIST_QUESTIONS);
        calls += deliver(arcade, seed);
    }
    calls += solve(arcade, TL_SCOPE_STEP, seed);

    arcade->world->bodies[below(seed, arcade->world->slot_count)].move[below(seed, 2)] = 500;
    calls += solve(arcade, TL_SCOPE_WRITES, seed);

    uint32_t one = below(seed, arcade->world->slot_count);
    add_link(arcade, TL_LINK_SOLID | TL_LINK_REPORTS, add_set(arcade, one, one + 1), 0);
    if (arcade->failed) return calls;
    arcade->preferred_link = arcade->link_count - 1;
    return calls + solve(arcade, TL_SCOPE_BY_HAND, seed);
}

TEST(walls_hold_through_every_stage) {
    for (long first_seed = 1; first_seed <= test_setting("SEEDS", 20); first_seed++) {
        uint64_t seed = (uint64_t)first_seed;
        tl_arcade *arcade = tl_arcade_create();
        add_boxes(arcade, &seed);
        for (int frame = 0; frame < FRAMES; frame++) {
            CHECK(play_frame(arcade, &seed) > 0 && !arcade->failed);
            for (uint32_t slot = 0; slot < BODIES; slot++) {
                const tl_body *body = &arcade->world->bodies[slot];
                bool is_inside = tl_xy_all((body->position > TILE - 1e-6) &
                                           (body->position + body->size < (ROOM - 1) * TILE + 1e-6));
                CHECKF(is_inside, "seed %ld, frame %d, slot %u", first_seed, frame, slot);
            }
        }
        tl_arcade_destroy(arcade);
    }
}

enum { BLOCKS = 300, BLOCK = 16 };

/* A box in slot 0 that stands on the first of a row of static blocks. */
static void add_level(tl_arcade *arcade) {
    arcade->world->settings.gravity = (tl_xy){0, 600};
    for (int i = 0; i <= BLOCKS; i++) {
        int32_t slot = tl_arcade_add_body(arcade);
        if (slot < 0) return;
        arcade->world->bodies[slot].position = i ? (tl_xy){(i - 1) * BLOCK, BLOCK} : (tl_xy){0, 0};
        tl_arcade_configure(arcade, (uint32_t)slot, BOX_OPTIONS | (i ? TL_BODY_STATIC : 0));
    }
    add_set(arcade, 0, 1);
    if (!arcade->failed) add_set(arcade, 1, BLOCKS + 1);
}

static void play_level(tl_arcade *arcade, int frames) {
    arcade->dt = 1.0 / 60;
    while (frames-- > 0 && arcade->set_count == 2 && !arcade->failed) {
        tl_arcade_clear_links(arcade, 2);
        add_link(arcade, TL_LINK_SOLID, 0, 1);
        tl_arcade_integrate(arcade, TL_STARTS_FRAME | TL_RESETS_FLAGS);
        tl_arcade_solve(arcade, TL_SCOPE_STEP);
    }
}

static tl_body_id id_of(const tl_arcade *arcade, uint32_t slot) {
    return (tl_body_id){slot, arcade->world->bodies[slot].generation};
}

TEST(a_step_visits_only_the_blocks_near_a_runner) {
    tl_arcade *arcade = tl_arcade_create();
    add_level(arcade);
    arcade->world->bodies[0].velocity[TL_X] = 600;
    play_level(arcade, 200);
    CHECK(tl_xy_all(arcade->world->bodies[0].position == (tl_xy){2000, 0}));
    CHECK(tl_arcade_list_awake(arcade) < 10);
    tl_arcade_destroy(arcade);
}

TEST(c_code_may_move_a_sleeping_block_and_add_a_body_in_a_sleeping_slot) {
    tl_arcade *arcade = tl_arcade_create();
    add_level(arcade);
    tl_arcade_remove_body(arcade, 200);
    play_level(arcade, 10);

    tl_body_def def = tl_body_def_default();
    tl_body_id added;
    CHECK(tl_body_create(arcade->world, &def, &added) == TL_OK && added.slot == 200);
    CHECK(tl_body_set_position(arcade->world, id_of(arcade, 100), 40, 0) == TL_OK);
    CHECK(tl_body_set_velocity(arcade->world, id_of(arcade, 0), 600, 0) == TL_OK);
    play_level(arcade, 10);
    CHECK(arcade->world->bodies[0].position[TL_X] == 40 - BLOCK);
    CHECK(arcade->world->bodies[200].position[TL_Y] > 0);
    tl_arcade_destroy(arcade);
}

TEST(any_allocation_in_a_level_may_fail) {
    bool has_failed = true;
    for (long allowed = 0; has_failed; allowed++) {
        test_fail_allocations_after(allowed);
        tl_arcade *arcade = tl_arcade_create();
        if (arcade == NULL) continue;
        add_level(arcade);
        play_level(arcade, 10);
        has_failed = arcade->failed || arcade->set_count < 2;

        test_fail_allocations_after(-1);
        arcade->failed = false;
        play_level(arcade, 10);
        CHECKF(!arcade->failed && (arcade->set_count < 2 || tl_arcade_list_awake(arcade) < 10), "after %ld", allowed);
        tl_arcade_destroy(arcade);
    }
}

TEST(any_allocation_may_fail) {
    bool has_failed = true;
    for (long allowed = 0; has_failed; allowed++) {
        uint64_t seed = 1;
        test_fail_allocations_after(allowed);
        tl_arcade *arcade = tl_arcade_create();
        if (arcade == NULL) continue;
        add_boxes(arcade, &seed);
        play_frame(arcade, &seed);
        has_failed = arcade->failed || arcade->world->slot_count < BODIES;

        test_fail_allocations_after(-1);
        arcade->failed = arcade->report_count = 0;
        play_frame(arcade, &seed);
        CHECKF(!arcade->failed, "after %ld allocations", allowed);
        tl_arcade_destroy(arcade);
    }
}
