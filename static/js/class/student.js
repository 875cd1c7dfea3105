// A student's page: it follows the teacher, and sends what the student gives.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Cell, Notebook} from '../types.js' */
/** @import {Pass} from './pass.js' */
import { Activities } from './activities.js';
import { views } from '../page/views.js';
import { Copy } from './copy.js';
import { commit, dataKeys, findCell, future, notebook } from '../core/document.js';
import { Mirror } from './mirror.js';
import { Outbox } from './outbox.js';
import { banner, byId } from '../page/page.js';
import { keep } from './pass.js';
import { Session } from './session.js';

export class Student extends Session {
  copy = new Copy(this.pass.seen ?? []);
  #mirror = new Mirror();
  activities = new Activities(this, () => this.#merge(() => false));
  #outbox;
  /** @type {Set<string>} The cells of this slide where the student has turned to their own copy. */
  #trying = new Set();
  /** @type {Notebook | null} The teacher's notebook, as students get it. */
  #theirs = null;
  /** The notebook as this last saw it, by which the student's edits are told from the teacher's. */
  #known = notebook;
  #slide = '';
  #undone = future.length;

  /**
   * @param {Pass} pass
   * @param {{bar: string, work: Record<string, import('./outbox.js').Work>}} opening
   */
  constructor(pass, opening) {
    super(pass, opening.bar);
    this.#outbox = new Outbox(this, opening.work);
    Object.assign(this.actions, {
      return: () => this.#try([]),
      try: () => this.#try(this.parts.room.slide),
      'start-again': () => this.#merge((cell) => this.parts.room.slide.includes(cell.id)),
    });
    for (const type of ['pointerdown', 'keydown', 'click']) {
      this.on(type, (event) => this.#touched(event), { capture: true });
    }
    this.observe(byId('cells'), { subtree: true, attributeFilter: ['aria-busy'] }, () => {
      this.activities.show();
      this.#noteSolved();
    });
    this.#show();
    this.listen(matchMedia('(min-width: 44rem)').matches ? 'wide' : '');
  }

  /** @param {Record<string, any>} changed */
  heard(changed) {
    const { room } = this.parts;
    if (!room) return;
    const slide = room.follow ? room.slide.join() : '';
    if (slide && slide !== this.#slide) scrollTo(0, 0);
    if (slide !== this.#slide) this.#trying = new Set([...this.#trying].filter((id) => room.slide.includes(id)));
    this.#slide = slide;
    this.#choose(); // first, so that no cell asks for a picture of what is merged
    if (Object.keys(changed).some((name) => /^(outline$|cell\/|data\/)/.test(name))) this.#merge(() => false);
    if (!room.ended) return this.#show();
    this.leave();
    banner('class', 'The class has ended. This copy is yours, with your answers.', ['Dismiss', 'dismiss']);
  }

  /** @param {(cell: Cell) => boolean} startAgain */
  #merge(startAgain) {
    const { outline } = this.parts;
    if (this.closed) return;
    const data = Object.entries(this.parts)
      .flatMap(([name, part]) => (name.startsWith('data/') ? [[name.slice(5), part]] : []));
    const cells = outline.cells.map((/** @type {string} */ id) => this.parts[`cell/${id}`]);
    this.#theirs = { ...notebook, title: outline.title, cells, data: Object.fromEntries(data) };
    // An activity needs everyone on the same points, so earlier work on its cell moves to one of its own.
    /** @type {(mine: Cell, theirs: Cell, own: boolean) => boolean} */
    const mustYield = (mine, theirs, own) => {
      if (startAgain(mine)) return true;
      if ((mine.activity ?? '') !== (theirs.activity ?? '')) return own || !!theirs.activity;
      return own && theirs.activity === 'lines' && !mine.fits?.length && !!theirs.fits?.length; // the optimum is out
    };
    const theirs = this.activities.withSamples(this.#theirs, notebook);
    const merged = this.#outbox.restore(this.copy.merge(notebook, theirs, mustYield));
    this.pass.seen = [...this.copy.seen];
    this.remember();
    this.#known = merged;
    commit(merged, { quiet: true });
  }

  /** @param {string} id */
  teachersCell(id) {
    return this.#theirs?.cells.find((cell) => cell.id === id);
  }

  edited() {
    const before = this.#known;
    this.#known = notebook;
    for (const cell of notebook.cells) {
      const old = before.cells.find(({ id }) => id === cell.id);
      const changed = cell !== old || dataKeys(cell).some((key) => notebook.data[key] !== before.data[key]);
      if (changed && this.#mirror.has(cell.id)) this.#trying.add(cell.id);
    }
    // A step through the history also brings back the teacher's cells as they were then.
    if (future.length !== this.#undone && this.#theirs) queueMicrotask(() => this.#merge(() => false));
    this.#undone = future.length;
    this.#show();
    this.#outbox.send();
  }

  /**
   * A touch that only scrolls the page leaves the student with the teacher.
   * @param {Event} event
   */
  #touched(event) {
    const view = this.#mirror.at(event);
    if (!view || view.cell.data === undefined || /** @type {KeyboardEvent} */ (event).key === 'Tab') return;
    if (view.slot.matches('.look-only')) {
      event.stopPropagation();
      if (event.type !== 'pointerdown') event.preventDefault();
    }
    if (event.type !== 'pointerdown') this.#try([...this.#trying, view.id]);
  }

  /** @param {string[]} ids */
  #try(ids) {
    this.#trying = new Set(ids);
    this.#show();
  }

  #choose() {
    const { follow = true, slide = [] } = this.parts.room ?? {};
    const mirrored = slide.filter((/** @type {string} */ id) =>
      !this.#trying.has(id) && !findCell(id)?.guess && !this.parts[`cell/${id}`]?.activity &&
      this.parts[`frame/${id}`]?.html !== '');
    this.#mirror.choose(follow ? slide : null, mirrored);
  }

  /** @param {CellView} view */
  #hasWork = ({ cell }) => this.copy.isOwn(cell, notebook) || Object.keys(this.copy.personal(cell)).length > 0;

  #show() {
    if (this.closed) return;
    this.#choose();
    this.#mirror.show(this.parts, this.#hasWork);
    this.activities.show();
    const following = this.parts.room?.follow ?? true;
    const away = following && [...this.#trying].some((id) => findCell(id)?.data && !findCell(id)?.activity);
    const hidesWork = [...views.values()].some((view) => this.#mirror.has(view.id) && this.#hasWork(view));
    byId('class-pace').textContent = away ? 'Your own copy' : following ? 'Following the teacher' : 'At your own pace';
    this.#offer('return', away);
    this.#offer('try', following && !away && hidesWork);
    this.#offer('start-again', following && (away || hidesWork));
    this.showStatus();
  }

  /**
   * @param {string} action
   * @param {boolean} offered
   */
  #offer(action, offered) {
    this.element.querySelector(`[data-class=${action}]`)?.toggleAttribute('hidden', !offered);
  }

  showStatus() {
    super.showStatus(this.#outbox?.status);
  }

  /** A task counts once the student's own change has solved it. */
  #noteSolved() {
    for (const view of views.values()) {
      if (this.#mirror.has(view.id) || view.slot.matches('[aria-busy=true]') || !this.#hasWork(view)) continue;
      const tasks = [...view.slot.querySelectorAll('[data-solved]')];
      this.#outbox.solve(view.id, tasks.flatMap((task, i) => (task.matches('[data-solved=true]') ? [i] : [])));
    }
    this.#outbox.send();
  }

  close() {
    super.close();
    this.#mirror.close();
    this.activities.close();
  }

  leave() {
    // Whoever joins again has the same seat, and a copy that still knows what came from the teacher.
    const { code, key, seen } = this.pass;
    keep(`seat.${code}`, { key, notebook: this.notebookId, seen: this.parts.room?.ended ? [] : seen });
    super.leave();
  }
}
