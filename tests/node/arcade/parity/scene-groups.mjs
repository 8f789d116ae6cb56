// SceneGroup, member and behaviour.
import assert from 'node:assert/strict';
import { WaitForFrames } from 'tickloom';
import { onStage } from '../support/stage.mjs';
import { testEachVersion } from '../support/phasers.mjs';

function check(name, play) {
  testEachVersion(name, ({ ours, SceneGroup, member }) =>
    onStage(ours, {}, (stage) => play({ ...stage, SceneGroup, member, Sprite: ours.Physics.Arcade.Sprite })),
  );
}

/** A member of `Left` about to run into a member of `Right`. */
function setOnCourse({ scene, box }, Left, Right, y = 0) {
  const [left, right] = [box(11, y).setName('left').setVelocityX(130), box(64, y).setName('right')];
  Left.of(scene).add(left);
  Right.of(scene).add(right);
  return [left, right];
}

/** A group whose behaviour writes to `log`. */
const logging = (SceneGroup, log) =>
  class Walkers extends SceneGroup {
    static *behaviour({ name }) {
      try {
        for (;;) yield void log.push(name);
      } finally {
        log.push(`${name} stopped`);
      }
    }
  };

check('a scene has one group of each class, until it shuts down', ({ Phaser, SceneGroup, scene, run }) => {
  class Ammo extends SceneGroup {}
  class Rockets extends Ammo {}
  const ammo = Ammo.of(scene);
  assert.ok(ammo instanceof Ammo && ammo instanceof Phaser.Physics.Arcade.Group);
  assert.equal(Ammo.of(scene), ammo);
  assert.notEqual(Rockets.of(scene), ammo);
  assert.notEqual(Ammo.of(scene.scene.add('other', {}, true)), ammo);
  scene.scene.remove('other');

  scene.scene.restart();
  run(1);
  assert.equal(ammo.scene, undefined);
  assert.equal(Ammo.of(scene).scene, scene);
});

check(
  'a member joins however it enters the scene, and only once',
  ({ SceneGroup, member, Sprite, scene, physics }) => {
    let joins = 0;
    class Ammo extends SceneGroup {
      static config = { createCallback: () => joins++ };
    }
    class Bounded extends SceneGroup {}
    class Rocket extends member(Sprite, Ammo, Bounded) {}
    class Forgetful extends Rocket {
      addedToScene() {}
    }
    const rocket = () => new Rocket(scene, 0, 0);
    assert.ok(!Ammo.of(scene).contains(rocket()));

    Ammo.of(scene).classType = Rocket;
    const rockets = [
      scene.add.existing(rocket()),
      scene.add.existing(new Forgetful(scene, 0, 0)),
      scene.children.add(rocket()),
      scene.add.container(0, 0, [rocket()]).first,
      scene.add.container(0, 0, [scene.add.existing(rocket())]).first,
      scene.add.layer([rocket()]).getAt(0),
      scene.add.group({ classType: Rocket }).get(),
      physics.add.group({ classType: Rocket }).create(),
      Ammo.of(scene).get(),
    ];
    for (const Group of [Ammo, Bounded]) {
      assert.deepEqual(
        rockets.map((one) => Group.of(scene).contains(one)),
        rockets.map(() => true),
      );
    }
    assert.ok(rockets.every(({ body }) => body.enable));
    assert.equal(joins, rockets.length);
    rockets[0].destroy();
    assert.equal(Bounded.of(scene).getLength(), rockets.length - 1);
  },
);

check('member classes can be stacked, on any game object', ({ Phaser, SceneGroup, member, scene }) => {
  class Sensors extends SceneGroup {}
  class Traps extends SceneGroup {}
  class Trap extends member(member(Phaser.GameObjects.Zone, Sensors), Traps) {}
  const trap = scene.add.existing(new Trap(scene, 50, 50, 20, 10));
  assert.ok(Sensors.of(scene).contains(trap) && Traps.of(scene).contains(trap));
  assert.deepEqual([trap.body.x, trap.body.width], [40, 20]);
});

