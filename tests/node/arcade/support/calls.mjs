// A way to call every public method of Arcade. Each entry names methods, and gives lists of arguments for them.

/** Stands in for a Graphics object, and notes what is drawn on it. */
const canvas = (note) =>
  new Proxy(
    {},
    { get: (_, name) => (name === 'defaultStrokeWidth' ? 1 : (...values) => note(name, values)) },
  );

const NOTHING = () => [[]];

/** Of two updates in one frame, Phaser draws only the second. */
const withUpdatesOff =
  (values) =>
  ({ physics }) => {
    physics.disableUpdate();
    return [values];
  };

const COLLISION = {
  'setCollisionCategory willCollideWith addCollidesWith removeCollidesWith': () => [[1], [4]],
  setCollidesWith: () => [[4], [[2, 8]]],
  resetCollisionCategory: NOTHING,
};

const ANY_BODY = {
  ...COLLISION,
  'updateFromGameObject updateCenter stop postUpdate willDrawDebug destroy': NOTHING,
  'deltaAbsX deltaAbsY deltaX deltaY deltaZ': NOTHING,
  setOffset: () => [[3], [3, -4]],
  setSize: () => [[], [11, 13], [11, 13, false]],
  setCircle: () => [[9], [9, 2, 3], [0]],
  setMass: () => [[3], [0]],
  reset: () => [[300, 200]],
  getBounds: () => [[{}]],
  hitTest: () => [
    [110, 110],
    [10, 10],
  ],
  drawDebug: ({ note }) => [[canvas(note)]],
  setGameObject: ({ scene, watch, texture }) => [[watch(scene.add.image(400, 300, texture(10, 20)))]],
};

const MOTION = {
  'setVelocity setAcceleration setBounce setDrag setGravity setFriction setMaxVelocity': () => [
    [30],
    [30, 50],
  ],
  'setVelocityX setVelocityY setAccelerationX setAccelerationY setBounceX setBounceY': () => [[-70]],
  'setDragX setDragY setGravityX setGravityY setFrictionX setFrictionY': () => [[70]],
  'setAngularVelocity setAngularAcceleration setAngularDrag': () => [[70]],
  'setImmovable setDirectControl': () => [[], [false]],
  setDamping: () => [[true]],
  setCollideWorldBounds: () => [[], [false], [true, 0.5], [true, 0.5, 0.25, true]],
};

const SPRITE = {
  ...COLLISION,
  ...MOTION,
  'setOffset setBodySize setSize': () => [[11, 13]],
  'setCircle setMass setDebugBodyColor': () => [[9]],
  setPushable: () => [[], [false]],
  setDebug: () => [[false, true, 0xabcdef]],
  enableBody: () => [[], [true, 300, 200, true, true]],
  disableBody: () => [[], [true, true]],
  refreshBody: NOTHING,
};

/** Two bodies, the first of which has just run into the second. */
function crashed({ box, wall, run }) {
  const pair = [box(300, 300).setVelocityX(130), wall(335, 250, 32, 150)];
  run(1);
  return pair;
}
const crashedBodies = (stage) => crashed(stage).map(({ body }) => body);

function intoTiles({ box, tiles, run }) {
  const pair = [box(300, 300, 16).setVelocityX(130), tiles(['#'], { x: 319, y: 290, width: 64 })];
  run(1);
  return pair;
}

const MEETINGS = {
  'collide overlap': (stage) => [[...crashed(stage), stage.spy('callback')]],
  'collideTiles overlapTiles'(stage) {
    const [sprite, layer] = intoTiles(stage);
    return [[sprite, layer.getTilesWithin(), stage.spy('callback')]];
  },
  'pause resume': NOTHING,
};

const addingColliders = (stage) => [
  [stage.box(300, 300).setVelocityX(130), stage.wall(333, 250, 32, 150), stage.spy('callback')],
];
const bodiless = ({ scene, watch, texture }) => watch(scene.add.image(400, 300, texture(10, 20)));

