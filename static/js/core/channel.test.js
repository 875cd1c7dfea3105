import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Channel } from './channel.js';
import { completed, piecesOf } from './memo.js';
import { Pace } from './pace.js';
import { seeded } from './testing.js';

/** Makes a channel whose server answers, in a clock of the test's own, after the time that `delay` gives. */
function connect(t, delay, timing = 'app;dur=5') {
  const line = { now: 0, value: 0, live: false, shown: [], sent: 0, inFlight: 0, most: 0, failed: 0 };
  t.mock.timers.enable({ apis: ['setTimeout'] });
  t.mock.method(performance, 'now', () => line.now);
  const post = ({ screen }, { signal, onHeaders }) => new Promise((resolve, reject) => {
    line.sent++;
    line.most = Math.max(line.most, ++line.inFlight);
    signal.onabort = () => line.inFlight--;
    setTimeout(() => {
      if (signal.aborted || line.refuses) return reject(new Error('refused'));
      onHeaders(new Headers({ 'Server-Timing': timing }));
      resolve(`${screen.value}`);
    }, delay());
  });
  const cell = {};
  line.channel = new Channel(post, {
    want: () => ({ cell, sets: {}, screen: { value: line.value, live: line.live } }),
    show: (html, _, stale) => line.shown.push({ value: Number(html), stale, wanted: line.value }),
    fail: () => line.failed++,
    waiting() {},
  });
  line.wait = async (time) => {
    for (const end = line.now + time; line.now < end;) {
      line.now += 8;
      t.mock.timers.tick(8);
      await new Promise(globalThis.setImmediate);
    }
  };
  line.drag = async (frames) => {
    for (line.live = true; frames > 0; frames--) {
      line.value++;
      line.channel.poke();
      await line.wait(16);
    }
  };
  t.after(() => line.channel.cancel());
  return line;
}

test('whatever the delays, no answer follows a newer one, and the last value is shown', async (t) => {
  const random = seeded(4);
  const line = connect(t, () => random.pick([50, 90, 120, 200, 400, 1500]));
  for (let round = 0; round < 30; round++) {
    await line.drag(random.below(40));
    [line.live, line.value] = [false, line.value + 1];
    line.channel.poke();
    await line.wait(3200);
    assert.deepEqual(line.shown.at(-1), { value: line.value, stale: false, wanted: line.value });
  }
  line.shown.forEach(({ value, stale, wanted }, i) => {
    assert.ok(i === 0 || value > line.shown[i - 1].value);
    assert.equal(stale, value !== wanted);
  });
  assert.equal(line.most, 4);
});

test('a drag hides the network\'s wait', async (t) => {
  const line = connect(t, () => 100);
  await line.drag(125);
  assert.ok(line.shown.length > 2 * 20, `${line.shown.length} answers, where one at a time gives 20`);
});

test('a drag does not crowd a server that is itself slow', async (t) => {
  const line = connect(t, () => 100, 'app;dur=95');
  await line.drag(60);
  assert.equal(line.most, 1);
});

test('a refused request is sent again only when that is asked for', async (t) => {
  const line = Object.assign(connect(t, () => 10), { refuses: true });
  for (const ask of ['poke', 'poke', 'repeat']) {
    line.channel[ask]();
    await line.wait(50);
  }
  assert.deepEqual([line.sent, line.failed, line.shown], [2, 2, []]);
});

test('a server that says it is busy gets one request at a time, for a while', (t) => {
  const [pace, clock] = [new Pace(), t.mock.method(performance, 'now', () => 0)];
  pace.note(100, 'app;dur=5, busy');
  assert.equal(pace.gap(1), Infinity);
  clock.mock.mockImplementation(() => 4000);
  assert.ok(pace.gap(1) < 100);
});

test('the pieces that an answer leaves out are put back', () => {
  const answer = (...parts) => `${parts.join('<!--piece-->')}<!--memo {}-->`;
  const first = completed(answer(' <i>1</i>', '<b>2</b>7'), null);
  assert.deepEqual(first, { html: ' <i>1</i><!--piece--><b>2</b>7', memo: { text: '{}', pieces: [' <i>1</i>', '<b>2</b>7'] } });
  const second = completed(answer('1', '<u>3</u>', '0'), first.memo);
  assert.equal(piecesOf(second.html).join(''), '<b>2</b>7<u>3</u> <i>1</i>');
  assert.deepEqual(second.memo.pieces, ['<b>2</b>7', '<u>3</u>', ' <i>1</i>']);
});
