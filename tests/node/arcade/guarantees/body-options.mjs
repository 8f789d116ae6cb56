// Where a body sits on its game object, and the switches that change how it collides.
import { holdsAsInPhaser } from '../support/holds.mjs';

const rectangle = ({ body }) => [body.x, body.y, body.width, body.height];

holdsAsInPhaser(
  'size, offset, scale and origin place the body on its sprite',
  {
    want: [
      [110, 115, 20, 30],
      [103, 125, 20, 30],
      [86, 127.5, 40, 15],
      [100, 70, 40, 60],
      [102, 130, 36, 36],
    ],
  },
  ({ box, run }) => {
    const centred = box(100, 100, 40, 60).setBodySize(20, 30);
    const offset = box(100, 100, 40, 60).setBodySize(20, 30).setOffset(3, 25);
    const scaled = box(100, 100, 40, 60).setBodySize(20, 30).setOffset(3, 25).setScale(2, 0.5);
    const onItsFeet = box(100, 100, 40, 60).setOrigin(0.5, 1).setFlipX(true);
    const round = box(100, 100, 40, 60).setCircle(12, 8, 30).setScale(1.5);
    run(1);
    return [centred, offset, scaled, onItsFeet, round].map(rectangle);
  },
);

holdsAsInPhaser(
  'a scaled sprite with an offset body lands on a scaled static body',
  {
    arcade: { gravity: { y: 600 } },
    want: { sprite: [120, 330], body: [86, 320, 40, 60], ground: [-50, 380, 300, 60] },
  },
  ({ physics, box, wall, run }) => {
    const player = box(100, 100, 40, 60).setBodySize(20, 30).setOffset(3, 25).setScale(2);
    const ground = wall(50, 400, 100, 20).setScale(3).refreshBody();
    physics.add.collider(player, ground);
    run(90);
    return { sprite: [player.x, player.y], body: rectangle(player), ground: rectangle(ground) };
  },
);

holdsAsInPhaser(
  'zones, shapes, containers and bodies without an object all collide',
  {
    arcade: { gravity: { y: 600 } },
    want: {
      objects: [
        [50, 180],
        [150, 195],
        [250, 182],
      ],
      bare: [350, 184],
    },
  },
  ({ scene, physics, run }) => {
    const { add } = scene;
    const objects = [add.zone(50, 50, 20, 40), add.rectangle(150, 50, 30, 10), add.container(250, 50)];
    objects[2].setSize(24, 36);
    objects.forEach((object) => physics.add.existing(object));
    const bare = physics.add.body(350, 50, 16, 16);
    physics.add.collider([...objects, bare], physics.add.staticBody(0, 200, 500, 32));
    run(90);
    return { objects: objects.map(({ x, y }) => [x, y]), bare: [bare.x, bare.y] };
  },
);

holdsAsInPhaser(
  'a sprite inside a container collides where it is in the world',
  {
    want: { local: [84, 16], body: [268, 100, 32, 32] },
    // Phaser works out a container's transform in 32-bit floats.
    tolerance: 1e-4,
  },
  ({ scene, physics, box, wall, run }) => {
    const child = box(0, 0).setVelocityX(110);
    scene.add.container(200, 100, [child]);
    physics.add.collider(child, wall(300, 50, 32, 150));
    run(60);
    return { local: [child.x, child.y], body: rectangle(child) };
  },
);

holdsAsInPhaser(
  'a static body moves only when it is refreshed',
  { want: [200, 300] },
  ({ physics, box, wall, run }) => {
    const walls = [wall(200, 100), wall(200, 200)];
    const movers = [box(0, 100), box(0, 200)].map((mover) => mover.setVelocityX(250));
    physics.add.collider(movers, physics.add.staticGroup(walls));
    run(2);
    walls.forEach((block) => (block.x += 100));
    walls[1].refreshBody();
    run(90);
    return movers.map(({ body }) => body.right);
  },
);

holdsAsInPhaser(
  'moves = false ignores velocity and gravity, and the body still follows its sprite',
  { arcade: { gravity: { y: 600 } }, want: { unmoved: [116, 116], body: [284, 184, 32, 32] } },
  ({ box, run }) => {
    const sprite = box(100, 100).setVelocityX(100);
    sprite.body.moves = false;
    run(20);
    const unmoved = [sprite.x, sprite.y];
    sprite.setPosition(300, 200);
    run(1);
    return { unmoved, body: rectangle(sprite) };
  },
);

