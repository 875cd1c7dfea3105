/** @import {Cell, Point} from '../types.js' */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withAuthorsChanges } from './authoring.js';
import {
  amendHistory, begin, commit, dataKeys, load, notebook, redo, savedKeys, stateOf, undo, withCell,
} from './document.js';
import { changedCell } from './lists.js';
import {
  atStep, cleanCopy, handout, isPlayed, pastSets, saved, standing, withKeys, withNewStep, withStart, withStepsSwapped,
  withUpdatedStep, withoutStep,
} from './steps.js';
import { frozen, seeded } from './testing.js';

const limits = { cells: 200, points: 75000, cellPoints: 25000, bytes: 20 << 20 };
/** @type {(...ys: number[]) => Point[]} */
const pointsAt = (...ys) => ys.map((y, x) => ({ x, y }));
const plain = (/** @type {unknown} */ value) => JSON.parse(JSON.stringify(value));

/** Opens two figures that share their points, and a question. */
function open() {
  const figure = () => ({ type: 'regression', data: 'd', fits: [{ model: 'ols', style: 1 }], focus: 1 });
  const cells = [{ id: 'a', ...figure() }, { id: 'b', ...figure() }, { id: 'q', type: 'question', answer: 'Yes.' }];
  const book = { format: 'marginalia', version: 3, title: '', cells, data: { d: { points: pointsAt(0, 1, 2, 3) } } };
  begin(book, { limits, refuse: assert.fail });
  load(frozen(book));
}

/** @type {(id: string) => Cell} */
const cell = (id) => /** @type {Cell} */ (notebook.cells.find((one) => one.id === id));

/**
 * Changes a cell as its controls do.
 * @param {Record<string, unknown>} changes
 */
function set(changes, id = 'a') {
  const state = Object.entries(changes).reduce((now, [path, value]) => changedCell(now, path, value), stateOf(cell(id)));
  commit(frozen(withAuthorsChanges(notebook, withCell(state.cell, state.sets), cell(id), Object.keys(changes))));
}

const save = (id = 'a') => commit(withNewStep(notebook, id));
const stepsOf = (id = 'a') => plain((cell(id).steps ?? []).map((step) => saved(notebook, step)));
/** @type {(number: number) => number[]} */
const heightsAt = (number) => stepsOf()[number - 1].sets.d.points.map((/** @type {Point} */ { y }) => y);

/** The points, then the fit, then an outlier, then ridge. */
function stageDemo() {
  open();
  for (const changes of [
    { 'cell.fits.0.hidden': true },
    { 'cell.fits.0.hidden': null },
    { 'data.points.4': { x: 9, y: -9, outlier: true } },
    { 'cell.fits.1': { model: 'ridge', style: 2, params: { lambda: 60 } }, 'cell.focus': 2 },
  ]) {
    set(changes);
    save();
  }
}

test('play never alters a saved step', () => {
  for (let seed = 1; seed <= 40; seed++) {
    const random = seeded(seed);
    stageDemo();
    commit(withStart(notebook, 'b', standing(notebook, cell('b'))));
    load(frozen(plain(notebook))); // as from a file, with no history
    const [kept, start] = [[stepsOf('a'), stepsOf('b')], plain(cleanCopy(notebook))];
    for (let move = 0; move < 60; move++) {
      const id = random.pick(['a', 'b']);
      const point = `data.points.${random.below(stateOf(cell(id)).data.points.length)}`;
      random.pick([
        () => set({ [`${point}.y`]: random() }, id),
        () => set({ [`${point}.outlier`]: true }, id),
        () => set({ [point]: null }, id),
        () => set({ [`data.points.${stateOf(cell(id)).data.points.length}`]: { x: random(), y: random() } }, id),
        () => set({ 'data.view': { x: [0, 1 + random()], y: [0, 1] } }, id),
        () => set({ 'cell.params.gamma': random(), 'cell.fits.0.hidden': random() < 0.5 || null }, id),
        () => set({ 'cell.tab': 'sweep', 'cell.study.folds': 3, 'cell.show': ['truth'] }, id),
        () => commit(withCell({ ...cell(id), data: `own-${move}` }, { [`own-${move}`]: { points: pointsAt(5, 6) } })),
        () => set({ 'cell.guess': 'No' }, 'q'),
        undo,
        redo,
        () => {
          const number = 1 + random.below(cell(id).steps?.length ?? 0);
          commit(atStep(notebook, id, number));
          assert.deepEqual(plain(standing(notebook, cell(id)).sets), stepsOf(id)[number - 1].sets);
          assert.equal(isPlayed(notebook, cell(id)), false);
        },
      ])();
      const where = `seed ${seed}, move ${move}`;
      assert.deepEqual([stepsOf('a'), stepsOf('b')], kept, where);
      const inUse = notebook.cells.flatMap(dataKeys);
      assert.ok(notebook.cells.flatMap(savedKeys).every((key) => !inUse.includes(key)), where);
      const clean = cleanCopy(notebook);
      assert.deepEqual(plain(clean.data), start.data, where);
      assert.ok(clean.cells.every((one) => !isPlayed(clean, one) || one.id === 'b') && !clean.cells[2].guess, where);
    }
  }
});

