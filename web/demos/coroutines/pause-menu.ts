import Phaser from 'phaser';
import { type CoroutineGenerator, WaitForEvent, race } from 'tickloom';
import { label } from './art.js';

/** A scene over the paused level. It has coroutines of its own, which run while the level's do not. */
export class PauseMenu extends Phaser.Scene {
  constructor() {
    super('pause');
  }

  create(): void {
    this.add.rectangle(410, 250, 820, 500, 0x0b0d1a, 0.75);
    label(this, 210, 44, '#e8eaf6').setX(410).setText('Paused');
    const resume = label(this, 280, 22, '#f472b6')
      .setX(410)
      .setText('Click or press Esc to go on');
    this.tweens.add({ targets: resume, alpha: 0.5, yoyo: true, repeat: -1 });
    this.coroutines.start(this.holdLevel());
  }

  private *holdLevel(): CoroutineGenerator<void> {
    this.scene.pause('level');
    const keyboard = this.input.keyboard ?? this.input;
    yield race(
      new WaitForEvent(this.input, 'pointerdown'),
      new WaitForEvent(keyboard, 'keydown-ESC'),
    );
    this.scene.resume('level').stop();
  }
}
