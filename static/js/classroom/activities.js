// A student's side of a figure's activity: its prompt, the points given, and a sample of their own.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Cell, Data, Notebook, Point} from '../types.js' */
/** @import {Answers} from '../core/answers.js' */
/** @import {Session} from './session.js' */
import { viewAt, views } from '../page/views.js';
import { typedNumber } from '../cell/numbers.js';
import { commit, withCell } from '../core/document.js';
import { latest } from './connection.js';
import { create } from '../page/dom.js';
import { limits, within } from '../page/page.js';

export class Activities {
  /** @type {Map<string, {of: Data, sample: Data | null}>} By cell: the teacher's points, and the sample dealt. */
  #dealt = new Map();

  /**
   * @param {Session} session
   * @param {Answers} answers
   * @param {() => void} dealt Hears when a sample has come.
   */
  constructor(session, answers, dealt) {
    this.session = session;
    this.answers = answers;
    this.deal = latest(async () => {
      for (const { id, slot } of views.values()) {
        const cell = session.parts[`cell/${id}`];
        const of = session.parts[`data/${cell?.data}`];
        if (!cell || answers.takes(cell) !== 'sample' || this.#dealt.get(id)?.of === of) continue;
        if (!slot.getClientRects().length) continue;
        this.#dealt.set(id, { of, sample: await session.connection.post('sample', { cell: id }) });
        dealt();
      }
    }, 250);
    session.on('submit', (event) => this.#typed(event));
    session.on('click', (event) => {
      const [view, place] = [viewAt(event), within(event, '.given button')?.dataset.place];
      if (view && place) this.#give(view, view.data.points.filter((_, i) => i !== Number(place)));
    });
  }

  /**
   * Returns the teacher's notebook with the student's own samples in it.
   * @param {Notebook} theirs
   * @param {Notebook} mine Where none has been dealt since the page was loaded, it may have one from before.
   */
  withSamples(theirs, mine) {
    const data = { ...theirs.data };
    const sampled = theirs.cells.filter((cell) => this.answers.takes(cell) === 'sample');
    for (const { id, activity, data: key = '' } of sampled) {
      const earlier = mine.cells.find((cell) => cell.id === id && cell.activity === activity);
      const kept = earlier && !this.answers.copy.isOwn(earlier, mine) ? mine.data[key] : undefined;
      data[key] = this.#dealt.get(id)?.sample ?? kept ?? { ...data[key], points: [] };
    }
    return { ...theirs, data };
  }

  /**
   * Returns what a cell's activity takes, while the students are still at it.
   * @param {Cell} cell
   */
  #takes(cell) {
    const takes = this.answers.takes(cell);
    return takes === 'line' && this.answers.isRevealed(cell.id) ? '' : takes;
  }

  show() {
    for (const view of views.values()) {
      const takes = this.#takes(view.cell);
      const prompt = this.#prompt(view, takes ? (view.cell.activity ?? '') : '');
      if (view.slot.dataset.asks !== takes) view.slot.dataset.asks = takes;
      view.isFixed = (point) => takes === 'line' || (takes === 'points' && this.answers.isTyped(view.id, point));
      if (prompt && takes === 'points') this.#showPoints(view, prompt);
    }
    this.deal();
  }

  /**
   * @param {CellView} view
   * @param {string} activity
   */
  #prompt({ id, slot }, activity) {
    const old = slot.querySelector('.class-prompt');
    if (old?.getAttribute('data-prompt') === activity) return old;
    old?.remove();
    const template = this.session.element.querySelector(`template[data-prompt="${activity}"]`);
    if (!(template instanceof HTMLTemplateElement)) return null;
    const prompt = create('div', { id: `${id}.class-prompt`, className: 'class-prompt' });
    Object.assign(prompt.dataset, { guest: '', prompt: activity });
    prompt.append(template.content.cloneNode(true));
    slot.querySelector('.stage')?.prepend(prompt);
    return prompt;
  }

  /**
   * @param {CellView} view
   * @param {Element} prompt
   */
  #showPoints({ id, cell, data }, prompt) {
    const most = this.answers.mostPoints(id);
    prompt.querySelector('[data-each]')?.replaceChildren(most === 1 ? 'a point' : `up to ${most} points`);
    const names = cell.type === 'svm' ? { x: 'x₁', y: 'x₂' } : { x: 'x', y: 'y' };
    for (const axis of /** @type {const} */ (['x', 'y'])) {
      const name = data[`${axis}_label`] || names[axis];
      const box = /** @type {HTMLInputElement} */ (prompt.querySelector(`[name=${axis}]`));
      box.previousElementSibling?.replaceChildren(name);
      box.setAttribute('aria-label', name);
      Object.assign(box.dataset, { min: -limits.coordinate, max: limits.coordinate });
      box.inputMode = (data.view?.[axis][0] ?? -1) < 0 ? 'text' : 'decimal'; // a phone's number pad has no minus
    }
    // On such an axis a coordinate is not the number that one would type.
    const scaled = Object.keys(data).some((field) => /^[xy]_(date|time|log)$/.test(field));
    prompt.querySelector('form')?.toggleAttribute('hidden', scaled);
    const labels = data.points.map(({ x, y }, i) => `${scaled ? `Point ${i + 1}` : `(${x}, ${y})`} ✕`);
    const list = prompt.querySelector('.given');
    if (list?.textContent === labels.join('')) return;
    list?.replaceChildren(...labels.map((textContent, place) => {
      const [item, button] = [create('li'), create('button', { type: 'button', textContent })];
      button.dataset.place = String(place);
      button.setAttribute('aria-label', `Remove ${textContent.slice(0, -2)}`);
      item.append(button);
      return item;
    }));
  }

  /**
   * @param {CellView} view
   * @param {Point[]} points
   */
  #give({ id, cell, data }, points) {
    commit(withCell(cell, { [cell.data ?? '']: this.answers.withPoints(id, data, points) }));
  }

  /** @param {Event} event */
  #typed(event) {
    const [view, form] = [viewAt(event), within(event, '.class-prompt form')];
    if (!view || !(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    const problem = form.parentElement?.querySelector('.problem');
    try {
      const [x, y] = [...form.querySelectorAll('input')].map((box) => Number(typedNumber(box)));
      this.answers.markTyped(view.id, { x, y });
      this.session.remember();
      this.#give(view, [...view.data.points, view.chosenClass ? { x, y, class: view.chosenClass } : { x, y }]);
      problem?.replaceChildren();
      form.reset();
    } catch (error) {
      problem?.replaceChildren(/** @type {Error} */ (error).message);
    }
  }

  close() {
    for (const view of views.values()) {
      delete view.slot.dataset.asks;
      view.isFixed = () => false;
    }
  }
}
