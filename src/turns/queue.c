/*
 * Matching rot.js to the bit fixes two things here. Delays are time left, and each advance is subtracted from all
 * of them. That rounding can make a parent and a child equal with their orders inverted, so the heap's shape shows
 * in the result, and it must sift exactly as rot.js's does: no bottom-up sift, no fused push and pop.
 */
#include "turns/queue.h"

#include <math.h>
#include <stdlib.h>

#include "core/array.h"
#include "core/compiler.h"

/*
 * The arrays hold whole blocks, so that advance() needs no loop for a remainder, and one block beyond their capacity,
 * so that a queue that has run out of room can still cycle.
 */
enum { BLOCK = 16 };

typedef double pair __attribute__((vector_size(16), aligned(8), may_alias));

/* A double, as the bits that spell it. Sifting runs a quarter faster on integers. */
typedef int64_t bits __attribute__((may_alias));

typedef struct turn {
    bits delay, order;
    uint32_t item;
} turn;

/* The arrays by value: the compiler cannot tell that a store to one leaves the queue's own fields alone. */
typedef struct heap {
    bits *delays, *orders;
    uint32_t *items, *places;
} heap;

static TL_INLINE heap heap_of(const tl_turn_queue *queue) {
    return (heap){(bits *)queue->delays, (bits *)queue->orders, queue->items, queue->places};
}

static TL_INLINE turn turn_at(heap turns, uint32_t index) {
    return (turn){turns.delays[index], turns.orders[index], turns.items[index]};
}

static TL_INLINE void put(heap turns, uint32_t index, turn value) {
    turns.delays[index] = value.delay;
    turns.orders[index] = value.order;
    turns.items[index] = value.item;
    if (turns.places) turns.places[value.item] = index;
}

static TL_INLINE bits bits_of(double number) { return *(const bits *)&number; }

/* Sorts as the double does, with -0 equal to 0. The bits of one that is not negative do so already. */
static TL_INLINE int64_t rank(bits number) { return number < 0 ? INT64_MIN - number : number; }

/* For numbers that are not negative. A difference's sign is ready sooner than a comparison's flag. */
static TL_INLINE bool is_below(bits a, bits b, bool or_equal) { return ((uint64_t)a - (uint64_t)b - or_equal) >> 63; }

/* By delay and then by order. The result takes no branch: which of two siblings is first cannot be predicted. */
static TL_INLINE bool precedes(turn a, turn b) {
    bool wins_ties = is_below(a.order, b.order, false);
    if (TL_UNLIKELY((a.delay | b.delay) < 0)) return rank(a.delay) < rank(b.delay) + wins_ties;
    return is_below(a.delay, b.delay, wins_ties);
}

static TL_INLINE void sift_up(heap turns, uint32_t index, turn rising) {
    while (index > 0) {
        uint32_t parent = (index - 1) / 2;
        if (!precedes(rising, turn_at(turns, parent))) break;
        put(turns, index, turn_at(turns, parent));
        index = parent;
    }
    put(turns, index, rising);
}

/* Takes the last turn off the heap, and sinks it from `index`, whose own turn is overwritten. */
static TL_INLINE void fill_gap(tl_turn_queue *queue, uint32_t index) {
    heap turns = heap_of(queue);
    uint32_t count = --queue->count;
    turn sinking = turn_at(turns, count);
    for (uint32_t child = 2 * index + 1; child < count; child = 2 * index + 1) {
        /* A right child past the end is the sinking turn itself. If that wins, the loop rightly stops. */
        child += precedes(turn_at(turns, child + 1), turn_at(turns, child));
        if (!precedes(turn_at(turns, child), sinking)) break;
        put(turns, index, turn_at(turns, child));
        index = child;
    }
    put(turns, index, sinking);
}

/*
 * fill_gap from the root, which is most of a turn's cost. It lifts the turns that precede the last one by their delay
 * alone, and leaves a tie with it, or a negative delay, to fill_gap.
 */
static TL_INLINE void fill_root(tl_turn_queue *queue) {
    heap turns = heap_of(queue);
    uint32_t last = queue->count - 1, gap = 0;
    /* The newest turn loses every tie. */
    bits limit = turns.delays[last] + (turns.orders[last] == bits_of(queue->last_order));
    for (uint32_t left = 1, end = limit < 0 ? 0 : last; left + 1 < end; left = 2 * gap + 1) {
        const bits *delays = turns.delays + left, *orders = turns.orders + left;
        bits delay = delays[1] < delays[0] ? delays[1] : delays[0];
        /* Unsigned, so that a negative delay stops it too. */
        if (TL_UNLIKELY((uint64_t)delay >= (uint64_t)limit)) {
            if (delay <= limit) break;
            put(turns, gap, turn_at(turns, --queue->count));
            return;
        }
        uint32_t child = left + is_below(delays[1], delays[0], is_below(orders[1], orders[0], false));
        put(turns, gap, (turn){delay, turns.orders[child], turns.items[child]});
        gap = child;
    }
    fill_gap(queue, gap);
}

static TL_INLINE void advance(tl_turn_queue *queue, double elapsed) {
    queue->time += elapsed;
    const double *end = queue->delays + queue->count;
#pragma GCC unroll 1
    for (double *block = queue->delays; block < end; block += BLOCK) {
#pragma GCC unroll 8
        for (int i = 0; i < BLOCK / 2; i++) ((pair *)block)[i] -= elapsed;
    }
}

