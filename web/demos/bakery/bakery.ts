// An ordinary Phaser scene. Nothing in it knows about tickloom.
import Phaser from 'phaser';
import { decorate, drawTextures, type Scenery } from './art.js';
import * as plan from './plan.js';

const { BELT, SPIKES, TILE, WALL, middleOf } = plan;
type Actor = Phaser.Types.Physics.Arcade.ImageWithDynamicBody;
type Tile = Phaser.Tilemaps.Tile;

/** Both bakeries take the same orders. */
export const orders = {
  beltStep: 2,
  /** Where the baker has been sent, until he goes back to his round. */
  errand: undefined as { x: number; y: number } | undefined,
};

export class Bakery extends Phaser.Scene {
  lostBoxes = 0;
  lostBakers = 0;
  boxes!: Phaser.Physics.Arcade.Group;
  baker!: Actor;
  robot!: Actor;
  #scenery!: Scenery;
  #baked = 0;
  #headingEast = true;

  create(): void {
    this.lostBoxes = this.lostBakers = this.#baked = 0;
    this.#headingEast = true;
    orders.errand = undefined;
    drawTextures(this);
    this.#scenery = decorate(this);
    const belts = this.#addLayer({ '>': BELT, '%': BELT }).setVisible(false);
    const solids = this.#addLayer({ '#': WALL, '%': WALL, x: SPIKES });
    solids.setCollision([WALL, SPIKES]);

    const { add } = this.physics;
    this.boxes = add.group();
    add.collider(this.boxes, solids);
    add.collider(this.boxes, this.boxes);
    add.overlap(this.boxes, belts, (box, tile) => {
      const { body } = box as Actor;
      const { index, x } = tile as Tile;
      const isUnderMiddle = x === Math.floor(body.center.x / TILE);
      if (index === BELT && isUnderMiddle) body.x += orders.beltStep;
    });

    this.robot = add.image(middleOf(3), middleOf(9), 'robot').setDepth(1);
    this.baker = add.image(middleOf(3), middleOf(8), 'baker').setDepth(1);
    add.collider(this.robot, solids);
    add.collider(this.baker, solids, undefined, (_, tile) => {
      return (tile as Tile).index !== SPIKES;
    });
    add.collider(this.baker, this.boxes);

    this.time.addEvent({ delay: 280, loop: true, callback: () => this.#bake() });
    this.time.addEvent({ delay: 3600, loop: true, callback: () => this.#turn() });
    this.input.on('pointerdown', ({ x, y }: Phaser.Input.Pointer) => {
      const errand = (orders.errand = { x, y });
      this.time.delayedCall(4000, () => {
        if (orders.errand === errand) orders.errand = undefined;
      });
    });
  }

  override update(_: number, delta: number): void {
    const roundX = middleOf(this.#headingEast ? 12 : 3);
    this.#walk(this.baker, orders.errand ?? { x: roundX, y: middleOf(8) });
    this.#walk(this.robot, { x: roundX, y: middleOf(9) });

    for (const box of this.boxes.getMatching('active', true) as Actor[]) {
      if (box.x < plan.STREET_X + TILE) continue;
      this.lostBoxes++;
      this.#scenery.spill(box);
      box.destroy();
    }
    if (this.baker.x > middleOf(11.5)) {
      this.lostBakers++;
      this.baker.body.reset(middleOf(3), middleOf(8));
    }
    const beltTravel = (orders.beltStep * delta * 60) / 1000;
    this.#scenery.refresh(beltTravel, this.lostBoxes);
  }

  #addLayer(indices: Record<string, number>): Phaser.Tilemaps.TilemapLayer {
    const data = plan.layerOf(indices);
    const map = this.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
    map.addTilesetImage('tiles');
    return map.createLayer(0, 'tiles') as Phaser.Tilemaps.TilemapLayer;
  }

  #bake(): void {
    const y = middleOf(plan.BELT_ROWS[this.#baked % 3]);
    const flavour = `box${this.#baked++ % 4}`;
    const box = this.boxes.create(middleOf(1), y, flavour) as Actor;
    // A box that is still indoors by then is collected.
    this.time.delayedCall(6500, () => {
      const onComplete = () => box.destroy();
      if (box.active)
        this.tweens.add({ targets: box, alpha: 0, duration: 250, onComplete });
    });
  }

  #turn(): void {
    this.#headingEast = !this.#headingEast;
  }

  #walk(actor: Actor, goal: { x: number; y: number }): void {
    if (Phaser.Math.Distance.BetweenPoints(actor, goal) < 4) actor.body.stop();
    else this.physics.moveToObject(actor, goal, 130);
  }
}
