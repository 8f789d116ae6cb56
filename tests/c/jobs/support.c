#include "support.h"

enum { STACK_BYTES = 8192 };

tl_job *start_job(job_body *body) {
    tl_job *job = tl_job_create(&(tl_internal_native){"test", body}, STACK_BYTES, NULL, 0);
    CHECK(job);
    return job;
}

bool step_job(tl_job *job, int checkpoints) {
    /* The deadline has passed, so the first reading of the clock suspends the job. */
    tl_budget budget = {.deadline = -1, .checkpoints = {.stride = (uint32_t)checkpoints}};
    CHECK_EQUAL(tl_job_step(job, checkpoints > 0 ? &budget : NULL), 0);
    return job->report.state == TL_JOB_RETURNED;
}

double run_job(job_body *body, int checkpoints) {
    tl_job *job = start_job(body);
    while (!step_job(job, checkpoints)) continue;
    double value = job->report.value;
    CHECK_EQUAL(tl_job_destroy(job), 0);
    return value;
}

int random_below(uint64_t *seed, int limit) { return (int)(test_random(seed) * limit); }
