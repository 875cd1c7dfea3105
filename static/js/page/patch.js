// Brings the page in line with the server's HTML, leaving alone what the reader is using.
import morphdom from '../../third_party/morphdom/morphdom-esm.js';
import { piecesOf } from '../core/memo.js';
import { typeset } from './maths.js';
import { isShown } from './page.js';
import { isPast } from './readings.js';

/**
 * Fields that the reader is typing in or holding. They keep their own values.
 * @type {WeakSet<Element>}
 */
export const inUse = new WeakSet();

/**
 * The markup that each batch of a figure's points was made from.
 * @type {WeakMap<Element, string | undefined>}
 */
const sources = new WeakMap();

/** The server makes each batch a piece of its own. */
const batchOpening = /^<g data-batch="" id="([^"]+)"/;

/**
 * Parses an answer for patching. Batches that the page already shows are left empty,
 * which spares a drag most of its work.
 * @param {string} html
 */
export function parse(html) {
  /** @type {Map<string, string>} */
  const changed = new Map();
  const template = document.createElement('template');
  template.innerHTML = piecesOf(html).map((piece) => {
    const id = batchOpening.exec(piece)?.[1];
    if (!id) return piece;
    const shown = document.getElementById(id);
    if (shown && sources.get(shown) === piece) return `<g data-batch="same" id="${id}"></g>`;
    changed.set(id, piece);
    return piece;
  }).join('');
  for (const batch of template.content.querySelectorAll('[data-batch=""]')) sources.set(batch, changed.get(batch.id));
  return template.content;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
export function patch(old, fresh) {
  const focusPath = [];
  for (let at = document.activeElement; at && old.contains(at); at = at.parentElement) focusPath.push(at);
  morphdom(old, fresh, {
    // A live class sets its results into a cell, and looks after them itself.
    onBeforeNodeDiscarded: (node) => !(node instanceof Element && node.matches('[data-guest]')),
    /** @type {(from: HTMLElement, to: HTMLElement) => boolean} */
    onBeforeElUpdated(from, to) {
      if (to.dataset.batch === 'same') return false;
      if (sources.has(to)) sources.set(from, sources.get(to));
      if (to.dataset.batch === '') {
        replaceMarks(from, to);
        return false;
      }
      if (from instanceof SVGElement && to.querySelector('[data-batch]')) return true;
      if (from instanceof SVGElement || from.matches('[data-guess]')) return !from.isEqualNode(to);
      if (from instanceof HTMLDetailsElement && from.className === to.className) to.toggleAttribute('open', from.open);
      if (from.dataset.more) to.dataset.more = from.dataset.more;
      const alreadyTypeset = from.dataset.tex !== undefined && from.dataset.tex === to.dataset.tex
        && ('numbers' in from.dataset) === ('numbers' in to.dataset)
        && (from.dataset.numbers === to.dataset.numbers || !isPast(to));
      // The figure's own answer says what a live number is, and a setting among them keeps the focus.
      if (from.dataset.mention && from.dataset.mention === to.dataset.mention && !isPast(to)) return false;
      const hasOwnRequests = from !== old && from.matches('.panel-body, .progress');
      return !alreadyTypeset && !hasOwnRequests && !inUse.has(from);
    },
  });
  typeset(old);
  if (document.activeElement === document.body) refocus(focusPath);
}

/**
 * Marks hold no state, and replacing one is quicker than morphing it. Those that are the same stay, since a batch is
 * scattered over the figure, and the browser would paint again all that lies between them.
 * @param {Element} old
 * @param {Element} fresh
 */
function replaceMarks(old, fresh) {
  const [before, after] = [[...old.children], [...fresh.children]];
  const same = after.map((mark, i) => mark.isEqualNode(before[i] ?? null));
  if (!same.includes(true)) return old.replaceChildren(...after);
  before.forEach((mark, i) => same[i] || mark.replaceWith(...after.slice(i, i + 1)));
  old.append(...after.slice(before.length));
}

/**
 * Keeps the keyboard's place when the focused control has gone, by focusing what is left nearest to it.
 * @param {Element[]} path The control and its ancestors, innermost first.
 */
function refocus(path) {
  const focusable = 'button, input, select, textarea, summary, [tabindex]';
  for (const area of path.filter((element) => element.isConnected)) {
    const near = area.matches(focusable) ? area : [...area.querySelectorAll(focusable)].findLast(isShown);
    if (near instanceof HTMLElement) return near.focus({ preventScroll: true });
  }
}

/**
 * Patches each element onto the one in the page that has its id.
 * @param {Iterable<Element>} elements
 */
export function patchById(elements) {
  for (const fresh of [...elements]) {
    const old = document.getElementById(fresh.id);
    if (old) patch(old, fresh);
  }
}