test('steps with the same points share one copy', () => {
  stageDemo();
  assert.equal(savedKeys(cell('a')).length, 2);
  assert.equal(Object.keys(notebook.data).length, 3);
});

test('Reset is offered for a change, and not for a tab or for what a file would leave out', () => {
  stageDemo();
  set({ 'cell.tab': 'sweep', 'cell.exclude_outliers': false, 'cell.show': [], 'data.points.0.outlier': false });
  assert.equal(isPlayed(notebook, cell('a')), false);
  for (const change of [{ 'cell.params.intercept': false }, { 'data.points.1.y': 7 }, { 'cell.study.rise': 0 }]) {
    set(change);
    assert.equal(isPlayed(notebook, cell('a')), true, JSON.stringify(change));
    undo();
  }
});

test('a correction carries on, but not over what a later step changed', () => {
  stageDemo();
  set({ 'data.points.1.y': 40, 'cell.residuals': 'squares' });
  commit(withUpdatedStep(notebook, 'a', 4));
  commit(atStep(notebook, 'a', 1));
  set({ 'data.points.1.y': 10, 'data.points.3.y': 30, 'cell.residuals': 'none', 'cell.show': ['truth'] });
  set({ 'data.points.0': null, 'data.points.3': { x: 5, y: 50 } });
  commit(withUpdatedStep(notebook, 'a', 1));
  assert.deepEqual([2, 3].map(heightsAt), [[10, 2, 30, 50], [10, 2, 30, -9, 50]]);
  const figures = stepsOf().map((/** @type {any} */ { figure }) => figure);
  assert.deepEqual(figures.map((/** @type {Cell} */ { residuals, show, focus, fits }) =>
    [residuals, show, focus, fits?.map(({ hidden }) => !!hidden)]), [
    ['none', ['truth'], 1, [true]], ['none', ['truth'], 1, [false]], ['none', ['truth'], 1, [false]],
    ['squares', ['truth'], 2, [false, false]],
  ]);
});

test('a point that a later step moved stays there, and the others follow the correction', () => {
  stageDemo();
  set({ 'data.points.1.y': 40 });
  commit(withUpdatedStep(notebook, 'a', 4));
  commit(atStep(notebook, 'a', 2));
  set({ 'data.points.1.y': 10, 'data.points.3': null });
  commit(withUpdatedStep(notebook, 'a', 2));
  assert.deepEqual([1, 2, 3, 4].map(heightsAt), [[0, 1, 2, 3], [0, 10, 2], [0, 10, 2, -9], [0, 40, 2, -9]]);
});

test('a note stays on its point through a correction', () => {
  stageDemo();
  set({ 'cell.notes': [{ text: 'far out', point: 5 }] });
  commit(withUpdatedStep(notebook, 'a', 4));
  commit(atStep(notebook, 'a', 1));
  set({ 'data.points.1': null, 'cell.notes': [{ text: 'last', point: 3 }] });
  commit(withUpdatedStep(notebook, 'a', 1));
  assert.deepEqual(stepsOf()[3].figure.notes, [{ text: 'far out', point: 4 }, { text: 'last', point: 3 }]);
});

test('a fit whose model is corrected takes no settings from the old one', () => {
  stageDemo();
  set({ 'cell.fits.1.params.lambda': 5 });
  save();
  commit(atStep(notebook, 'a', 4));
  set({ 'cell.fits.1': { model: 'huber', style: 2 } });
  commit(withUpdatedStep(notebook, 'a', 4));
  assert.deepEqual(stepsOf()[4].figure.fits[1], { model: 'huber', style: 2 });
});

