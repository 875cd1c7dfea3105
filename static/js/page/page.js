// Small helpers for the page itself: finding elements, and telling the reader things.
import { create } from './dom.js';

/** The site's root, whatever sub-path it is served under. */
export const root = new URL(document.baseURI);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @type {Record<string, number>} */
export const limits = JSON.parse(byId('marginalia-limits').textContent);

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const within = (event, selector) => (event.target instanceof Element ? event.target.closest(selector) : null);

/** @param {EventTarget | null} target */
export const isTextField = (target) =>
  target instanceof HTMLElement && (target.isContentEditable || target.matches('textarea, input[type=text]'));

/**
 * Whether an element takes up room on the page. What a closed <details> hides may still have a box.
 * @param {Element} element
 */
export const isShown = (element) =>
  element.getClientRects().length > 0 && !element.closest('details:not([open]) > :not(summary)');

/**
 * Keeps an editable element to one line of plain text, whatever is pasted, dropped or pressed.
 * @param {HTMLElement} field
 */
export function keepPlain(field) {
  field.addEventListener('beforeinput', (event) => {
    if (/^(format|insert(Paragraph|LineBreak|FromDrop))/.test(event.inputType)) event.preventDefault();
  });
  field.addEventListener('paste', (event) => {
    event.preventDefault();
    document.execCommand('insertText', false, event.clipboardData?.getData('text/plain').replace(/\s+/g, ' '));
  });
  field.addEventListener('input', () => field.textContent || field.replaceChildren()); // browsers leave a <br>
}

export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36).slice(-8);

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const box = byId('toast');
  // Only what is inside a modal dialog shows above it, and is read out.
  const above = [...document.querySelectorAll('dialog[open]')].at(-1);
  if (box.parentElement !== (above ?? document.body)) (above ?? document.body).append(box);
  above?.addEventListener('close', () => document.body.append(box), { once: true });
  box.hidden = false;
  box.textContent = message;
  box.onclick = () => (box.hidden = true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 3000 + 50 * message.length);
}

/** @param {unknown} error */
export const complain = (error) => toast(error instanceof Error ? error.message : String(error));

/** @param {string} message */
export function announce(message) {
  byId('announcer').textContent = message;
}

/**
 * Shows a lasting notice, or with no message removes it. Once dismissed, it stays away until its message changes.
 * @param {string} name
 * @param {string} [message]
 * @param {[label: string, action: string]} [button]
 */
export function banner(name, message, button) {
  const old = document.getElementById(`banner-${name}`);
  if (old?.firstChild?.textContent === message) return;
  old?.remove();
  const unanswered = ['offline', 'hanging']
    .some((kind) => (kind === name ? message : document.getElementById(`banner-${kind}`)));
  document.body.classList.toggle('unanswered', unanswered);
  if (!message) return;
  const notice = create('p', { id: `banner-${name}`, className: 'notice' });
  notice.append(create('span', { textContent: message }));
  if (button) {
    const control = create('button', { type: 'button', textContent: button[0] });
    control.dataset.action = button[1];
    notice.append(control);
  }
  const dismiss = create('button', { type: 'button', textContent: 'Dismiss', onclick: () => (notice.hidden = true) });
  notice.append(dismiss);
  byId('banners').append(notice);
}

/**
 * @param {Blob} content
 * @param {string} title
 * @param {string} extension
 */
export function download(content, title, extension) {
  const name = title.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '').slice(0, 80) || 'marginalia';
  const link = create('a',
    { href: URL.createObjectURL(content), download: `${name}.${extension}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Copies text. Over plain HTTP there is no navigator.clipboard, but the older command still works.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const field = create('textarea', { value: text, className: 'unseen' });
    (document.querySelector('dialog[open]') ?? document.body).append(field);
    field.select();
    const copied = document.execCommand('copy');
    field.remove();
    focused.focus({ preventScroll: true });
    return copied;
  }
}

/**
 * @param {string} accept
 * @param {(file: File, all: File[]) => Promise<void>} use
 */
export function pickFile(accept, use, multiple = false) {
  const picker = Object.assign(/** @type {HTMLInputElement} */ (byId('file-picker')), { accept, multiple, value: '' });
  picker.onchange = () => picker.files?.[0] && use(picker.files[0], [...picker.files]).catch(complain);
  picker.click();
}

/**
 * Reads or writes a preference. Where storage is blocked, there simply are none.
 * @param {string} name
 * @param {string} [value]
 */
export function preference(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`marginalia.${name}`, value);
    return localStorage.getItem(`marginalia.${name}`);
  } catch {
    return null;
  }
}

/**
 * Scrolls down to show something that has just opened, but keeps a share of the window for what is above it.
 * @param {Element} element
 * @param {number} share
 */
export function reveal(element, share) {
  const { top, bottom } = element.getBoundingClientRect();
  scrollSmoothly(Math.min(bottom + 16 - innerHeight, top - share * innerHeight));
}

/** @param {number} distance Downward only. */
export function scrollSmoothly(distance) {
  const behavior = matchMedia('(prefers-reduced-motion)').matches ? 'instant' : 'smooth';
  if (distance > 0) scrollBy({ top: distance, behavior });
}

/** Figures are drawn smaller and stretched when the page's type is enlarged, which thickens their lines to match. */
export function magnification() {
  const style = getComputedStyle(document.documentElement);
  return parseFloat(style.fontSize) / 16 * (Number(style.getPropertyValue('--figure-zoom')) || 1);
}
