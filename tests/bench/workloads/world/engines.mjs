// Each engine builds a scene, and gives { step(), boxes(), restart(), dispose() }.
import { ALL, World } from 'tickloom';
import { bootGame, loadPhaser } from '../../support/phaser.mjs';
import { BELT_SPEED, BOX, DT, LANE_HEIGHT, wallsOf } from './scenes.mjs';

/** Box2D and Rapier are tuned for bodies of 0.1 to 10 m. */
const PIXELS_A_METRE = 32;
/** They have no top-down belts. A pull against this damping reaches the belt's speed, with no call for each body. */
const BELT_DAMPING = 10;

const metres = (pixels) => pixels / PIXELS_A_METRE;
const pullOf = (scene) => [scene.hasBelts ? metres(BELT_SPEED) * BELT_DAMPING : 0, metres(scene.gravity)];

function boxInPixels(center, velocity) {
  return {
    x: center.x * PIXELS_A_METRE - BOX / 2,
    y: center.y * PIXELS_A_METRE - BOX / 2,
    vx: velocity.x * PIXELS_A_METRE,
    vy: velocity.y * PIXELS_A_METRE,
  };
}

function addBeltTiles(world, { width, height }) {
  const lane = [...Array(width / LANE_HEIGHT).fill(1), 2];
  world.addTilemap({
    tiles: Array(height / LANE_HEIGHT).fill(lane),
    tileWidth: LANE_HEIGHT,
    tileHeight: LANE_HEIGHT,
    kinds: { 1: { belt: { x: BELT_SPEED } }, 2: { blocks: ALL } },
  });
}

export function tickloom(scene, { canSleep = true } = {}) {
  const { width, height, bounce } = scene;
  const bounds = scene.hasBelts ? null : { width, height };
  const world = new World({ gravity: { y: scene.gravity }, bounds });
  if (scene.hasBelts) addBeltTiles(world, scene);
  const bodies = scene.boxes.map(({ x, y, vx, vy }) =>
    world.addBody({
      x,
      y,
      width: BOX,
      height: BOX,
      velocity: { x: vx, y: vy },
      bounce: { x: bounce, y: bounce },
    }),
  );
  scene.addMore?.(world);
  const start = world.snapshot();
  let steps = 0;
  return {
    step() {
      // Nothing sleeps while the length of a step keeps changing, even in its last bit.
      world.step(canSleep || steps++ % 2 ? DT : DT * (1 + Number.EPSILON));
    },
    boxes: () => bodies.map(({ x, y, velocity }) => ({ x, y, vx: velocity.x, vy: velocity.y })),
    restart: () => world.restore(start),
    dispose: () => world.destroy(),
  };
}

/** A physics group that collides with itself, so that Arcade uses its R-tree. */
export async function phaser({ width, height, gravity, bounce, boxes, hasBelts }) {
  const { game, step } = await bootGame(await loadPhaser(), {
    physics: {
      default: 'arcade',
      arcade: { width, height, gravity: { x: 0, y: gravity }, fixedStep: false },
    },
    scene: {},
  });
  step();
  const [{ add, physics }] = game.scene.scenes;
  const group = physics.add.group({ collideWorldBounds: true, bounceX: bounce, bounceY: bounce });
  group.addMultiple(boxes.map(() => add.zone(0, 0, BOX, BOX).setOrigin(0)));
  physics.add.collider(group, group);
  const bodies = group.getChildren().map(({ body }) => body);

  function restart() {
    boxes.forEach(({ x, y, vx, vy }, i) => {
      bodies[i].reset(x, y);
      bodies[i].setVelocity(vx, vy);
    });
  }
  restart();
  return {
    step() {
      if (hasBelts) for (const body of bodies) body.velocity.x = BELT_SPEED;
      physics.world.update(0, 1000 * DT);
      physics.world.postUpdate();
    },
    boxes: () => bodies.map(({ x, y, velocity }) => ({ x, y, vx: velocity.x, vy: velocity.y })),
    restart,
    dispose() {
      game.destroy();
      step();
    },
  };
}

