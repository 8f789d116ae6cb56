/* Two ways to fill a distance map whose cells are all INFINITY. Both may suspend, and are false if memory runs out. */
#ifndef TL_JOBS_FLOOD_H
#define TL_JOBS_FLOOD_H

#include "jobs/grid.h"
#include "jobs/job.h"

/* Distances that differ by no more than this are equal but for rounding. */
static inline double tl_rounding_of(double distance) { return 1e-9 + 1e-13 * __builtin_fabs(distance); }

/* For a grid of 0s and 1s, on which every step is as long, and none depends on the cells beside it. */
bool tl_flood_even(const tl_map *map, const tl_grid_point *sources, size_t source_count);
/* For any grid. Its sources have written their starting distances into the map, in place of INFINITY. */
bool tl_flood_weighted(const tl_map *map);

#endif
