/*
 * Runs C coroutines. One that the host started has a handle there: it ends with a notice, and the host then removes
 * its entry. One that C started is a child of another, and leaves no trace.
 */
#ifndef TL_COROUTINES_ROUTINE_H
#define TL_COROUTINES_ROUTINE_H

#include "coroutines/interval.h"
#include "coroutines/manager.h"
#include "fiber/call.h"

/* What only some coroutines need, so that the others pay nothing for it. */
typedef struct tl_extras {
    struct tl_signals *signals;
    tl_interval interval;
} tl_extras;

typedef struct tl_routine {
    tl_call call; /* First, so that the current call is the current routine. */
    uint32_t slot;
    uint32_t steps;
    bool is_observed : 1; /* Posts a notice at each wait. */
    bool has_returned : 1;
    bool awaits_signal : 1;
    bool is_polling : 1;            /* Its tl_wait_until has asked, and been refused. */
    uint32_t joined : TL_SLOT_BITS; /* The child that it waits for. */
    tl_error error;
    const char *name;
    tl_extras *extras;
    tl_argument arguments[];
} tl_routine;

/* The running C coroutine. Anywhere else it fails, with `complaint`. */
tl_routine *tl_routine_current(const char *complaint);
/* The slot of the routine's handle: its own, or its nearest ancestor's. */
uint32_t tl_routine_handle(const tl_routine *routine);
/* Makes them on first use. NULL if there is no memory. */
tl_extras *tl_routine_extras(tl_routine *routine);

/* Gives an entry its C function. Takes over the arguments, even when it fails for lack of memory. */
bool tl_routine_attach(tl_coroutines *manager, uint32_t slot, const tl_internal_native *definition,
                       tl_argument *arguments, uint32_t argument_count, size_t stack_size);
/* Adds a child that has yet to run. 0 if there is no room. */
uint32_t tl_routine_add_child(const tl_routine *parent, const tl_coroutine_def *def);

/* Runs a C coroutine now, up to its next wait. */
void tl_routine_resume(tl_coroutines *manager, uint32_t slot);
/* Ends one, with its descendants: now, or if any of them is running, as soon as that waits. */
void tl_routine_stop(tl_coroutines *manager, uint32_t slot);

/*
 * Runs the C coroutines of the tick that has begun. True if it paused for an urgent notice: take the notices and call
 * it again. Afterwards `cursor` is at the first generator.
 */
bool tl_routine_run_due(tl_coroutines *manager);

/* Frees every C coroutine of a manager without running its deferred calls. */
void tl_routine_drop_all(tl_coroutines *manager);

#endif
