/*
 * Reads a snapshot into arrays of its own, and swaps them into the world only when all of it has passed. A right
 * checksum proves nothing about the sender, so everything that the engine uses as a size or an index is checked too.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "physics/snapshot/lanes.h"
#include "physics/snapshot/mark.h"
#include "physics/snapshot/reader.h"
#include "physics/snapshot/version_1.h"
#include "physics/validate.h"

static tl_status check_envelope(const uint8_t *bytes, size_t size, uint32_t *out_version) {
    uint32_t start[2] = {0};
    if (size >= sizeof start) memcpy(start, bytes, sizeof start);
    if (start[0] != TL_SNAPSHOT_MAGIC) return TL_ERR_CORRUPT;
    if (start[1] > TL_SNAPSHOT_VERSION) return TL_ERR_VERSION;
    if (start[1] == 0 || size % TL_WORD) return TL_ERR_CORRUPT;

    *out_version = start[1];

    uint64_t checksum = 0;
    memcpy(&checksum, bytes + size - TL_WORD, TL_WORD);
    return checksum == tl_hash_bytes(bytes, size - TL_WORD) ? TL_OK : TL_ERR_CORRUPT;
}

/* The list must pass through every free slot once, and through nothing else. */
static bool is_free_list_whole(const tl_world *saved, uint32_t free_count) {
    uint32_t slot = saved->first_free;
    for (; free_count > 0; free_count--) {
        if (slot >= saved->slot_count || saved->bodies[slot].generation != 0) return false;
        slot = saved->bodies[slot].next_free;
    }
    return slot == TL_NO_SLOT;
}

static tl_saved_head take_head(reader *r) {
    tl_saved_head head = {0};
    uint64_t old[TL_V1_HEAD_WORDS] = {0};
    if (r->version == 1) take(r, old, sizeof old);
    else take(r, &head, sizeof head);
    return r->version == 1 ? tl_decode_v1_head(old) : head;
}

static tl_body body_from(const reader *r, const uint64_t *words) {
    tl_saved_body saved;
    if (r->version == 1) saved = tl_decode_v1_body(words);
    else memcpy(&saved, words, sizeof saved);
    return (tl_body){TL_SAVED_FIELDS_OF(saved), .serial = saved.generation, .gait = TL_PLAIN_GAIT,
                     TL_PLAIN_BODY_FIELDS};
}

static void take_bodies(reader *r, tl_world *saved) {
    expect(r, saved->slot_count <= TL_MAX_BODIES);
    saved->bodies = allocate(r, saved->slot_count, sizeof(tl_body), TL_WORD);

    uint64_t words[64] = {0}; /* As many as a mask has bits. */
    uint32_t word_count = r->version == 1 ? TL_V1_BODY_WORDS : TL_BODY_WORDS;
    uint32_t free_count = 0;
    for (uint32_t slot = 0; slot < saved->slot_count && r->status == TL_OK; slot++) {
        uint64_t changed = 0;
        take(r, &changed, TL_WORD);
        if (!expect(r, changed >> word_count == 0)) return;
        for (; changed; changed &= changed - 1) take(r, &words[__builtin_ctzll(changed)], TL_WORD);

        tl_body *body = &saved->bodies[slot];
        *body = body_from(r, words);
        if (body->generation != 0) continue;
        expect(r, body->flags == 0);
        *body = (tl_body){.next_free = body->next_free};
        free_count++;
    }
    if (r->status == TL_OK) expect(r, is_free_list_whole(saved, free_count));
}

/* `present` is the map that the world has in this slot, or NULL. */
static uint16_t *tiles_for_mark(reader *r, const tl_tilemap *present, uint32_t count) {
    if (present && present->tiles && present->columns * present->rows == count) return present->tiles;
    uint16_t *tiles = calloc(count + 1, sizeof *tiles);
    if (!tiles) r->status = TL_ERR_MEMORY;
    return tiles;
}

