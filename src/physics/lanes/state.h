/*
 * What lanes remember from step to step. Claims are not here: a body claims a merge by being in it, or by having
 * taken the exit that leads there, so one that is destroyed or disabled claims nothing.
 */
#ifndef TICKLOOM_PHYSICS_LANE_STATE_H
#define TICKLOOM_PHYSICS_LANE_STATE_H

#include "physics/lanes/lane.h"
#include "physics/world.h"

/* A tile. In a filtered world `map` is a layer. */
typedef struct tl_lane_cell {
    uint32_t map;
    int32_t column, row;
} tl_lane_cell;

/* tl_lane_place.choice. From TL_CHOICE_FIRST on, it stands for an exit's index. */
enum { TL_CHOICE_UNASKED, TL_CHOICE_ANY, TL_CHOICE_FIRST };

/* Where a carried body is in its journey. */
typedef struct tl_lane_place {
    tl_body_id body;
    tl_lane_cell cell;   /* Under its centre. On the line between two, the one that it was last on. */
    uint32_t waited;     /* Steps at a merge or a splitter, and above TL_MOST_WAITED its part in a knot. */
    uint8_t entry;       /* The direction in which it came onto the tile, or zero if it was put there. */
    uint8_t exit;        /* The direction that a splitter has given it, or zero. */
    uint8_t choice;      /* On a tile that sorts. */
    double intake_speed; /* At which a tile that holds is drawing it to its centre. */
} tl_lane_place;

/* tl_lane_place.waited holds 20 bits of steps, 4 of the direction of a retreat, and 8 of attempts to open a knot. */
enum { TL_RETREAT_SHIFT = 20, TL_ATTEMPTS_SHIFT = 24, TL_MOST_WAITED = (1 << TL_RETREAT_SHIFT) - 1 };

static inline uint32_t tl_steps_waited(const tl_lane_place *place) { return place->waited & TL_MOST_WAITED; }
static inline void tl_end_wait(tl_lane_place *place) { place->waited -= tl_steps_waited(place); }
static inline uint32_t tl_attempts_of(const tl_lane_place *place) { return place->waited >> TL_ATTEMPTS_SHIFT; }

/* One direction or zero, whatever a snapshot held. */
static inline uint32_t tl_retreat_of(const tl_lane_place *place) {
    uint32_t sides = place->waited >> TL_RETREAT_SHIFT & TL_ALL_SIDES;
    return sides & -sides;
}

/* The attempts wrap round. */
static inline void tl_set_knot(tl_lane_place *place, uint32_t attempts, uint32_t retreat) {
    place->waited = tl_steps_waited(place) | retreat << TL_RETREAT_SHIFT | attempts << TL_ATTEMPTS_SHIFT;
}

typedef struct tl_splitter_turn {
    tl_lane_cell cell;
    uint32_t exit;
} tl_splitter_turn;

/* The lanes of one of a plain world's maps, by kind number. Its kinds themselves have no belts. */
typedef struct tl_lane_map {
    bool has_lanes;
    uint32_t count;
    tl_lane *lanes;
} tl_lane_map;

/* All zero is empty. */
typedef struct tl_lane_state {
    tl_lane_place *places;   /* Of the bodies that the last step carried. Some may have been destroyed since. */
    tl_splitter_turn *turns; /* In the order of their cells. A tile that has none is at its first exit. */
    tl_lane_map *maps;       /* By the map's slot. */
    uint32_t place_count, turn_count, map_count;
    uint32_t place_capacity, turn_capacity, map_capacity;

    /* A cache, by slot. An entry counts only if the place that it leads to is that body's. */
    uint32_t *place_indices;
    uint32_t index_capacity;
} tl_lane_state;

static inline bool tl_cells_equal(tl_lane_cell a, tl_lane_cell b) {
    return a.column == b.column && a.row == b.row && a.map == b.map;
}

static inline tl_lane_cell tl_cell_toward(tl_lane_cell cell, uint32_t direction) {
    cell.column += (direction == TL_SIDE_RIGHT) - (direction == TL_SIDE_LEFT);
    cell.row += (direction == TL_SIDE_DOWN) - (direction == TL_SIDE_UP);
    return cell;
}

/* Returns NULL for a body that is not carried. */
static inline tl_lane_place *tl_find_place(const tl_lane_state *state, tl_body_id body) {
    uint32_t index = body.slot < state->index_capacity ? state->place_indices[body.slot] : UINT32_MAX;
    if (index >= state->place_count) return NULL;
    tl_lane_place *place = &state->places[index];
    return place->body.slot == body.slot && place->body.generation == body.generation ? place : NULL;
}

/* Returns NULL for a map that has no lanes. */
static inline tl_lane_map *tl_find_lane_map(const tl_lane_state *state, uint32_t map) {
    return map < state->map_count && state->maps[map].has_lanes ? &state->maps[map] : NULL;
}

/* These three return false when memory runs out, and change nothing. */
bool tl_reserve_places(tl_lane_state *state, uint32_t place_count, uint32_t slot_count);
/* Makes a map one that has lanes, for so many kinds at least. */
bool tl_reserve_lane_map(tl_lane_state *state, uint32_t map, uint32_t kind_count);
bool tl_set_turn(tl_lane_state *state, tl_lane_cell cell, uint32_t exit);

uint32_t tl_get_turn(const tl_lane_state *state, tl_lane_cell cell);
/* Forgets a map's lanes and turns, and the places on it. */
void tl_forget_lane_map(tl_lane_state *state, uint32_t map);
void tl_lane_state_free(tl_lane_state *state);

#endif
