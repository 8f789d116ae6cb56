#include "physics/lanes/travel.h"

#include "core/compiler.h"
#include "physics/lanes/contact.h"
#include "physics/lanes/track.h"

/* A gap can go round a loop many times in one step, with each rider moving up in turn. This many is enough. */
enum { MOST_TRIES = 64 };

/* Moves a rider straight toward a position on a direction's axis. Returns whether it got there. */
static bool move(tl_lane_run *run, uint32_t index, uint32_t direction, double goal) {
    tl_rider *rider = &run->riders[index];
    double *position = &TL_ON(rider->position, tl_axis_of(direction));
    double sign = tl_sign_of(direction);
    double in_time = rider->speed * rider->time;
    double allowed = tl_min(in_time, rider->range);
    bool arrives = (goal - *position) * sign <= allowed + TL_ROUNDING;
    bool is_stopped = tl_first_contact(run, index, direction, arrives ? goal : *position + sign * allowed, &rider->hit);

    /* A move that is only a rounding error is not made, so that a queue at rest keeps its bits. */
    double distance = tl_max(0, (rider->hit.position - *position) * sign);
    if (distance > TL_ROUNDING || !is_stopped) *position = distance > 0 ? rider->hit.position : *position;
    rider->range -= distance;
    rider->time = in_time - distance > 2 * TL_LANE_SLACK ? rider->time - distance / rider->speed : 0;
    if (rider->time == 0) return arrives && !is_stopped;
    if (is_stopped) rider->halt = TL_HALT_CONTACT;
    else if (!arrives) rider->halt = TL_HALT_RANGE;
    return arrives && !is_stopped;
}

/* Takes a rider to the centre line that crosses an axis. Returns whether it may go on from where it is. */
static bool centre_on(tl_lane_run *run, uint32_t index, int axis) {
    tl_rider *rider = &run->riders[index];
    double offset = TL_ON(rider->centred, axis) - TL_ON(rider->position, axis);
    if (tl_abs(offset) <= TL_ROUNDING || rider->slides) return true;
    uint32_t direction = tl_direction_along(axis, offset);
    rider->is_centring = !move(run, index, direction, TL_ON(rider->centred, axis));
    /* A wall across a corner stops it. One beside the belt only keeps it off the centre line. */
    if (rider->halt == TL_HALT_CONTACT && rider->hit.rider == TL_NO_RIDER && direction != rider->place.entry) {
        rider->halt = TL_HALT_NONE;
        rider->is_centring = false;
    }
    return !rider->is_centring && rider->time > 0;
}

/* One that is held up on its way to the line that it came by goes along the other meanwhile. */
static bool go_to_centre(tl_lane_run *run, uint32_t index) {
    tl_rider *rider = &run->riders[index];
    int last_axis = tl_axis_of(rider->place.entry);
    if (centre_on(run, index, !last_axis)) return centre_on(run, index, last_axis);
    if (rider->halt != TL_HALT_CONTACT) return false;
    rider->halt = TL_HALT_NONE;
    centre_on(run, index, last_axis);
    if (rider->time == 0 || rider->halt == TL_HALT_RANGE) return false;
    rider->halt = TL_HALT_NONE;
    return centre_on(run, index, !last_axis) && centre_on(run, index, last_axis);
}

/* For a body longer than a tile: how far beyond the centre it may go, if its straight belt ends within its length. */
static double room_before_end(tl_lane_run *run, tl_rider *rider) {
    int axis = tl_axis_of(rider->heading);
    double tile = TL_ON(rider->tile_size, axis);
    tl_lane_cell cell = rider->place.cell;
    double room = (tile - TL_ON(rider->size, axis)) / 2;
    while (room < tile / 2) {
        const tl_lane *lane = tl_step_to_lane(run, rider->place.body.slot, &cell, rider->heading);
        if (lane->kind == TL_LANE_UNKNOWN) rider->halt = TL_HALT_QUESTION;
        if (!tl_can_enter(lane, rider->heading)) return room;
        if (lane->directions != rider->heading) break;
        room += tile;
    }
    return tile;
}

