/* Worlds, and the beginnings and ends of frames, steps and rounds. */
#include <stdlib.h>

#include "arcade/stages.h"
#include "physics/step.h"

/* Phaser's rule repairs the overlaps that its biases allow. The solver is left those that are rounding errors. */
#define SOLVER_BIAS (10 * TL_LODGED)

tl_arcade *tl_arcade_create(uint32_t owner) {
    tl_arcade *arcade = calloc(1, sizeof *arcade);
    if (arcade == NULL || tl_world_create(&(tl_world_def){0}, &arcade->world) != TL_OK) {
        free(arcade);
        return NULL;
    }
    tl_world *world = arcade->world;
    tl_filter_init(&arcade->filter, world, owner);
    world->filter = &arcade->filter;
    world->settings.overlap_bias = world->settings.tile_bias = SOLVER_BIAS;
    world->settings.phaser_rebound = true;
    tl_world_record_events(world, TL_EVENT_COLLIDE | TL_EVENT_TILE_STOP | TL_EVENT_CRUSH);
    /* A new body's stamps are zero, which must be long ago. */
    arcade->epoch = arcade->frame = arcade->reach_version = arcade->static_tree_version = 1;
    arcade->step = arcade->frame_first_step = 2;
    return arcade;
}

tl_world *tl_arcade_destroy(tl_arcade *arcade) {
    tl_world *world = arcade->world;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (world->bodies[slot].generation != 0) tl_world_free_slot(world, slot);
    }
    world->event_count = 0;
    world->filter = NULL;

    tl_filter_free(&arcade->filter);
    tl_spatial_hash_free(&arcade->statics);
    for (uint32_t i = 0; i < arcade->index_count; i++) {
        tl_grid_free(&arcade->indexes[i].grid);
        free(arcade->indexes[i].boxes);
        free(arcade->indexes[i].first_neighbours);
        free(arcade->indexes[i].neighbours);
    }
    void *arrays[] = {arcade->changed.ids,   arcade->unsettled.ids,  arcade->candidates.items,
                      arcade->reports.items, arcade->bodies,         arcade->reaches,
                      arcade->moving.ids,    arcade->suspects.ids,   arcade->taken.ids,
                      arcade->outer_rounds,  arcade->indexes,        arcade->found.ids,
                      arcade->solved.ids,    arcade->obstacles,      arcade->roles,
                      arcade->areas,         arcade->forgiven.items, arcade->tiles,
                      arcade->surroundings};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    free(arcade);
    return world;
}

void tl_arcade_begin_frame(tl_arcade *arcade) {
    arcade->epoch++;
    arcade->frame++;
    arcade->reach_version++;
    arcade->frame_first_step = arcade->step + 1;
    arcade->frame_time = 0;
    for (uint32_t i = 0; i < arcade->filter.layer_count; i++)
        arcade->filter.layers[i].starts[TL_SPAN_FRAME] = arcade->filter.layers[i].origin;
}

void tl_arcade_begin_step(tl_arcade *arcade, double dt) {
    arcade->epoch++;
    arcade->step++;
    arcade->reach_version++;
    arcade->step_time = dt;
    arcade->frame_time += dt;
}

static void enter_round(tl_arcade *arcade, tl_round round) {
    arcade->round = round;
    arcade->filter.span = round.kind == TL_ROUND_BY_HAND ? TL_SPAN_FRAME : TL_SPAN_STEP;
}

bool tl_arcade_begin_round(tl_arcade *arcade, tl_round_kind kind, uint32_t first_collider) {
    if (!TL_RESERVE(arcade->outer_rounds, arcade->outer_round_capacity, arcade->outer_round_count + 1)) return false;
    tl_outer_round *outer = &arcade->outer_rounds[arcade->outer_round_count++];
    outer->round = arcade->round;
    outer->pass = arcade->pass;
    enter_round(arcade, (tl_round){
                            .number = ++arcade->last_round,
                            .kind = kind,
                            .first_collider = first_collider,
                            .first_suspect = arcade->suspects.count,
                            .next_suspect = arcade->suspects.count,
                            .first_taken = arcade->taken.count,
                            .first_report = arcade->reports.count,
                            .dt = kind == TL_ROUND_STEP      ? arcade->step_time
                                  : kind == TL_ROUND_BY_HAND ? arcade->frame_time
                                                             : 0,
                        });
    return true;
}

