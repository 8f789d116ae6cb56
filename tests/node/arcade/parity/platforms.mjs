// What moving platforms do to riders, and what floors and paddles do to balls.
import { same } from '../support/compare.mjs';

const falling = { arcade: { gravity: { y: 600 } } };

same(
  'a platform in a physics group has no friction until it is given some',
  falling,
  ({ physics, box, run }) => {
    [{}, { frictionX: 1 }].forEach((config, i) => {
      const ferries = physics.add.group({ immovable: true, allowGravity: false, ...config });
      const rider = box(100, 100 * i + 60);
      physics.add.collider(rider, ferries.add(box(0, 100 * i + 100, 300, 16)));
      run(15);
      ferries.setVelocityX(70);
    });
    run(20);
  },
);

same(
  'a rider walks on its platform, and is not carried in the step it jumps',
  falling,
  ({ physics, box, platform, run }) => {
    const [ferry, rider] = [platform(0, 100, 400, 16), box(100, 60)];
    physics.add.collider(rider, ferry);
    run(15);
    ferry.setVelocityX(70);
    run(5);
    rider.setVelocityX(-110);
    run(5);
    rider.setVelocity(0, -130);
    run(20);
  },
);

same('only immovable bodies carry', falling, ({ physics, box, wall, note, ignore, run }) => {
  const [cart, rider] = [box(0, 184, 200, 16), box(100, 150)];
  physics.add.collider([cart, rider], [wall(0, 200, 800, 32), rider]);
  ignore();
  run(15);
  cart.setVelocityX(70);
  run(20, () => note('x', [cart.x, rider.x]));
});

same(
  'a tweened platform carries with directControl, and not without',
  falling,
  ({ scene, physics, box, platform, run }) => {
    const ferries = [platform(0, 100, 300, 16).setDirectControl(), platform(0, 200, 300, 16)];
    physics.add.collider([box(150, 60), box(150, 160)], ferries);
    run(15);
    scene.tweens.add({ targets: ferries, x: '+=100', duration: 400, yoyo: true, ease: 'Sine.easeInOut' });
    run(55);
  },
);

same(
  'a conveyor made of a platform that is put back in each frame carries',
  falling,
  ({ physics, box, platform, run }) => {
    const belt = platform(0, 100, 400, 16);
    physics.add.collider(box(100, 60), belt);
    run(15);
    belt.setVelocityX(90);
    run(20, () => (belt.x = 200));
  },
);

same(
  'a rider carried by hand in the callback is carried once',
  falling,
  ({ scene, physics, box, platform, writesSprites, run }) => {
    writesSprites();
    const [ferry, rider] = [platform(0, 100, 300, 16), box(150, 60)];
    ferry.body.moves = false;
    let lastX = ferry.x;
    physics.add.collider(rider, ferry, () => {
      rider.x += ferry.x - lastX;
      lastX = ferry.x;
    });
    run(15);
    scene.tweens.add({ targets: ferry, x: '+=100', duration: 500 });
    run(35);
  },
);

same(
  'a platform that gives way takes its rider off the ground',
  falling,
  ({ physics, box, platform, run }) => {
    const [plank, rider] = [platform(0, 100, 100, 16), box(20, 60)];
    physics.add.collider(rider, plank);
    run(15);
    plank.destroy();
    run(10);
  },
);

same(
  'a wall that moves with friction drags what presses on it',
  ({ physics, box, platform, onUpdate, run }) => {
    const [lift, climber] = [platform(100, 0, 32, 300).setFriction(0, 1), box(60, 150)];
    physics.add.collider(climber, lift);
    onUpdate(() => climber.setVelocityX(130));
    run(10);
    lift.setVelocityY(-70);
    run(20);
  },
);

same('a moving paddle hands its speed to a ball', ({ physics, box, platform, run }) => {
  const paddle = platform(100, 200, 100, 16).setVelocity(50, -70);
  physics.add.collider(box(150, 130, 12).setVelocityY(190).setBounce(1), paddle);
  run(25);
});

same('a paddle that follows the pointer returns the ball', ({ physics, box, platform, spy, run }) => {
  const paddle = platform(100, 200, 100, 16);
  const ball = box(400, 130, 12).setVelocity(40, 190).setBounce(1);
  physics.add.collider(ball, paddle, spy('return'));
  run(30, (frame) => (paddle.x = ball.x + (frame % 3) * 9));
});

