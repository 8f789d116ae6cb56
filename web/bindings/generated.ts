// Written from the C by `npm run module`. Do not edit. Stamp: a5060111e45cc382

/** A pointer is an address in bytes. Every 32-bit result arrives signed. */
export interface Exports {
  allocate_for(owner: number, bytes: number): number;
  allocation_count(): number;
  arcade_add_body(arcade: number, is_static: boolean | number): number;
  arcade_add_collider(arcade: number, first: number, second: number, flags: number, category: number, mask: number): 0 | 1;
  arcade_add_outline(arcade: number, layer: number, polygons: number): number;
  arcade_adopt_body(arcade: number, slot: number, is_static: boolean | number): 0 | 1;
  arcade_advance(arcade: number, slot: number, x: number, y: number, previous_x: number, previous_y: number, width: number, height: number, delta_x: number, delta_y: number, hints: number): void;
  arcade_answer(arcade: number, index: number, is_accepted: boolean | number): void;
  arcade_answer_pass(arcade: number, is_accepted: boolean | number, tile_bits: number): number;
  arcade_area_meets_shape(arcade: number, slot: number, left: number, top: number, right: number, bottom: number, radius: number): 0 | 1;
  arcade_audit(arcade: number): 0 | 1;
  arcade_begin_frame(arcade: number): void;
  arcade_begin_pass(arcade: number, collider: number, count: number): number;
  arcade_begin_round(arcade: number, kind: number, first_collider: number): 0 | 1;
  arcade_begin_step(arcade: number, dt: number): void;
  arcade_choose_exit(arcade: number, slot: number, exit: number): void;
  arcade_confirm_report(arcade: number, index: number): 0 | 1;
  arcade_count_read(arcade: number, group: number): number;
  arcade_create(owner: number): number;
  arcade_decisions_size(arcade: number): number;
  arcade_destroy(arcade: number): number;
  arcade_drop_body(arcade: number, slot: number): void;
  arcade_end_round(arcade: number): number;
  arcade_file_body(arcade: number, slot: number, left: number, top: number, right: number, bottom: number): 0 | 1;
  arcade_hash_body(arcade: number, slot: number): bigint;
  arcade_hash_slots(arcade: number): bigint;
  arcade_is_on_slope(arcade: number, slot: number): 0 | 1;
  arcade_join(arcade: number, group: number, slot: number): 0 | 1;
  arcade_keep_colliders(arcade: number, count: number): void;
  arcade_leave(arcade: number, group: number, slot: number): void;
  arcade_list_body(arcade: number, slot: number, is_in_world: boolean | number): void;
  arcade_load(arcade: number, bytes: number): void;
  arcade_load_decisions(arcade: number, bytes: number): void;
  arcade_mark_size(arcade: number): number;
  arcade_move_by(arcade: number, slot: number, dx: number, dy: number): void;
  arcade_note_read(arcade: number, group: number, count: number): void;
  arcade_note_reset(arcade: number, slot: number): void;
  arcade_place_layer(arcade: number, layer: number): void;
  arcade_plan_step(arcade: number): void;
  arcade_plan_writes(arcade: number): 0 | 1;
  arcade_pop_colliders(arcade: number, count: number): void;
  arcade_preview_belts(arcade: number): void;
  arcade_reread(arcade: number, slot: number): void;
  arcade_reserve_group(arcade: number, group: number): 0 | 1;
  arcade_reserve_layer(arcade: number, layer: number): 0 | 1;
  arcade_reset_shapes(arcade: number, layer: number, has_shapes: boolean | number, overhang_x: number, overhang_y: number): void;
  arcade_resolve(arcade: number): 0 | 1;
  arcade_resume_pass(arcade: number): number;
  arcade_run_lanes(arcade: number, resumes: boolean | number, is_last: boolean | number): number;
  arcade_save(arcade: number, out: number): void;
  arcade_save_decisions(arcade: number, out: number): void;
  arcade_tidy_group(arcade: number, group: number): void;
  body_create(world: number, x: number, y: number): number;
  body_destroy(world: number, slot: number, generation: number): number;
  body_drop_through(world: number, slot: number): void;
  body_fits(world: number, slot: number, x: number, y: number, width: number, height: number): 0 | 1;
  body_floor_normal(world: number, slot: number): number;
  body_keep_core(body: number): void;
  body_probe(world: number, slot: number, dx: number, dy: number): 0 | 1;
  body_set_gait(world: number, slot: number, max_slope: number, step_height: number, corner_correction: number, sticks_to_slopes: boolean | number): void;
  body_set_polygons(world: number, slot: number, polygons: number): number;
  call_pointer(fn: number, arg: number): void;
  coroutines_add(manager: number, parent: number, is_generator: boolean | number): number;
  coroutines_attach(manager: number, slot: number, definition: number, argument_count: number, stack_size: number): 0 | 1;
  coroutines_begin_frame(manager: number): void;
  coroutines_begin_tick(manager: number, phase: number): void;
  coroutines_count_periods(manager: number, slot: number): number;
  coroutines_create(has_one_phase: boolean | number): number;
  coroutines_describe(manager: number, slot: number): number;
  coroutines_destroy(manager: number): void;
  coroutines_end_tick(manager: number): void;
  coroutines_halt(manager: number, slot: number): void;
  coroutines_is_paused(manager: number, slot: number): 0 | 1;
  coroutines_is_stopping(manager: number, slot: number): 0 | 1;
  coroutines_next_joined(manager: number, parent: number, previous: number): number;
  coroutines_observe(manager: number, slot: number): void;
  coroutines_remove(manager: number, slot: number): void;
  coroutines_resume(manager: number, slot: number): void;
  coroutines_run_due(manager: number): 0 | 1;
  coroutines_set_paused(manager: number, slot: number, is_paused: boolean | number): 0 | 1;
  coroutines_signal(manager: number, slot: number, value: number): number;
  coroutines_staged_interval(): number;
  coroutines_stop(manager: number, slot: number): void;
  coroutines_take_notice(manager: number): number;
  coroutines_tick_time(): number;
  coroutines_unschedule(manager: number, slot: number): void;
  coroutines_wait(manager: number, slot: number, clock: number, duration: number): 0 | 1;
  coroutines_wait_interval(manager: number, slot: number, clock: number): 0 | 1;
  digest_family(manager: number, root: number, ref_word: number): number;
  digest_manager(manager: number): bigint;
  free(block: number): void;
  game_heap_fingerprint(): number;
  hash_bytes(bytes: number, size: number): bigint;
  job_create(native: number, stack_size: number, count: number): number;
  job_destroy(job: number): number;
  job_report(job: number): number;
  job_step(job: number, tasks: number): number;
  lane_def(): number;
  lanes_choose_exit(world: number, body: number, exit: number): number;
  lanes_forget_layer(world: number, layer: number): void;
  lanes_get_turn(world: number, map: number, column: number, row: number): number;
  lanes_load(world: number, bytes: number, size: number): number;
  lanes_save(world: number, out_bytes: number, capacity: number): number;
  lanes_set_turn(world: number, map: number, column: number, row: number, turn: number): number;
  lanes_unsorted(world: number, index: number): number;
  malloc(size: number): number;
  map_near_costs(): number;
  map_near_distances(): number;
  map_steps(moves: number, diagonal_cost: number, is_away: boolean | number): number;
  marks_hold(call: number): 0 | 1;
  marks_leave_await(manager: number, slot: number): void;
  marks_load(manager: number): void;
  marks_reserve(manager: number): 0 | 1;
  marks_save(manager: number): 0 | 1;
  marks_track(manager: number): 0 | 1;
  memory_fix(spare: number): void;
  memory_in_use(): number;
  memory_unfix(): void;
  physics_result(): number;
  polygons_check(polygons: number): number;
  polygons_fill(polygons: number, width: number, height: number): 0 | 1;
  query_hit(): number;
  query_near(world: number, left: number, top: number, right: number, bottom: number): number;
  query_nearest(world: number, targets: number, x: number, y: number, count: number): 0 | 1;
  query_ray(world: number, targets: number, from_x: number, from_y: number, to_x: number, to_y: number): 0 | 1;
  query_visible_area(world: number, targets: number, x: number, y: number, radius: number, first_x: number, first_y: number, last_x: number, last_y: number): 0 | 1;
  reenter(state: number): void;
  staged_arguments(): number;
  step_out(): number;
  tasks_add(tasks: number, priority: number): number;
  tasks_begin(tasks: number, budget: number): number;
  tasks_create(is_fair: boolean | number, is_paced: boolean | number): number;
  tasks_destroy(tasks: number): void;
  tasks_first(tasks: number): number;
  tasks_next(tasks: number): number;
  tasks_remove(tasks: number, task: number): void;
  tasks_stride(tasks: number): number;
  tilemap_band_length(map: number): number;
  tilemap_create(world: number, x: number, y: number, tile_width: number, tile_height: number, columns: number, rows: number, lanes: boolean | number): number;
  tilemap_destroy(world: number, slot: number, generation: number): number;
  tilemap_get_lane(world: number, slot: number, generation: number, number: number): number;
  tilemap_has_lanes(world: number, slot: number): 0 | 1;
  tilemap_set_kind(world: number, slot: number, generation: number, number: number, blocks: number, touches: number, carries: number, solid_sides: number, belt_x: number, belt_y: number): number;
  tilemap_set_lane(world: number, slot: number, generation: number, number: number): number;
  tilemap_set_shape(world: number, slot: number, generation: number, number: number, polygons: number): number;
  tilemap_set_tile(world: number, slot: number, generation: number, column: number, row: number, number: number): number;
  turns_create(exact: boolean | number): number;
  turns_destroy(queue: number): void;
  turns_remove_at(queue: number, index: number): void;
  turns_reserve(queue: number, count: number): number;
  turns_step(queue: number, item: number, delay: number, pops: boolean | number): number;
  turns_track_places(queue: number): number;
  world_create(): number;
  world_destroy(world: number): void;
  world_empty(world: number): void;
  world_follow_up(world: number): number;
  world_hash(world: number): bigint;
  world_hash_mark(world: number): bigint;
  world_load_mark(world: number, bytes: number, size: number, bodies: number): number;
  world_query(world: number, map: number, x: number, y: number, width: number, height: number, radius: number, mask: number, out: number, capacity: number): number;
  world_restore(world: number, bytes: number, size: number): number;
  world_save_mark(world: number, out_bytes: number, capacity: number): number;
  world_snapshot(world: number, out_bytes: number, capacity: number): number;
  world_snapshot_without_maps(world: number, out_bytes: number, capacity: number): number;
  world_step(world: number, dt: number): number;
  world_touch(world: number, slot: number): void;
  world_wake(world: number): void;
}

