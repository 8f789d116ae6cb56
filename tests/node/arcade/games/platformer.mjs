// A platformer on a Tiled map: coins, a block to bump, an enemy to stomp, spikes, a ferry and a one-way ledge.
import { addTextures, hold, holdFor } from './support/session.mjs';
import { tiledMap } from './support/tiled.mjs';

const LEVEL = tiledMap(
  [
    '.........................................',
    '.........................................',
    '.......................................G.',
    '....?..............................---###',
    '......................................###',
    '.P.o...#...E..#....o............o.....###',
    '##################^^####F......##########',
    '########################^^^^^^^##########',
  ],
  {
    size: 32,
    tiles: {
      '#': { solid: true },
      '?': { solid: true, prize: true },
      '-': { ledge: true },
      '^': { solid: true, deadly: true },
      o: {},
    },
    objects: { P: 'player', E: 'enemy', F: 'ferry', G: 'goal' },
  },
);
const [GROUND, COIN] = [1, 5];

const defineScene = (Phaser) =>
  class extends Phaser.Scene {
    create() {
      addTextures(this, { tiles: [160, 32], hero: [32, 48], slime: [28, 20], ferry: [64, 16] });
      this.cache.tilemap.add('level', {
        format: Phaser.Tilemaps.Formats.TILED_JSON,
        data: structuredClone(LEVEL),
      });
      const map = this.make.tilemap({ key: 'level' });
      this.ground = map.createLayer('ground', map.addTilesetImage('tiles'));
      this.ground.setCollisionByProperty({ solid: true });
      this.ground.forEachTile(
        (tile) => tile.properties.ledge && tile.setCollision(false, false, true, false),
      );
      this.ground.setTileIndexCallback(COIN, this.takeCoin, this);
      this.physics.world.setBounds(0, 0, map.widthInPixels, map.heightInPixels, true, true, false, false);

      this.addActors((name) => map.findObject('things', (object) => object.name === name));
      this.cameras.main.setBounds(0, 0, map.widthInPixels, map.heightInPixels).startFollow(this.player);
      this.cursors = this.input.keyboard.createCursorKeys();
    }

    addActors(find) {
      const [start, lair, dock, goal] = ['player', 'enemy', 'ferry', 'goal'].map(find);
      this.player = this.physics.add.sprite(start.x, start.y, 'hero').setCollideWorldBounds(true);
      this.player.setSize(18, 40).setOffset(7, 8).setDragX(1500).setMaxVelocity(170, 600);
      this.enemies = this.physics.add.group({ bounceX: 1, velocityX: -47 });
      this.enemies.create(lair.x, lair.y, 'slime');
      this.ferry = this.physics.add
        .image(dock.x + 34, dock.y + 8, 'ferry')
        .setImmovable(true)
        .setVelocityX(61);
      this.ferry.body.allowGravity = false;
      const flag = this.physics.add.existing(this.add.zone(goal.x, goal.y, 32, 32).setOrigin(0), true);

      this.physics.add.collider(this.player, this.ground, this.hitTile, null, this);
      this.physics.add.overlap(this.player, this.ground);
      this.physics.add.collider(this.enemies, this.ground);
      this.physics.add.collider(this.player, this.ferry);
      this.physics.add.collider(this.player, this.enemies, this.hitEnemy, null, this);
      this.physics.add.overlap(this.player, flag, () => (this.outcome = 'won'));
    }

    takeCoin(_, tile) {
      this.ground.removeTileAt(tile.x, tile.y);
      this.game.events.emit('story', `coin ${tile.x}`);
    }

    hitTile(player, tile) {
      if (tile.properties.deadly) this.die('spikes');
      if (!tile.properties.prize || !player.body.blocked.up) return;
      this.ground.putTileAt(GROUND, tile.x, tile.y).properties = {};
      this.game.events.emit('story', 'prize');
    }

    hitEnemy(player, enemy) {
      if (!player.body.touching.down || !enemy.body.touching.up) return this.die('a slime');
      enemy.destroy();
      player.setVelocityY(-210);
      this.game.events.emit('story', 'stomp');
    }

    die(cause) {
      if (this.dying) return;
      this.dying = true;
      this.physics.pause();
      this.game.events.emit('story', `killed by ${cause}`);
      this.time.delayedCall(300, () => {
        this.dying = false;
        this.scene.restart();
      });
    }

    update() {
      const { cursors, player, ferry } = this;
      player.setAccelerationX(1100 * (cursors.right.isDown - cursors.left.isDown));
      if (cursors.up.isDown && player.body.onFloor()) player.setVelocityY(-455);
      if (ferry.x > 958) ferry.setVelocityX(-61);
      else if (ferry.x < 802) ferry.setVelocityX(61);
    }
  };

/** Walks into the slime in its first life, and finishes the level in its second. */
function* player(scene) {
  const walkTo = (x) => hold({ right: true }, () => scene.player.x >= x);
  const slime = () => scene.enemies.getFirstAlive();
  const landed = () => scene.player.body.onFloor();
  function* jump(steering = {}) {
    yield* hold({}, landed);
    yield* holdFor({ ...steering, up: true }, 2);
    yield* hold(steering, landed);
  }
  function* climbFirstBlock() {
    yield* hold({ right: true }, () => scene.player.body.blocked.right);
    yield* holdFor({ up: true }, 2);
    yield* walkTo(234);
    yield* hold({}, landed);
  }

  yield* climbFirstBlock();
  yield* hold({}, () => slime().body.blocked.right);
  yield* walkTo(280);
  yield* hold({}, () => scene.dying);
  yield* hold({}, () => !scene.dying);
  yield* holdFor({}, 20);

  yield* walkTo(134);
  yield* holdFor({}, 10);
  yield* jump();
  yield* climbFirstBlock();
  yield* hold({}, () => slime().body.blocked.left);
  yield* holdFor({ up: true }, 2);
  yield* walkTo(300);
  yield* hold({}, () => !slime());

  yield* hold({ right: true }, () => scene.player.body.blocked.right);
  yield* holdFor({ up: true }, 2);
  yield* walkTo(462);
  yield* walkTo(545);
  yield* jump({ right: true });
  yield* walkTo(745);
  yield* hold({}, () => scene.ferry.x < 812 && scene.ferry.body.velocity.x < 0);
  yield* holdFor({ up: true }, 2);
  yield* walkTo(815);
  yield* hold({}, () => scene.ferry.x > 945);
  yield* jump({ right: true });
  yield* walkTo(1150);
  yield* holdFor({}, 10);
  yield* jump();
  yield* walkTo(Infinity);
}

export default {
  arcade: { gravity: { y: 900 } },
  defineScene,
  player,
};
