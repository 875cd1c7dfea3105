// The mapping between the screen, a figure's own units and the data.
/** @import {View} from '../types.js' */
import { placeOn } from '../core/inputs.js';
import { limits } from '../page/page.js';
import { placesIn } from './places.js';

/** @typedef {{x: number, y: number}} XY */

/** @param {string | undefined} text An attribute that lists numbers. */
export const numbers = (text) => (text ?? '').split(' ').map(Number);

/**
 * @param {string | undefined} text
 * @returns {View}
 */
export function ranges(text) {
  const [left, right, bottom, top, input] = numbers(text);
  return { x: [left, right], y: [bottom, top], ...(input > 0 && { input }) };
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Brings a value into a range that is so many pixels long, and rounds it to under a pixel.
 * @param {number} value
 * @param {View['x']} range
 * @param {number} pixels
 */
export function tidied(value, [low, high], pixels) {
  const pixel = (high - low) / pixels;
  const places = clamp(Math.ceil(-Math.log10(pixel / 2)), 0, 100);
  const rounded = Number(clamp(value, low + pixel, high - pixel).toFixed(places));
  return clamp(rounded, -limits.coordinate, limits.coordinate);
}

/** Its methods take a place, or a point of several inputs, which stands where the input on show puts it. */
export class Frame {
  /** @type {DOMMatrix | undefined} */
  #matrix;

  /** @param {SVGGraphicsElement} outline The element that the server drew around the axes. */
  constructor(outline) {
    this.svg = /** @type {SVGSVGElement} */ (outline.ownerSVGElement);
    // Asking the browser for the box would make it lay out the page, several times in each frame of a drag.
    const [left, bottom, right, , , top] = (outline.getAttribute('d')?.match(/[\d.]+/g) ?? []).map(Number);
    this.box = { x: left, y: top, width: right - left, height: bottom - top };
    /** What the axes span, and the view that was asked for, which equal aspect may have widened. */
    this.axes = ranges(outline.dataset.frame);
    const { view, pair, along } = outline.dataset;
    /** @type {View} */
    this.view = { ...ranges(view), ...(pair && { pair: JSON.parse(pair) }), ...(along && { along }) };
    this.places = along ? placesIn(outline) : null;
  }

  /** Where the figure was on the screen when this was first needed. */
  get toScreenMatrix() {
    return (this.#matrix ??= this.svg.getScreenCTM() ?? new DOMMatrix());
  }

  /** @param {Element | null} area */
  static in(area) {
    const outline = area?.querySelector('[data-frame]');
    return outline instanceof SVGGraphicsElement ? new Frame(outline) : null;
  }

  /**
   * Returns the frame that a mark was drawn in.
   * @param {Element} mark
   */
  static around(mark) {
    let area = mark.parentElement;
    while (area instanceof SVGElement && !area.querySelector('[data-frame]')) area = area.parentElement;
    return area instanceof SVGElement ? Frame.in(area) : null;
  }

  /**
   * @param {XY} point
   * @returns {XY}
   */
  placeOf(point) {
    return this.places?.(point) ?? placeOn(point, this.view);
  }

  /** @param {XY} point */
  toFigure(point) {
    const { x, y } = this.placeOf(point);
    const { box, axes } = this;
    return {
      x: box.x + (box.width * (x - axes.x[0])) / (axes.x[1] - axes.x[0]),
      y: box.y + (box.height * (axes.y[1] - y)) / (axes.y[1] - axes.y[0]),
    };
  }

  /** @param {XY} point */
  toScreen(point) {
    const { x, y } = this.toFigure(point);
    const m = this.toScreenMatrix;
    return { x: m.a * x + m.e, y: m.d * y + m.f };
  }

  /** @param {XY} pixel */
  toData(pixel) {
    const { box, axes, toScreenMatrix: m } = this;
    return {
      x: axes.x[0] + (((pixel.x - m.e) / m.a - box.x) / box.width) * (axes.x[1] - axes.x[0]),
      y: axes.y[1] - (((pixel.y - m.f) / m.d - box.y) / box.height) * (axes.y[1] - axes.y[0]),
    };
  }

  get middle() {
    const { x, y } = this.axes;
    return this.tidy({ x: (x[0] + x[1]) / 2, y: (y[0] + y[1]) / 2 });
  }

  /** @param {XY} point */
  holds(point) {
    const { x, y } = this.placeOf(point);
    return x === clamp(x, ...this.axes.x) && y === clamp(y, ...this.axes.y);
  }

  /**
   * Brings a point into the frame, and rounds it to under a pixel so that it reads well in a file.
   * @param {XY} point
   */
  tidy(point) {
    return { x: tidied(point.x, this.axes.x, this.box.width), y: tidied(point.y, this.axes.y, this.box.height) };
  }

  /**
   * Returns the indices of the visible points within reach of a pixel, the nearest first.
   * @param {XY[]} points
   * @param {XY} pixel
   * @param {number} reach
   */
  within(points, pixel, reach) {
    /** @type {{index: number, distance: number}[]} */
    const found = [];
    points.forEach((point, index) => {
      const at = this.toScreen(point);
      const distance = Math.hypot(at.x - pixel.x, at.y - pixel.y);
      if (distance <= reach * this.toScreenMatrix.a && this.holds(point)) found.push({ index, distance });
    });
    // Of points in one place, the last is drawn on top.
    return found.sort((a, b) => a.distance - b.distance || b.index - a.index).map(({ index }) => index);
  }

  /**
   * Returns the index of the visible point nearest a pixel, or −1 if none is within reach.
   * @param {XY[]} points
   * @param {XY} pixel
   * @param {number} reach
   */
  nearest(points, pixel, reach) {
    return this.within(points, pixel, reach)[0] ?? -1;
  }
}
