#include "core/array.h"

#include "physics/filter/colliders.h"

/* The flags that a definition decides. */
#define DEFINED_FLAGS \
    (TL_ALL_SIDES | TL_BODY_KINEMATIC | TL_BODY_STATIC | TL_BODY_CIRCLE | TL_BODY_SENSOR | TL_BODY_NO_GRAVITY)

tl_body_def tl_body_def_default(void) {
    return (tl_body_def){
        .type = TL_DYNAMIC,
        .width = 16,
        .height = 16,
        .mass = 1,
        .gravity_scale = 1,
        .max_velocity = {__builtin_inf(), __builtin_inf()},
        .category = 1,
        .mask = TL_ALL_CATEGORIES,
        .solid_sides = TL_ALL_SIDES,
    };
}

static bool is_valid(const tl_body_def *def) {
    if (def == NULL || (uint32_t)def->type > TL_STATIC || def->solid_sides > TL_ALL_SIDES) return false;
    tl_xy size = {def->width, def->height};
    /* Anything that is not finite turns the sum into NaN. */
    tl_xy zero = (tl_xy){def->x, def->y} * 0 + size * 0 + (tl_xy){def->mass, def->gravity_scale} * 0 +
                 tl_xy_of(def->velocity) * 0 + tl_xy_of(def->acceleration) * 0 + tl_xy_of(def->drag) * 0 +
                 tl_xy_of(def->bounce) * 0 + tl_xy_of(def->surface_velocity) * 0;
    return tl_xy_all((zero == 0) & (size >= 0) & (tl_xy_of(def->drag) >= 0) & (tl_xy_of(def->bounce) >= 0) &
                     (tl_xy_of(def->max_velocity) >= 0)) &&
           def->mass > 0 && def->softness >= 0 && def->softness < __builtin_inf() &&
           (!def->circle || def->width == def->height);
}

static void apply(tl_body *body, const tl_body_def *def) {
    uint32_t flags = def->solid_sides | (def->circle ? TL_BODY_CIRCLE : 0) | (def->sensor ? TL_BODY_SENSOR : 0) |
                     (def->type == TL_KINEMATIC ? TL_BODY_KINEMATIC | TL_BODY_NO_GRAVITY : 0) |
                     (def->type == TL_STATIC ? TL_BODY_STATIC : 0);
    tl_xy size = {def->width, def->height};
    bool is_reshaped = tl_xy_any(size != body->size) || (flags ^ body->flags) & TL_BODY_CIRCLE;
    if (is_reshaped) tl_body_keep_core(body);
    if (is_reshaped || (flags ^ body->flags) & (TL_BODY_KINEMATIC | TL_BODY_STATIC)) flags |= TL_BODY_PLACED;

    body->flags = (body->flags & ~DEFINED_FLAGS) | flags;
    body->position = (tl_xy){def->x, def->y};
    body->size = size;
    body->mass = def->mass;
    if (def->softness != tl_abs(body->softness)) body->softness = def->softness;
    body->gravity_scale = def->gravity_scale;
    body->velocity = tl_xy_of(def->velocity);
    body->acceleration = tl_xy_of(def->acceleration);
    body->drag = tl_xy_of(def->drag);
    body->max_velocity = tl_xy_of(def->max_velocity);
    body->bounce = tl_xy_of(def->bounce);
    body->surface_velocity = tl_xy_of(def->surface_velocity);
    body->category = def->category;
    body->mask = def->mask;
}

tl_body *tl_body_borrow(const tl_world *world, tl_body_id id) {
    tl_body *body = tl_body_find(world, id);
    if (body != NULL && world->filter) tl_host_lend_body(world->filter->owner, (int32_t)id.slot);
    return body;
}

/* Ends a public call's change to a body, so that a filter's framework takes it over. */
static tl_status give_back(const tl_world *world, uint32_t slot) {
    if (world->filter) tl_host_take_body_back(world->filter->owner, slot);
    return TL_OK;
}

tl_status tl_world_add_slot(tl_world *world, const tl_body_def *def, tl_body_id *out_id) {
    uint32_t slot = world->first_free;
    if (slot != TL_NO_SLOT) {
        world->first_free = world->bodies[slot].next_free;
    } else {
        if (world->slot_count == TL_MAX_BODIES) return TL_ERR_FULL;
        if (!TL_RESERVE(world->bodies, world->body_capacity, world->slot_count + 1) ||
            !tl_world_reserve_slots(world, world->slot_count + 1))
            return TL_ERR_MEMORY;
        slot = world->slot_count++;
    }
    tl_body *body = &world->bodies[slot];
    *body = (tl_body){
        .flags = TL_BODY_ENABLED | TL_BODY_BOUNDED | TL_BODY_CARRIES_WRITES | TL_BODY_PLACED | TL_BODY_NEW,
        .generation = tl_world_next_generation(world),
        .gait = TL_PLAIN_GAIT,
        TL_PLAIN_BODY_FIELDS,
    };
    body->serial = world->last_serial;
    apply(body, def);
    body->anchor = body->previous = body->position;
    tl_world_touch(world, slot);
    *out_id = (tl_body_id){slot, body->generation};
    return TL_OK;
}

