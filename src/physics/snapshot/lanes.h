/* The part of a snapshot that holds lanes. A world with none has no such part. */
#ifndef TICKLOOM_PHYSICS_SNAPSHOT_LANES_H
#define TICKLOOM_PHYSICS_SNAPSHOT_LANES_H

#include "physics/lanes/lanes.h"
#include "physics/snapshot/reader.h"
#include "physics/snapshot/writer.h"

void tl_put_lanes(writer *w, const tl_world *world);
/*
 * Returns NULL if there are no lanes. `world` has the snapshot's bodies and maps. Where it left the maps out, their
 * lanes are copied from `kept`. The caller frees the result.
 */
tl_lanes_stage *tl_take_lanes(reader *r, const tl_world *world, const tl_lanes_stage *kept);

/*
 * The same bytes by themselves, for a framework that saves a filtered world in its own way. They name bodies by slot
 * and maps by layer, and equal states give equal bytes. The first returns their size, and writes as many as fit.
 */
size_t tl_lanes_save(const tl_world *world, void *out_bytes, size_t capacity);
tl_status tl_lanes_load(tl_world *world, const void *bytes, size_t size);

#endif
