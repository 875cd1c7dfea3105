// The teacher's page: it tells the room what is on the screen, and shows what comes back.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Notebook} from '../types.js' */
/** @import {Pass} from './pass.js' */
import { changeExtras } from '../keeping/extras.js';
import { Boards } from './boards.js';
import { viewAt, views } from '../page/views.js';
import { commit, notebook, onlyCell, withCell } from '../core/document.js';
import { latest, page } from './line.js';
import { byId, complain, copy, dialog, download, root, toast, within } from '../page/page.js';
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
 * @property {boolean} ended
 */

/** The room keeps the teacher's notebook, and one without the teacher's work for the students. */
export const bothCopies = () => ({ notebook, handout: cleanCopy(notebook) });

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
  #slide = '';
  /** @type {Promise<unknown>} Steering goes in the order of the clicks. */
  #steering = Promise.resolve();
  #boards = new Boards(this.line, () => this.#showSize());

  /**
   * @param {Pass} pass
   * @param {Opening} opening
   */
  constructor(pass, opening) {
    super(pass, opening.bar);
    Object.assign(this.actions, {
      lobby: () => this.toggleLobby(),
      results: async () => download(await this.line.file('results'), `${notebook.title} class ${pass.code}`, 'csv'),
      'private-link': () => this.#copyLink(opening.root),
      'ask-to-end': () => dialog('class-end').showModal(),
      ask: (/** @type {HTMLElement} */ button) => this.#ask(button.getAttribute('value')),
      /** @type {Session['actions'][string]} */
      keep: (_, event) => this.#keep(viewAt(event)),
      'carry-on': () => dialog('class-end').close(),
      /** @type {Session['actions'][string]} */
      pick: (_, event) => this.#boards.togglePicking(viewAt(event)?.id ?? ''),
    });
    this.ended = opening.ended;
    this.#watch();
    this.#catchUp(opening);
    this.listen('');
    this.#publish();
    this.#turn();
  }

  #watch() {
    this.on('click', (event) => {
      const change = within(event, '[data-steer]')?.dataset.steer;
      if (change) this.steer(JSON.parse(change));
      if (change) dialog('class-end').close();
      if (within(event, '[data-action=present]')) byId('class-lobby').hidden = true;
    });
    this.on('change', (event) => {
      const pace = /** @type {HTMLInputElement | null} */ (within(event, '[name=class-pace]'));
      if (pace) this.steer({ follow: pace.value === 'follow' });
      const each = /** @type {HTMLSelectElement | null} */ (within(event, '[data-class=each]'));
      if (each) this.steer({ cell: viewAt(event)?.id, each: Number(each.value) });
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
  steer(change) {
    return (this.#steering = this.#steering.then(() => this.line.post('steer', change)).catch((error) => {
      if (!this.closed) complain(error);
    }));
  }

  toggleLobby() {
    const lobby = byId('class-lobby');
    const atTop = scrollY === 0 && !document.documentElement.classList.contains('presenting');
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
      this.#slide = cellsInSight().join();
    }, 500); // by when the cells above have their heights
  }

  #turn = latest(async () => {
    const slide = cellsInSight();
    if (!slide.length && !this.#slide && notebook.cells.length) slide.push(notebook.cells[0].id);
    if (this.ended || this.#slide === 'arriving' || !slide.length || slide.join() === this.#slide) return;
    this.#slide = slide.join();
    await this.steer({ slide });
  }, 100);

  /** @type {() => Promise<void>} */
  #publish = latest(async () => {
    if (this.ended || notebook === this.#published) return;
    const held = [...views.values()].find((view) => view.live);
    if (!held) {
      this.#published = notebook;
      return this.line.post('notebook', bothCopies());
    }
    this.#publish(); // until it is let go
    if (notebook === this.#dragged) return undefined;
    [this.#published, this.#dragged] = [null, notebook];
    return this.line.post('drag', { cell: held.cell, data: onlyCell(notebook, held.cell).data });
  }, sendingGap);

  edited() {
    this.#boards.refresh();
    this.#publish();
    this.#turn();
  }

  /**
   * Takes on what the teacher did on another device. Undo brings back what was here.
   * @param {Opening} opening
   */
  #catchUp(opening) {
    if (opening.revision > (this.pass.revision ?? 0) && opening.author !== page) {
      commit(opening.notebook);
      this.#published = notebook;
    }
    this.pass.revision = opening.revision;
    this.remember();
  }

  #fetchNotebook = latest(async () => {
    if (this.parts.room.revision > (this.pass.revision ?? 0)) this.#catchUp(await this.line.post('open'));
  });

  /** @param {Record<string, any>} changed */
  heard({ room, boards }) {
    if (boards) this.#boards.update(boards);
    if (!room) return;
    this.ended = room.ended;
    this.element.dataset.state = room.ended ? 'ended' : room.locked ? 'locked' : 'open';
    if (room.ended) byId('class-lobby').hidden = true;
    const pace = `[name=class-pace][value=${room.follow ? 'follow' : 'own'}]`;
    /** @type {HTMLInputElement} */ (this.element.querySelector(pace)).checked = true;
    this.#showSize();
    if (room.author !== page) this.#fetchNotebook();
    else if (room.revision !== this.pass.revision) {
      this.pass.revision = room.revision;
      this.remember();
    }
  }

  #showSize() {
    const size = String(this.parts.room?.students ?? 0);
    this.element.querySelector('[data-students]')?.setAttribute('data-students', size);
    for (const place of document.querySelectorAll('[data-class-size]')) place.textContent = size;
  }

  /**
   * The link goes to the clipboard alone, since this page may be on a projector.
   * @param {string} publicRoot
   */
  async #copyLink(publicRoot) {
    const copied = await copy(`${publicRoot || root}#teach=${this.pass.code}.${this.pass.key}`);
    toast(copied ? 'Copied. Whoever has this link can run the class, so send it only to yourself.'
      : 'The browser would not copy it.');
  }
}
