#include "physics/scenery/bounds.h"

static tl_bounds closed_lines(uint32_t sides, tl_xy low, tl_xy high) {
    tl_xy far = {__builtin_inf(), __builtin_inf()};
    tl_xy_mask low_closed = (sides & (tl_xy_mask){TL_SIDE_LEFT, TL_SIDE_UP}) != 0;
    tl_xy_mask high_closed = (sides & (tl_xy_mask){TL_SIDE_RIGHT, TL_SIDE_DOWN}) != 0;
    /* The minimum and the maximum open a side that is NaN. */
    return (tl_bounds){tl_xy_max(-far, tl_xy_pick(low_closed, low, -far)),
                       tl_xy_min(far, tl_xy_pick(high_closed, high, far))};
}

tl_bounds tl_bounds_of(const tl_world_settings *settings, const tl_body *body) {
    bool is_bounded = (body->flags & (TL_BODY_BOUNDED | TL_BODY_STATIC)) == TL_BODY_BOUNDED;
    uint32_t sides = is_bounded ? settings->bounds_sides : 0;
    tl_bounds bounds = body->flags & TL_BODY_OWN_BOUNDS
                           ? closed_lines(sides, body->bounds_min, body->bounds_max)
                           : closed_lines(sides, settings->bounds_min, settings->bounds_max);
    bounds.high = tl_xy_max(bounds.high, bounds.low + tl_body_size(body));
    return bounds;
}

tl_box tl_bounds_interior(const tl_world_settings *settings) {
    tl_bounds bounds = closed_lines(settings->bounds_sides, settings->bounds_min, settings->bounds_max);
    tl_xy near = {TL_FARTHEST / 4, TL_FARTHEST / 4};
    /* With its corners exchanged, the box errs on the small side. */
    return tl_box_flip(tl_box_around(tl_xy_min(near, bounds.high), tl_xy_max(-near, bounds.low)));
}