export const TL_ALL_CATEGORIES = 4294967295;
export const TL_ALL_SIDES = 15;
export const TL_ANY_EXIT = 4294967295;
export const TL_ARGUMENT_BODY = 10;
export const TL_ARGUMENT_F32 = 7;
export const TL_ARGUMENT_F64 = 8;
export const TL_ARGUMENT_I16 = 3;
export const TL_ARGUMENT_I32 = 5;
export const TL_ARGUMENT_I8 = 1;
export const TL_ARGUMENT_NUMBER = 0;
export const TL_ARGUMENT_REF = 12;
export const TL_ARGUMENT_STRING = 11;
export const TL_ARGUMENT_U16 = 4;
export const TL_ARGUMENT_U32 = 6;
export const TL_ARGUMENT_U8 = 2;
export const TL_ARGUMENT_WORLD = 9;
export const TL_ATTEMPTS_SHIFT = 24;
export const TL_BLOCKED_ON_SLOPE = 16;
export const TL_BLOCKED_SHIFT = 4;
export const TL_BODY_BOUNDED = 1024;
export const TL_BODY_BOUNDS_BOUNCE = 4096;
export const TL_BODY_CARRIES_WRITES = 16384;
export const TL_BODY_CIRCLE = 128;
export const TL_BODY_ENABLED = 16;
export const TL_BODY_FLAGS_END = 131072;
export const TL_BODY_INTEGER_WORDS = 4;
export const TL_BODY_KINEMATIC = 32;
export const TL_BODY_NEW = 65536;
export const TL_BODY_NO_GRAVITY = 8192;
export const TL_BODY_OWN_BOUNDS = 2048;
export const TL_BODY_PLACED = 32768;
export const TL_BODY_SENSOR = 256;
export const TL_BODY_STATIC = 64;
export const TL_BODY_UNPUSHABLE = 512;
export const TL_BODY_WORDS = 37;
export const TL_CELL_SLACK = 0.000001;
export const TL_CHANGE_LISTED = 1;
export const TL_CHANGE_MOTION = 2;
export const TL_CHANGE_OVERLAP_X = 4;
export const TL_CHANGE_OVERLAP_Y = 8;
export const TL_CHANGE_ROUND_OVERLAP = 16;
export const TL_CHOICE_ANY = 1;
export const TL_CHOICE_FIRST = 2;
export const TL_CHOICE_UNASKED = 0;
export const TL_CLOCK_COUNT = 6;
export const TL_CLOCK_FRAMES = 5;
export const TL_CLOCK_REALTIME = 4;
export const TL_COLLIDER_ACTIVE = 1;
export const TL_COLLIDER_ASKS = 16;
export const TL_COLLIDER_BELTS = 4;
export const TL_COLLIDER_CALLS = 64;
export const TL_COLLIDER_FOLLOWS = 1024;
export const TL_COLLIDER_LANES = 32;
export const TL_COLLIDER_OWN_SHIFT = 6;
export const TL_COLLIDER_PAIRS_ONCE = 256;
export const TL_COLLIDER_SEARCHED = 128;
export const TL_COLLIDER_SOLID = 2;
export const TL_COLLIDER_TILES = 8;
export const TL_COLLIDER_TOUCHES = 512;
export const TL_CONTACT_BODY = 0;
export const TL_CONTACT_BOUNDS = 2;
export const TL_CONTACT_EMBEDDED = 256;
export const TL_CONTACT_TILE = 1;
export const TL_DEEPEST_NESTED_START = 256;
export const TL_DYNAMIC = 0;
export const TL_ERR_ARGUMENT = 1;
export const TL_ERR_BUSY = 5;
export const TL_ERR_CORRUPT = 6;
export const TL_ERR_FULL = 3;
export const TL_ERR_MEMORY = 4;
export const TL_ERR_STALE_ID = 2;
export const TL_ERR_VERSION = 7;
export const TL_EVENT_COLLIDE = 1;
export const TL_EVENT_CRUSH = 4;
export const TL_EVENT_OVERLAP = 2;
export const TL_EVENT_TILE = 8;
export const TL_EVENT_TILE_STOP = 16;
export const TL_FARTHEST = 1000000000000000000;
export const TL_FIND_ALL = 3;
export const TL_FIND_BODIES = 2;
export const TL_FIND_CROSSING = 8;
export const TL_FIND_TILES = 1;
export const TL_FIND_UNGATHERED = 4;
export const TL_GRAZE = 1e-7;
export const TL_GRID_ABSENT = 2;
export const TL_GRID_ACTIVE = 0;
export const TL_GRID_LAYERS = 32;
export const TL_GRID_PASSIVE = 1;
export const TL_HALT_CONTACT = 1;
export const TL_HALT_MERGE = 2;
export const TL_HALT_NONE = 0;
export const TL_HALT_QUESTION = 4;
export const TL_HALT_RANGE = 5;
export const TL_HALT_SPLITTER = 3;
export const TL_HASH_LEVELS = 32;
export const TL_HINT_BOUNDS = 16;
export const TL_HINT_BULLET = 64;
export const TL_HINT_DIRECT = 2;
export const TL_HINT_ENABLED = 1;
export const TL_HINT_MIRRORED = 8;
export const TL_HINT_SHIFTED = 4;
export const TL_HINT_STEPPED = 32;
export const TL_INTERNAL_BOOL = 2;
export const TL_INTERNAL_KIND_BITS = 3;
export const TL_INTERNAL_NUMBER = 1;
export const TL_INTERNAL_REF = 4;
export const TL_INTERNAL_STRING = 3;
export const TL_JOB_OUT_OF_TIME = 1;
export const TL_JOB_RETURNED = 2;
export const TL_JOB_YIELDED = 0;
export const TL_JOINT = 0.999;
export const TL_KEY_GENERATOR = 9223372036854776000;
export const TL_KINEMATIC = 1;
export const TL_LANES_DONE = 0;
export const TL_LANES_UNFINISHED = 2;
export const TL_LANES_UNREAD = 1;
export const TL_LANE_BELT = 3;
export const TL_LANE_HOLD = 2;
export const TL_LANE_NONE = 0;
export const TL_LANE_SLACK = 0.000001;
export const TL_LANE_SPLITTER = 4;
export const TL_LANE_UNKNOWN = 1;
export const TL_LEAST_LEAN = 1e-9;
export const TL_LODGED = 0.001;
export const TL_MAPS_LEFT_OUT = 4294967295;
export const TL_MAX_ARGUMENTS = 32;
export const TL_MAX_BODIES = 2097152;
export const TL_MAX_CHECKPOINT_STRIDE = 64;
export const TL_MAX_COROUTINES = 1048576;
export const TL_MAX_EXITS = 16;
export const TL_MAX_GRID_SIDE = 8192;
export const TL_MAX_OVERHANG = 8;
export const TL_MAX_SHAPE_POINTS = 4096;
export const TL_MAX_STEP_STRIDE = 16;
export const TL_MAX_TILES = 67108864;
export const TL_MAX_TILE_KINDS = 65536;
export const TL_MAX_TURNS = 4194304;
export const TL_MAX_UNREAD_SIGNALS = 65536;
export const TL_MIN_SIZE = 8e-7;
export const TL_MOST_LANE_RUNS = 256;
export const TL_MOST_NEARBY = 10;
export const TL_MOST_ROUND_REACH = 8;
export const TL_MOST_STRETCHES = 4096;
export const TL_MOST_WAITED = 1048575;
export const TL_MOVES_EIGHT = 1;
export const TL_MOVES_EIGHT_CUTTING = 2;
export const TL_MOVES_FOUR = 0;
export const TL_NOTICE_DUE = 3;
export const TL_NOTICE_ERROR = 2;
export const TL_NOTICE_FAILED = 6;
export const TL_NOTICE_MESSAGE = 0;
export const TL_NOTICE_RETURNED = 4;
export const TL_NOTICE_STEP = 1;
export const TL_NOTICE_STOPPED = 5;
export const TL_NOT_TICKING = 4;
export const TL_NO_ID = 4294967295;
export const TL_NO_INDEX = 4294967295;
export const TL_NO_RIDER = 4294967295;
export const TL_NO_SLOT = 4294967295;
export const TL_NO_TURN = 4294967295;
export const TL_OBSTACLE_BODY = 0;
export const TL_OBSTACLE_BOUNDS = 2;
export const TL_OBSTACLE_TILE = 1;
export const TL_OK = 0;
export const TL_OPTION_BOUNDED = 16384;
export const TL_OPTION_CIRCLE = 256;
export const TL_OPTION_CUSTOM_X = 512;
export const TL_OPTION_CUSTOM_Y = 1024;
export const TL_OPTION_FIXED = 64;
export const TL_OPTION_IMMOVABLE = 32;
export const TL_OPTION_NO_COLLISION = 16;
export const TL_OPTION_NO_GRAVITY = 128;
export const TL_OPTION_ON_BOUNDS = 32768;
export const TL_OPTION_ON_COLLIDE = 2048;
export const TL_OPTION_ON_OVERLAP = 4096;
export const TL_OPTION_UNPUSHABLE = 8192;
export const TL_OPTION_WRITES_MOVE = 65536;
export const TL_OPTION_WRITES_PLACE = 131072;
export const TL_PAGE_BYTES = 65536;
export const TL_PART_BASICS = 2;
export const TL_PART_DETAILS = 4;
export const TL_PART_PLACE = 1;
export const TL_PHASE_COUNT = 4;
export const TL_PHASE_FIXED_UPDATE = 3;
export const TL_PHASE_POST_UPDATE = 1;
export const TL_PHASE_PRE_UPDATE = 2;
export const TL_PHASE_UPDATE = 0;
export const TL_PLACE_ASLEEP = 2;
export const TL_PLACE_DUE = 1;
export const TL_PLACE_FROZEN = 4;
export const TL_PLACE_HELD = 3;
export const TL_PLACE_NONE = 0;
export const TL_READING_INTERVAL = 0.02;
export const TL_REPORT_BOUNDS = 2;
export const TL_REPORT_CRUSH = 3;
export const TL_REPORT_INSIDE = 1;
export const TL_REPORT_LIFTED = 5;
export const TL_REPORT_MEETING = 0;
export const TL_REPORT_QUESTION = 6;
export const TL_REPORT_STOPPED_WRITE = 4;
export const TL_REST_MARGIN = 1.000000001;
export const TL_RESULT_CAPACITY = 512;
export const TL_RETREAT_SHIFT = 20;
export const TL_ROUNDING = 1e-8;
export const TL_ROUND_BY_HAND = 1;
export const TL_ROUND_LATE = 2;
export const TL_ROUND_STEP = 0;
export const TL_SAVED_BODY_SHAPE = 2;
export const TL_SAVED_GAIT = 3;
export const TL_SAVED_LAST_SERIAL = 6;
export const TL_SAVED_SERIAL = 5;
export const TL_SAVED_TAG = 4;
export const TL_SAVED_TILE_SHAPE = 1;
export const TL_SHAPE_CROSSES_ITSELF = 2;
export const TL_SHAPE_EMPTY = 1;
export const TL_SHAPE_NO_MEMORY = 5;
export const TL_SHAPE_OK = 0;
export const TL_SHAPE_TOO_LARGE = 4;
export const TL_SHAPE_TOO_MANY_POINTS = 3;
export const TL_SIDE_DOWN = 8;
export const TL_SIDE_LEFT = 1;
export const TL_SIDE_RIGHT = 2;
export const TL_SIDE_UP = 4;
export const TL_SLOT_BITS = 24;
export const TL_SLOT_MASK = 16777215;
export const TL_SNAPSHOT_MAGIC = 1398230100;
export const TL_SNAPSHOT_VERSION = 2;
export const TL_SOLVER_CARRIED = 8192;
export const TL_SOLVER_CLING_SHIFT = 8;
export const TL_SOLVER_FRESH = 64;
export const TL_SOLVER_LIFTED = 4096;
export const TL_SOLVER_RESIZED = 16384;
export const TL_SOLVER_STAYS_FRESH = 128;
export const TL_SOLVER_STUCK = 16;
export const TL_SOLVER_TANGLED = 32;
export const TL_SOLVER_TRAPPED = 16447;
export const TL_SPAN_COUNT = 2;
export const TL_SPAN_FRAME = 1;
export const TL_SPAN_KINDS = 6;
export const TL_SPAN_OF_ARGUMENT = 5;
export const TL_SPAN_OF_DEFERRED = 3;
export const TL_SPAN_OF_LOCALS = 1;
export const TL_SPAN_OF_MEMORY = 4;
export const TL_SPAN_OF_RECORDS = 0;
export const TL_SPAN_OF_STACK = 2;
export const TL_SPAN_STEP = 0;
export const TL_STACK_DEFAULT = 8192;
export const TL_STACK_MAX = 16777216;
export const TL_STATE_CARRIED = 2048;
export const TL_STATE_DOUBTED = 1048576;
export const TL_STATE_ENABLED = 1;
export const TL_STATE_IN_WORLD = 4;
export const TL_STATE_LEAVES_MOVER = 8192;
export const TL_STATE_LEAVING = 256;
export const TL_STATE_LOADED = 1024;
export const TL_STATE_MIRRORED = 128;
export const TL_STATE_MOVING = 8;
export const TL_STATE_RESET = 2097152;
export const TL_STATE_RIDDEN = 4096;
export const TL_STATE_SOLVED = 512;
export const TL_STATE_STATIC = 2;
export const TL_STATE_TELEPORTED = 64;
export const TL_STATE_TRESPASSES = 32;
export const TL_STATE_UNSETTLED = 16;
export const TL_STATIC = 2;
export const TL_STORE_ALIGNMENT = 16;
export const TL_STORE_SIZES = 109;
export const TL_STRETCH = 128;
export const TL_SUNK = 2e-7;
export const TL_SUPPORT_LAYER = 1073741824;
export const TL_SUPPORT_MOVABLE = 536870912;
export const TL_TARGET_BODIES = 1;
export const TL_TARGET_SENSORS = 4;
export const TL_TARGET_TILES = 2;
export const TL_TILE_ASKS = 512;
export const TL_TILE_BANDS = 64;
export const TL_TILE_EXISTS = 256;
export const TL_TILE_FACES_SHIFT = 4;
export const TL_TILE_SHAPED = 32768;
export const TL_TIME_TOLERANCE = 1e-9;
export const TL_UNWIND_BYTES = 65536;
export const TL_VERDICT_ACCEPTED = 16;
export const TL_VERDICT_CRUSHED = 1024;
export const TL_VERDICT_MET = 64;
export const TL_VERDICT_REPORTED = 128;
export const TL_VERDICT_REVOKED = 512;
export const TL_VERDICT_SIDED = 256;
export const TL_VERDICT_VETOED = 32;
export const TL_WITHOUT_BODIES = 4;
export const TL_WITHOUT_MAPS = 1;
export const TL_WITHOUT_TILES = 2;
export const TL_WORD = 8;
export const TL_X = 0;
export const TL_Y = 1;
export const TL_YIELDS = -0.005;

