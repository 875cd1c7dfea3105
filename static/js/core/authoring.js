// What a change to a cell may not touch, and what it means for the cell's steps.
/** @import {Cell, Data, Notebook} from '../types.js' */
import { hasSeveralSteps, withRenaming, withStartsFollowing, withUpdatedStep } from './steps.js';

/**
 * Whether a path leads to a locked point, or to anything of it but its lock.
 * @param {Data} data
 * @param {string} path
 */
export function isLocked(data, path) {
  const [, index, field] = path.match(/^data\.points\.(\d+)(?:\.(\w+))?/) ?? [];
  return !!data.points[Number(index)]?.locked && field !== 'locked';
}

/**
 * Most changes leave the saved steps alone. These three reach them:
 * - A figure's first task saves the figure as its start. Later tasks do not, as they are often set with it solved.
 * - A name that is given to an axis or a class holds at every step.
 * - Columns or rows that are no longer chosen are taken out of a start that has no further steps.
 * @param {Notebook} before
 * @param {Notebook} book
 * @param {Cell} cell As it was before.
 * @param {string[]} paths What was set.
 */
export function withAuthorsChanges(before, book, cell, paths) {
  const setsFirstTask = !cell.tasks?.length && book.cells.some(({ id, tasks }) => id === cell.id && tasks?.length);
  if (setsFirstTask && !hasSeveralSteps(cell)) return withUpdatedStep(book, cell.id, 1);
  const renames = paths.every((path) => /^data\.(name|[xy]_label|(classes|input_labels)\.\d+)$/.test(path));
  return renames ? withRenaming(before, book) : withStartsFollowing(before, book);
}
