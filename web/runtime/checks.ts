// Argument checks. Each error names the call, the argument and the value.

const LONGEST_QUOTE = 60;

/** A short account of any value, for an error message. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, LONGEST_QUOTE));
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return `the function ${value.name || '(anonymous)'}`;
  if (!isObject(value)) return String(value);
  const kind = (value as { constructor?: { name?: string } }).constructor?.name;
  return `an object of type ${kind || Object.prototype.toString.call(value).slice(8, -1)}`;
}

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

export function isPromiseLike(value: unknown): value is PromiseLike<unknown> {
  return isObject(value) && typeof (value as Partial<PromiseLike<unknown>>).then === 'function';
}

/** Whether `value` has a method of each of these names. */
export function hasMethods(value: unknown, ...names: PropertyKey[]): boolean {
  if (!isObject(value) && typeof value !== 'function') return false;
  return names.every((name) => typeof (value as Record<PropertyKey, unknown>)[name] === 'function');
}

export function refuseType(call: string, name: string, expected: string, value: unknown): never {
  throw new TypeError(`${call}: ${name} must be ${expected}, got ${describe(value)}`);
}

/** Throws a RangeError for a number, and a TypeError for anything else. */
export function refuseNumber(call: string, name: string, expected: string, value: unknown): never {
  if (typeof value !== 'number') refuseType(call, name, expected, value);
  throw new RangeError(`${call}: ${name} must be ${expected}, got ${value}`);
}

/** `subject` reads as in "the world has been destroyed". */
export function refuseDestroyed(call: string, subject: string): never {
  throw new TypeError(`${call}: the ${subject} has been destroyed`);
}

export function requireFinite(call: string, name: string, value: unknown): asserts value is number {
  if (!Number.isFinite(value)) refuseNumber(call, name, 'a finite number', value);
}

export function requireNonNegative(call: string, name: string, value: unknown): asserts value is number {
  if (!(typeof value === 'number' && value >= 0 && value < Infinity)) {
    refuseNumber(call, name, 'a finite number, 0 or more', value);
  }
}

export function requirePositive(call: string, name: string, value: unknown): asserts value is number {
  if (!(typeof value === 'number' && value > 0 && value < Infinity)) {
    refuseNumber(call, name, 'a finite number above 0', value);
  }
}

export function requireInteger(
  call: string,
  name: string,
  value: unknown,
  min: number,
  max: number,
): asserts value is number {
  if (!(Number.isInteger(value) && (value as number) >= min && (value as number) <= max)) {
    refuseNumber(call, name, `a whole number from ${min} to ${max}`, value);
  }
}

export function requireBoolean(call: string, name: string, value: unknown): asserts value is boolean {
  if (typeof value !== 'boolean') refuseType(call, name, 'true or false', value);
}

export function requireFunction(call: string, name: string, value: unknown): void {
  if (typeof value !== 'function') refuseType(call, name, 'a function', value);
}

export function requireObject(call: string, name: string, value: unknown): void {
  if (!isObject(value)) refuseType(call, name, 'an object', value);
}