// The offset of each field, and the size of each struct, in bytes.

export const enum tl_arcade {
  settings = 0, // tl_arcade_settings
  epoch = 64, // uint32_t
  failed = 68, // uint32_t
  static_tree_version = 72, // uint32_t
  round = 80, // tl_round
  pass = 128, // tl_pass
  changed = 160, // tl_id_list
  unsettled = 172, // tl_id_list
  candidates = 184, // tl_contact_list
  reports = 196, // tl_contact_list
  world = 208, // tl_world *
  filter = 216, // tl_filter
  bodies = 1904, // tl_arcade_body *
  reaches = 1908, // tl_box *
  body_capacity = 1912, // uint32_t
  reach_capacity = 1916, // uint32_t
  moving = 1920, // tl_id_list
  suspects = 1932, // tl_id_list
  taken = 1944, // tl_id_list
  step = 1956, // uint32_t
  frame = 1960, // uint32_t
  frame_first_step = 1964, // uint32_t
  last_round = 1968, // uint32_t
  last_solve = 1972, // uint32_t
  step_time = 1976, // double
  frame_time = 1984, // double
  outer_rounds = 1992, // tl_outer_round *
  outer_round_count = 1996, // uint32_t
  outer_round_capacity = 2000, // uint32_t
  statics = 2008, // tl_spatial_hash
  surroundings = 3576, // tl_surroundings *
  surroundings_capacity = 3580, // uint32_t
  indexes = 3584, // tl_group_index *
  index_count = 3588, // uint32_t
  index_capacity = 3592, // uint32_t
  reach_version = 3596, // uint32_t
  gathering = 3600, // uint32_t
  found = 3604, // tl_id_list
  solved = 3616, // tl_id_list
  obstacles = 3628, // tl_obstacle_view *
  roles = 3632, // uint8_t *
  tile_range = 3636, // tl_tile_range
  tiles = 3652, // tl_found_tile *
  tile_capacity = 3656, // uint32_t
  areas = 3660, // tl_box *
  forgiven = 3664, // tl_contact_list
  obstacle_count = 3676, // uint32_t
  obstacle_capacity = 3680, // uint32_t
  role_capacity = 3684, // uint32_t
  area_capacity = 3688, // uint32_t
  SIZE = 3696,
}

