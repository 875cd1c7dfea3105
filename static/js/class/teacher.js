// The teacher's page: it tells the room what is on the screen, and shows what comes back.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Notebook} from '../types.js' */
/** @import {Summary} from './keys.js' */
import { changeExtras } from '../keeping/extras.js';
import { Boards } from './boards.js';
import { viewAt, views } from '../page/views.js';
import { commit, notebook, onlyCell, withCell } from '../core/document.js';
import { allKeys, attach, changeKey, dateOf, detach, forgetKey } from './keys.js';
import { latest, page, pause } from './line.js';
import { downloadResults } from './list.js';
import { byId, complain, copy, dialog, randomId, root, toast, within } from '../page/page.js';
import { keep, recall } from './pass.js';
import { onRecords } from '../keeping/records.js';
import { showSeats } from './seats.js';
import { Session } from './session.js';
import { cellsInSight } from './slide.js';
import { cleanCopy, startFromHere } from '../keeping/starts.js';

/** A drag goes to the room eight times a second. */
const sendingGap = 125;

/**
 * @typedef {object} Opening
 * @property {string} bar
 * @property {string} root
 * @property {Notebook} notebook
 * @property {number} revision
 * @property {string} author
 * @property {Summary} summary
 */

/** This tab's name among the teacher's devices. It outlasts a reload, where storage allows. */
const device = (() => {
  try {
    return (sessionStorage['marginalia.device'] ??= randomId());
  } catch {
    return randomId();
  }
})();

const isPresenting = () => document.documentElement.classList.contains('presenting');

/** @param {Notebook} book */
const countItems = (book) => book.cells.reduce((sum, cell) => sum + ((cell.choices ?? cell.tasks)?.length ?? 0), 0);

/** The room keeps the teacher's notebook, and one without the teacher's work for the students. */
export const bothCopies = (book = notebook) => ({ notebook: book, handout: cleanCopy(book) });

/** @param {Notebook} handout On another device, this tells how each task began. */
export function takeStarts(handout) {
  changeExtras({ starts: handout.cells.filter((cell) => cell.tasks?.length).map((cell) => onlyCell(handout, cell)) });
}

export class Teacher extends Session {
  ended = false;
  /** @type {Notebook | null} What the room has, if that came from here and no drag has followed it. */
  #published = null;
  /** @type {Notebook | null} */
  #dragged = null;
  /** @type {Notebook[]} Each is sent, so that a choice removed and another added are not taken for one reworded. */
  #afterRemovals = [];
  #items = countItems(notebook);
  #slide = '';
  /** Whether the teacher asked for this device to lead, although it is not presenting. */
  #insists = false;
  /** The revision of the class's notebook that this copy has caught up with, where storage is blocked. */
  #caughtUp = 0;
  /** Whether the browser has this class's key. */
  #kept = false;
  /** @type {Promise<unknown>} Decisions go in the order of the clicks. */
  #deciding = Promise.resolve();
  #boards = new Boards(this.line, () => this.#showSize());

