/*
 * Keeps the bodies that steps can pass by. Each body of a plain world is in one of three places: awake, filed as a
 * static body at rest, or asleep in an island. Making any of them awake is always safe, as it changes no result.
 */
#ifndef TICKLOOM_PHYSICS_BODY_INDEX_H
#define TICKLOOM_PHYSICS_BODY_INDEX_H

#include "physics/index/spatial_hash.h"
#include "physics/islands.h"

/* All zero is empty. Ids are slots. */
typedef struct tl_body_index {
    tl_id_set awake; /* Also holds a slot that has been freed, until the next step. */
    tl_id_list awake_list;
    bool is_listed; /* The list matches the set. */

    tl_spatial_hash statics;
    tl_spatial_hash sleepers; /* Each one's box holds it, and all the scenery that its rest depends on. */
    tl_islands islands;

    /* The slots that have been touched or woken, for whoever has worked something out from the awake ones. */
    tl_id_list changed;
    tl_id_set is_changed;

    tl_id_list found;
} tl_body_index;

/* A walker meets a polygon from a joint away. */
static inline tl_box tl_body_box(const tl_body *body) {
    double margin = body->flags & TL_BODY_STATIC && body->outline ? TL_JOINT : 0;
    return tl_finite_box_around(body->position - margin, body->position + tl_body_size(body) + margin);
}

/* Makes room for so many slots, so that waking cannot fail. Returns false when memory runs out. */
bool tl_body_index_reserve(tl_body_index *index, uint32_t slot_count);
/* Forgets everything, and makes so many slots awake. */
void tl_body_index_reset(tl_body_index *index, uint32_t slot_count);
void tl_body_index_free(tl_body_index *index);

/* The awake slots, in rising order. The list stays as it is until this is called again. */
const tl_id_list *tl_list_awake(tl_body_index *index);
void tl_forget_changes(tl_body_index *index);

/* Wakes the islands of those among some slots that are asleep. */
void tl_wake_islands(tl_body_index *index, const tl_id_list *slots);
/* Wakes the islands whose rest may depend on what is in a box. */
void tl_wake_touching(tl_body_index *index, tl_box box);

/* These three take bodies that are awake, and the last two return false when memory runs out. */
void tl_drop_free_slot(tl_body_index *index, uint32_t slot);
bool tl_file_static(tl_body_index *index, uint32_t slot, tl_box box);
/* `slots` are in rising order, and each has its box in `boxes`. */
bool tl_file_island(tl_body_index *index, const uint32_t *slots, const tl_box *boxes, uint32_t count,
                    const tl_event *events, uint32_t event_count);

#endif
