// Marks the sides on which a table or formula runs out of sight, since phones show no scroll bar.
import { findAll } from './dom.js';

/** @param {HTMLElement} box */
function hiddenSides({ scrollLeft, scrollWidth, clientWidth }) {
  const slack = 3; // an italic letter overhangs its box
  const sides = [scrollLeft > slack && 'left', scrollWidth - clientWidth - scrollLeft > slack && 'right'];
  return sides.filter(Boolean).join(' ');
}

function markOverflow() {
  const boxes = findAll(document, '.scroller, .tex.display, .prose pre');
  boxes.map(hiddenSides).forEach((sides, i) => {
    if (!sides) delete boxes[i].dataset.more;
    else if (boxes[i].dataset.more !== sides) boxes[i].dataset.more = sides;
  });
}

export function watchOverflow() {
  let frame = 0;
  const markSoon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(markOverflow);
  };
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ['class', 'open', 'hidden'] };
  new MutationObserver(markSoon).observe(document.documentElement, changes);
  addEventListener('scroll', (event) => event.target !== document && markSoon(), true);
  addEventListener('resize', markSoon);
  document.fonts.addEventListener('loadingdone', markSoon);
  markSoon();
}
