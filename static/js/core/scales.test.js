import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { coordinate, hoursIn, yearIn } from './scales.js';
import { seeded } from './testing.js';

test('dates and times are written as the server writes them', () => {
  const cases = fs.readFileSync(new URL('../../../models/notation/testdata/typed.json', import.meta.url), 'utf8');
  for (const { scale, value, text } of JSON.parse(cases)) {
    assert.equal(coordinate({ [`x_${scale}`]: true }, 'x', value), text);
  }
});

test('what is written reads back to the same second', () => {
  const random = seeded(5);
  for (let i = 0; i < 2000; i++) {
    const [year, hours] = [1000 + 8000 * random(), 200 * random() - 100];
    assert.ok(Math.abs(yearIn(coordinate({ x_date: true }, 'x', year)) - year) * 365 * 86400 < 0.501);
    assert.ok(Math.abs(hoursIn(coordinate({ y_time: true }, 'y', hours)) - hours) * 3600 < 0.501);
  }
});

test('a month by name stands for its first day', () => {
  assert.ok(Math.abs(yearIn('mar 2021') - (2021 + 59 / 365)) < 1e-9);
});

test('a date that does not exist, or could mean two, is not read', () => {
  for (const text of ['2021-02-29', '2021-13-01', '3/4/2021', '2021-03-14 24:00']) assert.equal(yearIn(text), NaN);
});
