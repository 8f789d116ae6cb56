/* What a query may find, and a search for it that is the same in a plain world and in a framework's. */
#ifndef TICKLOOM_PHYSICS_TARGETS_H
#define TICKLOOM_PHYSICS_TARGETS_H

#include <tickloom/queries.h>

#include "physics/filter/colliders.h"

/* It finds what is solid to a viewer, or else what some colliders name, or else what is in a mask. */
typedef struct tl_query {
    const tl_world *world;
    uint32_t mask;
    uint32_t viewer;                       /* A slot, or TL_NO_SLOT. */
    uint32_t first_collider, end_collider; /* Their second groups and layers are the targets. */
    tl_shape mover;                        /* The viewer's shape, if it is that which meets things. */
} tl_query;

/* A body or a tile. */
typedef struct tl_target {
    tl_shape box;
    const tl_outline *outline; /* From the box's corner, or NULL. */
    uint32_t sides;            /* Its own solid ones. */
    bool is_square;            /* A circle is a box to it. */
    tl_body_id body;
    tl_tilemap_id map;
    tl_cell cell;
} tl_target;

/* A map, or a framework's layer as one collider sees it. */
typedef struct tl_tile_source {
    const tl_tilemap *map;
    const tl_tile_layer *layer;
    uint32_t collider;
    tl_tilemap_id id;
    tl_xy origin, tile_size;
    uint32_t counts[2];
    bool is_grid; /* Its tiles lie in rows and columns, and keep within their cells. */
} tl_tile_source;

typedef struct tl_source_search {
    const tl_query *query;
    const tl_id_list *maps;
    uint32_t next;
    tl_collider_walk colliders;
} tl_source_search;

enum { TL_TARGET_BODIES = 1, TL_TARGET_TILES = 2, TL_TARGET_SENSORS = 4 };

typedef struct tl_target_search {
    tl_xy low, high;
    tl_id_list *bodies; /* NULL for every slot. */
    uint32_t next_body, end_body, kinds;
    tl_source_search sources;
    tl_tile_source source;
    tl_tile_range range;
    int32_t column, row;
} tl_target_search;

tl_query tl_query_by_mask(const tl_world *world, uint32_t mask);
/* Also gives the viewer as it is now. Returns false for a stale id. */
bool tl_query_by_viewer(const tl_world *world, tl_body_id id, tl_query *out_query, tl_shape *out_shape);

/* Only one search of a world's bodies, and one of its tiles, may be under way at a time. */
tl_source_search tl_search_sources(const tl_query *query, tl_xy low, tl_xy high);
bool tl_next_source(tl_source_search *search, tl_tile_source *out);
/* Returns false for a tile that is not a target. The cell must be in the source. */
bool tl_read_target_tile(const tl_query *query, const tl_tile_source *source, int32_t column, int32_t row,
                         tl_target *out);

/* Finds every target of some kinds that touches a box, and some that do not. Bodies come in no set order. */
void tl_begin_search(tl_target_search *search, const tl_query *query, tl_xy low, tl_xy high, uint32_t kinds);
/* Makes a search of no kinds find the tiles of one source. */
void tl_search_source(tl_target_search *search, const tl_tile_source *source);
bool tl_next_target(tl_target_search *search, tl_target *out);

static inline uint32_t tl_target_part_count(const tl_target *target) {
    return target->outline ? target->outline->piece_count : 1;
}

static inline tl_solid tl_target_part(const tl_target *target, uint32_t index) {
    if (target->outline == NULL) return (tl_solid){target->box, NULL};
    return tl_piece_at(&target->outline->pieces[index], target->box.position);
}

/* Whether a point is inside a target, and not merely on its edge. */
bool tl_target_holds(const tl_target *target, tl_xy point);

/* Whether a hit at `fraction` comes before another. Of two at once, a body wins, and then the one in the lower slot. */
static inline bool tl_comes_before(const tl_target *target, double fraction, const tl_ray_hit *other) {
    if (fraction != other->fraction || target->body.generation == 0) return fraction < other->fraction;
    return other->body.generation == 0 || target->body.slot < other->body.slot;
}

static inline tl_ray_hit tl_hit_on(const tl_target *target, double fraction, tl_xy point, tl_xy normal) {
    return (tl_ray_hit){target->body,      target->map,        target->cell,
                        tl_vec2_of(point), tl_vec2_of(normal), tl_abs(fraction)};
}

#endif
