/// <reference types="phaser" preserve="true" />
import { WATCH, type Watch } from '../coroutines/watch.js';
import { Delay } from '../coroutines/yielders.js';
import { hasMethods, isObject, refuseType } from '../runtime/checks.js';
import { type Resolve, hookAnimations, hookTweens, onEnding, outcomeOf } from './endings.js';
import { isShutDown } from './scene-status.js';

type AnyTween = Phaser.Tweens.Tween | Phaser.Tweens.TweenChain;
type Sprite = Phaser.GameObjects.Sprite;

// A symbol, so that a game's subclass may use any name.
const SUBJECT = /* @__PURE__ */ Symbol('subject');

/** A link shows nothing when its chain ends, nor does a tween that was never added when its scene does. */
function isOver(tween: AnyTween): boolean {
  if (tween.isDestroyed() || tween.isRemoved() || tween.isPendingRemove() || tween.isFinished()) return true;
  const parent = tween.parent as AnyTween | Phaser.Tweens.TweenManager;
  return 'isDestroyed' in parent ? isOver(parent) : isShutDown(parent.scene);
}

/** For one that ended before anything was hooked, as it may have in a game that does not call `install`. */
function hasReachedItsEnd(tween: AnyTween): boolean {
  return 'totalProgress' in tween ? tween.totalProgress === 1 : tween.currentIndex >= tween.totalData;
}

/** Waits for a tween or a chain. Gives `true` if it completes, and `false` if it ends in any other way. */
export class WaitForTween extends Delay {
  private readonly [SUBJECT]: AnyTween;

  constructor(tween: AnyTween) {
    if (!hasMethods(tween, 'on', 'isDestroyed')) refuseType('WaitForTween', 'tween', 'a tween', tween);
    super();
    this[SUBJECT] = tween;
    hookTweens(tween);
  }

  /** @internal */
  [WATCH](resolve: Resolve): Watch {
    const tween = this[SUBJECT];
    if (isOver(tween)) resolve(outcomeOf(tween) ?? hasReachedItsEnd(tween));
    return {
      poll: () => (isOver(tween) ? resolve(false) : undefined),
      cancel: onEnding(tween, resolve),
    };
  }
}

function isUnderWay({ active, anims }: Partial<Sprite>): boolean {
  if (!active || !anims?.currentAnim) return false;
  return anims.isPlaying || (anims.isPaused && outcomeOf(anims) === undefined);
}

function hasCompleted({ active, anims }: Partial<Sprite>): boolean {
  if (!active || !anims?.currentFrame) return false;
  return outcomeOf(anims) ?? anims.currentFrame[anims.forward ? 'isLast' : 'isFirst'];
}

/** Gives what tells, once a frame, whether the scene has stopped updating a sprite. */
function removalCheck(sprite: Sprite): () => boolean {
  let lastTime = NaN;
  let lastFrame: unknown;
  return () => {
    const { accumulator, currentFrame, isPaused } = sprite.anims;
    const hasMoved = accumulator !== lastTime || currentFrame !== lastFrame;
    lastTime = accumulator;
    lastFrame = currentFrame;
    // The search of the update list takes linear time, so it is left for a sprite that gives cause.
    if (hasMoved || (isPaused && (sprite.parentContainer || sprite.displayList))) return false;
    if (isShutDown(sprite.scene)) return true;
    const { updateList } = sprite.scene.sys;
    return !updateList.isActive(sprite) && !updateList.isPending(sprite);
  };
}

/**
 * Waits for the animation that a sprite is playing. Gives `true` if it completes, and `false` if it is stopped or
 * replaced, or the sprite is killed, destroyed or taken out of the scene.
 */
export class WaitForAnimation extends Delay {
  private readonly [SUBJECT]: Sprite;

  constructor(sprite: Sprite) {
    // A destroyed sprite has lost its `anims`.
    if (!isObject(sprite) || !('anims' in sprite))
      refuseType('WaitForAnimation', 'sprite', 'a sprite', sprite);
    super();
    this[SUBJECT] = sprite;
    if (isObject(sprite.anims)) hookAnimations(sprite.anims);
  }

  /** @internal */
  [WATCH](resolve: Resolve): Watch {
    const sprite = this[SUBJECT];
    if (!isUnderWay(sprite)) {
      resolve(hasCompleted(sprite));
      return {};
    }
    const { anims } = sprite;
    const animation = anims.currentAnim;
    const isRemoved = removalCheck(sprite);
    return {
      poll() {
        if (!isUnderWay(sprite) || anims.currentAnim !== animation || isRemoved()) resolve(false);
      },
      cancel: onEnding(anims, resolve),
    };
  }
}
