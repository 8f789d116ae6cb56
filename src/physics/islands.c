#include "physics/islands.h"

#include <assert.h>
#include <stdlib.h>

static uint32_t keep_event(tl_islands *islands, const tl_event *event, uint32_t next) {
    uint32_t taken = islands->first_free_event;
    if (taken != 0) {
        islands->first_free_event = islands->events[taken - 1].next;
        islands->free_event_count--;
    } else {
        taken = ++islands->event_count;
    }
    assert(taken <= islands->event_capacity);
    islands->events[taken - 1] = (tl_kept_event){*event, next};
    return taken;
}

bool tl_islands_add(tl_islands *islands, const uint32_t *slots, uint32_t count, const tl_event *events,
                    uint32_t event_count) {
    assert(count > 0);
    uint32_t end = slots[count - 1] + 1;
    if (!TL_RESERVE(islands->members, islands->member_capacity, end) || !tl_id_set_reserve(&islands->eventful, end) ||
        !TL_RESERVE(islands->order.ids, islands->order.capacity, end) ||
        !TL_RESERVE(islands->events, islands->event_capacity,
                    islands->event_count - islands->free_event_count + event_count))
        return false;

    for (uint32_t i = 0; i < count; i++)
        islands->members[slots[i]] = (tl_island_member){slots[0], i + 1 < count ? slots[i + 1] : TL_NO_SLOT, 0};
    tl_island_member *first = &islands->members[slots[0]];
    for (uint32_t i = event_count; i-- > 0;) first->first_event = keep_event(islands, &events[i], first->first_event);
    if (event_count != 0) tl_id_set_add(&islands->eventful, slots[0]);
    return true;
}

void tl_islands_remove(tl_islands *islands, uint32_t island) {
    assert(islands->members[island].island == island);
    for (uint32_t next = islands->members[island].first_event; next != 0;) {
        uint32_t freed = next;
        next = islands->events[freed - 1].next;
        islands->events[freed - 1].next = islands->first_free_event;
        islands->first_free_event = freed;
        islands->free_event_count++;
    }
    tl_id_set_remove(&islands->eventful, island);
}

void tl_islands_clear(tl_islands *islands) {
    tl_id_set_clear(&islands->eventful);
    islands->event_count = islands->first_free_event = islands->free_event_count = 0;
}

bool tl_islands_report(tl_islands *islands, uint32_t types, tl_world *world) {
    uint32_t most = islands->event_count - islands->free_event_count;
    if (types == 0 || most == 0) return true;
    if (!TL_RESERVE(world->events, world->event_capacity, world->event_count + most)) return false;

    tl_id_set_list(&islands->eventful, &islands->order);
    for (uint32_t i = 0; i < islands->order.count; i++) {
        for (uint32_t next = islands->members[islands->order.ids[i]].first_event; next != 0;) {
            const tl_kept_event *kept = &islands->events[next - 1];
            if (kept->event.type & types) world->events[world->event_count++] = kept->event;
            next = kept->next;
        }
    }
    return true;
}

void tl_islands_free(tl_islands *islands) {
    free(islands->members);
    free(islands->eventful.words);
    free(islands->order.ids);
    free(islands->events);
}
