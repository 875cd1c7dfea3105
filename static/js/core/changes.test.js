import assert from 'node:assert/strict';
import { test } from 'node:test';
import { changeBetween, withChange, reusing } from './changes.js';
import { seeded } from './testing.js';

const { below } = seeded(1);
const key = () => ['a', 'b', 'constructor', '__proto__'][below(4)];
const any = (depth) => [
  () => below(3), () => null, () => Array.from({ length: below(5) }, () => any(depth - 1)),
  () => ({ [key()]: any(depth - 1), [key()]: any(depth - 1) }),
][below(depth ? 4 : 2)]();

function edit(value) {
  if (!value || typeof value !== 'object' || !below(6)) return any(2);
  if (!Array.isArray(value)) return { ...value, [key()]: below(3) ? edit(Object.values(value)[0]) : undefined };
  const at = below(value.length + 1);
  return value.toSpliced(at, below(3), ...[value[0] ?? 0, edit(value[at])].slice(below(3)));
}

const sent = (value) => JSON.parse(JSON.stringify(value));

test('any value comes back from its change, and from reusing another', () => {
  for (let i = 0; i < 3000; i++) {
    const from = any(3);
    const to = edit(from);
    assert.deepEqual(sent(withChange(sent(from), sent(changeBetween(from, to)))), sent(to));
    assert.deepEqual(sent(reusing(from, sent(to))), sent(to));
  }
});

test('a change holds only the moved point, and the others stay shared', () => {
  const points = [{ x: 1 }, { x: 2 }, { x: 3 }];
  const moved = points.with(1, { x: 5 });
  assert.deepEqual(changeBetween(points, moved), { head: 1, middle: [{ x: 5 }], tail: 1 });
  assert.deepEqual(reusing(points, sent(moved)).map((point, i) => point === points[i]), [true, false, true]);
});
