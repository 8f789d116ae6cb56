/* The calls of script.h that do not wait. */
#include "core/compiler.h"
#include "fiber/belongings.h"
#include "fiber/host.h"

TL_NOINLINE tl_ref tl_arg_ref(int index) {
    return tl_internal_ref_of(
        tl_invocation_argument(index, TL_ARGUMENT_REF, "tl_arg_ref", "an object or a function")->number);
}

TL_NOINLINE const char *tl_ref_string(tl_ref ref) { return tl_host_ref_string(tl_internal_from_ref(ref)); }

TL_NOINLINE void tl_release(tl_ref ref) {
    if (!tl_ref_is_null(ref)) tl_belongings_free(tl_host_release(tl_internal_from_ref(ref)));
}

TL_NOINLINE double tl_internal_call(bool gives_ref, TL_INTERNAL_PARAMETERS) {
    tl_invocation *caller = tl_invocation_current();
    if (!caller) tl_fail("tl_call is allowed only in a coroutine or job");
    return tl_host_call(gives_ref ? tl_belongings_expect_ref(caller) : NULL, name, kinds, a, b, c, d, e, f, g, h);
}
