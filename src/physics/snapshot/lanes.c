#include "physics/snapshot/lanes.h"

#define LANES_TAG 0x454e414cu /* "LANE" */

typedef struct saved_head {
    uint32_t tag, map_count, turn_count, place_count;
} saved_head;

/* Each of these two is followed by as many lanes, or exits, as it counts. */
typedef struct saved_map {
    uint32_t slot, lane_count;
} saved_map;

typedef struct saved_lane {
    uint32_t exit_count, sorts;
} saved_lane;

typedef struct saved_turn {
    uint32_t map, column, row, exit;
} saved_turn;

typedef struct saved_place {
    uint32_t slot, map, column, row, waited;
    uint8_t entry, exit, choice, unused;
    double intake_speed;
} saved_place;

_Static_assert(sizeof(saved_place) == 32, "the snapshot format has changed");

static void put_map(writer *w, uint32_t slot, const tl_lane_map *map) {
    put_bytes(w, &(saved_map){slot, map->count}, sizeof(saved_map));
    for (uint32_t i = 0; i < map->count; i++) {
        tl_lane_def def = tl_lane_describe(&map->lanes[i]);
        put_bytes(w, &(saved_lane){def.exit_count, def.sorts}, sizeof(saved_lane));
        put_bytes(w, def.exits, def.exit_count * sizeof *def.exits);
    }
}

static void put_place(writer *w, const tl_lane_place *place) {
    saved_place saved = {.slot = place->body.slot,
                         .map = place->cell.map,
                         .column = (uint32_t)place->cell.column,
                         .row = (uint32_t)place->cell.row,
                         .waited = place->waited,
                         .entry = place->entry,
                         .exit = place->exit,
                         .choice = place->choice,
                         .intake_speed = place->intake_speed};
    put_bytes(w, &saved, sizeof saved);
}

void tl_put_lanes(writer *w, const tl_world *world) {
    if (world->lanes == NULL) return;
    const tl_lane_state *state = &world->lanes->state;
    saved_head head = {.tag = LANES_TAG};
    uint32_t map_count = w->left_out & TL_WITHOUT_MAPS ? 0 : state->map_count;
    for (uint32_t i = 0; i < map_count; i++) head.map_count += state->maps[i].has_lanes;
    for (uint32_t i = 0; i < state->turn_count; i++) head.turn_count += state->turns[i].exit != 0;
    for (uint32_t i = 0; i < state->place_count; i++)
        head.place_count += tl_body_find(world, state->places[i].body) != NULL;
    if ((head.map_count | head.turn_count | head.place_count) == 0) return;

    put_bytes(w, &head, sizeof head);
    for (uint32_t i = 0; i < map_count; i++) {
        if (state->maps[i].has_lanes) put_map(w, i, &state->maps[i]);
    }
    for (uint32_t i = 0; i < state->turn_count; i++) {
        tl_splitter_turn turn = state->turns[i];
        saved_turn saved = {turn.cell.map, (uint32_t)turn.cell.column, (uint32_t)turn.cell.row, turn.exit};
        if (turn.exit != 0) put_bytes(w, &saved, sizeof saved);
    }
    for (uint32_t i = 0; i < state->place_count; i++) {
        if (tl_body_find(world, state->places[i].body)) put_place(w, &state->places[i]);
    }
}

static bool need(reader *r, bool is_allocated) {
    if (!is_allocated) r->status = TL_ERR_MEMORY;
    return is_allocated;
}

static void take_map(reader *r, const tl_world *world, tl_lane_state *state) {
    saved_map map = {0};
    take(r, &map, sizeof map);
    if (!expect(r, map.slot < world->map_count && world->maps[map.slot].tiles != NULL &&
                       map.lane_count <= TL_MAX_TILE_KINDS && map.lane_count <= r->left / sizeof(saved_lane)) ||
        !need(r, tl_reserve_lane_map(state, map.slot, map.lane_count)))
        return;
    for (uint32_t i = 0; i < map.lane_count; i++) {
        saved_lane lane = {0};
        take(r, &lane, sizeof lane);
        if (!expect(r, lane.exit_count <= TL_MAX_EXITS)) return;
        tl_lane_def def = {.exit_count = lane.exit_count, .sorts = lane.sorts};
        take(r, def.exits, def.exit_count * sizeof *def.exits);
        expect(r, tl_lane_make(&def, &state->maps[map.slot].lanes[i]));
    }
}

