// What a teacher's and a student's page have in common while they are in a room.
/** @import {CellView} from '../cell/cell_view.js' */
import { openId } from '../keeping/autosave.js';
import { Connection } from './connection.js';
import { banner, byId, complain, within } from '../page/page.js';
import { parse } from '../page/patch.js';

/**
 * Shows the room's markup as if the server had drawn it for this cell.
 * @param {CellView} view
 * @param {string} html
 */
export const display = (view, html, channel = view.channel) =>
  channel.reader.show(html, { ...view.state, screen: {} }, false);

export class Session {
  /** The stored notebook that the room belongs to. */
  notebookId = openId();
  /** @type {Record<string, any>} The latest of each part that the room has sent. */
  parts = {};
  #connected = true;

  /**
   * @param {'teacher' | 'student'} role
   * @param {{code: string, key: string}} membership
   * @param {string} bar The server's markup.
   */
  constructor(role, { code, key }, bar) {
    this.code = code;
    this.key = key;
    this.connection = new Connection({ code, key });
    byId('notebook').after(parse(bar));
    this.element = byId('class');
    banner('class');
    document.documentElement.dataset.inClass = role;
  }

  /** @param {Record<string, (control: HTMLElement, event: Event) => unknown>} actions What each data-class does. */
  act(actions) {
    this.on('click', async (event) => {
      const control = within(event, 'button[data-class]');
      try {
        if (control) await actions[control.dataset.class ?? '']?.(control, event);
      } catch (error) {
        complain(error);
      }
    });
  }

  get closed() {
    return this.connection.signal.aborted;
  }

  /**
   * Listens to the page for as long as the session lasts.
   * @param {string} type
   * @param {(event: Event) => unknown} listener
   * @param {AddEventListenerOptions} [options]
   */
  on(type, listener, options) {
    document.addEventListener(type, listener, { ...options, signal: this.connection.signal });
  }

  /**
   * @param {Node} target
   * @param {MutationObserverInit} what
   * @param {() => void} listener
   */
  observe(target, what, listener) {
    const observer = new MutationObserver(listener);
    observer.observe(target, what);
    this.connection.signal.addEventListener('abort', () => observer.disconnect());
  }

  /** @param {string} query */
  async listen(query) {
    const refusal = await this.connection.listen(query, (parts) => {
      this.#connected = !!parts;
      this.showStatus();
      Object.assign(this.parts, parts);
      if (parts && Object.keys(parts).length) this.heard(parts);
    }).catch(complain);
    if (refusal) this.gone(refusal);
  }

  /** @param {string} [news] */
  showStatus(news = '') {
    const text = this.#connected ? news : 'Reconnecting…';
    if (!this.closed && byId('class-status').textContent !== text) byId('class-status').textContent = text;
  }

  /** Makes the room come back when the open notebook is next opened. */
  remember() {}

  /** @param {{code: string, message: string}} refusal */
  gone({ code, message }) {
    this.close();
    banner('class', code === 'no_class' ? 'This class is not on the server. The notebook is yours to keep.' : message);
  }

  /** @type {(changed: Record<string, any>) => void} Hears from the room. */
  heard() {}

  /** @type {(here: boolean) => void} Hears that the notebook has changed, here or in another tab. */
  edited() {}

  /** Takes the room off the page. It comes back when its notebook is next opened. */
  close() {
    this.connection.close();
    if (this.element.contains(byId('toast'))) document.body.append(byId('toast')); // from one of the room's dialogs
    this.element.remove();
    for (const guest of document.querySelectorAll('[data-guest]')) guest.remove();
    delete document.documentElement.dataset.inClass;
  }
}
