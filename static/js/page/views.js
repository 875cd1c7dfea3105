// The cells on the screen, and which of them, or which of its fits, an event or an element belongs to.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Cell, Fit} from '../types.js' */
import { within } from './page.js';

/** @type {Map<string, CellView>} */
export const views = new Map();

/**
 * What is done within a kept tab is done to its figure.
 * @param {Event} event
 */
export function viewAt(event) {
  const view = views.get(within(event, '.slot')?.dataset.id ?? '');
  return within(event, '.panel') ? view?.figure : view;
}

/**
 * @param {Cell} cell
 * @param {Element | null} element
 * @returns {Fit | undefined}
 */
export function fitAt(cell, element) {
  const style = Number(element?.closest('.pane')?.getAttribute('data-style'));
  return cell.fits?.find((fit) => fit.style === style);
}
