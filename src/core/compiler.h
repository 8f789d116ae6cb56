/* Hints to the compiler. */
#ifndef TL_CORE_COMPILER_H
#define TL_CORE_COMPILER_H

#define TL_NOINLINE __attribute__((noinline))
/* For a helper in a hot loop that a profile shows is left as a call. */
#define TL_INLINE inline __attribute__((always_inline))
#define TL_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#endif
