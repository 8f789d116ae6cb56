#include "core/export.h"
#include "turns/queue.h"

TL_EXPORT(turns_create) tl_turn_queue *turns_create(bool exact) { return tl_turn_queue_create(exact); }
TL_EXPORT(turns_destroy) void turns_destroy(tl_turn_queue *queue) { tl_turn_queue_destroy(queue); }

TL_EXPORT(turns_reserve) tl_status turns_reserve(tl_turn_queue *queue, uint32_t count) {
    return tl_turn_queue_reserve(queue, count);
}

TL_EXPORT(turns_track_places) tl_status turns_track_places(tl_turn_queue *queue) {
    return tl_turn_queue_track_places(queue);
}

/* Gives the next item, -1 for none, or a failure as -1 - status. */
TL_EXPORT(turns_step) int32_t turns_step(tl_turn_queue *queue, uint32_t item, double delay, bool pops) {
    uint32_t next = TL_NO_TURN;
    tl_status status = tl_turn_queue_step(queue, item, delay, pops, &next);
    return (int32_t)(next - status);
}

TL_EXPORT(turns_remove_at) void turns_remove_at(tl_turn_queue *queue, uint32_t index) {
    tl_turn_queue_remove_at(queue, index);
}
