/* The guard's mind. All that it knows is in its locals. */
#include <math.h>
#include <tickloom/tickloom.h>

enum { CALM, WARY, CHASING };
enum { STROLL = 60, RUN = 170, BEAT = 230 };

typedef struct mind {
    tl_world *world;
    tl_body_id self, hero;
    double range, spread;
    double post;   /* The x that it patrols around. */
    double facing; /* 1 or -1. */
} mind;

static tl_vec2 center_of(const mind *m, tl_body_id id) {
    tl_body_def body = tl_body_def_default();
    tl_body_get(m->world, id, &body);
    return (tl_vec2){body.x + body.width / 2, body.y + body.height / 2};
}

static bool sees_hero(const mind *m) {
    tl_vec2 eye = center_of(m, m->self);
    tl_vec2 hero = center_of(m, m->hero);
    double distance = hypot(hero.x - eye.x, hero.y - eye.y);
    bool is_in_cone = (hero.x - eye.x) * m->facing >= distance * cos(m->spread / 2);
    return is_in_cone && distance < m->range &&
           !tl_body_cast_ray(m->world, m->self, hero, NULL);
}

/* A hill is in its way too, but that can be walked up. */
static bool faces_wall(const mind *m) {
    tl_ray_hit hit;
    return tl_body_probe(m->world, m->self, (tl_vec2){4 * m->facing, 0}, &hit) &&
           hit.normal.y > -0.7;
}

/* Spends one frame walking. */
static void walk(const mind *m, double speed, int mood) {
    tl_body_def body = tl_body_def_default();
    tl_body_get(m->world, m->self, &body);
    tl_body_set_velocity(m->world, m->self, speed * m->facing, body.velocity.y);
    tl_call("showGuard", m->facing, mood);
    tl_yield();
}

/* Returns true as soon as it sees the hero. */
static bool stand(const mind *m, double seconds, int mood) {
    for (; seconds > 0 && !sees_hero(m); seconds -= tl_delta()) walk(m, 0, mood);
    return seconds > 0;
}

static void patrol(mind *m) {
    for (;; m->facing = -m->facing) {
        while ((center_of(m, m->self).x - m->post) * m->facing < BEAT &&
               !faces_wall(m)) {
            if (sees_hero(m)) return;
            walk(m, STROLL, CALM);
        }
        if (stand(m, 1, CALM)) return;
    }
}

static void chase(mind *m) {
    double unseen = 0;
    while (unseen < 0.8) {
        walk(m, RUN, CHASING);
        unseen = sees_hero(m) ? 0 : unseen + tl_delta();
    }
}

/* Looks behind it and ahead again. Returns whether the hero is there. */
static bool search(mind *m) {
    for (int looks = 0; looks < 2; looks++) {
        m->facing = -m->facing;
        if (stand(m, 0.9, WARY)) return true;
    }
    return false;
}

TL_COROUTINE(guard) {
    mind m = {tl_arg_world(0), tl_arg_body(0), tl_arg_body(1),
              tl_arg(2),       tl_arg(3),      .facing = 1};
    m.post = center_of(&m, m.self).x;
    for (;;) {
        patrol(&m);
        do chase(&m);
        while (search(&m));
    }
}
