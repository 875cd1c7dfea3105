// Prints a presentation one slide, or one step, a page. A browser does not wait for answers when it prints, so the
// steps are drawn beforehand.
import { notebook, subscribe } from '../core/document.js';
import { slides } from '../core/slides.js';
import { slotsOf } from '../cell/slides.js';
import { create } from '../page/dom.js';
import { typeset } from '../page/maths.js';
import { postForJSON } from '../page/server.js';

const page = document.documentElement;

/** @type {{steps: unknown[], pages: Record<string, string[]>}} The markup of each step, by its figure's id. */
let drawn = { steps: [], pages: {} };

async function drawSteps() {
  const steps = notebook.cells.map((cell) => cell.steps).filter((list) => list && list.length > 1);
  const same = steps.length === drawn.steps.length && steps.every((list, i) => list === drawn.steps[i]);
  if (same || !page.matches('.presenting')) return;
  const wanted = (drawn = { steps, pages: {} });
  // Without them, each figure prints as it stands.
  if (steps.length) wanted.pages = await postForJSON('ui/step-pages', notebook, { patient: true }).catch(() => ({}));
}

function layOutSlides() {
  if (!page.matches('.presenting')) return;
  page.classList.replace('presenting', 'slides-on-paper');
  const [sheet] = document.styleSheets;
  const turned = sheet.insertRule('@page { size: landscape; }', sheet.cssRules.length);
  const stepped = slides().flatMap((slide) => {
    const [slots, pages] = [slotsOf(slide), drawn.pages[slide.at(-1)?.id ?? '']];
    const parts = pages?.map((innerHTML) => create('div', { className: 'step-page paper', innerHTML }));
    slots[0]?.before(...parts ?? []);
    return parts ? { slots, parts } : [];
  });
  for (const { slots, parts } of stepped) {
    for (const slot of slots) slot.hidden = true;
    parts.forEach((part) => typeset(part));
  }
  addEventListener('afterprint', () => {
    for (const { slots, parts } of stepped) {
      for (const slot of slots) slot.hidden = false;
      for (const part of parts) part.remove();
    }
    sheet.deleteRule(turned);
    page.classList.replace('slides-on-paper', 'presenting');
  }, { once: true });
}

export function watchPrinting() {
  new MutationObserver(drawSteps).observe(page, { attributeFilter: ['class'] });
  subscribe(drawSteps);
  addEventListener('beforeprint', layOutSlides);
}
