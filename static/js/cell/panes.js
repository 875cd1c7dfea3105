// Which points a path or a pane stands for, in a cell whose fits may each have their own.
/** @import {Cell, Fit, State} from '../types.js' */
import { keyOf } from '../notebook/document.js';
import { changed } from './lists.js';

/**
 * @param {Cell} cell
 * @param {Element | null} element
 * @returns {Fit | undefined}
 */
export function fitAt(cell, element) {
  const style = Number(element?.closest('.pane')?.getAttribute('data-style'));
  return cell.fits?.find((fit) => fit.style === style);
}

/**
 * Sets a path. "data" means the points in focus, but the view of the cell's own points is that of all.
 * @template {State} Whole
 * @param {Whole} state
 * @param {string} path
 * @param {unknown} value
 */
export function changedCell(state, path, value) {
  const key = (path === 'data.view' ? state.cell.data : keyOf(state.cell)) ?? '';
  if (path.split('.')[0] !== 'data') return changed(state, path, value);
  const { data } = changed({ data: state.sets[key] }, path, value);
  return data === state.sets[key] ? state : { ...state, sets: { ...state.sets, [key]: data } };
}
