#include "coroutines/notices.h"

#include "core/array.h"
#include "core/compiler.h"

enum { ROOM_LEFT_BY_MESSAGES = 8, ROOM_LEFT_BY_ERRORS = 4 };

TL_NOINLINE bool tl_notice_post(tl_coroutines *manager, tl_notice notice) {
    uint32_t needed = manager->notice_count + 1;
    if (notice.kind < TL_NOTICE_ERROR) needed += ROOM_LEFT_BY_MESSAGES;
    else if (notice.kind < TL_NOTICE_RETURNED) needed += ROOM_LEFT_BY_ERRORS;
    if (!TL_RESERVE(manager->notices, manager->notice_capacity, needed)) return false;
    manager->notices[manager->notice_count++] = notice;
    manager->has_urgent_notice |= notice.kind >= TL_NOTICE_ERROR;
    return true;
}

const tl_notice *tl_notice_take(tl_coroutines *manager) {
    if (manager->notice_count == 0) return NULL;
    const tl_notice *notice = &manager->notices[manager->notices_taken++];
    if (manager->notices_taken == manager->notice_count) {
        manager->notices_taken = manager->notice_count = 0;
        manager->has_urgent_notice = false;
    }
    return notice;
}
