// A student's page: it follows the teacher, and sends what the student gives.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Cell, Notebook} from '../types.js' */
import { Activities } from './activities.js';
import { Answers } from '../core/answers.js';
import { repeatably, solvedTasks } from '../keeping/autosave.js';
import { viewAt, views } from '../page/views.js';
import { StudentCopy } from '../core/student_copy.js';
import { commit, dataKeys, findCell, future, notebook } from '../core/document.js';
import { Mirror } from './mirror.js';
import { Outbox } from './outbox.js';
import { banner, byId, isShown, randomId, toast, within } from '../page/page.js';
import { keep } from '../keeping/local.js';
import { holdInPlace } from '../keeping/scroll.js';
import { Session } from './session.js';

/**
 * What a student's browser keeps of a room, under "class." and the id of their notebook.
 * @typedef {object} Membership
 * @property {string} code
 * @property {string} key The student's secret.
 * @property {string} [expires]
 * @property {string[]} [seen] Fingerprints of all that came from the teacher.
 * @property {number} [version] The notebook format that those are of.
 * @property {[string, number[]][]} [lists] With `typed`, the memory of core/answers.js.
 * @property {string[]} [typed]
 */

export class Student extends Session {
  #copy;
  #answers;
  #activities;
  /** @type {Outbox} */
  #outbox;
  #mirror = new Mirror();
  /** @type {Set<string>} The cells of this slide where the student has turned to their own copy. */
  #trying = new Set();
  /** @type {Notebook | null} The teacher's notebook, as students get it. */
  #theirs = null;
  /** The notebook as this last saw it, by which the student's edits are told from the teacher's. */
  #known = notebook;
  /** Whether the last change came from another tab, which knows the answers better than this one. */
  #followed = false;
  #slide = '';
  #undone = future.length;

