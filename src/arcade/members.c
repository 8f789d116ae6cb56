/*
 * Finds the members of a group that are near a body. Static bodies share one lasting index. The others are scanned,
 * until a group has been searched often enough in one step to pay for a grid.
 */
#include <string.h>

#include "arcade/stages.h"

enum { FEW_STATICS = 4, FEW_MEMBERS = 12, SCANS_BEFORE_GRID = 3, MOST_PAIRS_PER_MEMBER = 16 };

/* In pixels: how far beyond a body its surroundings reach, and how much larger than its reach it is in a grid. */
#define ROOM 12
#define PADDING 1.25f

static void scan(tl_arcade *arcade, const tl_id_list *slots, uint32_t first, tl_box box, uint32_t skipped_state) {
    if (first >= slots->count) return;
    const tl_box *reaches = arcade->reaches;
    for (const uint32_t *next = slots->ids + first, *end = slots->ids + slots->count; next < end; next++) {
        if (*next == TL_NO_INDEX || !tl_boxes_touch(reaches[*next], box)) continue;
        if (!(arcade->bodies[*next].state & skipped_state)) tl_list_slot(arcade, &arcade->found, *next);
    }
}

void tl_sort_found(tl_arcade *arcade, uint32_t first) {
    const tl_id_list *found = &arcade->found;
    if (found->count > first + 1)
        tl_id_list_sort(&(tl_id_list){.ids = found->ids + first, .count = found->count - first});
}

static TL_NOINLINE void search_statics(tl_arcade *arcade, uint32_t group, tl_box box) {
    tl_id_list *found = &arcade->found;
    uint32_t first = found->count, kept = first;
    if (!tl_spatial_hash_query(&arcade->statics, box, found)) arcade->failed = true;
    for (uint32_t i = kept; i < found->count; i++) {
        if (tl_filter_rank(&arcade->filter, group, found->ids[i]) != TL_NO_INDEX) found->ids[kept++] = found->ids[i];
    }
    found->count = kept;
    tl_sort_found(arcade, first);
}

static TL_NOINLINE void build_grid(tl_arcade *arcade, const tl_id_list *slots, tl_group_index *index) {
    if (!TL_RESERVE(index->boxes, index->box_capacity, slots->count) ||
        !TL_RESERVE(arcade->roles, arcade->role_capacity, slots->count)) {
        return;
    }
    for (uint32_t rank = 0; rank < slots->count; rank++) {
        uint32_t slot = slots->ids[rank];
        bool is_absent = slot == TL_NO_INDEX || (index->static_count && arcade->bodies[slot].state & TL_STATE_STATIC);
        index->boxes[rank] = is_absent ? (tl_box){0} : arcade->reaches[slot] + TL_OUTWARD * PADDING;
        arcade->roles[rank] = is_absent ? TL_GRID_ABSENT : TL_GRID_ACTIVE;
    }
    /* With no memory for a grid, scanning goes on. */
    index->indexed_count = tl_grid_build(&index->grid, index->boxes, arcade->roles, slots->count) ? slots->count : 0;
    index->scanned = 0;
    index->drift = -PADDING;
    index->neighbour_state = TL_NEIGHBOURS_UNKNOWN;
}

/* Returns false if they are too many to be worth listing, or there is no memory for them. */
static TL_NOINLINE bool list_neighbours(tl_group_index *index) {
    tl_grid *grid = &index->grid;
    uint32_t count = index->indexed_count;
    if (!tl_grid_try_pairs(grid, MOST_PAIRS_PER_MEMBER * count) || grid->crowded ||
        !TL_RESERVE(index->first_neighbours, index->first_neighbour_capacity, count + 1) ||
        !TL_RESERVE(index->neighbours, index->neighbour_capacity, 2 * grid->pair_count + 1)) {
        return false;
    }
    /* A counting sort. Filling from the back leaves each member's number at its first neighbour. */
    uint32_t *firsts = index->first_neighbours, *neighbours = index->neighbours;
    const tl_grid_pair *pairs = grid->pairs;
    memset(firsts, 0, (count + 1) * sizeof *firsts);
    for (uint32_t i = 0; i < grid->pair_count; i++) {
        firsts[pairs[i].a]++;
        firsts[pairs[i].b]++;
    }
    for (uint32_t rank = 0; rank < count; rank++) firsts[rank + 1] += firsts[rank];
    for (uint32_t i = grid->pair_count; i-- > 0;) {
        neighbours[--firsts[pairs[i].a]] = pairs[i].b;
        neighbours[--firsts[pairs[i].b]] = pairs[i].a;
    }
    return true;
}

