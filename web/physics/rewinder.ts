// Makes a world a part of a timeline.
import { type SavedWorld, WorldMarks } from '../bindings/world-marks.js';
import { WORLD_FIELDS } from '../bindings/world.js';
import { type Rewinder, Stage, refuseBusy } from '../runtime/rewinder.js';
import type { Body } from './body.js';
import type { Sorter } from './lane-options.js';
import type { Cast, WorldState } from './state.js';
import type { Stepper } from './stepper.js';
import type { Tilemap } from './tilemap.js';

interface Saved extends Cast {
  readonly world: SavedWorld;
  /** The `choose` callbacks, which C does not hold. */
  readonly sorters: readonly (readonly [Tilemap, [number, Sorter][]])[];
}

const NUMBERS = [
  'id',
  'tag',
  'type',
  'x',
  'y',
  'width',
  'height',
  'mass',
  'category',
  'mask',
  'sensor',
] as const;
const VECTORS = ['velocity', 'acceleration', 'drag', 'maxVelocity', 'bounce', 'surfaceVelocity'] as const;

function describeBody(body: Body): unknown {
  return Object.fromEntries<unknown>([
    ...NUMBERS.map((name) => [name, body[name]] as const),
    ...VECTORS.map((name) => [name, { x: body[name].x, y: body[name].y }] as const),
  ]);
}

export function rewinderOfWorld(state: WorldState, stepper: Stepper): Rewinder<Saved> {
  const marks = new WorldMarks(state);
  const digest = (call: string): unknown => [
    marks.hash(call),
    marks.readTiles().map(({ bands }) => bands.map(({ hash }) => hash)),
  ];

  function describeMap({ bands }: SavedWorld['maps'][number]): unknown {
    const tiles = new Uint16Array(bands.reduce((sum, band) => sum + band.tiles.length, 0));
    bands.forEach((band, index) => tiles.set(band.tiles, index * bands[0].tiles.length));
    return { tiles };
  }

  return {
    name: 'World',
    stage: Stage.Physics,
    save(call) {
      // The rest of the step's callbacks would be missing from a replay.
      if (stepper.isMidStep) refuseBusy(call, 'a world is calling back. Use its beforeStep event');
      const world = marks.save(call);
      const maps = state.maps.save();
      const sorters = maps.handles.flatMap((map): Saved['sorters'] => (map ? [[map, [...map.sorters]]] : []));
      return { world, bodies: state.bodies.save(), maps, sorters };
    },
    verify: (_saved, call) => void state.live(call),
    load(saved) {
      state.replaceState(saved, () => marks.load('Timeline.rewind', saved.world));
      for (const [map, sorters] of saved.sorters) {
        map.sorters.clear();
        for (const [number, sorter] of sorters) map.sorters.set(number, sorter);
      }
    },
    release: ({ world }) => marks.release(world),
    digest,
    describe: (call) => ({
      gravity: { x: state.read(call, WORLD_FIELDS.gravity), y: state.read(call, WORLD_FIELDS.gravity + 8) },
      bodies: state.listBodies().map(describeBody),
      tilemaps: marks.readTiles().map(describeMap),
      otherState: marks.hash(call),
    }),
  };
}
