// Menus are <details> elements. This closes them as people expect menus to close.
import { reveal, within } from './page.js';

/** @returns {HTMLDetailsElement[]} */
const openMenus = () => /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll('.menu[open]')]);

/** @param {HTMLDetailsElement} menu */
function close(menu) {
  if (menu.contains(document.activeElement)) menu.querySelector('summary')?.focus({ preventScroll: true });
  menu.open = false;
}

/** @param {Event} event */
function closeOthers(event) {
  const others = openMenus().filter((menu) => menu !== within(event, '.menu'));
  for (const menu of others) menu.open = false;
  // The click that dismisses a menu should not also drop a point.
  if (others.length && event.type === 'pointerdown' && within(event, '.plot')) event.stopPropagation();
}

export function watchMenus() {
  addEventListener('pointerdown', closeOthers, true);
  addEventListener('toggle', (event) => {
    const sheet = /** @type {Element} */ (event.target).matches('.menu[open]') && within(event, '.menu')?.querySelector('.sheet');
    if (sheet) reveal(sheet, 0.15);
  }, true);
  addEventListener('focusin', closeOthers, true);
  addEventListener('click', (event) => within(event, '.sheet button') && !within(event, '[data-stay]') && openMenus().forEach(close), true);
  addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || openMenus().length === 0) return;
    event.preventDefault();
    openMenus().forEach(close);
  }, true);
}
