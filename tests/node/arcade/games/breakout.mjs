// Breakout: a paddle that follows the pointer, a wall of static bricks, and an open floor.
import { addTextures, hold, holdFor } from './support/session.mjs';

const defineScene = (Phaser) =>
  class extends Phaser.Scene {
    create() {
      addTextures(this, { brick: [64, 32], ball: [14, 14], paddle: [96, 20] });
      this.physics.world.setBounds(200, 200, 400, 400, true, true, true, false);
      this.bricks = this.physics.add.staticGroup();
      for (let i = 0; i < 15; i++) {
        this.bricks.create(272 + 64 * (i % 5), 270 + 32 * Math.floor(i / 5), 'brick').setName(`brick ${i}`);
      }
      this.paddle = this.physics.add.image(400, 560, 'paddle').setImmovable();
      this.ball = this.physics.add.image(0, 0, 'ball').setBounce(1).setCollideWorldBounds(true);
      this.holdBall();

      this.physics.add.collider(this.ball, this.bricks, this.breakBrick, null, this);
      this.physics.add.collider(this.ball, this.paddle, (ball, paddle) =>
        ball.setVelocityX(7 * (ball.x - paddle.x)),
      );
      this.input.on('pointermove', ({ x }) => {
        this.paddle.x = Phaser.Math.Clamp(x, 248, 552);
        if (this.serving) this.ball.x = this.paddle.x;
      });
      this.cursors = this.input.keyboard.createCursorKeys();
    }

    holdBall() {
      this.serving = true;
      this.ball.setVelocity(0).setPosition(this.paddle.x, 530);
    }

    breakBrick(_, brick) {
      brick.disableBody(true, true);
      this.game.events.emit('story', brick.name);
      if (this.bricks.countActive() === 0) this.outcome = 'won';
    }

    update() {
      if (this.serving && this.cursors.space.isDown) {
        this.serving = false;
        this.ball.setVelocity(83, -371);
      }
      if (this.ball.y < 620) return;
      this.game.events.emit('story', 'ball lost');
      this.holdBall();
    }
  };

/** Misses the first ball. After that it meets the ball with the part of the paddle that sends it to a brick. */
function* player(scene) {
  const { ball, bricks } = scene;
  yield* holdFor({ pointerX: 420, space: true }, 2);
  yield* hold({ pointerX: 0 }, () => scene.serving);
  for (;;) {
    const brick = bricks.getFirstAlive();
    const speedX = ((brick.x - ball.x) * 371) / (543 - brick.y);
    yield { pointerX: ball.x - Math.max(-40, Math.min(40, speedX / 7)), space: true };
  }
}

export default { arcade: {}, defineScene, player };
