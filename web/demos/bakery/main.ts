import Phaser from 'phaser';
import { install } from 'tickloom/phaser';
import { button, expose, pane, slider } from '../shared/controls.js';
import { Bakery, orders } from './bakery.js';
import { HEIGHT, WIDTH } from './plan.js';

async function open(caption: string): Promise<Bakery> {
  const bakery = new Bakery();
  const game = new Phaser.Game({
    type: Phaser.CANVAS,
    parent: pane(caption),
    width: WIDTH,
    height: HEIGHT,
    banner: false,
    audio: { noAudio: true },
    physics: { default: 'arcade' },
    scene: bakery,
  });
  await new Promise((resolve) => game.events.once('poststep', resolve));
  return bakery;
}

document.getElementById('game')?.classList.add('side-by-side');

const stock = await open('Phaser');
install(Phaser); // The only difference between the two.
const ours = await open('Phaser with tickloom');

slider('Belt speed', { min: 2, max: 8, value: orders.beltStep }, (step) => {
  orders.beltStep = step;
});
button('Start again', () => {
  for (const bakery of [stock, ours]) bakery.scene.restart();
});
expose({ stock, ours });
