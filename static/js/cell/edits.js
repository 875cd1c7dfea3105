// The changes to a cell that the server makes. They wait their turn, and Undo takes back one that is still waiting.
/** @import {CellView} from './cell_view.js' */
/** @import {Cell, Notebook, Sets, Tables} from '../types.js' */
/** @import {Manner} from '../core/document.js' */
import { forServer, patience } from '../core/channel.js';
import { isAllowed, isLastStep, keyOf, past, sameState, undo, withCell } from '../core/document.js';
import { fitted, lostText } from '../core/fitting.js';
import { parted } from '../core/linked.js';
import { complain, randomId, toast } from '../page/page.js';
import { postForJSON } from '../page/server.js';

/** @typedef {Manner & {afterwards?: () => void, refused?: (mistake: Mistake) => void}} EditManner */
/** @typedef {{message: string, from: number, to: number}} Mistake One in a typed text, at some of its characters. */

/** The edits that choose from a table, and so carry it. Other cells with the same points keep their own choice. */
const choosing = ['choose', 'formula', 'remove_formula'];
/** These carry it too. */
const needTable = [...choosing, 'revert', 'put_back', 'generate'];

/**
 * Returns what an edit needs of a cell. A choice of one column leaves the unused ones behind, which may be many MB.
 * @param {CellView['state']} state
 * @param {{action: string, name?: string, to?: any}} edit
 */
function neededFor(state, { action, name, to }) {
  if (action !== 'choose' || name === 'inputs') return forServer(state, needTable.includes(action) ? 'whole' : 'none');
  const names = Object.values(state.tables ?? {}).map((table) => table.named_by);
  return forServer(state, 'used', [to?.column ?? to, ...names]);
}

/**
 * @typedef {object} Waiting
 * @property {object} edit
 * @property {EditManner} manner
 * @property {() => boolean} applies
 * @property {Notebook | undefined} follows The step of the history that it comes after.
 * @property {boolean} [withdrawn]
 */

export class Edits {
  /** @type {Waiting[]} */
  #queue = [];
  /** Whether the server is slow to make the next change. */
  slow = false;

  /**
   * @param {CellView} view
   * @param {() => boolean} isOpen Whether the cell is still on the page.
   * @param {() => void} changed Hears when the waiting begins, grows long and ends.
   */
  constructor(view, isOpen, changed) {
    this.view = view;
    this.isOpen = isOpen;
    this.changed = changed;
  }

  get idle() {
    return !this.#queue.length;
  }

  /**
   * Of several waiting from one gesture, only the last is sent.
   * @param {object} edit
   * @param {EditManner} manner
   * @param {() => boolean} applies
   */
  async add(edit, manner, applies) {
    const queue = this.#queue;
    if (queue.length > 1 && manner.gesture && queue.at(-1)?.manner.gesture === manner.gesture) queue.pop();
    if (queue.push({ edit, manner, applies, follows: past.at(-1) }) > 1) return;
    this.changed();
    while (queue.length && this.isOpen()) {
      const [next] = queue;
      if (next.withdrawn || !next.applies() || await this.#send(next)) queue.shift();
    }
    this.changed();
  }

  /**
   * Returns false if the cell changed meanwhile, so that the edit must be applied to what is there now.
   * @param {Waiting} waiting
   */
  async #send(waiting) {
    const { view } = this;
    const { state } = view;
    const timer = setTimeout(() => this.#setSlow(true), patience);
    try {
      const { tables: brought, ...edit } = /** @type {{action: string, tables?: Tables}} */ (waiting.edit);
      const request = { ...neededFor(state, edit), edit: { ...edit, key: randomId() } };
      /** @type {{cell: Cell, data: Sets, tables?: Tables, message?: string, mistake?: Mistake}} */
      const edited = await postForJSON('ui/edit', request, { patient: true });
      if (waiting.withdrawn || !sameState(state, view.state)) return false;
      if (edited.mistake) {
        waiting.manner.refused?.(edited.mistake);
        return true;
      }
      const made = choosing.includes(edit.action)
        ? parted(edited.cell, edited.data, keyOf(state.cell) ?? '', randomId())
        : { cell: edited.cell, sets: edited.data };
      const { sets, tables, lost } =
        fitted(made.sets, brought ?? {}, (...parts) => isAllowed(withCell(made.cell, ...parts)));
      const message = `${edited.message ?? ''} ${lostText(lost)}`.trim();
      if (!view.set({ cell: made.cell, sets, tables: { ...tables, ...edited.tables } }, waiting.manner)) view.redraw();
      else if (message) toast(message);
      for (const later of this.#queue) later.follows = past.at(-1);
      waiting.manner.afterwards?.();
    } catch (error) {
      complain(error);
      view.redraw();
    } finally {
      clearTimeout(timer);
      this.#setSlow(false);
    }
    return true;
  }

  /** @param {boolean} slow */
  #setSlow(slow) {
    this.slow = slow;
    this.changed();
  }

  /** Takes back the reader's last change, if it is waiting here, and returns its manner. */
  withdraw() {
    const last = this.#queue.filter(({ withdrawn, manner }) => !withdrawn && !manner.quiet).at(-1);
    if (!last || last.follows !== past.at(-1)) return undefined;
    const { gesture } = last.manner;
    for (const waiting of this.#queue) {
      waiting.withdrawn ||= waiting === last || (!!gesture && waiting.manner.gesture === gesture);
    }
    this.view.redraw();
    return last.manner;
  }
}

/**
 * Undoes the reader's last change. Were one left waiting, the step before it would go, and its arrival would end Redo.
 * @param {Edits[]} cells
 */
export function undoAmong(cells) {
  for (const edits of cells) {
    const manner = edits.withdraw();
    if (!manner) continue;
    if (!isLastStep(manner.gesture)) return;
    break; // the gesture's earlier part is in the history already
  }
  undo();
}
