/*
 * Solving one axis and then the other moves a body along an L. That will not do for a fast diagonal, which could go
 * round what it should hit, or for a circle, which would not glance off. Such bodies first advance along their
 * true paths, one at a time and never into another. Whatever motion is left goes to the axes as usual.
 */
#include "core/compiler.h"
#include "physics/solver/node_shape.h"

enum { ROUNDS = 4 };

typedef struct tl_meeting {
    tl_pair *pair; /* NULL for none. */
    tl_hit hit;    /* As the pair's `a` sees it. */
} tl_meeting;

static inline tl_xy motion_of(const tl_node *node) { return node->goal - node->start; }

/* Whether two that can fly right past each other along an axis drift into or out of line on the other as they do. */
TL_NOINLINE static bool drifts_across(const tl_node *a, const tl_node *b, int axis) {
    double before = tl_node_box_depths(a, a->start, b, b->start)[!axis];
    double after = tl_node_box_depths(a, a->goal, b, b->goal)[!axis];
    /* Two that begin flush, as on a floor, are only sliding. */
    return tl_abs(before) > TL_SUNK && (before > 0) != (after > TL_GRAZE);
}

static inline bool strays_from_its_l(const tl_node *a, const tl_node *b) {
    uint32_t flies = tl_flies_past(a, b);
    return !(b->flags & TL_NODE_BOUNDS) &&
           (tl_is_fast_diagonal(a, b) || (flies != 0 && drifts_across(a, b, flies == 1 ? TL_X : TL_Y)));
}

/*
 * Whether a body that slides along a wall, pressing on it, passes the wall's end in this step. It then goes along y
 * first, or a jump onto a ledge would lose its speed at the very top.
 */
TL_NOINLINE static bool rounds_corner(const tl_node *a, const tl_node *b) {
    tl_xy before = tl_node_box_depths(a, a->start, b, b->start);
    tl_xy after = tl_node_box_depths(a, a->goal, b, b->goal);
    return tl_abs(before[TL_X]) <= TL_SUNK && before[TL_Y] > TL_GRAZE && after[TL_X] > TL_ROUNDING &&
           after[TL_Y] <= TL_GRAZE;
}

/* Returns whether any body needs tracing or may round a corner. */
static bool mark_traced_nodes(tl_solver *solver, uint32_t kind) {
    bool any = false;
    for (uint32_t i = 0,
                  count = tl_solver_pick_pairs(solver, 0, kind, TL_PAIR_OVERLAPPED | TL_PAIR_GIVEN | TL_PAIR_CALM);
         i < count; i++) {
        tl_pair *pair = &solver->pairs[solver->picks[i]];
        tl_node *a = &solver->nodes[pair->a];
        tl_node *b = &solver->nodes[pair->b];
        if (strays_from_its_l(a, b) || pair->flags & TL_PAIR_ROUND) {
            a->flags |= TL_NODE_TRACED;
            b->flags |= TL_NODE_TRACED;
            any = true;
        } else if (b->flags & TL_NODE_IMMOVABLE && rounds_corner(a, b)) {
            pair->flags |= TL_PAIR_CORNER;
            any = true;
        }
    }
    return any;
}

static bool sweep_pair(const tl_solver *solver, const tl_pair *pair, tl_xy motion, tl_hit *hit) {
    const tl_node *a = &solver->nodes[pair->a];
    const tl_node *b = &solver->nodes[pair->b];
    return !(pair->flags & TL_PAIR_GIVEN) && tl_node_sweep(a, a->start, motion, b, b->start, hit) &&
           hit->side & tl_solid_sides(a, b);
}

