/*
 * The solver's heart, in one dimension: beads on a line, joined by links that say `low + span <= high`. Each bead
 * wants a value and has a range. The same code finds positions, and then velocities with every span zero.
 */
#ifndef TICKLOOM_PHYSICS_CHAIN_H
#define TICKLOOM_PHYSICS_CHAIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "geometry/vector.h"

typedef struct tl_bead {
    double want;
    double start;     /* Where it may always stay. When ranges conflict, none pushes a bead past this into another. */
    double low, high; /* Its range. Solving narrows it to what the links allow. */
    double value;     /* The answer. */
    struct tl_link *first_link; /* Of those that come into it. */
    struct tl_pool *pool;       /* NULL unless it moved as one with others. */
    const double *mass;
    union {
        uint32_t waiting; /* While sorting: links out of it that have yet to be placed. */
        struct {          /* After that, for the caller. */
            uint8_t contacts, forces[2];
        };
    };
    uint32_t node; /* For the caller. */
    bool stubborn; /* Other beads can stop it, but cannot move it beyond `start` and `want`. */
    bool dragged;
} tl_bead;

typedef struct tl_link {
    double span;
    tl_bead *low, *high;
    uint32_t pair; /* For the caller. */
    struct tl_link *next;
} tl_link;

typedef struct tl_chain {
    tl_bead *beads; /* In wasm each fills one cache line, so they are aligned within `bead_storage`. */
    tl_bead *bead_storage;
    tl_link *links;  /* In any order. */
    tl_link *sorted; /* Every link into a bead comes before any link out of it. */
    struct tl_pool *pools;
    tl_link **queue;
    uint32_t bead_count, link_count, sorted_count, pool_count;
    bool has_stubborn;
    bool has_lows; /* Some bead is bounded from below. Under gravity, often none is. */
} tl_chain;

/* A mass that is safe to add and divide. What cannot be pushed outweighs anything that can. */
static inline double tl_weight(double mass, bool stubborn) {
    return tl_min(1e100, tl_max(1e-100, mass)) * (stubborn ? 1e30 : 1);
}

static inline double tl_link_breach(const tl_link *link) { return link->low->value + link->span - link->high->value; }

/* Makes room for `count` beads and a spare. The links' room is the caller's to make. False if memory runs out. */
bool tl_chain_resize(tl_chain *chain, uint32_t count);

void tl_chain_free(tl_chain *chain);

/* Fills `sorted` from `links`. Each bead must come with no `first_link` and none `waiting`. */
void tl_chain_sort(tl_chain *chain);

/*
 * Gives each bead a value that keeps the sorted links, to within `tolerance`. Beads that press on each other move
 * as one, by weight. A link that the starting values break is mended as far as the ranges allow.
 */
void tl_chain_solve(tl_chain *chain, double tolerance);

#endif
