// A student's answers: what the room holds, and what is still to be sent. The student's own edits change them,
// and the notebook is then made to show them. So the phone says what the teacher's board says.
/** @import {Cell, Data, Notebook, Point} from '../types.js' */
/** @import {StudentCopy} from './student_copy.js' */
import { alike } from './lists.js';
import { hash } from './student_copy.js';

/**
 * @typedef {{x: number[], y: number[], margin?: number}} Line
 * @typedef {{guess?: string, choice?: number, line?: Line, points?: Point[], solved?: number[], late?: boolean}}
 *   Work All that one student has given for one cell.
 * @typedef {{vote?: {guess: string, choice?: number} | null, line?: Line | null, points?: Point[], solved?: number[]}}
 *   Change Null takes something back.
 * @typedef {{each: number, revealed: boolean, ids: number[] | null, takes?: string}} Asked What a cell asks now.
 * @typedef {{lists?: [string, number[]][], typed?: string[]}} Memory What must outlast the page.
 */

/** How many wordings of choices and tasks are remembered, for the sake of Undo. */
const mostLists = 300;

/** @param {Cell} cell */
const wordings = (cell) => cell.choices ?? cell.tasks?.map(({ text }) => text) ?? [];
/** @param {Cell} cell */
const listName = (cell) => hash(JSON.stringify([cell.id, wordings(cell)]));
/** @param {Cell} cell */
const isPoll = (cell) => !!cell.choices?.some((choice) => choice.trim());
/** @param {Cell} cell */
const lineField = (cell) => (cell.type === 'svm' ? 'my_boundary' : 'my_line');
/** @param {Line | null} [line] */
const plainLine = (line) => (line ? { x: line.x, y: line.y, ...(line.margin ? { margin: line.margin } : {}) } : null);
/** @param {Point[]} [points] */
const plainPoints = (points = []) => points.map(({ x, y, class: label }) => ({ x, y, ...(label && { class: label }) }));
/** @type {(id: string, point: Point) => string} */
const pointName = (id, { x, y }) => `${id} ${x} ${y}`;

/**
 * Returns a change as the server takes it.
 * @param {Change} change
 */
export const messageOf = ({ vote, line, points, solved }) => ({
  ...vote, line: line ?? undefined, points, solved,
  withdraw: [...(vote === null ? ['guess'] : []), ...(line === null ? ['line'] : [])],
});

export class Answers {
  /** @type {Map<string, Change>} By cell. A change stays the same object until it is replaced. */
  unsent = new Map();
  /** @type {Map<string, Work>} */
  #stored = new Map();
  /** @type {Map<string, number>} When the room last acknowledged a change to each cell. */
  #acknowledged = new Map();
  /** @type {Map<string, Asked & {cell: Cell, data?: Data}>} With the teacher's cell, and its points. */
  #asked = new Map();
  /** @type {Map<string, number[]>} The ids of each list of choices or tasks that the teacher has had. */
  #lists;
  #typed;

  /**
   * @param {StudentCopy} copy
   * @param {Memory} memory
   * @param {(id: string) => void} changed Hears of each change to what is unsent.
   */
  constructor(copy, { lists, typed }, changed) {
    this.copy = copy;
    this.changed = changed;
    this.#lists = new Map(lists);
    this.#typed = new Set(typed);
  }