/** For an engine that starts again by building its world anew. */
function rebuilding(build) {
  let engine = build();
  return {
    step: () => engine.step(),
    boxes: () => engine.boxes(),
    restart() {
      engine.dispose();
      engine = build();
    },
    dispose: () => engine.dispose(),
  };
}

function buildBox2d(b2, scene, canSleep) {
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity.Set(...pullOf(scene));
  worldDef.restitutionThreshold = 0;
  worldDef.enableSleep = canSleep;
  const world = b2.b2CreateWorld(worldDef);
  const shapeDef = b2.b2DefaultShapeDef();
  shapeDef.material.friction = 0;
  shapeDef.material.restitution = scene.bounce;
  const bodyDef = b2.b2DefaultBodyDef();

  function add({ x, y, width = BOX, height = BOX, vx = 0, vy = 0 }) {
    bodyDef.position.Set(metres(x + width / 2), metres(y + height / 2));
    bodyDef.linearVelocity.Set(metres(vx), metres(vy));
    const body = b2.b2CreateBody(world, bodyDef);
    const polygon = b2.b2MakeBox(metres(width / 2), metres(height / 2));
    b2.b2CreatePolygonShape(body, shapeDef, polygon);
    polygon.delete();
    return body;
  }
  wallsOf(scene).forEach(add);
  bodyDef.type = b2.b2BodyType.b2_dynamicBody;
  bodyDef.motionLocks.angularZ = true;
  bodyDef.linearDamping = scene.hasBelts ? BELT_DAMPING : 0;
  const bodies = scene.boxes.map(add);

  function read(body) {
    const vectors = [b2.b2Body_GetPosition(body), b2.b2Body_GetLinearVelocity(body)];
    const box = boxInPixels(...vectors);
    for (const vector of vectors) vector.delete();
    return box;
  }
  const SUBSTEPS = 4;
  return {
    step: () => b2.b2World_Step(world, DT, SUBSTEPS),
    boxes: () => bodies.map(read),
    dispose: () => b2.b2DestroyWorld(world),
  };
}

export async function box2d(scene, { canSleep = true } = {}) {
  const b2 = await (await import('box2d3-wasm')).default({ pthreadCount: 0 });
  return rebuilding(() => buildBox2d(b2, scene, canSleep));
}

function buildRapier({ World: RapierWorld, ColliderDesc, RigidBodyDesc }, scene, canSleep) {
  const [pullX, pullY] = pullOf(scene);
  const world = new RapierWorld({ x: pullX, y: pullY });
  const shape = (width, height) =>
    ColliderDesc.cuboid(metres(width / 2), metres(height / 2))
      .setFriction(0)
      .setRestitution(scene.bounce);

  for (const { x, y, width, height } of wallsOf(scene)) {
    world.createCollider(shape(width, height).setTranslation(metres(x + width / 2), metres(y + height / 2)));
  }
  const bodies = scene.boxes.map(({ x, y, vx, vy }) => {
    const body = world.createRigidBody(
      RigidBodyDesc.dynamic()
        .setTranslation(metres(x + BOX / 2), metres(y + BOX / 2))
        .setLinvel(metres(vx), metres(vy))
        .setLinearDamping(scene.hasBelts ? BELT_DAMPING : 0)
        .setCanSleep(canSleep)
        .lockRotations(),
    );
    world.createCollider(shape(BOX, BOX), body);
    return body;
  });
  return {
    step: () => world.step(),
    boxes: () => bodies.map((body) => boxInPixels(body.translation(), body.linvel())),
    dispose: () => world.free(),
  };
}

export async function rapier(scene, { canSleep = true } = {}) {
  const library = (await import('@dimforge/rapier2d-simd-compat')).default;
  await library.init();
  return rebuilding(() => buildRapier(library, scene, canSleep));
}
