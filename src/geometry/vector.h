/* Two doubles that are worked on together and indexed by axis, and the sides that go with an axis. */
#ifndef TICKLOOM_GEOMETRY_VECTOR_H
#define TICKLOOM_GEOMETRY_VECTOR_H

#include <stdbool.h>
#include <stdint.h>

enum { TL_X, TL_Y };

/* Aligned no more than a double, because that is all that malloc promises in wasm. */
typedef double tl_xy __attribute__((vector_size(16), aligned(8)));
typedef int64_t tl_xy_mask __attribute__((vector_size(16), aligned(8)));

/* One axis of a tl_xy in memory. Indexing a vector by a variable would copy it to the stack first. */
#define TL_ON(vector, axis) (((double *)&(vector))[axis])

/* These two are for a vector that is not in memory, which TL_ON would put there. */
static inline double tl_along(tl_xy vector, int axis) { return axis == TL_X ? vector[TL_X] : vector[TL_Y]; }

static inline tl_xy tl_with(tl_xy vector, int axis, double value) {
    return axis == TL_X ? (tl_xy){value, vector[TL_Y]} : (tl_xy){vector[TL_X], value};
}

/* All four return `a` where either value is NaN, on every platform. */
static inline tl_xy tl_xy_min(tl_xy a, tl_xy b) {
#ifdef __wasm_simd128__
    return __builtin_wasm_pmin_f64x2(a, b);
#else
    return (tl_xy){b[TL_X] < a[TL_X] ? b[TL_X] : a[TL_X], b[TL_Y] < a[TL_Y] ? b[TL_Y] : a[TL_Y]};
#endif
}

static inline tl_xy tl_xy_max(tl_xy a, tl_xy b) {
#ifdef __wasm_simd128__
    return __builtin_wasm_pmax_f64x2(a, b);
#else
    return (tl_xy){a[TL_X] < b[TL_X] ? b[TL_X] : a[TL_X], a[TL_Y] < b[TL_Y] ? b[TL_Y] : a[TL_Y]};
#endif
}

/* These go through vectors because V8 compiles a scalar minimum to a branch, which a pile of boxes mispredicts. */
static inline double tl_min(double a, double b) { return tl_xy_min((tl_xy){a, a}, (tl_xy){b, b})[0]; }

static inline double tl_max(double a, double b) { return tl_xy_max((tl_xy){a, a}, (tl_xy){b, b})[0]; }

static inline double tl_clamp(double value, double low, double high) { return tl_max(tl_min(value, high), low); }

static inline double tl_abs(double value) { return __builtin_fabs(value); }

static inline tl_xy tl_xy_abs(tl_xy v) { return (tl_xy){tl_abs(v[TL_X]), tl_abs(v[TL_Y])}; }

typedef int32_t tl_int_xy __attribute__((vector_size(8), aligned(4)));

/* Rounds down two numbers that are from 0 to INT32_MAX. Adding 2^52 leaves a whole number in a double's low bits. */
static inline tl_int_xy tl_xy_floor(tl_xy v) {
#ifdef __wasm_simd128__
    typedef int32_t words __attribute__((vector_size(16)));
    words sum = (words)(__builtin_wasm_floor_f64x2(v) + 0x1p52);
    return (tl_int_xy){sum[0], sum[2]};
#else
    return (tl_int_xy){(int32_t)v[TL_X], (int32_t)v[TL_Y]};
#endif
}

/* Takes `a` on the axes where a comparison held, and `b` on the others, with no branch. */
static inline tl_xy tl_xy_pick(tl_xy_mask mask, tl_xy a, tl_xy b) {
    return (tl_xy)((mask & (tl_xy_mask)a) | (~mask & (tl_xy_mask)b));
}

/* These three take the result of comparing vectors. The first gives a bit for each axis. */
static inline uint32_t tl_xy_bits(tl_xy_mask mask) {
#ifdef __wasm_simd128__
    return __builtin_wasm_bitmask_i64x2(mask);
#else
    return (uint32_t)((mask[TL_X] & 1) | (mask[TL_Y] & 2));
#endif
}

static inline bool tl_xy_any(tl_xy_mask mask) { return tl_xy_bits(mask) != 0; }

static inline bool tl_xy_all(tl_xy_mask mask) { return tl_xy_bits(mask) == 3; }

/* Whether two are the same to the bit. */
static inline bool tl_xy_same(tl_xy a, tl_xy b) { return tl_xy_all((tl_xy_mask)a == (tl_xy_mask)b); }

static inline bool tl_xy_is_finite(tl_xy v) { return tl_xy_all(tl_xy_abs(v) < __builtin_inf()); }

static inline double tl_xy_dot(tl_xy a, tl_xy b) {
    tl_xy product = a * b;
    return product[TL_X] + product[TL_Y];
}

static inline double tl_xy_length(tl_xy v) { return __builtin_sqrt(tl_xy_dot(v, v)); }

/* The left or top side. */
static inline uint32_t tl_low_side(int axis) { return 1u << (2 * axis); }

/* The right or bottom side. */
static inline uint32_t tl_high_side(int axis) { return 2u << (2 * axis); }

static inline uint32_t tl_axis_sides(int axis) { return 3u << (2 * axis); }

/* These two take a single side. */
static inline int tl_axis_of(uint32_t side) { return side >= tl_low_side(TL_Y); }

static inline bool tl_is_high_side(uint32_t side) { return side & (tl_high_side(TL_X) | tl_high_side(TL_Y)); }

static inline uint32_t tl_opposite_sides(uint32_t sides) { return (sides & 5u) << 1 | (sides & 10u) >> 1; }

#endif
