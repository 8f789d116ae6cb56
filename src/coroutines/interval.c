#include "coroutines/interval.h"

#include <math.h>

#include "coroutines/schedule.h"

/* Where a shorter period finds that the rest covers it already, some time must still pass. */
static const double SHORTEST_SLEEP = 2 * TL_TIME_TOLERANCE;

static double sleep_of(const tl_interval *interval) { return fmax(interval->period - interval->rest, SHORTEST_SLEEP); }

bool tl_interval_wait(tl_coroutines *manager, uint32_t slot, uint32_t clock, const tl_interval *interval) {
    return tl_coroutines_wait(manager, slot, clock, sleep_of(interval));
}

double tl_interval_count(tl_coroutines *manager, uint32_t slot, tl_interval *interval) {
    double elapsed = interval->rest + sleep_of(interval) + tl_coroutines_take_overshoot(manager, slot);
    double periods = fmax(floor((elapsed + TL_TIME_TOLERANCE) / interval->period), 1);
    interval->rest = fmin(fmax(elapsed - periods * interval->period, 0), interval->period);
    return periods;
}
