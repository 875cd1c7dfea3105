// Acts on what the server's controls say in their attributes:
//   data-bind="path"  sets the value at a path of the cell, read as data-as says
//   data-edit="name"  has the server make the change, about data-name, with the value, data-to or data-settings
//   data-end="path"   names a switch that is on while a slider stands beyond its highest number
//   data-quiet        makes the change no step of undo
//   data-set='{…}'    sets several paths on a click; with data-focus="path", that path's field then gets the focus
//   data-pick-x, -y   set a path to the place clicked on an axis: a logarithmic one, unless data-linear
// A path with a position in it follows the item that was drawn there: see aim.js.
/** @import {CellView} from './cell_view.js' */
/** @import {Cell} from '../types.js' */
/** @import {Manner} from '../core/document.js' */
import { Frame, clamp } from '../figure/frame.js';
import { followTyped } from '../figure/points.js';
import { complain, isTextField, within } from '../page/page.js';
import { inUse } from '../page/patch.js';
import { aim, aimAt, hold, missed, release, watchAim } from '../page/aim.js';
import { fitAt, viewAt } from '../page/views.js';
import { watchFilms } from './film.js';
import { overwritesEdits } from '../core/lists.js';
import { fromLogarithm, isAtEnd, slidNumber, typedNumber, typedOnScale } from './numbers.js';

/** @type {WeakMap<Element, object>} One use of a control, from taking hold to letting go, is one step of undo. */
const gestures = new WeakMap();

/** @type {(box: Element) => string[]} Until an author has chosen, the editor lists all that the cell has. */
const offeredAround = (box) => JSON.parse(box.closest('fieldset')?.dataset.offered ?? '[]');

/** @type {(names: string[], box: HTMLInputElement) => string[]} */
const withMember = (names, { value, checked }) =>
  [...names.filter((name) => name !== value), ...(checked ? [value] : [])];

/**
 * @param {HTMLInputElement} control
 * @param {CellView} view
 */
function valueOf(control, view) {
  switch (control.dataset.as) {
    case 'number':
      if (control.dataset.scale) return typedOnScale(control);
      return control.type === 'range' ? slidNumber(control) : typedNumber(control);
    case 'bool':
      return control.checked;
    case 'json':
      return JSON.parse(control.value);
    case 'member':
      return withMember(view.cell.show ?? [], control);
    case 'control':
      return withMember(view.cell.controls ?? offeredAround(control), control);
    default:
      return control.value;
  }
}

/**
 * Has the server make a control's edit.
 * @param {CellView} view
 * @param {HTMLElement} control
 * @param {unknown} to
 * @param {Manner} [manner]
 */
function sendEdit(view, control, to, manner) {
  const { edit: action, name, settings } = control.dataset;
  const focused = (/** @type {Cell} */ { fits, focus = 1 }) => fits?.[focus - 1]?.style;
  const meant = action === 'add_fit' && name ? undefined :
    fitAt(view.cell, control)?.style ?? focused(view.drawnFor(control).cell);
  // An edit acts on the fit in focus, which may have changed while it waited its turn.
  const applies = () => meant === undefined || focused(view.cell) === meant || !!missed(view);
  if (view.panelAt(control).refuses(control)) return;
  view.edit({ action, name, to, settings: settings && JSON.parse(settings) }, manner, applies);
}

/**
 * @param {CellView} view
 * @param {HTMLInputElement} control
 * @param {Manner} manner
 */
function apply(view, control, manner) {
  const { bind = '', edit, end } = control.dataset;
  const onlyEnds = isTextField(control) && isAtEnd(control); // ∞ leaves the number as it was
  const value = onlyEnds ? undefined : valueOf(control, view);
  control.removeAttribute('aria-invalid');
  if (edit) return sendEdit(view, control, value, manner);
  const path = aimAt(view, control, bind);
  if (!path) return;
  const endPath = end && aimAt(view, control, end);
  const ending = endPath ? { [endPath]: isAtEnd(control) } : {};
  const accepted = view.set(onlyEnds ? ending : { [path]: value, ...ending, ...followTyped(view, path, value) }, manner);
  // Even if nothing changed, a box must go on to show the value in use, and not what was typed.
  if (!accepted || (isTextField(control) && !manner.gesture)) view.redraw();
}

/**
 * Sliders and text act as they change; the rest, once they have.
 * @param {Event} event
 */
function changed(event) {
  const view = viewAt(event);
  const control = /** @type {HTMLInputElement | null} */ (within(event, 'input, select, textarea'));
  if (!view || !control?.matches('[data-bind], [data-edit]')) return;
  const [typed, finished] = [isTextField(control), event.type === 'change'];
  const continuous = control.type === 'range' || (typed && control.dataset.as === undefined);
  if (typed) inUse[finished ? 'delete' : 'add'](control);
  if (inUse.has(control)) hold(view, control);
  if (finished) gestures.delete(control);
  else if (continuous && !gestures.has(control)) gestures.set(control, {});
  const manner = { gesture: gestures.get(control), quiet: 'quiet' in control.dataset };
  try {
    if (continuous !== finished) apply(view, control, manner);
  } catch (error) {
    control.setAttribute('aria-invalid', 'true');
    complain(error);
  }
  if (finished) release(view, control);
}

