#include "physics/index/id_list.h"

/* Most searches find a handful, for which this is an insertion sort. Not qsort: Asyncify would instrument its callers.
 */
void tl_id_list_sort(tl_id_list *list) {
    uint32_t *ids = list->ids;
    for (uint32_t gap = list->count / 8 + 1; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (uint32_t i = gap; i < list->count; i++) {
            uint32_t id = ids[i];
            uint32_t at = i;
            for (; at >= gap && ids[at - gap] > id; at -= gap) ids[at] = ids[at - gap];
            ids[at] = id;
        }
    }
}
