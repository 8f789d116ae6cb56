/*
 * What scripts ask of JavaScript: web/runtime/calls.ts. Any of these may run the game's code, which may call back in,
 * and may end the caller with an error. Each has a weak definition, so that a C test can bring a host of its own.
 */
#ifndef TL_FIBER_HOST_H
#define TL_FIBER_HOST_H

#include <tickloom/script.h>

#include "fiber/call.h"

/* Calls the game. Gives a number, or with an `owner` the id of a ref that is the owner's. */
double tl_host_call(const tl_invocation *owner, TL_INTERNAL_PARAMETERS);

/*
 * Calls the game, and has the coroutine in `slot` wait for the result. `handle` is the slot that the host knows it
 * by, or its ancestor. The wait ends with tl_routine_resume, which may come before this returns.
 */
void tl_host_await(uint32_t slot, uint32_t handle, bool has_waited_between, TL_INTERNAL_PARAMETERS);
/* What the wait gave, as for tl_host_call. */
double tl_host_take_result(uint32_t slot, const tl_invocation *owner, const char *name);
/*
 * For a coroutine that is ending: stops what it waits for. False if part of that is running; the host then calls
 * tl_routine_stop once it has ended.
 */
bool tl_host_abandon(uint32_t slot);

/* A ref's text, which the host keeps in a block of the ref's owner. */
const char *tl_host_ref_string(double id);
/* Drops a ref. Gives the block with its text, or NULL. */
void *tl_host_release(double id);
/* Drops the refs of an owner that has ended. Never fails, and runs none of the game's code. */
void tl_host_release_all(const tl_invocation *owner);

#endif
