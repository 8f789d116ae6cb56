// WaitForTween and WaitForAnimation end in every way that their subjects can.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WaitForAnimation, WaitForTween } from 'tickloom/phaser';
import { seededDice, seeds } from '../../support/random.mjs';
import { forEachPhaser } from './scene-support.mjs';

const slide = () => ({ targets: { x: 0 }, x: 1, duration: 400 });

// Each ending has its result. One that is `null` lets the subject play on to its own end.
const TWEEN_ENDINGS = {
  nothing: [null, () => {}],
  complete: [true, (tween) => tween.complete()],
  stop: [false, (tween) => tween.stop()],
  'pause, stop': [false, (tween) => tween.pause().stop()],
  'manager.remove': [false, (tween, { tweens }) => tweens.remove(tween)],
  destroy: [false, (tween) => tween.destroy()],
  killAll: [false, (_, { tweens }) => tweens.killAll()],
};
const LONE_TWEEN_ENDINGS = {
  seek: [true, (tween) => tween.seek(5000)],
  'pause, seek': [true, (tween) => tween.pause().seek(5000)],
  'seek to the very end': [null, (tween) => tween.seek(400)],
  restart: [null, (tween) => tween.restart()],
};
const ANIMATION_ENDINGS = {
  nothing: [null, () => {}],
  complete: [true, ({ anims }) => anims.complete()],
  'pause, complete': [true, ({ anims }) => anims.pause().anims.complete()],
  'complete, stop': [true, ({ anims }) => anims.complete().stop()],
  stop: [false, (sprite) => sprite.stop()],
  'stop on the last frame': [false, ({ anims }) => anims.setProgress(1).stop()],
  'pause, stop': [false, ({ anims }) => anims.pause().stop()],
  'pause, resume': [null, ({ anims }) => anims.pause().anims.resume()],
  restart: [null, ({ anims }) => anims.restart()],
  kill: [false, (sprite) => sprite.setActive(false)],
  destroy: [false, (sprite) => sprite.destroy()],
  'children.remove': [false, (sprite, { children }) => children.remove(sprite)],
  'pause, children.remove': [false, (sprite, { children }) => children.remove(sprite.anims.pause())],
  'group.clear': [false, (sprite, { add }) => add.group([sprite]).clear(true)],
  removeFromUpdateList: [false, (sprite) => sprite.removeFromUpdateList()],
  'into a container': [null, (sprite, { add }) => add.container(0, 0, [sprite])],
  'into a layer': [null, (sprite, { add }) => add.layer([sprite])],
  'off the display list alone': [null, (sprite) => sprite.removeFromDisplayList().addToUpdateList()],
};

const SUBJECTS = {
  tween: (scene, persist) => {
    const tween = scene.tweens.add({ ...slide(), persist });
    return [tween, new WaitForTween(tween), { ...TWEEN_ENDINGS, ...LONE_TWEEN_ENDINGS }];
  },
  chain: (scene, persist) => {
    const chain = scene.tweens.chain({ tweens: [slide(), slide()], persist });
    return [chain, new WaitForTween(chain), TWEEN_ENDINGS];
  },
  link: (scene, persist) => {
    const chain = scene.tweens.chain({ tweens: [slide(), slide()], persist });
    return [
      chain,
      new WaitForTween(chain.data[1]),
      { ...TWEEN_ENDINGS, complete: [false, () => chain.complete()] },
    ];
  },
  animation: (scene) => {
    const sprite = scene.add.sprite(0, 0, '__DEFAULT').play('blink');
    return [sprite, new WaitForAnimation(sprite), ANIMATION_ENDINGS];
  },
};

function addAnimations(scene) {
  for (const key of ['blink', 'wink'])
    scene.anims.create({ key, frames: [{ key: '__DEFAULT' }, { key: '__WHITE' }], duration: 600 });
}

forEachPhaser(({ bootScene }) => {
  test('no wait outlives its subject, and each tells how it ended, be it begun before or after', async (t) => {
    const { scene, play, waiter } = await bootScene(t);
    addAnimations(scene);
    for (const seed of seeds(600)) {
      const { pick, chance, integer } = seededDice(seed);
      const [kind, make] = pick(Object.entries(SUBJECTS));
      const [subject, wait, endings] = make(scene, chance());
      const [name, [result, end]] = pick(Object.entries(endings));
      const label = `seed ${seed}: ${kind}, ${name}`;

      const waiters = [waiter(wait)];
      play(integer(0, 8));
      if (chance()) for (const event of ['complete', 'stop']) subject.off(event).off(`animation${event}`);
      assert.equal(waiters[0].finished, false, label);
      end(subject, scene);
      waiters.push(waiter(wait));
      play(result === null ? 60 : 4);
      waiters.push(waiter(wait));
      play(4);
      for (const each of waiters) assert.equal(each.result, result ?? true, label);
      scene.tweens.killAll();
      if (kind === 'animation') subject.destroy();
    }
  });

  test('an ending is heard though the subject plays again in the same frame', async (t) => {
    const { scene, play, waiter } = await bootScene(t);
    addAnimations(scene);
    const tween = scene.tweens.add({ ...slide(), persist: true });
    const sprites = [0, 1, 2].map(() => scene.add.sprite(0, 0, '__DEFAULT').play('blink'));
    const waits = [new WaitForTween(tween), ...sprites.map((sprite) => new WaitForAnimation(sprite))];
    const before = waits.map((wait) => waiter(wait));
    tween.stop().restart();
    sprites[0].anims.pause().play('blink');
    sprites[1].anims.complete().play('wink');
    sprites[2].anims.pause().stop().anims.resume().anims.pause();
    const after = waits.map((wait) => waiter(wait));
    play(60);
    assert.deepEqual(
      [...before, ...after].map(({ result }) => result),
      [false, false, true, false, true, true, true, undefined],
    );
  });

  test('a paused subject is waited for, until the scene that it is in shuts down', async (t) => {
    const { game, play, waiter } = await bootScene(t);
    const other = game.scene.add('other', {}, true);
    addAnimations(other);
    const waiters = [
      new WaitForTween(other.tweens.add(slide()).pause()),
      new WaitForTween(other.tweens.create(slide())),
      new WaitForAnimation(other.add.sprite(0, 0, '__DEFAULT').play('blink')),
    ].map((wait) => waiter(wait));
    game.scene.pause('other');
    play(60);
    assert.ok(waiters.every(({ finished }) => !finished));
    game.scene.stop('other');
    play(1);
    assert.ok(waiters.every(({ result }) => result === false));
  });
});
