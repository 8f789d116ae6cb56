/* Goes through a collider's pairs in Phaser's order, and stops wherever the game's code has a say. */
#include "arcade/pass.h"

TL_NOINLINE uint32_t tl_verdict_on(const tl_arcade *arcade, const tl_contact *contact) {
    const tl_collider *collider = &arcade->filter.colliders[contact->collider];
    return tl_verdicts_get(&arcade->filter.verdicts, tl_key_for(collider, contact->body, contact->other));
}

TL_NOINLINE void tl_change_verdict(tl_arcade *arcade, const tl_contact *contact, uint32_t removed, uint32_t added) {
    tl_verdict_key key = tl_key_for(&arcade->filter.colliders[contact->collider], contact->body, contact->other);
    if (!tl_verdicts_change(&arcade->filter.verdicts, key, removed, added)) arcade->failed = true;
}

void tl_arcade_answer(tl_arcade *arcade, uint32_t index, bool is_accepted) {
    tl_change_verdict(arcade, &arcade->candidates.items[index], TL_VERDICT_ACCEPTED | TL_VERDICT_VETOED,
                      is_accepted ? TL_VERDICT_ACCEPTED : TL_VERDICT_VETOED);
}

/* For a solid candidate, once Phaser's rule has had its say. */
static TL_INLINE void doubt_if_in_the_way(tl_arcade *arcade, const tl_contact *contact) {
    tl_arcade_body *body = &arcade->bodies[contact->body];
    if (contact->kind == TL_CONTACT_BODY) tl_doubt_pair(arcade, contact->body, contact->other);
    else if (tl_is_in_the_way(arcade, body, contact->tile_corner, contact->tile_corner + contact->tile_size))
        tl_suspect(arcade, contact->body);
}

/* Returns whether the two have met. */
static bool apply_rule(tl_arcade *arcade, const tl_contact *contact, bool is_solid) {
    tl_with_basics(arcade, contact->body);
    if (contact->kind == TL_CONTACT_TILE) return !is_solid || tl_separate_tile(arcade, contact);
    tl_with_basics(arcade, contact->other);
    return is_solid ? tl_separate_bodies(arcade, contact) : tl_overlap_bodies(arcade, contact);
}

/* Keeps a callback until the solver has run. */
static TL_NOINLINE void put_off(tl_arcade *arcade, tl_contact *contact) {
    uint32_t states = arcade->bodies[contact->body].state;
    if (contact->kind == TL_CONTACT_BODY) states &= arcade->bodies[contact->other].state;
    contact->was_disabled = !(states & TL_STATE_ENABLED);
    tl_list_contact(arcade, &arcade->reports, contact);
}

/* Separates two that intersect, unless that was vetoed. Returns whether the game is to be told of it now. */
static bool settle(tl_arcade *arcade, tl_contact *contact, bool is_accepted) {
    bool is_solid = arcade->filter.colliders[contact->collider].flags & TL_COLLIDER_SOLID;
    /* An overlap that is tested before the solve is not tested again after it, nor a bullet's in another turn. */
    if (!is_solid && (arcade->round.is_deferring || tl_is_shot(arcade, contact)))
        tl_change_verdict(arcade, contact, 0, TL_VERDICT_MET);
    bool has_met = is_accepted && apply_rule(arcade, contact, is_solid);
    if (is_solid) doubt_if_in_the_way(arcade, contact);
    if (!has_met) return false;

    arcade->round.hits++;
    if (!tl_is_heard(arcade, contact)) return false;
    contact->report = TL_REPORT_MEETING;
    if (!arcade->round.is_deferring) return true;
    put_off(arcade, contact);
    return false;
}

/* Lists the next turn that has any candidates. Returns false after the last. */
static bool list_turn(tl_arcade *arcade) {
    tl_pass *pass = &arcade->pass;
    const tl_id_list *members = &arcade->filter.groups[arcade->filter.colliders[pass->first_collider].first].slots;
    while (pass->rank < members->count) {
        uint32_t slot = pass->body = members->ids[pass->rank];
        if (slot != TL_NO_INDEX && tl_with_likely_parts(arcade, slot)->state & TL_STATE_ENABLED) {
            uint32_t flags = arcade->filter.colliders[pass->collider].flags;
            if (flags & TL_COLLIDER_SOLID && arcade->round.kind == TL_ROUND_BY_HAND) tl_plan_body(arcade, slot);
            if (flags & TL_COLLIDER_TILES) tl_list_tile_candidates(arcade);
            else tl_list_body_candidates(arcade);
        }
        if (++pass->collider == pass->end_collider) {
            pass->collider = pass->first_collider;
            pass->rank++;
        }
        pass->listed_epoch = arcade->epoch;
        if (arcade->candidates.count != pass->first_candidate) return true;
    }
    return false;
}

/* Returns whether a candidate needs the game's code, and settles it as far as that allows. */
static bool visit(tl_arcade *arcade, tl_contact *contact) {
    uint32_t flags = arcade->filter.colliders[contact->collider].flags;
    if (!tl_intersects(arcade, contact)) {
        if (flags & TL_COLLIDER_SOLID) doubt_if_in_the_way(arcade, contact);
        return false;
    }
    /* A callback may have changed a tile since it was listed. */
    if (contact->ticket != 0 && arcade->epoch != arcade->pass.listed_epoch) {
        contact->tile_bits =
            (contact->tile_bits & TL_TILE_ASKS) | tl_host_reread_tile(contact->collider, contact->ticket);
    }
    if (!(flags & TL_COLLIDER_ASKS || contact->tile_bits & TL_TILE_ASKS)) return settle(arcade, contact, true);
    contact->report = TL_REPORT_QUESTION;
    return true;
}

const tl_contact *tl_arcade_resume_pass(tl_arcade *arcade) {
    tl_pass *pass = &arcade->pass;
    do {
        while (pass->next_candidate < arcade->candidates.count) {
            tl_contact *contact = &arcade->candidates.items[pass->next_candidate++];
            if (visit(arcade, contact)) return contact;
        }
        arcade->candidates.count = pass->next_candidate = pass->first_candidate;
    } while (list_turn(arcade));
    return NULL;
}

const tl_contact *tl_arcade_answer_pass(tl_arcade *arcade, bool is_accepted, uint32_t tile_bits) {
    uint32_t index = arcade->pass.next_candidate - 1;
    tl_contact *contact = &arcade->candidates.items[index];
    if (arcade->filter.colliders[contact->collider].flags & TL_COLLIDER_SOLID)
        tl_arcade_answer(arcade, index, is_accepted);
    contact->tile_bits = tile_bits;
    return settle(arcade, contact, is_accepted) ? contact : tl_arcade_resume_pass(arcade);
}

const tl_contact *tl_arcade_begin_pass(tl_arcade *arcade, uint32_t collider, uint32_t count) {
    for (uint32_t part = 0; part < count; part++) tl_read_groups(arcade, collider + part);
    arcade->pass = (tl_pass){
        .first_collider = collider,
        .end_collider = collider + count,
        .collider = collider,
        .first_candidate = arcade->candidates.count,
        .next_candidate = arcade->candidates.count,
    };
    return tl_arcade_resume_pass(arcade);
}
