#include "physics/gait.h"

#include "geometry/solid.h"

tl_xy tl_gait_floor(const tl_gait *gait, tl_xy gravity, uint32_t blocked) {
    uint32_t side = tl_falling_side(gravity) & blocked;
    if (side != 0 && blocked & TL_BLOCKED_ON_SLOPE) return gait->floor_normal;
    tl_xy normal = {0, 0};
    if (side != 0) TL_ON(normal, tl_axis_of(side)) = tl_is_high_side(side) ? -1 : 1;
    return normal;
}

void tl_gait_drop(tl_gait *gait, tl_shape shape, tl_xy floor) {
    if (tl_xy_all(floor == 0)) return;
    gait->is_dropping = true;
    gait->drop_normal = floor;
    gait->drop_offset = -tl_solid_extent((tl_solid){shape, 0}, -floor);
}
