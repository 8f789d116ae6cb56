#include "coroutines/routine.h"

#include <string.h>

#include "core/compiler.h"
#include "coroutines/notices.h"
#include "coroutines/schedule.h"
#include "fiber/belongings.h"
#include "fiber/host.h"

/* What runs under one guard. If the guard reports an error, `routine` is the one that broke. */
typedef struct session {
    tl_coroutines *manager;
    tl_routine *routine;
    double result;
} session;

/* Stored where a coroutine with a handle has its arguments. */
typedef struct child_function {
    tl_fn *fn;
    void *arg;
} child_function;

tl_routine *tl_routine_current(const char *complaint) {
    tl_invocation *call = tl_invocation_current();
    if (TL_UNLIKELY(!call || !call->manager)) tl_fail(complaint);
    return (tl_routine *)call;
}

static tl_routine *parent_of(const tl_routine *routine) {
    const tl_entry *entries = routine->call.manager->entries;
    return routine->has_handle ? NULL : entries[entries[routine->slot].parent].routine;
}

TL_NOINLINE uint32_t tl_routine_handle(const tl_routine *routine) {
    for (const tl_routine *parent = NULL; (parent = parent_of(routine));) routine = parent;
    return routine->slot;
}

tl_extras *tl_routine_find_extras(const tl_routine *routine) {
    return routine->call.belongings ? routine->call.belongings->extras : NULL;
}

tl_extras *tl_routine_extras(tl_routine *routine) {
    tl_extras *extras = tl_routine_find_extras(routine);
    if (!extras && (extras = tl_belongings_alloc(&routine->call, sizeof *extras)))
        routine->call.belongings->extras = extras;
    return extras;
}

static tl_store *store_for(const tl_coroutines *manager, uint32_t slot) {
    return manager->entries[slot].number ? manager->store : NULL;
}

static TL_NOINLINE tl_routine *create(tl_coroutines *manager, uint32_t slot, const char *name, size_t extra_bytes) {
    tl_entry *entry = &manager->entries[slot];
    uint16_t size = (uint16_t)(sizeof(tl_routine) + extra_bytes);
    tl_routine *routine = entry->routine = tl_store_take(store_for(manager, slot), size);
    if (!routine) return NULL;
    uint32_t generation = entry->number ? ++manager->last_generation : (uint32_t)tl_key_order(entry->key);
    *routine =
        (tl_routine){.call.manager = manager, .slot = slot, .generation = generation, .size = size, .name = name};
    return routine;
}

bool tl_routine_attach(tl_coroutines *manager, uint32_t slot, const tl_internal_native *definition,
                       tl_argument *arguments, uint32_t argument_count, size_t stack_size) {
    tl_store *store = store_for(manager, slot);
    if (store && !tl_arguments_move_to(arguments, argument_count, store)) return false;
    tl_routine *routine = create(manager, slot, definition->name, argument_count * sizeof *arguments);
    if (!routine) {
        tl_arguments_release(arguments, argument_count, store);
        return false;
    }
    if (argument_count) memcpy(routine->arguments, arguments, argument_count * sizeof *arguments);
    routine->has_handle = true;
    routine->call.arguments = routine->arguments;
    routine->call.argument_count = argument_count;
    tl_fiber_init(&routine->call.fiber, definition->body, NULL, stack_size, store);
    return true;
}

static double run_child(void *function) {
    const child_function *child = function;
    child->fn(child->arg);
    return 0;
}

tl_fn *tl_routine_child_function(const tl_routine *child) {
    child_function function;
    memcpy(&function, child->arguments, sizeof function);
    return function.fn;
}

uint32_t tl_routine_add_child(const tl_routine *parent, const tl_coroutine_def *def) {
    tl_coroutines *manager = parent->call.manager;
    uint32_t slot = tl_coroutines_add_child(manager, parent->slot);
    if (!slot) return 0;
    tl_routine *child = create(manager, slot, def->name, sizeof(child_function));
    if (!child) {
        tl_coroutines_remove(manager, slot);
        return 0;
    }
    memcpy(child->arguments, &(child_function){def->fn, def->arg}, sizeof(child_function));
    child->call.arguments = parent->call.arguments;
    child->call.argument_count = parent->call.argument_count;
    tl_fiber_init(&child->call.fiber, run_child, child->arguments, def->stack_size, store_for(manager, slot));
    return slot;
}

static TL_NOINLINE void release(tl_routine *routine) {
    routine->call.manager->entries[routine->slot].routine = NULL;
    tl_store *store = routine->call.fiber.store;
    if (routine->has_handle) tl_arguments_release(routine->arguments, routine->call.argument_count, store);
    tl_belongings_release(&routine->call);
    tl_fiber_close(&routine->call.fiber);
    tl_store_give(store, routine, routine->size);
}

