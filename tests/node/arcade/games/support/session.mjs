// Plays a game to its end, with a scripted player at the keyboard and the mouse.
import { bootGame } from '../../../support/headless-phaser.mjs';

const KEYS = ['left', 'right', 'up', 'down', 'space'];
const FRAME_LIMIT = 6000;

/** Blank pictures of the given `{ key: [width, height] }`, in place of loaded ones. */
export function addTextures(scene, sizes) {
  for (const [key, [width, height]] of Object.entries(sizes)) {
    if (!scene.textures.exists(key)) scene.textures.createCanvas(key, width, height);
  }
}

/**
 * A game is `{ arcade, defineScene(Phaser) }`. Its scene keeps `cursors`, emits 'story' on the game for whatever
 * a player would notice, and sets `outcome` when it is over. `player(scene)` is a generator that yields the
 * input of each frame, such as `{ left: true }` or `{ pointerX: 300 }`.
 */
export async function play(Phaser, { arcade, defineScene }, player) {
  const { game, step } = await bootGame(Phaser, { physics: { default: 'arcade', arcade } });
  const [story, inputs] = [[], []];
  game.events.on('story', (event) => story.push({ frame: inputs.length, event }));
  const scene = game.scene.add('game', defineScene(Phaser), true);

  const hands = player(scene);
  while (!scene.outcome && inputs.length < FRAME_LIMIT) {
    const input = hands.next().value ?? {};
    inputs.push(input);
    for (const key of KEYS) scene.cursors[key][input[key] ? 'onDown' : 'onUp']({ timeStamp: Date.now() });
    if ('pointerX' in input) scene.input.emit('pointermove', { x: input.pointerX, y: 500 });
    step();
  }

  const { outcome } = scene;
  game.destroy(true);
  step();
  return { outcome, story, inputs };
}

/** A player who repeats a recording, whatever is on the screen. */
export const replaying = (inputs) => () => inputs.values();

/** Holds `input` until `done()`. */
export function* hold(input, done) {
  while (!done()) yield input;
}

export function* holdFor(input, frames) {
  for (let i = 0; i < frames; i++) yield input;
}
