// Acts on what the server's controls say in their attributes:
//   data-bind="path"  sets the value at a path of the cell, read as data-as says
//   data-edit="name"  has the server make the change
//   data-set='{…}'    sets several paths on a click; with data-focus="path", that path's field then gets the focus
//   data-pick-x, -y   set a path to the place clicked on a logarithmic axis
/** @import {CellView} from './cell_view.js' */
import { viewAt } from './cell_view.js';
import { Frame, clamp } from '../figure/frame.js';
import { isTextField, toast, within } from '../page/page.js';
import { inUse } from '../page/patch.js';

/** @type {WeakMap<Element, object>} One use of a control, from taking hold to letting go, is one step of the history. */
const gestures = new WeakMap();

/**
 * Reads a number as people type it, or throws why it cannot be.
 * @param {HTMLInputElement} box
 */
function typedNumber(box) {
  const text = box.value.replace(/\s/g, '').replaceAll('−', '-');
  const { min, max, whole, optional } = box.dataset;
  if (text === '' && optional !== undefined) return null;
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) throw new Error(`${text} could mean ${text.replace(',', '')} or ${text.replace(',', '.')}. Type one of those.`);
  const plain = /^[+-]?\d{1,3}(,\d{3}){2,}(\.\d*)?$|^[+-]?\d{1,3},\d{3}\.\d*$/.test(text) ? text.replaceAll(',', '') : text.replace(',', '.');
  if (!/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain)) throw new Error(`“${box.value}” is not a number. Type one such as 0.5 or 1e-3.`);
  const value = Number(plain);
  if (whole !== undefined && !Number.isInteger(value)) throw new Error(`${box.ariaLabel} must be a whole number.`);
  if (value < Number(min) || value > Number(max)) throw new Error(`${box.ariaLabel} must be from ${brief(Number(min))} to ${brief(Number(max))}.`);
  return value;
}

/** @param {number} value */
const brief = (value) => (value !== 0 && (Math.abs(value) >= 1e6 || Math.abs(value) < 1e-4) ? value.toExponential().replace('+', '') : String(value));

/**
 * @param {number} logarithm
 * @param {boolean} whole
 */
const fromLogarithm = (logarithm, whole) => (whole ? Math.round(10 ** logarithm) : Number((10 ** logarithm).toPrecision(2)));

/** @param {HTMLInputElement} range */
function slidNumber(range) {
  const { log, whole } = range.dataset;
  const value = log === undefined ? range.valueAsNumber : fromLogarithm(range.valueAsNumber, whole !== undefined);
  const box = range.parentElement?.querySelector('input');
  if (box) box.value = brief(value);
  return value;
}

/**
 * @param {HTMLInputElement} control
 * @param {CellView} view
 */
function valueOf(control, view) {
  switch (control.dataset.as) {
    case 'number':
      return control.type === 'range' ? slidNumber(control) : typedNumber(control);
    case 'bool':
      return control.checked;
    case 'json':
      return JSON.parse(control.value);
    case 'member':
    case 'absent': {
      const isMember = control.dataset.as === 'member';
      const others = ((isMember ? view.cell.fits : view.cell.hidden) ?? []).filter((name) => name !== control.value);
      return control.checked === isMember ? [...others, control.value] : others;
    }
    default:
      return control.value;
  }
}

/**
 * Sliders and text act as they change; the rest, once they have.
 * @param {Event} event
 */
function changed(event) {
  const view = viewAt(event);
  const control = /** @type {HTMLInputElement | null} */ (within(event, 'input, select, textarea'));
  if (!view || !control?.matches('[data-bind], [data-edit]')) return;
  const { bind, edit, as } = control.dataset;
  const continuous = control.type === 'range' || (isTextField(control) && as === undefined);
  if (event.type === 'change') gestures.delete(control);
  if (isTextField(control)) inUse[event.type === 'input' ? 'add' : 'delete'](control);
  if (continuous !== (event.type === 'input')) return;
  if (continuous && !gestures.has(control)) gestures.set(control, {});
  const manner = { gesture: gestures.get(control) };
  try {
    const value = valueOf(control, view);
    control.ariaInvalid = null;
    if (edit) view.edit({ action: edit, value: Number(value) }, manner);
    else if (!view.set({ [bind ?? '']: value }, manner)) view.channel.repeat();
  } catch (error) {
    control.ariaInvalid = 'true';
    toast(/** @type {Error} */ (error).message);
  }
}

/** @param {MouseEvent} event */
function clicked(event) {
  const view = viewAt(event);
  const target = within(event, 'button[data-edit], [data-set], [data-pick-x], [data-tab]');
  if (!view || !target) return;
  const { edit, name, value, set, tab, focus } = target.dataset;
  if (focus) view.whenSettled = () => view.focus(`[data-bind="${focus}"]`);
  if (edit) view.edit({ action: edit, name, value: Number(value ?? 0) });
  else if (set) view.set(JSON.parse(set));
  else if (tab) view.panel.toggle(tab);
  else if (target instanceof SVGGraphicsElement) pick(view, target, event);
}

/**
 * @param {CellView} view
 * @param {SVGGraphicsElement} outline
 * @param {MouseEvent} event
 */
function pick(view, outline, event) {
  const frame = new Frame(outline);
  const at = frame.toData({ x: event.clientX, y: event.clientY });
  const { pickX = '', pickY, whole } = outline.dataset;
  const changes = { [pickX]: fromLogarithm(clamp(at.x, ...frame.axes.x), whole !== undefined) };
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
  view.whenSettled = () => view.focus('.answer');
  view.set({ 'cell.guess': new FormData(form).get('guess') });
}

export function watchControls() {
  document.addEventListener('input', changed);
  document.addEventListener('change', changed);
  document.addEventListener('click', clicked);
  document.addEventListener('pointerdown', takeSlider);
  document.addEventListener('keydown', moveAlongTabs);
  document.addEventListener('submit', guessed);
  document.addEventListener('focusout', (event) => inUse.delete(/** @type {Element} */ (within(event, 'input[type=text], textarea'))));
}
