#include "physics/index/spatial_hash.h"

#include <stdlib.h>
#include <string.h>

enum {
    IN_BUCKET,
    IN_LEVEL,
    UNBOUNDED_LEVEL = TL_HASH_LEVELS - 1, /* Has no cells, and takes the boxes that fit no other. */
    FEW_ENTRIES = 8,                      /* Scanning this many is quicker than working out cells. */
};

/* Cells double from this. Boxes of 8, 16 or 32 px, with their margins, then just fit one. */
#define SMALLEST_CELL 4.5
#define LAST_CELL 0x1p29

static tl_int_xy cell_at(const tl_hash_level *level, tl_xy point) {
    tl_xy last = {LAST_CELL, LAST_CELL};
    /* Shifted to be positive. A NaN becomes the first cell. */
    return tl_xy_floor(tl_xy_min(last, tl_xy_max(-last, point * level->cells_per_pixel)) + last);
}

/* Neighbours in a row get neighbouring buckets. */
static uint32_t *bucket_of(const tl_spatial_hash *hash, uint32_t level, int32_t column, int32_t row) {
    uint32_t row_start = (uint32_t)(((uint64_t)row * TL_HASH_LEVELS + level) * 0x9e3779b97f4a7c15u >> 32);
    return &hash->buckets[(row_start + (uint32_t)column) & (hash->bucket_count - 1)];
}

static uint32_t *bucket_of_entry(const tl_spatial_hash *hash, const tl_hash_entry *entry) {
    return bucket_of(hash, entry->level, entry->column, entry->row);
}

static void link_entry(tl_hash_entry *entries, uint32_t id, int list, uint32_t *head) {
    entries[id].links[list] = (tl_hash_links){0, *head};
    if (*head != 0) entries[*head - 1].links[list].previous = id + 1;
    *head = id + 1;
}

static void unlink_entry(tl_hash_entry *entries, uint32_t id, int list, uint32_t *head) {
    tl_hash_links links = entries[id].links[list];
    *(links.previous != 0 ? &entries[links.previous - 1].links[list].next : head) = links.next;
    if (links.next != 0) entries[links.next - 1].links[list].previous = links.previous;
}

bool tl_spatial_hash_reserve(tl_spatial_hash *hash, uint32_t count) {
    uint32_t known = hash->entry_capacity;
    if (count <= known) return true;
    if (count > INT32_MAX / sizeof *hash->entries) return false;
    uint32_t capacity = known ? known : 16;
    while (capacity < count) capacity *= 2;
    if (!TL_RESIZE(hash->entries, capacity) || !TL_RESIZE(hash->buckets, 2 * capacity)) return false;

    hash->entry_capacity = capacity;
    hash->bucket_count = 2 * capacity;
    memset(hash->entries + known, 0, (capacity - known) * sizeof *hash->entries);
    memset(hash->buckets, 0, hash->bucket_count * sizeof *hash->buckets);
    for (uint32_t id = 0; id < known; id++) {
        const tl_hash_entry *entry = &hash->entries[id];
        if (entry->is_present) link_entry(hash->entries, id, IN_BUCKET, bucket_of_entry(hash, entry));
    }
    return true;
}

static uint32_t level_for(tl_xy size) {
    tl_xy cells = tl_xy_abs(size) / SMALLEST_CELL;
    if (!tl_xy_all(cells < 1u << (UNBOUNDED_LEVEL - 1))) return UNBOUNDED_LEVEL;
    uint32_t whole_cells = (uint32_t)tl_max(cells[TL_X], cells[TL_Y]);
    return whole_cells == 0 ? 0 : 32 - (uint32_t)__builtin_clz(whole_cells);
}

bool tl_spatial_hash_put(tl_spatial_hash *hash, uint32_t id, tl_box box) {
    if (id == TL_NO_ID || !tl_spatial_hash_reserve(hash, id + 1)) return false;
    tl_spatial_hash_remove(hash, id);

    tl_xy size = tl_box_high(box) - tl_box_low(box);
    uint32_t index = level_for(size);
    tl_hash_level *level = &hash->levels[index];
    if (level->count == 0) {
        *level = (tl_hash_level){.bounds = box, .cells_per_pixel = 1 / (SMALLEST_CELL * (1u << index))};
        hash->used_levels |= 1u << index;
    }
    level->bounds = tl_box_union(level->bounds, box);
    level->largest_size = tl_xy_max(level->largest_size, size);
    level->count++;
    hash->count++;
    hash->version++;

    tl_int_xy cell = cell_at(level, tl_box_low(box));
    tl_hash_entry *entry = &hash->entries[id];
    *entry = (tl_hash_entry){box, cell[TL_X], cell[TL_Y], .level = (uint8_t)index, .is_present = true};
    link_entry(hash->entries, id, IN_BUCKET, bucket_of_entry(hash, entry));
    link_entry(hash->entries, id, IN_LEVEL, &level->first);
    return true;
}

