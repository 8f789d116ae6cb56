/**
 * Long computations as ordinary C, which a TaskManager runs within a budget of milliseconds a frame.
 */
#ifndef TICKLOOM_JOBS_H
#define TICKLOOM_JOBS_H

#include <tickloom/native.h>
#include <tickloom/paths.h>
#include <tickloom/status.h>

/** Defines what JavaScript runs as `tasks.add(native('name', ...))`. The body returns a double, its result. */
#define TL_JOB(name) TL_INTERNAL_NATIVE(name)

/**
 * Suspends the job if its time in this frame is spent. Call it every few microseconds of work. It reads the clock
 * at least once in 64 calls. It does nothing in a coroutine, which has no budget, or in a deferred call.
 */
void tl_checkpoint(void);
/** Reports how far the job has got, in any unit. Does nothing in a coroutine. */
void tl_progress(double done, double total);

/**
 * Makes the job's result a typed array of `length` zeros, in place of the number that it returns. The job owns the
 * array. Another call for the same type resizes it: it keeps its elements, and may move. May suspend. Ends the
 * caller if there is no memory, or if the caller is a coroutine.
 */
int8_t *tl_result_i8(size_t length);
uint8_t *tl_result_u8(size_t length);
int16_t *tl_result_i16(size_t length);
uint16_t *tl_result_u16(size_t length);
int32_t *tl_result_i32(size_t length);
uint32_t *tl_result_u32(size_t length);
float *tl_result_f32(size_t length);
double *tl_result_f64(size_t length);

/*
 * The shipped jobs, with those of paths.h and sight.h. Call them from a job, where they pass checkpoints and report
 * progress, or from a coroutine, where they finish before they return. They fail with TL_ERR_ARGUMENT or TL_ERR_MEMORY.
 */

typedef struct tl_caves_def {
    int32_t width, height;
    uint32_t seed;
    int32_t smoothing; /**< Rounds of the automaton, from 0 to 100. */
    double density;    /**< The share of cells that start as rock, from 0 to 1. */
} tl_caves_def;

/** Returns 64 by 64 cells, seed 0, density 0.48 and 4 rounds. Start every definition here. */
tl_caves_def tl_caves_def_default(void);
/** Writes 1 for floor and 0 for rock. The border is rock, and all floor is connected by straight steps. */
tl_status tl_generate_caves(const tl_caves_def *def, uint8_t *out_cells);

/** Writes the primes up to `limit`, at most 1,000,000,000, in order. Stops early once it has `capacity` of them. */
tl_status tl_sieve(uint32_t limit, uint32_t *out_primes, size_t capacity, size_t *out_count);

#endif
