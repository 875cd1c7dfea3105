// The notebook as a file: indented JSON with one point a line, so that a moved point is one changed line.
/** @import {Notebook} from '../types.js' */

/** @type {(key: string, item: unknown) => boolean} A table's values are many, so they go without spaces. */
const isColumn = (key, item) => (key === 'values' || key === 'lines') && Array.isArray(item);

/**
 * @param {unknown} value
 * @param {string} indent
 * @param {boolean} oneLine
 * @returns {string}
 */
function write(value, indent, oneLine) {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const parts = entries.map(([key, item]) =>
    (isList ? '' : `${JSON.stringify(key)}: `) +
    (isColumn(key, item) ? JSON.stringify(item) : write(item, inner, isList || Array.isArray(item))));
  const [open, close] = isList ? '[]' : '{}';
  const flat = entries.every(([key, item]) => (typeof item !== 'object' || key === 'inputs') && key !== 'id');
  if (parts.length === 0 || (oneLine && flat)) return open + parts.join(', ') + close;
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** @param {Notebook} notebook */
export const fileText = (notebook) => `${write(notebook, '', false)}\n`;

/**
 * Finds the notebook's JSON in a page. It is read as text: parsing would try a stranger's styles against our policy.
 * @param {string} html
 */
export const notebookInPage = (html) => /<script id="marginalia-notebook"[^>]*>([^<]*)<\/script>/.exec(html)?.[1];
