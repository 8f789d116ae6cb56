#include "bindings/call.h"
#include "core/export.h"
#include "coroutines/interval.h"
#include "coroutines/marks.h"
#include "coroutines/notices.h"
#include "coroutines/schedule.h"
#include "coroutines/signals.h"

TL_EXPORT(coroutines_create) tl_coroutines *coroutines_create(bool has_one_phase) {
    return tl_coroutines_create(has_one_phase);
}

TL_EXPORT(coroutines_destroy) void coroutines_destroy(tl_coroutines *manager) {
    tl_routine_drop_all(manager);
    tl_marks_untrack(manager);
    tl_coroutines_destroy(manager);
}

TL_EXPORT(coroutines_add) uint32_t coroutines_add(tl_coroutines *manager, uint32_t parent, bool is_generator) {
    return tl_coroutines_add(manager, parent, is_generator);
}

TL_EXPORT(coroutines_remove) void coroutines_remove(tl_coroutines *manager, uint32_t slot) {
    tl_coroutines_remove(manager, slot);
    tl_coroutines_trim(manager);
}

TL_EXPORT(coroutines_wait)
bool coroutines_wait(tl_coroutines *manager, uint32_t slot, uint32_t clock, double duration) {
    return tl_coroutines_wait(manager, slot, clock, duration);
}

/* JavaScript writes a generator's interval here before each of the next two calls, and reads the new rest. */
static tl_interval staged_interval;

TL_EXPORT(coroutines_staged_interval) tl_interval *coroutines_staged_interval(void) { return &staged_interval; }

TL_EXPORT(coroutines_wait_interval)
bool coroutines_wait_interval(tl_coroutines *manager, uint32_t slot, uint32_t clock) {
    return tl_interval_wait(manager, slot, clock, &staged_interval);
}

TL_EXPORT(coroutines_count_periods) double coroutines_count_periods(tl_coroutines *manager, uint32_t slot) {
    return tl_interval_count(manager, slot, &staged_interval);
}

TL_EXPORT(coroutines_unschedule) void coroutines_unschedule(tl_coroutines *manager, uint32_t slot) {
    tl_coroutines_unschedule(manager, slot);
}

TL_EXPORT(coroutines_halt) void coroutines_halt(tl_coroutines *manager, uint32_t slot) {
    tl_coroutines_halt(manager, slot);
}

TL_EXPORT(coroutines_set_paused) bool coroutines_set_paused(tl_coroutines *manager, uint32_t slot, bool is_paused) {
    return tl_coroutines_set_paused(manager, slot, is_paused);
}

TL_EXPORT(coroutines_is_paused) bool coroutines_is_paused(const tl_coroutines *manager, uint32_t slot) {
    return manager->entries[slot].is_paused;
}

TL_EXPORT(coroutines_is_stopping) bool coroutines_is_stopping(const tl_coroutines *manager, uint32_t slot) {
    return manager->entries[slot].is_stopping;
}

TL_EXPORT(coroutines_begin_frame) void coroutines_begin_frame(tl_coroutines *manager) {
    tl_coroutines_begin_frame(manager);
}

/* A double that JavaScript passes as an argument may be boxed first; one that it stores here is not. */
typedef struct tl_tick_time {
    double delta, time_scale;
} tl_tick_time;

static tl_tick_time tick_time;

TL_EXPORT(coroutines_tick_time) tl_tick_time *coroutines_tick_time(void) { return &tick_time; }

TL_EXPORT(coroutines_begin_tick) void coroutines_begin_tick(tl_coroutines *manager, tl_phase phase) {
    tl_coroutines_begin_tick(manager, phase, tick_time.delta, tick_time.time_scale);
}

TL_EXPORT(coroutines_run_due) bool coroutines_run_due(tl_coroutines *manager) { return tl_routine_run_due(manager); }
TL_EXPORT(coroutines_end_tick) void coroutines_end_tick(tl_coroutines *manager) { tl_coroutines_end_tick(manager); }

TL_EXPORT(coroutines_take_notice) const tl_notice *coroutines_take_notice(tl_coroutines *manager) {
    return tl_notice_take(manager);
}

TL_EXPORT(coroutines_attach)
bool coroutines_attach(tl_coroutines *manager, uint32_t slot, const tl_internal_native *definition,
                       uint32_t argument_count, size_t stack_size) {
    return tl_routine_attach(manager, slot, definition, tl_staged_arguments, argument_count, stack_size);
}

TL_EXPORT(coroutines_resume) void coroutines_resume(tl_coroutines *manager, uint32_t slot) {
    tl_routine_resume(manager, slot);
}
TL_EXPORT(coroutines_stop) void coroutines_stop(tl_coroutines *manager, uint32_t slot) {
    tl_routine_stop(manager, slot);
}

/* A routine is gone from the moment it ends, which may be a little before its handle hears of that. */
TL_EXPORT(coroutines_signal) tl_status coroutines_signal(tl_coroutines *manager, uint32_t slot, double value) {
    tl_routine *routine = manager->entries[slot].routine;
    return routine ? tl_signal_send(routine, value) : TL_OK;
}

TL_EXPORT(coroutines_observe) void coroutines_observe(tl_coroutines *manager, uint32_t slot) {
    if (manager->entries[slot].routine) manager->entries[slot].routine->is_observed = true;
}

TL_EXPORT(coroutines_next_joined)
uint32_t coroutines_next_joined(const tl_coroutines *manager, uint32_t parent, uint32_t previous) {
    return tl_routine_next_joined(manager, parent, previous);
}

typedef struct tl_description {
    double order, remaining;
    uint32_t parent, is_paused, is_scheduled, clock;
    const char *name;
    uint32_t steps, joined, awaits_signal, is_polling;
} tl_description;

/* NULL past the last slot. A free slot has the order 0. */
TL_EXPORT(coroutines_describe)
const tl_description *coroutines_describe(const tl_coroutines *manager, uint32_t slot) {
    static tl_description result;
    static const tl_routine none;
    if (slot >= manager->slot_count) return NULL;
    const tl_entry *entry = &manager->entries[slot];
    const tl_routine *routine = entry->routine ? entry->routine : &none;
    result = (tl_description){
        .order = (double)tl_key_order(entry->key),
        .remaining = tl_coroutines_remaining(manager, slot),
        .parent = entry->parent,
        .is_paused = entry->is_paused,
        .is_scheduled = entry->place != TL_PLACE_NONE,
        .clock = entry->clock,
        .name = routine->name,
        .steps = routine->steps,
        .joined = tl_routine_next_joined(manager, slot, 0),
        .awaits_signal = routine->awaits_signal,
        .is_polling = routine->is_polling,
    };
    return &result;
}
