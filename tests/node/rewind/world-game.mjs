// A random game on a World. It needs minds.c, and runs in browsers too.
import { ALL, CoroutinesManager, SequenceCode, World, native } from 'tickloom';
import { seededDice } from '../../support/random.mjs';

const DT = 1 / 60;
const cellsOf = (rows) => rows.map((row) => [...row].map(Number));
const RAMP = [
  { x: 0, y: 32 },
  { x: 32, y: 0 },
  { x: 32, y: 32 },
];
const LEVEL = cellsOf(['1000000001', '1000000001', '1000000001', '1000021001', '1333111111']);
const FACTORY = cellsOf(['111312', '400202', '455555']);

/** A side view with slopes and a belt, above a loop of lanes with a sorter. */
export function buildGame(seed) {
  const { between } = seededDice(seed);
  const world = new World({ gravity: { y: 500 }, bounds: { y: -100, width: 320, height: 500 } });
  const log = [];
  const kinds = {
    1: { blocks: ALL },
    2: { blocks: ALL, shape: RAMP },
    3: { blocks: ALL, touches: ALL, belt: { x: 50 } },
  };
  const level = world.addTilemap({ tiles: LEVEL, tileWidth: 32, tileHeight: 32, kinds });
  const sorter = (exit) => ({
    belt: {
      exits: [{ x: 200 }, { y: 200 }],
      choose: ({ id }) => (log.push(`sorts ${id}`) && id % 3 ? undefined : exit),
    },
  });
  const lanes = {
    1: { belt: { x: 200 } },
    2: { belt: { y: 200 } },
    3: sorter(0),
    4: { belt: { y: -200 } },
    5: { belt: { x: -200 } },
  };
  const factory = world.addTilemap({
    tiles: FACTORY,
    y: 240,
    tileWidth: 32,
    tileHeight: 32,
    kinds: lanes,
    lanes: true,
  });
  for (const x of [6, 38, 70]) world.addBody({ x, y: 246, width: 20, height: 20, gravityScale: 0 });
  for (let i = 0; i < 6; i++)
    world.addBody({ x: between(40, 260), y: between(0, 60), radius: 7, softness: i % 2 ? 0.2 : 0 });
  for (const name of ['collide', 'overlap', 'tile', 'crush', 'bounds'])
    world.events.on(name, (body, other) =>
      log.push(`${name} ${body.id} ${body.data} ${other?.id ?? other?.column}`),
    );

  const coroutines = new CoroutinesManager();
  const orders = new SequenceCode();
  function spawn(dice) {
    const body = world.addBody({
      x: dice.between(40, 260),
      y: 10,
      tag: dice.integer(0, 2),
      stepHeight: dice.pick([0, 6]),
      data: dice.integer(0, 99),
    });
    coroutines.start(native('patrol', body, dice.integer(0, 999)), {
      onMessage: (...met) => log.push(`met ${met}`),
    });
  }
  function play(dice) {
    const { integer, pick, chance } = dice;
    const [body, later] = [pick(world.bodies), integer(0, 999)];
    const actions = [
      () => spawn(dice),
      () => body.y < 200 && body.destroy(),
      () => orders.addFunctionSingle(() => spawn(seededDice(later))),
      () => orders.addWait(0.1),
      () => level.setTile(integer(1, 8), integer(2, 3), integer(0, 2)),
      () => level.setKind(2, { blocks: ALL, shape: pick([RAMP, null]) }),
      () => factory.setKind(3, sorter(integer(0, 1))),
      () => factory.setTurn(3, 0, integer(0, 1)),
      () => world.addBody({ type: 'static', x: integer(40, 200), y: 90, polygon: RAMP }),
      () =>
        world.addTilemap({
          tiles: [[1, 0]],
          x: integer(40, 200),
          y: -40,
          tileWidth: 16,
          tileHeight: 8,
          kinds,
        }),
      () => world.tilemaps[2]?.destroy(),
      () => body.radius > 0 && (body.radius = integer(4, 14)),
      () => chance() && world.restore(world.snapshot({ tilemaps: chance() })),
    ];
    if (chance(0.4)) pick(actions)();
    orders.update(DT);
    coroutines.tick(DT);
    world.advance(pick([1, 1, 0.6, 2.3]) * DT);
    return [log.splice(0), world.hash(), world.bodies.map(({ id, data }) => [id, data])];
  }
  function destroy() {
    coroutines.destroy();
    world.destroy();
  }
  return { parts: [world, coroutines, orders], play, destroy };
}
