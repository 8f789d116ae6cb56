/* What C coroutines have to tell their handles. The host takes these after each call that ran any. */
#ifndef TL_COROUTINES_NOTICES_H
#define TL_COROUTINES_NOTICES_H

#include "coroutines/manager.h"

/* From TL_NOTICE_ERROR on they are urgent: a tick pauses for them. */
typedef enum tl_notice_kind {
    TL_NOTICE_MESSAGE,  /* `number` is the tag. */
    TL_NOTICE_STEP,     /* `value` counts from 0. */
    TL_NOTICE_ERROR,    /* Of a child or a deferred call, with nobody to hear it. `number` is the tl_error. */
    TL_NOTICE_DUE,      /* One that is in tl_await has its turn: the host decides whether the wait is over. */
    TL_NOTICE_RETURNED, /* `value` is the result. */
    TL_NOTICE_STOPPED,
    TL_NOTICE_FAILED, /* `number` is the tl_error. */
} tl_notice_kind;

typedef struct tl_notice {
    uint32_t kind, slot;
    int32_t number;
    uint32_t steps;
    double value;
} tl_notice;

/* False if there is no memory. The less urgent kinds leave room, so that an ending always fits. */
bool tl_notice_post(tl_coroutines *manager, tl_notice notice);
/* The oldest notice, valid until the next call; NULL if there is none. */
const tl_notice *tl_notice_take(tl_coroutines *manager);

#endif
