/* Lists the bodies that Phaser would test a body against, in its order. */
#include "arcade/pass.h"

enum { LONGEST_INSERTION_SORT = 12 };

/* Phaser's tree of dynamic bodies is dear to build, so it is asked only where a callback would show the order. */
static TL_NOINLINE bool shows_order_of_movers(tl_arcade *arcade, const tl_collider *collider) {
    if (!(collider->flags & TL_COLLIDER_SOLID) || !(collider->flags & (TL_COLLIDER_CALLS | TL_COLLIDER_ASKS)))
        return false;
    if (tl_is_immovable(tl_with_basics(arcade, arcade->pass.body))) return false;
    uint32_t tied = 0;
    for (uint32_t i = arcade->pass.first_candidate; i < arcade->candidates.count; i++) {
        const tl_contact *candidate = &arcade->candidates.items[i];
        tied += tl_intersects(arcade, candidate) && tl_is_immovable(&arcade->bodies[candidate->other]);
    }
    return tied >= 2;
}

/* Which of two solids is met first can matter, so ties are broken as a search of Phaser's tree would. */
static void rank_by_tree(tl_arcade *arcade, const tl_collider *collider, tl_contact *candidates, uint32_t count) {
    bool is_static = arcade->bodies[candidates[0].other].state & TL_STATE_STATIC;
    if (!is_static && !shows_order_of_movers(arcade, collider)) return;
    for (tl_contact *candidate = candidates; candidate < candidates + count; candidate++) {
        tl_arcade_body *body = &arcade->bodies[candidate->other];
        if (!is_static || body->ranked_tree != arcade->static_tree_version) {
            body->tree_rank = tl_host_tree_rank(candidate->other);
            body->ranked_tree = arcade->static_tree_version;
        }
        tl_order_contact(candidate, arcade->pass.first_collider, arcade->pass.rank);
        candidate->rank += body->tree_rank * (TL_RANKS_PER_COLLIDER / 2);
    }
}

/* They differ only in these two fields, which are cheaper to move than whole contacts. */
static void sort_by_rank(tl_contact *candidates, uint32_t count) {
    for (tl_contact *next = candidates + 1; next < candidates + count; next++) {
        uint32_t other = next->other;
        double rank = next->rank;
        tl_contact *at = next;
        for (; at > candidates && rank < at[-1].rank; at--) {
            at->other = at[-1].other;
            at->rank = at[-1].rank;
        }
        at->other = other;
        at->rank = rank;
    }
}

/* Whether two boxes that the solver already has meet squarely, so that Phaser's rule could give them no other side. */
static bool is_plain_for_solver(const tl_arcade *arcade, tl_arcade_body *a, tl_arcade_body *b) {
    if (a->taken_round != arcade->round.number || b->taken_round != arcade->round.number) return false;
    if ((a->options | b->options) &
        (TL_OPTION_CIRCLE | TL_OPTION_IMMOVABLE | TL_OPTION_FIXED | TL_OPTION_CUSTOM_X | TL_OPTION_CUSTOM_Y))
        return false;
    tl_xy before = tl_box_depths(tl_box_at(a, tl_path_of(arcade, a)->from), tl_box_at(b, tl_path_of(arcade, b)->from));
    tl_xy now = tl_box_depths(tl_box_at(a, a->position), tl_box_at(b, b->position));
    uint32_t is_deep = tl_xy_bits(now > tl_xy_abs(a->delta) + tl_xy_abs(b->delta) + arcade->settings.overlap_bias);
    uint32_t was_apart = tl_xy_bits(before <= TL_SUNK);
    return (was_apart == 1 && is_deep & 2) || (was_apart == 2 && is_deep & 1);
}

enum { SOME_TOUCH = 1, SOME_SHOT = 2 };

