// Written from the C by `npm run module`. Do not edit. Stamp: 4a0e70ed1920291e

/** A pointer is an address in bytes. Every 32-bit result arrives signed. */
export interface Exports {
  allocate_for(owner: number, bytes: number): number;
  allocation_count(): number;
  arcade_add_body(arcade: number): number;
  arcade_add_link(arcade: number, flags: number, first: number, second: number, collider: number, category: number, mask: number): void;
  arcade_add_set(arcade: number, count: number): number;
  arcade_answer(arcade: number, report: number, is_solid: boolean | number): void;
  arcade_clear_links(arcade: number, kept_sets: number): void;
  arcade_configure(arcade: number, slot: number, options: number): void;
  arcade_confirm(arcade: number, report: number): 0 | 1;
  arcade_create(): number;
  arcade_destroy(arcade: number): void;
  arcade_drop_link(arcade: number): void;
  arcade_edit(arcade: number, slot: number): void;
  arcade_forget(arcade: number): void;
  arcade_holds(arcade: number, report: number, first: number): 0 | 1;
  arcade_idle(arcade: number): void;
  arcade_integrate(arcade: number, how: number): void;
  arcade_list(arcade: number, link: number, listing: number): void;
  arcade_list_awake(arcade: number): number;
  arcade_place(arcade: number, slot: number): void;
  arcade_pop_reports(arcade: number, first: number): 0 | 1;
  arcade_remove_body(arcade: number, slot: number): void;
  arcade_solve(arcade: number, scope: number): 0 | 1;
  arcade_solve_pair(arcade: number, report: number): 0 | 1;
  arcade_stage_set(arcade: number, count: number): number;
  arcade_use_map(arcade: number, map: number): number;
  body_create(world: number, x: number, y: number): number;
  body_destroy(world: number, slot: number, generation: number): number;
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
  free(block: number): void;
  job_create(native: number, stack_size: number, count: number): number;
  job_destroy(job: number): number;
  job_report(job: number): number;
  job_step(job: number, tasks: number): number;
  malloc(size: number): number;
  map_near_costs(): number;
  map_near_distances(): number;
  map_steps(moves: number, diagonal_cost: number, is_away: boolean | number): number;
  memory_fix(spare: number): void;
  memory_in_use(): number;
  memory_unfix(): void;
  physics_result(): number;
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
  tilemap_create(world: number, x: number, y: number, tile_width: number, tile_height: number, columns: number, rows: number): number;
  tilemap_destroy(world: number, slot: number, generation: number): number;
  tilemap_set_kind(world: number, slot: number, generation: number, number: number, blocks: number, touches: number, carries: number, solid_sides: number, belt_x: number, belt_y: number): number;
  tilemap_set_tile(world: number, slot: number, generation: number, column: number, row: number, number: number): number;
  turns_create(exact: boolean | number): number;
  turns_destroy(queue: number): void;
  turns_remove_at(queue: number, index: number): void;
  turns_reserve(queue: number, count: number): number;
  turns_step(queue: number, item: number, delay: number, pops: boolean | number): number;
  turns_track_places(queue: number): number;
  world_cast_ray(world: number, from_x: number, from_y: number, to_x: number, to_y: number, mask: number): 0 | 1;
  world_create(): number;
  world_destroy(world: number): void;
  world_empty(world: number): void;
  world_follow_up(world: number): number;
  world_hash(world: number): bigint;
  world_query(world: number, map: number, x: number, y: number, width: number, height: number, radius: number, mask: number, out: number, capacity: number): number;
  world_restore(world: number, bytes: number, size: number): number;
  world_snapshot(world: number, out_bytes: number, capacity: number): number;
  world_step(world: number, dt: number): number;
  world_wake(world: number): void;
}

