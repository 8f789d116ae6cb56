#include "physics/lanes/lane.h"

bool tl_lane_make(const tl_lane_def *def, tl_lane *out) {
    if (def->exit_count > TL_MAX_EXITS) return false;
    for (uint32_t i = 0; i < def->exit_count; i++) {
        tl_xy velocity = {def->exits[i].x, def->exits[i].y};
        if (!tl_xy_is_finite(velocity) || tl_xy_all(velocity != 0)) return false;
    }
    out->speed = 0;
    out->directions = 0;
    out->sorts = def->sorts;
    out->exit_count = (uint8_t)def->exit_count;
    for (uint32_t i = 0; i < def->exit_count; i++) {
        double velocity = def->exits[i].x + def->exits[i].y;
        out->exit_directions[i] = velocity == 0 ? 0 : (uint8_t)tl_direction_along(def->exits[i].x == 0, velocity);
        out->exit_speeds[i] = tl_abs(velocity);
        out->directions |= out->exit_directions[i];
        out->speed = tl_max(out->speed, out->exit_speeds[i]);
    }
    out->kind = def->exit_count == 0                  ? TL_LANE_NONE
                : out->directions == 0                ? TL_LANE_HOLD
                : def->exit_count == 1 && !def->sorts ? TL_LANE_BELT
                                                      : TL_LANE_SPLITTER;
    return true;
}

tl_lane_def tl_lane_describe(const tl_lane *lane) {
    tl_lane_def def = {.exit_count = lane->exit_count, .sorts = lane->sorts};
    for (uint32_t i = 0; i < lane->exit_count; i++) {
        uint32_t direction = lane->exit_directions[i];
        if (direction == 0) continue;
        double velocity = lane->exit_speeds[i] * tl_sign_of(direction);
        def.exits[i] = tl_axis_of(direction) == TL_X ? (tl_vec2){velocity, 0} : (tl_vec2){0, velocity};
    }
    return def;
}
