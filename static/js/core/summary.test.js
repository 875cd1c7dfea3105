import assert from 'node:assert/strict';
import { test } from 'node:test';
import { byWork, describe, isCopyOf, outlineOf, progressOf } from './summary.js';

const notebook = {
  lesson: 'margins',
  cells: [{ id: 'q', type: 'question', guess: 'up', text: 'Why?' }, { id: 'r', type: 'question' },
    { id: 'f', type: 'svm', tasks: [{}, {}] }],
  data: { d: { points: [{}, {}, {}] } },
};
const summary = { id: 'a', title: 'Mine', updated: 0, outline: outlineOf({ notebook, past: [] }) };

test('progress counts guesses, and solved tasks that are still there', () => {
  assert.deepEqual(progressOf({ ...summary, solved: ['f.1', 'gone.0'] }), { done: 2, total: 4 });
});

test('a copy is known by its origin, or without one by its lesson', () => {
  assert.ok(isCopyOf(summary, 'lessons/margins'));
  assert.ok(!isCopyOf({ ...summary, origin: { address: 's/abc' } }, 'lessons/margins'));
});

test('a description gives first words only to tell namesakes apart, and a spare only if it is amiss', () => {
  assert.match(describe(summary, [summary], true, 'spared'),
    / · open now · Copy of a lesson · 1 of 4 done · 3 cells, 3 points$/);
  const namesake = { ...summary, outline: { ...summary.outline, opening: 'How?' } };
  assert.match(describe(summary, [summary, namesake], false, 'foreign'), /“Why\?…” · no spare on this server$/);
});

test('the copy with the most work comes first, though another is newer', () => {
  const copy = (id, answered, edits) => ({ id, outline: { worked: edits > 0, questions: 5, answered, edits, tasks: [] } });
  const copies = [copy('glanced', 0, 0), copy('poked', 0, 1), copy('played', 0, 30), copy('worked', 3, 8)];
  assert.deepEqual(byWork(copies).map(({ id }) => id), ['worked', 'played', 'poked']);
});
