#include "fiber/host.h"

#include "core/export.h"

#define WEAK __attribute__((weak))

#ifdef __wasm__
TL_HOST(call) double host_call(const tl_invocation *owner, TL_INTERNAL_PARAMETERS);
TL_HOST(await) void host_await(uint32_t slot, uint32_t handle, bool has_waited_between, TL_INTERNAL_PARAMETERS);
TL_HOST(take_result) double host_take_result(uint32_t slot, const tl_invocation *owner, const char *name);
TL_HOST(abandon) bool host_abandon(uint32_t slot);
TL_HOST(ref_string) const char *host_ref_string(double id);
TL_HOST(release) void *host_release(double id);
TL_HOST(release_all) void host_release_all(const tl_invocation *owner);
#define FORWARD(type, function, ...) function(__VA_ARGS__)
#else
static _Noreturn void lack_host(const char *function, ...) {
    (void)function;
    tl_fail("a native build has no JavaScript to call");
}
#define FORWARD(type, function, ...) (lack_host(#function, __VA_ARGS__), (type)0)
#endif

WEAK double tl_host_call(const tl_invocation *owner, TL_INTERNAL_PARAMETERS) {
    return FORWARD(double, host_call, owner, name, kinds, a, b, c, d, e, f, g, h);
}

WEAK void tl_host_await(uint32_t slot, uint32_t handle, bool has_waited_between, TL_INTERNAL_PARAMETERS) {
    FORWARD(void, host_await, slot, handle, has_waited_between, name, kinds, a, b, c, d, e, f, g, h);
}

WEAK double tl_host_take_result(uint32_t slot, const tl_invocation *owner, const char *name) {
    return FORWARD(double, host_take_result, slot, owner, name);
}

WEAK bool tl_host_abandon(uint32_t slot) { return FORWARD(bool, host_abandon, slot); }
WEAK const char *tl_host_ref_string(double id) { return FORWARD(char *, host_ref_string, id); }
WEAK void *tl_host_release(double id) { return FORWARD(void *, host_release, id); }
WEAK void tl_host_release_all(const tl_invocation *owner) { FORWARD(void, host_release_all, owner); }
