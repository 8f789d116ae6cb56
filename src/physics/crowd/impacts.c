/* Bodies that touch meet at their common velocities, and each rebounds from that by its own bounce. */
#include "geometry/shape.h"
#include "physics/crowd/crowd.h"

/* A cluster of more touches than this takes its impacts all at once. */
enum { MOST_ORDERED = 64 };

static inline double closing_speed(const tl_touch *touch, const tl_striker *strikers) {
    return tl_xy_dot(strikers[touch->a].velocity - strikers[touch->b].velocity, touch->normal) - touch->ground_speed;
}

/* Scales the pushes together, to where they leave the least energy. So however rough they are, they add none. */
static void fit_pushes(tl_touch *touches, uint32_t count, tl_xy *changes) {
    tl_xy sums = {0, 0};
    for (const tl_touch *touch = touches; touch < touches + count; touch++)
        sums += touch->push * touch->weight * (tl_xy){touch->overlap, tl_touch_opening(touch, changes)};
    double scale = sums[0] > 0 && sums[1] > 0 ? sums[0] / sums[1] : 0;
    for (tl_touch *touch = touches; touch < touches + count; touch++)
        tl_touch_add_push(touch, changes, touch->push * (scale - 1));
}

static inline void rebound(tl_striker *striker, tl_xy *change, bool is_grounded) {
    tl_xy back = *change * striker->bounce;
    /* Between free bodies even the weakest rebound counts, or momentum would be lost. */
    bool rests = is_grounded && tl_xy_dot(back, back) <= striker->least_rebound * striker->least_rebound;
    striker->velocity += rests ? *change : *change + back;
    *change = (tl_xy){0, 0};
}

/* The pushes that are there serve as a first guess: in a heap, they are the weight that each touch bears. */
static void strike_together(tl_touch *touches, uint32_t count, tl_striker *strikers, tl_xy *changes,
                            uint32_t iterations) {
    bool any_closes = false;
    for (tl_touch *touch = touches; touch < touches + count; touch++) {
        touch->overlap = closing_speed(touch, strikers);
        any_closes |= touch->overlap > 0;
    }
    if (!any_closes) return;
    for (tl_touch *touch = touches; touch < touches + count; touch++) {
        double guess = touch->push;
        touch->push = touch->firm_overlap = touch->most_overlap = 0;
        touch->stiffness = 1;
        tl_touch_add_push(touch, changes, guess);
    }
    fit_pushes(touches, count, changes);
    tl_relax(touches, count, changes, iterations);
    fit_pushes(touches, count, changes);

    bool is_grounded = false;
    for (const tl_touch *touch = touches; touch < touches + count; touch++)
        is_grounded |= touch->flags & TL_TOUCH_GROUNDED && touch->push > 0;
    for (const tl_touch *touch = touches; touch < touches + count; touch++) {
        rebound(&strikers[touch->a], &changes[touch->a], is_grounded);
        rebound(&strikers[touch->b], &changes[touch->b], is_grounded);
    }
}

/* Moves those that touch now to the front. Returns how many they are. */
static uint32_t gather_closed(tl_touch *touches, uint32_t count) {
    uint32_t closed = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (touches[i].gap > TL_SUNK) continue;
        tl_touch touch = touches[i];
        touch.flags |= TL_TOUCH_ARRIVED;
        touches[i] = touches[closed];
        touches[closed++] = touch;
    }
    return closed;
}

/* Lets time pass until the next gap closes. Returns false if none will. */
static bool close_next_gap(tl_touch *touches, uint32_t count, const tl_striker *strikers) {
    tl_touch *next = 0;
    double soonest = __builtin_inf();
    for (tl_touch *touch = touches; touch < touches + count; touch++) {
        double speed = closing_speed(touch, strikers);
        if (touch->flags & TL_TOUCH_ARRIVED || !(speed > TL_ROUNDING && touch->gap / speed < soonest)) continue;
        soonest = touch->gap / speed;
        next = touch;
    }
    if (!next) return false;
    for (tl_touch *touch = touches; touch < touches + count; touch++)
        touch->gap -= closing_speed(touch, strikers) * soonest;
    next->gap = 0;
    return true;
}

void tl_take_impacts(tl_touch *touches, uint32_t count, tl_striker *strikers, tl_xy *changes, uint32_t iterations) {
    bool is_bouncy = false;
    for (uint32_t i = 0; i < count && count <= MOST_ORDERED; i++)
        is_bouncy |= tl_xy_any((strikers[touches[i].a].bounce != 0) | (strikers[touches[i].b].bounce != 0));
    if (!is_bouncy) {
        strike_together(touches, count, strikers, changes, iterations);
        return;
    }
    do strike_together(touches, gather_closed(touches, count), strikers, changes, iterations);
    while (close_next_gap(touches, count, strikers));
}