uint32_t tl_arcade_end_round(tl_arcade *arcade) {
    tl_round ended = arcade->round;
    arcade->suspects.count = ended.first_suspect;
    arcade->taken.count = ended.first_taken;
    arcade->reports.count = ended.first_report;
    const tl_outer_round *outer = &arcade->outer_rounds[--arcade->outer_round_count];
    enter_round(arcade, outer->round);
    arcade->pass = outer->pass;
    return ended.hits;
}

/* The part of a body's motion that came from a write, to it or to the platform that carried it. */
static tl_xy written_motion(const tl_arcade *arcade, const tl_arcade_body *body) {
    tl_xy written = body->paths[TL_SPAN_STEP].written;
    if (tl_is_immovable(body)) return written;
    if (!arcade->settings.carries_writes || body->support_step != arcade->step || body->support == TL_SUPPORT_MOVABLE)
        return (tl_xy){0, 0};
    if (body->support & TL_SUPPORT_LAYER)
        return tl_layer_motion(&arcade->filter.layers[body->support & ~TL_SUPPORT_LAYER], TL_SPAN_STEP);
    const tl_arcade_body *platform = &arcade->bodies[body->support];
    tl_xy share = platform->friction;
    TL_ON(share, tl_axis_of(body->support_side)) = 1;
    return platform->paths[TL_SPAN_STEP].written * share;
}

static void end_path(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = &arcade->bodies[slot];
    body->paths[TL_SPAN_STEP] = (tl_body_path){.from = body->position};
    if (body->state & TL_STATE_STATIC) tl_update_reach(arcade, slot, true);
}

static void commit_step(tl_arcade *arcade) {
    const tl_id_list *moving = &arcade->moving;
    bool notes_travel = arcade->settings.interpolates && arcade->round.kind == TL_ROUND_STEP;
    for (uint32_t i = 0; i < moving->count && notes_travel; i++) {
        tl_arcade_body *body = &arcade->bodies[moving->ids[i]];
        body->travel += body->position - body->paths[TL_SPAN_STEP].from;
        if (arcade->settings.carries_writes || tl_xy_any(body->paths[TL_SPAN_STEP].written != 0))
            body->travel -= written_motion(arcade, body);
    }
    for (uint32_t i = 0; i < moving->count; i++) {
        end_path(arcade, moving->ids[i]);
        if (arcade->bodies[moving->ids[i]].state & TL_STATE_TRESPASSES) tl_mark_unsettled(arcade, moving->ids[i]);
        arcade->bodies[moving->ids[i]].state &= ~TL_STATE_MOVING;
    }
    arcade->moving.count = 0;
    for (uint32_t i = 0; i < arcade->filter.layer_count; i++)
        arcade->filter.layers[i].starts[TL_SPAN_STEP] = arcade->filter.layers[i].origin;
    tl_take_sides_back(arcade);
    arcade->round.dt = 0;
}

void tl_commit(tl_arcade *arcade) {
    tl_round *round = &arcade->round;
    /* Inside a step, a call by hand leaves the paths to that step. */
    bool is_outermost = arcade->outer_round_count == 1;
    if (round->kind != TL_ROUND_BY_HAND) commit_step(arcade);
    for (uint32_t i = round->first_suspect; i < arcade->suspects.count; i++) {
        uint32_t slot = arcade->suspects.ids[i];
        if (round->kind == TL_ROUND_BY_HAND && is_outermost) end_path(arcade, slot);
        arcade->bodies[slot].suspect_round = 0;
    }
    for (uint32_t i = round->first_taken; i < arcade->taken.count; i++) {
        tl_arcade_body *body = &arcade->bodies[arcade->taken.ids[i]];
        body->taken_round = body->strict_round = 0;
    }
    arcade->suspects.count = round->next_suspect = round->first_suspect;
    arcade->taken.count = round->first_taken;
    round->is_deferring = false;
    round->has_resolved = true;
}

void tl_arcade_keep_colliders(tl_arcade *arcade, uint32_t count) {
    tl_filter_keep_colliders(&arcade->filter, count);
    tl_verdicts_clear(&arcade->filter.verdicts);
    arcade->forgiven.count = 0;
}

void tl_arcade_place_layer(tl_arcade *arcade, uint32_t layer) {
    tl_tile_layer *placed = &arcade->filter.layers[layer];
    placed->starts[TL_SPAN_STEP] = placed->starts[TL_SPAN_FRAME] = placed->origin;
}
