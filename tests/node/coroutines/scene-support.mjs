import { describe } from 'node:test';
import { install } from 'tickloom/phaser';
import { bootGame, loadPhaser } from '../support/headless-phaser.mjs';
import { waitFor } from './support.mjs';

export const ARCADE = { physics: { default: 'arcade' } };

/** Calls `addTests({ Phaser, bootScene, SceneGroup, member })` for each Phaser. */
export function forEachPhaser(addTests, options = { physics: false }) {
  for (const name of ['phaser', 'phaser3']) {
    const Phaser = loadPhaser(name);

    /** Boots a game of one scene. `play(n)` runs n frames of 20 ms, and `waiter(wait)` starts a coroutine. */
    async function bootScene(t, create = () => {}, config = {}) {
      const { game, step } = await bootGame(Phaser, { ...config, scene: { key: 'level', create } });
      const scene = game.scene.getScene('level');
      const play = (frames) => {
        for (let i = 0; i < frames; i++) step(20);
      };
      t.after(() => {
        if (!game.scene.game) return;
        game.destroy();
        play(1);
      });
      return {
        game,
        scene,
        play,
        step,
        waiter: (wait, options) => scene.coroutines.start(waitFor(wait), options),
      };
    }

    describe(name, () => addTests({ Phaser, bootScene, ...install(Phaser, options) }));
  }
}

export function* repeat(wait, action) {
  for (;;) action(yield wait);
}
