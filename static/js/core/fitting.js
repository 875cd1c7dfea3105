// Makes an imported table fit into the room that its notebook has left.
/** @import {Sets, Table, Tables} from '../types.js' */
import { columnsInUse } from './tables.js';

/**
 * Gives up the last of the unused columns, half of them at a time, until the rest fits. If even those in use do not,
 * the import stays whole, to be refused.
 * @param {Sets} sets
 * @param {Tables} tables The one that an import brings.
 * @param {(sets: Sets, tables: Tables) => boolean} fits
 * @returns {{sets: Sets, tables: Tables, lost: string[]}}
 */
export function fitted(sets, tables, fits) {
  const whole = { sets, tables, lost: [] };
  const [key] = Object.keys(tables);
  if (!key || fits(sets, tables)) return whole;
  const table = tables[key];
  const users = Object.values(sets).filter(({ from }) => from?.table === key);
  const needed = new Set([table.named_by, ...users.flatMap(columnsInUse)]);
  const unused = table.columns.map(({ name }) => name).filter((name) => !needed.has(name));
  for (let kept = unused.length; kept > 0;) {
    kept >>= 1;
    const lost = unused.slice(kept);
    /** @type {Table} */
    const part = { ...table, columns: table.columns.filter(({ name }) => !lost.includes(name)) };
    // A key stands for a table's content, and which columns stay depends on those in use.
    const partKey = `${key}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
    const moved = Object.fromEntries(Object.entries(sets).map(([name, data]) =>
      [name, data.from?.table === key ? { ...data, from: { ...data.from, table: partKey } } : data]));
    if (fits(moved, { [partKey]: part })) return { sets: moved, tables: { [partKey]: part }, lost };
  }
  return whole;
}

/** @param {string[]} lost */
export function lostText(lost) {
  const named = lost.length > 4 ? `${lost.length} columns, from ${lost[0]} to ${lost.at(-1)}` : lost.join(', ');
  return lost.length ? `The notebook has no room for the whole table. Not kept: ${named}.` : '';
}
