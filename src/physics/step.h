/*
 * A step in stages, for a framework that runs its own callbacks between them. The framework integrates its
 * bodies itself, and sets `anchor`, `position`, `velocity`, `written`, `blocked`, `flags` and `solver_flags`.
 *
 * A stage that takes `slots` works on those `count` bodies alone, at a cost that does not depend on the others.
 * NULL means every body. Free slots and disabled bodies are skipped, and no slot may be listed twice.
 */
#ifndef TICKLOOM_PHYSICS_STEP_H
#define TICKLOOM_PHYSICS_STEP_H

#include "physics/world.h"

/*
 * Sweeps bodies from `anchor` toward `position`, adding `dt` seconds of belts and whatever carries them. Pass 0 to
 * settle writes. Replaces the world's events.
 *
 * It writes only `position`, `velocity`, `support_velocity`, `next_solver_flags` and (adding bits) `blocked`. So it can
 * be run again, with other answers from the filter, once the first two are put back. It returns false when memory runs
 * out, with every position at its anchor.
 */
bool tl_step_solve(tl_world *world, const uint32_t *slots, uint32_t count, double dt);

#endif
