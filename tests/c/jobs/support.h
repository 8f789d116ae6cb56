/* Runs test bodies as jobs, in slices that do not depend on the clock. */
#ifndef TL_TEST_JOBS_SUPPORT_H
#define TL_TEST_JOBS_SUPPORT_H

#include "jobs/job.h"
#include "support/test.h"

typedef double job_body(void *unused);

tl_job *start_job(job_body *body);
/* Gives the job one slice, in which it passes at most `checkpoints`. True once it has returned. */
bool step_job(tl_job *job, int checkpoints);
/* Runs a job to its end, and gives what it returned. With 0 checkpoints a slice it is not sliced. */
double run_job(job_body *body, int checkpoints);

int random_below(uint64_t *seed, int limit);

#endif
