/** All of tickloom's C API. */
#ifndef TICKLOOM_TICKLOOM_H
#define TICKLOOM_TICKLOOM_H

#include <tickloom/coroutine.h>
#include <tickloom/jobs.h>
#include <tickloom/status.h>
#include <tickloom/turns.h>

#endif
