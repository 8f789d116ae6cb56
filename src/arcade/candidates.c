/* Lists what Phaser would test a body against, in its order, and tests by its comparisons. */
#include "arcade/crowds.h"

/* Contacts of one turn are ranked within their collider, and colliders that take turns this far apart. */
#define RANKS_PER_COLLIDER 0x1p32

bool tl_boxes_intersect(tl_shape a, tl_shape b, double tolerance) {
    return tl_xy_all((a.position + a.size > b.position + tolerance) & (b.position + b.size > a.position + tolerance));
}

static bool boxes_touch(const tl_arcade_body *a, const tl_arcade_body *b) {
    return tl_xy_all((a->position + a->size >= b->position) & (b->position + b->size >= a->position));
}

/* Phaser's circle has its rounded-down half width for a radius, and counts a touch. */
bool tl_bodies_intersect(const tl_arcade_body *a, const tl_arcade_body *b) {
    double tolerance = tl_tolerance(a->state | b->state);
    if (!((a->options | b->options) & TL_OPTION_CIRCLE))
        return tl_boxes_intersect(tl_box_at(a, a->position), tl_box_at(b, b->position), tolerance);

    const tl_arcade_body *circle = a->options & TL_OPTION_CIRCLE ? a : b, *other = circle == a ? b : a;
    tl_xy center = circle->position + circle->half_size;
    double radius = circle->half_size[TL_X];
    if (other->options & TL_OPTION_CIRCLE)
        return tl_xy_length(other->position + other->half_size - center) <= radius + other->half_size[TL_X] - tolerance;
    tl_xy gap = center - tl_xy_max(other->position, tl_xy_min(other->position + other->size, center));
    return tl_xy_dot(gap, gap) <= radius * radius;
}

/* Solid circles meet at first touch, which Phaser's rounded-down radius can miss. */
bool tl_solids_intersect(const tl_arcade_body *a, const tl_arcade_body *b) {
    if (tl_bodies_intersect(a, b)) return true;
    return (a->options | b->options) & TL_OPTION_CIRCLE &&
           tl_depth((tl_shape){a->position, a->size, tl_radius_of(a)},
                    (tl_shape){b->position, b->size, tl_radius_of(b)}) > TL_SUNK;
}

/* Whether a tile is under a body, stopped it, or was flown across. */
static bool has_touched(const tl_arcade_body *body, tl_shape tile) {
    tl_shape box = tl_box_at(body, body->position);
    tl_xy depths = tl_box_depths(box, tile);
    if (tl_xy_all(depths > TL_SUNK)) return true;
    for (uint32_t side = TL_SIDE_LEFT; side <= TL_SIDE_DOWN; side <<= 1) {
        bool is_flush =
            tl_abs(tl_depth_through(box, tile, side)) <= TL_SUNK && TL_ON(depths, !tl_axis_of(side)) > TL_SUNK;
        if (is_flush && body->stopped_sides & side) return true;
    }
    tl_xy motion = body->position - body->step_start;
    tl_hit hit;
    return tl_xy_any(tl_xy_abs(motion) > body->size) && tl_sweep(tl_box_at(body, body->step_start), motion, tile, &hit);
}

static bool is_shut_out(const tl_collider *collider, const tl_arcade_body *body) {
    return body->options & TL_OPTION_NO_COLLISION ||
           !tl_categories_match(body->category, body->mask, collider->category, collider->mask);
}

static bool is_for_the_solver(const tl_arcade *arcade, const tl_collider *collider, const tl_arcade_body *body) {
    if (collider->flags & TL_COLLIDER_SOLID) return tl_is_strict(arcade, body);
    /* An overlap sees it once it has been solved. */
    return body->taken_round == arcade->round.number;
}

static bool is_on_path(const tl_arcade *arcade, const tl_contact *contact) {
    return tl_is_shot(arcade, contact) && tl_is_shot_through(arcade, contact);
}

