/*
 * The crowd stage. The axes know only contacts that lie along them, so bodies that press on each other at an angle, or
 * softly, have their goals and velocities adjusted here first. Those whose new paths are clear go to their ends at
 * once. Flat contacts bear their load meanwhile, but are left for the axes to solve exactly.
 */
#ifndef TICKLOOM_PHYSICS_CROWDING_H
#define TICKLOOM_PHYSICS_CROWDING_H

#include "physics/crowd/crowd.h"
#include "physics/solver/broad_phase.h"

/* The stiffness of circles that yield: where they must flow, and where they must bear weight or a large crowd. */
#define TL_YIELDING 0.4
#define TL_STIFF_YIELDING 0.95

/* tl_plane.flags, above the crowd's own. */
enum {
    TL_PLANE_LEADS = 1 << TL_PLANE_OWN_SHIFT, /* A cluster that has none of these is left alone. */
    TL_PLANE_FLAT = TL_PLANE_LEADS << 1,      /* Hard, and on the side of a box. */
    TL_PLANE_CURVED = TL_PLANE_LEADS << 2,    /* Hard, and not flat. */
    TL_PLANE_SOFT = TL_PLANE_LEADS << 3,
    TL_PLANE_TANGLED = TL_PLANE_LEADS << 4, /* Parts two hard circles, and leaves their velocities alone. */
    TL_PLANE_DENSE = TL_PLANE_LEADS << 5,   /* Hard, between two members. */
    TL_PLANE_YIELDS = TL_PLANE_LEADS << 6,  /* Soft, but only between circles that yield. */
    TL_PLANE_OBLIQUE = TL_PLANE_LEADS << 7, /* Between two members, and along neither axis. */
};

/* tl_crowding.states */
enum {
    TL_CROWDED_FAST = 1,      /* Hits something too fast for a plane to stand for it, so it is left to be traced. */
    TL_CROWDED_LISTED = 2,    /* In `members`. */
    TL_CROWDED_STEERED = 4,   /* Has a plane that is not flat. */
    TL_CROWDED_CHAINED = 8,   /* Has a flat plane with another member. */
    TL_CROWDED_LEAPS = 16,    /* Goes straight to its place, unless that proves not to be clear. */
    TL_CROWDED_BOUNDED = 32,  /* Presses on the bounds. */
    TL_CROWDED_PRESSED = 64,  /* Presses on another body, and not flatly. */
    TL_CROWDED_PROPPED = 128, /* Could not fall or roll if its neighbours stood still. */
};

/* Scratch. All zero is empty. */
typedef struct tl_crowding {
    /* By body. The one after the last is the ground. */
    uint8_t *states;
    tl_xy *changes; /* To the goals, and later to the velocities. */
    tl_xy *places;  /* Where the crowd would have each member end. */
    tl_striker *strikers;
    uint32_t *parents, *cluster_of, *impact_of;
    uint32_t *members, *queue;
    uint32_t member_count, body_capacity;

    tl_plane *planes;
    tl_clusters clusters; /* Of all planes. */
    tl_clusters impacts;  /* Of those that pushed. */
    uint32_t plane_count, plane_capacity;
} tl_crowding;

/* crowding.c */
/* Changes starts, goals and velocities, and marks the pairs that pressed. */
void tl_steer_crowds(tl_graph *graph, tl_broad_phase *broad, tl_crowding *crowd);
/* After the axes: marks each soft pair that is left overlapping. */
void tl_press_soft_pairs(tl_graph *graph);
void tl_crowding_free(tl_crowding *crowd);

/* planes.c */
/* Fills `planes` from the graph's pairs. */
void tl_list_planes(const tl_graph *graph, tl_crowding *crowd);
/* The direction from `a` to `b` in which two nodes are nearest to being apart, when at two positions. */
tl_xy tl_parting_normal(const tl_node *a, tl_xy at_a, const tl_node *b, tl_xy at_b);

/* leaps.c */
/* Moves the start of each member that leaps to its place, if all that do can get there together. */
void tl_leap(tl_graph *graph, tl_crowding *crowd);

/* heaps.c */
/* Marks the members of a cluster that are propped. Spoils their `changes`. */
void tl_find_propped(const tl_graph *graph, tl_crowding *crowd, const tl_cluster *cluster);
/* After the axes: puts back each heap that has all but stopped, so that it rests to the bit. */
void tl_still_heaps(tl_graph *graph, tl_crowding *crowd);

/*
 * Many planes are never solved exactly, so they aim for a gap that leaves room for the error. It is a share of the
 * smaller body's size, and grows with the number of planes in the cluster.
 */
static inline double tl_skin_of(const tl_graph *graph, const tl_plane *plane, uint32_t count) {
    tl_xy size = graph->nodes[plane->a].size;
    if (!(plane->flags & TL_PLANE_GROUNDED)) size = tl_xy_min(size, graph->nodes[plane->b].size);
    return tl_min(size[TL_X], size[TL_Y]) * tl_clamp(count * 4e-6, 0.006, 0.03);
}

/* The side that a normal is nearest to. */
static inline uint32_t tl_side_toward(tl_xy normal) {
    int axis = tl_abs(normal[TL_Y]) >= tl_abs(normal[TL_X]);
    return TL_ON(normal, axis) > 0 ? tl_high_side(axis) : tl_low_side(axis);
}

#endif
