// Draws lanes in Phaser's debug view: a line from each tile's centre to each exit, and a square on a tile that holds.
import type { BeltVelocity } from '../../physics/lane-options.js';
import { isObject } from '../../runtime/checks.js';
import { type BeltTable, exitsOf } from './belt-table.js';
import type { Colliders } from './colliders.js';
import type { LayerSource } from './layer-source.js';
import type { Tile } from './phaser.js';

const LANE_COLOR = 0x00c8ff;
/** Of the exit that a splitter tries next. */
const TURN_COLOR = 0xffc800;

function drawTile(
  graphics: Phaser.GameObjects.Graphics,
  belts: BeltTable,
  source: LayerSource,
  tile: Tile,
): void {
  const entry = belts.entryOf(tile);
  if (!isObject(entry)) return;
  const { origin, columnStep, rowStep, splitters } = source;
  const x = origin.x + (tile.x + 0.5) * columnStep.x;
  const y = origin.y + (tile.y + 0.5) * rowStep.y;
  const list = exitsOf(entry);
  const exits = (Array.isArray(list) ? list : [entry]) as BeltVelocity[];
  const turn = exits.length > 1 ? (splitters?.peek(tile) ?? 0) % exits.length : -1;
  exits.forEach((exit, index) => {
    if (!isObject(exit) || !belts.turn(exit, tile)) return;
    const [across, down] = [Math.sign(belts.turned.x), Math.sign(belts.turned.y)];
    graphics.lineStyle(1, index === turn ? TURN_COLOR : LANE_COLOR);
    if (across === 0 && down === 0) graphics.strokeRect(x - 3, y - 3, 6, 6);
    else graphics.lineBetween(x, y, x + (across * columnStep.x) / 2, y + (down * rowStep.y) / 2);
  });
}

export function drawLanes({ debugGraphic, scene }: Phaser.Physics.Arcade.World, colliders: Colliders): void {
  for (let i = 0; i < colliders.registeredBindings; i++) {
    const { rule, collider, first, end } = colliders.bindings[i];
    if (!rule?.belts?.lanes || !collider?.active || end === first) continue;
    const source = colliders.joins[first].second as LayerSource;
    if (source.rows === 0) continue;
    const { x, y, width, height } = scene.cameras.main.worldView;
    for (const tile of source.layer.getTilesWithinWorldXY(x, y, width, height, { isNotEmpty: true }))
      drawTile(debugGraphic, rule.belts, source, tile);
  }
}
