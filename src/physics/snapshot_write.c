/* One walk over the world writes or hashes it. */
#include <string.h>

#include "core/compiler.h"
#include "physics/snapshot_format.h"

typedef struct writer {
    uint8_t *out;
    size_t capacity, size; /* What does not fit is still measured and summed. */
    uint64_t checksum;
    /* Leaves out what may differ between two runs that went the same way: ids, sleep, unspent time, the bits of a NaN.
     */
    bool is_hashing;
} writer;

static TL_NOINLINE void put_word(writer *w, uint64_t word) {
    if (w->size + TL_WORD <= w->capacity) memcpy(w->out + w->size, &word, TL_WORD);
    w->size += TL_WORD;
    w->checksum = tl_checksum_add(w->checksum, word);
}

/* Pads with zeros to a whole word. */
static TL_COLD TL_NOINLINE void put_bytes(writer *w, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += TL_WORD) {
        uint64_t word = 0;
        if (size - at >= TL_WORD) memcpy(&word, (const uint8_t *)bytes + at, TL_WORD);
        else memcpy(&word, (const uint8_t *)bytes + at, size - at);
        put_word(w, word);
    }
}

typedef union body_words {
    tl_body body;
    uint64_t words[TL_BODY_WORDS];
    double numbers[TL_BODY_WORDS];
} body_words;

static bool holds_integers(size_t word) {
    return word >= offsetof(tl_body, flags) / TL_WORD && word <= offsetof(tl_body, next_free) / TL_WORD;
}

static void keep_to_what_shows(tl_body *body) {
    if (body->generation == 0) return;
    body->generation = 1;
    body->support = 0;
    body->next_solver_flags &= ~(uint32_t)TL_SOLVER_SLEEP;
    tl_body_wake(body);
}

/* Most of a body is the same as in the slot before, so each is a mask of the words that differ, and those words. */
static TL_NOINLINE void put_bodies(writer *w, const tl_world *world) {
    body_words before = {.words = {0}};
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        body_words now = {.body = world->bodies[slot]};
        if (w->is_hashing) keep_to_what_shows(&now.body);

        uint64_t changed = 0;
        for (size_t i = 0; i < TL_BODY_WORDS; i++) {
            if (__builtin_isnan(now.numbers[i]) && w->is_hashing && !holds_integers(i)) now.words[i] = UINT64_MAX;
            changed |= (uint64_t)(now.words[i] != before.words[i]) << i;
            before.words[i] = now.words[i];
        }
        put_word(w, changed);
        for (; changed; changed &= changed - 1) put_word(w, now.words[__builtin_ctzll(changed)]);
    }
}

static void put_map(writer *w, const tl_tilemap *map) {
    tl_tilemap head = {0};
    if (map->generation) head = *map;
    if (w->is_hashing) head.generation = head.generation != 0;

    put_bytes(w, &head, TL_MAP_HEAD_SIZE);
    put_bytes(w, head.kinds, head.kind_count * sizeof(tl_tile_kind));
    if (head.tiles) put_bytes(w, head.tiles, (size_t)head.columns * head.rows * sizeof(uint16_t));
}

static TL_COLD TL_NOINLINE void put_world(writer *w, const tl_world *world) {
    tl_snapshot_head head = {
        .magic = TL_SNAPSHOT_MAGIC,
        .version = TL_SNAPSHOT_VERSION,
        .settings = world->settings,
        .unspent_time = w->is_hashing ? 0 : world->unspent_time,
        .slot_count = world->slot_count,
        .first_free = world->first_free,
        .map_count = world->map_count,
        .last_generation = w->is_hashing ? 0 : world->last_generation,
    };
    put_bytes(w, &head, sizeof head);
    put_bodies(w, world);
    for (uint32_t slot = 0; slot < world->map_count; slot++) put_map(w, &world->maps[slot]);
    put_word(w, w->checksum);
}

TL_COLD size_t tl_world_snapshot(const tl_world *world, void *out_bytes, size_t capacity) {
    if (!world || world->filter) return 0;

    writer w = {.out = out_bytes, .capacity = out_bytes ? capacity : 0};
    put_world(&w, world);
    return w.size;
}

TL_COLD uint64_t tl_world_hash(const tl_world *world) {
    writer hash = {.is_hashing = true};
    if (world) put_world(&hash, world);
    return hash.checksum;
}
