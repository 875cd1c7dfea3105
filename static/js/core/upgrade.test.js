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
