import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withNotesFollowing } from './notes.js';
import { seeded } from './testing.js';

test('a note stays with its point while others come and go, and goes with it', () => {
  const random = seeded(1);
  for (let round = 0; round < 50; round++) {
    let points = Array.from({ length: 12 }, (_, x) => ({ x, y: 0 }));
    const notes = [{ text: '3', point: 4 }, { text: '9', point: 10 }, { text: 'place', x: 1 }];
    /** @type {any} */
    let book = { cells: [{ id: 'a', data: 'd', notes }, { id: 'twin', data: 'd', notes }], data: { d: { points } } };
    for (let step = 0; step < 10; step++) {
      const at = Math.floor(random() * points.length);
      points = random() < 0.6 ? points.toSpliced(at, 1) : [...points, { x: 100 + step, y: 0 }];
      if (random() < 0.3) points = structuredClone(points);
      book = withNotesFollowing(book, { ...book, data: { d: { points } } });
      const left = [...points.filter(({ x }) => x === 3 || x === 9).map(({ x }) => [`${x}`, x]), ['place', undefined]];
      for (const cell of book.cells) {
        assert.deepEqual(cell.notes.map((/** @type {any} */ { text, point }) => [text, points[point - 1]?.x]), left);
      }
    }
  }
});
