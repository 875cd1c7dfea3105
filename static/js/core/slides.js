// Which cells belong together.
/** @import {Cell} from '../types.js' */
import { notebook } from './document.js';

/** @param {Cell | undefined} cell */
export const hasFigure = (cell) => cell?.data !== undefined && ['regression', 'svm'].includes(cell.type);

/**
 * Groups the cells as models/notebook does: each figure with the words beside it, and any other alone.
 * @returns {Cell[][]}
 */
export function slides() {
  const { cells } = notebook;
  const found = [];
  for (let start = 0; start < cells.length;) {
    let end = start;
    while (cells[end]?.beside && !hasFigure(cells[end])) end++;
    if (!hasFigure(cells[end])) end = start;
    found.push(cells.slice(start, end + 1));
    start = end + 1;
  }
  return found;
}
