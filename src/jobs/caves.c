/*
 * Noise, smoothed by majority vote. Then one search from the first floor cell, in which rock is dear but passable,
 * gives every other floor cell a route to it. Digging out the rock on those routes connects the regions.
 */
#include "jobs/search.h"

enum { MAX_SMOOTHING = 100, CELLS_PER_SLICE = 1024, MAJORITY = 5 };

/* The cells double as the search's costs. Only floor is odd. */
enum { BORDER = 0, FLOOR = 1, ROCK = 254 };

/* The search takes about as long as this many rounds of smoothing. */
enum { SEARCH_ROUNDS = 8 };

typedef struct digger {
    uint32_t scanned;  /* Every floor cell before this one is connected, or is being connected. */
    uint32_t position; /* On the route being dug. */
} digger;

tl_caves_def tl_caves_def_default(void) {
    return (tl_caves_def){.width = 64, .height = 64, .density = 0.48, .smoothing = 4};
}

/* SplitMix64's mixer, on the seed and the cell's place: a larger cave of one seed extends a smaller one. */
static uint32_t noise(uint32_t seed, int32_t x, int32_t y) {
    uint64_t bits = ((uint64_t)seed << 32 | (uint32_t)(y * TL_MAX_GRID_SIDE + x)) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    return (uint32_t)((bits ^ bits >> 27) * 0x94d049bb133111ebU >> 32);
}

static int floor_in_column(const uint8_t *cell, int32_t width) {
    return (cell[-width] & FLOOR) + (cell[0] & FLOOR) + (cell[width] & FLOOR);
}

/* Writes the inside of row `y`: noise, or a vote among the cells of the round before. */
TL_SLICE void fill_row(const tl_caves_def *def, uint8_t *cells, const uint8_t *before, int32_t y) {
    int32_t width = def->width;
    uint8_t *row = cells + y * width;
    if (!before) {
        int64_t threshold = (int64_t)(def->density * 0x1p32);
        for (int32_t x = 1; x < width - 1; x++) row[x] = noise(def->seed, x, y) < threshold ? ROCK : FLOOR;
        return;
    }
    before += y * width;
    int left = 0, middle = width > 2 ? floor_in_column(before + 1, width) : 0;
    for (int32_t x = 1; x < width - 1; x++) {
        int right = floor_in_column(before + x + 1, width);
        row[x] = left + middle + right >= MAJORITY ? FLOOR : ROCK;
        left = middle;
        middle = right;
    }
}

TL_SLICE bool start_at_first_floor(tl_search *search, int32_t y) {
    for (tl_grid_point cell = {0, y}; cell.x < search->grid.width && search->frontier.waiting == 0; cell.x++) {
        bool is_floor = search->grid.costs[tl_cost_grid_index(&search->grid, cell)] == FLOOR;
        if (is_floor && !tl_search_add_source(search, cell)) return false;
    }
    return true;
}

/* A dug cell becomes a source, so later routes end where they meet it. False once all cells are done. */
TL_SLICE bool dig(tl_search *search, uint8_t *cells, digger *at) {
    for (int i = 0; i < CELLS_PER_SLICE; i++) {
        uint32_t index = at->position;
        if ((search->marks[index] & (TL_MARK_REACHED | TL_MARK_SOURCE)) == TL_MARK_REACHED) {
            at->position = tl_search_previous(search, index);
            search->marks[index] = TL_MARK_SOURCE;
            cells[index] = FLOOR;
            continue;
        }
        if (at->scanned == search->cell_count) return false;
        if (cells[at->scanned] == FLOOR) at->position = at->scanned;
        else cells[at->scanned] = 0;
        at->scanned++;
    }
    return true;
}

TL_SLICE bool is_valid(const tl_caves_def *def) {
    return def && tl_is_grid_size(def->width, def->height) && def->density >= 0 && def->density <= 1 &&
           def->smoothing >= 0 && def->smoothing <= MAX_SMOOTHING;
}

TL_COLD tl_status tl_generate_caves(const tl_caves_def *def, uint8_t *out_cells) {
    if (!is_valid(def) || !out_cells) return TL_ERR_ARGUMENT;

    tl_search search = {0};
    TL_DEFER(tl_search_close, &search);
    if (!tl_search_open(&search, &(tl_cost_grid){out_cells, def->width, def->height, TL_MOVES_FOUR}, NULL)) {
        return TL_ERR_MEMORY;
    }
    /* Until the search runs, its marks are free to hold every other round. */
    uint8_t *rounds[2] = {out_cells, search.marks};
    for (int i = 0; i < 2; i++) tl_job_clear(rounds[i], search.cell_count);

    double done = 0, total = (double)search.cell_count * (def->smoothing + 1) / SEARCH_ROUNDS + search.cell_count;
    for (int32_t left = def->smoothing; left >= 0; left--) {
        for (int32_t y = 1; y < def->height - 1; y++) {
            fill_row(def, rounds[left & 1], left == def->smoothing ? NULL : rounds[~left & 1], y);
            done += (double)def->width / SEARCH_ROUNDS;
            tl_progress(done, total);
            tl_checkpoint();
        }
    }

    tl_search_survey(&search);
    for (int32_t y = 0; y < def->height && search.frontier.waiting == 0; y++) {
        if (!start_at_first_floor(&search, y)) return TL_ERR_MEMORY;
        tl_checkpoint();
    }
    if (!tl_search_run(&search, done, total)) return TL_ERR_MEMORY;
    for (digger at = {0}; dig(&search, out_cells, &at);) tl_checkpoint();
    return TL_OK;
}
