#include "physics/query/horizon.h"

#include <stdlib.h>
#include <string.h>

#include "core/array.h"
#include "geometry/shape.h"

/* A sector that is narrower is a crack between two faces that meet but for rounding. */
#define CRACK 1e-10

enum { EDGES_PER_SIDE = 16 };

static double cross(tl_xy a, tl_xy b) { return a[TL_X] * b[TL_Y] - a[TL_Y] * b[TL_X]; }

/* Turns a point so that one side of the square becomes the right one. */
static tl_xy toward_right(tl_xy point, int side) {
    if (side & 1) point = (tl_xy){point[TL_Y], -point[TL_X]};
    return side & 2 ? -point : point;
}

static double nearness(const tl_sector *sector, double direction) { return sector->base + sector->slope * direction; }

static double end_of(const tl_sector_list *list, uint32_t index) {
    return index + 1 < list->count ? list->items[index + 1].start : 1;
}

static uint32_t sector_at(const tl_sector_list *list, double direction) {
    uint32_t index = 0;
    for (uint32_t count = list->count; count > 1; count -= count / 2) {
        if (list->items[index + count / 2].start <= direction) index += count / 2;
    }
    return index;
}

/* Adds a face from `start` on, unless it only goes on from the last. There must be room. */
static void append(tl_sector_list *list, const tl_sector *face, double start) {
    const tl_sector *last = list->count ? &list->items[list->count - 1] : NULL;
    if (!last || last->base != face->base || last->slope != face->slope)
        list->items[list->count++] = (tl_sector){start, face->base, face->slope};
}

/* The face counts from its start to `end`. */
static void insert(tl_horizon *horizon, tl_sector_list *list, tl_sector face, double end) {
    tl_sector_list *merged = &horizon->merged;
    if (!TL_RESERVE(merged->items, merged->capacity, 2 * list->count + 2) ||
        !TL_RESERVE(list->items, list->capacity, 2 * list->count + 2)) {
        horizon->failed = true;
        return;
    }
    uint32_t first = sector_at(list, face.start);
    uint32_t index = first;
    bool shows = false;
    merged->count = 0;
    for (; index < list->count && list->items[index].start < end; index++) {
        const tl_sector *old = &list->items[index];
        double from = tl_max(old->start, face.start);
        double to = tl_min(end_of(list, index), end);
        double lead_from = nearness(&face, from) - nearness(old, from);
        double lead_to = nearness(&face, to) - nearness(old, to);
        if (old->start < from) append(merged, old, old->start);
        append(merged, lead_from > 0 ? &face : old, from);
        if ((lead_from > 0) != (lead_to > 0))
            append(merged, lead_to > 0 ? &face : old,
                   tl_min(to, from + (to - from) * (lead_from / (lead_from - lead_to))));
        if (to < end_of(list, index)) append(merged, old, to);
        shows |= lead_from > 0 || lead_to > 0;
    }
    if (!shows) return;
    memmove(list->items + first + merged->count, list->items + index, (list->count - index) * sizeof *list->items);
    memcpy(list->items + first, merged->items, merged->count * sizeof *list->items);
    list->count = list->count - (index - first) + merged->count;
}

static tl_sector face_between(tl_xy from, tl_xy to, double start) {
    double area = cross(from, to);
    return (tl_sector){start, (to[TL_Y] - from[TL_Y]) / area, (from[TL_X] - to[TL_X]) / area};
}

void tl_horizon_reset(tl_horizon *horizon, double radius) {
    const tl_xy turn = {0.9951847266721969, 0.0980171403295606}; /* By a 64th of a circle. */
    horizon->point_count = 0;
    horizon->failed = false;
    for (tl_sector_list *list = horizon->sides; list < horizon->sides + 4; list++) {
        list->count = 0;
        if (!TL_RESERVE(list->items, list->capacity, EDGES_PER_SIDE)) horizon->failed = true;
    }
    tl_xy corner = (tl_xy){1, -1} * (radius * 0.7071067811865476);
    for (int i = 0; i < EDGES_PER_SIDE && !horizon->failed; i++) {
        tl_xy next = corner * turn[TL_X] + (tl_xy){-corner[TL_Y], corner[TL_X]} * turn[TL_Y];
        tl_sector edge = face_between(corner, next, corner[TL_Y] / corner[TL_X]);
        for (int side = 0; side < 4; side++) horizon->sides[side].items[horizon->sides[side].count++] = edge;
        corner = next;
    }
}

