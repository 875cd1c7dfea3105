// A figure's saved steps. Each holds copies of its points that no cell works on, so play never reaches them.
// Every function returns a new notebook. Steps count from 1, and the first is the figure's start.
/** @import {Cell, Data, Figure, Notebook, Step} from '../types.js' */
/** @import {Saved} from './merge.js' */
import { cached } from './changes.js';
import { dataKeys, pruned, savedKeys, withFields } from './document.js';
import { fields } from './fields.js';
import { mentionsIn } from './mentions.js';
import { merged, same } from './merge.js';
import { isPrivate } from './tables.js';

/** @type {(book: Notebook, id: string) => Cell} */
const cellOf = (book, id) => /** @type {Cell} */ (book.cells.find((cell) => cell.id === id));

/** @type {(book: Notebook, cell: Cell) => Notebook} */
const replacing = (book, cell) =>
  ({ ...book, cells: book.cells.map((other) => (other.id === cell.id ? cell : other)) });

/** @param {Cell} cell The step that it was last set to, or 0 if it has none. */
export const stepOf = ({ steps, step }) => (steps?.length ? step || 1 : 0);

/** @param {Cell} cell Whether there is more to go through than a start. */
export const hasSeveralSteps = ({ steps }) => (steps?.length ?? 0) > 1;

/**
 * Returns a figure as it stands.
 * @param {Notebook} book
 * @param {Cell} cell
 * @returns {Saved}
 */
export const standing = (book, cell) => ({
  figure: withFields(/** @type {Cell} */ ({}), fields.saved, cell),
  sets: Object.fromEntries(dataKeys(cell).map((key) => [key, book.data[key]])),
});

/**
 * Returns a figure as a step saved it.
 * @param {Notebook} book
 * @param {Step} step
 * @returns {Saved}
 */
export const saved = (book, { figure, sets = {} }) =>
  ({ figure, sets: Object.fromEntries(Object.entries(sets).map(([key, copy]) => [key, book.data[copy]])) });

/**
 * Returns the points of the steps that lie behind and have live numbers, which speak of the figure as it was then.
 * @param {Notebook} book
 * @param {Cell} cell
 * @returns {Record<string, Data>}
 */
export function pastSets(book, cell) {
  const numbered = cell.steps?.slice(0, stepOf(cell) - 1).filter((step) => mentionsIn([step]).length) ?? [];
  const keys = numbered.flatMap(({ figure, sets }) => dataKeys(figure).map((key) => sets?.[key] ?? key));
  return Object.fromEntries(keys.map((key) => [key, book.data[key]]));
}

/** Every figure is compared at each move of a drag, so the answers are remembered. */
const sameAs = cached((/** @type {Data} */ a) => cached((/** @type {Data} */ b) => same(a, b)));

/** @type {(a: Data, b: Data) => boolean} */
const sameData = (a, b) => sameAs(a)(b);

/**
 * Whether a figure differs from its step. Opening a tab is only looking.
 * @param {Notebook} book
 * @param {Cell} cell
 */
export function isPlayed(book, cell) {
  const step = cell.steps?.[stepOf(cell) - 1];
  if (!step) return false;
  const [then, now] = [saved(book, step), standing(book, cell)];
  return !same({ ...then.figure, tab: '' }, { ...now.figure, tab: '' })
    || Object.keys(now.sets).some((key) => !sameData(now.sets[key], then.sets[key]));
}

/**
 * Sets a figure to one of its steps.
 * @param {Notebook} book
 * @param {string} id
 * @param {number} number
 * @returns {Notebook}
 */
export function atStep(book, id, number) {
  const cell = cellOf(book, id);
  const step = cell.steps?.[number - 1];
  if (!step) return book;
  const { figure, sets } = saved(book, step);
  const changed = Object.entries(sets).filter(([key, data]) => !book.data[key] || !sameData(book.data[key], data));
  const data = { ...book.data, ...Object.fromEntries(changed) };
  return { ...replacing(book, { ...withFields(cell, fields.saved, figure), step: number }), data };
}

/**
 * Gives a cell its steps, and the notebook the copies of their points. Steps with equal points share one copy.
 * @param {Notebook} book
 * @param {string} id
 * @param {(Saved & {text?: string})[]} states
 * @param {number} number The step that the figure is at.
 * @returns {Notebook}
 */
