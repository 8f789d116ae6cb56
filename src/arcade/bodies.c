/* The world, and the switches of its bodies. */
#include <stdlib.h>

#include "arcade/internal.h"

_Static_assert(sizeof(tl_standing) == 4 * sizeof(double) && sizeof(tl_motion) == 23 * sizeof(double) &&
                   sizeof(tl_picture) == 16 * sizeof(double) && sizeof(tl_report) == 7 * sizeof(uint32_t) &&
                   sizeof(tl_arcade_link) == 8 * sizeof(uint32_t),
               "JavaScript relies on these layouts");

TL_COLD tl_arcade *tl_arcade_create(void) {
    tl_arcade *arcade = calloc(1, sizeof *arcade);
    if (arcade == NULL) return NULL;
    if (tl_world_create(&(tl_world_def){0}, &arcade->world) != TL_OK) {
        free(arcade);
        return NULL;
    }
    arcade->world->referee = arcade;
    arcade->world->settings.phaser_rebound = 1;
    arcade->note_epoch = 1;
    tl_world_record_events(arcade->world, TL_EVENT_COLLIDE | TL_EVENT_CRUSH | TL_EVENT_TILE | TL_EVENT_TILE_STOP);
    return arcade;
}

TL_COLD void tl_arcade_destroy(tl_arcade *arcade) {
    void *arrays[] = {arcade->standings, arcade->motions, arcade->reports,     arcade->links,
                      arcade->unsolved,  arcade->island,  arcade->memberships, arcade->sets,
                      arcade->boxes,     arcade->roles,   arcade->cells,       arcade->notes,
                      arcade->pictures,  arcade->awake,   arcade->asleep,      arcade->loose};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    tl_grid_free(&arcade->grid);
    tl_grid_free(&arcade->statics);
    tl_world_destroy(arcade->world);
    free(arcade);
}

/* C code may add bodies to the world too, so this covers every slot, not only those made here. */
TL_COLD bool tl_arcade_cover_slots(tl_arcade *arcade, uint32_t count) {
    if (count <= arcade->slot_capacity) return true;
    uint32_t capacity = (2 * count | (TL_SLOTS_PER_WORD - 1)) + 1;
    if (!(TL_RESIZE(arcade->standings, capacity) && TL_RESIZE(arcade->motions, capacity) &&
          TL_RESIZE(arcade->pictures, capacity) && TL_RESIZE(arcade->unsolved, capacity) &&
          TL_RESIZE(arcade->island, capacity) && TL_RESIZE(arcade->awake, capacity) &&
          TL_RESIZE(arcade->loose, capacity) && TL_RESIZE(arcade->asleep, capacity / TL_SLOTS_PER_WORD))) {
        return false;
    }
    while (arcade->slot_capacity < capacity) {
        arcade->asleep[arcade->slot_capacity / TL_SLOTS_PER_WORD] = 0;
        arcade->unsolved[arcade->slot_capacity] = (tl_unsolved){0};
        arcade->standings[arcade->slot_capacity++] = (tl_standing){.first_membership = TL_NONE};
    }
    return true;
}

TL_COLD int32_t tl_arcade_add_body(tl_arcade *arcade) {
    if (!tl_arcade_cover_slots(arcade, arcade->world->slot_count + 1)) return -TL_ERR_MEMORY;
    tl_body_def def = tl_body_def_default();
    tl_body_id id;
    tl_status status = tl_body_create(arcade->world, &def, &id);
    if (status != TL_OK) return -(int32_t)status;

    arcade->motions[id.slot] = (tl_motion){0};
    arcade->pictures[id.slot] = (tl_picture){0};
    arcade->standings[id.slot] = (tl_standing){.first_membership = TL_NONE};
    tl_arcade_configure(arcade, id.slot, 0);
    return (int32_t)id.slot;
}

TL_COLD void tl_arcade_remove_body(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_configure(arcade, slot, 0);
    tl_body_destroy(arcade->world, (tl_body_id){slot, tl_body_at(arcade, slot)->generation});
}

static uint32_t flags_for(const tl_arcade *arcade, uint32_t options) {
    uint32_t flags = options & (TL_BODY_PLACED - 1);
    if (!(options & TL_OPTION_LISTED)) flags &= ~(uint32_t)TL_BODY_ENABLED;
    if (options & TL_OPTION_CUSTOM_X) flags &= ~tl_axis_sides(TL_X);
    if (options & TL_OPTION_CUSTOM_Y) flags &= ~tl_axis_sides(TL_Y);
    if (arcade->carry_writes || (options & TL_BODY_DIRECT)) flags |= TL_BODY_CARRIES_WRITES;
    /* With `moves` off, a body is wherever its game object is, and nothing may push or stop it. */
    if (options & TL_BODY_INERT) flags = (flags | TL_BODY_KINEMATIC) & ~(uint32_t)TL_BODY_BOUNDED;
    return flags;
}

TL_COLD void tl_arcade_configure(tl_arcade *arcade, uint32_t slot, uint32_t options) {
    tl_standing *standing = &arcade->standings[slot];
    tl_body *body = tl_body_at(arcade, slot);
    uint32_t flags = flags_for(arcade, options);
    uint32_t changed = flags ^ body->flags;

    arcade->options |= options;
    standing->options = options;
    tl_referee_edit(arcade, slot);
    body->flags = flags | (body->flags & (TL_BODY_PLACED | TL_BODY_SENSOR));

    if (changed & TL_BODY_ENABLED) standing->contacts |= TL_GONE;
    if (changed & flags & TL_BODY_ENABLED) tl_arcade_place(arcade, slot);
}

TL_COLD void tl_arcade_place(tl_arcade *arcade, uint32_t slot) {
    tl_body *body = tl_body_at(arcade, slot);
    tl_motion *motion = &arcade->motions[slot];
    body->flags |= TL_BODY_PLACED;
    body->anchor = motion->last_stepped = body->position;
    body->move = (tl_xy){0, 0};
    tl_restart_path(body, motion);
    arcade->standings[slot].contacts |= TL_GONE;
}
