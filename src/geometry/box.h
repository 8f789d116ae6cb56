/* Boxes in single precision, for the broad phase. They only ever rule pairs out, so they err on the large side. */
#ifndef TICKLOOM_GEOMETRY_BOX_H
#define TICKLOOM_GEOMETRY_BOX_H

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#include "geometry/vector.h"

/* Left, top, right and bottom. */
typedef float tl_box __attribute__((vector_size(16), aligned(4)));
typedef int32_t tl_lanes __attribute__((vector_size(16), aligned(4)));

/* Multiplying by this makes "further out" mean "greater" on all four edges. */
#define TL_OUTWARD ((tl_box){-1, -1, 1, 1})

/* Touches nothing, and adds nothing to a union. */
#define TL_NO_BOX (TL_OUTWARD * -__builtin_inff())

static inline tl_box tl_box_min(tl_box a, tl_box b) {
#ifdef __wasm_simd128__
    return __builtin_wasm_pmin_f32x4(a, b);
#else
    tl_lanes less = b < a;
    return (tl_box)(((tl_lanes)b & less) | ((tl_lanes)a & ~less));
#endif
}

static inline tl_box tl_box_max(tl_box a, tl_box b) {
#ifdef __wasm_simd128__
    return __builtin_wasm_pmax_f32x4(a, b);
#else
    return -tl_box_min(-a, -b);
#endif
}

static inline uint32_t tl_lane_bits(tl_lanes mask) {
#ifdef __wasm_simd128__
    return __builtin_wasm_bitmask_i32x4(mask);
#else
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

/* A bit for each of four comparisons, which says whether it held in every lane. */
static inline uint32_t tl_all_lanes_bits(tl_lanes a, tl_lanes b, tl_lanes c, tl_lanes d) {
#ifdef __wasm_simd128__
    v128_t bytes = wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(a, b), wasm_i16x8_narrow_i32x4(c, d));
    return tl_lane_bits((tl_lanes)bytes == -1);
#else
    return tl_lane_bits((tl_lanes){-(tl_lane_bits(a) == 15), -(tl_lane_bits(b) == 15), -(tl_lane_bits(c) == 15),
                                   -(tl_lane_bits(d) == 15)});
#endif
}

static inline tl_box tl_box_abs(tl_box box) { return (tl_box)((tl_lanes)box & INT32_MAX); }

/* Rounds down lanes that are between 0 and 2^23. Adding that leaves a whole number in a float's low bits. */
static inline tl_lanes tl_box_floor(tl_box box) {
#ifdef __wasm_simd128__
    return (tl_lanes)(__builtin_wasm_floor_f32x4(box) + 0x1p23f) & 0x7fffff;
#else
    return __builtin_convertvector(box, tl_lanes);
#endif
}

/* The nearest box to the one between two corners. */
static inline tl_box tl_box_between(tl_xy low, tl_xy high) {
#ifdef __wasm_simd128__
    v128_t first = wasm_f32x4_demote_f64x2_zero((v128_t)low);
    v128_t second = wasm_f32x4_demote_f64x2_zero((v128_t)high);
    __asm__("" : "+r"(first), "+r"(second)); /* Or LLVM converts the four lanes one at a time. */
    return (tl_box)wasm_i32x4_shuffle(first, second, 0, 1, 4, 5);
#else
    return (tl_box){(float)low[TL_X], (float)low[TL_Y], (float)high[TL_X], (float)high[TL_Y]};
#endif
}

/* Returns a box a little larger than the one between two corners, so that rounding never loses a pair. */
static inline tl_box tl_box_around(tl_xy low, tl_xy high) {
    tl_box box = tl_box_between(low, high);
    return box + (tl_box_abs(box) + 64) * (TL_OUTWARD * 0x1p-22f);
}

/* The same for corners that may be beyond single precision. Two such boxes touch if the true ones do. */
static inline tl_box tl_finite_box_around(tl_xy low, tl_xy high) {
    tl_xy far = {1e29, 1e29};
    return tl_box_around(tl_xy_max(tl_xy_min(low, far), -far), tl_xy_max(tl_xy_min(high, far), -far));
}

static inline tl_xy tl_box_low(tl_box box) { return (tl_xy){box[0], box[1]}; }

static inline tl_xy tl_box_high(tl_box box) { return (tl_xy){box[2], box[3]}; }

static inline tl_box tl_box_union(tl_box a, tl_box b) {
    return tl_box_max(a * TL_OUTWARD, b * TL_OUTWARD) * TL_OUTWARD;
}

/* The box with its two corners exchanged. */
static inline tl_box tl_box_flip(tl_box box) { return (tl_box){box[2], box[3], box[0], box[1]}; }

/* Two comparisons are cheaper than a multiplication here, as V8 builds a vector constant anew at each use. */
static inline bool tl_box_holds(tl_box outer, tl_box inner) {
    return ((tl_lane_bits(outer <= inner) & 3) | (tl_lane_bits(outer >= inner) & 12)) == 15;
}

static inline bool tl_boxes_touch(tl_box a, tl_box b) { return tl_box_holds(a, tl_box_flip(b)); }

#endif
