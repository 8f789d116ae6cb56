// Where the fields of src/physics/world.h lie. Each index counts from the start of its structure, in the unit in
// which records.ts reads it: doubles, words or bytes. A pair is two doubles, x then y.

/** tl_world, in doubles. */
export const WORLD_GRAVITY = 0;
/** Left, top, right and bottom. */
export const WORLD_BOUNDS = 2;
export const WORLD_UNSPENT_TIME = 16;

/** tl_world, in words. */
export const WORLD_BOUNDS_SIDES = 16;
export const WORLD_LAST_GENERATION = 18;
export const WORLD_BODIES = 19;
export const WORLD_SLOT_COUNT = 20;
export const WORLD_FIRST_FREE = 22;
export const WORLD_MAPS = 23;
export const WORLD_MAP_COUNT = 24;
export const WORLD_EVENTS = 27;
export const WORLD_EVENT_COUNT = 28;
export const WORLD_RECORDED_EVENTS = 30;
export const WORLD_RESTORE_COUNT = 35;

/** tl_body, in doubles. */
export const BODY_DOUBLES = 46;
export const BODY_POSITION = 0;
export const BODY_SIZE = 4;
export const BODY_VELOCITY = 6;
export const BODY_PREVIOUS = 12;
export const BODY_MOVE = 16;
export const BODY_ACCELERATION = 20;
export const BODY_DRAG = 22;
export const BODY_MAX_VELOCITY = 24;
export const BODY_GRAVITY_SCALE = 28;
export const BODY_BOUNCE = 30;
export const BODY_MASS = 32;
export const BODY_SURFACE_VELOCITY = 38;

/** tl_body, in words. */
export const BODY_FLAGS = 16;
export const BODY_CATEGORY = 17;
export const BODY_MASK = 18;
export const BODY_GENERATION = 19;
export const BODY_BLOCKED = 20;
export const BODY_MEMORY = 21;

/** tl_body.memory. */
export const SLEEP = 3 << 14;

/** tl_body.flags. The low four bits are its solid sides. */
export const ALL_SIDES = 15;
export const IS_KINEMATIC = 1 << 5;
export const IS_STATIC = 1 << 6;
export const IS_CIRCLE = 1 << 7;
export const IS_SENSOR = 1 << 8;
export const HAS_NO_GRAVITY = 1 << 13;
export const IS_PLACED = 1 << 19;

/** tl_tilemap, in doubles. */
export const MAP_DOUBLES = 9;
export const MAP_ORIGIN = 0;
export const MAP_TILE_SIZE = 2;

/** tl_tilemap, in words. */
export const MAP_COLUMNS = 8;
export const MAP_ROWS = 9;
export const MAP_GENERATION = 10;
export const MAP_KIND_COUNT = 11;
export const MAP_TILES = 16;
export const MAP_KINDS = 17;

/** tl_tile_kind, in words, but for its size and its belt, in doubles. */
export const KIND_DOUBLES = 4;
export const KIND_BLOCKS = 0;
export const KIND_TOUCHES = 1;
export const KIND_CARRIES = 2;
export const KIND_SOLID_SIDES = 3;
export const KIND_BELT = 2;

/** tl_event, in words but for its size. An id is a slot, then a generation. */
export const EVENT_DOUBLES = 4;
export const EVENT_BODY = 0;
export const EVENT_OTHER = 2;
export const EVENT_COLUMN = 4;
export const EVENT_ROW = 5;

/** tl_event, in bytes. */
export const EVENT_TYPE = 24;
export const EVENT_OBSTACLE = 25;
export const EVENT_SIDE = 26;

/** tl_event_type and tl_obstacle. */
export const COLLIDE = 1;
export const OVERLAP = 2;
export const CRUSH = 4;
export const TILE = 8;
export const OBSTACLE_BODY = 0;
export const OBSTACLE_TILE = 1;

/** tl_ray_hit, in words. */
export const HIT_BODY = 0;
export const HIT_MAP = 2;
export const HIT_CELL = 4;

/** tl_ray_hit, in doubles. */
export const HIT_POINT = 3;
export const HIT_NORMAL = 5;
export const HIT_FRACTION = 7;

export const MAX_BODIES = 1 << 21;
export const MAX_TILES = 1 << 26;
export const MAX_KIND = 0xffff;
/** How many ids or cells fit in `physics_result`. */
export const RESULT_CAPACITY = 512;
