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

/*
 * What the frame's rounds have decided about single contacts. It is loaded once the colliders have been added again,
 * and is dropped if they are not as many as they were.
 */
size_t tl_arcade_decisions_size(const tl_arcade *arcade);
void tl_arcade_save_decisions(const tl_arcade *arcade, uint8_t *out);
void tl_arcade_load_decisions(tl_arcade *arcade, const uint8_t *bytes);

/* How many of a group's first members the frame's calls by hand have read, and so do not read again, or -1. */
int32_t tl_arcade_count_read(const tl_arcade *arcade, uint32_t group);
void tl_arcade_note_read(tl_arcade *arcade, uint32_t group, uint32_t count);

/* A hash of what it remembers of one body, or of how it gives out slots. Neither depends on how many steps have passed.
 */
uint64_t tl_arcade_hash_body(const tl_arcade *arcade, uint32_t slot);
uint64_t tl_arcade_hash_slots(const tl_arcade *arcade);

#endif
