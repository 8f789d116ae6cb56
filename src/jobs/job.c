#include "jobs/job.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/array.h"
#include "core/export.h"
#include "fiber/belongings.h"

enum { BYTES_PER_CHECKPOINT = 16384 };

#define NOT_A_TASK "a job that gives an array must run as a task: yield tasks.add(job)"

#ifdef __wasm__
TL_HOST(read_clock) void read_clock(double *now);
#else
static void read_clock(double *now) { *now = (double)clock() * 1000 / CLOCKS_PER_SEC; }
#endif

tl_job *tl_job_create(const tl_internal_native *native, size_t stack_size, tl_argument *arguments, uint32_t count) {
    tl_job *job = calloc(1, sizeof *job + count * sizeof *arguments);
    if (!job) {
        tl_arguments_release(arguments, count, NULL);
        return NULL;
    }
    tl_fiber_init(&job->call.fiber, native->body, NULL, stack_size, NULL);
    if (count > 0) memcpy(job->arguments, arguments, count * sizeof *arguments);
    job->call.arguments = job->arguments;
    job->call.argument_count = count;
    return job;
}

static void resume(void *running) {
    tl_job *job = running;
    if (tl_fiber_resume(&job->call.fiber, &job->report.value)) job->report.state = TL_JOB_RETURNED;
}

tl_error tl_job_step(tl_job *job, tl_budget *budget) {
    job->budget = budget;
    job->report.state = TL_JOB_YIELDED;
    return tl_guard(resume, job);
}

tl_error tl_job_destroy(tl_job *job) {
    job->budget = NULL;
    tl_error error = 0;
    while (tl_fiber_run_deferred(&job->call.fiber, &error)) {
        if (error) return error;
    }
    tl_belongings_release(&job->call);
    tl_fiber_close(&job->call.fiber);
    tl_arguments_release(job->arguments, job->call.argument_count, NULL);
    free(job->report.elements);
    free(job);
    return 0;
}

static tl_job *running_job(void) {
    tl_invocation *call = tl_invocation_current();
    return call && !call->manager ? (tl_job *)call : NULL;
}

/* Both are out of line, so that a checkpoint adds one call to its caller, and no locals for Asyncify to save. */
static TL_NOINLINE bool is_out_of_time(void) {
    tl_job *job = running_job();
    tl_budget *budget = job ? job->budget : NULL;
    if (!budget || ++budget->unread_checkpoints < budget->checkpoints.stride || !tl_fiber_can_suspend()) return false;

    read_clock(&budget->reading);
    double now = budget->reading;
    budget->unread_checkpoints = 0;
    tl_pace_update(&budget->checkpoints, now);
    if (now < budget->deadline) return false;
    job->report.state = TL_JOB_OUT_OF_TIME;
    return true;
}

TL_NOINLINE void tl_checkpoint(void) {
    if (is_out_of_time()) tl_fiber_suspend();
}

void tl_progress(double done, double total) {
    tl_job *job = running_job();
    if (!job) return;
    job->report.done = done;
    job->report.total = total;
}

void tl_job_clear(void *memory, size_t bytes) {
    for (size_t at = 0; at < bytes; at += BYTES_PER_CHECKPOINT) {
        memset((char *)memory + at, 0, bytes - at < BYTES_PER_CHECKPOINT ? bytes - at : BYTES_PER_CHECKPOINT);
        tl_checkpoint();
    }
}

void tl_job_adopt_result(tl_argument_kind kind, void *elements, size_t bytes) {
    tl_job *job = running_job();
    free(job ? job->report.elements : elements);
    if (!job) tl_fail(NOT_A_TASK);
    job->report.kind = kind;
    job->report.elements = elements;
    job->report.bytes = (uint32_t)bytes;
}

/* Returns how many of the result's bytes were there before. */
static size_t resize_result(tl_argument_kind kind, size_t length, size_t element_size) {
    tl_job *job = running_job();
    if (!job || job->report.kind != kind) tl_job_adopt_result(kind, NULL, 0);
    if (!tl_array_resize((void *)&job->report.elements, length ? length : 1, element_size)) tl_fail("out of memory");
    size_t kept = job->report.bytes;
    job->report.bytes = (uint32_t)(length * element_size);
    return kept;
}

static void *result_array(tl_argument_kind kind, size_t length, size_t element_size) {
    size_t kept = resize_result(kind, length, element_size);
    const tl_job_report *report = &((tl_job *)tl_invocation_current())->report;
    if (report->bytes > kept) tl_job_clear((char *)report->elements + kept, report->bytes - kept);
    return report->elements;
}

int8_t *tl_result_i8(size_t length) { return result_array(TL_ARGUMENT_I8, length, sizeof(int8_t)); }
uint8_t *tl_result_u8(size_t length) { return result_array(TL_ARGUMENT_U8, length, sizeof(uint8_t)); }
int16_t *tl_result_i16(size_t length) { return result_array(TL_ARGUMENT_I16, length, sizeof(int16_t)); }
uint16_t *tl_result_u16(size_t length) { return result_array(TL_ARGUMENT_U16, length, sizeof(uint16_t)); }
int32_t *tl_result_i32(size_t length) { return result_array(TL_ARGUMENT_I32, length, sizeof(int32_t)); }
uint32_t *tl_result_u32(size_t length) { return result_array(TL_ARGUMENT_U32, length, sizeof(uint32_t)); }
float *tl_result_f32(size_t length) { return result_array(TL_ARGUMENT_F32, length, sizeof(float)); }
double *tl_result_f64(size_t length) { return result_array(TL_ARGUMENT_F64, length, sizeof(double)); }
