// Who is told about a contact, in which order, how often and with what.
import { same } from '../support/compare.mjs';

const falling = { arcade: { gravity: { y: 600 } } };

same(
  'colliders and overlaps call back in the order they were added',
  ({ physics, world, box, wall, tiles, note, run }) => {
    const movers = [4, 104, 204, 304].map((y) => box(11, y, 24).setVelocityX(130));
    physics.add.collider(movers[2], wall(64, 200), () => note('first'));
    physics.add.overlap(movers[3], wall(64, 300), () => note('second'));
    physics.add.collider(movers[0], tiles(['..#']), () => note('third'));
    physics.add.collider(movers[1], wall(64, 100), () => note('fourth'));
    world.on('worldstep', () => note('step'));
    run(16);
  },
);

same('members call back in the order of their list', ({ scene, physics, box, wall, tiles, note, run }) => {
  const lists = [(list) => list, (list) => scene.add.group(list), (list) => physics.add.group(list)];
  const layer = tiles(['..#', '..#', '..#']);
  for (const listOf of lists) {
    const movers = [4, 36, 68].map((y) => box(11, y, 24));
    const list = listOf([movers[1], movers[2], movers[0]]);
    movers.forEach((mover) => mover.setVelocityX(130));
    physics.add.collider(list, layer, (mover) => note('collide', mover));
    physics.add.overlap(list, [wall(50, 0, 4, 96)], (mover) => note('overlap', mover));
  }
  run(16);
});

same(
  'two groups, and a group with itself, give their members in order',
  ({ scene, physics, box, spy, run }) => {
    const makers = [(list) => list, (list) => scene.add.group(list), (list) => physics.add.group(list)];
    let y = 0;
    for (const first of makers) {
      for (const second of makers) {
        const [a, b] = [box(100, (y += 40), 24), box(50, y, 24)];
        physics.add.collider(first([a]), second([b]), spy(`row ${y}`));
        b.setVelocityX(170).setBounce(1);
        a.setBounce(1);
      }
      const [a, b] = [box(100, (y += 40), 24), box(50, y, 24)];
      const both = first([a, b]);
      physics.add.collider(both, both, spy(`self ${y}`));
      b.setVelocityX(170).setBounce(1);
      a.setBounce(1);
    }
    run(14);
  },
);

same('a list with no partner meets itself', ({ scene, physics, box, spy, run }) => {
  const makers = [(list) => list, (list) => scene.add.group(list), (list) => physics.add.group(list)];
  makers.forEach((listOf, i) => {
    for (const [j, verb] of ['collider', 'overlap'].entries()) {
      const y = 100 * i + 40 * j;
      const [a, b] = [box(100, y, 24), box(50, y, 24)];
      physics.add[verb](listOf([a, b]), undefined, spy(`${verb} ${i}`));
      b.setVelocityX(170).setBounce(1);
      a.setBounce(1);
    }
  });
  run(12);
});

same('a group that overlaps itself reports as often as Phaser does', ({ scene, physics, box, note, run }) => {
  for (const add of [scene.add, physics.add]) {
    const group = add.group([box(0, 0), box(10, 10)]);
    physics.add.overlap(group, group, (a, b) => note('pair', [a, b]));
  }
  run(2);
});

same('arrays may hold groups, layers and bare bodies', ({ physics, box, wall, tiles, spy, run }) => {
  const group = physics.add.group([box(11, 4, 24), box(11, 104, 24)]).setVelocityX(130);
  const bare = physics.add.body(11, 204, 24, 24).setVelocityX(130);
  const statics = physics.add.staticGroup([wall(64, 100)]);
  physics.add.collider([group, bare], [tiles(['..#']), statics, wall(64, 200).body], spy('hit'));
  run(20);
});

same(
  'a body given in place of its sprite is handed back as given',
  ({ physics, box, wall, tiles, spy, run }) => {
    const movers = [4, 104, 204].map((y, i) => box(11 + 4 * i, y, 24).setVelocityX(130));
    const yes = () => true;
    physics.add.collider(movers[0].body, tiles(['..#']), spy('tile'), spy('tile process', yes));
    physics.add.collider(movers[1].body, wall(64, 100).body, spy('body'), spy('body process', yes));
    physics.add.collider(movers[2].body, physics.add.staticGroup([wall(64, 200)]), spy('group'));
    run(16);
  },
);

same(
  'colliders with missing or bodiless partners do nothing',
  ({ scene, physics, box, wall, watch, spy, run }) => {
    const mover = box(11, 4, 24).setVelocityX(130);
    const late = watch(scene.add.rectangle(130, 16, 32, 32));
    physics.add.collider(mover, undefined);
    physics.add.collider(mover, null);
    physics.add.collider(mover, [null, wall(500, 0), undefined]);
    physics.add.collider(mover, mover);
    physics.add.collider(mover, scene.add.text(60, 0, 'sign'));
    physics.add.collider(mover, late, spy('late'));
    run(10);
    physics.add.existing(late, true);
    run(40);
  },
);

same('the context is `this`, and by default the callback is', ({ scene, physics, box, wall, note, run }) => {
  const mover = box(11, 4, 24).setVelocityX(130);
  function hit() {
    note('this', this);
    return true;
  }
  const post = wall(64, 0);
  physics.add.overlap(mover, post, hit, hit);
  physics.add.collider(mover, post, hit, hit, scene);
  run(16);
});

same('the same pair in two colliders is stopped by the first', ({ physics, box, wall, note, run }) => {
  const [mover, post] = [box(11, 4, 24).setVelocityX(130), wall(64, 0)];
  physics.add.collider(mover, post, () => note('first'));
  physics.add.collider(mover, post, () => note('second'));
  run(16);
});

