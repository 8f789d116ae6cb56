/** Throws what several callbacks threw, once all have had their turn: the one error, or an AggregateError. */
export function throwAll(errors: readonly unknown[], call: string): void {
  if (errors.length === 1) throw errors[0];
  if (errors.length > 1) throw new AggregateError(errors, `${call}: ${errors.length} errors`);
}
