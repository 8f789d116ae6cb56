import Phaser from 'phaser';
import type { GamePart } from 'tickloom';
import { install } from 'tickloom/phaser';
import { readable } from '../shared/controls.js';
import { drawArt } from './art.js';
import { Guard } from './guard.js';
import { Hero } from './hero.js';
import { Pad } from './pad.js';
import { Past } from './past.js';

export const WIDTH = 820;
export const HEIGHT = 480;

/** Tile indices. Their shapes were drawn in Tiled's collision editor. */
const PLANKS = [6, 7];
const BELT = { x: 70 };
const BELTS = { 8: BELT, 9: BELT, 10: BELT };

install(Phaser);

export class Level extends Phaser.Scene {
  hero!: Hero;
  guard!: Guard;
  crates!: Phaser.Physics.Arcade.Group;
  private pad!: Pad;
  private past!: Past;
  private message!: Phaser.GameObjects.Text;

  preload(): void {
    this.load.image('tiles', new URL('./tiles.png', import.meta.url).href);
    this.load.tilemapTiledJSON(
      'level',
      new URL('./level.json', import.meta.url).href,
    );
  }

  create(): void {
    drawArt(this);
    const { physics } = this;
    const map = this.make.tilemap({ key: 'level' });
    map.addTilesetImage('tiles');
    const ground = map.createLayer(
      'ground',
      'tiles',
    ) as Phaser.Tilemaps.TilemapLayer;
    ground.setCollisionByExclusion([-1, ...PLANKS]);
    physics.setTileShapes(ground);

    const things = map.getObjectLayer('things')?.objects ?? [];
    const placesOf = (name: string) =>
      things
        .filter((thing) => thing.name === name)
        .map(({ x = 0, y = 0 }) => ({ x, y }));
    const [[start], [post], [goal]] = ['hero', 'guard', 'flag'].map(placesOf);
    const flag = physics.add.staticImage(goal.x, goal.y - 28, 'flag');
    this.crates = physics.add.group({ dragX: 900 });
    for (const { x, y } of placesOf('crate')) this.crates.create(x, y, 'crate');
    this.hero = new Hero(this, start);
    this.guard = new Guard(this, post, [ground, this.crates]);

    const [hero, guard] = [this.hero.sprite, this.guard.sprite];
    physics.add.collider([hero, guard], ground);
    physics.add.collider([hero, guard], this.crates);
    physics.add.collider(this.crates, ground);
    physics.add.collider(this.crates, this.crates);
    physics.add.tileRules(hero, ground, { oneWay: PLANKS });
    physics.add.belts(hero, ground, BELTS);
    physics.add.belts(this.crates, ground, BELTS);
    physics.add.overlap(hero, guard, () => this.startAgain('Caught!'));
    physics.add.overlap(hero, flag, () => this.startAgain('You made it!'));
    this.guard.watchFor(hero.body);

    // Scrolling by whole pixels shows no seams between tiles.
    const camera = this.cameras.main.setBounds(0, 0, map.widthInPixels, HEIGHT);
    this.events.on('prerender', () => camera.centerOnX(Math.round(hero.x)));
    this.pad = new Pad(this);
    this.message = this.add
      .text(WIDTH / 2, 70, '', {
        fontFamily: 'sans-serif',
        fontSize: readable(30, WIDTH),
      })
      .setOrigin(0.5)
      .setScrollFactor(0);
    this.past = new Past([physics.world, this.coroutines, this.looks()]);
  }

  override update(): void {
    const keys = this.pad.read();
    this.cameras.main.setBackgroundColor(keys.back ? '#33265c' : '#161a2e');
    if (keys.back) {
      this.past.stepBack();
    } else {
      this.hero.steer(keys);
      this.past.remember();
    }
    this.guard.drawSight();
    if (this.hero.sprite.body.velocity.x !== 0 && this.hero.sprite.x > 160)
      this.message.setText('');
  }

  showDebugView(isOn: boolean): void {
    const { world } = this.physics;
    world.debugGraphic?.destroy();
    if (isOn) world.createDebugGraphic();
    world.drawDebug = isOn;
  }

  /** What neither physics nor the guard's mind holds. */
  private looks(): GamePart<[boolean, boolean, number, string]> {
    const { hero, guard, message } = this;
    return {
      save: () => [hero.sprite.flipX, guard.sprite.flipX, guard.mood, message.text],
      load([heroFlips, guardFlips, mood, text]) {
        hero.sprite.setFlipX(heroFlips);
        guard.show(guardFlips ? -1 : 1, mood);
        message.setText(text);
      },
    };
  }

  private startAgain(why: string): void {
    this.hero.respawn();
    this.message.setText(why);
  }
}