same(
  'gravity may point up or sideways',
  { arcade: { gravity: { x: 400 } } },
  ({ physics, world, box, tiles, run }) => {
    physics.add.collider(box(40, 70, 20), tiles(['####', '#..#', '#..#', '####']));
    run(30);
    world.gravity.set(0, -500);
    run(30);
  },
);

same(
  'a bouncing ball keeps its heights while the rebounds are strong',
  falling,
  ({ physics, box, ball, wall, tiles, run }) => {
    const balls = [box(10, 0), box(110, 0), ball(226, 16, 16), box(400, 400).setCollideWorldBounds(true)];
    balls.forEach((one) => one.setBounce(0.8));
    physics.add.collider(balls, [wall(0, 200, 64), tiles(['######'], { x: 100, y: 200 })]);
    run(200);
  },
);

same('a ball rebounds from a flat static wall at an angle', ({ physics, ball, wall, platform, run }) => {
  const balls = [ball(101, 100, 10), ball(101, 400, 10)].map((one) => one.setVelocity(190, 70).setBounce(1));
  physics.add.collider(balls, [wall(150, 0, 32, 250), platform(150, 300, 32, 250)]);
  run(25);
});

same('a ball rolls along a static floor', falling, ({ physics, ball, wall, run }) => {
  physics.add.collider(ball(50, 170, 12).setVelocityX(90), wall(0, 200, 400, 32));
  run(40);
});

same('balls collect coins as circles', ({ physics, ball, box, wall, note, ignore, run }) => {
  const player = ball(0, 100, 16).setVelocityX(250);
  const coins = [ball(100, 120, 8), box(150, 110, 16), wall(200, 104, 16).setCircle(8), ball(250, 125, 8)];
  physics.add.overlap(player, coins, (_, coin) => {
    note('coin', coin);
    coin.destroy();
  });
  ignore();
  run(70, () => note('x', player.x));
});

same('a rider lands on a platform that is already moving', falling, ({ physics, box, platform, run }) => {
  physics.add.collider(box(150, 30), platform(0, 100, 400, 16).setVelocityX(70));
  run(40);
});

same(
  'a rider walks off the end of its platform',
  falling,
  ({ physics, box, platform, ignore, note, run }) => {
    const [rider, ferry] = [box(50, 68), platform(0, 100, 100, 16)];
    physics.add.collider(rider, ferry);
    run(2);
    ferry.setVelocityX(70);
    rider.setVelocityX(130);
    ignore();
    run(40);
    note('ends', [rider.body.velocity.x, rider.body.touching.down, ferry.x]);
  },
);

same('a piston pushes a box along the floor', falling, ({ physics, box, platform, wall, run }) => {
  const [crate, piston] = [box(100, 168), platform(30, 160, 32, 36).setVelocityX(70)];
  physics.add.collider(crate.setDragX(300), [wall(0, 200, 400, 32), piston]);
  run(60);
});

same('a falling block knocks a jumping player down', falling, ({ physics, box, platform, run }) => {
  physics.add.collider(box(100, 200).setVelocityY(-330), platform(90, 100, 64, 32).setVelocityY(50));
  run(25);
});

same(
  'a player jumps up through a moving one-way platform and rides it',
  falling,
  ({ physics, box, platform, run }) => {
    const cloud = platform(0, 200, 300, 16).setVelocityX(50);
    Object.assign(cloud.body.checkCollision, { down: false, left: false, right: false });
    physics.add.collider(box(150, 230, 24).setVelocityY(-330), cloud);
    run(70);
  },
);

same(
  'a spring in the callback throws the rider off a moving platform',
  falling,
  ({ physics, box, platform, spy, run }) => {
    const bounce = (rider) => rider.setVelocityY(-170);
    physics.add.collider(box(150, 50), platform(0, 100, 400, 16).setVelocityY(-30), spy('spring', bounce));
    run(70);
  },
);

same(
  'a jump from update() leaves a sinking platform',
  falling,
  ({ physics, box, platform, onUpdate, run }) => {
    const [rider, raft] = [box(150, 68), platform(0, 100, 400, 16).setVelocityY(7)];
    physics.add.collider(rider, raft);
    onUpdate(() => rider.body.touching.down && rider.setVelocityY(-130));
    run(60);
  },
);
