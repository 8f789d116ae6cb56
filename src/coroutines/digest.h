/* Hashes numbered coroutines, so that two runs that went the same way agree wherever their memory lies. */
#ifndef TL_COROUTINES_DIGEST_H
#define TL_COROUTINES_DIGEST_H

#include "coroutines/marks.h"

/* One coroutine with all the children that C started under it. */
typedef struct tl_digest {
    uint64_t waits; /* Their ids, family tree and places in the schedule. */
    uint64_t spans[TL_SPAN_KINDS];
} tl_digest;

/* The clocks, and what decides the next ids. */
uint64_t tl_digest_manager(const tl_coroutines *manager);
/* `ref_word` is the upper half of the manager's refs. False if there is no memory. */
bool tl_digest_family(tl_coroutines *manager, uint32_t root, uint32_t ref_word, tl_digest *out);

#endif
