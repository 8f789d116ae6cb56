#ifndef TL_BINDINGS_CALL_H
#define TL_BINDINGS_CALL_H

#include "fiber/call.h"

/* JavaScript writes a call's arguments here, just before the export that starts it. */
extern tl_argument tl_staged_arguments[TL_MAX_ARGUMENTS];

#endif
