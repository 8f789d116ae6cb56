/* Projected Gauss-Seidel, sped up by conjugate directions (Silcowitz-Hansen, Niebe and Erleben, 2010). */
#include "physics/crowd/crowd.h"

/* An iteration that changes no push by more than this is the last. */
#define CONVERGED 1e-11

enum { GROUND_SWEEPS = 2 };

/* Gives a touch the push that is right if the others keep theirs. Returns what that adds. */
static inline double settle(tl_touch *touch, tl_xy *changes) {
    double overlap = touch->overlap - tl_touch_opening(touch, changes) + touch->push;
    double soft = touch->firm_overlap + (overlap - touch->firm_overlap) * touch->stiffness;
    double push = tl_max(tl_max(tl_min(overlap, soft), overlap - touch->most_overlap), 0);
    double gain = push - touch->push;
    tl_touch_add_push(touch, changes, gain);
    touch->push = push;
    return gain;
}

/* Goes there and back, so as to favour no direction. Returns the squares of the gains: plain, and by weight. */
static tl_xy iterate(tl_touch *touches, uint32_t count, tl_xy *changes) {
    tl_xy sum = {0, 0};
    for (tl_touch *touch = touches; touch < touches + count; touch++) touch->gain = settle(touch, changes);
    for (tl_touch *touch = touches + count; touch > touches;) {
        touch--;
        touch->gain += settle(touch, changes);
        sum += touch->gain * touch->gain * (tl_xy){1, touch->weight};
    }
    return sum;
}

static void follow_trend(tl_touch *touches, uint32_t count, tl_xy *changes, double momentum) {
    for (tl_touch *touch = touches; touch < touches + count; touch++) {
        double ahead = touch->push > 0 ? touch->trend * momentum : 0;
        tl_touch_add_push(touch, changes, ahead);
        touch->trend = ahead + touch->gain;
    }
}

void tl_relax(tl_touch *touches, uint32_t count, tl_xy *changes, uint32_t iterations) {
    double before = 0;
    for (uint32_t i = 1;; i++) {
        tl_xy gains = iterate(touches, count, changes);
        if (!(gains[0] > CONVERGED * CONVERGED)) return;
        if (i >= iterations) break;
        follow_trend(touches, count, changes, gains[1] < before ? gains[1] / before : 0);
        before = gains[1];
    }
    for (int sweep = 0; sweep < GROUND_SWEEPS; sweep++) {
        for (tl_touch *touch = touches; touch < touches + count; touch++) {
            if (touch->flags & TL_TOUCH_GROUNDED) settle(touch, changes);
        }
    }
}

double tl_soft_stiffness(double softness, double dt) {
    double x = dt / softness;
    if (!(x < 40)) return 1;
    int halvings = 0;
    for (; x > 0x1p-10; halvings++) x /= 2;
    double share = x * (1 - x / 2 * (1 - x / 3 * (1 - x / 4 * (1 - x / 5))));
    for (; halvings > 0; halvings--) share *= 2 - share;
    return share;
}
