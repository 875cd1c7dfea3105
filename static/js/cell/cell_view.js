// One cell on the screen: what it shows, and how it is changed.
/** @import {Cell, Data, Edited, Manner, Point} from '../types.js' */
/** @import {Subject} from './channel.js' */
import { Channel } from './channel.js';
import { commit, dataOf, findCell, notebook, withCell } from '../notebook/document.js';
import { echoPoints } from '../figure/echo.js';
import { changed, follow } from './lists.js';
import { refreshTip, showSelection, showTip } from '../figure/marks.js';
import { announce, complain, magnification, toast, within } from '../page/page.js';
import { PanelView } from './panel_view.js';
import { parse, patch, patchById } from '../page/patch.js';
import { postForJSON } from '../page/server.js';

/** @typedef {{cell: Cell, data: Data}} State */

/** @type {Map<string, CellView>} */
export const views = new Map();

/** The results that are read out after a change. */
const announced = '.figure-note, .my-line, .sentence, .reading .notice, [data-solved=true] .badge';

/** @param {Event} event */
export const viewAt = (event) => views.get(within(event, '.slot')?.dataset.id ?? '');

/**
 * Lists the other cells' points that a cell could use, once each.
 * @param {Cell} cell
 */
function peersOf(cell) {
  const peers = notebook.cells.flatMap(({ id, type, data, title }, i) =>
    data && type === cell.type && id !== cell.id ? [{ data, title: title || `cell ${i + 1}` }] : []);
  return peers.filter((peer, i) => peers.findIndex((other) => other.data === peer.data) === i);
}

export class CellView {
  screen = { tool: '', editing: false, page: 0 };
  /** The class of new points: that of the last Add tool chosen. */
  chosenClass = 0;
  /** Whether a point or a slider is being dragged. */
  live = false;
  /** The index of the point that the keyboard acts on, or −1. */
  selected = -1;
  /** @type {{x: number, y: number} | null} Where Enter would use the tool. */
  cursor = null;
  /** @type {string} The path of the handle that the keyboard acts on, if any. */
  handle = '';
  /** @type {{controls: State, results: State}} What the server last drew each from. */
  shown;
  /** @type {Point[]} The points that `selected` counts in. */
  #counted;
  /** @type {(() => void) | null} Runs once the cell is next up to date. */
  whenSettled = null;
  /** Whether the reader changed this cell since its result was last announced. */
  #touched = false;
  /** @type {{edit: object, manner: Manner, applies: () => boolean}[]} */
  #edits = [];
  #size = { width: 0, height: 0 };
  #resizes = new ResizeObserver(() => this.#measure());

  /**
   * @param {Cell} cell
   * @param {HTMLElement} slot
   */
  constructor(cell, slot) {
    this.id = cell.id;
    this.slot = slot;
    this.lastCell = cell;
    const state = { cell, data: dataOf(cell) };
    this.shown = { controls: state, results: state };
    this.#counted = state.data.points;
    this.panel = new PanelView(this);
    this.channel = new Channel('ui/cell', {
      want: () => this.#subject(),
      show: (html, subject, stale) => this.#show(html, subject, stale),
      fail: (error) => {
        complain(error);
        this.#markBusy();
      },
      waiting: (slow) => slot.classList.toggle('slow', slow),
    });
    this.#resizes.observe(slot);
    this.#measure();
  }

  get cell() {
    return (this.lastCell = findCell(this.id) ?? this.lastCell);
  }

  get data() {
    return dataOf(this.cell) ?? { points: [] };
  }

  /** @returns {HTMLElement | null} */
  get plot() {
    return this.slot.querySelector('.plot');
  }

  /** The points in the figure as the server last drew it. */
  get drawn() {
    return this.shown.results.data.points;
  }

  /**
   * Returns the cell and the points from which the server drew an element.
   * @param {Element} element
   */
  drawnFor(element) {
    const { shown } = element.closest('.panel-body') ? this.panel : this;
    return element.closest('[data-live]') ? shown.results : shown.controls;
  }

  /** Has every control drawn again, so that it shows what is in use. */
  redraw() {
    this.channel.repeat();
    this.panel.repeat();
    this.#markBusy();
  }

  refresh() {
    this.channel.poke();
    this.panel.refresh();
    this.#echo();
    this.#markBusy();
  }

  close() {
    views.delete(this.id);
    showTip();
    this.#resizes.disconnect();
    this.channel.cancel();
    this.panel.channel.cancel();
    this.slot.remove();
  }

