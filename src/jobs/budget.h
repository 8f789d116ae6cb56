/* When to read the clock, and when a task's time is up. Times are in milliseconds. */
#ifndef TL_JOBS_BUDGET_H
#define TL_JOBS_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

/* The most steps, and the most checkpoints, from one reading of the clock to the next. */
enum { TL_MAX_STEP_STRIDE = 16, TL_MAX_CHECKPOINT_STRIDE = 64 };

#define TL_READING_INTERVAL 0.02

typedef struct tl_pace {
    double last_reading;
    uint32_t stride, max_stride;
} tl_pace;

/*
 * Doubles the stride while readings come close together. It divides by no measured time, since browsers round the
 * clock to as much as 1 ms: there, a stride grows only until the clock is seen to move.
 */
static inline void tl_pace_update(tl_pace *pace, double now) {
    if (!(now - pace->last_reading < TL_READING_INTERVAL)) pace->stride = 1;
    else if (pace->stride < pace->max_stride) pace->stride *= 2;
    pace->last_reading = now;
}

/* What the running task may spend. */
typedef struct tl_budget {
    double reading; /* Where the host writes the time. */
    double deadline;
    tl_pace checkpoints;
    uint32_t unread_checkpoints;
} tl_budget;

#endif
