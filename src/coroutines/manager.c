#include "coroutines/manager.h"

#include <stdlib.h>

#include "core/array.h"
#include "core/compiler.h"
#include "coroutines/notices.h"
#include "coroutines/schedule.h"

/* What an empty manager keeps, so that a game with a few coroutines never allocates for them. */
enum { SMALL = 16 };

static bool resize_slots(tl_coroutines *manager, uint32_t capacity) {
    if (capacity < manager->capacity) manager->capacity = capacity;
    if (!TL_RESIZE(manager->entries, capacity) || !TL_RESIZE(manager->scratch, capacity)) return false;
    manager->capacity = capacity;
    return true;
}

/* Serves both to allocate and to shrink. Where shrinking fails, the larger block is kept. */
static bool make_small(tl_coroutines *manager) {
    bool succeeded = resize_slots(manager, SMALL);
    for (tl_run_list *list = manager->lists; list < manager->lists + TL_PHASE_COUNT; list++) {
        *list = (tl_run_list){.keys = list->keys, .capacity = 2 * SMALL};
        succeeded &= TL_RESIZE(list->keys, list->capacity);
    }
    for (tl_sleep_queue *clock = manager->clocks; clock < manager->clocks + TL_CLOCK_COUNT; clock++) {
        succeeded &= TL_RESIZE(clock->slots, clock->capacity = SMALL);
    }
    succeeded &= TL_RESIZE(manager->held, manager->held_capacity = SMALL);
    succeeded &= TL_RESIZE(manager->notices, manager->notice_capacity = SMALL);
    tl_lender_free(&manager->numbered);
    succeeded &= tl_lender_reserve(&manager->numbered);
    manager->slot_count = 1;
    manager->first_free = 0;
    return succeeded;
}

tl_coroutines *tl_coroutines_create(bool has_one_phase) {
    tl_coroutines *manager = calloc(1, sizeof *manager);
    if (!manager) return NULL;
    manager->phase = TL_NOT_TICKING;
    manager->has_one_phase = has_one_phase;
    manager->next_order = 1;
    manager->first_order_of_frame = UINT64_MAX;
    if (!make_small(manager)) {
        tl_coroutines_destroy(manager);
        return NULL;
    }
    manager->entries[0] = (tl_entry){0};
    return manager;
}

void tl_coroutines_destroy(tl_coroutines *manager) {
    for (int i = 0; i < TL_PHASE_COUNT; i++) free(manager->lists[i].keys);
    for (int i = 0; i < TL_CLOCK_COUNT; i++) free(manager->clocks[i].slots);
    tl_lender_free(&manager->numbered);
    free(manager->held);
    free(manager->notices);
    free(manager->scratch);
    free(manager->entries);
    free(manager);
}

void tl_coroutines_trim(tl_coroutines *manager) {
    bool is_idle = manager->live == 0 && manager->notice_count == 0 && manager->phase == TL_NOT_TICKING;
    bool is_large = manager->capacity > SMALL || manager->notice_capacity > SMALL;
    if (is_idle && is_large && !manager->store) make_small(manager);
}

static uint32_t take_slot(tl_coroutines *manager) {
    uint32_t slot = manager->first_free;
    if (slot) {
        manager->first_free = manager->entries[slot].position;
        return slot;
    }
    /* By a quarter: entries are most of what a coroutine costs. */
    bool is_full = manager->slot_count == manager->capacity;
    if (is_full && !resize_slots(manager, manager->capacity + manager->capacity / 4 + SMALL)) return 0;
    manager->entries[manager->slot_count] = (tl_entry){0};
    return manager->slot_count++;
}

static uint32_t take_numbered_slot(tl_coroutines *manager) {
    tl_lender *numbered = &manager->numbered;
    uint32_t slot = (uint32_t)tl_lender_take(numbered);
    if (slot || !tl_lender_reserve(numbered) || !(slot = take_slot(manager))) return slot;
    tl_lender_add_taken(numbered, slot);
    manager->entries[slot].number = numbered->count;
    return slot;
}