export const TL_AFTER_LINKS = 2147483647;
export const TL_ALL_CATEGORIES = 4294967295;
export const TL_ALL_SIDES = 15;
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
export const TL_BEFORE_LINKS = -1;
export const TL_BLOCKED_AT = 4;
export const TL_BODY_BOUNDED = 1024;
export const TL_BODY_BOUNDS_BOUNCE = 4096;
export const TL_BODY_CARRIES_WRITES = 262144;
export const TL_BODY_CIRCLE = 128;
export const TL_BODY_DAMPING = 32768;
export const TL_BODY_DIRECT = 131072;
export const TL_BODY_ENABLED = 16;
export const TL_BODY_INERT = 65536;
export const TL_BODY_KINEMATIC = 32;
export const TL_BODY_NEW = 1048576;
export const TL_BODY_NO_DRAG = 16384;
export const TL_BODY_NO_GRAVITY = 8192;
export const TL_BODY_OWN_BOUNDS = 2048;
export const TL_BODY_PLACED = 524288;
export const TL_BODY_SENSOR = 256;
export const TL_BODY_STATIC = 64;
export const TL_BODY_UNPUSHABLE = 512;
export const TL_CELL_ASKS = 32;
export const TL_CELL_BELT = 128;
export const TL_CELL_FACES_AT = 8;
export const TL_CELL_LISTED = 16;
export const TL_CELL_WATCHED = 64;
export const TL_CLOCK_COUNT = 6;
export const TL_CLOCK_FRAMES = 5;
export const TL_CLOCK_REALTIME = 4;
export const TL_CLUNG_AT = 26;
export const TL_DEEPEST_NESTED_START = 256;
export const TL_DYNAMIC = 0;
export const TL_EMBEDDED = 16777216;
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
export const TL_GONE = 33554432;
export const TL_GRID_ABSENT = 2;
export const TL_GRID_ACTIVE = 0;
export const TL_GRID_LAYERS = 32;
export const TL_GRID_PASSIVE = 1;
export const TL_INTERNAL_BOOL = 2;
export const TL_INTERNAL_KIND_BITS = 3;
export const TL_INTERNAL_NUMBER = 1;
export const TL_INTERNAL_REF = 4;
export const TL_INTERNAL_STRING = 3;
export const TL_JOB_OUT_OF_TIME = 1;
export const TL_JOB_RETURNED = 2;
export const TL_JOB_YIELDED = 0;
export const TL_KEPT_AT = 12;
export const TL_KEY_GENERATOR = 9223372036854776000;
export const TL_KINEMATIC = 1;
export const TL_LATE_AT = 16;
export const TL_LINK_ASKS = 8;
export const TL_LINK_ONCE = 32;
export const TL_LINK_OVERLAP = 2;
export const TL_LINK_REPORTS = 16;
export const TL_LINK_RULED = 64;
export const TL_LINK_SOLID = 1;
export const TL_LINK_TILES = 4;
export const TL_LIST_ALL = 3;
export const TL_LIST_CUSTOM = 4;
export const TL_LIST_EARLY = 1;
export const TL_LIST_INSIDE = 6;
export const TL_LIST_LATE = 2;
export const TL_LIST_NEARBY = 7;
export const TL_LIST_QUESTIONS = 0;
export const TL_LIST_SWEPT = 5;
export const TL_MAX_ARGUMENTS = 32;
export const TL_MAX_BODIES = 2097152;
export const TL_MAX_CHECKPOINT_STRIDE = 64;
export const TL_MAX_COROUTINES = 1048576;
export const TL_MAX_GRID_SIDE = 8192;
export const TL_MAX_STEP_STRIDE = 16;
export const TL_MAX_TILES = 67108864;
export const TL_MAX_TILE_KINDS = 65536;
export const TL_MAX_TURNS = 4194304;
export const TL_MAX_UNREAD_SIGNALS = 65536;
export const TL_MEMORY_ASLEEP = 32768;
export const TL_MEMORY_CARRIED = 8192;
export const TL_MEMORY_CLING_SHIFT = 8;
export const TL_MEMORY_DROWSY = 16384;
export const TL_MEMORY_FRESH = 64;
export const TL_MEMORY_LIFTED = 4096;
export const TL_MEMORY_SLEEP = 49152;
export const TL_MEMORY_STAYS_FRESH = 128;
export const TL_MEMORY_STUCK = 16;
export const TL_MEMORY_TANGLED = 32;
export const TL_MEMORY_TRAPPED = 63;
export const TL_MORE_STEPS = 4;
export const TL_MOVES_EIGHT = 1;
export const TL_MOVES_EIGHT_CUTTING = 2;
export const TL_MOVES_FOUR = 0;
export const TL_NONE = 4294967295;
export const TL_NOTICE_DUE = 3;
export const TL_NOTICE_ERROR = 2;
export const TL_NOTICE_FAILED = 6;
export const TL_NOTICE_MESSAGE = 0;
export const TL_NOTICE_RETURNED = 4;
export const TL_NOTICE_STEP = 1;
export const TL_NOTICE_STOPPED = 5;
export const TL_NOT_TICKING = 4;
export const TL_NO_SLOT = 4294967295;
export const TL_NO_TURN = 4294967295;
export const TL_OBSTACLE_BODY = 0;
export const TL_OBSTACLE_BOUNDS = 2;
export const TL_OBSTACLE_TILE = 1;
export const TL_OK = 0;
export const TL_OPTION_CUSTOM = 50331648;
export const TL_OPTION_CUSTOM_X = 16777216;
export const TL_OPTION_CUSTOM_Y = 33554432;
export const TL_OPTION_LISTED = 4194304;
export const TL_OPTION_MEETS_NOTHING = 8388608;
export const TL_OPTION_NO_ROTATION = 536870912;
export const TL_OPTION_ON_BOUNDS = 268435456;
export const TL_OPTION_ON_COLLIDE = 67108864;
export const TL_OPTION_ON_OVERLAP = 134217728;
export const TL_OPTION_SURFACE = 2097152;
export const TL_OPTION_SYNC_BOUNDS = 1048576;
export const TL_PAGE_BYTES = 65536;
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
export const TL_REPORT_BOUNDS = 5;
export const TL_REPORT_CRUSH = 6;
export const TL_REPORT_DROPPED = 7;
export const TL_REPORT_MEETING = 3;
export const TL_REPORT_OVERLAP = 1;
export const TL_REPORT_QUESTION = 0;
export const TL_REPORT_STOP = 2;
export const TL_REPORT_TOUCH = 4;
export const TL_RESETS_FLAGS = 2;
export const TL_SCOPE_BY_HAND = 3;
export const TL_SCOPE_LATE_WRITES = 2;
export const TL_SCOPE_STEP = 0;
export const TL_SCOPE_WRITES = 1;
export const TL_SIDE_DOWN = 8;
export const TL_SIDE_LEFT = 1;
export const TL_SIDE_RIGHT = 2;
export const TL_SIDE_UP = 4;
export const TL_SLOT_BITS = 24;
export const TL_SLOT_MASK = 16777215;
export const TL_STACK_DEFAULT = 8192;
export const TL_STACK_MAX = 16777216;
export const TL_STARTS_FRAME = 1;
export const TL_STATIC = 2;
export const TL_TILE_FRESH = 32;
export const TL_TILE_TOUCHES = 16;
export const TL_TIME_TOLERANCE = 1e-9;
export const TL_TOUCHING_AT = 0;
export const TL_UNWIND_BYTES = 65536;
export const TL_WAS_TOUCHING_AT = 8;
export const TL_X = 0;
export const TL_Y = 1;

