/** Gives an object a field that spreading, `JSON.stringify` and `console.log` leave out. */
export function hide(object: object, name: string, value: unknown): void {
  // A proxy, such as Vue's, may wrap the value only if the field is writable.
  Object.defineProperty(object, name, { value, writable: true });
}