export const CALLS = {
  Image: SPRITE,
  Sprite: SPRITE,
  StaticBody: ANY_BODY,
  Body: {
    ...ANY_BODY,
    ...MOTION,
    'updateBounds checkWorldBounds onFloor onCeiling onWall deltaXFinal deltaYFinal': NOTHING,
    'setAllowDrag setAllowGravity setAllowRotation setEnable resetFlags': () => [[], [true], [false]],
    'setMaxVelocityX setMaxVelocityY setMaxSpeed setSlideFactor': () => [[20]],
    'processX processY': () => [
      [2, 40, true],
      [-2, null, false, true],
    ],
    preUpdate: () => [
      [true, 0.02],
      [false, 0.02],
    ],
    update: () => [[0.02]],
    setBoundsRectangle: ({ Phaser }) => [[new Phaser.Geom.Rectangle(0, 0, 50, 50)], [null]],
  },
  Collider: { setName: () => [['walls']], 'update destroy': NOTHING },
  Group: {
    ...COLLISION,
    setVelocity: () => [
      [10, 20],
      [10, 20, 5],
    ],
    'setVelocityX setVelocityY': () => [[10], [10, 5]],
    'createCallbackHandler removeCallbackHandler': (stage) => [[bodiless(stage)], [stage.box(0, 0)]],
  },
  StaticGroup: {
    ...COLLISION,
    'refresh createMultipleCallbackHandler': NOTHING,
    'createCallbackHandler removeCallbackHandler': (stage) => [[bodiless(stage)], [stage.wall(0, 0)]],
  },
  Factory: {
    'collider overlap': addingColliders,
    existing: (stage) => [[bodiless(stage)], [bodiless(stage), true]],
    'image sprite staticImage staticSprite': ({ texture }) => [[50, 60, texture(10, 20)]],
    'group staticGroup': ({ texture }) => [[], [{ key: texture(10, 20), repeat: 2 }]],
    'body staticBody': () => [
      [50, 60],
      [50, 60, 10, 20],
    ],
    destroy: NOTHING,
  },
  ArcadePhysics: {
    ...MEETINGS,
    'disableUpdate getConfig nextCategory shutdown destroy': NOTHING,
    enableUpdate: withUpdatesOff([]),
    'accelerateTo moveTo': ({ box }) => [
      [box(0, 0), 300, 200],
      [box(0, 0), 300, 200, 90, 400, 500],
    ],
    'accelerateToObject moveToObject': ({ box }) => [[box(0, 0), { x: 300, y: 200 }, 90]],
    'closest furthest': ({ box, wall }) => [[box(0, 0)], [{ x: 0, y: 0 }, [box(50, 0), wall(90, 0)]]],
    'velocityFromAngle velocityFromRotation': ({ box }) => [[1], [1, 90, box(0, 0).body.velocity]],
    overlapRect: ({ wall }) => [
      [90, 90, 30, 30],
      [wall(0, 0).x, 0, 200, 200, true, true],
      [0, 0, 5, 5],
    ],
    overlapCirc: ({ wall }) => [
      [90, 90, 30],
      [wall(0, 0).x, 0, 200, true, true],
      [0, 0, 5],
    ],
  },
  World: {
    ...MEETINGS,
    singleStep: withUpdatesOff([]),
    'createDebugGraphic postUpdate updateTree shutdown destroy': NOTHING,
    'addCollider addOverlap': addingColliders,
    removeCollider: ({ physics, box, wall }) => [[physics.add.collider(box(0, 300), wall(0, 332))]],
    enable: (stage) => [
      [bodiless(stage)],
      [[bodiless(stage)], 1],
      [stage.scene.add.group([bodiless(stage)])],
    ],
    enableBody: (stage) => [[bodiless(stage)], [bodiless(stage), 1]],
    disable: ({ physics, box, wall }) => [[box(0, 0)], [[wall(0, 0)]], [physics.add.group([box(0, 0)])]],
    'add remove disableBody': ({ box, wall }) => [[box(0, 0).body], [wall(0, 0).body]],
    setBounds: () => [
      [1, 2, 300, 400],
      [1, 2, 300, 400, false, true, false, true],
    ],
    setBoundsCollision: () => [[], [false, true, false, true]],
    setFPS: () => [[110]],
    update: withUpdatesOff([0, 40]),
    step: () => [[0.02]],
    'updateMotion computeAngularVelocity computeVelocity': ({ box }) => [
      [box(0, 0).setAcceleration(10, 20).setAngularVelocity(30).body, 0.02],
    ],
    separate: (stage) => [
      crashedBodies(stage),
      [...crashedBodies(stage), () => false],
      [...crashedBodies(stage), null, null, true],
    ],
    separateCircle: ({ ball }) => [[ball(300, 300, 10).body, ball(315, 300, 10).body, true]],
    'intersects canCollide': (stage) => [
      crashedBodies(stage),
      [stage.box(0, 0).body, stage.ball(50, 50, 9).body],
    ],
    circleBodyIntersects: ({ ball, box }) => [
      [ball(0, 0, 9).body, box(5, 5).body],
      [ball(0, 0, 9).body, box(8, 8).body],
    ],
    collideSpriteVsTilemapLayer: (stage) => [[...intoTiles(stage), stage.spy('callback')]],
    'wrap wrapObject': ({ box }) => [[box(900, 700)], [box(900, 700), 16]],
    wrapArray: ({ box }) => [[[box(900, 700), box(-90, 0)], 16]],
  },
};
