/**
 * Talking to the game: its objects, its functions, and whatever a generator can wait for.
 *
 * All but the awaits also work in a job, and in a deferred call. Misuse, and an error that the game's function throws,
 * end the caller with that error.
 */
#ifndef TICKLOOM_SCRIPT_H
#define TICKLOOM_SCRIPT_H

#include <tickloom/native.h>

/**
 * Names a JavaScript value, and keeps it alive until the coroutine that got the ref ends, or `tl_release`. Until then
 * any coroutine of the same manager may use it. All zero is null, and stands for `null` and `undefined`.
 */
typedef struct tl_ref {
    double id;
} tl_ref;

/** The object or function at `index` of `native()`'s arguments. It lasts as long as the coroutine that was given it. */
tl_ref tl_arg_ref(int index);
/** The text of a ref to a string, as UTF-8. Valid as long as the ref. */
const char *tl_ref_string(tl_ref ref);
/** Lets go of a value early, as a loop should. Does nothing for null. Any later use of the ref is an error. */
void tl_release(tl_ref ref);
__attribute__((unused)) static inline bool tl_ref_is_null(tl_ref ref) { return ref.id == 0; }

/**
 * `tl_call(name, ...)` calls `imports[name]` with up to 8 numbers, bools, strings and refs. It gives a number: `true`
 * is 1, and `false`, `null` and `undefined` are 0. Any other result is an error. In C, `true` and `a < b` are ints,
 * which arrive as numbers unless cast to bool.
 */
#define tl_call(...) tl_internal_call(false, TL_INTERNAL_ARGUMENTS(__VA_ARGS__))
/** Calls likewise, and gives any result as a new ref. */
#define tl_call_ref(...) tl_internal_ref_of(tl_internal_call(true, TL_INTERNAL_ARGUMENTS(__VA_ARGS__)))

/**
 * Calls as `tl_call` does, and then waits for the result as a generator that yielded it would. Gives what that wait
 * gives as a number, and for a `race` the index. If the wait fails, so does the caller.
 */
#define tl_await(...) tl_internal_await(false, TL_INTERNAL_ARGUMENTS(__VA_ARGS__))
/** Waits likewise, and gives any result as a new ref. */
#define tl_await_ref(...) tl_internal_ref_of(tl_internal_await(true, TL_INTERNAL_ARGUMENTS(__VA_ARGS__)))

/*
 * What follows serves the macros, and may change in any release. Every argument travels as a double, which holds a
 * pointer or an id exactly. An array would cost the caller a stack for as long as it waits.
 */

typedef enum tl_internal_kind {
    TL_INTERNAL_NUMBER = 1,
    TL_INTERNAL_BOOL,
    TL_INTERNAL_STRING,
    TL_INTERNAL_REF,
    TL_INTERNAL_KIND_BITS = 3,
} tl_internal_kind;

/* `kinds` has the first argument's kind in its lowest bits, and zeros after the last. */
#define TL_INTERNAL_PARAMETERS \
    const char *name, uint32_t kinds, double a, double b, double c, double d, double e, double f, double g, double h

double tl_internal_call(bool gives_ref, TL_INTERNAL_PARAMETERS);
double tl_internal_await(bool gives_ref, TL_INTERNAL_PARAMETERS);

__attribute__((unused)) static inline tl_ref tl_internal_ref_of(double id) { return (tl_ref){id}; }
__attribute__((unused)) static inline double tl_internal_from_ref(tl_ref ref) { return ref.id; }
__attribute__((unused)) static inline double tl_internal_from_text(const char *text) { return (double)(uintptr_t)text; }
__attribute__((unused)) static inline double tl_internal_from_number(double number) { return number; }

/* clang-format off */
#define TL_INTERNAL_KIND(x, index) \
    ((uint32_t)_Generic((x), bool: TL_INTERNAL_BOOL, char *: TL_INTERNAL_STRING, const char *: TL_INTERNAL_STRING, \
                        tl_ref: TL_INTERNAL_REF, default: TL_INTERNAL_NUMBER) << TL_INTERNAL_KIND_BITS * (index))
#define TL_INTERNAL_VALUE(x) \
    _Generic((x), char *: tl_internal_from_text, const char *: tl_internal_from_text, tl_ref: tl_internal_from_ref, \
             default: tl_internal_from_number)(x)

/* The name, the kinds and eight values. Zeros fill the places beyond `count`, and a mask takes their kinds off. */
#define TL_INTERNAL_ARGUMENTS(...) \
    TL_INTERNAL_SPREAD(TL_INTERNAL_COUNT(__VA_ARGS__, 9, 9, 9, 9, 9, 9, 9, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0), \
                       __VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0)
#define TL_INTERNAL_COUNT(name, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, count, ...) count
#define TL_INTERNAL_SPREAD(count, name, a, b, c, d, e, f, g, h, ...) \
    (name), \
    TL_INTERNAL_MASK(count) & (TL_INTERNAL_KIND(a, 0) | TL_INTERNAL_KIND(b, 1) | TL_INTERNAL_KIND(c, 2) | \
                               TL_INTERNAL_KIND(d, 3) | TL_INTERNAL_KIND(e, 4) | TL_INTERNAL_KIND(f, 5) | \
                               TL_INTERNAL_KIND(g, 6) | TL_INTERNAL_KIND(h, 7)), \
    TL_INTERNAL_VALUE(a), TL_INTERNAL_VALUE(b), TL_INTERNAL_VALUE(c), TL_INTERNAL_VALUE(d), \
    TL_INTERNAL_VALUE(e), TL_INTERNAL_VALUE(f), TL_INTERNAL_VALUE(g), TL_INTERNAL_VALUE(h)
#define TL_INTERNAL_MASK(count) \
    ((void)sizeof(struct { \
         _Static_assert((count) <= 8, "tl_call and tl_await take at most 8 arguments after the name"); \
         char unused; \
     }), (1U << TL_INTERNAL_KIND_BITS * (count)) - 1)
/* clang-format on */

#endif
