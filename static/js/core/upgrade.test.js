import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isCurrent, upgrade } from './upgrade.js';

const old = (title) => ({ version: 1, title, cells: [{ id: 'a' }] });
const content = { notebook: old('now'), past: [...'abcdefghi'].map(old), extras: { starts: [old('start')] } };

/** A server that answers one title with the given status. */
const failing = (title, status) => ({
  version: 2,
  async migrate(book) {
    if (book.title === title) throw new Error('No.', { cause: status });
    return { ...structuredClone(book), version: 2 };
  },
});

test('the history keeps its order and its shared parts, and loses only a step that is no notebook', async () => {
  const format = failing('c', 400);
  const upgraded = await upgrade(content, format);
  assert.equal(upgraded.past.map(({ title }) => title).join(''), 'abdefghi');
  assert.ok(upgraded.past.every(({ cells }) => cells === upgraded.notebook.cells));
  assert.deepEqual([isCurrent(content, format), isCurrent(upgraded, format)], [false, true]);
});

test('an outage at any step fails the whole', async () => {
  for (const title of ['now', ...'abcdefghi', 'start']) {
    await assert.rejects(upgrade(content, failing(title, 502)), /“now” is still in this browser/);
  }
});

test('a start that was kept beside the notebook becomes its first step, under the names given since', async () => {
  const book = (y, label) => ({
    version: 1, cells: [{ id: 'a', data: 'd', tasks: [{ text: 'Lift it.' }] }], data: { d: { x_label: label, points: [{ x: 0, y }] } },
  });
  const stored = { notebook: book(9, 'Year'), past: [book(5)], extras: { starts: [book(1)] } };
  const startOf = ({ cells, data }) => data[cells[0].steps[0].sets.d];
  const { notebook, past, extras } = await upgrade(stored, failing('none', 400));
  assert.deepEqual([startOf(notebook).points, startOf(notebook).x_label], [[{ x: 0, y: 1 }], 'Year']);
  assert.deepEqual([notebook.data.d.points[0].y, startOf(past[0]).points[0].y, extras.starts], [9, 1, undefined]);
  const first = await upgrade({ ...stored, extras: undefined }, failing('none', 400));
  assert.equal(startOf(first.notebook).points[0].y, 5);
});
