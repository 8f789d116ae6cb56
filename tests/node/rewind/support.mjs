// Loads minds.c, whose imports the tests fill in.
import { init } from 'tickloom';
import { buildGameModule } from '../support/game-module.mjs';

export const imports = {};
init({ module: await buildGameModule(new URL('minds.c', import.meta.url)), imports });

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