export const enum tl_arcade_body {
  position = 0, // tl_xy
  size = 16, // tl_xy
  delta = 32, // tl_xy
  hints = 48, // uint32_t
  state = 52, // uint32_t
  place_epoch = 56, // uint32_t
  frame = 60, // uint32_t
  paths = 64, // tl_body_path[2]
  step_start = 128, // tl_xy
  layers = 144, // uint32_t[2]
  stopped_sides = 152, // uint32_t
  lift_side = 156, // uint32_t
  late_contacts = 160, // uint32_t
  support_step = 164, // uint32_t
  trapped_step = 168, // uint32_t
  planned_round = 172, // uint32_t
  taken_round = 176, // uint32_t
  strict_round = 180, // uint32_t
  basics_frame = 184, // uint32_t
  changes = 188, // uint32_t
  travel = 192, // tl_xy
  basics_epoch = 208, // uint32_t
  details_epoch = 212, // uint32_t
  placed_step = 216, // uint32_t
  stopped_round = 220, // uint32_t
  suspect_round = 224, // uint32_t
  support = 228, // uint32_t
  support_side = 232, // uint32_t
  gathered_solve = 236, // uint32_t
  cramped_solve = 240, // uint32_t
  told_sides = 244, // uint32_t
  told_solve = 248, // uint32_t
  lodged_step = 252, // uint32_t
  inside_step = 256, // uint32_t
  trapped = 260, // uint32_t
  slope_step = 264, // uint32_t
  ranked_tree = 268, // uint32_t
  tree_rank = 272, // double
  carry_low = 280, // tl_xy
  carry_high = 296, // tl_xy
  move = 312, // tl_xy
  support_velocity = 328, // tl_xy
  lift = 344, // tl_lift
  resized_step = 368, // uint32_t
  core_position = 376, // tl_xy
  core_size = 392, // tl_xy
  overlap = 408, // tl_xy
  round_overlap = 424, // double
  options = 432, // uint32_t
  contacts = 436, // uint32_t
  known_contacts = 440, // uint32_t
  category = 444, // uint32_t
  mask = 448, // uint32_t
  velocity = 456, // tl_xy
  bounce = 472, // tl_xy
  gravity = 488, // tl_xy
  slide = 504, // tl_xy
  half_size = 520, // tl_xy
  acceleration = 536, // tl_xy
  friction = 552, // tl_xy
  surface_velocity = 568, // tl_xy
  mass = 584, // double
  softness = 592, // double
  bounds_min = 600, // tl_xy
  bounds_max = 616, // tl_xy
  bounds_bounce = 632, // tl_xy
  SIZE = 648,
}

export const enum tl_arcade_settings {
  gravity = 0, // tl_xy
  overlap_bias = 16, // double
  tile_bias = 24, // double
  bounds_sides = 32, // uint32_t
  forces_x = 36, // uint32_t
  snaps_to_tiles = 40, // uint32_t
  carries_writes = 44, // uint32_t
  explains = 48, // uint32_t
  interpolates = 52, // uint32_t
  has_surface_belts = 56, // uint32_t
  SIZE = 64,
}

export const enum tl_area {
  low = 0, // tl_xy
  high = 16, // tl_xy
  radius = 32, // double
  SIZE = 40,
}

export const enum tl_argument {
  kind = 0, // uint16_t
  is_owned = 2, // uint16_t
  slot = 4, // uint32_t
  number = 8, // double
  pointer = 8, // void *
  length = 12, // uint32_t
  generation = 12, // uint32_t
  SIZE = 16,
}

export const enum tl_belongings {
  blocks = 0, // tl_block
  extras = 16, // struct tl_extras *
  tether = 20, // tl_tether *
  has_refs = 24, // bool
  SIZE = 32,
}

export const enum tl_block {
  next = 0, // struct tl_block *
  previous = 4, // struct tl_block *
  owner = 8, // tl_invocation *
  size = 12, // uint32_t
  SIZE = 16,
}

export const enum tl_body {
  position = 0, // tl_xy
  anchor = 16, // tl_xy
  size = 32, // tl_xy
  flags = 48, // uint32_t
  category = 52, // uint32_t
  mask = 56, // uint32_t
  generation = 60, // uint32_t
  blocked = 64, // uint32_t
  solver_flags = 68, // uint32_t
  next_solver_flags = 72, // uint32_t
  next_free = 76, // uint32_t
  velocity = 80, // tl_xy
  softness = 96, // double
  written = 104, // tl_xy
  support_velocity = 120, // tl_xy
  mass = 136, // double
  gravity_scale = 144, // double
  previous = 152, // tl_xy
  move = 168, // tl_xy
  acceleration = 184, // tl_xy
  drag = 200, // tl_xy
  max_velocity = 216, // tl_xy
  gravity = 232, // tl_xy
  bounce = 248, // tl_xy
  slide = 264, // tl_xy
  friction = 280, // tl_xy
  surface_velocity = 296, // tl_xy
  bounds_bounce = 312, // tl_xy
  bounds_min = 328, // tl_xy
  bounds_max = 344, // tl_xy
  gait = 360, // tl_gait
  outline = 432, // tl_outline *
  serial = 436, // uint32_t
  tag = 440, // double
  core_position = 448, // tl_xy
  core_size = 464, // tl_xy
  SIZE = 480,
}

export const enum tl_body_def {
  type = 0, // tl_body_type
  x = 8, // double
  y = 16, // double
  width = 24, // double
  height = 32, // double
  mass = 40, // double
  gravity_scale = 48, // double
  velocity = 56, // tl_vec2
  acceleration = 72, // tl_vec2
  drag = 88, // tl_vec2
  max_velocity = 104, // tl_vec2
  bounce = 120, // tl_vec2
  surface_velocity = 136, // tl_vec2
  category = 152, // uint32_t
  mask = 156, // uint32_t
  solid_sides = 160, // uint32_t
  circle = 164, // bool
  sensor = 165, // bool
  softness = 168, // double
  SIZE = 176,
}

export const enum tl_body_id {
  slot = 0, // uint32_t
  generation = 4, // uint32_t
  SIZE = 8,
}

export const enum tl_body_path {
  from = 0, // tl_xy
  written = 16, // tl_xy
  SIZE = 32,
}

export const enum tl_body_view {
  position = 0, // tl_xy
  size = 16, // tl_xy
  flags = 32, // uint32_t
  category = 36, // uint32_t
  mask = 40, // uint32_t
  SIZE = 48,
}

export const enum tl_budget {
  reading = 0, // double
  deadline = 8, // double
  checkpoints = 16, // tl_pace
  unread_checkpoints = 32, // uint32_t
  SIZE = 40,
}

export const enum tl_caves_def {
  width = 0, // int32_t
  height = 4, // int32_t
  seed = 8, // uint32_t
  smoothing = 12, // int32_t
  density = 16, // double
  SIZE = 24,
}

export const enum tl_cell {
  column = 0, // uint32_t
  row = 4, // uint32_t
  SIZE = 8,
}

export const enum tl_collider {
  first = 0, // uint32_t
  second = 4, // uint32_t
  flags = 8, // uint32_t
  category = 12, // uint32_t
  mask = 16, // uint32_t
  serial = 20, // uint32_t
  next_ends = 24, // uint32_t[2]
  SIZE = 32,
}

export const enum tl_collider_walk {
  index = 0, // uint32_t
  opposite = 4, // uint32_t
  is_first = 8, // bool
  kind = 12, // uint32_t
  next_member = 16, // uint32_t
  next_end = 20, // uint32_t
  SIZE = 24,
}

export const enum tl_cone {
  first = 0, // tl_vec2
  last = 16, // tl_vec2
  SIZE = 32,
}

export const enum tl_contact {
  collider = 0, // uint32_t
  body = 4, // uint32_t
  other = 8, // uint32_t
  kind = 12, // uint32_t
  tile_bits = 16, // uint32_t
  report = 20, // uint32_t
  ticket = 24, // uint32_t
  side = 28, // uint32_t
  stopped = 32, // uint32_t
  was_disabled = 36, // uint32_t
  order = 40, // uint64_t
  rank = 48, // double
  tile_corner = 56, // tl_xy
  tile_size = 72, // tl_xy
  SIZE = 88,
}

