/// <reference types="phaser" preserve="true" />
// Runs a scene group's behaviour for each of its members, whenever that member is active.
import { Coroutine } from '../coroutines/coroutine.js';
import { ROUTINE } from '../coroutines/routine.js';
import { onSwitch } from '../runtime/hooks.js';
import { NativeCall } from '../runtime/native.js';
import { currentOf, rewinding } from '../runtime/rewinder.js';
import { PLUGIN_KEY, type ScenePlugin } from './scene-plugin.js';

type GameObject = Phaser.GameObjects.GameObject;

interface Membership {
  coroutine: Coroutine | undefined;
  readonly unlisten: () => void;
}

/** The class of a scene group. */
interface Behaving {
  readonly name: string;
  behaviour?(member: GameObject): unknown;
}

export class Behaviours {
  readonly members = new Map<GameObject, Membership>();
  private readonly plugin: ScenePlugin;
  private readonly Group: Behaving;

  constructor(scene: Phaser.Scene, Group: Behaving) {
    this.plugin = Reflect.get(scene.sys, PLUGIN_KEY) as ScenePlugin;
    this.Group = Group;
  }

  add(member: GameObject): void {
    if (!this.Group.behaviour || this.members.has(member)) return;
    const membership: Membership = {
      coroutine: undefined,
      unlisten: onSwitch(member, () => this.follow(member, membership)),
    };
    this.members.set(member, membership);
    this.follow(member, membership);
  }

  remove(member: GameObject): void {
    const membership = this.members.get(member);
    this.members.delete(member);
    membership?.unlisten();
    membership?.coroutine?.stop();
  }

  private follow(member: GameObject, membership: Membership): void {
    const { coroutine } = membership;
    if (!member.active) {
      coroutine?.stop();
      return;
    }
    // Another listener may have switched it off and on again, and so have started it already.
    if (coroutine && !coroutine.finished) return;
    const body = this.Group.behaviour?.(member);
    // A rewind brings back the C coroutine that the member had, if it had one.
    if (rewinding.isUnderWay && this.plugin.coroutines.runner.isTracked && body instanceof NativeCall) return;
    // The handle comes first, since the member may leave or go inactive before its first yield.
    const started = (membership.coroutine = new Coroutine());
    started[ROUTINE].onRevive = () => {
      const present = this.members.get(currentOf(member));
      if (present) present.coroutine = started;
    };
    this.plugin.coroutines.startAs(started, body, { name: `${this.Group.name}.behaviour` });
  }
}
