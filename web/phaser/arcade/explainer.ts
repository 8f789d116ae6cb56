// `explain`: says where the drop-in has done what Phaser would not, once for each kind of sprite.
import { describe } from '../../runtime/checks.js';
import type { Body, Tile } from './phaser.js';

function nameOf(thing: Body | Tile | null | undefined): string {
  if (!thing) return "the world's bounds";
  if (!('isBody' in thing))
    return `tile ${thing.index} at ${thing.x}, ${thing.y} of layer ${describe(thing.layer.name)}`;
  const sprite = thing.gameObject;
  if (!sprite) return 'a body with no game object';
  const label = sprite.name || sprite.texture?.key;
  return `${sprite.type ?? 'game object'}${label ? ` ${describe(label)}` : ''}`;
}

export class Explainer {
  private readonly said = new Set<string>();

  stoppedWrite(body: Body, obstacle: Body | Tile | null | undefined): void {
    this.say(`a write to ${nameOf(body)} was stopped by`, obstacle, 'let it through');
  }

  lifted(body: Body, obstacle: Body | Tile | null | undefined): void {
    this.say(`${nameOf(body)} was lifted out of`, obstacle, 'leave it there');
  }

  private say(what: string, obstacle: Body | Tile | null | undefined, remedy: string): void {
    if (this.said.has(what)) return;
    this.said.add(what);
    console.warn(
      `tickloom: ${what} ${nameOf(obstacle)}. To ${remedy} as Phaser does, set its body.writes = 'place'.`,
    );
  }
}