export const enum tl_contact_list {
  items = 0, // tl_contact *
  count = 4, // uint32_t
  capacity = 8, // uint32_t
  SIZE = 12,
}

export const enum tl_coroutine_def {
  fn = 0, // tl_fn *
  arg = 4, // void *
  name = 8, // const char *
  stack_size = 12, // size_t
  SIZE = 16,
}

export const enum tl_coroutine_id {
  slot = 0, // uint32_t
  generation = 4, // uint32_t
  SIZE = 8,
}

export const enum tl_coroutines {
  walked = 0, // tl_run_list *
  cursor = 4, // uint32_t
  live = 8, // uint32_t
  notice_count = 12, // uint32_t
  entries = 16, // tl_entry *
  scratch = 20, // tl_key *
  slot_count = 24, // uint32_t
  capacity = 28, // uint32_t
  first_free = 32, // uint32_t
  next_order = 40, // uint64_t
  numbered = 48, // tl_lender
  last_generation = 72, // uint32_t
  store = 76, // struct tl_store *
  mark = 80, // struct tl_mark *
  lists = 84, // tl_run_list[4]
  clocks = 168, // tl_sleep_queue[6]
  phase = 360, // uint32_t
  tick_number = 364, // uint32_t
  delta = 368, // double
  has_one_phase = 376, // bool
  first_order_of_frame = 384, // uint64_t
  held = 392, // uint32_t *
  held_count = 396, // uint32_t
  held_capacity = 400, // uint32_t
  notices = 404, // struct tl_notice *
  notices_taken = 408, // uint32_t
  notice_capacity = 412, // uint32_t
  has_urgent_notice = 416, // bool
  SIZE = 424,
}

export const enum tl_cost_grid {
  costs = 0, // const uint8_t *
  width = 4, // int32_t
  height = 8, // int32_t
  moves = 12, // tl_moves
  SIZE = 16,
}

export const enum tl_crossing {
  side = 0, // uint32_t
  starts_inside = 4, // bool
  ends_inside = 5, // bool
  is_clip = 6, // bool
  is_forgiven = 7, // bool
  SIZE = 8,
}

export const enum tl_description {
  order = 0, // double
  remaining = 8, // double
  parent = 16, // uint32_t
  is_paused = 20, // uint32_t
  is_scheduled = 24, // uint32_t
  clock = 28, // uint32_t
  name = 32, // const char *
  steps = 36, // uint32_t
  joined = 40, // uint32_t
  awaits_signal = 44, // uint32_t
  is_polling = 48, // uint32_t
  SIZE = 56,
}

export const enum tl_digest {
  waits = 0, // uint64_t
  spans = 8, // uint64_t[6]
  SIZE = 56,
}

export const enum tl_edge {
  from = 0, // tl_xy
  normal = 16, // tl_xy
  SIZE = 32,
}

export const enum tl_entry {
  key = 0, // tl_key
  routine = 8, // struct tl_routine *
  position = 12, // uint32_t
  time = 16, // double
  woken_in = 24, // uint32_t
  parent = 28, // uint32_t
  first_child = 32, // uint32_t
  next_sibling = 36, // uint32_t
  previous_sibling = 40, // uint32_t
  SIZE = 48,
}

export const enum tl_event {
  body = 0, // tl_body_id
  other = 8, // tl_body_id
  map = 8, // tl_tilemap_id
  column = 16, // int32_t
  row = 20, // int32_t
  type = 24, // uint8_t
  obstacle = 25, // uint8_t
  side = 26, // uint8_t
  held = 27, // uint8_t
  depth = 28, // float
  SIZE = 32,
}

export const enum tl_extras {
  signals = 0, // struct tl_signals *
  interval = 8, // tl_interval
  first_to_end = 24, // uint32_t
  steps_at_await = 28, // uint32_t
  SIZE = 32,
}

export const enum tl_face {
  at = 0, // double
  normal = 8, // tl_xy
  from = 24, // double
  to = 32, // double
  is_curved = 40, // bool
  SIZE = 48,
}

export const enum tl_fiber {
  body = 0, // double (*)(void *)
  arg = 4, // void *
  resumer = 8, // struct tl_fiber *
  deferred = 12, // struct tl_deferred_calls *
  store = 16, // tl_store *
  stack = 20, // char *
  stack_pointer = 24, // char *
  saved = 28, // uint32_t *
  saved_words = 32, // uint16_t
  saved_capacity = 34, // uint16_t
  reach = 36, // uint32_t
  stack_log2 = 40, // uint8_t
  SIZE = 44,
}

export const enum tl_filter {
  world = 0, // const tl_world *
  owner = 4, // uint32_t
  span = 8, // tl_span
  carries_stacks = 12, // uint32_t
  collider_flags = 16, // uint32_t
  groups = 20, // tl_group *
  members = 24, // tl_member *
  first_members = 28, // uint32_t *
  colliders = 32, // tl_collider *
  layers = 36, // tl_tile_layer *
  verdicts = 40, // tl_verdicts
  group_count = 56, // uint32_t
  member_count = 60, // uint32_t
  slot_count = 64, // uint32_t
  collider_count = 68, // uint32_t
  layer_count = 72, // uint32_t
  group_capacity = 76, // uint32_t
  member_capacity = 80, // uint32_t
  slot_capacity = 84, // uint32_t
  collider_capacity = 88, // uint32_t
  layer_capacity = 92, // uint32_t
  first_free_member = 96, // uint32_t
  last_serial = 100, // uint32_t
  places = 104, // tl_spatial_hash
  tile_version = 1672, // uint32_t
  tile_cache = 1676, // struct tl_cached_tile *
  tiles = 1680, // tl_solid_tile *
  tile_capacity = 1684, // uint32_t
  SIZE = 1688,
}

export const enum tl_follow_up {
  events = 0, // tl_event *
  table = 4, // uint32_t *
  event_capacity = 8, // uint32_t
  table_capacity = 12, // uint32_t
  SIZE = 16,
}

export const enum tl_found_tile {
  details = 0, // tl_tile_details
  column = 40, // int32_t
  row = 44, // int32_t
  bits = 48, // uint32_t
  ticket = 52, // uint32_t
  SIZE = 56,
}

export const enum tl_gait {
  max_slope = 0, // double
  step_height = 8, // double
  corner_correction = 16, // double
  sticks_to_slopes = 24, // uint32_t
  is_dropping = 28, // uint32_t
  drop_normal = 32, // tl_xy
  drop_offset = 48, // double
  floor_normal = 56, // tl_xy
  SIZE = 72,
}

export const enum tl_grid {
  pairs = 0, // tl_grid_pair *
  pair_count = 4, // uint32_t
  pair_capacity = 8, // uint32_t
  extra_pairs = 12, // uint32_t
  typical_extent = 16, // float
  crowded = 20, // bool
  layers = 24, // tl_grid_layer[32]
  used_layers = 2200, // uint32_t
  count = 2204, // uint32_t
  scanned = 2208, // uint32_t
  capacity = 2212, // uint32_t
  entries = 2216, // tl_box *
  labels = 2220, // struct tl_grid_label *
  keys = 2224, // uint32_t *
  buckets = 2228, // uint32_t *
  SIZE = 2232,
}

export const enum tl_grid_layer {
  limits = 0, // tl_box
  extent = 16, // tl_box
  scale = 32, // tl_box
  count = 48, // uint32_t
  first_entry = 52, // uint32_t
  first_bucket = 56, // uint32_t
  bucket_mask = 60, // uint32_t
  row_stride = 64, // uint32_t
  SIZE = 68,
}

export const enum tl_grid_pair {
  a = 0, // uint32_t
  b = 4, // uint32_t
  SIZE = 8,
}

export const enum tl_grid_point {
  x = 0, // int32_t
  y = 4, // int32_t
  SIZE = 8,
}

export const enum tl_group {
  slots = 0, // tl_id_list
  member_count = 12, // uint32_t
  first_end = 16, // uint32_t
  SIZE = 20,
}

export const enum tl_group_index {
  grid = 0, // tl_grid
  boxes = 2232, // tl_box *
  first_neighbours = 2236, // uint32_t *
  neighbours = 2240, // uint32_t *
  box_capacity = 2244, // uint32_t
  first_neighbour_capacity = 2248, // uint32_t
  neighbour_capacity = 2252, // uint32_t
  neighbour_state = 2256, // enum (unnamed enum at src/arcade/arcade.h:133:5)
  static_count = 2260, // uint32_t
  version = 2264, // uint32_t
  indexed_count = 2268, // uint32_t
  scanned = 2272, // uint32_t
  drift = 2276, // float
  read_epoch = 2280, // uint32_t
  read_frame = 2284, // uint32_t
  read_count = 2288, // uint32_t
  gathering = 2292, // uint32_t
  gathered_count = 2296, // uint32_t
  SIZE = 2300,
}

