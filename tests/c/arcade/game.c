#include "game.h"

enum { COLLIDER_COUNT = 3 };

static game *current;

static bool is_wall(int32_t column, int32_t row) {
    return column >= 0 && column < COLUMNS && row >= 0 && row < ROWS && current->is_wall[row][column];
}

uint32_t tl_host_read_tile(uint32_t owner, uint32_t collider, int32_t column, int32_t row, tl_tile_details *out) {
    (void)owner, (void)collider;
    if (!is_wall(column, row)) return 0;
    *out = (tl_tile_details){.size = {TILE, TILE}};
    uint32_t faces = (is_wall(column - 1, row) ? 0 : TL_SIDE_LEFT) | (is_wall(column + 1, row) ? 0 : TL_SIDE_RIGHT) |
                     (is_wall(column, row - 1) ? 0 : TL_SIDE_UP) | (is_wall(column, row + 1) ? 0 : TL_SIDE_DOWN);
    return TL_TILE_EXISTS | TL_ALL_SIDES | faces << TL_TILE_FACES_SHIFT;
}

uint32_t tl_host_read_tiles(uint32_t collider, const tl_tile_range *range, tl_found_tile *out) {
    uint32_t count = 0;
    for (int32_t row = range->first[TL_Y]; row <= range->last[TL_Y]; row++) {
        for (int32_t column = range->first[TL_X]; column <= range->last[TL_X]; column++) {
            tl_found_tile tile = {.column = column, .row = row, .ticket = 1 + row * COLUMNS + column};
            tile.bits = tl_host_read_tile(0, collider, column, row, &tile.details);
            if (tile.bits != 0) out[count++] = tile;
        }
    }
    return count;
}

uint32_t tl_host_reread_tile(uint32_t collider, uint32_t ticket) {
    tl_tile_details details;
    return tl_host_read_tile(0, collider, (int32_t)(ticket - 1) % COLUMNS, (int32_t)(ticket - 1) / COLUMNS, &details);
}

void tl_host_read_body(uint32_t slot, uint32_t parts, tl_arcade_body *body) {
    const sprite *read = &current->sprites[slot];
    if (parts & TL_PART_PLACE) {
        body->position = read->position;
        body->size = read->size;
        body->delta = read->delta;
        body->hints = read->is_enabled ? TL_HINT_ENABLED : 0;
    }
    if (parts & TL_PART_BASICS) {
        body->options = read->options;
        body->contacts = read->contacts;
        body->category = body->mask = 1;
        body->velocity = read->velocity;
        body->bounce = (tl_xy){read->bounce, read->bounce};
        body->slide = (tl_xy){1, 1};
    }
    if (parts & TL_PART_DETAILS) body->mass = 1;
}

uint32_t tl_host_scripted_axes(uint32_t slot) { return (void)slot, 0; }

double tl_host_tree_rank(uint32_t slot) { return (double)slot / MOST_SPRITES; }

void tl_host_tile_range(uint32_t collider, uint32_t slot, tl_tile_range *out) {
    (void)collider, (void)slot;
    *out = (tl_tile_range){.last = {COLUMNS - 1, ROWS - 1}};
}

void begin_game(game *played, double gravity) {
    current = played;
    tl_arcade *arcade = played->arcade = tl_arcade_create(0);
    arcade->settings =
        (tl_arcade_settings){.gravity = {0, gravity}, .overlap_bias = 4, .tile_bias = 16, .snaps_to_tiles = true};
    for (uint32_t group = 0; group < GROUP_COUNT; group++) CHECK(tl_arcade_reserve_group(arcade, group));
    CHECK(tl_filter_reserve_layer(&arcade->filter, 0));
    arcade->filter.layers[0] = (tl_tile_layer){.column_step = {TILE, 0},
                                               .row_step = {0, TILE},
                                               .largest_tile = {TILE, TILE},
                                               .columns = COLUMNS,
                                               .rows = ROWS,
                                               .is_orthogonal = true};
}

void end_game(game *played) { tl_world_destroy(tl_arcade_destroy(played->arcade)); }

sprite *add_sprite(game *played, tl_xy position, tl_xy size, uint32_t options) {
    bool is_static = options & TL_OPTION_FIXED;
    uint32_t slot = played->sprite_count++;
    CHECK_EQUAL(tl_arcade_add_body(played->arcade, is_static), slot);
    played->sprites[slot] = (sprite){position, size, .options = options | TL_ALL_SIDES, .is_enabled = true};
    tl_arcade_list_body(played->arcade, slot, true);
    if (is_static) tl_arcade_reread(played->arcade, slot);
    CHECK(tl_arcade_join(played->arcade, is_static ? WALLS : MOVERS, slot));
    return &played->sprites[slot];
}

