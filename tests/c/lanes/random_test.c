/* Seeded factories with loops, merges, splitters, dead ends and edits, judged by geometry alone. */
#include <math.h>
#include <string.h>

#include "lanes/floor.h"

enum { COLUMNS = 10, ROWS = 8, SOURCES = 5, BUSY_STEPS = 500, BAKING_STEPS = 9 };

typedef struct cell {
    int column, row;
} cell;

/* What is known of an item. */
typedef struct watched {
    tl_vec2 at, before;
    double size;
    bool is_round;
    int still_steps, idle_steps, gate_steps;
    cell gate;     /* The merge that it stands at, for gate_steps. */
    uint32_t came; /* The direction in which it came onto its tile. */
} watched;

typedef struct trial {
    factory f;
    uint32_t seed;
    uint64_t random;
    int step;
    double dt;
    bool drains;    /* Every tile leads to a sink. */
    bool is_edited; /* Belts have been turned under items, which may then have to pass each other off the line. */
    int heights[COLUMNS][ROWS];
    cell sink, sources[SOURCES];
    watched items[MOST_ITEMS];
    int made, delivered;
} trial;

#define REQUIRE(t, condition, what) CHECKF(condition, "seed %u, step %d: %s", (t)->seed, (t)->step, what)

static int below(trial *t, int count) { return (int)(test_random(&t->random) * count); }

static int dx_of(uint32_t side) { return (side == TL_SIDE_RIGHT) - (side == TL_SIDE_LEFT); }

static int dy_of(uint32_t side) { return (side == TL_SIDE_DOWN) - (side == TL_SIDE_UP); }

static uint32_t reverse(uint32_t side) { return side & (TL_SIDE_LEFT | TL_SIDE_UP) ? side << 1 : side >> 1; }

static cell toward(cell c, uint32_t side) { return (cell){c.column + dx_of(side), c.row + dy_of(side)}; }

static bool is_same(cell a, cell b) { return a.column == b.column && a.row == b.row; }

static bool is_on_map(cell c) { return c.column >= 0 && c.row >= 0 && c.column < COLUMNS && c.row < ROWS; }

static cell cell_under(tl_vec2 at) { return (cell){(int)floor(at.x / TILE), (int)floor(at.y / TILE)}; }

static tl_vec2 middle(cell c) { return (tl_vec2){(c.column + 0.5) * TILE, (c.row + 0.5) * TILE}; }

static uint32_t kind(const trial *t, cell c) { return kind_at(&t->f, c.column, c.row); }

static uint32_t exits(const trial *t, cell c) {
    return kind(t, c) == FAST_RIGHT ? TL_SIDE_RIGHT : kind(t, c) <= TL_ALL_SIDES ? kind(t, c) : 0;
}

static bool leads_on(const trial *t, cell from, uint32_t side) {
    cell to = toward(from, side);
    return exits(t, from) & side && (kind(t, to) == HOLD || (exits(t, to) && exits(t, to) != reverse(side)));
}

static bool is_merge(const trial *t, cell c) {
    int feeders = 0;
    for (uint32_t side = 1; side <= TL_SIDE_DOWN; side <<= 1) feeders += leads_on(t, toward(c, side), reverse(side));
    return feeders > 1;
}

/* In a factory that drains, each tile has a height, and every exit leads down. */
static uint32_t random_kind(trial *t, cell c) {
    uint32_t allowed = 0;
    for (uint32_t side = 1; side <= TL_SIDE_DOWN; side <<= 1) {
        cell to = toward(c, side);
        int height = is_on_map(to) ? t->heights[to.column][to.row] : 0;
        if (t->drains ? height != 0 && height < t->heights[c.column][c.row] : height != 0 || below(t, 12) == 0)
            allowed |= side;
    }
    if (allowed == 0) return HOLD;
    uint32_t sides = 0;
    bool splits = below(t, 4) == 0;
    while (sides == 0) sides = allowed & (splits ? (uint32_t)below(t, 16) : 1u << below(t, 4));
    return sides == TL_SIDE_RIGHT && below(t, 4) == 0 ? FAST_RIGHT : sides;
}

static cell random_belt(trial *t) {
    for (;;) {
        cell c = {below(t, COLUMNS), below(t, ROWS)};
        if (t->heights[c.column][c.row] != 0) return c;
    }
}

