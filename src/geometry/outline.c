/*
 * A polygon is cut into upright slabs at each of its points. Within a slab its edges lie one above another, so each
 * two enclose a trapezoid, and a crossing shows as a change of order. Trapezoids are then joined while they stay
 * convex. Every cut is vertical, so none can be stood on.
 */
#include "geometry/outline.h"

#include <stdlib.h>
#include <string.h>

#include "core/array.h"

#define NONE UINT32_MAX

/* In pixels. A shape is no larger, so that its points stay exact. */
#define FARTHEST_POINT 1e7

/* An edge that is not vertical. */
typedef struct span {
    tl_xy left, right;
    int winding;        /* 1 if the polygon goes along it to the right, or else -1. */
    uint32_t trapezoid; /* The latest that it is the top of. */
} span;

typedef struct trapezoid {
    double left, right;
    uint32_t top, bottom;    /* Spans. */
    uint32_t previous, next; /* In the same piece. */
} trapezoid;

typedef struct cutter {
    tl_xy *corners;
    double *cuts;
    span *spans;
    uint32_t *column; /* The spans that cross one slab, from the top. */
    trapezoid *trapezoids;
    uint32_t corner_count, span_count, trapezoid_count, trapezoid_capacity;
    int winding; /* Inside the polygon, or zero until that is known. */
} cutter;

static double y_at(const span *edge, double x) {
    if (x == edge->right[TL_X]) return edge->right[TL_Y];
    tl_xy run = edge->right - edge->left;
    return edge->left[TL_Y] + (x - edge->left[TL_X]) * run[TL_Y] / run[TL_X];
}

static double turn(const span *first, const span *second) {
    tl_xy a = first->right - first->left;
    tl_xy b = second->right - second->left;
    return a[TL_X] * b[TL_Y] - a[TL_Y] * b[TL_X];
}

/* Coordinates that differ by a rounding error, as after a turn, become the same. Otherwise they would cut slivers. */
static void take_corners(cutter *cut, const tl_xy *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        tl_xy corner = points[i];
        for (uint32_t k = 0; k < i; k++)
            corner = tl_xy_pick(tl_xy_abs(corner - cut->corners[k]) < TL_GRAZE, cut->corners[k], corner);
        cut->corners[i] = corner;

        uint32_t place = i;
        for (; place > 0 && cut->cuts[place - 1] > corner[TL_X]; place--) cut->cuts[place] = cut->cuts[place - 1];
        cut->cuts[place] = corner[TL_X];
    }
    cut->corner_count = count;
}

static void list_spans(cutter *cut) {
    for (uint32_t i = 0; i < cut->corner_count; i++) {
        tl_xy from = cut->corners[i];
        tl_xy to = cut->corners[(i + 1) % cut->corner_count];
        if (from[TL_X] < to[TL_X]) cut->spans[cut->span_count++] = (span){from, to, 1, NONE};
        if (from[TL_X] > to[TL_X]) cut->spans[cut->span_count++] = (span){to, from, -1, NONE};
    }
}

static uint32_t list_column(cutter *cut, double left, double right) {
    double middle = (left + right) / 2;
    uint32_t count = 0;
    for (uint32_t i = 0; i < cut->span_count; i++) {
        const span *edge = &cut->spans[i];
        if (edge->left[TL_X] > left || edge->right[TL_X] < right) continue;
        double y = y_at(edge, middle);
        uint32_t place = count++;
        for (; place > 0 && y_at(&cut->spans[cut->column[place - 1]], middle) > y; place--)
            cut->column[place] = cut->column[place - 1];
        cut->column[place] = i;
    }
    return count;
}

static bool add_trapezoid(cutter *cut, uint32_t top, uint32_t bottom, double left, double right) {
    uint32_t latest = cut->spans[top].trapezoid;
    if (latest != NONE && cut->trapezoids[latest].bottom == bottom && cut->trapezoids[latest].right == left) {
        cut->trapezoids[latest].right = right;
        return true;
    }
    if (!TL_RESERVE(cut->trapezoids, cut->trapezoid_capacity, cut->trapezoid_count + 1)) return false;
    cut->spans[top].trapezoid = cut->trapezoid_count;
    cut->trapezoids[cut->trapezoid_count++] = (trapezoid){left, right, top, bottom, NONE, NONE};
    return true;
}

static tl_shape_fault cut_slab(cutter *cut, double left, double right) {
    int winding = 0;
    for (uint32_t i = 1, count = list_column(cut, left, right); i < count; i++) {
        const span *top = &cut->spans[cut->column[i - 1]];
        const span *bottom = &cut->spans[cut->column[i]];
        tl_xy heights = {y_at(bottom, left) - y_at(top, left), y_at(bottom, right) - y_at(top, right)};
        winding += top->winding;
        if (tl_xy_any(heights < -TL_GRAZE)) return TL_SHAPE_CROSSES_ITSELF;
        if (winding == 0 || tl_xy_all(heights <= TL_GRAZE)) continue;
        if (cut->winding == 0) cut->winding = winding > 0 ? 1 : -1;
        if (winding != cut->winding) return TL_SHAPE_CROSSES_ITSELF;
        if (!add_trapezoid(cut, cut->column[i - 1], cut->column[i], left, right)) return TL_SHAPE_NO_MEMORY;
    }
    return TL_SHAPE_OK;
}

