// Measures from inside the page. browser.go runs this, followed by one call.
/* exported watchDrag, watchArrival, watchSlider, whenUsable, transferred */

/**
 * @param {Element} mark
 * @returns {{x: number, y: number}}
 */
function centreOf(mark) {
  const box = mark.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * Returns a counter of frames, and of those whose drawing is new. Its counts are in window.dragged.
 * @param {() => string | null | undefined} drawing
 * @param {() => number} lag how far the held mark is from the pointer
 * @returns {(now: number) => void}
 */
function frameCounter(drawing, lag) {
  const dragged = { seconds: 0, frames: 0, fresh: 0, lag: 0 };
  Object.assign(window, { dragged });
  let [began, last] = [0, ''];
  return function count(now) {
    requestAnimationFrame(count);
    const drawn = drawing() ?? '';
    dragged.seconds = (now - (began ||= now)) / 1000;
    dragged.frames++;
    dragged.fresh += Number(drawn !== last);
    [dragged.lag, last] = [Math.max(dragged.lag, lag()), drawn];
  };
}

/**
 * Picks a misclassified point, which always bears on the boundary, or else the first, and returns where it is.
 * Once it moves, counts the frames that show a new boundary.
 */
function watchDrag() {
  const find = (/** @type {string} */ selector) =>
    /** @type {SVGElement} */ (document.querySelector(`[data-figure=main] ${selector}`));
  const held = `[data-point="${(find('[data-role=misclassified]') ?? find('[data-point]')).dataset.point}"]`;
  // A box in 3D is taken by its corner, which turns it.
  const box = find('[data-turn]')?.getBoundingClientRect();
  const start = box ? { x: box.x + 40, y: box.y + 40 } : centreOf(find(held));
  let [pointer, moving] = [start, false];
  const from = (/** @type {typeof start} */ place) => Math.hypot(place.x - pointer.x, place.y - pointer.y);
  const count = frameCounter(() => find('[data-fit]').getAttribute('d'), () => (box ? 0 : from(centreOf(find(held)))));
  addEventListener('pointermove', (event) => {
    pointer = { x: event.clientX, y: event.clientY };
    if (moving || from(start) < 10) return;
    moving = true;
    requestAnimationFrame(count);
  });
  return start;
}

/** Runs before a published page. It is live once its engine has drawn every cell. */
function watchArrival() {
  const when = async (/** @type {() => unknown} */ holds) => {
    do await new Promise(requestAnimationFrame);
    while (!holds());
    await new Promise(requestAnimationFrame); // by now it has been painted
    return performance.now();
  };
  const times = Promise.all([
    when(() => document.querySelector('[data-figure=main] [data-fit]')),
    when(() => globalThis.marginaliaEngine?.started && !document.querySelector('[aria-busy=true]')),
  ]);
  Object.assign(window, { arrival: times.then(([figure, live]) => ({ figure, live })) });
}

/** Returns where the thumb of C's slider is. From a press on, counts the frames that show the points in new places. */
function watchSlider() {
  const range = /** @type {HTMLInputElement} */ (document.querySelector('[type=range][data-bind$=".c"]'));
  const box = range.getBoundingClientRect();
  const share = (range.valueAsNumber - Number(range.min)) / (Number(range.max) - Number(range.min));
  const count = frameCounter(() => document.querySelector('[data-places]')?.getAttribute('data-places'), () => 0);
  addEventListener('pointerdown', () => requestAnimationFrame(count), { once: true });
  return { x: box.x + share * box.width, y: box.y + box.height / 2 };
}

/** Returns the time since the page was asked for, once it has loaded and its scripts listen. */
async function whenUsable() {
  while (!document.querySelector('main[data-ready]')) await new Promise((resume) => setTimeout(resume, 5));
  return performance.now();
}

/** Totals what crossed the network for this page, headers included. */
function transferred() {
  const entries = /** @type {PerformanceResourceTiming[]} */ (
    ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type)));
  return {
    requests: entries.filter((entry) => entry.transferSize > 0).length,
    bytes: entries.reduce((sum, entry) => sum + entry.transferSize, 0),
    foreign: entries.filter((entry) => new URL(entry.name).origin !== location.origin).length,
  };
}