  /**
   * @param {Membership} membership
   * @param {{bar: string, expires: string}} opening
   */
  constructor(membership, opening) {
    super('student', membership, opening.bar);
    this.expires = opening.expires;
    this.#copy = new StudentCopy(membership.seen ?? [], randomId);
    this.#answers = new Answers(this.#copy, membership, (id) => this.#outbox.save(id));
    this.#activities = new Activities(this, this.#answers, () => this.#merge());
    this.#outbox = new Outbox(this.connection, `unsent.${membership.code}`, this.#answers, (refused) => {
      if (refused) this.#showAnswers(refused);
      this.showStatus();
    });
    this.#outbox.hearOtherTabs(() => this.#showAnswers());
    this.remember();
    this.act({
      leave: () => this.leave(),
      return: () => this.#try([]),
      try: () => this.#try(this.parts.room.slide),
      'start-again': () => this.#merge((cell) => this.parts.room.slide.includes(cell.id)),
    });
    for (const type of ['pointerdown', 'keydown', 'click']) {
      this.on(type, (event) => this.#touched(event), { capture: true });
    }
    // The button that commits comes up at the foot of the screen, and must not cover the choice.
    this.on('change', (event) => within(event, '[data-guess] .check')?.scrollIntoView({ block: 'nearest' }));
    this.observe(byId('cells'), { subtree: true, attributeFilter: ['aria-busy'] }, () => {
      this.#showAnswers();
      this.#activities.show();
      this.#noteSolved();
      this.showStatus();
    });
    this.#show();
    this.listen(matchMedia('(min-width: 44rem)').matches ? 'wide' : '');
  }

  /** @returns {Membership} */
  get #membership() {
    const { code, key, expires } = this;
    return { code, key, expires, seen: [...this.#copy.seen], version: notebook.version, ...this.#answers.memory };
  }

  remember() {
    keep(`class.${this.notebookId}`, this.#membership);
  }

  /** @param {Record<string, any>} changed */
  heard(changed) {
    const { room } = this.parts;
    // A stream begins with all that the room holds of this student's, which another tab may have changed.
    this.#answers.storeAll(changed.work ?? {}, this.connection.opened);
    if (changed.work) this.#outbox.load();
    if (!room) return;
    const slide = room.follow ? room.slide.join() : '';
    const inSight = slide || !this.#slide ? null : byId('cells').querySelector('.followed');
    const top = inSight?.getBoundingClientRect().top ?? 0;
    if (slide && slide !== this.#slide) scrollTo(0, 0);
    if (slide !== this.#slide) this.#trying = new Set([...this.#trying].filter((id) => room.slide.includes(id)));
    this.#slide = slide;
    this.#choose(); // first, so that no cell asks for a picture of what is merged
    if (Object.keys(changed).some((name) => /^(outline|asked|work|cell\/|data\/)/.test(name))) this.#merge();
    if (room.ended) this.#end();
    else this.#show();
    // The rest of the notebook appears around the slide, which stays where it is, clear of the header.
    const underHeader = (document.querySelector('.bar')?.clientHeight ?? 0) + 12;
    if (inSight instanceof HTMLElement) holdInPlace(inSight, top < 0 ? top : Math.max(top, underHeader));
    if (!this.closed) this.#outbox.send();
  }

  #end() {
    const late = this.#answers.unsent.size ? ' Your last answer may have come too late to count.' : '';
    this.leave();
    banner('class', `The class has ended. This copy is yours, with your answers.${late}`);
  }

  /** @param {(cell: Cell) => boolean} startAgain Chooses cells that go back to the teacher's version. */
  #merge(startAgain = () => false) {
    const { outline, asked } = this.parts;
    if (this.closed) return;
    const first = !this.#theirs;
    const data = Object.entries(this.parts)
      .flatMap(([name, part]) => (name.startsWith('data/') ? [[name.slice(5), part]] : []));
    const cells = outline.cells.map((/** @type {string} */ id) => this.parts[`cell/${id}`]);
    this.#theirs = { ...notebook, title: outline.title, cells, data: Object.fromEntries(data) };
    this.#answers.learn(this.#theirs, asked);
    if (first) this.#answers.adopt(notebook);
    // An activity needs everyone on the same points, so earlier work on its cell moves to one of its own.
    /** @type {(mine: Cell, theirs: Cell, own: boolean) => boolean} */
    const mustYield = (mine, theirs, own) => {
      if (startAgain(mine)) return true;
      if ((mine.activity ?? '') !== (theirs.activity ?? '')) return own || !!theirs.activity;
      return own && this.#answers.takes(theirs) === 'line' && !mine.fits?.length && !!theirs.fits?.length; // revealed
    };
    const theirs = this.#activities.withSamples(this.#theirs, notebook);
    this.#commit(this.#answers.shownIn(this.#copy.merge(notebook, theirs, mustYield), notebook));
    this.remember();
  }

  /** @param {Notebook} next A change that is not the student's. */
  #commit(next) {
    this.#known = next;
    repeatably(() => commit(next, { quiet: true }), () => this.#theirs && this.#merge());
  }

  /** @param {string} [refused] */
  #showAnswers(refused) {
    if (this.closed || this.#followed || [...views.values()].some((view) => view.live)) return;
    const next = this.#answers.shownIn(notebook, notebook, refused);
    if (next !== notebook) this.#commit(next);
  }

  /** @param {boolean} here */
  edited(here) {
    const before = this.#known;
    [this.#known, this.#followed] = [notebook, !here];
    for (const cell of notebook.cells) {
      const old = before.cells.find(({ id }) => id === cell.id);
      if (cell === old && dataKeys(cell).every((key) => notebook.data[key] === before.data[key])) continue;
      if (this.#mirror.has(cell.id)) this.#trying.add(cell.id);
      const objection = here && this.#answers.edited(cell, notebook);
      if (objection) toast(objection);
    }
    // A step through the history also brings back the teacher's cells as they were then.
    if (here && future.length !== this.#undone && this.#theirs) queueMicrotask(() => this.#merge());
    this.#undone = future.length;
    queueMicrotask(() => this.#showAnswers());
    this.#show();
  }

  /**
   * A touch that only scrolls the page leaves the student with the teacher.
   * @param {Event} event
   */
  #touched(event) {
    const [view, { key }] = [viewAt(event), /** @type {KeyboardEvent} */ (event)];
    if (!view || !this.#mirror.has(view.id) || view.cell.data === undefined || key === 'Tab') return;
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
  #hasWork = ({ cell }) => this.#copy.isOwn(cell, notebook) || Object.keys(this.#copy.personal(cell)).length > 0;

  #show() {
    if (this.closed) return;
    this.#choose();
    this.#mirror.show(this.parts, this.#hasWork);
    this.#activities.show();
    const following = this.parts.room?.follow ?? true;
    const away = following && [...this.#trying].some((id) => findCell(id)?.data && !findCell(id)?.activity);
    const hidesWork = [...views.values()].some((view) => this.#mirror.has(view.id) && this.#hasWork(view));
    byId('class-pace').textContent = away ? 'Your own copy' : following ? 'Following the teacher' : 'At your own pace';
    const offered = { return: away, try: !away && hidesWork, 'start-again': away || hidesWork };
    for (const [action, on] of Object.entries(offered)) {
      this.element.querySelector(`[data-class=${action}]`)?.toggleAttribute('hidden', !(following && on));
    }
    this.showStatus();
  }

  showStatus() {
    const tapped = [...document.querySelectorAll('[data-guess] :checked')].some(isShown);
    super.showStatus(tapped && !this.#answers.unsent.size ? 'Not counted until you commit' : this.#outbox.status);
  }

  /** A task counts once the student's own change has solved it. */
  #noteSolved() {
    for (const view of views.values()) {
      if (this.#mirror.has(view.id) || view.slot.matches('[aria-busy=true]') || !this.#hasWork(view)) continue;
      this.#answers.solve(view.cell, solvedTasks(view));
    }
  }

  close() {
    super.close();
    this.#mirror.close();
    this.#activities.close();
  }

  /** @param {{code: string, message: string}} refusal */
  gone(refusal) {
    if (refusal.code === 'seat_removed') forgetSeat(this.code, this.notebookId);
    super.gone(refusal);
  }

  leave() {
    // Whoever joins again has the same seat, and a copy that still knows what came from the teacher.
    const { code, key } = this;
    const membership = this.parts.room?.ended ? { code, key, version: notebook.version } : this.#membership;
    keep(`seat.${code}`, { ...membership, notebook: this.notebookId });
    for (const name of [`class.${this.notebookId}`, `unsent.${code}`]) keep(name, null);
    this.close();
  }
}

/**
 * After this, joining the room again takes a new seat.
 * @param {string} code
 * @param {string} [notebookId]
 */
export function forgetSeat(code, notebookId) {
  for (const name of [`seat.${code}`, `unsent.${code}`, `class.${notebookId}`]) keep(name, null);
}
