// Draws the way from one step to the next. The notebook is there at once: only the picture follows, on real fits.
/** @import {State} from '../core/document.js' */
/** @import {CellView} from './cell_view.js' */
import { sameState } from '../core/document.js';
import { same } from '../core/merge.js';

const milliseconds = 700;
/** Each frame sends both figures' points. With more than these, there would be too few frames to see a motion. */
const mostPoints = 2000;

/** @param {State} state */
const countPoints = ({ sets }) => Object.values(sets).reduce((sum, { points }) => sum + points.length, 0);

/** @param {State} state What can be part of the way. */
const moving = ({ cell, sets }) =>
  [sets, cell.params, cell.fits?.map(({ params }) => params), cell.my_line, cell.my_boundary];

export class Glide {
  /** @type {{from: State, share: number, to?: State} | null} */
  #run = null;

  /** @param {CellView} view */
  constructor(view) {
    this.view = view;
  }

  /** What the server is to draw in place of the figure, if anything. */
  get frame() {
    const run = this.#run;
    // Any other change ends it.
    if (run?.to && (this.view.live || !sameState(run.to, this.view.state))) this.#run = null;
    return this.#run && run ? { cell: run.from.cell, sets: run.from.sets, share: run.share } : undefined;
  }

  /** @param {() => void} change Sets the figure to its next state. */
  through(change) {
    const { view } = this;
    const from = view.state;
    const still = matchMedia('(prefers-reduced-motion: reduce)').matches || view.held || countPoints(from) > mostPoints;
    const run = (this.#run = still ? null : { from, share: 0, to: /** @type {State | undefined} */ (undefined) });
    change();
    if (!run) return;
    run.to = view.state;
    const began = performance.now();
    const brief = countPoints(run.to) > mostPoints || same(moving(from), moving(run.to));
    const next = () => {
      if (this.#run !== run) return;
      const time = (performance.now() - began) / milliseconds;
      if (time >= 1 || brief || !view.slot.isConnected) this.#run = null;
      else if (view.channel.idle) run.share = time * time * (3 - 2 * time);
      view.refresh();
      requestAnimationFrame(next);
    };
    next();
  }
}
