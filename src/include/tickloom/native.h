/** What C coroutines and jobs share: their arguments, clean-up, failure and imports. */
#ifndef TICKLOOM_NATIVE_H
#define TICKLOOM_NATIVE_H

#ifdef __cplusplus
#error "tickloom supports only C: a stopped coroutine would run no destructor"
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef void tl_fn(void *arg);

/** How many arguments `native()` was given after the name. */
int tl_arg_count(void);
/** The number at `index`, counting from 0. A missing argument, or one of another kind, ends the caller. */
double tl_arg(int index);
/** The string at `index`, as UTF-8. Valid until the caller ends. */
const char *tl_arg_string(int index);

/**
 * The typed array or NativeArray at `index`. `length` receives its number of elements, and may be NULL.
 * The pointer is valid until the caller ends. An array of another element type ends the caller.
 */
int8_t *tl_arg_i8(int index, size_t *length);
uint8_t *tl_arg_u8(int index, size_t *length);
int16_t *tl_arg_i16(int index, size_t *length);
uint16_t *tl_arg_u16(int index, size_t *length);
int32_t *tl_arg_i32(int index, size_t *length);
uint32_t *tl_arg_u32(int index, size_t *length);
float *tl_arg_f32(int index, size_t *length);
double *tl_arg_f64(int index, size_t *length);

/** Zeroed memory that is freed when the caller ends, after its deferred calls. Never NULL: a shortage ends the caller.
 */
__attribute__((returns_nonnull)) void *tl_alloc(size_t bytes);

/** Ends the running coroutine or job with an Error of this message. Its deferred calls run. */
_Noreturn void tl_fail(const char *message);

/** Calls `fn(arg)` when the enclosing block ends, or when the caller stops or fails in it. `fn` may not wait. */
#define TL_DEFER(fn, arg) \
    __attribute__((cleanup(tl_internal_defer_end), unused)) char TL_INTERNAL_JOIN(tl_deferred_, __COUNTER__) = \
        tl_internal_defer(fn, arg)

/** Stands after a global or static variable, outside any function. `nativeGlobal(name)` then lets a timeline rewind it.
 */
#define TL_GLOBAL(name) \
    const tl_internal_global *tl_global_##name(void); \
    TL_INTERNAL_EXPORT("global__" #name) const tl_internal_global *tl_global_##name(void) { \
        static const tl_internal_global definition = {&(name), sizeof(name)}; \
        return &definition; \
    } \
    const tl_internal_global *tl_global_##name(void)

#ifdef __wasm__
/** Stands before a function's declaration: its body is `imports[name]` of `init({ module, imports })`. */
#define TL_IMPORT(name) __attribute__((import_module("game"), import_name(#name)))
#define TL_INTERNAL_EXPORT(name) __attribute__((export_name(name)))
#else
#define TL_IMPORT(name)
#define TL_INTERNAL_EXPORT(name)
#endif

/* What follows serves the macros. Names with `internal` in them may change in any release. */

typedef struct tl_internal_native {
    const char *name;
    double (*body)(void *unused);
} tl_internal_native;

typedef struct tl_internal_global {
    void *address;
    size_t size;
} tl_internal_global;

#define TL_INTERNAL_NATIVE(name) \
    static double tl_body_of_##name(void *); \
    const tl_internal_native *tl_native_##name(void); \
    TL_INTERNAL_EXPORT("native__" #name) const tl_internal_native *tl_native_##name(void) { \
        static const tl_internal_native definition = {#name, tl_body_of_##name}; \
        return &definition; \
    } \
    static double tl_body_of_##name(__attribute__((unused)) void *tl_unused)

#define TL_INTERNAL_JOIN(a, b) TL_INTERNAL_PASTE(a, b)
#define TL_INTERNAL_PASTE(a, b) a##b

char tl_internal_defer(tl_fn *fn, void *arg);
void tl_internal_undefer(void);
/* Inline, so that the marker's address goes nowhere and the caller needs no stack for it. */
__attribute__((unused)) static inline void tl_internal_defer_end(const char *marker) {
    (void)marker;
    tl_internal_undefer();
}

#endif
