// An answer leaves out the menus and marks that an earlier one held. This puts them back; see memo.go in the server.

/**
 * @typedef {object} Memo
 * @property {string} text What the server wants to hear again.
 * @property {string[]} pieces The markup of that answer's pieces.
 */

const opening = '<!--memo ';

/**
 * @param {string} answer
 * @param {Memo | null} sent The memo that went with its request.
 * @returns {{html: string, memo: Memo | null}}
 */
export function completed(answer, sent) {
  const end = answer.lastIndexOf(opening);
  if (end < 0) return { html: answer, memo: null };
  // Every second part is a piece, or the number of one that is held.
  const parts = answer.slice(0, end).split('<!--piece-->')
    .map((part, i) => (i % 2 && !part.startsWith('<') ? sent?.pieces[Number(part)] ?? '' : part));
  const pieces = parts.filter((_, i) => i % 2);
  return { html: parts.join(''), memo: { text: answer.slice(end + opening.length, -'-->'.length), pieces } };
}
