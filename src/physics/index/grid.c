#include "physics/index/grid.h"

#include <stdlib.h>
#include <string.h>

#include "core/array.h"
#include "core/compiler.h"

enum {
    LANES = 4,
    LEVELS = TL_GRID_LAYERS / 2, /* Active layers come first, then as many passive ones. */
    TYPICAL_LEVEL = 4,
    LEVEL_SHIFT = 24, /* Two steps of a float's exponent, so each level holds boxes four times the last's. */
    BUCKETS_PER_BOX = 4,
    FEW_ENTRIES = 16, /* Scanning this many is quicker than working out cells. */
    BASE_PAIRS = 1 << 18,
    PAIRS_PER_BOX = 8,
    SCANS_PER_PAIR = 32,
    SHORT_RUN = 16, /* Two runs of entries this long have a bit each in one word. */
};

#define UNLIMITED UINT32_MAX
#define NO_KEY UINT32_MAX
#define FARTHEST 1e30f
#define LAST_CELL 0x1p22f

static inline tl_box corner_of(tl_box box) { return (tl_box){box[0], box[1], box[0], box[1]}; }

static inline tl_box extent_of(tl_box box) { return (tl_box){box[2], box[3], box[2], box[3]} - corner_of(box); }

static inline bool is_near(tl_box box) { return tl_lane_bits(tl_box_abs(box) < FARTHEST) == 15; }

/* A float's bits grow with its logarithm, which is all that sorting by size needs. */
static inline int32_t log_size(tl_box box) {
    tl_lanes bits = (tl_lanes)extent_of(box);
    /* Compared as unsigned numbers, NaN and negative sizes are the greatest of all. */
    return (int32_t)((uint32_t)bits[0] > (uint32_t)bits[1] ? bits[0] : bits[1]);
}

/* The cells of two points. Double precision would be slower, so cells are a little wider than their boxes. */
static inline tl_lanes cells_of(const tl_grid_layer *layer, tl_box points) {
    tl_box cells = (points - corner_of(layer->limits)) * layer->scale;
    /* Adding 2^23 leaves the nearest whole number in a float's low bits. */
    return (tl_lanes)(tl_box_min(tl_box_max((tl_box){0}, cells), (tl_box){0} + LAST_CELL) + 0x1p23f) & (0x7fffff);
}

static bool reserve(tl_grid *grid, uint32_t count) {
    size_t capacity = (size_t)count + count / 2 + SHORT_RUN;
    size_t bucket_count = capacity * BUCKETS_PER_BOX + 2 * TL_GRID_LAYERS;
    uint32_t *words = calloc(7 * capacity + bucket_count + LANES, sizeof *words);
    if (words == NULL) return false;

    free(grid->entries);
    grid->capacity = (uint32_t)capacity;
    grid->entries = (tl_box *)words;
    grid->labels = (struct tl_grid_label *)(words + 4 * capacity);
    grid->keys = words + 6 * capacity;
    grid->buckets = words + 7 * capacity;
    return true;
}

/* Centres a level on the geometric mean of the sizes, so that a crowd of like boxes shares one layer. */
static int32_t typical_log_size(const tl_box *boxes, const uint8_t *roles, uint32_t count) {
    uint64_t sum = 0;
    uint32_t samples = 0;
    for (uint32_t i = 0; i < count; i += 1 + count / 64) {
        if (roles[i] != TL_GRID_ACTIVE || !is_near(boxes[i])) continue;
        sum += (uint32_t)log_size(boxes[i]) & INT32_MAX;
        samples++;
    }
    return samples ? (int32_t)(sum / samples) : log_size((tl_box){0, 0, 16, 16});
}

static void add_to_layer(tl_grid *grid, uint32_t index, tl_box least, tl_box greatest, tl_box extent, uint32_t count) {
    tl_grid_layer *layer = &grid->layers[index];
    /* The greatest corner is kept negated until the layer is laid out, so that one minimum finds both. */
    tl_box limits = {least[0], least[1], -greatest[0], -greatest[1]};
    bool is_used = grid->used_layers >> index & 1;
    grid->used_layers |= 1u << index;
    layer->limits = is_used ? tl_box_min(layer->limits, limits) : limits;
    layer->extent = is_used ? tl_box_max(layer->extent, extent) : extent;
    layer->count = is_used ? layer->count + count : count;
}