function withSteps(book, id, states, number) {
  const data = { ...book.data };
  const copies = book.cells.flatMap(savedKeys);
  // A key that a figure works on only at some other step is taken too.
  const figures = [...book.cells.flatMap((cell) => cell.steps ?? []), ...states].map(({ figure }) => figure);
  const inUse = new Set(figures.flatMap(dataKeys));
  /** @type {(key: string, points: Data) => string} */
  const copyOf = (key, points) => {
    const known = copies.find((copy) => sameData(data[copy], points));
    if (known) return known;
    let count = 1;
    while (Object.hasOwn(data, `${key}-${count}`) || inUse.has(`${key}-${count}`)) count++;
    data[`${key}-${count}`] = points;
    copies.push(`${key}-${count}`);
    return `${key}-${count}`;
  };
  const steps = states.map(({ text, figure, sets }) => ({
    ...(text && { text }),
    figure,
    sets: Object.fromEntries(Object.entries(sets).map(([key, points]) => [key, copyOf(key, points)])),
  }));
  const cell = withFields(cellOf(book, id), ['steps', 'step'], steps.length ? { steps, step: number } : {});
  return pruned({ ...replacing(book, cell), data });
}

/** @type {(book: Notebook, cell: Cell) => (Saved & {text?: string})[]} */
const statesOf = (book, cell) => (cell.steps ?? []).map((step) => ({ ...saved(book, step), text: step.text }));

/**
 * Saves a figure as it stands, as a new step after the one that it is at.
 * @param {Notebook} book
 * @param {string} id
 */
export function withNewStep(book, id) {
  const cell = cellOf(book, id);
  return withSteps(book, id, statesOf(book, cell).toSpliced(stepOf(cell), 0, standing(book, cell)), stepOf(cell) + 1);
}

/**
 * Saves a figure as it stands over one of its steps, and carries the correction on to those after it.
 * @param {Notebook} book
 * @param {string} id
 * @param {number} number
 */
export function withUpdatedStep(book, id, number) {
  const cell = cellOf(book, id);
  const old = statesOf(book, cell);
  if (!old.length) return withNewStep(book, id);
  const states = old.with(number - 1, { ...standing(book, cell), text: old[number - 1].text });
  for (let i = number; i < old.length; i++) states[i] = { ...old[i], ...merged(old[i - 1], states[i - 1], old[i]) };
  return withSteps(book, id, states, number);
}

/**
 * Makes the change from an earlier notebook in every step that has those points, as a new name for an axis should be.
 * @param {Notebook} before
 * @param {Notebook} book
 * @returns {Notebook}
 */
export const withRenaming = (before, book) => book.cells.reduce((whole, cell) => {
  const [old, now] = [standing(before, cell), standing(book, cell)];
  if (!cell.steps || dataKeys(cell).every((key) => old.sets[key] === now.sets[key])) return whole;
  const states = statesOf(book, cell).map((state) => ({ ...state, sets: merged(old, now, state).sets }));
  return withSteps(whole, cell.id, states, stepOf(cell));
}, book);

/**
 * The figure stays as it stands, so nothing is lost but the step.
 * @param {Notebook} book
 * @param {string} id
 * @param {number} number
 */
export function withoutStep(book, id, number) {
  const cell = cellOf(book, id);
  const at = Math.max(1, stepOf(cell) - Number(number <= stepOf(cell)));
  return withSteps(book, id, statesOf(book, cell).toSpliced(number - 1, 1), at);
}

/**
 * Swaps a step with its neighbour.
 * @param {Notebook} book
 * @param {string} id
 * @param {number} number
 * @param {number} other
 */
export function withStepsSwapped(book, id, number, other) {
  const cell = cellOf(book, id);
  const [steps, at] = [cell.steps ?? [], stepOf(cell)];
  if (!steps[number - 1] || !steps[other - 1]) return book;
  const swapped = steps.with(number - 1, steps[other - 1]).with(other - 1, steps[number - 1]);
  return replacing(book, { ...cell, steps: swapped, step: { [number]: other, [other]: number }[at] ?? at });
}

/**
 * Gives a figure a start, if it has none.
 * @param {Notebook} book
 * @param {string} id
 * @param {Saved} start
 */
export function withStart(book, id, start) {
  const cell = cellOf(book, id);
  return cell?.data && !cell.steps?.length ? withSteps(book, id, [start], 1) : book;
}

const choiceFields = /** @type {const} */ (
  ['table', 'x', 'y', 'inputs', 'class', 'classes', 'positive', 'negative', 'keep_unclassed', 'group', 'where']);

