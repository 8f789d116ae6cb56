/* One manager's state, and the family tree of its coroutines. Coroutines are named by slot; 0 is none. */
#ifndef TL_COROUTINES_MANAGER_H
#define TL_COROUTINES_MANAGER_H

#include <tickloom/coroutine.h>

#include "core/lender.h"
#include "coroutines/run_list.h"
#include "coroutines/sleep_queue.h"

enum { TL_PHASE_COUNT = 4, TL_NOT_TICKING = TL_PHASE_COUNT };

/* So that a runaway loop of starts is refused before a JavaScript heap of 1 GB is full. */
enum { TL_MAX_COROUTINES = 1 << 20 };

/* Each phase's scaled clock has the phase's number. These two more run in Update. */
enum { TL_CLOCK_REALTIME = TL_PHASE_COUNT, TL_CLOCK_FRAMES, TL_CLOCK_COUNT };

typedef struct tl_coroutines {
    /* JavaScript reads these four. */
    tl_run_list *walked; /* The list of the running tick. */
    uint32_t cursor;     /* Its next key. */
    uint32_t live;
    uint32_t notice_count;

    tl_entry *entries;
    tl_key *scratch;
    uint32_t slot_count, capacity, first_free;
    uint64_t next_order;

    /*
     * The slots of C coroutines that have only C above them, which are the ones that a rewind brings back. Their ids
     * are made of their numbers and of this count of their starts, so that what generators do changes no id.
     */
    tl_lender numbered;
    uint32_t last_generation;
    struct tl_store *store; /* Their memory, once a timeline tracks the manager. */
    struct tl_mark *mark;   /* From then on too: the one that is on its way to or from the host. */

    tl_run_list lists[TL_PHASE_COUNT];
    tl_sleep_queue clocks[TL_CLOCK_COUNT];
    uint32_t phase, tick_number;
    double delta;
    bool has_one_phase;

    /* Those with an order from here on started in this frame. The maximum, until a frame has been announced. */
    uint64_t first_order_of_frame;
    uint32_t *held;
    uint32_t held_count, held_capacity;

    struct tl_notice *notices;
    uint32_t notices_taken, notice_capacity;
    bool has_urgent_notice;
} tl_coroutines;

/* NULL if there is no memory. With one phase, every wait ends in Update. */
tl_coroutines *tl_coroutines_create(bool has_one_phase);
/* Close its C coroutines first, and then untrack it. */
void tl_coroutines_destroy(tl_coroutines *manager);

/* Adds a coroutine that waits for nothing yet, as the last child of `parent`. 0 if there is no room. */
uint32_t tl_coroutines_add(tl_coroutines *manager, uint32_t parent, bool is_generator);
/* The same for a child that C starts. */
uint32_t tl_coroutines_add_child(tl_coroutines *manager, uint32_t parent);
/* Removes a coroutine that has no children left. */
void tl_coroutines_remove(tl_coroutines *manager, uint32_t slot);
/* Gives back the memory of an empty manager that is between ticks, unless a mark may need it. */
void tl_coroutines_trim(tl_coroutines *manager);

/* Makes an entry the last child of its `parent`, and takes it out of its parent's children. */
void tl_coroutines_link(tl_entry *entries, uint32_t slot);
void tl_coroutines_unlink(tl_entry *entries, uint32_t slot);
/* The slot after `slot` in a walk of the tree under `root`, parents first; 0 at the end. */
uint32_t tl_coroutines_next_in_tree(const tl_entry *entries, uint32_t root, uint32_t slot);

/* Takes a coroutine and its descendants off the schedule for good. */
void tl_coroutines_halt(tl_coroutines *manager, uint32_t slot);
/* Pauses or resumes a coroutine with its descendants. False if memory ran out: some stay paused until a retry. */
bool tl_coroutines_set_paused(tl_coroutines *manager, uint32_t slot, bool is_paused);

#endif
