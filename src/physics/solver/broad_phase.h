/*
 * Finds the graph's pairs, and keeps that list whole: each body has swept bounds that hold all of its motion, and
 * whatever they touch is paired with it. A stage that sends a body beyond them calls tl_cover, then tl_pair_grown.
 */
#ifndef TICKLOOM_PHYSICS_BROAD_PHASE_H
#define TICKLOOM_PHYSICS_BROAD_PHASE_H

#include "physics/index/grid.h"
#include "physics/solver/scenery_pairs.h"

/* tl_broad_phase.states */
enum {
    TL_SWEPT_ABSENT = 1,   /* Takes no part, and has no swept bounds. */
    TL_SWEPT_GREW = 2,     /* At some time since the bodies were first paired. */
    TL_SWEPT_UNPAIRED = 4, /* Has grown beyond `searched`. */
    TL_SWEPT_NEAR_STATIC = 8,
};

/* All zero is empty. Nothing in it carries from one solve to the next. */
typedef struct tl_broad_phase {
    /* One for each body. */
    tl_box *swept;
    tl_box *searched; /* With TL_SWEPT_UNPAIRED: the swept bounds whose pairs are known. */
    uint8_t *roles;   /* In the grid. */
    uint8_t *states;
    uint8_t *loose_counts; /* In a throng: its pairs that keep nothing apart. */

    uint32_t *movers; /* The bodies that take part and are not static. */
    uint32_t *grown;  /* Those with TL_SWEPT_UNPAIRED. */
    uint32_t mover_count, grown_count;

    tl_grid grid;
    tl_box slack; /* How far any swept bounds have grown since the grid was built. */
    tl_id_list found;
    tl_scenery_scratch scenery;
} tl_broad_phase;

/* Makes room for so many bodies, and some pairs. Returns false when memory runs out. */
bool tl_broad_phase_reserve(tl_broad_phase *broad, uint32_t bodies, uint32_t pairs);
void tl_broad_phase_free(tl_broad_phase *broad);

/* Gives each body of an empty graph its swept bounds, pairs it with its tiles and bounds, and builds the grid. */
void tl_survey(tl_graph *graph, tl_broad_phase *broad);
/* Pairs the bodies with the statics and each other, for the first time. */
void tl_pair_bodies(tl_graph *graph, tl_broad_phase *broad);

/* Makes a body's swept bounds take in the body placed anywhere between two positions. */
void tl_cover(const tl_graph *graph, tl_broad_phase *broad, uint32_t body, tl_xy from, tl_xy to);
/* Adds the pairs that grown swept bounds have brought together. */
void tl_pair_grown(tl_graph *graph, tl_broad_phase *broad);
/* Adds a pair with every immovable thing in a box but the bounds, known or not. The caller must drop them again. */
void tl_pair_immovables(tl_graph *graph, tl_broad_phase *broad, uint32_t body, tl_box box);

#endif