static bool can_join(const cutter *cut, const trapezoid *a, const trapezoid *b) {
    if (a->right != b->left || b->previous != NONE) return false;
    const span *spans = cut->spans;
    double top = y_at(&spans[a->top], a->right);
    double bottom = y_at(&spans[a->bottom], a->right);
    return bottom - top > TL_GRAZE && top == y_at(&spans[b->top], b->left) &&
           bottom == y_at(&spans[b->bottom], b->left) && turn(&spans[a->top], &spans[b->top]) >= 0 &&
           turn(&spans[a->bottom], &spans[b->bottom]) <= 0;
}

static void join_trapezoids(cutter *cut) {
    for (uint32_t i = 0; i < cut->trapezoid_count; i++) {
        trapezoid *first = &cut->trapezoids[i];
        for (uint32_t k = i + 1; k < cut->trapezoid_count && first->next == NONE; k++) {
            if (!can_join(cut, first, &cut->trapezoids[k])) continue;
            first->next = k;
            cut->trapezoids[k].previous = i;
        }
    }
}

/* The edges of a piece go clockwise on the screen. */
static tl_edge edge_along(tl_xy from, tl_xy direction) {
    return (tl_edge){from, (tl_xy){direction[TL_Y], 0 - direction[TL_X]} / tl_xy_length(direction)};
}

static bool reserve_piece(tl_outline *outline, uint32_t most_edges) {
    return TL_RESERVE(outline->pieces, outline->piece_capacity, outline->piece_count + 1) &&
           TL_RESERVE(outline->edges, outline->edge_capacity, outline->edge_count + most_edges);
}

/* Makes a piece of the edges from `first` on. */
static void close_piece(tl_outline *outline, uint32_t first) {
    tl_xy low = outline->edges[first].from;
    tl_xy high = low;
    for (uint32_t i = first; i < outline->edge_count; i++) {
        low = tl_xy_min(low, outline->edges[i].from);
        high = tl_xy_max(high, outline->edges[i].from);
    }
    for (uint32_t i = first; i < outline->edge_count; i++) outline->edges[i].from -= low;
    outline->pieces[outline->piece_count++] = (tl_piece){low, high - low, NULL, outline->edge_count - first};
    outline->low = tl_xy_min(outline->low, low);
    outline->high = tl_xy_max(outline->high, high);
}

static bool add_piece(tl_outline *outline, const cutter *cut, const trapezoid *part) {
    if (!reserve_piece(outline, cut->span_count + 2)) return false;
    uint32_t first = outline->edge_count;
    tl_edge *edge = outline->edges + first;
    for (uint32_t before = NONE;; part = &cut->trapezoids[part->next]) {
        const span *top = &cut->spans[part->top];
        if (part->top != before)
            *edge++ = edge_along((tl_xy){part->left, y_at(top, part->left)}, top->right - top->left);
        before = part->top;
        if (part->next == NONE) break;
    }
    tl_xy corner = {part->right, y_at(&cut->spans[part->top], part->right)};
    if (y_at(&cut->spans[part->bottom], part->right) - corner[TL_Y] > TL_GRAZE) *edge++ = (tl_edge){corner, {1, 0}};
    for (uint32_t before = NONE;; part = &cut->trapezoids[part->previous]) {
        const span *bottom = &cut->spans[part->bottom];
        if (part->bottom != before)
            *edge++ = edge_along((tl_xy){part->right, y_at(bottom, part->right)}, bottom->left - bottom->right);
        before = part->bottom;
        if (part->previous == NONE) break;
    }
    corner = (tl_xy){part->left, y_at(&cut->spans[part->bottom], part->left)};
    if (corner[TL_Y] - y_at(&cut->spans[part->top], part->left) > TL_GRAZE) *edge++ = (tl_edge){corner, {-1, 0}};
    outline->edge_count = (uint32_t)(edge - outline->edges);
    close_piece(outline, first);
    return true;
}

static tl_shape_fault cut_polygon(tl_outline *outline, cutter *cut) {
    list_spans(cut);
    for (uint32_t i = 1; i < cut->corner_count; i++) {
        if (cut->cuts[i] == cut->cuts[i - 1]) continue;
        tl_shape_fault fault = cut_slab(cut, cut->cuts[i - 1], cut->cuts[i]);
        if (fault != TL_SHAPE_OK) return fault;
    }
    if (cut->trapezoid_count == 0) return TL_SHAPE_EMPTY;
    join_trapezoids(cut);
    for (const trapezoid *part = cut->trapezoids, *end = part + cut->trapezoid_count; part < end; part++) {
        if (part->previous == NONE && !add_piece(outline, cut, part)) return TL_SHAPE_NO_MEMORY;
    }
    return TL_SHAPE_OK;
}

