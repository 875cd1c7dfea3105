// The notebooks in a history of undo share most of their parts in memory. JSON would repeat those parts, so a
// notebook is written as its change from the next, and one that is read again reuses its neighbour's parts.

/**
 * Null for no change; or a new value, a list's new middle, or an object's fields.
 * @typedef {null | {value: unknown} | {head: number, middle: unknown[], tail: number} |
 *   {fields: [string, Change][]}} Change
 */

/**
 * Remembers what a function gives for each part of a notebook, which is sound because parts are never changed.
 * @template {object} Part
 * @template Result
 * @param {(part: Part) => Result} compute
 * @returns {(part: Part) => Result}
 */
export function cached(compute) {
  const known = new WeakMap();
  return (part) => known.get(part) ?? known.set(part, compute(part)).get(part);
}

/** @param {unknown} value */
const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * Reads a field, but never an inherited one: a set of points may be called "constructor".
 * @param {any} record
 * @param {string} key
 */
const own = (record, key) => (Object.hasOwn(record, key) ? record[key] : undefined);

/** @param {object} record */
const fieldsOf = (record) => Object.entries(record).filter(([, value]) => value !== undefined);

/**
 * Says how to get from one value to another. Parts count as unchanged only where they are the very same.
 * @param {any} from
 * @param {any} to
 * @returns {Change}
 */
export function changeBetween(from, to) {
  if (from === to) return null;
  if (isRecord(from) && isRecord(to)) {
    return { fields: fieldsOf(to).map(([key, value]) => [key, changeBetween(own(from, key), value)]) };
  }
  if (!Array.isArray(from) || !Array.isArray(to)) return { value: to };
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shorter && from[head] === to[head]) head++;
  while (head + tail < shorter && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  return { head, middle: to.slice(head, to.length - tail), tail };
}

/**
 * @param {any} from
 * @param {Change} change
 * @returns {any}
 */
export function withChange(from, change) {
  if (change === null) return from;
  if ('value' in change) return change.value;
  if ('middle' in change) {
    return from.slice(0, change.head).concat(change.middle, from.slice(from.length - change.tail));
  }
  return Object.fromEntries(change.fields.map(([key, inner]) => [key, withChange(from[key], inner)]));
}

/**
 * Returns a value equal to the fresh one, made of the known one's parts wherever they are equal.
 * @template T
 * @param {any} known
 * @param {T} fresh
 * @returns {T}
 */
export function reusing(known, fresh) {
  if (Array.isArray(known) && Array.isArray(fresh)) {
    // Past an added or removed item, the two lists line up from their ends.
    const shift = known.length - fresh.length;
    const items = fresh.map((item, i) => {
      const kept = reusing(known[i], item);
      return kept === known[i] || shift === 0 ? kept : reusing(known[i + shift], item);
    });
    return /** @type {T} */ (shift === 0 && items.every((item, i) => item === known[i]) ? known : items);
  }
  if (!isRecord(known) || !isRecord(fresh)) return fresh;
  const fields = fieldsOf(/** @type {object} */ (fresh)).map(([key, value]) => [key, reusing(own(known, key), value)]);
  const same = fields.length === fieldsOf(known).length && fields.every(([key, value]) => value === known[key]);
  return same ? known : Object.fromEntries(fields);
}
