// Which cells the teacher is showing, and which of the teacher's devices the phones follow.
/** @import {Teacher} from './teacher.js' */
import { holdInPlace } from '../keeping/scroll.js';
import { latest } from './connection.js';
import { randomId } from '../page/page.js';
import { views } from '../page/views.js';
import { notebook } from '../core/document.js';

const mostCells = 8;

/** This tab's name among the teacher's devices. It outlasts a reload, where storage allows. */
export const device = (() => {
  try {
    return (sessionStorage['marginalia.device'] ??= randomId());
  } catch {
    return randomId();
  }
})();

export const isPresenting = () => document.documentElement.classList.contains('presenting');

/** When presenting, the slide's cells; otherwise those that are well in sight, or would be but for the lobby. */
export function cellsInSight() {
  const presenting = isPresenting();
  const lobby = document.querySelector('#notebook > #class-lobby')?.getBoundingClientRect();
  const floor = innerHeight + Math.max(0, Math.min(lobby?.height ?? 0, lobby?.bottom ?? 0));
  return notebook.cells.map(({ id }) => id).filter((id) => {
    const box = views.get(id)?.slot.getClientRects()[0];
    if (!box || presenting) return !!box;
    return Math.min(box.bottom, floor) - Math.max(box.top, 0) >= Math.min(0.6 * box.height, 0.35 * innerHeight);
  }).slice(0, mostCells);
}

/** The room takes its slide only from the device that leads. One that presents takes the lead. */
export class Lead {
  /** What this device last sent. */
  #sent = '';
  #arriving = false;
  /** Whether the teacher asked for this device to lead, although it is not presenting. */
  #insists = false;

  /** @param {Teacher} teacher */
  constructor(teacher) {
    this.teacher = teacher;
  }

  /** Tells the room which cells are in sight, if that has changed. */
  report = latest(async () => {
    const [slide, presenting] = [cellsInSight(), this.#insists || isPresenting()];
    if (!slide.length && !this.#sent && notebook.cells.length) slide.push(notebook.cells[0].id);
    if (this.teacher.ended || this.#arriving || !slide.length || [slide, presenting].join() === this.#sent) return;
    this.#sent = [slide, presenting].join();
    await this.teacher.decide({ slide, device, presenting });
  }, 100);

  /** @param {boolean} insists */
  take(insists) {
    [this.#insists, this.#sent] = [insists, ''];
    this.report();
  }

  /**
   * Scrolls to the room's slide, without turning its slide on the way. The teacher's own scrolling comes first.
   * @param {string} [id]
   */
  async goTo(id) {
    const view = views.get(id ?? '');
    if (!view) return;
    this.#arriving = true;
    await holdInPlace(view.slot, parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0);
    [this.#arriving, this.#sent] = [false, [cellsInSight(), false].join()];
    if (this.#insists || isPresenting()) this.report();
  }

  /** @param {{leader: string, presenting: boolean}} room */
  heard({ leader, presenting }) {
    const [leads, offer] = [leader === device, this.teacher.element.querySelector('[data-class=lead]')];
    if (!leads && offer?.hasAttribute('hidden')) this.#insists = false; // another device has just taken over
    offer?.toggleAttribute('hidden', leads || !leader);
    if (!leads && !presenting && isPresenting()) this.take(false);
  }
}
