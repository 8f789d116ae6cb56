/* Sets of bodies, and the links between them. */
#include <string.h>

#include "arcade/internal.h"

enum { CELLS_PER_BODY = 8, FEWEST_CELLS = 256 };

static tl_set unlinked_set(uint32_t start, uint32_t count, uint32_t static_count) {
    return (tl_set){start, count, .first_end = TL_NONE, .first_solid = TL_NONE, .static_count = static_count};
}

TL_COLD void tl_arcade_clear_links(tl_arcade *arcade, uint32_t kept_sets) {
    while (kept_sets < arcade->set_count && arcade->membership_count > arcade->sets[kept_sets].start) {
        const tl_membership *membership = &arcade->memberships[--arcade->membership_count];
        /* A body that has taken over the slot since is in no set. */
        uint32_t *first = &arcade->standings[membership->slot].first_membership;
        if (*first == arcade->membership_count) *first = membership->next;
    }
    for (uint32_t i = 0; i < kept_sets; i++) {
        tl_set *set = &arcade->sets[i];
        *set = unlinked_set(set->start, set->count, set->static_count);
    }
    arcade->cell_epoch++;
    arcade->set_count = kept_sets;
    arcade->link_count = arcade->link_flags = 0;
}

TL_COLD tl_membership *tl_arcade_stage_set(tl_arcade *arcade, uint32_t count) {
    bool has_room = TL_RESERVE(arcade->sets, arcade->set_capacity, arcade->set_count + 1) &&
                    TL_RESERVE(arcade->memberships, arcade->membership_capacity, arcade->membership_count + count);
    return tl_arcade_check(arcade, has_room) ? &arcade->memberships[arcade->membership_count] : NULL;
}

uint32_t tl_arcade_add_set(tl_arcade *arcade, uint32_t count) {
    uint32_t set = arcade->set_count++;
    uint32_t start = arcade->membership_count;
    arcade->sets[set] = unlinked_set(start, count, 0);
    arcade->membership_count += count;
    for (uint32_t i = start; i < start + count; i++) {
        tl_membership *membership = &arcade->memberships[i];
        tl_standing *standing = &arcade->standings[membership->slot];
        if (standing->options & TL_BODY_STATIC) arcade->sets[set].static_count++;
        membership->set = set;
        membership->next = standing->first_membership;
        standing->first_membership = i;
    }
    return set;
}

static bool reserve_cells(tl_arcade *arcade) {
    uint32_t capacity = FEWEST_CELLS;
    while (capacity < CELLS_PER_BODY * arcade->world->slot_count) capacity *= 2;
    if (capacity <= arcade->cell_capacity) return true;
    if (!TL_RESIZE(arcade->cells, capacity)) return false;
    memset(arcade->cells, 0xff, capacity * sizeof *arcade->cells);
    arcade->cell_capacity = capacity;
    return true;
}

TL_COLD tl_tilemap *tl_arcade_use_map(tl_arcade *arcade, uint32_t map) {
    static const tl_tilemap_def any_map = {.tile_width = 1, .tile_height = 1, .columns = 1, .rows = 1};
    tl_world *world = arcade->world;
    tl_tilemap_id id;
    bool exists = map < world->map_count || tl_tilemap_create(world, &any_map, &id) == TL_OK;
    return tl_arcade_check(arcade, exists && reserve_cells(arcade)) ? &world->maps[map] : NULL;
}

static uint32_t count_ends(const tl_arcade_link *link) {
    return (link->flags & TL_LINK_TILES) || link->first == link->second ? 1 : 2;
}

TL_COLD void tl_arcade_add_link(tl_arcade *arcade, tl_arcade_link link) {
    if (!tl_arcade_check(arcade, TL_RESERVE(arcade->links, arcade->link_capacity, arcade->link_count + 1))) return;

    uint32_t index = arcade->link_count++;
    for (uint32_t side = 0; side < count_ends(&link); side++) {
        tl_set *set = &arcade->sets[side ? link.second : link.first];
        link.next_end[side] = set->first_end;
        set->first_end = 2 * index + side;
        set->end_count++;
        if (!(link.flags & TL_LINK_TILES)) set->partners |= 1u << (side ? link.first : link.second) % 32;
        if (!(link.flags & TL_LINK_SOLID)) continue;
        if (set->first_solid == TL_NONE) set->first_solid = index;
        set->last_solid = index;
        set->is_crowd |= link.first == link.second && !(link.flags & TL_LINK_TILES) && (link.category & link.mask & 1);
    }
    arcade->links[index] = link;
    arcade->link_flags |= link.flags;
}

TL_COLD void tl_arcade_drop_link(tl_arcade *arcade) {
    const tl_arcade_link *link = &arcade->links[--arcade->link_count];
    for (uint32_t side = 0; side < count_ends(link); side++) {
        tl_set *set = &arcade->sets[side ? link->second : link->first];
        set->first_end = link->next_end[side];
        set->end_count--;
    }
}

TL_NOINLINE tl_link_range tl_solid_links_of(const tl_arcade *arcade, uint32_t slot) {
    tl_link_range range = {TL_NONE, 0};
    for (uint32_t i = arcade->standings[slot].first_membership; i != TL_NONE; i = arcade->memberships[i].next) {
        const tl_set *set = &arcade->sets[arcade->memberships[i].set];
        if (set->first_solid < range.first) range.first = set->first_solid;
        if (set->last_solid > range.last) range.last = set->last_solid;
    }
    return range;
}

TL_NOINLINE bool tl_next_link(const tl_arcade *arcade, tl_link_walk *walk) { return tl_step_walk(arcade, walk); }
