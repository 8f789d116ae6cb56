/* What the module's malloc offers beyond the standard's. */
#ifndef TL_WASM_HEAP_H
#define TL_WASM_HEAP_H

/* Counts a new block, if it is not NULL, among the game's own until it is freed. Returns it. */
void *tl_heap_give_to_game(void *block);

#endif
