// What the drop-in keeps for each of Phaser's bodies.
import type { ArcadeCore } from '../../runtime/arcade-core.js';
import { BodyRow } from '../../runtime/arcade-row.js';
import type { Placement, SpriteBody } from '../../runtime/arcade-sprites.js';
import { Borrowed, type Vector } from './borrowed.js';
import type { View } from './views.js';

export const STATE: unique symbol = /* @__PURE__ */ Symbol('tickloom');

export type Body = Phaser.Physics.Arcade.Body & { [STATE]: BodyState };

/** The part of a world that its bodies need. */
export interface Home {
  readonly core: ArcadeCore;
  readonly borrowed: Borrowed[];
}

export class BodyState extends BodyRow {
  declare readonly body: Body & SpriteBody;
  home: Home;
  /** While Phaser's constructor runs, what is assigned to the body is copied and not borrowed. */
  isBuilt = false;
  /** Views, made on first use. */
  readonly views: (View | undefined)[] = [];
  borrowings: Map<number, Borrowed> | undefined;
  transform: (Placement & { rotation: number }) | undefined;

  constructor(body: object, home: Home, isStatic: boolean) {
    super(body as SpriteBody, home.core, isStatic);
    this.home = home;
  }

  borrowedAt(field: number): Vector | undefined {
    return this.borrowings?.get(field)?.value;
  }

  borrow(field: number, value: Vector | undefined): void {
    let borrowed = this.borrowings?.get(field);
    if (!borrowed && !value) return;
    if (!borrowed) (this.borrowings ??= new Map()).set(field, (borrowed = new Borrowed(this, field)));
    borrowed.assign(value);
    borrowed.joins(this.home.borrowed);
  }

  moveTo(home: Home): void {
    this.attach(home.core);
    this.home = home;
    this.borrowings?.forEach((borrowed) => borrowed.joins(home.borrowed));
  }
}

/** The state of a body, or of a game object's body. */
export function stateOf(object: unknown): BodyState | undefined {
  const candidate = object as (Partial<Body> & { body?: Partial<Body> | null }) | null | undefined;
  return candidate?.[STATE] ?? candidate?.body?.[STATE];
}
