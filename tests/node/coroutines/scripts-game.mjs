// Loads scripts.c. A test adds what else it needs to `imports`.
import { init } from 'tickloom';
import { buildGameModule } from '../support/game-module.mjs';

export const log = [];
export const imports = {
  log: (...values) => void log.push(values.length === 1 ? values[0] : values),
  give: (make) => make(),
  number: () => imports.imported,
  nothing: () => imports.imported,
};

init({ module: await buildGameModule(new URL('./scripts.c', import.meta.url)), imports });
