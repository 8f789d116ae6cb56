#include "coroutines/run_list.h"

#include <string.h>

#include "core/compiler.h"

static tl_key hole_for(const tl_entry *entry) { return entry->key & ~(tl_key)TL_SLOT_MASK; }

void tl_run_list_add(tl_run_list *list, tl_entry *entry) {
    /* One that is paused and resumed before its turn keeps that turn. */
    if (entry->position < list->sorted && list->keys[entry->position] == hole_for(entry)) list->holes--;
    else entry->position = list->count++;
    list->keys[entry->position] = entry->key;
}

void tl_run_list_remove(tl_run_list *list, tl_entry *entries, const tl_entry *entry) {
    if (entry->position < list->sorted) {
        list->keys[entry->position] = hole_for(entry);
        list->holes++;
        return;
    }
    tl_key last = list->keys[--list->count];
    list->keys[entry->position] = last;
    entries[tl_key_slot(last)].position = entry->position;
}

/* Merges two neighbouring sorted runs, from the back. Runs that are already in order cost one comparison. */
static TL_NOINLINE void merge(tl_key *keys, uint32_t left, uint32_t right, tl_key *scratch) {
    if (left == 0 || right == 0 || keys[left - 1] < keys[left]) return;
    memcpy(scratch, keys + left, right * sizeof *keys);
    while (right > 0) {
        uint32_t to = left + right - 1;
        keys[to] = left > 0 && keys[left - 1] > scratch[right - 1] ? keys[--left] : scratch[--right];
    }
}

static void sort(tl_key *keys, uint32_t count, tl_key *scratch) {
    for (uint32_t width = 1; width < count; width *= 2) {
        for (uint32_t start = 0; start + width < count; start += 2 * width) {
            uint32_t rest = count - start - width;
            merge(keys + start, width, rest < width ? rest : width, scratch);
        }
    }
}

void tl_run_list_prepare(tl_run_list *list, tl_entry *entries, tl_key *scratch) {
    uint32_t arrivals = list->count - list->sorted;
    if (arrivals == 0 && list->holes == 0) return;

    tl_key *keys = list->keys;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        keys[count] = keys[i];
        count += tl_key_slot(keys[i]) != 0;
    }
    sort(keys + count - arrivals, arrivals, scratch);
    merge(keys, count - arrivals, arrivals, scratch);
    for (uint32_t i = 0; i < count; i++) entries[tl_key_slot(keys[i])].position = i;
    list->sorted = list->count = count;
    list->holes = 0;
}