void tl_routine_list(tl_routine *routine, tl_spans *spans) {
    tl_spans_add(spans, TL_SPAN_OF_RECORDS, routine, 0, routine->size);
    tl_fiber_list(&routine->call.fiber, spans);
    tl_belongings_list(&routine->call, spans);
    for (uint32_t i = 0; routine->has_handle && i < routine->call.argument_count; i++) {
        const tl_argument *argument = &routine->arguments[i];
        if (argument->is_owned)
            tl_spans_add(spans, TL_SPAN_OF_ARGUMENT, argument->pointer, 0, tl_argument_bytes(argument));
    }
}

void tl_routine_drop_all(tl_coroutines *manager) {
    for (uint32_t slot = 1; slot < manager->slot_count; slot++) {
        if (manager->entries[slot].routine) release(manager->entries[slot].routine);
    }
}

static void report(const tl_routine *routine, tl_error error) {
    tl_notice notice = {.kind = TL_NOTICE_ERROR, .slot = tl_routine_handle(routine), .number = error};
    tl_notice_post(routine->call.manager, notice);
}

/* A coroutine ends with its first error. Later ones are reported beside it. */
static void fail(tl_routine *routine, tl_error error) {
    if (routine->error) report(routine, error);
    else routine->error = error;
    tl_coroutines_halt(routine->call.manager, routine->slot);
}

static void tell_handle(const tl_routine *routine) {
    tl_coroutines *manager = routine->call.manager;
    tl_notice_kind kind = routine->has_returned ? TL_NOTICE_RETURNED : TL_NOTICE_STOPPED;
    double result = manager->entries[routine->slot].time;
    if (routine->error) kind = TL_NOTICE_FAILED;
    tl_notice_post(manager, (tl_notice){kind, routine->slot, routine->error, routine->steps, result});
}

/* Ends a routine that has no children left. Returns its parent if that was waiting for it and should go on. */
static tl_routine *end(tl_routine *routine) {
    for (tl_error error = 0; tl_fiber_run_deferred(&routine->call.fiber, &error);) {
        if (error) fail(routine, error);
    }
    tl_coroutines *manager = routine->call.manager;
    uint32_t slot = routine->slot;
    uint32_t generation = routine->generation;
    tl_routine *parent = parent_of(routine);
    bool is_joined = parent && parent->is_joining && routine->is_joined && !manager->entries[parent->slot].is_stopping;
    if (!parent) tell_handle(routine);
    else if (routine->error && is_joined) fail(parent, routine->error);
    else if (routine->error) report(routine, routine->error);

    release(routine);
    if (parent) tl_coroutines_remove(manager, slot);
    if (!is_joined) return NULL;
    parent->is_joining = false;
    tl_extras *extras = tl_routine_find_extras(parent);
    if (extras) extras->first_to_end = generation;
    return parent;
}

bool tl_routine_is_stopping(const tl_routine *routine) {
    return routine && routine->call.manager->entries[routine->slot].is_stopping;
}

/* Whether a running fiber belongs to the same stopping family, whose locals it may be using. */
static bool is_in_use(const tl_routine *routine) {
    while (tl_routine_is_stopping(parent_of(routine))) routine = parent_of(routine);
    for (const tl_fiber *fiber = tl_fiber_current; fiber; fiber = fiber->resumer) {
        if (((const tl_invocation *)fiber)->manager != routine->call.manager) continue;
        for (const tl_routine *kin = (const tl_routine *)fiber; tl_routine_is_stopping(kin); kin = parent_of(kin)) {
            if (kin == routine) return true;
        }
    }
    return false;
}

static void abandon(void *arg) {
    tl_routine *routine = arg;
    if (tl_host_abandon(routine->slot)) routine->is_awaiting = routine->is_mirrored = false;
}

/* Has the host stop what it waits for on the routine's behalf. False if that has yet to end. */
static bool leave_host(tl_routine *routine) {
    if (!routine->is_awaiting && !routine->is_mirrored) return true;
    tl_error error = tl_fiber_run_as(&routine->call.fiber, abandon, routine);
    if (error) fail(routine, error);
    return !routine->is_awaiting && !routine->is_mirrored;
}

/* The oldest child that C started, or NULL. Those of the host come after them. */
static tl_routine *first_child_of(const tl_routine *routine) {
    const tl_entry *entries = routine->call.manager->entries;
    tl_routine *child = entries[entries[routine->slot].first_child].routine;
    return child && !child->has_handle ? child : NULL;
}