/* Takes a rider along its heading. Returns whether it came to the next tile. */
static bool go_along(tl_lane_run *run, uint32_t index) {
    tl_rider *rider = &run->riders[index];
    uint32_t heading = rider->heading;
    int axis = tl_axis_of(heading);
    double past = tl_past_centre(rider, heading);
    double half_tile = TL_ON(rider->tile_size, axis) / 2;
    double edge = tl_to_edge(rider, axis);
    double limit =
        TL_ON(rider->size, axis) > 2 * half_tile ? tl_min(half_tile, room_before_end(run, rider)) : half_tile;

    /* The next tile matters only to a body that gets to its edge, and a merge only to one that is not yet in it. */
    tl_way way = TL_WAY_OPEN;
    if (past + rider->speed * rider->time + TL_LANE_SLACK > edge) {
        bool is_in = past > edge + TL_LANE_SLACK || rider->is_admitted || rider->place.exit;
        const tl_lane *next = tl_lane_beside(run, rider, heading);
        if (!is_in || !tl_can_enter(next, heading)) way = tl_way_from(run, rider, heading);
    }
    if (way != TL_WAY_OPEN) limit = tl_min(limit, edge);

    double goal = TL_ON(rider->centred, axis) + tl_sign_of(heading) * limit;
    if (limit - past > TL_ROUNDING && !move(run, index, heading, goal)) return false;
    if (way == TL_WAY_OPEN && limit == half_tile) return true;
    if (rider->time == 0) return false;
    if (way == TL_WAY_MERGE) rider->halt = TL_HALT_MERGE;
    if (way == TL_WAY_UNKNOWN) rider->halt = TL_HALT_QUESTION;
    return false;
}

TL_NOINLINE static void advance(tl_lane_run *run, uint32_t index) {
    tl_rider *rider = &run->riders[index];
    rider->halt = TL_HALT_NONE;
    rider->is_centring = false;
    while (rider->time > 0 && rider->speed > 0) {
        if (rider->heading == 0) {
            if (!go_to_centre(run, index)) return;
            if (rider->kind == TL_LANE_SPLITTER) rider->halt = TL_HALT_SPLITTER;
            else rider->speed = rider->place.intake_speed = 0;
            return;
        }
        if (!centre_on(run, index, !tl_axis_of(rider->heading)) || !go_along(run, index)) return;
        tl_cross_over(run, rider);
    }
}

/* Whether a rider that is about to pass its tile's edge, and with `crosses` to leave the tile, can simply go on. */
static inline bool is_straight_ahead(tl_lane_run *run, const tl_rider *rider, bool is_in, bool crosses) {
    const tl_lane *next = tl_read_map_lane(run, rider->category, tl_cell_toward(rider->place.cell, rider->heading));
    if (!tl_can_enter(next, rider->heading)) return false;
    if (crosses && (next->kind != TL_LANE_BELT || next->directions != rider->heading || next->speed != rider->speed))
        return false;
    if (is_in) return true;
    if (run->input.world->map_count > 1) return tl_way_from(run, rider, rider->heading) == TL_WAY_OPEN;
    tl_lane_cell cell = tl_cell_toward(rider->place.cell, rider->heading);
    for (uint32_t sides = tl_other_ways_in(next, rider->heading); sides; sides &= sides - 1) {
        uint32_t side = sides & -sides;
        if (tl_read_map_lane(run, rider->category, tl_cell_toward(cell, side))->directions & tl_opposite_sides(side))
            return false;
    }
    return true;
}

/*
 * The usual step, at a third of the cost of `advance`: a box goes straight on along a centre line, with nothing near
 * but other such boxes. Returns false, with nothing changed, for any other.
 */