static void copy_maps(reader *r, const tl_lane_state *from, tl_lane_state *to) {
    for (uint32_t slot = 0; slot < from->map_count; slot++) {
        const tl_lane_map *map = &from->maps[slot];
        if (map->has_lanes && need(r, tl_reserve_lane_map(to, slot, map->count)) && map->count)
            memcpy(to->maps[slot].lanes, map->lanes, map->count * sizeof *map->lanes);
    }
}

/* False for one to pass by: a receiver that keeps its own maps may lack the sender's. */
static bool take_cell(reader *r, const tl_world *world, const tl_lane_state *state, saved_turn saved,
                      tl_lane_cell *out) {
    bool has_map = world->filter || tl_find_lane_map(state, saved.map);
    *out = (tl_lane_cell){saved.map, (int32_t)saved.column, (int32_t)saved.row};
    expect(r, has_map || r->left_out & TL_WITHOUT_MAPS);
    return expect(r, saved.column < TL_MAX_TILES && saved.row < TL_MAX_TILES) && has_map;
}

static bool is_direction(uint32_t bits) { return bits <= TL_ALL_SIDES && __builtin_popcount(bits) <= 1; }

static void take_place(reader *r, const tl_world *world, tl_lane_state *state) {
    saved_place saved = {0};
    take(r, &saved, sizeof saved);
    tl_lane_cell cell;
    if (!take_cell(r, world, state, (saved_turn){saved.map, saved.column, saved.row, 0}, &cell)) return;
    if (!expect(r, saved.slot < world->slot_count && is_direction(saved.entry) && is_direction(saved.exit) &&
                       saved.intake_speed >= 0 && saved.intake_speed < __builtin_inf()))
        return;
    tl_body_id body = tl_body_id_at(world, saved.slot);
    state->place_indices[saved.slot] = state->place_count;
    state->places[state->place_count++] =
        (tl_lane_place){body, cell, saved.waited, saved.entry, saved.exit, saved.choice, saved.intake_speed};
}

tl_lanes_stage *tl_take_lanes(reader *r, const tl_world *world, const tl_lanes_stage *kept) {
    saved_head head = {0};
    if (r->status == TL_OK && r->left >= sizeof head) memcpy(&head, r->next, sizeof head);
    if (head.tag == LANES_TAG) take(r, &head, sizeof head);
    else if (kept) head = (saved_head){0};
    else return NULL;
    tl_lanes_stage *lanes = calloc(1, sizeof *lanes);
    if (!need(r, lanes != NULL)) return NULL;

    tl_lane_state *state = &lanes->state;
    if (kept) copy_maps(r, &kept->state, state);
    for (uint32_t i = 0; i < head.map_count && r->status == TL_OK; i++) take_map(r, world, state);
    for (uint32_t i = 0; i < head.turn_count && r->status == TL_OK; i++) {
        saved_turn turn = {0};
        take(r, &turn, sizeof turn);
        tl_lane_cell cell;
        if (take_cell(r, world, state, turn, &cell) && expect(r, turn.exit < TL_MAX_EXITS))
            need(r, tl_set_turn(state, cell, turn.exit));
    }
    if (expect(r, head.place_count <= r->left / sizeof(saved_place)))
        need(r, tl_reserve_places(state, head.place_count, world->slot_count));
    for (uint32_t i = 0; i < head.place_count && r->status == TL_OK; i++) take_place(r, world, state);
    return lanes;
}

size_t tl_lanes_save(const tl_world *world, void *out_bytes, size_t capacity) {
    writer w = {.out = out_bytes, .capacity = capacity};
    tl_put_lanes(&w, world);
    return w.size;
}

tl_status tl_lanes_load(tl_world *world, const void *bytes, size_t size) {
    reader r = {bytes, size, size % TL_WORD ? TL_ERR_CORRUPT : TL_OK, TL_SNAPSHOT_VERSION, 0};
    tl_lanes_stage *saved = tl_take_lanes(&r, world, NULL);
    if (!expect(&r, r.left == 0)) {
        tl_lanes_free(saved);
        return r.status;
    }
    tl_lanes_free(world->lanes);
    world->lanes = saved;
    return TL_OK;
}
