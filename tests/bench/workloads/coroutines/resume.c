#include <tickloom/tickloom.h>

static int steps;

TL_COROUTINE(count_steps) {
    for (;;) {
        steps++;
        tl_yield();
    }
}

TL_COROUTINE(take_steps) {
    int taken = steps;
    steps = 0;
    return taken;
}