static inline bool cruise(tl_lane_run *run, uint32_t index) {
    static const tl_xy UNITS[] = {
        [TL_SIDE_LEFT] = {-1, 0}, [TL_SIDE_RIGHT] = {1, 0}, [TL_SIDE_UP] = {0, -1}, [TL_SIDE_DOWN] = {0, 1}};
    tl_rider *riders = run->riders;
    tl_rider *rider = &riders[index];
    if (rider->kind != TL_LANE_BELT || !rider->is_clear || !rider->is_plain_box) return false;
    tl_xy unit = UNITS[rider->heading];
    tl_xy_mask along = unit != 0;
    tl_xy offset = rider->position - rider->centred;
    double distance = rider->speed * rider->time;
    if (tl_xy_any((offset != 0) & ~along) || tl_xy_any(rider->size > rider->tile_size) || distance > rider->range ||
        distance <= 2 * TL_LANE_SLACK)
        return false;

    tl_xy goal = rider->position + unit * distance;
    uint32_t blocker = TL_NO_RIDER;
    for (uint32_t i = run->first_neighbours[index], end = run->first_neighbours[index + 1]; i < end; i++) {
        uint32_t id = run->neighbours.ids[i];
        if (id >= run->rider_count || !riders[id].is_plain_box) return false;
        const tl_rider *other = &riders[id];
        tl_xy depths =
            tl_box_depths((tl_shape){rider->position, rider->size, 0}, (tl_shape){other->position, other->size, 0});
        if (tl_xy_any((depths <= TL_GRAZE) & ~along) ||
            !(rider->category & other->mask && other->category & rider->mask))
            continue;
        if (tl_xy_all(depths > TL_ROUNDING)) return false;
        tl_xy flush = tl_xy_pick(unit > 0, other->position - rider->size, other->position + other->size);
        if (tl_xy_any(((flush - rider->position) * unit >= -TL_ROUNDING) & ((flush - goal) * unit < 0))) {
            goal = tl_xy_pick(along, flush, goal);
            blocker = id;
        }
    }

    double moved = tl_xy_dot(goal - rider->position, unit);
    bool moves = moved > TL_ROUNDING;
    tl_xy half_tile = rider->tile_size * 0.5;
    tl_xy edge = half_tile - rider->size * 0.5;
    tl_xy reached = (goal - rider->centred) * unit;
    bool crosses = tl_xy_any((reached >= half_tile) & along);
    /* One that is held up right at the edge may be a merge's waiter. */
    bool is_in = tl_xy_any((offset * unit > edge + TL_LANE_SLACK) & along);
    if ((moves || !is_in) && tl_xy_any((reached + TL_LANE_SLACK > edge) & along) &&
        !is_straight_ahead(run, rider, is_in, crosses))
        return false;

    bool is_stopped = distance - moved > 2 * TL_LANE_SLACK;
    if (moves) rider->position = goal;
    if (crosses) tl_cross_over(run, rider);
    rider->range -= moved;
    rider->time = is_stopped ? rider->time - moved / rider->speed : 0;
    rider->halt = is_stopped ? TL_HALT_CONTACT : TL_HALT_NONE;
    rider->is_centring = false;
    if (is_stopped)
        rider->hit =
            (tl_lane_hit){0, blocker, riders[blocker].place.body.slot, .obstacle = TL_OBSTACLE_BODY, rider->heading};
    return true;
}

static void push(tl_lane_run *run, uint32_t index) {
    run->riders[index].is_stacked = true;
    run->stack.ids[run->stack.count++] = index;
}

static void release_followers(tl_lane_run *run, tl_rider *leader) {
    for (uint32_t i = leader->first_follower; i != TL_NO_RIDER; i = run->riders[i].next_follower) {
        run->riders[i].leader = TL_NO_RIDER;
        if (!run->riders[i].is_stacked && run->riders[i].tries < MOST_TRIES) push(run, i);
    }
    leader->first_follower = TL_NO_RIDER;
}

static void follow(tl_lane_run *run, uint32_t index, uint32_t leader) {
    tl_rider *rider = &run->riders[index];
    if (rider->leader == leader) return;
    if (rider->leader != TL_NO_RIDER) {
        uint32_t *link = &run->riders[rider->leader].first_follower;
        while (*link != index) link = &run->riders[*link].next_follower;
        *link = rider->next_follower;
    }
    rider->leader = leader;
    rider->next_follower = run->riders[leader].first_follower;
    run->riders[leader].first_follower = index;
}

/* Moves those on the stack, and then each from `next` on that has yet to move. */
static void work_through(tl_lane_run *run, uint32_t next) {
    while (run->stack.count > 0 || next < run->rider_count) {
        bool is_stacked = run->stack.count > 0;
        uint32_t index = is_stacked ? run->stack.ids[--run->stack.count] : next++;
        if (!is_stacked && run->riders[index].tries != 0) continue;
        tl_rider *rider = &run->riders[index];
        tl_xy before = rider->position;
        rider->is_stacked = false;
        rider->tries += rider->tries < MOST_TRIES;
        if (!cruise(run, index)) advance(run, index);
        if (tl_xy_any(rider->position != before)) release_followers(run, rider);
        run->has_conflicts |= tl_is_waiting(rider);
        if (rider->halt != TL_HALT_CONTACT || rider->hit.rider == TL_NO_RIDER) continue;

        /* The stack puts a leader that has yet to move before the followers that were just released. */
        const tl_rider *leader = &run->riders[rider->hit.rider];
        run->has_conflicts |= rider->is_centring || (leader->halt == TL_HALT_CONTACT && leader->hit.rider == index);
        follow(run, index, rider->hit.rider);
        if (leader->tries == 0 && !leader->is_stacked) push(run, rider->hit.rider);
    }
}

void tl_travel(tl_lane_run *run, uint32_t index) {
    push(run, index);
    work_through(run, run->rider_count);
}

void tl_travel_all(tl_lane_run *run) { work_through(run, 0); }
