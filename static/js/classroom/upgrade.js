// Brings what earlier releases stored about rooms up to date. It runs before any notebook is opened.
import { StudentCopy } from '../core/student_copy.js';
import { attach } from './keys.js';
import { randomId } from '../page/page.js';
import { keep, recall } from '../keeping/local.js';
import { format } from '../keeping/autosave.js';
import * as storage from '../keeping/storage.js';
import { isCurrent, upgrade } from '../core/upgrade.js';

/** @param {string} name Of a preference: "class." and a notebook's id, or "seat." and a code. */
export async function bringUpToDate(name) {
  const held = recall(name);
  const notebookId = held.notebook ?? name.slice('class.'.length);
  if (held.role === 'teacher') {
    await attach(held, notebookId);
    keep(`revision.${held.code}.${notebookId}`, held.revision ?? null);
    return keep(name, null);
  }
  // A cell that the student never changed must not look changed in the new format.
  const [stored, copy] = [await storage.read(notebookId), new StudentCopy(held.seen ?? [], randomId)];
  if (stored && !isCurrent(stored, format)) {
    const upgraded = await upgrade(stored, format);
    const steps = upgraded.past.length === stored.past.length ? stored.past : []; // none was dropped
    steps.forEach((step, i) => copy.carryOver(step, upgraded.past[i]));
    copy.carryOver(stored.notebook, upgraded.notebook);
  }
  keep(name, { ...held, seen: [...copy.seen], version: format.version });
}