/* Lists a member of the second group whose reach is near, if it may be met. Returns which of the above it is. */
static uint32_t list_member(tl_arcade *arcade, const tl_collider *collider, uint32_t slot, uint32_t rank) {
    const tl_pass *pass = &arcade->pass;
    tl_arcade_body *body = &arcade->bodies[pass->body], *other = &arcade->bodies[slot];
    bool is_searched = collider->flags & TL_COLLIDER_SEARCHED, is_solid = collider->flags & TL_COLLIDER_SOLID;
    bool is_unasked = is_solid && !(collider->flags & TL_COLLIDER_ASKS);
    /* The scenery is where Phaser's tree has it, and is read only if it is met. */
    if (!(other->state & TL_STATE_STATIC)) {
        tl_with_likely_parts(arcade, slot);
        if (!(other->state & TL_STATE_ENABLED) || (is_unasked && is_plain_for_solver(arcade, body, other))) return 0;
    }
    if (is_searched && !(other->state & TL_STATE_IN_WORLD)) return 0;
    if (is_solid && arcade->round.kind == TL_ROUND_BY_HAND) tl_plan_body(arcade, slot);
    if (!is_solid && other->hints & TL_HINT_BULLET) return tl_list_hits_by(arcade, slot, rank) ? SOME_SHOT : 0;

    bool touches = tl_bodies_touch(body, other);
    if (is_solid && !touches) tl_doubt_pair(arcade, pass->body, slot);
    /* All that would come of a soft pair is that both are taken. */
    if (touches && is_unasked && body->taken_round == arcade->round.number &&
        tl_with_details(arcade, pass->body)->softness != 0 &&
        tl_are_left_to_solver(arcade, body, tl_with_details(arcade, slot))) {
        tl_take(arcade, slot);
        return 0;
    }
    if ((!touches && is_searched) || !tl_reserve_candidates(arcade, 1)) return 0;
    tl_contact *candidate = &arcade->candidates.items[arcade->candidates.count++];
    tl_begin_contact(pass, candidate, TL_CONTACT_BODY, slot);
    candidate->rank += (int32_t)rank;
    return touches ? SOME_TOUCH : 0;
}

/* Lists those that have been found, and takes them off `found`. */
static TL_NOINLINE void list_found(tl_arcade *arcade, const tl_collider *collider, uint32_t first_found) {
    const tl_pass *pass = &arcade->pass;
    bool is_silent =
        (collider->flags & (TL_COLLIDER_SOLID | TL_COLLIDER_CALLS | TL_COLLIDER_ASKS)) == TL_COLLIDER_SOLID;
    bool pairs_once = collider->flags & TL_COLLIDER_PAIRS_ONCE || (is_silent && collider->first == collider->second);
    uint32_t listed = 0;
    for (uint32_t i = first_found; i < arcade->found.count; i++) {
        uint32_t slot = arcade->found.ids[i];
        if (slot == pass->body) continue;
        uint32_t rank = tl_filter_rank(&arcade->filter, collider->second, slot);
        if (!pairs_once || rank >= pass->rank) listed |= list_member(arcade, collider, slot, rank);
    }
    arcade->found.count = first_found;
    if (listed == 0) arcade->candidates.count = pass->first_candidate;

    tl_contact *candidates = arcade->candidates.items + pass->first_candidate;
    uint32_t count = arcade->candidates.count - pass->first_candidate;
    if (count < 2) return;
    if (collider->flags & TL_COLLIDER_SEARCHED && !(listed & SOME_SHOT))
        rank_by_tree(arcade, collider, candidates, count);
    if (listed & SOME_SHOT || count > LONGEST_INSERTION_SORT) tl_sort_contacts(candidates, count);
    else sort_by_rank(candidates, count);
}

void tl_list_body_candidates(tl_arcade *arcade) {
    const tl_collider *collider = &arcade->filter.colliders[arcade->pass.collider];
    uint32_t slot = arcade->pass.body;
    if (!(collider->flags & TL_COLLIDER_SOLID) && arcade->bodies[slot].hints & TL_HINT_BULLET) {
        tl_list_bullets_hits(arcade);
        return;
    }
    tl_box reach = arcade->reaches[slot];
    /* A list is tested member by member, so a body that one has moved can meet the next. */
    if ((collider->flags & (TL_COLLIDER_SOLID | TL_COLLIDER_SEARCHED)) == TL_COLLIDER_SOLID)
        reach += TL_OUTWARD * (float)arcade->settings.overlap_bias;
    uint32_t first_found = arcade->found.count;
    tl_find_members(arcade, collider->second, slot, reach);
    uint32_t count = arcade->found.count - first_found;
    if (count > 1 || (count == 1 && arcade->found.ids[first_found] != slot)) list_found(arcade, collider, first_found);
    else arcade->found.count = first_found;
}