// The offset of each field, and the size of each struct, in bytes.

export const enum tl_arcade_link {
  flags = 0, // uint32_t
  first = 4, // uint32_t
  second = 8, // uint32_t
  collider = 12, // uint32_t
  category = 16, // uint32_t
  mask = 20, // uint32_t
  next_end = 24, // uint32_t[2]
  SIZE = 32,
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
  has_refs = 20, // bool
  SIZE = 32,
}

export const enum tl_block {
  next = 0, // struct tl_block *
  previous = 4, // struct tl_block *
  SIZE = 16,
}

export const enum tl_body {
  position = 0, // tl_xy
  anchor = 16, // tl_xy
  size = 32, // tl_xy
  velocity = 48, // tl_xy
  flags = 64, // uint32_t
  category = 68, // uint32_t
  mask = 72, // uint32_t
  generation = 76, // uint32_t
  blocked = 80, // uint32_t
  memory = 84, // uint32_t
  outcome = 88, // uint32_t
  next_free = 92, // uint32_t
  support = 92, // uint32_t
  previous = 96, // tl_xy
  written = 112, // tl_xy
  move = 128, // tl_xy
  support_velocity = 144, // tl_xy
  acceleration = 160, // tl_xy
  drag = 176, // tl_xy
  max_velocity = 192, // tl_xy
  gravity = 208, // tl_xy
  gravity_scale = 224, // double
  max_speed = 232, // double
  bounce = 240, // tl_xy
  mass = 256, // double
  reserved = 264, // double
  slide = 272, // tl_xy
  friction = 288, // tl_xy
  surface_velocity = 304, // tl_xy
  bounds_bounce = 320, // tl_xy
  bounds_min = 336, // tl_xy
  bounds_max = 352, // tl_xy
  SIZE = 368,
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
  SIZE = 168,
}

