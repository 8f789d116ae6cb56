#include "arcade/lanes.h"
#include "core/export.h"
#include "physics/snapshot/lanes.h"

TL_EXPORT(arcade_run_lanes) tl_lanes_progress arcade_run_lanes(tl_arcade *arcade, bool resumes, bool is_last) {
    return tl_arcade_run_lanes(arcade, resumes, is_last);
}

TL_EXPORT(arcade_preview_belts) void arcade_preview_belts(tl_arcade *arcade) { tl_arcade_preview_belts(arcade); }

TL_EXPORT(arcade_choose_exit) void arcade_choose_exit(tl_arcade *arcade, uint32_t slot, uint32_t exit) {
    tl_body_choose_exit(arcade->world, tl_body_id_at(arcade->world, slot), exit);
}

/* For a layer whose number is given back. */
TL_EXPORT(lanes_forget_layer) void lanes_forget_layer(tl_world *world, uint32_t layer) {
    if (world->lanes) tl_forget_lane_map(&world->lanes->state, layer);
}

TL_EXPORT(lanes_save) size_t lanes_save(const tl_world *world, void *out_bytes, size_t capacity) {
    return tl_lanes_save(world, out_bytes, capacity);
}

TL_EXPORT(lanes_load) tl_status lanes_load(tl_world *world, const void *bytes, size_t size) {
    return tl_lanes_load(world, bytes, size);
}
