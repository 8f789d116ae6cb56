/* Goes through a collider's pairs in Phaser's order, and stops wherever the game's code has a say. */
#include "arcade/crowds.h"

static bool asks(const tl_arcade *arcade, const tl_contact *contact) {
    return arcade->filter.colliders[contact->collider].flags & TL_COLLIDER_ASKS ||
           (contact->kind == TL_CONTACT_TILE && contact->tile_bits & TL_TILE_ASKS);
}

void tl_arcade_answer(tl_arcade *arcade, uint32_t index, bool is_accepted) {
    tl_change_verdict(arcade, &arcade->candidates.items[index], TL_VERDICT_ACCEPTED | TL_VERDICT_VETOED,
                      is_accepted ? TL_VERDICT_ACCEPTED : TL_VERDICT_VETOED);
}

/* Returns whether the two have met. */
static bool apply_rule(tl_arcade *arcade, const tl_contact *contact) {
    bool is_solid = arcade->filter.colliders[contact->collider].flags & TL_COLLIDER_SOLID;
    tl_with_basics(arcade, contact->body);
    if (contact->kind == TL_CONTACT_TILE) return !is_solid || tl_separate_tile(arcade, contact);
    tl_with_basics(arcade, contact->other);
    return is_solid ? tl_separate_bodies(arcade, contact) : tl_overlap_bodies(arcade, contact);
}

tl_outcome tl_arcade_settle(tl_arcade *arcade, uint32_t index, bool is_accepted, uint32_t tile_bits, uint32_t ticket) {
    tl_contact contact = arcade->candidates.items[index];
    bool is_solid = arcade->filter.colliders[contact.collider].flags & TL_COLLIDER_SOLID;
    if (is_solid && asks(arcade, &contact)) tl_arcade_answer(arcade, index, is_accepted);
    /* An overlap that is tested before the solve is not tested again after it, nor a bullet's in another turn. */
    if (!is_solid && (arcade->round.is_deferring || tl_is_shot(arcade, &contact)))
        tl_change_verdict(arcade, &contact, 0, TL_VERDICT_MET);
    contact.tile_bits = tile_bits;
    bool has_met = is_accepted && apply_rule(arcade, &contact);
    if (is_solid) tl_doubt_if_in_the_way(arcade, &contact);
    if (!has_met) return TL_OUTCOME_NONE;

    arcade->round.hits++;
    if (!tl_is_heard(arcade, &contact)) return TL_OUTCOME_NONE;
    uint32_t states = arcade->bodies[contact.body].state;
    if (contact.kind == TL_CONTACT_BODY) states &= arcade->bodies[contact.other].state;
    if (!arcade->round.is_deferring) return TL_OUTCOME_REPORT;
    contact.ticket = ticket;
    contact.was_disabled = !(states & TL_STATE_ENABLED);
    contact.report = TL_REPORT_MEETING;
    tl_list_contact(arcade, &arcade->reports, &contact);
    return TL_OUTCOME_DEFERRED;
}

uint32_t tl_arcade_next_candidate(tl_arcade *arcade, uint32_t index) {
    for (; index < arcade->candidates.count; index++) {
        const tl_contact *candidate = &arcade->candidates.items[index];
        if (!tl_intersects(arcade, candidate)) {
            if (arcade->filter.colliders[candidate->collider].flags & TL_COLLIDER_SOLID)
                tl_doubt_if_in_the_way(arcade, candidate);
            continue;
        }
        tl_with_basics(arcade, candidate->body);
        if (asks(arcade, candidate) || tl_is_heard(arcade, candidate)) break;
        tl_arcade_settle(arcade, index, true, candidate->tile_bits, 0);
    }
    return index;
}

uint32_t tl_arcade_pass(tl_arcade *arcade, uint32_t collider, uint32_t count, uint32_t turn) {
    if (count == 0) return 0;
    const tl_group *group = &arcade->filter.groups[arcade->filter.colliders[collider].first];
    uint32_t first = arcade->candidates.count;
    for (uint32_t part = 0; turn == 0 && part < count; part++) tl_read_groups(arcade, collider + part);

    for (uint32_t rank = turn / count, part = turn % count; rank < group->slots.count; rank++, part = 0) {
        uint32_t slot = group->slots.ids[rank];
        if (slot == TL_NO_INDEX || !(tl_with_likely_parts(arcade, slot)->state & TL_STATE_ENABLED)) continue;
        for (; part < count; part++) {
            uint32_t flags = arcade->filter.colliders[collider + part].flags;
            if (flags & TL_COLLIDER_SOLID && arcade->round.kind == TL_ROUND_BY_HAND) tl_plan_body(arcade, slot);
            tl_contact contact = {.collider = collider + part, .body = slot};
            tl_order_contact(arcade, &contact, rank);
            tl_list_candidates(arcade, contact);
            if (arcade->candidates.count == first) continue;
            arcade->next_candidate = tl_arcade_next_candidate(arcade, first);
            if (arcade->next_candidate < arcade->candidates.count) return rank * count + part + 1;
            arcade->candidates.count = first;
        }
    }
    return 0;
}
