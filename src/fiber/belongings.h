/* What a coroutine or job gathers as it runs, and gives back when it ends. One that gathers nothing has none. */
#ifndef TL_FIBER_BELONGINGS_H
#define TL_FIBER_BELONGINGS_H

#include "fiber/call.h"

/* Stands before each block, and links it into its owner's ring. */
typedef struct tl_block {
    _Alignas(16) struct tl_block *next;
    struct tl_block *previous;
    tl_invocation *owner;
    uint32_t size; /* With this header. */
} tl_block;

/* Ties something in a coroutine's memory to something outside, which a rewind or the coroutine's end must undo. */
typedef struct tl_tether {
    tl_fn *tie, *untie; /* Both get the tether. Tying one again that was tied before cannot fail. */
} tl_tether;

typedef struct tl_belongings {
    tl_block blocks;
    struct tl_extras *extras; /* A coroutine's, in one of the blocks. */
    tl_tether *tether;        /* That of its present wait. */
    bool has_refs;
} tl_belongings;

/* Makes them on first use. NULL if there is no memory. */
tl_belongings *tl_belongings_of(tl_invocation *owner);
/* Zeroed memory, aligned for any type, that lasts as long as its owner. NULL if there is none. */
void *tl_belongings_alloc(tl_invocation *owner, size_t bytes);
/* Frees such memory early. Does nothing for NULL. */
void tl_belongings_free(void *memory);
/* Readies the owner for a ref that the host is about to make for it, or fails. */
tl_invocation *tl_belongings_expect_ref(tl_invocation *owner);
/* Ties or unties the owner's tether, if it has one. */
void tl_belongings_tie(const tl_invocation *owner, bool is_tied);
void tl_belongings_list(const tl_invocation *owner, tl_spans *spans);
/* Frees the blocks, and drops the refs. */
void tl_belongings_release(tl_invocation *owner);

#endif
