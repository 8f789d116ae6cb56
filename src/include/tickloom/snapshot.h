/** Saves and restores a physics world, bit for bit. docs/snapshots.md gives the format. */
#ifndef TICKLOOM_SNAPSHOT_H
#define TICKLOOM_SNAPSHOT_H

#include <stddef.h>
#include <tickloom/physics.h>

/** Writes as much of the world's snapshot as fits in `capacity`, and returns its whole size. 0 in a Phaser scene. */
size_t tl_world_snapshot(const tl_world *world, void *out_bytes, size_t capacity);
/**
 * Makes the world what it was. Ids from before the snapshot are valid again; those given out since are stale, and
 * are never given out again. Fails with TL_ERR_CORRUPT, TL_ERR_VERSION or TL_ERR_MEMORY, and then changes nothing.
 */
tl_status tl_world_restore(tl_world *world, const void *bytes, size_t size);
/** Returns a hash of the world's settings, bodies and maps, the same on every platform. Ids do not count. */
uint64_t tl_world_hash(const tl_world *world);

#endif