/** @type {(a?: Data, b?: Data) => boolean} Whether two sets are the same columns and rows of one table. */
const sameChoice = (a, b) => choiceFields.every((field) => same(a?.from?.[field], b?.from?.[field]));

/**
 * Saves a figure over its only step, if that has no words and holds columns or rows of a user's own table that the
 * figure no longer uses. Such a start was saved unasked, and would carry them into whatever is shared.
 * @param {Notebook} book
 * @param {string} id
 */
export function withoutUnusedInStart(book, id) {
  const cell = cellOf(book, id);
  if (cell?.steps?.length !== 1 || cell.steps[0].text) return book;
  const inUse = Object.values(standing(book, cell).sets);
  const isUnused = (/** @type {Data} */ data) => isPrivate(data) && !inUse.some((now) => sameChoice(data, now));
  return Object.values(saved(book, cell.steps[0]).sets).some(isUnused) ? withUpdatedStep(book, id, 1) : book;
}

/**
 * Calls withoutUnusedInStart for each figure whose choice of columns or rows differs from an earlier notebook's.
 * @param {Notebook} before
 * @param {Notebook} book
 * @returns {Notebook}
 */
export const withStartsFollowing = (before, book) => book.cells.reduce((whole, cell) => {
  const old = cell.steps?.length === 1 && cellOf(before, cell.id);
  if (!old) return whole;
  const isKept = (/** @type {string} */ key) =>
    dataKeys(cell).some((now) => sameChoice(before.data[key], book.data[now]));
  return dataKeys(old).every(isKept) ? whole : withoutUnusedInStart(whole, cell.id);
}, book);

/**
 * Returns a cell that works on other sets of points, at every step too.
 * @param {Cell} cell
 * @param {(key: string) => string} rename
 * @returns {Cell}
 */
export function withKeys(cell, rename) {
  const keys = [cell, ...(cell.steps ?? []).map(({ figure }) => figure)].flatMap(dataKeys);
  if ([...keys, ...savedKeys(cell)].every((key) => rename(key) === key)) return cell;
  /** @type {<User extends Pick<Figure, 'data' | 'fits'>>(user: User) => User} */
  const renamed = (user) =>
    ({ ...user, ...(user.data && { data: rename(user.data) }), ...(user.fits && { fits: user.fits.map(renamed) }) });
  const steps = cell.steps?.map((step) => ({
    ...step,
    figure: renamed(step.figure),
    sets: Object.fromEntries(Object.entries(step.sets ?? {}).map(([key, copy]) => [rename(key), rename(copy)])),
  }));
  return { ...renamed(cell), ...(steps && { steps }) };
}

/**
 * Whether a figure is anywhere but at its start.
 * @param {Notebook} book
 * @param {Cell} cell
 */
export const hasLeftStart = (book, cell) => stepOf(cell) > 1 || isPlayed(book, cell);

/**
 * Sets some figures to a step. Points that several share end up as the first of them has them.
 * @param {Notebook} book
 * @param {(cell: Cell) => number} choose Gives the step, or 0 to leave a cell as it is.
 */
const rewound = (book, choose) =>
  pruned(book.cells.reduceRight((whole, cell) => atStep(whole, cell.id, choose(cell)), book));

/** @param {Notebook} book */
export const atStarts = (book) => rewound(book, () => 1);

/** @type {(book: Notebook) => Notebook} */
const unanswered = (book) =>
  ({ ...book, author: undefined, cells: book.cells.map((cell) => withFields(cell, fields.reply)) });

/** @param {Notebook} book Returns it without its reader's work. */
export const cleanCopy = (book) => unanswered(atStarts(book));

/**
 * Returns what students get in a room. Their figures follow the teacher's, but one with a task stays at its
 * saved step, so that the teacher's solution is not handed out. Points that the students gave stay in it.
 * @param {Notebook} book
 */
export function handout(book) {
  const given = (/** @type {Cell} */ cell) => !!cell.tasks?.length && !!book.data[cell.data ?? '']?.given;
  const copy = rewound(book, (cell) => (cell.tasks?.length ? stepOf(cell) : 0));
  return unanswered(book.cells.filter(given).reduce((whole, { id, data = '' }) => {
    const { fits, ...cell } = cellOf(whole, id);
    const onThem = { ...cell, data, input: undefined, fits: fits?.map((fit) => ({ ...fit, data: undefined })) };
    return { ...replacing(whole, onThem), data: { ...whole.data, [data]: book.data[data] } };
  }, copy));
}
