import Phaser from 'phaser';
import { native } from 'tickloom';
import { type ArcadeConfig, type Belts, install } from 'tickloom/phaser';

install(Phaser);
const arcade: ArcadeConfig = { gravity: { x: 0, y: 600 }, carryWrites: true, interpolate: true };
new Phaser.Game({ physics: { default: 'arcade', arcade } });

export function create(
  scene: Phaser.Scene,
  layer: Phaser.Tilemaps.TilemapLayer,
): Phaser.Physics.Arcade.Collider {
  const { add, world } = scene.physics;
  const player = add.sprite(0, 0, 'player');
  const belts: Belts = { 5: { x: 120 } };
  add.belts(add.group(), layer, belts).setName('belts');
  add.staticImage(0, 0, 'treadmill').body.surfaceVelocity.set(120, 0);
  player.body.moveBy(2, 0).setVelocity(0);
  scene.coroutines.start(native('guard', world, player.body));
  // @ts-expect-error A belt is a velocity.
  add.belts(player, layer, { 5: 120 });
  add.tileRules(player, layer, { on: { 6: (sprite, tile) => sprite.body.enable && tile.index } });
  return add.tileRules<Phaser.Physics.Arcade.Sprite>(player, layer, {
    solid: [1],
    on: { 6: (sprite) => sprite.setTint(0) },
  });
}
