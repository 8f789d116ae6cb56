#include "physics/solver/turns.h"

#include <stdbool.h>

static inline bool is_sooner(const tl_turn *a, const tl_turn *b) {
    if (a->time != b->time) return a->time < b->time;
    return a->place != b->place ? a->place < b->place : a->index < b->index;
}

/* Shell's sort. Not qsort, whose function pointer would have Asyncify instrument every caller. */
void tl_sort_turns(tl_turn *turns, uint32_t count) {
    for (uint32_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap / 9 * 4 + 1 + gap % 9 / 3;
        for (uint32_t i = gap; i < count; i++) {
            tl_turn turn = turns[i];
            uint32_t at = i;
            for (; at >= gap && is_sooner(&turn, &turns[at - gap]); at -= gap) turns[at] = turns[at - gap];
            turns[at] = turn;
        }
    }
}
