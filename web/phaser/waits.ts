/// <reference types="phaser" preserve="true" />
import { listen } from '../coroutines/emitters.js';
import { WATCH, type Watch } from '../coroutines/watch.js';
import { Delay } from '../coroutines/yielders.js';
import { hasMethods, isObject, refuseType } from '../runtime/checks.js';

// Symbols, so that a game's subclass may use any name.
const TWEEN = /* @__PURE__ */ Symbol('tween');
const SPRITE = /* @__PURE__ */ Symbol('sprite');

type AnyTween = Phaser.Tweens.Tween | Phaser.Tweens.TweenChain;
type Resolve = (hasCompleted: boolean) => void;

/** Hears how the subject ends, and polls too, since what is killed emits nothing. */
function watchEnd(
  subject: Phaser.Events.EventEmitter,
  prefix: string,
  resolve: Resolve,
  poll: () => void,
): Watch {
  const stopListening = [
    listen(subject, `${prefix}complete`, () => resolve(true)),
    listen(subject, `${prefix}stop`, () => resolve(false)),
  ];
  return { poll, cancel: () => stopListening.forEach((stop) => stop()) };
}

function isOver(tween: AnyTween): boolean {
  return tween.isDestroyed() || tween.isRemoved() || tween.isPendingRemove() || tween.isFinished();
}

function hasReachedItsEnd(tween: AnyTween): boolean {
  return 'totalProgress' in tween ? tween.totalProgress === 1 : tween.currentIndex >= tween.totalData;
}

/** Waits for a tween or a chain. Gives `true` if it completes, and `false` if it is stopped, killed or destroyed. */
export class WaitForTween extends Delay {
  private readonly [TWEEN]: AnyTween;

  constructor(tween: AnyTween) {
    if (!hasMethods(tween, 'on', 'isDestroyed')) refuseType('WaitForTween', 'tween', 'a tween', tween);
    super();
    this[TWEEN] = tween;
  }

  /** @internal */
  [WATCH](resolve: Resolve): Watch {
    const tween = this[TWEEN];
    if (isOver(tween)) resolve(hasReachedItsEnd(tween));
    return watchEnd(tween, '', resolve, () => {
      if (isOver(tween)) resolve(false);
    });
  }
}

/**
 * Waits for the animation that a sprite is playing. Gives `true` if it completes, and `false` if it is stopped or
 * replaced, or the sprite is killed or destroyed.
 */
export class WaitForAnimation extends Delay {
  private readonly [SPRITE]: Phaser.GameObjects.Sprite;

  constructor(sprite: Phaser.GameObjects.Sprite) {
    // A destroyed sprite has lost its `anims`.
    if (!isObject(sprite) || !('anims' in sprite))
      refuseType('WaitForAnimation', 'sprite', 'a sprite', sprite);
    super();
    this[SPRITE] = sprite;
  }

  /** @internal */
  [WATCH](resolve: Resolve): Watch {
    const sprite = this[SPRITE];
    const animation = sprite.anims?.currentAnim;
    const isUnderWay = (): boolean => {
      const { anims, active } = sprite;
      return active && anims?.currentAnim === animation && (anims.isPlaying || anims.isPaused);
    };
    const finalFrame = sprite.anims?.forward ? 'isLast' : 'isFirst';
    if (!animation || !isUnderWay())
      resolve(sprite.active && sprite.anims?.currentFrame?.[finalFrame] === true);
    return watchEnd(sprite, 'animation', resolve, () => {
      if (!isUnderWay()) resolve(false);
    });
  }
}
