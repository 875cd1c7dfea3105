// An answer leaves out the menus and marks that an earlier one held. This puts them back; see server/memo.go.

/**
 * @typedef {object} Memo
 * @property {string} text What the server wants to hear again.
 * @property {string[]} pieces The markup of that answer's pieces.
 */

const opening = '<!--memo ';
const piece = /<!--held (\d+)-->|<g data-batch="" id=".*?<\/g>|<details .*?<\/details>/gs;

/**
 * @param {string} answer
 * @param {Memo | null} sent The memo that went with its request.
 * @returns {{html: string, memo: Memo | null}}
 */
export function completed(answer, sent) {
  const end = answer.lastIndexOf(opening);
  if (end < 0) return { html: answer, memo: null };
  /** @type {string[]} */
  const pieces = [];
  const html = answer.slice(0, end).replace(piece, (found, held) => {
    pieces.push(held ? sent?.pieces[held] ?? '' : found);
    return pieces[pieces.length - 1];
  });
  return { html, memo: { text: answer.slice(end + opening.length, -'-->'.length), pieces } };
}
