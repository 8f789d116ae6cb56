// Keys of the members that the classes here share. As symbols, they cannot clash with those of a game's subclass.

export const TURNS = /* @__PURE__ */ Symbol('turns');
export const KIND = /* @__PURE__ */ Symbol('kind');
export const ENQUEUE = /* @__PURE__ */ Symbol('enqueue');
export const REPEATS = /* @__PURE__ */ Symbol('repeats');
export const REPEAT_LIST = /* @__PURE__ */ Symbol('repeatList');
export const WAIT = /* @__PURE__ */ Symbol('wait');
export const PROGRESS = /* @__PURE__ */ Symbol('progress');
export const TURN_TIME = /* @__PURE__ */ Symbol('turnTime');
export const LOOP = /* @__PURE__ */ Symbol('loop');
export const STEP = /* @__PURE__ */ Symbol('step');
export const GET_STATE = /* @__PURE__ */ Symbol('getState');
export const SET_STATE = /* @__PURE__ */ Symbol('setState');
