// Keys of the members that the classes here share. As symbols, they cannot clash with those of a game's subclass.

export const TURNS = /* @__PURE__ */ Symbol('turns');
export const KIND = /* @__PURE__ */ Symbol('kind');
export const ENQUEUE = /* @__PURE__ */ Symbol('enqueue');
export const REPEATS = /* @__PURE__ */ Symbol('repeats');
export const STEP = /* @__PURE__ */ Symbol('step');
export const GET_STATE = /* @__PURE__ */ Symbol('getState');
export const SET_STATE = /* @__PURE__ */ Symbol('setState');
