import Phaser from 'phaser';
import type { Coroutine, CoroutinesManager } from 'tickloom';
import { install } from 'tickloom/phaser';

declare module 'tickloom/phaser' {
  interface InstalledWith {
    tasks: false;
  }
}

const { SceneGroup } = install(Phaser, { tasks: false });

class Level extends Phaser.Scene {
  tasks: string[] = [];
  ground!: Phaser.Tilemaps.TilemapLayer;
}

class Walkers extends SceneGroup {
  static override colliders = (scene: Level) => [Walkers, scene.ground];

  static override collide(walker: Phaser.GameObjects.Sprite, tile: Phaser.Tilemaps.Tile): void {
    walker.setData('floor', tile.index);
  }
}

export const managerOf = (scene: Level): CoroutinesManager => scene.coroutines;
export const behaviourOf = (scene: Level, sprite: Phaser.GameObjects.Sprite): Coroutine | undefined =>
  Walkers.of(scene).behaviourOf(sprite);
// @ts-expect-error The name is the game's.
export const tasksOf = (scene: Phaser.Scene): unknown => scene.tasks;
