/*
 * A world with a referee asks it who meets whom, in place of categories, masks and tile kinds. The Arcade layer
 * defines these functions. They are bound at link time because Asyncify instruments every caller of a function
 * pointer. They are called in the middle of a solve, perhaps more than once, and must not change the world.
 */
#ifndef TICKLOOM_PHYSICS_REFEREE_H
#define TICKLOOM_PHYSICS_REFEREE_H

#include "physics/vector.h"

typedef struct tl_referee tl_referee;

/* tl_tile_rule.flags. The low four bits are the tile's solid sides. */
enum {
    TL_TILE_TOUCHES = 1 << 4, /* Gives TL_EVENT_TILE. */
    TL_TILE_FRESH = 1 << 5,   /* Has just become solid, so a body inside it leaves however deep it is. */
};

/* What one tile is to one body. */
typedef struct tl_tile_rule {
    tl_xy belt; /* Carries what it stops if it has a solid side, and otherwise what overlaps it. */
    uint32_t flags;
} tl_tile_rule;

/* Whether the bodies in two slots meet: they are solid to each other, unless one is a sensor. Never two statics. */
bool tl_referee_pair(tl_referee *referee, uint32_t a, uint32_t b);
/* Whether a body has anything to do with the map in a slot. */
bool tl_referee_map(tl_referee *referee, uint32_t body, uint32_t map);
/* Asked only for tiles inside the map's columns and rows. */
tl_tile_rule tl_referee_tile(tl_referee *referee, uint32_t body, uint32_t map, int32_t column, int32_t row);

/* Told, outside any solve, when a call has made the body in a slot or changed its place, shape or flags. */
void tl_referee_edit(tl_referee *referee, uint32_t slot);

#endif
