/* Items that lie anywhere on the belts, as pushes and edits leave them, must all get to the machine. */
#include <math.h>

#include "lanes/floor.h"

enum { COLUMNS = 4, ROWS = 3, DROPS = 14, MOST_STEPS = 6000 };

/* In each, every tile leads to the one that holds, in the second column of the second row. */
static const char *const LAYOUTS[] = {">v<<\n>o<v\n^<<<\n", "v>vv\nFo<<\n>>^^\n", "xv<v\n>o<<\n>^<^\n"};

static bool has_room_for(const factory *f, tl_vec2 at, double size) {
    for (int i = 0; i < f->item_count; i++) {
        if (fmax(fabs(at.x - centre(f, i).x), fabs(at.y - centre(f, i).y)) < (size + item(f, i).width) / 2)
            return false;
    }
    return true;
}

static void scatter(factory *f, uint64_t random) {
    double least_size = test_between(&random, 6, 24);
    for (int i = 0; i < DROPS; i++) {
        double x = test_between(&random, 0, COLUMNS * TILE);
        double y = test_between(&random, 0, ROWS * TILE);
        double size = test_between(&random, least_size, 24);
        bool is_on_machine = (int)(x / TILE) == 1 && (int)(y / TILE) == 1;
        if (!is_on_machine && has_room_for(f, (tl_vec2){x, y}, size)) drop(f, x, y, size, test_random(&random) < 0.5);
    }
}

static void take_delivered(factory *f) {
    for (int i = f->item_count - 1; i >= 0; i--) {
        if (hypot(centre(f, i).x - 1.5 * TILE, centre(f, i).y - 1.5 * TILE) > EXACT) continue;
        CHECK_EQUAL(tl_body_destroy(f->world, f->items[i]), TL_OK);
        f->items[i] = f->items[--f->item_count];
    }
}

TEST(scattered_items_all_get_to_the_machine) {
    long first = test_setting("FIRST_SEED", 1);
    for (long seed = first, end = first + test_setting("SEEDS", 150); seed < end; seed++) {
        factory f = draw_factory(LAYOUTS[seed % 3]);
        scatter(&f, (uint64_t)seed);
        for (int step = 0; f.item_count > 0; step++) {
            CHECKF(step < MOST_STEPS, "seed %ld: %d items are stuck", seed, f.item_count);
            play(&f, 1);
            take_delivered(&f);
        }
        tl_world_destroy(f.world);
    }
}
