import Phaser from 'phaser';
import { install } from 'tickloom/phaser';
import {
  button,
  expose,
  pane,
  readout,
  slider,
  toggle,
} from '../shared/controls.js';
import { Chase, orders } from './chase.js';
import { HEIGHT, WIDTH } from './plan.js';

async function open(caption: string): Promise<Chase> {
  const chase = new Chase();
  const game = new Phaser.Game({
    type: Phaser.CANVAS,
    parent: pane(caption),
    width: WIDTH,
    height: HEIGHT,
    backgroundColor: '#171b27',
    banner: false,
    audio: { noAudio: true },
    physics: { default: 'arcade', arcade: { customUpdate: true } },
    scene: chase,
  });
  const show = readout(caption);
  game.events.on('poststep', () =>
    show(`${chase.frameTime.toFixed(1)} ms a frame`),
  );
  await new Promise((resolve) => game.events.once('poststep', resolve));
  return chase;
}

document.getElementById('game')?.classList.add('side-by-side');

const stock = await open('Phaser');
install(Phaser); // The only difference between the two.
const ours = await open('Phaser with tickloom');

// The two share a thread, so the slower sets the pace of both.
const runsStock = toggle('Run the stock side', true, (on) =>
  on ? stock.scene.resume() : stock.scene.pause(),
);

function startAgain(): void {
  orders.goal = undefined;
  runsStock.checked = true;
  for (const chase of [stock, ours]) chase.scene.restart();
}

slider(
  'Enemies',
  { min: 500, max: 4000, step: 500, value: orders.count },
  (count) => {
    orders.count = count;
    startAgain();
  },
);
button('Start again', startAgain);
expose({ stock, ours });
