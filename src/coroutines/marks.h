/*
 * Saves a manager's clocks and numbered coroutines, and puts them back. The others go on as they were, with what is
 * left of their waits. None of this may be called while a C coroutine of the manager runs, or has a notice waiting.
 */
#ifndef TL_COROUTINES_MARKS_H
#define TL_COROUTINES_MARKS_H

#include "coroutines/routine.h"

/* A mark's bytes. They hold addresses, and so serve only the manager that wrote them. */
typedef struct tl_mark {
    uint8_t *bytes;
    uint32_t size, capacity;
    tl_spans spans; /* Scratch. */
} tl_mark;

/* These two are false, with no change to the manager, if there is no memory. */
/* Gives the manager its store, once. From then on it keeps all the memory that it has ever needed. */
bool tl_marks_track(tl_coroutines *manager);
/* Writes over the manager's `mark`, which never shrinks. */
bool tl_marks_save(tl_coroutines *manager);

/* Leaves a coroutine's tl_await, for a load that is about to follow. The children that it waited for have no parent. */
void tl_marks_leave_await(tl_coroutines *manager, uint32_t slot);
/*
 * Call tl_coroutines_reserve_all first. Those that are in tl_await must be the ones that were as the mark was saved,
 * and their waits go on.
 */
void tl_marks_load(tl_coroutines *manager, const uint8_t *bytes);

/* For a manager that is about to be destroyed. */
void tl_marks_untrack(tl_coroutines *manager);

/* The numbered coroutine after `slot` under `root`, parents first; 0 at the end. */
uint32_t tl_marks_next(const tl_entry *entries, uint32_t root, uint32_t slot);
/* The coroutine with the number `index + 1`, if it is alive and has no parent; otherwise 0. */
uint32_t tl_marks_root(const tl_coroutines *manager, uint32_t index);

#endif
