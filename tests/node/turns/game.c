#include <tickloom/tickloom.h>

static void count_to(int last) {
    for (int n = 1; n <= last; n++) {
        tl_emit(0, n);
        tl_yield();
    }
    tl_wait_seconds(0.05);
}

static void count_to_two(void *unused) {
    (void)unused;
    count_to(2);
}

static bool is_open(const uint8_t *gate) { return *gate != 0; }

TL_COROUTINE(count) {
    count_to((int)tl_arg(0));
    return 0;
}

TL_COROUTINE(gated) {
    tl_join(tl_start(count_to_two, NULL));
    tl_emit(0, tl_wait_signal());
    tl_wait_until(is_open, tl_arg_u8(0, NULL));
    count_to(2);
    return 0;
}