static void raise_turn(tl_turn_queue *queue, uint32_t index) {
    heap turns = heap_of(queue);
    sift_up(turns, index, turn_at(turns, index));
}

/* rot.js's removal can leave turns that will come beneath ones that never will. */
static void raise_finite_turns(tl_turn_queue *queue) {
    for (uint32_t i = 1; i < queue->count; i++) {
        if (queue->delays[i] < INFINITY) raise_turn(queue, i);
    }
}

tl_status tl_turn_queue_reserve(tl_turn_queue *queue, uint32_t count) {
    if (count > TL_MAX_TURNS) return TL_ERR_FULL;
    if (count <= queue->capacity) return TL_OK;

    uint32_t capacity = BLOCK;
    while (capacity < count) capacity *= 2;
    uint32_t size = capacity + BLOCK;
    if (!TL_RESIZE(queue->delays, size) || !TL_RESIZE(queue->orders, size) || !TL_RESIZE(queue->items, size)) {
        return TL_ERR_MEMORY;
    }
    if (queue->places && !TL_RESIZE(queue->places, size)) return TL_ERR_MEMORY;
    /* advance() runs into the spare room, where leftover bits could be slow subnormal numbers. */
    for (uint32_t i = queue->count; i < size; i++) queue->delays[i] = INFINITY;
    queue->capacity = capacity;
    return TL_OK;
}

tl_status tl_turn_queue_track_places(tl_turn_queue *queue) {
    if (!queue->places && !TL_RESIZE(queue->places, queue->capacity + BLOCK)) return TL_ERR_MEMORY;
    for (uint32_t i = 0; i < queue->count; i++) queue->places[queue->items[i]] = i;
    return TL_OK;
}

tl_turn_queue *tl_turn_queue_create(bool exact) {
    tl_turn_queue *queue = malloc(sizeof *queue);
    if (queue) *queue = (tl_turn_queue){.is_exact = exact};
    return queue;
}

void tl_turn_queue_destroy(tl_turn_queue *queue) {
    if (!queue) return;
    free(queue->delays);
    free(queue->orders);
    free(queue->items);
    free(queue->places);
    free(queue);
}

static TL_INLINE void push(tl_turn_queue *queue, uint32_t item, double delay) {
    sift_up(heap_of(queue), queue->count++, (turn){bits_of(delay), bits_of(++queue->last_order), item});
}

static TL_INLINE uint32_t pop(tl_turn_queue *queue) {
    if (queue->count == 0) return TL_NO_TURN;
    if (TL_UNLIKELY(queue->delays[0] == INFINITY)) {
        if (queue->is_exact) raise_finite_turns(queue);
        if (queue->delays[0] == INFINITY) return TL_NO_TURN;
    }
    double delay = queue->delays[0];
    uint32_t item = queue->items[0];
    fill_root(queue);
    if (delay > 0) advance(queue, delay);
    return item;
}

tl_status tl_turn_queue_step(tl_turn_queue *queue, uint32_t item, double delay, bool pops, uint32_t *out_next) {
    if (item != TL_NO_TURN) {
        if (isnan(delay)) return TL_ERR_ARGUMENT;
        if (TL_UNLIKELY(queue->count >= queue->capacity)) {
            /* If another turn is about to leave, the spare block will do. */
            bool stays_longer = !pops || delay == INFINITY || queue->count == 0;
            tl_status status = tl_turn_queue_reserve(queue, queue->count + stays_longer);
            if (status != TL_OK) return status;
        }
        push(queue, item, delay);
    }
    if (pops) *out_next = pop(queue);
    return TL_OK;
}

tl_status tl_turn_queue_add(tl_turn_queue *queue, uint32_t item, double delay) {
    return queue && item != TL_NO_TURN ? tl_turn_queue_step(queue, item, delay, false, NULL) : TL_ERR_ARGUMENT;
}

uint32_t tl_turn_queue_next(tl_turn_queue *queue) {
    uint32_t next = TL_NO_TURN;
    tl_turn_queue_step(queue, TL_NO_TURN, 0, true, &next);
    return next;
}

tl_status tl_turn_queue_cycle(tl_turn_queue *queue, uint32_t item, double delay, uint32_t *out_next) {
    if (!queue || item == TL_NO_TURN || !out_next) return TL_ERR_ARGUMENT;
    return tl_turn_queue_step(queue, item, delay, true, out_next);
}

void tl_turn_queue_remove_at(tl_turn_queue *queue, uint32_t index) {
    fill_gap(queue, index);
    /* The turn that fills the gap may belong above it. rot.js never looks, and so reorders the others. */
    if (!queue->is_exact && index < queue->count) raise_turn(queue, index);
}

/* Of an item's several turns, rot.js removes the last in the heap and reports the first. */
bool tl_turn_queue_remove(tl_turn_queue *queue, uint32_t item) {
    for (uint32_t i = queue->count; i-- > 0;) {
        if (queue->items[i] != item) continue;
        tl_turn_queue_remove_at(queue, i);
        return true;
    }
    return false;
}

double tl_turn_queue_delay_of(const tl_turn_queue *queue, uint32_t item) {
    for (uint32_t i = 0; i < queue->count; i++) {
        if (queue->items[i] == item) return queue->delays[i];
    }
    return NAN;
}

void tl_turn_queue_clear(tl_turn_queue *queue) {
    queue->count = 0;
    queue->last_order = 0;
}

double tl_turn_queue_time(const tl_turn_queue *queue) { return queue->time; }

uint32_t tl_turn_queue_count(const tl_turn_queue *queue) { return queue->count; }
