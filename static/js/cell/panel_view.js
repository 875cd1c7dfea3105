// The open tab under a figure. It has requests of its own, so that it never holds up the figure.
/** @import {CellView} from './cell_view.js' */
/** @import {Subject} from './channel.js' */
import { Channel } from './channel.js';
import { complain, magnification, scrollSmoothly } from '../page/page.js';
import { parse, patchById } from '../page/patch.js';

export class PanelView {
  width = 0;
  /** @type {Record<string, {width: number, height: number}>} On a slide, the box that each figure has to fill. */
  #boxes = {};
  /** Whether the reader has just opened a tab, and may need it scrolled into sight. */
  #opening = false;

  /** @param {CellView} view */
  constructor(view) {
    this.view = view;
    /** What the server last drew the tab's controls and results from. */
    this.shown = { ...view.shown };
    this.channel = new Channel('ui/panel', {
      want: () => this.#subject(),
      show: (html, subject, stale) => this.#show(html, subject, stale),
      fail: (error) => {
        complain(error);
        this.#markBusy();
      },
      waiting: (slow) => this.#showProgress(slow),
      onText: (text) => {
        const report = [...text.slice(0, 4000).matchAll(/<!--progress ([\d.]+)-->/g)].at(-1);
        if (report) this.#showProgress(true, report[1]);
      },
    });
  }

  /** @returns {HTMLElement | null} */
  get #body() {
    return this.view.slot.querySelector('.panel-body');
  }

  measure() {
    const width = this.#body?.clientWidth;
    if (width) this.width = Math.floor(width / magnification()) - 1;
    if (!width || this.view.live) return;
    const figures = [...this.#body?.querySelectorAll('svg[data-figure]') ?? []];
    const boxed = figures.filter((figure) => getComputedStyle(figure).flexGrow !== '0');
    this.#boxes = Object.fromEntries(boxed.map((figure) => [figure.getAttribute('data-figure'), {
      width: Math.round(figure.clientWidth / magnification()), height: Math.round(figure.clientHeight / magnification()),
    }]));
  }

  /** @param {string} tab */
  toggle(tab) {
    this.#opening = tab !== this.view.cell.tab;
    this.view.set({ 'cell.tab': this.#opening ? tab : null }, { quiet: true });
  }

  refresh() {
    this.channel.poke();
    this.#markBusy();
  }

  repeat() {
    this.channel.repeat();
    this.#markBusy();
  }

  cancel() {
    this.channel.cancel();
    this.#markBusy();
    const notice = Object.assign(document.createElement('p'), { className: 'notice', textContent: 'Cancelled. ' });
    const again = Object.assign(document.createElement('button'), { type: 'button', textContent: 'Run again' });
    again.dataset.action = 'repeat-panel';
    notice.append(again);
    this.#body?.replaceChildren(notice);
    again.focus();
  }

  /** @returns {Subject | null} */
  #subject() {
    const { cell, state, live, screen } = this.view;
    const body = this.#body;
    if (!cell.tab || !body) return null;
    const waits = live && !!body.parentElement?.hasAttribute('data-patient');
    body.classList.toggle('outdated', waits || body.dataset.panel !== cell.tab);
    return waits ? null : { ...state, screen: { page: screen.page, panel_width: this.width, boxes: this.#boxes } };
  }

  /**
   * @param {string} html
   * @param {Subject} subject
   * @param {boolean} stale
   */
  #show(html, subject, stale) {
    this.shown = { controls: stale ? this.shown.controls : subject, results: subject };
    const fresh = parse(html);
    // The choice within a group opens a tab too.
    this.#opening ||= (this.#body?.dataset.panel ?? subject.cell.tab) !== subject.cell.tab;
    patchById(stale ? fresh.querySelectorAll('[data-live]') : fresh.children);
    this.#markBusy();
    if (stale) return;
    this.#reveal();
    this.#opening = false;
  }

  /** Scrolls until the tab's start is in sight, but no further than keeps the figure there too. */
  #reveal() {
    const [panel, top] = [this.#body?.parentElement, this.view.slot.querySelector('.top')];
    if (!panel || !top || !this.#opening || this.view.live || panel.closest('.presenting')) return;
    const bar = document.querySelector('.bar')?.getBoundingClientRect().bottom ?? 0;
    const { top: start, bottom } = panel.getBoundingClientRect();
    // On a phone the figure sticks by itself, and the tabs come to stand under it.
    const sticks = getComputedStyle(top).display === 'contents';
    const most = sticks ? start - 0.55 * innerHeight : top.getBoundingClientRect().top - bar;
    // After a long tab was scrolled through, the next would begin behind the figure.
    const hidden = sticks ? 0 : top.getBoundingClientRect().bottom - start;
    if (hidden > 1) scrollBy(0, -hidden);
    else scrollSmoothly(Math.min(bottom + 8 - innerHeight, most));
  }

  #markBusy() {
    this.#body?.setAttribute('aria-busy', String(!this.channel.idle));
  }

  /**
   * @param {boolean} shown
   * @param {string} [share]
   */
  #showProgress(shown, share) {
    const bar = this.view.slot.querySelector('progress');
    if (!bar?.parentElement) return;
    bar.parentElement.hidden = !shown;
    if (shown) this.#reveal();
    if (share) bar.value = Number(share);
    else if (!shown) bar.removeAttribute('value');
  }
}
