import { Engine, Scheduler } from 'tickloom/rot';
import { barrel, rocket, wound } from './animations.js';
import { Dungeon, KINDS, type Thing } from './dungeon.js';

const SEED = 21;

export type Spark = 'rocket' | 'fire' | 'embers' | 'fuse' | 'wound';

/** What a key does in the hero's turn. It returns true if that ends the turn. */
export type Command = (game: Game) => boolean;

export interface Actor {
  thing: Thing;
  getSpeed(): number;
  act(): unknown;
}

export class Game {
  readonly scheduler = new Scheduler.Speed<Actor>();
  readonly engine = new Engine<Command>(this.scheduler, { frameMs: 60 });
  /** What the animations are showing, by cell. */
  readonly sparks = new Map<number, Spark>();
  dungeon = new Dungeon(SEED);
  message = '';
  #aim = 0;

  constructor(readonly draw: (game: Game) => void) {
    this.engine.events.on('frame', () => draw(this));
    this.enter(this.dungeon);
  }

  get target(): Thing | undefined {
    const targets = this.dungeon.targets();
    return targets[this.#aim % targets.length];
  }

  enter(dungeon: Dungeon): boolean {
    this.dungeon = dungeon;
    this.message = 'Those barrels look dangerous.';
    this.scheduler.clear();
    for (const thing of dungeon.things) {
      const firstTurn = thing === dungeon.hero ? 0 : undefined;
      if (thing.kind !== 'barrel') {
        this.scheduler.add(this.actorFor(thing), true, firstTurn);
      }
    }
    return true;
  }

  actorFor(thing: Thing): Actor {
    return {
      thing,
      getSpeed: () => KINDS[thing.kind].speed,
      act: () => (thing.kind === 'hero' ? this.#heroTurn() : this.#hunt(thing)),
    };
  }

  aimAtNext(): boolean {
    this.#aim++;
    return false;
  }

  fire(target = this.target): boolean {
    if (this.dungeon.hero.hp <= 0 || !target) return false;
    this.engine.animate(rocket(this, target));
    return true;
  }

  /** Moves to a cell, or attacks what stands there. */
  step(mover: Thing, cell: number): boolean {
    if (mover.hp <= 0 || !this.dungeon.floor[cell]) return false;
    const other = this.dungeon.thingAt(cell);
    if (!other || other === mover) {
      mover.cell = cell;
    } else if (other.kind === 'barrel') {
      [mover.cell, other.cell] = [cell, mover.cell];
    } else if (mover.kind === 'hero' || other.kind === 'hero') {
      this.hurt(other, KINDS[mover.kind].damage);
      this.engine.animate(wound(this, cell));
    }
    return true;
  }

  hurt(thing: Thing, damage: number): void {
    thing.hp = Math.max(0, thing.hp - damage);
    if (thing.hp > 0) return;
    if (thing.kind === 'barrel') {
      this.sparks.set(thing.cell, 'fuse');
      this.engine.animate(barrel(this, thing.cell));
    } else if (thing.kind !== 'hero') {
      this.scheduler.remove(
        this.scheduler._repeat.find((it) => it.thing === thing),
      );
      const isWon = this.scheduler._repeat.length === 1;
      this.message = isWon ? 'All clear! N digs anew.' : `The ${thing.kind} dies.`;
    }
  }

  async #heroTurn(): Promise<void> {
    this.#aim = 0;
    if (this.dungeon.hero.hp <= 0) this.message = 'You die. L loads, N digs anew.';
    let command: Command;
    do {
      this.dungeon.look();
      this.draw(this);
      command = await this.engine.nextInput();
    } while (!command(this));
  }

  #hunt(monster: Thing): void {
    const { dungeon } = this;
    if (!dungeon.visible.has(monster.cell)) return;
    this.step(monster, dungeon.path(monster.cell, dungeon.hero.cell, 4)[0]);
  }
}