export const enum tl_hash_entry {
  box = 0, // tl_box
  column = 16, // int32_t
  row = 20, // int32_t
  links = 24, // tl_hash_links[2]
  level = 40, // uint8_t
  is_present = 41, // bool
  SIZE = 44,
}

export const enum tl_hash_level {
  bounds = 0, // tl_box
  largest_size = 16, // tl_xy
  cells_per_pixel = 32, // double
  first = 40, // uint32_t
  count = 44, // uint32_t
  SIZE = 48,
}

export const enum tl_hash_links {
  previous = 0, // uint32_t
  next = 4, // uint32_t
  SIZE = 8,
}

export const enum tl_hit {
  order = 0, // double
  time = 8, // double
  normal = 16, // tl_xy
  side = 32, // uint32_t
  oblique = 36, // bool
  SIZE = 40,
}

export const enum tl_horizon {
  sides = 0, // tl_sector_list[4]
  merged = 48, // tl_sector_list
  points = 60, // tl_xy *
  point_count = 64, // uint32_t
  point_capacity = 68, // uint32_t
  failed = 72, // bool
  SIZE = 76,
}

export const enum tl_id_list {
  ids = 0, // uint32_t *
  count = 4, // uint32_t
  capacity = 8, // uint32_t
  SIZE = 12,
}

export const enum tl_internal_global {
  address = 0, // void *
  size = 4, // size_t
  SIZE = 8,
}

export const enum tl_internal_native {
  name = 0, // const char *
  body = 4, // double (*)(void *)
  SIZE = 8,
}

export const enum tl_interval {
  period = 0, // double
  rest = 8, // double
  SIZE = 16,
}

export const enum tl_invocation {
  fiber = 0, // tl_fiber
  manager = 44, // struct tl_coroutines *
  arguments = 48, // tl_argument *
  argument_count = 52, // uint32_t
  belongings = 56, // struct tl_belongings *
  SIZE = 60,
}

export const enum tl_job {
  call = 0, // tl_invocation
  report = 64, // tl_job_report
  budget = 104, // tl_budget *
  arguments = 112, // tl_argument[]
  SIZE = 112,
}

export const enum tl_job_report {
  done = 0, // double
  total = 8, // double
  value = 16, // double
  state = 24, // uint32_t
  kind = 28, // uint32_t
  bytes = 32, // uint32_t
  elements = 36, // void *
  SIZE = 40,
}

export const enum tl_lane {
  speed = 0, // double
  kind = 8, // uint8_t
  directions = 9, // uint8_t
  sorts = 10, // uint8_t
  exit_count = 11, // uint8_t
  exit_directions = 12, // uint8_t[16]
  exit_speeds = 32, // double[16]
  SIZE = 160,
}

export const enum tl_lane_cell {
  map = 0, // uint32_t
  column = 4, // int32_t
  row = 8, // int32_t
  SIZE = 12,
}

export const enum tl_lane_def {
  exits = 0, // tl_vec2[16]
  exit_count = 256, // uint32_t
  sorts = 260, // bool
  SIZE = 264,
}

export const enum tl_lane_hit {
  position = 0, // double
  rider = 8, // uint32_t
  slot = 12, // uint32_t
  column = 16, // int32_t
  row = 20, // int32_t
  obstacle = 24, // uint8_t
  direction = 25, // uint8_t
  touches = 26, // bool
  SIZE = 32,
}

export const enum tl_lane_input {
  world = 0, // const tl_world *
  state = 4, // tl_lane_state *
  slots = 8, // const uint32_t *
  count = 12, // uint32_t
  dt = 16, // double
  resumes = 24, // bool
  SIZE = 32,
}

export const enum tl_lane_map {
  has_lanes = 0, // bool
  count = 4, // uint32_t
  lanes = 8, // tl_lane *
  SIZE = 12,
}

export const enum tl_lane_place {
  body = 0, // tl_body_id
  cell = 8, // tl_lane_cell
  waited = 20, // uint32_t
  entry = 24, // uint8_t
  exit = 25, // uint8_t
  choice = 26, // uint8_t
  intake_speed = 32, // double
  SIZE = 40,
}

export const enum tl_lane_run {
  input = 0, // tl_lane_input
  failed = 32, // bool
  riders = 36, // tl_rider *
  rider_count = 40, // uint32_t
  rider_capacity = 44, // uint32_t
  top_speed = 48, // double
  times_left = 56, // double *
  time_capacity = 60, // uint32_t
  others = 64, // tl_id_list
  areas = 76, // tl_box *
  roles = 80, // uint8_t *
  first_neighbours = 84, // uint32_t *
  area_capacity = 88, // uint32_t
  neighbours = 92, // tl_id_list
  grid = 104, // tl_grid
  has_conflicts = 2336, // bool
  tiles = 2344, // tl_near_tiles
  read = 2400, // tl_lane
  read_collider = 2560, // uint32_t
  found = 2564, // tl_id_list
  stack = 2576, // tl_id_list
  released = 2588, // tl_id_list
  nodes = 2600, // tl_wait_node *
  waiters = 2604, // struct tl_turn *
  node_capacity = 2608, // uint32_t
  waiter_capacity = 2612, // uint32_t
  SIZE = 2616,
}

export const enum tl_lane_state {
  places = 0, // tl_lane_place *
  turns = 4, // tl_splitter_turn *
  maps = 8, // tl_lane_map *
  place_count = 12, // uint32_t
  turn_count = 16, // uint32_t
  map_count = 20, // uint32_t
  place_capacity = 24, // uint32_t
  turn_capacity = 28, // uint32_t
  map_capacity = 32, // uint32_t
  place_indices = 36, // uint32_t *
  index_capacity = 40, // uint32_t
  SIZE = 44,
}

export const enum tl_lanes_stage {
  state = 0, // tl_lane_state
  run = 48, // tl_lane_run
  unsorted = 2664, // tl_unsorted_body *
  unsorted_count = 2668, // uint32_t
  unsorted_capacity = 2672, // uint32_t
  has_idle_riders = 2676, // bool
  solved = 2680, // tl_id_list
  SIZE = 2696,
}

export const enum tl_lender {
  items = 0, // uintptr_t *
  returned = 4, // uintptr_t *
  count = 8, // uint32_t
  capacity = 12, // uint32_t
  used = 16, // uint32_t
  returned_count = 20, // uint32_t
  SIZE = 24,
}

export const enum tl_lift {
  distance = 0, // double
  velocity = 8, // double
  contacts = 16, // uint32_t
  SIZE = 24,
}

export const enum tl_map {
  grid = 0, // tl_cost_grid
  distances = 16, // double *
  max_distance = 24, // double
  diagonal_cost = 32, // double
  blocked_ends = 40, // bool
  SIZE = 48,
}

export const enum tl_mark {
  bytes = 0, // uint8_t *
  size = 4, // uint32_t
  capacity = 8, // uint32_t
  spans = 12, // tl_spans
  SIZE = 28,
}

export const enum tl_member {
  group = 0, // uint32_t
  rank = 4, // uint32_t
  next = 8, // uint32_t
  SIZE = 12,
}

export const enum tl_near_tile {
  solid = 0, // tl_solid_tile
  touches = 96, // bool
  is_fresh = 97, // bool
  SIZE = 104,
}

export const enum tl_near_tiles {
  tiles = 0, // tl_near_tile *
  count = 4, // uint32_t
  capacity = 8, // uint32_t
  least_belt = 16, // tl_xy
  greatest_belt = 32, // tl_xy
  is_cut_short = 48, // bool
  SIZE = 56,
}

export const enum tl_neighbour {
  distance = 0, // double
  body = 8, // tl_body_id
  map = 16, // tl_tilemap_id
  cell = 24, // tl_cell
  SIZE = 32,
}

export const enum tl_notice {
  kind = 0, // uint32_t
  slot = 4, // uint32_t
  number = 8, // int32_t
  steps = 12, // uint32_t
  value = 16, // double
  SIZE = 24,
}

export const enum tl_obstacle_view {
  shape = 0, // tl_shape
  from = 40, // tl_xy
  contact = 56, // tl_contact
  sides = 144, // uint32_t
  verdict = 148, // uint32_t
  other = 152, // uint32_t
  is_unasked = 156, // bool
  is_movable = 157, // bool
  is_round = 158, // bool
  outline = 160, // const tl_outline *
  SIZE = 168,
}

export const enum tl_outer_round {
  round = 0, // tl_round
  pass = 48, // tl_pass
  SIZE = 80,
}

export const enum tl_outline {
  low = 0, // tl_xy
  high = 16, // tl_xy
  pieces = 32, // tl_piece *
  edges = 36, // tl_edge *
  points = 40, // tl_xy *
  counts = 44, // uint32_t *
  piece_count = 48, // uint32_t
  edge_count = 52, // uint32_t
  point_count = 56, // uint32_t
  polygon_count = 60, // uint32_t
  piece_capacity = 64, // uint32_t
  edge_capacity = 68, // uint32_t
  SIZE = 72,
}

