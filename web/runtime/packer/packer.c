/*
 * Packs and unpacks a WebAssembly module: a small module of its own, since JavaScript is too slow from cold. Both
 * directions walk the instructions with this same code, so they cannot disagree.
 */
#include "fields.h"

enum { HEADER_BYTES = 8, CODE_SECTION = 10 };

/* The opcodes that matter here. One with a prefix is that byte and then its number. */
enum {
    OP_BLOCK = 0x02,
    OP_IF = 0x04,
    OP_END = 0x0B,
    OP_BR = 0x0C,
    OP_BR_TABLE = 0x0E,
    OP_CALL = 0x10,
    OP_CALL_INDIRECT = 0x11,
    OP_SELECT = 0x1B,
    OP_LOCAL_GET = 0x20,
    OP_LOCAL_SET = 0x21,
    OP_LOCAL_TEE = 0x22,
    OP_GLOBAL_GET = 0x23,
    OP_GLOBAL_SET = 0x24,
    OP_FIRST_LOAD = 0x28,
    OP_FIRST_STORE = 0x36,
    OP_LAST_STORE = 0x3E,
    OP_I32_CONST = 0x41,
    OP_I64_CONST = 0x42,
    OP_F32_CONST = 0x43,
    OP_F64_CONST = 0x44,
    OP_I32_EQZ = 0x45,
    OP_F64_ABS = 0x99,
    OP_F64_SQRT = 0x9F,
    OP_FIRST_CONVERSION = 0xA7,
    OP_FIRST_PREFIX = 0xFC,
    OP_MEMORY_COPY = 0xFC0A,
    OP_MEMORY_FILL = 0xFC0B,
    OP_V128_LOAD = 0xFD00,
    OP_V128_STORE = 0xFD0B,
    OP_V128_CONST = 0xFD0C,
    OP_SHUFFLE = 0xFD0D,
    OP_FIRST_LANE_ACCESS = 0xFD15,
    OP_LAST_LANE_ACCESS = 0xFD22,
    OP_FIRST_LANE_LOAD = 0xFD54,
    OP_LAST_LANE_STORE = 0xFD5B,
    OP_V128_LOAD64_ZERO = 0xFD5D,
};

/* A value on the operand stack. The stack is only a guess at the real one: a mistake costs bits, and nothing else. */
typedef struct operand {
    uint32_t origin;
    uint32_t local; /* That it came from, or NO_LOCAL. */
} operand;

enum { NO_LOCAL = 255 };
/* Folds an opcode into a byte, with the vector ones away from the common ones. */
enum { PRIME = 251 };

static bool within(uint32_t value, uint32_t first, uint32_t last) { return value - first <= last - first; }

NOINLINE static uint32_t code_number(field kind) {
    uint32_t number = 0;
    for (uint32_t shift = 0, byte = 128; byte >= 128; shift += 7, kind = TAIL) {
        byte = code_byte(kind);
        number |= byte % 128 << shift % 32;
    }
    return number;
}

static bool is_store(uint32_t op) { return within(op, OP_FIRST_STORE, OP_LAST_STORE) || op == OP_V128_STORE; }

static bool uses_memory(uint32_t op) {
    return within(op, OP_FIRST_LOAD, OP_LAST_STORE) || within(op, OP_V128_LOAD, OP_V128_STORE) ||
           within(op, OP_FIRST_LANE_LOAD, OP_V128_LOAD64_ZERO);
}

/* Codes what follows an opcode, unless that is a local or an address. Returns how many operands it takes. */
static uint32_t code_immediates(uint32_t op) {
    uint32_t operands = 0, count = 1;
    field kind = SMALL;
    if (within(op, OP_BR, OP_BR_TABLE)) {
        kind = LABEL;
        if (op == OP_BR_TABLE) count += code_number(LABEL);
    } else if (within(op, OP_CALL, OP_CALL_INDIRECT)) {
        kind = CALLEE;
        count += op - OP_CALL;
    } else if (within(op, OP_I32_CONST, OP_I64_CONST)) {
        kind = INTEGER;
    } else if (within(op, OP_F32_CONST, OP_F64_CONST) || within(op, OP_V128_CONST, OP_SHUFFLE)) {
        for (count = op > OP_F64_CONST ? 16 : 4 << (op - OP_F32_CONST); count > 0; count--) code_byte(TAIL);
        if (op == OP_SHUFFLE) operands = 2;
    } else if (op == OP_I32_EQZ || within(op, OP_F64_ABS, OP_F64_SQRT) ||
               within(op, OP_FIRST_CONVERSION, OP_LAST_LANE_ACCESS)) {
        count = op == OP_MEMORY_COPY ? 2 : op == OP_MEMORY_FILL || op >= OP_FIRST_LANE_ACCESS;
        operands = 1;
    } else if (!within(op, OP_BLOCK, OP_IF) && !within(op, OP_GLOBAL_GET, OP_I32_CONST)) {
        return op == OP_SELECT ? 3 : 2;
    }
    for (; count > 0; count--) code_number(kind);
    return operands;
}