static void take_map(reader *r, tl_tilemap *map, const tl_tilemap *present) {
    tl_saved_map head = {0};
    take(r, &head, sizeof head);
    tl_tile_range edited = {{head.edited_first[TL_X], head.edited_first[TL_Y]},
                            {head.edited_last[TL_X], head.edited_last[TL_Y]}};
    *map = (tl_tilemap){head.origin,     head.tile_size,  head.columns,    head.rows,
                        head.generation, head.kind_count, .edited = edited};
    uint64_t tile_count = (uint64_t)map->columns * map->rows;
    if (map->generation == 0) {
        expect(r, (map->columns | map->rows | map->kind_count) == 0);
        return;
    }
    expect(r, map->columns <= TL_MAX_TILES && map->rows <= TL_MAX_TILES && tile_count <= TL_MAX_TILES);
    expect(r, map->kind_count <= TL_MAX_TILE_KINDS);
    expect(r, tl_xy_all((map->tile_size > 0) & (map->tile_size < INFINITY) & (tl_xy_abs(map->origin) < INFINITY)));
    map->kinds = take_array(r, map->kind_count, sizeof(tl_tile_kind));
    if (r->left_out & TL_WITHOUT_TILES) map->tiles = tiles_for_mark(r, present, (uint32_t)tile_count);
    else map->tiles = take_array(r, (uint32_t)tile_count, sizeof(uint16_t));
}

static void take_gait(reader *r, tl_world *saved, tl_body *body) {
    take(r, &body->gait, sizeof body->gait);
    saved->has_aids |= tl_gait_has_aids(&body->gait);
}

/* The polygons are cut into pieces again, which checks them too. */
static void take_shape(reader *r, tl_world *saved, const tl_saved_extra *extra) {
    uint32_t *counts = take_array(r, extra->polygon_count, sizeof *counts);
    uint64_t point_count = 0;
    for (uint32_t i = 0; counts && i < extra->polygon_count; i++) point_count += counts[i];
    expect(r, point_count <= TL_MAX_SHAPE_POINTS);
    tl_vec2 *points = take_array(r, (uint32_t)point_count, sizeof *points);
    tl_polygons polygons = {points, counts, extra->polygon_count};
    if (r->status == TL_OK) {
        tl_status status =
            extra->kind == TL_SAVED_TILE_SHAPE
                ? tl_tilemap_put_shape(&saved->maps[extra->slot], extra->number, &polygons)
                : tl_status_of_fault(tl_outline_create(&polygons, (tl_xy){0, 0}, &saved->bodies[extra->slot].outline));
        r->status = status == TL_ERR_ARGUMENT ? TL_ERR_CORRUPT : status;
    }
    free(counts);
    free(points);
}

static void take_extra(reader *r, tl_world *saved) {
    tl_saved_extra extra = {0};
    take(r, &extra, sizeof extra);
    if (extra.kind == TL_SAVED_LAST_SERIAL) {
        saved->last_serial = extra.number;
        return;
    }
    if (extra.kind == TL_SAVED_TILE_SHAPE) {
        if (expect(r, !(r->left_out & TL_WITHOUT_MAPS) && extra.slot < saved->map_count &&
                          saved->maps[extra.slot].generation != 0 && extra.number < TL_MAX_TILE_KINDS))
            take_shape(r, saved, &extra);
        saved->has_tile_shapes = true;
        return;
    }
    if (!expect(r, extra.slot < saved->slot_count && saved->bodies[extra.slot].generation != 0)) return;
    tl_body *body = &saved->bodies[extra.slot];
    if (extra.kind == TL_SAVED_GAIT) {
        take_gait(r, saved, body);
    } else if (extra.kind == TL_SAVED_SERIAL) {
        body->serial = extra.number;
    } else if (extra.kind == TL_SAVED_TAG) {
        take(r, &body->tag, sizeof body->tag);
        expect(r, tl_abs(body->tag) < INFINITY);
    } else if (expect(r, extra.kind == TL_SAVED_BODY_SHAPE && body->flags & TL_BODY_STATIC && !body->outline)) {
        take_shape(r, saved, &extra);
        saved->has_polygons = true;
    }
}