/* Ends the stopping family of `routine`, children first. Returns a routine that should go on, if there is one. */
static TL_NOINLINE tl_routine *reap(tl_routine *routine) {
    tl_coroutines *manager = routine->call.manager;
    tl_routine *joiner = NULL;
    while (tl_routine_is_stopping(routine)) {
        if (tl_fiber_current && is_in_use(routine)) return NULL;
        for (tl_routine *child = NULL; (child = first_child_of(routine));) routine = child;
        if (!leave_host(routine)) return NULL;
        tl_routine *parent = parent_of(routine);
        joiner = end(routine);
        routine = parent;
    }
    if (!joiner || !manager->entries[joiner->slot].is_paused) return joiner;
    tl_coroutines_wait(manager, joiner->slot, TL_PHASE_UPDATE, 0);
    return NULL;
}

static TL_NOINLINE tl_routine *finish(tl_routine *routine, bool has_returned, double result) {
    tl_coroutines *manager = routine->call.manager;
    routine->has_returned = has_returned && !tl_routine_is_stopping(routine);
    tl_coroutines_halt(manager, routine->slot);
    /* The entry has no more use for its time. */
    manager->entries[routine->slot].time = result;
    return reap(routine);
}

static TL_NOINLINE void post_step(const tl_routine *routine) {
    tl_notice_post(routine->call.manager, (tl_notice){TL_NOTICE_STEP, routine->slot, .value = routine->steps});
}

/* Without memory for the notice, it is still due in the next tick. */
static TL_NOINLINE void post_due(const tl_routine *routine) {
    tl_notice_post(routine->call.manager, (tl_notice){.kind = TL_NOTICE_DUE, .slot = routine->slot});
}

/* Resumes a routine, and then whoever was waiting for it to end. */
static TL_INLINE void run_chain(session *run, const tl_coroutines *manager, tl_routine *routine) {
    while (routine) {
        run->routine = routine;
        bool has_returned = tl_fiber_resume(&routine->call.fiber, &run->result);
        run->routine = NULL;
        if (TL_UNLIKELY(has_returned || manager->entries[routine->slot].is_stopping)) {
            routine = finish(routine, has_returned, run->result);
            continue;
        }
        if (TL_UNLIKELY(routine->is_observed)) post_step(routine);
        routine->steps++;
        return;
    }
}

static void run_one(void *arg) {
    session *run = arg;
    run_chain(run, run->manager, run->routine);
}

static void run_all_due(void *arg) {
    session *run = arg;
    tl_coroutines *manager = run->manager;
    const tl_run_list *list = manager->walked;
    while (manager->cursor < list->sorted && !manager->has_urgent_notice) {
        tl_key key = list->keys[manager->cursor];
        if (key & TL_KEY_GENERATOR) return;
        manager->cursor++;
        /* A hole has slot 0, which has no routine. */
        tl_routine *routine = manager->entries[tl_key_slot(key)].routine;
        if (TL_UNLIKELY(routine && routine->is_awaiting)) post_due(routine);
        else run_chain(run, manager, routine);
    }
}

/* Returns whether a routine broke. */
static TL_NOINLINE bool guarded(tl_fn *work, tl_coroutines *manager, tl_routine *first) {
    session run = {manager, first, 0};
    bool has_failed = false;
    for (tl_error error = 0; (error = tl_guard(work, &run)) && run.routine; work = run_one) {
        has_failed = true;
        fail(run.routine, error);
        run.routine = reap(run.routine);
    }
    return has_failed;
}

void tl_routine_resume(tl_coroutines *manager, uint32_t slot) {
    tl_routine *routine = manager->entries[slot].routine;
    if (routine && routine->is_awaiting) {
        if (tl_routine_is_stopping(routine)) {
            tl_routine_stop(manager, slot);
            return;
        }
        routine->is_awaiting = false;
        if (routine->is_beginning_await) return;
    }
    guarded(run_one, manager, routine);
}

void tl_routine_stop(tl_coroutines *manager, uint32_t slot) {
    tl_coroutines_halt(manager, slot);
    tl_routine *routine = manager->entries[slot].routine;
    tl_routine *joiner = routine ? reap(routine) : NULL;
    if (joiner) guarded(run_one, manager, joiner);
}

bool tl_routine_run_due(tl_coroutines *manager) {
    const tl_run_list *list = manager->walked;
    if (manager->cursor == list->sorted || list->keys[manager->cursor] & TL_KEY_GENERATOR) return false;
    return guarded(run_all_due, manager, NULL) || manager->has_urgent_notice;
}
