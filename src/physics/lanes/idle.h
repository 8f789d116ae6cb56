/*
 * Most riders have no motion of their own and nothing near them but other such riders, so the solver would leave them
 * as they are. Those are idle, and are left out of the solve until a body in it comes near. Like sleep, this reads only
 * the world's state, and so gives the same bits whoever is asleep.
 */
#ifndef TICKLOOM_PHYSICS_LANES_IDLE_H
#define TICKLOOM_PHYSICS_LANES_IDLE_H

#include "physics/integrate.h"
#include "physics/lanes/lanes.h"
#include "physics/solver/solver.h"

/* More values of a body's stillness. A passive rider is in the solve, but disturbs no other unless it is pushed. */
enum { TL_IDLE = TL_FIXED << 1, TL_PASSIVE = TL_FIXED << 2 };

/* Whether a body that has been integrated is a plain solid that goes nowhere by itself. */
static inline bool tl_is_passive(const tl_body *body) {
    return (body->flags & (TL_ALL_SIDES | TL_BODY_SENSOR)) == TL_ALL_SIDES &&
           !(body->solver_flags & (TL_SOLVER_TRAPPED | TL_SOLVER_FRESH)) && tl_xy_all(body->position == body->anchor);
}

/* Each of these returns false, or NULL, when memory runs out. */

/* After the last run: of the riders that are TL_IDLE by themselves, keeps those that their neighbours allow. */
bool tl_find_idle_riders(tl_world *world, uint8_t *stillness);
/* The awake slots, less the idle riders. */
const tl_id_list *tl_list_solved(const tl_world *world, const uint8_t *stillness);
/*
 * Brings into the solve the idle riders that a body's swept bounds touch, and sets `out_any` if there are any. It is
 * called after a survey, and with `has_run` after the solver has run, when it brings in their whole queues.
 */
bool tl_rouse_riders(const tl_world *world, const tl_solver *solver, bool has_run, uint8_t *stillness, bool *out_any);

#endif
