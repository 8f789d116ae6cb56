/* The promises, after every step of worlds with random shapes. */
#include <math.h>
#include <stdlib.h>
#include <tickloom/queries.h>
#include <tickloom/snapshot.h>

#include "shaped_world.h"

enum { STEPS = 90 };

static tl_rect box_of(const tl_body *body) {
    return (tl_rect){body->position[TL_X], body->position[TL_Y], body->size[TL_X], body->size[TL_Y]};
}

static bool is_over_fence(const shaped_world *scene, const tl_body *body) {
    tl_xy center = body->position + body->size / 2;
    const tl_vec2 *point = scene->fence.points;
    while (point[1].x < center[TL_X]) point++;
    return center[TL_Y] < point->y + (point[1].y - point->y) * (center[TL_X] - point->x) / (point[1].x - point->x);
}

static double overlap_of(const tl_body *a, const tl_body *b) {
    double radius =
        (a->flags & TL_BODY_CIRCLE ? a->size[TL_X] / 2 : 0) + (b->flags & TL_BODY_CIRCLE ? b->size[TL_X] / 2 : 0);
    tl_xy apart = tl_xy_abs(a->position + a->size / 2 - b->position - b->size / 2) - (a->size + b->size) / 2 + radius;
    return radius - (tl_xy_all(apart > 0) ? hypot(apart[TL_X], apart[TL_Y]) : fmax(apart[TL_X], apart[TL_Y]));
}

static void check_mover(const shaped_world *scene, uint32_t index, bool began_over, int step) {
    const tl_body *body = peek(scene->world, scene->movers[index]);
    for (uint32_t i = 0; i < scene->figure_count; i++) {
        CHECKF(scene->figures[i].is_one_way ||
                   !is_in_figure(&scene->figures[i], box_of(body), body->flags & TL_BODY_CIRCLE, EXACT),
               "seed %u, step %d: body %u is inside figure %u", scene->seed, step, index, i);
    }
    for (uint32_t i = 0; i < index; i++) {
        CHECKF(overlap_of(body, peek(scene->world, scene->movers[i])) < EXACT,
               "seed %u, step %d: bodies %u and %u overlap", scene->seed, step, index, i);
    }
    CHECKF(is_over_fence(scene, body) == began_over, "seed %u, step %d: body %u crossed the fence", scene->seed, step,
           index);
    CHECKF(tl_xy_all((body->position > -EXACT) & (body->position + body->size < ROOM_TILES * TILE + EXACT)),
           "seed %u, step %d: body %u left the room", scene->seed, step, index);
}

/* Both worlds get the same inputs. Late on they get none, so that bodies sleep. */
static void meddle(shaped_world *scene, tl_world *twin, int step) {
    for (uint32_t i = 0; i < scene->mover_count && step < STEPS * 2 / 3; i++) {
        double roll = shaped_between(scene, 0, 1);
        double most = pow(10, shaped_between(scene, 0, 3.6));
        tl_xy value = {shaped_between(scene, -most, most), shaped_between(scene, -most, most)};
        for (tl_world *world = scene->world; world; world = world == twin ? NULL : twin) {
            if (roll < 0.05) launch(world, scene->movers[i], value[TL_X], value[TL_Y]);
            else if (roll < 0.3) run_at(world, scene->movers[i], value[TL_X]);
            else if (roll < 0.32) tl_body_move_by(world, scene->movers[i], value[TL_X] / 20, value[TL_Y] / 20);
            else if (roll < 0.34) tl_body_drop_through(world, scene->movers[i]);
        }
    }
}

static void copy_world(const tl_world *from, tl_world *to) {
    size_t size = tl_world_snapshot(from, NULL, 0);
    void *bytes = malloc(size);
    tl_world_snapshot(from, bytes, size);
    CHECK_EQUAL(tl_world_restore(to, bytes, size), TL_OK);
    free(bytes);
}

/* Platforms push and crush, which may leave a body inside one of them, but never inside anything else. */
static void add_platforms(shaped_world *scene) {
    for (int i = 0; i < 3; i++) {
        tl_body_id id = add_mover(scene->world, i * 100 + 20, -40, 60, 12);
        body_of(scene->world, id)->flags &= ~TL_BODY_BOUNDED;
        body_of(scene->world, id)->category = i == 0 ? 2 : 4;
        launch(scene->world, id, shaped_between(scene, -100, 100), shaped_between(scene, 100, 400));
    }
    for (uint32_t i = 0; i < scene->world->maps->kind_count; i++) scene->world->maps->kinds[i].blocks &= ~4u;
    if (scene->mover_count > 0) body_of(scene->world, scene->movers[0])->flags |= TL_BODY_UNPUSHABLE;
}

static void play(uint32_t seed) {
    static shaped_world scene;
    shaped_world_open(&scene, seed);
    bool has_platforms = seed % 5 == 0;
    if (has_platforms) add_platforms(&scene);
    bool began_over[MOST_MOVERS] = {false};
    for (uint32_t i = 0; i < scene.mover_count; i++)
        began_over[i] = is_over_fence(&scene, peek(scene.world, scene.movers[i]));
    tl_world *twin = new_world(0);
    for (int step = 0; step < STEPS; step++) {
        if (step % 20 == 0) copy_world(scene.world, twin);
        meddle(&scene, twin, step);
        tl_world_wake(twin);
        run(scene.world, 1);
        run(twin, 1);
        for (uint32_t i = 0; i < scene.mover_count; i++) check_mover(&scene, i, began_over[i], step);
        CHECKF(has_platforms || count_events(scene.world, TL_EVENT_CRUSH) == 0,
               "seed %u, step %d: a crush with no mover", seed, step);
        CHECKF(tl_world_hash(scene.world) == tl_world_hash(twin), "seed %u, step %d: its restored twin differs", seed,
               step);
    }
    tl_world_destroy(scene.world);
    tl_world_destroy(twin);
}

TEST(shaped_worlds_keep_the_promises_and_replay_from_snapshots) { for_each_seed(42, play); }

TEST(a_body_does_not_fall_asleep_in_the_step_that_ends_its_drop) { play(23400); }

/* It drifts by less than a rounding error a step, into the angle between a floor and a slanted ceiling. */
TEST(a_wedged_body_does_not_creep_until_it_is_crushed) { play(29867); }

TEST(a_shaped_world_survives_running_out_of_memory_anywhere) {
    static shaped_world scene;
    for (long allowed = 0; allowed < 160; allowed += 3) {
        shaped_world_open(&scene, 1);
        size_t size = tl_world_snapshot(scene.world, NULL, 0);
        void *bytes = malloc(size);
        tl_world_snapshot(scene.world, bytes, size);
        uint64_t hash = tl_world_hash(scene.world);
        test_fail_allocations_after(allowed);
        tl_world_restore(scene.world, bytes, size);
        CHECK(tl_world_hash(scene.world) == hash);
        test_fail_allocations_after(allowed / 3);
        tl_world_step(scene.world, STEP);
        tl_world_visible_area(scene.world, (tl_vec2){100, 100}, 200, NULL, 1, NULL, 0);
        test_fail_allocations_after(-1);
        run(scene.world, 1);
        for (uint32_t i = 0; i < scene.mover_count; i++)
            check_mover(&scene, i, is_over_fence(&scene, peek(scene.world, scene.movers[i])), 0);
        free(bytes);
        tl_world_destroy(scene.world);
    }
}
