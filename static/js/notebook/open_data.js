// A data file that comes with no cell to go into: File, Open gives it a new one, once its preview is accepted.
/** @import {CellView} from '../cell/cell_view.js' */
import { addFigure } from '../cell/cells.js';
import { preview } from './importing.js';
import { byId, complain, dialog } from '../page/page.js';

/**
 * Stands in for the view of a cell that does not exist yet, so that closing the preview leaves nothing behind.
 * @param {string} type
 */
const cellToBe = (type) =>
  /** @type {CellView} */ ({ cell: { type }, edit: async (edit) => addFigure(type, edit) });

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