export const enum tl_pace {
  last_reading = 0, // double
  stride = 8, // uint32_t
  max_stride = 12, // uint32_t
  SIZE = 16,
}

export const enum tl_pair_match {
  collider = 0, // uint32_t
  is_in_order = 4, // bool
  verdict = 8, // uint32_t
  sides = 12, // uint32_t
  SIZE = 16,
}

export const enum tl_pass {
  first_collider = 0, // uint32_t
  end_collider = 4, // uint32_t
  collider = 8, // uint32_t
  rank = 12, // uint32_t
  body = 16, // uint32_t
  first_candidate = 20, // uint32_t
  next_candidate = 24, // uint32_t
  listed_epoch = 28, // uint32_t
  SIZE = 32,
}

export const enum tl_path {
  cells = 0, // tl_grid_point *
  length = 4, // size_t
  cost = 8, // double
  SIZE = 16,
}

export const enum tl_path_def {
  from = 0, // tl_grid_point
  goals = 8, // const tl_grid_point *
  goal_count = 12, // size_t
  within = 16, // int32_t
  diagonal_cost = 24, // double
  blocked_ends = 32, // bool
  SIZE = 40,
}

export const enum tl_piece {
  offset = 0, // tl_xy
  size = 16, // tl_xy
  edges = 32, // const tl_edge *
  edge_count = 36, // uint32_t
  SIZE = 40,
}

export const enum tl_polygons {
  points = 0, // const tl_vec2 *
  counts = 4, // const uint32_t *
  count = 8, // uint32_t
  SIZE = 12,
}

export const enum tl_query {
  world = 0, // const tl_world *
  mask = 4, // uint32_t
  viewer = 8, // uint32_t
  first_collider = 12, // uint32_t
  end_collider = 16, // uint32_t
  mover = 24, // tl_shape
  SIZE = 64,
}

export const enum tl_query_index {
  scan_count = 0, // uint32_t
  has_grid = 4, // bool
  grid = 8, // tl_grid
  boxes = 2240, // tl_box *
  roles = 2244, // uint8_t *
  slots = 2248, // uint32_t *
  capacity = 2252, // uint32_t
  changed = 2256, // tl_spatial_hash
  found = 3824, // tl_id_list
  neighbours = 3836, // tl_neighbour *
  neighbour_count = 3840, // uint32_t
  neighbour_capacity = 3844, // uint32_t
  horizon = 3848, // tl_horizon
  SIZE = 3928,
}

export const enum tl_ray_hit {
  body = 0, // tl_body_id
  map = 8, // tl_tilemap_id
  cell = 16, // tl_cell
  point = 24, // tl_vec2
  normal = 40, // tl_vec2
  fraction = 56, // double
  SIZE = 64,
}

export const enum tl_rect {
  x = 0, // double
  y = 8, // double
  width = 16, // double
  height = 24, // double
  SIZE = 32,
}

export const enum tl_ref {
  id = 0, // double
  SIZE = 8,
}

export const enum tl_rider {
  position = 0, // tl_xy
  size = 16, // tl_xy
  centred = 32, // tl_xy
  tile_size = 48, // tl_xy
  time = 64, // double
  range = 72, // double
  speed = 80, // double
  radius = 88, // double
  place = 96, // tl_lane_place
  kind = 136, // uint8_t
  heading = 137, // uint8_t
  halt = 138, // uint8_t
  tries = 139, // uint8_t
  is_plain_box = 140, // bool
  is_stacked = 141, // bool
  is_clear = 142, // bool
  is_admitted = 143, // bool
  is_centring = 144, // bool
  slides = 145, // bool
  category = 148, // uint32_t
  mask = 152, // uint32_t
  leader = 156, // uint32_t
  first_follower = 160, // uint32_t
  next_follower = 164, // uint32_t
  hit = 168, // tl_lane_hit
  SIZE = 200,
}

export const enum tl_round {
  number = 0, // uint32_t
  kind = 4, // uint32_t
  is_deferring = 8, // uint32_t
  has_resolved = 12, // uint32_t
  hits = 16, // uint32_t
  first_collider = 20, // uint32_t
  first_suspect = 24, // uint32_t
  next_suspect = 28, // uint32_t
  first_taken = 32, // uint32_t
  first_report = 36, // uint32_t
  dt = 40, // double
  SIZE = 48,
}

export const enum tl_routine {
  call = 0, // tl_invocation
  slot = 60, // uint32_t
  generation = 64, // uint32_t
  steps = 68, // uint32_t
  size = 72, // uint16_t
  error = 76, // tl_error
  name = 80, // const char *
  arguments = 88, // tl_argument[]
  SIZE = 88,
}

export const enum tl_run_list {
  keys = 0, // tl_key *
  sorted = 4, // uint32_t
  count = 8, // uint32_t
  capacity = 12, // uint32_t
  holes = 16, // uint32_t
  SIZE = 20,
}

export const enum tl_saved_body {
  flags = 0, // uint32_t
  category = 4, // uint32_t
  mask = 8, // uint32_t
  generation = 12, // uint32_t
  blocked = 16, // uint32_t
  solver_flags = 20, // uint32_t
  next_solver_flags = 24, // uint32_t
  next_free = 28, // uint32_t
  position = 32, // tl_xy
  anchor = 48, // tl_xy
  previous = 64, // tl_xy
  size = 80, // tl_xy
  velocity = 96, // tl_xy
  support_velocity = 112, // tl_xy
  written = 128, // tl_xy
  move = 144, // tl_xy
  acceleration = 160, // tl_xy
  drag = 176, // tl_xy
  max_velocity = 192, // tl_xy
  bounce = 208, // tl_xy
  surface_velocity = 224, // tl_xy
  mass = 240, // double
  gravity_scale = 248, // double
  softness = 256, // double
  core_position = 264, // tl_xy
  core_size = 280, // tl_xy
  SIZE = 296,
}

export const enum tl_saved_extra {
  kind = 0, // uint32_t
  slot = 4, // uint32_t
  number = 8, // uint32_t
  polygon_count = 12, // uint32_t
  SIZE = 16,
}

export const enum tl_saved_head {
  magic = 0, // uint32_t
  version = 4, // uint32_t
  gravity = 8, // tl_xy
  bounds_min = 24, // tl_xy
  bounds_max = 40, // tl_xy
  overlap_bias = 56, // double
  tile_bias = 64, // double
  bounds_sides = 72, // uint32_t
  phaser_rebound = 76, // uint32_t
  unspent_time = 80, // double
  slot_count = 88, // uint32_t
  first_free = 92, // uint32_t
  map_count = 96, // uint32_t
  last_generation = 100, // uint32_t
  last_dt = 104, // double
  SIZE = 112,
}

export const enum tl_saved_map {
  origin = 0, // tl_xy
  tile_size = 16, // tl_xy
  columns = 32, // uint32_t
  rows = 36, // uint32_t
  generation = 40, // uint32_t
  kind_count = 44, // uint32_t
  edited_first = 48, // int32_t[2]
  edited_last = 56, // int32_t[2]
  SIZE = 64,
}

export const enum tl_sector {
  start = 0, // double
  base = 8, // double
  slope = 16, // double
  SIZE = 24,
}

export const enum tl_sector_list {
  items = 0, // tl_sector *
  count = 4, // uint32_t
  capacity = 8, // uint32_t
  SIZE = 12,
}

export const enum tl_shape {
  position = 0, // tl_xy
  size = 16, // tl_xy
  radius = 32, // double
  SIZE = 40,
}

export const enum tl_sleep_queue {
  now = 0, // double
  lost = 8, // double
  slots = 16, // uint32_t *
  count = 20, // uint32_t
  capacity = 24, // uint32_t
  SIZE = 32,
}

export const enum tl_solid {
  box = 0, // tl_shape
  piece = 40, // const tl_piece *
  SIZE = 48,
}

export const enum tl_solid_tile {
  start = 0, // tl_xy
  goal = 16, // tl_xy
  size = 32, // tl_xy
  belt = 48, // tl_xy
  sides = 64, // uint32_t
  given_side = 68, // uint32_t
  map = 72, // uint32_t
  column = 76, // int32_t
  row = 80, // int32_t
  outline = 84, // const tl_outline *
  is_round = 88, // bool
  SIZE = 96,
}

export const enum tl_source_search {
  query = 0, // const tl_query *
  maps = 4, // const tl_id_list *
  next = 8, // uint32_t
  colliders = 12, // tl_collider_walk
  SIZE = 36,
}

export const enum tl_span {
  block = 0, // void *
  offset = 4, // uint32_t
  size = 8, // uint32_t
  kind = 12, // uint32_t
  SIZE = 16,
}

export const enum tl_spans {
  items = 0, // tl_span *
  count = 4, // uint32_t
  capacity = 8, // uint32_t
  has_failed = 12, // bool
  SIZE = 16,
}

export const enum tl_spatial_hash {
  count = 0, // uint32_t
  version = 4, // uint32_t
  entries = 8, // tl_hash_entry *
  buckets = 12, // uint32_t *
  entry_capacity = 16, // uint32_t
  bucket_count = 20, // uint32_t
  used_levels = 24, // uint32_t
  levels = 32, // tl_hash_level[32]
  SIZE = 1568,
}

