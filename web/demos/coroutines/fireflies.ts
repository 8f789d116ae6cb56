import Phaser from 'phaser';
import { NativeArray, native } from 'tickloom';

const COUNT = 10_000;
const FLOATS_EACH = 3;
const [CENTRE_X, CENTRE_Y, RADIUS] = [575, 250, 215];

/** Starts a C coroutine for each firefly, and draws them where C puts them. */
export function releaseFireflies(scene: Phaser.Scene): NativeArray<Float32Array> {
  const flies = new NativeArray(Float32Array, COUNT * FLOATS_EACH);
  const blitter = scene.add.blitter(CENTRE_X, CENTRE_Y, 'firefly');
  const sprites = Array.from({ length: COUNT }, (_, index) => {
    scene.coroutines.start(native('firefly', flies, index));
    return blitter.create(0, 0, 'flying');
  });

  const frames = ['flying', 'resting'].map((name) => blitter.texture.get(name));
  scene.events.on(Phaser.Scenes.Events.POST_UPDATE, () => {
    const { view } = flies;
    sprites.forEach((sprite, index) => {
      const at = index * FLOATS_EACH;
      sprite.x = view[at] * RADIUS;
      sprite.y = view[at + 1] * RADIUS;
      sprite.setFrame(frames[view[at + 2]]);
    });
  });
  return flies;
}
