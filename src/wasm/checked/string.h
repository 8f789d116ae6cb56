/* Stands before libc's <string.h> in a game's build. libc is compiled without checks for NULL, so its callers check. */
#ifndef TL_WASM_CHECKED_STRING_H
#define TL_WASM_CHECKED_STRING_H

#include_next <string.h>

#define TL_INTERNAL_NOT_NULL(function) __typeof__(function) function __attribute__((nonnull))

TL_INTERNAL_NOT_NULL(strcat);
TL_INTERNAL_NOT_NULL(strchr);
TL_INTERNAL_NOT_NULL(strcmp);
TL_INTERNAL_NOT_NULL(strcpy);
TL_INTERNAL_NOT_NULL(strlen);
TL_INTERNAL_NOT_NULL(strncat);
TL_INTERNAL_NOT_NULL(strncmp);
TL_INTERNAL_NOT_NULL(strncpy);
TL_INTERNAL_NOT_NULL(strrchr);
TL_INTERNAL_NOT_NULL(strstr);

_Noreturn void tl_internal_fail_null(const char *function, const char *file, int line);

/* These may be given NULL with a size of 0, as an empty array often is, so the attribute would be too strict. */
#define TL_INTERNAL_CHECKED(result, function, first_type, second_type, has_null) \
    static inline result tl_internal_##function(first_type first, second_type second, size_t size, const char *file, \
                                                int line) { \
        if (size && (has_null)) tl_internal_fail_null(#function, file, line); \
        return function(first, second, size); \
    }

TL_INTERNAL_CHECKED(int, memcmp, const void *, const void *, !first || !second)
TL_INTERNAL_CHECKED(void *, memcpy, void *, const void *, !first || !second)
TL_INTERNAL_CHECKED(void *, memmove, void *, const void *, !first || !second)
TL_INTERNAL_CHECKED(void *, memset, void *, int, !first)

#define memcmp(...) tl_internal_memcmp(__VA_ARGS__, __FILE_NAME__, __LINE__)
#define memcpy(...) tl_internal_memcpy(__VA_ARGS__, __FILE_NAME__, __LINE__)
#define memmove(...) tl_internal_memmove(__VA_ARGS__, __FILE_NAME__, __LINE__)
#define memset(...) tl_internal_memset(__VA_ARGS__, __FILE_NAME__, __LINE__)

#endif
