// Lets a class draw a cell in place of the cell's own requests.
/** @import {CellView} from '../cell/cell_view.js' */

/** @type {(view: CellView) => boolean} */
let isHeld = () => false;
/** @type {WeakSet<CellView>} */
const known = new WeakSet();

/** @param {typeof isHeld} test Says which cells must ask for no picture of their own. */
export function holdCells(test) {
  isHeld = test;
}

/**
 * Holds a cell or lets it go, as the test now says.
 * @param {CellView} view
 */
export function reconsider(view) {
  for (const { reader } of known.has(view) ? [] : [view.channel, view.panel.channel]) {
    const { want } = reader;
    reader.want = () => (isHeld(view) ? null : want());
  }
  known.add(view);
  view.refresh();
}

/**
 * Shows markup as if the server had drawn it for this cell.
 * @param {CellView} view
 * @param {string} html
 * @param {CellView['channel']} [channel]
 */
export const display = (view, html, channel = view.channel) =>
  channel.reader.show(html, { ...view.state, screen: {} }, false);