export const enum tl_body_id {
  slot = 0, // uint32_t
  generation = 4, // uint32_t
  SIZE = 8,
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
  lists = 48, // tl_run_list[4]
  clocks = 128, // tl_sleep_queue[6]
  phase = 320, // uint32_t
  tick_number = 324, // uint32_t
  delta = 328, // double
  has_one_phase = 336, // bool
  first_order_of_frame = 344, // uint64_t
  held = 352, // uint32_t *
  held_count = 356, // uint32_t
  held_capacity = 360, // uint32_t
  notices = 364, // struct tl_notice *
  notices_taken = 368, // uint32_t
  notice_capacity = 372, // uint32_t
  has_urgent_notice = 376, // bool
  SIZE = 384,
}

export const enum tl_cost_grid {
  costs = 0, // const uint8_t *
  width = 4, // int32_t
  height = 8, // int32_t
  moves = 12, // tl_moves
  SIZE = 16,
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
  place = 44, // uint8_t
  clock = 45, // uint8_t
  is_stopping = 46, // bool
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

export const enum tl_fiber {
  body = 0, // double (*)(void *)
  arg = 4, // void *
  resumer = 8, // struct tl_fiber *
  deferred = 12, // struct tl_deferred_calls *
  stack = 16, // char *
  stack_pointer = 20, // char *
  saved = 24, // uint32_t *
  saved_words = 28, // uint16_t
  saved_capacity = 30, // uint16_t
  stack_log2 = 32, // uint8_t
  SIZE = 36,
}

export const enum tl_follow_up {
  events = 0, // tl_event *
  table = 4, // uint32_t *
  event_capacity = 8, // uint32_t
  table_capacity = 12, // uint32_t
  SIZE = 16,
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
  manager = 36, // struct tl_coroutines *
  arguments = 40, // tl_argument *
  argument_count = 44, // uint32_t
  belongings = 48, // struct tl_belongings *
  SIZE = 52,
}

export const enum tl_job {
  call = 0, // tl_invocation
  report = 56, // tl_job_report
  budget = 96, // tl_budget *
  arguments = 104, // tl_argument[]
  SIZE = 104,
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

export const enum tl_map {
  grid = 0, // tl_cost_grid
  distances = 16, // double *
  max_distance = 24, // double
  diagonal_cost = 32, // double
  blocked_ends = 40, // bool
  SIZE = 48,
}

export const enum tl_membership {
  slot = 0, // uint32_t
  set = 4, // uint32_t
  next = 8, // uint32_t
  SIZE = 12,
}

export const enum tl_motion {
  spin = 0, // double
  spin_gain = 8, // double
  speed = 16, // double
  overlap_r = 24, // double
  frame_start = 32, // tl_xy
  step_start = 48, // tl_xy
  delta = 64, // tl_xy
  heading = 80, // tl_xy
  origin = 96, // tl_xy
  last_stepped = 112, // tl_xy
  solid_maps = 128, // uint16_t
  entered_maps = 130, // uint16_t
  clear_maps = 132, // uint16_t
  starts_fresh = 134, // bool
  is_buried = 135, // bool
  spin_drag = 136, // double
  max_spin = 144, // double
  half_size = 152, // double[2]
  travel = 168, // tl_xy
  SIZE = 184,
}

export const enum tl_note {
  collider = 0, // uint32_t
  slot = 4, // uint32_t
  other = 8, // uint32_t
  state = 12, // uint32_t
  SIZE = 16,
}

export const enum tl_notice {
  kind = 0, // uint32_t
  slot = 4, // uint32_t
  number = 8, // int32_t
  steps = 12, // uint32_t
  value = 16, // double
  SIZE = 24,
}

export const enum tl_pace {
  last_reading = 0, // double
  stride = 8, // uint32_t
  max_stride = 12, // uint32_t
  SIZE = 16,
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

export const enum tl_picture {
  placement = 0, // double[14]
  turn = 112, // double
  last_turn = 120, // double
  SIZE = 128,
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
  id = 0, // uint64_t
  SIZE = 8,
}

export const enum tl_referee {
  belt = 0, // tl_xy
  dt = 16, // double
  world = 24, // tl_world *
  standings = 28, // tl_standing *
  motions = 32, // tl_motion *
  reports = 36, // tl_report *
  report_count = 40, // uint32_t
  failed = 44, // uint32_t
  carry_writes = 48, // uint32_t
  links = 52, // tl_arcade_link *
  has_called_back = 56, // uint32_t
  collider_links = 60, // uint32_t
  preferred_link = 64, // uint32_t
  cell_epoch = 68, // uint32_t
  pictures = 72, // tl_picture *
  awake = 76, // uint32_t *
  unsolved = 80, // tl_unsolved *
  island = 84, // uint32_t *
  asleep = 88, // uint32_t *
  loose = 92, // uint32_t *
  sets = 96, // tl_set *
  memberships = 100, // tl_membership *
  boxes = 104, // tl_box *
  roles = 108, // uint8_t *
  cells = 112, // tl_seen_tile *
  notes = 116, // tl_note *
  slot_capacity = 120, // uint32_t
  report_capacity = 124, // uint32_t
  link_capacity = 128, // uint32_t
  set_capacity = 132, // uint32_t
  membership_capacity = 136, // uint32_t
  box_capacity = 140, // uint32_t
  role_capacity = 144, // uint32_t
  cell_capacity = 148, // uint32_t
  note_capacity = 152, // uint32_t
  link_count = 156, // uint32_t
  set_count = 160, // uint32_t
  membership_count = 164, // uint32_t
  note_count = 168, // uint32_t
  island_count = 172, // uint32_t
  note_epoch = 176, // uint32_t
  visit = 180, // uint32_t
  awake_count = 184, // uint32_t
  loose_count = 188, // uint32_t
  loose_visits = 192, // uint32_t
  listed_slots = 196, // uint32_t
  static_count = 200, // uint32_t
  mover_count = 204, // uint32_t
  link_flags = 208, // uint32_t
  options = 212, // uint32_t
  only_tile_link = 216, // uint32_t
  lone_pair = 220, // const tl_report *
  has_guessed = 224, // bool
  is_stepping = 225, // bool
  is_unresolved = 226, // bool
  trusts_crowds = 227, // bool
  frame_time = 232, // double
  grid = 240, // tl_grid
  statics = 2472, // tl_grid
  SIZE = 4704,
}

export const enum tl_report {
  link = 0, // int32_t
  rank = 4, // uint32_t[2]
  slot = 12, // uint32_t[2]
  kind = 20, // uint8_t
  obstacle = 21, // uint8_t
  side = 22, // uint16_t
  depth = 24, // float
  SIZE = 28,
}

export const enum tl_routine {
  call = 0, // tl_invocation
  slot = 52, // uint32_t
  steps = 56, // uint32_t
  error = 64, // tl_error
  name = 68, // const char *
  arguments = 72, // tl_argument[]
  SIZE = 72,
}

export const enum tl_run_list {
  keys = 0, // tl_key *
  sorted = 4, // uint32_t
  count = 8, // uint32_t
  capacity = 12, // uint32_t
  holes = 16, // uint32_t
  SIZE = 20,
}

export const enum tl_seen_tile {
  view = 0, // uint32_t
  index = 4, // uint32_t
  epoch = 8, // uint32_t
  bits = 12, // uint32_t
  belt = 16, // tl_xy
  SIZE = 32,
}

export const enum tl_set {
  start = 0, // uint32_t
  count = 4, // uint32_t
  first_end = 8, // uint32_t
  end_count = 12, // uint32_t
  first_solid = 16, // uint32_t
  last_solid = 20, // uint32_t
  static_count = 24, // uint32_t
  partners = 28, // uint32_t
  is_crowd = 32, // bool
  SIZE = 36,
}

export const enum tl_sleep_queue {
  now = 0, // double
  lost = 8, // double
  slots = 16, // uint32_t *
  count = 20, // uint32_t
  capacity = 24, // uint32_t
  SIZE = 32,
}

export const enum tl_standing {
  options = 0, // uint32_t
  contacts = 4, // uint32_t
  first_membership = 8, // uint32_t
  crowd = 12, // uint32_t
  overlap = 16, // tl_xy
  SIZE = 32,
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

export const enum tl_tick_time {
  delta = 0, // double
  time_scale = 8, // double
  SIZE = 16,
}

export const enum tl_tile_kind {
  blocks = 0, // uint32_t
  touches = 4, // uint32_t
  carries = 8, // uint32_t
  solid_sides = 12, // uint32_t
  belt = 16, // tl_vec2
  SIZE = 32,
}

export const enum tl_tile_rule {
  belt = 0, // tl_xy
  flags = 16, // uint32_t
  SIZE = 24,
}

export const enum tl_tilemap {
  origin = 0, // tl_xy
  tile_size = 16, // tl_xy
  columns = 32, // uint32_t
  rows = 36, // uint32_t
  generation = 40, // uint32_t
  kind_count = 44, // uint32_t
  edited_first = 48, // int32_t[2]
  edited_last = 56, // int32_t[2]
  tiles = 64, // uint16_t *
  kinds = 68, // tl_tile_kind *
  SIZE = 72,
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

export const enum tl_unsolved {
  position = 0, // tl_xy
  velocity = 16, // tl_xy
  anchor = 32, // tl_xy
  unmoved = 48, // tl_xy
  move = 64, // tl_xy
  solved_velocity = 80, // tl_xy
  earlier_travel = 96, // tl_xy
  visit = 112, // uint32_t
  is_loose = 116, // bool
  is_stirred = 117, // bool
  SIZE = 120,
}

export const enum tl_vec2 {
  x = 0, // double
  y = 8, // double
  SIZE = 16,
}

export const enum tl_watch {
  body = 0, // tl_body_id
  sides = 8, // uint32_t
  has_collided = 12, // bool
  collision = 16, // tl_event
  next = 48, // struct tl_watch *
  SIZE = 52,
}

export const enum tl_watches {
  by_slot = 0, // tl_watch **
  spare = 4, // tl_watch *
  capacity = 8, // uint32_t
  count = 12, // uint32_t
  SIZE = 16,
}

export const enum tl_world {
  settings = 0, // tl_world_settings
  last_generation = 72, // uint32_t
  bodies = 76, // tl_body *
  slot_count = 80, // uint32_t
  body_capacity = 84, // uint32_t
  first_free = 88, // uint32_t
  maps = 92, // tl_tilemap *
  map_count = 96, // uint32_t
  map_capacity = 100, // uint32_t
  referee = 104, // struct tl_referee *
  events = 108, // tl_event *
  event_count = 112, // uint32_t
  event_capacity = 116, // uint32_t
  recorded_events = 120, // uint32_t
  solver = 124, // struct tl_solver *
  unspent_time = 128, // double
  highest_generation = 136, // uint32_t
  restore_count = 140, // uint32_t
  watches = 144, // tl_watches
  follow_up = 160, // tl_follow_up
  is_awake = 176, // bool
  knows_belts = 177, // bool
  belts = 184, // tl_xy[2]
  SIZE = 216,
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
