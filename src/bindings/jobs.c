#include "bindings/call.h"
#include "core/export.h"
#include "jobs/job.h"
#include "jobs/queue.h"

TL_EXPORT(tasks_create) tl_tasks *tasks_create(bool is_fair, bool is_paced) {
    return tl_tasks_create(is_fair, is_paced);
}
TL_EXPORT(tasks_destroy) void tasks_destroy(tl_tasks *tasks) { tl_tasks_destroy(tasks); }
TL_EXPORT(tasks_add) tl_task *tasks_add(tl_tasks *tasks, double priority) { return tl_tasks_add(tasks, priority); }
TL_EXPORT(tasks_remove) void tasks_remove(tl_tasks *tasks, tl_task *task) { tl_tasks_remove(tasks, task); }
TL_EXPORT(tasks_first) tl_task *tasks_first(const tl_tasks *tasks) { return tasks->heap[0]; }
TL_EXPORT(tasks_begin) tl_task *tasks_begin(tl_tasks *tasks, double budget) {
    return tl_tasks_begin(tasks, budget, tasks->budget.reading);
}
TL_EXPORT(tasks_next) tl_task *tasks_next(tl_tasks *tasks) { return tl_tasks_next(tasks, tasks->budget.reading); }
TL_EXPORT(tasks_stride) uint32_t tasks_stride(const tl_tasks *tasks) { return tasks->steps.stride; }

TL_EXPORT(job_create) tl_job *job_create(const tl_internal_native *native, size_t stack_size, uint32_t count) {
    return tl_job_create(native, stack_size, tl_staged_arguments, count);
}
TL_EXPORT(job_report) tl_job_report *job_report(tl_job *job) { return &job->report; }
TL_EXPORT(job_step) tl_error job_step(tl_job *job, tl_tasks *tasks) {
    return tl_job_step(job, tasks ? &tasks->budget : NULL);
}
TL_EXPORT(job_destroy) tl_error job_destroy(tl_job *job) { return tl_job_destroy(job); }
