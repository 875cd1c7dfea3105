// Keeps the teacher's notebook and the room's the same: sends this page's edits, and takes on another device's.
/** @import {Notebook} from '../types.js' */
/** @import {Opening, Teacher} from './teacher.js' */
import { latest, page } from './connection.js';
import { commit, notebook } from '../core/document.js';
import { withOwnTables, withoutTables } from '../core/tables.js';
import { keep, recall } from '../keeping/local.js';
import { handout } from '../core/steps.js';
import { views } from '../page/views.js';

/** A drag goes to the room eight times a second. */
const sendingGap = 125;

/** The room keeps the teacher's notebook, and one without the teacher's work for the students. */
export const bothCopies = (book = notebook) =>
  ({ notebook: withoutTables(book), handout: withoutTables(handout(book)) });

const countItems = () => notebook.cells.reduce((sum, cell) => sum + ((cell.choices ?? cell.tasks)?.length ?? 0), 0);

export class Publisher {
  /** @type {Notebook | null} What the room has, if that came from here and no drag has followed it. */
  #published = null;
  /** @type {Notebook | null} */
  #dragged = null;
  /** @type {Notebook[]} The notebook after each removal of a choice or task. Were one skipped, the room would take a
   *   removal and a later addition for one rewording. */
  #afterRemovals = [];
  #items = countItems();
  #unstoredRevision = 0;

  /**
   * @param {Teacher} teacher
   * @param {Opening} opening
   * @param {boolean} upToDate Whether the open notebook is known to be the room's latest.
   */
  constructor(teacher, opening, upToDate) {
    this.teacher = teacher;
    // A notebook that has been worked on since its room ended stays as it is.
    if (upToDate || (teacher.ended && !this.#revision)) this.#revision = opening.revision;
    this.#catchUp(opening);
    this.#publish();
  }

  /** The revision of the room's notebook that the open one has caught up with. Tabs share it, where storage allows. */
  get #revision() {
    return recall(`revision.${this.teacher.code}.${this.teacher.notebookId}`) ?? this.#unstoredRevision;
  }

  set #revision(revision) {
    keep(`revision.${this.teacher.code}.${this.teacher.notebookId}`, (this.#unstoredRevision = revision));
  }

  /** @param {number} revision A store that was restored from a backup may count from lower down. */
  #isBehind = (revision) => (this.teacher.ended ? revision > this.#revision : revision !== this.#revision);

  /** @param {boolean} here Another tab publishes its own edits. */
  edited(here) {
    if (!here) this.#published = notebook;
    else if (countItems() < this.#items) this.#afterRemovals.push(notebook);
    this.#items = countItems();
    this.#publish();
  }

  /** @param {{author: string, revision: number}} room */
  heard({ author, revision }) {
    if (author === page) this.#revision = revision;
    else this.#fetch();
  }

  /** @type {() => Promise<void>} */
  #publish = latest(async () => {
    const { connection, ended } = this.teacher;
    if (ended) return undefined;
    for (const step of this.#afterRemovals.splice(0)) {
      if (step !== notebook) await connection.post('notebook', bothCopies(step));
    }
    if (notebook === this.#published || this.#afterRemovals.length) return undefined;
    const held = [...views.values()].find((view) => view.live);
    if (!held) {
      const sent = (this.#published = notebook);
      await connection.post('notebook', bothCopies(sent));
      if (this.#published === sent) return undefined;
      // Another device's edit was taken on meanwhile, and this post may have overwritten it.
      this.#published = null;
      return this.#publish();
    }
    this.#publish(); // again and again, until the drag ends
    if (notebook === this.#dragged) return undefined;
    [this.#published, this.#dragged] = [null, notebook];
    return connection.post('drag', { cell: held.cell, data: held.state.sets });
  }, sendingGap);

  #fetch = latest(async () => {
    if (this.#isBehind(this.teacher.parts.room.revision)) this.#catchUp(await this.teacher.connection.post('open'));
  });

  /**
   * Takes on what the teacher did on another device. Undo brings back what was here.
   * @param {Opening} opening
   */
  #catchUp(opening) {
    if (this.teacher.parts.room?.author === page) return; // this page has published since
    if (this.#isBehind(opening.revision) && opening.author !== page) {
      commit(withOwnTables(opening.notebook, notebook));
      [this.#published, this.#afterRemovals, this.#items] = [notebook, [], countItems()];
    }
    this.#revision = opening.revision;
  }
}
