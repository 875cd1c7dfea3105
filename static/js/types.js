// The parts of docs/format.md that the browser touches. Values are never changed in place.

/**
 * @typedef {{x: number, y: number, inputs?: number[], class?: number, outlier?: boolean, test?: boolean}} Point
 * @typedef {[number, number]} Range
 * @typedef {{x: Range, y: Range, input?: number}} View
 * @typedef {{azimuth: number, elevation: number}} Turn
 * @typedef {{points: Point[], view?: View, name?: string, classes?: string[], x_label?: string, y_label?: string,
 *   input_labels?: string[], x_date?: boolean, y_date?: boolean}} Data
 * @typedef {Record<string, Data>} Sets
 * @typedef {{model: string, style?: number, data?: string}} Fit
 * @typedef {{id: string, type: string, title?: string, data?: string, tab?: string, hidden?: string[], fits?: Fit[],
 *   focus?: number, show?: string[], guess?: string, text?: string, tasks?: {text: string}[], draft?: string,
 *   activity?: string,
 *   beside?: boolean, try_first?: boolean, revealed?: boolean,
 *   chosen?: number, input?: number, turn?: Turn, exclude_outliers?: boolean, study?: Record<string, number>}} Cell
 * @typedef {{format: string, version: number, title: string, lesson?: string, author?: string,
 *   cells: Cell[], data: Record<string, Data>}} Notebook
 * @typedef {{cell: Cell, data: Sets, message?: string}} Edited
 * @typedef {{cell: Cell, sets: Sets, data: Data}} State A cell with its points; data holds those in focus.
 */

/**
 * How a change enters the history. Changes with the same gesture make one step, and a quiet one makes none.
 * @typedef {{gesture?: object, quiet?: boolean}} Manner
 */

export {};
