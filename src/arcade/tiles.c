/* Tells the solver which tiles are solid to whom. What no callback has been asked about yet counts as solid. */
#include "arcade/internal.h"

/* In a tile rule: solid all round, whether or not a callback has vetoed it. */
enum { WHOLE_TILE = 1 << 8 };

#ifndef __wasm__
/* Native builds have no bindings, and so no layers to read. */
__attribute__((weak)) uint32_t tl_arcade_read_tile(tl_arcade *arcade, uint32_t link, uint32_t column, uint32_t row) {
    (void)arcade, (void)link, (void)column, (void)row;
    return 0;
}
#endif

TL_NOINLINE const tl_seen_tile *tl_read_cell(tl_arcade *arcade, uint32_t link, uint32_t index) {
    /* All plain colliders see a layer alike, and so do all overlaps. */
    uint32_t flags = arcade->links[link].flags, map = arcade->links[link].second;
    uint32_t view = flags & TL_LINK_RULED ? 4 * link : 4 * map + (flags & (TL_LINK_SOLID | TL_LINK_OVERLAP));
    tl_seen_tile *cell =
        &arcade->cells[((index + view * 0x9e3779b1u) * 0x85ebca6bu >> 8) & (arcade->cell_capacity - 1)];
    if (cell->view == view && cell->index == index && cell->epoch == arcade->cell_epoch) return cell;

    uint32_t columns = arcade->world->maps[map].columns;
    uint32_t bits = tl_arcade_read_tile(arcade, link, index % columns, index / columns);
    *cell = (tl_seen_tile){view, index, arcade->cell_epoch, bits, arcade->belt};
    return cell;
}

bool tl_tile_on_link(const tl_arcade *arcade, const tl_link_walk *walk, tl_report *report) {
    const tl_arcade_link *link = &arcade->links[walk->link];
    if ((link->flags & (TL_LINK_TILES | TL_LINK_OVERLAP)) != TL_LINK_TILES || link->second != report->slot[1]) {
        return false;
    }
    report->link = (int32_t)walk->link;
    report->rank[0] = walk->rank;
    return tl_bodies_match(tl_body_at(arcade, report->slot[0]), link->category, link->mask);
}

static bool has_callback(const tl_arcade *arcade, const tl_report *report, uint32_t cell_bits) {
    return (arcade->links[report->link].flags & TL_LINK_ASKS) || (cell_bits & TL_CELL_ASKS);
}

static tl_report tile_report(uint32_t body, uint32_t map, uint32_t cell) {
    return (tl_report){.slot = {body, map}, .rank = {0, cell}, .obstacle = TL_OBSTACLE_TILE};
}

/* Adds up what a body's links make of a tile, and finds the first that makes it solid. */
TL_NOINLINE static tl_tile_rule judge_tile(tl_arcade *arcade, uint32_t body, uint32_t map, uint32_t index,
                                           tl_report *first) {
    tl_report tile = tile_report(body, map, index);
    tl_tile_rule rule = {0};
    uint32_t belt_link = TL_NONE;

    *first = (tl_report){.link = TL_AFTER_LINKS};
    for (tl_link_walk walk = tl_walk_links(arcade, tile.slot[0]); tl_next_link(arcade, &walk);) {
        if (!tl_tile_on_link(arcade, &walk, &tile)) continue;
        const tl_seen_tile *cell = tl_read_cell(arcade, walk.link, tile.rank[1]);
        if ((cell->bits & TL_CELL_BELT) && arcade->is_stepping && walk.link < belt_link) {
            rule.belt = cell->belt;
            belt_link = walk.link;
        }
        if (cell->bits & TL_CELL_WATCHED) rule.flags |= TL_TILE_TOUCHES;
        if (!(cell->bits & TL_ALL_SIDES) || !(arcade->links[walk.link].flags & TL_LINK_SOLID)) continue;
        if ((cell->bits & TL_ALL_SIDES) == TL_ALL_SIDES) rule.flags |= WHOLE_TILE;
        if (has_callback(arcade, &tile, cell->bits)) {
            if (tl_answer_to(arcade, &tile) == TL_ANSWER_NO) continue;
            arcade->has_guessed = true;
        }
        bool is_buried = arcade->motions[tile.slot[0]].is_buried;
        rule.flags |= cell->bits & TL_ALL_SIDES & (is_buried ? cell->bits >> TL_CELL_FACES_AT : TL_ALL_SIDES);
        if (tl_takes_precedence(arcade, walk.link, walk.rank, (uint32_t)first->link, first->rank[0])) *first = tile;
    }
    return rule;
}

tl_report tl_find_tile_link(tl_arcade *arcade, uint32_t body, uint32_t map, uint32_t cell) {
    tl_report first;
    judge_tile(arcade, body, map, cell, &first);
    return first;
}

