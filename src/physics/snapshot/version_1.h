/* Turns the records of a version 1 snapshot into those of the current version. Its maps are laid out as today's. */
#ifndef TICKLOOM_PHYSICS_SNAPSHOT_VERSION_1_H
#define TICKLOOM_PHYSICS_SNAPSHOT_VERSION_1_H

#include "physics/snapshot/format.h"

enum { TL_V1_HEAD_WORDS = 13, TL_V1_BODY_WORDS = 46 };

tl_saved_head tl_decode_v1_head(const uint64_t words[TL_V1_HEAD_WORDS]);
tl_saved_body tl_decode_v1_body(const uint64_t words[TL_V1_BODY_WORDS]);

#endif
