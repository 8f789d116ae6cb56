import { holds, holdsAsInPhaser } from '../support/holds.mjs';

holds(
  'an immovable circle is not moved by what hits it',
  {
    want: {
      posts: [
        [300, 100],
        [300, 300],
      ],
      ball: 300 - 40 - 16,
      postsHit: 2,
    },
  },
  ({ physics, ball, box, onUpdate, run }) => {
    const posts = [100, 300].map((y) => ball(300, y, 40).setImmovable(true));
    const visitors = [ball(151, 100, 16), box(135, 325)];
    const hit = new Set();
    posts.forEach((post, i) => physics.add.collider(visitors[i], post, () => hit.add(post)));
    onUpdate(() => visitors.forEach((visitor) => visitor.setVelocity(120, 0)));
    run(120);
    return { posts: posts.map(({ x, y }) => [x, y]), ball: visitors[0].x, postsHit: hit.size };
  },
);

holds(
  'a ball does not squeeze between posts that stand too close',
  {
    // It wedges 50 px from both centres, which are 48 px to either side: 14 px short of them.
    want: { x: { atLeast: 285.9, atMost: 286 }, closest: { atLeast: 50 } },
  },
  ({ physics, ball, wall, onUpdate, run }) => {
    const posts = [152, 248].map((y) => wall(270, y - 30, 60).setCircle(30));
    const player = ball(101, 200, 20);
    physics.add.collider(player, posts);
    onUpdate(() => player.setVelocity(240, 0));
    const distances = run(180, () => posts.map(({ x, y }) => Math.hypot(x - player.x, y - player.y)));
    return { x: player.x, closest: Math.min(...distances.flat()) };
  },
);

holdsAsInPhaser(
  'a circle meets tiles as a box',
  { arcade: { gravity: { y: 600 } }, want: { x: 44, bottom: 64, blocked: true } },
  ({ physics, ball, tiles, run }) => {
    const overTheEdge = ball(44, 20, 16);
    physics.add.collider(overTheEdge, tiles(['..', '..', '#.']));
    run(90);
    return { x: overTheEdge.x, bottom: overTheEdge.body.bottom, blocked: overTheEdge.body.blocked.down };
  },
);

holdsAsInPhaser(
  'circles overlap as circles, not as their boxes',
  { want: [false, true, false, true] },
  ({ physics, ball, box }) => {
    const centre = ball(100, 100, 20);
    const others = [ball(135, 135, 20), ball(125, 125, 20), box(116, 116), box(112, 112)];
    return others.map((other) => physics.overlap(centre, other));
  },
);

holdsAsInPhaser(
  'equal balls with bounce 1 swap speeds head on, and one rebounds from a flat wall',
  { want: { afterTheBall: [0, 120], afterTheWall: [0, -120] } },
  ({ physics, ball, wall, run }) => {
    const balls = [ball(100, 100, 16), ball(201, 100, 16)].map((sprite) => sprite.setBounce(1));
    physics.add.collider(balls);
    physics.add.collider(balls, wall(300, 0, 32, 200));
    balls[0].setVelocityX(120);
    const speeds = run(90, () => balls.map(({ body }) => body.velocity.x));
    return { afterTheBall: speeds[50], afterTheWall: speeds[89] };
  },
);
