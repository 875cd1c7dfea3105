// An answer leaves out the pieces that an earlier one held. This puts them back; see memo.go in the server.

/**
 * @typedef {object} Memo
 * @property {string} text What the server wants to hear again.
 * @property {string[]} pieces The markup of that answer's pieces.
 */

const [opening, pieceMark] = ['<!--memo ', '<!--piece-->'];

/** @param {string} html */
export const piecesOf = (html) => html.split(pieceMark);

/**
 * @param {string} answer
 * @param {Memo | null} sent The memo that went with its request.
 * @returns {{html: string, memo: Memo | null}}
 */
export function completed(answer, sent) {
  const end = answer.lastIndexOf(opening);
  if (end < 0) return { html: answer, memo: null };
  // Each part is a piece, or the number of one that is held.
  const pieces = piecesOf(answer.slice(0, end))
    .map((part) => (/^\d+$/.test(part) ? sent?.pieces[Number(part)] ?? '' : part));
  return { html: pieces.join(pieceMark), memo: { text: answer.slice(end + opening.length, -'-->'.length), pieces } };
}