/* Finds what a body first meets in making `motion`, with the others either standing still or making theirs. */
static tl_meeting first_meeting(const tl_solver *solver, uint32_t index, tl_xy motion, bool others_move) {
    tl_meeting first = {0};
    for (uint32_t i = solver->nodes[index].first_pair; i != TL_NONE;) {
        tl_pair *pair = &solver->pairs[i];
        bool is_b = pair->b == index;
        pair->flags &= ~TL_PAIR_AS_LISTED; /* The body is about to advance. */
        tl_xy relative = others_move ? motion - motion_of(&solver->nodes[is_b ? pair->a : pair->b]) : motion;
        tl_hit hit;
        if (sweep_pair(solver, pair, is_b ? -relative : relative, &hit) &&
            (!first.pair || hit.order < first.hit.order)) {
            first = (tl_meeting){pair, hit};
        }
        i = solver->next_pairs[i][is_b];
    }
    return first;
}

/* Moves a body's start toward a target, and returns what stopped it. */
TL_COLD static tl_meeting advance(tl_solver *solver, uint32_t index, tl_xy target) {
    tl_node *node = &solver->nodes[index];
    tl_xy motion = target - node->start;
    tl_meeting blocker = first_meeting(solver, index, motion, false);
    node->start = blocker.pair ? node->start + motion * blocker.hit.time : target;
    return blocker;
}

TL_COLD static bool can_advance(const tl_node *node) {
    return !(node->flags & (TL_NODE_PARKED | TL_NODE_GROWN)) && tl_xy_any(node->goal != node->start);
}

/* Takes `change` from a body's velocity, and then its rebound. */
TL_COLD static void deflect(const tl_solver *solver, tl_node *node, tl_xy change, const tl_node *other) {
    const tl_body *body = tl_node_body(solver, node);
    tl_xy rebound = change * body->bounce;
    if (other->flags & TL_NODE_IMMOVABLE &&
        tl_xy_length(rebound) <= tl_xy_length(tl_body_pull(solver->world, body)) * solver->dt) {
        rebound = (tl_xy){0, 0};
    }
    node->velocity = (node->velocity - change - rebound) * body->slide;
}

/* Resolves an oblique contact along its normal. Returns false if the axes should have it instead. */
TL_COLD static bool glance(tl_solver *solver, tl_pair *pair, const tl_hit *hit, double closing) {
    tl_node *a = &solver->nodes[pair->a];
    tl_node *b = &solver->nodes[pair->b];
    bool firm = b->flags & (TL_NODE_IMMOVABLE | TL_BODY_UNPUSHABLE);
    if (a->next_solver_flags & TL_SOLVER_STUCK || (a->flags & TL_BODY_UNPUSHABLE && !(b->flags & TL_NODE_IMMOVABLE)))
        return false;
    double share = firm ? 1 : tl_node_weight(b) / (tl_node_weight(a) + tl_node_weight(b));
    tl_xy goal = a->goal - hit->normal * (closing * share);
    /* Sliding back against the way it set out means that it is wedged. */
    const tl_body *body = tl_node_body(solver, a);
    tl_xy aim = body->position - tl_body_origin(solver, body);
    if (firm && a->flags & TL_NODE_GLANCED && tl_xy_dot(goal - a->start, aim) <= 0) return false;

    tl_xy impact = hit->normal * tl_xy_dot(a->velocity - tl_node_velocity(b), hit->normal);
    bool approaching = tl_xy_dot(impact, hit->normal) > 0;
    if (firm || tl_xy_dot(motion_of(a), hit->normal) > 0) a->blocked |= hit->side;
    if (!(b->flags & TL_NODE_IMMOVABLE) && tl_xy_dot(motion_of(b), hit->normal) < 0)
        b->blocked |= tl_opposite_sides(hit->side);
    a->goal = goal;
    a->flags |= TL_NODE_TRACED | TL_NODE_GLANCED;
    if (approaching) deflect(solver, a, impact * share, b);
    tl_solver_cover(solver, pair->a, a->start, a->goal);

    if (!firm) {
        b->goal += hit->normal * (closing * (1 - share));
        b->flags |= TL_NODE_TRACED | TL_NODE_GLANCED;
        if (approaching) deflect(solver, b, impact * (share - 1), a);
        tl_solver_cover(solver, pair->b, b->start, b->goal);
    }
    pair->flags =
        (pair->flags & ~TL_ALL_SIDES) | hit->side | TL_PAIR_PRESSED | (firm ? hit->side << TL_PAIR_HELD_SHIFT : 0);
    pair->depth = (float)closing;
    return true;
}

