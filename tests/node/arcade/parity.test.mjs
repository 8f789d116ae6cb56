// Scenes played on stock Phaser and on ours, which must agree. They share one process, since loading Phaser costs more than they do.
import { readdirSync } from 'node:fs';

for (const file of readdirSync(new URL('./parity/', import.meta.url))) await import(`./parity/${file}`);
