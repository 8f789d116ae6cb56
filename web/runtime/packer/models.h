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
    [GET] = {255, 20, {{HEIGHT}, {OP1, SHAPE, SO_FAR}, {NONE}, {OP2, TOP_OP, BASE}, {OP2, LAST_USE, SO_FAR},
        {TOP, SO_FAR}, {NONE}, {OP2, OP3}}},
    [SET] = {255, 24, {{INSTRUCTION1, BYTE3}, {FUNCTION}, {NONE}, {TOP_OP}, {OP3, TOP_OP}, {NONE}, {NONE},
        {OP1, OP3, BLOCK}}},
    [OPCODE] = {4, 36, {{LAST_USE}, {SAME_FIELD}, {SHAPE, SAME_FIELD}, {TOP, TOP_OP}, {SECOND_OP, HEIGHT},
        {OP1, OP2, OP3}, {OP1, OP2, SECOND}, {OP1, TOP, SECOND_OP}}},
    [SUBCODE] = {1, 52, {{OP1}, {SHAPE}, {TOP}, {OP1, TOP_OP}, {OP2, OP3}, {SECOND, BYTE1}, {LAST_USE, BYTE3},
        {TOP_OP, SECOND_OP, SO_FAR}}},
    [OFFSET] = {1, 32, {{NONE}, {SHAPE}, {LAST_OFFSET}, {BYTE1}, {BASE, BYTE1}, {OP2, LAST_USE, BYTE2},
        {FUNCTION, BASE, BYTE1}, {SECOND, BYTE2, SO_FAR}}},
    [INTEGER] = {1, 36, {{NONE}, {BYTE1}, {OP3, SHAPE}, {TOP, BYTE1}, {TOP_OP, SECOND}, {SECOND, SO_FAR},
        {OP2, LAST_USE, BYTE3}, {TOP, SECOND_OP, LAST_USE}}},
    [CALLEE] = {0, 32, {{INSTRUCTION2}, {HEIGHT}, {BASE}, {OP2, LAST_USE}, {FUNCTION, SO_FAR}, {SECOND, LAST_USE},
        {SECOND_OP, HEIGHT}, {OP1, TOP_OP, HEIGHT}}},
    [LABEL] = {4, 28, {{NONE}, {NONE}, {NONE}, {NONE}, {INSTRUCTION1}, {SHAPE}, {BLOCK, BYTE1},
        {BLOCK, SAME_FIELD, SO_FAR}}},
    [TAIL] = {1, 56, {{OP1}, {SAME_FIELD}, {BYTE1}, {BYTE2}, {SO_FAR}, {TOP, BYTE2}, {TOP_OP, SECOND},
        {BYTE1, BYTE3}}},
    [SMALL] = {4, 36, {{LAST_USE}, {BYTE1}, {OP1, LAST_USE}, {OP1, BYTE2}, {OP1, BYTE3}, {TOP, SO_FAR},
        {OP1, SECOND, SAME_FIELD}, {BLOCK, SECOND, SO_FAR}}},
    [OTHER] = {0, 32, {{NONE}, {OP3, FUNCTION}, {FUNCTION, BYTE1}, {SAME_FIELD, BYTE3}, {BYTE1, BYTE2},
        {BYTE2, BYTE3}, {OP3, FUNCTION, BYTE2}, {FUNCTION, BASE, BYTE1}}},
};
/* clang-format on */

#endif