same('a second collider stops what the first one vetoes', ({ physics, box, wall, tiles, note, run }) => {
  const movers = [4, 104].map((y) => box(11, y, 24).setVelocityX(130));
  [tiles(['..#']), wall(64, 100)].forEach((solid, i) => {
    physics.add.collider(
      movers[i],
      solid,
      () => note('first'),
      () => false,
    );
    physics.add.collider(movers[i], solid, () => note('second'));
  });
  run(18);
});

same(
  'a collider added in every update() changes nothing',
  falling,
  ({ physics, box, wall, onUpdate, run }) => {
    const [player, floor] = [box(100, 150), wall(0, 200, 300, 32)];
    onUpdate(() => physics.add.collider(player, floor));
    run(40);
  },
);

same('a wall hit by two bullets reports both', ({ physics, box, wall, spy, run }) => {
  const bullets = [box(11, 10, 8), box(11, 50, 8)].map((bullet) => bullet.setVelocityX(250));
  physics.add.collider(bullets, wall(64, 0, 32, 100), spy('hit'));
  run(16);
});

same(
  'a body in a corner reports its floor and its wall',
  falling,
  ({ physics, box, wall, tiles, note, onUpdate, run }) => {
    const walkers = [box(37, 8, 24), box(37, 108, 24)];
    const told = [];
    physics.add.collider(walkers[0], tiles(['..#', '###']), (_, tile) =>
      told.push(`tile ${tile.x},${tile.y}`),
    );
    physics.add.collider(walkers[1], [wall(0, 132, 96, 32), wall(64, 68, 32, 64)], (_, { name }) =>
      told.push(name),
    );
    onUpdate(() => walkers.forEach((walker) => walker.setVelocityX(130)));
    run(10, () => note('told', told.splice(0)));
  },
);

same(
  'walking over tiles reports the first one under the feet',
  falling,
  ({ physics, box, tiles, note, run }) => {
    const walkers = [box(5, 8, 24).setVelocityX(130), box(200, 8, 24).setVelocityX(-130)];
    physics.add.collider(walkers, tiles(['........', '########']), (walker, tile) =>
      note('on', [walker, tile]),
    );
    run(50);
  },
);

same('a bullet that is destroyed by one enemy spares the next', ({ physics, box, note, run }) => {
  for (const [i, verb] of ['collider', 'overlap'].entries()) {
    for (const [j, retire] of ['destroy', 'disableBody'].entries()) {
      const y = 200 * i + 100 * j;
      const enemies = [box(100, y, 20), box(100, y + 22, 20)].map((enemy) => enemy.setImmovable(true));
      const bullet = box(51, y + 15, 12).setVelocityX(250);
      physics.add[verb]([bullet], enemies, (_, enemy) => {
        note('hit', enemy);
        bullet[retire]();
      });
    }
  }
  run(16);
});

same('an enemy killed by one bullet lets the next fly on', ({ physics, box, platform, note, run }) => {
  const enemy = platform(100, 0, 32, 64);
  const bullets = [box(51, 5, 8), box(51, 40, 8)].map((bullet) => bullet.setVelocityX(250));
  physics.add.collider(bullets, enemy, (bullet) => {
    note('hit', bullet);
    bullet.destroy();
    enemy.destroy();
  });
  run(16);
});

same('a pick-up taken by an earlier overlap does not stop the player', ({ physics, box, wall, spy, run }) => {
  const [player, door] = [box(11, 4, 24).setVelocityX(130), wall(64, 0)];
  physics.add.overlap(
    player,
    door,
    spy('unlock', () => door.disableBody(true, true)),
  );
  physics.add.collider(player, door);
  run(30);
});

same('a process callback may change what the collision then does', ({ physics, box, wall, spy, run }) => {
  const movers = [0, 100, 200, 300].map((y) => box(11, y, 24).setVelocityX(130));
  const changes = [
    (mover) => mover.setBounce(1),
    (mover) => mover.setVelocity(300, 0).setBounce(0.5),
    (mover, crate) => crate.setImmovable(true),
  ];
  const solids = [wall(64, 0), wall(64, 100), box(64, 200)];
  changes.forEach((change, i) => physics.add.collider(movers[i], solids[i], spy(`hit ${i}`), change));
  physics.add.collider(movers[3], wall(64, 300), null, (_, brick) => {
    brick.destroy();
    return false;
  });
  run(20);
});

same(
  'a process callback is asked once a step for each overlapping pair',
  ({ physics, box, wall, tiles, spy, run }) => {
    const ghosts = [4, 104, 204].map((y) => box(11, y, 24).setVelocityX(250));
    const no = () => false;
    physics.add.collider(ghosts[0], tiles(['..#']), null, spy('tile', no));
    physics.add.collider(ghosts[1], wall(64, 100), null, spy('wall', no));
    physics.add.collider(ghosts[2], box(64, 200), null, spy('box', no));
    run(30);
  },
);

same(
  'only `false` exempts a pair of bodies, and any falsy answer a tile',
  ({ physics, box, wall, tiles, run }) => {
    const [layer, post] = [tiles(['..#']), wall(64, 100)];
    for (const answer of [true, 1, false, 0, null, undefined, '']) {
      physics.add.collider(box(11, 4, 24).setVelocityX(250), layer, null, () => answer);
      physics.add.collider(box(11, 104, 24).setVelocityX(250), post, null, () => answer);
    }
    run(20);
  },
);
