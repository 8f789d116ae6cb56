/* Tells the solver who is solid to whom. What no callback has been asked about yet counts as solid. */
#include "arcade/internal.h"

/* In a tile rule: solid all round, whether or not a callback has vetoed it. */
enum { WHOLE_TILE = 1 << 8 };

static const tl_report NOT_FOUND = {.link = TL_AFTER_LINKS};

/* Builds without the bindings have no layers to read. */
__attribute__((weak)) uint32_t tl_arcade_read_tile(tl_arcade *arcade, uint32_t link, uint32_t column, uint32_t row) {
    (void)arcade, (void)link, (void)column, (void)row;
    return 0;
}

static uint32_t rank_in(const tl_arcade *arcade, uint32_t slot, uint32_t set) {
    for (uint32_t i = arcade->standings[slot].first_membership; i != TL_NONE; i = arcade->memberships[i].next) {
        if (arcade->memberships[i].set == set) return i - arcade->sets[set].start;
    }
    return TL_NONE;
}

static uint32_t count_links(const tl_arcade *arcade, uint32_t slot) {
    uint32_t count = 0;
    for (uint32_t i = arcade->standings[slot].first_membership; i != TL_NONE; i = arcade->memberships[i].next) {
        count += arcade->sets[arcade->memberships[i].set].end_count;
    }
    return count;
}

static bool is_before(const tl_arcade *arcade, const tl_report *a, const tl_report *b) {
    if (b->link == TL_AFTER_LINKS) return true;
    if (a->link == b->link) return a->rank[0] < b->rank[0];
    return (uint32_t)a->link - arcade->preferred_link < (uint32_t)b->link - arcade->preferred_link;
}

TL_NOINLINE tl_report tl_find_pair_link(const tl_arcade *arcade, uint32_t a, uint32_t b, uint32_t flags) {
    /* A floor can be in a thousand colliders, and what stands on it in one. */
    bool from_a = count_links(arcade, a) <= count_links(arcade, b);
    uint32_t walker = from_a ? a : b, other = from_a ? b : a;

    tl_report first = NOT_FOUND;
    for (tl_link_walk walk = tl_walk_links(arcade, walker); tl_next_link(arcade, &walk);) {
        const tl_arcade_link *link = &arcade->links[walk.link];
        if (!(link->flags & flags) || (link->flags & TL_LINK_TILES)) continue;
        uint32_t other_rank = rank_in(arcade, other, walk.side ? link->first : link->second);
        if (other_rank == TL_NONE) continue;

        uint32_t side = link->first == link->second ? other_rank < walk.rank : walk.side;
        tl_report found = {.link = (int32_t)walk.link};
        found.slot[side] = walker;
        found.rank[side] = walk.rank;
        found.slot[!side] = other;
        found.rank[!side] = other_rank;
        if (!is_before(arcade, &found, &first)) continue;
        if (!tl_bodies_match(tl_body_at(arcade, found.slot[0]), link->category, link->mask)) continue;
        bool heeds_veto = (link->flags & TL_LINK_ASKS) && !(flags & TL_VETOED_TOO);
        if (!heeds_veto || tl_answer_to(arcade, &found) != TL_ANSWER_NO) first = found;
    }
    return first;
}

TL_NOINLINE static bool judge_pair(tl_arcade *arcade, uint32_t a, uint32_t b) {
    if (arcade->lone_pair) return true;
    const tl_body *first = tl_body_at(arcade, a), *second = tl_body_at(arcade, b);
    if (!tl_takes_part(arcade, a) || !tl_takes_part(arcade, b)) return false;
    if (!tl_bodies_match(first, second->category, second->mask)) return false;

    uint32_t flags = (first->flags | second->flags) & TL_BODY_SENSOR ? TL_LINK_OVERLAP : TL_LINK_SOLID;
    tl_report found = tl_find_pair_link(arcade, a, b, flags);
    if (found.link == TL_AFTER_LINKS) return false;
    if (arcade->links[found.link].flags & TL_LINK_ASKS) arcade->has_guessed = true;
    return true;
}

bool tl_referee_pair(tl_arcade *arcade, uint32_t a, uint32_t b) {
    uint32_t crowd = arcade->standings[a].crowd;
    if (arcade->trusts_crowds && crowd != TL_NONE && crowd == arcade->standings[b].crowd) return true;
    return judge_pair(arcade, a, b);
}

