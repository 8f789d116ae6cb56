/* A firefly's whole life is one plain loop. */
#include <math.h>
#include <stdlib.h>
#include <tickloom/tickloom.h>

/* As fireflies.ts reads it. Places run from -1 to 1. */
typedef struct fly {
    float x, y, glow;
} fly;

static const float TURN = 6.2831853F;

static float chance(void) { return (float)drand48(); }

static void glide(fly *self, float x, float y, float seconds) {
    float from_x = self->x, from_y = self->y;
    float swerve = (chance() - 0.5F) / 2;
    float time = 0;
    while (time < 1) {
        tl_yield();
        time = fminf(time + (float)tl_delta() / seconds, 1);
        float eased = time * time * (3 - 2 * time);
        float bow = swerve * eased * (1 - eased) * 4;
        self->x = from_x + (x - from_x) * eased + (y - from_y) * bow / 2;
        self->y = from_y + (y - from_y) * eased - (x - from_x) * bow / 2;
    }
}

static void roam(fly *self) {
    float angle = chance() * TURN, reach = sqrtf(chance());
    glide(self, reach * cosf(angle), reach * sinf(angle), 1.5F + chance());
}

/* Finds a place on the outline of a star, and rests there. */
static void perch(fly *self) {
    float corner = floorf(chance() * 10), along = chance();
    float from = (int)corner % 2 ? 0.42F : 0.95F, to = 1.37F - from;
    float a = corner * TURN / 10, b = a + TURN / 10;
    float size = 1 - 0.6F * powf(chance(), 4);
    float x = from * sinf(a) * (1 - along) + to * sinf(b) * along;
    float y = from * cosf(a) * (1 - along) + to * cosf(b) * along;
    glide(self, x * size, -y * size, 1 + chance());
    self->glow = 1;
    tl_wait_seconds(1 + 3 * chance());
    self->glow = 0;
}

TL_COROUTINE(firefly) {
    fly *self = (fly *)tl_arg_f32(0, NULL) + (int)tl_arg(1);
    for (;;) {
        perch(self);
        roam(self);
    }
}
