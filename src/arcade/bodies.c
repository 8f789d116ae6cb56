/* The world, and the switches of its bodies. */
#include <stdlib.h>
#include <string.h>

#include "arcade/internal.h"

_Static_assert(sizeof(tl_standing) == 4 * sizeof(double) && sizeof(tl_motion) == 23 * sizeof(double) &&
                   sizeof(tl_picture) == 16 * sizeof(double) && sizeof(tl_report) == 7 * sizeof(uint32_t) &&
                   sizeof(tl_arcade_link) == 8 * sizeof(uint32_t),
               "JavaScript relies on these layouts");

#define BY_SLOT(array) \
    { offsetof(tl_arcade, array), sizeof *((tl_arcade *)0)->array }
#define OTHER(array) \
    { offsetof(tl_arcade, array), 0 }

/* Every array that a tl_arcade owns, beginning with those that have an item for each slot. */
static const struct {
    uint8_t offset, size_by_slot;
} ARRAYS[] = {BY_SLOT(standings), BY_SLOT(motions), BY_SLOT(pictures), BY_SLOT(unsolved),
              BY_SLOT(island),    BY_SLOT(awake),   BY_SLOT(loose),    BY_SLOT(asleep),
              OTHER(reports),     OTHER(links),     OTHER(sets),       OTHER(memberships),
              OTHER(boxes),       OTHER(roles),     OTHER(cells),      OTHER(notes)};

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
    for (size_t i = 0; i < sizeof ARRAYS / sizeof *ARRAYS; i++) {
        void *items;
        memcpy(&items, (char *)arcade + ARRAYS[i].offset, sizeof items);
        free(items);
    }
    tl_grid_free(&arcade->grid);
    tl_grid_free(&arcade->statics);
    tl_world_destroy(arcade->world);
    free(arcade);
}

/* C code may add bodies to the world too, so this covers every slot, not only those made here. */
TL_COLD bool tl_arcade_cover_slots(tl_arcade *arcade, uint32_t count) {
    if (count <= arcade->slot_capacity) return true;
    uint32_t capacity = (2 * count | (TL_SLOTS_PER_WORD - 1)) + 1;
    for (size_t i = 0; ARRAYS[i].size_by_slot != 0; i++) {
        if (!tl_array_resize((char *)arcade + ARRAYS[i].offset, capacity, ARRAYS[i].size_by_slot)) return false;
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

TL_NOINLINE void tl_restart_path(const tl_body *body, tl_motion *motion) {
    motion->origin = motion->step_start = body->anchor;
    motion->travel = (tl_xy){0, 0};
    motion->starts_fresh = true;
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