test('moving and deleting steps keeps the figure at its own', () => {
  stageDemo();
  commit(withStepsSwapped(notebook, 'a', 4, 3));
  assert.deepEqual([cell('a').step, isPlayed(notebook, cell('a'))], [3, false]);
  commit(withoutStep(notebook, 'a', 1));
  assert.deepEqual([cell('a').step, isPlayed(notebook, cell('a'))], [2, false]);
  for (const number of [3, 2, 1]) commit(withoutStep(notebook, 'a', number));
  assert.deepEqual([cell('a').steps, cell('a').step, Object.keys(notebook.data)], [undefined, undefined, ['d']]);
});

test('a name given to an axis holds at every step, and a first task sets the start', () => {
  stageDemo();
  set({ 'data.x_label': 'Year' });
  assert.deepEqual(stepsOf().map((/** @type {any} */ { sets }) => sets.d.x_label), Array(4).fill('Year'));
  assert.deepEqual([heightsAt(1), isPlayed(notebook, cell('a'))], [[0, 1, 2, 3], false]);
  set({ 'cell.tasks.0': { text: 'Flatten it.', conditions: [] } }, 'b');
  set({ 'data.points.0.y': 8 }, 'b');
  assert.equal(handout(notebook).data.d.points[0].y, 0);
});

test('a copy with other keys has the same steps on its own points', () => {
  stageDemo();
  const copy = { ...withKeys(cell('a'), (key) => (key === 'd' ? 'e' : key)), id: 'c' };
  const book = atStep({ ...notebook, cells: [...notebook.cells, copy] }, 'c', 1);
  assert.deepEqual([book.data.e.points.length, book.data.d.points.length], [4, 5]);
});

test('Undo takes back neither a start nor an answer that has been shown', () => {
  open();
  set({ 'data.points.0.y': 8 });
  set({ 'cell.guess': 'No' }, 'q');
  const start = standing(notebook, cell('a'));
  commit(withStart(notebook, 'a', start), { quiet: true });
  amendHistory((book) => withStart(book, 'a', start));
  undo();
  assert.deepEqual([notebook.data.d.points[0].y, cell('q').guess, heightsAt(1)], [0, 'No', [8, 1, 2, 3]]);
});

test('a request carries the points of the steps behind that have live numbers, and no others', () => {
  open();
  for (const [i, text] of ['Plain words.', 'The slope is {{slope}}.', 'Now it is {{slope}}.'].entries()) {
    set({ 'data.points.0.y': 10 + i });
    save();
    set({ [`cell.steps.${i}.text`]: text });
  }
  assert.deepEqual(Object.values(pastSets(notebook, cell('a'))).map(({ points }) => points[0].y), [11]);
  commit(atStep(notebook, 'a', 2));
  assert.deepEqual(pastSets(notebook, cell('a')), {});
});

test('columns and rows that are no longer chosen leave a lone start, and no step of an author', () => {
  const from = { table: 't', x: 'age', y: 'mark', inputs: ['income'] };
  const wide = { from, points: [{ x: 1, y: 2, inputs: [98765] }, { x: 2, y: 3, inputs: [4] }] };
  const holdsIncome = () => JSON.stringify([notebook, cleanCopy(notebook), handout(notebook)]).includes('98765');
  const present = () => {
    open();
    set({ data: wide });
    for (const id of ['a', 'b']) commit(withStart(notebook, id, standing(notebook, cell(id))));
  };
  for (const data of [
    { from: { ...from, inputs: [] }, points: pointsAt(2, 3) },
    { from: { ...from, where: [{ column: 'age', is: '>', value: '1' }] }, points: wide.points.slice(1) },
    { from: { ...from, table: 'other' }, points: wide.points.slice(1) },
  ]) {
    present();
    set({ 'data.points.0.y': 7 });
    assert.deepEqual(heightsAt(1), [2, 3]);
    set({ data });
    assert.ok(!holdsIncome());
    undo();
    assert.deepEqual(heightsAt(1), [2, 3]);
    for (const author of [save, () => set({ 'cell.steps.0.text': 'Look.' })]) {
      present();
      author();
      const kept = stepsOf();
      set({ data });
      assert.deepEqual(stepsOf(), kept);
    }
  }
});