/* Takes in the box at `first` and all that follow it in the same layer. Returns where they end. */
static uint32_t assign_run(tl_grid *grid, const tl_box *boxes, const uint8_t *roles, uint32_t first, uint32_t count,
                           int32_t typical) {
    int32_t smallest = typical - (1 << (LEVEL_SHIFT - 1));
    int32_t level = (int32_t)(((int64_t)(log_size(boxes[first]) & INT32_MAX) - smallest) >> LEVEL_SHIFT);
    uint32_t base = (uint32_t)smallest + ((uint32_t)level << LEVEL_SHIFT);
    uint32_t role = roles[first];
    level += TYPICAL_LEVEL;
    uint32_t index = (uint32_t)(level < 0 ? 0 : level >= LEVELS ? LEVELS - 1 : level) + LEVELS * role;

    uint32_t *keys = grid->keys;
    tl_box least = boxes[first];
    tl_box greatest = least;
    tl_box extent = extent_of(least);
    keys[first] = index;
    uint32_t i = first + 1;
    for (; i < count && roles[i] == role && ((uint32_t)log_size(boxes[i]) - base) >> LEVEL_SHIFT == 0; i++) {
        least = tl_box_min(least, boxes[i]);
        greatest = tl_box_max(greatest, boxes[i]);
        extent = tl_box_max(extent, extent_of(boxes[i]));
        keys[i] = index;
    }
    add_to_layer(grid, index, least, greatest, extent, i - first);
    return i;
}

static void assign_layers(tl_grid *grid, const tl_box *boxes, const uint8_t *roles, uint32_t count) {
    int32_t typical = typical_log_size(boxes, roles, count);
    memcpy(&grid->typical_extent, &typical, sizeof typical);
    grid->used_layers = 0;
    for (uint32_t i = 0; i < count;) {
        if (roles[i] == TL_GRID_ABSENT || !is_near(boxes[i])) grid->keys[i++] = NO_KEY;
        else i = assign_run(grid, boxes, roles, i, count, typical);
    }
}

/* Returns how many buckets the layers need in all. */
static uint32_t lay_out_layers(tl_grid *grid) {
    uint32_t entries = 0;
    uint32_t buckets = 0;
    for (uint32_t rest = grid->used_layers; rest; rest &= rest - 1) {
        tl_grid_layer *layer = &grid->layers[__builtin_ctz(rest)];
        layer->limits *= (tl_box){1, 1, -1, -1};
        layer->extent *= 1 + 0x1p-10f;
        /* Cells grow with the layer's span to cover the rounding in cells_of. */
        layer->scale = 1 / (layer->extent + extent_of(layer->limits) * 0x1p-21f + 0x1p-20f);
        layer->first_entry = entries;
        layer->first_bucket = buckets;
        uint32_t size = 1u << (31 - __builtin_clz(layer->count * BUCKETS_PER_BOX));
        layer->bucket_mask = size - 1;
        /* Rows follow each other while they fit the table, and are scattered by the golden ratio when wide. */
        uint32_t columns = (uint32_t)cells_of(layer, layer->limits)[2] + 3;
        layer->row_stride = columns < size / 16 ? columns | 1 : (uint32_t)((float)size * 0.382f) | 1;
        entries += layer->count;
        buckets += size;
    }
    grid->count = entries;
    return buckets;
}

