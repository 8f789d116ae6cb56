// The engine keeps what it has found near each body. None of that may go stale, so each is set against a plain search.
import assert from 'node:assert/strict';
import { seededDice, seeds } from '../../../support/random.mjs';
import { holds } from '../support/holds.mjs';

const overlaps = (a, b) => a.right > b.x && b.right > a.x && a.bottom > b.y && b.bottom > a.y;

function pairsAmong(firsts, seconds) {
  return firsts.flatMap((first) =>
    seconds
      .filter((second) => second !== first && overlaps(first.body, second.body))
      .map((second) => `${first.name} ${second.name}`),
  );
}

function addDrifters({ physics, box }, dice, count, side, speed) {
  const group = physics.add.group({ bounceX: 1, bounceY: 1, collideWorldBounds: true });
  physics.world.setBounds(0, 0, side, side);
  for (let i = 0; i < count; i++) {
    const sprite = box(dice.between(0, side - 30), dice.between(0, side - 30), dice.integer(4, 30));
    group.add(sprite.setName(`mover${i}`));
    sprite.setVelocity(dice.between(-speed, speed), dice.between(-speed, speed));
  }
  return group;
}

/** Edits between frames, and expects each frame to report just the pairs that overlap at its end. */
function checkOverlaps({ physics, run }, firsts, seconds, edit, seed) {
  const heard = [];
  const collider = physics.add.overlap(firsts, seconds, (a, b) => heard.push(`${a.name} ${b.name}`));
  let total = 0;
  run(40, (frame) => {
    const expected = pairsAmong(firsts.getChildren(), seconds.getChildren());
    assert.deepEqual(heard.splice(0).sort(), expected.sort(), `seed ${seed}, frame ${frame}`);
    total += expected.length;
    edit();
  });
  assert.ok(total > 0, `seed ${seed} has no overlaps`);
  collider.destroy();
  for (const group of new Set([firsts, seconds])) group.clear(true, true);
}

holds('bodies meet the static bodies that come, go and move beside them', (stage) => {
  for (const seed of seeds(6)) {
    const dice = seededDice(seed);
    const movers = addDrifters(stage, dice, 12, 300, dice.pick([0, 30, 600]));
    const blocks = stage.physics.add.staticGroup();
    let made = 0;
    const besideAMover = () => {
      const { x, y } = dice.pick(movers.getChildren());
      return [x + dice.between(-30, 30), y + dice.between(-30, 30)];
    };
    const add = () =>
      blocks.add(stage.wall(...besideAMover(), dice.integer(4, 20)).setName(`block${made++}`));
    const edits = [
      add,
      (block) => blocks.getLength() > 6 && block.destroy(),
      (block) => block.setPosition(...besideAMover()).refreshBody(),
      (block) => block.setScale(dice.between(0.5, 3)).refreshBody(),
      () => {},
    ];
    for (let i = dice.pick([8, 80]); i > 0; i--) add();
    checkOverlaps(stage, movers, blocks, () => dice.pick(edits)(dice.pick(blocks.getChildren())), seed);
  }
});

holds('a group that overlaps itself finds every pair, whether it is sparse or packed', (stage) => {
  for (const seed of seeds(6)) {
    const dice = seededDice(seed);
    const side = [600, 200, 60][seed % 3];
    const movers = addDrifters(stage, dice, 70, side, dice.pick([30, 600]));
    const jump = () => dice.pick(movers.getChildren()).body.reset(dice.between(15, side - 15), side / 2);
    checkOverlaps(stage, movers, movers, jump, seed);
  }
});

holds('a fast body meets a door of tiles as it is in that frame', ({ physics, box, tiles, run, TILE }) => {
  const layer = tiles(['..........']);
  const shot = box(0, 12, 8);
  physics.add.collider(shot, layer);
  const dice = seededDice(1);
  for (let frame = 0; frame < 40; frame++) {
    const isShut = dice.chance();
    layer.putTileAt(isShut ? TILE['#'] : TILE['.'], 4, 0);
    shot.body.reset(4, 16);
    shot.setVelocityX(60 * 160);
    run(1);
    assert.equal(Math.round(shot.body.x), isShut ? 120 : 160, `frame ${frame}`);
  }
});

holds(
  'a body falls in the step in which a callback lowers the shape under it',
  { arcade: { gravity: { y: 600 } }, want: [80, 80, 80 + 1 / 6] },
  ({ physics, box, tiles, run, TILE }) => {
    const layer = tiles(['....', '....', '####']);
    const slab = (top) => [0, 32, 32, 0].map((x, i) => ({ x, y: i < 2 ? top : 32 }));
    physics.setTileShapes(layer, { [TILE['#']]: slab(16) });
    const [player, crate, lever] = [box(40, 60, 20), box(300, 0), box(300, 0)];
    let steps = 0;
    physics.add.collider(player, layer);
    physics.add.collider(crate, lever, null, () => {
      if (++steps === 3) physics.setTileShapes(layer, { [TILE['#']]: slab(24) });
      return false;
    });
    // The audit reads the tiles before the first of these, and the second brings the layer up to date.
    physics.add.overlap(crate, lever);
    physics.add.overlap(player, layer);
    return run(3, () => player.body.bottom);
  },
);
