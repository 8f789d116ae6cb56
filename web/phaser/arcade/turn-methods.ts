// The methods of a belts collider that read and set its splitters' turns.
import { TL_MAX_EXITS } from '../../bindings/generated.js';
import { refuseDestroyed, requireInteger } from '../../runtime/checks.js';
import { SIMULATION } from './body-extras.js';
import type { Layer, World } from './phaser.js';
import type { Simulation } from './simulation.js';
import type { Splitters } from './splitters.js';
import type { BeltCollider } from './types.js';

export function turnMethods(
  world: World,
  layer: Layer,
  hasLanes: boolean,
): Pick<BeltCollider, 'getTurn' | 'setTurn'> {
  function splittersAt(call: string, x: number, y: number): Splitters {
    const simulation = (world as World & { [SIMULATION]: Simulation })[SIMULATION];
    const data = layer.layer as Layer['layer'] | undefined;
    if (!hasLanes) throw new TypeError(`${call}: the belts must have been added with { lanes: true }`);
    if (simulation.isDestroyed) refuseDestroyed(call, 'physics world');
    if (!data) refuseDestroyed(call, 'layer');
    requireInteger(call, 'x', x, 0, data.width - 1);
    requireInteger(call, 'y', y, 0, data.height - 1);
    return simulation.splittersOf(layer);
  }

  return {
    getTurn: (x, y) => splittersAt('Collider.getTurn', x, y).getTurn(x, y),
    setTurn(x, y, turn) {
      const splitters = splittersAt('Collider.setTurn', x, y);
      requireInteger('Collider.setTurn', 'turn', turn, 0, TL_MAX_EXITS - 1);
      splitters.setTurn(x, y, turn);
    },
  };
}
