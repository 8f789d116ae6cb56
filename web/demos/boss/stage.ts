// What scripts.c may ask for.
import Phaser from 'phaser';
import {
  type CoroutineGenerator,
  WaitForEvent,
  WaitForInterval,
  WaitUntil,
  native,
} from 'tickloom';
import { WaitForTween, install } from 'tickloom/phaser';
import { HEIGHT, WIDTH, bulletTexture, drawArt } from './art.js';
import { Dialogue } from './dialogue.js';

type Actor = Phaser.Physics.Arcade.Image;

const { SceneGroup } = install(Phaser);

/** A pool, whose members go back to it when they leave the hall. */
class Shots extends SceneGroup {
  static override config = { classType: Phaser.Physics.Arcade.Image };

  static override *behaviour(shot: Actor): Generator {
    yield new WaitUntil(
      () => !shot.scene.physics.world.bounds.contains(shot.x, shot.y),
    );
    shot.disableBody(true, true);
  }

  launch({ x, y }: Actor, texture: string, vx: number, vy: number): void {
    const shot = this.get(x, y, texture) as Actor;
    shot.enableBody(true, x, y, true, true).setTexture(texture).setVelocity(vx, vy);
  }
}

class Bullets extends Shots {}
class Bolts extends Shots {}

export class Stage extends Phaser.Scene {
  hero!: Actor;
  boss!: Actor;
  dialogue!: Dialogue;
  bullets!: Bullets;
  health!: Phaser.GameObjects.Rectangle;
  bars!: Phaser.GameObjects.Rectangle[];

  create(): void {
    drawArt(this);
    this.hero = this.physics.add.image(410, 560, 'hero').setSize(8, 8);
    this.boss = this.physics.add.image(410, -80, 'boss').setDepth(1);
    this.health = this.add
      .rectangle(110, 16, 600, 8, 0xf472b6)
      .setOrigin(0)
      .setScale(0, 1);
    this.bars = [25, HEIGHT - 25].map((y) =>
      this.add.rectangle(410, y, WIDTH, 50, 0).setDepth(1),
    );
    this.dialogue = new Dialogue(this);
    this.bullets = Bullets.of(this);

    this.physics.add.overlap(this.hero, this.bullets, (_, bullet) => {
      (bullet as Actor).disableBody(true, true);
      this.cameras.main.shake(80, 0.004);
    });
    this.physics.add.overlap(this.boss, Bolts.of(this), (_, bolt) => {
      (bolt as Actor).disableBody(true, true);
      this.events.emit('boss hit');
    });
    this.input.on('pointermove', ({ x, y }: Phaser.Input.Pointer) => {
      if (this.isFighting) this.hero.setPosition(x, Math.max(y, 250));
    });

    this.coroutines.start(native('encounter', this.hero, this.boss, 'The Warden'));
    this.coroutines.start(this.shoot(), { name: 'hero' });
  }

  get isFighting(): boolean {
    return this.health.scaleX > 0;
  }

  private *shoot(): CoroutineGenerator<never> {
    for (;;) {
      yield new WaitForInterval(0.15);
      if (this.isFighting) Bolts.of(this).launch(this.hero, 'bolt', 0, -500);
    }
  }
}

export const importsFor = (stage: Stage) => ({
  *walkTo(
    actor: Actor,
    x: number,
    y: number,
    seconds: number,
  ): CoroutineGenerator<void> {
    const tween = stage.tweens.add({
      targets: actor,
      x,
      y,
      duration: 1000 * seconds,
      ease: 'Sine.easeInOut',
    });
    try {
      yield new WaitForTween(tween);
    } finally {
      tween.stop();
    }
  },
  place: (actor: Actor, x: number, y: number) => void actor.setPosition(x, y),
  letterbox: (isOn: number) =>
    stage.bars.forEach((bar) => bar.setVisible(Boolean(isOn))),
  say: (speaker: string, text: string) => stage.dialogue.say(speaker, text),
  ask: (question: string, yes: string, no: string) =>
    stage.dialogue.ask(question, yes, no),
  showClock: (seconds: number) =>
    void stage.dialogue.clock.setText(String(seconds)),
  skipPressed: () => new WaitForEvent(stage.events, 'skip'),

  angleBetween: (from: Actor, to: Actor) =>
    Phaser.Math.Angle.BetweenPoints(from, to),
  fire: (from: Actor, vx: number, vy: number, colour: number) =>
    stage.bullets.launch(from, bulletTexture(stage, colour), vx, vy),
  clearBullets() {
    for (const bullet of stage.bullets.getMatching('active', true) as Actor[])
      bullet.disableBody(true, true);
  },
  showHealth: (share: number) => void stage.health.setScale(share, 1),
  bossHit: () => new WaitForEvent(stage.events, 'boss hit'),
});
