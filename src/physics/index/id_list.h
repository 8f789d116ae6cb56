/* What a search of an index finds. Kept from one search to the next, it soon stops allocating. */
#ifndef TICKLOOM_PHYSICS_ID_LIST_H
#define TICKLOOM_PHYSICS_ID_LIST_H

#include "core/array.h"

/* All zero is empty. Its owner frees `ids`. */
typedef struct tl_id_list {
    uint32_t *ids;
    uint32_t count, capacity;
} tl_id_list;

/* Returns false when memory runs out. */
static inline bool tl_id_list_add(tl_id_list *list, uint32_t id) {
    if (!TL_RESERVE(list->ids, list->capacity, list->count + 1)) return false;
    list->ids[list->count++] = id;
    return true;
}

/* Puts the ids in rising order, so that what follows does not depend on how an index was filled. */
void tl_id_list_sort(tl_id_list *list);

#endif
