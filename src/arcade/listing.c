/* Lists the bodies and tiles that overlap on one link. */
#include <string.h>

#include "arcade/internal.h"

/* With this few bodies on either side, comparing every pair is quicker than building a grid. */
enum { FEW = 24 };
/* Grows an area so that it overlaps what lies flush with it. */
#define FLUSH (2 * TL_ARCADE_EPSILON)

TL_NOINLINE tl_extent tl_other_extent(const tl_arcade *arcade, const tl_report *report) {
    if (report->obstacle == TL_OBSTACLE_BODY) {
        const tl_body *body = tl_body_at(arcade, report->slot[1]);
        return tl_swept_extent(body, body->position);
    }
    const tl_tilemap *map = &arcade->world->maps[report->slot[1]];
    uint32_t row = report->rank[1] / map->columns;
    tl_xy low = map->origin + (tl_xy){report->rank[1] % map->columns, row} * map->tile_size;
    return (tl_extent){low, low + map->tile_size};
}

/* Every shape is a box, perhaps of no size, grown by a radius. */
static double shrink_to_core(const tl_body *body, tl_extent *area) {
    if (!(body->flags & TL_BODY_CIRCLE)) return 0;
    area->low = area->high = body->position + body->size / 2;
    return body->size[TL_X] / 2;
}

TL_NOINLINE bool tl_report_overlaps(const tl_arcade *arcade, const tl_report *report) {
    const tl_body *a = tl_body_at(arcade, report->slot[0]);
    tl_extent first = tl_swept_extent(a, a->position);
    tl_extent second = tl_other_extent(arcade, report);
    if (report->obstacle == TL_OBSTACLE_TILE) return tl_extents_overlap(first, second);
    const tl_body *b = tl_body_at(arcade, report->slot[1]);
    if (!((a->flags | b->flags) & TL_BODY_CIRCLE)) return tl_extents_overlap(first, second);

    double reach = shrink_to_core(a, &first) + shrink_to_core(b, &second);
    tl_xy gap = tl_xy_max(tl_xy_max(first.low - second.high, second.low - first.high), (tl_xy){0, 0});
    return tl_xy_length(gap) < reach - TL_ARCADE_EPSILON;
}

static uint32_t first_solid_link_to_map(const tl_arcade *arcade, tl_report tile) {
    uint32_t first = TL_NONE;
    for (tl_link_walk walk = tl_walk_links(arcade, tile.slot[0]); tl_next_link(arcade, &walk);) {
        bool is_solid = arcade->links[walk.link].flags & TL_LINK_SOLID;
        if (is_solid && walk.link < first && tl_tile_on_link(arcade, &walk, &tile)) first = walk.link;
    }
    return first;
}

static tl_report find_solid_link(tl_arcade *arcade, const tl_report *pair) {
    if (pair->obstacle == TL_OBSTACLE_TILE) {
        return tl_find_tile_link(arcade, pair->slot[0], pair->slot[1], pair->rank[1]);
    }
    return tl_find_pair_link(arcade, pair->slot[0], pair->slot[1], TL_LINK_SOLID);
}

/* An overlap comes before the solve if the pair's collider comes after it, or else if all their colliders do. */
static bool is_early(tl_arcade *arcade, const tl_report *pair) {
    uint32_t link = (uint32_t)pair->link;
    uint32_t first = tl_solid_links_of(arcade, pair->slot[0]).first;
    if (pair->obstacle == TL_OBSTACLE_TILE) {
        uint32_t own = first_solid_link_to_map(arcade, *pair);
        if (own < arcade->collider_links) first = own;
    } else {
        int32_t own = tl_find_pair_link(arcade, pair->slot[0], pair->slot[1], TL_LINK_SOLID | TL_VETOED_TOO).link;
        uint32_t other = tl_solid_links_of(arcade, pair->slot[1]).first;
        if ((uint32_t)own < arcade->collider_links) first = (uint32_t)own;
        else if (other < first) first = other;
    }
    return first > link && first < arcade->collider_links;
}

static bool is_custom(const tl_arcade *arcade, const tl_report *pair) {
    uint32_t options = arcade->standings[pair->slot[0]].options;
    uint32_t other = pair->obstacle == TL_OBSTACLE_BODY ? arcade->standings[pair->slot[1]].options : 0;
    return ((options | other) & TL_OPTION_CUSTOM) || (options & other & TL_BODY_STATIC);
}

/* A pair is its first collider's to decide. A tile that is not solid may still have callbacks to run. */
static bool needs_asking(tl_arcade *arcade, const tl_report *pair) {
    if (!tl_is_in_question(arcade, pair)) return false;
    tl_report decider = find_solid_link(arcade, pair);
    if (decider.link == pair->link) return decider.slot[0] == pair->slot[0];
    return decider.link > pair->link || (uint32_t)decider.link < arcade->preferred_link;
}

