/* The layout of the end of linear memory. */
#ifndef TL_WASM_MEMORY_H
#define TL_WASM_MEMORY_H

#include <stdint.h>

enum {
    TL_PAGE_BYTES = 65536,
    /* Asyncify writes before it checks for room. In the last bytes of memory, too much traps and harms nothing. */
    TL_UNWIND_BYTES = 65536,
};

static inline uintptr_t tl_memory_end(void) { return __builtin_wasm_memory_size(0) * TL_PAGE_BYTES; }

#endif
