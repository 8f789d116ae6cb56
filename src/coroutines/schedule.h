/* When each coroutine is next due. */
#ifndef TL_COROUTINES_SCHEDULE_H
#define TL_COROUTINES_SCHEDULE_H

#include "coroutines/manager.h"

/*
 * Makes a coroutine due once `duration` has passed on a clock, and at every tick of that clock's phase from then
 * on, until it is told otherwise. False, with no change, if there is no memory.
 */
bool tl_coroutines_wait(tl_coroutines *manager, uint32_t slot, uint32_t clock, double duration);
/* Leaves a coroutine waiting for no tick. */
void tl_coroutines_unschedule(tl_coroutines *manager, uint32_t slot);
/* Makes room for every slot to be in any list or queue. False if there is no memory. */
bool tl_coroutines_reserve_all(tl_coroutines *manager);
/* Puts an entry that is in no list or queue where its `place`, `clock` and `time` say. The caller has made room. */
void tl_coroutines_put_back(tl_coroutines *manager, uint32_t slot);
/* What is left of a coroutine's wait, on its clock. */
double tl_coroutines_remaining(const tl_coroutines *manager, uint32_t slot);
/* By how much this tick overshot the sleep that it ended, if any. The next wait no longer makes up for it. */
double tl_coroutines_take_overshoot(tl_coroutines *manager, uint32_t slot);

/* Pause and resume one coroutine. Thawing is false, with no change, if there is no memory. */
void tl_coroutines_freeze(tl_coroutines *manager, uint32_t slot);
bool tl_coroutines_thaw(tl_coroutines *manager, uint32_t slot);

/* Announces that the game's frame has changed. A manager that never hears this holds nobody back. */
void tl_coroutines_begin_frame(tl_coroutines *manager);

/* Advances the phase's clocks and leaves all that is due in `walked`. Allocates nothing. */
void tl_coroutines_begin_tick(tl_coroutines *manager, tl_phase phase, double delta, double time_scale);
void tl_coroutines_end_tick(tl_coroutines *manager);

/* Whether a wait for the next Update would change nothing, as it does not for most yields. */
static inline bool tl_coroutines_stays_due(const tl_coroutines *manager, const tl_entry *entry) {
    return entry->place == TL_PLACE_DUE && entry->clock == TL_CLOCK_FRAMES && manager->phase == TL_PHASE_UPDATE;
}

#endif
