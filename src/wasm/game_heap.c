/* What a game's own C gets for malloc and its kin: see game_heap.h. */
#include <stdlib.h>

#include "wasm/heap.h"

void *tl_game_malloc(size_t size) { return tl_heap_give_to_game(malloc(size)); }
void *tl_game_calloc(size_t count, size_t size) { return tl_heap_give_to_game(calloc(count, size)); }
void *tl_game_aligned_alloc(size_t alignment, size_t size) {
    return tl_heap_give_to_game(aligned_alloc(alignment, size));
}
void *tl_game_realloc(void *block, size_t size) { return tl_heap_give_to_game(realloc(block, size)); }
