// Carries a correction from one saved step to the next, by a three-way merge. Where the later step changed the same
// thing itself, it keeps its own.
/** @import {Cell, Data, Figure, Fit, Point, Sets} from '../types.js' */
import { dataKeys } from './document.js';
import { keyOfNote } from './notes.js';

/** @typedef {{figure: Figure, sets: Sets}} Saved A figure with its points, under the keys that it uses. */

/** In these, 0 and false are values like any other. Elsewhere a file leaves them out. */
const exactFields = ['params', 'suggested', 'probe', 'probe_y', 'rise'];

/** @param {unknown} value */
const isBlank = (value) => !value || (value instanceof Object && Object.values(value).length === 0);

/**
 * Whether two values would be the same in a file.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function same(a, b, exact = false) {
  if (a === b) return true;
  if (!(a instanceof Object && b instanceof Object)) {
    const absent = (/** @type {unknown} */ value) => value instanceof Object || !exact ? isBlank(value) : value == null;
    return absent(a) && absent(b);
  }
  if (Array.isArray(a)) return a.length === b.length && a.every((item, i) => same(item, b[i], exact));
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key], exact || exactFields.includes(key)));
}

/** @typedef {(old: any, corrected: any, later: any) => any} Merge */

/**
 * Merges each field as a whole, but for those that have a merge of their own.
 * @param {Record<string, Merge>} parts
 * @returns {Merge}
 */
const byField = (parts, exact = false) => (old = {}, corrected = {}, later = {}) =>
  Object.fromEntries(Object.keys({ ...later, ...corrected }).flatMap((key) => {
    const untouched = same(old[key], later[key], exact || exactFields.includes(key));
    const value = untouched ? corrected[key] : parts[key]?.(old[key], corrected[key], later[key]) ?? later[key];
    return value === undefined ? [] : [[key, value]];
  }));

const settings = { params: byField({}, true), suggested: byField({}, true) };

/** @type {(old?: string[], corrected?: string[], later?: string[]) => string[]} */
const mergeNames = (old = [], corrected = [], later = []) => [...new Set([...later, ...corrected])]
  .filter((name) => !old.includes(name) || (corrected.includes(name) && later.includes(name)));

/** @type {(old?: Fit[], corrected?: Fit[], later?: Fit[]) => Fit[]} A fit is known by its style and model. */
function mergeFits(old = [], corrected = [], later = []) {
  const twin = (/** @type {Fit[]} */ fits, /** @type {Fit} */ { style, model }) =>
    fits.find((fit) => fit.style === style && fit.model === model);
  const kept = later.flatMap((fit) => {
    if (!twin(old, fit)) return [fit];
    return twin(corrected, fit) ? [byField(settings)(twin(old, fit), twin(corrected, fit), fit)] : [];
  });
  return [...kept, ...corrected.filter((fit) => !twin(old, fit) && !kept.some(({ style }) => style === fit.style))];
}

/** @param {Point} point */
const placeOf = ({ x, y }) => `${x} ${y}`;

/**
 * Says for each point of a list which of the old ones it is, or −1 for a new one. A point that is at no old place has
 * been moved, if the one that stood next in the old list is missing.
 * @param {Point[]} old
 * @param {Point[]} points
 */
function originsOf(old, points) {
  /** @type {Map<string, number[]>} */
  const unclaimed = new Map();
  old.forEach((point, i) => unclaimed.get(placeOf(point))?.push(i) ?? unclaimed.set(placeOf(point), [i]));
  const origins = points.map((point) => unclaimed.get(placeOf(point))?.shift() ?? -1);
  const missing = new Set([...unclaimed.values()].flat());
  let next = 0;
  return origins.map((origin) => {
    const found = origin < 0 && missing.delete(next) ? next : origin;
    if (found >= 0) next = found + 1;
    return found;
  });
}

