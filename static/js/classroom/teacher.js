// The teacher's page: it tells the room what is on the screen, and shows what comes back.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Notebook} from '../types.js' */
/** @import {Summary} from './keys.js' */
import { Boards } from './boards.js';
import { viewAt, views } from '../page/views.js';
import { commit, notebook, withCell } from '../core/document.js';
import { allKeys, attach, changeKey, detach, forgetKey } from './keys.js';
import { latest, pause } from './connection.js';
import { dateOf, downloadResults } from './list.js';
import { byId, complain, copy, dialog, root, toast, within } from '../page/page.js';
import { findAll } from '../page/dom.js';
import { Publisher } from './publisher.js';
import { onRecords } from '../keeping/records.js';
import { showSeats } from './seats.js';
import { Session } from './session.js';
import { Lead, cellsInSight, device, isPresenting } from './slide.js';

/**
 * @typedef {object} Opening
 * @property {string} bar
 * @property {string} root
 * @property {Notebook} notebook
 * @property {number} revision
 * @property {string} author
 * @property {Summary} summary
 */

export class Teacher extends Session {
  ended = false;
  lead = new Lead(this);
  /** @type {Publisher} */
  #publisher;
  /** Whether the browser has this room's key. */
  #kept = false;
  /** @type {Promise<unknown>} Decisions go in the order of the clicks. */
  #deciding = Promise.resolve();
  #boards = new Boards(this.connection, () => this.#showSize());

  /**
   * @param {{code: string, key: string}} membership
   * @param {Opening} opening
   * @param {boolean} upToDate Whether the open notebook is known to be the room's latest.
   */
  constructor(membership, opening, upToDate) {
    super('teacher', membership, opening.bar);
    this.summary = opening.summary;
    this.act({
      leave: () => this.#leave(),
      lobby: () => this.toggleLobby(),
      results: () => downloadResults(this, notebook.title),
      seats: () => showSeats(this.connection),
      lead: () => this.lead.take(true),
      'ask-to-sign-off': () => dialog('class-sign-off').showModal(),
      'sign-off': () => this.#signOff(),
      'private-link': () => this.#copyLink(opening.root),
      'ask-to-end': () => dialog('class-end').showModal(),
      ask: (button) => this.#ask(button.getAttribute('value')),
      keep: (_, event) => this.#keep(viewAt(event)),
      'carry-on': () => dialog('class-end').close(),
      pick: (_, event) => this.#boards.togglePicking(viewAt(event)?.id ?? ''),
    });
    this.ended = opening.summary.ended;
    this.element.querySelector('[data-class-expires]')?.replaceChildren(dateOf(opening.summary.expires));
    this.remember();
    this.#watch();
    this.#publisher = new Publisher(this, opening, upToDate);
    this.listen(`device=${device}`);
    this.lead.report();
  }

  remember() {
    attach(this, this.notebookId).then(() => (this.#kept = true), () => {
      toast('This browser cannot keep the class’s key. Copy the private link from the Class menu, to get back in.');
    });
  }

  async #leave() {
    await detach(this.code, this.notebookId);
    this.close();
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
    // The room may be deleted from the list, or signed off in another tab.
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
    this.on('scroll', this.lead.report, { passive: true });
    this.observe(document.documentElement, { attributeFilter: ['class'] }, this.lead.report);
    this.observe(byId('cells'), { subtree: true, attributeFilter: ['class', 'aria-busy'] }, () => {
      this.lead.report();
      this.#boards.refresh();
    });
  }

  /** @param {object} change */
  decide(change) {
    return (this.#deciding = this.#deciding.then(() => this.connection.post('decide', change)).catch((error) => {
      if (!this.closed) complain(error);
    }));
  }

  toggleLobby() {
    const lobby = byId('class-lobby');
    const atTop = scrollY === 0 && !isPresenting();
    (atTop ? byId('notebook') : this.element).prepend(lobby);
    lobby.hidden = !lobby.hidden || this.ended;
    this.lead.report();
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
    const data = await this.connection.post('points', { cell: view.id });
    const fits = view.cell.fits?.map((fit) => ({ ...fit, data: undefined }));
    commit(withCell({ ...view.cell, activity: undefined, input: undefined, fits }, { [view.cell.data ?? '']: data }));
    toast('These are now the cell’s own points. Undo brings back those that it had.');
  }

  close() {
    super.close();
    this.#boards.update({});
  }

  /** @param {boolean} here */
  edited(here) {
    this.#publisher.edited(here);
    this.#boards.refresh();
    this.lead.report();
  }

  /** The list of rooms shows this if the room expires before it is looked at again. */
  #noteSummary = latest(async () => {
    const summary = await this.connection.post('summary');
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
    this.lead.heard(room);
    this.#publisher.heard(room);
  }

  #showSize() {
    const { students = 0, connected = 0 } = this.parts.room ?? {};
    this.element.querySelector('[data-students]')?.setAttribute('data-students', students);
    for (const place of findAll(document, '[data-class-size]')) place.textContent = students;
    for (const place of findAll(document, '[data-class-here]')) place.textContent = connected;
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