  /**
   * @param {{code: string, key: string}} pass
   * @param {Opening} opening
   * @param {boolean} upToDate Whether the open notebook is known to be the class's latest.
   */
  constructor(pass, opening, upToDate) {
    super('teacher', pass, opening.bar);
    this.summary = opening.summary;
    Object.assign(this.actions, {
      lobby: () => this.toggleLobby(),
      results: () => downloadResults({ code: this.code, summary: { title: notebook.title } }, this.line),
      seats: () => showSeats(this.line),
      lead: () => this.#lead(true),
      'ask-to-sign-off': () => dialog('class-sign-off').showModal(),
      'sign-off': () => this.#signOff(),
      'private-link': () => this.#copyLink(opening.root),
      'ask-to-end': () => dialog('class-end').showModal(),
      ask: (/** @type {HTMLElement} */ button) => this.#ask(button.getAttribute('value')),
      /** @type {Session['actions'][string]} */
      keep: (_, event) => this.#keep(viewAt(event)),
      'carry-on': () => dialog('class-end').close(),
      /** @type {Session['actions'][string]} */
      pick: (_, event) => this.#boards.togglePicking(viewAt(event)?.id ?? ''),
    });
    this.ended = opening.summary.ended;
    this.element.querySelector('[data-class-expires]')?.replaceChildren(dateOf(opening.summary.expires));
    this.remember();
    this.#watch();
    // A notebook that has been worked on since its class ended stays as it is.
    if (upToDate || (this.ended && !this.#revision)) this.#revision = opening.revision;
    this.#catchUp(opening);
    this.listen(`device=${device}`);
    this.#publish();
    this.#turn();
  }

  get #revision() {
    return recall(`revision.${this.code}.${this.notebookId}`) ?? this.#caughtUp;
  }

  set #revision(revision) {
    keep(`revision.${this.code}.${this.notebookId}`, (this.#caughtUp = revision));
  }

  remember() {
    attach(this, this.notebookId).then(() => (this.#kept = true), () => {
      toast('This browser cannot keep the class’s key. Copy the private link from the Class menu, to get back in.');
    });
  }

  async leave() {
    await detach(this.code, this.notebookId);
    super.leave();
    toast('The results are under File, Your classes.');
  }

  async #signOff() {
    this.#kept = false;
    await forgetKey(this.code);
    // The key is forgotten also if the server is away.
    await Promise.race([this.decide({ device, sign_off: true }), pause(2000)]);
    this.close();
    toast('Signed off. This browser no longer has the class’s key.');
  }

  #watch() {
    // The class may be deleted from the list, or signed off in another tab.
    onRecords(async () => {
      if (this.closed || !this.#kept) return;
      if (!(await allKeys()).some(({ code }) => code === this.code) && this.#kept) this.close();
    });
    this.on('click', (event) => {
      const change = within(event, '[data-decide]')?.dataset.decide;
      if (change) this.decide(JSON.parse(change));
      if (change) dialog('class-end').close();
      if (within(event, '[data-action=present]')) byId('class-lobby').hidden = true;
    });
    this.on('change', (event) => {
      const pace = /** @type {HTMLInputElement | null} */ (within(event, '[name=class-pace]'));
      if (pace) this.decide({ follow: pace.value === 'follow' });
      const each = /** @type {HTMLSelectElement | null} */ (within(event, '[data-class=each]'));
      if (each) this.decide({ cell: viewAt(event)?.id, each: Number(each.value) });
    });
    this.on('keydown', (event) => {
      const { key } = /** @type {KeyboardEvent} */ (event);
      if (/^(Escape|Page|Arrow)/.test(key)) byId('class-lobby').hidden = true;
    });
    this.on('scroll', this.#turn, { passive: true });
    this.observe(document.documentElement, { attributeFilter: ['class'] }, this.#turn);
    this.observe(byId('cells'), { subtree: true, attributeFilter: ['class', 'aria-busy'] }, () => {
      this.#turn();
      this.#boards.refresh();
    });
  }

  /** @param {object} change */
  decide(change) {
    return (this.#deciding = this.#deciding.then(() => this.line.post('steer', change)).catch((error) => {
      if (!this.closed) complain(error);
    }));
  }

  toggleLobby() {
    const lobby = byId('class-lobby');
    const atTop = scrollY === 0 && !isPresenting();
    (atTop ? byId('notebook') : this.element).prepend(lobby);
    lobby.hidden = !lobby.hidden || this.ended;
    this.#turn();
  }

  /** @param {string | null} activity */
  #ask(activity) {
    const figure = cellsInSight().map((id) => views.get(id)).find((view) => view?.cell.data !== undefined);
    if (!figure) return toast('Bring a figure into sight first. A question asks by itself.');
    if (figure.cell.activity !== activity) figure.set({ 'cell.activity': activity });
  }

  /** @param {CellView} [view] */
  async #keep(view) {
    if (!view) return;
    const data = await this.line.post('points', { cell: view.id });
    const fits = view.cell.fits?.map((fit) => ({ ...fit, data: undefined }));
    commit(withCell({ ...view.cell, activity: undefined, input: undefined, fits }, { [view.cell.data ?? '']: data }));
    if (view.cell.tasks?.length) startFromHere(view.id);
    toast('These are now the cell’s own points. Undo brings back those that it had.');
  }

  close() {
    super.close();
    this.#boards.close();
  }

  /** @param {string} [id] */
  goTo(id) {
    const view = views.get(id ?? '');
    if (!view) return;
    this.#slide = 'arriving';
    setTimeout(() => {
      view.slot.scrollIntoView();
      this.#slide = [cellsInSight(), false].join();
    }, 500); // by when the cells above have their heights
  }

