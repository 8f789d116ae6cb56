/*
 * A mark is a snapshot for the world that made it. It leaves out the bodies, which are quicker to copy as they lie, and
 * the tiles, which marks share band by band. Its owner keeps both.
 */
#ifndef TICKLOOM_PHYSICS_SNAPSHOT_MARK_H
#define TICKLOOM_PHYSICS_SNAPSHOT_MARK_H

#include "physics/world.h"

/* As tl_world_snapshot. */
size_t tl_world_save_mark(const tl_world *world, void *out_bytes, size_t capacity);
/*
 * As tl_world_restore. Takes over `bodies`, a copy from malloc of those that the world had. A map keeps the tiles of
 * the one that was in its slot if they are as many, and otherwise gets zeros.
 */
tl_status tl_world_load_mark(tl_world *world, const void *bytes, size_t size, tl_body *bodies);
/* As tl_world_hash, with ids and without tiles. */
uint64_t tl_world_hash_mark(const tl_world *world);
/* Sums bytes as a snapshot's checksum does. */
uint64_t tl_hash_bytes(const void *bytes, size_t size);

#endif
