// The answers of a drag leave out the marks that an earlier one held. This puts them back; see server/drag.go.

/**
 * @typedef {object} Memo
 * @property {string} text What the server wants to hear again.
 * @property {string[]} batches The markup of that answer's batches of marks.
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
  /** @type {string[]} */
  const batches = [];
  const html = answer.slice(0, end).replace(/<!--held-->|<g data-batch="" id=".*?<\/g>/g, (found) => {
    batches.push(found.startsWith('<g') ? found : sent?.batches[batches.length] ?? '');
    return batches[batches.length - 1];
  });
  return { html, memo: { text: answer.slice(end + opening.length, -'-->'.length), batches } };
}
