// The numbers of src/arcade/arcade.h and src/physics/world.h, for the Phaser drop-in.
export {
  BODY_DOUBLES,
  BODY_POSITION as POSITION,
  BODY_SIZE as WIDTH,
  BODY_VELOCITY as VELOCITY,
  BODY_MOVE as MOVE,
  BODY_ACCELERATION as ACCELERATION,
  BODY_DRAG as DRAG,
  BODY_MAX_VELOCITY as MAX_VELOCITY,
  BODY_BOUNCE as BOUNCE,
  BODY_MASS as MASS,
  BODY_SURFACE_VELOCITY as SURFACE_VELOCITY,
  BODY_FLAGS as FLAGS,
  BODY_CATEGORY as CATEGORY,
  BODY_MASK as MASK,
  BODY_GENERATION as GENERATION,
  ALL_SIDES,
  IS_KINEMATIC as IMMOVABLE,
  IS_STATIC as STATIC,
  IS_CIRCLE as CIRCLE,
  HAS_NO_GRAVITY as NO_GRAVITY,
  IS_PLACED as PLACED,
  WORLD_BODIES,
  OBSTACLE_BODY,
  OBSTACLE_TILE,
  WORLD_GRAVITY,
  WORLD_BOUNDS,
  WORLD_BOUNDS_SIDES,
  MAP_ORIGIN,
  MAP_TILE_SIZE,
  MAP_COLUMNS,
  MAP_ROWS,
} from './physics-layout.js';

/** A body is four records. Its fields are numbered in doubles, as if the records lay end to end. */
export const STANDING_DOUBLES = 4;
export const PICTURE_DOUBLES = 16;
export const MOTION_DOUBLES = 23;
export const STANDING = 46;
export const PICTURE = 50;
export const MOTION = 66;
export const ROW_DOUBLES = 89;

// tl_body
export const ANCHOR = 2;
export const HEIGHT = 5;
export const GRAVITY = 26;
export const MAX_SPEED = 29;
export const SLIDE = 34;
export const FRICTION = 36;
export const BOUNDS_BOUNCE = 40;
export const BOUNDS_MIN = 42;
export const BOUNDS_MAX = 44;

// tl_standing
export const OVERLAP = 48;

// tl_picture
/** The position that the game object implied when it was last looked at. */
export const IMPLIED = 50;
/** The body's position that the game object stands for. The rest of its motion has yet to be shown. */
export const SHOWN = 52;
export const OFFSET = 54;
export const SCALE = 56;
export const DELTA_MAX = 58;
export const FRAME_DELTA = 60;
export const FACING = 62;
export const TURN = 64;
export const LAST_TURN = 65;

// tl_motion
export const SPIN = 66;
export const SPIN_GAIN = 67;
export const SPEED = 68;
export const OVERLAP_R = 69;
export const FRAME_START = 70;
export const STEP_START = 72;
export const DELTA = 74;
export const HEADING = 76;
export const LAST_STEPPED = 80;
export const SPIN_DRAG = 83;
export const MAX_SPIN = 84;
export const HALF_SIZE = 85;
export const TRAVEL = 87;

// Integer fields, numbered in the same way in 32-bit words.
export const OPTIONS = 92;
export const CONTACTS = 93;
export const FIRST_MEMBERSHIP = 94;

// Sides.
export const LEFT = 1;
export const RIGHT = 2;
export const UP = 4;
export const DOWN = 8;

// Options. PLACED is only in FLAGS.
export const ENABLED = 0x10;
export const UNPUSHABLE = 0x200;
export const BOUNDED = 0x400;
export const OWN_BOUNDS = 0x800;
export const OWN_BOUNDS_BOUNCE = 0x1000;
export const NO_DRAG = 0x4000;
export const DAMPING = 0x8000;
export const INERT = 0x10000;
export const DIRECT = 0x20000;
export const SYNC_BOUNDS = 0x100000;
export const SURFACE = 0x200000;
export const LISTED = 0x400000;
export const MEETS_NOTHING = 0x800000;
export const CUSTOM_X = 0x1000000;
export const CUSTOM_Y = 0x2000000;
export const ON_COLLIDE = 0x4000000;
export const ON_OVERLAP = 0x8000000;
export const ON_BOUNDS = 0x10000000;
export const NO_ROTATION = 0x20000000;
/** ENABLED and LISTED. */
export const ACTIVE = 0x400010;

// Contacts.
export const TOUCHING_AT = 0;
export const BLOCKED_AT = 4;
export const WAS_TOUCHING_AT = 8;
export const EMBEDDED = 0x1000000;

// tl_world, in doubles.
export const WORLD_OVERLAP_BIAS = 6;
export const WORLD_TILE_BIAS = 7;

// tl_arcade, in doubles.
export const ARCADE_BELT = 0;
export const ARCADE_DT = 2;

// tl_arcade, in words.
export const ARCADE_WORLD = 6;
export const ARCADE_STANDINGS = 7;
export const ARCADE_MOTIONS = 8;
export const ARCADE_REPORTS = 9;
export const ARCADE_REPORT_COUNT = 10;
export const ARCADE_FAILED = 11;
export const ARCADE_CARRY_WRITES = 12;
export const ARCADE_HAS_CALLED_BACK = 14;
export const ARCADE_COLLIDER_LINKS = 15;
export const ARCADE_PREFERRED_LINK = 16;
export const ARCADE_CELL_EPOCH = 17;
export const ARCADE_PICTURES = 18;
export const ARCADE_AWAKE = 19;

// tl_arcade_link.flags
export const LINK_SOLID = 1;
export const LINK_OVERLAP = 2;
export const LINK_TILES = 4;
export const LINK_ASKS = 8;
export const LINK_REPORTS = 16;
export const LINK_ONCE = 32;
export const LINK_RULED = 64;

// What a tile is to a link, above its solid sides.
export const CELL_LISTED = 16;
export const CELL_ASKS = 32;
export const CELL_WATCHED = 64;
export const CELL_BELT = 128;
export const CELL_FACES_AT = 8;

// tl_report, in words.
export const REPORT_WORDS = 7;
export const REPORT_LINK = 0;
export const REPORT_RANK = 1;
export const REPORT_SLOT = 3;
export const REPORT_BYTES = 5;

// tl_report_kind
export const QUESTION = 0;
export const OVERLAPPING = 1;
export const STOP = 2;
export const TOUCH = 4;
export const BOUNDS = 5;
export const CRUSH = 6;
export const DROPPED = 7;

// tl_listing
export const LIST_QUESTIONS = 0;
export const LIST_EARLY = 1;
export const LIST_LATE = 2;
export const LIST_ALL = 3;
export const LIST_CUSTOM = 4;

// tl_scope
export const SCOPE_STEP = 0;
export const SCOPE_WRITES = 1;
export const SCOPE_LATE_WRITES = 2;
export const SCOPE_BY_HAND = 3;

// How a step begins.
export const STARTS_FRAME = 1;
export const RESETS_FLAGS = 2;
export const MORE_STEPS = 4;
