/* Coroutines that C starts, joins, races and stops. */
#include "core/compiler.h"
#include "coroutines/routine.h"
#include "coroutines/schedule.h"
#include "fiber/backend.h"

typedef struct request {
    const tl_routine *caller;
    const tl_coroutine_def *def;
    tl_coroutine_id id;
} request;

/* An id holds a coroutine's number, or if it has none, its slot with this bit. */
enum { BY_SLOT = 1 << 30 };

static tl_coroutine_id id_of(const tl_entry *entry) {
    return (tl_coroutine_id){entry->number ? entry->number : entry->routine->slot | BY_SLOT,
                             entry->routine->generation};
}

static tl_routine *find(const tl_routine *caller, tl_coroutine_id id) {
    const tl_coroutines *manager = caller->call.manager;
    uint32_t slot =
        id.slot - 1 < manager->numbered.used ? (uint32_t)manager->numbered.items[id.slot - 1] : id.slot ^ BY_SLOT;
    if (slot >= manager->slot_count || !manager->entries[slot].routine) return NULL;
    tl_coroutine_id found = id_of(&manager->entries[slot]);
    return found.slot == id.slot && found.generation == id.generation ? manager->entries[slot].routine : NULL;
}

static bool is_child_of(const tl_routine *child, const tl_routine *parent) {
    return parent->call.manager->entries[child->slot].parent == parent->slot;
}

/* This and `stop` run under a guard for the sake of the main stack: the caller's own may be all but full. */
static void start(void *arg) {
    request *wish = arg;
    tl_coroutines *manager = wish->caller->call.manager;
    uint32_t slot = tl_routine_add_child(wish->caller, wish->def);
    if (!slot) return;
    wish->id = id_of(&manager->entries[slot]);
    if (manager->entries[slot].is_paused) tl_coroutines_wait(manager, slot, TL_PHASE_UPDATE, 0);
    else tl_routine_resume(manager, slot);
}

static void stop(void *arg) {
    const request *wish = arg;
    tl_routine_stop(wish->caller->call.manager, find(wish->caller, wish->id)->slot);
}

tl_coroutine_def tl_coroutine_def_default(void) { return (tl_coroutine_def){.stack_size = TL_STACK_DEFAULT}; }

TL_NOINLINE tl_coroutine_id tl_start_with(const tl_coroutine_def *def) {
    request wish = {.caller = tl_routine_current("tl_start is allowed only in a coroutine"), .def = def};
    if (!tl_fiber_can_suspend()) tl_fail("tl_start is not allowed in a deferred call");
    if (!def || !def->fn) tl_fail("tl_start: fn must not be NULL");
    if (def->stack_size > TL_STACK_MAX) tl_fail("tl_start: stack_size must be at most 16 MiB");
    if (tl_fiber_depth() >= TL_DEEPEST_NESTED_START) tl_fail("tl_start: more than 256 starts are nested");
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
    tl_routine *child = find(caller, (tl_coroutine_id){slot, generation});
    if (!child) return false;
    if (!is_child_of(child, caller)) tl_fail("tl_join: the id must name a child of the caller");
    tl_coroutines_unschedule(manager, caller->slot);
    caller->is_joining = child->is_joined = true;
    return true;
}

void tl_join(tl_coroutine_id child) {
    if (begin_join(child.slot, child.generation)) tl_fiber_suspend();
}

/* Gives the index of the first that has ended, or -1 if the caller has to wait. */
static TL_NOINLINE int begin_race(const tl_coroutine_id *children, int count) {
    tl_routine *caller = tl_routine_current("tl_race is allowed only in a coroutine");
    tl_coroutines *manager = caller->call.manager;
    if (!children || count < 1) tl_fail("tl_race: there must be at least one child");
    if (!tl_fiber_can_suspend()) tl_fail(TL_CANNOT_SUSPEND);
    int winner = -1;
    for (int i = count - 1; i >= 0; i--) {
        const tl_routine *child = find(caller, children[i]);
        if (!child) winner = i;
        else if (!is_child_of(child, caller)) tl_fail("tl_race: each id must name a child of the caller");
    }
    if (winner >= 0) return winner;

    if (!tl_routine_extras(caller)) tl_fail("out of memory");
    for (int i = 0; i < count; i++) find(caller, children[i])->is_joined = true;
    tl_coroutines_unschedule(manager, caller->slot);
    caller->is_joining = true;
    return -1;
}

static TL_NOINLINE int end_race(const tl_coroutine_id *children, int count, int winner) {
    const tl_routine *caller = (const tl_routine *)tl_invocation_current();
    /* All are halted first, so that no clean-up lets another run. */
    for (int i = 0; i < count; i++) {
        if (winner < 0 && children[i].generation == tl_routine_find_extras(caller)->first_to_end) winner = i;
        tl_routine *loser = find(caller, children[i]);
        if (!loser) continue;
        loser->is_joined = false;
        tl_coroutines_halt(caller->call.manager, loser->slot);
    }
    for (int i = 0; i < count; i++) tl_stop(children[i]);
    return winner;
}

int tl_race(const tl_coroutine_id *children, int count) {
    int winner = begin_race(children, count);
    if (winner < 0) tl_fiber_suspend();
    return end_race(children, count, winner);
}

uint32_t tl_routine_next_joined(const tl_coroutines *manager, uint32_t parent, uint32_t previous) {
    const tl_entry *entries = manager->entries;
    if (!entries[parent].routine || !entries[parent].routine->is_joining) return 0;
    uint32_t first = entries[parent].first_child;
    for (uint32_t slot = previous;;) {
        uint32_t next = slot ? entries[slot].next_sibling : first;
        if (!next || (slot && next == first)) return 0;
        slot = next;
        if (entries[slot].routine && entries[slot].routine->is_joined) return slot;
    }
}
