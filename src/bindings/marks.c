#include "core/export.h"
#include "coroutines/digest.h"
#include "coroutines/schedule.h"

TL_EXPORT(marks_track) bool marks_track(tl_coroutines *manager) { return tl_marks_track(manager); }
TL_EXPORT(marks_save) bool marks_save(tl_coroutines *manager) { return tl_marks_save(manager); }
TL_EXPORT(marks_reserve) bool marks_reserve(tl_coroutines *manager) { return tl_coroutines_reserve_all(manager); }
TL_EXPORT(marks_load) void marks_load(tl_coroutines *manager) { tl_marks_load(manager, manager->mark->bytes); }

TL_EXPORT(marks_leave_await) void marks_leave_await(tl_coroutines *manager, uint32_t slot) {
    tl_marks_leave_await(manager, slot);
}

/* Whether a rewind would bring this coroutine or job back. */
TL_EXPORT(marks_hold) bool marks_hold(const tl_invocation *call) {
    return call->manager && call->manager->entries[((const tl_routine *)call)->slot].number;
}

TL_EXPORT(digest_manager) uint64_t digest_manager(const tl_coroutines *manager) { return tl_digest_manager(manager); }

/* NULL if there is no memory. */
TL_EXPORT(digest_family) const tl_digest *digest_family(tl_coroutines *manager, uint32_t root, uint32_t ref_word) {
    static tl_digest result;
    return tl_digest_family(manager, root, ref_word, &result) ? &result : NULL;
}
