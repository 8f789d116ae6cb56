/* Decides which task runs, and for how long. What a task does is its host's affair. Times are in milliseconds. */
#ifndef TL_JOBS_QUEUE_H
#define TL_JOBS_QUEUE_H

#include "jobs/budget.h"

typedef struct tl_task {
    double priority;
    uint64_t ticket;   /* Its place among equals. */
    double credit;     /* In a fair queue, what is left of its turn; below zero if it overran. */
    uint32_t position; /* In the heap. */
    uint32_t tag;      /* The host's. */
} tl_task;

typedef struct tl_tasks {
    tl_budget budget;
    tl_pace steps; /* The host runs up to `steps.stride` steps between calls of tl_tasks_next. */
    double tick_budget, tick_deadline;
    uint64_t next_ticket;
    tl_task **heap;
    uint32_t count, capacity;
    tl_task *running;
    bool is_fair;
} tl_tasks;

/* NULL if there is no memory. Unless `is_paced`, the clock is read after every step and at every checkpoint. */
tl_tasks *tl_tasks_create(bool is_fair, bool is_paced);
void tl_tasks_destroy(tl_tasks *tasks);

/* NULL if there is no memory. `priority` is finite. */
tl_task *tl_tasks_add(tl_tasks *tasks, double priority);
/* Frees a task, even the running one. */
void tl_tasks_remove(tl_tasks *tasks, tl_task *task);

/* Begins a tick. Gives the task to run, whatever the budget, or NULL if there is none. */
tl_task *tl_tasks_begin(tl_tasks *tasks, double budget, double now);
/* Gives the task to run next, or NULL when the tick is over. */
tl_task *tl_tasks_next(tl_tasks *tasks, double now);

#endif
