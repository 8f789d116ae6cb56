/* The same coroutines on Emscripten's own fibers. */
#include <emscripten/emscripten.h>
#include <emscripten/fiber.h>
#include <stdlib.h>

enum { STACK_BYTES = 1024 };

typedef struct worker {
    emscripten_fiber_t fiber;
    _Alignas(16) char stack[STACK_BYTES];
    char saved[STACK_BYTES];
} worker;

static emscripten_fiber_t scheduler;
static char scheduler_saved[STACK_BYTES];
static worker *workers;
static int worker_count, steps;

static void count_steps(void *self) {
    for (;;) {
        steps++;
        emscripten_fiber_swap(&((worker *)self)->fiber, &scheduler);
    }
}

EMSCRIPTEN_KEEPALIVE void create_workers(int count) {
    workers = aligned_alloc(_Alignof(worker), count * sizeof *workers);
    worker_count = count;
    for (worker *one = workers; one < workers + count; one++) {
        emscripten_fiber_init(&one->fiber, count_steps, one, one->stack, STACK_BYTES, one->saved, STACK_BYTES);
    }
}

EMSCRIPTEN_KEEPALIVE void tick(void) {
    emscripten_fiber_init_from_current_context(&scheduler, scheduler_saved, STACK_BYTES);
    for (int i = 0; i < worker_count; i++) emscripten_fiber_swap(&scheduler, &workers[i].fiber);
}

EMSCRIPTEN_KEEPALIVE int take_steps(void) {
    int taken = steps;
    steps = 0;
    return taken;
}
