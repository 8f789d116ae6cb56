// Levels of many static bodies, which sleep until something comes near them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seededDice, seeds } from '../../../support/random.mjs';
import { assertNear, holds } from '../support/holds.mjs';
import { VERSIONS } from '../support/phasers.mjs';
import { onStage } from '../support/stage.mjs';

const BLOCK = 16;
const [COLUMNS, ROWS] = [40, 14];
const falling = { gravity: { y: 600 } };

function stateOf({ body }) {
  if (!body) return 'gone';
  const flags = [body.touching, body.wasTouching, body.blocked].flatMap(Object.values);
  const { x, y, velocity, overlapX, overlapY, overlapR, embedded } = body;
  // Which of several contacts gives a body its overlap is left open.
  const overlaps = [overlapX, overlapY, overlapR].map(Boolean);
  return [x, y, velocity?.x, velocity?.y, ...overlaps, ...flags, embedded].map(Number).join();
}

/** Plays a random level with random edits, and gives every callback and every change of any body's state. */
function playLevel(stage, seed, keepsAwake) {
  const { physics, scene, onUpdate, run } = stage;
  const dice = seededDice(seed);
  const log = [];
  const all = [];
  const place = () => [dice.between(0, COLUMNS * BLOCK), dice.between(0, ROWS * BLOCK)];

  function add(group, x, y, size) {
    const zone = scene.add.zone(x, y, size, size).setOrigin(0).setName(all.length);
    group.add(zone);
    // A static body that may be a belt never sleeps, which makes this game the reference.
    if (keepsAwake && group !== movers) zone.body.surfaceVelocity.set(0, 0);
    all.push(zone);
    return zone;
  }

  function addMover() {
    const { body } = add(movers, ...place(), dice.between(6, 30));
    body.setVelocity(dice.between(-400, 400), dice.between(-400, 400)).setBounce(dice.pick([0, 0.5, 1]));
    if (dice.chance(0.2)) body.setCircle(body.width / 2);
    else if (dice.chance(0.25)) body.setImmovable(true).setAllowGravity(false);
  }

  const [walls, coins] = [physics.add.staticGroup(), physics.add.staticGroup()];
  const movers = physics.add.group({ collideWorldBounds: true });
  for (let cell = 0; cell < COLUMNS * ROWS; cell++) {
    const [x, y] = [(cell % COLUMNS) * BLOCK, Math.floor(cell / COLUMNS) * BLOCK];
    if (dice.chance(y >= (ROWS - 2) * BLOCK ? 0.9 : 0.15)) add(walls, x, y, BLOCK);
    else if (dice.chance(0.1)) add(coins, x, y, 6);
  }
  for (let i = 0; i < 8; i++) addMover();

  const any = (group) => dice.pick(group.getChildren());
  const edits = [
    () => (any(walls).body.x += dice.between(-12, 12)),
    () => any(walls).body.position.set(...place()),
    () => any(walls).body.reset(...place()),
    () => any(walls).body.setSize(dice.between(4, 60), dice.between(4, 60), false),
    () => (any(walls).body.enable = dice.chance()),
    () => (any(coins).body.enable = true),
    () => (any(walls).body.checkCollision.down = false),
    () => (any(walls).body.touching.up = true),
    () => any(walls).destroy(),
    () => walls.remove(any(walls)),
    () => add(walls, ...place(), BLOCK),
    () => walls.add(any(coins)),
    () => any(movers).body.reset(...place()),
    () => any(movers).body.moveBy(dice.between(-300, 300), dice.between(-100, 100)),
    () => (any(movers).body.x += dice.between(-6, 6)),
    () => any(movers).body.setVelocity(dice.between(-5000, 5000), dice.between(-900, 0)),
    () => addMover(any(movers).destroy()),
  ];
  const tell = (label) => (a, b) => void log.push(`${label} ${a.name} ${b.name}`);
  const collect = (mover, coin) => {
    tell('coin')(mover, coin);
    coin.body.enable = coin.name % 2 === 0;
  };
  const process = dice.chance(0.3) ? (mover, wall) => (mover.name + wall.name) % 5 !== 0 : undefined;
  const isByHand = dice.chance(0.3);
  physics.add.collider(movers, movers);
  physics.add.overlap(movers, coins, collect);
  if (!isByHand) physics.add.collider(movers, walls, dice.chance() ? tell('wall') : undefined, process);
  onUpdate(() => {
    if (isByHand)
      for (const mover of movers.getChildren()) physics.collide(mover, walls, tell('wall'), process);
    if (dice.chance(0.4)) dice.pick(edits)();
  });

  const states = [];
  function noteChanges(frame) {
    all.map(stateOf).forEach((state, i) => {
      if (state !== states[i]) log.push(`frame ${frame}, body ${i}: ${(states[i] = state)}`);
    });
  }
  run(60, noteChanges, dice.pick([60, 60, 25, 144]));
  return log;
}

