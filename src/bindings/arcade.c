#include "arcade/arcade.h"

#include <stddef.h>

#include "core/export.h"

_Static_assert(offsetof(tl_arcade, world) == 6 * 4 && offsetof(tl_arcade, awake) == 19 * 4 &&
                   offsetof(tl_world, bodies) == 19 * 4 && offsetof(tl_world, slot_count) == 20 * 4 &&
                   offsetof(tl_body, flags) == 16 * 4 && offsetof(tl_body, bounds_max) == 44 * 8 &&
                   offsetof(tl_tilemap, columns) == 8 * 4,
               "web/runtime/arcade-layout.ts relies on these");

TL_HOST(read_tile) uint32_t host_read_tile(tl_arcade *arcade, uint32_t link, uint32_t column, uint32_t row);

/* Weak, so that a test can bring its own tiles. */
__attribute__((weak)) uint32_t tl_arcade_read_tile(tl_arcade *arcade, uint32_t link, uint32_t column, uint32_t row) {
    return host_read_tile(arcade, link, column, row);
}

TL_EXPORT(arcade_create) tl_arcade *arcade_create(void) { return tl_arcade_create(); }

TL_EXPORT(arcade_destroy) void arcade_destroy(tl_arcade *arcade) { tl_arcade_destroy(arcade); }

TL_EXPORT(arcade_add_body) int32_t arcade_add_body(tl_arcade *arcade) { return tl_arcade_add_body(arcade); }

TL_EXPORT(arcade_remove_body) void arcade_remove_body(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_remove_body(arcade, slot);
}

TL_EXPORT(arcade_configure) void arcade_configure(tl_arcade *arcade, uint32_t slot, uint32_t options) {
    tl_arcade_configure(arcade, slot, options);
}

TL_EXPORT(arcade_place) void arcade_place(tl_arcade *arcade, uint32_t slot) { tl_arcade_place(arcade, slot); }

TL_EXPORT(arcade_integrate) void arcade_integrate(tl_arcade *arcade, uint32_t how) { tl_arcade_integrate(arcade, how); }

TL_EXPORT(arcade_idle) void arcade_idle(tl_arcade *arcade) { tl_arcade_idle(arcade); }

TL_EXPORT(arcade_clear_links) void arcade_clear_links(tl_arcade *arcade, uint32_t kept_sets) {
    tl_arcade_clear_links(arcade, kept_sets);
}

TL_EXPORT(arcade_edit) void arcade_edit(tl_arcade *arcade, uint32_t slot) { tl_referee_edit(arcade, slot); }

TL_EXPORT(arcade_list_awake) uint32_t arcade_list_awake(tl_arcade *arcade) { return tl_arcade_list_awake(arcade); }

TL_EXPORT(arcade_stage_set) tl_membership *arcade_stage_set(tl_arcade *arcade, uint32_t count) {
    return tl_arcade_stage_set(arcade, count);
}

TL_EXPORT(arcade_add_set) uint32_t arcade_add_set(tl_arcade *arcade, uint32_t count) {
    return tl_arcade_add_set(arcade, count);
}

TL_EXPORT(arcade_use_map) tl_tilemap *arcade_use_map(tl_arcade *arcade, uint32_t map) {
    return tl_arcade_use_map(arcade, map);
}

TL_EXPORT(arcade_drop_link) void arcade_drop_link(tl_arcade *arcade) { tl_arcade_drop_link(arcade); }

TL_EXPORT(arcade_list) void arcade_list(tl_arcade *arcade, uint32_t link, tl_listing listing) {
    tl_arcade_list(arcade, link, listing);
}

TL_EXPORT(arcade_solve) bool arcade_solve(tl_arcade *arcade, tl_scope scope) { return tl_arcade_solve(arcade, scope); }

TL_EXPORT(arcade_solve_pair) bool arcade_solve_pair(tl_arcade *arcade, uint32_t report) {
    return tl_arcade_solve_pair(arcade, report);
}

TL_EXPORT(arcade_holds) bool arcade_holds(tl_arcade *arcade, uint32_t report, uint32_t first) {
    return tl_arcade_holds(arcade, report, first);
}

TL_EXPORT(arcade_confirm) bool arcade_confirm(tl_arcade *arcade, uint32_t report) {
    return tl_arcade_confirm(arcade, report);
}

TL_EXPORT(arcade_answer) void arcade_answer(tl_arcade *arcade, uint32_t report, bool is_solid) {
    tl_arcade_answer(arcade, report, is_solid);
}

TL_EXPORT(arcade_pop_reports) bool arcade_pop_reports(tl_arcade *arcade, uint32_t first) {
    return tl_arcade_pop_reports(arcade, first);
}

TL_EXPORT(arcade_forget) void arcade_forget(tl_arcade *arcade) { tl_arcade_forget(arcade); }

TL_EXPORT(arcade_add_link)
void arcade_add_link(tl_arcade *arcade, uint32_t flags, uint32_t first, uint32_t second, uint32_t collider,
                     uint32_t category, uint32_t mask) {
    tl_arcade_add_link(arcade, (tl_arcade_link){flags, first, second, collider, category, mask, {0, 0}});
}
