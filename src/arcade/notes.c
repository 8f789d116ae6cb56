/* What a step remembers about pairs: the answers of process callbacks, and who has been called back. */
#include <stdlib.h>
#include <string.h>

#include "arcade/internal.h"

/* Colliders are numbered below this bit, which keeps claims apart from answers. */
#define CLAIM_BIT (1u << 31)
#define LAST_EPOCH (UINT32_MAX / 2)
/* A cell takes the bits below this one, and its map those above. */
#define MAP_SHIFT 26

enum { FEWEST_NOTES = 64 };

static bool is_current(const tl_arcade *arcade, const tl_note *note) { return note->state / 2 == arcade->note_epoch; }

/* Returns the note with this key, or the vacant one where it belongs. The table is never full. */
TL_NOINLINE static tl_note *find_note(const tl_arcade *arcade, tl_note key) {
    uint32_t hash = key.collider * 0x9e3779b1u + key.slot * 0x85ebca6bu + key.other * 0xc2b2ae35u;
    for (hash ^= hash >> 15;; hash++) {
        tl_note *note = &arcade->notes[hash & (arcade->note_capacity - 1)];
        if (!is_current(arcade, note)) return note;
        if (note->collider == key.collider && note->slot == key.slot && note->other == key.other) return note;
    }
}

TL_COLD static bool grow_notes(tl_arcade *arcade) {
    tl_note *old = arcade->notes;
    uint32_t old_capacity = arcade->note_capacity;
    uint32_t capacity = old_capacity ? 2 * old_capacity : FEWEST_NOTES;
    tl_note *notes = calloc(capacity, sizeof *notes);
    if (notes == NULL) return false;

    arcade->notes = notes;
    arcade->note_capacity = capacity;
    for (uint32_t i = 0; i < old_capacity; i++) {
        if (is_current(arcade, &old[i])) *find_note(arcade, old[i]) = old[i];
    }
    free(old);
    return true;
}

/* Returns whether the note is new. */
TL_NOINLINE static bool write_note(tl_arcade *arcade, tl_note key, bool value) {
    bool has_room = 2 * arcade->note_count < arcade->note_capacity || grow_notes(arcade);
    if (!tl_arcade_check(arcade, has_room)) return false;

    tl_note *note = find_note(arcade, key);
    bool is_new = !is_current(arcade, note);
    arcade->note_count += is_new;
    key.state = 2 * arcade->note_epoch + value;
    *note = key;
    return is_new;
}

uint32_t tl_other_party(const tl_arcade *arcade, const tl_report *report) {
    if (!(arcade->links[report->link].flags & TL_LINK_TILES)) return report->slot[1];
    return (report->slot[1] % 63 + 1) << MAP_SHIFT | report->rank[1];
}

static tl_note key_of(const tl_arcade *arcade, const tl_report *report) {
    return (tl_note){arcade->links[report->link].collider, report->slot[0], tl_other_party(arcade, report), 0};
}

TL_NOINLINE tl_answer tl_answer_to(const tl_arcade *arcade, const tl_report *report) {
    if (arcade->note_count == 0) return TL_ANSWER_UNKNOWN;
    const tl_note *note = find_note(arcade, key_of(arcade, report));
    return is_current(arcade, note) ? (tl_answer)(note->state % 2) : TL_ANSWER_UNKNOWN;
}

void tl_arcade_answer(tl_arcade *arcade, uint32_t report, bool is_solid) {
    write_note(arcade, key_of(arcade, &arcade->reports[report]), is_solid);
}

bool tl_claim(tl_arcade *arcade, uint32_t collider, uint32_t slot, uint32_t what) {
    return write_note(arcade, (tl_note){collider | CLAIM_BIT, slot, what, 0}, true);
}

TL_COLD void tl_arcade_forget(tl_arcade *arcade) {
    arcade->cell_epoch++;
    if (arcade->note_count == 0) return;
    arcade->note_count = 0;
    if (++arcade->note_epoch < LAST_EPOCH) return;
    memset(arcade->notes, 0, arcade->note_capacity * sizeof *arcade->notes);
    arcade->note_epoch = 1;
}