static void count_buckets(tl_grid *grid, const tl_box *boxes, uint32_t count) {
    uint32_t *buckets = grid->buckets;
    uint32_t *keys = grid->keys;
    for (uint32_t i = 0; i < count;) {
        uint32_t index = keys[i];
        if (index == NO_KEY) {
            i++;
            continue;
        }
        const tl_grid_layer *layer = &grid->layers[index];
        tl_box origin = layer->limits;
        tl_box scale = layer->scale;
        uint32_t row_stride = layer->row_stride;
        uint32_t mask = layer->bucket_mask;
        uint32_t first_bucket = layer->first_bucket;
        do {
            /* As cells_of does, but a box is within its layer's limits, and the mask takes off the exponents. */
            tl_lanes cell = (tl_lanes)((boxes[i] - origin) * scale + 0x1p23f);
            uint32_t key = first_bucket + (((uint32_t)cell[1] * row_stride + (uint32_t)cell[0]) & mask);
            keys[i] = key;
            buckets[key]++;
        } while (++i < count && keys[i] == index);
    }
}

static void sum_buckets(uint32_t *buckets, uint32_t count) {
    tl_lanes total = {0};
    for (tl_lanes *next = (tl_lanes *)buckets, *end = next + (count + LANES - 1) / LANES; next < end; next++) {
        tl_lanes sums = *next;
        sums += (tl_lanes){0, sums[0], sums[1], sums[2]};
        sums += (tl_lanes){0, 0, sums[0], sums[1]};
        *next = sums + total;
        total += sums[3];
    }
}

/* Filling from the back leaves each bucket holding the index of its first entry. */
static void fill_buckets(tl_grid *grid, const tl_box *boxes, uint32_t count) {
    uint32_t *buckets = grid->buckets;
    const uint32_t *keys = grid->keys;
    tl_box *entries = grid->entries;
    struct tl_grid_label *labels = grid->labels;
    for (uint32_t i = count; i-- > 0;) {
        uint32_t key = keys[i];
        if (key == NO_KEY) continue;
        uint32_t entry = --buckets[key];
        entries[entry] = boxes[i] * -TL_OUTWARD;
        labels[entry] = (struct tl_grid_label){i, key};
    }
}

/* A counting sort. */
bool tl_grid_build(tl_grid *grid, const tl_box *boxes, const uint8_t *roles, uint32_t count) {
    if (count + SHORT_RUN > grid->capacity && !reserve(grid, count)) return false;
    assign_layers(grid, boxes, roles, count);
    uint32_t bucket_count = lay_out_layers(grid);
    memset(grid->buckets, 0, (bucket_count + LANES) * sizeof *grid->buckets);
    count_buckets(grid, boxes, count);
    sum_buckets(grid->buckets, bucket_count);
    grid->buckets[bucket_count] = grid->count;
    fill_buckets(grid, boxes, count);
    return true;
}

static inline tl_box entry_box(const tl_grid *grid, uint32_t entry) { return grid->entries[entry] * -TL_OUTWARD; }

/* An entry touches a box if none of its lanes exceeds those of this. */
static inline tl_box limit_for(tl_box box) { return tl_box_flip(box) * -TL_OUTWARD; }

/* Which of four entries are within a limit, as bits. */
static inline uint32_t touching(const tl_box *entries, tl_box limit) {
    return tl_all_lanes_bits(entries[0] <= limit, entries[1] <= limit, entries[2] <= limit, entries[3] <= limit);
}

/* One box's search for the boxes that it touches. */
typedef struct box_search {
    tl_box box;
    uint32_t id;
    uint32_t allowance; /* How many more pairs it may list. */
} box_search;

/* Rows share buckets, so a search over several rows takes from each only the entries that belong to `row`. */
#define ANY_ROW (-1)

static bool scan_entries(tl_grid *grid, box_search *search, const tl_grid_layer *layer, int32_t row, uint32_t first,
                         uint32_t end) {
    if (first >= end) return true;
    if ((end - first) / SCANS_PER_PAIR > search->allowance) end = first + search->allowance * SCANS_PER_PAIR;
    grid->scanned += end - first;
    for (; first < end; first += LANES) {
        for (uint32_t hits = touching(grid->entries + first, limit_for(search->box)); hits; hits &= hits - 1) {
            uint32_t entry = first + (uint32_t)__builtin_ctz(hits);
            if (entry >= end || search->allowance == 0) return true;
            if (row != ANY_ROW && cells_of(layer, entry_box(grid, entry))[1] != row) continue;
            if (!TL_RESERVE(grid->pairs, grid->pair_capacity, grid->pair_count + 1)) return false;
            grid->pairs[grid->pair_count++] = (tl_grid_pair){search->id, grid->labels[entry].id};
            search->allowance--;
        }
    }
    return true;
}