/** @type {(old: Point[], corrected: Point[], later: Point[]) => Point[]} */
function mergePoints(old, corrected, later) {
  const [origins, laterOrigins] = [originsOf(old, corrected), originsOf(old, later)];
  const became = new Map(origins.map((origin, i) => [origin, corrected[i]]));
  const kept = later.flatMap((point, i) => {
    const [was, now] = [old[laterOrigins[i]], became.get(laterOrigins[i])];
    if (!was) return [point];
    if (!now) return [];
    const { x, y } = placeOf(point) === placeOf(was) ? now : point;
    return [{ ...byField({})(was, now, point), x, y }];
  });
  const taken = new Set(kept.map(placeOf));
  return [...kept, ...corrected.filter((point, i) => origins[i] < 0 && !taken.has(placeOf(point)))];
}

/** @param {Data} data What two sets must share for their points to stand in one list. */
const shapeOf = (data) => [data.input_labels?.length, data.points[0]?.inputs?.length, data.classes?.length,
  data.x_log, data.y_log, data.x_date, data.y_date, data.x_time, data.y_time,
  data.from?.table, data.from?.x, data.from?.y, data.groups];

/** @type {(old?: Data, corrected?: Data, later?: Data) => Data | undefined} */
function mergeData(old, corrected, later) {
  if (!old || !corrected || !later) return later ?? corrected;
  if (same(old, corrected)) return later;
  if (same(old, later)) return corrected;
  const related = same([old.name, old.source], [later.name, later.source])
    && [corrected, later].every((data) => same(shapeOf(old), shapeOf(data)));
  return related ? byField({ points: mergePoints })(old, corrected, later) : later;
}

/**
 * Notes are known by their words. Each is tied to its point by number, in the step that it is taken from.
 * @param {Saved[]} steps The old, the corrected and the later one.
 * @param {Saved} result
 */
function mergeNotes([old, corrected, later], result) {
  const texts = [old, corrected, later].map(({ figure }) => figure.notes?.map(({ text }) => text));
  return mergeNames(texts[0], texts[1], texts[2]).flatMap((words) => {
    const notesIn = (/** @type {Saved} */ { figure }) => figure.notes?.filter(({ text }) => text === words) ?? [];
    const source = same(notesIn(old), notesIn(later)) ? corrected : later;
    return notesIn(source).flatMap((note) => {
      const [then, now] = [source, result].map(({ figure, sets }) =>
        sets[keyOfNote(/** @type {Cell} */ (figure), note) ?? '']?.points ?? []);
      const point = note.point && originsOf(then, now).indexOf(note.point - 1) + 1;
      return point === 0 ? [] : [{ ...note, point }];
    });
  });
}

/**
 * Returns a later step with the change that led from an old figure to its correction.
 * @param {Saved} old
 * @param {Saved} corrected
 * @param {Saved} later
 * @returns {Saved}
 */
export function merged(old, corrected, later) {
  // The focus counts fits, and they come and go, so it is merged as a style.
  const figures = [old, corrected, later]
    .map(({ figure }) => ({ ...figure, focus: figure.fits?.[(figure.focus ?? 1) - 1]?.style }));
  /** @type {Figure} */
  const figure = byField({ ...settings, fits: mergeFits, show: mergeNames, study: byField({}) })(
    figures[0], figures[1], figures[2]);
  const { fits = [], focus } = figure;
  figure.focus = fits.length ? fits.findIndex(({ style }) => style === focus) + 1 || 1 : undefined;
  const sets = Object.fromEntries(dataKeys(figure).map((key) =>
    [key, /** @type {Data} */ (mergeData(old.sets[key], corrected.sets[key], later.sets[key]))]));
  const inputs = Math.min(...Object.values(sets).map((data) => data.input_labels?.length ?? 0));
  if ((figure.input ?? 0) > inputs) delete figure.input;
  if (figure.notes) figure.notes = mergeNotes([old, corrected, later], { figure, sets });
  return { figure, sets };
}