export const enum tl_splitter_turn {
  cell = 0, // tl_lane_cell
  exit = 12, // uint32_t
  SIZE = 16,
}

export const enum tl_stop_effect {
  side = 0, // uint32_t
  contacts = 4, // uint32_t
  position = 8, // double
  obstacle_velocity = 16, // double
  slide = 24, // double
  is_lift = 32, // bool
  support = 36, // uint32_t
  SIZE = 40,
}

export const enum tl_store {
  sizes = 0, // tl_lender[109]
  adopted = 2616, // uintptr_t *
  adopted_count = 2620, // uint32_t
  SIZE = 2624,
}

export const enum tl_surroundings {
  area = 0, // tl_box
  version = 16, // uint32_t
  count = 20, // uint32_t
  slots = 24, // uint32_t[10]
  SIZE = 64,
}

export const enum tl_target {
  box = 0, // tl_shape
  outline = 40, // const tl_outline *
  sides = 44, // uint32_t
  is_square = 48, // bool
  body = 52, // tl_body_id
  map = 60, // tl_tilemap_id
  cell = 68, // tl_cell
  SIZE = 80,
}

export const enum tl_target_search {
  low = 0, // tl_xy
  high = 16, // tl_xy
  bodies = 32, // tl_id_list *
  next_body = 36, // uint32_t
  end_body = 40, // uint32_t
  kinds = 44, // uint32_t
  sources = 48, // tl_source_search
  source = 88, // tl_tile_source
  range = 160, // tl_tile_range
  column = 176, // int32_t
  row = 180, // int32_t
  SIZE = 184,
}

export const enum tl_task {
  priority = 0, // double
  ticket = 8, // uint64_t
  credit = 16, // double
  position = 24, // uint32_t
  tag = 28, // uint32_t
  SIZE = 32,
}

export const enum tl_tasks {
  budget = 0, // tl_budget
  steps = 40, // tl_pace
  tick_budget = 56, // double
  tick_deadline = 64, // double
  next_ticket = 72, // uint64_t
  heap = 80, // tl_task **
  count = 84, // uint32_t
  capacity = 88, // uint32_t
  running = 92, // tl_task *
  is_fair = 96, // bool
  SIZE = 104,
}

export const enum tl_tether {
  tie = 0, // tl_fn *
  untie = 4, // tl_fn *
  SIZE = 8,
}

export const enum tl_tick_time {
  delta = 0, // double
  time_scale = 8, // double
  SIZE = 16,
}

export const enum tl_tile_details {
  size = 0, // tl_xy
  belt = 16, // tl_xy
  outline = 32, // const tl_outline *
  SIZE = 40,
}

export const enum tl_tile_kind {
  blocks = 0, // uint32_t
  touches = 4, // uint32_t
  carries = 8, // uint32_t
  solid_sides = 12, // uint32_t
  belt = 16, // tl_vec2
  SIZE = 32,
}

export const enum tl_tile_layer {
  origin = 0, // tl_xy
  column_step = 16, // tl_xy
  row_step = 32, // tl_xy
  odd_column_shift = 48, // tl_xy
  odd_row_shift = 64, // tl_xy
  largest_tile = 80, // tl_xy
  columns = 96, // uint32_t
  rows = 100, // uint32_t
  is_orthogonal = 104, // uint32_t
  has_shapes = 108, // uint32_t
  overhang = 112, // tl_xy
  starts = 128, // tl_xy[2]
  outlines = 160, // tl_outline **
  outline_count = 164, // uint32_t
  outline_capacity = 168, // uint32_t
  SIZE = 176,
}

export const enum tl_tile_range {
  first = 0, // int32_t[2]
  last = 8, // int32_t[2]
  SIZE = 16,
}

export const enum tl_tile_source {
  map = 0, // const tl_tilemap *
  layer = 4, // const tl_tile_layer *
  collider = 8, // uint32_t
  id = 12, // tl_tilemap_id
  origin = 24, // tl_xy
  tile_size = 40, // tl_xy
  counts = 56, // uint32_t[2]
  is_grid = 64, // bool
  SIZE = 72,
}

export const enum tl_tilemap {
  origin = 0, // tl_xy
  tile_size = 16, // tl_xy
  columns = 32, // uint32_t
  rows = 36, // uint32_t
  generation = 40, // uint32_t
  kind_count = 44, // uint32_t
  edited = 48, // tl_tile_range
  tiles = 64, // uint16_t *
  kinds = 68, // tl_tile_kind *
  shapes = 72, // tl_outline **
  shape_count = 76, // uint32_t
  overhang = 80, // tl_xy
  band_edits = 96, // uint32_t[64]
  SIZE = 352,
}

export const enum tl_tilemap_def {
  x = 0, // double
  y = 8, // double
  tile_width = 16, // double
  tile_height = 24, // double
  columns = 32, // uint32_t
  rows = 36, // uint32_t
  tiles = 40, // const uint16_t *
  SIZE = 48,
}

export const enum tl_tilemap_id {
  slot = 0, // uint32_t
  generation = 4, // uint32_t
  SIZE = 8,
}

export const enum tl_turn {
  delay = 0, // double
  order = 8, // uint64_t
  item = 16, // uint32_t
  SIZE = 24,
}

export const enum tl_turn_queue {
  time = 0, // double
  last_order = 8, // double
  delays = 16, // double *
  orders = 20, // double *
  items = 24, // uint32_t *
  places = 28, // uint32_t *
  count = 32, // uint32_t
  capacity = 36, // uint32_t
  is_exact = 40, // uint32_t
  SIZE = 48,
}

export const enum tl_unsorted_body {
  body = 0, // tl_body_id
  map = 8, // tl_tilemap_id
  column = 16, // uint32_t
  row = 20, // uint32_t
  SIZE = 24,
}

export const enum tl_vec2 {
  x = 0, // double
  y = 8, // double
  SIZE = 16,
}

export const enum tl_verdict_key {
  collider = 0, // uint32_t
  body = 4, // uint32_t
  other = 8, // uint32_t
  SIZE = 12,
}

export const enum tl_verdicts {
  entries = 0, // struct tl_verdict *
  count = 4, // uint32_t
  capacity = 8, // uint32_t
  all_bits = 12, // uint32_t
  SIZE = 16,
}

export const enum tl_wait_node {
  blockers = 0, // uint32_t[4]
  next_edge = 16, // uint8_t
  mark = 17, // uint8_t
  forced_directions = 18, // uint8_t
  SIZE = 20,
}

export const enum tl_walking {
  max_slope = 0, // double
  step_height = 8, // double
  corner_correction = 16, // double
  sticks_to_slopes = 24, // bool
  SIZE = 32,
}

export const enum tl_watch {
  body = 0, // tl_body_id
  sides = 8, // uint32_t
  has_collided = 12, // bool
  collision = 16, // tl_event
  next = 48, // struct tl_watch *
  owner = 52, // struct tl_watches *
  SIZE = 56,
}

export const enum tl_watches {
  by_slot = 0, // tl_watch **
  capacity = 4, // uint32_t
  count = 8, // uint32_t
  SIZE = 12,
}

export const enum tl_world {
  settings = 0, // tl_world_settings
  last_dt = 72, // double
  unspent_time = 80, // double
  last_generation = 88, // uint32_t
  last_serial = 92, // uint32_t
  bodies = 96, // tl_body *
  slot_count = 100, // uint32_t
  body_capacity = 104, // uint32_t
  first_free = 108, // uint32_t
  maps = 112, // tl_tilemap *
  map_count = 116, // uint32_t
  map_capacity = 120, // uint32_t
  lanes = 124, // struct tl_lanes_stage *
  filter = 128, // struct tl_filter *
  events = 132, // tl_event *
  event_count = 136, // uint32_t
  event_capacity = 140, // uint32_t
  recorded_events = 144, // uint32_t
  highest_generation = 148, // uint32_t
  tile_edits = 152, // uint32_t
  restore_count = 156, // uint32_t
  watches = 160, // tl_watches
  body_index = 172, // struct tl_body_index *
  map_index = 176, // struct tl_map_index *
  query_index = 180, // struct tl_query_index *
  has_tile_shapes = 184, // bool
  has_polygons = 185, // bool
  has_aids = 186, // bool
  step_scratch = 188, // struct tl_step_scratch *
  follow_up = 192, // struct tl_follow_up *
  SIZE = 200,
}

export const enum tl_world_def {
  gravity = 0, // tl_vec2
  bounds = 16, // tl_rect
  bounds_sides = 48, // uint32_t
  SIZE = 56,
}

export const enum tl_world_settings {
  gravity = 0, // tl_xy
  bounds_min = 16, // tl_xy
  bounds_max = 32, // tl_xy
  overlap_bias = 48, // double
  tile_bias = 56, // double
  bounds_sides = 64, // uint32_t
  phaser_rebound = 68, // uint32_t
  SIZE = 72,
}
