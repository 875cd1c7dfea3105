// Sends a student's answers, and says how far they have got. What is unsent outlasts a reload.
/** @import {Answers, Change, Work} from '../core/answers.js' */
/** @import {Connection} from './connection.js' */
import { messageOf } from '../core/answers.js';
import { views } from '../page/views.js';
import { latest, pause } from './connection.js';
import { complain } from '../page/page.js';
import { keep, recall } from '../keeping/local.js';

/** Sending again would not help after these. */
const refusals = ['class_refused', 'invalid', 'too_large', 'seat_removed'];

/**
 * @param {Change} change
 * @param {Work} stored
 */
function receipt({ vote, line }, { late }) {
  if (vote === null || line === null) return '✓ Taken back';
  return vote && late ? '✓ The teacher has it, as a late answer' : '✓ The teacher has it';
}

export class Outbox {
  status = '';
  #timer = 0;
  #otherTabs;

  /**
   * @param {Connection} connection
   * @param {string} name Where unsent answers are stored. Each tab writes only the cells that it changed.
   * @param {Answers} answers
   * @param {(refused?: string) => void} changed Hears of a new status, and of the cell whose answer was refused.
   */
  constructor(connection, name, answers, changed) {
    this.connection = connection;
    this.name = name;
    this.answers = answers;
    this.changed = changed;
    this.#otherTabs = new BroadcastChannel(`marginalia.${name}`);
    connection.signal.addEventListener('abort', () => this.#otherTabs.close());
  }

  /**
   * Takes in the replies that this seat's other tabs get, since an open stream does not tell of them.
   * @param {() => void} heard
   */
  hearOtherTabs(heard) {
    this.#otherTabs.onmessage = ({ data: [id, stored] }) => {
      this.answers.store(id, stored, performance.now());
      heard();
    };
  }

  /** Takes over what this seat's earlier pages and other tabs left unsent. */
  load() {
    const stored = recall(this.name);
    if (stored && !this.answers.unsent.size) this.answers.unsent = new Map(stored);
  }

  /** @param {string} id */
  save(id) {
    const change = this.answers.unsent.get(id);
    const all = new Map(recall(this.name));
    if (change) all.set(id, change);
    else all.delete(id);
    keep(this.name, all.size ? [...all] : null);
    if (change) this.send();
  }

  /**
   * @param {string} status
   * @param {string} [refused]
   */
  #say(status, refused) {
    this.status = status;
    this.changed(refused);
    clearTimeout(this.#timer);
    if (status.startsWith('✓')) this.#timer = setTimeout(() => this.#say(''), 4000);
  }

  /** @type {() => Promise<void>} */
  send = latest(async () => {
    for (const [id, change] of [...this.answers.unsent]) {
      if (!views.get(id)?.live) await this.#sendOne(id, change);
    }
    if (this.answers.unsent.size && !this.connection.signal.aborted) this.send();
  }, 200);

  /**
   * @param {string} id
   * @param {Change} change
   */
  async #sendOne(id, change) {
    this.#say('Sending…');
    try {
      const stored = await this.connection.post('work', { cell: id, ...messageOf(change) });
      this.answers.store(id, stored, performance.now());
      this.#otherTabs.postMessage([id, stored]);
      this.answers.answered(id, change);
      this.#say(this.answers.unsent.size ? 'Sending…' : receipt(change, stored));
    } catch (error) {
      if (this.connection.signal.aborted) return;
      if (!refusals.includes(/** @type {any} */ (error).code)) return void (await pause(2000));
      this.answers.answered(id, change);
      this.#say('Not counted', id);
      complain(error);
    }
  }
}
