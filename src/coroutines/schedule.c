#include "coroutines/schedule.h"

#include "core/array.h"
#include "core/compiler.h"

/* Scaled deltas are capped, so that no product of two finite numbers makes a clock infinite. */
static const double LONGEST_DELTA = 1e300;

static uint32_t phase_of(uint32_t clock) { return clock < TL_PHASE_COUNT ? clock : TL_PHASE_UPDATE; }

/* Reserves now what waking will need, so that a tick cannot run out of memory. */
static TL_NOINLINE bool make_room(tl_coroutines *manager, uint32_t clock) {
    uint32_t phase = phase_of(clock);
    tl_run_list *list = &manager->lists[phase];
    tl_sleep_queue *queue = &manager->clocks[clock];
    uint32_t held = manager->held_count + 1;
    uint32_t sleepers = manager->clocks[phase].count;
    if (phase == TL_PHASE_UPDATE) {
        sleepers += manager->clocks[TL_CLOCK_REALTIME].count + manager->clocks[TL_CLOCK_FRAMES].count;
    }
    return TL_RESERVE(list->keys, list->capacity, list->count + sleepers + held) &&
           TL_RESERVE(queue->slots, queue->capacity, queue->count + held) &&
           TL_RESERVE(manager->held, manager->held_capacity, held);
}

static TL_NOINLINE void make_due(tl_coroutines *manager, tl_entry *entry) {
    entry->place = TL_PLACE_DUE;
    tl_run_list_add(&manager->lists[phase_of(entry->clock)], entry);
}

bool tl_coroutines_reserve_all(tl_coroutines *manager) {
    uint32_t slots = manager->slot_count;
    bool has_room = TL_RESERVE(manager->held, manager->held_capacity, slots);
    for (tl_run_list *list = manager->lists; list < manager->lists + TL_PHASE_COUNT; list++) {
        has_room &= TL_RESERVE(list->keys, list->capacity, list->count + slots);
    }
    for (tl_sleep_queue *clock = manager->clocks; clock < manager->clocks + TL_CLOCK_COUNT; clock++) {
        has_room &= TL_RESERVE(clock->slots, clock->capacity, slots);
    }
    return has_room;
}

static void hold(tl_coroutines *manager, uint32_t slot) {
    manager->entries[slot].place = TL_PLACE_HELD;
    manager->entries[slot].position = manager->held_count;
    manager->held[manager->held_count++] = slot;
}

void tl_coroutines_put_back(tl_coroutines *manager, uint32_t slot) {
    tl_entry *entry = &manager->entries[slot];
    if (entry->place == TL_PLACE_DUE) make_due(manager, entry);
    else if (entry->place == TL_PLACE_HELD) hold(manager, slot);
    else if (entry->place == TL_PLACE_ASLEEP)
        tl_sleep_queue_add(&manager->clocks[entry->clock], manager->entries, slot);
}

static TL_NOINLINE void place(tl_coroutines *manager, uint32_t slot, double duration, bool skips_frame) {
    tl_entry *entry = &manager->entries[slot];
    bool started_this_frame = tl_key_order(entry->key) >= manager->first_order_of_frame;
    entry->time = duration;
    if (entry->is_paused) {
        entry->place = TL_PLACE_FROZEN;
    } else if (phase_of(entry->clock) == TL_PHASE_UPDATE && (started_this_frame || skips_frame)) {
        hold(manager, slot);
    } else if (duration <= (entry->clock == TL_CLOCK_FRAMES ? 1 : 0)) {
        make_due(manager, entry);
    } else {
        entry->place = TL_PLACE_ASLEEP;
        entry->time += manager->clocks[entry->clock].now;
        tl_sleep_queue_add(&manager->clocks[entry->clock], manager->entries, slot);
    }
}

TL_NOINLINE void tl_coroutines_unschedule(tl_coroutines *manager, uint32_t slot) {
    tl_entry *entries = manager->entries;
    tl_entry *entry = &entries[slot];
    if (entry->place == TL_PLACE_DUE) {
        tl_run_list_remove(&manager->lists[phase_of(entry->clock)], entries, entry);
    } else if (entry->place == TL_PLACE_ASLEEP) {
        tl_sleep_queue_remove(&manager->clocks[entry->clock], entries, entry);
    } else if (entry->place == TL_PLACE_HELD) {
        uint32_t last = manager->held[--manager->held_count];
        manager->held[entry->position] = last;
        entries[last].position = entry->position;
    }
    entry->place = TL_PLACE_NONE;
    entry->woken_in = 0;
}

static double overshoot_of(const tl_coroutines *manager, const tl_entry *entry) {
    bool has_just_woken = manager->phase != TL_NOT_TICKING && entry->woken_in == manager->tick_number;
    return has_just_woken ? manager->clocks[entry->clock].now - entry->time : 0;
}

