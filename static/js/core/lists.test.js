import assert from 'node:assert/strict';
import { test } from 'node:test';
import { changed, changedCell, follow, overwritesEdits, rebase } from './lists.js';
import { frozen, seeded } from './testing.js';

test('a path leads to the item that it was drawn for, or nowhere, whatever was edited meanwhile', () => {
  const random = seeded(3);
  for (let walk = 0; walk < 500; walk++) {
    // The points look alike, so only the names kept beside them tell which is which.
    const then = frozen({ data: { points: Array.from({ length: 6 }, () => ({ x: 0 })) } });
    let [now, names] = [then, [0, 1, 2, 3, 4, 5]];
    for (let edits = random.below(8); edits > 0; edits--) {
      const [kind, at] = [names.length ? random.pick(['move', 'erase', 'add']) : 'add', random.below(names.length)];
      if (kind === 'move') now = changed(now, `data.points.${at}.x`, 1 + edits);
      if (kind === 'erase') [now, names] = [changed(now, `data.points.${at}`, null), names.toSpliced(at, 1)];
      if (kind === 'add') [now, names] = [changed(now, `data.points.${names.length}`, { x: -1 }), [...names, 'new']];
    }
    for (let drawn = 0; drawn < 6; drawn++) {
      const at = names.indexOf(drawn);
      const want = at < 0 ? null : { [`data.points.${at}.x`]: 9 };
      assert.deepEqual(rebase(then, { [`data.points.${drawn}.x`]: 9 }, now), want);
    }
  }
});

test('items are followed through the copies that the server returns', () => {
  const points = [{ x: 1, y: 2 }, { x: 3, y: 4 }];
  assert.equal(follow(points, 1, [{ y: 2, x: 1 }, { y: 4, x: 3 }]), 1);
  assert.equal(follow(points, 1, [{ x: 1, y: 2 }, { x: 3, y: 5 }]), -1);
  const fits = [{ model: 'ols', style: 1 }, { model: 'ridge', style: 2 }];
  assert.equal(follow(fits, 1, [{ model: 'ridge', style: 2, params: { lambda: 3 } }]), 0);
});

test('a position, an addition or a whole list is refused once its list has changed', () => {
  const then = frozen({ cell: { choices: ['a', 'b', 'c'] } });
  const now = changed(then, 'cell.choices.0', null);
  for (const changes of [{ 'cell.correct': 2 }, { 'cell.choices.3': '' }]) {
    assert.deepEqual([rebase(then, changes, then), rebase(then, changes, now)], [changes, null]);
  }
  assert.deepEqual([then, now].map((state) => overwritesEdits(then, { 'cell.choices': [] }, state)), [false, true]);
});

test('"data" is the points in focus, but the view is that of the cell', () => {
  const cell = { data: 'home', focus: 2, fits: [{ model: 'ols' }, { model: 'ols', data: 'own' }] };
  const state = frozen({ cell, sets: { home: { points: [] }, own: { points: [] } } });
  const { sets } = changedCell(changedCell(state, 'data.points.0', { x: 1 }), 'data.view', { x: [0, 1] });
  assert.deepEqual(sets, { home: { points: [], view: { x: [0, 1] } }, own: { points: [{ x: 1 }] } });
});
