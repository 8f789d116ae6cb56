// Hears a game's objects through their methods and properties, since a game may remove any listener.
import { throwAll } from './errors.js';

type Method = (this: unknown, ...args: unknown[]) => unknown;

function replaceMethod(holder: object, name: string, wrap: (method: Method) => Method): void {
  const value = wrap(Reflect.get(holder, name) as Method);
  const enumerable = Object.prototype.propertyIsEnumerable.call(holder, name);
  Object.defineProperty(holder, name, { value, enumerable, configurable: true, writable: true });
}

/** Calls `hook(this)` ahead of each call of a method of an object or a prototype. */
export function beforeCall<Subject extends object>(
  holder: Subject,
  name: string,
  hook: (subject: Subject) => void,
): void {
  replaceMethod(
    holder,
    name,
    (method) =>
      function (...args) {
        hook(this as Subject);
        return method.apply(this, args);
      },
  );
}

/** Calls `hook(this)` after each call that returns. */
export function afterCall<Subject extends object>(
  holder: Subject,
  name: string,
  hook: (subject: Subject) => void,
): void {
  replaceMethod(
    holder,
    name,
    (method) =>
      function (...args) {
        const result = method.apply(this, args);
        hook(this as Subject);
        return result;
      },
  );
}

/** Something that a pool switches on and off, such as a sprite. */
export interface Switchable {
  active: unknown;
}

const SWITCH = /* @__PURE__ */ Symbol('switch');

interface Switch {
  read(): unknown;
  write(value: unknown): void;
  readonly listeners: Set<() => void>;
}

type Switched = Switchable & { [SWITCH]: Switch };

const ACTIVE_ACCESSOR = {
  configurable: true,
  enumerable: true,
  get(this: Switched): unknown {
    return this[SWITCH].read();
  },
  set(this: Switched, value: unknown): void {
    const state = this[SWITCH];
    const wasActive = Boolean(state.read());
    state.write(value);
    if (wasActive !== Boolean(state.read())) callAll(state.listeners);
  },
};

function callAll(listeners: Set<() => void>): void {
  const errors: unknown[] = [];
  for (const listener of [...listeners]) {
    try {
      if (listeners.has(listener)) listener();
    } catch (error) {
      errors.push(error);
    }
  }
  throwAll(errors, 'active');
}

function describeActive(subject: object): PropertyDescriptor | undefined {
  for (let holder: object | null = subject; holder; holder = Reflect.getPrototypeOf(holder)) {
    const descriptor = Object.getOwnPropertyDescriptor(holder, 'active');
    if (descriptor) return descriptor;
  }
  return undefined;
}

export function isSwitchable(subject: object): subject is Switchable {
  const descriptor = describeActive(subject);
  return Boolean(descriptor?.writable ?? descriptor?.set);
}

function addSwitch(subject: Switchable): void {
  const original = describeActive(subject);
  let { active } = subject;
  const value: Switch = {
    read: original?.get?.bind(subject) ?? (() => active),
    write: original?.set?.bind(subject) ?? ((written) => (active = written)),
    listeners: new Set(),
  };
  Object.defineProperties(subject, { [SWITCH]: { value, configurable: true }, active: ACTIVE_ACCESSOR });
}

/**
 * Calls `listener` at once whenever `subject.active` flips, until the function that it gives is called. Phaser assigns
 * that property directly and announces nothing, and a pooled sprite may go off and on within one frame.
 */
export function onSwitch(subject: Switchable, listener: () => void): () => void {
  if (!(SWITCH in subject)) addSwitch(subject);
  const { listeners } = (subject as Switched)[SWITCH];
  listeners.add(listener);
  return () => listeners.delete(listener);
}
