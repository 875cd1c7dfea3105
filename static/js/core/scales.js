// Values on an axis of dates, times or logarithms, as people read and type them. They are stored as
// decimal years, hours and base-10 logarithms.
/** @import {Data} from '../types.js' */

const months = 'january february march april may june july august september october november december'.split(' ');

/** @param {number} value */
const twoDigits = (value) => String(value).padStart(2, '0');

/** @param {number} year */
const yearSpan = (year) => [Date.UTC(year, 0), Date.UTC(year + 1, 0)];

/**
 * Writes what a point's coordinate stands for. Dates and times are as Scale.Typed writes them in Go.
 * @param {Data} data
 * @param {'x' | 'y'} axis
 * @param {number} value
 */
export function coordinate(data, axis, value) {
  const has = (/** @type {string} */ scale) => Object(data)[`${axis}_${scale}`];
  const year = Math.floor(value);
  if (has('date') && year >= 1000 && year <= 9998) {
    const [start, end] = yearSpan(year);
    const second = Math.round(Math.round(start + (value - year) * (end - start)) / 1000) * 1000;
    return new Date(second).toISOString().slice(0, 19).replace(/:00$/, '').replace('T', ' ').replace(/ 00:00$/, '');
  }
  if (has('time')) {
    const seconds = Math.round(Math.abs(value) * 3600);
    const clock = `${Math.floor(seconds / 3600)}:${twoDigits(Math.floor(seconds / 60) % 60)}`;
    return (value < 0 ? '−' : '') + clock + (seconds % 60 ? `:${twoDigits(seconds % 60)}` : '');
  }
  return String(has('log') ? Number((10 ** value).toPrecision(6)) : value).replace('-', '−');
}

/**
 * Reads 8:30, 8:30:15.5 or 8:30 pm as hours, or else NaN.
 * @param {string} text
 */
export function hoursIn(text) {
  const [, sign, hour, minute, second = '0', half] =
    text.match(/^([-−]?)(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?(?:([ap])m)?$/) ?? [];
  if (half && Number(hour) > 12) return NaN;
  const whole = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour);
  return ((sign ? -1 : 1) * (whole * 3600 + Number(minute) * 60 + Number(second))) / 3600;
}

/**
 * Reads 2021-03-14, 14.3.2021 or 14 March 2021, with or without a time, as a decimal year, or else NaN.
 * Slashes leave the order of day and month open, so they are not read.
 * @param {string} text
 */
export function yearIn(text) {
  const [, date, clock = '0:00'] = text.match(/^(.*?)(?:[ t](\d\d?:.*))?$/) ?? [];
  const fields = date.match(/^(?<year>\d{4})-(?<month>\d\d?)(?:-(?<day>\d\d?))?$/)
    ?? date.match(/^(?:(?<day>\d\d?)[. ] ?)?(?<month>\d\d?(?=\.)|[a-z]{3,})[. ] ?(?<year>\d{4})$/);
  if (!fields?.groups) return NaN;
  const named = fields.groups.month;
  const month = Number(named) - 1 >= 0 ? Number(named) - 1 : months.findIndex((name) => name.startsWith(named));
  const [year, day, hours] = [Number(fields.groups.year), Number(fields.groups.day ?? 1), hoursIn(clock)];
  const [midnight, [start, end]] = [Date.UTC(year, month, day), yearSpan(year)];
  const exists = year >= 1000 && new Date(midnight).getUTCMonth() === month && hours < 24;
  return exists ? year + (midnight + hours * 3_600_000 - start) / (end - start) : NaN;
}
