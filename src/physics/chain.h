/*
 * The solver's heart, in one dimension: beads on a line, joined by links that say `low + span <= high`. Each bead
 * wants a value and has a range. The same code finds positions, and then velocities with every span zero.
 */
#ifndef TICKLOOM_PHYSICS_CHAIN_H
#define TICKLOOM_PHYSICS_CHAIN_H

#include <stdbool.h>
#include <stdint.h>

#define TL_NONE UINT32_MAX

typedef struct tl_bead {
    double want;
    double start;     /* Where it may always stay. When ranges conflict, none pushes a bead past this into another. */
    double low, high; /* Its range. Solving narrows it to what the links allow. */
    double value;     /* The answer. */
    uint32_t first_link;
    union {
        uint32_t waiting;  /* While sorting: links out of it that have yet to be placed. */
        uint32_t contacts; /* After that, for the caller. */
    };
    uint32_t node;
    bool stubborn; /* Other beads can stop it, but cannot move it beyond `start` and `want`. */
    bool pooled;   /* It moved as one with others. */
    bool dragged;
    uint8_t forces[2]; /* For the caller. */
    double weight;
} tl_bead;

typedef struct tl_link {
    double span;
    uint32_t low, high; /* Beads. */
    uint32_t pair;      /* For the caller. */
    uint32_t next;
} tl_link;

typedef struct tl_chain {
    tl_bead *beads;
    tl_link *links;  /* In any order. */
    tl_link *sorted; /* Every link into a bead comes before any link out of it. */
    struct tl_pool *pools;
    uint32_t *queue;
    uint32_t bead_count, link_count, sorted_count;
    uint32_t bead_capacity, link_capacity, sorted_capacity, pool_capacity, queue_capacity;
    bool has_stubborn;
} tl_chain;

/* Fills `sorted` from `links`, and makes room to solve any beads that fit. Returns false when memory runs out. */
bool tl_chain_sort(tl_chain *chain);

/*
 * Gives each bead a value that keeps the sorted links, to within `tolerance`. Beads that press on each other move
 * as one, by weight. A link that the starting values break is mended as far as the ranges allow.
 */
void tl_chain_solve(tl_chain *chain, double tolerance);

#endif
