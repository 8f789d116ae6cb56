/* How peers know one body from another. */
#include <tickloom/snapshot.h>

#include "physics/world.h"

uint32_t tl_body_serial(const tl_world *world, tl_body_id id) {
    const tl_body *body = tl_body_find(world, id);
    return body ? body->serial : 0;
}

tl_status tl_body_set_tag(tl_world *world, tl_body_id id, double tag) {
    tl_body *body = tl_body_find(world, id);
    if (body == NULL) return TL_ERR_STALE_ID;
    if (world->filter || !(tl_abs(tag) < __builtin_inf())) return TL_ERR_ARGUMENT;
    body->tag = tag + 0.0; /* A snapshot would not keep the sign of a zero. */
    return TL_OK;
}

double tl_body_tag(const tl_world *world, tl_body_id id) {
    const tl_body *body = tl_body_find(world, id);
    return body ? body->tag : 0;
}
