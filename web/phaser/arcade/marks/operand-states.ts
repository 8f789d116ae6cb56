// Saves and loads what colliders read of the arrays, groups and layers that the game has given them.
import { currentOf } from '../../../runtime/rewinder.js';
import { type SavedOperands, isLayer } from '../operands.js';
import { type Body, type Operand, type World, bodyOf } from '../phaser.js';
import type { Roll } from './cast.js';
import { Layout } from './fields.js';

const GROUP = /* @__PURE__ */ new Layout({ numbers: 'collisionCategory collisionMask' });
const LAYER = /* @__PURE__ */ new Layout({
  numbers: 'x y rotation scaleX scaleY scrollFactorX scrollFactorY collisionCategory collisionMask',
});

type Item = Operand | null | undefined;

export interface OperandStates {
  readonly lists: ReadonlyMap<Item[], readonly Item[]>;
  readonly wholes: ReadonlyMap<Operand, Float64Array>;
}

const layoutOf = (item: Operand): Layout | undefined =>
  isLayer(item) ? LAYER : item.isParent && !item.body ? GROUP : undefined;

export function saveOperands(world: World, followed: SavedOperands, { groups }: Roll): OperandStates {
  const lists = new Map<Item[], Item[]>();
  const wholes = new Map<Operand, Float64Array>();
  function save(item: Item): void {
    if (!item || wholes.has(item)) return;
    if (Array.isArray(item) && !lists.has(item)) {
      lists.set(item, [...(item as Item[])]);
      (item as Item[]).forEach(save);
    }
    const layout = layoutOf(item);
    if (!layout) return;
    const row = new Float64Array(layout.size);
    layout.save(item, row, 0);
    wholes.set(item, row);
  }
  for (const { operand } of followed.entries) save(operand);
  // One that has yet to run is not followed.
  for (const { object1, object2 } of world.colliders.list()) [object1, object2].forEach(save);
  // Nor is what a call by hand will first name after the mark.
  for (const group of groups.keys()) save(group);
  for (const child of world.scene.sys.displayList.list as Operand[]) if (isLayer(child)) save(child);
  return { lists, wholes };
}

/** Whether a list is the children of a scene or a container, which hold more than a rewind can bring back. */
function holdsAsChild(list: readonly Item[], item: Item): boolean {
  const { parentContainer, displayList } = (item ?? {}) as Partial<Record<string, { list: unknown } | null>>;
  return parentContainer?.list === list || displayList?.list === list;
}

export function loadOperands({ lists, wholes }: OperandStates, { groups }: Roll): void {
  for (const [whole, row] of wholes) layoutOf(whole)?.load(whole, row, 0);
  const ofGroups = new Set<unknown>([...groups.keys()].map(({ children }) => children?.entries));
  for (const [list, saved] of lists) {
    const items = saved.map(currentOf);
    if (list.length === items.length && list.every((item, index) => item === items[index])) continue;
    if (ofGroups.has(list) || [...list, ...items].some((item) => holdsAsChild(list, item))) continue;
    list.length = 0;
    for (const item of items) list.push(item);
  }
}

export function describeOperand(item: Item, placeOf: (body: Body) => number | undefined): unknown {
  // What has no body, or has lost it, meets nothing.
  if (Array.isArray(item)) return (item as Item[]).flatMap((each) => describeOperand(each, placeOf) ?? []);
  const body = bodyOf(item);
  return body ? placeOf(body) : item && layoutOf(item)?.describe(item);
}
