/*
 * Contacts at any angle, solved by iteration. Each is a plane between two members that should not be crossed. The same
 * code finds positions, and then velocities. It knows nothing of worlds or shapes, and promises nothing: what it
 * leaves broken is for the axes to mend.
 */
#ifndef TICKLOOM_PHYSICS_CROWD_H
#define TICKLOOM_PHYSICS_CROWD_H

#include "geometry/vector.h"

#define TL_NO_CLUSTER UINT32_MAX

/* tl_plane.flags. The rest are the caller's. */
enum {
    TL_PLANE_GROUNDED = 1 << 0, /* Its `b` is the ground, which nothing moves. */
    TL_PLANE_ARRIVED = 1 << 1,  /* Its impact has had its turn. */
    TL_PLANE_OWN_SHIFT = 2,
};

typedef struct tl_plane {
    tl_xy normal;   /* From `a` toward `b`. */
    double overlap; /* If neither changed its goal. For velocities, the speed at which they close. */
    double push;    /* The answer: how much of that this contact takes away. */
    double share;   /* Of the push, that `a` gives way by. */
    /* It takes all of an overlap up to `firm_overlap`, `stiffness` of the rest, and leaves `most_overlap` at most. */
    double stiffness, firm_overlap, most_overlap;
    double gain, trend; /* What the last iteration added to the push, and what the next one starts by adding. */
    uint32_t a, b;
    double weight;       /* The reduced mass. */
    double gap;          /* When the step began. */
    double ground_speed; /* Along the normal. */
    uint32_t flags;
    uint32_t pair; /* For the caller. */
} tl_plane;

/* Planes that are joined by their members. */
typedef struct tl_cluster {
    uint32_t first, count;
    uint32_t flags; /* The union of theirs. */
} tl_cluster;

/* Planes in the order of their clusters. */
typedef struct tl_clusters {
    tl_plane *planes;
    tl_cluster *items;
    uint32_t count;
} tl_clusters;

/* What an impact needs to know of a member. */
typedef struct tl_striker {
    tl_xy velocity, bounce;
    double least_rebound; /* From the ground. A weaker one is none. */
} tl_striker;

/*
 * Sorts planes into clusters. `out` needs room for as many of each. `cluster_of` is by member, and is written for
 * those that the planes name.
 */
void tl_find_clusters(const tl_plane *planes, uint32_t count, uint32_t *parents, uint32_t *cluster_of,
                      tl_clusters *out);

/*
 * Improves the pushes of one cluster, and adds their effect to `changes`, which is by member. It ends on the planes
 * with the ground, so that those hold best.
 */
void tl_relax(tl_plane *planes, uint32_t count, tl_xy *changes, uint32_t iterations);

/*
 * Gives the members of one cluster their velocities after its impacts, which are taken in order of time. The pushes
 * must be those that tl_relax found for the positions. `changes` must be zero, and is left so.
 */
void tl_take_impacts(tl_plane *planes, uint32_t count, tl_striker *strikers, tl_xy *changes, uint32_t iterations);

/* How much the members' changes have opened a plane. */
static inline double tl_plane_opening(const tl_plane *plane, const tl_xy *changes) {
    return tl_xy_dot(changes[plane->b] - changes[plane->a], plane->normal);
}

static inline void tl_plane_add_push(tl_plane *plane, tl_xy *changes, double push) {
    plane->push += push;
    changes[plane->a] -= plane->normal * (push * plane->share);
    changes[plane->b] += plane->normal * (push * (1 - plane->share));
}

/* 1 - exp(-dt / softness), with the same bits everywhere. */
double tl_soft_stiffness(double softness, double dt);

#endif
