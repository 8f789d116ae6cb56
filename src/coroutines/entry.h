/* What the scheduler knows of one coroutine, be it a generator or a C function. */
#ifndef TL_COROUTINES_ENTRY_H
#define TL_COROUTINES_ENTRY_H

#include <stdbool.h>
#include <stdint.h>

/* From the top: one bit that is set for generators, so that C runs first; the order of starting; the slot. */
typedef uint64_t tl_key;

enum { TL_SLOT_BITS = 24, TL_SLOT_MASK = (1 << TL_SLOT_BITS) - 1 };
#define TL_KEY_GENERATOR ((tl_key)1 << 63)

static inline uint32_t tl_key_slot(tl_key key) { return (uint32_t)key & TL_SLOT_MASK; }
static inline uint64_t tl_key_order(tl_key key) { return (key & ~TL_KEY_GENERATOR) >> TL_SLOT_BITS; }

typedef enum tl_place {
    TL_PLACE_NONE,   /* Waits for something other than a tick. */
    TL_PLACE_DUE,    /* In its phase's run list. */
    TL_PLACE_ASLEEP, /* In its clock's sleep queue; `time` is the deadline. */
    TL_PLACE_HELD,   /* Sits out this frame's Update; `time` is what remains. */
    TL_PLACE_FROZEN, /* Paused; `time` is what remains. */
} tl_place;

typedef struct tl_entry {
    tl_key key;                 /* 0 in a free slot. */
    struct tl_routine *routine; /* A C coroutine's, until it ends. */
    uint32_t position;          /* In the list or queue that `place` names; in a free slot, the next free one. */
    double time;
    uint32_t woken_in; /* The tick that ended its sleep, while the overshoot may still be made up for. */
    uint32_t parent, first_child;
    uint32_t next_sibling, previous_sibling; /* A ring. */
    uint32_t place : 3, clock : 3;
    uint32_t is_stopping : 1;
    uint32_t is_self_paused : 1; /* By its own handle. */
    uint32_t is_paused : 1;      /* By its own handle or an ancestor's. */
    uint32_t number : 23;        /* Of a slot in `numbered`, even while it is free: its place there, from 1. */
} tl_entry;

#endif
