/* A factory floor for tests: a world with one map of lanes, and its items. */
#ifndef TL_TEST_LANES_FLOOR_H
#define TL_TEST_LANES_FLOOR_H

#include <tickloom/lanes.h>
#include <tickloom/snapshot.h>

#include "support/test.h"

#define STEP (1.0 / 60)
#define EXACT 1e-6
#define TILE 32
#define SPEED 90

enum { MOST_ITEMS = 256 };

/* A kind's number from 1 to 15 is the sides of its exits, which it takes from left to down. These follow. */
enum { FLOOR = 0, WALL = 16, HOLD, FAST_RIGHT };

typedef struct factory {
    tl_world *world;
    tl_tilemap_id map;
    int columns, rows;
    tl_body_id items[MOST_ITEMS];
    int item_count;
} factory;

factory new_factory(int columns, int rows);
/* From rows that each end in a newline: `<>^v` belts, `F` a belt of twice the speed, `#`, `o` to hold, `x` to split. */
factory draw_factory(const char *rows);
void lay(const factory *f, int column, int row, uint32_t kind);
/* FLOOR outside the map. */
uint32_t kind_at(const factory *f, int column, int row);

/* Adds an item by its centre, and returns its index. */
int drop(factory *f, double x, double y, double size, bool is_round);
/* The same, in the middle of a tile. */
int put(factory *f, int column, int row, double size);
tl_body_def item(const factory *f, int index);
tl_vec2 centre(const factory *f, int index);
void play(const factory *f, int steps);

#endif
