// Menus are <details> elements. This closes them as people expect menus to close.
import { spendClick, watchDoubleClicks } from './double_click.js';
import { byId, reveal, within } from './page.js';

/** A fold is a menu too wherever the layout has it float over the page, as More does side by side. */
const openMenus = () => [...document.querySelectorAll('details')].filter((fold) =>
  fold.open && (fold.matches('.menu') || getComputedStyle(fold.lastElementChild ?? fold).position === 'absolute'));

/** @param {HTMLDetailsElement} menu */
function close(menu) {
  if (menu.contains(document.activeElement)) menu.querySelector('summary')?.focus({ preventScroll: true });
  menu.open = false;
}

/** @param {Event} event */
function closeOthers(event) {
  const others = openMenus().filter((menu) => !menu.contains(/** @type {Node} */ (event.target)));
  for (const menu of others) menu.open = false;
  // The click that dismisses a menu should not also drop a point.
  if (others.length === 0 || event.type !== 'pointerdown' || !within(event, '.plot')) return;
  event.stopPropagation();
  spendClick();
}

export function watchMenus() {
  watchDoubleClicks(); // first, so that a stray click closes no menu
  addEventListener('pointerdown', closeOthers, true);
  addEventListener('toggle', (event) => {
    const menu = /** @type {Element} */ (event.target);
    const sheet = menu.matches('.menu[open]') && menu.querySelector('.sheet');
    // On a phone some open under the figure, which must stay in sight above them.
    if (sheet) reveal(sheet, getComputedStyle(sheet).zIndex === '1' ? 0.5 : 0.15);
  }, true);
  addEventListener('focusin', closeOthers, true);
  addEventListener('click', (event) => {
    if (within(event, '.sheet button') && !within(event, '[data-stay]')) openMenus().forEach(close);
    // This one brings panes to work in, and its fold would float over them.
    const fold = within(event, '[data-edit=own_points]')?.closest('details');
    if (fold) close(fold);
  }, true);
  addEventListener('keydown', (event) => {
    if (event.key === 'Escape') byId('toast').hidden = true;
    if (event.key !== 'Escape' || openMenus().length === 0) return;
    event.preventDefault();
    openMenus().forEach(close);
  }, true);
}
