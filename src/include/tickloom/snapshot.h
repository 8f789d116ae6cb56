/** Saves and restores a physics world, bit for bit. docs/snapshots.md gives the format. */
#ifndef TICKLOOM_SNAPSHOT_H
#define TICKLOOM_SNAPSHOT_H

#include <stddef.h>
#include <tickloom/physics.h>

/** Writes as much of the world's snapshot as fits in `capacity`, and returns its whole size. 0 in a Phaser scene. */
size_t tl_world_snapshot(const tl_world *world, void *out_bytes, size_t capacity);
/** The same, less the tile maps: the world that restores it keeps its own. */
size_t tl_world_snapshot_without_maps(const tl_world *world, void *out_bytes, size_t capacity);
/**
 * Makes the world what it was. Ids from before the snapshot are valid again; those given out since are stale, and
 * are never given out again. Fails with TL_ERR_CORRUPT, TL_ERR_VERSION or TL_ERR_MEMORY, and then changes nothing.
 */
tl_status tl_world_restore(tl_world *world, const void *bytes, size_t size);
/** Returns a hash of the world's settings, bodies and maps, the same on every platform. Ids do not count. */
uint64_t tl_world_hash(const tl_world *world);

/** JavaScript's `body.id`: a number from 1 that is the same on every peer that makes the same calls. 0 for a stale id.
 */
uint32_t tl_body_serial(const tl_world *world, tl_body_id id);
/** Gives a body a finite number of the game's, which snapshots hold. Fails with TL_ERR_STALE_ID or TL_ERR_ARGUMENT. */
tl_status tl_body_set_tag(tl_world *world, tl_body_id id, double tag);
/** 0 unless it is set, and for a stale id. */
double tl_body_tag(const tl_world *world, tl_body_id id);

#endif