  /** @returns {Memory} */
  get memory() {
    return { lists: [...this.#lists].slice(-mostLists), typed: [...this.#typed].slice(-mostLists) };
  }

  /**
   * Takes in the teacher's notebook, and what its cells ask.
   * @param {Notebook} theirs
   * @param {Record<string, Asked>} asked
   */
  learn(theirs, asked) {
    this.#asked.clear();
    for (const cell of theirs.cells.filter(({ id }) => Object.hasOwn(asked, id))) {
      this.#asked.set(cell.id, { ...asked[cell.id], cell, data: theirs.data[cell.data ?? ''] });
      this.#lists.delete(listName(cell)); // so that it counts as the newest
      this.#lists.set(listName(cell), asked[cell.id].ids ?? []);
    }
  }

  /**
   * Takes in the room's reply to a change.
   * @param {string} id
   * @param {Work} work
   * @param {number} time When the reply came.
   */
  store(id, work, time) {
    this.#stored.set(id, work);
    this.#acknowledged.set(id, time);
  }

  /**
   * Takes in all that the room holds, as a stream begins. A reply may have overtaken that, and then the reply stands.
   * @param {Record<string, Work>} all By cell.
   * @param {number} opened When the stream was asked for.
   */
  storeAll(all, opened) {
    for (const [id, work] of Object.entries(all)) {
      if ((this.#acknowledged.get(id) ?? -Infinity) < opened) this.#stored.set(id, work);
    }
  }

  /**
   * Notes that the server has answered a change, by taking it or refusing it.
   * @param {string} id
   * @param {Change} change
   */
  answered(id, change) {
    const later = Object.entries(this.unsent.get(id) ?? {})
      .filter(([field, value]) => value !== change[/** @type {keyof Change} */ (field)]);
    if (later.length) this.unsent.set(id, Object.fromEntries(later));
    else this.unsent.delete(id);
    this.changed(id);
  }

  /**
   * Returns what a cell's activity takes from each student, if the teacher's cell has the same activity.
   * @param {Cell} cell
   */
  takes({ id, activity }) {
    const asked = this.#asked.get(id);
    return (activity && asked?.cell.activity === activity && asked.takes) || '';
  }

  /** @param {string} id */
  isRevealed = (id) => !!this.#asked.get(id)?.revealed;

  /**
   * Returns how many points the student may have. Those given before the teacher asked for fewer stay.
   * @param {string} id
   */
  mostPoints = (id) => Math.max(this.#asked.get(id)?.each ?? 1, this.given(id).points.length);

  /** @type {(id: string, point: Point) => boolean} */
  isTyped = (id, point) => this.#typed.has(pointName(id, point));

  /** @type {(id: string, point: Point) => void} A typed point is a measurement, which no tap replaces. */
  markTyped = (id, point) => void this.#typed.add(pointName(id, point));

  /**
   * Returns the student's answers to a cell. A vote for a choice that has gone is none.
   * @param {string} id
   */
  given(id) {
    const [asked, { guess, choice, line, points, solved = [] }] = [this.#asked.get(id), this.#stored.get(id) ?? {}];
    const all = { vote: guess ? { guess, choice } : null, line, points, solved, ...this.unsent.get(id) };
    const offered = asked?.cell.choices?.[asked.ids?.indexOf(all.vote?.choice ?? -1) ?? -1]?.trim();
    const counts = asked && isPoll(asked.cell) ? offered : all.vote?.choice === undefined;
    return { ...all, vote: counts ? all.vote : null, line: plainLine(all.line), points: plainPoints(all.points) };
  }

  /**
   * Returns the ids of a cell's choices or tasks, which may be worded as the teacher once had them.
   * @param {Cell} cell
   * @returns {(number | undefined)[]}
   */
  #idsOf(cell) {
    const asked = this.#asked.get(cell.id);
    return this.#lists.get(listName(cell)) ??
      wordings(cell).map((text) => asked?.ids?.[wordings(asked.cell).indexOf(text)]);
  }

  /**
   * Returns the answers that a cell shows. What cannot be told from it is left out.
   * @param {Cell} cell
   * @param {Notebook} book
   * @returns {Change}
   */
  #shownBy(cell, book) {
    const [asked, { guess, choices = [], chosen = 0 }] = [this.#asked.get(cell.id), cell];
    if (this.takes(cell) === 'points') return { points: plainPoints(book.data[cell.data ?? '']?.points) };
    if (this.takes(cell) === 'line') return { line: plainLine(this.copy.personal(cell)[lineField(cell)]) };
    if (asked?.cell.type !== 'question') return {};
    if (!guess) return { vote: null };
    if (!isPoll(cell)) return isPoll(asked.cell) ? {} : { vote: { guess } };
    const choice = this.#idsOf(cell)[choices[chosen - 1] === guess ? chosen - 1 : choices.indexOf(guess)];
    return asked.cell.choices?.[asked.ids?.indexOf(choice ?? -1) ?? -1]?.trim() ? { vote: { guess, choice } } : {};
  }

  /**
   * @param {string} id
   * @param {Change} change
   */
  #change(id, change) {
    this.unsent.set(id, { ...this.unsent.get(id), ...change });
    this.changed(id);
  }

  /**
   * Takes in the student's own edit of a cell. Returns why some of it does not count, or nothing.
   * @param {Cell} cell
   * @param {Notebook} book
   */
  edited(cell, book) {
    const { id } = cell;
    const [{ vote, line, points }, given] = [this.#shownBy(cell, book), this.given(id)];
    if (vote !== undefined && (vote?.choice ?? vote?.guess) !== (given.vote?.choice ?? given.vote?.guess)) {
      if (given.vote && this.isRevealed(id)) return 'The answer is out, so your earlier guess stands.';
      this.#change(id, { vote });
    }
    if (line !== undefined && !this.isRevealed(id) && !alike(line, given.line)) this.#change(id, { line });
    if (!points) return '';
    const newest = points.at(-1);
    while (points.length > this.mostPoints(id)) {
      points.splice(Math.max(0, points.findIndex((point) => !this.isTyped(id, point))), 1);
    }
    if (!alike(points, given.points)) this.#change(id, { points });
    return newest && !points.includes(newest) ? 'A tap does not replace a point that you typed. Remove it first.' : '';
  }

  /**
   * Takes in the answers that a notebook shows and the room has never had, such as those made after leaving it.
   * @param {Notebook} book
   */
  adopt(book) {
    for (const cell of book.cells.filter(({ id }) => !this.unsent.has(id))) {
      const { guess, line, points } = this.#stored.get(cell.id) ?? {};
      if (!(this.takes(cell) === 'points' ? points : (guess ?? line))) this.edited(cell, book);
    }
  }

  /**
   * A task that was once solved stays so.
   * @param {Cell} cell
   * @param {number[]} places In the cell's own list of tasks.
   */
  solve(cell, places) {
    const [ids, { solved }] = [this.#idsOf(cell), this.given(cell.id)];
    const fresh = places.flatMap((place) => ids[place] ?? []).filter((id) => !solved.includes(id));
    if (fresh.length && this.#asked.has(cell.id)) this.#change(cell.id, { solved: [...solved, ...fresh] });
  }

  /**
   * Returns a cell's points with others in their place, on the teacher's axes if those hold them.
   * @param {string} id
   * @param {Data} data
   * @param {Point[]} points
   * @returns {Data}
   */
  withPoints(id, data, points) {
    const axes = this.#asked.get(id)?.data?.view;
    const held = axes &&
      points.every(({ x, y }) => x >= axes.x[0] && x <= axes.x[1] && y >= axes.y[0] && y <= axes.y[1]);
    return { ...data, points, view: held ? axes : undefined };
  }

  /**
   * Returns a notebook that shows the answers, or the same one if it does.
   * @param {Notebook} book
   * @param {Notebook} before The notebook before the teacher's changes.
   * @param {string} [refused] A cell whose line must go back, although the student is free to move it after the reveal.
   * @returns {Notebook}
   */
  shownIn(book, before, refused) {
    let { data } = book;
    const cells = book.cells.map((cell) => {
      const [{ id, data: key = '' }, asked] = [cell, this.#asked.get(cell.id)];
      const [old, { line, points }] = [before.cells.find((other) => other.id === id), this.given(id)];
      if (this.takes(cell) === 'points' && !alike(points, plainPoints(data[key].points))) {
        data = { ...data, [key]: this.withPoints(id, data[key], points) };
      }
      const free = this.isRevealed(id) && old?.activity === cell.activity && id !== refused;
      if (this.takes(cell) === 'line' && !free && !alike(line, this.#shownBy(cell, book).line)) {
        return { ...cell, [lineField(cell)]: line ?? asked?.cell[lineField(cell)] };
      }
      return asked?.cell.type === 'question' ? this.#withVote(cell, old ?? cell) : cell;
    });
    return data === book.data && cells.every((cell, i) => cell === book.cells[i]) ? book : { ...book, cells, data };
  }

  /**
   * A choice that is tapped and not yet committed also keeps its meaning when the list changes.
   * @param {Cell} cell
   * @param {Cell} old
   * @returns {Cell}
   */
  #withVote(cell, old) {
    const { vote } = this.given(cell.id);
    const tapped = old.guess ? undefined : this.#idsOf(old)[(old.chosen ?? 0) - 1];
    const place = this.#idsOf(cell).indexOf((vote ? vote.choice : tapped) ?? -1);
    const [guess, chosen] = [vote ? (cell.choices?.[place] ?? vote.guess) : undefined, place + 1 || undefined];
    return guess === cell.guess && chosen === cell.chosen ? cell : { ...cell, guess, chosen };
  }
}
