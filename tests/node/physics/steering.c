/* C coroutines that steer bodies. */
#include <tickloom/tickloom.h>

enum { SAW_PLAYER = 1, BUMPED_TILE };
enum { PLAYER = 1, SIDEWAYS = TL_SIDE_LEFT | TL_SIDE_RIGHT };

static bool sees_player(const tl_world *world, tl_body_id self, double direction) {
    tl_body_def body;
    tl_ray_hit hit;
    if (tl_body_get(world, self, &body) != TL_OK) return false;
    tl_vec2 target = {body.x + body.width / 2 + 400 * direction, body.y + body.height / 2};
    if (!tl_body_cast_ray(world, self, target, &hit)) return false;
    return tl_body_get(world, hit.body, &body) == TL_OK && body.category == PLAYER;
}

/* Walks from wall to wall, looking back at each. Charges a player in sight, and returns where it caught them. */
TL_COROUTINE(guard) {
    tl_world *world = tl_arg_world(0);
    tl_body_id self = tl_arg_body(1);
    for (int direction = 1;; direction = -direction) {
        bool is_charging = sees_player(world, self, direction);
        if (is_charging) tl_emit(SAW_PLAYER, direction);
        tl_body_set_velocity(world, self, direction * (is_charging ? 600 : 120), 0);

        tl_event collision;
        if (!tl_wait_collision(world, self, SIDEWAYS, &collision)) return -1;
        if (collision.obstacle == TL_OBSTACLE_TILE) tl_emit(BUMPED_TILE, collision.column);

        tl_body_def other;
        bool is_body = collision.obstacle == TL_OBSTACLE_BODY;
        if (is_body && tl_body_get(world, collision.other, &other) == TL_OK && other.category == PLAYER) return other.x;
    }
}

/* Returns the side of the body's next collision, or 0. */
TL_COROUTINE(next_collision) {
    tl_event collision;
    tl_body_id body = tl_arg_body(0);
    if (!tl_wait_collision(tl_arg_world(0), body, (uint32_t)tl_arg(1), &collision)) return 0;
    return collision.body.slot == body.slot ? collision.side : -1;
}

/* Pushes a body each frame until its id is stale, then uses its world in every other way. */
TL_COROUTINE(push_while_alive) {
    tl_world *world = tl_arg_world(0);
    tl_body_id body = tl_arg_body(0);
    while (tl_body_move_by(world, body, 1, 0) == TL_OK) tl_yield();

    tl_body_def def = tl_body_def_default();
    tl_body_create(world, &def, &body);
    tl_world_step(world, 0.01);
    return tl_world_query_rect(world, (tl_rect){-1e6, -1e6, 2e6, 2e6}, TL_ALL_CATEGORIES, NULL, 0);
}

/* Replaces a body with so many new ones. */
TL_COROUTINE(shatter) {
    tl_world *world = tl_arg_world(0);
    tl_body_destroy(world, tl_arg_body(0));
    tl_body_def def = tl_body_def_default();
    for (int i = 0; i < (int)tl_arg(1); i++) {
        tl_body_id shard;
        def.x = 20 * i;
        tl_body_create(world, &def, &shard);
    }
    return 0;
}
