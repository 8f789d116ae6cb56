#include "bindings/call.h"

#include "core/export.h"
#include "fiber/asyncify.h"
#include "fiber/belongings.h"
#include "fiber/host.h"

tl_argument tl_staged_arguments[TL_MAX_ARGUMENTS];

TL_EXPORT(staged_arguments) tl_argument *staged_arguments(void) { return tl_staged_arguments; }

/* The far side of the host's try block. */
TL_EXPORT(call_pointer) void call_pointer(tl_fn *fn, void *arg) { fn(arg); }

TL_EXPORT(step_out) uintptr_t step_out(void) { return tl_fiber_step_out(); }
TL_EXPORT(reenter) void reenter(uintptr_t state) { tl_fiber_reenter(state); }

TL_EXPORT(allocate_for) void *allocate_for(tl_invocation *owner, size_t bytes) {
    return tl_belongings_alloc(owner, bytes);
}