static void add_collider(game *played, uint32_t which) {
    const uint32_t seconds[COLLIDER_COUNT] = {0, WALLS, MOVERS};
    uint32_t flags = played->collider_flags | TL_COLLIDER_ACTIVE | TL_COLLIDER_SOLID |
                     (which == 0 ? TL_COLLIDER_TILES : TL_COLLIDER_SEARCHED);
    CHECK(tl_filter_add_collider(&played->arcade->filter,
                                 (tl_collider){MOVERS, seconds[which], flags, .category = 1, .mask = 1}));
}

static void write_back(game *played) {
    tl_arcade *arcade = played->arcade;
    while (arcade->changed.count > 0) {
        uint32_t slot = arcade->changed.ids[--arcade->changed.count];
        tl_arcade_body *body = &arcade->bodies[slot];
        body->changes = 0;
        played->sprites[slot].position = body->position;
        played->sprites[slot].velocity = body->velocity;
        played->sprites[slot].delta = body->delta;
        played->sprites[slot].contacts = body->contacts;
    }
}

static void call_back(game *played, tl_contact contact) {
    write_back(played);
    if (played->on_contact) played->on_contact(played, &contact);
    played->arcade->epoch++;
    if (tl_xy_any(played->sprites[contact.body].position != played->arcade->bodies[contact.body].position))
        tl_arcade_reread(played->arcade, contact.body);
}

static void pass(game *played, uint32_t collider) {
    tl_arcade *arcade = played->arcade;
    for (const tl_contact *contact = tl_arcade_begin_pass(arcade, collider, 1); contact;) {
        if (contact->report == TL_REPORT_QUESTION) {
            contact = tl_arcade_answer_pass(arcade, true, contact->tile_bits);
        } else {
            call_back(played, *contact);
            contact = tl_arcade_resume_pass(arcade);
        }
    }
}

static void resolve(game *played) {
    tl_arcade *arcade = played->arcade;
    for (; !tl_arcade_resolve(arcade); arcade->candidates.count = 0) {
        for (uint32_t i = 0; i < arcade->candidates.count; i++) tl_arcade_answer(arcade, i, true);
    }
    for (uint32_t i = 0; i < arcade->reports.count; i++) {
        write_back(played);
        if (tl_arcade_confirm_report(arcade, i) && arcade->reports.items[i].report == TL_REPORT_MEETING)
            call_back(played, arcade->reports.items[i]);
    }
    arcade->reports.count = 0;
    write_back(played);
}

static void integrate(game *played, uint32_t slot) {
    sprite *moved = &played->sprites[slot];
    if (moved->options & TL_OPTION_FIXED) return;
    tl_xy previous = moved->position;
    if (moved->is_enabled) {
        moved->velocity += played->arcade->settings.gravity * STEP;
        moved->position += moved->velocity * STEP;
        moved->delta = moved->position - previous;
        moved->contacts = 0;
    }
    tl_arcade_advance(played->arcade, slot, moved->position, previous, moved->size, moved->delta,
                      moved->is_enabled ? TL_HINT_ENABLED | TL_HINT_STEPPED : 0);
}

static void play_round(game *played, tl_round_kind kind, uint32_t first_collider) {
    tl_arcade *arcade = played->arcade;
    CHECK(tl_arcade_begin_round(arcade, kind, first_collider));
    if (kind == TL_ROUND_STEP) tl_arcade_plan_step(arcade);
    for (uint32_t collider = first_collider; collider < arcade->filter.collider_count; collider++)
        pass(played, collider);
    resolve(played);
    while (kind != TL_ROUND_BY_HAND && tl_arcade_plan_writes(arcade)) resolve(played);
    tl_arcade_end_round(arcade);
    CHECK(!arcade->failed);
}

void play_frame(game *played) {
    tl_arcade *arcade = played->arcade;
    tl_arcade_keep_colliders(arcade, 0);
    tl_arcade_begin_frame(arcade);
    tl_arcade_begin_step(arcade, STEP);
    for (uint32_t slot = 0; slot < played->sprite_count; slot++) integrate(played, slot);

    for (uint32_t i = 0; i < COLLIDER_COUNT && !played->is_by_hand; i++) add_collider(played, i);
    play_round(played, TL_ROUND_STEP, 0);
    for (uint32_t i = 0; i < COLLIDER_COUNT && played->is_by_hand; i++) {
        add_collider(played, i);
        play_round(played, TL_ROUND_BY_HAND, i);
    }
    play_round(played, TL_ROUND_LATE, arcade->filter.collider_count);
}