/* Scans a run of buckets, which may wrap around the end of the layer's table. */
static bool scan_buckets(tl_grid *grid, box_search *search, const tl_grid_layer *layer, int32_t row, uint32_t first,
                         uint32_t count) {
    const uint32_t *buckets = grid->buckets + layer->first_bucket;
    uint32_t size = layer->bucket_mask + 1;
    first &= layer->bucket_mask;
    uint32_t end = first + count;
    if (end <= size) return scan_entries(grid, search, layer, row, buckets[first], buckets[end]);
    return scan_entries(grid, search, layer, row, buckets[first], buckets[size]) &&
           scan_entries(grid, search, layer, row, buckets[0], buckets[end - size]);
}

/* Whether scanning a whole layer is quicker than going through some of its cells. */
static inline bool is_scanned_whole(const tl_grid_layer *layer, uint32_t columns, uint32_t rows) {
    return layer->count <= FEW_ENTRIES || (uint64_t)rows * (columns + FEW_ENTRIES) > 2 * (uint64_t)layer->count;
}

/* Where the top-left corner of a box that touches `box` can be. */
static inline tl_box corners_near(const tl_grid_layer *layer, tl_box box) {
    return box - (tl_box){layer->extent[0], layer->extent[1], 0, 0};
}

static bool search_layer(tl_grid *grid, box_search *search, const tl_grid_layer *layer) {
    tl_box corners = corners_near(layer, search->box);
    if (!tl_boxes_touch(corners, layer->limits)) return true;

    tl_lanes cells = cells_of(layer, corners);
    uint32_t columns = (uint32_t)(cells[2] - cells[0]) + 1;
    if (is_scanned_whole(layer, columns, (uint32_t)(cells[3] - cells[1]) + 1))
        return scan_entries(grid, search, layer, ANY_ROW, layer->first_entry, layer->first_entry + layer->count);
    for (int32_t row = cells[1]; row <= cells[3]; row++) {
        uint32_t first = (uint32_t)row * layer->row_stride + (uint32_t)cells[0];
        if (!scan_buckets(grid, search, layer, row, first, columns)) return false;
    }
    return true;
}

static bool over_budget(const tl_grid *grid, uint32_t budget) {
    return !grid->crowded && (grid->pair_count > budget || grid->scanned / SCANS_PER_PAIR > budget);
}

/*
 * Pairs entries from `entry` on while their two runs of neighbours are short and lie whole in the table, as nearly
 * all do. Returns the first that it left.
 */
static uint32_t pair_short_runs(tl_grid *grid, const tl_grid_layer *layer, uint32_t entry) {
    const uint32_t *buckets = grid->buckets + layer->first_bucket;
    const tl_box *entries = grid->entries;
    const struct tl_grid_label *labels = grid->labels;
    tl_grid_pair *pair = grid->pairs + grid->pair_count;
    for (uint32_t end = layer->first_entry + layer->count; entry < end; entry++) {
        uint32_t own = labels[entry].key - layer->first_bucket;
        uint32_t below = (own + layer->row_stride - 1) & layer->bucket_mask;
        if (own >= layer->bucket_mask || below + 2 > layer->bucket_mask) break;
        uint32_t below_first = buckets[below];
        uint32_t below_count = buckets[below + 3] - below_first;
        uint32_t ahead_count = buckets[own + 2] - entry - 1;
        tl_box limit = -tl_box_flip(entries[entry]);
        uint32_t hits = touching(entries + entry + 1, limit) | touching(entries + below_first, limit) << SHORT_RUN;
        if (TL_UNLIKELY(ahead_count > LANES || below_count > LANES)) {
            if (ahead_count > SHORT_RUN || below_count > SHORT_RUN) break;
            for (uint32_t lane = LANES; lane < ahead_count || lane < below_count; lane += LANES)
                hits |= (touching(entries + entry + 1 + lane, limit) | touching(entries + below_first + lane, limit)
                                                                           << SHORT_RUN)
                        << lane;
        }
        if (hits == 0) continue;
        if (pair + 2 * SHORT_RUN > grid->pairs + grid->pair_capacity) break;
        for (hits &= ((1u << ahead_count) - 1) | ((1u << below_count) - 1) << SHORT_RUN; hits; hits &= hits - 1) {
            uint32_t lane = (uint32_t)__builtin_ctz(hits);
            uint32_t other = lane + (lane < SHORT_RUN ? entry + 1 : below_first - SHORT_RUN);
            *pair++ = (tl_grid_pair){labels[entry].id, labels[other].id};
        }
    }
    grid->pair_count = (uint32_t)(pair - grid->pairs);
    return entry;
}

