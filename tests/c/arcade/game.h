/* Stands in for Phaser and for web/phaser/arcade, so that the Arcade layer runs under the sanitizers. */
#ifndef TL_TEST_ARCADE_GAME_H
#define TL_TEST_ARCADE_GAME_H

#include "arcade/arcade.h"
#include "support/test.h"

#define STEP (1.0 / 60)

enum { COLUMNS = 20, ROWS = 14, TILE = 32, MOST_SPRITES = 64 };
enum { MOVERS, WALLS, GROUP_COUNT };

typedef struct sprite {
    tl_xy position, size, velocity, delta;
    double bounce;
    uint32_t options, contacts;
    bool is_enabled;
} sprite;

typedef struct game {
    tl_arcade *arcade;
    sprite sprites[MOST_SPRITES]; /* By slot. */
    uint32_t sprite_count;
    bool is_wall[ROWS][COLUMNS];
    uint32_t collider_flags;
    bool is_by_hand;
    void (*on_contact)(struct game *played, const tl_contact *contact);
} game;

/* Only one game runs at a time. */
void begin_game(game *played, double gravity);
void end_game(game *played);
/* A sprite with TL_OPTION_FIXED joins WALLS, and any other MOVERS. */
sprite *add_sprite(game *played, tl_xy position, tl_xy size, uint32_t options);
/* Integrates, and collides the movers with the tiles, the walls and each other. */
void play_frame(game *played);

#endif