void tl_horizon_add(tl_horizon *horizon, tl_xy from, tl_xy to) {
    tl_xy run = to - from;
    double area = cross(from, to);
    if (area < 0 || horizon->failed) return;
    if (area <= TL_ROUNDING * (tl_abs(run[TL_X]) + tl_abs(run[TL_Y]))) {
        /* An eye on a face sees nothing through it, and one in line with it does not see it. */
        if (tl_xy_dot(from, to) > 0) return;
        tl_xy back = (tl_xy){run[TL_Y], -run[TL_X]} * (TL_GRAZE / tl_xy_length(run));
        from += back;
        to += back;
    }
    for (int side = 0; side < 4; side++) {
        tl_xy a = toward_right(from, side);
        tl_xy b = toward_right(to, side);
        bool begins_here = a[TL_Y] > -a[TL_X] && a[TL_Y] < a[TL_X];
        bool comes_in = a[TL_Y] <= -a[TL_X] && b[TL_Y] > -b[TL_X];
        if (!begins_here && !comes_in) continue;
        double start = begins_here ? a[TL_Y] / a[TL_X] : -1;
        double end = tl_abs(b[TL_Y]) < b[TL_X] ? b[TL_Y] / b[TL_X] : 1;
        if (start < end) insert(horizon, &horizon->sides[side], face_between(a, b, start), end);
    }
}

/* Whether the middle one of three points adds nothing to a path. */
static bool lies_between(tl_xy before, tl_xy point, tl_xy after) {
    tl_xy run = after - before;
    return tl_abs(cross(point - before, run)) <= TL_ROUNDING * tl_xy_length(run) &&
           tl_xy_dot(point - before, after - point) >= 0;
}

static void add_point(tl_horizon *horizon, tl_xy point) {
    uint32_t count = horizon->point_count;
    if (count > 0 && tl_xy_all(tl_xy_abs(point - horizon->points[count - 1]) < 10 * TL_SUNK)) return;
    if (count > 1 && lies_between(horizon->points[count - 2], horizon->points[count - 1], point)) count--;
    if (!TL_RESERVE(horizon->points, horizon->point_capacity, count + 1)) {
        horizon->failed = true;
        return;
    }
    horizon->points[count] = point;
    horizon->point_count = count + 1;
}

static void trace_side(tl_horizon *horizon, int side, double start, double end) {
    const tl_sector_list *list = &horizon->sides[side];
    for (uint32_t i = sector_at(list, start); i < list->count && list->items[i].start < end; i++) {
        tl_xy ends = {tl_max(start, list->items[i].start), tl_min(end, end_of(list, i))};
        for (int k = 0; k < 2 && ends[1] - ends[0] > CRACK; k++)
            add_point(horizon, toward_right((tl_xy){1, ends[k]} / nearness(&list->items[i], ends[k]), -side & 3));
    }
}

/* From 0 to 8. */
static double direction_of(tl_xy way) {
    int side = tl_abs(way[TL_X]) >= tl_abs(way[TL_Y]) ? (way[TL_X] > 0 ? 0 : 2) : (way[TL_Y] > 0 ? 1 : 3);
    tl_xy turned = toward_right(way, side);
    return 2 * side + 1 + turned[TL_Y] / turned[TL_X];
}

void tl_horizon_trace(tl_horizon *horizon, bool is_cone, tl_xy first, tl_xy last) {
    double start = is_cone ? direction_of(first) : 0;
    double end = is_cone ? direction_of(last) : 8;
    if (end < start) end += 8;
    if (is_cone) add_point(horizon, (tl_xy){0, 0});
    for (int side = (int)(start / 2); 2 * side < end && !horizon->failed; side++)
        trace_side(horizon, side & 3, tl_max(-1, start - 2 * side - 1), tl_min(1, end - 2 * side - 1));
    if (is_cone || horizon->point_count < 3) return;

    /* It ends where it began, which need not be at a corner. */
    tl_xy *points = horizon->points;
    if (tl_xy_all(tl_xy_abs(points[horizon->point_count - 1] - points[0]) < 10 * TL_SUNK)) horizon->point_count--;
    if (lies_between(points[horizon->point_count - 1], points[0], points[1]))
        points[0] = points[--horizon->point_count];
}

void tl_horizon_free(tl_horizon *horizon) {
    for (int side = 0; side < 4; side++) free(horizon->sides[side].items);
    free(horizon->merged.items);
    free(horizon->points);
}