/**
 * A refused number stays in its box to be corrected, until the reader leaves.
 * @param {FocusEvent} event
 */
function left(event) {
  const [view, field] = [viewAt(event), /** @type {HTMLInputElement} */ (event.target)];
  if (!view || !isTextField(field)) return;
  inUse.delete(field);
  release(view, field);
  if (!field.hasAttribute('aria-invalid')) return;
  field.removeAttribute('aria-invalid');
  field.value = field.defaultValue;
  view.redraw();
}

/**
 * @param {CellView} view
 * @param {HTMLElement} control
 */
function setPaths(view, control) {
  const { set = '', focus } = control.dataset;
  const drawn = JSON.parse(set);
  if (view.panelAt(control).refuses(control, drawn)) return;
  const changes = overwritesEdits(view.drawnFor(control), drawn, view) ? missed(view) : aim(view, control, drawn);
  if (!changes) return;
  if (focus) view.whenSettled = () => view.focus(`[data-bind="${focus}"]`);
  view.set(changes, { quiet: 'quiet' in control.dataset });
}

/** @param {MouseEvent} event */
function clicked(event) {
  const view = viewAt(event);
  const target = within(event, 'button[data-edit], [role=button][data-edit], [data-set], [data-pick-x], [data-tab]');
  if (!view || !target) return;
  const { edit, to, set, tab } = target.dataset;
  if (edit) sendEdit(view, target, to && JSON.parse(to));
  else if (set) setPaths(view, target);
  else if (tab) view.panel.toggle(tab);
  else if (target instanceof SVGGraphicsElement) pick(view, target, event);
}

/**
 * SVG has no buttons, so a mark that stands for one is given their keys.
 * @param {KeyboardEvent} event
 */
function pressMark(event) {
  const [view, mark] = [viewAt(event), within(event, 'svg :is([data-set], [data-edit])[tabindex]')];
  if (!view || !mark || !['Enter', ' '].includes(event.key)) return;
  event.preventDefault();
  if (mark.dataset.edit) sendEdit(view, mark, undefined);
  else setPaths(view, mark);
}

/**
 * @param {CellView} view
 * @param {SVGGraphicsElement} outline
 * @param {MouseEvent} event
 */
function pick(view, outline, event) {
  const frame = new Frame(outline);
  const at = frame.toData({ x: event.clientX, y: event.clientY });
  const { pickX = '', pickY, whole, linear } = outline.dataset;
  const x = clamp(at.x, ...frame.axes.x);
  const plain = whole === undefined ? Number(x.toPrecision(2)) : Math.round(x);
  const changes = { [pickX]: linear === undefined ? fromLogarithm(x, whole !== undefined) : plain };
  view.set(pickY ? { ...changes, [pickY]: fromLogarithm(at.y, false) } : changes);
}

/** @param {PointerEvent} event */
function takeSlider(event) {
  const [view, range] = [viewAt(event), within(event, 'input[type=range]')];
  if (!view || !range) return;
  const letGo = new AbortController();
  inUse.add(range);
  view.setLive(true);
  for (const type of ['pointerup', 'pointercancel']) {
    document.addEventListener(type, () => {
      letGo.abort();
      inUse.delete(range);
      release(view, range);
      view.setLive(false);
    }, { signal: letGo.signal });
  }
}

/** @param {KeyboardEvent} event */
function moveAlongTabs(event) {
  const tabs = /** @type {HTMLElement[]} */ ([...(within(event, '[role=tablist]')?.children ?? [])]);
  const at = tabs.indexOf(/** @type {HTMLElement} */ (event.target));
  const next = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
  if (at < 0 || next === undefined) return;
  event.preventDefault();
  tabs.at(next % tabs.length)?.focus();
}

/** @param {SubmitEvent} event */
function guessed(event) {
  const [view, form] = [viewAt(event), within(event, '[data-guess]')];
  if (!view || !(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  view.whenSettled = () => view.show('.answer');
  view.set({ 'cell.guess': new FormData(form).get('guess'), 'cell.draft': null });
}

export function watchControls() {
  document.addEventListener('input', changed);
  document.addEventListener('change', changed);
  document.addEventListener('click', clicked);
  document.addEventListener('pointerdown', takeSlider);
  document.addEventListener('keydown', moveAlongTabs);
  document.addEventListener('submit', guessed);
  document.addEventListener('keydown', pressMark);
  document.addEventListener('focusout', left);
  // Passing through a pane, with Tab or a scrolling finger, does not choose it. Its plot judges its own clicks.
  for (const type of ['click', 'input']) {
    addEventListener(type, (event) => within(event, '.plot') || viewAt(event)?.focusPane(within(event, '.pane')), true);
  }
  watchAim();
  watchFilms();
}