double tl_coroutines_take_overshoot(tl_coroutines *manager, uint32_t slot) {
    double overshoot = overshoot_of(manager, &manager->entries[slot]);
    manager->entries[slot].woken_in = 0;
    return overshoot;
}

/* Takes off what the sleep that has just ended overshot, so that a loop of waits keeps its rate. */
static double less_overshoot(const tl_coroutines *manager, const tl_entry *entry, uint32_t clock, double duration) {
    if (entry->clock != clock || duration == 0) return duration;
    double overshoot = overshoot_of(manager, entry);
    return duration > overshoot + TL_TIME_TOLERANCE ? duration - overshoot : duration;
}

TL_NOINLINE bool tl_coroutines_wait(tl_coroutines *manager, uint32_t slot, uint32_t clock, double duration) {
    tl_entry *entry = &manager->entries[slot];
    if (entry->is_stopping) return true;
    if (manager->has_one_phase && clock < TL_PHASE_COUNT) clock = TL_PHASE_UPDATE;
    if (!make_room(manager, clock)) return false;

    bool is_before_update = manager->phase == TL_PHASE_PRE_UPDATE || manager->phase == TL_PHASE_FIXED_UPDATE;
    bool knows_frames = manager->first_order_of_frame != UINT64_MAX;
    duration = less_overshoot(manager, entry, clock, duration);
    tl_coroutines_unschedule(manager, slot);
    entry->clock = clock;
    place(manager, slot, duration, clock == TL_CLOCK_FRAMES && is_before_update && knows_frames);
    return true;
}

double tl_coroutines_remaining(const tl_coroutines *manager, uint32_t slot) {
    const tl_entry *entry = &manager->entries[slot];
    if (entry->place == TL_PLACE_ASLEEP) return entry->time - manager->clocks[entry->clock].now;
    return entry->place == TL_PLACE_HELD || entry->place == TL_PLACE_FROZEN ? entry->time : 0;
}

void tl_coroutines_freeze(tl_coroutines *manager, uint32_t slot) {
    tl_entry *entry = &manager->entries[slot];
    entry->is_paused = true;
    if (entry->place == TL_PLACE_NONE) return;
    double remaining = tl_coroutines_remaining(manager, slot);
    tl_coroutines_unschedule(manager, slot);
    place(manager, slot, remaining, false);
}

bool tl_coroutines_thaw(tl_coroutines *manager, uint32_t slot) {
    tl_entry *entry = &manager->entries[slot];
    bool is_frozen = entry->place == TL_PLACE_FROZEN;
    if (is_frozen && !make_room(manager, entry->clock)) return false;
    entry->is_paused = false;
    if (is_frozen) place(manager, slot, entry->time, false);
    return true;
}

void tl_coroutines_begin_frame(tl_coroutines *manager) {
    manager->first_order_of_frame = manager->next_order;
    for (uint32_t i = 0; i < manager->held_count; i++) {
        place(manager, manager->held[i], manager->entries[manager->held[i]].time, false);
    }
    manager->held_count = 0;
}

static TL_NOINLINE void advance_clock(tl_coroutines *manager, uint32_t clock, double delta) {
    tl_sleep_queue *queue = &manager->clocks[clock];
    tl_sleep_queue_advance(queue, delta < LONGEST_DELTA ? delta : LONGEST_DELTA);
    for (uint32_t slot = 0; (slot = tl_sleep_queue_take_due(queue, manager->entries));) {
        manager->entries[slot].woken_in = manager->tick_number;
        make_due(manager, &manager->entries[slot]);
    }
}

void tl_coroutines_begin_tick(tl_coroutines *manager, tl_phase phase, double delta, double time_scale) {
    manager->phase = phase;
    manager->delta = delta * time_scale;
    if (++manager->tick_number == 0) manager->tick_number = 1;

    advance_clock(manager, phase, manager->delta);
    if (phase == TL_PHASE_UPDATE) {
        advance_clock(manager, TL_CLOCK_REALTIME, delta);
        advance_clock(manager, TL_CLOCK_FRAMES, 1);
    }
    manager->walked = &manager->lists[phase];
    manager->cursor = 0;
    tl_run_list_prepare(manager->walked, manager->entries, manager->scratch);
}

void tl_coroutines_end_tick(tl_coroutines *manager) {
    manager->phase = TL_NOT_TICKING;
    manager->delta = 0;
    for (int i = 0; i < TL_CLOCK_COUNT; i++) tl_sleep_queue_keep_precise(&manager->clocks[i], manager->entries);
    tl_coroutines_trim(manager);
}
