// The Table tab holds only the lines near those in sight. This asks for others as it is scrolled.
/** @import {PanelView} from './panel_view.js' */
/** @import {Table} from '../types.js' */
import { coordinate } from '../core/scales.js';
import { findAll } from '../page/dom.js';

/** Others are asked for when the lines in sight come this near an end of those held. */
const spareLines = 8;

/**
 * @param {Table['columns'][number]} column
 * @param {number} row
 */
function cellText({ kind, levels, values = [], unread }, row) {
  const value = values[row];
  const written = unread?.find((/** @type {{row: number}} */ note) => note.row === row);
  if (value === null || value === undefined) return written?.text ?? '';
  if (typeof value === 'string' || levels) return String(levels?.[Number(value)] ?? value);
  return coordinate({ points: [], x_date: kind === 'date', x_time: kind === 'time' }, 'x', value);
}

export class Rows {
  #from = 0;
  /** A point to bring into sight, counted from 1. */
  #reveal = 0;
  #revealed = 0;
  #order = '';
  #count = Infinity;

  /** @param {PanelView} panel */
  constructor(panel) {
    this.panel = panel;
    panel.host.slot.addEventListener('scroll', (event) => event.target === this.#scroller && this.#scrolled(), true);
  }

  get #isOpen() {
    return this.panel.host.cell.tab === 'points';
  }

  /** @returns {HTMLElement | null} */
  get #scroller() {
    return this.panel.host.slot.querySelector('.points-scroller');
  }

  /** Returns which lines to ask for. A new order starts at the top, and a point just added is shown. */
  wanted() {
    const { data, screen } = this.panel.view;
    if (!this.#isOpen) {
      [this.#from, this.#count] = [0, Infinity];
      return undefined;
    }
    const order = JSON.stringify(screen.rows);
    if (order !== this.#order) {
      [this.#order, this.#from, this.#reveal] = [order, 0, 0];
      this.#scroller?.scrollTo({ top: 0 });
    }
    const count = data.points.length;
    if (count === this.#count + 1 && !data.points[count - 1].row) [this.#reveal, this.#revealed] = [count, 0];
    this.#count = count;
    return { ...screen.rows, from: this.#from, reveal: this.#reveal };
  }

  /** The columns that a request needs for this tab, beyond those of the figure. */
  get columns() {
    const { data, screen, state } = this.panel.view;
    const table = state.tables?.[data.from?.table ?? ''];
    if (!table || !this.#isOpen) return [];
    const changed = (data.from?.changes?.entries ?? []).map(({ column }) => column);
    return [table.named_by ?? '', screen.rows.sort.replace(/^table:/, ''), ...new Set(changed)];
  }

  /** Fills in the columns that the request left at home, and shows a point just added. */
  shown() {
    const scroller = this.#scroller;
    if (!scroller) return;
    const { data, state } = this.panel.view;
    const columns = new Map(state.tables?.[data.from?.table ?? '']?.columns.map((column) => [column.name, column]));
    for (const td of findAll(scroller, '[data-row] > [data-column]')) {
      const column = columns.get(td.dataset.column ?? '');
      td.textContent = column ? cellText(column, Number(td.parentElement?.dataset.row)) : '';
    }
    const [added] = findAll(scroller, `[data-index="${this.#reveal - 1}"]`);
    if (!added || this.#revealed === this.#reveal) return;
    this.#revealed = this.#reveal;
    const below = added.offsetTop - scroller.scrollTop;
    if (below < added.offsetHeight || below > scroller.clientHeight - added.offsetHeight) {
      scroller.scrollTop = added.offsetTop - scroller.clientHeight / 2;
    }
  }

  #scrolled() {
    const [scroller, lines] = [this.#scroller, findAll(this.#scroller, 'tbody > [aria-rowindex]')];
    const table = scroller?.querySelector('table');
    if (!scroller || !table || lines.length === 0) return;
    const [from, all] = [Number(table.dataset.from), Number(table.getAttribute('aria-rowcount')) - 1];
    const height = lines[0].offsetHeight;
    const [first, inSight] = [Math.floor(scroller.scrollTop / height), Math.ceil(scroller.clientHeight / height)];
    const start = this.#reveal ? from : this.#from;
    if ((start === 0 || first - spareLines >= start) &&
      (start + lines.length >= all || first + inSight + spareLines <= start + lines.length)) return;
    const centred = first - Math.floor((lines.length - inSight) / 2);
    [this.#from, this.#reveal] = [Math.max(0, Math.min(centred, all - lines.length)), 0];
    this.panel.refresh();
  }
}
