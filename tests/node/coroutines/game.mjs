// Loads game.c, and gives the tests its imports.
import { CoroutinesManager, init } from 'tickloom';
import { buildGameModule } from '../support/game-module.mjs';

export const bytes = await buildGameModule(new URL('./game.c', import.meta.url));

const current = { notes: [], hook: (value) => value };
init({
  module: bytes,
  imports: { note: (value) => current.notes.push(value), hook: (value) => current.hook(value) },
});

/** A manager that lists its errors, the `notes` that C makes, and a way to set what `hook` does. */
export function setUp(t) {
  const errors = [];
  const manager = new CoroutinesManager(undefined, { onError: (error) => errors.push(error) });
  t.after(() => manager.destroy());
  current.notes = [];
  current.hook = (value) => value;
  return { manager, errors, notes: current.notes, setHook: (hook) => (current.hook = hook) };
}
