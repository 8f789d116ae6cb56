/*
 * The filter's contents. Bodies are members of groups, and a collider joins a group to another or to a layer of tiles.
 * So what is solid to a body costs by the colliders that it is in, and changing a group costs by the change.
 */
#ifndef TICKLOOM_PHYSICS_COLLIDERS_H
#define TICKLOOM_PHYSICS_COLLIDERS_H

#include <tickloom/lanes.h>

#include "physics/filter.h"
#include "physics/filter/layer.h"
#include "physics/filter/verdicts.h"
#include "physics/index/spatial_hash.h"
#include "physics/world.h"

/* In pixels. A body that starts less deep in a solid is only outside it with a rounding error, as single precision
 * makes. */
#define TL_LODGED 1e-3

/* Ends a list, and stands for a member that has left. */
#define TL_NO_INDEX UINT32_MAX

typedef struct tl_group {
    tl_id_list slots; /* By rank, which is the order of joining. */
    uint32_t member_count;
    uint32_t first_end; /* Of the colliders that hold it: twice the index, plus one where it is the second group. */
} tl_group;

typedef struct tl_member {
    uint32_t group, rank;
    uint32_t next; /* Of the same body, or among the free ones. */
} tl_member;

/* tl_collider.flags. A framework keeps its own above these. */
enum {
    TL_COLLIDER_ACTIVE = 1 << 0,
    TL_COLLIDER_SOLID = 1 << 1,
    TL_COLLIDER_BELTS = 1 << 2, /* Gives its tiles their velocities. */
    TL_COLLIDER_TILES = 1 << 3, /* `second` is a layer. */
    TL_COLLIDER_ASKS = 1 << 4,  /* A process callback may veto its contacts. */
    TL_COLLIDER_LANES = 1 << 5, /* Makes lanes of its tiles. */
    TL_COLLIDER_OWN_SHIFT = 6,
};

typedef struct tl_collider {
    uint32_t first, second;
    uint32_t flags;
    uint32_t category, mask; /* Of `second` as a whole, which a member of `first` must match too. */
    uint32_t serial;         /* Indices are reused within a step, and this is not. */
    uint32_t next_ends[2];
} tl_collider;

/* The rest of what the framework says of a tile. */
typedef struct tl_tile_details {
    tl_xy size;
    tl_xy belt;                /* Only for TL_COLLIDER_BELTS. */
    const tl_outline *outline; /* Only with TL_TILE_SHAPED. One of its layer's. */
} tl_tile_details;

static inline const tl_outline *tl_outline_of_tile(uint32_t bits, const tl_tile_details *details) {
    return bits & TL_TILE_SHAPED ? details->outline : NULL;
}

/* What queries need of a body. */
typedef struct tl_body_view {
    tl_xy position, size;
    uint32_t flags, category, mask;
} tl_body_view;

struct tl_filter {
    const tl_world *world;
    uint32_t owner;          /* What the framework calls this world. */
    tl_span span;            /* Over which layers move. */
    uint32_t carries_stacks; /* Moving platforms carry whole stacks, as belts do. */
    uint32_t collider_flags; /* The union of all the colliders' flags. */

    tl_group *groups;
    tl_member *members;
    uint32_t *first_members; /* By slot. */
    tl_collider *colliders;
    tl_tile_layer *layers;
    tl_verdicts verdicts;
    uint32_t group_count, member_count, slot_count, collider_count, layer_count;
    uint32_t group_capacity, member_capacity, slot_capacity, collider_capacity, layer_capacity;
    uint32_t first_free_member, last_serial;

    tl_spatial_hash places; /* For queries: a box around each body, by slot, as tl_host_file_bodies leaves them. */

    /* While this is the same and not zero, the framework promises that its tiles are as they were. */
    uint32_t tile_version;
    struct tl_cached_tile *tile_cache;

    tl_solid_tile *tiles; /* What tl_filter_tiles last gave. */
    uint32_t tile_capacity;
};

/* Reads a tile as a collider sees it, and returns its TL_TILE_ bits. It runs none of the game's logic. */
uint32_t tl_host_read_tile(uint32_t owner, uint32_t collider, int32_t column, int32_t row, tl_tile_details *out);
/* The same for TL_COLLIDER_LANES. TL_TILE_ASKS means that the game has yet to say what the tile is. */
uint32_t tl_host_read_lane(uint32_t owner, uint32_t collider, int32_t column, int32_t row, tl_lane_def *out);

/* tl_host_read_tile, through a cache while there is a `tile_version`. */
uint32_t tl_filter_read_tile(const tl_filter *filter, uint32_t collider, int32_t column, int32_t row,
                             tl_tile_details *out);
/* Empties that cache, whose sizes and outlines are of no use once a layer has new ones. */
void tl_filter_forget_tiles(tl_filter *filter);
/* Comes before the first layer is used. Returns false when memory runs out. */
bool tl_filter_reserve_tile_cache(tl_filter *filter);

/* Brings `places` up to date for a query: with what is solid to a viewer, or for TL_NO_SLOT with every body. */
void tl_host_file_bodies(uint32_t owner, uint32_t viewer);
/* Describes a body as it is now, with what has been written to its game object. */
void tl_host_view_body(uint32_t owner, uint32_t slot, tl_body_view *out);

/*
 * The framework's bodies are the truth, so the public calls go through these. The first fills in a slot's tl_body. The
 * second takes back one that has been made or changed, or with no flags is about to be destroyed.
 */
