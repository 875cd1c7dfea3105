// A data file that comes with no cell to go into: File, Open gives it a new one, once its preview is accepted.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Cell} from '../types.js' */
import { views } from '../cell/cell_view.js';
import { commit, notebook, setIn } from './document.js';
import { preview } from './importing.js';
import { byId, complain, dialog, randomId } from '../page/page.js';

/**
 * Stands in for the view of a cell that does not exist yet, so that closing the preview leaves nothing behind.
 * @param {string} type
 */
function cellToBe(type) {
  const id = randomId();
  /** @type {Cell} */
  const cell = { id, type, data: id };
  const data = { points: [] };
  /** @param {Record<string, unknown>} changes */
  function set(changes) {
    let state = { cell, data };
    for (const [path, value] of Object.entries(changes)) state = setIn(state, path.split('.'), value ?? null);
    const cells = [...notebook.cells, state.cell];
    const added = commit({ ...notebook, cells, data: { ...notebook.data, [id]: state.data } });
    const view = views.get(id);
    if (view) {
      view.whenSettled = () => {
        view.slot.scrollIntoView({ block: 'nearest' });
        view.focus('.plot');
      };
    }
    return added;
  }
  return /** @type {CellView} */ (/** @type {unknown} */ ({ cell, data, set }));
}

/** @param {File} file */
export async function importAsCell(file) {
  const kinds = /** @type {HTMLFormElement} */ (byId('import-kind'));
  const show = () => preview(cellToBe(String(new FormData(kinds).get('kind'))), file);
  kinds.reset();
  kinds.onchange = (event) => {
    event.stopPropagation(); // the columns chosen for one kind are void for the other
    show().catch(complain);
  };
  const shown = show();
  kinds.hidden = !dialog('import').open;
  dialog('import').addEventListener('close', () => (kinds.hidden = true), { once: true });
  await shown;
}
