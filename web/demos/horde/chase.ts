// An ordinary Arcade scene, which does not know whose physics it runs on.
import Phaser from 'phaser';
import { type Point, ROUND, Signposts, TILE, TILES, isFloor } from './plan.js';

type Walker = Phaser.Types.Physics.Arcade.ImageWithDynamicBody;

const [ENEMY_RADIUS, PLAYER_RADIUS] = [4, 9];
const [ENEMY_SPEED, PLAYER_SPEED] = [60, 110];
const STEP = 1000 / 60;

/** What both sides are told. */
export const orders: { count: number; goal: Point | undefined } = {
  count: 2000,
  goal: undefined,
};

function head({ body }: Walker, signposts: Signposts, speed: number): void {
  const { x, y } = signposts.from(body.center);
  const [dx, dy] = [x - body.center.x, y - body.center.y];
  const scale = speed / Math.max(2, Math.sqrt(dx * dx + dy * dy));
  body.velocity.set(dx * scale, dy * scale);
}

export class Chase extends Phaser.Scene {
  player!: Walker;
  enemies: Walker[] = [];
  /** Milliseconds for steering and physics, averaged over the last few frames. */
  frameTime = 0;
  frames = 0;
  private readonly goal = { ...ROUND[0] };
  private readonly toGoal = new Signposts(this.goal);
  private toPlayer!: Signposts;
  private room = 0;

  create(): void {
    this.frames = this.room = 0;
    this.paint('wall', TILE, (pen) =>
      pen.fillStyle(0x4a5470).fillRect(0, 0, TILE, TILE),
    );
    const map = this.make.tilemap({
      data: TILES,
      tileWidth: TILE,
      tileHeight: TILE,
    });
    const tileset = map.addTilesetImage('wall') as Phaser.Tilemaps.Tileset;
    const walls = map.createLayer(0, tileset).setCollision(0);

    const enemies = this.physics.add.group();
    this.enemies = Array.from({ length: orders.count }, (_, i) => {
      // A sunflower's spiral in each of the four western rooms.
      const { x, y } = ROUND[2 + (i % 4)];
      const [distance, angle] = [
        2.4 * Math.sqrt(i) * Math.min(1, Math.sqrt(1900 / orders.count)),
        0.6 * i,
      ];
      const at = {
        x: x + distance * Math.cos(angle),
        y: y + distance * Math.sin(angle),
      };
      return this.addWalker(at, ENEMY_RADIUS, 0xf0705a);
    });
    enemies.addMultiple(this.enemies);
    this.player = this.addWalker(ROUND[0], PLAYER_RADIUS, 0x6fe3ff).setMass(400);
    this.toPlayer = new Signposts(this.player);

    this.physics.add.collider(enemies, enemies);
    this.physics.add.collider(this.player, enemies);
    this.physics.add.collider(enemies, walls);
    this.physics.add.collider(this.player, walls);
    this.input.on('pointerdown', ({ x, y }: Point) => {
      if (isFloor({ x, y })) orders.goal = { x, y };
    });
  }

  /** Takes one step a frame, so that a slow side does not fall further behind by catching up. */
  override update(time: number): void {
    const start = performance.now();
    const hasArrived =
      Phaser.Math.Distance.BetweenPoints(this.player, ROUND[this.room]) < TILE;
    if (hasArrived) this.room = (this.room + 1) % ROUND.length;
    Object.assign(this.goal, orders.goal ?? ROUND[this.room]);
    this.toGoal.update();
    this.toPlayer.update();
    head(this.player, this.toGoal, PLAYER_SPEED);
    for (const enemy of this.enemies) head(enemy, this.toPlayer, ENEMY_SPEED);
    this.physics.world.update(time, STEP);
    this.frameTime +=
      (performance.now() - start - this.frameTime) / Math.min(30, ++this.frames);
  }

  private addWalker({ x, y }: Point, radius: number, colour: number): Walker {
    const key = `disc ${radius}`;
    this.paint(key, 2 * radius, (pen) =>
      pen.fillStyle(colour).fillCircle(radius, radius, radius),
    );
    return this.physics.add.image(x, y, key).setCircle(radius);
  }

  private paint(
    key: string,
    side: number,
    draw: (pen: Phaser.GameObjects.Graphics) => void,
  ): void {
    if (this.textures.exists(key)) return;
    const pen = this.make.graphics();
    draw(pen);
    pen.generateTexture(key, side, side).destroy();
  }
}
