/* Mistakes that a game's C can make. faults.test.mjs finds each one's line by its name. */
#include <assert.h>
#include <string.h>
#include <tickloom/tickloom.h>

typedef struct foe {
    double x, y;
} foe;

static int *volatile no_numbers;
static foe *volatile no_foe;
static char *volatile no_text;
static volatile size_t nothing;

TL_COROUTINE(reads) { return *no_numbers; }
TL_COROUTINE(writes) { return *no_numbers = 5; }
TL_COROUTINE(reads_field) { return no_foe->y; }
TL_COROUTINE(writes_element) { return no_numbers[5000] = 5; }
TL_COROUTINE(measures) { return (double)strlen(no_text); }
TL_COROUTINE(clears) { return memset(no_text, 0, 8) != NULL; }
TL_COROUTINE(doubts) { return assert(tl_arg_count() > 0), 0; }
TL_COROUTINE(traps) { __builtin_trap(); }

static void wave(void *unused) {
    (void)unused;
    tl_emit(0, 1);
}

TL_COROUTINE(fails_late) {
    TL_DEFER(wave, NULL);
    tl_yield();
    return *no_numbers; /* fails_late's mistake */
}

TL_COROUTINE(handles_empty_array) {
    memcpy(no_text, "", nothing); // NOLINT(bugprone-not-null-terminated-result): it copies nothing
    return no_text + nothing == NULL;
}

__attribute__((no_sanitize("null", "pointer-overflow"))) static int peek(const int *numbers) { return numbers[5]; }

TL_COROUTINE(opts_out) { return peek(no_numbers); }

static float heights[8192][4096];

TL_COROUTINE(lifts) {
    tl_yield();
    return ++heights[(int)tl_arg(0)][4095];
}
