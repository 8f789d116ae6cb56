// Games and plug-ins treat bodies and worlds as plain data.
import { ref } from 'vue';
import { holdsAsInPhaser } from '../support/holds.mjs';

// Phaser tests a named pair wherever its bodies are listed.
holdsAsInPhaser(
  'a hand-made sensor that was never added to the world reports overlaps',
  { want: true },
  ({ Phaser, scene, physics, box, run }) => {
    const sensor = scene.add.zone(200, 116, 40, 40);
    sensor.body = new Phaser.Physics.Arcade.StaticBody(physics.world, sensor);
    let hasFired = false;
    physics.add.overlap(box(100, 100).setVelocityX(120), sensor, () => (hasFired = true));
    run(60);
    return hasFired;
  },
);

holdsAsInPhaser(
  'a door that world.disable opened is shut again by body.enable',
  { want: 200 },
  ({ physics, box, wall, run }) => {
    const door = wall(200, 100);
    const walker = box(100, 100).setVelocityX(130);
    physics.add.collider(walker, door);
    physics.world.disable(door);
    run(5);
    door.body.enable = true;
    run(90);
    return walker.body.right;
  },
);

// Phaser's own helpers look at a body with hasOwnProperty.
holdsAsInPhaser(
  'Utils.Objects.Pick gives the contact flags of a body, for a read-out',
  { arcade: { gravity: { y: 600 } }, want: { grounded: true, mass: 1 } },
  ({ Phaser, box, run }) => {
    const crate = box(100, 500).setCollideWorldBounds(true);
    run(60);
    const picked = Phaser.Utils.Objects.Pick(crate.body, ['blocked', 'mass']);
    return { grounded: picked.blocked?.down, mass: picked.mass };
  },
);

// Vector methods change their receiver. Phaser refills `center` in every step, so games do their sums in it.
holdsAsInPhaser(
  'aiming by subtracting one centre from another gives a unit direction',
  { want: [0.6, 0.8] },
  ({ box, run }) => {
    const [gun, target] = [box(0, 0), box(300, 400)];
    run(1);
    const { x, y } = target.body.center.subtract(gun.body.center).normalize();
    return [x, y];
  },
);

// Games and plug-ins extend Arcade's classes.
holdsAsInPhaser(
  'a world can be extended by a constructor function, as Phaser.Class does it',
  { want: 10 },
  ({ Phaser, scene }) => {
    const { World } = Phaser.Physics.Arcade;
    function Preview(owner) {
      World.call(this, owner, {});
    }
    Preview.prototype = Object.create(World.prototype);
    const world = new Preview(scene);
    const dot = scene.add.rectangle(0, 0, 8, 8);
    world.enable(dot);
    dot.body.velocity.x = 60;
    for (let i = 0; i < 10; i++) world.singleStep();
    return dot.x;
  },
);

holdsAsInPhaser('a patch of Body.prototype.setVelocityX is called', { want: 50 }, ({ Phaser, box }) => {
  const { prototype } = Phaser.Physics.Arcade.Body;
  const original = prototype.setVelocityX;
  prototype.setVelocityX = function (speed) {
    return original.call(this, speed / 2);
  };
  try {
    return box(0, 0).setVelocityX(100).body.velocity.x;
  } finally {
    prototype.setVelocityX = original;
  }
});

// Vue's ref() and reactive() hand out deep proxies of whatever is stored in them, as this does.
function reactive(root) {
  const proxies = new WeakMap();
  const wrap = (value) => {
    if (Object.prototype.toString.call(value) !== '[object Object]') return value;
    if (!proxies.has(value))
      proxies.set(
        value,
        new Proxy(value, { get: (target, key, self) => wrap(Reflect.get(target, key, self)) }),
      );
    return proxies.get(value);
  };
  return wrap(root);
}

holdsAsInPhaser(
  'a sprite that is kept in reactive UI state can be steered',
  { want: 130 },
  ({ box, run }) => {
    const state = reactive({ hero: box(100, 100) });
    state.hero.setVelocityX(60);
    run(30);
    return state.hero.body.x;
  },
);

// A hand-made body's vectors and flags are the same objects before and after it joins the world.
holdsAsInPhaser(
  'a velocity kept by a constructor still steers the body once it is added',
  { want: 130 },
  ({ Phaser, scene, physics, run }) => {
    const cart = scene.add.rectangle(100, 50, 20, 20);
    cart.body = new Phaser.Physics.Arcade.Body(physics.world, cart);
    const { velocity } = cart.body;
    physics.add.existing(cart);
    velocity.x = 60;
    run(30);
    return cart.x;
  },
);

holdsAsInPhaser(
  "a group and a sprite that are kept in Vue's ref() collide, grow and are tweened",
  { want: [2, 260] },
  ({ scene, physics, box, wall, run }) => {
    const [coins, ghost] = [ref(physics.add.group()), ref(box(100, 300))];
    let overlaps = 0;
    physics.add.overlap(box(100, 100), coins.value, () => overlaps++);
    physics.add.collider(ghost.value, wall(200, 250, 32, 300));
    run(1);
    coins.value.add(box(100, 100));
    run(2);
    const seen = overlaps;
    scene.tweens.add({ targets: ghost.value, x: 260, duration: 500 });
    run(40);
    return [seen, ghost.value.x];
  },
);

holdsAsInPhaser("a body's own update can steer one that is being pushed", { want: -300 }, (stage) => {
  const { physics, box, run } = stage;
  const [left, right, { body: leader }] = [box(100, 100), box(132, 100), box(700, 300)];
  physics.add.collider(left, right);
  const { update } = leader;
  let steps = 0;
  leader.update = (delta) => {
    update.call(leader, delta);
    if (++steps === 5) left.setVelocityY(-300);
  };
  run(5, () => [left.setVelocityX(120), right.setVelocityX(-120)]);
  return left.body.velocity.y;
});
