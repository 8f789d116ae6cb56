#include "fiber/call.h"

#include <stdlib.h>
#include <string.h>

#include "core/compiler.h"

/* Joins the message by hand, since printf would add several kilobytes to every module. */
static TL_NOINLINE _Noreturn void fail_argument(int index, const char *caller, const char *expected) {
    static char message[128];
    static char digits[12];
    char *number = digits + sizeof digits - 1;
    for (unsigned rest = index < 0 ? -(unsigned)index : (unsigned)index; rest || !*number; rest /= 10) {
        *--number = (char)('0' + rest % 10);
    }
    if (index < 0) *--number = '-';

    const char *parts[] = {caller, ": argument ", number, " must be ", expected};
    char *end = message;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        for (const char *c = parts[i]; *c && end < message + sizeof message - 1; c++) *end++ = *c;
    }
    *end = '\0';
    tl_fail(message);
}

const tl_argument *tl_invocation_argument(int index, tl_argument_kind kind, const char *caller, const char *expected) {
    const tl_invocation *call = tl_invocation_current();
    if (!call || (uint32_t)index >= call->argument_count || call->arguments[index].kind != kind) {
        fail_argument(index, caller, expected);
    }
    return &call->arguments[index];
}

size_t tl_argument_bytes(const tl_argument *argument) {
    static const uint8_t ELEMENT_BYTES[TL_ARGUMENT_REF + 1] = {
        [TL_ARGUMENT_I8] = 1,  [TL_ARGUMENT_U8] = 1,  [TL_ARGUMENT_I16] = 2,
        [TL_ARGUMENT_U16] = 2, [TL_ARGUMENT_I32] = 4, [TL_ARGUMENT_U32] = 4,
        [TL_ARGUMENT_F32] = 4, [TL_ARGUMENT_F64] = 8, [TL_ARGUMENT_STRING] = 1,
    };
    return (size_t)ELEMENT_BYTES[argument->kind] * argument->length;
}

bool tl_arguments_move_to(tl_argument *arguments, uint32_t count, tl_store *store) {
    for (uint32_t i = 0; i < count; i++) {
        if (!arguments[i].is_owned) continue;
        size_t bytes = tl_argument_bytes(&arguments[i]);
        void *moved = tl_store_take(store, bytes);
        if (!moved) {
            tl_arguments_release(arguments, i, store);
            tl_arguments_release(arguments + i, count - i, NULL);
            return false;
        }
        memcpy(moved, arguments[i].pointer, bytes);
        free(arguments[i].pointer);
        arguments[i].pointer = moved;
    }
    return true;
}

void tl_arguments_release(tl_argument *arguments, uint32_t count, tl_store *store) {
    for (uint32_t i = 0; i < count; i++) {
        if (arguments[i].is_owned) tl_store_give(store, arguments[i].pointer, tl_argument_bytes(&arguments[i]));
    }
}

int tl_arg_count(void) { return tl_invocation_current() ? (int)tl_invocation_current()->argument_count : 0; }

/* Out of line, like the rest: inlined, its locals would be saved at each of the caller's waits. */
TL_NOINLINE double tl_arg(int index) {
    return tl_invocation_argument(index, TL_ARGUMENT_NUMBER, "tl_arg", "a number")->number;
}

TL_NOINLINE const char *tl_arg_string(int index) {
    return tl_invocation_argument(index, TL_ARGUMENT_STRING, "tl_arg_string", "a string")->pointer;
}

static TL_NOINLINE void *elements_of(const tl_argument *array, size_t *length) {
    if (length) *length = array->length;
    return array->pointer;
}

#define ARRAY_GETTER(getter, type, kind, expected) \
    type *getter(int index, size_t *length) { /* NOLINT(bugprone-macro-parentheses) */ \
        return elements_of(tl_invocation_argument(index, kind, #getter, expected), length); \
    }

ARRAY_GETTER(tl_arg_i8, int8_t, TL_ARGUMENT_I8, "an Int8Array")
ARRAY_GETTER(tl_arg_u8, uint8_t, TL_ARGUMENT_U8, "a Uint8Array")
ARRAY_GETTER(tl_arg_i16, int16_t, TL_ARGUMENT_I16, "an Int16Array")
ARRAY_GETTER(tl_arg_u16, uint16_t, TL_ARGUMENT_U16, "a Uint16Array")
ARRAY_GETTER(tl_arg_i32, int32_t, TL_ARGUMENT_I32, "an Int32Array")
ARRAY_GETTER(tl_arg_u32, uint32_t, TL_ARGUMENT_U32, "a Uint32Array")
ARRAY_GETTER(tl_arg_f32, float, TL_ARGUMENT_F32, "a Float32Array")
ARRAY_GETTER(tl_arg_f64, double, TL_ARGUMENT_F64, "a Float64Array")
