import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deletionCookies, pack, plan, standing, unpack } from './spares.js';
import { seeded } from './testing.js';

const knowing = (spares, more) =>
  ({ store: 'here', spares: new Map(Object.entries(spares)), refused: new Map(), reached: true, ...more });

test('only a spare of this very revision counts', () => {
  const mine = { id: 'a', revision: 5, stores: ['here'] };
  for (const [want, summary, known] of [
    ['spared', mine, knowing({ a: 5 })],
    ['waiting', mine, knowing({ a: 4 })],
    ['waiting', mine, knowing({ a: 0 })],
    ['overtaken', mine, knowing({ a: 6 })],
    ['unreached', mine, knowing({ a: 4 }, { reached: false })],
    ['refused', mine, knowing({ a: 4 }, { refused: new Map([['a', 5]]) })],
    ['off', mine, knowing({}, { store: '' })],
    ['foreign', { ...mine, stores: ['there'] }, knowing({})],
    ['foreign', { id: 'a', revision: 5 }, knowing({})],
    ['waiting', { id: 'a', revision: 5 }, knowing({ a: 4 })],
  ]) assert.equal(standing(summary, known), want);
});

test('from any state, following the plan loses, revives and leaks nothing, and comes to an end', () => {
  const { below } = seeded(22);
  const ids = ['a', 'b', 'c', 'd', 'e'];
  for (let trial = 0; trial < 2000; trial++) {
    const deletions = ids.filter(() => !below(4)).map((id) => ({ id, at: 0, stores: [] }));
    const isDeleted = (id) => deletions.some((deletion) => deletion.id === id);
    const before = ids.filter((id) => !isDeleted(id) && below(3))
      .map((id) => ({ id, revision: 1 + below(3), stores: [undefined, [], ['here'], ['there']][below(4)] }));
    const listed = Object.fromEntries(ids.filter(() => below(2)).map((id) => [id, below(4)]));

    let stored = before;
    const known = knowing(listed);
    const follow = () => {
      const { allow, remove, fetch, send } = plan(stored, deletions, known);
      stored = stored.map((one) => (allow.includes(one.id) ? { ...one, stores: ['here'] } : one))
        .concat(fetch.map(({ id, as }) => ({ id: as, from: id, revision: known.spares.get(id), stores: ['here'] })));
      for (const id of remove) known.spares.delete(id);
      for (const { id, revision } of send) known.spares.set(id, revision);
      return allow.length + remove.length + fetch.length + send.length;
    };
    follow();
    follow(); // a copy that has come back gets a spare of its own
    assert.equal(follow(), 0);

    for (const id of ids) {
      const mine = before.find((one) => one.id === id);
      const revisions = stored.filter((one) => (one.from ?? one.id) === id).map(({ revision }) => revision);
      const theirs = isDeleted(id) ? 0 : listed[id] ?? 0;
      assert.deepEqual(revisions, [mine?.revision, theirs > (mine?.revision ?? 0) && theirs].filter(Boolean));
      if (isDeleted(id) || !(id in listed || mine?.stores?.includes('here'))) assert.ok(!known.spares.has(id));
      else assert.equal(known.spares.get(id), Math.max(theirs, mine?.revision ?? 0));
    }
  }
});

test('a revision that found no room is not offered again, but the next one is', () => {
  const known = knowing({}, { refused: new Map([['a', 5]]) });
  const sent = (revision) => plan([{ id: 'a', revision, stores: ['here'] }], [], known).send.length;
  assert.deepEqual([sent(5), sent(6)], [0, 1]);
});

test('a store hears of its own latest deletions, in a cookie that browsers accept', () => {
  const many = Array.from({ length: 500 }, (_, at) => ({ id: String(at).padStart(8, 'x'), at, stores: ['one'] }));
  const cookies = Object.fromEntries(deletionCookies([...many, { id: 'both', at: 1000, stores: ['one', 'two'] }]));
  assert.equal(cookies.two, 'both');
  assert.ok(cookies.one.startsWith('both.xxxxx499.') && cookies.one.length < 4000);
});

const book = (title) => ({ title, cells: [{ id: 'a', text: title.repeat(100) }], data: {} });
const travel = async (stored, room) => unpack(JSON.parse(await pack(stored, room).text()));

test('a spare comes back whole, or without its oldest steps if room is short', async () => {
  const summary = { id: 'a', revision: 1, stores: ['here'] };
  const content = { notebook: book('e'), past: [...'abcd'].map(book), extras: { starts: [book('s')], overlong: [] } };
  const stored = { ...summary, ...content };
  assert.deepEqual(await travel(stored, Infinity), { summary, content });
  const short = await travel(stored, pack(stored, Infinity).size - 1);
  assert.deepEqual(short.content, { ...content, past: [book('c'), book('d')] });
  assert.deepEqual((await travel(stored, 0)).content.notebook, book('e'));
});

test('a record comes back', async () => {
  const summary = { id: 'a', revision: 1, record: { kind: 'class', name: 'abc', value: { key: 'secret' } } };
  assert.deepEqual(await travel(summary, Infinity), { summary });
});

test('the extras of release 32854b7 are read under their old name', () => {
  const aside = { starts: [null], overlong: [{ text: 'long' }] };
  const { content } = unpack({ summary: {}, notebook: book('a'), steps: [], aside });
  assert.deepEqual(content.extras, { starts: [book('a')], overlong: [{ text: 'long' }] });
});
