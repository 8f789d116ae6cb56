/* Between fiber.c and the context switch of each platform. */
#ifndef TL_FIBER_BACKEND_H
#define TL_FIBER_BACKEND_H

#include "fiber/fiber.h"

#define TL_CANNOT_SUSPEND "a wait is allowed only in a coroutine's or job's own code, not in a deferred call"

/* Set wherever a suspension could not unwind to the fiber's start. */
extern bool tl_fiber_sealed;

/* Frees the fiber's stack and saved state. */
void tl_backend_close(tl_fiber *fiber);
/* Frees what fibers without a store share, once the last of them is closed. */
void tl_backend_rest(void);
/* Adds the spans of the fiber's stack and saved state. */
void tl_backend_list(const tl_fiber *fiber, tl_spans *spans);
/* The lowest address of its stack that a fiber with a store may have used. */
const char *tl_backend_deepest(const tl_fiber *fiber);

/* Calls `fn(arg)`, which may not suspend. Asyncify leaves the callers of this function alone. */
void tl_backend_call_sealed(tl_fn *fn, void *arg);

#endif
