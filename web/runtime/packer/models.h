/* What predicts each kind of field. */
#ifndef TL_PACKER_MODELS_H
#define TL_PACKER_MODELS_H

#include "bits.h"

typedef enum field {
    GET, /* The local that is read. */
    SET, /* The local that is written. */
    OPCODE,
    SUBCODE, /* After a prefix. */
    OFFSET,
    INTEGER,
    CALLEE,
    LABEL,
    TAIL,  /* A number's later bytes, and all those of a float or a vector. */
    SMALL, /* Alignments, lanes, globals, block types and declarations. */
    OTHER, /* Outside the code section. */
    FIELDS
} field;

/* What is known before a byte. Numbers count back from the latest. */
enum {
    NONE,
    OP1,
    OP2,
    OP3,
    INSTRUCTION1, /* An opcode with its immediates. */
    INSTRUCTION2,
    SHAPE,    /* The last four instructions, whichever locals they name. */
    FUNCTION, /* Or the section, outside the code. */
    BLOCK,    /* The opcode of the innermost one. */
    TOP,      /* The instruction that made the value on top of the stack. */
    TOP_OP,
    SECOND,
    SECOND_OP,
    HEIGHT,      /* Of the stack. */
    LAST_USE,    /* What followed the last time that the local just named was read. */
    BASE,        /* The instruction that made the latest address. */
    LAST_OFFSET, /* The one used before with that address. */
    SAME_FIELD,  /* The last byte of this kind. */
    BYTE1,
    BYTE2,
    BYTE3,
    SO_FAR, /* This instruction's earlier bytes. */
    FACTS
};

typedef struct model {
    uint8_t guesses; /* How many values to try before spelling the byte out. Mostly they save time, not bits. */
    uint8_t pace;    /* Of learning. */
    uint8_t contexts[CONTEXTS][3];
} model;

/* Found by hill climbing on the engine's module. Any other table would pack correctly, and less tightly. */
/* clang-format off */
static const model models[FIELDS] = {
    [GET] = {255, 24, {{HEIGHT}, {OP3, SHAPE}, {NONE}, {OP2, TOP_OP, BASE}, {OP2, OP3, LAST_USE}, {TOP, BYTE1},
        {NONE}, {OP2, OP3}}},
    [SET] = {255, 24, {{INSTRUCTION1, BYTE3}, {LAST_USE}, {FUNCTION}, {OP2}, {OP3, TOP_OP}, {NONE}, {NONE},
        {OP3, BLOCK, BYTE1}}},
    [OPCODE] = {4, 36, {{TOP}, {LAST_USE}, {BLOCK, SAME_FIELD}, {SECOND_OP, HEIGHT}, {OP1, OP2, OP3},
        {OP1, OP2, SECOND}, {OP1, TOP, SECOND_OP}, {SHAPE, LAST_USE, BYTE2}}},
    [SUBCODE] = {1, 56, {{TOP}, {SECOND}, {SO_FAR}, {OP3, TOP_OP}, {SHAPE, BYTE3}, {FUNCTION, BYTE2},
        {TOP_OP, SECOND_OP}, {LAST_USE, BYTE3}}},
    [OFFSET] = {1, 36, {{NONE}, {SHAPE}, {LAST_OFFSET}, {BYTE1}, {BASE, BYTE1}, {OP1, TOP, SECOND},
        {FUNCTION, BASE, BYTE1}, {LAST_USE, SAME_FIELD, BYTE2}}},
    [INTEGER] = {1, 36, {{SHAPE}, {BYTE1}, {INSTRUCTION2, TOP}, {FUNCTION, SO_FAR}, {TOP, BYTE1}, {SECOND, SO_FAR},
        {OP2, LAST_USE, SO_FAR}, {TOP_OP, SECOND, LAST_USE}}},
    [CALLEE] = {0, 36, {{OP2, SHAPE}, {INSTRUCTION2, TOP_OP}, {FUNCTION, SO_FAR}, {TOP_OP, LAST_USE},
        {SECOND, HEIGHT}, {SECOND_OP, HEIGHT}, {OP1, TOP_OP, HEIGHT}, {OP2, SECOND_OP, LAST_USE}}},
    [LABEL] = {4, 28, {{NONE}, {NONE}, {NONE}, {INSTRUCTION1}, {FUNCTION}, {BLOCK}, {SHAPE, BLOCK}, {BLOCK, SO_FAR}}},
    [TAIL] = {1, 60, {{OP1}, {SAME_FIELD}, {BYTE1}, {BYTE2}, {SO_FAR}, {TOP, BYTE2}, {TOP_OP, SECOND, SO_FAR},
        {SAME_FIELD, BYTE1, BYTE3}}},
    [SMALL] = {4, 36, {{LAST_USE}, {BYTE1}, {OP1, LAST_USE}, {OP1, BYTE2}, {OP3, BYTE3}, {INSTRUCTION1, SO_FAR},
        {OP1, BLOCK, HEIGHT}, {OP1, SECOND_OP, SAME_FIELD}}},
    [OTHER] = {0, 32, {{NONE}, {FUNCTION}, {BYTE1}, {FUNCTION, SAME_FIELD}, {SAME_FIELD, BYTE2}, {SAME_FIELD, BYTE3},
        {BYTE2, BYTE3}, {FUNCTION, BASE, BYTE2}}},
};
/* clang-format on */

#endif