void tl_spatial_hash_remove(tl_spatial_hash *hash, uint32_t id) {
    if (!tl_spatial_hash_has(hash, id)) return;
    tl_hash_entry *entry = &hash->entries[id];
    tl_hash_level *level = &hash->levels[entry->level];
    unlink_entry(hash->entries, id, IN_BUCKET, bucket_of_entry(hash, entry));
    unlink_entry(hash->entries, id, IN_LEVEL, &level->first);
    entry->is_present = false;
    hash->count--;
    hash->version++;
    if (--level->count == 0) hash->used_levels &= ~(1u << entry->level);
}

static uint32_t first_in_levels(const tl_spatial_hash *hash, uint32_t levels) {
    return levels == 0 ? TL_NO_ID : hash->levels[__builtin_ctz(levels)].first - 1;
}

uint32_t tl_spatial_hash_first(const tl_spatial_hash *hash) { return first_in_levels(hash, hash->used_levels); }

uint32_t tl_spatial_hash_next(const tl_spatial_hash *hash, uint32_t id) {
    const tl_hash_entry *entry = &hash->entries[id];
    uint32_t next = entry->links[IN_LEVEL].next;
    return next != 0 ? next - 1 : first_in_levels(hash, hash->used_levels & ~1u << entry->level);
}

void tl_spatial_hash_clear(tl_spatial_hash *hash) {
    while (hash->count != 0) tl_spatial_hash_remove(hash, tl_spatial_hash_first(hash));
}

static bool scan_level(const tl_spatial_hash *hash, const tl_hash_level *level, tl_box box, tl_id_list *found) {
    for (uint32_t next = level->first; next != 0; next = hash->entries[next - 1].links[IN_LEVEL].next) {
        if (tl_boxes_touch(hash->entries[next - 1].box, box) && !tl_id_list_add(found, next - 1)) return false;
    }
    return true;
}

static bool search_level(const tl_spatial_hash *hash, uint32_t index, tl_box box, tl_id_list *found) {
    const tl_hash_level *level = &hash->levels[index];
    if (index == UNBOUNDED_LEVEL) return scan_level(hash, level, box, found);
    if (!tl_boxes_touch(level->bounds, box)) return true;
    if (level->count <= FEW_ENTRIES) return scan_level(hash, level, box, found);

    /* Where the top-left corner of a touching box can be. The sizes are enlarged to cover their rounding. */
    tl_int_xy first = cell_at(level, tl_box_low(box) - level->largest_size * (1 + 0x1p-20));
    tl_int_xy last = cell_at(level, tl_box_high(box));
    int64_t cells = (int64_t)(last[TL_X] - first[TL_X] + 1) * (last[TL_Y] - first[TL_Y] + 1);
    if (cells > level->count) return scan_level(hash, level, box, found);

    for (int32_t row = first[TL_Y]; row <= last[TL_Y]; row++) {
        for (int32_t column = first[TL_X]; column <= last[TL_X]; column++) {
            for (uint32_t next = *bucket_of(hash, index, column, row); next != 0;) {
                const tl_hash_entry *entry = &hash->entries[next - 1];
                bool is_found = tl_boxes_touch(entry->box, box) && entry->column == column && entry->row == row &&
                                entry->level == index;
                if (is_found && !tl_id_list_add(found, next - 1)) return false;
                next = entry->links[IN_BUCKET].next;
            }
        }
    }
    return true;
}

bool tl_spatial_hash_query(const tl_spatial_hash *hash, tl_box box, tl_id_list *found) {
    for (uint32_t rest = hash->used_levels; rest != 0; rest &= rest - 1) {
        if (!search_level(hash, (uint32_t)__builtin_ctz(rest), box, found)) return false;
    }
    return true;
}

void tl_spatial_hash_free(tl_spatial_hash *hash) {
    free(hash->entries);
    free(hash->buckets);
    *hash = (tl_spatial_hash){0};
}