  /** The class takes the slide only from the device that leads. One that presents takes the lead. */
  #turn = latest(async () => {
    const [slide, presenting] = [cellsInSight(), this.#insists || isPresenting()];
    if (!slide.length && !this.#slide && notebook.cells.length) slide.push(notebook.cells[0].id);
    if (this.ended || this.#slide === 'arriving' || !slide.length || [slide, presenting].join() === this.#slide) return;
    this.#slide = [slide, presenting].join();
    await this.decide({ slide, device, presenting });
  }, 100);

  /** @param {boolean} insists */
  #lead(insists) {
    [this.#insists, this.#slide] = [insists, ''];
    this.#turn();
  }

  /** @type {() => Promise<void>} */
  #publish = latest(async () => {
    for (const step of this.#afterRemovals.splice(0)) {
      if (!this.ended && step !== notebook) await this.line.post('notebook', bothCopies(step));
    }
    if (this.ended || notebook === this.#published || this.#afterRemovals.length) return;
    const held = [...views.values()].find((view) => view.live);
    if (!held) {
      const sent = (this.#published = notebook);
      await this.line.post('notebook', bothCopies(sent));
      if (this.#published === sent) return undefined;
      // Another device's edit was taken on meanwhile, and this post may have overwritten it.
      this.#published = null;
      return this.#publish();
    }
    this.#publish(); // until it is let go
    if (notebook === this.#dragged) return undefined;
    [this.#published, this.#dragged] = [null, notebook];
    return this.line.post('drag', { cell: held.cell, data: onlyCell(notebook, held.cell).data });
  }, sendingGap);

  /** @param {boolean} here Another tab publishes its own edits. */
  edited(here) {
    if (!here) this.#published = notebook;
    else if (countItems(notebook) < this.#items) this.#afterRemovals.push(notebook);
    this.#items = countItems(notebook);
    this.#boards.refresh();
    this.#publish();
    this.#turn();
  }

  /**
   * Takes on what the teacher did on another device. Undo brings back what was here.
   * @param {Opening} opening
   */
  #catchUp(opening) {
    if (this.parts.room?.author === page) return; // this page has published since
    if (this.#isBehind(opening.revision) && opening.author !== page) {
      commit(opening.notebook);
      [this.#published, this.#afterRemovals] = [notebook, []];
    }
    this.#revision = opening.revision;
  }

  /** @param {number} revision A store that was restored or migrated may count afresh. */
  #isBehind = (revision) => (this.ended ? revision > this.#revision : revision !== this.#revision);

  #fetchNotebook = latest(async () => {
    if (this.#isBehind(this.parts.room.revision)) this.#catchUp(await this.line.post('open'));
  });

  /** The list of classes shows this if the class expires before it is looked at again. */
  #noteSummary = latest(async () => {
    const summary = await this.line.post('summary');
    await changeKey(this.code, () => ({ summary }));
  });

  /** @param {Record<string, any>} changed */
  heard({ room, boards }) {
    if (boards) this.#boards.update(boards);
    if (!room) return;
    if (room.ended && !this.ended) this.#noteSummary();
    this.ended = room.ended;
    this.element.dataset.state = room.ended ? 'ended' : room.locked ? 'locked' : 'open';
    if (room.ended) byId('class-lobby').hidden = true;
    const pace = `[name=class-pace][value=${room.follow ? 'follow' : 'own'}]`;
    /** @type {HTMLInputElement} */ (this.element.querySelector(pace)).checked = true;
    this.#showSize();
    const [leads, offer] = [room.leader === device, this.element.querySelector('[data-class=lead]')];
    if (!leads && offer?.hasAttribute('hidden')) this.#insists = false; // another device has just taken over
    offer?.toggleAttribute('hidden', leads || !room.leader);
    if (!leads && !room.presenting && isPresenting()) this.#lead(false);
    if (room.author !== page) this.#fetchNotebook();
    else this.#revision = room.revision;
  }

  #showSize() {
    const size = String(this.parts.room?.students ?? 0);
    this.element.querySelector('[data-students]')?.setAttribute('data-students', size);
    for (const place of document.querySelectorAll('[data-class-size]')) place.textContent = size;
    for (const place of document.querySelectorAll('[data-class-here]')) place.textContent = this.parts.room?.connected ?? 0;
  }

  /**
   * The link goes to the clipboard alone, since this page may be on a projector.
   * @param {string} publicRoot
   */
  async #copyLink(publicRoot) {
    const copied = await copy(`${publicRoot || root}#teach=${this.code}.${this.key}`);
    toast(copied ? 'Copied. Whoever has this link can run the class, so send it only to yourself.'
      : 'The browser would not copy it.');
  }
}
