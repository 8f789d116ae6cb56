/// <reference types="phaser" preserve="true" />

// Values of `Phaser.Scenes`, which are in the order of a scene's life.
const RUNNING = 5;
const SHUTDOWN = 8;

/** Whether Phaser is leaving a scene out of its frames. */
export function isResting({ sys }: Phaser.Scene): boolean {
  return sys.settings.status > RUNNING || sys.game.isPaused;
}

/** A plug-in of a scene that has been destroyed has no scene. */
export function isShutDown(scene: Phaser.Scene | null): boolean {
  return !scene || scene.sys.settings.status >= SHUTDOWN;
}
