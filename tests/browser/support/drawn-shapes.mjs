// Runs in a page: draws one shaped tile in every orientation, and compares the pixels with what the physics finds.
import Phaser from 'phaser';
import { install } from 'tickloom/phaser';
import { FLIPS, addTiledLayer, polygon, tiledMap } from '../../node/support/tiled.mjs';

const SHAPE = polygon(2, 4, 30, 4, 30, 12, 12, 12, 8, 30, 2, 22);
const [WIDTH, HEIGHT] = [500, 90];

function paintTile(scene) {
  const texture = scene.textures.createCanvas('rock', 32, 32);
  texture.context.fillStyle = 'white';
  for (const { x, y } of SHAPE) texture.context.lineTo(x, y);
  texture.context.fill();
  texture.refresh();
}

function build(scene) {
  paintTile(scene);
  const json = tiledMap([[...FLIPS.map((flips) => 1 + flips), 1, 1]], [[{ polygon: SHAPE }]]);
  const layer = addTiledLayer(Phaser, scene, json, 'rock', 10, 20).setScale(1.5);
  layer.getTileAt(8, 0).setFlipY(true);
  layer.getTileAt(9, 0).setFlip(true, true).rotation = -Math.PI / 2;
  scene.physics.setTileShapes(layer);
  const probe = scene.physics.add.existing(scene.add.zone(-50, -50, 1, 1));
  scene.physics.add.collider(probe, layer);
  return probe.body;
}

/** Counts the pixels that are plainly rock or plainly not, and those of them on which the physics differs. */
export async function compare(renderer) {
  install(Phaser);
  const { game, body } = await new Promise((resolve) => {
    const scene = {
      create() {
        resolve({ game: this.game, body: build(this) });
      },
    };
    new Phaser.Game({
      type: Phaser[renderer],
      width: WIDTH,
      height: HEIGHT,
      pixelArt: true,
      banner: false,
      audio: { noAudio: true },
      physics: { default: 'arcade' },
      scene,
    });
  });
  const image = await new Promise((resolve) => game.renderer.snapshot(resolve));
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, WIDTH, HEIGHT);
  const counts = { rock: 0, wrong: 0 };
  for (let y = 2; y < HEIGHT - 2; y++) {
    for (let x = 2; x < WIDTH - 2; x++) {
      const around = [-2, 0, 2].flatMap((dy) =>
        [-2, 0, 2].map((dx) => data[4 * ((y + dy) * WIDTH + x + dx)]),
      );
      const isRock = around.every((red) => red === 255);
      if (!isRock && around.some((red) => red > 0)) continue;
      counts.rock += isRock;
      counts.wrong += isRock === body.fits(x + 0.4, y + 0.4, 0.2, 0.2);
    }
  }
  return counts;
}