TL_NOINLINE const tl_cell *tl_read_cell(tl_arcade *arcade, uint32_t link, uint32_t index) {
    tl_cell *cell = &arcade->cells[((index + link * 0x9e3779b1u) * 0x85ebca6bu >> 8) & (arcade->cell_capacity - 1)];
    if (cell->link == link && cell->index == index && cell->epoch == arcade->cell_epoch) return cell;

    uint32_t columns = arcade->world->maps[arcade->links[link].second].columns;
    uint32_t bits = tl_arcade_read_tile(arcade, link, index % columns, index / columns);
    *cell = (tl_cell){link, index, arcade->cell_epoch, bits, arcade->belt};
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

/* Adds up what a body's links make of a tile, and finds the first that makes it solid. */
TL_NOINLINE static tl_tile_rule judge_tile(tl_arcade *arcade, tl_report tile, tl_report *first) {
    tl_tile_rule rule = {0};
    *first = NOT_FOUND;
    for (tl_link_walk walk = tl_walk_links(arcade, tile.slot[0]); tl_next_link(arcade, &walk);) {
        if (!tl_tile_on_link(arcade, &walk, &tile)) continue;
        const tl_cell *cell = tl_read_cell(arcade, walk.link, tile.rank[1]);
        if ((cell->bits & TL_CELL_BELT) && arcade->is_stepping) rule.belt = cell->belt;
        if (cell->bits & TL_CELL_WATCHED) rule.flags |= TL_TILE_TOUCHES;
        if (!(cell->bits & TL_ALL_SIDES) || !(arcade->links[walk.link].flags & TL_LINK_SOLID)) continue;
        if ((cell->bits & TL_ALL_SIDES) == TL_ALL_SIDES) rule.flags |= WHOLE_TILE;
        if (has_callback(arcade, &tile, cell->bits)) {
            if (tl_answer_to(arcade, &tile) == TL_ANSWER_NO) continue;
            arcade->has_guessed = true;
        }
        rule.flags |= cell->bits & TL_ALL_SIDES;
        if (is_before(arcade, &tile, first)) *first = tile;
    }
    return rule;
}

static tl_report tile_report(uint32_t body, uint32_t map, uint32_t cell) {
    return (tl_report){.slot = {body, map}, .rank = {0, cell}, .obstacle = TL_OBSTACLE_TILE};
}

tl_report tl_find_tile_link(tl_arcade *arcade, uint32_t body, uint32_t map, uint32_t cell) {
    tl_report first;
    judge_tile(arcade, tile_report(body, map, cell), &first);
    return first;
}

static uint16_t bit_of(uint32_t map) { return (uint16_t)(1 << map % 16); }

bool tl_referee_map(tl_arcade *arcade, uint32_t body, uint32_t map) {
    if (arcade->lone_pair) return arcade->lone_pair->obstacle == TL_OBSTACLE_TILE && arcade->lone_pair->slot[1] == map;
    if (!tl_takes_part(arcade, body) || (arcade->standings[body].options & TL_BODY_INERT)) return false;
    tl_report tile = tile_report(body, map, 0);
    bool is_linked = false;
    for (tl_link_walk walk = tl_walk_links(arcade, body); tl_next_link(arcade, &walk);) {
        if (!tl_tile_on_link(arcade, &walk, &tile)) continue;
        is_linked = true;
        if (!(arcade->links[walk.link].flags & TL_LINK_SOLID)) continue;
        arcade->motions[body].solid_maps |= bit_of(map);
        break;
    }
    return is_linked;
}

tl_tile_rule tl_referee_tile(tl_arcade *arcade, uint32_t body, uint32_t map, int32_t column, int32_t row) {
    uint32_t cell = (uint32_t)row * arcade->world->maps[map].columns + (uint32_t)column;
    if (arcade->lone_pair)
        return (tl_tile_rule){.flags = arcade->lone_pair->rank[1] == cell ? arcade->lone_pair->side : 0};
    tl_report first;
    tl_tile_rule rule = judge_tile(arcade, tile_report(body, map, cell), &first);
    if (!(rule.flags & WHOLE_TILE)) return rule;

    /* Edits are not announced, but a body can be inside a layer that it was clear of only if the layer has changed. */
    const tl_tilemap *tiles = &arcade->world->maps[map];
    const tl_body *state = tl_body_at(arcade, body);
    tl_xy low = tiles->origin + (tl_xy){column, row} * tiles->tile_size;
    if (tl_areas_overlap((tl_area){low, low + tiles->tile_size}, (tl_area){state->anchor, state->anchor + state->size})) {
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
