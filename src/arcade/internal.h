/* What the files of the Arcade layer share. */
#ifndef TL_ARCADE_INTERNAL_H
#define TL_ARCADE_INTERNAL_H

#include "arcade/arcade.h"
#include "core/array.h"
#include "core/compiler.h"

/* Less than this is rounding, not overlap. */
#define TL_ARCADE_EPSILON 1e-7

enum {
    TL_BODY_IMMOVABLE = TL_BODY_KINEMATIC | TL_BODY_STATIC,
    TL_SLOTS_PER_WORD = 32,
    TL_SINCE_SOLVING = TL_GONE | TL_ALL_SIDES << TL_KEPT_AT, /* The contact bits that each solve starts without. */
};

typedef struct tl_extent {
    tl_xy low, high;
} tl_extent;

static inline tl_body *tl_body_at(const tl_arcade *arcade, uint32_t slot) { return &arcade->world->bodies[slot]; }

static inline uint32_t tl_member_of(const tl_arcade *arcade, uint32_t set, uint32_t rank) {
    return arcade->memberships[arcade->sets[set].start + rank].slot;
}

static inline bool tl_takes_part(const tl_arcade *arcade, uint32_t slot) {
    const uint32_t wanted = TL_BODY_ENABLED | TL_OPTION_LISTED;
    return (arcade->standings[slot].options & (wanted | TL_OPTION_MEETS_NOTHING)) == wanted;
}

/* The area that a body covers on its way from `start` to where it is. */
static inline tl_extent tl_swept_extent(const tl_body *body, tl_xy start) {
    return (tl_extent){tl_xy_min(body->position, start), tl_xy_max(body->position, start) + body->size};
}

static inline bool tl_extents_overlap(tl_extent a, tl_extent b) {
    return tl_xy_all(tl_xy_min(a.high - b.low, b.high - a.low) > TL_ARCADE_EPSILON);
}

static inline bool tl_bodies_match(const tl_body *body, uint32_t category, uint32_t mask) {
    return (body->mask & category) != 0 && (body->category & mask) != 0;
}

/* Phaser gives both bodies the overlap as the first one has it: negative on its left or top. */
static inline void tl_set_overlap(tl_standing *first, tl_standing *second, uint32_t side, double depth) {
    double overlap = side & (TL_SIDE_RIGHT | TL_SIDE_DOWN) ? depth : -depth;
    if (side & tl_axis_sides(TL_X)) first->overlap[TL_X] = second->overlap[TL_X] = overlap;
    else first->overlap[TL_Y] = second->overlap[TL_Y] = overlap;
}

/* Returns `succeeded`, and remembers a failure for JavaScript to throw. */
static inline bool tl_arcade_check(tl_arcade *arcade, bool succeeded) {
    if (!succeeded) arcade->failed = true;
    return succeeded;
}

/* Of two links that join a pair, the first decides and is called back. */
static inline bool tl_takes_precedence(const tl_arcade *arcade, uint32_t link, uint32_t rank, uint32_t rival,
                                       uint32_t rival_rank) {
    if (rival == TL_AFTER_LINKS) return true;
    if (link == rival) return rank < rival_rank;
    return link - arcade->preferred_link < rival - arcade->preferred_link;
}

/* Walks the links of the sets that a body is in. */
typedef struct tl_link_walk {
    uint32_t next_membership, next_end;
    uint32_t link, side, rank; /* The body is at `rank` in the set on that side of the link. */
} tl_link_walk;

static inline tl_link_walk tl_walk_links(const tl_arcade *arcade, uint32_t slot) {
    return (tl_link_walk){.next_membership = arcade->standings[slot].first_membership, .next_end = TL_NONE};
}

/* For the hottest loops. The others share tl_next_link. */
static TL_INLINE bool tl_step_walk(const tl_arcade *arcade, tl_link_walk *walk) {
    while (walk->next_end == TL_NONE) {
        if (walk->next_membership == TL_NONE) return false;
        const tl_membership *membership = &arcade->memberships[walk->next_membership];
        const tl_set *set = &arcade->sets[membership->set];
        walk->rank = walk->next_membership - set->start;
        walk->next_end = set->first_end;
        walk->next_membership = membership->next;
    }
    walk->link = walk->next_end / 2;
    walk->side = walk->next_end % 2;
    walk->next_end = arcade->links[walk->link].next_end[walk->side];
    return true;
}

bool tl_next_link(const tl_arcade *arcade, tl_link_walk *walk);

/* bodies.c */

/* After a teleport, nothing may sweep or draw a body along the way that it did not take. */
void tl_restart_path(const tl_body *body, tl_motion *motion);
/* Makes the arrays that go by slot at least so long. */
bool tl_arcade_cover_slots(tl_arcade *arcade, uint32_t count);

/* motion.c. The sides that a body is leaving, when its position or velocity is below `low` or above `high`. */
uint32_t tl_sides_left(tl_xy value, tl_xy low, tl_xy high);

/* sleep.c */

void tl_wake(tl_arcade *arcade, uint32_t slot);
void tl_wake_all(tl_arcade *arcade);
/* Takes a static body or a free slot whose step has just begun, and puts it to sleep if it is ready. */
void tl_let_sleep(tl_arcade *arcade, uint32_t slot);

/* statics.c. Counts a step against the loose bodies, and files them if the time has come. */
void tl_file_statics(tl_arcade *arcade);

/* search.c */

