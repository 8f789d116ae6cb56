/* The module's malloc: Emscripten's allocator, with exact counts and control over how memory grows. */
#include <emscripten/emmalloc.h>
#include <errno.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#include "core/export.h"
#include "core/hash.h"
#include "wasm/heap.h"
#include "wasm/memory.h"

/* Stands just before each block. */
typedef struct header {
    uint32_t size;        /* As requested. The allocator's own sizes depend on its history. */
    uint32_t offset : 31; /* From the start of the allocator's block to ours. */
    uint32_t is_games : 1;
} header;

static size_t bytes_in_use;
static uint32_t allocations;
/* Tells one set of the game's own blocks from another, and is 0 for none. */
static uint32_t game_fingerprint;
/* Set while a game holds views of memory, which growth would empty. */
static bool is_size_fixed;

extern char heap_base[] __asm__("__heap_base");

TL_HOST(grown) void host_memory_grown(void);

TL_EXPORT(memory_in_use) size_t tl_memory_in_use(void) { return bytes_in_use; }
TL_EXPORT(allocation_count) uint32_t tl_allocation_count(void) { return allocations; }
TL_EXPORT(game_heap_fingerprint) uint32_t tl_game_heap_fingerprint(void) { return game_fingerprint; }

static header *header_of(void *block) { return (header *)block - 1; }

static void toggle_fingerprint(void *block) { game_fingerprint ^= (uint32_t)tl_hash_add(0, (uintptr_t)block); }

void *tl_heap_give_to_game(void *block) {
    if (!block) return NULL;
    header_of(block)->is_games = true;
    toggle_fingerprint(block);
    return block;
}

static void strike_off(void *block) {
    bytes_in_use -= header_of(block)->size + sizeof(header);
    if (header_of(block)->is_games) toggle_fingerprint(block);
}

static void *record(char *start, size_t offset, size_t size) {
    if (!start) return NULL;
    *header_of(start + offset) = (header){.size = size, .offset = offset};
    bytes_in_use += size + sizeof(header);
    allocations++;
    return start + offset;
}

void *memalign(size_t alignment, size_t size) {
    if (size > INT32_MAX || alignment > INT32_MAX) return NULL;
    size_t offset = alignment > sizeof(header) ? alignment : sizeof(header);
    return record(emmalloc_memalign(offset, offset + size), offset, size);
}

TL_EXPORT(malloc) void *malloc(size_t size) { return memalign(sizeof(header), size); }

TL_EXPORT(free) void free(void *block) {
    if (!block) return;
    strike_off(block);
    emmalloc_free((char *)block - header_of(block)->offset);
}

/* Not through emmalloc's own realloc, which would hand its block to our free. */
void *realloc(void *block, size_t size) {
    if (!block) return malloc(size);
    if (size > INT32_MAX) return NULL;
    header old = *header_of(block);
    char *start = emmalloc_realloc_try((char *)block - old.offset, old.offset + size);
    if (start) {
        strike_off(block);
        return record(start, old.offset, size);
    }
    void *moved = malloc(size);
    if (!moved) return NULL;
    __builtin_memcpy(moved, block, old.size < size ? old.size : size);
    free(block);
    return moved;
}

void *calloc(size_t count, size_t size) {
    size_t bytes = 0;
    void *block = __builtin_mul_overflow(count, size, &bytes) ? NULL : malloc(bytes);
    return block ? __builtin_memset(block, 0, bytes) : NULL;
}

void *aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }

int posix_memalign(void **block, size_t alignment, size_t size) {
    *block = memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}

size_t malloc_usable_size(void *block) { return block ? header_of(block)->size : 0; }

/* The linker sends sbrk's two questions here, so that the heap never reaches the unwind area. */
size_t heap_size(void) __asm__("__wrap_emscripten_get_heap_size");
int resize_heap(size_t size) __asm__("__wrap_emscripten_resize_heap");

size_t heap_size(void) { return tl_memory_end() - TL_UNWIND_BYTES; }

int resize_heap(size_t size) {
    if (is_size_fixed) return 0;
    size_t needed = (size - heap_size() - 1) / TL_PAGE_BYTES + 1;
    /* Each growth renews JavaScript's views, so grow by a quarter while there is room to. */
    size_t generous = needed + __builtin_wasm_memory_size(0) / 4;
    if (__builtin_wasm_memory_grow(0, generous) == SIZE_MAX && __builtin_wasm_memory_grow(0, needed) == SIZE_MAX) {
        return 0;
    }
    host_memory_grown();
    return 1;
}

/* Makes room for `spare` bytes beyond those in use, or as much of that as there is, and then lets memory grow no more.
 */
TL_EXPORT(memory_fix) void tl_memory_fix(size_t spare) {
    size_t wanted = bytes_in_use + spare;
    size_t room = heap_size() - (uintptr_t)heap_base;
    size_t pages = wanted > room ? (wanted - room - 1) / TL_PAGE_BYTES + 1 : 0;
    /* Asks for less after each refusal. */
    for (size_t step = pages; step > 0 && pages > 0;) {
        if (step <= pages && __builtin_wasm_memory_grow(0, step) != SIZE_MAX) pages -= step;
        else step /= 2;
    }
    host_memory_grown();
    is_size_fixed = true;
}

TL_EXPORT(memory_unfix) void tl_memory_unfix(void) { is_size_fixed = false; }