check('joining applies the config and keeps the rest of the body', ({ SceneGroup, scene, box }) => {
  class Bounded extends SceneGroup {
    static config = Object.freeze({ collideWorldBounds: true });
  }
  class Bouncy extends SceneGroup {
    static config = { bounceX: 1 };
  }
  const sprite = box(0, 0).setVelocityX(90);
  for (const Group of [Bounded, Bouncy]) Group.of(scene).add(sprite);
  Bounded.of(scene).remove(sprite);
  const { collideWorldBounds, bounce, velocity, enable } = sprite.body;
  assert.deepEqual([collideWorldBounds, bounce.x, velocity.x, enable], [true, 1, 90, true]);
});

check(
  'a config can fill a pool with members of the group itself',
  ({ SceneGroup, member, Sprite, scene, texture }) => {
    class Ammo extends SceneGroup {}
    class Rocket extends member(Sprite, Ammo) {}
    Ammo.config = { classType: Rocket, key: texture(8), quantity: 3, maxSize: 3, active: false };
    const pool = Ammo.of(scene);
    assert.deepEqual([pool.getLength(), pool.countActive()], [3, 0]);
    assert.ok(!pool.contains(scene.add.existing(new Rocket(scene, 0, 0))));
  },
);

for (const order of ['first', 'second']) {
  check(`collide and overlap get their own member first, when their group is made ${order}`, (stage) => {
    const { SceneGroup, scene, box, run } = stage;
    const log = new Set();
    class Enemies extends SceneGroup {}
    class Sensors extends SceneGroup {}
    class Ammo extends SceneGroup {
      static colliders = () => [Enemies];
      static overlaps = () => [Sensors];
      static collide(ammo, enemy) {
        log.add(`${this.name}: ${ammo.name} hit ${enemy.name}`);
      }
      static overlap = (ammo, sensor) => log.add(`${ammo.name} passed ${sensor.name}`);
    }
    if (order === 'second') Enemies.of(scene);
    else Ammo.of(scene);
    const sensor = box(45, 0, 4).setName('sensor');
    Sensors.of(scene).add(sensor);
    const [, enemy] = setOnCourse(stage, Ammo, Enemies);
    run(12);
    assert.deepEqual([...log], ['left passed sensor', 'Ammo: left hit right']);
    assert.deepEqual([enemy.body.velocity.x, sensor.body.x], [65, 45]);
  });
}

check('groups that name each other are both told, and either can veto', (stage) => {
  const log = [];
  const side = (partners, vetoedRow) =>
    class extends stage.SceneGroup {
      static colliders = partners;
      static process = ({ body }) => (body.y === vetoedRow ? false : undefined);
      static collide(mine, other) {
        log.push(`${mine.name} ${other.name} ${mine.y}`);
        mine.destroy();
      }
    };
  const Left = side(() => [Right], 100);
  const Right = side(() => [Left], 200);
  for (const y of [0, 100, 200]) setOnCourse(stage, Left, Right, y);
  stage.run(20);
  assert.deepEqual(log.sort(), ['left right 16', 'right left 16']);
});

check('a group can collide with itself', (stage) => {
  let hits = 0;
  class Balls extends stage.SceneGroup {
    static config = { bounceX: 1 };
    static colliders = () => [Balls];
    static collide = () => hits++;
  }
  const [, struck] = setOnCourse(stage, Balls, Balls);
  stage.run(20);
  assert.deepEqual([hits, struck.body.velocity.x], [1, 130]);
});

check('a destroyed group takes its colliders along, and its successor gets new ones', (stage) => {
  class Enemies extends stage.SceneGroup {}
  class Ammo extends stage.SceneGroup {
    static colliders = () => [Enemies];
  }
  const [, before] = setOnCourse(stage, Ammo, Enemies);
  stage.run(1);
  Enemies.of(stage.scene).destroy();
  const [, after] = setOnCourse(stage, Ammo, Enemies, 100);
  stage.run(20);
  assert.deepEqual([before.body.velocity.x, after.body.velocity.x], [0, 65]);
  assert.equal(stage.world.colliders.getActive().length, 1);
  assert.equal(Ammo.of(stage.scene).listenerCount('destroy'), 2);
});

const WAYS_TO_LEAVE = {
  'is destroyed': (group, sprite) => sprite.destroy(),
  'is removed': (group, sprite) => group.remove(sprite),
  'is cleared out': (group) => group.clear(),
  'loses its group': (group) => group.destroy(),
  'loses its scene': (group) => group.scene.scene.manager.stop('stage'),
};

