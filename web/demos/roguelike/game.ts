import { type DistanceMap, type GridPoint, distanceMap } from 'tickloom';
import { Engine, Scheduler } from 'tickloom/rot';
import { barrel, slide, strike, torch } from './animations.js';
import { type Command, exploreStep } from './commands.js';
import {
  type Dungeon,
  KINDS,
  type Thing,
  cellOf,
  distance,
  isAfraid,
  isMonster,
} from './dungeon.js';

/** Every speed divides this, so all waits are whole numbers. */
const TURN_TIME = 100;
const STUN_TIME = 5;

export type Spark = 'rocket' | 'fire' | 'embers' | 'fuse' | 'wound';

export interface Actor {
  thing: Thing;
  getSpeed(): number;
  act(): unknown;
}

export class Game {
  readonly scheduler = new Scheduler.Speed<Actor>({ turnTime: TURN_TIME });
  readonly engine = new Engine<Command>(this.scheduler, { frameMs: 30 });
  readonly actors = new Map<Thing, Actor>();
  /** What has happened since the player's last command. */
  log: string[] = [];
  isExploring = false;
  aim = 0;

  // What the animations are showing.
  readonly sparks = new Map<number, Spark>();
  readonly drawnAt = new Map<Thing, GridPoint>();
  glow = 1;

  // One map serves every monster. Both are made again when the hero moves.
  private chase!: DistanceMap;
  private flight!: DistanceMap;

  constructor(readonly dungeon: Dungeon) {
    for (const thing of dungeon.things) {
      if (thing.kind === 'barrel' || thing.hp === 0) continue;
      const isHero = thing === dungeon.hero;
      const actor = {
        thing,
        getSpeed: () => KINDS[thing.kind].speed,
        act: () => (isHero ? this.heroTurn() : this.monsterTurn(thing)),
      };
      this.actors.set(thing, actor);
      this.scheduler.add(actor, true, isHero ? 0 : undefined);
    }
    this.survey();
  }

  start(): void {
    this.engine.animate(torch(this), { blocking: false });
    this.engine.start();
  }

  move(thing: Thing, { x, y }: GridPoint): void {
    const { hero, view } = this.dungeon;
    const from = { x: thing.x, y: thing.y };
    Object.assign(thing, { x, y });
    if (view.has(x, y)) slide(this, thing, from, { x, y });
    if (thing === hero) this.survey();
  }

  stun(thing: Thing): void {
    const actor = this.actors.get(thing);
    const time = actor && this.scheduler.getTimeOf(actor);
    if (actor && time !== undefined) {
      this.scheduler.setTimeOf(actor, time + STUN_TIME);
    }
  }

  hurt(thing: Thing, damage: number): void {
    thing.hp = Math.max(0, thing.hp - damage);
    if (thing.hp > 0) return;
    if (thing.kind === 'barrel') {
      this.sparks.set(cellOf(thing), 'fuse');
      this.engine.animate(barrel(this, thing));
    } else if (isMonster(thing)) {
      this.scheduler.remove(this.actors.get(thing));
      this.actors.delete(thing);
      this.log.push(`The ${thing.kind} dies.`);
      if (this.actors.size === 1) this.log.push('All clear!');
    }
  }

  private survey(): void {
    const { dungeon } = this;
    dungeon.look();
    this.chase = distanceMap(dungeon.grid, [dungeon.hero]).run();
    this.flight = this.chase.flee().run();
  }

  private async heroTurn(): Promise<void> {
    this.aim = 0;
    for (let isOver = false; !isOver;) {
      // While exploring, the wait times out into a step, unless a key comes first.
      const timeoutMs = this.isExploring ? 30 : undefined;
      const command = await this.engine.nextInput({ timeoutMs });
      if (this.dungeon.hero.hp === 0) continue;
      this.log = [];
      if (!command) {
        isOver = exploreStep(this);
      } else if (this.isExploring) {
        this.isExploring = false;
        this.log.push('You stop.');
      } else {
        isOver = command(this);
      }
    }
  }

  /** A generator that a turn returns plays as an animation. */
  private monsterTurn(monster: Thing): Generator | undefined {
    const { dungeon } = this;
    const { hero, view, isFree } = dungeon;
    monster.isAwake ||= view.has(monster.x, monster.y);
    if (!monster.isAwake || hero.hp === 0) return;

    const escape = isAfraid(monster) && this.flight.toward(monster, isFree);
    if (!escape && distance(monster, hero) === 1)
      return strike(this, monster, hero);
    const step = isAfraid(monster)
      ? escape
      : (dungeon.detour(monster) ?? this.chase.toward(monster, isFree));
    if (step) this.move(monster, step);
    return undefined;
  }
}
