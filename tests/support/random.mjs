/** Returns a function that gives the same numbers in [0, 1) for the same seed, in every engine. */
export function seededRandom(seed = 1) {
  let state = seed >>> 0;
  return () => {
    state = (state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** Ranges, coin tosses and picks, drawn from one seeded stream. */
export function seededDice(seed) {
  const fraction = seededRandom(Math.imul(seed, 0x9e3779b1));
  const between = (low, high) => low + fraction() * (high - low);
  const integer = (low, high) => Math.floor(between(low, high + 1));
  return {
    between,
    integer,
    /** As often in each power of ten. */
    scaled: (low, high) => low * (high / low) ** fraction(),
    pair: (most) => ({ x: between(-most, most), y: between(-most, most) }),
    chance: (probability = 0.5) => fraction() < probability,
    pick: (list) => list[integer(0, list.length - 1)],
    shuffled: (list) =>
      list
        .map((item) => ({ item, rank: fraction() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}

/** The seeds of a property test. In the environment, SEEDS sets how many, FIRST_SEED the first, and SEED the only one. */
export function seeds(usualCount) {
  const { SEED, SEEDS = usualCount, FIRST_SEED = 1 } = process.env;
  if (SEED) return [Number(SEED)];
  return Array.from({ length: Number(SEEDS) }, (_, i) => Number(FIRST_SEED) + i);
}
