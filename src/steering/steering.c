/* Where physics meets coroutines. Neither depends on the other, or on this. */
#include <tickloom/coroutine.h>
#include <tickloom/steering.h>

#include "core/compiler.h"
#include "fiber/belongings.h"
#include "physics/world.h"

tl_world *tl_arg_world(int index) {
    bool is_body =
        index >= 0 && index < tl_arg_count() && tl_invocation_current()->arguments[index].kind == TL_ARGUMENT_BODY;
    tl_argument_kind kind = is_body ? TL_ARGUMENT_BODY : TL_ARGUMENT_WORLD;
    return tl_invocation_argument(index, kind, "tl_arg_world", "a World or a body")->pointer;
}

tl_body_id tl_arg_body(int index) {
    const tl_argument *argument = tl_invocation_argument(index, TL_ARGUMENT_BODY, "tl_arg_body", "a body");
    return (tl_body_id){argument->slot, argument->generation};
}

typedef struct collision_wait {
    tl_tether tether; /* First, so that it stands for the whole. */
    tl_world *world;
    tl_watch watch;
} collision_wait;

static void tie(void *arg) {
    collision_wait *wait = arg;
    if (!tl_watches_add(&wait->world->watches, &wait->watch)) tl_fail("tl_wait_collision: out of memory");
}

static void untie(void *arg) { tl_watch_remove(&((collision_wait *)arg)->watch); }

static TL_NOINLINE void begin_wait(collision_wait *wait) {
    tl_belongings *belongings = tl_belongings_of(tl_invocation_current());
    if (!belongings) tl_fail("tl_wait_collision: out of memory");
    tie(wait);
    belongings->tether = &wait->tether;
}

static void end_wait(void *wait) {
    untie(wait);
    tl_belongings *belongings = tl_invocation_current()->belongings;
    if (belongings) belongings->tether = NULL;
}

static TL_NOINLINE bool is_over(const collision_wait *wait) {
    return wait->watch.has_collided || !tl_body_find(wait->world, wait->watch.body);
}

bool tl_wait_collision(tl_world *world, tl_body_id body, uint32_t sides, tl_event *out_event) {
    if (sides == 0 || sides > TL_ALL_SIDES) tl_fail("tl_wait_collision: sides must be one or more TL_SIDE_ bits");
    collision_wait wait = {{tie, untie}, world, {.body = body, .sides = sides}};
    if (is_over(&wait)) return false;

    TL_DEFER(end_wait, &wait);
    begin_wait(&wait);
    tl_wait_until(is_over, &wait); /* NOLINT(bugprone-branch-clone) */
    if (wait.watch.has_collided && out_event) *out_event = wait.watch.collision;
    return wait.watch.has_collided;
}
