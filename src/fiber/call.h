/* One run of a `native(...)`: a fiber and its arguments. Coroutines and jobs each begin with one. */
#ifndef TL_FIBER_CALL_H
#define TL_FIBER_CALL_H

#include "fiber/fiber.h"

enum { TL_MAX_ARGUMENTS = 32 };

/* web/runtime/arguments.ts lists the array types in this order. */
typedef enum tl_argument_kind {
    TL_ARGUMENT_NUMBER,
    TL_ARGUMENT_I8,
    TL_ARGUMENT_U8,
    TL_ARGUMENT_I16,
    TL_ARGUMENT_U16,
    TL_ARGUMENT_I32,
    TL_ARGUMENT_U32,
    TL_ARGUMENT_F32,
    TL_ARGUMENT_F64,
    TL_ARGUMENT_WORLD,
    TL_ARGUMENT_BODY,
    TL_ARGUMENT_STRING,
    TL_ARGUMENT_REF, /* `number` is the id. */
} tl_argument_kind;

typedef struct tl_argument {
    uint16_t kind;
    uint16_t is_owned; /* `pointer` is freed with the call. */
    uint32_t slot;     /* A body's. */
    union {
        double number;
        struct {
            void *pointer; /* An array's elements, or a world. */
            union {
                uint32_t length;     /* An array's. */
                uint32_t generation; /* A body's. */
            };
        };
    };
} tl_argument;

typedef struct tl_invocation {
    tl_fiber fiber;                /* First, so that the current fiber is the current call. */
    struct tl_coroutines *manager; /* NULL unless the call is a coroutine. */
    tl_argument *arguments;        /* Stored by whoever embeds the call. */
    uint32_t argument_count;
    struct tl_belongings *belongings;
} tl_invocation;

/* The running coroutine or job, or NULL. */
static inline tl_invocation *tl_invocation_current(void) { return (tl_invocation *)tl_fiber_current; }

/* An argument of the running call. Fails, naming `caller` and `expected`, unless it is of this kind. */
const tl_argument *tl_invocation_argument(int index, tl_argument_kind kind, const char *caller, const char *expected);

/* The size of an array or a string, with its NUL. 0 for any other argument. */
size_t tl_argument_bytes(const tl_argument *argument);
/* Moves the arrays and strings that were copied for these arguments into a store. Without memory, frees them all. */
bool tl_arguments_move_to(tl_argument *arguments, uint32_t count, tl_store *store);
/* Frees those copies. `store` is where they are, or NULL. */
void tl_arguments_release(tl_argument *arguments, uint32_t count, tl_store *store);

#endif
