/* Codes one byte of a module as a few decisions, given the kind of field that it is in and what came before. */
#ifndef TL_PACKER_FIELDS_H
#define TL_PACKER_FIELDS_H

#include "bits.h"
#include "models.h"

/* One bit fewer costs 0.6 KB, and saves about 5 ms in page faults and cache misses. */
enum { SLOT_BITS = 20 };

/* Every byte value, likeliest first. Each is stored XOR its rank, so that zeroed memory is a valid list. */
typedef struct guess_list {
    uint8_t values[256];
    uint16_t counts[256];
} guess_list;

typedef struct local {
    uint32_t origin;  /* The instruction that made its value. */
    uint32_t use;     /* The instruction that followed when it was last read. */
    uint32_t history; /* Its latest gets, sets and tees, two bits each. */
    uint32_t offset;  /* Of the last load or store through it. */
} local;

static uint8_t *cursor;
static uint32_t facts[FACTS];
static struct {
    local locals[256];
    guess_list recent;
} function;

static uint32_t hash(uint32_t a, uint32_t b) { return (a + b) * 0x9E3779B1; }

/* A guess at a local goes by what that local is like, which carries over from one function to the next. */
static lanes traits_of(uint32_t index, uint32_t rank) {
    const local *guess = &function.locals[index];
    uint32_t ops = guess->origin % 256 * 251 + guess->use % 256, history = guess->history;
    return (lanes){index, rank, rank, guess->origin, guess->use, ops, history % 64, rank * 16 + history % 16};
}

/* Locals are never counted, so they go in order of last use. Other values go commonest first. */
static void promote(guess_list *list, uint32_t value, uint32_t rank, bool is_local) {
    uint32_t count = list->counts[value] += !is_local;
    while ((list->values[rank] ^ rank) != value) rank++;
    for (; rank > 0; rank--) {
        uint32_t ahead = list->values[rank - 1] ^ (rank - 1);
        if (list->counts[ahead] > count) break;
        list->values[rank] = ahead ^ rank;
    }
    list->values[rank] = value ^ rank;
}

/* Codes the byte at the cursor: by guessing from a list, and then bit by bit if the guesses run out. */
NOINLINE static uint32_t code_byte(field kind) {
    static int16_t slots[(1 << SLOT_BITS) + UINT16_MAX];
    static guess_list lists[FIELDS][256];
    static uint8_t previous[FIELDS];
    const model *how = &models[kind];
    facts[SAME_FIELD] = previous[kind];

    int16_t *rows[CONTEXTS];
#pragma unroll
    for (int i = 0; i < CONTEXTS; i++) {
        const uint8_t *chosen = how->contexts[i];
        uint32_t context = hash((kind * CONTEXTS + i) << 24, facts[chosen[0]]);
        context = hash(hash(context, facts[chosen[1]]), facts[chosen[2]]);
        rows[i] = slots + (context >> (32 - SLOT_BITS));
    }

    bool is_local = kind <= SET;
    guess_list *list = is_local ? &function.recent : &lists[kind][facts[OP1] % 256];
    uint32_t wanted = *cursor, value = 0, rank = 0;
    for (; rank < how->guesses; rank++) {
        value = list->values[rank] ^ rank;
        lanes keys = is_local ? traits_of(value, rank) : (lanes){0} + (int16_t)value;
        if (code_bit(rows, keys, how->pace, value == wanted)) break;
    }
    if (rank == how->guesses) {
        value = 1;
        for (int bit = 7; bit >= 0; bit--) {
            value += value + code_bit(rows, (lanes){0} + (int16_t)(256 + value), how->pace, wanted >> bit & 1);
        }
        value %= 256;
    }
    if (how->guesses) promote(list, value, rank, is_local);

    previous[kind] = value;
    facts[BYTE3] = facts[BYTE2];
    facts[BYTE2] = facts[BYTE1];
    facts[BYTE1] = value;
    facts[SO_FAR] = hash(facts[SO_FAR], value + 1);
    return *cursor++ = value;
}

#endif
