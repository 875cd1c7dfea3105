import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pruned } from './document.js';
import { StudentCopy } from './student_copy.js';
import { frozen, seeded } from './testing.js';

const empty = frozen({ format: 'marginalia', version: 3, title: '', cells: [], data: {} });
const withPoint = (book, id, x) => {
  const key = book.cells.find((cell) => cell.id === id).data;
  return frozen({ ...book, data: { ...book.data, [key]: { points: [...book.data[key].points, { x, y: 0 }] } } });
};
const withFigure = (book, id) => frozen({
  ...book, cells: [...book.cells, { id, type: 'regression', data: id }], data: { ...book.data, [id]: { points: [] } },
});
const pointsOf = (book, id) => book.data[book.cells.find((cell) => cell.id === id)?.data]?.points.map(({ x }) => x);

test('a copy follows the teacher in every cell but those that the student has changed', () => {
  for (let seed = 1; seed <= 50; seed++) {
    let serial = 0;
    const [random, copy, own] = [seeded(seed), new StudentCopy([], () => `own${++serial}`), new Map()];
    let theirs = withFigure(empty, 'first');
    let mine = copy.merge(empty, theirs, () => false);
    for (let step = 1; step < 40; step++) {
      const [action, id] = [random.pick(['add', 'delete', 'edit', 'edit', 'work']), random.pick(theirs.cells).id];
      if (action === 'add') theirs = withFigure(theirs, `cell${step}`);
      if (action === 'edit') theirs = withPoint(theirs, id, step);
      if (action === 'delete' && theirs.cells.length > 1) {
        theirs = pruned({ ...theirs, cells: theirs.cells.filter((cell) => cell.id !== id) });
      }
      if (action === 'work') own.set(id, pointsOf((mine = withPoint(mine, id, -step)), id));
      mine = frozen(pruned(copy.merge(mine, theirs, () => false)));
      const ids = new Set([...theirs.cells.map((cell) => cell.id), ...own.keys()]);
      assert.deepEqual(new Set(mine.cells.map((cell) => cell.id)), ids);
      for (const one of ids) assert.deepEqual(pointsOf(mine, one), own.get(one) ?? pointsOf(theirs, one));
    }
  }
});

test('a new format leaves the teacher’s cells the teacher’s, and the student’s their own', () => {
  const copy = new StudentCopy([], () => 'own');
  const old = withPoint(copy.merge(empty, withFigure(withFigure(empty, 'a'), 'b'), () => false), 'b', 1);
  const upgraded = { ...old, cells: old.cells.map((cell) => ({ ...cell, added: true })) };
  copy.carryOver(old, upgraded);
  assert.deepEqual(upgraded.cells.map((cell) => copy.isOwn(cell, upgraded)), [false, true]);
});
