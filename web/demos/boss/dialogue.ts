// Generators that C waits for. Their `finally` blocks take the box down if C stops waiting.
import type Phaser from 'phaser';
import {
  type CoroutineGenerator,
  type RaceResult,
  WaitForEvent,
  WaitForInterval,
  race,
} from 'tickloom';
import { label } from './art.js';

export class Dialogue {
  private readonly scene: Phaser.Scene;
  readonly box: Phaser.GameObjects.Container;
  readonly line: Phaser.GameObjects.Text;
  readonly clock: Phaser.GameObjects.Text;
  private readonly speaker: Phaser.GameObjects.Text;

  constructor(scene: Phaser.Scene) {
    this.scene = scene;
    const panel = scene.add
      .rectangle(410, 440, 700, 90, 0x222848)
      .setStrokeStyle(2, 0x818cf8);
    this.speaker = label(scene, 80, 405, '', '#fbbf24');
    this.line = label(scene, 80, 440, '');
    this.clock = label(scene, 720, 405, '', '#f472b6');
    this.box = scene.add.container(0, 0, [
      panel,
      this.speaker,
      this.line,
      this.clock,
    ]);
    this.box.setDepth(2).setVisible(false);
  }

  *say(speaker: string, text: string): CoroutineGenerator<void> {
    const click = new WaitForEvent(this.scene.input, 'pointerdown');
    this.speaker.setText(speaker);
    this.box.setVisible(true);
    try {
      yield race(this.type(text), click);
      this.line.setText(`${text}  ▸`);
      yield click;
    } finally {
      this.box.setVisible(false);
    }
  }

  /** Gives whether the player chose the first answer. */
  *ask(question: string, ...answers: string[]): CoroutineGenerator<boolean> {
    const buttons = answers.map((answer, index) =>
      label(this.scene, 500 + 130 * index, 436, answer, '#161a2e')
        .setBackgroundColor('#5eead4')
        .setPadding(16, 4)
        .setInteractive({ useHandCursor: true }),
    );
    this.line.setText(question);
    this.box.setVisible(true);
    try {
      const clicks = buttons.map(
        (button) => new WaitForEvent(button, 'pointerdown'),
      );
      return ((yield race(...clicks)) as RaceResult).index === 0;
    } finally {
      for (const button of buttons) button.destroy();
      this.clock.setText('');
      this.box.setVisible(false);
    }
  }

  private *type(text: string): CoroutineGenerator<void> {
    for (let shown = 0; shown < text.length;) {
      this.line.setText(text.slice(0, shown));
      shown += (yield new WaitForInterval(0.03)) as number;
    }
  }
}
