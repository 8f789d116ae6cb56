/* tl_await. The host does the waiting, in the coroutine's own slot, as it would for a generator. */
#include "core/compiler.h"
#include "coroutines/routine.h"
#include "coroutines/schedule.h"
#include "fiber/backend.h"
#include "fiber/belongings.h"
#include "fiber/host.h"

/* Gives whether the caller has to suspend: the wait may be over already. */
static TL_NOINLINE bool begin_await(TL_INTERNAL_PARAMETERS) {
    tl_routine *routine = tl_routine_current("tl_await is allowed only in a coroutine, not in a task");
    if (!tl_fiber_can_suspend()) tl_fail(TL_CANNOT_SUSPEND);
    if (tl_fiber_depth() >= TL_DEEPEST_NESTED_START) tl_fail("tl_await: more than 256 starts are nested");
    const tl_extras *extras = tl_routine_extras(routine);
    if (!extras) tl_fail("out of memory");

    uint32_t handle = tl_routine_handle(routine);
    routine->is_mirrored |= handle != routine->slot;
    routine->is_awaiting = routine->is_beginning_await = true;
    tl_host_await(routine->slot, handle, routine->steps != extras->steps_at_await, name, kinds, a, b, c, d, e, f, g, h);
    routine->is_beginning_await = false;
    return routine->is_awaiting || tl_routine_is_stopping(routine);
}

static TL_NOINLINE double end_await(bool gives_ref, const char *name) {
    tl_routine *routine = (tl_routine *)tl_invocation_current();
    tl_routine_extras(routine)->steps_at_await = routine->steps;
    return tl_host_take_result(routine->slot, gives_ref ? tl_belongings_expect_ref(&routine->call) : NULL, name);
}

TL_NOINLINE double tl_internal_await(bool gives_ref, TL_INTERNAL_PARAMETERS) {
    if (begin_await(name, kinds, a, b, c, d, e, f, g, h)) tl_fiber_suspend();
    return end_await(gives_ref, name);
}
