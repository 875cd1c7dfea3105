// What the tests of this folder share.

/**
 * Returns a generator (Mulberry32) of numbers from 0 up to 1, whose `below` and `pick` give whole ones and items.
 * @param {number} seed
 */
export function seeded(seed) {
  const random = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (/** @type {number} */ count) => Math.floor(random() * count);
  /** @type {<T>(list: T[]) => T} */
  const pick = (list) => list[below(list.length)];
  return Object.assign(random, { below, pick });
}

/** @type {<T>(value: T) => T} Freezes all of a value, so that a change in place throws. */
export const frozen = (value) => {
  if (value instanceof Object) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
};
