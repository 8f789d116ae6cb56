import type Phaser from 'phaser';
import { type CoroutineGenerator, WaitForEvent, WaitForSeconds } from 'tickloom';
import { WaitForTween } from 'tickloom/phaser';
import { label } from './art.js';

type Text = Phaser.GameObjects.Text;

function* countUp(text: Text, score: number): CoroutineGenerator<void> {
  const beat = new WaitForSeconds(0.05);
  for (let step = 1; step <= 20; step++) {
    text.setText(Math.round((score * step) / 20).toLocaleString('en'));
    yield beat;
  }
}

/** The whole sequence reads from top to bottom. */
export function* levelEnds(
  scene: Phaser.Scene,
  state: { level: number; isAsking: boolean },
): CoroutineGenerator<never> {
  const title = label(scene, 120, 26, '#e8eaf6');
  const score = label(scene, 290, 52, '#5eead4');
  const prompt = label(scene, 380, 18, '#f472b6');
  const stars = [100, 180, 260].map((x) => {
    scene.add.image(x, 200, 'socket');
    return scene.add.image(x, 200, 'star');
  });

  for (; ; state.level++) {
    title.setText(`Level ${state.level} clear`);
    prompt.setText('');
    for (const star of stars) star.setScale(0).setAngle(-144);

    yield countUp(score, 12_450 * state.level);
    for (const star of stars) {
      const pop = { scale: 1, angle: 0, duration: 400, ease: 'Back.easeOut' };
      yield new WaitForTween(scene.tweens.add({ targets: star, ...pop }));
    }

    prompt.setText('Click for the next level');
    state.isAsking = true;
    yield new WaitForEvent(scene.input, 'pointerdown');
    state.isAsking = false;
  }
}
