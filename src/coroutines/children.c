/* Coroutines that C starts, joins and stops. */
#include "core/compiler.h"
#include "coroutines/routine.h"
#include "coroutines/schedule.h"

/* Each start inside a start is a trip through the host, whose own stack must not run out in our bookkeeping. */
enum { DEEPEST_NESTED_START = 256 };

typedef struct request {
    const tl_routine *caller;
    const tl_coroutine_def *def;
    tl_coroutine_id id;
} request;

static uint32_t generation_of(const tl_entry *entry) { return (uint32_t)tl_key_order(entry->key); }

static tl_routine *find(const tl_routine *caller, tl_coroutine_id id) {
    const tl_coroutines *manager = caller->call.manager;
    if (id.slot >= manager->slot_count) return NULL;
    const tl_entry *entry = &manager->entries[id.slot];
    return generation_of(entry) == id.generation ? entry->routine : NULL;
}

static int nesting(void) {
    int depth = 0;
    for (const tl_fiber *fiber = tl_fiber_current; fiber; fiber = fiber->resumer) depth++;
    return depth;
}

/* This and `stop` run under a guard for the sake of the main stack: the caller's own may be all but full. */
static void start(void *arg) {
    request *wish = arg;
    tl_coroutines *manager = wish->caller->call.manager;
    uint32_t slot = tl_routine_add_child(wish->caller, wish->def);
    if (!slot) return;
    wish->id = (tl_coroutine_id){slot, generation_of(&manager->entries[slot])};
    if (manager->entries[slot].is_paused) tl_coroutines_wait(manager, slot, TL_PHASE_UPDATE, 0);
    else tl_routine_resume(manager, slot);
}

static void stop(void *arg) {
    const request *wish = arg;
    tl_routine_stop(wish->caller->call.manager, wish->id.slot);
}

tl_coroutine_def tl_coroutine_def_default(void) { return (tl_coroutine_def){.stack_size = TL_STACK_DEFAULT}; }

TL_NOINLINE tl_coroutine_id tl_start_with(const tl_coroutine_def *def) {
    request wish = {.caller = tl_routine_current("tl_start is allowed only in a coroutine"), .def = def};
    if (!tl_fiber_can_suspend()) tl_fail("tl_start is not allowed in a deferred call");
    if (!def || !def->fn) tl_fail("tl_start: fn must not be NULL");
    if (def->stack_size > TL_STACK_MAX) tl_fail("tl_start: stack_size must be at most 16 MiB");
    if (nesting() >= DEEPEST_NESTED_START) tl_fail("tl_start: more than 256 starts are nested");
    tl_guard(start, &wish);
    if (wish.id.slot) return wish.id;
    bool is_full = wish.caller->call.manager->live == TL_MAX_COROUTINES;
    tl_fail(is_full ? "tl_start: the manager has reached its limit of coroutines" : "out of memory");
}

TL_NOINLINE tl_coroutine_id tl_start(tl_fn *fn, void *arg) {
    tl_coroutine_def def = tl_coroutine_def_default();
    def.fn = fn;
    def.arg = arg;
    return tl_start_with(&def);
}

TL_NOINLINE void tl_stop(tl_coroutine_id id) {
    request wish = {.caller = tl_routine_current("tl_stop is allowed only in a coroutine"), .id = id};
    if (find(wish.caller, id)) tl_guard(stop, &wish);
}

bool tl_is_alive(tl_coroutine_id id) {
    return find(tl_routine_current("tl_is_alive is allowed only in a coroutine"), id) != NULL;
}

static TL_NOINLINE bool begin_join(uint32_t slot, uint32_t generation) {
    tl_routine *caller = tl_routine_current("tl_join is allowed only in a coroutine");
    tl_coroutines *manager = caller->call.manager;
    if (!find(caller, (tl_coroutine_id){slot, generation})) return false;
    if (manager->entries[slot].parent != caller->slot) tl_fail("tl_join: the id must name a child of the caller");
    tl_coroutines_unschedule(manager, caller->slot);
    caller->joined = slot;
    return true;
}

void tl_join(tl_coroutine_id child) {
    if (begin_join(child.slot, child.generation)) tl_fiber_suspend();
}
