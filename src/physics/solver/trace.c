#include "physics/solver/trace.h"

#include "physics/solver/chain.h"
#include "physics/solver/node_shape.h"

/* A round takes each body to its next hit. Only a hit that is being handed on gets the later ones. */
enum { USUAL_ROUNDS = 4, MOST_ROUNDS = 16, MOST_CORNERS = 8, MOST_IN_GROUP = 8 };

typedef struct tl_meeting {
    tl_pair *pair; /* NULL for none. */
    tl_hit hit;    /* As the pair's `a` sees it. */
} tl_meeting;

static double weight_of(const tl_node *node) { return tl_weight(node->mass, node->flags & TL_BODY_UNPUSHABLE); }

static inline tl_xy motion_of(const tl_node *node) { return node->goal - node->start; }

/* Whether two that can fly right past each other along an axis drift into or out of line on the other as they do. */
static bool drifts_across(const tl_node *a, const tl_node *b, int axis) {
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
static bool rounds_corner(const tl_node *a, const tl_node *b) {
    tl_xy before = tl_node_box_depths(a, a->start, b, b->start);
    tl_xy after = tl_node_box_depths(a, a->goal, b, b->goal);
    return tl_abs(before[TL_X]) <= TL_SUNK && before[TL_Y] > TL_GRAZE && after[TL_X] > TL_ROUNDING &&
           after[TL_Y] <= TL_GRAZE && (!b->piece || tl_node_depth(a, a->start, b, b->start) >= -TL_SUNK);
}

/*
 * For two boxes that begin level, and that going along x first would bring together although their straight paths
 * clear each other: the share of their motion after which they are level no longer. Otherwise it is zero.
 */
static double time_to_clear(const tl_node *a, const tl_node *b) {
    tl_shape box_a = tl_node_box(a, a->start);
    tl_shape box_b = tl_node_box(b, b->start);
    if (!tl_may_leave_level(a, b, tl_box_depths(box_a, box_b))) return 0;
    tl_xy motion = motion_of(a) - motion_of(b);
    tl_xy distance = tl_xy_abs(motion);
    double gap = -tl_depth_through(box_a, box_b, motion[TL_X] > 0 ? TL_SIDE_RIGHT : TL_SIDE_LEFT);
    double level = tl_depth_through(box_a, box_b, motion[TL_Y] > 0 ? TL_SIDE_UP : TL_SIDE_DOWN);
    if (!(gap > 0 && distance[TL_X] > gap && distance[TL_Y] >= level - TL_GRAZE)) return 0;
    double time = tl_min(1, level / distance[TL_Y]);
    return distance[TL_X] * time <= gap + TL_ROUNDING ? time : 0;
}

/* Returns whether any body needs tracing or may round a corner. */
static bool mark_traced_nodes(tl_graph *graph, uint32_t kind) {
    bool any = false;
    for (uint32_t i = 0, count = tl_graph_pick_pairs(graph, 0, kind, TL_PAIR_OVERLAPPED | TL_PAIR_GIVEN | TL_PAIR_CALM);
         i < count; i++) {
        tl_pair *pair = &graph->pairs[graph->picks[i]];
        tl_node *a = &graph->nodes[pair->a];
        tl_node *b = &graph->nodes[pair->b];
        if (strays_from_its_l(a, b) || pair->flags & TL_PAIR_ROUND) {
            a->flags |= TL_NODE_TRACED;
            b->flags |= TL_NODE_TRACED;
            any = true;
        } else if (b->flags & TL_NODE_IMMOVABLE && rounds_corner(a, b)) {
            pair->flags |= TL_PAIR_CORNER;
            any = true;
        }
        if (!(pair->flags & TL_PAIR_ROUND) && time_to_clear(a, b) > 0) {
            pair->flags |= TL_PAIR_CORNER;
            any = true;
        }
    }
    return any;
}

static bool sweep_pair(const tl_graph *graph, const tl_pair *pair, tl_xy motion, tl_hit *hit) {
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    return !(pair->flags & TL_PAIR_GIVEN) && tl_node_sweep(a, a->start, motion, b, b->start, hit) &&
           hit->side & tl_solid_sides(a, b);
}

/* Finds what a body first meets in making `motion`, with the others either standing still or making theirs. */
static tl_meeting first_meeting(const tl_graph *graph, uint32_t index, tl_xy motion, bool others_move,
                                const tl_pair *ignored) {
    tl_meeting first = {0};
    for (uint32_t i = graph->nodes[index].first_pair; i != TL_NONE;) {
        tl_pair *pair = &graph->pairs[i];
        bool is_b = pair->b == index;
        pair->flags &= ~TL_PAIR_HINTS; /* The body is about to advance. */
        tl_xy relative = others_move ? motion - motion_of(&graph->nodes[is_b ? pair->a : pair->b]) : motion;
        tl_hit hit;
        if (pair != ignored && sweep_pair(graph, pair, is_b ? -relative : relative, &hit) &&
            (!first.pair || hit.order < first.hit.order)) {
            first = (tl_meeting){pair, hit};
        }
        i = graph->next_pairs[i][is_b];
    }
    return first;
}

/* Moves a body's start toward a target, and returns what stopped it. */
static tl_meeting advance(tl_graph *graph, uint32_t index, tl_xy target) {
    tl_node *node = &graph->nodes[index];
    tl_xy motion = target - node->start;
    tl_meeting blocker = first_meeting(graph, index, motion, false, NULL);
    node->start = blocker.pair ? node->start + motion * blocker.hit.time : target;
    return blocker;
}

/* A body whose swept bounds have grown must wait for its new pairs. */
static bool can_advance(const tl_graph *graph, const tl_broad_phase *broad, uint32_t index) {
    const tl_node *node = &graph->nodes[index];
    if (index < graph->input.count && broad->states[index] & TL_SWEPT_UNPAIRED) return false;
    return !(node->flags & TL_NODE_PARKED) && tl_xy_any(node->goal != node->start);
}

/* Takes `change` from a body's velocity, and then its rebound. */
static void deflect(const tl_graph *graph, tl_node *node, tl_xy change, const tl_node *other) {
    const tl_body *body = tl_node_body(graph, node);
    tl_xy rebound = change * body->bounce;
    if (other->flags & TL_NODE_IMMOVABLE &&
        tl_xy_length(rebound) <= tl_xy_length(tl_body_pull(graph->input.world, body)) * graph->input.dt) {
        rebound = (tl_xy){0, 0};
    }
    node->velocity = (node->velocity - change - rebound) * body->slide;
}

/* Resolves an oblique contact along its normal. Returns false if the axes should have it instead. */
static bool glance(tl_graph *graph, tl_broad_phase *broad, tl_pair *pair, const tl_hit *hit, double closing) {
    tl_node *a = &graph->nodes[pair->a];
    tl_node *b = &graph->nodes[pair->b];
    bool firm = b->flags & (TL_NODE_IMMOVABLE | TL_BODY_UNPUSHABLE);
    if (a->next_solver_flags & TL_SOLVER_STUCK || (a->flags & TL_BODY_UNPUSHABLE && !(b->flags & TL_NODE_IMMOVABLE)))
        return false;
    double share = firm ? 1 : weight_of(b) / (weight_of(a) + weight_of(b));
    tl_xy goal = a->goal - hit->normal * (closing * share);
    /* Sliding back against the way it set out means that it is wedged. */
    const tl_body *body = tl_node_body(graph, a);
    tl_xy aim = body->position - body->anchor;
    if (firm && a->flags & TL_NODE_GLANCED && tl_xy_dot(goal - a->start, aim) <= 0) return false;

    tl_xy impact = hit->normal * tl_xy_dot(a->velocity - tl_node_velocity(b), hit->normal);
    bool approaching = tl_xy_dot(impact, hit->normal) > 0;
    if (firm || tl_xy_dot(motion_of(a), hit->normal) > 0) a->blocked |= hit->side;
    if (!(b->flags & TL_NODE_IMMOVABLE) && tl_xy_dot(motion_of(b), hit->normal) < 0)
        b->blocked |= tl_opposite_sides(hit->side);
    a->goal = goal;
    a->flags |= TL_NODE_TRACED | TL_NODE_GLANCED;
    if (approaching) deflect(graph, a, impact * share, b);
    tl_cover(graph, broad, pair->a, a->start, a->goal);

    if (!firm) {
        b->goal += hit->normal * (closing * (1 - share));
        b->flags |= TL_NODE_TRACED | TL_NODE_GLANCED;
        if (approaching) deflect(graph, b, impact * (share - 1), a);
        tl_cover(graph, broad, pair->b, b->start, b->goal);
    }
    pair->flags =
        (pair->flags & ~TL_ALL_SIDES) | hit->side | TL_PAIR_PRESSED | (firm ? hit->side << TL_PAIR_HELD_SHIFT : 0);
    pair->depth = (float)closing;
    return true;
}

static void collide(tl_graph *graph, tl_broad_phase *broad, const tl_meeting *meeting) {
    tl_pair *pair = meeting->pair;
    tl_node *a = &graph->nodes[pair->a];
    tl_node *b = &graph->nodes[pair->b];
    double closing = tl_xy_dot(motion_of(a) - motion_of(b), meeting->hit.normal);
    if (closing <= 0) {
        /* One is only in the other's way until it has had its turn. */
        a->flags |= TL_NODE_TRACED;
        b->flags |= TL_NODE_TRACED;
    } else if (!b->piece && !meeting->hit.oblique) {
        pair->flags = (pair->flags & ~TL_ALL_SIDES) | meeting->hit.side | TL_PAIR_STRUCK;
        a->flags |= TL_NODE_PARKED;
        b->flags |= TL_NODE_PARKED;
    } else if (b->piece || !glance(graph, broad, pair, &meeting->hit, closing)) {
        /* On a piece of a shape, its walk goes on from here. */
        a->flags |= TL_NODE_PARKED;
    }
}

/* Brings two moving bodies to where they meet. Returns false if something kept them from it. */
static bool bring_together(tl_graph *graph, tl_broad_phase *broad, uint32_t index, tl_meeting *meeting) {
    tl_pair *pair = meeting->pair;
    uint32_t other = pair->a == index ? pair->b : pair->a;
    tl_node *nodes = graph->nodes;
    if (!can_advance(graph, broad, other)) return false;
    tl_xy own_target = nodes[index].start + motion_of(&nodes[index]) * meeting->hit.time;
    tl_xy other_target = nodes[other].start + motion_of(&nodes[other]) * meeting->hit.time;
    /* Either may be in the other's way until it has moved. */
    bool waited = advance(graph, other, other_target).pair == pair;
    advance(graph, index, own_target);
    if (waited) advance(graph, other, other_target);

    tl_xy motion = motion_of(&nodes[pair->a]) - motion_of(&nodes[pair->b]);
    return sweep_pair(graph, pair, motion, &meeting->hit) && meeting->hit.time * tl_xy_length(motion) <= TL_SUNK;
}

/* Whether a node can make a share of its motion and meet nothing, but for the other node of one pair. */
static bool has_way(const tl_graph *graph, const tl_broad_phase *broad, uint32_t index, double time,
                    const tl_pair *ignored) {
    tl_xy motion = motion_of(&graph->nodes[index]) * time;
    if (!tl_xy_any(motion != 0)) return true;
    return can_advance(graph, broad, index) && first_meeting(graph, index, motion, false, ignored).pair == NULL;
}

/*
 * Takes a node to its goal, with all the moving ones that it is paired with in turn, if they are few and none of them
 * meets anything. One at a time, each could find another where it no longer is, or is not yet.
 */
static bool pass_freely(tl_graph *graph, const tl_broad_phase *broad, uint32_t index) {
    uint32_t group[MOST_IN_GROUP] = {index};
    uint32_t count = 1;
    for (uint32_t next = 0; next < count; next++) {
        uint32_t member = group[next];
        const tl_node *node = &graph->nodes[member];
        if (!can_advance(graph, broad, member) || first_meeting(graph, member, motion_of(node), true, NULL).pair)
            return false;
        for (uint32_t i = node->first_pair; i != TL_NONE; i = graph->next_pairs[i][graph->pairs[i].b == member]) {
            uint32_t other = graph->pairs[i].a + graph->pairs[i].b - member;
            uint32_t known = 0;
            while (known < count && group[known] != other) known++;
            if (known < count || !tl_xy_any(motion_of(&graph->nodes[other]) != 0)) continue;
            if (count == MOST_IN_GROUP) return false;
            group[count++] = other;
        }
    }
    for (uint32_t i = 0; i < count; i++) graph->nodes[group[i]].start = graph->nodes[group[i]].goal;
    return true;
}

static void trace_body(tl_graph *graph, tl_broad_phase *broad, uint32_t index) {
    tl_node *node = &graph->nodes[index];
    tl_meeting meeting = first_meeting(graph, index, motion_of(node), true, NULL);
    if (meeting.pair == NULL && pass_freely(graph, broad, index)) return;
    if (meeting.pair == NULL || !bring_together(graph, broad, index, &meeting))
        meeting = advance(graph, index, node->goal);
    if (meeting.pair) collide(graph, broad, &meeting);
}

/* Advances both nodes of a pair to where one has cleared the other's corner. Returns whether it did. */
static bool clear_corner(tl_graph *graph, const tl_broad_phase *broad, const tl_pair *pair) {
    tl_node *a = &graph->nodes[pair->a];
    tl_node *b = &graph->nodes[pair->b];
    double time = pair->flags & (TL_PAIR_ROUND | TL_PAIR_GIVEN) ? 0 : time_to_clear(a, b);
    if (!(time > 0)) return false;
    if (pass_freely(graph, broad, tl_xy_any(motion_of(a) != 0) ? pair->a : pair->b)) return true;
    if (!has_way(graph, broad, pair->a, time, pair) || !has_way(graph, broad, pair->b, time, pair)) return false;
    a->start += motion_of(a) * time;
    b->start += motion_of(b) * time;
    return true;
}

/* Clearing one corner can bring a body level with the next, which it may clear too. */
static void clear_next_corners(tl_graph *graph, const tl_broad_phase *broad, uint32_t index) {
    uint32_t cleared = 0;
    for (uint32_t i = graph->nodes[index].first_pair; i != TL_NONE && cleared < MOST_CORNERS;) {
        bool has_moved = clear_corner(graph, broad, &graph->pairs[i]);
        cleared += has_moved;
        i = has_moved ? graph->nodes[index].first_pair : graph->next_pairs[i][graph->pairs[i].b == index];
    }
}

static void round_corners(tl_graph *graph, const tl_broad_phase *broad, uint32_t kind) {
    for (uint32_t i = 0, count = tl_graph_pick_pairs(graph, 0, kind | TL_PAIR_CORNER, 0); i < count; i++) {
        const tl_pair *pair = &graph->pairs[graph->picks[i]];
        const tl_node *a = &graph->nodes[pair->a];
        const tl_node *b = &graph->nodes[pair->b];
        if (clear_corner(graph, broad, pair)) {
            clear_next_corners(graph, broad, pair->a);
            clear_next_corners(graph, broad, pair->b);
        } else if (b->flags & TL_NODE_IMMOVABLE && rounds_corner(a, b) && can_advance(graph, broad, pair->a)) {
            advance(graph, pair->a, (tl_xy){a->start[TL_X], a->goal[TL_Y]});
        }
    }
}

/* Lists the bodies that can be traced, by when each first meets something. Returns how many they are. */
static uint32_t order_turns(tl_graph *graph, const tl_broad_phase *broad, bool needs_bounce) {
    uint32_t count = 0;
    bool goes_on = !needs_bounce;
    for (uint32_t i = 0; i < graph->involved_count; i++) {
        uint32_t body = graph->involved[i];
        const tl_node *node = &graph->nodes[body];
        if (!(node->flags & TL_NODE_TRACED) || !can_advance(graph, broad, body)) continue;
        tl_meeting meeting = first_meeting(graph, body, motion_of(node), true, NULL);
        graph->turns[count++] = (tl_turn){meeting.pair ? (float)tl_min(1, meeting.hit.time) : 2,
                                          tl_min(TL_FARTHEST, tl_xy_dot(node->start, (tl_xy){1, 0.618})), body};
        goes_on |=
            meeting.pair && meeting.pair->flags & TL_PAIR_CROWD && tl_xy_any(tl_node_body(graph, node)->bounce != 0);
    }
    tl_sort_turns(graph->turns, count);
    return goes_on ? count : 0;
}

void tl_trace(tl_graph *graph, tl_broad_phase *broad, uint32_t kind) {
    if (!mark_traced_nodes(graph, kind)) return;
    uint32_t threaded = 0;
    for (int round = 0; round < MOST_ROUNDS && tl_graph_build_adjacency(graph, kind, threaded); round++) {
        threaded = graph->pair_count;
        if (round == 0) round_corners(graph, broad, kind);
        uint32_t count = order_turns(graph, broad, round >= USUAL_ROUNDS);
        if (count == 0) return;
        for (const tl_turn *turn = graph->turns; turn < graph->turns + count; turn++) {
            if (can_advance(graph, broad, turn->index)) trace_body(graph, broad, turn->index);
        }
        tl_pair_grown(graph, broad);
    }
}
