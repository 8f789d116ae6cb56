/* Fast shots: a bullet overlaps all that lies along its path, and hits are told in the order in which they came. */
#include "arcade/pass.h"

/* A time is from 0 to 2, and must stay within one rank. */
#define RANKS_PER_TIME 0.25

/* A step's overlaps may come after its paths have ended. */
static tl_xy origin_of(const tl_arcade *arcade, tl_arcade_body *body) {
    bool is_stepping =
        arcade->round.kind == TL_ROUND_STEP && body->frame == arcade->frame && tl_xy_any(body->delta != 0);
    return is_stepping ? body->step_start : tl_path_of(arcade, body)->from;
}

/* The two of a contact where they began, and how the first has moved as the second sees it. */
typedef struct flight {
    tl_shape body, other;
    tl_xy motion;
} flight;

static flight flight_of(const tl_arcade *arcade, const tl_contact *contact) {
    tl_arcade_body *a = &arcade->bodies[contact->body];
    tl_xy from = origin_of(arcade, a);
    if (contact->kind == TL_CONTACT_TILE)
        return (flight){tl_box_at(a, from), tl_tile_shape(contact), a->position - from};
    tl_arcade_body *b = &arcade->bodies[contact->other];
    tl_xy other_from = origin_of(arcade, b);
    return (flight){{from, a->size, tl_radius_of(a)},
                    {other_from, b->size, tl_radius_of(b)},
                    (a->position - from) - (b->position - other_from)};
}

TL_NOINLINE bool tl_is_shot_through(const tl_arcade *arcade, const tl_contact *contact) {
    flight path = flight_of(arcade, contact);
    tl_hit hit;
    return tl_sweep(path.body, path.motion, path.other, &hit);
}

static double time_of(const tl_arcade *arcade, const tl_contact *contact) {
    flight path = flight_of(arcade, contact);
    return tl_time_to_reach(path.body, path.motion, path.other);
}

/* Lists the members of one of a collider's groups that a bullet in the other has met, at `turn`'s rank. */
static void list_hits(tl_arcade *arcade, tl_contact turn, uint32_t bullet, bool is_first) {
    const tl_collider *collider = &arcade->filter.colliders[turn.collider];
    uint32_t first = arcade->found.count;
    tl_find_members(arcade, is_first ? collider->second : collider->first, bullet, arcade->reaches[bullet]);
    tl_sort_found(arcade, first);
    for (uint32_t i = first; i < arcade->found.count; i++) {
        uint32_t slot = arcade->found.ids[i];
        tl_contact hit = turn;
        hit.body = is_first ? bullet : slot;
        hit.other = is_first ? slot : bullet;
        bool is_out_of_tree =
            collider->flags & TL_COLLIDER_SEARCHED && !(arcade->bodies[hit.other].state & TL_STATE_IN_WORLD);
        bool has_had_turn = collider->flags & TL_COLLIDER_PAIRS_ONCE && is_first &&
                            tl_filter_rank(&arcade->filter, collider->second, slot) < (uint32_t)turn.order;
        if (slot == bullet || is_out_of_tree || has_had_turn || !tl_intersects(arcade, &hit)) continue;
        hit.rank += time_of(arcade, &hit) * RANKS_PER_TIME;
        tl_list_contact(arcade, &arcade->candidates, &hit);
    }
    arcade->found.count = first;
}

static void list_tiles_hit(tl_arcade *arcade, tl_contact turn) {
    const tl_tile_layer *layer = tl_layer_of(arcade, &turn);
    tl_arcade_body *body = tl_with_details(arcade, turn.body);
    tl_xy from = origin_of(arcade, body);
    arcade->tile_range =
        tl_layer_range(layer, tl_xy_min(from, body->position), tl_xy_max(from, body->position) + body->size);
    uint32_t kept = arcade->candidates.count;
    tl_list_tiles_in_range(arcade, layer);
    for (uint32_t i = kept; i < arcade->candidates.count; i++) {
        tl_contact hit = arcade->candidates.items[i];
        if (!tl_intersects(arcade, &hit)) continue;
        hit.rank = turn.rank + time_of(arcade, &hit) * RANKS_PER_TIME;
        arcade->candidates.items[kept++] = hit;
    }
    arcade->candidates.count = kept;
}

TL_NOINLINE void tl_list_bullets_hits(tl_arcade *arcade) {
    tl_contact turn = {0};
    tl_begin_contact(&arcade->pass, &turn, TL_CONTACT_BODY, 0);
    uint32_t first = arcade->candidates.count;
    if (arcade->filter.colliders[turn.collider].flags & TL_COLLIDER_TILES) list_tiles_hit(arcade, turn);
    else list_hits(arcade, turn, turn.body, true);
    tl_sort_contacts(arcade->candidates.items + first, arcade->candidates.count - first);
}

TL_NOINLINE bool tl_list_hits_by(tl_arcade *arcade, uint32_t bullet, uint32_t rank) {
    tl_contact candidate = {0};
    tl_begin_contact(&arcade->pass, &candidate, TL_CONTACT_BODY, bullet);
    candidate.rank += rank;
    const tl_collider *collider = &arcade->filter.colliders[candidate.collider];
    if (!tl_intersects(arcade, &candidate)) return false;
    /* In one group, the bullet has a turn of its own. */
    if (collider->first == collider->second) tl_list_contact(arcade, &arcade->candidates, &candidate);
    else list_hits(arcade, candidate, bullet, false);
    return true;
}

/* Its path is the one that it meant to take, since the solver has cut that short at the first hit or soon after. */
static bool is_fast(const tl_arcade_body *body) { return tl_xy_any(tl_xy_abs(body->delta) > body->size / 2); }

void tl_order_hit(const tl_arcade *arcade, tl_contact *contact) {
    const tl_arcade_body *a = &arcade->bodies[contact->body], *b = &arcade->bodies[contact->other];
    if (!is_fast(a) && !is_fast(b)) return;
    flight path = flight_of(arcade, contact);
    contact->rank = tl_time_to_reach(path.body, a->delta - b->delta, path.other);
    /* A shot in the second group has no turn, so its hits come after all the turns. */
    if (tl_xy_length(b->delta) > tl_xy_length(a->delta)) contact->order |= UINT32_MAX;
}
