/* Seeded random worlds, and a checker of the promises that shares no geometry with the engine. */
#ifndef TL_TEST_PHYSICS_RANDOM_WORLD_H
#define TL_TEST_PHYSICS_RANDOM_WORLD_H

#include "scene.h"

enum { MOST_BODIES = 48, MAP_SIDE = 12 };

typedef struct random_world {
    tl_world *world;
    tl_tilemap_id map;
    uint64_t random;
    uint32_t seed;
    int step;
    bool settles; /* In place of a step. */
    /* A calm world has no mover, teleport, growth or spawn inside a solid, so no promise may give way in it. */
    bool calm;
    bool on_grid; /* Sizes, places and speeds are whole, so that edges and corners meet exactly. */
    double circle_share, soft_share, top_speed, largest;

    /* By slot, from before the step. */
    tl_body before[MOST_BODIES];
    bool placed[MOST_BODIES];   /* Spawned, resized or teleported. */
    bool appeared[MOST_BODIES]; /* Spawned or teleported. */
} random_world;

void random_world_open(random_world *scene, uint32_t seed);
/* Does what a game might between steps: writes, launches, spawns, destroys and edits. */
void random_world_meddle(random_world *scene);

/* Notes the state from which the next step or settling starts. */
void remember_state(random_world *scene);
void check_promises(const random_world *scene);
/* Whether a body overlaps anything that is solid to it. */
bool is_inside_something(const random_world *scene, const tl_body *body);

#endif
