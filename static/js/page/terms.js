// Shows the title of a [data-term] on a click or tap, since a finger cannot hover.
import { create } from './dom.js';
import { announce, within } from './page.js';

const gap = 6;

/** @param {HTMLElement} term */
function explain(term) {
  const note = create('p', { id: 'meaning', textContent: term.title });
  (term.closest('dialog') ?? document.body).append(note);
  const { left, top, bottom } = term.getBoundingClientRect();
  const above = top - note.offsetHeight - gap;
  note.style.left = `${Math.max(gap, Math.min(left, document.documentElement.clientWidth - note.offsetWidth - gap))}px`;
  note.style.top = `${above < gap ? bottom + gap : above}px`;
  announce(term.title);
}

export function watchTerms() {
  const forget = () => document.getElementById('meaning')?.remove();
  for (const type of ['pointerdown', 'keydown', 'wheel']) addEventListener(type, forget, true);
  document.addEventListener('click', (event) => {
    const term = within(event, '[data-term]');
    if (!term) return;
    forget();
    explain(term);
  });
}
