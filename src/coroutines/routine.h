/*
 * Runs C coroutines. One that the host started has a handle there: it ends with a notice, and the host then removes
 * its entry. One that C started is a child of another, and leaves no trace. While a coroutine is in tl_await, the host
 * may give it children of the host's own.
 */
#ifndef TL_COROUTINES_ROUTINE_H
#define TL_COROUTINES_ROUTINE_H

#include "coroutines/interval.h"
#include "coroutines/manager.h"
#include "fiber/call.h"

/* Each start inside a start is a trip through the host, whose own stack must not run out in our bookkeeping. */
enum { TL_DEEPEST_NESTED_START = 256 };

/* What only some coroutines need, so that the others pay nothing for it. */
typedef struct tl_extras {
    struct tl_signals *signals;
    tl_interval interval;
    uint32_t first_to_end;   /* The generation of the child that won its tl_race. */
    uint32_t steps_at_await; /* As its last tl_await ended. */
} tl_extras;

typedef struct tl_routine {
    tl_invocation call; /* First, so that the current call is the current routine. */
    uint32_t slot;
    uint32_t generation; /* That of its id. */
    uint32_t steps;
    uint16_t size; /* With `arguments`. */
    bool has_handle : 1;
    bool is_observed : 1; /* Posts a notice at each wait. */
    bool has_returned : 1;
    bool awaits_signal : 1;
    bool is_polling : 1; /* Its tl_wait_until has asked, and been refused. */
    bool is_joining : 1; /* Waits for the first of its joined children to end. */
    bool is_joined : 1;
    bool is_awaiting : 1;        /* The host decides when it goes on. */
    bool is_beginning_await : 1; /* It has yet to suspend for that. */
    bool is_mirrored : 1;        /* A child that the host keeps a record of. */
    tl_error error;
    const char *name;
    tl_argument arguments[];
} tl_routine;

/* The running C coroutine. Anywhere else it fails, with `complaint`. */
tl_routine *tl_routine_current(const char *complaint);
/* The slot of the routine's handle: its own, or its nearest ancestor's. */
uint32_t tl_routine_handle(const tl_routine *routine);
bool tl_routine_is_stopping(const tl_routine *routine);
/* NULL if it has none. */
tl_extras *tl_routine_find_extras(const tl_routine *routine);
/* Makes them on first use. NULL if there is no memory. */
tl_extras *tl_routine_extras(tl_routine *routine);

/* Gives an entry its C function. Takes over the arguments, even when it fails for lack of memory. */
bool tl_routine_attach(tl_coroutines *manager, uint32_t slot, const tl_internal_native *definition,
                       tl_argument *arguments, uint32_t argument_count, size_t stack_size);
/* Adds a child that has yet to run. 0 if there is no room. */
uint32_t tl_routine_add_child(const tl_routine *parent, const tl_coroutine_def *def);

/* Runs a C coroutine now, up to its next wait. This is also how the host ends a tl_await. */
void tl_routine_resume(tl_coroutines *manager, uint32_t slot);
/* Ends one, with its descendants: now, or if any of them is running, as soon as that waits. */
void tl_routine_stop(tl_coroutines *manager, uint32_t slot);

/*
 * Runs the C coroutines of the tick that has begun. True if it paused for an urgent notice: take the notices and call
 * it again. Afterwards `cursor` is at the first generator.
 */
bool tl_routine_run_due(tl_coroutines *manager);

/* The next child that `parent` waits for in tl_join or tl_race, after `previous` or from 0. 0 at the end. */
uint32_t tl_routine_next_joined(const tl_coroutines *manager, uint32_t parent, uint32_t previous);

/* What a child that C started runs. */
tl_fn *tl_routine_child_function(const tl_routine *child);
/* Adds the spans of one that is not running. */
void tl_routine_list(tl_routine *routine, tl_spans *spans);

/* Frees every C coroutine of a manager without running its deferred calls. */
void tl_routine_drop_all(tl_coroutines *manager);

#endif