void tl_coroutines_link(tl_entry *entries, uint32_t slot) {
    tl_entry *entry = &entries[slot];
    uint32_t first = entries[entry->parent].first_child;
    entry->next_sibling = first ? first : slot;
    entry->previous_sibling = first ? entries[first].previous_sibling : slot;
    entries[entry->previous_sibling].next_sibling = slot;
    entries[entry->next_sibling].previous_sibling = slot;
    if (entry->parent && !first) entries[entry->parent].first_child = slot;
}

void tl_coroutines_unlink(tl_entry *entries, uint32_t slot) {
    const tl_entry *entry = &entries[slot];
    entries[entry->previous_sibling].next_sibling = entry->next_sibling;
    entries[entry->next_sibling].previous_sibling = entry->previous_sibling;
    tl_entry *parent = &entries[entry->parent];
    if (parent->first_child == slot) parent->first_child = entry->next_sibling == slot ? 0 : entry->next_sibling;
}

static TL_NOINLINE uint32_t add(tl_coroutines *manager, uint32_t parent, tl_key kind, bool is_numbered) {
    if (manager->live >= TL_MAX_COROUTINES) return 0;
    uint32_t slot = is_numbered ? take_numbered_slot(manager) : take_slot(manager);
    if (!slot) return 0;
    manager->live++;

    tl_entry *entries = manager->entries;
    entries[slot] = (tl_entry){
        .key = kind | manager->next_order++ << TL_SLOT_BITS | slot,
        .parent = parent,
        .is_stopping = entries[parent].is_stopping,
        .is_paused = entries[parent].is_paused,
        .number = entries[slot].number,
    };
    tl_coroutines_link(entries, slot);
    return slot;
}

uint32_t tl_coroutines_add(tl_coroutines *manager, uint32_t parent, bool is_generator) {
    return add(manager, parent, is_generator ? TL_KEY_GENERATOR : 0, !is_generator && !parent);
}

uint32_t tl_coroutines_add_child(tl_coroutines *manager, uint32_t parent) {
    return add(manager, parent, 0, manager->entries[parent].number != 0);
}

TL_NOINLINE void tl_coroutines_remove(tl_coroutines *manager, uint32_t slot) {
    tl_coroutines_unschedule(manager, slot);
    tl_coroutines_unlink(manager->entries, slot);
    tl_entry *entry = &manager->entries[slot];
    *entry = (tl_entry){.position = manager->first_free, .number = entry->number};
    if (entry->number) tl_lender_give(&manager->numbered, slot);
    else manager->first_free = slot;
    manager->live--;
}

TL_NOINLINE uint32_t tl_coroutines_next_in_tree(const tl_entry *entries, uint32_t root, uint32_t slot) {
    if (entries[slot].first_child) return entries[slot].first_child;
    for (; slot != root; slot = entries[slot].parent) {
        uint32_t next = entries[slot].next_sibling;
        if (next != entries[entries[slot].parent].first_child) return next;
    }
    return 0;
}

TL_NOINLINE void tl_coroutines_halt(tl_coroutines *manager, uint32_t root) {
    if (manager->entries[root].is_stopping) return;
    for (uint32_t slot = root; slot; slot = tl_coroutines_next_in_tree(manager->entries, root, slot)) {
        tl_coroutines_unschedule(manager, slot);
        manager->entries[slot].is_stopping = true;
    }
}

bool tl_coroutines_set_paused(tl_coroutines *manager, uint32_t root, bool is_paused) {
    tl_entry *entries = manager->entries;
    entries[root].is_self_paused = is_paused;
    for (uint32_t slot = root; slot; slot = tl_coroutines_next_in_tree(entries, root, slot)) {
        if (entries[slot].is_self_paused || entries[entries[slot].parent].is_paused)
            tl_coroutines_freeze(manager, slot);
        else if (!tl_coroutines_thaw(manager, slot)) return false;
    }
    return true;
}
