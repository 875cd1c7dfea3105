// Reads the number in a box or on a slider.
import { hoursIn, yearIn } from '../core/scales.js';
import { clamp } from '../figure/frame.js';

/** @param {number} value */
function brief(value) {
  const extreme = value !== 0 && (Math.abs(value) >= 1e6 || Math.abs(value) < 1e-4);
  return extreme ? value.toExponential().replace('+', '') : String(value);
}

const ambiguous = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const withThousands = /^[+-]?\d{1,3}(,\d{3}){2,}(\.\d*)?$|^[+-]?\d{1,3},\d{3}\.\d*$/;
const decimal = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A bound beyond this, or nearer to 0 than its inverse, is the computer's and means nothing to a reader. */
const vast = 1e90;

/** @type {(value: number, low: number, high: number) => string} */
function rangeFault(value, low, high) {
  if (value > high && high > vast) return 'is too large to compute with';
  if (value < low && low < -vast) return 'is too far below 0 to compute with';
  if (value > high && low < -vast) return `must be at most ${brief(high)}`;
  if (low > 0 && low < 1 / vast) return value > 0 && value < low ? 'is too small to compute with' : 'must be above 0';
  return high > vast ? `must be at least ${brief(low)}` : `must be from ${brief(low)} to ${brief(high)}`;
}

/**
 * Reads a number as people type it, or throws why it cannot be.
 * @param {HTMLInputElement} box
 */
export function typedNumber(box) {
  const text = box.value.replace(/\s/g, '').replaceAll('−', '-');
  const { min, max, whole, optional } = box.dataset;
  const name = box.getAttribute('aria-label')?.replace(/, exact value$/, '') ?? 'This value';
  if (text === '' && optional !== undefined) return null;
  if (text === '') throw new Error(`${name} cannot be empty. Type a number such as 0.5 or 1e-3.`);
  if (ambiguous.test(text)) {
    throw new Error(`${text} could mean ${text.replace(',', '')} or ${text.replace(',', '.')}. Type one of those.`);
  }
  const plain = withThousands.test(text) ? text.replaceAll(',', '') : text.replace(',', '.');
  if (!decimal.test(plain)) throw new Error(`“${box.value}” is not a number. Type one such as 0.5 or 1e-3.`);
  const [value, low, high] = [plain, min, max].map(Number);
  if (whole !== undefined && !Number.isInteger(value)) throw new Error(`${name} must be a whole number.`);
  if (value < low || value > high) throw new Error(`${name} ${rangeFault(value, low, high)}.`);
  return value;
}

/**
 * @param {number} logarithm
 * @param {boolean} whole
 */
export const fromLogarithm = (logarithm, whole) =>
  (whole ? Math.round(10 ** logarithm) : Number((10 ** logarithm).toPrecision(2)));

/** Browsers round a slider's position, so positions this close are the same. */
const samePosition = 1e-9;

/**
 * The ends of a logarithmic slider stand for data-low and data-high exactly, which no rounded power of ten could.
 * @param {HTMLInputElement} range
 */
function logarithmicNumber(range) {
  const { low, high, whole } = range.dataset;
  const position = range.valueAsNumber;
  // A slider stops at its last whole step, which may fall short of its maximum.
  const lastStop = Number(range.max) - Math.max((Number(range.step) || 0) - samePosition, samePosition);
  if (low && position < Number(range.min) + samePosition) return Number(low);
  if (high && position > lastStop) return Number(high);
  return clamp(fromLogarithm(position, whole !== undefined), Number(low ?? 0), Number(high ?? Infinity));
}

/**
 * Whether a control stands beyond its highest number, at the switch that its data-end names.
 * @param {HTMLInputElement} control
 */
export function isAtEnd({ type, value, valueAsNumber, step, dataset: { end, high } }) {
  if (type !== 'range') return !!end && /^(∞|inf|infinity)$/i.test(value.trim());
  return !!end && valueAsNumber > Math.log10(Number(high)) + Number(step) - samePosition;
}

/**
 * Reads a slider, and shows its value in the box beside it.
 * @param {HTMLInputElement} range
 */
export function slidNumber(range) {
  const value = range.dataset.log === undefined ? range.valueAsNumber : logarithmicNumber(range);
  const box = range.parentElement?.querySelector('input');
  if (box && box !== range) box.value = isAtEnd(range) ? '∞' : brief(value);
  return value;
}

/**
 * Reads a box whose data-scale is date, time or log, or throws why it cannot be.
 * @param {HTMLInputElement} box
 */
export function typedOnScale(box) {
  const [{ scale }, text] = [box.dataset, box.value.trim().toLowerCase().replace(/\s+/g, ' ')];
  if (scale === 'log') {
    const value = typedNumber(box);
    if (!value || value < 0) throw new Error('This axis has a log scale, so a value on it must be above 0.');
    return Math.log10(value);
  }
  if (/^[-−]?\d+(\.\d+)?$/.test(text)) return typedNumber(box); // years, or hours
  const value = scale === 'date' ? yearIn(text) : hoursIn(text);
  if (!Number.isNaN(value)) return value;
  const example = scale === 'date' ? '2021-03-14 or 14 March 2021' : '9:30 or 14:05:30';
  const fault = text ? `“${box.value}” is not a ${scale}` : 'This cannot be empty';
  throw new Error(`${fault}. Type one such as ${example}.`);
}