/* Takes a pair whose areas overlap. */
TL_COLD TL_NOINLINE static void consider(tl_arcade *arcade, const tl_report *pair, tl_listing listing) {
    if (listing != TL_LIST_SWEPT && !tl_report_overlaps(arcade, pair)) return;
    if (listing == TL_LIST_QUESTIONS) {
        if (needs_asking(arcade, pair)) tl_add_report(arcade, *pair, TL_REPORT_QUESTION);
    } else if (listing == TL_LIST_CUSTOM) {
        if (!is_custom(arcade, pair) || find_solid_link(arcade, pair).link != pair->link) return;
        tl_add_report(arcade, *pair, TL_REPORT_MEETING);
    } else if (listing >= TL_LIST_INSIDE) {
        tl_report found = find_solid_link(arcade, pair);
        bool is_question = listing == TL_LIST_NEARBY;
        if (found.link != pair->link || tl_is_in_question(arcade, &found) != is_question) return;
        tl_add_report(arcade, found, is_question ? TL_REPORT_QUESTION : TL_REPORT_STOP);
    } else if (listing > TL_LIST_LATE || is_early(arcade, pair) == (listing == TL_LIST_EARLY)) {
        tl_add_report(arcade, *pair, TL_REPORT_OVERLAP);
    }
}

TL_NOINLINE static tl_extent area_of(const tl_arcade *arcade, uint32_t slot, tl_listing listing) {
    const tl_body *body = tl_body_at(arcade, slot);
    return tl_swept_extent(body, listing == TL_LIST_SWEPT ? arcade->motions[slot].origin : body->position);
}

bool tl_tiles_under(const tl_tilemap *map, tl_extent area, tl_extent *out_range) {
    tl_xy extent = {map->columns, map->rows};
    out_range->low = tl_xy_max((area.low + TL_ARCADE_EPSILON - map->origin) / map->tile_size, (tl_xy){0, 0});
    out_range->high = tl_xy_min((area.high - TL_ARCADE_EPSILON - map->origin) / map->tile_size, extent);
    return tl_xy_all(out_range->low < extent);
}

/* Phaser passes over solid tiles that have no face, but a body that is already inside one needs an answer. */
static bool is_offered(const tl_arcade *arcade, const tl_report *tile, tl_listing listing, uint32_t bits) {
    if (bits & TL_CELL_LISTED) return true;
    if (listing != TL_LIST_QUESTIONS) return listing >= TL_LIST_SWEPT;
    const tl_body *body = tl_body_at(arcade, tile->slot[0]);
    return tl_extents_overlap((tl_extent){body->anchor, body->anchor + body->size}, tl_other_extent(arcade, tile));
}

static void list_tiles(tl_arcade *arcade, tl_report tile, tl_listing listing) {
    const tl_tilemap *map = &arcade->world->maps[tile.slot[1]];
    tl_extent range;
    if (!tl_tiles_under(map, area_of(arcade, tile.slot[0], listing), &range)) return;

    bool link_asks = arcade->links[tile.link].flags & TL_LINK_ASKS;
    uint32_t wanted_count = arcade->report_count;
    for (uint32_t row = (uint32_t)range.low[TL_Y]; row < range.high[TL_Y]; row++) {
        for (uint32_t column = (uint32_t)range.low[TL_X]; column < range.high[TL_X]; column++) {
            tile.rank[1] = row * map->columns + column;
            uint32_t bits = tl_read_cell(arcade, (uint32_t)tile.link, tile.rank[1])->bits;
            if (bits == 0 || !is_offered(arcade, &tile, listing, bits)) continue;
            tile.side = bits & TL_ALL_SIDES;
            if (listing == TL_LIST_QUESTIONS && !link_asks && !(bits & TL_CELL_ASKS)) {
                /* It is kept only to shadow a question that follows. */
                tl_add_report(arcade, tile, TL_REPORT_DROPPED);
                continue;
            }
            consider(arcade, &tile, listing);
            wanted_count = arcade->report_count;
        }
    }
    arcade->report_count = wanted_count;
}

/* A rider that flies on as its lift turns back has only lain flush with the lift, and must still follow it. */
static bool may_have_collided(const tl_arcade *arcade, uint32_t a, uint32_t b) {
    return ((tl_body_at(arcade, a)->flags | tl_body_at(arcade, b)->flags) & TL_BODY_KINEMATIC) ||
           tl_extents_overlap(area_of(arcade, a, TL_LIST_SWEPT), area_of(arcade, b, TL_LIST_SWEPT));
}

TL_NOINLINE static void consider_bodies(tl_arcade *arcade, tl_report pair, tl_listing listing) {
    const tl_arcade_link *link = &arcade->links[pair.link];
    const tl_body *a = tl_body_at(arcade, pair.slot[0]), *b = tl_body_at(arcade, pair.slot[1]);
    if (a == b || ((link->flags & TL_LINK_ONCE) && pair.rank[0] > pair.rank[1])) return;
    if (!tl_takes_part(arcade, pair.slot[0]) || !tl_takes_part(arcade, pair.slot[1])) return;
    if (listing == TL_LIST_SWEPT && !may_have_collided(arcade, pair.slot[0], pair.slot[1])) return;
    if (tl_bodies_match(a, b->category, b->mask) && tl_bodies_match(a, link->category, link->mask)) {
        consider(arcade, &pair, listing);
    }
}

