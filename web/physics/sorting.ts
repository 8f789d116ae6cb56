// Asks the game which exit each body takes from the sorter that it has come to.
import { TL_ANY_EXIT } from '../bindings/generated.js';
import { unsortedBodyId, unsortedColumn, unsortedMapId, unsortedRow } from '../bindings/lanes.js';
import { checkChoice } from './lane-options.js';
import type { WorldState } from './state.js';

/** A body takes its turn if `choose` throws, or if the world has been restored from elsewhere and has none. */
export function sortBodies(state: WorldState, reporter: { fail(error: unknown): void }): void {
  const { epoch, wasm } = state;
  for (let index = 0; state.pointer; index++) {
    const unsorted = wasm.lanes_unsorted(state.pointer, index) >>> 0;
    if (unsorted === 0) return;
    const body = state.bodyAt(unsortedBodyId(unsorted));
    const tile = state.mapAt(unsortedMapId(unsorted))?.tile(unsortedColumn(unsorted), unsortedRow(unsorted));
    if (!body || !tile) continue;

    let exit = TL_ANY_EXIT;
    try {
      const sorter = tile.map.sorters.get(tile.kind);
      if (sorter) exit = checkChoice('World.step', sorter.choose(body, tile), sorter.exits.length);
    } catch (error) {
      reporter.fail(error);
    }
    if (state.epoch !== epoch) return;
    wasm.lanes_choose_exit(state.pointer, unsortedBodyId(unsorted), exit);
  }
}
