// A follower's view of the teacher's slide. The server draws each cell once for everyone, so this page asks for none.
import { CellView } from '../cell/cell_view.js';
import { views } from '../page/views.js';
import { display } from './session.js';

/** @typedef {{cell: string, html: string, same: boolean}} Frame */

export class Mirror {
  /** @type {string[] | null} The cells in sight, or null at the student's own pace. */
  #slide = null;
  /** @type {Set<string>} The cells that show the teacher's picture, or wait for it. */
  #mirrored = new Set();
  /** @type {WeakMap<CellView, {frame: Frame, drag: Frame | null, panel?: Frame}>} */
  #shown = new WeakMap();

  constructor() {
    CellView.isHeld = ({ id }) => !!this.#slide && (!this.#slide.includes(id) || this.has(id));
  }

  /** @param {string} id */
  has(id) {
    return this.#mirrored.has(id);
  }

  /**
   * @param {string[] | null} slide
   * @param {string[]} mirrored
   */
  choose(slide, mirrored) {
    [this.#slide, this.#mirrored] = [slide, new Set(mirrored)];
    document.documentElement.classList.toggle('following', !!slide);
  }

  /**
   * @param {Record<string, any>} parts
   * @param {(view: CellView) => boolean} isOwn
   */
  show(parts, isOwn) {
    for (const view of views.values()) {
      /** @type {Frame | undefined} */
      const frame = this.has(view.id) ? parts[`frame/${view.id}`] : undefined;
      const drag = frame && parts.drag?.cell === view.id ? parts.drag : null;
      const panel = frame && parts[`panel/${view.id}`];
      view.slot.classList.toggle('followed', !!this.#slide?.includes(view.id));
      // A touch may edit at once only where the teacher's picture is also that of the student's own copy.
      view.slot.classList.toggle('look-only', !!frame && (!frame.same || !!drag || isOwn(view)));
      const shown = this.#shown.get(view);
      if (!frame) this.#shown.delete(view);
      else this.#shown.set(view, { frame, drag, panel });
      if (frame && (frame !== shown?.frame || (shown.drag && !drag))) display(view, frame.html);
      if (drag && drag !== shown?.drag) display(view, drag.html);
      if (drag && !shown?.drag) view.plot?.scrollIntoView({ block: 'nearest' });
      if (panel && (panel !== shown?.panel || frame !== shown?.frame)) display(view, panel.html, view.panel.channel);
      view.refresh();
    }
  }

  close() {
    this.choose(null, []);
    this.show({}, () => false);
  }
}