holdsAsInPhaser(
  'directControl takes velocity from the change in position, and shoves with it',
  { want: { paddle: 120, puck: 120, gap: 0 } },
  ({ physics, box, platform, onUpdate, run }) => {
    const paddle = platform(100, 100, 32, 32).setDirectControl(true);
    const puck = box(151, 100);
    physics.add.collider(paddle, puck);
    onUpdate(() => (paddle.x += 2));
    run(30);
    return {
      paddle: paddle.body.velocity.x,
      puck: puck.body.velocity.x,
      gap: puck.body.x - paddle.body.right,
    };
  },
);

holdsAsInPhaser(
  'an immovable body is still stopped by tiles and world bounds',
  { arcade: { gravity: { y: 600 } }, want: { enemy: 64, paddle: 800 } },
  ({ physics, box, platform, tiles, run }) => {
    const enemy = box(4, 0, 24).setImmovable(true);
    physics.add.collider(enemy, tiles(['.', '.', '#']));
    const paddle = platform(600, 500, 100, 16).setVelocityX(250).setCollideWorldBounds(true);
    run(60);
    return { enemy: enemy.body.bottom, paddle: paddle.body.right };
  },
);

holdsAsInPhaser(
  'two immovable bodies report a collision and pass through',
  { want: { mover: 230, post: 160, reported: true } },
  ({ physics, platform, run }) => {
    const mover = platform(100, 100, 32, 32).setVelocityX(130);
    const post = platform(160, 100, 32, 32);
    let reported = false;
    physics.add.collider(mover, post, () => (reported = true));
    run(60);
    return { mover: mover.body.x, post: post.body.x, reported };
  },
);

holdsAsInPhaser(
  'customSeparateX and Y report the overlap and leave separation to the game',
  { want: { across: [153, 2, 180], down: [153, 2, 180], end: [220, 220] } },
  ({ physics, box, wall, run }) => {
    const across = box(100, 100).setVelocityX(180);
    const down = box(300, 100).setVelocityY(180);
    across.body.customSeparateX = true;
    down.body.customSeparateY = true;
    const first = {};
    physics.add.collider(across, wall(151, 50, 32, 150), ({ body }) => {
      first.across ??= [body.right, body.overlapX, body.velocity.x];
    });
    physics.add.collider(down, wall(250, 151, 150, 32), ({ body }) => {
      first.down ??= [body.bottom, body.overlapY, body.velocity.y];
    });
    run(40);
    return { ...first, end: [across.body.x, down.body.y] };
  },
);

holdsAsInPhaser(
  'checkCollision switches off one side or all of them',
  { want: [128, 230, 128, 230] },
  ({ physics, box, wall, run }) => {
    const movers = [0, 100, 200, 300].map((y) => box(100, y).setVelocityX(130));
    movers[1].body.checkCollision.right = false;
    movers[2].body.checkCollision.left = false;
    movers[3].body.checkCollision.none = true;
    physics.add.collider(movers, wall(160, -50, 16, 500));
    run(60);
    return movers.map(({ body }) => body.x);
  },
);

holdsAsInPhaser(
  'bodies collide only when each has the category that the other collides with',
  { want: [128, 230, 230] },
  ({ physics, box, platform, run }) => {
    const [red, blue] = [physics.nextCategory(), physics.nextCategory()];
    const gate = platform(160, -50, 16, 500).setCollisionCategory(blue).setCollidesWith([red]);
    const movers = [0, 100, 200].map((y) => box(100, y).setVelocityX(130));
    movers[0].setCollisionCategory(red).setCollidesWith([blue]);
    movers[1].setCollisionCategory(red).setCollidesWith([red]);
    movers[2].setCollisionCategory(blue).setCollidesWith([blue]);
    physics.add.collider(movers, gate);
    run(60);
    return movers.map(({ body }) => body.x);
  },
);

holdsAsInPhaser(
  'vectors can be replaced, kept, spread and stringified',
  { want: { spread: { x: 30, y: 60 }, json: { x: 125, y: 130 }, isVector: true, isBody: true } },
  ({ Phaser, box, run }) => {
    const { body } = box(100, 100);
    const mine = new Phaser.Math.Vector2(60, 0);
    body.velocity = mine;
    run(10);
    mine.y = 120;
    run(10);
    body.velocity.normalize().scale(Math.hypot(30, 60));
    run(10);
    return {
      spread: { ...body.velocity },
      json: JSON.parse(JSON.stringify(body.position)),
      isVector: body.position instanceof Phaser.Math.Vector2,
      isBody: body instanceof Phaser.Physics.Arcade.Body,
    };
  },
);
