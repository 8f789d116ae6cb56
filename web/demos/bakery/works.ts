// A bakery to build: belts are lanes, and each oven is a coroutine.
import Phaser from 'phaser';
import { WaitForSeconds, WaitUntil } from 'tickloom';
import { middleOf, TILE } from './plan.js';
import { Builder } from './works-builder.js';
import { type WorksScenery, decorateWorks } from './works-art.js';
import * as plan from './works-plan.js';

const { BELT, MIXER, OVEN, SPLITTER, VAN } = plan;
const SPEED = 110;
const MIXING_SECONDS = 0.7;
const BAKING_SECONDS = 1.6;

type Item = Phaser.Types.Physics.Arcade.ImageWithDynamicBody;
type Tile = Phaser.Tilemaps.Tile;

export class Works extends Phaser.Scene {
  loaves = 0;
  wasted = 0;
  layer!: Phaser.Tilemaps.TilemapLayer;
  items!: Phaser.Physics.Arcade.Group;
  private scenery!: WorksScenery;
  private readonly ovens = new Map<Tile, Phaser.GameObjects.Image>();
  private readonly openOvens = new Set<Tile>();

  create(): void {
    this.loaves = this.wasted = 0;
    this.ovens.clear();
    this.openOvens.clear();
    this.scenery = decorateWorks(this);
    const data = plan.emptyFloor();
    const map = this.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
    map.addTilesetImage('works');
    this.layer = map.createLayer(0, 'works') as Phaser.Tilemaps.TilemapLayer;

    // Every tile is drawn facing east. `orient` turns its belt with it.
    const { add } = this.physics;
    this.items = add.group();
    add.collider(this.items, this.items);
    add.belts(
      this.items,
      this.layer,
      {
        [BELT]: { x: SPEED },
        [MIXER]: { x: SPEED },
        [SPLITTER]: [{ x: SPEED }, { y: SPEED }, { y: -SPEED }],
        [OVEN]: (tile) => (this.openOvens.has(tile) ? { x: SPEED } : {}),
        [VAN]: {},
      },
      { lanes: true, orient: true },
    );
    add.tileRules<Item>(this.items, this.layer, {
      enter: {
        [VAN]: (item) => this.coroutines.start(this.deliver(item), { owner: item }),
      },
    });

    for (const piece of plan.firstPieces()) this.lay(...piece);
    new Builder(this).listen();
  }

  override update(_: number, delta: number): void {
    this.scenery.refresh((SPEED * delta) / 1000, this.loaves, this.wasted);
  }

  /** Puts a piece on the floor, turned clockwise by so many quarters. */
  lay(column: number, row: number, index: number, quarters: number): void {
    const tile = this.layer.putTileAt(index, column, row);
    if (!tile) return;
    tile.rotation = (quarters * Math.PI) / 2;
    this.ovens.get(tile)?.destroy();
    this.ovens.delete(tile);
    this.openOvens.delete(tile);
    if (index === MIXER) this.coroutines.start(this.mix(tile));
    if (index !== OVEN) return;
    const oven = this.add
      .image(middleOf(column), middleOf(row), 'cold')
      .setDepth(2);
    this.ovens.set(tile, oven.setRotation(tile.rotation));
    this.coroutines.start(this.bake(tile, oven), { owner: oven });
  }

  /** The items whose centres are within so many pixels of a tile's. */
  itemsAt({ x, y }: Tile, reach = TILE / 2): Item[] {
    const isNear = (item: Item) =>
      Math.abs(item.x - middleOf(x)) <= reach &&
      Math.abs(item.y - middleOf(y)) <= reach;
    return (this.items.getMatching('active', true) as Item[]).filter(isNear);
  }

  private *mix(mixer: Tile) {
    for (;;) {
      yield new WaitUntil(() => this.itemsAt(mixer, plan.ITEM).length === 0);
      this.items.create(middleOf(mixer.x), middleOf(mixer.y), 'dough');
      yield new WaitForSeconds(MIXING_SECONDS);
    }
  }

  /** An oven holds what comes to it, until this opens it. */
  private *bake(tile: Tile, oven: Phaser.GameObjects.Image) {
    for (;;) {
      yield new WaitUntil(() => this.itemsAt(tile).length > 0);
      const [item] = this.itemsAt(tile);
      if (item.texture.key === 'dough') {
        oven.setTexture('hot');
        yield new WaitForSeconds(BAKING_SECONDS);
        oven.setTexture('cold');
        if (item.active) item.setTexture('loaf');
      }
      this.openOvens.add(tile);
      yield new WaitUntil(() => !this.itemsAt(tile).includes(item));
      this.openOvens.delete(tile);
    }
  }

  private *deliver(item: Item) {
    yield new WaitForSeconds(0.3);
    if (item.texture.key === 'loaf') this.loaves++;
    else this.wasted++;
    item.destroy();
  }
}