/* Frees all but what it shares with the world that is kept. */
static void free_contents(tl_world *world, const tl_world *kept) {
    if (world->maps == kept->maps) world->maps = NULL;
    for (uint32_t slot = 0; world->maps && slot < world->map_count; slot++) {
        tl_tilemap *map = &world->maps[slot];
        if (slot < kept->map_count && kept->maps[slot].tiles == map->tiles) map->tiles = NULL;
        tl_tilemap_free(map);
    }
    for (uint32_t slot = 0; world->bodies && world->has_polygons && slot < world->slot_count; slot++)
        tl_outline_free(world->bodies[slot].outline);
    free(world->maps);
    free(world->bodies);
    tl_lanes_free(world->lanes);
}

static void take_maps(reader *r, tl_world *saved, const tl_world *present, uint32_t count) {
    if (count == TL_MAPS_LEFT_OUT && r->version > 1) {
        r->left_out |= TL_WITHOUT_MAPS;
        return;
    }
    saved->map_count = saved->map_capacity = count;
    saved->maps = allocate(r, count, sizeof(tl_tilemap), sizeof(tl_saved_map));
    for (uint32_t slot = 0; slot < count && r->status == TL_OK; slot++)
        take_map(r, &saved->maps[slot], slot < present->map_count ? &present->maps[slot] : NULL);
}

/* Fills in the parts of a world that a snapshot holds. Its arrays are the caller's to free, even on failure. */
static void take_world(reader *r, tl_world *saved, const tl_world *present) {
    tl_saved_head head = take_head(r);
    expect(r, tl_abs(head.unspent_time) < INFINITY);
    saved->settings = (tl_world_settings){
        .gravity = head.gravity,
        .bounds_min = head.bounds_min,
        .bounds_max = head.bounds_max,
        .overlap_bias = head.overlap_bias,
        .tile_bias = head.tile_bias,
        .bounds_sides = head.bounds_sides,
        .phaser_rebound = head.phaser_rebound,
    };
    saved->last_dt = head.last_dt;
    saved->unspent_time = head.unspent_time;
    saved->last_generation = saved->last_serial = head.last_generation;
    saved->first_free = head.first_free;
    saved->slot_count = saved->body_capacity = head.slot_count;

    if (!(r->left_out & TL_WITHOUT_BODIES)) take_bodies(r, saved);
    else
        for (uint32_t slot = 0; saved->has_polygons && slot < saved->slot_count; slot++)
            saved->bodies[slot].outline = NULL;
    take_maps(r, saved, present, head.map_count);
    saved->lanes = tl_take_lanes(r, saved, r->left_out & TL_WITHOUT_MAPS ? present->lanes : NULL);
    while (r->version > 1 && r->left != 0 && r->status == TL_OK) take_extra(r, saved);
    expect(r, r->left == 0);
}

static tl_status replace_state(tl_world *world, reader r, tl_body *bodies) {
    tl_world saved = *world;
    saved.bodies = bodies;
    take_world(&r, &saved, world);
    if (r.status == TL_OK && !tl_world_reserve_slots(world, saved.slot_count)) r.status = TL_ERR_MEMORY;
    if (r.status != TL_OK) {
        free_contents(&saved, world);
        return r.status;
    }
    free_contents(world, &saved);
    if (saved.highest_generation < saved.last_generation) saved.highest_generation = saved.last_generation;
    saved.event_count = 0;
    saved.restore_count++;
    *world = saved;
    tl_world_forget_caches(world);
    tl_validate_world(world);
    return TL_OK;
}

tl_status tl_world_restore(tl_world *world, const void *bytes, size_t size) {
    if (!world || world->filter || !bytes) return TL_ERR_ARGUMENT;
    uint32_t version = 0;
    tl_status status = check_envelope(bytes, size, &version);
    return status == TL_OK ? replace_state(world, (reader){bytes, size - TL_WORD, TL_OK, version, 0}, NULL) : status;
}

tl_status tl_world_load_mark(tl_world *world, const void *bytes, size_t size, tl_body *bodies) {
    reader r = {bytes, size - TL_WORD, TL_OK, TL_SNAPSHOT_VERSION, TL_WITHOUT_TILES | TL_WITHOUT_BODIES};
    return replace_state(world, r, bodies);
}
