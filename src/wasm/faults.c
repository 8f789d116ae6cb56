/* Linked into games' modules only: what `assert` and the compiler's checks for NULL call when they fail. */
#include <stdint.h>

#include "core/export.h"

/* The host joins the message, since the fiber may have too little stack left for printf. */
TL_HOST(fail_at) _Noreturn void host_fail_at(const char *what, const char *detail, const char *file, uint32_t line);

/* What clang passes to its sanitizer's handlers. */
typedef struct source_location {
    const char *file;
    uint32_t line, column;
} source_location;

typedef struct checked_access {
    source_location location;
    const void *type;
    uint8_t log_alignment, kind;
} checked_access;

enum { ACCESS_LOAD, ACCESS_STORE };

_Noreturn void fail_assert(const char *expression, const char *file, int line,
                           const char *function) __asm__("__assert_fail");
_Noreturn void fail_access(const checked_access *access,
                           uintptr_t address) __asm__("__ubsan_handle_type_mismatch_v1_abort");
_Noreturn void fail_offset(const source_location *location, uintptr_t base,
                           uintptr_t result) __asm__("__ubsan_handle_pointer_overflow_abort");
_Noreturn void fail_null_argument(const source_location *location) __asm__("__ubsan_handle_nonnull_arg_abort");

void fail_assert(const char *expression, const char *file, int line, const char *function) {
    (void)function;
    host_fail_at("assertion failed: ", expression, file, (uint32_t)line);
}

void fail_access(const checked_access *access, uintptr_t address) {
    (void)address;
    const char *what = access->kind == ACCESS_LOAD ? "read" : access->kind == ACCESS_STORE ? "write" : "access";
    host_fail_at(what, " through a NULL pointer", access->location.file, access->location.line);
}

/* `items[5]` reaches no address 0 when `items` is NULL, so it is the indexing that is checked. */
void fail_offset(const source_location *location, uintptr_t base, uintptr_t result) {
    (void)result;
    host_fail_at("index ", base ? "past the ends of memory" : "into a NULL pointer", location->file, location->line);
}

void fail_null_argument(const source_location *location) {
    host_fail_at("NULL pointer passed to a function that uses it", "", location->file, location->line);
}

/* For checked/string.h. */
_Noreturn void tl_internal_fail_null(const char *function, const char *file, int line);

void tl_internal_fail_null(const char *function, const char *file, int line) {
    host_fail_at("NULL pointer passed to ", function, file, (uint32_t)line);
}
