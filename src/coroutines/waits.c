/* The waits of coroutine.h. */
#include <float.h>
#include <limits.h>

#include "core/compiler.h"
#include "coroutines/notices.h"
#include "coroutines/routine.h"
#include "coroutines/schedule.h"
#include "fiber/suspend.h"

static TL_NOINLINE void begin_wait(uint32_t clock, double duration) {
    const tl_routine *routine = tl_routine_current("this wait is allowed only in a coroutine, not in a task");
    if (!tl_fiber_can_suspend()) return;
    if (!tl_coroutines_wait(routine->call.manager, routine->slot, clock, duration)) tl_fail("out of memory");
}

TL_NOINLINE void tl_yield(void) {
    if (tl_fiber_has_woken()) return;
    const tl_routine *routine = (const tl_routine *)tl_invocation_current();
    const tl_coroutines *manager = routine ? routine->call.manager : NULL;
    if (manager && !tl_coroutines_stays_due(manager, &manager->entries[routine->slot])) begin_wait(TL_CLOCK_FRAMES, 1);
    tl_fiber_fall_asleep();
}

TL_NOINLINE void tl_wait_seconds(double seconds) {
    if (tl_fiber_has_woken()) return;
    if (!(seconds >= 0 && seconds <= DBL_MAX)) tl_fail("tl_wait_seconds: seconds must be finite, and 0 or more");
    begin_wait(TL_PHASE_UPDATE, seconds);
    tl_fiber_fall_asleep();
}

static TL_NOINLINE void begin_interval(double seconds) {
    tl_routine *routine = tl_routine_current("this wait is allowed only in a coroutine, not in a task");
    if (!(seconds > 0 && seconds <= DBL_MAX)) tl_fail("tl_wait_interval: seconds must be finite, and above 0");
    if (!tl_fiber_can_suspend()) return;
    tl_extras *extras = tl_routine_extras(routine);
    if (!extras) tl_fail("out of memory");
    extras->interval.period = seconds;
    if (!tl_interval_wait(routine->call.manager, routine->slot, TL_PHASE_UPDATE, &extras->interval)) {
        tl_fail("out of memory");
    }
}

static TL_NOINLINE int end_interval(void) {
    const tl_routine *routine = (const tl_routine *)tl_invocation_current();
    double periods =
        tl_interval_count(routine->call.manager, routine->slot, &tl_routine_find_extras(routine)->interval);
    return periods < INT_MAX ? (int)periods : INT_MAX;
}

int tl_wait_interval(double seconds) {
    begin_interval(seconds);
    tl_fiber_suspend();
    return end_interval();
}

TL_NOINLINE void tl_wait_frames(int frames) {
    if (tl_fiber_has_woken()) return;
    if (frames < 0) tl_fail("tl_wait_frames: frames must be 0 or more");
    begin_wait(TL_CLOCK_FRAMES, frames);
    tl_fiber_fall_asleep();
}

TL_NOINLINE void tl_wait_phase(tl_phase phase) {
    if (tl_fiber_has_woken()) return;
    if ((uint32_t)phase >= TL_PHASE_COUNT) tl_fail("tl_wait_phase: phase must be a tl_phase");
    begin_wait(phase == TL_PHASE_UPDATE ? TL_CLOCK_FRAMES : (uint32_t)phase, 0);
    tl_fiber_fall_asleep();
}

void tl_internal_set_polling(bool is_polling) {
    tl_invocation *call = tl_invocation_current();
    if (call && call->manager) ((tl_routine *)call)->is_polling = is_polling;
}

double tl_delta(void) {
    const tl_invocation *call = tl_invocation_current();
    return call && call->manager ? call->manager->delta : 0;
}

void tl_emit(int tag, double value) {
    const tl_routine *routine = tl_routine_current("tl_emit is allowed only in a coroutine");
    tl_notice message = {.kind = TL_NOTICE_MESSAGE, .slot = tl_routine_handle(routine), .number = tag, .value = value};
    if (!tl_notice_post(routine->call.manager, message)) tl_fail("out of memory");
}
