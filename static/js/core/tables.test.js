import assert from 'node:assert/strict';
import { test } from 'node:test';
import { changeBetween } from './changes.js';
import { fitted } from './fitting.js';
import { sharedMarks } from './linked.js';
import { sentTables, withOwnTables } from './tables.js';

const table = {
  named_by: 'who',
  columns: [
    { name: 'who', kind: 'text', values: ['a', 'b', 'c', 'd'] },
    ...['p', 'q', 'r'].map((name) => ({ name, kind: 'number', values: [1, 2, 3, 4] })),
    { name: 'flag', kind: 'number', values: [1, 0, null, 1] },
  ],
};
const points = [1, 2, 3].map((row) => ({ x: row, y: row, row, name: 'abc'[row - 1] }));
const from = { table: 't', x: 'p', y: 'r^2', link: 'l', formulas: [{ name: 'r^2', text: 'r^2', uses: ['r'] }] };
const book = { format: '', version: 3, title: '', cells: [], data: { d: { from, points } }, tables: { t: table } };

test('a figure at rest is sent the columns in use, and the headings of all', () => {
  const { tables, headings } = /** @type {any} */ (sentTables(book.data, { ...book.tables, other: table }, 'used'));
  assert.deepEqual(tables, { t: { named_by: undefined, columns: [table.columns[1], table.columns[3]] } });
  assert.deepEqual(headings.t.map((/** @type {any} */ h) => h.levels), [...Array(4).fill(undefined), ['0', '1']]);
});

test('a step of undo does not repeat a table', () => {
  const later = { ...book, data: { d: { from, points: points.slice(1) } }, tables: { ...book.tables } };
  assert.doesNotMatch(JSON.stringify(changeBetween(later, book)), /columns/);
});

test('a mark reaches a linked set, also on a row that gives it no point', () => {
  const marked = { from, points: points.map((point) => ({ ...point, outlier: point.row > 1 })) };
  const others = { linked: { from, points: points.slice(0, 2) }, apart: { from: { ...from, link: 'm' }, points } };
  const changed = sharedMarks({ from, points }, marked, others, 4);
  assert.deepEqual(Object.keys(changed), ['linked']);
  assert.deepEqual(changed.linked.points.map(({ outlier }) => !!outlier), [false, true]);
  assert.deepEqual(changed.linked.from?.outliers, [3]);
  assert.equal(sharedMarks(marked, { from, points }, changed, 4).linked.from?.outliers, undefined);
});

test('points that come back from a class find their rows', () => {
  /** @param {number[]} xs */
  const rowsOf = (...xs) => {
    const theirs = { from: { x: 'p', y: 'r^2' }, points: xs.map((x) => ({ x, y: x })) };
    const { data, tables } = withOwnTables({ ...book, data: { d: theirs }, tables: undefined }, book);
    assert.equal(tables?.[data.d.from?.table ?? ''], table);
    return data.d.points.map(({ row }) => row);
  };
  assert.deepEqual(rowsOf(1, 9, 3), [1, 2, 3]);
  assert.deepEqual(rowsOf(2, 3, 9), [2, 3, undefined]);
});

test('a table that is too large keeps the columns in use, and what else fits', () => {
  /** @param {number} most */
  const within = (most) =>
    fitted(book.data, book.tables, (_, tables) => Object.values(tables)[0].columns.length <= most);
  assert.deepEqual([5, 4, 3, 2].map((most) => within(most).lost), [[], ['flag'], ['q', 'flag'], []]);
  const { sets, tables } = within(3);
  assert.deepEqual(tables[sets.d.from?.table ?? ''].columns.map(({ name }) => name), ['who', 'p', 'r']);
});
