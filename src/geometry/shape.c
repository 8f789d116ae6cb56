#include "geometry/shape.h"

bool tl_sweep_corner(tl_xy from, tl_xy motion, double radius, tl_hit *hit) {
    double length = tl_xy_length(motion);
    tl_xy direction = motion / length;
    double ahead = -tl_xy_dot(from, direction);
    double aside = tl_abs(from[TL_X] * direction[TL_Y] - from[TL_Y] * direction[TL_X]);
    double inner = radius - TL_GRAZE;
    if (!(ahead > 0 && aside < inner) || tl_xy_length(from) < radius - TL_SUNK) return false;

    hit->order = (ahead - __builtin_sqrt((inner - aside) * (inner + aside))) / length;
    hit->time = tl_max(0, ahead - __builtin_sqrt((radius - aside) * (radius + aside))) / length;
    tl_xy touch = from + motion * hit->time;
    tl_hit_set_normal(hit, touch / -tl_xy_length(touch));
    return hit->order <= 1;
}

bool tl_sweep(tl_shape a, tl_xy motion, tl_shape b, tl_hit *hit) {
    /* The motion that brings the high side of `a` to `b`, and the motion that brings its low side there. */
    tl_xy to_high = b.position - (a.position + a.size);
    tl_xy to_low = b.position + b.size - a.position;
    double enter = -__builtin_inf();
    double leave = __builtin_inf();
    double gap = -1;
    int axis = TL_X;
    for (int i = TL_X; i <= TL_Y; i++) {
        double near = motion[i] > 0 ? to_high[i] : -to_low[i];
        double far = motion[i] > 0 ? to_low[i] : -to_high[i];
        double speed = tl_abs(motion[i]);
        if (speed == 0) {
            if (near >= -TL_GRAZE || far <= TL_GRAZE) return false;
            continue;
        }
        leave = tl_min(leave, (far - TL_GRAZE) / speed);
        if ((near + TL_GRAZE) / speed >= enter) {
            enter = (near + TL_GRAZE) / speed;
            gap = near;
            axis = i;
        }
    }
    if (!(enter < leave && enter <= 1 && leave > 0)) return false;

    double radius = a.radius + b.radius;
    tl_shape entering = {a.position + motion * tl_max(enter, 0), a.size, a.radius};
    if (radius > 0 && tl_xy_all(tl_box_depths(entering, b) < radius)) {
        tl_xy offset = tl_center_offset(entering, b);
        tl_xy from = {offset[TL_X] > 0 ? -to_high[TL_X] - radius : radius - to_low[TL_X],
                      offset[TL_Y] > 0 ? -to_high[TL_Y] - radius : radius - to_low[TL_Y]};
        return tl_sweep_corner(from, motion, radius, hit);
    }
    if (gap < -TL_SUNK) return false;

    *hit = (tl_hit){.order = enter, .time = tl_max(gap, 0) / tl_abs(motion[axis])};
    hit->normal[axis] = motion[axis] > 0 ? 1 : -1;
    hit->side = motion[axis] > 0 ? tl_high_side(axis) : tl_low_side(axis);
    return true;
}
