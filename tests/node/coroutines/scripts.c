/* C that talks to the game, for scripts.test.mjs and model.test.mjs. */
#include <string.h>
#include <tickloom/tickloom.h>

TL_IMPORT(number) double number(void);
TL_IMPORT(nothing) void nothing(void);

TL_COROUTINE(pass_everything) {
    char built[] = "log";
    const char *none = NULL;
    tl_call("log");
    tl_call(built, 1, 2.5F, (bool)tl_arg(0), built, none, tl_arg_string(1), tl_arg_ref(2), (tl_ref){0});
    return (double)strlen(tl_arg_string(1));
}

/* The same buffer holds one name after another. */
TL_COROUTINE(change_name) {
    static char name[16];
    for (int i = 0; i < tl_arg_count(); i++) tl_call(strcpy(name, tl_arg_string(i))); /* NOLINT */
    return 0;
}

TL_COROUTINE(call) { return tl_call("give", tl_arg_ref(0)); }
TL_COROUTINE(call_ref) { return tl_call("log", tl_call_ref("give", tl_arg_ref(0))); }
TL_COROUTINE(await) { return tl_await("give", tl_arg_ref(0)); }
TL_COROUTINE(await_ref) { return tl_call("log", tl_await_ref("give", tl_arg_ref(0))); }
TL_COROUTINE(import_number) { return number(); }

TL_COROUTINE(import_nothing) {
    nothing();
    return 1;
}

TL_COROUTINE(echo_text) {
    tl_ref text = tl_call_ref("give", tl_arg_ref(0));
    if (tl_ref_is_null(text)) return -1;
    const char *copy = tl_ref_string(text);
    tl_call("log", copy);
    return tl_ref_string(text) == copy;
}

TL_COROUTINE(read_texts) {
    for (;;) {
        tl_ref text = tl_call_ref("give", tl_arg_ref(0));
        tl_ref_string(text);
        tl_release(text);
        tl_yield();
    }
}

TL_COROUTINE(use_released) {
    tl_release(tl_arg_ref(0));
    return tl_call("log", tl_arg_ref(0));
}

static void fetch_into(void *ref) { *(tl_ref *)ref = tl_call_ref("give", tl_arg_ref(0)); }

TL_COROUTINE(use_orphan) {
    tl_ref ref = {0};
    tl_start(fetch_into, &ref);
    return tl_call("log", ref);
}

static void say(void *text) { tl_call("log", (const char *)text); }
static void wait_in_clean_up(void *unused) {
    (void)unused;
    tl_await("give", tl_arg_ref(0));
}

TL_COROUTINE(await_in_clean_up) {
    TL_DEFER(wait_in_clean_up, NULL);
    return 0;
}

static void await_argument(void *index) {
    TL_DEFER(say, index ? "second ends" : "first ends");
    tl_await_ref("give", tl_arg_ref(index != NULL));
}

TL_COROUTINE(await_in_child) {
    TL_DEFER(say, "parent ends");
    tl_join(tl_start(await_argument, NULL));
    return 0;
}

TL_COROUTINE(race_two) {
    tl_coroutine_id arms[] = {tl_start(await_argument, NULL), tl_start(await_argument, "second")};
    int winner = tl_race(arms, 2);
    tl_call("log", winner);
    return winner;
}

static void race_parent(void *parent) {
    tl_yield();
    tl_race(parent, 1);
}

static void linger(void *unused) {
    (void)unused;
    tl_wait_seconds(60);
}

TL_COROUTINE(race_a_stranger) {
    tl_coroutine_id sibling = tl_start(linger, NULL);
    tl_join(tl_start(race_parent, &sibling));
    return 0;
}

TL_COROUTINE(race_nobody) { return tl_race(NULL, 0); }

static void listen(void *unused) {
    (void)unused;
    for (;;) {
        double value = tl_await("give", tl_arg_ref(0));
        tl_call("log", value);
        if (value < 0) tl_yield();
    }
}

TL_COROUTINE(listen_in_child) {
    tl_join(tl_start(listen, NULL));
    return 0;
}

static void read_back(void *bytes) { tl_call("log", ((char *)bytes)[99]); }

TL_COROUTINE(allocate) {
    char *bytes = tl_alloc((size_t)tl_arg(0));
    TL_DEFER(read_back, bytes);
    bytes[99] += 7;
    tl_yield();
    if (tl_arg(1) != 0) tl_fail("planned");
    return (uintptr_t)bytes % 16;
}

/* The model test's puppets ask the game what to do next. */
enum { RETURN, AWAIT, RACE, FAIL };

static void clean_up_puppet(void *unused) {
    (void)unused;
    tl_call("cleanUp", tl_arg_ref(0));
}
static void clean_up_arm(void *index) { tl_call("cleanUpArm", tl_arg_ref(0), (double)(uintptr_t)index); }

static void arm(void *index) {
    TL_DEFER(clean_up_arm, index);
    tl_await_ref("armWait", tl_arg_ref(0));
}

TL_COROUTINE(puppet) {
    tl_ref self = tl_arg_ref(0);
    tl_call("begin", self);
    TL_DEFER(clean_up_puppet, NULL);
    tl_ref earlier = {0};
    for (int move = 0; (move = (int)tl_call("move", self)) != RETURN;) {
        if (move == FAIL) tl_fail(tl_ref_string(tl_call_ref("excuse", self)));
        if (move == AWAIT) {
            tl_ref result = tl_await_ref("wait", self);
            tl_call("got", self, result, earlier);
            tl_release(earlier);
            earlier = result;
        } else {
            tl_coroutine_id *arms = tl_alloc(3 * sizeof *arms);
            for (uintptr_t i = 0; i < 3; i++) arms[i] = tl_start(arm, (void *)i); /* NOLINT */
            tl_call("got", self, tl_race(arms, 3), earlier);
        }
    }
    return tl_call("nameOf", self);
}

static void gather(void *unused) {
    (void)unused;
    for (;;) {
        tl_alloc(40);
        tl_ref_string(tl_call_ref("text"));
        tl_await_ref("give", tl_call_ref("thing", tl_arg_ref(0)));
    }
}

static void time_out(void *unused) {
    (void)unused;
    tl_wait_frames(2);
}

TL_COROUTINE(busy) {
    for (;;) {
        tl_coroutine_id arms[] = {tl_start(gather, NULL), tl_start(time_out, NULL)};
        tl_race(arms, 2);
        tl_await_ref("give", tl_call_ref("thing", tl_arg_ref(0), tl_arg_string(1)));
    }
}
