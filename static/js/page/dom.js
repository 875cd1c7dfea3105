// Helpers for elements that need nothing of the page, so that an exported one can use them too.

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties?: object) => HTMLElementTagNameMap[Tag]} */
export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @type {(area: ParentNode | null | undefined, selector: string) => HTMLElement[]} */
export const findAll = (area, selector) => /** @type {HTMLElement[]} */ ([...area?.querySelectorAll(selector) ?? []]);

/**
 * Returns the mark whose middle is nearest the pointer, if one is within so many pixels. The last drawn wins a tie.
 * @param {HTMLElement[]} marks
 * @param {PointerEvent} event
 * @param {number} reach
 */
export function nearestMark(marks, { clientX, clientY }, reach) {
  let nearest;
  for (const mark of marks) {
    const { x, y, width, height } = mark.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    if (distance <= reach) [nearest, reach] = [mark, distance];
  }
  return nearest;
}
