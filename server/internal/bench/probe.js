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
  const dragged = { seconds: 0, frames: 0, fresh: 0, lag: 0 };
  Object.assign(window, { dragged });
  let [pointer, began, boundary] = [start, 0, ''];
  addEventListener('pointermove', (event) => (pointer = { x: event.clientX, y: event.clientY }));
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    if (!began && Math.hypot(pointer.x - start.x, pointer.y - start.y) < 10) return;
    began ||= now;
    const [mark, drawn] = [centreOf(find(held)), find('[data-fit]').getAttribute('d') ?? ''];
    dragged.seconds = (now - began) / 1000;
    dragged.frames++;
    dragged.fresh += Number(drawn !== boundary);
    if (!box) dragged.lag = Math.max(dragged.lag, Math.hypot(mark.x - pointer.x, mark.y - pointer.y));
    boundary = drawn;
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
  const dragged = { seconds: 0, frames: 0, fresh: 0, lag: 0 };
  Object.assign(window, { dragged });
  let [began, places] = [0, ''];
  const frame = (/** @type {number} */ now) => {
    requestAnimationFrame(frame);
    const drawn = document.querySelector('[data-places]')?.getAttribute('data-places') ?? '';
    dragged.seconds = (now - (began ||= now)) / 1000;
    dragged.frames++;
    dragged.fresh += Number(drawn !== places);
    places = drawn;
  };
  addEventListener('pointerdown', () => requestAnimationFrame(frame), { once: true });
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