/* Whether the grid of static bodies is the quickest way to search a set. */
static inline bool tl_is_filed(const tl_arcade *arcade, const tl_set *set) {
    return set->static_count == set->count && set->count > 2 * arcade->loose_count + 8;
}

/* Fills `arcade->boxes` and `roles`, one after another from zero, for a grid to be built from. */
void tl_add_box(tl_arcade *arcade, uint32_t index, tl_xy low, tl_xy high, bool is_present);
bool tl_build_grid(tl_arcade *arcade, tl_grid *grid, uint32_t count);
/* Replaces a grid's pairs with the boxes in an area, and returns how many there are. */
uint32_t tl_search_grid(tl_arcade *arcade, tl_grid *grid, tl_xy low, tl_xy high);
/*
 * Leaves in the `b` of `grid.pairs` the ranks of a set's members that may have crossed an area, on the way from their
 * anchors or since the frame began. Returns how many bodies it looked at.
 */
uint32_t tl_find_members(tl_arcade *arcade, uint32_t set, tl_extent area, bool since_frame_began);

/* links.c. The first and last solid link of any set that a body is in; first > last for none. */
typedef struct tl_link_range {
    uint32_t first, last;
} tl_link_range;
tl_link_range tl_solid_links_of(const tl_arcade *arcade, uint32_t slot);

/* notes.c */

typedef enum tl_answer { TL_ANSWER_NO, TL_ANSWER_YES, TL_ANSWER_UNKNOWN } tl_answer;
tl_answer tl_answer_to(const tl_arcade *arcade, const tl_report *report);
/* Returns true the first time that it is called with these three in a step. */
bool tl_claim(tl_arcade *arcade, uint32_t collider, uint32_t slot, uint32_t what);
/* Tells the other party of a report apart from any other that its collider may have. */
uint32_t tl_other_party(const tl_arcade *arcade, const tl_report *report);

/* referee.c and tiles.c. A search gives a report without its kind, whose link is TL_AFTER_LINKS if nothing was found.
 */

enum { TL_VETOED_TOO = 1 << 8 };
/* Finds the first link with one of `flags` that joins two bodies and has not been vetoed. */
tl_report tl_find_pair_link(const tl_arcade *arcade, uint32_t a, uint32_t b, uint32_t flags);
/* Finds the first link that makes a tile solid to a body and has not been vetoed. */
tl_report tl_find_tile_link(tl_arcade *arcade, uint32_t body, uint32_t map, uint32_t cell);
/* Gives a report for a body and a tile on the link that `walk` is at, if that link is for this map. */
bool tl_tile_on_link(const tl_arcade *arcade, const tl_link_walk *walk, tl_report *report);
/* Reads a tile, unless it has been read since the game last ran. The pointer is good until the next read. */
const tl_seen_tile *tl_read_cell(tl_arcade *arcade, uint32_t link, uint32_t cell);
/* Whether a callback has yet to say if what a search found is solid. */
bool tl_is_in_question(tl_arcade *arcade, const tl_report *found);

/* listing.c */

/* Finds the tiles under an area: columns and rows from `low`, rounded down, to before `high`. False if none. */
bool tl_tiles_under(const tl_tilemap *map, tl_extent area, tl_extent *out_range);
/* Whether the two parties of a report overlap now. */
bool tl_report_overlaps(const tl_arcade *arcade, const tl_report *report);
/* Lists the tiles and immovable bodies that a body was inside before the solve, or within `margin` of. */
void tl_list_solids_around(tl_arcade *arcade, uint32_t slot, tl_listing listing, double margin);
/* The area of the second party of a report. */
tl_extent tl_other_extent(const tl_arcade *arcade, const tl_report *report);

/* island.c. These fill `island` with the bodies that a solve needs, and save each in `unsolved`. */

/* Takes every body that is awake. */
void tl_gather_all(tl_arcade *arcade, tl_scope scope);
/* Wakes what the island's bodies may meet, or may have met in the last solve. Returns whether any was asleep. */
bool tl_wake_surroundings(tl_arcade *arcade, bool is_solved);
/*
 * Gives how far from its path a body may end before it could meet one that was left out. Returns false if it gave up
 * with the island unfinished.
 */
bool tl_gather_island(tl_arcade *arcade, tl_scope scope, tl_xy *out_reach);
/* Takes back a solve. */
void tl_restore_island(tl_arcade *arcade);
/* Then leaves the bodies of an island for gathering to find again. */
void tl_undo_gathering(tl_arcade *arcade);
bool tl_island_has_strayed(const tl_arcade *arcade, tl_xy reach);

/* questions.c */

/* Adds a question for all that the last solve took as solid, and that a callback has yet to allow. */
bool tl_raise_questions(tl_arcade *arcade);
/* Whether Phaser would never come to a question, because something from `first` on has stopped the body already. */
bool tl_is_shadowed(const tl_arcade *arcade, uint32_t question, uint32_t first);

/* contacts.c */

/* Finds the link by which the two parties of an event are solid to each other. */
tl_report tl_find_event_link(tl_arcade *arcade, const tl_event *event);
/* Turns the last solve's events into flags and reports. */
void tl_take_events(tl_arcade *arcade, tl_scope scope);

/* reports.c */

void tl_add_report(tl_arcade *arcade, tl_report report, tl_report_kind kind);
/* Puts the reports from `first` on in the order in which Phaser would come upon them. */
void tl_sort_reports(tl_arcade *arcade, uint32_t first);

#endif
