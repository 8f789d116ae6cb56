#include "arcade/arcade.h"

#include "core/export.h"

TL_EXPORT(arcade_create) tl_arcade *arcade_create(uint32_t owner) { return tl_arcade_create(owner); }

TL_EXPORT(arcade_destroy) tl_world *arcade_destroy(tl_arcade *arcade) { return tl_arcade_destroy(arcade); }

TL_EXPORT(arcade_begin_frame) void arcade_begin_frame(tl_arcade *arcade) { tl_arcade_begin_frame(arcade); }

TL_EXPORT(arcade_begin_step) void arcade_begin_step(tl_arcade *arcade, double dt) { tl_arcade_begin_step(arcade, dt); }

TL_EXPORT(arcade_begin_round) bool arcade_begin_round(tl_arcade *arcade, tl_round_kind kind, uint32_t first_collider) {
    return tl_arcade_begin_round(arcade, kind, first_collider);
}

TL_EXPORT(arcade_end_round) uint32_t arcade_end_round(tl_arcade *arcade) { return tl_arcade_end_round(arcade); }

/* Returns the new body's slot, or a status with its sign turned. */
TL_EXPORT(arcade_add_body) int32_t arcade_add_body(tl_arcade *arcade, bool is_static) {
    return tl_arcade_add_body(arcade, is_static);
}

TL_EXPORT(arcade_list_body) void arcade_list_body(tl_arcade *arcade, uint32_t slot, bool is_in_world) {
    tl_arcade_list_body(arcade, slot, is_in_world);
}

TL_EXPORT(arcade_drop_body) void arcade_drop_body(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_drop_body(arcade, slot);
}

TL_EXPORT(arcade_advance)
void arcade_advance(tl_arcade *arcade, uint32_t slot, double x, double y, double previous_x, double previous_y,
                    double width, double height, double delta_x, double delta_y, uint32_t hints) {
    tl_arcade_advance(arcade, slot, (tl_xy){x, y}, (tl_xy){previous_x, previous_y}, (tl_xy){width, height},
                      (tl_xy){delta_x, delta_y}, hints);
}

TL_EXPORT(arcade_reread) void arcade_reread(tl_arcade *arcade, uint32_t slot) { tl_arcade_reread(arcade, slot); }

TL_EXPORT(arcade_note_reset) void arcade_note_reset(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_note_reset(arcade, slot);
}

TL_EXPORT(arcade_move_by) void arcade_move_by(tl_arcade *arcade, uint32_t slot, double dx, double dy) {
    tl_arcade_move_by(arcade, slot, (tl_xy){dx, dy});
}

TL_EXPORT(arcade_reserve_group) bool arcade_reserve_group(tl_arcade *arcade, uint32_t group) {
    return tl_arcade_reserve_group(arcade, group);
}

TL_EXPORT(arcade_join) bool arcade_join(tl_arcade *arcade, uint32_t group, uint32_t slot) {
    return tl_arcade_join(arcade, group, slot);
}

TL_EXPORT(arcade_leave) void arcade_leave(tl_arcade *arcade, uint32_t group, uint32_t slot) {
    tl_arcade_leave(arcade, group, slot);
}

TL_EXPORT(arcade_tidy_group) void arcade_tidy_group(tl_arcade *arcade, uint32_t group) {
    tl_arcade_tidy_group(arcade, group);
}

TL_EXPORT(arcade_reserve_layer) bool arcade_reserve_layer(tl_arcade *arcade, uint32_t layer) {
    return tl_filter_reserve_layer(&arcade->filter, layer);
}

TL_EXPORT(arcade_place_layer) void arcade_place_layer(tl_arcade *arcade, uint32_t layer) {
    tl_arcade_place_layer(arcade, layer);
}

TL_EXPORT(arcade_add_collider)
bool arcade_add_collider(tl_arcade *arcade, uint32_t first, uint32_t second, uint32_t flags, uint32_t category,
                         uint32_t mask) {
    return tl_filter_add_collider(
        &arcade->filter,
        (tl_collider){.first = first, .second = second, .flags = flags, .category = category, .mask = mask});
}

TL_EXPORT(arcade_keep_colliders) void arcade_keep_colliders(tl_arcade *arcade, uint32_t count) {
    tl_arcade_keep_colliders(arcade, count);
}

/* For overlaps that were called by hand, which leave nothing behind. */
TL_EXPORT(arcade_pop_colliders) void arcade_pop_colliders(tl_arcade *arcade, uint32_t count) {
    tl_filter_keep_colliders(&arcade->filter, count);
}

TL_EXPORT(arcade_plan_step) void arcade_plan_step(tl_arcade *arcade) { tl_arcade_plan_step(arcade); }

TL_EXPORT(arcade_plan_writes) bool arcade_plan_writes(tl_arcade *arcade) { return tl_arcade_plan_writes(arcade); }

TL_EXPORT(arcade_begin_pass) const tl_contact *arcade_begin_pass(tl_arcade *arcade, uint32_t collider, uint32_t count) {
    return tl_arcade_begin_pass(arcade, collider, count);
}

TL_EXPORT(arcade_answer_pass)
const tl_contact *arcade_answer_pass(tl_arcade *arcade, bool is_accepted, uint32_t tile_bits) {
    return tl_arcade_answer_pass(arcade, is_accepted, tile_bits);
}

TL_EXPORT(arcade_resume_pass) const tl_contact *arcade_resume_pass(tl_arcade *arcade) {
    return tl_arcade_resume_pass(arcade);
}

TL_EXPORT(arcade_answer) void arcade_answer(tl_arcade *arcade, uint32_t index, bool is_accepted) {
    tl_arcade_answer(arcade, index, is_accepted);
}

TL_EXPORT(arcade_resolve) bool arcade_resolve(tl_arcade *arcade) { return tl_arcade_resolve(arcade); }

TL_EXPORT(arcade_confirm_report) bool arcade_confirm_report(tl_arcade *arcade, uint32_t index) {
    return tl_arcade_confirm_report(arcade, index);
}

TL_EXPORT(arcade_audit) bool arcade_audit(tl_arcade *arcade) { return tl_arcade_audit(arcade); }

TL_EXPORT(arcade_adopt_body) bool arcade_adopt_body(tl_arcade *arcade, uint32_t slot, bool is_static) {
    return tl_arcade_adopt_body(arcade, slot, is_static);
}
