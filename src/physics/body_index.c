#include "physics/body_index.h"

#include <assert.h>
#include <stdlib.h>

bool tl_body_index_reserve(tl_body_index *index, uint32_t slot_count) {
    return tl_id_set_reserve(&index->awake, slot_count) && tl_id_set_reserve(&index->is_changed, slot_count) &&
           TL_RESERVE(index->awake_list.ids, index->awake_list.capacity, slot_count) &&
           TL_RESERVE(index->changed.ids, index->changed.capacity, slot_count);
}

void tl_body_index_reset(tl_body_index *index, uint32_t slot_count) {
    tl_spatial_hash_clear(&index->statics);
    tl_spatial_hash_clear(&index->sleepers);
    tl_islands_clear(&index->islands);
    tl_forget_changes(index);
    tl_id_set_clear(&index->awake);
    for (uint32_t slot = 0; slot < slot_count; slot++) tl_id_set_add(&index->awake, slot);
    index->is_listed = false;
}

void tl_body_index_free(tl_body_index *index) {
    free(index->awake.words);
    free(index->awake_list.ids);
    tl_spatial_hash_free(&index->statics);
    tl_spatial_hash_free(&index->sleepers);
    tl_islands_free(&index->islands);
    free(index->changed.ids);
    free(index->is_changed.words);
    free(index->found.ids);
}

const tl_id_list *tl_list_awake(tl_body_index *index) {
    if (!index->is_listed) tl_id_set_list(&index->awake, &index->awake_list);
    index->is_listed = true;
    return &index->awake_list;
}

void tl_forget_changes(tl_body_index *index) {
    while (index->changed.count > 0) tl_id_set_remove(&index->is_changed, index->changed.ids[--index->changed.count]);
}

static void note_change(tl_body_index *index, uint32_t slot) {
    if (tl_id_set_has(&index->is_changed, slot)) return;
    assert(index->changed.count < index->changed.capacity);
    tl_id_set_add(&index->is_changed, slot);
    index->changed.ids[index->changed.count++] = slot;
}

static void set_awake(tl_body_index *index, uint32_t slot, bool is_awake) {
    assert(tl_id_set_has(&index->awake, slot) != is_awake);
    index->is_listed = false;
    if (is_awake) {
        tl_id_set_add(&index->awake, slot);
        note_change(index, slot);
    } else {
        tl_id_set_remove(&index->awake, slot);
    }
}

static void wake_island(tl_body_index *index, uint32_t slot) {
    assert(tl_spatial_hash_has(&index->sleepers, slot));
    uint32_t island = index->islands.members[slot].island;
    tl_islands_remove(&index->islands, island);
    for (uint32_t member = island; member != TL_NO_SLOT; member = index->islands.members[member].next) {
        tl_spatial_hash_remove(&index->sleepers, member);
        set_awake(index, member, true);
    }
}

void tl_wake_islands(tl_body_index *index, const tl_id_list *slots) {
    for (uint32_t i = 0; i < slots->count; i++) {
        if (tl_spatial_hash_has(&index->sleepers, slots->ids[i])) wake_island(index, slots->ids[i]);
    }
}

static void wake_all_islands(tl_body_index *index) {
    while (index->sleepers.count != 0) wake_island(index, tl_spatial_hash_first(&index->sleepers));
}

void tl_wake_touching(tl_body_index *index, tl_box box) {
    index->found.count = 0;
    if (!tl_spatial_hash_query(&index->sleepers, box, &index->found)) wake_all_islands(index);
    tl_wake_islands(index, &index->found);
}

void tl_world_wake(tl_world *world) { wake_all_islands(world->body_index); }

void tl_world_touch(tl_world *world, uint32_t slot) {
    tl_body_index *index = world->body_index;
    assert(slot < world->slot_count);
    if (tl_id_set_has(&index->awake, slot)) {
        note_change(index, slot);
    } else if (tl_spatial_hash_has(&index->sleepers, slot)) {
        wake_island(index, slot);
    } else {
        if (tl_spatial_hash_has(&index->statics, slot))
            tl_wake_touching(index, tl_spatial_hash_box(&index->statics, slot));
        tl_spatial_hash_remove(&index->statics, slot);
        set_awake(index, slot, true);
    }
}

void tl_drop_free_slot(tl_body_index *index, uint32_t slot) { set_awake(index, slot, false); }

bool tl_file_static(tl_body_index *index, uint32_t slot, tl_box box) {
    if (!tl_spatial_hash_put(&index->statics, slot, box)) return false;
    set_awake(index, slot, false);
    tl_wake_touching(index, box);
    return true;
}

bool tl_file_island(tl_body_index *index, const uint32_t *slots, const tl_box *boxes, uint32_t count,
                    const tl_event *events, uint32_t event_count) {
    if (!tl_spatial_hash_reserve(&index->sleepers, slots[count - 1] + 1) ||
        !tl_islands_add(&index->islands, slots, count, events, event_count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        tl_spatial_hash_put(&index->sleepers, slots[i], boxes[i]);
        set_awake(index, slots[i], false);
    }
    return true;
}
