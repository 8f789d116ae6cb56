/* Projected Gauss-Seidel, sped up by conjugate directions (Silcowitz-Hansen, Niebe and Erleben, 2010). */
#include "physics/crowd/crowd.h"

/* An iteration that changes no push by more than this is the last. */
#define CONVERGED 1e-11

enum { STRANDS = 4, LEAST_STRANDED = 1024 };

/* Gives a plane the push that is right if the others keep theirs. Returns what that adds. */
static inline double settle(tl_plane *plane, tl_xy *changes) {
    double overlap = plane->overlap - tl_plane_opening(plane, changes) + plane->push;
    double soft = plane->firm_overlap + (overlap - plane->firm_overlap) * plane->stiffness;
    double push = tl_max(tl_max(tl_min(overlap, soft), overlap - plane->most_overlap), 0);
    double gain = push - plane->push;
    tl_plane_add_push(plane, changes, gain);
    plane->push = push;
    return gain;
}

/*
 * Goes there and back, so as to favour no direction. Returns the squares of the gains: plain, and by weight. Planes
 * that follow each other share a body, and each would wait for the last, so a long list is swept in several strands.
 */
static tl_xy iterate(tl_plane *planes, uint32_t count, tl_xy *changes) {
    uint32_t strand = count < LEAST_STRANDED ? count : (count + STRANDS - 1) / STRANDS;
    tl_xy sum = {0, 0};
    for (uint32_t first = 0; first < strand; first++) {
        for (uint32_t i = first; i < count; i += strand) planes[i].gain = settle(&planes[i], changes);
    }
    for (uint32_t last = 0; last < strand; last++) {
        for (uint32_t i = last; i < count; i += strand) {
            tl_plane *plane = &planes[count - 1 - i];
            plane->gain += settle(plane, changes);
            sum += plane->gain * plane->gain * (tl_xy){1, plane->weight};
        }
    }
    return sum;
}

static void follow_trend(tl_plane *planes, uint32_t count, tl_xy *changes, double momentum) {
    for (tl_plane *plane = planes; plane < planes + count; plane++) {
        double ahead = plane->push > 0 ? plane->trend * momentum : 0;
        tl_plane_add_push(plane, changes, ahead);
        plane->trend = ahead + plane->gain;
    }
}

void tl_relax(tl_plane *planes, uint32_t count, tl_xy *changes, uint32_t iterations) {
    double before = 0;
    for (uint32_t i = 1;; i++) {
        tl_xy gains = iterate(planes, count, changes);
        if (!(gains[0] > CONVERGED * CONVERGED)) return;
        if (i >= iterations) break;
        follow_trend(planes, count, changes, gains[1] < before ? gains[1] / before : 0);
        before = gains[1];
    }
    for (tl_plane *plane = planes; plane < planes + count; plane++) {
        if (plane->flags & TL_PLANE_GROUNDED) settle(plane, changes);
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
