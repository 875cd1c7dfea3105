// Sends a student's answers. They are read from the notebook, so one that was never acknowledged is sent after a reload.
/** @import {Boundary, Cell, Notebook, Point} from '../types.js' */
/** @import {Student} from './student.js' */
import { views } from '../page/views.js';
import { findCell, notebook } from '../core/document.js';
import { latest } from './line.js';
import { complain } from '../page/page.js';

/** @typedef {{guess?: string, solved?: number[], line?: Boundary, points?: Point[]}} Work */

export class Outbox {
  status = '';
  /** @type {Map<string, string>} What the server has answered to, by cell. */
  #sent = new Map();
  /** @type {Map<string, Work>} What the room has from this student, or is about to. */
  #given;
  #timer = 0;

  /**
   * @param {Student} student
   * @param {Record<string, Work>} stored What the room already has from this student.
   */
  constructor(student, stored) {
    this.student = student;
    this.solved = student.pass.solved ??= {};
    this.#given = new Map(Object.entries(stored));
  }

  /**
   * Puts what the room has into the cells that are new to this copy, or whose activity has come back.
   * @param {Notebook} book
   * @returns {Notebook}
   */
  restore(book) {
    const data = { ...book.data };
    const cells = book.cells.map((cell) => {
      const old = findCell(cell.id);
      if (old && old.activity === cell.activity) return cell;
      const { guess, line, points } = this.#given.get(cell.id) ?? {};
      if (points && cell.activity === 'data' && cell.data) data[cell.data] = { ...data[cell.data], points };
      if (line && cell.activity === 'lines') {
        return { ...cell, ...(cell.type === 'svm' ? { my_boundary: line } : { my_line: { x: line.x, y: line.y } }) };
      }
      return guess ? { ...cell, guess } : cell;
    });
    return { ...book, cells, data };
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
    const { activities, copy } = this.student;
    const [activity, view, moved] = [activities.of(cell), views.get(cell.id), copy.personal(cell)];
    // A room that has points must be told if there are now none.
    const giving = activity === 'data' && view && (view.data.points.length || this.#given.get(cell.id)?.points);
    return {
      guess: cell.guess || undefined,
      solved: Object.hasOwn(this.solved, cell.id) ? this.solved[cell.id] : undefined,
      line: activity === 'lines' ? (moved.my_line ?? moved.my_boundary) : undefined,
      points: giving ? activities.points(view) : undefined,
    };
  }

  /** @param {string} status */
  #say(status) {
    this.status = status;
    this.student.showStatus();
    clearTimeout(this.#timer);
    if (status.startsWith('✓')) this.#timer = setTimeout(() => this.#say(''), 4000);
  }

  /** @type {() => Promise<void>} */
  send = latest(async () => {
    for (const cell of notebook.cells) {
      const work = this.#workOn(cell);
      const text = JSON.stringify(work);
      if (text === (this.#sent.get(cell.id) ?? '{}') || !this.student.teachersCell(cell.id)) continue;
      if (views.get(cell.id)?.live) {
        this.send(); // until it is let go
        continue;
      }
      this.#say('Sending…');
      this.#given.set(cell.id, { ...this.#given.get(cell.id), ...JSON.parse(text) });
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