static tl_shape_fault add_polygon(tl_outline *outline, const tl_xy *points, uint32_t count) {
    cutter cut = {0};
    tl_shape_fault fault = TL_SHAPE_NO_MEMORY;
    if (TL_RESIZE(cut.corners, count) && TL_RESIZE(cut.cuts, count) && TL_RESIZE(cut.spans, count) &&
        TL_RESIZE(cut.column, count)) {
        take_corners(&cut, points, count);
        fault = cut_polygon(outline, &cut);
    }
    free(cut.corners);
    free(cut.cuts);
    free(cut.spans);
    free(cut.column);
    free(cut.trapezoids);
    return fault;
}

static tl_shape_fault add_line(tl_outline *outline, tl_xy from, tl_xy to) {
    to = tl_xy_pick(tl_xy_abs(to - from) < TL_GRAZE, from, to);
    if (tl_xy_all(from == to)) return TL_SHAPE_EMPTY;
    if (!reserve_piece(outline, 2)) return TL_SHAPE_NO_MEMORY;
    outline->edges[outline->edge_count++] = edge_along(from, to - from);
    outline->edges[outline->edge_count++] = edge_along(to, from - to);
    close_piece(outline, outline->edge_count - 2);
    return TL_SHAPE_OK;
}

static tl_shape_fault copy_points(tl_outline *outline, const tl_polygons *polygons, tl_xy origin) {
    if (polygons == NULL || polygons->points == NULL || polygons->counts == NULL || polygons->count == 0)
        return TL_SHAPE_EMPTY;
    for (uint32_t i = 0; i < polygons->count; i++) {
        if (polygons->counts[i] < 2) return TL_SHAPE_EMPTY;
        if (polygons->counts[i] > TL_MAX_SHAPE_POINTS - outline->point_count) return TL_SHAPE_TOO_MANY_POINTS;
        outline->point_count += polygons->counts[i];
    }
    outline->polygon_count = polygons->count;
    if (!TL_RESIZE(outline->points, outline->point_count) || !TL_RESIZE(outline->counts, polygons->count))
        return TL_SHAPE_NO_MEMORY;
    memcpy(outline->counts, polygons->counts, polygons->count * sizeof *outline->counts);
    for (uint32_t i = 0; i < outline->point_count; i++) {
        tl_vec2 point = polygons->points[i];
        outline->points[i] = (tl_xy){point.x, point.y} - origin;
        if (!tl_xy_all(tl_xy_abs(outline->points[i]) <= FARTHEST_POINT)) return TL_SHAPE_TOO_LARGE;
    }
    return TL_SHAPE_OK;
}

tl_shape_fault tl_outline_create(const tl_polygons *polygons, tl_xy origin, tl_outline **out) {
    tl_outline *outline = calloc(1, sizeof *outline);
    if (outline == NULL) return TL_SHAPE_NO_MEMORY;
    outline->low = (tl_xy){FARTHEST_POINT, FARTHEST_POINT};
    outline->high = -outline->low;
    tl_shape_fault fault = copy_points(outline, polygons, origin);
    const tl_xy *points = outline->points;
    for (uint32_t i = 0; fault == TL_SHAPE_OK && i < outline->polygon_count; points += outline->counts[i++]) {
        fault = outline->counts[i] == 2 ? add_line(outline, points[0], points[1])
                                        : add_polygon(outline, points, outline->counts[i]);
    }
    if (fault != TL_SHAPE_OK) {
        tl_outline_free(outline);
        return fault;
    }
    const tl_edge *edges = outline->edges;
    for (uint32_t i = 0; i < outline->piece_count; edges += outline->pieces[i++].edge_count)
        outline->pieces[i].edges = edges;
    *out = outline;
    return TL_SHAPE_OK;
}

void tl_outline_free(tl_outline *outline) {
    if (outline == NULL) return;
    free(outline->pieces);
    free(outline->edges);
    free(outline->points);
    free(outline->counts);
    free(outline);
}

bool tl_outline_fills(const tl_outline *outline, tl_xy size) {
    if (!tl_xy_all((tl_xy_abs(outline->low) < TL_GRAZE) & (tl_xy_abs(outline->high - size) < TL_GRAZE))) return false;
    for (const tl_piece *piece = outline->pieces, *end = piece + outline->piece_count; piece < end; piece++) {
        bool is_whole = piece->edge_count > 2 && tl_xy_all(tl_xy_abs(piece->size - size) < TL_SUNK);
        for (uint32_t i = 0; i < piece->edge_count; i++) is_whole &= !tl_is_oblique(piece->edges[i].normal);
        if (is_whole) return true;
    }
    return false;
}

double tl_outline_depth(tl_shape shape, const tl_outline *outline, tl_xy origin) {
    double depth = -__builtin_inf();
    for (uint32_t i = 0; i < outline->piece_count; i++)
        depth = tl_max(depth, tl_solid_depth(shape, tl_piece_at(&outline->pieces[i], origin), NULL));
    return depth;
}

tl_shape_fault tl_polygons_check(const tl_polygons *polygons) {
    tl_outline *outline = NULL;
    tl_shape_fault fault = tl_outline_create(polygons, (tl_xy){0, 0}, &outline);
    tl_outline_free(outline);
    return fault;
}
