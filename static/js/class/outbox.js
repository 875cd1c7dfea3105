// Sends a student's answers. They are read from the notebook, so one that was never acknowledged is sent after a reload.
/** @import {Cell, Notebook} from '../types.js' */
/** @import {Copy} from './copy.js' */
/** @import {Student} from './student.js' */
import { views } from '../cell/cell_view.js';
import { notebook } from '../notebook/document.js';
import { latest } from './line.js';
import { complain } from '../page/page.js';

/** @typedef {{guess?: string, solved?: number[]}} Work */

export class Outbox {
  status = '';
  /** @type {Map<string, string>} What the server has answered to, by cell. */
  #sent = new Map();
  #timer = 0;

  /**
   * @param {Student} student
   * @param {Copy} copy
   * @param {Record<string, Work>} stored What the room already has from this student.
   */
  constructor(student, copy, stored) {
    this.student = student;
    this.copy = copy;
    this.solved = student.pass.solved ??= {};
    /** A new copy of the notebook begins with what the room has. */
    this.toRestore = notebook.cells.length ? {} : stored;
    for (const [id, { guess, solved }] of Object.entries(stored)) this.#sent.set(id, JSON.stringify({ guess, solved }));
  }

  /**
   * @param {Notebook} book
   * @returns {Notebook}
   */
  restore(book) {
    const stored = new Map(Object.entries(this.toRestore));
    this.toRestore = {};
    const cells = book.cells.map((cell) => {
      const guess = stored.get(cell.id)?.guess;
      return guess ? { ...cell, guess } : cell;
    });
    return { ...book, cells };
  }

  /**
   * @param {string} id
   * @param {number[]} tasks
   */
  solve(id, tasks) {
    const known = Object.hasOwn(this.solved, id) ? this.solved[id] : [];
    if (tasks.every((task) => known.includes(task))) return;
    this.solved[id] = [...new Set([...known, ...tasks])].sort((a, b) => a - b);
    this.student.remember();
  }

  /**
   * @param {Cell} cell
   * @returns {Work}
   */
  #workOn(cell) {
    return { guess: cell.guess || undefined, solved: Object.hasOwn(this.solved, cell.id) ? this.solved[cell.id] : undefined };
  }

  /** @param {string} status */
  #say(status) {
    this.status = status;
    this.student.showStatus();
    clearTimeout(this.#timer);
    if (status.startsWith('✓')) this.#timer = setTimeout(() => this.#say(''), 4000);
  }

  send = latest(async () => {
    for (const cell of notebook.cells) {
      const work = this.#workOn(cell);
      const text = JSON.stringify(work);
      if (text === (this.#sent.get(cell.id) ?? '{}') || !this.student.teachersCell(cell.id)) continue;
      if (views.get(cell.id)?.live) continue;
      this.#say('Sending…');
      try {
        await this.student.line.post('work', { cell: cell.id, ...work });
        this.#say(text === '{}' ? '' : '✓ The teacher has it');
      } catch (error) {
        if (this.student.closed) return;
        this.#say('Not counted');
        complain(error);
      }
      this.#sent.set(cell.id, text);
    }
  }, 200);
}
