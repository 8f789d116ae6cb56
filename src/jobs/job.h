/* One run of a C function as a task. */
#ifndef TL_JOBS_JOB_H
#define TL_JOBS_JOB_H

#include <tickloom/jobs.h>

#include "core/compiler.h"
#include "fiber/call.h"
#include "jobs/budget.h"

/* A slice of a job's work. Out of line and free of checkpoints, so that Asyncify adds nothing to its loops. */
#define TL_SLICE static TL_NOINLINE

typedef enum tl_job_state { TL_JOB_YIELDED, TL_JOB_OUT_OF_TIME, TL_JOB_RETURNED } tl_job_state;

typedef struct tl_job_report {
    double done, total;
    double value;
    uint32_t state;
    uint32_t kind; /* The tl_argument_kind of the result: TL_ARGUMENT_NUMBER, or an array's. */
    uint32_t bytes;
    void *elements;
} tl_job_report;

typedef struct tl_job {
    tl_invocation call;
    tl_job_report report;
    tl_budget *budget;
    tl_argument arguments[];
} tl_job;

/* NULL if there is no memory. Takes over the arguments' arrays either way. */
tl_job *tl_job_create(const tl_internal_native *native, size_t stack_size, tl_argument *arguments, uint32_t count);
/* Runs until the job yields, returns or spends `budget`, which may be NULL. After an error it cannot go on. */
tl_error tl_job_step(tl_job *job, tl_budget *budget);
/* Runs the deferred calls of a job that is not running, then frees it. After an error, call this again. */
tl_error tl_job_destroy(tl_job *job);

/* Makes an allocated array the running job's result. Frees it and fails in a coroutine. */
void tl_job_adopt_result(tl_argument_kind kind, void *elements, size_t bytes);

/* Zeroes memory, with checkpoints. */
void tl_job_clear(void *memory, size_t bytes);

#endif
