#include "coroutines/marks.h"

#include <stdlib.h>
#include <string.h>

#include "core/compiler.h"
#include "coroutines/schedule.h"
#include "fiber/belongings.h"

/* A mark is a head, the lenders, and then each coroutine's entry and spans, parents first. */
typedef struct head {
    double now[TL_CLOCK_COUNT], lost[TL_CLOCK_COUNT];
    uint64_t next_order, first_order_of_frame;
    uint32_t last_generation, count;
} head;

typedef struct saved_lender {
    uint32_t used, returned_count;
} saved_lender;

/* Its bytes follow. One with no address ends a coroutine. */
typedef struct saved_span {
    char *address;
    size_t size;
} saved_span;

uint32_t tl_marks_next(const tl_entry *entries, uint32_t root, uint32_t slot) {
    do slot = tl_coroutines_next_in_tree(entries, root, slot);
    while (slot && !entries[slot].number);
    return slot;
}

static tl_entry *numbered_entry(const tl_coroutines *manager, uint32_t index) {
    return &manager->entries[manager->numbered.items[index]];
}

uint32_t tl_marks_root(const tl_coroutines *manager, uint32_t index) {
    const tl_entry *entry = numbered_entry(manager, index);
    return entry->routine && !entry->parent ? entry->routine->slot : 0;
}

bool tl_marks_track(tl_coroutines *manager) {
    if (manager->store) return true;
    tl_spans spans = {0};
    for (uint32_t i = 0; i < manager->numbered.used; i++) {
        if (numbered_entry(manager, i)->routine) tl_routine_list(numbered_entry(manager, i)->routine, &spans);
    }
    uintptr_t *blocks = spans.has_failed ? NULL : malloc((spans.count + 1) * sizeof *blocks);
    for (uint32_t i = 0; blocks && i < spans.count; i++) blocks[i] = (uintptr_t)spans.items[i].block;
    free(spans.items);
    tl_mark *mark = calloc(1, sizeof *mark);
    manager->store = blocks && mark ? tl_store_create(blocks, spans.count) : NULL;
    if (!manager->store) {
        free(blocks);
        free(mark);
        return false;
    }
    manager->mark = mark;
    for (uint32_t i = 0; i < manager->numbered.used; i++) {
        tl_routine *routine = numbered_entry(manager, i)->routine;
        if (routine) tl_fiber_move_to(&routine->call.fiber, manager->store);
    }
    return true;
}

static TL_INLINE bool put(tl_mark *mark, const void *bytes, size_t size) {
    if (size > INT32_MAX - mark->size || !TL_RESERVE(mark->bytes, mark->capacity, mark->size + size)) return false;
    if (size) memcpy(mark->bytes + mark->size, bytes, size);
    mark->size += size;
    return true;
}

static TL_INLINE void take(const uint8_t **next, void *out, size_t size) {
    if (size) memcpy(out, *next, size);
    *next += size;
}

static bool put_lender(tl_mark *mark, const tl_lender *lender) {
    return put(mark, &(saved_lender){lender->used, lender->returned_count}, sizeof(saved_lender)) &&
           put(mark, lender->returned, lender->returned_count * sizeof *lender->returned);
}

static void take_lender(const uint8_t **next, tl_lender *lender) {
    saved_lender saved;
    take(next, &saved, sizeof saved);
    lender->used = saved.used;
    lender->returned_count = saved.returned_count;
    take(next, lender->returned, saved.returned_count * sizeof *lender->returned);
}

static bool put_coroutine(tl_mark *mark, const tl_entry *entry) {
    tl_spans *spans = &mark->spans;
    spans->count = 0;
    spans->has_failed = false;
    tl_routine_list(entry->routine, spans);
    if (spans->has_failed || !put(mark, entry, sizeof *entry)) return false;
    for (const tl_span *span = spans->items; span < spans->items + spans->count; span++) {
        saved_span saved = {(char *)span->block + span->offset, span->size};
        if (!put(mark, &saved, sizeof saved) || !put(mark, saved.address, saved.size)) return false;
    }
    return put(mark, &(saved_span){0}, sizeof(saved_span));
}

bool tl_marks_save(tl_coroutines *manager) {
    tl_mark *mark = manager->mark;
    head first = {
        .next_order = manager->next_order,
        .first_order_of_frame = manager->first_order_of_frame,
        .last_generation = manager->last_generation,
        .count = manager->numbered.used - manager->numbered.returned_count,
    };
    for (int i = 0; i < TL_CLOCK_COUNT; i++) {
        first.now[i] = manager->clocks[i].now;
        first.lost[i] = manager->clocks[i].lost;
    }
    mark->size = 0;
    bool fits = put(mark, &first, sizeof first) && put_lender(mark, &manager->numbered);
    for (int i = 0; fits && i < TL_STORE_SIZES; i++) fits = put_lender(mark, &manager->store->sizes[i]);
    for (uint32_t i = 0; fits && i < manager->numbered.used; i++) {
        uint32_t root = tl_marks_root(manager, i);
        for (uint32_t slot = root; fits && slot; slot = tl_marks_next(manager->entries, root, slot)) {
            fits = put_coroutine(mark, &manager->entries[slot]);
        }
    }
    return fits;
}

