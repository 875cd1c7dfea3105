import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { begin, commit, future, load, notebook, past, redo, setIn, undo, withCell } from './document.js';
import { fileText } from './format.js';
import { copyOverlong, present, setWhole } from './overlong.js';
import { slides } from './slides.js';
import { frozen, seeded } from './testing.js';

const limits = { cells: 3, points: 6, cellPoints: 4, bytes: 200_000 };
const pointsOf = (count) => ({ points: Array.from({ length: count }, (_, x) => ({ x, y: 1 })) });
const first = frozen({
  format: 'marginalia', version: 3, title: '', data: { d: pointsOf(2) },
  cells: [{ id: 'a', type: 'svm', data: 'd' }, { id: 'q', type: 'question', choices: ['', ''] }],
});
let refusals;

beforeEach(() => {
  refusals = [];
  begin(first, { limits, refuse: (reason) => refusals.push(reason) });
  load(first);
});

test('the history agrees with a plain list over random walks', () => {
  const random = seeded(1);
  let [titles, at, last] = [[''], 0, undefined];
  const gestures = [undefined, {}, {}];
  for (let step = 0; step < 3000; step++) {
    const [action, gesture, title] = [random.pick(['edit', 'quiet', undo, redo]), random.pick(gestures), `${step}`];
    if (action === 'quiet') {
      commit(frozen({ ...notebook, title }), { quiet: true });
      titles[at] = title;
    } else if (action === 'edit') {
      commit(frozen({ ...notebook, title }), { gesture });
      if (!gesture || gesture !== last) at++;
      [titles, last] = [[...titles.slice(0, at), title], gesture];
    } else {
      const to = at + (action === undo ? -1 : 1);
      if (to in titles) [at, last] = [to, undefined];
      action();
    }
    assert.deepEqual([notebook.title, past.length, future.length], [titles[at], at, titles.length - at - 1]);
  }
});

test('Undo leaves the open tab as it is', () => {
  commit({ ...notebook, title: 'Later' });
  commit(withCell({ ...notebook.cells[0], tab: 'roc' }, {}), { quiet: true });
  undo();
  assert.deepEqual([notebook.title, notebook.cells[0].tab], ['', 'roc']);
});

test('points go with the last cell that uses them', () => {
  commit({ ...notebook, cells: [{ id: 'b', type: 'svm', data: 'e', fits: [{ model: 'svm', data: 'd' }] }],
    data: { ...notebook.data, e: pointsOf(1), unused: pointsOf(1) } });
  assert.deepEqual(Object.keys(notebook.data), ['d', 'e']);
});

test('an edit past a limit is refused with its reason, and changes nothing', () => {
  const other = { id: 'b', type: 'svm', data: 'e' };
  for (const [change, reason] of [
    [{ cells: Array(4).fill(first.cells[0]) }, /at most 3 cells/],
    [{ data: { d: pointsOf(5) } }, /cell holds at most 4 points/],
    [{ cells: [first.cells[0], other], data: { d: pointsOf(4), e: pointsOf(3) } }, /notebook holds at most 6 points/],
    [{ cells: [{ id: 't', type: 'text', text: 'é'.repeat(100_000) }] }, /MB/],
  ]) {
    assert.equal(commit({ ...first, ...change }), false);
    assert.match(refusals.at(-1), reason);
    assert.deepEqual([notebook, past], [first, []]);
  }
});

test('setting a path shares all that it does not change', () => {
  const moved = setIn(first, ['data', 'd', 'points', '1', 'y'], 5);
  assert.deepEqual(moved.data.d.points, [{ x: 0, y: 1 }, { x: 1, y: 5 }]);
  assert.ok(moved.cells === first.cells && moved.data.d.points[0] === first.data.d.points[0]);
  for (const [path, value] of [['title', ''], ['author', null], ['cells.7.title', 'gone'], ['cells.3', {}]]) {
    assert.equal(setIn(first, path.split('.'), value), first);
  }
});

test('a file reads back as its notebook, with one point a line', () => {
  const book = { ...first, title: '"\\\n😀', data: { d: { points: [{ x: 1e-300, y: -0.1, inputs: [1, 2] }] } } };
  assert.deepEqual(JSON.parse(fileText(book)), book);
  assert.match(fileText(book), /^ +\{"x": 1e-300, "y": -0.1, "inputs": \[1, 2\]\}$/m);
});

test('words share a slide with the figure that follows them', () => {
  const words = (id) => ({ id, type: 'text', beside: true });
  load({ ...first, cells: [words('1'), words('2'), first.cells[0], words('3'), first.cells[1], words('4')] });
  assert.deepEqual(slides().map((cells) => cells.map(({ id }) => id).join('')), ['12a', '3', 'q', '4']);
});

const choice = (cell, index) =>
  present().find((one) => one.cell === cell && one.path === `cell.choices.${index}`)?.text
  ?? notebook.cells.find(({ id }) => id === cell).choices[index];

test('every step of the history shows the whole text that was typed in it', () => {
  const random = seeded(2);
  let [texts, at] = [[''], 0];
  for (let step = 0; step < 1000; step++) {
    const action = random.pick(['type', undo, redo]);
    if (action === 'type') {
      const [gesture, typed] = [{}, [0, 1].map(() => random.pick(['a', 'abc', 'abcd', 'abce', 'xyz😀😀']))];
      for (const text of typed) setWhole({ cell: 'q', path: 'cell.choices.1', text, limit: 3 }, gesture);
      texts = [...texts.slice(0, ++at), typed[1]];
    } else {
      at = Math.min(Math.max(at + (action === undo ? -1 : 1), 0), texts.length - 1);
      action();
    }
    assert.equal(choice('q', 1), texts[at]);
    assert.equal(notebook.cells[1].choices[1], texts[at].slice(0, 3));
  }
});

test('a whole text follows its item up a list, and goes into a duplicate but no file', () => {
  setWhole({ cell: 'q', path: 'cell.choices.1', text: 'abc-end', limit: 3 }, {});
  commit(setIn(notebook, ['cells', '1', 'choices', '0'], null));
  commit({ ...notebook, cells: [...notebook.cells, { ...notebook.cells[1], id: 'copy' }] });
  copyOverlong('q', 'copy');
  assert.deepEqual([choice('q', 0), choice('copy', 0)], ['abc-end', 'abc-end']);
  assert.doesNotMatch(fileText(notebook) + JSON.stringify(notebook), /-end/);
});
