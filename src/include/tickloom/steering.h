/** For a C coroutine that drives a body: the worlds and bodies that `native()` passes, and a wait for a collision. */
#ifndef TICKLOOM_STEERING_H
#define TICKLOOM_STEERING_H

#include <tickloom/physics.h>

/**
 * The world at `index`, or the world of the body there. It is borrowed until the caller ends: never destroy it.
 * If JavaScript destroys it meanwhile it is left empty, so every id is stale and every call is still safe.
 */
tl_world *tl_arg_world(int index);
/** The body at `index`. A missing argument, or one of another kind, ends the caller. */
tl_body_id tl_arg_body(int index);

/**
 * Suspends until the Update after a body, a tile or the bounds next stop this body, or are stopped by it, on one of
 * `sides`. `out_event`, which may be NULL, gets the first such collision, with this body as its `body`.
 * Returns false, at once or at the next Update, if the body is destroyed first.
 */
bool tl_wait_collision(tl_world *world, tl_body_id body, uint32_t sides, tl_event *out_event);

#endif