/* Each box looks ahead in its own cell, in the next one, and in the three below. */
static bool pair_within(tl_grid *grid, const tl_grid_layer *layer, uint32_t allowance, uint32_t budget) {
    const uint32_t *buckets = grid->buckets + layer->first_bucket;
    uint32_t end = layer->first_entry + layer->count;
    for (uint32_t entry = layer->first_entry; entry < end;) {
        if (!TL_RESERVE(grid->pairs, grid->pair_capacity, grid->pair_count + 2 * SHORT_RUN)) return false;
        if (layer->count > FEW_ENTRIES && (entry = pair_short_runs(grid, layer, entry)) == end) break;
        /* How an entry is searched must not depend on how much room there happens to be. */
        if (grid->pair_count + 2 * SHORT_RUN > grid->pair_capacity) continue;
        uint32_t bucket = grid->labels[entry].key - layer->first_bucket;
        uint32_t below = bucket + layer->row_stride - 1;
        box_search search = {entry_box(grid, entry), grid->labels[entry].id, allowance};
        bool ok = layer->count <= FEW_ENTRIES
                      ? scan_entries(grid, &search, layer, ANY_ROW, entry + 1, end)
                      : scan_entries(grid, &search, layer, ANY_ROW, entry + 1, buckets[bucket + 1]) &&
                            scan_buckets(grid, &search, layer, ANY_ROW, bucket + 1, 1) &&
                            scan_buckets(grid, &search, layer, ANY_ROW, below, 3);
        if (!ok) return false;
        if (over_budget(grid, budget)) break;
        entry++;
    }
    return true;
}

/* The layer with fewer boxes searches the other. */
static bool pair_between(tl_grid *grid, const tl_grid_layer *few, const tl_grid_layer *many, uint32_t allowance,
                         uint32_t budget) {
    if (allowance != UNLIMITED) allowance *= many->count / few->count;
    for (uint32_t entry = few->first_entry; entry < few->first_entry + few->count; entry++) {
        box_search search = {entry_box(grid, entry), grid->labels[entry].id, allowance};
        if (!search_layer(grid, &search, many)) return false;
        if (over_budget(grid, budget)) break;
    }
    return true;
}

/* Even in a crowd a box must find its walls, so it may list more passive boxes than active ones. */
static uint32_t allowance_in(const tl_grid *grid, int layer) {
    if (!grid->crowded) return UNLIMITED;
    return (PAIRS_PER_BOX + BASE_PAIRS / (grid->count + 1)) * (layer < LEVELS ? 1 : 8);
}

static bool pair_layers(tl_grid *grid, uint32_t budget) {
    grid->pair_count = grid->scanned = 0;
    for (uint32_t active = grid->used_layers & ((1u << LEVELS) - 1); active; active &= active - 1) {
        int own = __builtin_ctz(active);
        const tl_grid_layer *a = &grid->layers[own];
        if (!pair_within(grid, a, allowance_in(grid, own), budget)) return false;
        for (uint32_t later = grid->used_layers & (~1u << own); later; later &= later - 1) {
            int other = __builtin_ctz(later);
            const tl_grid_layer *b = &grid->layers[other];
            bool fewer = a->count < b->count;
            if (!pair_between(grid, fewer ? a : b, fewer ? b : a, allowance_in(grid, other), budget)) return false;
        }
    }
    return true;
}

