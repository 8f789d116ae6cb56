/*
 * Nothing tells an address from a number among a coroutine's words. One that points into the family's own memory, or at
 * what it was lent, is hashed as the place that it names. The narrower those ranges, the fewer numbers are mistaken.
 */
#include "coroutines/digest.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "fiber/backend.h"
#include "fiber/belongings.h"

/* Both ends count, since C may point just past an array. */
typedef struct range {
    uintptr_t low, high;
    uint32_t name;
} range;

typedef struct family {
    tl_spans spans;
    range *ranges;
    uint32_t range_count, range_capacity;
} family;

static void add_range(family *f, uintptr_t low, uintptr_t high) {
    if (!TL_RESERVE(f->ranges, f->range_capacity, f->range_count + 1)) {
        f->spans.has_failed = true;
        return;
    }
    f->ranges[f->range_count] = (range){low, high, f->range_count + 1};
    f->range_count++;
}

static void add_member(family *f, tl_routine *routine) {
    uint32_t first = f->spans.count;
    tl_routine_list(routine, &f->spans);
    for (uint32_t i = first; i < f->spans.count; i++) {
        const tl_span *span = &f->spans.items[i];
        uintptr_t start = (uintptr_t)span->block + span->offset;
        if (span->kind == TL_SPAN_OF_STACK)
            add_range(f, (uintptr_t)tl_backend_deepest(&routine->call.fiber), start + span->size);
        else if (span->kind == TL_SPAN_OF_MEMORY) add_range(f, start + sizeof(tl_block), start + span->size);
        else if (span->kind == TL_SPAN_OF_ARGUMENT) add_range(f, start, start + span->size);
    }
}

/* Gives the hash of what does not lie in a span. */
static uint64_t add_arguments(family *f, const tl_routine *root) {
    uint64_t sum = 0;
    for (const tl_argument *it = root->arguments; it < root->arguments + root->call.argument_count; it++) {
        sum = tl_hash_add(sum, it->kind);
        if (it->kind == TL_ARGUMENT_NUMBER) {
            sum = tl_hash_add_number(sum, it->number);
        } else if (it->kind != TL_ARGUMENT_REF) {
            sum = tl_hash_add(sum, (uint64_t)it->slot << 32 | it->length);
            if (!it->is_owned) add_range(f, (uintptr_t)it->pointer, (uintptr_t)it->pointer + tl_argument_bytes(it));
        }
    }
    return sum;
}

/* Something that was lent twice goes by its last name. */
static int by_address(const void *a, const void *b) {
    const range *first = a, *second = b;
    if (first->low != second->low) return first->low < second->low ? -1 : 1;
    return first->name < second->name ? -1 : 1;
}

static uint64_t portable(const family *f, uint32_t word) {
    uint32_t after = 0;
    for (uint32_t end = f->range_count; after < end;) {
        uint32_t middle = (after + end) / 2;
        if (f->ranges[middle].low <= word) after = middle + 1;
        else end = middle;
    }
    if (after == 0 || word > f->ranges[after - 1].high) return word;
    return (uint64_t)f->ranges[after - 1].name << 32 | (f->ranges[after - 1].high - word);
}

static uint64_t add_span(const family *f, const tl_span *span, uint64_t sum) {
    const char *bytes = (const char *)span->block + span->offset;
    sum = tl_hash_add(sum, span->size);
    for (size_t at = span->kind == TL_SPAN_OF_MEMORY ? sizeof(tl_block) : 0; at < span->size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        if (span->size - at >= sizeof word) memcpy(&word, bytes + at, sizeof word);
        else memcpy(&word, bytes + at, span->size - at);
        sum = tl_hash_add(sum, span->kind == TL_SPAN_OF_ARGUMENT ? word : portable(f, word));
    }
    return sum;
}

static uint64_t add_wait(const tl_entry *entries, const tl_entry *entry, uint64_t sum) {
    const tl_routine *routine = entry->routine;
    uint32_t flags = entry->is_self_paused | routine->awaits_signal << 1 | routine->is_joining << 2 |
                     routine->is_joined << 3 | routine->is_awaiting << 4;
    sum = tl_hash_add(sum, (uint64_t)entry->number << 32 | routine->generation);
    sum = tl_hash_add(sum, (uint64_t)entries[entry->parent].number << 32 | routine->steps);
    sum = tl_hash_add(sum, (uint64_t)flags << 32 | (uint32_t)(uintptr_t)routine->call.fiber.body);
    /* Until its first step, only this says which function a child runs. */
    if (!routine->has_handle) sum = tl_hash_add(sum, (uintptr_t)tl_routine_child_function(routine));
    if (entry->place == TL_PLACE_NONE || routine->is_awaiting) return sum;
    sum = tl_hash_add(sum, entry->place << 3 | entry->clock);
    return entry->place == TL_PLACE_DUE ? sum : tl_hash_add_number(sum, entry->time);
}

/* A tether's links are no part of the coroutine's state. */
static void tie_family(const tl_entry *entries, uint32_t root, bool is_tied) {
    for (uint32_t slot = root; slot; slot = tl_marks_next(entries, root, slot)) {
        tl_belongings_tie(&entries[slot].routine->call, is_tied);
    }
}

bool tl_digest_family(tl_coroutines *manager, uint32_t root, uint32_t ref_word, tl_digest *out) {
    const tl_entry *entries = manager->entries;
    family f = {0};
    *out = (tl_digest){0};
    add_range(&f, (uintptr_t)manager, (uintptr_t)manager);
    add_range(&f, ref_word, ref_word);
    out->spans[TL_SPAN_OF_ARGUMENT] = add_arguments(&f, entries[root].routine);
    for (uint32_t slot = root; slot; slot = tl_marks_next(entries, root, slot)) {
        add_member(&f, entries[slot].routine);
        out->waits = add_wait(entries, &entries[slot], out->waits);
    }
    if (!f.spans.has_failed) {
        qsort(f.ranges, f.range_count, sizeof *f.ranges, by_address);
        tie_family(entries, root, false);
        for (const tl_span *span = f.spans.items; span < f.spans.items + f.spans.count; span++) {
            if (span->kind != TL_SPAN_OF_RECORDS) out->spans[span->kind] = add_span(&f, span, out->spans[span->kind]);
        }
        tie_family(entries, root, true);
    }
    free(f.spans.items);
    free(f.ranges);
    return !f.spans.has_failed;
}

uint64_t tl_digest_manager(const tl_coroutines *manager) {
    const tl_lender *numbered = &manager->numbered;
    uint64_t sum = tl_hash_add(0, (uint64_t)manager->last_generation << 32 | numbered->used);
    for (uint32_t i = 0; i < numbered->returned_count; i++) {
        sum = tl_hash_add(sum, manager->entries[numbered->returned[i]].number);
    }
    for (const tl_sleep_queue *clock = manager->clocks; clock < manager->clocks + TL_CLOCK_COUNT; clock++) {
        sum = tl_hash_add_number(tl_hash_add_number(sum, clock->now), clock->lost);
    }
    return sum;
}