for (const [way, leave] of Object.entries(WAYS_TO_LEAVE)) {
  check(`a behaviour runs until its member ${way}`, ({ SceneGroup, scene, box, run }) => {
    const log = [];
    const [group, fox] = [logging(SceneGroup, log).of(scene), box(0, 0).setName('fox')];
    group.add(fox).add(fox);
    assert.deepEqual(log, ['fox']);
    assert.equal(scene.coroutines.inspect()[0].name, 'Walkers.behaviour');
    run(3);
    leave(group, fox);
    run(3);
    assert.deepEqual(log, ['fox', 'fox', 'fox', 'fox stopped']);
    assert.equal(scene.coroutines.size, 0);
  });
}

check('a behaviour starts afresh when its member comes back', ({ SceneGroup, scene, box }) => {
  const log = [];
  const [group, fox] = [logging(SceneGroup, log).of(scene), box(0, 0).setName('fox')];
  group.add(fox).remove(fox).add(fox);
  assert.deepEqual(log, ['fox', 'fox stopped', 'fox']);
});

check(
  'a behaviour may destroy its member, at once or later',
  ({ SceneGroup, member, Sprite, scene, run }) => {
    class Doomed extends SceneGroup {
      static *behaviour(sprite) {
        if (sprite.x > 0) yield new WaitForFrames(2);
        sprite.destroy();
        yield;
        assert.fail('it outlived its member');
      }
    }
    class Others extends SceneGroup {}
    class Spark extends member(Sprite, Doomed, Others) {}
    for (const x of [0, 1]) scene.add.existing(new Spark(scene, x, 0));
    assert.equal(Others.of(scene).getLength(), 1);
    run(5);
    assert.deepEqual(
      [Doomed.of(scene).getLength(), Others.of(scene).getLength(), scene.coroutines.size],
      [0, 0, 0],
    );
  },
);

check('a member whose behaviour fails to clean up still leaves', ({ SceneGroup, scene, box }) => {
  class Clumsy extends SceneGroup {
    static *behaviour() {
      try {
        yield;
      } finally {
        assert.fail('in clean-up');
      }
    }
  }
  const [group, sprite] = [Clumsy.of(scene), box(0, 0)];
  assert.throws(() => group.add(sprite).remove(sprite), /in clean-up/);
  assert.equal(group.getLength(), 0);
});

check(
  'restarts leave no group, collider or behaviour behind',
  ({ SceneGroup, member, Sprite, scene, physics, onCreate, run }) => {
    const Walkers = logging(SceneGroup, []);
    Walkers.colliders = () => [Walkers];
    class Fox extends member(Sprite, Walkers) {}
    onCreate(() => {
      scene.add.existing(new Fox(scene, 0, 0));
      scene.add.container(100, 0, [new Fox(scene, 0, 0)]);
    });
    for (let i = 0; i < 3; i++) {
      scene.scene.restart();
      run(2);
      const counts = [
        Walkers.of(scene).getLength(),
        physics.world.colliders.getActive().length,
        scene.coroutines.size,
      ];
      assert.deepEqual(counts, [2, 1, 2]);
    }
  },
);

check('mistakes are named, and leave nothing half made', ({ SceneGroup, member, Sprite, scene, physics }) => {
  class Ammo extends SceneGroup {}
  assert.throws(() => Ammo.of(), /Ammo.of: scene must be a running scene with Arcade physics, got undefined/);
  assert.throws(() => member(undefined, Ammo), /member: Base must be a function/);
  assert.throws(() => member(Sprite, Array), /member: each group must be a subclass of SceneGroup/);
  Ammo.colliders = () => [physics.world];
  assert.throws(() => Ammo.of(scene), /Ammo.colliders: each item must be a subclass of SceneGroup/);
  Ammo.colliders = () => Ammo;
  assert.throws(() => Ammo.of(scene), /Ammo.colliders: the result must be an array/);
  Ammo.colliders = [Ammo];
  assert.throws(() => Ammo.of(scene), /Ammo: colliders must be a function/);
  Ammo.colliders = () => [Ammo];
  assert.equal(Ammo.of(scene).getLength(), 0);
  scene.scene.manager.stop('stage');
  assert.throws(() => Ammo.of(scene), /a running scene/);
});
