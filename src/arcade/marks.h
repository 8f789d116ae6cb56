/* Saves what the Arcade layer remembers of Phaser's bodies, and puts it back. No round may be under way. */
#ifndef TICKLOOM_ARCADE_MARKS_H
#define TICKLOOM_ARCADE_MARKS_H

#include "arcade/arcade.h"

size_t tl_arcade_mark_size(const tl_arcade *arcade);
void tl_arcade_save(const tl_arcade *arcade, uint8_t *out);
/*
 * Takes a mark of this same arcade, whose groups must be empty and whose layers must have the numbers that they had. No
 * body has an outline afterwards.
 */
void tl_arcade_load(tl_arcade *arcade, const uint8_t *bytes);

/* A hash of what it remembers of one body, or of how it gives out slots. Neither depends on how many steps have passed.
 */
uint64_t tl_arcade_hash_body(const tl_arcade *arcade, uint32_t slot);
uint64_t tl_arcade_hash_slots(const tl_arcade *arcade);

#endif