static void code_instructions(void) {
    static operand stack[257];
    static uint8_t blocks[256];
    local *const nowhere = &function.locals[NO_LOCAL];
    local *last_read = nowhere;
    uint8_t height = 0;
    for (uint32_t depth = 1; depth > 0;) {
        const operand *top = &stack[height + 1], *second = top - 1;
        facts[TOP] = top->origin;
        facts[TOP_OP] = top->origin % 256;
        facts[SECOND] = second->origin;
        facts[SECOND_OP] = second->origin % 256;
        facts[HEIGHT] = height;
        facts[BLOCK] = blocks[depth % 256];
        facts[SO_FAR] = 0;
        uint32_t op = code_byte(OPCODE);
        facts[OP3] = facts[OP2];
        facts[OP2] = facts[OP1];
        facts[OP1] = op;
        if (op >= OP_FIRST_PREFIX) facts[OP1] = op = op << 8 | code_number(SUBCODE);
        if (within(op, OP_BLOCK, OP_IF)) blocks[++depth % 256] = op;
        if (op == OP_END) depth--;

        uint32_t index = NO_LOCAL, operands = 1;
        if (within(op, OP_LOCAL_GET, OP_LOCAL_TEE)) {
            operands = op != OP_LOCAL_GET;
            index = code_number(operands ? SET : GET) % 256;
            local *named = &function.locals[index];
            named->history = named->history * 4 + op - OP_LOCAL_GET + 1;
            if (operands) {
                named->origin = top->origin;
                named->use = 0;
            }
        } else if (uses_memory(op)) {
            const operand *address = top - is_store(op);
            local *base = &function.locals[address->local];
            facts[BASE] = address->origin;
            facts[LAST_OFFSET] = base->offset;
            code_byte(SMALL);
            base->offset = code_number(OFFSET);
            if (within(op, OP_FIRST_LANE_LOAD, OP_LAST_LANE_STORE)) code_byte(SMALL);
        } else {
            operands = code_immediates(op);
        }

        uint32_t instruction = facts[SO_FAR] << 8 | op % PRIME;
        last_read->use = index == NO_LOCAL ? instruction : op;
        facts[SHAPE] = hash(last_read->use, facts[SHAPE] << 8);
        facts[INSTRUCTION2] = facts[INSTRUCTION1];
        facts[INSTRUCTION1] = nowhere->origin = instruction;
        nowhere->use = 0;
        last_read = &function.locals[index];
        facts[LAST_USE] = last_read->use;

        bool is_control = op < OP_SELECT;
        if (is_control || is_store(op) || op == OP_LOCAL_SET || op == OP_GLOBAL_SET) {
            height = 0;
            last_read = nowhere;
        } else {
            height = height > operands ? height - operands + 1 : 1;
            /* A parameter has no origin but its place. */
            stack[height + 1] = (operand){last_read->origin ? last_read->origin : (index + 1) << 8, index};
        }
    }
}

/* Out of line, since engines optimise a function only between calls. */
NOINLINE static void code_function(void) {
    facts[FUNCTION]++;
    /* The body's size is known once it ends, so only the length of that number is coded. */
    uint8_t *size_field = cursor;
    facts[OP1] = 255;
    do *cursor &= 128;
    while (code_byte(SMALL));

    uint8_t *body = cursor;
    facts[OP1] = 254;
    for (uint32_t numbers = 2 * code_number(SMALL); numbers > 0; numbers--) code_number(SMALL);
    __builtin_memset(&function, 0, sizeof function);
    code_instructions();
    for (uint32_t size = cursor - body; size_field < body; size >>= 7) *size_field++ |= size % 128;
}

/*
 * Turns a module into base-64 digits, or back. What is to be written must start as zeros, and an instance serves
 * once. Returns the end of the digits.
 */
__attribute__((export_name("code"))) uint8_t *code(uint8_t *module, uint32_t length, uint8_t *digits, bool packing) {
    start_coding(digits, packing);
    cursor = module;
    for (uint32_t left = HEADER_BYTES;;) {
        for (; left > 0; left--) code_byte(OTHER);
        if (cursor >= module + length) return next_digit;
        uint32_t section = facts[FUNCTION] = code_byte(OTHER);
        left = code_number(OTHER);
        if (section != CODE_SECTION) continue;
        for (left = code_number(OTHER); left > 0; left--) code_function();
    }
}
