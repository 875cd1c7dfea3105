import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Answers, messageOf } from './answers.js';
import { StudentCopy } from './student_copy.js';
import { frozen, seeded } from './testing.js';

const bookOf = (cells, data = {}) => frozen({ format: 'marginalia', version: 3, title: 'A class', cells, data });

/** A phone without its page. */
class Phone {
  book = bookOf([]);
  past = [];
  #ids = 0;
  copy = new StudentCopy([], () => `own${++this.#ids}`);
  answers = new Answers(this.copy, {}, () => {});

  hear(theirs, asked) {
    this.heard = [theirs, asked];
    this.answers.learn(theirs, asked);
    this.book = frozen(this.answers.shownIn(this.copy.merge(this.book, theirs, () => false), this.book));
  }

  #take(book) {
    this.book = frozen(book);
    const objection = this.answers.edited(book.cells[0], book);
    this.hear(...this.heard);
    return objection;
  }

  edit(fields, data = this.book.data) {
    this.past.push(this.book);
    return this.#take({ ...this.book, cells: [{ ...this.book.cells[0], ...fields }], data });
  }

  undo = () => this.#take(this.past.pop());

  reload() {
    const [memory, unsent] = JSON.parse(JSON.stringify([this.answers.memory, [...this.answers.unsent]]));
    this.answers = Object.assign(new Answers(this.copy, memory, () => {}), { unsent: new Map(unsent) });
  }
}

test('a phone shows the vote that it sends, through edits, undo, reloads and outages', () => {
  for (let seed = 1; seed <= 200; seed++) {
    const [random, phone] = [seeded(seed), new Phone()];
    let [choices, serial, revealed, held] = [[0, 1, 2].map((id) => ({ id, text: `c${id}` })), 3, false, {}];
    let vote; // the id that the student means
    const offered = (id) => choices.find((choice) => choice.id === id);
    const tell = () => phone.hear(bookOf([{ id: 'q', type: 'question', choices: choices.map(({ text }) => text) }]),
      { q: { each: 1, revealed, ids: choices.map(({ id }) => id) } });
    tell();
    for (let step = 0; step < 40; step++) {
      const action = random.pick(['vote', 'vote', 'undo', 'reword', 'remove', 'add', 'reload']);
      const at = random.below(choices.length);
      if (action === 'vote' && !offered(vote)) {
        phone.edit({ chosen: at + 1, guess: choices[at].text });
        vote = choices[at].id;
      } else if (action === 'undo' && phone.past.length) {
        const objection = phone.undo();
        assert.equal(!!objection, revealed && !!offered(vote));
        if (offered(vote) && !revealed) vote = undefined;
      } else if (action === 'reload') {
        phone.reload();
        phone.answers.storeAll({ q: held }, step);
      }
      if (action === 'reword') choices[at].text = `c${serial++}`;
      if (action === 'remove' && choices.length > 1) choices = choices.filter((_, i) => i !== at);
      if (action === 'add') choices.splice(at, 0, { id: serial, text: `c${serial++}` });
      revealed ||= random() < 0.03;
      tell();
      const change = phone.answers.unsent.get('q');
      if (change && random() < 0.6) {
        const { guess, choice } = messageOf(change);
        phone.answers.store('q', (held = { guess, choice }), step);
        phone.answers.answered('q', change);
        assert.equal(held.choice, vote, `seed ${seed}`);
      }
      const [shown] = phone.book.cells;
      assert.equal(shown.guess, offered(vote)?.text, `seed ${seed}, step ${step}`);
      if (shown.guess) assert.equal(shown.choices[shown.chosen - 1], shown.guess);
    }
  }
});

test('a tap replaces only a tapped point, and asking for fewer takes none away', () => {
  const phone = new Phone();
  const ask = (each) => phone.hear(
    bookOf([{ id: 'f', type: 'regression', data: 'd', activity: 'data' }], { d: { points: [] } }),
    { f: { each, revealed: false, ids: null, takes: 'points' } });
  const points = () => phone.book.data[phone.book.cells[0].data].points;
  const add = (x, typed) => {
    if (typed) phone.answers.markTyped('f', { x, y: 0 });
    return phone.edit({}, { [phone.book.cells[0].data]: { points: [...points(), { x, y: 0 }] } });
  };
  const has = (...xs) => {
    assert.deepEqual(points().map(({ x }) => x), xs);
    assert.deepEqual(phone.answers.unsent.get('f').points, points());
  };
  ask(2);
  add(1, true);
  add(2);
  add(3);
  has(1, 3);
  ask(1);
  has(1, 3);
  add(4, true);
  has(1, 4);
  assert.match(add(5), /does not replace/);
  has(1, 4);
  add(6, true);
  has(4, 6);
});

test('a task is solved under its id, also in a copy that has the teacher’s older list', () => {
  const phone = new Phone();
  const set = (texts, ids) => phone.hear(
    bookOf([{ id: 'f', type: 'svm', data: 'd', tasks: texts.map((text) => ({ text })) }], { d: { points: [] } }),
    { f: { each: 1, revealed: false, ids } });
  set(['first', 'second'], [0, 1]);
  phone.edit({ title: 'Mine' });
  set(['second, reworded'], [1]);
  phone.answers.solve(phone.book.cells[0], [1]);
  assert.deepEqual(phone.answers.unsent.get('f'), { solved: [1] });
});

test('a stream replaces only what was acknowledged before it was asked for', () => {
  const { answers } = new Phone();
  const guesses = () => ['a', 'b', 'c'].map((id) => answers.given(id).vote.guess);
  const everywhere = (guess) => ({ a: { guess }, b: { guess }, c: { guess } });
  answers.store('a', { guess: 'earlier' }, 1);
  answers.store('b', { guess: 'later' }, 3);
  answers.storeAll(everywhere('streamed'), 2);
  assert.deepEqual(guesses(), ['streamed', 'later', 'streamed']);
  answers.storeAll(everywhere('from another tab'), 4);
  assert.deepEqual(guesses(), Array(3).fill('from another tab'));
});
