/* A binary heap by priority and ticket. A fair queue is a deficit round robin: a spent turn draws a new ticket. */
#include "jobs/queue.h"

#include <stdlib.h>

#include "core/array.h"

/* Shorter turns would go mostly on switching, and would hold more searches open at once. */
#define SHORTEST_TURN 0.25
/* A pause in a debugger must not cost a task its next thousand turns. */
#define MOST_TURNS_OWED 32

tl_tasks *tl_tasks_create(bool is_fair, bool is_paced) {
    tl_tasks *tasks = calloc(1, sizeof *tasks);
    if (!tasks) return NULL;
    tasks->is_fair = is_fair;
    tasks->steps.max_stride = is_paced ? TL_MAX_STEP_STRIDE : 1;
    tasks->budget.checkpoints.max_stride = is_paced ? TL_MAX_CHECKPOINT_STRIDE : 1;
    return tasks;
}

void tl_tasks_destroy(tl_tasks *tasks) {
    for (uint32_t i = 0; i < tasks->count; i++) free(tasks->heap[i]);
    free((void *)tasks->heap);
    free(tasks);
}

static bool runs_before(const tl_task *a, const tl_task *b) {
    return a->priority == b->priority ? a->ticket < b->ticket : a->priority > b->priority;
}

static uint32_t move_to(tl_task **heap, tl_task *task, uint32_t position) {
    uint32_t vacated = task->position;
    heap[position] = task;
    task->position = position;
    return vacated;
}

/* Puts `task` where it belongs, given a hole in the heap. */
static void settle(tl_tasks *tasks, tl_task *task, uint32_t hole) {
    tl_task **heap = tasks->heap;
    while (hole > 0 && runs_before(task, heap[(hole - 1) / 2])) hole = move_to(heap, heap[(hole - 1) / 2], hole);
    for (uint32_t child = 2 * hole + 1; child < tasks->count; child = 2 * hole + 1) {
        if (child + 1 < tasks->count && runs_before(heap[child + 1], heap[child])) child++;
        if (!runs_before(heap[child], task)) break;
        hole = move_to(heap, heap[child], hole);
    }
    move_to(heap, task, hole);
}

tl_task *tl_tasks_add(tl_tasks *tasks, double priority) {
    tl_task *task = TL_RESERVE(tasks->heap, tasks->capacity, tasks->count + 1) ? malloc(sizeof *task) : NULL;
    if (!task) return NULL;
    *task = (tl_task){.priority = priority, .ticket = tasks->next_ticket++};
    settle(tasks, task, tasks->count++);
    return task;
}

void tl_tasks_remove(tl_tasks *tasks, tl_task *task) {
    tl_task *last = tasks->heap[--tasks->count];
    if (last != task) settle(tasks, last, task->position);
    if (tasks->running == task) tasks->running = NULL;
    free(task);
}

static double turn_length(const tl_tasks *tasks) {
    double share = tasks->tick_budget / tasks->count;
    return share > SHORTEST_TURN ? share : SHORTEST_TURN;
}

static void send_back(tl_tasks *tasks, tl_task *task) {
    task->ticket = tasks->next_ticket++;
    settle(tasks, task, task->position);
}

static void charge(tl_tasks *tasks, tl_task *task, double time) {
    double deepest_debt = -MOST_TURNS_OWED * turn_length(tasks);
    task->credit -= time;
    if (!(task->credit > deepest_debt)) task->credit = deepest_debt;
    /* With hardly any budget, a turn would last for many ticks. */
    if (task->credit <= 0 || tasks->tick_budget < SHORTEST_TURN) send_back(tasks, task);
}

/* Skips the tasks that are still paying for a long step. */
static tl_task *take_turn(tl_tasks *tasks) {
    for (;;) {
        tl_task *task = tasks->heap[0];
        if (task->credit <= 0) task->credit += turn_length(tasks);
        if (task->credit > 0) return task;
        send_back(tasks, task);
    }
}

static tl_task *choose(tl_tasks *tasks, double now) {
    if (tasks->count == 0) return NULL;
    tl_task *task = tasks->is_fair ? take_turn(tasks) : tasks->heap[0];
    bool ends_early = tasks->is_fair && now + task->credit < tasks->tick_deadline;
    tasks->budget.deadline = ends_early ? now + task->credit : tasks->tick_deadline;
    if (task == tasks->running) return task;

    /* What one task's steps cost says nothing about another's. */
    tasks->steps.stride = tasks->budget.checkpoints.stride = 1;
    tasks->steps.last_reading = tasks->budget.checkpoints.last_reading = now;
    tasks->running = task;
    return task;
}

tl_task *tl_tasks_begin(tl_tasks *tasks, double budget, double now) {
    /* A day is as good as for ever, and keeps the sums of turns finite. */
    tasks->tick_budget = budget < 864e5 ? budget : 864e5;
    tasks->tick_deadline = now + budget;
    tasks->running = NULL;
    return choose(tasks, now);
}

tl_task *tl_tasks_next(tl_tasks *tasks, double now) {
    if (tasks->is_fair && tasks->running) charge(tasks, tasks->running, now - tasks->steps.last_reading);
    tl_pace_update(&tasks->steps, now);
    return now < tasks->tick_deadline ? choose(tasks, now) : NULL;
}
