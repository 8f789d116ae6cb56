/* Tells the solver which bodies are solid to each other. What no callback has been asked about yet counts as solid. */
#include "arcade/internal.h"

static uint32_t rank_in(const tl_arcade *arcade, uint32_t slot, uint32_t set) {
    for (uint32_t i = arcade->standings[slot].first_membership; i != TL_NONE; i = arcade->memberships[i].next) {
        if (arcade->memberships[i].set == set) return i - arcade->sets[set].start;
    }
    return TL_NONE;
}

static uint32_t count_links(const tl_arcade *arcade, uint32_t slot) {
    uint32_t count = 0;
    for (uint32_t i = arcade->standings[slot].first_membership; i != TL_NONE; i = arcade->memberships[i].next) {
        count += arcade->sets[arcade->memberships[i].set].end_count;
    }
    return count;
}

TL_NOINLINE tl_report tl_find_pair_link(const tl_arcade *arcade, uint32_t a, uint32_t b, uint32_t flags) {
    /* A floor can be in a thousand colliders, and what stands on it in one. */
    bool from_a = count_links(arcade, a) <= count_links(arcade, b);
    uint32_t walker = from_a ? a : b, other = from_a ? b : a;

    /* The report is put together last, since copying one that was just written field by field stalls. */
    uint32_t first = TL_AFTER_LINKS, first_slot = 0, first_rank = 0, second_rank = 0;
    for (tl_link_walk walk = tl_walk_links(arcade, walker); tl_step_walk(arcade, &walk);) {
        const tl_arcade_link *link = &arcade->links[walk.link];
        if (!(link->flags & flags) || (link->flags & TL_LINK_TILES)) continue;
        uint32_t other_rank = rank_in(arcade, other, walk.side ? link->first : link->second);
        if (other_rank == TL_NONE) continue;

        bool is_second = link->first == link->second ? other_rank < walk.rank : walk.side;
        uint32_t slot = is_second ? other : walker, rank = is_second ? other_rank : walk.rank;
        if (!tl_takes_precedence(arcade, walk.link, rank, first, first_rank)) continue;
        if (!tl_bodies_match(tl_body_at(arcade, slot), link->category, link->mask)) continue;
        if ((link->flags & TL_LINK_ASKS) && !(flags & TL_VETOED_TOO)) {
            tl_report question = {.link = (int32_t)walk.link, .slot = {slot, slot == a ? b : a}};
            if (tl_answer_to(arcade, &question) == TL_ANSWER_NO) continue;
        }
        first = walk.link;
        first_slot = slot;
        first_rank = rank;
        second_rank = is_second ? walk.rank : other_rank;
    }
    return (tl_report){(int32_t)first, {first_rank, second_rank}, .slot = {first_slot, first_slot == a ? b : a}};
}

/* In most games, most bodies that touch have no link between them. */
static bool may_be_linked(const tl_arcade *arcade, uint32_t a, uint32_t b) {
    uint32_t partners = 0;
    for (uint32_t i = arcade->standings[a].first_membership; i != TL_NONE; i = arcade->memberships[i].next) {
        partners |= arcade->sets[arcade->memberships[i].set].partners;
    }
    for (uint32_t i = arcade->standings[b].first_membership; i != TL_NONE; i = arcade->memberships[i].next) {
        if (partners >> arcade->memberships[i].set % 32 & 1) return true;
    }
    return false;
}

TL_NOINLINE static bool judge_pair(tl_arcade *arcade, uint32_t a, uint32_t b) {
    if (arcade->lone_pair) return true;
    if (!may_be_linked(arcade, a, b)) return false;
    const tl_body *first = tl_body_at(arcade, a), *second = tl_body_at(arcade, b);
    if (!tl_takes_part(arcade, a) || !tl_takes_part(arcade, b)) return false;
    if (!tl_bodies_match(first, second->category, second->mask)) return false;

    uint32_t flags = (first->flags | second->flags) & TL_BODY_SENSOR ? TL_LINK_OVERLAP : TL_LINK_SOLID;
    tl_report found = tl_find_pair_link(arcade, a, b, flags);
    if (found.link == TL_AFTER_LINKS) return false;
    if (arcade->links[found.link].flags & TL_LINK_ASKS) arcade->has_guessed = true;
    return true;
}

bool tl_referee_pair(tl_arcade *arcade, uint32_t a, uint32_t b) {
    uint32_t crowd = arcade->standings[a].crowd;
    if (arcade->trusts_crowds && crowd != TL_NONE && crowd == arcade->standings[b].crowd) return true;
    return judge_pair(arcade, a, b);
}
