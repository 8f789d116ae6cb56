// Headless Phaser 4, stepped by hand, in Node and in a browser.
import { loadPhaser as loadInNode } from '../../node/support/headless-phaser.mjs';

export { bootGame } from '../../node/support/headless-phaser.mjs';

export async function loadPhaser() {
  return globalThis.process?.versions?.node ? loadInNode() : (await import('phaser')).default;
}