static bool build_grid(tl_arcade *arcade, uint32_t set, tl_listing listing) {
    uint32_t count = arcade->sets[set].count;
    for (uint32_t rank = 0; rank < count; rank++) {
        uint32_t slot = tl_member_of(arcade, set, rank);
        tl_extent area = area_of(arcade, slot, listing);
        tl_add_box(arcade, rank, area.low, area.high, tl_takes_part(arcade, slot));
    }
    return tl_build_grid(arcade, &arcade->grid, count);
}

/* Looks up each body of the smaller set among those of the larger. */
static void list_bodies(tl_arcade *arcade, uint32_t index, tl_listing listing) {
    const tl_arcade_link *link = &arcade->links[index];
    uint32_t side = arcade->sets[link->second].count < arcade->sets[link->first].count;
    uint32_t smaller = side ? link->second : link->first, larger = side ? link->first : link->second;
    tl_grid *grid = &arcade->grid;
    bool uses_grid = arcade->sets[smaller].count > FEW && !tl_is_filed(arcade, &arcade->sets[larger]);
    if (uses_grid && !build_grid(arcade, larger, listing)) return;

    tl_report pair = {.link = (int32_t)index};
    for (uint32_t rank = 0; rank < arcade->sets[smaller].count; rank++) {
        uint32_t slot = tl_member_of(arcade, smaller, rank);
        if (!tl_takes_part(arcade, slot)) continue;
        tl_extent area = area_of(arcade, slot, listing);
        if (listing == TL_LIST_SWEPT) area = (tl_extent){area.low - FLUSH, area.high + FLUSH};
        pair.rank[side] = rank;
        pair.slot[side] = slot;

        if (uses_grid) tl_search_grid(arcade, grid, area.low, area.high);
        else tl_find_members(arcade, larger, area, listing == TL_LIST_SWEPT);
        for (uint32_t i = 0; i < grid->pair_count; i++) {
            uint32_t other_rank = grid->pairs[i].b;
            uint32_t other = tl_member_of(arcade, larger, other_rank);
            if (!tl_extents_overlap(area, area_of(arcade, other, listing))) continue;
            pair.rank[!side] = other_rank;
            pair.slot[!side] = other;
            consider_bodies(arcade, pair, listing);
        }
    }
}

static bool may_be_custom(const tl_arcade *arcade, const tl_arcade_link *link) {
    if (arcade->options & TL_OPTION_CUSTOM) return true;
    return !(link->flags & TL_LINK_TILES) && arcade->sets[link->first].static_count > 0 &&
           arcade->sets[link->second].static_count > 0;
}

void tl_arcade_list(tl_arcade *arcade, uint32_t index, tl_listing listing) {
    const tl_arcade_link *link = &arcade->links[index];
    if (listing == TL_LIST_CUSTOM && !may_be_custom(arcade, link)) return;

    if (!(link->flags & TL_LINK_TILES)) {
        uint32_t first = arcade->report_count;
        list_bodies(arcade, index, listing);
        tl_sort_reports(arcade, first);
        return;
    }
    for (uint32_t rank = 0; rank < arcade->sets[link->first].count; rank++) {
        uint32_t slot = tl_member_of(arcade, link->first, rank);
        if (!tl_takes_part(arcade, slot)) continue;
        if (!tl_bodies_match(tl_body_at(arcade, slot), link->category, link->mask)) continue;
        tl_report tile = {(int32_t)index, {rank, 0}, {slot, link->second}, .obstacle = TL_OBSTACLE_TILE};
        list_tiles(arcade, tile, listing);
    }
}

TL_COLD void tl_list_solids_around(tl_arcade *arcade, uint32_t slot, tl_listing listing, double margin) {
    tl_body *body = tl_body_at(arcade, slot);
    tl_xy position = body->position, size = body->size;
    body->position = arcade->unsolved[slot].anchor - margin;
    body->size = size + 2 * margin;

    for (tl_link_walk walk = tl_walk_links(arcade, slot); tl_next_link(arcade, &walk);) {
        const tl_arcade_link *link = &arcade->links[walk.link];
        if (!(link->flags & TL_LINK_SOLID)) continue;
        tl_report pair = {.link = (int32_t)walk.link, .slot = {slot, link->second}};
        if (link->flags & TL_LINK_TILES) {
            pair.obstacle = TL_OBSTACLE_TILE;
            list_tiles(arcade, pair, listing);
            continue;
        }
        uint32_t others = walk.side ? link->first : link->second;
        tl_find_members(arcade, others, tl_swept_extent(body, body->position), false);
        for (uint32_t i = 0; i < arcade->grid.pair_count; i++) {
            pair.slot[1] = tl_member_of(arcade, others, arcade->grid.pairs[i].b);
            bool is_immovable = tl_body_at(arcade, pair.slot[1])->flags & TL_BODY_IMMOVABLE;
            if (!is_immovable || pair.slot[1] == slot || !tl_report_overlaps(arcade, &pair)) continue;
            if (tl_referee_pair(arcade, slot, pair.slot[1])) consider(arcade, &pair, listing);
        }
    }
    body->position = position;
    body->size = size;
}
