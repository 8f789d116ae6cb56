/* Waits that count whole periods, and carry what is left over to the next. */
#ifndef TL_COROUTINES_INTERVAL_H
#define TL_COROUTINES_INTERVAL_H

#include "coroutines/manager.h"

typedef struct tl_interval {
    double period;
    double rest; /* Time that has passed, and has yet to be counted. */
} tl_interval;

/* Makes a coroutine due when the rest has grown to a period. False, with no change, if there is no memory. */
bool tl_interval_wait(tl_coroutines *manager, uint32_t slot, uint32_t clock, const tl_interval *interval);
/* In the tick that ends that wait: gives the whole periods that have passed, at least one, and keeps the new rest. */
double tl_interval_count(tl_coroutines *manager, uint32_t slot, tl_interval *interval);

#endif
