/* Short ways to build and read a world in tests. */
#ifndef TL_TEST_PHYSICS_SCENE_H
#define TL_TEST_PHYSICS_SCENE_H

#include "physics/step.h"
#include "support/test.h"

#define STEP (1.0 / 60)
#define EXACT 1e-6
#define BELT_SPEED 120

/* A world with no bounds, and gravity downward. */
tl_world *new_world(double gravity);
tl_world *new_room(double gravity, double width, double height);

tl_body_def box_def(double x, double y, double width, double height);
tl_body_id add_body(tl_world *world, tl_body_def def);
tl_body_id add_box(tl_world *world, double x, double y, double size);
/* By its centre. */
tl_body_id add_ball(tl_world *world, double x, double y, double radius);
tl_body_id add_wall(tl_world *world, double x, double y, double width, double height);
tl_body_id add_mover(tl_world *world, double x, double y, double width, double height);

/*
 * A map at the origin from rows that each end in a newline. `#` is a wall, `-` is solid from above only, `<>^v`
 * are belts to lie on, and `=` is a belt to stand on that runs right. Belts run at BELT_SPEED. A tile's number is its
 * character.
 */
tl_tilemap_id add_map(tl_world *world, double tile_size, const char *rows);

/* The engine's own record, to change before the next step. Valid until the next body is added. */
tl_body *body_of(tl_world *world, tl_body_id id);
/* The same, to read. It leaves the body asleep. */
const tl_body *peek(const tl_world *world, tl_body_id id);
double x_of(tl_world *world, tl_body_id id);
double y_of(tl_world *world, tl_body_id id);
void launch(tl_world *world, tl_body_id id, double x, double y);

/* Plays seeds from 1 on. In the environment, SEEDS and FIRST_SEED choose a longer run. */
void for_each_seed(long usual_count, void (*play)(uint32_t seed));

void run(tl_world *world, int steps);
/* How many of the last step's events are of a type. */
int count_events(const tl_world *world, uint32_t type);

#endif
