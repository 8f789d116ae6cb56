/* A game's own jobs, for natives.test.mjs. */
#include <stdlib.h>
#include <tickloom/tickloom.h>

TL_IMPORT(call_game) void call_game(void);

static double count_leaves(int depth) {
    volatile double kept[2] = {1, 0};
    tl_checkpoint();
    return depth == 0 ? kept[0] : count_leaves(depth - 1) + count_leaves(depth - 1) + kept[1];
}

TL_JOB(leaves) { return count_leaves((int)tl_arg(0)); }

/* Takes the name of a shipped job, which a game is free to do. */
TL_JOB(sieve) { return 7; }

TL_JOB(squares) {
    size_t count = 0;
    const float *values = tl_arg_f32(0, &count);
    double *squares = tl_result_f64(count);
    for (size_t i = 0; i < count; i++) {
        squares[i] = values[i] * values[i];
        tl_progress((double)i + 1, (double)count);
        tl_checkpoint();
    }
    return 0;
}

TL_JOB(result_of_kind) {
    switch ((int)tl_arg(0)) {
    case 0: return tl_result_i8(2)[1] = 5;
    case 1: return tl_result_u8(2)[1] = 5;
    case 2: return tl_result_i16(2)[1] = 5;
    case 3: return tl_result_u16(2)[1] = 5;
    case 4: return tl_result_i32(2)[1] = 5;
    case 5: return tl_result_u32(2)[1] = 5;
    case 6: return tl_result_f32(2)[1] = 5;
    case 7: return tl_result_f64(2)[1] = 5;
    default: return tl_result_f64(SIZE_MAX / 4)[0];
    }
}

TL_COROUTINE(steps) {
    for (int i = 0; i < (int)tl_arg(0); i++) tl_yield();
    return 42;
}

TL_COROUTINE(sleeps) {
    tl_wait_seconds(1);
    return 0;
}

static void tell_game(void *unused) {
    (void)unused;
    tl_checkpoint();
    call_game();
}

/* Holds memory, calls the game, yields, and then traps if its argument says so. */
TL_JOB(holder) {
    TL_DEFER(free, malloc(1000));
    TL_DEFER(tell_game, NULL);
    call_game();
    tl_yield();
    if (tl_arg(0)) __builtin_trap();
    return 1;
}

/* Makes a cave, and walks across it a cell a tick. */
TL_COROUTINE(explorer) {
    enum { SIDE = 32 };
    static uint8_t cells[SIDE * SIDE];
    tl_caves_def def = tl_caves_def_default();
    def.width = def.height = SIDE;
    def.density = 0;
    def.smoothing = 0;
    tl_cost_grid grid = {cells, SIDE, SIDE, TL_MOVES_FOUR};
    tl_path path;
    if (tl_generate_caves(&def, cells) || tl_find_path(&grid, (tl_grid_point){1, 1}, (tl_grid_point){3, 1}, &path)) {
        tl_fail("no path");
    }
    TL_DEFER(free, path.cells);
    for (size_t i = 0; i < path.length; i++) {
        tl_emit(path.cells[i].x, path.cells[i].y);
        tl_yield();
    }
    return path.cost;
}
