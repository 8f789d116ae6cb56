// A shooter with pooled bullets: a marching wave that shoots back, a shield, and a round boss on a tween.
import { addTextures } from './support/session.mjs';

function defineScene(Phaser) {
  class Shot extends Phaser.Physics.Arcade.Image {
    launch(x, y) {
      this.enableBody(true, x, y, true, true).setCollideWorldBounds(true, 0, 0, true);
      return this;
    }

    retire() {
      this.disableBody(true, true);
    }
  }

  class Magazine extends Phaser.Physics.Arcade.Group {
    constructor(scene, maxSize) {
      super(scene.physics.world, scene, { classType: Shot, defaultKey: 'shot', maxSize });
      scene.add.existing(this);
    }

    fireFrom({ x, y }) {
      return this.get()?.launch(x, y);
    }
  }

  return class extends Phaser.Scene {
    create() {
      addTextures(this, { ship: [36, 24], alien: [30, 22], shot: [4, 12], block: [16, 16], boss: [80, 80] });
      this.ship = this.physics.add
        .image(400, 560, 'ship')
        .setCollideWorldBounds(true)
        .setDamping(true)
        .setDrag(0.0001);
      this.wave = this.physics.add.group({
        key: 'alien',
        frameQuantity: 12,
        gridAlign: { width: 6, cellWidth: 70, cellHeight: 50, x: 150, y: 80 },
        velocityX: 37,
      });
      this.wave.getChildren().forEach((alien, i) => alien.setName(`alien ${i}`));
      const shield = this.physics.add.staticGroup({
        key: 'block',
        repeat: 5,
        setXY: { x: 360, y: 480, stepX: 24 },
      });
      [this.shots, this.bombs] = [new Magazine(this, 3), new Magazine(this, 2)];

      this.physics.world.on('worldbounds', (body) => body.gameObject.retire());
      this.physics.add.overlap(this.shots, this.wave, this.hitAlien, null, this);
      this.physics.add.collider([this.shots, this.bombs], shield, (shot, block) => {
        this.game.events.emit('story', `block at ${block.x}`);
        shot.retire();
        block.destroy();
      });
      this.physics.add.overlap(this.ship, this.bombs, this.hitShip, () => this.ship.alpha === 1, this);
      this.time.addEvent({ delay: 1300, loop: true, callback: this.dropBomb, callbackScope: this });
      this.cursors = this.input.keyboard.createCursorKeys();
      this.cursors.space.on('down', () => this.shots.fireFrom(this.ship)?.setVelocityY(-530));
    }

    dropBomb() {
      const bomber = this.wave.getFirstAlive() ?? this.boss;
      const bomb = this.bombs.fireFrom(bomber);
      if (bomb) this.physics.moveToObject(bomb, this.ship, 230);
    }

    hitAlien(shot, alien) {
      this.game.events.emit('story', alien.name);
      shot.retire();
      this.wave.killAndHide(alien);
      alien.body.enable = false;
      if (this.wave.countActive() === 0) this.summonBoss();
    }

    hitShip(ship, bomb) {
      this.game.events.emit('story', 'ship hit');
      bomb.retire();
      ship.setAlpha(0.5);
      this.time.delayedCall(1000, () => ship.setAlpha(1));
    }

    summonBoss() {
      this.boss = this.physics.add
        .image(250, 150, 'boss')
        .setCircle(40)
        .setImmovable(true)
        .setData('health', 5);
      this.tweens.add({
        targets: this.boss,
        x: 550,
        duration: 4000,
        yoyo: true,
        repeat: -1,
        ease: 'Sine.easeInOut',
      });
      this.physics.add.collider(this.boss, this.shots, (boss, shot) => {
        this.game.events.emit('story', 'boss hit');
        shot.retire();
        if (boss.incData('health', -1).getData('health') === 0) this.outcome = 'won';
      });
    }

    update() {
      const { left, right } = this.cursors;
      if (left.isDown !== right.isDown) this.ship.setVelocityX(left.isDown ? -210 : 210);
      const alive = this.wave.getMatching('active', true);
      if (alive.some(({ x }) => x > 740)) this.wave.setVelocityX(-37);
      else if (alive.some(({ x }) => x < 60)) this.wave.setVelocityX(37);
    }
  };
}

/** Leads the nearest target, and taps the fire key. */
function* player(scene) {
  for (let frame = 0; ; frame++) {
    const target = scene.boss ?? scene.physics.closest(scene.ship, scene.wave.getMatching('active', true));
    const miss = target.x + 0.8 * target.body.velocity.x - scene.ship.x;
    yield { left: miss < -22, right: miss > 22, space: frame % 17 === 0 };
  }
}

export default { arcade: {}, defineScene, player };
