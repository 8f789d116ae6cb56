/* Runs the lanes stage on Phaser's bodies, after they have been integrated and before any collider's turn. */
#ifndef TICKLOOM_ARCADE_LANES_H
#define TICKLOOM_ARCADE_LANES_H

#include "arcade/arcade.h"

typedef enum tl_lanes_progress {
    TL_LANES_DONE,
    TL_LANES_UNREAD,     /* Nothing has moved, as the game has yet to say what some tile is. */
    TL_LANES_UNFINISHED, /* It may have left questions in `candidates`, for process callbacks and for `choose`. */
} tl_lanes_progress;

/*
 * Makes one run. It is called until it is done, with `resumes` once a run has been unfinished. With `is_last`, it asks
 * nothing more.
 */
tl_lanes_progress tl_arcade_run_lanes(tl_arcade *arcade, bool resumes, bool is_last);

/* What an impact that would give a body some velocity leaves it with. That differs only for one on a lane. */
tl_xy tl_velocity_after_impact(const tl_arcade *arcade, uint32_t slot, tl_xy struck);

/* Reads the plain belts around each body, so that the game can be asked about them before the step needs them. */
void tl_arcade_preview_belts(tl_arcade *arcade);

#endif
