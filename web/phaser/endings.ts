/// <reference types="phaser" preserve="true" />
// Hears how tweens and animations end. Their events will not do: a game may remove the listeners, and a seek emits
// none. Nor will their state: it shows no stop after a pause, and may have changed again by the end of the frame.
import { afterCall, beforeCall } from '../runtime/hooks.js';

export type Resolve = (hasCompleted: boolean) => void;

/** Whether each subject completed, from its ending until it plays again. */
const outcomes = /* @__PURE__ */ new WeakMap<object, boolean>();
const waiters = /* @__PURE__ */ new WeakMap<object, Set<Resolve>>();
const hookedPrototypes = /* @__PURE__ */ new WeakSet();

export function outcomeOf(subject: object): boolean | undefined {
  return outcomes.get(subject);
}

/** Tells `resolve` of a tween's or an animation state's ending, until the function that it gives is called. */
export function onEnding(subject: object, resolve: Resolve): () => void {
  const resolves = waiters.get(subject) ?? new Set();
  waiters.set(subject, resolves.add(resolve));
  return () => resolves.delete(resolve);
}

function end(subject: object, hasCompleted: boolean): void {
  outcomes.set(subject, hasCompleted);
  const resolves = waiters.get(subject);
  if (resolves) for (const resolve of resolves) resolve(hasCompleted);
}

function noteCompletion(subject: object): void {
  end(subject, true);
}

/** A stop after the end changes nothing. */
function noteStop(subject: object): void {
  end(subject, outcomes.get(subject) ?? false);
}

/** The prototype of Phaser's own class, beneath any of the game's. Nothing if it has been hooked already. */
function prototypeToHook<Subject extends object>(subject: Subject, method: string): Subject | undefined {
  let base: object | undefined;
  for (let holder: object | null = subject; holder; holder = Reflect.getPrototypeOf(holder)) {
    if (Object.hasOwn(holder, method)) base = holder;
  }
  if (!base || hookedPrototypes.has(base)) return undefined;
  hookedPrototypes.add(base);
  return base as Subject;
}

/** Hooks every tween and chain of the Phaser that this tween, or prototype, belongs to. */
export function hookTweens(tween: object): void {
  const prototype = prototypeToHook(tween, 'onCompleteHandler');
  if (!prototype) return;
  beforeCall(prototype, 'onCompleteHandler', noteCompletion);
  beforeCall(prototype, 'stop', noteStop);
  beforeCall(prototype, 'setActiveState', (subject) => outcomes.delete(subject));
}

/** Hooks every sprite's `anims`, likewise. */
export function hookAnimations(anims: Phaser.Animations.AnimationState): void {
  const prototype = prototypeToHook(anims, 'handleComplete');
  if (!prototype) return;
  beforeCall(prototype, 'handleComplete', noteCompletion);
  for (const method of ['handleStop', 'startAnimation']) beforeCall(prototype, method, noteStop);
  for (const method of ['startAnimation', 'restart', 'resume']) afterCall(prototype, method, notePlay);
  // A listener of `animationstart` may pause, before `startAnimation` has returned.
  beforeCall(prototype, 'handleStart', notePlay);
}

function notePlay(anims: Phaser.Animations.AnimationState): void {
  if (anims.isPlaying) outcomes.delete(anims);
}
