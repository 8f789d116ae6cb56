/** All of tickloom's C API. */
#ifndef TICKLOOM_TICKLOOM_H
#define TICKLOOM_TICKLOOM_H

#include <tickloom/coroutine.h>
#include <tickloom/jobs.h>
#include <tickloom/lanes.h>
#include <tickloom/paths.h>
#include <tickloom/physics.h>
#include <tickloom/queries.h>
#include <tickloom/script.h>
#include <tickloom/shapes.h>
#include <tickloom/sight.h>
#include <tickloom/snapshot.h>
#include <tickloom/status.h>
#include <tickloom/steering.h>
#include <tickloom/turns.h>

#endif
