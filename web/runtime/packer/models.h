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
    [GET] = {255, 24, {{NONE}, {SHAPE, BYTE1}, {NONE}, {OP2, TOP_OP, BASE}, {OP2}, {TOP, SO_FAR}, {NONE},
        {OP2, OP3}}},
    [SET] = {255, 24, {{INSTRUCTION1, BYTE3}, {FUNCTION}, {NONE}, {TOP_OP}, {OP2, OP3}, {NONE}, {NONE},
        {OP2, OP3, BLOCK}}},
    [OPCODE] = {4, 36, {{TOP}, {LAST_USE}, {SAME_FIELD}, {SECOND_OP, HEIGHT}, {OP1, OP2, OP3}, {OP1, OP2, SECOND},
        {OP2, SHAPE, LAST_USE}, {TOP, SECOND, BYTE2}}},
    [SUBCODE] = {1, 52, {{SHAPE}, {TOP}, {SO_FAR}, {OP1, TOP_OP}, {OP2, OP3}, {SECOND, SO_FAR}, {SECOND_OP, LAST_USE},
        {LAST_USE, BYTE3}}},
    [OFFSET] = {1, 36, {{NONE}, {LAST_OFFSET}, {BYTE1}, {OP1, SHAPE}, {OP1, SECOND}, {BASE, BYTE1},
        {OP2, LAST_USE, SO_FAR}, {FUNCTION, BASE, BYTE1}}},
    [INTEGER] = {1, 36, {{NONE}, {TOP}, {SO_FAR}, {OP2, SHAPE}, {OP2, LAST_USE}, {INSTRUCTION2, TOP},
        {TOP_OP, SECOND}, {SECOND, BYTE1}}},
    [CALLEE] = {0, 36, {{FUNCTION}, {HEIGHT}, {OP2, FUNCTION}, {OP2, LAST_USE}, {TOP_OP, HEIGHT}, {SECOND, LAST_USE},
        {SECOND_OP, HEIGHT}, {SECOND_OP, BASE}}},
    [LABEL] = {4, 28, {{NONE}, {NONE}, {NONE}, {INSTRUCTION1}, {SHAPE}, {FUNCTION}, {BLOCK, BYTE1},
        {BLOCK, SAME_FIELD, SO_FAR}}},
    [TAIL] = {1, 56, {{OP1}, {BYTE1}, {BYTE2}, {SO_FAR}, {TOP, SO_FAR}, {SAME_FIELD, BYTE2}, {SAME_FIELD, BYTE3},
        {OP1, TOP_OP, SECOND}}},
    [SMALL] = {4, 36, {{OP1}, {FUNCTION}, {LAST_USE}, {OP1, SECOND}, {OP1, BYTE2}, {OP1, BYTE3},
        {OP1, SECOND_OP, SAME_FIELD}, {OP2, TOP, SO_FAR}}},
    [OTHER] = {0, 28, {{NONE}, {BYTE1}, {OP3, FUNCTION}, {FUNCTION, SAME_FIELD}, {FUNCTION, BYTE2},
        {SAME_FIELD, BYTE3}, {BYTE1, BYTE2}, {BYTE2, BYTE3}}},
};
/* clang-format on */

#endif
