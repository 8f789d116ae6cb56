// What a frame has read or decided before a mark must come back with it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Timeline } from 'tickloom';
import { install } from 'tickloom/phaser';
import { onStage } from '../arcade/support/stage.mjs';
import { loadPhaser } from '../support/headless-phaser.mjs';

/** Gives what `play` gave after a mark, and then after a rewind to it. */
function playTwice(world, play) {
  const timeline = new Timeline([world]);
  const mark = timeline.mark();
  const first = play();
  timeline.rewind(mark);
  return [first, play()];
}

/** Runs a frame, and gives what `update` gave in it. */
function duringUpdate({ onUpdate, run }, update) {
  let result;
  onUpdate(() => (result = update()));
  run(1);
  return result;
}

for (const packageName of ['phaser3', 'phaser']) {
  const Phaser = loadPhaser(packageName);
  install(Phaser);
  const replays = (name, expected, play) =>
    test(`${name} (Phaser ${Phaser.VERSION})`, async () => {
      const { result } = await onStage(Phaser, {}, play, { isTraced: false });
      assert.deepEqual(result, [expected, expected]);
    });

  replays('a layer that was moved just before a mark still pushes', [36, 36], (stage) => {
    const { physics, world, box, tiles, run } = stage;
    const [layer, crate] = [tiles(['#']), box(32, 4, 20)];
    stage.onUpdate(() => physics.collide(crate, layer));
    run(1);
    layer.x += 4;
    return playTwice(world, () => run(2, () => crate.body.x));
  });

  replays('a layer and a group that nothing has met before a mark come back too', [4, 2], (stage) => {
    const { physics, world, box, tiles } = stage;
    const [layer, crates] = [tiles(['#']), physics.add.group([box(32, 4, 20)])];
    return playTwice(world, () => {
      physics.collide(crates, layer);
      return [(layer.x += 4), (crates.collisionCategory *= 2)];
    });
  });

  replays('a process callback that has answered before a mark is not asked again', 0, (stage) => {
    const { physics, world, box, wall } = stage;
    const crate = box(0, 0, 20).setVelocityX(120);
    let questions = 0;
    physics.add.collider(crate, wall(21, 0), null, () => ++questions);
    return duringUpdate(stage, () =>
      playTwice(world, () => {
        questions = 0;
        crate.body.x += 3;
        world.postUpdate();
        return questions;
      }),
    );
  });

  replays('a collider that was added just before a mark starts when it did', 25, (stage) => {
    const { physics, world, box, wall } = stage;
    const crate = box(20, 0, 20);
    return duringUpdate(stage, () => {
      physics.collide(crate, wall(200, 0));
      physics.add.collider(crate, wall(42, 0));
      return playTwice(world, () => {
        crate.body.x += 5;
        world.postUpdate();
        return crate.body.x;
      });
    });
  });

  replays('a group that was searched before a mark is not read again in that frame', false, (stage) => {
    const { physics, world, box } = stage;
    const [player, foe] = [box(0, 0, 20), box(100, 0, 20)];
    const foes = physics.add.group([foe]);
    return duringUpdate(stage, () => {
      physics.overlap(player, foes);
      foe.body.x = 10;
      return playTwice(world, () => physics.overlap(player, foes));
    });
  });

  replays("Phaser's tree of moving bodies comes back as it was built", true, (stage) => {
    const { world, box, run } = stage;
    const crates = Array.from({ length: 40 }, (_, i) => box(15 * i, 0, 10));
    run(1);
    const listed = () =>
      world.tree
        .all()
        .map((body) => crates.indexOf(body.gameObject))
        .join();
    const before = listed();
    crates[0].body.reset(700, 300);
    return playTwice(world, () => listed() === before);
  });

  replays('a body that was destroyed just before a mark keeps its game object', true, (stage) => {
    const coin = stage.wall(0, 0);
    const { body } = coin;
    return duringUpdate(stage, () => {
      coin.destroy();
      return playTwice(stage.world, () => body.gameObject === coin);
    });
  });
}
