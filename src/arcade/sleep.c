/*
 * Which bodies a frame visits. A static body sleeps while a step would change nothing in it, so that a level's cost
 * does not grow with its size. It wakes when it is edited or reported, or when a moving body comes near.
 */
#include <string.h>

#include "arcade/internal.h"

static uint32_t bit_of(uint32_t slot) { return 1u << slot % TL_SLOTS_PER_WORD; }

TL_NOINLINE uint32_t tl_arcade_list_awake(tl_arcade *arcade) {
    uint32_t slot_count = arcade->world->slot_count;
    if (arcade->listed_slots == slot_count) return arcade->awake_count;
    if (!tl_arcade_check(arcade, tl_arcade_cover_slots(arcade, slot_count))) return 0;

    uint32_t count = 0;
    for (uint32_t first = 0; first < slot_count; first += TL_SLOTS_PER_WORD) {
        for (uint32_t bits = ~arcade->asleep[first / TL_SLOTS_PER_WORD]; bits; bits &= bits - 1) {
            uint32_t slot = first + (uint32_t)__builtin_ctz(bits);
            if (slot < slot_count) arcade->awake[count++] = slot;
        }
    }
    arcade->listed_slots = slot_count;
    return arcade->awake_count = count;
}

TL_NOINLINE void tl_wake(tl_arcade *arcade, uint32_t slot) {
    uint32_t *word = &arcade->asleep[slot / TL_SLOTS_PER_WORD];
    arcade->unsolved[slot].is_stirred = true;
    if (*word & bit_of(slot)) arcade->listed_slots = TL_NONE;
    *word &= ~bit_of(slot);
}

void tl_wake_all(tl_arcade *arcade) {
    memset(arcade->asleep, 0, (arcade->slot_capacity / TL_SLOTS_PER_WORD) * sizeof *arcade->asleep);
    arcade->listed_slots = TL_NONE;
}

void tl_let_sleep(tl_arcade *arcade, uint32_t slot) {
    const tl_body *body = tl_body_at(arcade, slot);
    const tl_standing *standing = &arcade->standings[slot];
    tl_unsolved *state = &arcade->unsolved[slot];
    bool is_restless = state->is_stirred || state->is_loose;
    state->is_stirred = false;
    if (body->flags & TL_BODY_ENABLED) {
        const tl_motion *motion = &arcade->motions[slot];
        is_restless |= standing->contacts || body->memory || motion->starts_fresh || motion->overlap_r != 0 ||
                       tl_xy_any(standing->overlap != 0);
    }
    if (is_restless) return;
    arcade->asleep[slot / TL_SLOTS_PER_WORD] |= bit_of(slot);
    arcade->listed_slots = TL_NONE;
}
