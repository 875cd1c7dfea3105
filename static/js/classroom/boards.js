// The students' answers, on the teacher's cells. The server draws them, and says when each has changed.
/** @import {Connection} from './connection.js' */
import { CellView } from '../cell/cell_view.js';
import { slideFor } from '../cell/live_numbers.js';
import { views } from '../page/views.js';
import { display } from './session.js';
import { postForText } from '../page/server.js';
import { latest } from './connection.js';
import { typeset } from '../page/maths.js';
import { magnification } from '../page/page.js';
import { parse, patch } from '../page/patch.js';

/** A burst of answers is drawn this often. */
const drawingGap = 120;

/**
 * During an activity, the board takes the place of the whole cell.
 * @param {CellView} view
 */
const isTakenOver = (view) => !!view.cell.activity && !view.screen.editing;

class Board {
  picking = false;
  version = '';
  /** What the markup on the page was asked with, and for which view. */
  #drawn = '';
  /** @type {CellView | undefined} */
  #view;
  /** @type {Element | null} */
  #section = null;

  /**
   * @param {string} id
   * @param {Connection} connection
   * @param {() => void} drawn
   */
  constructor(id, connection, drawn) {
    this.id = id;
    this.draw = latest(async () => {
      const view = views.get(id);
      if (!this.version || !view) return;
      const whole = isTakenOver(view);
      if (whole && !view.slot.getClientRects().length) return; // it is drawn when its slide comes
      const [size, beside] = [sizeIn(view), view.slot.matches('.with-words')];
      const { mentions } = slideFor(view.cell, false);
      const request = { cell: id, picking: this.picking, version: this.version, whole, size, beside, mentions };
      if (JSON.stringify(request) === this.#drawn && view === this.#view) return;
      [this.#drawn, this.#view] = [JSON.stringify(request), view];
      const html = await connection.post('board', request, postForText);
      if (this.version) this.#show(view, html);
      drawn();
      this.draw(); // the figure's size is known only now
    }, drawingGap);
  }

  /**
   * @param {CellView} view
   * @param {string} html
   */
  #show(view, html) {
    const fresh = html.startsWith('<article') ? null : parse(html).firstElementChild;
    if (fresh && this.#section) return patch(this.#section, fresh);
    this.#section?.remove();
    this.#section = fresh;
    if (!fresh && html && isTakenOver(view)) display(view, html);
    this.insert();
  }

  /** Puts the board into its cell, which may have been drawn afresh. */
  insert() {
    const host = views.get(this.id)?.slot.querySelector('.question, .margin');
    if (host && this.#section && this.#section.parentElement !== host) {
      host.append(this.#section);
      typeset(this.#section);
    }
  }

  remove() {
    this.version = '';
    this.#section?.remove();
  }
}

/** @param {CellView} view */
function sizeIn({ slot }) {
  const plot = slot.querySelector('.class-plot');
  if (!plot?.clientWidth) return {};
  const scale = magnification();
  return { width: Math.round(plot.clientWidth / scale), height: Math.round(plot.clientHeight / scale) };
}

export class Boards {
  /** @type {Map<string, Board>} */
  #boards = new Map();
  /** @type {WeakMap<CellView, boolean>} */
  #held = new WeakMap();

  /**
   * @param {Connection} connection
   * @param {() => void} drawn Hears when a board has been drawn.
   */
  constructor(connection, drawn) {
    this.connection = connection;
    this.drawn = drawn;
    CellView.isHeld = (view) => isTakenOver(view) && this.#boards.has(view.id);
    addEventListener('resize', () => this.refresh(), { signal: connection.signal });
  }

  /** @param {Record<string, string>} versions */
  update(versions) {
    for (const [id, board] of this.#boards) {
      if (Object.hasOwn(versions, id)) continue;
      board.remove();
      this.#boards.delete(id);
    }
    for (const [id, version] of Object.entries(versions)) {
      const board = this.#boards.get(id) ?? new Board(id, this.connection, this.drawn);
      this.#boards.set(id, Object.assign(board, { version }));
    }
    this.refresh();
  }

  refresh() {
    for (const view of views.values()) {
      const held = isTakenOver(view) && this.#boards.has(view.id);
      if (held === (this.#held.get(view) ?? false)) continue;
      this.#held.set(view, held);
      view.refresh();
    }
    for (const board of this.#boards.values()) {
      board.insert();
      board.draw();
    }
  }

  /** @param {string} id */
  togglePicking(id) {
    const board = this.#boards.get(id);
    if (board) Object.assign(board, { picking: !board.picking }).draw();
  }
}