static bool intersects_body(tl_arcade *arcade, const tl_collider *collider, const tl_contact *contact) {
    tl_arcade_body *a = tl_with_likely_parts(arcade, contact->body), *b = tl_with_likely_parts(arcade, contact->other);
    if (!(a->state & b->state & TL_STATE_ENABLED) || !(boxes_touch(a, b) || tl_is_shot(arcade, contact))) return false;
    if (tl_filter_rank(&arcade->filter, collider->second, contact->other) == TL_NO_INDEX) return false;
    tl_with_basics(arcade, contact->body);
    tl_with_basics(arcade, contact->other);
    bool is_solid = collider->flags & TL_COLLIDER_SOLID;
    if (is_shut_out(collider, a) || b->options & TL_OPTION_NO_COLLISION ||
        !tl_categories_match(a->category, a->mask, b->category, b->mask) ||
        !(is_solid ? tl_solids_intersect(a, b) : tl_bodies_intersect(a, b) || is_on_path(arcade, contact))) {
        return false;
    }
    /* The solver moves an immovable body only for tiles, so that one still meets others here. */
    if (is_solid && tl_is_immovable(a) && tl_is_immovable(b)) return true;
    return !is_for_the_solver(arcade, collider, a) && !is_for_the_solver(arcade, collider, b);
}

/*
 * Whether the two are known to be apart without reading them again. The scenery moves only through Phaser's tree, and
 * the engine hears at once if a callback moves the body that it was given.
 */
static bool has_left_scenery(const tl_arcade *arcade, const tl_contact *contact) {
    const tl_arcade_body *body = &arcade->bodies[contact->body];
    if (contact->kind == TL_CONTACT_TILE || body->hints & TL_HINT_BULLET) return false;
    const tl_arcade_body *solid = &arcade->bodies[contact->other];
    return solid->state & TL_STATE_STATIC && body->place_epoch != arcade->epoch &&
           !((body->options | solid->options) & TL_OPTION_CIRCLE) &&
           !tl_boxes_intersect(tl_box_at(body, body->position), tl_box_at(solid, solid->position), 0);
}

bool tl_intersects(tl_arcade *arcade, const tl_contact *contact) {
    if (has_left_scenery(arcade, contact)) return false;
    const tl_collider *collider = &arcade->filter.colliders[contact->collider];
    if (contact->kind == TL_CONTACT_BODY && !intersects_body(arcade, collider, contact)) return false;
    const tl_outline *outline = tl_outline_in(arcade, contact);
    if (outline) {
        if (!tl_meets_outline(arcade, contact, outline)) return false;
    } else if (contact->kind == TL_CONTACT_TILE) {
        const tl_arcade_body *body = &arcade->bodies[contact->body];
        if (collider->flags & TL_COLLIDER_TOUCHES) tl_with_place(arcade, contact->body);
        tl_shape tile = tl_tile_shape(contact);
        if (collider->flags & TL_COLLIDER_TOUCHES
                ? !(body->state & TL_STATE_ENABLED) || !has_touched(body, tile)
                : !tl_boxes_intersect(tl_box_at(body, body->position), tile, tl_tolerance(body->state)) &&
                      !is_on_path(arcade, contact)) {
            return false;
        }
    }
    return !(tl_verdict_on(arcade, contact) & TL_VERDICT_MET);
}

/* Phaser tests the tiles from one tile above and to the left of a body, to its own right and bottom. */
static tl_tile_range phasers_range(const tl_arcade *arcade, const tl_tile_layer *layer, const tl_contact *turn) {
    const tl_arcade_body *body = &arcade->bodies[turn->body];
    tl_tile_range range;
    if (!layer->is_orthogonal) {
        tl_host_tile_range(arcade->filter.owner, turn->collider, turn->body, &range);
        return range;
    }
    tl_xy end = body->position + body->size;
    range = tl_layer_range(layer, body->position - (layer->column_step + layer->row_step), end);
    /* It leaves out those that the body only touches. */
    tl_xy last = tl_layer_corner(layer, range.last[TL_X], range.last[TL_Y]) - layer->overhang;
    range.last[TL_X] -= last[TL_X] >= end[TL_X];
    range.last[TL_Y] -= last[TL_Y] >= end[TL_Y];
    return range;
}