void tl_host_lend_body(uint32_t owner, int32_t slot);
void tl_host_take_body_back(uint32_t owner, uint32_t slot);

void tl_filter_init(tl_filter *filter, const tl_world *world, uint32_t owner);
void tl_filter_free(tl_filter *filter);

/* The framework numbers slots, groups and layers. These make room for one, and return false when memory runs out. */
bool tl_filter_reserve_slot(tl_filter *filter, uint32_t slot);
bool tl_filter_reserve_group(tl_filter *filter, uint32_t group);
bool tl_filter_reserve_layer(tl_filter *filter, uint32_t layer);

/* Gives a layer an outline to keep for its tiles. Returns NULL if it cannot be made. */
const tl_outline *tl_filter_add_outline(tl_filter *filter, uint32_t layer, const tl_polygons *polygons);
/* Frees those. No solve may be under way. */
void tl_filter_clear_outlines(tl_filter *filter, uint32_t layer);

/* Adds a body that is not yet a member, after the others. Returns false when memory runs out. */
bool tl_filter_join(tl_filter *filter, uint32_t group, uint32_t slot);
/* Removes a member. The others keep their ranks. */
void tl_filter_leave(tl_filter *filter, uint32_t group, uint32_t slot);
/* Closes the gaps that members have left, which changes ranks. */
void tl_filter_close_ranks(tl_filter *filter, uint32_t group);

/* Adds a collider after the others. Returns false when memory runs out. */
bool tl_filter_add_collider(tl_filter *filter, tl_collider collider);
/* Removes the newest colliders, until `count` are left. */
void tl_filter_keep_colliders(tl_filter *filter, uint32_t count);

/* Returns TL_NO_INDEX for a body that is not a member. */
static inline uint32_t tl_filter_rank(const tl_filter *filter, uint32_t group, uint32_t slot) {
    for (uint32_t i = filter->first_members[slot]; i != TL_NO_INDEX; i = filter->members[i].next) {
        if (filter->members[i].group == group) return filter->members[i].rank;
    }
    return TL_NO_INDEX;
}

/* Goes through a body's active colliders of one kind, which is TL_COLLIDER_SOLID, _BELTS or _LANES. */
typedef struct tl_collider_walk {
    uint32_t index;    /* Of the collider that it has come to. */
    uint32_t opposite; /* The group or layer on the other side. */
    bool is_first;     /* The body is in the collider's first group. */
    uint32_t kind, next_member, next_end;
} tl_collider_walk;

static inline tl_collider_walk tl_walk_colliders(const tl_filter *filter, uint32_t slot, uint32_t kind) {
    return (tl_collider_walk){
        .kind = kind | TL_COLLIDER_ACTIVE, .next_member = filter->first_members[slot], .next_end = TL_NO_INDEX};
}

/* Returns NULL after the last. */
static inline const tl_collider *tl_next_collider(const tl_filter *filter, tl_collider_walk *walk) {
    for (;;) {
        while (walk->next_end == TL_NO_INDEX) {
            if (walk->next_member == TL_NO_INDEX) return NULL;
            const tl_member *member = &filter->members[walk->next_member];
            walk->next_member = member->next;
            walk->next_end = filter->groups[member->group].first_end;
        }
        walk->index = walk->next_end / 2;
        walk->is_first = walk->next_end % 2 == 0;
        const tl_collider *collider = &filter->colliders[walk->index];
        walk->next_end = collider->next_ends[!walk->is_first];
        walk->opposite = walk->is_first ? collider->second : collider->first;
        if ((collider->flags & walk->kind) == walk->kind) return collider;
    }
}

static inline bool tl_categories_match(uint32_t category, uint32_t mask, uint32_t other_category, uint32_t other_mask) {
    return (category & other_mask) && (other_category & mask);
}

/* A solid pair of bodies has one verdict, in whichever order it comes. Its side is that of the lower slot. */
static inline tl_verdict_key tl_key_for(const tl_collider *collider, uint32_t body, uint32_t other) {
    bool swaps = (collider->flags & (TL_COLLIDER_SOLID | TL_COLLIDER_TILES)) == TL_COLLIDER_SOLID && other < body;
    return (tl_verdict_key){collider->serial, swaps ? other : body, swaps ? body : other};
}

/* The first collider that makes two bodies solid to each other. */
typedef struct tl_pair_match {
    uint32_t collider; /* Or TL_NO_INDEX. */
    bool is_in_order;  /* `a` is in its first group. */
    uint32_t verdict;
    uint32_t sides; /* As tl_filter_pair gives them. */
} tl_pair_match;

tl_pair_match tl_filter_match_pair(const tl_filter *filter, uint32_t a, uint32_t b);
/* The first collider that makes a tile solid to a body, or TL_NO_INDEX. Gives that collider's view of the tile. */
uint32_t tl_filter_match_tile(const tl_filter *filter, uint32_t body, uint32_t layer, int32_t column, int32_t row,
                              uint32_t *out_bits);
/* Whether a circle of this size is round to a whole tile, as one collider sees the layer. */
bool tl_filter_is_near_shape(const tl_filter *filter, uint32_t collider, int32_t column, int32_t row,
                             tl_xy circle_size);
/* A tile's velocity for a body, in pixels a second. */
tl_xy tl_filter_belt(const tl_filter *filter, uint32_t body, uint32_t layer, int32_t column, int32_t row);

#endif
