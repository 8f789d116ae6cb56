/* The coroutines that are due at every tick of one phase, as keys that sort in running order. */
#ifndef TL_COROUTINES_RUN_LIST_H
#define TL_COROUTINES_RUN_LIST_H

#include "coroutines/entry.h"

/*
 * A tick walks the first `sorted` keys. So that it can, a key that leaves them only loses its slot bits, and one
 * that arrives goes after them. A list that nobody has joined or left costs nothing to prepare.
 */
typedef struct tl_run_list {
    tl_key *keys;
    uint32_t sorted, count, capacity;
    uint32_t holes;
} tl_run_list;

/* The caller has made room for one more key. */
void tl_run_list_add(tl_run_list *list, tl_entry *entry);
void tl_run_list_remove(tl_run_list *list, tl_entry *entries, const tl_entry *entry);
/* Closes the holes and sorts the arrivals in. `scratch` has room for a key of every entry. */
void tl_run_list_prepare(tl_run_list *list, tl_entry *entries, tl_key *scratch);

#endif
