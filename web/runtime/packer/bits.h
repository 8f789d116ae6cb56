/*
 * Codes yes-or-no decisions, in either direction. Each of a decision's contexts has a slot of learned log odds. Their
 * sum drives an arithmetic coder, and its error corrects them all. Only integers are used, so every engine agrees.
 */
#ifndef TL_PACKER_BITS_H
#define TL_PACKER_BITS_H

#include <stdbool.h>
#include <stdint.h>
#include <wasm_simd128.h>

#define INLINE __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))

enum { CONTEXTS = 8, DIGIT_BITS = 6, CHANCE_BITS = 15, SUMS = 8192 };

/* A number for each context. A slot holds log odds in 256ths of a bit, above four bits of experience. */
typedef int16_t lanes __attribute__((vector_size(2 * CONTEXTS)));

static bool is_packing;
static uint8_t *next_digit;
static uint32_t range, position;
/* The chance of yes, by log odds in 64ths of a bit. */
static uint16_t chances[SUMS];

static void start_coding(uint8_t *digits, bool packing) {
    is_packing = packing;
    next_digit = digits;
    range = 1;
    const uint64_t even = 1 << 24;
    uint64_t odds = 256;
    for (uint32_t i = 0; i < SUMS; i++) {
        /* Doubles in 64 steps, through the 16 bits on either side of even. */
        if (i - (SUMS / 2 - 1024) < 2048) odds += 4ULL << (i / 64 - (SUMS / 2 - 1024) / 64);
        chances[i] = 1 + ((1 << CHANCE_BITS) - 1) * odds / (odds + even);
    }
}

/* The digits spell one long number. Yes is the lower part of the range that is left for it. */
INLINE static bool code_with_chance(uint32_t chance, bool bit) {
    for (; range < 1 << 24; range <<= DIGIT_BITS) position = position << DIGIT_BITS | *next_digit++;
    uint32_t split = (range >> CHANCE_BITS) * chance;
    if (is_packing ? bit : position < split) {
        range = split;
        return true;
    }
    position -= split;
    range -= split;
    for (uint8_t *digit = next_digit; is_packing && split; split >>= DIGIT_BITS) {
        split += *--digit;
        *digit = split % (1 << DIGIT_BITS);
    }
    return false;
}

/* `keys` choose a slot in each context's row. `bit` is read only while packing. */
INLINE static bool code_bit(int16_t *const rows[CONTEXTS], lanes keys, int32_t pace, bool bit) {
    int16_t *slots[CONTEXTS];
    lanes learned = {0};
#pragma unroll
    for (int i = 0; i < CONTEXTS; i++) {
        slots[i] = rows[i] + (uint16_t)keys[i];
        learned[i] = *slots[i];
    }
    v128_t pairs = wasm_i32x4_extadd_pairwise_i16x8(learned);
    int32_t chance = chances[SUMS / 2 + ((pairs[0] + pairs[1] + pairs[2] + pairs[3]) >> 6)];
    bit = code_with_chance(chance, bit);

    int32_t error = (bit << CHANCE_BITS) - chance;
    int16_t surprise = (int16_t)(__builtin_abs(error) >> 8);
    if (!surprise) return bit;

    /* A slot learns more slowly as it gains experience, which it does only from surprises. */
    const v128_t rates = wasm_i8x16_const(127, 110, 96, 84, 73, 63, 55, 48, 42, 36, 32, 27, 24, 21, 18, 16);
    lanes experience = learned & 15;
    lanes rate = wasm_i8x16_swizzle(rates, experience << 8);
    lanes step = wasm_i16x8_q15mulr_sat(rate, wasm_i16x8_splat((int16_t)(error * pace >> 12)));
    lanes gain = (experience < (int16_t)(2 + surprise / 4)) & (experience < 15);
    learned = wasm_i16x8_add_sat(learned, (step << 4) - gain);
#pragma unroll
    for (int i = 0; i < CONTEXTS; i++) *slots[i] = learned[i];
    return bit;
}

#endif
