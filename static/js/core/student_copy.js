// A student's copy of the notebook. It takes on the teacher's changes wherever the student has made none.
/** @import {Cell, Data, Notebook} from '../types.js' */
import { cached } from './changes.js';
import { dataKeys } from './document.js';
import { fields } from './fields.js';
import { withKeys } from './steps.js';

const lineFields = ['my_line', 'my_boundary'];
/** These are each student's own, and setting one does not stop a cell from following the teacher. */
const personalFields = fields.personal;
/** How many fingerprints are kept. Undo cannot reach further back than a few hundred of the teacher's edits. */
const mostSeen = 3000;

/** @param {string} text FNV-1a, twice over with different primes. */
export function hash(text) {
  let [a, b] = [0x811c9dc5, 0x811c9dc5];
  for (let i = 0; i < text.length; i++) {
    a = Math.imul(a ^ text.charCodeAt(i), 0x01000193);
    b = Math.imul(b ^ text.charCodeAt(i), 0x5bd1e995);
  }
  return `${(a >>> 0).toString(36)}.${(b >>> 0).toString(36)}`;
}

/** @type {(part: Cell | Data) => string} That of a cell leaves out its personal fields. */
const fingerprint = cached((part) =>
  hash(JSON.stringify(Object.entries(part).filter(([name]) => !personalFields.includes(name)))));

/**
 * @param {Record<string, any>} holder
 * @param {string} field
 */
const fieldPrint = (holder, field) => hash(JSON.stringify([holder.id, field, holder[field]]));

export class StudentCopy {
  /**
   * @param {string[]} seen Fingerprints of all that has come from the teacher. Anything else is the student's work.
   * @param {() => string} newId
   */
  constructor(seen, newId) {
    this.newId = newId;
    this.seen = new Set(seen);
  }

  /**
   * Whether the student has changed a cell or its points.
   * @param {Cell} cell
   * @param {Notebook} book
   */
  isOwn(cell, book) {
    return [cell, ...dataKeys(cell).map((key) => book.data[key])].some((part) => !this.seen.has(fingerprint(part)));
  }

  /**
   * Returns the personal fields that the student has set.
   * @param {Record<string, any>} cell
   */
  personal(cell) {
    const set = personalFields.filter((field) => cell[field] !== undefined && !this.seen.has(fieldPrint(cell, field)));
    return Object.fromEntries(set.map((field) => [field, cell[field]]));
  }

  /**
   * Learns which parts of a notebook came from the teacher, now that it is written in a newer format.
   * @param {Notebook} old
   * @param {Notebook} upgraded
   */
  carryOver(old, upgraded) {
    for (const cell of upgraded.cells) {
      const before = old.cells.find(({ id }) => id === cell.id);
      if (!before) continue;
      const parts = this.isOwn(before, old) ? [] : [cell, ...dataKeys(cell).map((key) => upgraded.data[key])];
      const fields = personalFields.filter((field) => field in cell && !(field in this.personal(before)));
      for (const print of [...parts.map(fingerprint), ...fields.map((field) => fieldPrint(cell, field))]) {
        this.seen.add(print);
      }
    }
  }

  /** @param {Notebook} theirs */
  #note(theirs) {
    const prints = [fieldPrint(theirs, 'title'), ...[...theirs.cells, ...Object.values(theirs.data)].map(fingerprint)];
    for (const cell of theirs.cells) {
      prints.push(...personalFields.filter((field) => field in cell).map((field) => fieldPrint(cell, field)));
    }
    for (const print of prints) this.seen.delete(print); // so that they count as the newest
    this.seen = new Set([...this.seen, ...prints].slice(-mostSeen));
  }

  /**
   * Returns the student's notebook with the teacher's changes.
   * @param {Notebook} mine
   * @param {Notebook} theirs
   * @param {(mine: Cell, theirs: Cell, own: boolean) => boolean} mustYield Whether the work moves to a new cell.
   * @returns {Notebook}
   */
  merge(mine, theirs, mustYield) {
    this.#note(theirs);
    const data = { ...mine.data };
    /** @type {Map<string, string>} New keys for the student's points, where the teacher's have the old one. */
    const moved = new Map();
    for (const [key, points] of Object.entries(theirs.data)) {
      if (Object.hasOwn(mine.data, key) && fingerprint(mine.data[key]) === fingerprint(points)) continue;
      if (Object.hasOwn(mine.data, key)) moved.set(key, this.newId());
      if (moved.has(key)) data[moved.get(key) ?? ''] = mine.data[key];
      data[key] = points;
    }
    /** @param {Cell} cell */
    const kept = (cell) => withKeys(cell, (key) => moved.get(key) ?? key);
    const cells = theirs.cells.flatMap((cell) => {
      const old = mine.cells.find(({ id }) => id === cell.id);
      if (!old) return [cell];
      const taken = { ...cell, ...this.personal(old) };
      const own = this.isOwn(old, mine);
      const drew = lineFields.some((field) => field in this.personal(old));
      if ((own || drew) && mustYield(old, cell, own)) {
        return [old.activity && old.activity === cell.activity ? taken : cell, ownVersion(kept(old), this.newId())];
      }
      if (own) return [kept(old)];
      return [JSON.stringify(taken) === JSON.stringify(old) ? old : taken];
    });
    mine.cells.forEach((cell, i) => {
      const isWork = this.isOwn(cell, mine) || Object.keys(this.personal(cell)).some((field) => !fields.noUndo.includes(field));
      if (!isWork || cells.some(({ id }) => id === cell.id)) return;
      const afterNeighbour = cells.findIndex(({ id }) => id === mine.cells[i - 1]?.id) + 1;
      cells.splice(afterNeighbour || i, 0, kept(cell));
    });
    const title = !mine.title || this.seen.has(fieldPrint(mine, 'title')) ? theirs.title : mine.title;
    return { ...mine, title, cells, data };
  }
}

/**
 * @param {Cell} cell
 * @param {string} id
 */
function ownVersion(cell, id) {
  const title = cell.title ? `${[...cell.title].slice(0, 150).join('')} (my version)` : 'My version';
  return { ...cell, id, title, activity: undefined };
}