static uint16_t bit_of(uint32_t map) { return (uint16_t)(1 << map % 16); }

/* Whether a body starts inside a tile that is known to be solid to it. */
TL_COLD static bool starts_inside(tl_arcade *arcade, uint32_t slot, uint32_t map) {
    const tl_body *body = tl_body_at(arcade, slot);
    const tl_tilemap *tiles = &arcade->world->maps[map];
    tl_extent range;
    if (!tl_tiles_under(tiles, (tl_extent){body->anchor, body->anchor + body->size}, &range)) return false;
    for (uint32_t row = (uint32_t)range.low[TL_Y]; row < range.high[TL_Y]; row++) {
        for (uint32_t column = (uint32_t)range.low[TL_X]; column < range.high[TL_X]; column++) {
            tl_report first;
            uint32_t flags = judge_tile(arcade, slot, map, row * tiles->columns + column, &first).flags;
            if ((flags & WHOLE_TILE) && first.link != TL_AFTER_LINKS && !tl_is_in_question(arcade, &first)) return true;
        }
    }
    return false;
}

/* A body whose exemption ended deep in a wall meets only the wall's faces, as in Phaser, or it could never leave. */
static void note_solid_map(tl_arcade *arcade, uint32_t slot, uint32_t map) {
    tl_motion *motion = &arcade->motions[slot];
    bool is_ejected = tl_body_at(arcade, slot)->memory & (TL_MEMORY_FRESH | TL_MEMORY_STUCK);
    motion->solid_maps |= bit_of(map);
    motion->is_buried = !is_ejected && !(motion->clear_maps & bit_of(map)) && starts_inside(arcade, slot, map);
}

bool tl_referee_map(tl_arcade *arcade, uint32_t body, uint32_t map) {
    if (arcade->lone_pair) return arcade->lone_pair->obstacle == TL_OBSTACLE_TILE && arcade->lone_pair->slot[1] == map;
    if (!tl_takes_part(arcade, body) || (arcade->standings[body].options & TL_BODY_INERT)) return false;
    tl_report tile = tile_report(body, map, 0);
    bool is_linked = false, is_solid = false;
    arcade->motions[body].is_buried = false;
    for (tl_link_walk walk = tl_walk_links(arcade, body); tl_next_link(arcade, &walk);) {
        if (!tl_tile_on_link(arcade, &walk, &tile)) continue;
        arcade->only_tile_link = is_linked ? TL_NONE : walk.link;
        is_linked = true;
        is_solid |= arcade->links[walk.link].flags & TL_LINK_SOLID;
    }
    if (is_solid) note_solid_map(arcade, body, map);
    return is_linked;
}

tl_tile_rule tl_referee_tile(tl_arcade *arcade, uint32_t body, uint32_t map, int32_t column, int32_t row) {
    uint32_t cell = (uint32_t)row * arcade->world->maps[map].columns + (uint32_t)column;
    if (arcade->lone_pair)
        return (tl_tile_rule){.flags = arcade->lone_pair->rank[1] == cell ? arcade->lone_pair->side : 0};
    /* Most tiles near a body are empty. */
    uint32_t link = arcade->only_tile_link;
    if (link != TL_NONE && tl_read_cell(arcade, link, cell)->bits == 0) return (tl_tile_rule){0};

    tl_report first;
    tl_tile_rule rule = judge_tile(arcade, body, map, cell, &first);
    if (!(rule.flags & WHOLE_TILE)) return rule;

    /* Edits are not announced, but a body can be inside a layer that it was clear of only if the layer has changed. */
    const tl_tilemap *tiles = &arcade->world->maps[map];
    const tl_body *state = tl_body_at(arcade, body);
    tl_xy low = tiles->origin + (tl_xy){column, row} * tiles->tile_size;
    if (tl_extents_overlap((tl_extent){low, low + tiles->tile_size},
                           (tl_extent){state->anchor, state->anchor + state->size})) {
        tl_motion *motion = &arcade->motions[body];
        motion->entered_maps |= bit_of(map);
        if (motion->clear_maps & bit_of(map)) rule.flags |= TL_TILE_FRESH;
    }
    rule.flags &= ~(uint32_t)WHOLE_TILE;
    return rule;
}

TL_NOINLINE bool tl_is_in_question(tl_arcade *arcade, const tl_report *found) {
    if (found->link == TL_AFTER_LINKS) return false;
    bool is_tile = found->obstacle == TL_OBSTACLE_TILE;
    uint32_t cell_bits = is_tile ? tl_read_cell(arcade, (uint32_t)found->link, found->rank[1])->bits : 0;
    return has_callback(arcade, found, cell_bits) && tl_answer_to(arcade, found) == TL_ANSWER_UNKNOWN;
}
