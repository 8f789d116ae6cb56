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

typedef struct cave {
    tl_search search;
    tl_caves_def def;
    uint8_t *cells;
    double done, total;
    int32_t rows_filled; /* In all rounds. */
    uint32_t scanned;    /* In digging, every floor cell before this one is connected, or is being connected. */
    uint32_t position;   /* On the route being dug. */
} cave;

tl_caves_def tl_caves_def_default(void) {
    return (tl_caves_def){.width = 64, .height = 64, .density = 0.48, .smoothing = 4};
}

/* SplitMix64's mixer, on the seed and the cell's place: a larger cave of one seed extends a smaller one. */
static uint32_t noise(uint32_t seed, int32_t x, int32_t y) {
    uint64_t bits = ((uint64_t)seed << 32 | (uint32_t)(y * TL_MAX_GRID_SIDE + x)) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    return (uint32_t)((bits ^ bits >> 27) * 0x94d049bb133111ebU >> 32);
}

static TL_INLINE int floor_in_column(const uint8_t *cell, int32_t width) {
    return (cell[-width] & FLOOR) + (cell[0] & FLOOR) + (cell[width] & FLOOR);
}

/* Writes the inside of a row: noise, or a vote among the cells of the round before. */
static void fill_row(const tl_caves_def *def, uint8_t *row, const uint8_t *before, int32_t y) {
    int32_t width = def->width;
    if (!before) {
        int64_t threshold = (int64_t)(def->density * 0x1p32);
        for (int32_t x = 1; x < width - 1; x++) row[x] = noise(def->seed, x, y) < threshold ? ROCK : FLOOR;
        return;
    }
    int left = 0, middle = width > 2 ? floor_in_column(before + 1, width) : 0;
    for (int32_t x = 1; x < width - 1; x++) {
        int right = floor_in_column(before + x + 1, width);
        row[x] = left + middle + right >= MAJORITY ? FLOOR : ROCK;
        left = middle;
        middle = right;
    }
}

/* Until the search runs, its marks are free to hold every other round. False once all rounds are done. */
TL_SLICE bool fill_next_row(cave *work) {
    int32_t width = work->def.width, rows = work->def.height - 2, rounds = work->def.smoothing + 1;
    if (work->rows_filled >= rows * rounds) return false;

    int32_t round = work->rows_filled / rows, y = work->rows_filled++ % rows + 1;
    uint8_t *buffers[2] = {work->search.marks + y * width, work->cells + y * width};
    int target = (rounds - round) & 1;
    fill_row(&work->def, buffers[target], round > 0 ? buffers[!target] : NULL, y);
    work->done += (double)width / SEARCH_ROUNDS;
    tl_progress(work->done, work->total);
    return true;
}

/* False once `scanned` is at the first floor cell, or at the last cell if there is none. */
TL_SLICE bool seek_floor(cave *work) {
    for (int i = 0; i < CELLS_PER_SLICE; i++, work->scanned++) {
        if (work->cells[work->scanned] == FLOOR || work->scanned + 1 == work->search.cell_count) return false;
    }
    return true;
}

/* A dug cell becomes a source, so later routes end where they meet it. False once all cells are done. */
TL_SLICE bool dig(cave *work) {
    uint8_t *cells = work->cells, *marks = work->search.marks;
    for (int i = 0; i < CELLS_PER_SLICE; i++) {
        uint32_t index = work->position;
        if ((marks[index] & (TL_MARK_REACHED | TL_MARK_SOURCE)) == TL_MARK_REACHED) {
            work->position = tl_search_previous(&work->search, index, marks[index]);
            marks[index] = TL_MARK_SOURCE;
            cells[index] = FLOOR;
            continue;
        }
        if (work->scanned == work->search.cell_count) return false;
        if (cells[work->scanned] == FLOOR) work->position = work->scanned;
        else cells[work->scanned] = 0;
        work->scanned++;
    }
    return true;
}

TL_SLICE tl_status begin(cave *work, const tl_caves_def *def, uint8_t *cells) {
    bool is_valid = def && cells && tl_is_grid_size(def->width, def->height) && def->density >= 0 &&
                    def->density <= 1 && def->smoothing >= 0 && def->smoothing <= MAX_SMOOTHING;
    if (!is_valid) return TL_ERR_ARGUMENT;
    work->def = *def;
    work->cells = cells;
    work->total = (double)def->width * def->height * (def->smoothing + 1 + SEARCH_ROUNDS) / SEARCH_ROUNDS;
    tl_cost_grid grid = {cells, def->width, def->height, TL_MOVES_FOUR};
    return tl_search_open(&work->search, &grid, false) ? TL_OK : TL_ERR_MEMORY;
}

TL_SLICE bool start_search(cave *work) {
    tl_grid_point first = {(int32_t)work->scanned % work->def.width, (int32_t)work->scanned / work->def.width};
    work->scanned = 0;
    return work->cells[tl_cost_grid_index(&work->search.grid, first)] != FLOOR || tl_search_start(&work->search, first);
}

tl_status tl_generate_caves(const tl_caves_def *def, uint8_t *out_cells) {
    cave work = {0};
    TL_DEFER(tl_search_close, &work.search);
    tl_status status = begin(&work, def, out_cells);
    if (status != TL_OK) return status;

    tl_job_clear(work.cells, work.search.cell_count);
    tl_job_clear(work.search.marks, work.search.cell_count);
    while (fill_next_row(&work) || seek_floor(&work)) tl_checkpoint();
    tl_search_survey(&work.search);
    if (!start_search(&work) || !tl_search_run(&work.search, work.done, work.total)) return TL_ERR_MEMORY;
    while (dig(&work)) tl_checkpoint();
    return TL_OK;
}