void tl_marks_untrack(tl_coroutines *manager) {
    if (!manager->store) return;
    tl_store_destroy(manager->store);
    free(manager->mark->bytes);
    free(manager->mark->spans.items);
    free(manager->mark);
}

void tl_marks_leave_await(tl_coroutines *manager, uint32_t slot) {
    tl_entry *entries = manager->entries;
    entries[slot].routine->is_awaiting = false;
    /* The host's children come last. */
    while (entries[slot].first_child) {
        uint32_t last = entries[entries[slot].first_child].previous_sibling;
        if (entries[last].number) return;
        tl_coroutines_unlink(entries, last);
        entries[last].parent = 0;
        tl_coroutines_link(entries, last);
    }
}

/* Sets the clocks, and moves every deadline with them. Numbered coroutines leave the sleep queues. */
static void set_clocks(tl_coroutines *manager, const head *saved) {
    for (tl_entry *entry = manager->entries; entry < manager->entries + manager->slot_count; entry++) {
        if (entry->place == TL_PLACE_ASLEEP || entry->woken_in)
            entry->time += saved->now[entry->clock] - manager->clocks[entry->clock].now;
    }
    for (int i = 0; i < TL_CLOCK_COUNT; i++) {
        tl_sleep_queue *clock = &manager->clocks[i];
        uint32_t count = clock->count;
        clock->count = 0;
        clock->now = saved->now[i];
        clock->lost = saved->lost[i];
        for (uint32_t at = 0; at < count; at++) {
            uint32_t slot = clock->slots[at];
            if (!manager->entries[slot].number) tl_sleep_queue_add(clock, manager->entries, slot);
        }
    }
}

/*
 * Takes every numbered coroutine out of the schedule and the tree. Only one in tl_await keeps its routine, with its
 * `place` and the host's children.
 */
static void clear_numbered(tl_coroutines *manager) {
    for (uint32_t i = 0; i < manager->numbered.used; i++) {
        tl_entry *entry = numbered_entry(manager, i);
        tl_routine *routine = entry->routine;
        if (!routine) continue;
        uint32_t place = entry->place;
        if (place != TL_PLACE_ASLEEP) tl_coroutines_unschedule(manager, routine->slot);
        tl_coroutines_unlink(manager->entries, routine->slot);
        tl_belongings_tie(&routine->call, false);
        manager->live--;
        entry->key = 0;
        entry->place = routine->is_awaiting ? place : TL_PLACE_NONE;
        entry->woken_in = 0;
        if (!routine->is_awaiting) entry->routine = NULL;
    }
}

/* One that had started in the mark's frame now has in this one. Those are the newest, so the order holds. */
static tl_key key_for_this_frame(const tl_coroutines *manager, const head *saved, tl_key key) {
    if (tl_key_order(key) < saved->first_order_of_frame) return key;
    return (manager->next_order + tl_key_order(key) - saved->first_order_of_frame) << TL_SLOT_BITS | tl_key_slot(key);
}

static void take_coroutine(tl_coroutines *manager, const head *saved, const uint8_t **next) {
    tl_entry entry;
    take(next, &entry, sizeof entry);
    for (saved_span span; take(next, &span, sizeof span), span.address;) take(next, span.address, span.size);

    uint32_t slot = tl_key_slot(entry.key);
    tl_entry *present = &manager->entries[slot];
    if (present->routine) {
        entry.place = present->place;
        entry.clock = present->clock;
        entry.time = present->time;
    }
    entry.key = key_for_this_frame(manager, saved, entry.key);
    entry.first_child = present->first_child;
    entry.position = present->position; /* So that it takes its old place in a run list, if that is still there. */
    entry.woken_in = 0;
    *present = entry;
    tl_coroutines_link(manager->entries, slot);
    tl_coroutines_put_back(manager, slot);
    manager->live++;
}

/* For one whose tl_await goes on: puts the host's children last again, and pauses or resumes the wait. */
static void settle_await(tl_coroutines *manager, uint32_t slot) {
    tl_entry *entries = manager->entries;
    uint32_t first = entries[slot].first_child;
    for (uint32_t child = first; child && !entries[child].number && entries[child].next_sibling != first;) {
        child = entries[child].next_sibling;
        if (entries[child].number) entries[slot].first_child = child;
    }
    tl_coroutines_set_paused(manager, slot, entries[slot].is_self_paused);
}

void tl_marks_load(tl_coroutines *manager, const uint8_t *bytes) {
    head saved;
    take(&bytes, &saved, sizeof saved);
    set_clocks(manager, &saved);
    clear_numbered(manager);

    manager->last_generation = saved.last_generation;
    take_lender(&bytes, &manager->numbered);
    for (int i = 0; i < TL_STORE_SIZES; i++) take_lender(&bytes, &manager->store->sizes[i]);
    for (uint32_t i = 0; i < saved.count; i++) take_coroutine(manager, &saved, &bytes);
    if (saved.next_order > saved.first_order_of_frame)
        manager->next_order += saved.next_order - saved.first_order_of_frame;

    for (uint32_t i = 0; i < manager->numbered.used; i++) {
        const tl_routine *routine = numbered_entry(manager, i)->routine;
        if (!routine) continue;
        tl_belongings_tie(&routine->call, true);
        if (routine->is_awaiting) settle_await(manager, routine->slot);
    }
}
