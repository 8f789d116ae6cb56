/* Checks of a whole world, for builds with assertions. */
#ifndef TICKLOOM_PHYSICS_VALIDATE_H
#define TICKLOOM_PHYSICS_VALIDATE_H

#include "physics/world.h"

#ifdef NDEBUG
#define tl_validate_world(world) ((void)0)
#else
/* Asserts what must hold after every step, settling and restore, whatever values the bodies have been given. */
void tl_validate_world(const tl_world *world);
#endif

#endif
