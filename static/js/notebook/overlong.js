// Fields with data-limit="N". Nothing typed or pasted past the limit is cut: the notebook holds the start,
// the whole is kept in the extras and stays in its field, and a notice says so until it is short enough.
import { viewAt, views } from '../page/views.js';
import { notebook, subscribe } from '../core/document.js';
import { lengthOf, present, remembered, setWhole } from '../core/overlong.js';
import { counted } from '../core/summary.js';
import { banner, byId, within } from '../page/page.js';
import { inUse } from '../page/patch.js';

/** @param {{text: string, limit: number}} overlong */
const excess = ({ text, limit }) =>
  `${counted(lengthOf(text) - limit, 'character')} past the limit of ${limit.toLocaleString('en')}`;

/** @type {Set<HTMLInputElement>} The fields that show more than the notebook holds. */
let marked = new Set();

/** Puts each whole text in its field, and keeps the server's answers out of there. */
function showWhole() {
  const active = present();
  const earlier = marked;
  marked = new Set();
  for (const overlong of active) {
    /** @type {HTMLInputElement | null | undefined} */
    const field = views.get(overlong.cell)?.slot.querySelector(`[data-bind="${overlong.path}"]`);
    if (!field) continue;
    if (field.value !== overlong.text) field.value = overlong.text;
    field.setCustomValidity(`This is ${excess(overlong)}.`);
    field.setAttribute('aria-invalid', 'true');
    inUse.add(field);
    marked.add(field);
  }
  for (const field of [...earlier].filter((one) => !marked.has(one))) {
    field.setCustomValidity('');
    field.removeAttribute('aria-invalid');
    if (field !== document.activeElement) inUse.delete(field);
  }
  const [first] = active;
  const at = notebook.cells.findIndex(({ id }) => id === first?.cell);
  banner('overlong', first && `${at < 0 ? 'The title' : `A text in cell ${at + 1}`} is ${excess(first)}. ` +
    'All of it is kept where you typed it, but the end is left out of the notebook until you shorten it.');
}

/** @type {WeakMap<Element, object>} */
const gestures = new WeakMap();

/** @param {Event} event */
function typed(event) {
  const field = /** @type {HTMLInputElement | null} */ (within(event, '[data-limit]'));
  if (!field) return;
  const [view, path] = [viewAt(event), field.dataset.bind];
  const entry = { text: field.value, limit: Number(field.dataset.limit) };
  const tooLong = lengthOf(entry.text) > entry.limit;
  if (!view || !path) {
    field.setCustomValidity(tooLong ? `This is ${excess(entry)}.` : '');
    if (tooLong) field.reportValidity();
    return;
  }
  if (lengthOf(entry.text) < entry.limit && !marked.has(field)) return;
  event.stopPropagation();
  const gesture = gestures.get(field) ?? {};
  gestures.set(field, gesture);
  setWhole({ ...entry, cell: view.id, path }, gesture);
}

export function watchLimits() {
  document.addEventListener('input', typed, { capture: true });
  // On the window, these come after the controls have let go of the field.
  for (const type of ['change', 'focusout']) {
    addEventListener(type, (event) => {
      gestures.delete(/** @type {Element} */ (event.target));
      showWhole();
    });
  }
  subscribe(showWhole);
  // An editor that opens has only what the notebook holds.
  new MutationObserver(() => remembered().length && showWhole())
    .observe(byId('cells'), { childList: true, subtree: true });
}
