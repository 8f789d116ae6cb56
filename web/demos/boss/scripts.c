/* The whole encounter. Each name in quotes is a function of stage.ts. */
#include <math.h>
#include <tickloom/tickloom.h>

#define HERO tl_arg_ref(0)
#define BOSS tl_arg_ref(1)

static const double TURN = 6.283185307179586;
enum { PINK = 0xf472b6, GOLD = 0xfbbf24, BLUE = 0x818cf8 };

/* Runs two children, and gives 0 if the first ends first. */
static int either(tl_fn *first, tl_fn *second, void *arg) {
    tl_coroutine_id arms[] = {tl_start(first, arg), tl_start(second, arg)};
    return tl_race(arms, 2);
}

static void ask(void *is_bold) {
    *(bool *)is_bold = tl_await("ask", "Will you fight me?", "Fight", "Beg");
}

static void count_down(void *unused) {
    (void)unused;
    for (int left = 5; left > 0; left--) {
        tl_call("showClock", left);
        tl_wait_seconds(1);
    }
}

/* However the cutscene ends, all are left where the fight needs them. */
static void end_cutscene(void *unused) {
    (void)unused;
    tl_call("letterbox", false);
    tl_call("place", HERO, 410, 350);
    tl_call("place", BOSS, 410, 130);
}

static void cutscene(void *is_bold) {
    TL_DEFER(end_cutscene, NULL);
    tl_call("letterbox", true);
    tl_await("walkTo", HERO, 410, 350, 1.2);
    tl_await("walkTo", BOSS, 410, 130, 1.0);
    tl_await("say", tl_arg_string(2), "Nobody crosses my hall.");

    if (either(ask, count_down, is_bold) == 1) {
        tl_await("say", tl_arg_string(2), "Silence? I take it as a yes.");
    } else if (*(bool *)is_bold) {
        tl_await("say", tl_arg_string(2), "Then I shall not hold back.");
    } else {
        tl_await("say", tl_arg_string(2), "Too late. But I will be gentle.");
    }
}

static void skip(void *unused) {
    (void)unused;
    tl_await("skipPressed");
}

static void fire(double angle, double speed, int colour) {
    tl_call("fire", BOSS, speed * cos(angle), speed * sin(angle), colour);
}

static void spiral(double speed) {
    for (int shot = 0; shot < 120;) {
        for (int due = tl_wait_interval(0.02); due > 0; due--) {
            fire(shot++ * (TURN / 3 + 0.06), speed, PINK);
        }
    }
}

static void fans(double speed) {
    for (int volley = 0; volley < 4; volley++) {
        double aim = tl_call("angleBetween", BOSS, HERO);
        for (int i = -3; i <= 3; i++) fire(aim + i * 0.16, 1.4 * speed, GOLD);
        tl_wait_seconds(0.45);
    }
}

static void rings(double speed) {
    for (int ring = 0; ring < 3; ring++) {
        for (int i = 0; i < 28; i++)
            fire((i + ring / 2.0) * TURN / 28, speed, BLUE);
        tl_wait_seconds(0.6);
    }
}

static void sway(void *unused) {
    (void)unused;
    for (int side = 1;; side = -side)
        tl_await("walkTo", BOSS, 410 + side * 170, 130, 3);
}

static void clear_bullets(void *unused) {
    (void)unused;
    tl_call("clearBullets");
}

static void attack(void *is_bold) {
    TL_DEFER(clear_bullets, NULL);
    double speed = *(bool *)is_bold ? 170 : 110;
    tl_start(sway, NULL);
    for (;;) {
        spiral(speed);
        fans(speed);
        rings(speed);
    }
}

static void take_hits(void *unused) {
    (void)unused;
    for (int health = 40; health > 0; health--) {
        tl_call("showHealth", health / 40.0);
        tl_await("bossHit");
    }
    tl_call("showHealth", 0);
}

TL_COROUTINE(encounter) {
    for (;;) {
        bool is_bold = true;
        either(cutscene, skip, &is_bold);
        either(attack, take_hits, &is_bold);
        tl_await("say", tl_arg_string(2), "Well fought. Again!");
        tl_await("walkTo", BOSS, 410, -80, 0.6);
        tl_await("walkTo", HERO, 410, 560, 0.6);
    }
}