  /** @param {string} selector */
  focus(selector) {
    /** @type {HTMLElement | null} */ (this.slot.querySelector(selector))?.focus({ preventScroll: true });
  }

  /** @param {boolean} live */
  setLive(live) {
    this.live = live;
    // A sentence that loses a line in mid-drag must not pull the page up.
    this.slot.style.minHeight = live ? `${this.slot.offsetHeight}px` : '';
    this.refresh();
  }

  /**
   * Sets values by paths that begin with cell, data or screen.
   * @param {Record<string, unknown>} changes
   * @param {Manner} [manner]
   */
  set(changes, manner) {
    const { cell, data } = this;
    let state = { cell, data, screen: this.screen };
    for (const [path, value] of Object.entries(changes)) state = changed(state, path, value);
    this.screen = state.screen;
    const [tool, chosenClass = 0] = this.screen.tool.split(':');
    if (tool === 'add') this.chosenClass = Number(chosenClass);
    if (state.cell === cell && state.data === data) {
      this.refresh();
      return true;
    }
    this.#touched ||= !manner?.quiet;
    return commit(withCell(state.cell, state.data), manner);
  }

  /**
   * Has the server make a change. Of several waiting from one gesture, only the last is sent.
   * @param {object} edit
   * @param {Manner} [manner]
   * @param {() => boolean} [applies] Whether the edit still means what it did, when its turn comes.
   */
  async edit(edit, manner = {}, applies = () => true) {
    const queue = this.#edits;
    if (queue.length > 1 && manner.gesture && queue.at(-1)?.manner.gesture === manner.gesture) queue.pop();
    if (queue.push({ edit, manner, applies }) > 1) return;
    this.#markBusy();
    while (queue.length && views.get(this.id) === this) {
      const { cell, data } = this;
      if (!queue[0].applies()) {
        queue.shift();
        continue;
      }
      try {
        /** @type {Edited} */
        const edited = await postForJSON('ui/edit', { cell, data, edit: queue[0].edit }, { patient: true });
        if (cell !== this.cell || data !== this.data) continue; // changed meanwhile: apply it to what is there now
        if (!this.set({ cell: edited.cell, data: edited.data }, queue[0].manner)) this.redraw();
        else if (edited.message) toast(edited.message);
      } catch (error) {
        complain(error);
        this.redraw();
      }
      queue.shift();
    }
    this.#markBusy();
  }

  #markBusy() {
    this.slot.setAttribute('aria-busy', String(!this.channel.idle || this.#edits.length > 0));
  }

  #measure() {
    const { plot } = this;
    if (plot) this.#resizes.observe(plot);
    const scale = magnification();
    if (plot?.clientWidth) {
      this.#size = { width: Math.round(plot.clientWidth / scale), height: Math.round(plot.clientHeight / scale) };
    }
    this.panel.measure();
    this.refresh();
  }

  /** @returns {Subject} */
  #subject() {
    const { cell, data } = this;
    const shared = cell.data !== undefined
      && notebook.cells.some((other) => other !== cell && other.data === cell.data);
    const peers = this.screen.editing ? peersOf(cell) : [];
    return { cell, data, screen: { ...this.screen, page: 0, figure: this.#size, live: this.live, peers, shared } };
  }

  /**
   * An answer that the notebook has overtaken may update the results, but never the controls.
   * @param {string} html
   * @param {Subject} subject
   * @param {boolean} stale
   */
  #show(html, subject, stale) {
    const fresh = parse(html);
    const whole = fresh.querySelector('.cell');
    const old = this.slot.firstElementChild;
    this.shown.results = subject;
    if (whole && !old) this.slot.append(whole.cloneNode());
    if (whole && (!stale || !old)) {
      this.shown.controls = subject;
      patch(/** @type {Element} */ (this.slot.firstElementChild), whole);
      this.#measure();
    } else {
      patchById(fresh.querySelectorAll('[data-live]'));
      this.#echo();
    }
    this.#markBusy();
    if (whole && !stale) this.#settle();
  }

  #echo() {
    const { points } = this.data;
    [this.selected, this.#counted] = [follow(this.#counted, this.selected, points), points];
    echoPoints(this.plot, this.drawn, points);
    showSelection(this);
    refreshTip(this);
  }

  #settle() {
    const { whenSettled } = this;
    this.whenSettled = null;
    whenSettled?.();
    if (!this.#touched) return;
    this.#touched = false;
    const results = this.slot.querySelectorAll(announced);
    if (results.length) announce([...results].map((part) => part.textContent).join(' '));
  }
}
