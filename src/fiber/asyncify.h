/* For the bindings: a game's import may call back into the module, which needs more stack than a fiber has. */
#ifndef TL_FIBER_ASYNCIFY_H
#define TL_FIBER_ASYNCIFY_H

#include <stdint.h>

/* Moves to the main stack and forbids suspension. Returns what tl_fiber_reenter needs to undo that. */
uintptr_t tl_fiber_step_out(void);
void tl_fiber_reenter(uintptr_t state);

#endif
