/* The callbacks that wait for a solve: which are made, and in what order. */
#include "arcade/pass.h"

enum { LONGEST_INSERTION_SORT = 12 };

static bool comes_before(const tl_contact *a, const tl_contact *b) {
    if (a->order != b->order) return a->order < b->order;
    return a->rank != b->rank ? a->rank < b->rank : a->report < b->report;
}

static void sift_down(tl_contact *heap, uint32_t at, uint32_t count) {
    tl_contact sinking = heap[at];
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && comes_before(&heap[child], &heap[child + 1]);
        if (!comes_before(&sinking, &heap[child])) break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

/* Not qsort, whose function pointer would have Asyncify instrument every caller. */
void tl_sort_contacts(tl_contact *contacts, uint32_t count) {
    uint32_t sorted = 1;
    while (sorted < count && !comes_before(&contacts[sorted], &contacts[sorted - 1])) sorted++;
    if (sorted >= count) return;
    if (count > LONGEST_INSERTION_SORT) {
        for (uint32_t i = count / 2; i-- > 0;) sift_down(contacts, i, count);
        for (uint32_t end = count; end-- > 1;) {
            tl_contact last = contacts[0];
            contacts[0] = contacts[end];
            contacts[end] = last;
            sift_down(contacts, 0, end);
        }
        return;
    }
    for (; sorted < count; sorted++) {
        tl_contact inserted = contacts[sorted];
        uint32_t at = sorted;
        for (; at > 0 && comes_before(&inserted, &contacts[at - 1]); at--) contacts[at] = contacts[at - 1];
        contacts[at] = inserted;
    }
}

bool tl_is_heard(const tl_arcade *arcade, const tl_contact *contact) {
    uint32_t flags = arcade->filter.colliders[contact->collider].flags;
    uint32_t options = arcade->bodies[contact->body].options;
    if (contact->kind == TL_CONTACT_BODY) options |= arcade->bodies[contact->other].options;
    uint32_t heard = flags & TL_COLLIDER_SOLID ? TL_OPTION_ON_COLLIDE : TL_OPTION_ON_OVERLAP;
    /* Phaser emits `tilecollide` for an overlap too. */
    if (contact->kind == TL_CONTACT_TILE) heard |= TL_OPTION_ON_COLLIDE;
    return flags & TL_COLLIDER_CALLS || options & heard;
}

void tl_place_contact(const tl_arcade *arcade, tl_contact *contact) {
    const tl_filter *filter = &arcade->filter;
    const tl_collider *collider = &filter->colliders[contact->collider];
    uint32_t leader = contact->collider;
    while (filter->colliders[leader].flags & TL_COLLIDER_FOLLOWS) leader--;
    tl_order_contact(contact, leader, tl_filter_rank(filter, collider->first, contact->body));
    contact->rank +=
        contact->kind == TL_CONTACT_TILE ? contact->other : tl_filter_rank(filter, collider->second, contact->other);
}

/* Whether a contact has been reported in this step, or by hand in this call. It has been, from now on. */
static bool is_repeat(tl_arcade *arcade, const tl_contact *contact, uint32_t verdict) {
    if (tl_verdict_on(arcade, contact) & verdict) return true;
    tl_change_verdict(arcade, contact, 0, verdict);
    return false;
}

static bool is_rounds_own(const tl_arcade *arcade, const tl_contact *contact) {
    return arcade->round.kind == TL_ROUND_BY_HAND && contact->collider >= arcade->round.first_collider;
}

void tl_queue_report(tl_arcade *arcade, tl_contact contact, tl_report_kind kind) {
    contact.report = kind;
    if (kind == TL_REPORT_MEETING || kind == TL_REPORT_INSIDE) {
        arcade->round.hits += is_rounds_own(arcade, &contact);
        const tl_arcade_body *stopped = &arcade->bodies[contact.stopped];
        bool was_told = stopped->stopped_sides & contact.side &&
                        (stopped->stopped_round == arcade->round.number || !is_rounds_own(arcade, &contact));
        if (was_told || !tl_is_heard(arcade, &contact)) return;
        if (contact.side == 0 && kind == TL_REPORT_MEETING && is_repeat(arcade, &contact, TL_VERDICT_REPORTED)) return;
        tl_place_contact(arcade, &contact);
        if (contact.kind == TL_CONTACT_BODY && kind == TL_REPORT_MEETING) tl_order_hit(arcade, &contact);
    } else {
        if (kind == TL_REPORT_CRUSH && contact.collider != TL_NO_INDEX &&
            is_repeat(arcade, &contact, TL_VERDICT_CRUSHED))
            return;
        /* Phaser emits `worldbounds` before any collider runs. */
        contact.order = kind == TL_REPORT_BOUNDS ? 0 : UINT64_MAX;
        contact.rank = contact.stopped;
    }
    tl_list_contact(arcade, &arcade->reports, &contact);
}

/* Whether one of the round's other reports tells of the same body meeting the same collider's wall. */
static bool is_told_by_another(const tl_arcade *arcade, uint32_t index) {
    const tl_contact *reports = arcade->reports.items, *report = &reports[index];
    /* A member's reports lie together. Where the body is in the second group, they are too far apart to look for. */
    for (uint32_t i = index; i-- > arcade->round.first_report && reports[i].order == report->order;) {
        if (reports[i].stopped == report->stopped && reports[i].report == TL_REPORT_MEETING) return true;
    }
    for (uint32_t i = index + 1; i < arcade->reports.count && reports[i].order == report->order; i++) {
        if (reports[i].stopped == report->stopped && reports[i].report == TL_REPORT_MEETING) return true;
    }
    return false;
}

bool tl_arcade_confirm_report(tl_arcade *arcade, uint32_t index) {
    const tl_contact *report = &arcade->reports.items[index];
    if (report->report == TL_REPORT_INSIDE && is_told_by_another(arcade, index)) return false;
    tl_arcade_body *stopped = &arcade->bodies[report->stopped];
    if (report->side != 0) {
        if (stopped->told_solve != arcade->last_solve) stopped->told_sides = 0;
        if (stopped->told_sides & report->side) return false;
        stopped->told_solve = arcade->last_solve;
        stopped->told_sides |= report->side;
    }
    uint32_t states = tl_with_place(arcade, report->body)->state;
    if (report->kind == TL_CONTACT_BODY) states &= tl_with_place(arcade, report->other)->state;
    return states & TL_STATE_ENABLED || report->was_disabled;
}
