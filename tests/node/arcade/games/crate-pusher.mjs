// A top-down puzzle: push both crates onto their plates, which opens the door, and walk out.
import { addTextures, hold, holdFor } from './support/session.mjs';

const ROOM = [
  '############',
  '#..........#',
  '#.P.C.....o#',
  '#..........#',
  '#.....C....D',
  '#..........#',
  '#.....o....#',
  '############',
];
const SPEED = 113;

const placesOf = (wanted) =>
  ROOM.flatMap((row, y) =>
    [...row].flatMap((character, x) => (character === wanted ? [[32 * x + 16, 32 * y + 16]] : [])),
  );

const defineScene = (Phaser) =>
  class extends Phaser.Scene {
    create() {
      addTextures(this, { wall: [32, 32], crate: [30, 30], keeper: [20, 20] });
      const data = ROOM.map((row) => [...row].map((character) => (character === '#' ? 0 : -1)));
      const map = this.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
      const walls = map.createLayer(0, map.addTilesetImage('wall')).setCollisionByExclusion([-1]);

      this.player = this.physics.add.sprite(...placesOf('P')[0], 'keeper');
      this.crates = this.physics.add.group({ dragX: 900, dragY: 900 });
      for (const place of placesOf('C')) this.crates.create(...place, 'crate');
      this.plates = placesOf('o').map((place) =>
        this.physics.add.existing(this.add.zone(...place, 8, 8), true),
      );
      this.door = this.physics.add.staticImage(...placesOf('D')[0], 'wall');
      this.pressed = new Set();

      this.physics.add.collider([this.player, this.crates], walls);
      this.physics.add.collider(this.player, this.crates);
      this.physics.add.collider(this.crates, this.crates);
      this.lock = this.physics.add.collider(this.player, this.door, () => {
        if (this.player.body.wasTouching.none) this.game.events.emit('story', 'the door is locked');
      });
      this.cursors = this.input.keyboard.createCursorKeys();
    }

    update() {
      const { left, right, up, down } = this.cursors;
      this.player.setVelocity(right.isDown - left.isDown, down.isDown - up.isDown);
      this.player.body.velocity.normalize().scale(SPEED);
      this.plates.forEach((plate, i) => {
        if (this.pressed.has(plate) || !this.physics.overlap(plate, this.crates)) return;
        this.pressed.add(plate);
        this.game.events.emit('story', `plate ${i}`);
        if (this.pressed.size === this.plates.length) this.openDoor();
      });
      if (this.player.x > 400) this.outcome = 'won';
    }

    openDoor() {
      this.physics.world.removeCollider(this.lock);
      this.door.destroy();
      this.game.events.emit('story', 'the door opens');
    }
  };

function* player(scene) {
  const { player: keeper } = scene;
  function* walkTo(x, y) {
    yield* hold({ [y > keeper.y ? 'down' : 'up']: true }, () => Math.abs(keeper.y - y) < 2);
    yield* hold({ [x > keeper.x ? 'right' : 'left']: true }, () => Math.abs(keeper.x - x) < 2);
  }

  yield* hold({ right: true }, () => scene.pressed.size === 1);
  yield* holdFor({ right: true }, 40);
  yield* walkTo(330, 144);
  yield* holdFor({ right: true }, 30);
  yield* walkTo(208, 112);
  yield* hold({ down: true }, () => scene.pressed.size === 2);
  yield* holdFor({ down: true }, 40);
  yield* walkTo(420, 144);
}

export default { arcade: {}, defineScene, player };
