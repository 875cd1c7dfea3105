// Lights one point everywhere: on the figure, and in the charts and tables of the open tab.
/** @import {CellView} from '../cell/cell_view.js' */
import { viewAt } from '../page/views.js';
import { follow } from '../core/lists.js';
import { within } from '../page/page.js';
import { Frame } from './frame.js';
import { showSelection } from './marks.js';
import { findAll, nearestMark } from '../page/dom.js';

/** How far from a mark, in pixels, the pointer still means it. */
const reach = 14;

/** @type {CellView | undefined} */
let litView;

/** @type {(view: CellView, selector: string) => HTMLElement[]} Looks in a figure's open tab and its kept ones. */
const marksOf = (view, selector) => view.panels.flatMap(({ host }) => findAll(host.slot, `.panel-body ${selector}`));

/**
 * Returns the index of the point that the pointer means, or −1.
 * @param {CellView} view
 * @param {PointerEvent} event
 */
function pointAt(view, event) {
  const [plot, chart] = [within(event, '.plot'), within(event, '.panel-body svg')];
  if (plot) {
    const points = view.paneAt(plot).data.points;
    const pixel = { x: event.clientX, y: event.clientY };
    if (points !== view.data.points) return -1;
    // A figure in three dimensions has no frame, only its marks.
    return Frame.in(plot)?.nearest(points, pixel, reach) ??
      Number(nearestMark(findAll(plot, '[data-point]'), event, reach)?.dataset.point ?? -1);
  }
  const mark = chart ? nearestMark(findAll(chart, '[data-index]'), event, reach) : within(event, 'tr[data-index]');
  return mark ? follow(view.drawnFor(mark).data.points, Number(mark.getAttribute('data-index')), view.data.points) : -1;
}

/**
 * @param {CellView | undefined} view
 * @param {number} index
 */
function light(view, index) {
  if (litView) {
    for (const mark of litView.panels.flatMap(({ host }) => findAll(host.slot, '.lit'))) mark.classList.remove('lit');
    showSelection(litView);
  }
  litView = index < 0 ? undefined : view;
  const any = litView && marksOf(litView, '[data-index]')[0];
  if (!litView || !any) return;
  const drawn = follow(litView.data.points, index, litView.drawnFor(any).data.points);
  for (const mark of marksOf(litView, `[data-index="${drawn}"]`)) mark.classList.add('lit');
  showSelection(litView, index);
  if (!Frame.in(litView.plot)) litView.plot?.querySelector(`[data-point="${index}"]`)?.classList.add('lit');
}

/** @param {Event} event */
function linkedView(event) {
  const view = viewAt(event);
  return view && !view.live && marksOf(view, '[data-index]').length ? view : undefined;
}

/** @param {PointerEvent} event */
function pointed(event) {
  const view = linkedView(event);
  light(view, view ? pointAt(view, event) : -1);
}

export function watchLinks() {
  document.addEventListener('pointermove', pointed);
  // A finger has no hover.
  document.addEventListener('pointerdown', (event) => event.pointerType === 'touch' && pointed(event));
  document.addEventListener('keyup', (event) => {
    const view = within(event, '.plot') && linkedView(event);
    if (view) light(view, view.selected);
  });
}