for (const seed of seeds(8)) {
  test(`a level plays the same whether or not its static bodies sleep, seed ${seed}`, async () => {
    const arcade = { ...falling, width: COLUMNS * BLOCK, height: ROWS * BLOCK };
    const play = async (keepsAwake) =>
      (await onStage(VERSIONS[seed % 2].ours, arcade, (stage) => playLevel(stage, seed, keepsAwake))).result;
    const [got, want] = [await play(false), await play(true)];
    want.forEach((line, i) => assert.equal(got[i], line));
    assert.equal(got.length, want.length);
  });
}

/** A floor of 50 blocks at y = 100, left long enough to fall asleep, and a box that stands on its first. */
function sleepingFloor({ physics, box, wall, run }) {
  const blocks = Array.from({ length: 50 }, (_, i) => wall(BLOCK * i, 100, BLOCK));
  const [floor, player] = [physics.add.staticGroup(blocks), box(0, 84, BLOCK)];
  physics.add.collider(player, floor);
  run(20);
  return { blocks, floor, player };
}

holds(
  'a distant block that is moved and refreshed is solid in its new place',
  { arcade: falling },
  (stage) => {
    const { blocks, player } = sleepingFloor(stage);
    blocks[40].setPosition(108, 92).refreshBody();
    stage.run(30, () => player.setVelocityX(300));
    assertNear([player.body.right, blocks[40].body.touching.left], [100, true]);
  },
);

holds('a crate that is shoved far in one step stops at a wall that was asleep', (stage) => {
  const { physics, box, wall, run } = stage;
  const walls = Array.from({ length: 50 }, (_, i) => wall(400, BLOCK * i, BLOCK));
  const [ram, crate] = [box(0, 0), box(40, 0)];
  physics.add.collider(ram, crate);
  physics.add.collider(crate, walls);
  run(20);
  ram.body.setMaxVelocity(1e6).setVelocityX(60000);
  run(1);
  assertNear([ram.body.right, crate.body.right], [368, 400]);
});

holds("a block's flags clear once the player has left it", { arcade: falling }, (stage) => {
  const { blocks, player } = sleepingFloor(stage);
  const flags = () => [blocks[0].body.touching.up, blocks[0].body.wasTouching.up].join();
  player.body.reset(600, 92);
  assert.deepEqual([flags(), ...stage.run(2, flags)], ['true,true', 'false,true', 'false,false']);
});

holds(
  'a body that takes the slot of a destroyed block does not join its group',
  { arcade: falling },
  (stage) => {
    const { blocks, player } = sleepingFloor(stage);
    blocks[5].destroy();
    stage.run(1);
    stage.wall(40, 84, BLOCK);
    stage.run(4, () => player.setVelocityX(900));
    assertNear(player.body.x, 45);
  },
);

holds(
  'a group follows a member whose static body is replaced by a dynamic one',
  { arcade: falling },
  (stage) => {
    const { blocks, floor } = sleepingFloor(stage);
    const probe = stage.platform(320, 300, BLOCK);
    blocks[20].body = null;
    stage.physics.add.existing(blocks[20]).body.reset(328, 308);
    assert.ok(stage.physics.overlap(probe, floor));
  },
);

holds('a member that a callback swaps for another is not called back', ({ physics, box }) => {
  const [player, first, second, spare] = [box(0, 0), box(1, 1), box(2, 2), box(300, 0)];
  const pool = physics.add.group([first, second]);
  const met = [];
  physics.overlap(player, pool, (_, member) => met.push(member) && pool.remove(second).add(spare));
  assert.ok(met.length === 1 && met[0] === first);
});
