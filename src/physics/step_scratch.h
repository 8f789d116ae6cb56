/* What a world's steps work in. */
#ifndef TICKLOOM_PHYSICS_STEP_SCRATCH_H
#define TICKLOOM_PHYSICS_STEP_SCRATCH_H

#include <stdlib.h>

#include "physics/sleep.h"

/* All zero is empty. */
typedef struct tl_step_scratch {
    tl_solver solver;
    tl_sleep_scratch sleep;
    uint8_t *stillness; /* By slot: how the step found each awake body. */
    uint32_t stillness_capacity;
    tl_id_list struck;  /* Sleepers that a solve ran into. */
    tl_id_list untried; /* Islands that settling has set aside. */
} tl_step_scratch;

static inline void tl_step_scratch_free(tl_step_scratch *scratch) {
    tl_solver_free(&scratch->solver);
    tl_sleep_scratch_free(&scratch->sleep);
    free(scratch->stillness);
    free(scratch->struck.ids);
    free(scratch->untried.ids);
}

#endif
