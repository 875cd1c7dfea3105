// What a teacher's and a student's page have in common while they are in a class.
/** @import {Pass} from './pass.js' */
import { openId } from '../keeping/autosave.js';
import { Line } from './line.js';
import { byId, complain, toast, within } from '../page/page.js';
import { keep } from './pass.js';
import { parse } from '../page/patch.js';

export class Session {
  /** The stored notebook that the class belongs to. */
  notebookId = openId();
  /** @type {Record<string, any>} The latest of each part that the room has sent. */
  parts = {};
  /** @type {Record<string, (control: HTMLElement, event: Event) => unknown>} What each data-class does. */
  actions = { leave: () => this.leave() };
  connected = true;

  /**
   * @param {Pass} pass
   * @param {string} bar The server's markup.
   */
  constructor(pass, bar) {
    this.pass = pass;
    this.line = new Line(pass);
    byId('notebook').after(parse(bar));
    this.element = byId('class');
    document.documentElement.dataset.inClass = pass.role;
    this.remember();
    this.on('click', async (event) => {
      const control = within(event, 'button[data-class]');
      try {
        if (control) await this.actions[control.dataset.class ?? '']?.(control, event);
      } catch (error) {
        complain(error);
      }
    });
  }

  get closed() {
    return this.line.signal.aborted;
  }

  /**
   * Listens to the page for as long as the session lasts.
   * @param {string} type
   * @param {(event: Event) => unknown} listener
   * @param {AddEventListenerOptions} [options]
   */
  on(type, listener, options) {
    document.addEventListener(type, listener, { ...options, signal: this.line.signal });
  }

  /**
   * @param {Node} target
   * @param {MutationObserverInit} what
   * @param {() => void} listener
   */
  observe(target, what, listener) {
    const observer = new MutationObserver(listener);
    observer.observe(target, what);
    this.line.signal.addEventListener('abort', () => observer.disconnect());
  }

  /** @param {string} query */
  listen(query) {
    this.line.listen(query, {
      hear: (parts) => {
        Object.assign(this.parts, parts);
        if (Object.keys(parts).length) this.heard(parts);
      },
      connection: (connected) => {
        this.connected = connected;
        this.showStatus();
      },
      gone: () => {
        this.leave();
        toast('This class is no longer on the server. The notebook is yours to keep.');
      },
    }).catch(complain);
  }

  /** @param {string} [news] */
  showStatus(news = '') {
    const text = this.connected ? news : 'Reconnecting…';
    if (!this.closed && byId('class-status').textContent !== text) byId('class-status').textContent = text;
  }

  remember() {
    keep(`class.${this.notebookId}`, this.pass);
  }

  /** @type {(changed: Record<string, any>) => void} Hears from the room. */
  heard() {}

  /** Hears that the notebook has changed. */
  edited() {}

  /** Takes the class off the page. It comes back when its notebook is next opened. */
  close() {
    this.line.close();
    this.element.remove();
    for (const guest of document.querySelectorAll('[data-guest]')) guest.remove();
    delete document.documentElement.dataset.inClass;
  }

  leave() {
    keep(`class.${this.notebookId}`, null);
    this.close();
  }
}
