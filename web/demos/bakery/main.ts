import Phaser from 'phaser';
import { install } from 'tickloom/phaser';
import { button, expose, pane, slider } from '../shared/controls.js';
import { Bakery, orders } from './bakery.js';
import { HEIGHT, WIDTH } from './plan.js';
import { WORKS_HEIGHT, WORKS_WIDTH } from './works-plan.js';
import { Works } from './works.js';

async function open<Scene extends Phaser.Scene>(
  scene: Scene,
  parent: HTMLElement,
  [width, height]: number[],
): Promise<Scene> {
  const game = new Phaser.Game({
    type: Phaser.CANVAS,
    parent,
    width,
    height,
    backgroundColor: '#1b2038',
    banner: false,
    audio: { noAudio: true },
    physics: { default: 'arcade' },
    scene,
  });
  await new Promise((resolve) => game.events.once('poststep', resolve));
  return scene;
}

document.getElementById('game')?.classList.add('side-by-side');
const top = pane('Drag to lay belts. Tap to lay a piece, and again to turn it.');

const stock = await open(new Bakery(), pane('Phaser'), [WIDTH, HEIGHT]);
install(Phaser); // The only difference between the two.
const ours = await open(new Bakery(), pane('Phaser with tickloom'), [
  WIDTH,
  HEIGHT,
]);
const works = await open(new Works(), top, [WORKS_WIDTH, WORKS_HEIGHT]);
// The last canvas has moved the others down the page.
for (const { scale } of [stock, ours]) scale.updateBounds();

slider('Belt speed', { min: 2, max: 8, value: orders.beltStep }, (step) => {
  orders.beltStep = step;
});
button('Start again', () => {
  for (const bakery of [works, stock, ours]) bakery.scene.restart();
});
expose({ works, stock, ours });