static void doubt_pair(tl_arcade *arcade, uint32_t slot, uint32_t other_slot) {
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

void tl_doubt_if_in_the_way(tl_arcade *arcade, const tl_contact *contact) {
    if (contact->kind == TL_CONTACT_BODY) {
        doubt_pair(arcade, contact->body, contact->other);
        return;
    }
    tl_shape tile = tl_tile_shape(contact);
    if (tl_is_in_the_way(arcade, &arcade->bodies[contact->body], tile.position, tile.position + tile.size))
        tl_suspect(arcade, contact->body);
}

/* Reads a range into `tiles`, and returns how many it holds. */
static uint32_t read_range(tl_arcade *arcade, uint32_t collider, tl_tile_range range) {
    int64_t columns = (int64_t)range.last[TL_X] - range.first[TL_X] + 1,
            rows = (int64_t)range.last[TL_Y] - range.first[TL_Y] + 1;
    if (columns <= 0 || rows <= 0) return 0;
    if (TL_RESERVE(arcade->tiles, arcade->tile_capacity, (uint32_t)(columns * rows)))
        return tl_host_read_tiles(arcade->filter.owner, collider, &range, arcade->tiles);
    arcade->failed = true;
    return 0;
}

enum { SOME_OVERLAP = 1, SOME_AT_A_CORNER = 2 };

/* How a body lies among the tiles that have been read. One that is in the way, and will not be tested, is doubted. */
static uint32_t survey_tiles(tl_arcade *arcade, const tl_contact *turn, uint32_t count, bool is_solid) {
    const tl_tile_layer *layer = tl_layer_of(arcade, turn);
    tl_arcade_body *body = &arcade->bodies[turn->body];
    tl_shape box = tl_box_at(body, body->position), start = tl_box_at(body, tl_path_of(arcade, body)->from);
    uint32_t lie = 0;
    for (const tl_found_tile *found = arcade->tiles; found < arcade->tiles + count; found++) {
        tl_shape tile = {tl_layer_corner(layer, found->column, found->row), found->details.size, 0};
        if (found->bits & TL_TILE_SHAPED) {
            lie |= SOME_OVERLAP;
            if (is_solid) tl_suspect(arcade, turn->body);
        } else if (tl_boxes_intersect(box, tile, 0)) {
            tl_xy depths = tl_box_depths(start, tile);
            bool is_faced = (depths[TL_X] > TL_SUNK) != (depths[TL_Y] > TL_SUNK);
            uint32_t faces = found->bits >> TL_TILE_FACES_SHIFT & TL_ALL_SIDES;
            bool has_one_way_out = !(faces & tl_axis_sides(depths[TL_Y] > TL_SUNK));
            lie |= is_faced && has_one_way_out ? SOME_OVERLAP : SOME_OVERLAP | SOME_AT_A_CORNER;
            if (is_solid && faces == 0) tl_suspect(arcade, turn->body);
        } else if (is_solid && tl_is_in_the_way(arcade, body, tile.position, tile.position + tile.size)) {
            body->state |= TL_STATE_DOUBTED;
        }
    }
    return lie;
}

/* Lists the tiles that have been read, up to the `last` column and row. */
static void list_read_tiles(tl_arcade *arcade, tl_contact turn, uint32_t count, bool is_solid, const int32_t last[2]) {
    const tl_tile_layer *layer = tl_layer_of(arcade, &turn);
    double rank = turn.rank;
    turn.kind = TL_CONTACT_TILE;
    for (const tl_found_tile *found = arcade->tiles; found < arcade->tiles + count; found++) {
        if (found->column > last[TL_X] || found->row > last[TL_Y]) continue;
        if (is_solid && !(found->bits >> TL_TILE_FACES_SHIFT & TL_ALL_SIDES)) continue;
        turn.other = tl_cell_number(layer, found->column, found->row);
        turn.tile_bits = found->bits;
        turn.tile_corner = tl_layer_corner(layer, found->column, found->row);
        turn.tile_size = found->details.size;
        turn.rank = rank + turn.other;
        tl_list_contact(arcade, &arcade->candidates, &turn);
    }
}

static void list_tiles(tl_arcade *arcade, tl_contact turn) {
    const tl_collider *collider = &arcade->filter.colliders[turn.collider];
    const tl_tile_layer *layer = &arcade->filter.layers[collider->second];
    tl_arcade_body *body = &arcade->bodies[turn.body];
    bool is_solid = collider->flags & TL_COLLIDER_SOLID, is_rule = collider->flags & TL_COLLIDER_TOUCHES;
    if (is_solid) body->layers[0] |= 1u << collider->second % 32;
    if (is_for_the_solver(arcade, collider, body)) return;
    turn.kind = TL_CONTACT_TILE;
    if (tl_is_shot(arcade, &turn)) {
        if (!is_shut_out(collider, tl_with_details(arcade, turn.body))) tl_list_bullets_hits(arcade, turn);
        return;
    }

    /* Separating can take a body back along its path, and so onto tiles that it does not overlap yet. */
    tl_xy from = is_rule ? body->step_start : is_solid ? tl_path_of(arcade, body)->from : body->position;
    tl_xy low = tl_xy_min(from, body->position), high = tl_xy_max(from, body->position) + body->size;
    tl_tile_range range = tl_layer_range(layer, low, high);
    if (!is_rule && !layer->is_orthogonal) range = phasers_range(arcade, layer, &turn);
    uint32_t count = read_range(arcade, turn.collider, range);
    if (is_rule) {
        list_read_tiles(arcade, turn, count, false, range.last);
        return;
    }
    bool slides = tl_xy_any(layer->origin != layer->starts[arcade->filter.span]);
    if (is_solid && (!layer->is_orthogonal || slides)) tl_suspect(arcade, turn.body);
    uint32_t lie = survey_tiles(arcade, &turn, count, is_solid);
    if (lie == 0 || is_shut_out(collider, tl_with_basics(arcade, turn.body))) return;

    /* At a corner it may be lifted off its path, and an overlap's callback may move it. */
    bool may_stray = is_solid ? lie & SOME_AT_A_CORNER : collider->flags & TL_COLLIDER_CALLS;
    if (may_stray || tl_xy_any(from > body->position)) range = phasers_range(arcade, layer, &turn);
    if (may_stray) count = read_range(arcade, turn.collider, range);
    list_read_tiles(arcade, turn, count, is_solid, range.last);
}

/* Which of two solids is met first can matter, so ties are broken as a search of Phaser's tree would. */
static void rank_by_tree(tl_arcade *arcade, const tl_collider *collider, uint32_t first, double base) {
    tl_contact_list *candidates = &arcade->candidates;
    bool is_static = arcade->bodies[candidates->items[first].other].state & TL_STATE_STATIC;
    /* Phaser's tree of dynamic bodies is dear to build, so it is asked only where a callback would show the order. */
    if (!is_static) {
        if (!(collider->flags & TL_COLLIDER_SOLID) || !(collider->flags & (TL_COLLIDER_CALLS | TL_COLLIDER_ASKS)))
            return;
        if (tl_is_immovable(tl_with_basics(arcade, candidates->items[first].body))) return;
        uint32_t tied = 0;
        for (uint32_t i = first; i < candidates->count; i++) {
            const tl_contact *candidate = &candidates->items[i];
            tied += tl_intersects(arcade, candidate) && tl_is_immovable(&arcade->bodies[candidate->other]);
        }
        if (tied < 2) return;
    }
    for (uint32_t i = first; i < candidates->count; i++) {
        tl_arcade_body *body = &arcade->bodies[candidates->items[i].other];
        if (!is_static || body->ranked_tree != arcade->static_tree_version) {
            body->tree_rank = tl_host_tree_rank(arcade->filter.owner, candidates->items[i].other);
            body->ranked_tree = arcade->static_tree_version;
        }
        candidates->items[i].rank = base + body->tree_rank * (RANKS_PER_COLLIDER / 2);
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

static void list_bodies(tl_arcade *arcade, tl_contact turn) {
    const tl_collider *collider = &arcade->filter.colliders[turn.collider];
    bool is_searched = collider->flags & TL_COLLIDER_SEARCHED, is_solid = collider->flags & TL_COLLIDER_SOLID;
    if (!is_solid && arcade->bodies[turn.body].hints & TL_HINT_BULLET) {
        tl_list_bullets_hits(arcade, turn);
        return;
    }
    /* A list is tested member by member, so a body that one has moved can meet the next. */
    float margin = is_solid && !is_searched ? (float)arcade->settings.overlap_bias : 0;
    uint32_t first_found = arcade->found.count;
    tl_find_members(arcade, collider->second, arcade->reaches[turn.body] + TL_OUTWARD * margin);

    bool is_silent = is_solid && !(collider->flags & (TL_COLLIDER_CALLS | TL_COLLIDER_ASKS));
    bool pairs_once = collider->flags & TL_COLLIDER_PAIRS_ONCE || (is_silent && collider->first == collider->second);
    uint32_t first = arcade->candidates.count;
    /* All that would come of a soft pair is that both are taken. */
    tl_arcade_body *body = &arcade->bodies[turn.body];
    bool is_in_crowd = is_solid && !(collider->flags & TL_COLLIDER_ASKS) && body->taken_round == arcade->round.number &&
                       tl_with_details(arcade, turn.body)->softness != 0;
    bool any_touches = false, has_shots = false;
    for (uint32_t i = first_found; i < arcade->found.count; i++) {
        tl_contact candidate = turn;
        candidate.other = arcade->found.ids[i];
        if (candidate.other == turn.body) continue;
        uint32_t rank = tl_filter_rank(&arcade->filter, collider->second, candidate.other);
        if (pairs_once && rank < (uint32_t)turn.order) continue;
        tl_arcade_body *other = tl_with_likely_parts(arcade, candidate.other);
        if (is_solid && !(collider->flags & TL_COLLIDER_ASKS) && is_plain_for_solver(arcade, body, other)) continue;
        if (!(other->state & TL_STATE_ENABLED) || (is_searched && !(other->state & TL_STATE_IN_WORLD))) continue;
        if (is_solid && arcade->round.kind == TL_ROUND_BY_HAND) tl_plan_body(arcade, candidate.other);
        bool touches = boxes_touch(body, other);
        if (is_solid && !touches) doubt_pair(arcade, turn.body, candidate.other);
        candidate.rank += rank;
        if (!is_solid && other->hints & TL_HINT_BULLET) {
            has_shots |= tl_list_hits_by(arcade, &candidate);
            continue;
        }
        if (is_in_crowd && touches && tl_are_left_to_solver(arcade, body, tl_with_details(arcade, candidate.other))) {
            tl_take(arcade, candidate.other);
            continue;
        }
        any_touches |= touches;
        if (touches || !is_searched) tl_list_contact(arcade, &arcade->candidates, &candidate);
    }
    arcade->found.count = first_found;
    if (!any_touches && !has_shots) arcade->candidates.count = first;
    if (arcade->candidates.count - first < 2) return;
    if (is_searched && !has_shots) rank_by_tree(arcade, collider, first, turn.rank);
    tl_sort_contacts(arcade->candidates.items + first, arcade->candidates.count - first);
}

void tl_order_contact(const tl_arcade *arcade, tl_contact *contact, uint32_t rank) {
    uint32_t leader = contact->collider;
    while (arcade->filter.colliders[leader].flags & TL_COLLIDER_FOLLOWS) leader--;
    contact->order = (uint64_t)(leader + 1) << 32 | rank;
    contact->rank = (contact->collider - leader) * RANKS_PER_COLLIDER;
}

void tl_list_candidates(tl_arcade *arcade, tl_contact turn) {
    if (arcade->filter.colliders[turn.collider].flags & TL_COLLIDER_TILES) list_tiles(arcade, turn);
    else list_bodies(arcade, turn);
}
