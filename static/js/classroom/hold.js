// Lets a class draw a cell in place of the cell's own requests.
import { CellView } from '../cell/cell_view.js';

/** @param {typeof CellView.isHeld} test Says which cells must ask for no picture of their own. */
export function holdCells(test) {
  CellView.isHeld = test;
}

/**
 * Shows markup as if the server had drawn it for this cell.
 * @param {CellView} view
 * @param {string} html
 * @param {CellView['channel']} [channel]
 */
export const display = (view, html, channel = view.channel) =>
  channel.reader.show(html, { ...view.state, screen: {} }, false);
