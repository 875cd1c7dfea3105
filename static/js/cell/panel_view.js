// A figure's open tab. It has requests of its own, so that it never holds up the figure.
/** @import {CellView} from './cell_view.js' */
/** @import {Subject} from '../core/channel.js' */
import { Channel } from '../core/channel.js';
import { alike, changedCell } from '../core/lists.js';
import { magnification, scrollSmoothly, toast } from '../page/page.js';
import { postForText } from '../page/server.js';
import { Rows } from './rows.js';
import { parse, patchById } from '../page/patch.js';
import { create, findAll } from '../page/dom.js';

export class PanelView {
  width = 0;
  /** @type {Record<string, {width: number, height: number}>} On a slide, the box that each figure has to fill. */
  #boxes = {};
  /** Whether the reader has just opened a tab, and may need it scrolled into sight. */
  #opening = false;
  /** Whether the results have been out of date for long enough to say so. Only a present answer ends that. */
  #late = false;
  /** @type {string | undefined} The unfinished tab that is drawn, while its request is under way. */
  #stage;

  /** @param {CellView} host The cell that it stands in: its figure's, or one of its own. */
  constructor(host) {
    this.host = host;
    this.rows = new Rows(this);
    /** What the server last drew the tab's controls and results from. */
    this.shown = { ...host.shown };
    this.channel = new Channel((body, sending) => postForText('ui/panel', body, sending), {
      want: () => this.#subject(),
      show: (html, subject, stale) => this.#show(html, subject, stale),
      fail: (error) => this.#offerRepeat(error instanceof Error ? error.message : String(error)),
      waiting: (slow) => this.#showProgress(slow && !this.view.asPublished),
      onText: (text, subject) => this.#showReports(text, subject),
    });
  }

  /** The figure that it looks into. */
  get view() {
    return this.host.figure ?? this.host;
  }

