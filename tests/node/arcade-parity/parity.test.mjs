// Scenes played on stock Phaser and on ours. They share one process, since loading Phaser costs more than they do.
import './scenes/free-flight.mjs';
import './scenes/single-contacts.mjs';
import './scenes/callbacks.mjs';
import './scenes/inside-callbacks.mjs';
import './scenes/options.mjs';
import './scenes/bodies.mjs';
import './scenes/platforms.mjs';
import './scenes/tilemaps.mjs';
import './scenes/by-hand.mjs';
import './scenes/surface.mjs';
import './scenes/promises.mjs';
import './scenes/repairs.mjs';
import './scenes/scene-groups.mjs';
import './scenes/mayhem.mjs';
import './scenes/idioms.mjs';