uint32_t tl_grid_budget(const tl_grid *grid) { return BASE_PAIRS + PAIRS_PER_BOX * grid->count + grid->extra_pairs; }

bool tl_grid_try_pairs(tl_grid *grid, uint32_t budget) {
    grid->crowded = false;
    if (!pair_layers(grid, budget)) return false;
    grid->crowded = over_budget(grid, budget);
    return true;
}

bool tl_grid_find_some_pairs(tl_grid *grid) {
    grid->crowded = true;
    return pair_layers(grid, UNLIMITED);
}

bool tl_grid_find_pairs(tl_grid *grid) {
    return tl_grid_try_pairs(grid, tl_grid_budget(grid)) && (!grid->crowded || tl_grid_find_some_pairs(grid));
}

/* As scan_entries, into room enough. Returns the end of the ids. */
static TL_INLINE uint32_t *collect(const tl_grid *grid, const tl_grid_layer *layer, tl_box limit, int32_t row,
                                   uint32_t first, uint32_t end, uint32_t *ids) {
    for (; first < end; first += LANES) {
        for (uint32_t hits = touching(grid->entries + first, limit); hits; hits &= hits - 1) {
            uint32_t entry = first + (uint32_t)__builtin_ctz(hits);
            if (entry >= end) break;
            *ids = grid->labels[entry].id;
            ids += row == ANY_ROW || cells_of(layer, entry_box(grid, entry))[1] == row;
        }
    }
    return ids;
}

static uint32_t *query_layer(const tl_grid *grid, const tl_grid_layer *layer, tl_box box, uint32_t *ids) {
    tl_box corners = corners_near(layer, box), limit = limit_for(box);
    if (!tl_boxes_touch(corners, layer->limits)) return ids;
    tl_lanes cells = cells_of(layer, corners);
    uint32_t columns = (uint32_t)(cells[2] - cells[0]) + 1, rows = (uint32_t)(cells[3] - cells[1]) + 1;
    if (is_scanned_whole(layer, columns, rows))
        return collect(grid, layer, limit, ANY_ROW, layer->first_entry, layer->first_entry + layer->count, ids);

    const uint32_t *buckets = grid->buckets + layer->first_bucket;
    uint32_t size = layer->bucket_mask + 1, stride = layer->row_stride;
    bool shares_buckets = columns > stride || (uint64_t)(rows - 1) * stride + columns > size;
    for (int32_t row = cells[1]; row <= cells[3]; row++) {
        uint32_t first = ((uint32_t)row * stride + (uint32_t)cells[0]) & layer->bucket_mask, end = first + columns;
        int32_t only_row = shares_buckets ? row : ANY_ROW;
        ids = collect(grid, layer, limit, only_row, buckets[first], buckets[end < size ? end : size], ids);
        if (TL_UNLIKELY(end > size)) ids = collect(grid, layer, limit, only_row, buckets[0], buckets[end - size], ids);
    }
    return ids;
}

bool tl_grid_query(const tl_grid *grid, tl_box box, tl_id_list *found) {
    if (!TL_RESERVE(found->ids, found->capacity, found->count + grid->count + 1)) return false;
    uint32_t *ids = found->ids + found->count;
    for (uint32_t rest = grid->used_layers; rest; rest &= rest - 1)
        ids = query_layer(grid, &grid->layers[__builtin_ctz(rest)], box, ids);
    found->count = (uint32_t)(ids - found->ids);
    return true;
}

bool tl_grid_pair_with(tl_grid *grid, tl_box box, uint32_t id) {
    for (uint32_t rest = grid->used_layers; rest; rest &= rest - 1) {
        int layer = __builtin_ctz(rest);
        box_search search = {box, id, allowance_in(grid, layer)};
        if (!search_layer(grid, &search, &grid->layers[layer])) return false;
    }
    return true;
}

void tl_grid_free(tl_grid *grid) {
    free(grid->entries);
    free(grid->pairs);
    *grid = (tl_grid){0};
}
