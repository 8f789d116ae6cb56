/* Seeded rooms. Whatever the bodies and their callbacks do, none is ever in a wall or outside the room. */
#include "game.h"

static uint64_t random_state;

static double between(double low, double high) { return test_between(&random_state, low, high); }

static double depth(tl_xy a, tl_xy a_size, tl_xy b, tl_xy b_size) {
    tl_xy overlap = tl_xy_min(a + a_size - b, b + b_size - a);
    return tl_min(overlap[TL_X], overlap[TL_Y]);
}

static void build_room(game *played) {
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            bool is_edge = row % (ROWS - 1) == 0 || column % (COLUMNS - 1) == 0;
            played->is_wall[row][column] = is_edge || between(0, 1) < 0.12;
            if (played->is_wall[row][column] || played->sprite_count == MOST_SPRITES || between(0, 1) > 0.3) continue;
            tl_xy size = {between(6, 28), between(6, 28)};
            tl_xy position = (tl_xy){column, row} * TILE + (TILE - size) * between(0, 1);
            add_sprite(played, position, size, between(0, 1) < 0.3 ? TL_OPTION_FIXED : 0)->bounce =
                between(0, 1) < 0.5 ? 0 : 0.8;
        }
    }
}

static void meddle(game *played, const tl_contact *contact) {
    sprite *met = &played->sprites[contact->body];
    double choice = between(0, 1);
    if (choice < 0.002) met->is_enabled = false;
    else if (choice < 0.05) met->position += (tl_xy){between(-0.5, 0.5), between(-0.5, 0.5)};
}

static void check_sprite(const game *played, uint32_t slot, long seed) {
    const sprite *checked = &played->sprites[slot];
    if (!checked->is_enabled || checked->options & TL_OPTION_FIXED) return;
    CHECKF(tl_xy_all((checked->position > 0) & (checked->position < (tl_xy){COLUMNS, ROWS} * TILE)),
           "seed %ld: %u has left", seed, slot);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            if (!played->is_wall[row][column]) continue;
            double sunk = depth(checked->position, checked->size, (tl_xy){column, row} * TILE, (tl_xy){TILE, TILE});
            CHECKF(sunk < 1e-6, "seed %ld: %u is %g px in a tile", seed, slot, sunk);
        }
    }
    for (uint32_t i = 0; i < played->sprite_count; i++) {
        const sprite *other = &played->sprites[i];
        if (i == slot || !other->is_enabled) continue;
        double sunk = depth(checked->position, checked->size, other->position, other->size);
        CHECKF(sunk < 1e-6, "seed %ld: %u is %g px in %u", seed, slot, sunk, i);
    }
}

static void play_room(long seed) {
    random_state = (uint64_t)seed;
    game played = {.on_contact = seed % 2 ? meddle : NULL,
                   .is_by_hand = seed % 7 < 2,
                   .collider_flags = (seed % 2 ? TL_COLLIDER_CALLS : 0) | (seed % 5 ? 0 : TL_COLLIDER_ASKS)};
    begin_game(&played, seed % 3 ? 600 : 0);
    build_room(&played);
    for (int frame = 0; frame < 90; frame++) {
        sprite *kicked = &played.sprites[(int)between(0, played.sprite_count)];
        double top = frame % 4 ? 300 : 6000;
        if (!(kicked->options & TL_OPTION_FIXED)) kicked->velocity = (tl_xy){between(-top, top), between(-top, top)};
        play_frame(&played);
        for (uint32_t slot = 0; slot < played.sprite_count; slot++) check_sprite(&played, slot, seed);
    }
    end_game(&played);
}

TEST(no_body_is_left_inside_anything) {
    long first = test_setting("FIRST_SEED", 1);
    for (long seed = first; seed < first + test_setting("SEEDS", 40); seed++) play_room(seed);
}
