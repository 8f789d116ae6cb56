/* The values that a handle has sent to its C coroutine, oldest first. */
#ifndef TL_COROUTINES_SIGNALS_H
#define TL_COROUTINES_SIGNALS_H

#include <tickloom/status.h>

#include "coroutines/routine.h"

enum { TL_MAX_UNREAD_SIGNALS = 65536 };

/* Queues a value, and makes whoever waits for it due. Fails with TL_ERR_FULL or TL_ERR_MEMORY. */
tl_status tl_signal_send(tl_routine *routine, double value);

#endif
