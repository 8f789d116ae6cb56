/* What the parts of a pass share. A turn is one member of a collider's first group against all of its second. */
#ifndef TICKLOOM_ARCADE_PASS_H
#define TICKLOOM_ARCADE_PASS_H

#include "arcade/crowds.h"

/* Contacts of one turn are ranked within their collider, and colliders that take turns this far apart. */
#define TL_RANKS_PER_COLLIDER 0x1p32

/* Gives a contact the place of a turn: that of the member with `rank`, among the colliders from `leader` on. */
static inline void tl_order_contact(tl_contact *contact, uint32_t leader, uint32_t rank) {
    contact->order = (uint64_t)(leader + 1) << 32 | rank;
    contact->rank = (int32_t)(contact->collider - leader) * TL_RANKS_PER_COLLIDER;
}

/* Makes `out` a contact of the turn that is being listed. It is filled in place, since copying one is a call in wasm.
 */
static inline void tl_begin_contact(const tl_pass *pass, tl_contact *out, tl_contact_kind kind, uint32_t other) {
    out->collider = pass->collider;
    out->body = pass->body;
    out->other = other;
    out->kind = kind;
    out->tile_bits = out->report = out->ticket = out->side = out->stopped = out->was_disabled = 0;
    tl_order_contact(out, pass->first_collider, pass->rank);
}

/* Makes room for some more candidates. Returns false when memory runs out. */
static inline bool tl_reserve_candidates(tl_arcade *arcade, uint32_t more) {
    tl_contact_list *list = &arcade->candidates;
    if (TL_RESERVE(list->items, list->capacity, list->count + more)) return true;
    arcade->failed = true;
    return false;
}

static inline bool tl_boxes_intersect(tl_shape a, tl_shape b, double tolerance) {
    return tl_xy_all((a.position + a.size > b.position + tolerance) & (b.position + b.size > a.position + tolerance));
}

static inline bool tl_bodies_touch(const tl_arcade_body *a, const tl_arcade_body *b) {
    return tl_xy_all((a->position + a->size >= b->position) & (b->position + b->size >= a->position));
}

/* How far two boxes may overlap and not intersect. */
static inline double tl_tolerance(uint32_t states) { return states & TL_STATE_SOLVED ? TL_SUNK : 0; }

/* Whether a body's box intersects a tile. */
static inline bool tl_is_in_tile(const tl_arcade_body *body, const tl_contact *contact) {
    return tl_boxes_intersect(tl_box_at(body, body->position), tl_tile_shape(contact), tl_tolerance(body->state));
}

static inline bool tl_is_shut_out(const tl_collider *collider, const tl_arcade_body *body) {
    return body->options & TL_OPTION_NO_COLLISION ||
           !tl_categories_match(body->category, body->mask, collider->category, collider->mask);
}

static inline bool tl_is_for_the_solver(const tl_arcade *arcade, const tl_collider *collider,
                                        const tl_arcade_body *body) {
    if (collider->flags & TL_COLLIDER_SOLID) return tl_is_strict(arcade, body);
    /* An overlap sees it once it has been solved. */
    return body->taken_round == arcade->round.number;
}

/* Doubts two solid bodies that are in each other's way. */
static inline void tl_doubt_pair(tl_arcade *arcade, uint32_t slot, uint32_t other_slot) {
    tl_arcade_body *body = &arcade->bodies[slot], *other = &arcade->bodies[other_slot];
    tl_xy from = tl_path_of(arcade, other)->from;
    if (!tl_is_in_the_way(arcade, body, tl_xy_min(from, other->position),
                          tl_xy_max(from, other->position) + other->size))
        return;
    body->state |= TL_STATE_DOUBTED;
    other->state |= TL_STATE_DOUBTED;
    /* Phaser's rule has left one of them in something immovable. */
    if (body->basics_epoch != arcade->epoch || other->basics_epoch != arcade->epoch ||
        tl_is_immovable(body) == tl_is_immovable(other))
        return;
    tl_suspect(arcade, tl_is_immovable(body) ? other_slot : slot);
}

/* tile_candidates.c and body_candidates.c add to `candidates` what Phaser would test in a turn, if any of it is near.
 */
void tl_list_tile_candidates(tl_arcade *arcade);
void tl_list_body_candidates(tl_arcade *arcade);
/* Adds every tile of `tile_range` that is anything to the turn's collider. */
void tl_list_tiles_in_range(tl_arcade *arcade, const tl_tile_layer *layer);

/* intersects.c: Phaser's tests. */
/* Whether a candidate's two overlap now. */
bool tl_intersects(tl_arcade *arcade, const tl_contact *contact);
/* For two bodies of which one or both are circles. */
bool tl_rounds_intersect(const tl_arcade_body *a, const tl_arcade_body *b, bool are_solid);

static inline bool tl_bodies_intersect(const tl_arcade_body *a, const tl_arcade_body *b, bool are_solid) {
    if ((a->options | b->options) & TL_OPTION_CIRCLE) return tl_rounds_intersect(a, b, are_solid);
    return tl_boxes_intersect(tl_box_at(a, a->position), tl_box_at(b, b->position), tl_tolerance(a->state | b->state));
}

/* separate_bodies.c and separate_tiles.c: Phaser's rule for one pair. They return whether to call back. */
bool tl_separate_bodies(tl_arcade *arcade, const tl_contact *contact);
bool tl_overlap_bodies(tl_arcade *arcade, const tl_contact *contact);
bool tl_separate_tile(tl_arcade *arcade, const tl_contact *contact);

#endif
