#include "physics/index/id_list.h"

#include <stdlib.h>

/* Most searches find a handful, which an insertion sort orders much faster than qsort's calls. */
enum { FEW_IDS = 48 };

static int compare_ids(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

void tl_id_list_sort(tl_id_list *list) {
    uint32_t *ids = list->ids;
    if (list->count > FEW_IDS) {
        qsort(ids, list->count, sizeof *ids, compare_ids);
        return;
    }
    for (uint32_t i = 1; i < list->count; i++) {
        uint32_t id = ids[i];
        uint32_t at = i;
        for (; at > 0 && ids[at - 1] > id; at--) ids[at] = ids[at - 1];
        ids[at] = id;
    }
}
