// Scenes whose results are stated. They share one process, since loading Phaser costs more than they do.
import { readdirSync } from 'node:fs';

for (const file of readdirSync(new URL('./guarantees/', import.meta.url)))
  await import(`./guarantees/${file}`);
