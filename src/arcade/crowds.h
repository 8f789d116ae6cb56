/* Soft bodies, growing bodies and fast shots, in a scene. */
#ifndef TICKLOOM_ARCADE_CROWDS_H
#define TICKLOOM_ARCADE_CROWDS_H

#include "arcade/stages.h"

/* Whether a body has been resized, and has yet to find room around its core. */
static inline bool tl_is_growing(const tl_arcade *arcade, const tl_arcade_body *body) {
    return tl_is_recent(arcade, body->resized_step) ||
           (body->trapped & TL_SOLVER_RESIZED && tl_is_recent(arcade, body->trapped_step + 1));
}

/* Whether two bodies are movable, and are parted wherever they overlap, so that Phaser's rule has no say. */
static inline bool tl_are_left_to_solver(const tl_arcade *arcade, const tl_arcade_body *a, const tl_arcade_body *b) {
    uint32_t options = a->options | b->options;
    uint32_t exceptions =
        TL_OPTION_IMMOVABLE | TL_OPTION_FIXED | TL_OPTION_NO_COLLISION | TL_OPTION_CUSTOM_X | TL_OPTION_CUSTOM_Y;
    if (options & exceptions || (a->options & b->options & TL_ALL_SIDES) != TL_ALL_SIDES) return false;
    bool yield = a->softness < 0 && b->softness < 0 && !((a->state | b->state) & TL_STATE_CARRIED);
    if (yield || a->softness > 0 || b->softness > 0) return !(options & TL_OPTION_UNPUSHABLE);
    return tl_is_growing(arcade, a) || tl_is_growing(arcade, b);
}

/* bullets.c */
/* Whether a contact's two have met anywhere on their paths, having begun apart. */
bool tl_is_shot_through(const tl_arcade *arcade, const tl_contact *contact);
/* Lists the candidates of a bullet's turn in an overlap. */
void tl_list_bullets_hits(tl_arcade *arcade);
/* If a bullet with some rank in the second group has met the turn's body, lists all its hits and returns true. */
bool tl_list_hits_by(tl_arcade *arcade, uint32_t bullet, uint32_t rank);
/* Moves a placed contact between bodies to its place in time, if one of them is fast. */
void tl_order_hit(const tl_arcade *arcade, tl_contact *contact);

/* Whether a contact is a bullet's, in an overlap. */
static inline bool tl_is_shot(const tl_arcade *arcade, const tl_contact *contact) {
    uint32_t hints = arcade->bodies[contact->body].hints;
    if (contact->kind == TL_CONTACT_BODY) hints |= arcade->bodies[contact->other].hints;
    return hints & TL_HINT_BULLET &&
           !(arcade->filter.colliders[contact->collider].flags & (TL_COLLIDER_SOLID | TL_COLLIDER_TOUCHES));
}

#endif
