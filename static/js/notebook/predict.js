// Predictions for a table that is pasted or chosen.
/** @import {CellView} from '../cell/cell_view.js' */
import { forServer } from '../core/channel.js';
import { byId, dialog, download, limits, pickFile, within } from '../page/page.js';
import { parse, patchById } from '../page/patch.js';
import { postForJSON } from '../page/server.js';

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
const inBase64 = (file) => new Promise((resolve, reject) => {
  const reader = Object.assign(new FileReader(), {
    onload: () => resolve(String(reader.result).split('base64,')[1] ?? ''),
    onerror: () => reject(reader.error),
  });
  reader.readAsDataURL(file);
});

/** @param {CellView} view */
export function askToPredict(view) {
  const [box, result] = [dialog('predict'), byId('predict-result')];
  const field = /** @type {HTMLTextAreaElement} */ (box.querySelector('textarea'));
  let latest = new AbortController();
  let csv = '';

  /** @param {Blob} file Without content, the answer says which columns are needed. */
  async function predict(file) {
    latest.abort();
    const { signal } = (latest = new AbortController());
    result.querySelector('button')?.setAttribute('disabled', '');
    result.setAttribute('aria-busy', 'true');
    try {
      if (file.size > limits.file / 2) throw new Error(`A table to predict for can be ${limits.file >> 21} MB.`);
      const body = { ...forServer(view.state, 'used'), file: await inBase64(file) };
      const answer = await postForJSON('ui/predict', body, { signal });
      csv = answer.csv;
      patchById(parse(answer.html).children);
    } catch (error) {
      if (signal.aborted) return;
      result.textContent = error instanceof Error ? error.message : String(error);
      result.removeAttribute('aria-busy');
    }
  }

  field.oninput = () => predict(new Blob([field.value]));
  box.onclick = (event) => {
    if (within(event, '[data-pick]')) pickFile('', async (file) => predict(file));
    if (within(event, '.primary')) download(new Blob([csv], { type: 'text/csv' }), 'predictions', 'csv');
  };
  result.replaceChildren();
  box.showModal();
  field.focus();
  return predict(new Blob([field.value]));
}