void tl_world_free_slot(tl_world *world, uint32_t slot) {
    tl_world_touch(world, slot);
    tl_outline_free(world->bodies[slot].outline);
    world->bodies[slot] = (tl_body){.next_free = world->first_free};
    world->first_free = slot;
}

tl_status tl_body_create(tl_world *world, const tl_body_def *def, tl_body_id *out_id) {
    if (world == NULL || out_id == NULL || !is_valid(def)) return TL_ERR_ARGUMENT;
    tl_status status = tl_world_add_slot(world, def, out_id);
    return status == TL_OK ? give_back(world, out_id->slot) : status;
}

tl_status tl_body_destroy(tl_world *world, tl_body_id id) {
    tl_body *body = tl_body_find(world, id);
    if (body == NULL) return TL_ERR_STALE_ID;
    if (world->filter == NULL) {
        tl_world_free_slot(world, id.slot);
        return TL_OK;
    }
    /* The framework frees the slot in its own time, but the id is stale at once. */
    body->flags = 0;
    body->generation = tl_world_next_generation(world);
    return give_back(world, id.slot);
}

tl_status tl_body_get(const tl_world *world, tl_body_id id, tl_body_def *out_def) {
    const tl_body *body = tl_body_borrow(world, id);
    if (body == NULL) return TL_ERR_STALE_ID;
    if (out_def == NULL) return TL_ERR_ARGUMENT;
    *out_def = (tl_body_def){
        .type = body->flags & TL_BODY_STATIC      ? TL_STATIC
                : body->flags & TL_BODY_KINEMATIC ? TL_KINEMATIC
                                                  : TL_DYNAMIC,
        .x = body->position[TL_X],
        .y = body->position[TL_Y],
        .width = body->size[TL_X],
        .height = body->size[TL_Y],
        .mass = body->mass,
        .softness = tl_abs(body->softness),
        .gravity_scale = body->gravity_scale,
        .velocity = tl_vec2_of(body->velocity),
        .acceleration = tl_vec2_of(body->acceleration),
        .drag = tl_vec2_of(body->drag),
        .max_velocity = tl_vec2_of(body->max_velocity),
        .bounce = tl_vec2_of(body->bounce),
        .surface_velocity = tl_vec2_of(body->surface_velocity),
        .category = body->category,
        .mask = body->mask,
        .solid_sides = body->flags & TL_ALL_SIDES,
        .circle = body->flags & TL_BODY_CIRCLE,
        .sensor = body->flags & TL_BODY_SENSOR,
    };
    return TL_OK;
}

tl_status tl_body_set(tl_world *world, tl_body_id id, const tl_body_def *def) {
    tl_body *body = tl_body_borrow(world, id);
    if (body == NULL) return TL_ERR_STALE_ID;
    if (!is_valid(def)) return TL_ERR_ARGUMENT;
    if (body->outline &&
        (def->type != TL_STATIC || def->circle || tl_xy_any((tl_xy){def->width, def->height} != body->size)))
        return TL_ERR_ARGUMENT;
    tl_world_touch(world, id.slot);
    apply(body, def);
    return give_back(world, id.slot);
}

/* A script may set the same value in every step, which need not wake the body. */
static tl_status write_field(tl_world *world, tl_body_id id, tl_xy *field, tl_xy value) {
    if (!tl_xy_same(*field, value)) tl_world_touch(world, id.slot);
    *field = value;
    return give_back(world, id.slot);
}

tl_status tl_body_set_position(tl_world *world, tl_body_id id, double x, double y) {
    tl_body *body = tl_body_borrow(world, id);
    if (body == NULL) return TL_ERR_STALE_ID;
    tl_xy position = {x, y};
    return tl_xy_is_finite(position) ? write_field(world, id, &body->position, position) : TL_ERR_ARGUMENT;
}

tl_status tl_body_set_velocity(tl_world *world, tl_body_id id, double x, double y) {
    tl_body *body = tl_body_borrow(world, id);
    if (body == NULL) return TL_ERR_STALE_ID;
    tl_xy velocity = {x, y};
    return tl_xy_is_finite(velocity) ? write_field(world, id, &body->velocity, velocity) : TL_ERR_ARGUMENT;
}

tl_status tl_body_move_by(tl_world *world, tl_body_id id, double dx, double dy) {
    tl_body *body = tl_body_borrow(world, id);
    if (body == NULL) return TL_ERR_STALE_ID;
    tl_xy move = {dx, dy};
    return tl_xy_is_finite(move) ? write_field(world, id, &body->move, body->move + move) : TL_ERR_ARGUMENT;
}

uint32_t tl_body_blocked(const tl_world *world, tl_body_id id) {
    const tl_body *body = tl_body_borrow(world, id);
    return body ? body->blocked & TL_ALL_SIDES : 0;
}
