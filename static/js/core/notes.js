// A note is tied to its point by number, so it must follow when points before that one come or go.
/** @import {Cell, Note, Notebook, Point} from '../types.js' */
import { keyOf } from './document.js';

/**
 * Returns the key of the points that a note counts in, as models/notebook/notes.go does.
 * @param {Cell} cell
 * @param {Note} note
 */
export function keyOfNote(cell, note) {
  return keyOf(cell, cell.fits?.find(({ style }) => !note.fit || style === note.fit) ?? { model: '' });
}

/**
 * Returns a note as it is once its points have changed, or nothing if its point has been erased.
 * @param {Note} note
 * @param {Point[]} before
 * @param {Point[]} after
 * @returns {Note[]}
 */
function followed(note, before, after) {
  const old = before[(note.point ?? 0) - 1];
  if (!old || before.length === after.length) return [note];
  // The server's edits return copies, which are known by their place.
  const same = after.indexOf(old);
  const found = same >= 0 || before.includes(after[0]) ? same : after.findIndex(({ x, y }) => x === old.x && y === old.y);
  if (found < 0) return after.length < before.length ? [] : [note];
  return [found + 1 === note.point ? note : { ...note, point: found + 1 }];
}

/**
 * Keeps each note with its point through an edit, in every cell that shares the points.
 * @param {Notebook} before
 * @param {Notebook} after
 * @returns {Notebook}
 */
export function withNotesFollowing(before, after) {
  const cells = after.cells.map((cell) => {
    if (!cell.notes?.length) return cell;
    const notes = cell.notes.flatMap((note) => {
      const key = keyOfNote(cell, note) ?? '';
      return followed(note, before.data[key]?.points ?? [], after.data[key]?.points ?? []);
    });
    return notes.length === cell.notes.length && notes.every((note, i) => note === cell.notes?.[i])
      ? cell : { ...cell, notes };
  });
  return { ...after, cells };
}
