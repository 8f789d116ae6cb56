/* Bodies that touch meet at their common velocities, and each rebounds from that by its own bounce. */
#include "geometry/shape.h"
#include "physics/crowd/crowd.h"

/* A cluster of more planes than this takes its impacts all at once. */
enum { MOST_ORDERED = 64 };
/* How many times its own speed the ground may add to the fastest in a cluster. */
#define MOST_SQUEEZE 4

static inline double closing_speed(const tl_plane *plane, const tl_striker *strikers) {
    return tl_xy_dot(strikers[plane->a].velocity - strikers[plane->b].velocity, plane->normal) - plane->ground_speed;
}

/* Scales the pushes together, to where they leave the least energy. So however rough they are, they add none. */
static void fit_pushes(tl_plane *planes, uint32_t count, tl_xy *changes) {
    tl_xy sums = {0, 0};
    for (const tl_plane *plane = planes; plane < planes + count; plane++)
        sums += plane->push * plane->weight * (tl_xy){plane->overlap, tl_plane_opening(plane, changes)};
    double scale = sums[0] > 0 && sums[1] > 0 ? sums[0] / sums[1] : 0;
    for (tl_plane *plane = planes; plane < planes + count; plane++)
        tl_plane_add_push(plane, changes, plane->push * (scale - 1));
}

static inline void rebound(tl_striker *striker, tl_xy *change, bool is_grounded) {
    tl_xy back = *change * striker->bounce;
    /* Between free bodies even the weakest rebound counts, or momentum would be lost. */
    bool rests = is_grounded && tl_xy_dot(back, back) <= striker->least_rebound * striker->least_rebound;
    striker->velocity += rests ? *change : *change + back;
    *change = (tl_xy){0, 0};
}

/* Only moving ground adds energy. But it would squeeze a body out of a narrow wedge at any speed, so that has a limit.
 */
static double most_speed(const tl_plane *planes, uint32_t count, const tl_striker *strikers) {
    double ground = 0;
    for (uint32_t i = 0; i < count; i++) ground = tl_max(ground, tl_abs(planes[i].ground_speed));
    if (ground == 0) return __builtin_inf();
    double own = 0;
    for (uint32_t i = 0; i < count; i++)
        own = tl_max(
            own, tl_max(tl_xy_length(strikers[planes[i].a].velocity), tl_xy_length(strikers[planes[i].b].velocity)));
    return own + MOST_SQUEEZE * ground;
}

static inline void limit_speed(tl_striker *striker, double most) {
    double speed = tl_xy_length(striker->velocity);
    if (speed > most) striker->velocity *= most / speed;
}

/* The pushes that are there serve as a first guess: in a heap, they are the weight that each plane bears. */
static void strike_together(tl_plane *planes, uint32_t count, tl_striker *strikers, tl_xy *changes,
                            uint32_t iterations) {
    bool any_closes = false;
    for (tl_plane *plane = planes; plane < planes + count; plane++) {
        plane->overlap = closing_speed(plane, strikers);
        any_closes |= plane->overlap > 0;
    }
    if (!any_closes) return;
    for (tl_plane *plane = planes; plane < planes + count; plane++) {
        double guess = plane->push;
        plane->push = plane->firm_overlap = plane->most_overlap = 0;
        plane->stiffness = 1;
        tl_plane_add_push(plane, changes, guess);
    }
    fit_pushes(planes, count, changes);
    tl_relax(planes, count, changes, iterations);
    fit_pushes(planes, count, changes);

    bool is_grounded = false;
    for (const tl_plane *plane = planes; plane < planes + count; plane++)
        is_grounded |= plane->flags & TL_PLANE_GROUNDED && plane->push > 0;
    for (const tl_plane *plane = planes; plane < planes + count; plane++) {
        rebound(&strikers[plane->a], &changes[plane->a], is_grounded);
        rebound(&strikers[plane->b], &changes[plane->b], is_grounded);
    }
}

/* Moves those that touch now to the front. Returns how many they are. */
static uint32_t gather_closed(tl_plane *planes, uint32_t count) {
    uint32_t closed = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (planes[i].gap > TL_SUNK) continue;
        tl_plane plane = planes[i];
        plane.flags |= TL_PLANE_ARRIVED;
        planes[i] = planes[closed];
        planes[closed++] = plane;
    }
    return closed;
}

/* Lets time pass until the next gap closes. Returns false if none will. */
static bool close_next_gap(tl_plane *planes, uint32_t count, const tl_striker *strikers) {
    tl_plane *next = 0;
    double soonest = __builtin_inf();
    for (tl_plane *plane = planes; plane < planes + count; plane++) {
        double speed = closing_speed(plane, strikers);
        if (plane->flags & TL_PLANE_ARRIVED || !(speed > TL_ROUNDING && plane->gap / speed < soonest)) continue;
        soonest = plane->gap / speed;
        next = plane;
    }
    if (!next) return false;
    for (tl_plane *plane = planes; plane < planes + count; plane++)
        plane->gap -= closing_speed(plane, strikers) * soonest;
    next->gap = 0;
    return true;
}

static void strike_in_order(tl_plane *planes, uint32_t count, tl_striker *strikers, tl_xy *changes,
                            uint32_t iterations) {
    bool is_bouncy = false;
    for (uint32_t i = 0; i < count && count <= MOST_ORDERED; i++)
        is_bouncy |= tl_xy_any((strikers[planes[i].a].bounce != 0) | (strikers[planes[i].b].bounce != 0));
    if (!is_bouncy) {
        strike_together(planes, count, strikers, changes, iterations);
        return;
    }
    do strike_together(planes, gather_closed(planes, count), strikers, changes, iterations);
    while (close_next_gap(planes, count, strikers));
}

void tl_take_impacts(tl_plane *planes, uint32_t count, tl_striker *strikers, tl_xy *changes, uint32_t iterations) {
    double most = most_speed(planes, count, strikers);
    strike_in_order(planes, count, strikers, changes, iterations);
    for (uint32_t i = 0; i < count && most < __builtin_inf(); i++) {
        limit_speed(&strikers[planes[i].a], most);
        limit_speed(&strikers[planes[i].b], most);
    }
}
