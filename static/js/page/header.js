// Keeps the header to one row on a phone, by moving some of its buttons into its menu.
import { findAll } from './dom.js';

export function watchHeader() {
  const [nav, tucked] = ['.notebook-bar nav', '#tucked'].map((part) => document.querySelector(part));
  if (!nav || !tucked) return;
  const [buttons, narrow] = [findAll(nav, '[data-tucks]'), matchMedia('(max-width: 43.99rem)')];
  const place = () => (narrow.matches ? tucked : nav).append(...buttons);
  narrow.addEventListener('change', place);
  if (narrow.matches) place();
}
