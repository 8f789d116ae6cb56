/** How many seeds a randomised test tries. SEEDS=50 in the environment multiplies that, for a longer search. */
export function seeds(count) {
  if (process.env.SEED) return [Number(process.env.SEED)];
  return Array.from({ length: count * Number(process.env.SEEDS ?? 1) }, (_, i) => i + 1);
}

export function seededRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  function fraction() {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
  const between = (low, high) => low + fraction() * (high - low);
  const integer = (low, high) => Math.floor(between(low, high + 1));
  return {
    between,
    integer,
    chance: (probability = 0.5) => fraction() < probability,
    pick: (list) => list[integer(0, list.length - 1)],
    shuffled: (list) =>
      list
        .map((item) => ({ item, rank: fraction() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}