TL_COLD static void collide(tl_solver *solver, const tl_meeting *meeting) {
    tl_pair *pair = meeting->pair;
    tl_node *a = &solver->nodes[pair->a];
    tl_node *b = &solver->nodes[pair->b];
    double closing = tl_xy_dot(motion_of(a) - motion_of(b), meeting->hit.normal);
    if (closing <= 0) {
        /* One is only in the other's way until it has had its turn. */
        a->flags |= TL_NODE_TRACED;
        b->flags |= TL_NODE_TRACED;
    } else if (!meeting->hit.oblique) {
        pair->flags = (pair->flags & ~TL_ALL_SIDES) | meeting->hit.side | TL_PAIR_STRUCK;
        a->flags |= TL_NODE_PARKED;
        b->flags |= TL_NODE_PARKED;
    } else if (!glance(solver, pair, &meeting->hit, closing)) {
        a->flags |= TL_NODE_PARKED;
    }
}

/* Brings two moving bodies to where they meet. Returns false if something kept them from it. */
TL_COLD static bool bring_together(tl_solver *solver, uint32_t index, tl_meeting *meeting) {
    tl_pair *pair = meeting->pair;
    uint32_t other = pair->a == index ? pair->b : pair->a;
    tl_node *nodes = solver->nodes;
    if (!can_advance(&nodes[other])) return false;
    tl_xy own_target = nodes[index].start + motion_of(&nodes[index]) * meeting->hit.time;
    tl_xy other_target = nodes[other].start + motion_of(&nodes[other]) * meeting->hit.time;
    /* Either may be in the other's way until it has moved. */
    bool waited = advance(solver, other, other_target).pair == pair;
    advance(solver, index, own_target);
    if (waited) advance(solver, other, other_target);

    tl_xy motion = motion_of(&nodes[pair->a]) - motion_of(&nodes[pair->b]);
    return sweep_pair(solver, pair, motion, &meeting->hit) && meeting->hit.time * tl_xy_length(motion) <= TL_SUNK;
}

TL_COLD static void trace_body(tl_solver *solver, uint32_t index) {
    tl_node *node = &solver->nodes[index];
    tl_meeting meeting = first_meeting(solver, index, motion_of(node), true);
    if (meeting.pair == NULL || !bring_together(solver, index, &meeting)) meeting = advance(solver, index, node->goal);
    if (meeting.pair) collide(solver, &meeting);
}

TL_COLD static void round_corners(tl_solver *solver, uint32_t kind) {
    for (uint32_t i = 0, count = tl_solver_pick_pairs(solver, 0, kind | TL_PAIR_CORNER, 0); i < count; i++) {
        const tl_pair *pair = &solver->pairs[solver->picks[i]];
        const tl_node *node = &solver->nodes[pair->a];
        if (can_advance(node)) advance(solver, pair->a, (tl_xy){node->start[TL_X], node->goal[TL_Y]});
    }
}

TL_COLD void tl_solver_trace(tl_solver *solver, uint32_t kind) {
    if (!mark_traced_nodes(solver, kind)) return;
    uint32_t linked = 0;
    for (int round = 0; round < ROUNDS && tl_solver_link_pairs(solver, kind, linked); round++) {
        linked = solver->pair_count;
        if (round == 0) round_corners(solver, kind);
        bool moved = false;
        for (uint32_t i = 0; i < solver->body_count; i++) {
            if (!tl_solver_has_flag(solver, i, TL_NODE_TRACED) || !can_advance(&solver->nodes[i])) continue;
            trace_body(solver, i);
            moved = true;
        }
        if (!moved) return;
        tl_solver_look_again(solver);
    }
}
