#include "coroutines/sleep_queue.h"

#include "core/compiler.h"

/* Below this, a double resolves far finer than the tolerance. */
static const double RESTART_AFTER = 4096;

/* Puts `slot` where it belongs, starting from the vacant `position`. */
static TL_NOINLINE void sift(tl_sleep_queue *queue, tl_entry *entries, uint32_t slot, uint32_t position) {
    uint32_t *slots = queue->slots;
    double deadline = entries[slot].time;
    for (;;) {
        uint32_t next = (position - 1) / 2;
        if (position == 0 || entries[slots[next]].time <= deadline) {
            next = 2 * position + 1;
            if (next >= queue->count) break;
            next += next + 1 < queue->count && entries[slots[next + 1]].time < entries[slots[next]].time;
            if (entries[slots[next]].time >= deadline) break;
        }
        slots[position] = slots[next];
        entries[slots[position]].position = position;
        slots[next] = slot;
        position = next;
    }
    slots[position] = slot;
    entries[slot].position = position;
}

void tl_sleep_queue_add(tl_sleep_queue *queue, tl_entry *entries, uint32_t slot) {
    sift(queue, entries, slot, queue->count++);
}

void tl_sleep_queue_remove(tl_sleep_queue *queue, tl_entry *entries, const tl_entry *entry) {
    uint32_t last = queue->slots[--queue->count];
    if (entry->position < queue->count) sift(queue, entries, last, entry->position);
}

TL_NOINLINE void tl_sleep_queue_keep_precise(tl_sleep_queue *queue, tl_entry *entries) {
    if (queue->now <= RESTART_AFTER) return;
    for (uint32_t i = 0; i < queue->count; i++) entries[queue->slots[i]].time -= queue->now;
    queue->now = queue->lost = 0;
}

void tl_sleep_queue_advance(tl_sleep_queue *queue, double delta) {
    /* Kahan's sum, so that a wait of an hour is as exact as one of a second. */
    double step = delta + queue->lost;
    double now = queue->now + step;
    queue->lost = step - (now - queue->now);
    queue->now = now;
}

uint32_t tl_sleep_queue_take_due(tl_sleep_queue *queue, tl_entry *entries) {
    if (queue->count == 0) return 0;
    uint32_t slot = queue->slots[0];
    if (entries[slot].time > queue->now + TL_TIME_TOLERANCE) return 0;
    tl_sleep_queue_remove(queue, entries, &entries[slot]);
    return slot;
}