/* Winding branches grow from a sink. Each tile then points at some of its neighbours. */
static void build(trial *t) {
    t->f = new_factory(COLUMNS, ROWS);
    cell c = t->sink = (cell){below(t, COLUMNS), below(t, ROWS)};
    int height = t->heights[c.column][c.row] = 1;
    for (int i = 0, side = 1; i < 90; i++) {
        if (below(t, 3) == 0) side = 1 << below(t, 4);
        c = is_on_map(toward(c, side)) ? toward(c, side) : random_belt(t);
        if (t->heights[c.column][c.row] == 0) t->heights[c.column][c.row] = ++height;
    }
    bool is_walled = !t->is_edited && below(t, 2);
    for (c.row = 0; c.row < ROWS; c.row++) {
        for (c.column = 0; c.column < COLUMNS; c.column++)
            lay(&t->f, c.column, c.row, t->heights[c.column][c.row] ? random_kind(t, c) : is_walled ? WALL : FLOOR);
    }
    for (int i = 0; i < SOURCES; i++) t->sources[i] = random_belt(t);
}

/* How far two items overlap, or less than zero for how far they are apart. */
static double depth_between(const watched *a, const watched *b) {
    double radius = (a->is_round ? a->size / 2 : 0) + (b->is_round ? b->size / 2 : 0);
    double flat = (a->size + b->size) / 2 - radius;
    double dx = fabs(a->at.x - b->at.x) - flat;
    double dy = fabs(a->at.y - b->at.y) - flat;
    return dx > 0 && dy > 0 ? radius - sqrt(dx * dx + dy * dy) : radius - fmax(dx, dy);
}

static bool is_on_tile(tl_vec2 at, double size, cell c) {
    return fmax(fabs(at.x - middle(c).x), fabs(at.y - middle(c).y)) < (size + TILE) / 2 - 1e-5;
}

static bool is_tile_empty(const trial *t, cell c, double margin) {
    for (int i = 0; i < t->f.item_count; i++) {
        if (is_on_tile(t->items[i].at, t->items[i].size + margin, c)) return false;
    }
    return true;
}

static void feed_and_empty(trial *t, double size, int round_share) {
    for (int i = t->f.item_count - 1; i >= 0; i--) {
        if (!is_on_tile(t->items[i].at, 1e-4, t->sink) || t->items[i].still_steps < BAKING_STEPS) continue;
        CHECK_EQUAL(tl_body_destroy(t->f.world, t->f.items[i]), TL_OK);
        t->f.items[i] = t->f.items[--t->f.item_count];
        t->items[i] = t->items[t->f.item_count];
        t->delivered++;
    }
    cell source = t->sources[below(t, SOURCES)];
    if (t->step >= BUSY_STEPS || t->f.item_count >= 40 || is_merge(t, source) || !is_tile_empty(t, source, 0)) return;
    watched made = {middle(source), .size = size ? size : 6 + below(t, 19), .is_round = below(t, 2) < round_share};
    t->items[drop(&t->f, made.at.x, made.at.y, made.size, made.is_round)] = made;
    t->made++;
}

static void edit(trial *t) {
    cell c = random_belt(t);
    lay(&t->f, c.column, c.row, !t->drains && below(t, 6) == 0 ? FLOOR : random_kind(t, c));
}

static double past_middle(const watched *w, cell c, uint32_t side) {
    return (w->at.x - middle(c).x) * dx_of(side) + (w->at.y - middle(c).y) * dy_of(side);
}

/* Whether an item would go further into another by moving a little. */
static bool is_pressing(const trial *t, int index, uint32_t side, double distance) {
    for (int less = 0; less < distance + 1; less++) {
        double part = fmax(distance - less, 0.01);
        watched moved = t->items[index];
        moved.at.x += dx_of(side) * part;
        moved.at.y += dy_of(side) * part;
        for (int i = 0; i < t->f.item_count; i++) {
            if (i != index && depth_between(&moved, &t->items[i]) > 1e-9) return true;
        }
    }
    return false;
}

/* A merge is taken by what is on it, and by what has left a splitter's centre for it. */
static bool is_taken(const trial *t, cell merge) {
    for (int i = 0; i < t->f.item_count; i++) {
        cell c = cell_under(t->items[i].at);
        for (uint32_t side = 1; side <= TL_SIDE_DOWN && __builtin_popcount(exits(t, c)) > 1; side <<= 1) {
            if (is_same(toward(c, side), merge) && exits(t, c) & side && past_middle(&t->items[i], c, side) > 0)
                return true;
        }
    }
    return !is_tile_empty(t, merge, 0);
}

