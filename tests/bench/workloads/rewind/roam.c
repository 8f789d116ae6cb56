#include <tickloom/tickloom.h>

/* Takes a body and a seed. Picks a heading, and keeps to it for some frames. */
TL_COROUTINE(roam) {
    tl_world *world = tl_arg_world(0);
    tl_body_id body = tl_arg_body(0);
    for (uint32_t random = (uint32_t)tl_arg(1);;) {
        random = random * 1664525u + 1013904223u;
        double x = (int)(random >> 24) - 128;
        double y = (int)(random >> 16 & 255) - 128;
        for (uint32_t frames = 10 + (random >> 8 & 31); frames > 0; frames--) {
            tl_body_set_velocity(world, body, x, y);
            tl_yield();
        }
    }
}
