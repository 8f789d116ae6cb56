#include <math.h>

#include "turns/queue.h"

/* Beyond this, a double cannot count in ones. */
static const uint64_t ORDER_LIMIT = (uint64_t)1 << 53;

void tl_turn_queue_save(const tl_turn_queue *queue, tl_turn *out_turns) {
    for (uint32_t i = 0; i < queue->count; i++) {
        out_turns[i] = (tl_turn){queue->delays[i], (uint64_t)queue->orders[i], queue->items[i]};
    }
}

static bool is_sound(tl_turn turn) { return !isnan(turn.delay) && turn.order < ORDER_LIMIT && turn.item != TL_NO_TURN; }

tl_status tl_turn_queue_load(tl_turn_queue *queue, double time, const tl_turn *turns, uint32_t count) {
    if (!queue || (!turns && count > 0)) return TL_ERR_ARGUMENT;
    tl_status status = tl_turn_queue_reserve(queue, count);
    if (status != TL_OK) return status;
    if (isnan(time)) return TL_ERR_CORRUPT;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_sound(turns[i])) return TL_ERR_CORRUPT;
    }

    queue->time = time;
    queue->count = count;
    queue->last_order = 0;
    for (uint32_t i = 0; i < count; i++) {
        queue->delays[i] = turns[i].delay;
        queue->orders[i] = (double)turns[i].order;
        queue->items[i] = turns[i].item;
        if (queue->orders[i] > queue->last_order) queue->last_order = queue->orders[i];
    }
    return TL_OK;
}
