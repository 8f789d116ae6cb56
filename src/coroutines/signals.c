#include "coroutines/signals.h"

#include <string.h>

#include "core/compiler.h"
#include "coroutines/schedule.h"
#include "fiber/belongings.h"

typedef struct tl_signals {
    uint32_t first, end, capacity;
    double values[];
} tl_signals;

static tl_signals *signals_of(const tl_routine *routine) {
    const tl_extras *extras = tl_routine_find_extras(routine);
    return extras ? extras->signals : NULL;
}

static uint32_t unread(const tl_routine *routine) {
    const tl_signals *signals = signals_of(routine);
    return signals ? signals->end - signals->first : 0;
}

static bool make_room(tl_routine *routine) {
    tl_extras *extras = tl_routine_extras(routine);
    if (!extras) return false;
    tl_signals *old = extras->signals;
    if (old && old->end < old->capacity) return true;

    uint32_t count = unread(routine);
    uint32_t capacity = 2 * count + 2;
    tl_signals *grown = tl_belongings_alloc(&routine->call, sizeof *grown + capacity * sizeof(double));
    if (!grown) return false;
    *grown = (tl_signals){.end = count, .capacity = capacity};
    if (old) memcpy(grown->values, old->values + old->first, count * sizeof(double));
    tl_belongings_free(old);
    extras->signals = grown;
    return true;
}

tl_status tl_signal_send(tl_routine *routine, double value) {
    if (unread(routine) == TL_MAX_UNREAD_SIGNALS) return TL_ERR_FULL;
    if (!make_room(routine)) return TL_ERR_MEMORY;
    if (routine->awaits_signal && !tl_coroutines_wait(routine->call.manager, routine->slot, TL_PHASE_UPDATE, 0)) {
        return TL_ERR_MEMORY;
    }
    routine->awaits_signal = false;
    tl_signals *signals = signals_of(routine);
    signals->values[signals->end++] = value;
    return TL_OK;
}

static TL_NOINLINE bool begin_signal_wait(void) {
    const char *complaint = "tl_wait_signal is allowed only in the coroutine that has the handle";
    tl_routine *routine = tl_routine_current(complaint);
    if (tl_routine_handle(routine) != routine->slot || !tl_fiber_can_suspend()) tl_fail(complaint);
    if (unread(routine)) return false;
    tl_coroutines_unschedule(routine->call.manager, routine->slot);
    routine->awaits_signal = true;
    return true;
}

static TL_NOINLINE double take_signal(void) {
    tl_signals *signals = signals_of((tl_routine *)tl_invocation_current());
    double value = signals->values[signals->first++];
    if (signals->first == signals->end) signals->first = signals->end = 0;
    return value;
}

double tl_wait_signal(void) {
    if (begin_signal_wait()) tl_fiber_suspend();
    return take_signal();
}
