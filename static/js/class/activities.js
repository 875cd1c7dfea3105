// A student's side of a figure's activity: its prompt, the limit on points, and a sample of their own.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Cell, Data, Notebook} from '../types.js' */
/** @import {Student} from './student.js' */
import { viewAt, views } from '../page/views.js';
import { latest } from './line.js';
import { within } from '../page/page.js';

export class Activities {
  /** @type {Map<string, {of: Data, sample: Data | null}>} By cell: the teacher's points, and the sample dealt. */
  #dealt = new Map();

  /**
   * @param {Student} student
   * @param {() => void} dealt Hears when a sample has come.
   */
  constructor(student, dealt) {
    this.student = student;
    this.deal = latest(async () => {
      for (const { id, slot } of views.values()) {
        const cell = student.teachersCell(id);
        const of = student.parts[`data/${cell?.data}`];
        if (cell?.activity !== 'samples' || this.#dealt.get(id)?.of === of || !slot.getClientRects().length) continue;
        this.#dealt.set(id, { of, sample: await student.line.post('sample', { cell: id }) });
        dealt();
      }
    }, 250);
    student.on('submit', (event) => this.#typed(event));
  }

  /**
   * Returns the teacher's notebook with the student's own samples in it.
   * @param {Notebook} theirs
   * @param {Notebook} mine Where none has been dealt since the page was loaded, it may have one from before.
   */
  withSamples(theirs, mine) {
    const data = { ...theirs.data };
    for (const { id, activity, data: key = '' } of theirs.cells) {
      if (activity !== 'samples') continue;
      const earlier = mine.cells.find((cell) => cell.id === id && cell.activity === activity);
      const kept = earlier && !this.student.copy.isOwn(earlier, mine) ? mine.data[key] : undefined;
      data[key] = this.#dealt.get(id)?.sample ?? kept ?? { ...data[key], points: [] };
    }
    return { ...theirs, data };
  }

  /**
   * Returns a cell's activity, if the class is still at it.
   * @param {Cell} cell
   */
  of({ id, activity }) {
    if (activity === 'lines' && this.student.parts.room?.moments[id]?.revealed) return '';
    return activity && this.student.teachersCell(id)?.activity === activity ? activity : '';
  }

  /** @param {string} id */
  #each(id) {
    return this.student.parts.room?.moments[id]?.each ?? 1;
  }

  /**
   * Returns the points that the student is giving.
   * @param {CellView} view
   */
  points(view) {
    return view.data.points.slice(-this.#each(view.id));
  }

  show() {
    for (const view of views.values()) {
      const activity = this.of(view.cell);
      this.#prompt(view, activity);
      if (activity !== 'data' || view.live || view.data.points.length <= this.#each(view.id)) continue;
      queueMicrotask(() => view.set({ 'data.points': this.points(view) }, { quiet: true }));
    }
    this.deal();
  }

  /**
   * @param {CellView} view
   * @param {string} activity
   */
  #prompt({ id, slot, data }, activity) {
    let prompt = slot.querySelector('.class-prompt');
    const template = this.student.element.querySelector(`template[data-prompt="${activity}"]`);
    if ((slot.dataset.asks ?? '') !== activity || !prompt) {
      prompt?.remove();
      slot.dataset.asks = activity;
      if (!(template instanceof HTMLTemplateElement)) return;
      prompt = Object.assign(document.createElement('div'), { id: `${id}.class-prompt`, className: 'class-prompt' });
      prompt.setAttribute('data-guest', '');
      prompt.append(template.content.cloneNode(true));
      slot.querySelector('.stage')?.prepend(prompt);
    }
    if (activity !== 'data') return;
    const each = this.#each(id);
    const [x, y] = slot.dataset.type === 'svm' ? ['x₁', 'x₂'] : ['x', 'y'];
    const words = {
      '[data-each]': each === 1 ? 'a point' : `up to ${each} points`,
      '[data-axis=x]': data.x_label || x,
      '[data-axis=y]': data.y_label || y,
    };
    for (const [selector, text] of Object.entries(words)) prompt.querySelector(selector)?.replaceChildren(text);
    // On such an axis a coordinate is not the number that one would type.
    const scaled = Object.keys(data).some((field) => /^[xy]_(date|time|log)$/.test(field));
    prompt.querySelector('form')?.toggleAttribute('hidden', scaled);
  }

  /** @param {Event} event */
  #typed(event) {
    const [view, form] = [viewAt(event), within(event, '.class-prompt form')];
    if (!view || !(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    const [x, y] = [...form.querySelectorAll('input')].map((field) => field.valueAsNumber);
    const { points, view: axes } = view.data;
    const inSight = axes && x >= axes.x[0] && x <= axes.x[1] && y >= axes.y[0] && y <= axes.y[1];
    const point = view.chosenClass ? { x, y, class: view.chosenClass } : { x, y };
    view.set({ [`data.points.${points.length}`]: point, 'data.view': inSight ? axes : null });
    form.reset();
  }

  close() {
    for (const { slot } of views.values()) delete slot.dataset.asks;
  }
}