static bool is_way_free_from(const trial *t, int index, cell c) {
    const watched *w = &t->items[index];
    uint32_t sides = exits(t, c);
    bool splits = __builtin_popcount(sides) > 1;
    if (sides == 0) return false;
    /* One that gives way after an edit stands a step's travel back. */
    double room = 0.01 + (t->is_edited ? 2 * SPEED * t->dt : 0);
    for (uint32_t side = 1; side <= TL_SIDE_DOWN; side <<= 1) {
        bool is_along = !splits && (side == sides || reverse(side) == sides);
        if (!is_along && past_middle(w, c, side) < -EXACT)
            return !is_pressing(t, index, side, room) && !(splits && sides & reverse(side));
    }
    for (uint32_t side = 1; side <= TL_SIDE_DOWN; side <<= 1) {
        bool may_have_come = exits(t, toward(c, side)) & reverse(side) && (t->is_edited || side == reverse(w->came));
        if (!(sides & side) || (splits && may_have_come)) continue;
        bool is_at_edge = splits || past_middle(w, c, side) >= (TILE - w->size) / 2 - EXACT;
        cell next = toward(c, side);
        if (is_at_edge && (!leads_on(t, c, side) || (is_merge(t, next) && is_taken(t, next)))) continue;
        if (!is_pressing(t, index, side, splits ? (TILE + w->size) / 2 : room)) return true;
    }
    return false;
}

/* A centre on the line between two tiles may belong to either. */
static bool is_way_free(const trial *t, int index) {
    tl_vec2 at = t->items[index].at;
    return is_way_free_from(t, index, cell_under((tl_vec2){at.x - EXACT, at.y - EXACT})) &&
           is_way_free_from(t, index, cell_under((tl_vec2){at.x + EXACT, at.y + EXACT}));
}

static void check_motion(trial *t, int index) {
    watched *w = &t->items[index];
    cell from = cell_under(w->before);
    cell to = cell_under(w->at);
    double travel = fabs(w->at.x - w->before.x) + fabs(w->at.y - w->before.y);
    w->still_steps = travel == 0 ? w->still_steps + 1 : 0;
    REQUIRE(t, travel <= 2 * SPEED * t->dt + EXACT, "an item outran its belt");
    REQUIRE(t, item(&t->f, index).velocity.x == 0 && item(&t->f, index).velocity.y == 0, "an item gained velocity");
    bool is_on_line = fmin(fabs(w->at.x - middle(to).x), fabs(w->at.y - middle(to).y)) < EXACT;
    REQUIRE(t, is_on_line || t->is_edited, "an item left the centre line");
    REQUIRE(t, is_on_map(to) && t->heights[to.column][to.row] != 0, "an item left the lanes");
    for (uint32_t side = 1; side <= TL_SIDE_DOWN; side <<= 1) {
        if (!is_same(toward(from, side), to)) continue;
        REQUIRE(t, t->is_edited || leads_on(t, from, side), "an item took a way that is not there");
        w->came = side;
    }
    for (int i = 0; i < index; i++) REQUIRE(t, depth_between(w, &t->items[i]) < EXACT, "two items overlap");
}

/* Two that an edit has set against each other lose a step in parting. */
static void check_standing(trial *t, int index) {
    watched *w = &t->items[index];
    w->idle_steps = w->still_steps > 0 && is_way_free(t, index) ? w->idle_steps + 1 : 0;
    REQUIRE(t, w->idle_steps <= t->is_edited, "an item stood while its way was free");
}