/* Adds the members with some ranks whose reach touches a box. The ranks may lie in `found`, beyond its count. */
static TL_INLINE void add_ranks(tl_arcade *arcade, const tl_id_list *slots, const uint32_t *ranks, uint32_t count,
                                tl_box box) {
    const tl_box *reaches = arcade->reaches;
    const uint32_t *ids = slots->ids;
    uint32_t *out = arcade->found.ids + arcade->found.count;
    for (const uint32_t *end = ranks + count; ranks < end; ranks++) {
        uint32_t slot = *out = ids[*ranks];
        out += slot != TL_NO_INDEX && tl_boxes_touch(reaches[slot], box);
    }
    arcade->found.count = (uint32_t)(out - arcade->found.ids);
}

/* In a group that collides with itself every member asks, and finding all pairs at once is several times cheaper. */
static bool find_among_neighbours(tl_arcade *arcade, uint32_t group, uint32_t asker, tl_box box) {
    tl_group_index *index = &arcade->indexes[group];
    uint32_t rank = tl_filter_rank(&arcade->filter, group, asker);
    if (rank >= index->indexed_count || !tl_box_holds(index->boxes[rank], box + TL_OUTWARD * index->drift))
        return false;
    if (index->neighbour_state == TL_NEIGHBOURS_UNKNOWN)
        index->neighbour_state = list_neighbours(index) ? TL_NEIGHBOURS_KNOWN : TL_NEIGHBOURS_TOO_MANY;
    if (index->neighbour_state != TL_NEIGHBOURS_KNOWN) return false;
    uint32_t first = index->first_neighbours[rank], count = index->first_neighbours[rank + 1] - first;
    if (!TL_RESERVE(arcade->found.ids, arcade->found.capacity, arcade->found.count + count + 1)) return false;
    add_ranks(arcade, &arcade->filter.groups[group].slots, index->neighbours + first, count, box);
    return true;
}

static TL_NOINLINE void find_in_grid(tl_arcade *arcade, uint32_t group, tl_box box) {
    const tl_group_index *index = &arcade->indexes[group];
    uint32_t first = arcade->found.count;
    tl_box grown = index->drift > 0 ? box + TL_OUTWARD * index->drift : box;
    if (!tl_grid_query(&index->grid, grown, &arcade->found)) arcade->failed = true;
    uint32_t count = arcade->found.count - first;
    arcade->found.count = first;
    if (count != 0) add_ranks(arcade, &arcade->filter.groups[group].slots, arcade->found.ids + first, count, box);
}

static void find_movers(tl_arcade *arcade, uint32_t group, uint32_t asker, tl_box box) {
    const tl_id_list *slots = &arcade->filter.groups[group].slots;
    tl_group_index *index = &arcade->indexes[group];
    if (index->version != arcade->reach_version) {
        index->version = arcade->reach_version;
        index->indexed_count = index->scanned = 0;
    }
    if (index->scanned >= SCANS_BEFORE_GRID * slots->count) build_grid(arcade, slots, index);
    if (index->indexed_count != 0 && !find_among_neighbours(arcade, group, asker, box))
        find_in_grid(arcade, group, box);
    index->scanned += slots->count - index->indexed_count;
    scan(arcade, slots, index->indexed_count, box, TL_STATE_STATIC);
}

static TL_NOINLINE void survey_surroundings(tl_arcade *arcade, tl_surroundings *around, tl_box box) {
    tl_id_list *found = &arcade->found;
    uint32_t first = found->count;
    around->area = box + TL_OUTWARD * ROOM;
    around->version = arcade->statics.version;
    bool has_memory = tl_spatial_hash_query(&arcade->statics, around->area, found);
    around->count = has_memory ? found->count - first : UINT32_MAX;
    if (around->count <= TL_MOST_NEARBY) {
        tl_sort_found(arcade, first);
        for (uint32_t i = 0; i < around->count; i++) around->slots[i] = found->ids[first + i];
    }
    found->count = first;
}

static void find_statics(tl_arcade *arcade, uint32_t group, uint32_t asker, tl_box box) {
    tl_surroundings *around = &arcade->surroundings[asker];
    if (around->version != arcade->statics.version || !tl_box_holds(around->area, box))
        survey_surroundings(arcade, around, box);
    if (around->count > TL_MOST_NEARBY) {
        search_statics(arcade, group, box);
        return;
    }
    for (const uint32_t *near = around->slots; near < around->slots + around->count; near++) {
        if (tl_boxes_touch(arcade->reaches[*near], box) && tl_filter_rank(&arcade->filter, group, *near) != TL_NO_INDEX)
            tl_list_slot(arcade, &arcade->found, *near);
    }
}

void tl_find_members(tl_arcade *arcade, uint32_t group, uint32_t asker, tl_box box) {
    const tl_group *searched = &arcade->filter.groups[group];
    uint32_t static_count = arcade->indexes[group].static_count;
    if (searched->slots.count <= (static_count == searched->member_count ? FEW_STATICS : FEW_MEMBERS)) {
        scan(arcade, &searched->slots, 0, box, 0);
        return;
    }
    if (static_count != 0) find_statics(arcade, group, asker, box);
    if (static_count != searched->member_count) find_movers(arcade, group, asker, box);
}
