/* Keeps the filter's groups and colliders. */
#include "physics/filter/colliders.h"

#include <assert.h>
#include <stdlib.h>

void tl_filter_init(tl_filter *filter, const tl_world *world, uint32_t owner) {
    *filter = (tl_filter){.world = world, .owner = owner, .first_free_member = TL_NO_INDEX};
}

void tl_filter_free(tl_filter *filter) {
    for (uint32_t i = 0; i < filter->group_count; i++) free(filter->groups[i].slots.ids);
    for (uint32_t i = 0; i < filter->layer_count; i++) tl_filter_clear_outlines(filter, i);
    tl_spatial_hash_free(&filter->places);
    free(filter->groups);
    free(filter->members);
    free(filter->first_members);
    free(filter->colliders);
    free(filter->layers);
    free(filter->verdicts.entries);
    free(filter->tiles);
    free(filter->tile_cache);
}

bool tl_filter_reserve_slot(tl_filter *filter, uint32_t slot) {
    if (!TL_RESERVE(filter->first_members, filter->slot_capacity, slot + 1)) return false;
    while (filter->slot_count <= slot) filter->first_members[filter->slot_count++] = TL_NO_INDEX;
    return true;
}

bool tl_filter_reserve_group(tl_filter *filter, uint32_t group) {
    if (!TL_RESERVE(filter->groups, filter->group_capacity, group + 1)) return false;
    while (filter->group_count <= group) filter->groups[filter->group_count++] = (tl_group){.first_end = TL_NO_INDEX};
    return true;
}

bool tl_filter_reserve_layer(tl_filter *filter, uint32_t layer) {
    if (!tl_filter_reserve_tile_cache(filter)) return false;
    if (!TL_RESERVE(filter->layers, filter->layer_capacity, layer + 1)) return false;
    while (filter->layer_count <= layer) filter->layers[filter->layer_count++] = (tl_tile_layer){0};
    tl_filter_clear_outlines(filter, layer);
    filter->layers[layer] = (tl_tile_layer){0};
    return true;
}

const tl_outline *tl_filter_add_outline(tl_filter *filter, uint32_t layer, const tl_polygons *polygons) {
    tl_tile_layer *owner = &filter->layers[layer];
    if (!TL_RESERVE(owner->outlines, owner->outline_capacity, owner->outline_count + 1) ||
        tl_outline_create(polygons, (tl_xy){0, 0}, &owner->outlines[owner->outline_count]) != TL_SHAPE_OK)
        return NULL;
    return owner->outlines[owner->outline_count++];
}

void tl_filter_clear_outlines(tl_filter *filter, uint32_t layer) {
    tl_tile_layer *owner = &filter->layers[layer];
    while (owner->outline_count > 0) tl_outline_free(owner->outlines[--owner->outline_count]);
    free((void *)owner->outlines);
    owner->outlines = NULL;
    owner->outline_capacity = 0;
}

bool tl_filter_join(tl_filter *filter, uint32_t group, uint32_t slot) {
    assert(tl_filter_rank(filter, group, slot) == TL_NO_INDEX);
    tl_group *joined = &filter->groups[group];
    uint32_t index = filter->first_free_member;
    if (index == TL_NO_INDEX && !TL_RESERVE(filter->members, filter->member_capacity, filter->member_count + 1))
        return false;
    if (!tl_id_list_add(&joined->slots, slot)) return false;
    if (index == TL_NO_INDEX) index = filter->member_count++;
    else filter->first_free_member = filter->members[index].next;
    filter->members[index] = (tl_member){group, joined->slots.count - 1, filter->first_members[slot]};
    filter->first_members[slot] = index;
    joined->member_count++;
    return true;
}

/* The link that leads to a body's entry for a group. */
static uint32_t *link_to_member(tl_filter *filter, uint32_t group, uint32_t slot) {
    assert(tl_filter_rank(filter, group, slot) != TL_NO_INDEX);
    uint32_t *link = &filter->first_members[slot];
    while (filter->members[*link].group != group) link = &filter->members[*link].next;
    return link;
}

void tl_filter_leave(tl_filter *filter, uint32_t group, uint32_t slot) {
    uint32_t *link = link_to_member(filter, group, slot);
    uint32_t index = *link;
    tl_member *member = &filter->members[index];
    filter->groups[group].slots.ids[member->rank] = TL_NO_INDEX;
    filter->groups[group].member_count--;
    *link = member->next;
    member->next = filter->first_free_member;
    filter->first_free_member = index;
}

void tl_filter_close_ranks(tl_filter *filter, uint32_t group) {
    tl_id_list *slots = &filter->groups[group].slots;
    uint32_t kept = 0;
    for (uint32_t rank = 0; rank < slots->count; rank++) {
        uint32_t slot = slots->ids[rank];
        if (slot == TL_NO_INDEX) continue;
        filter->members[*link_to_member(filter, group, slot)].rank = kept;
        slots->ids[kept++] = slot;
    }
    slots->count = kept;
}

/* How many of a collider's groups list it. An overlap makes nothing solid, so nobody needs to find it. */
static uint32_t listed_ends(const tl_collider *collider) {
    if (!(collider->flags & (TL_COLLIDER_SOLID | TL_COLLIDER_BELTS | TL_COLLIDER_LANES))) return 0;
    return collider->flags & TL_COLLIDER_TILES || collider->first == collider->second ? 1 : 2;
}

bool tl_filter_add_collider(tl_filter *filter, tl_collider collider) {
    if (!TL_RESERVE(filter->colliders, filter->collider_capacity, filter->collider_count + 1)) return false;
    for (uint32_t end = 0; end < listed_ends(&collider); end++) {
        tl_group *group = &filter->groups[end ? collider.second : collider.first];
        collider.next_ends[end] = group->first_end;
        group->first_end = 2 * filter->collider_count + end;
    }
    collider.serial = ++filter->last_serial;
    filter->collider_flags |= collider.flags;
    filter->colliders[filter->collider_count++] = collider;
    return true;
}

void tl_filter_keep_colliders(tl_filter *filter, uint32_t count) {
    while (filter->collider_count > count) {
        const tl_collider *collider = &filter->colliders[--filter->collider_count];
        for (uint32_t end = 0; end < listed_ends(collider); end++)
            filter->groups[end ? collider->second : collider->first].first_end = collider->next_ends[end];
    }
    if (count == 0) filter->collider_flags = 0;
}
