/* What a game's own C gets for malloc and its kin: see game_heap.h. */
#include <stdlib.h>

#include "core/export.h"
#include "core/hash.h"

/* Tells one set of live blocks from another, and is 0 for none. */
static uint32_t fingerprint;

TL_EXPORT(game_heap_fingerprint) uint32_t tl_game_heap_fingerprint(void) { return fingerprint; }

static void *toggle(void *block) {
    if (block) fingerprint ^= (uint32_t)tl_hash_add(0, (uintptr_t)block);
    return block;
}

void *tl_game_malloc(size_t size) { return toggle(malloc(size)); }
void *tl_game_calloc(size_t count, size_t size) { return toggle(calloc(count, size)); }
void *tl_game_aligned_alloc(size_t alignment, size_t size) { return toggle(aligned_alloc(alignment, size)); }
void tl_game_free(void *block) { free(toggle(block)); }

void *tl_game_realloc(void *block, size_t size) {
    void *moved = realloc(toggle(block), size);
    toggle(moved ? moved : block);
    return moved;
}