/* Only a loop that would otherwise jam may put two in one merge, or let one past a longer waiter. */
static void check_merges(trial *t) {
    for (int i = 0; i < t->f.item_count; i++) {
        const watched *w = &t->items[i];
        for (uint32_t side = 1; side <= TL_SIDE_DOWN; side <<= 1) {
            cell c = toward(cell_under(w->before), side);
            if (!is_on_tile(w->at, w->size, c) || is_on_tile(w->before, w->size, c) || !is_merge(t, c)) continue;
            bool was_dealt = __builtin_popcount(exits(t, cell_under(w->before))) > 1;
            for (int k = 0; k < t->f.item_count; k++) {
                const watched *other = &t->items[k];
                REQUIRE(t, k == i || !is_on_tile(other->at, other->size, c), "a merge admitted two");
                bool was_passed = k != i && is_same(other->gate, c) && other->gate_steps > w->gate_steps + 1;
                REQUIRE(t, was_dealt || !was_passed, "a merge passed over a longer waiter");
            }
        }
    }
    for (int i = 0; i < t->f.item_count; i++) {
        watched *w = &t->items[i];
        cell c = cell_under(w->at);
        uint32_t side = exits(t, c);
        bool waits = __builtin_popcount(side) == 1 && fabs(past_middle(w, c, side) - (TILE - w->size) / 2) < EXACT;
        w->gate_steps = waits ? w->gate_steps + 1 : 0;
        w->gate = toward(c, side);
    }
}

/* Steps the factory, and now and then a copy that is loaded from a snapshot, which must go on the same. */
static void step_with_copy(trial *t, tl_world *copy) {
    static uint8_t bytes[1 << 15];
    bool is_compared = below(t, 8) == 0;
    if (is_compared) {
        size_t size = tl_world_snapshot(t->f.world, bytes, sizeof bytes);
        CHECK(size <= sizeof bytes && tl_world_restore(copy, bytes, size) == TL_OK);
        CHECK_EQUAL(tl_world_step(copy, t->dt), TL_OK);
    }
    CHECK_EQUAL(tl_world_step(t->f.world, t->dt), TL_OK);
    REQUIRE(t, !is_compared || tl_world_hash(copy) == tl_world_hash(t->f.world), "a loaded factory went another way");
}

static void play_trial(uint32_t seed) {
    static trial storage;
    trial *t = &storage;
    *t = (trial){.seed = seed, .random = seed, .drains = seed & 1, .is_edited = seed & 2};
    static const double SIZES[] = {0, 0, 8, 16, 20, 24};
    double size = SIZES[below(t, 6)];
    int round_share = below(t, 3);
    t->dt = 1.0 / (20 + below(t, 60));
    build(t);
    tl_world *copy = NULL;
    CHECK_EQUAL(tl_world_create(&(tl_world_def){0}, &copy), TL_OK);

    int quiet_steps = 0;
    for (; t->step < BUSY_STEPS || (t->drains && t->f.item_count > 0); t->step++) {
        int count = t->f.item_count + 2 * t->delivered;
        feed_and_empty(t, size, round_share);
        quiet_steps = count == t->f.item_count + 2 * t->delivered ? quiet_steps + 1 : 0;
        if (t->is_edited && t->step < BUSY_STEPS && below(t, 6) == 0) edit(t), quiet_steps = 0;
        step_with_copy(t, copy);
        for (int i = 0; i < t->f.item_count; i++)
            t->items[i].before = t->items[i].at, t->items[i].at = centre(&t->f, i);
        for (int i = 0; i < t->f.item_count; i++) check_motion(t, i);
        for (int i = 0; i < t->f.item_count; i++) check_standing(t, i);
        if (t->drains && !t->is_edited) check_merges(t);
        REQUIRE(t, quiet_steps < 3000, "a factory that drains has jammed");
    }
    REQUIRE(t, t->made == t->delivered + t->f.item_count, "an item was lost");
    tl_world_destroy(copy);
    tl_world_destroy(t->f.world);
}

/* In each, edits leave balls off the centre line, in each other's way. */
TEST(a_knot_of_items_opens) {
    static const uint32_t SEEDS[] = {3539, 5603, 6451, 9247, 12703};
    for (size_t i = 0; i < sizeof SEEDS / sizeof *SEEDS; i++) play_trial(SEEDS[i]);
}

/* In each, an item must retreat further than one step takes it. */
TEST(a_knot_opens_over_several_steps) {
    static const uint32_t SEEDS[] = {7287, 20827, 22039, 38763};
    for (size_t i = 0; i < sizeof SEEDS / sizeof *SEEDS; i++) play_trial(SEEDS[i]);
}

TEST(random_factories_keep_every_rule) {
    long first = test_setting("FIRST_SEED", 1);
    for (long seed = first, end = first + test_setting("SEEDS", 24); seed < end; seed++) play_trial((uint32_t)seed);
}
