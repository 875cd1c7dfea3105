// The class's results, set into the teacher's cells. The server draws them, and says when each has changed.
/** @import {Line} from './line.js' */
import { views } from '../cell/cell_view.js';
import { latest } from './line.js';
import { parse, patch } from '../page/patch.js';
import { typeset } from '../page/maths.js';

/** A burst of answers is drawn this often. */
const drawingGap = 120;

class Board {
  picking = false;
  version = '';
  /** What the markup on the page was asked with. */
  #drawn = '';
  /** @type {Element[]} */
  #guests = [];

  /**
   * @param {string} id
   * @param {Line} line
   * @param {() => void} drawn
   */
  constructor(id, line, drawn) {
    this.id = id;
    this.draw = latest(async () => {
      const request = { cell: id, picking: this.picking, version: this.version };
      if (!this.version || JSON.stringify(request) === this.#drawn) return;
      this.#drawn = JSON.stringify(request);
      const html = await line.text('board', request);
      if (this.version) this.#show(html);
      drawn();
    }, drawingGap);
  }

  /** @param {string} html */
  #show(html) {
    const old = this.#guests;
    this.#guests = [...parse(html).children].map((fresh) => {
      const guest = old.find(({ id }) => id === fresh.id);
      if (guest) patch(guest, fresh);
      else typeset(fresh);
      return guest ?? fresh;
    });
    for (const guest of old) if (!this.#guests.includes(guest)) guest.remove();
    this.seat();
  }

  /** Puts the board into its cell, which may have been drawn afresh. */
  seat() {
    const slot = views.get(this.id)?.slot;
    for (const guest of this.#guests) {
      const host = slot?.querySelector('.question, .margin');
      if (host && guest.parentElement !== host) host.append(guest);
    }
  }

  remove() {
    this.version = '';
    this.#show('');
  }
}

export class Boards {
  /** @type {Map<string, Board>} */
  #boards = new Map();

  /**
   * @param {Line} line
   * @param {() => void} drawn Hears when a board has been drawn.
   */
  constructor(line, drawn) {
    this.line = line;
    this.drawn = drawn;
  }

  /** @param {Record<string, string>} versions */
  update(versions) {
    for (const [id, board] of this.#boards) {
      if (Object.hasOwn(versions, id)) continue;
      board.remove();
      this.#boards.delete(id);
    }
    for (const [id, version] of Object.entries(versions)) {
      const board = this.#boards.get(id) ?? new Board(id, this.line, this.drawn);
      this.#boards.set(id, Object.assign(board, { version }));
      board.draw();
    }
  }

  refresh() {
    for (const board of this.#boards.values()) {
      board.seat();
      board.draw();
    }
  }

  /** @param {string} id */
  togglePicking(id) {
    const board = this.#boards.get(id);
    if (board) Object.assign(board, { picking: !board.picking }).draw();
  }
}