  /** @returns {HTMLElement | null} */
  get #body() {
    return this.host.slot.querySelector('.panel-body');
  }

  measure() {
    const width = this.#body?.clientWidth;
    if (width) this.width = Math.floor(width / magnification()) - 1;
    if (!width || this.view.live) return;
    const figures = findAll(this.#body, 'svg[data-figure]');
    const boxed = figures.filter((figure) => getComputedStyle(figure).flexGrow !== '0');
    this.#boxes = Object.fromEntries(boxed.map((figure) => [figure.getAttribute('data-figure'), {
      width: Math.round(figure.clientWidth / magnification()),
      height: Math.round(figure.clientHeight / magnification()),
    }]));
  }

  /** @param {string} tab */
  toggle(tab) {
    this.#opening = tab !== this.host.cell.tab;
    this.view.set({ 'cell.tab': this.#opening ? tab : null }, { quiet: true });
  }

  /** Has a tab that was just kept brought into sight once it is drawn. */
  introduce() {
    this.#opening = true;
  }

  close() {
    const { view } = this;
    const button = `[data-tab="${view.cell.tab}"]`;
    view.whenSettled = () => view.focus(button);
    view.set({ 'cell.tab': null }, { quiet: true });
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
    this.#offerRepeat('Cancelled.').focus();
  }

  /**
   * Takes the place of results that no longer hold.
   * @param {string} reason
   */
  #offerRepeat(reason) {
    const notice = create('p', { className: 'notice', textContent: `${reason} ` });
    notice.setAttribute('role', 'status');
    const again = create('button', { type: 'button', textContent: 'Run again' });
    again.dataset.action = 'repeat-panel';
    notice.append(again);
    const body = this.#body;
    // The controls stay, since one of them may be what the server refused.
    const results = body?.dataset.panel === this.host.cell.tab && body?.querySelector('.panel-result');
    (results || body)?.replaceChildren(notice);
    if (!results) body?.setAttribute('data-panel', this.host.cell.tab ?? '');
    this.#late = false;
    this.#markBusy();
    return again;
  }

  /**
   * Refuses a control among results that no longer hold. A setting that they recommend must have been worked out for
   * the cell as it is, apart from that setting.
   * @param {Element} control
   * @param {Record<string, unknown>} [changes]
   */
  refuses(control, changes = {}) {
    if (!control.closest('.panel-result')) return false;
    const [then, now] = [this.view.drawnFor(control), this.view.state].map((state) =>
      Object.entries(changes).reduce((whole, [path]) => changedCell(whole, path, 0), state));
    const adopts = Object.keys(changes).some((path) => path.includes('.params.'));
    const stale = (this.#late && !this.#stage) || this.view.edits.slow
      || (adopts && !alike([then.cell, then.sets], [now.cell, now.sets]));
    if (stale) toast('These results are out of date, so nothing was done. New ones are on their way.');
    return stale;
  }

  /** @returns {Subject | null} */
  #subject() {
    const { cell, state, live } = this.view;
    const body = this.#body;
    const kept = this.host.cell.of ? this.host.cell : undefined;
    if (!body || (kept ? !this.host.figure : !cell.tab || this.view.held)) return null;
    const waits = live && !!body.parentElement?.hasAttribute('data-patient');
    this.#late ||= waits;
    const reach = live ? 'none' : 'used';
    const screen = { rows: this.rows.wanted(), panel_width: this.width, boxes: this.#boxes, kept };
    return waits ? null : { ...state, reach, columns: this.rows.columns, screen };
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
    this.#opening ||= (this.#body?.dataset.panel ?? this.host.cell.tab) !== this.host.cell.tab;
    patchById(stale ? fresh.querySelectorAll('[data-live]') : fresh.children);
    this.#late &&= stale;
    this.#markBusy();
    if (stale) return;
    this.rows.shown();
    this.#reveal();
    this.#opening = false;
  }

  /** Brings the start of a tab that has just been opened into sight, with its figure. */
  #reveal() {
    const [panel, top] = [this.#body?.parentElement, this.host.slot.querySelector('.top')];
    if (this.#opening && this.host.cell.of) this.host.slot.scrollIntoView({ block: 'nearest' });
    if (!panel || !top || !this.#opening || this.view.live || panel.closest('.presenting')) return;
    const bar = Math.max(0, document.querySelector('.bar')?.getBoundingClientRect().bottom ?? 0);
    const { top: start, bottom } = panel.getBoundingClientRect();
    const toFigure = top.getBoundingClientRect().top - bar - 8;
    if (getComputedStyle(top).display === 'contents') {
      // On a phone the figure sticks by itself, and the tabs come to stand under it.
      scrollSmoothly(Math.min(bottom + 8 - innerHeight, start - 0.7 * innerHeight));
    } else if (getComputedStyle(top).display !== 'grid') {
      scrollSmoothly(Math.min(bottom + 8 - innerHeight, start - 0.5 * innerHeight));
    } else if (toFigure < -8) {
      scrollBy(0, toFigure);
    } else {
      scrollSmoothly(Math.min(top.getBoundingClientRect().bottom + 8 - innerHeight, toFigure));
    }
  }

  #markBusy() {
    const body = this.#body;
    body?.setAttribute('aria-busy', String(!this.channel.idle));
    body?.classList.toggle('outdated', body.dataset.panel !== this.host.cell.tab);
    this.host.slot.classList.toggle('orphan', !!this.host.cell.of && !this.host.figure);
    body?.classList.toggle('late', this.#late && !this.#stage);
  }

  /**
   * A slow answer begins with comments: the share that is done, and the tab as it stands.
   * @param {string} text What has arrived so far.
   * @param {Subject} subject
   * @returns {string} The same from the last stage on, since a stage can be megabytes long.
   */
  #showReports(text, subject) {
    const reports = [...text.matchAll(/<!--(progress|stage) ([^>]*)-->/g)];
    const last = (/** @type {string} */ kind) => reports.filter((report) => report[1] === kind).at(-1);
    const [share, stage] = [last('progress')?.[2], last('stage')?.[2]];
    if (stage && stage !== this.#stage) {
      this.shown = { controls: subject, results: subject };
      patchById(parse(JSON.parse(stage)).children);
    }
    this.#stage = stage;
    if (share) this.#showProgress(true, share);
    this.#markBusy();
    return text.slice(last('stage')?.index);
  }

  /**
   * @param {boolean} shown
   * @param {string} [share]
   */
  #showProgress(shown, share) {
    this.#late ||= shown;
    if (this.channel.idle) this.#stage = undefined;
    this.#markBusy();
    const bar = this.host.slot.querySelector('progress');
    if (!bar?.parentElement) return;
    bar.parentElement.hidden = !shown;
    if (shown) this.#reveal();
    if (share) bar.value = Number(share);
    else if (!shown) bar.removeAttribute('value');
  }
}
